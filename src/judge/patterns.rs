//! Inputs with a structure, such as a problem setter writes by hand. Large random inputs are nearly all easy, and
//! nearly all have one answer: no long random string is a palindrome, or has balanced brackets.

use crate::problem::{Case, Problem, Tier, constraints};
use crate::value::{BinaryTree, Bounds, Domain, Input, Random, Type, Value};

/// The most sample cases that are grown by repeating and nesting.
const MOST_SAMPLES: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Pattern {
    Filled(Fill, Number),
    /// `()` becomes `()()()`.
    Repeated(Input),
    /// `()` becomes `((()))`.
    Nested(Input),
}

/// What the lists, strings and grids hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Noise,
    Greatest,
    /// The least value comes first, and every other item is the greatest, as in 1, 99, 99.
    Outlier,
    Periodic,
    Mirrored,
    Ascending,
    /// As in 3, 2, 1, 0, 0.
    Descending,
    Even,
    Least,
}

/// The value of a parameter that is a single number.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    GreatestEven,
    GreatestOdd,
    Middle,
    RepeatedDigit,
    MirroredDigits,
    /// All but the innermost pair of digits are mirrored.
    NearlyMirrored,
}

impl Pattern {
    /// The patterns that give different inputs for this problem's parameters. There are none if a constraint promises
    /// that the answer fits its type. A pattern often makes the answer far larger, and in some languages the reference
    /// would overflow silently.
    pub fn all(problem: &Problem) -> Vec<Pattern> {
        use {Fill::*, Number::*};
        if problem.constrains_answer() || problem.is_program() {
            return Vec::new();
        }
        let types = || problem.signature.param_types().map(Type::present);
        let has_sequence = types().any(|ty| ty.depth() > 0);
        let has_number = types().any(|ty| matches!(ty, Type::Int | Type::Long));
        let fills =
            [Noise, Greatest, Outlier, Periodic, Mirrored, Ascending, Descending, Even, Least];
        let numbers =
            [GreatestEven, GreatestOdd, Middle, RepeatedDigit, MirroredDigits, NearlyMirrored];
        let (fills, numbers) = match (has_sequence, has_number) {
            (true, true) => (&fills[..], &numbers[..3]),
            (true, false) => (&fills[..], &numbers[..1]),
            (false, _) => (&fills[..1], &numbers[..]),
        };
        let filled =
            fills.iter().flat_map(|fill| numbers.iter().map(|it| Pattern::Filled(*fill, *it)));
        let samples = problem.cases.iter().filter(|case| has_sequence && case.tier == Tier::Sample);
        let grown = samples
            .filter_map(Case::stored_input)
            .take(MOST_SAMPLES)
            .flat_map(|input| [Pattern::Repeated(input.clone()), Pattern::Nested(input.clone())]);
        filled.chain(grown).collect()
    }

    /// Returns an input with this pattern, as large as the `bounds` of each parameter allow. It may be illegal.
    pub fn input(
        &self,
        problem: &Problem,
        bounds: &[Bounds],
        random: &mut Random,
    ) -> Option<Input> {
        let params = || problem.signature.param_types().map(Type::present).zip(bounds);
        let drawn: Input = match self {
            Pattern::Filled(fill, number) => params()
                .map(|(ty, bounds)| match ty.depth() {
                    0 => number.within(&bounds.scalars.spelled_out(ty), random),
                    _ => fill.value(ty, bounds, random),
                })
                .collect::<Option<_>>()?,
            Pattern::Repeated(small) | Pattern::Nested(small) => {
                let grows = |ty: &Type| ty.depth() > 0 && *ty != Type::Tree;
                let room = params().zip(small).filter(|((ty, _), _)| grows(ty)).filter_map(
                    |((_, bounds), value)| {
                        bounds.lengths[0].as_ref()?.end().checked_div(value.len())
                    },
                );
                let times = room.min().filter(|times| *times > 1)?;
                let grown = |((ty, _), value): ((&Type, _), &Value)| match grows(ty) {
                    true => Value::sequence(ty, self.grown(&value.items(), times)),
                    false => value.clone(),
                };
                params().zip(small).map(grown).collect()
            }
        };
        let bounds: Vec<&Bounds> = bounds.iter().collect();
        let Problem { constraints, signature, .. } = problem;
        Some(constraints::mended(constraints, signature, &bounds, &drawn, None, random))
    }

    fn grown(&self, items: &[Value], times: usize) -> Vec<Value> {
        let cut = if matches!(self, Pattern::Nested(_)) { items.len() / 2 } else { 0 };
        let parts = [&items[..cut], &items[cut..]];
        parts.into_iter().flat_map(|it| it.iter().cycle().take(it.len() * times)).cloned().collect()
    }
}

impl Fill {
    /// Returns None if the bounds give no length or no values, or the type nests more than two deep.
    fn value(self, ty: &Type, bounds: &Bounds, random: &mut Random) -> Option<Value> {
        let side = |level: usize| Some(*bounds.lengths[level].as_ref()?.end());
        let domain = bounds.scalars.spelled_out(&ty.scalar());
        if domain.count() == 0 || ty.depth() > 2 {
            return None;
        }
        if ty.depth() == 1 {
            let items = self.scalars(&domain, side(0)?, bounds.distinct, random)?;
            return Some(match ty {
                Type::Tree => {
                    BinaryTree::grown(&items, |vacancies| random.below(vacancies)).value()
                }
                _ => Value::sequence(ty, items),
            });
        }
        let (rows, cols) = (side(0)?, side(1)?);
        let (rows, cols) =
            if bounds.square { (rows.min(cols), rows.min(cols)) } else { (rows, cols) };
        let row = ty.item().filter(|_| cols > 0 && !ty.holds_tree())?;
        let cells = self.scalars(&domain, rows * cols, bounds.distinct, random)?;
        Some(cells.chunks(cols).map(|it| Value::sequence(row.present(), it.to_vec())).collect())
    }

