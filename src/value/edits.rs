//! The edits that make a value smaller, for shrinking. Every edit removes scalars or makes one
//! simpler, so shrinking always ends.

use std::ops::Range;

use super::{BinaryTree, Domain, Type, Value};

/// A value with more scalars than this only has parts removed. Simplifying each scalar in turn
/// would take too long.
const MAX_SCALARS_TO_SIMPLIFY: usize = 1_000;
/// A long sequence is cut into at most this many pieces.
const MAX_PIECES: usize = 32;
/// If a scalar has at most this many simpler ones, all are tried, since the problem's rules may
/// allow only one of them.
const FEW_SCALARS: u64 = 10;

#[derive(Clone, Debug)]
pub struct Edit {
    /// The indices that lead to the part to change.
    path: Vec<usize>,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Drop {
        items: Range<usize>,
        columns: Range<usize>,
    },
    Replace(Value),
    /// Replaces a tree's node with the subtree at `replacement`, or removes it if that is None.
    /// Nodes are numbered in level order.
    Prune {
        node: usize,
        replacement: Option<usize>,
    },
    Relabel {
        node: usize,
        value: i64,
    },
}

/// The edits worth trying, with those that remove the most first.
pub fn edits(value: &Value, ty: &Type, scalars: &Domain) -> Vec<Edit> {
    let mut found = Vec::new();
    let thorough = value.scalar_count() <= MAX_SCALARS_TO_SIMPLIFY;
    let scalars = scalars.spelled_out(&ty.scalar());
    collect(value, ty, thorough.then_some(&scalars), &mut Vec::new(), &mut found);
    found
}

/// Adds the edits of `value` and of its parts to `found`. `scalars` is None for a huge value, which
/// only has parts removed at its top level.
fn collect(
    value: &Value,
    ty: &Type,
    scalars: Option<&Domain>,
    path: &mut Vec<usize>,
    found: &mut Vec<Edit>,
) {
    let changes = own_changes(value, ty, scalars).into_iter();
    found.extend(changes.map(|change| Edit { path: path.clone(), change }));
    let (Some(item), Some(_)) = (ty.item(), scalars) else { return };
    for (index, inner) in value.items().iter().enumerate() {
        path.push(index);
        let before = found.len();
        collect(inner, &item, scalars, path, found);
        if ty.is_grid() {
            // Shortening one row would leave the grid ragged.
            let of_row = found.split_off(before);
            found.extend(of_row.into_iter().filter(|edit| edit.path.len() > path.len()));
        }
        path.pop();
    }
}

/// The changes to the value as a whole, leaving out those inside its items.
fn own_changes(value: &Value, ty: &Type, scalars: Option<&Domain>) -> Vec<Change> {
    let mut changes = Vec::new();
    if *value == Value::None {
        return changes;
    }
    if let Type::Option(_) = ty {
        changes.push(Change::Replace(Value::None));
    }
    if *ty == Type::Tree {
        return tree_changes(&BinaryTree::of(value), scalars);
    }
    if ty.item().is_none() {
        let simpler = scalars.map(|domain| simpler(value, domain)).unwrap_or_default();
        changes.extend(simpler.into_iter().map(Change::Replace));
        return changes;
    }
    let rows = pieces(value.len());
    let width = if ty.is_grid() { value.rows().first().map_or(0, Value::len) } else { 0 };
    let columns = pieces(width);
    let mut drops: Vec<_> = rows.iter().map(|items| (items.clone(), 0..0)).collect();
    drops.extend(columns.iter().map(|columns| (0..0, columns.clone())));
    // A square grid can only lose a row and a column together.
    if width == value.len() {
        drops.extend(rows.into_iter().zip(columns));
        let crossings =
            (0..width).flat_map(|row| (0..width).map(move |col| (row..row + 1, col..col + 1)));
        drops.extend(crossings.filter(|(row, col)| scalars.is_some() && row != col));
    }
    drops.sort_by_key(|(items, columns)| std::cmp::Reverse(items.len().max(columns.len())));
    changes.extend(drops.into_iter().map(|(items, columns)| Change::Drop { items, columns }));
    changes
}

fn tree_changes(tree: &BinaryTree, scalars: Option<&Domain>) -> Vec<Change> {
    let mut changes = Vec::new();
    // Large cuts come first. Without them, a long branch would shrink by one node at a time.
    let cuts = std::iter::successors(Some(tree.nodes.len() / 2), |at| Some(at / 2))
        .take_while(|at| *at > 2);
    for node in cuts {
        changes.extend([
            Change::Prune { node, replacement: None },
            Change::Prune { node: 0, replacement: Some(node) },
        ]);
    }
    let nodes = || tree.nodes.iter().enumerate().take(scalars.map_or(MAX_PIECES, |_| usize::MAX));
    for (node, own) in nodes() {
        let replacements =
            [None].into_iter().chain(own.children.into_iter().filter(Option::is_some));
        changes.extend(replacements.map(|replacement| Change::Prune { node, replacement }));
    }
    let Some(domain) = scalars else { return changes };
    for (node, own) in nodes() {
        let values = simpler(&Value::Int(own.value), domain);
        changes.extend(
            values.iter().filter_map(Value::as_int).map(|value| Change::Relabel { node, value }),
        );
    }
    changes
}

