//! Small random changes to a value, used to hill-climb towards an extreme input.

use super::sample::{sample_wide, scalars};
use super::{BinaryTree, Random, Shape, Value};

/// Returns a slightly changed copy. It may be out of bounds, so the caller has to check it.
pub fn mutate(value: &Value, shape: &Shape, random: &mut Random) -> Value {
    match shape {
        Shape::Scalar(domain) => {
            let (rank, last) = (domain.rank(value), domain.count() - 1);
            let step = 1 + random.below(3) as u64;
            match random.below(3) {
                0 if rank < last => domain.nth(rank.saturating_add(step).min(last)),
                1 if rank > 0 => domain.nth(rank.saturating_sub(step)),
                _ => sample_wide(shape, random),
            }
        }
        Shape::Optional(_) if *value == Value::None => sample_wide(shape, random),
        Shape::Optional(inner) => mutate(value, inner, random),
        Shape::Sequence(sequence) => {
            let mut items = value.items();
            let at = random.below(items.len());
            match random.below(8) {
                _ if items.is_empty() => items.push(sample_wide(&sequence.item, random)),
                0 => drop(items.remove(at)),
                1 => items.insert(at, sample_wide(&sequence.item, random)),
                2 => items.insert(random.below(items.len() + 1), items[at].clone()),
                // Repeating a whole run keeps patterns intact, such as a letter followed by its
                // count.
                3 => items.extend_from_within(at..random.between(at + 1, items.len())),
                4 => items[at] = random.pick(&items).clone(),
                _ => items[at] = mutate(&items[at], &sequence.item, random),
            }
            if sequence.sorted {
                items.sort();
            }
            Value::sequence(&sequence.ty, items)
        }
        Shape::Tree(values) => {
            let mut tree = BinaryTree::of(value);
            let (at, side) = (random.below(tree.nodes.len()), random.below(2));
            let Some(node) = tree.nodes.get(at).copied() else { return sample_wide(shape, random) };
            let changed = mutate(&Value::Int(node.value), &values.item, random)
                .as_int()
                .unwrap_or(node.value);
            match (random.below(4), node.children[side]) {
                (0, child) => return tree.replacing(at, child),
                (1 | 2, None) => drop(tree.add(Some((at, side)), changed)),
                _ => tree.nodes[at].value = changed,
            }
            tree.value()
        }
        Shape::Grid(grid) => {
            let mut rows: Vec<Vec<Value>> = value.rows().iter().map(Value::items).collect();
            let Some(width) = rows.first().map(Vec::len).filter(|width| *width > 0) else {
                return sample_wide(shape, random);
            };
            let (row, col) = (random.below(rows.len()), random.below(width));
            let way = random.below(12);
            // A square grid can only gain a row and a column together.
            if way == 0 || way == 2 {
                rows.insert(row, rows[row].clone());
            }
            if way == 1 || way == 2 {
                rows.iter_mut().for_each(|cells| cells.insert(col, cells[col].clone()));
            }
            if way > 2 {
                let domain = scalars(&grid.cell);
                rows[row][col] = match way {
                    3..6 => random.pick(&rows)[random.below(width)].clone(),
                    _ => domain.nth(random.next_u64() % domain.count()),
                };
            }
            rows.into_iter().map(Value::from_iter).collect()
        }
    }
}
