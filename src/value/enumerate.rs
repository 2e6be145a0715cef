//! Lists every input, smallest first.
//!
//! An input's size is the sum of its scalars' sizes. Scalars of rank 0 and 1 have size 1, ranks 2
//! and 3 have size 2, ranks 4 to 7 have size 3, and so on. So a maze's size is its number of cells,
//! and the first few thousand inputs include both short lists of varied numbers and longer lists of
//! simple ones.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::shape::{Grid, Sequence};
use super::{Domain, Input, Shape, Value};

/// The largest input size to list. It also limits the recursion, which takes a few stack frames for
/// each scalar.
const MAX_SIZE: usize = 128;
/// Rules such as `distinct` lead to dead ends, so the work is limited as well as the number of
/// results.
const STEPS_PER_INPUT: usize = 200;

type Visit<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;
/// Given the values chosen so far, says whether another may follow them.
type Admits<'a> = &'a dyn Fn(&[Value], &Value) -> bool;

/// The first `count` inputs, or all of them if there are fewer.
pub fn smallest(params: &[Shape], count: usize) -> Vec<Input> {
    let walk = Walk { steps_left: Cell::new(count.saturating_mul(STEPS_PER_INPUT)) };
    let slots: Vec<&Shape> = params.iter().collect();
    let mut inputs = Vec::new();
    let _ = (0..=MAX_SIZE).try_for_each(|size| {
        walk.fill(&slots, size, &|_, _| true, &mut Vec::new(), &mut |values| {
            inputs.push(values);
            proceed_if(inputs.len() < count)
        })
    });
    inputs
}

fn proceed_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

struct Walk {
    steps_left: Cell<usize>,
}

