//! Random values. Uniformly random ones find few bugs: most such mazes have no path, and most such
//! lists have no repeats. So each value is drawn in a randomly chosen [`Style`].

use super::lookalikes::lookalikes;
use super::{BinaryTree, Domain, Random, Shape, Value};

/// How the scalars of one value are chosen.
enum Style {
    Uniform,
    /// Only a few scalars, given by rank, so that they repeat.
    Palette(Vec<u64>),
    /// One scalar nearly everywhere: an open maze with a few walls, or the reverse.
    Mostly {
        rank: u64,
        percent: usize,
    },
    /// Only this many of the simplest scalars, so that different sums and counts often come out
    /// equal.
    Simplest(u64),
    /// The three simplest and the three most extreme scalars.
    Ends,
}

/// A random value. `growth` is a percentage, from 1 to 100, of how far towards the largest size it
/// may go. A `distinct` list may come out too short, so the caller has to check the bounds.
pub fn sample(shape: &Shape, growth: usize, random: &mut Random) -> Value {
    let count = scalars(shape).count();
    let style = match random.below(8) {
        0 | 1 => Style::Uniform,
        2 => Style::Palette((0..random.between(2, 4)).map(|_| any_rank(count, random)).collect()),
        3 => Style::Simplest(count.min(random.between(3, 10) as u64)),
        4 => Style::Ends,
        5 => Style::Mostly { rank: any_rank(count, random), percent: random.between(30, 85) },
        _ => Style::Mostly { rank: 0, percent: random.between(30, 85) },
    };
    let style =
        if matches!(shape, Shape::Scalar(_)) && random.chance(80) { Style::Uniform } else { style };
    Sampler { style, sizing: Sizing::Growth(growth), random }.value(shape)
}

/// A random value from wide bounds. It favours what small inputs cannot show: the greatest sizes,
/// long thin grids, extreme scalars, and [`lookalikes`].
pub fn sample_wide(shape: &Shape, random: &mut Random) -> Value {
    let domain = scalars(shape);
    let count = domain.count();
    let style = match random.below(8) {
        0 | 1 => Style::Uniform,
        2 | 3 => {
            let family = lookalikes(domain, random.between(2, 12), random);
            Style::Palette(family.iter().map(|scalar| domain.rank(scalar)).collect())
        }
        4 => Style::Ends,
        5 => Style::Simplest(count.min(random.between(3, 30) as u64)),
        6 => Style::Mostly { rank: any_rank(count, random), percent: random.between(50, 95) },
        _ => Style::Mostly { rank: 0, percent: random.between(60, 100) },
    };
    let style =
        if matches!(shape, Shape::Scalar(_)) && random.chance(50) { Style::Uniform } else { style };
    Sampler { style, sizing: Sizing::Wide, random }.value(shape)
}

/// How the sizes of one value are chosen.
#[derive(Clone, Copy)]
enum Sizing {
    Growth(usize),
    Wide,
}

pub(super) fn scalars(shape: &Shape) -> &Domain {
    match shape {
        Shape::Scalar(domain) => domain,
        Shape::Optional(inner) => scalars(inner),
        Shape::Sequence(sequence) | Shape::Tree(sequence) => scalars(&sequence.item),
        Shape::Grid(grid) => scalars(&grid.cell),
    }
}

fn any_rank(count: u64, random: &mut Random) -> u64 {
    random.next_u64() % count
}

struct Sampler<'a> {
    style: Style,
    sizing: Sizing,
    random: &'a mut Random,
}

impl Sampler<'_> {
    fn value(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Scalar(domain) => domain.nth(self.rank(domain.count())),
            Shape::Optional(_) if self.random.chance(15) => Value::None,
            Shape::Optional(inner) => self.value(inner),
            Shape::Grid(grid) => {
                let (rows, cols) = self.grid_size(&grid.sizes);
                (0..rows).map(|_| (0..cols).map(|_| self.value(&grid.cell)).collect()).collect()
            }
            Shape::Tree(values) => {
                let values = self.value(&Shape::Sequence(values.clone())).items();
                let (layout, random) = (self.random.below(6), &mut *self.random);
                let choose = |vacancies: usize| match layout {
                    // 0 fills each level in turn, 1 makes one long branch, and 2 a deep tree with
                    // short side branches.
                    0 => 0,
                    1 => vacancies - 1 - random.below(vacancies.min(2)),
                    2 => vacancies - 1 - random.below(vacancies.min(4)),
                    _ => random.below(vacancies),
                };
                BinaryTree::grown(&values, choose).value()
            }
            Shape::Sequence(sequence) => {
                let length = self.size(*sequence.lengths.start(), *sequence.lengths.end());
                let mut items = Vec::new();
                for _ in 0..4 * length {
                    let item = self.value(&sequence.item);
                    if sequence.distinct && items.contains(&item) {
                        self.style = Style::Uniform;
                    } else {
                        items.push(item);
                    }
                    if items.len() == length {
                        break;
                    }
                }
                if sequence.sorted {
                    items.sort();
                } else if sequence.distinct {
                    self.random.shuffle(&mut items);
                }
                Value::sequence(&sequence.ty, items)
            }
        }
    }

    fn grid_size(&mut self, sizes: &[(usize, usize)]) -> (usize, usize) {
        if matches!(self.sizing, Sizing::Wide) && self.random.chance(40) {
            // A thin grid: a few rows of the greatest length, or a few such columns.
            let is_tall = self.random.chance(50);
            let length = |&(rows, cols): &(usize, usize)| if is_tall { rows } else { cols };
            let longest = sizes.iter().map(length).max();
            let long: Vec<_> =
                sizes.iter().filter(|size| Some(length(size)) == longest).take(4).collect();
            return **self.random.pick(&long);
        }
        // Draws two sizes and takes the squarer, since a single row rarely shows a bug.
        let [first, second] = [(); 2].map(|()| sizes[self.size(0, sizes.len() - 1)]);
        std::cmp::max_by_key(first, second, |(rows, cols)| *rows.min(cols))
    }

    fn size(&mut self, low: usize, high: usize) -> usize {
        match self.sizing {
            // Favours large sizes, since `enumerate` lists all the small ones.
            Sizing::Growth(growth) => {
                let high = low + ((high - low) * growth).div_ceil(100);
                self.random.between(low, high).max(self.random.between(low, high))
            }
            Sizing::Wide if self.random.chance(30) => high,
            // Short lists are needed too: a long list of large scalars is often too hard to solve.
            Sizing::Wide if self.random.chance(25) => self.random.between(low, high.min(low + 5)),
            Sizing::Wide => self.random.between(low, high),
        }
    }

    fn rank(&mut self, count: u64) -> u64 {
        match &self.style {
            Style::Palette(ranks) => *self.random.pick(ranks),
            Style::Mostly { rank, percent } if self.random.chance(*percent) => *rank,
            Style::Simplest(few) => any_rank(*few, self.random),
            Style::Ends if self.random.chance(50) => any_rank(count.min(3), self.random),
            Style::Ends => count - 1 - any_rank(count.min(3), self.random),
            Style::Uniform | Style::Mostly { .. } => any_rank(count, self.random),
        }
    }
}
