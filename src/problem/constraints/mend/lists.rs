//! Repairs constraints on a whole list: `distinct`, `sorted`, `simple`, `acyclic` and `connected`.

use std::collections::{HashMap, HashSet};

use super::{Indices, Mender, Place};
use crate::problem::constraints::data::Node;
use crate::problem::constraints::{Expr, Function, UNBOUNDED, graph};

/// How many random values are tried in place of a repeated item.
const REDRAWS: usize = 8;

impl Mender<'_> {
    pub(super) fn mend_list(
        &mut self,
        function: Function,
        arguments: &[Expr],
        indices: Indices<'_>,
    ) -> Option<()> {
        // In `distinct(column(a, 0))`, the view is `column`, and its arguments name the list.
        let (view, named) = match &arguments[0] {
            Expr::Call(view, inner) => (Some(*view), &inner[..]),
            _ => (None, arguments),
        };
        let list = self.place(&named[0], indices)?;
        let rows = self.items_of(&list);
        let members: Vec<Place> = match view {
            Some(Function::Cells) => rows.iter().flat_map(|row| self.items_of(row)).collect(),
            Some(Function::Column) => {
                let column = self.evaluator(indices).position(&named[1])?;
                rows.iter()
                    .map(|row| row.item(column))
                    .filter(|it| self.node(it).is_some())
                    .collect()
            }
            _ => rows,
        };
        let key: fn(&Node) -> Node = match (function, view) {
            (Function::Simple, _) => graph::unordered_ends,
            (_, Some(Function::Ends)) => graph::directed_ends,
            _ => Node::clone,
        };
        match function {
            Function::Sorted => self.sort(&members),
            Function::Acyclic => self.orient(&members),
            Function::Connected => {
                self.connect(&list, self.evaluator(indices).position(&arguments[1])?)
            }
            _ => {
                let repeats = self.replace_repeats(&members, key)?;
                // Repeats that could not be replaced are removed, unless they are a grid's cells.
                let items = self.data[list.param].at_mut(&list.path)?.list_mut()?;
                let mut positions = 0..;
                let is_droppable = view != Some(Function::Cells);
                items.retain(|_| {
                    positions.next().is_some_and(|at| !(is_droppable && repeats.contains(&at)))
                });
                Some(())
            }
        }
    }

    fn items_of(&self, list: &Place) -> Vec<Place> {
        (0..self.node(list).map_or(0, |it| it.items().len())).map(|at| list.item(at)).collect()
    }

    fn nodes(&self, places: &[Place]) -> Option<Vec<Node>> {
        places.iter().map(|place| self.node(place).cloned()).collect()
    }

    fn sort(&mut self, members: &[Place]) -> Option<()> {
        let mut nodes = self.nodes(members)?;
        nodes.sort();
        members.iter().zip(nodes).try_for_each(|(place, node)| self.put(place, node))
    }

    /// Replaces repeated items with new values. Returns the indices in `members` of the repeats
    /// that remain.
    fn replace_repeats(
        &mut self,
        members: &[Place],
        key: fn(&Node) -> Node,
    ) -> Option<HashSet<usize>> {
        let (mut seen, nodes) = (HashSet::new(), self.nodes(members)?);
        let repeats: Vec<usize> =
            (0..nodes.len()).filter(|at| !seen.insert(key(&nodes[*at]))).collect();
        // If few values are allowed, as in a permutation, the unused ones are listed. Random draws
        // would take too long to find the last of them.
        let few = self.choices(members.first()?, UNBOUNDED).filter(|domain| {
            nodes[0].list().is_none() && domain.count() <= 4 * members.len() as u64
        });
        let all = few
            .iter()
            .flat_map(|domain| (0..domain.count()).map(|rank| Node::Leaf(domain.nth(rank))));
        let mut unused: Vec<Node> = all.filter(|it| !seen.contains(it)).collect();
        self.random.shuffle(&mut unused);
        let mut is_replaced = |at: &usize| {
            (0..REDRAWS).any(|_| {
                let place = &members[*at];
                match unused.pop() {
                    Some(node) => self.put(place, node),
                    None => self.redraw(place),
                };
                self.node(place).is_some_and(|node| seen.insert(key(node)))
            })
        };
        Some(repeats.into_iter().filter(|at| !is_replaced(at)).collect())
    }

    fn set_ends(&mut self, edge: &Place, ends: [i64; 2]) -> Option<()> {
        (0..2).try_for_each(|side| self.put(&edge.item(side), ends[side].into()))
    }

    /// Removes all cycles, by pointing each edge forwards along one random order of the vertices.
    fn orient(&mut self, edges: &[Place]) -> Option<()> {
        let mut ranks: HashMap<i64, u64> = HashMap::new();
        for edge in edges {
            let mut ends = graph::ends(self.node(edge)?)?;
            ends.sort_by_cached_key(|end| {
                *ranks.entry(*end).or_insert_with(|| self.random.next_u64())
            });
            if ends[0] == ends[1] {
                self.redraw(edge)
            } else {
                self.set_ends(edge, ends)
            };
        }
        Some(())
    }

    /// Overwrites some of the edges with a random spanning tree: a path, a star, or something in
    /// between.
    fn connect(&mut self, list: &Place, vertices: usize) -> Option<()> {
        let lowest = self.choices(&list.item(0).item(0), UNBOUNDED)?.nth(0).as_int()?;
        let most = self.bounds[list.param].lengths[0].as_ref().map_or(0, |it| *it.end());
        let needed = vertices.checked_sub(1).filter(|needed| *needed <= most)?;
        self.resize(list, needed.max(self.node(list)?.items().len()))?;
        let mut names: Vec<i64> = (lowest..).take(vertices).collect();
        let mut edges = self.items_of(list);
        self.random.shuffle(&mut names);
        self.random.shuffle(&mut edges);
        let layout = self.random.below(8);
        for (child, edge) in (1..vertices).zip(&edges) {
            let parent = match layout {
                0 => child - 1,
                1 => 0,
                _ => self.random.below(child),
            };
            let mut ends = [names[parent], names[child]];
            self.random.shuffle(&mut ends);
            self.set_ends(edge, ends)?;
        }
        Some(())
    }
}
