//! Binary trees of ints.
//!
//! As a [`Value`], a tree is the list of its nodes in level order, as LeetCode writes it: None for
//! each missing child, and no trailing Nones. Equal trees are therefore equal values. To walk or
//! change a tree, convert it to a [`BinaryTree`].

use std::collections::VecDeque;

use super::Value;

#[derive(Clone, Copy)]
pub struct Node {
    pub value: i64,
    /// The indices of the left and the right child in `BinaryTree::nodes`.
    pub children: [Option<usize>; 2],
}

/// The root is node 0. A subtree may have several parents, since a solution may share subtrees.
#[derive(Clone, Default)]
pub struct BinaryTree {
    pub nodes: Vec<Node>,
}

impl BinaryTree {
    /// Builds a tree from its level-order list. The nodes keep that order. Items that are left over
    /// when no free child slot remains are dropped.
    pub fn of(level_order: &Value) -> BinaryTree {
        let mut tree = BinaryTree::default();
        let mut vacancies = VecDeque::from([None]);
        for item in level_order.items() {
            let Some(vacancy) = vacancies.pop_front() else { break };
            if let Some(value) = item.as_int() {
                vacancies.extend(tree.add(vacancy, value));
            }
        }
        tree
    }

    /// Builds a tree by adding one leaf for each value. `choose` is given the number of free child
    /// slots and returns the index of the slot to fill, where 0 is the oldest.
    pub fn grown(values: &[Value], mut choose: impl FnMut(usize) -> usize) -> BinaryTree {
        let mut tree = BinaryTree::default();
        let mut vacancies = vec![None];
        for value in values.iter().filter_map(Value::as_int) {
            let vacancy = vacancies.remove(choose(vacancies.len()));
            vacancies.extend(tree.add(vacancy, value));
        }
        tree
    }

    /// Adds a leaf at `vacancy`, which is (parent, side), or None for the root. Returns the two
    /// free child slots of the new leaf.
    pub fn add(
        &mut self,
        vacancy: Option<(usize, usize)>,
        value: i64,
    ) -> [Option<(usize, usize)>; 2] {
        let position = self.nodes.len();
        if let Some((parent, side)) = vacancy {
            self.nodes[parent].children[side] = Some(position);
        }
        self.nodes.push(Node { value, children: [None; 2] });
        [Some((position, 0)), Some((position, 1))]
    }

    /// Converts the tree to its level-order list. The tree must have no cycle.
    pub fn value(&self) -> Value {
        self.value_from((!self.nodes.is_empty()).then_some(0))
    }

    fn value_from(&self, root: Option<usize>) -> Value {
        let mut items = Vec::new();
        let mut queue = VecDeque::from([root]);
        while let Some(position) = queue.pop_front() {
            let node = position.map(|position| self.nodes[position]);
            items.push(node.map_or(Value::None, |node| Value::Int(node.value)));
            queue.extend(node.into_iter().flat_map(|node| node.children));
        }
        while items.pop_if(|last| *last == Value::None).is_some() {}
        items.into_iter().collect()
    }

    /// Replaces the subtree at node `old` with the subtree at node `new`, or removes it if `new` is
    /// None.
    pub fn replacing(mut self, old: usize, new: Option<usize>) -> Value {
        let links = self.nodes.iter_mut().flat_map(|node| &mut node.children);
        links.filter(|link| **link == Some(old)).for_each(|link| *link = new);
        self.value_from(if old == 0 { new } else { Some(0) })
    }

    /// The number of nodes if every shared subtree were copied. Returns None if the tree has a
    /// cycle.
    pub fn unfolded_size(&self) -> Option<usize> {
        let mut parents = vec![0; self.nodes.len()];
        let children = |position: usize| self.nodes[position].children.into_iter().flatten();
        (0..self.nodes.len()).flat_map(children).for_each(|child| parents[child] += 1);
        // Counts the routes from the root to each node, in topological order. A node on a cycle
        // never becomes ready.
        let mut ready: Vec<usize> = (0..self.nodes.len()).filter(|at| parents[*at] == 0).collect();
        let mut routes: Vec<usize> = parents.iter().map(|count| usize::from(*count == 0)).collect();
        while let Some(position) = ready.pop() {
            for child in children(position) {
                routes[child] = routes[child].saturating_add(routes[position]);
                parents[child] -= 1;
                ready.extend((parents[child] == 0).then_some(child));
            }
        }
        parents
            .iter()
            .all(|left| *left == 0)
            .then(|| routes.into_iter().fold(0, usize::saturating_add))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(children: impl IntoIterator<Item = [Option<usize>; 2]>) -> BinaryTree {
        BinaryTree {
            nodes: children.into_iter().map(|children| Node { value: 7, children }).collect(),
        }
    }

    #[test]
    fn a_shared_subtree_is_written_out_and_a_cycle_is_seen() {
        let shared = linked([[Some(1), Some(1)], [None, Some(2)], [None, None]]);
        assert_eq!(shared.unfolded_size(), Some(5));
        assert_eq!(shared.value().to_string(), "[7,7,7,null,7,null,7]");
        assert_eq!(linked([[Some(1), None], [None, Some(0)]]).unfolded_size(), None);
        assert_eq!(linked([[Some(1), None], [Some(1), None]]).unfolded_size(), None);
        let doubling = (1..100).map(|next| [Some(next); 2]).chain([[None; 2]]);
        assert_eq!(linked(doubling).unfolded_size(), Some(usize::MAX));
    }
}