/// The ranges to try removing: halves, quarters and so on. A short sequence also gets every run of
/// up to three items.
fn pieces(length: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut size = length.div_ceil(2);
    while size > 3 && length / size <= MAX_PIECES {
        pieces.extend((0..length).step_by(size).map(|start| start..length.min(start + size)));
        size = size.div_ceil(2);
    }
    if size <= 3 {
        for size in (1..=length.min(3)).rev() {
            pieces.extend((0..=length - size).map(|start| start..start + size));
        }
    }
    pieces
}

/// Scalars to try in place of `scalar`: the simplest few, then ones half, three quarters, seven
/// eighths and so on of the way from the simplest to `scalar`.
fn simpler(scalar: &Value, domain: &Domain) -> Vec<Value> {
    let rank = domain.rank(scalar);
    let gaps =
        std::iter::successors(Some(rank / 2), |gap| Some(gap / 2)).take_while(|gap| *gap > 0);
    // Ranks alternate in sign (1, -1, 2, -2), so two adjacent ranks are tried, to get both signs.
    let mut ranks: Vec<u64> = gaps.flat_map(|gap| [rank - gap, rank - gap - 1]).collect();
    ranks.extend(0..if rank <= FEW_SCALARS { rank } else { 3 });
    ranks.extend(rank.checked_sub(1));
    if let (Domain::Floats(range), Value::Float(number)) = (domain, scalar) {
        let rounded = range.roundings(*number).filter(|it| range.contains(*it));
        ranks.extend(rounded.map(|it| range.rank(it)).filter(|lower| *lower < rank));
    }
    ranks.sort_unstable();
    ranks.dedup();
    ranks.into_iter().map(|rank| domain.nth(rank)).collect()
}

impl Edit {
    pub fn apply(&self, value: &Value, ty: &Type) -> Value {
        self.apply_below(0, value, ty)
    }

    fn apply_below(&self, depth: usize, value: &Value, ty: &Type) -> Value {
        let mut items = value.items();
        match (self.path.get(depth), ty.item(), &self.change) {
            (Some(&index), Some(item), _) => {
                items[index] = self.apply_below(depth + 1, &items[index], &item);
            }
            (_, _, Change::Replace(simpler)) => return simpler.clone(),
            (_, _, Change::Prune { node, replacement }) => {
                return BinaryTree::of(value).replacing(*node, *replacement);
            }
            (_, _, Change::Relabel { node, value: simpler }) => {
                let mut tree = BinaryTree::of(value);
                tree.nodes[*node].value = *simpler;
                return tree.value();
            }
            (_, _, Change::Drop { items: dropped, columns }) => {
                items.drain(dropped.clone());
                for row in items.iter_mut().filter(|_| !columns.is_empty()) {
                    let mut cells = row.items();
                    cells.drain(columns.clone());
                    *row = cells.into_iter().collect();
                }
            }
        }
        Value::sequence(ty, items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_loses_rows_or_columns_or_has_one_cell_made_simpler() {
        let ty = "grid<int>".parse().unwrap();
        let grid: Value = [[0, 0, 1], [0, 0, 0]]
            .map(|row| row.map(Value::Int).into_iter().collect::<Value>())
            .into_iter()
            .collect();
        let edits = edits(&grid, &ty, &Domain::Range(0, 1));
        let results: Vec<_> = edits.iter().map(|edit| edit.apply(&grid, &ty).to_string()).collect();
        assert_eq!(
            results.join(" "),
            "[[],[]] [] [[1],[0]] [[0],[0]] [[0,0,0]] [[0,0,1]] \
             [[0,1],[0,0]] [[0,1],[0,0]] [[0,0],[0,0]] [[0,0,0],[0,0,0]]"
        );
    }

    #[test]
    fn a_huge_square_grid_is_only_cut_into_large_pieces() {
        let row: Value = vec![Value::Int(1); 200].into_iter().collect();
        let grid = vec![row; 200].into_iter().collect();
        let found = edits(&grid, &"grid<int>".parse().unwrap(), &Domain::Range(0, 1));
        assert_eq!(found.len(), 3 * pieces(200).len());
    }

    #[test]
    fn a_sequence_is_cut_by_halves_and_then_into_short_runs() {
        assert_eq!(pieces(3), [0..3, 0..2, 1..3, 0..1, 1..2, 2..3]);
        assert_eq!(pieces(6)[..2], [0..3, 1..4]);
        assert_eq!(pieces(15)[..7], [0..8, 8..15, 0..4, 4..8, 8..12, 12..15, 0..3]);
        assert_eq!(pieces(1024).len(), 2 + 4 + 8 + 16 + 32);
    }

    #[test]
    fn simpler_numbers_close_in_by_halves() {
        let below = |number| simpler(&Value::Int(number), &Domain::Range(0, 100));
        assert_eq!(below(4), [0, 1, 2, 3].map(Value::Int));
        assert_eq!(below(40), [0, 1, 2, 19, 20, 29, 30, 34, 35, 37, 38, 39].map(Value::Int));
    }
}