impl Walk {
    /// Visits each way to give the slots values whose sizes add up to `size`.
    fn fill(
        &self,
        slots: &[&Shape],
        size: usize,
        admits: Admits<'_>,
        chosen: &mut Vec<Value>,
        visit: Visit<'_, Vec<Value>>,
    ) -> ControlFlow<()> {
        proceed_if(self.steps_left.get() > 0)?;
        self.steps_left.set(self.steps_left.get() - 1);
        let Some((first, rest)) = slots.split_first() else {
            return if size == 0 { visit(chosen.clone()) } else { ControlFlow::Continue(()) };
        };
        let (least, most) = size_range(first);
        let (rest_least, rest_most) =
            rest.iter().map(|slot| size_range(slot)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let Some(spare) = size.checked_sub(rest_least) else {
            return ControlFlow::Continue(());
        };
        (least.max(size.saturating_sub(rest_most))..=most.min(spare)).try_for_each(|share| {
            self.each(first, share, &mut |value| {
                if !admits(chosen, &value) {
                    return ControlFlow::Continue(());
                }
                chosen.push(value);
                let flow = self.fill(rest, size - share, admits, chosen, visit);
                chosen.pop();
                flow
            })
        })
    }

    /// Visits each value of exactly this size.
    fn each(&self, shape: &Shape, size: usize, visit: Visit<'_, Value>) -> ControlFlow<()> {
        match shape {
            Shape::Optional(_) if size == 0 => visit(Value::None),
            Shape::Optional(inner) => self.each(inner, size - 1, visit),
            Shape::Scalar(domain) => {
                ranks(domain, size).try_for_each(|rank| visit(domain.nth(rank)))
            }
            Shape::Sequence(sequence) => self.each_sequence(sequence, size, visit),
            Shape::Grid(grid) => self.each_grid(grid, size, visit),
            Shape::Tree(values) => self.each_sequence(values, size, &mut |values| {
                each_tree(&values.items(), 1, &mut Vec::new(), visit)
            }),
        }
    }

    fn each_sequence(
        &self,
        shape: &Sequence,
        size: usize,
        visit: Visit<'_, Value>,
    ) -> ControlFlow<()> {
        let admits = |before: &[Value], next: &Value| {
            !(shape.distinct && before.contains(next) || shape.sorted && before.last() > Some(next))
        };
        shape.lengths.clone().take_while(|length| *length <= MAX_SIZE).try_for_each(|length| {
            self.fill(&vec![&*shape.item; length], size, &admits, &mut Vec::new(), &mut |items| {
                visit(Value::sequence(&shape.ty, items))
            })
        })
    }

    fn each_grid(&self, shape: &Grid, size: usize, visit: Visit<'_, Value>) -> ControlFlow<()> {
        let mut small_enough = shape.sizes.iter().take_while(|(rows, cols)| rows * cols <= size);
        small_enough.try_for_each(|&(rows, cols)| {
            let slots = vec![&*shape.cell; rows * cols];
            self.fill(&slots, size, &|_, _| true, &mut Vec::new(), &mut |cells| {
                let row = |row| cells[row * cols..][..cols].iter().cloned().collect();
                visit((0..rows).map(row).collect())
            })
        })
    }
}

/// Visits every tree shape that has these values in level order. `placed` is the level-order list
/// so far, and `vacancies` is its number of free child slots.
fn each_tree(
    values: &[Value],
    vacancies: usize,
    placed: &mut Vec<Value>,
    visit: Visit<'_, Value>,
) -> ControlFlow<()> {
    let Some((next, rest)) = values.split_first() else {
        return visit(placed.iter().cloned().collect());
    };
    let before = placed.len();
    (0..vacancies).try_for_each(|skipped| {
        placed.extend(std::iter::repeat_n(Value::None, skipped).chain([next.clone()]));
        let flow = each_tree(rest, vacancies - skipped + 1, placed, visit);
        placed.truncate(before);
        flow
    })
}

/// The ranks of the scalars that have this size.
fn ranks(domain: &Domain, size: usize) -> std::ops::Range<u64> {
    let power = |exponent: usize| 2u64.saturating_pow(exponent as u32);
    match size {
        0 => 0..0,
        1 => 0..domain.count().min(2),
        _ => power(size - 1)..domain.count().min(power(size)),
    }
}

/// The least and the greatest size of a shape's values.
fn size_range(shape: &Shape) -> (usize, usize) {
    let times = |item: &Shape, fewest: usize, most: usize| {
        let (least, greatest) = size_range(item);
        (least * fewest, greatest * most)
    };
    match shape {
        Shape::Scalar(domain) => (1, 1 + (domain.count() - 1).max(1).ilog2() as usize),
        Shape::Optional(inner) => (0, 1 + size_range(inner).1),
        Shape::Sequence(shape) | Shape::Tree(shape) => {
            times(&shape.item, *shape.lengths.start(), *shape.lengths.end())
        }
        Shape::Grid(shape) => {
            let cells = |size: Option<&(usize, usize)>| size.map_or(0, |(rows, cols)| rows * cols);
            times(&shape.cell, cells(shape.sizes.first()), cells(shape.sizes.last()))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::value::{BinaryTree, Bounds};

    fn shape(ty: &str, bounds: Bounds) -> Shape {
        Shape::new(&ty.parse().unwrap(), &bounds).unwrap()
    }

    #[test]
    fn the_first_3210_mazes_are_all_those_of_up_to_nine_cells() {
        let bounds =
            Bounds { scalars: Domain::Range(0, 1), cells: Some(1..=20), ..Bounds::default() };
        let mazes = smallest(&[shape("grid<int>", bounds)], 3211);
        let cells: Vec<_> = mazes.iter().map(|input| input[0].scalar_count()).collect();
        assert!(cells.is_sorted());
        assert_eq!(cells[3209..], [9, 10]);
        assert_eq!(mazes.iter().collect::<HashSet<_>>().len(), 3211);
    }

    #[test]
    fn there_are_as_many_trees_as_the_catalan_numbers_say() {
        let bounds = Bounds {
            scalars: Domain::Range(0, 0),
            lengths: [Some(0..=5), None],
            ..Bounds::default()
        };
        let trees = smallest(&[shape("tree", bounds)], 1000);
        let different: HashSet<_> =
            trees.iter().map(|input| BinaryTree::of(&input[0]).value()).collect();
        assert_eq!([trees.len(), different.len()], [1 + 1 + 2 + 5 + 14 + 42; 2]);
    }

    #[test]
    fn a_small_space_is_listed_whole_and_keeps_its_rules() {
        let list = Bounds {
            scalars: Domain::Range(1, 5),
            lengths: [Some(0..=5), None],
            distinct: true,
            sorted: true,
            ..Bounds::default()
        };
        let params = [shape("list<int>", list), shape("option<bool>", Bounds::default())];
        let inputs = smallest(&params, 1000);
        assert_eq!(inputs.len(), 32 * 3);
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 32 * 3);
    }
}