    /// Returns None if the items must be distinct and this fill needs repeats.
    fn scalars(
        self,
        domain: &Domain,
        length: usize,
        is_distinct: bool,
        random: &mut Random,
    ) -> Option<Vec<Value>> {
        if is_distinct && matches!(self, Fill::Periodic | Fill::Mirrored | Fill::Least) {
            return None;
        }
        let length = length as u64;
        // If the range includes negative numbers, only its part from 0 up is used, provided that has enough values.
        let rising = match *domain {
            Domain::Range(low, high) if low < 0 && high >= length as i64 => &Domain::Range(0, high),
            _ => domain,
        };
        let last = rising.count() - 1;
        let nth = |rank: u64| match *rising {
            Domain::Range(low, _) => Value::Int(low.saturating_add_unsigned(rank.min(last))),
            _ => rising.nth(rank.min(last)),
        };
        // If there are fewer values than items, each value is repeated so that the slope spans the whole list.
        let sloped = |rank: u64| nth(if last < length { rank * (last + 1) / length } else { rank });
        let (apart, period) = (u64::from(is_distinct), random.between(2, 3) as u64);
        let first_even = nth(0).as_int().map_or(0, |least| 2 - least.rem_euclid(2) as u64);
        let mut items: Vec<Value> = (0..length)
            .map(|at| match self {
                Fill::Noise | Fill::Mirrored => domain.nth(random.next_u64() % domain.count()),
                Fill::Least => nth(0),
                Fill::Outlier if at == 0 => nth(0),
                Fill::Greatest | Fill::Outlier => nth(last.saturating_sub(apart * at)),
                Fill::Periodic => nth(at % period.min(last.saturating_add(1))),
                Fill::Ascending => sloped(at),
                Fill::Descending => sloped((length - 1 - at).saturating_sub(1 - apart)),
                Fill::Even => nth(first_even + 2 * (at % (last / 2).max(1))),
            })
            .collect();
        if self == Fill::Mirrored {
            mirror(&mut items);
        }
        Some(items)
    }
}

impl Number {
    fn within(self, domain: &Domain, random: &mut Random) -> Option<Value> {
        let Domain::Range(low, high) = *domain else {
            return Some(domain.nth(random.next_u64().checked_rem(domain.count())?));
        };
        let number = match self {
            Number::GreatestEven => high.saturating_sub(high.rem_euclid(2)),
            Number::GreatestOdd => high.saturating_sub(1 - high.rem_euclid(2)),
            Number::Middle => low.max(0).min(high).midpoint(high),
            _ => {
                let most = high.max(1).ilog10() as usize + 1;
                let mut tries = [most, most, most, most - 1].into_iter();
                tries.find_map(|length| self.of_digits(length, random).filter(|it| *it <= high))?
            }
        };
        Some(Value::Int(number.max(low)))
    }

    fn of_digits(self, length: usize, random: &mut Random) -> Option<i64> {
        let mut digits = vec![random.between(1, 9); length];
        if self != Number::RepeatedDigit {
            digits.iter_mut().skip(1).for_each(|digit| *digit = random.below(10));
            mirror(&mut digits);
        }
        if self == Number::NearlyMirrored {
            let inner = digits.get_mut(length.div_ceil(2))?;
            *inner = (*inner + 1) % 10;
        }
        digits.iter().map(usize::to_string).collect::<String>().parse().ok()
    }
}

fn mirror<T: Clone>(items: &mut [T]) {
    let (front, back) = items.split_at_mut(items.len() / 2);
    back.iter_mut().rev().zip(front).for_each(|(late, early)| *late = early.clone());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(fill: Fill, domain: Domain, is_distinct: bool) -> Vec<i64> {
        let items = fill.scalars(&domain, 5, is_distinct, &mut Random::new(0)).unwrap();
        items.iter().filter_map(Value::as_int).collect()
    }

    #[test]
    fn lists_have_their_structure() {
        assert_eq!(filled(Fill::Descending, Domain::Range(0, 99), false), [3, 2, 1, 0, 0]);
        assert_eq!(filled(Fill::Descending, Domain::Range(-99, 99), true), [4, 3, 2, 1, 0]);
        assert_eq!(filled(Fill::Even, Domain::Range(1, 99), true), [2, 4, 6, 8, 10]);
        assert_eq!(filled(Fill::Outlier, Domain::Range(1, 99), true), [1, 98, 97, 96, 95]);
        assert_eq!(filled(Fill::Ascending, Domain::Range(0, 1), false), [0, 0, 0, 1, 1]);
        let mirrored = filled(Fill::Mirrored, Domain::Range(i64::MIN, i64::MAX), false);
        assert!(mirrored.iter().eq(mirrored.iter().rev()));
        let nested = Pattern::Nested(Vec::new()).grown(&Value::Str("()".into()).items(), 3);
        assert_eq!(Value::sequence(&Type::String, nested).as_str(), Some("((()))"));
    }

    #[test]
    fn digits_are_mirrored_or_nearly_so_within_any_range() {
        let random = &mut Random::new(0);
        for high in [1_000, i32::MAX.into(), i64::MAX] {
            for (number, is_mirrored) in
                [(Number::MirroredDigits, true), (Number::NearlyMirrored, false)]
            {
                let domain = Domain::Range(-high, high);
                let value = number.within(&domain, random).unwrap();
                let digits = value.bare();
                assert!(domain.contains(&value) && digits.len() >= 3, "{digits}");
                assert_eq!(digits.chars().eq(digits.chars().rev()), is_mirrored, "{digits}");
            }
        }
    }
}
