//! A [`Reach`] gives a size for each dimension of an input: each length, and each range of numbers.
//! This file also makes random inputs of that size.

use crate::judge::Scope;
use crate::problem::{Case, Param, Problem, constraints};
use crate::value::{BinaryTree, Bounds, Domain, Input, Random, Type, Value};

/// A bound this low means that the page expects an exponential search. Two right solutions may then
/// differ a thousandfold on one input, and the site's own tests are often much easier than the
/// bounds allow.
const LOW_BOUND: u64 = 40;
const FEW_LETTERS: usize = 3;
/// An alphabet with at most this many characters is used whole in the search.
const SMALL_ALPHABET: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    /// The length of the value itself (level 0), or of its items (level 1).
    Length(usize),
    /// How many different numbers there are to choose from.
    Numbers,
}

/// One way in which a parameter can grow.
#[derive(Clone, Copy, PartialEq)]
pub struct Dimension {
    pub param: usize,
    pub axis: Axis,
    /// The parameter is a single number.
    pub is_scalar: bool,
    /// The largest `size` that the core bounds allow.
    pub bound: u64,
    pub size: u64,
}

impl Dimension {
    /// Whether this dimension affects running time. Lengths and single numbers do, but the values
    /// in a list seldom do.
    pub fn affects_time(&self) -> bool {
        self.axis != Axis::Numbers || self.is_scalar
    }

    pub fn has_low_bound(&self) -> bool {
        self.affects_time() && self.bound <= LOW_BOUND
    }
}

#[derive(Clone, PartialEq)]
pub struct Reach(pub Vec<Dimension>);

/// How the scalars of a random input are chosen.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Small values in lists, and the largest value for a single number. This gives a search the
    /// most to do.
    Dense,
    Uniform,
    /// Like `Uniform`, but each list of numbers is sorted.
    Ascending,
}

impl Reach {
    /// Every dimension at the largest size that the core bounds allow.
    pub fn whole(problem: &Problem) -> Reach {
        let mut dimensions = Vec::new();
        for (param, Param { notation, core, .. }) in problem.params.iter().enumerate() {
            let is_scalar = notation.ty.depth() == 0;
            let lengths = (0..2).filter_map(|level| {
                Some((Axis::Length(level), *core.lengths[level].as_ref()?.end() as u64))
            });
            let numbers = matches!(core.scalars, Domain::Range(..))
                .then(|| (Axis::Numbers, core.scalars.count()));
            for (axis, bound) in lengths.chain(numbers) {
                dimensions.push(Dimension { param, axis, is_scalar, bound, size: bound });
            }
        }
        Reach(dimensions)
    }

    /// Whether no inputs can be generated, because a length or range has no bound, or trees are
    /// nested in a list.
    pub fn is_unbounded(problem: &Problem) -> bool {
        Scope::Wide.shapes(problem).is_err()
            || problem.params.iter().any(|it| it.ty().holds_tree() && *it.ty() != Type::Tree)
    }

    pub fn of(problem: &Problem, size: impl Fn(&Dimension) -> u64) -> Reach {
        Reach::whole(problem).with(size)
    }

    /// A copy with the sizes that `size` gives, each capped at its dimension's bound.
    pub fn with(&self, size: impl Fn(&Dimension) -> u64) -> Reach {
        Reach(self.0.iter().map(|it| Dimension { size: size(it).min(it.bound), ..*it }).collect())
    }

    /// The size of the dimension that has the same parameter and axis as `other`.
    pub fn size_of(&self, other: &Dimension) -> u64 {
        let same = self.0.iter().find(|it| (it.param, it.axis) == (other.param, other.axis));
        same.map_or(other.size, |it| it.size)
    }

    /// A reach at which plain backtracking is quick, whatever the problem.
    pub fn cautious(problem: &Problem) -> Reach {
        Reach::of(problem, |it| match (it.axis, problem.params[it.param].ty()) {
            (Axis::Numbers, _) => 8,
            (Axis::Length(0), ty) if ty.depth() == 1 => 6,
            (Axis::Length(0), ty) if !ty.is_grid() => 4,
            (Axis::Length(_), _) => 3,
        })
    }

    /// The wide bounds for a problem that has no reference to measure.
    pub fn cautiously_wide(problem: &Problem) -> Reach {
        let has_small_answer = problem.answer.ty.depth() <= 1;
        Reach::cautious(problem).with(|it| match it.axis {
            _ if !it.affects_time() => it.bound,
            _ if it.has_low_bound() || !has_small_answer => it.size,
            Axis::Numbers => 1_000,
            Axis::Length(_) => 30,
        })
    }

    /// The smallest reach that includes every example on the page.
    pub fn of_examples(problem: &Problem) -> Reach {
        let needed = |it: &Dimension, value: &Value| match it.axis {
            Axis::Length(0) if *problem.params[it.param].ty() == Type::Tree => {
                value.scalar_count() as u64
            }
            Axis::Length(0) => value.len() as u64,
            Axis::Length(_) => value.rows().iter().map(Value::len).max().unwrap_or(0) as u64,
            Axis::Numbers => {
                let domain = &problem.params[it.param].core.scalars;
                let rank = value.scalars().iter().map(|scalar| domain.rank(scalar)).max();
                rank.unwrap_or(0).saturating_add(2)
            }
        };
        Reach::of(problem, |it| {
            let inputs = problem.cases.iter().filter_map(Case::stored_input);
            inputs.map(|input| needed(it, &input[it.param])).max().unwrap_or(0)
        })
    }

    /// The bounds of the parameter at index `at`, narrowed to this reach.
    pub fn bounds(&self, problem: &Problem, at: usize, has_few_letters: bool) -> Bounds {
        let mut bounds = problem.params[at].core.clone();
        for Dimension { axis, size, .. } in self.0.iter().filter(|it| it.param == at) {
            match axis {
                Axis::Length(level) => {
                    let narrowed = |own: std::ops::RangeInclusive<usize>| {
                        *own.start()..=(*size as usize).max(*own.start())
                    };
                    bounds.lengths[*level] = bounds.lengths[*level].take().map(narrowed);
                }
                Axis::Numbers => bounds.scalars = simplest(&bounds.scalars, *size),
            }
        }
        if let Domain::Values(values) = &mut bounds.scalars
            && has_few_letters
            && values.len() > SMALL_ALPHABET
        {
            few_of_each_kind(values, if bounds.distinct { SMALL_ALPHABET } else { FEW_LETTERS });
        }
        bounds
    }

    /// A random input with the greatest lengths that this reach and the constraints allow. It may
    /// be illegal, so the caller has to check it.
    pub fn input(&self, problem: &Problem, style: Style, random: &mut Random) -> Input {
        let bounds: Vec<Bounds> = (0..problem.params.len())
            .map(|at| self.bounds(problem, at, style == Style::Dense))
            .collect();
        let mut filler = Filler { style, random };
        let drawn: Input = problem
            .params
            .iter()
            .zip(&bounds)
            .map(|(it, bounds)| filler.value(it.ty().present(), bounds, 0))
            .collect();
        let bounds: Vec<&Bounds> = bounds.iter().collect();
        constraints::mended(&problem.constraints, &problem.signature, &bounds, &drawn, None, random)
    }
}

/// The `count` numbers of a range that are nearest to zero.
fn simplest(domain: &Domain, count: u64) -> Domain {
    let last = count.clamp(1, domain.count()) - 1;
    let ends = [0, last.saturating_sub(1), last].map(|rank| domain.nth(rank).as_int().unwrap_or(0));
    let [low, high] = [ends.iter().min(), ends.iter().max()].map(|end| end.copied().unwrap_or(0));
    // Once the shorter side of zero is used up, the last two ranks are both on the longer side, so
    // the shorter side's end is added here.
    match *domain {
        Domain::Range(least, _) if least < 0 && low == 0 && last > 1 => Domain::Range(least, high),
        Domain::Range(_, most) if most > 0 && high == 0 && last > 1 => Domain::Range(low, most),
        _ => Domain::Range(low, high),
    }
}

/// Keeps only a few small letters, capitals, digits and other characters. With a small alphabet,
/// random strings have repeats.
fn few_of_each_kind(values: &mut Vec<Value>, most: usize) {
    let mut counts = [0; 4];
    values.retain(|value| {
        let Some(character) = value.as_char() else { return true };
        let kinds =
            [character.is_lowercase(), character.is_uppercase(), character.is_numeric(), true];
        let kind = kinds.iter().position(|is| *is).unwrap_or(3);
        counts[kind] += 1;
        counts[kind] <= if kind == 3 { 2 * FEW_LETTERS } else { most }
    });
}

struct Filler<'a> {
    style: Style,
    random: &'a mut Random,
}

impl Filler<'_> {
    /// How many of the simplest numbers a dense list is made of.
    const DENSE_NUMBERS: u64 = 20;

    fn value(&mut self, ty: &Type, bounds: &Bounds, level: usize) -> Value {
        if ty.depth() == 0 {
            let domain = bounds.scalars.spelled_out(ty);
            let (count, any) = (domain.count().max(1), self.random.next_u64());
            let length = bounds.lengths[0].as_ref().map_or(0, |it| *it.end() as u64);
            return domain.nth(match self.style {
                Style::Dense if level == 0 => count - 1,
                Style::Dense if bounds.distinct => {
                    any % count.min(Self::DENSE_NUMBERS.max(3 * length))
                }
                Style::Dense => any % count.min(Self::DENSE_NUMBERS),
                _ if level == 0 => count - 1 - any % count.div_ceil(2),
                _ => any % count,
            });
        }
        let item = ty.item().unwrap_or(Type::Int);
        let side =
            |level: usize| bounds.lengths.get(level).cloned().flatten().map_or(1, |it| *it.end());
        let length = if bounds.square { side(0).min(side(1)) } else { side(level) };
        let mut items: Vec<Value> =
            (0..length).map(|_| self.value(item.present(), bounds, level + 1)).collect();
        if self.style == Style::Ascending && matches!(item, Type::Int | Type::Long) {
            items.sort();
        }
        if *ty == Type::Tree {
            return BinaryTree::grown(&items, |vacancies| self.random.below(vacancies)).value();
        }
        Value::sequence(ty, items)
    }
}
