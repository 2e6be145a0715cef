//! What a solution's wrong answers have in common.

use super::output::Misprint;
use super::wrong::{Items, Wrong, has_equal_values, is_start_of};
use crate::judge::Example;
use crate::problem::{Compare, Problem};
use crate::value::{Type, Value};

/// A pattern in fewer wrong answers than this may be a coincidence.
const FEWEST_ANSWERS: usize = 3;

#[derive(Clone)]
pub struct Shape {
    pub pattern: Pattern,
    /// On how many inputs the answer was wrong, and on how many of those the pattern holds.
    pub inputs: usize,
    pub fitting: usize,
    /// The smallest of them, with the answer that was given and how that differs.
    pub example: Example,
    pub answer: Value,
    pub difference: String,
}

/// A `usize` field is the index of a parameter, unless the variant says otherwise.
#[derive(Clone, PartialEq, Eq)]
pub enum Pattern {
    Unchanged(usize),
    Always(Value),
    OffBy(i64),
    TimesTooLarge(i64),
    TimesTooSmall(i64),
    TooLarge,
    TooSmall,
    Backwards,
    OutOfOrder,
    Output(Misprint),

    // The rest apply when the answer is a list of solutions.
    AllAlike,
    ItemsBackwards,
    ItemsOutOfOrder,
    Spacing,
    ItemsLackLast,
    ItemsLackFirst,
    Reorderings,
    /// With how many times each item appears.
    EachRepeated(usize),
    RepeatsFromEqualValues(usize),
    Repeats,
    ExtraEmpty,
    ExtraUnfinished,
    ExtraReuse,
    OnlyExtra,
    MissingEmpty,
    OnlyOne,
    MissingRepeatedValue,
    MissingLast(usize),
    MissingFirst(usize),
    MissingWithoutLast(usize),
    OnlyMissing,
}

/// The part of a solution that a pattern comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Which solutions the search finds.
    Searching,
    /// How a whole program writes its answer.
    Printing,
    Unknown,
}

pub fn shape(problem: &Problem, wrongs: &[Wrong<'_>]) -> Option<Shape> {
    let first = wrongs.first()?;
    let fitting = |pattern: &Pattern| {
        let fitting = Vec::from_iter(wrongs.iter().filter(|wrong| pattern.holds(wrong)));
        // "It finds no solution" is no generalisation, so one input is enough evidence for it.
        let is_telling = (fitting.len() >= FEWEST_ANSWERS
            || *pattern == Pattern::Always(Value::None))
            && pattern.holds(first)
            && fitting.iter().any(|wrong| pattern.is_telling(wrong, first));
        is_telling.then(|| (pattern.clone(), fitting.len()))
    };
    let patterns: Vec<(Pattern, usize)> =
        candidates(problem, wrongs).iter().filter_map(fitting).collect();
    // With several bugs, the smallest inputs may show one alone, while larger ones mix them.
    let fits_all = patterns.iter().find(|(_, fitting)| *fitting == wrongs.len());
    let is_specific = |it: &&(Pattern, usize)| it.0.is_specific(2 * it.1 >= wrongs.len());
    let (pattern, fitting) = fits_all.or_else(|| patterns.iter().find(is_specific))?.clone();
    Some(Shape {
        pattern,
        inputs: wrongs.len(),
        fitting,
        example: first.example.clone(),
        answer: first.answer.clone(),
        difference: first.mismatch.reason.clone(),
    })
}

/// The patterns to test, most specific first.
fn candidates(problem: &Problem, wrongs: &[Wrong<'_>]) -> Vec<Pattern> {
    use Pattern::*;
    let (first, ty) = (&wrongs[0], problem.answer.ty.present());
    let params = |wanted: &dyn Fn(&Type) -> bool| -> Vec<usize> {
        (0..problem.params.len()).filter(|at| wanted(problem.params[*at].ty())).collect()
    };
    let mut all: Vec<Pattern> =
        params(&|param| param == ty && !ty.is_scalar()).into_iter().map(Unchanged).collect();
    if problem.is_program() {
        // With many right answers, a difference from the expected one need not be a mistake.
        let kinds = if problem.many_answers { &[Misprint::Nothing][..] } else { &Misprint::ALL };
        all = kinds.iter().copied().map(Output).collect();
    }
    all.push(Always(first.answer.clone()));
    // A checker may accept answers that are unlike the expected one, so comparing with it would mislead.
    if problem.many_answers || ty.holds_tree() && first.items.is_none() {
        return all;
    }
    all.extend(first.numbers.and_then(|(given, right)| given.checked_sub(right)).map(OffBy));
    if let Some((given, right)) = wrongs.iter().rev().find_map(|wrong| wrong.numbers) {
        all.extend(given.checked_div(right).filter(|times| *times > 1).map(TimesTooLarge));
        all.extend(right.checked_div(given).filter(|times| *times > 1).map(TimesTooSmall));
        all.extend([TooLarge, TooSmall]);
    }
    if problem.is_program() {
        return all;
    }
    if problem.compare == Compare::Exact {
        all.extend([Backwards, OutOfOrder]);
    }
    let times = first.answer.len().checked_div(first.example.expected.len());
    all.push(AllAlike);
    if !ty.holds_tree() {
        all.extend([ItemsBackwards, ItemsOutOfOrder, Spacing, ItemsLackLast, ItemsLackFirst]);
    }
    all.push(Reorderings);
    all.extend(times.filter(|times| *times > 1).map(EachRepeated));
    let pools = params(&|param| matches!(param, Type::List(item) if item.is_scalar()));
    all.extend(pools.iter().copied().map(RepeatsFromEqualValues));
    all.extend([Repeats, ExtraEmpty, MissingEmpty, OnlyOne]);
    if !ty.holds_tree() {
        all.extend([ExtraUnfinished, ExtraReuse, MissingRepeatedValue]);
    }
    for pool in params(&|param| Some(param) == ty.item().as_ref() && *param != Type::String) {
        all.extend([MissingLast(pool), MissingFirst(pool), MissingWithoutLast(pool)]);
    }
    all.extend([OnlyExtra, OnlyMissing]);
    all
}

impl Pattern {
    pub fn stage(&self) -> Stage {
        use Pattern::*;
        match self {
            Output(Misprint::MissingLines | Misprint::ExtraLines | Misprint::RepeatedLines) => {
                Stage::Searching
            }
            Output(_) => Stage::Printing,
            Always(_)
            | Unchanged(_)
            | TooLarge
            | TooSmall
            | OnlyExtra
            | OnlyMissing
            | OnlyOne
            | ExtraReuse
            | MissingRepeatedValue
            | MissingLast(_)
            | MissingFirst(_)
            | MissingWithoutLast(_) => Stage::Searching,
            _ => Stage::Unknown,
        }
    }

    /// Whether the pattern is worth reporting when only some of the wrong answers fit it. Small numbers often differ by
    /// the same amount by chance, so `OffBy` has to fit at least half.
    fn is_specific(&self, holds_of_most: bool) -> bool {
        use Pattern::*;
        matches!(self, OffBy(_)) && holds_of_most
            || matches!(
                self,
                Output(_) | Spacing | Reorderings | Repeats | ExtraEmpty | MissingEmpty
            )
    }

    fn holds(&self, wrong: &Wrong<'_>) -> bool {
        let (Example { input, expected }, answer) = (wrong.example, wrong.answer);
        let numbers = |test: &dyn Fn(i128, i128) -> bool| {
            wrong.numbers.is_some_and(|(given, right)| test(given.into(), right.into()))
        };
        match self {
            Pattern::Unchanged(param) => *answer == input[*param],
            Pattern::Always(value) => answer == value,
            Pattern::OffBy(by) => numbers(&|given, right| given - right == i128::from(*by)),
            Pattern::TimesTooLarge(by) => numbers(&|given, right| given == right * i128::from(*by)),
            Pattern::TimesTooSmall(by) => numbers(&|given, right| given * i128::from(*by) == right),
            Pattern::TooLarge => numbers(&|given, right| given > right),
            Pattern::TooSmall => numbers(&|given, right| given < right),
            Pattern::Backwards => answer.len() > 1 && backwards(answer) == expected.items(),
            Pattern::OutOfOrder => {
                answer.as_list().is_some() && answer.sorted_items() == expected.sorted_items()
            }
            Pattern::Output(misprint) => answer
                .as_str()
                .zip(expected.as_str())
                .is_some_and(|(given, right)| misprint.holds(given, right)),
            _ => wrong.items.as_ref().is_some_and(|items| self.holds_of_items(wrong, items)),
        }
    }

    fn holds_of_items(&self, wrong: &Wrong<'_>, items: &Items) -> bool {
        let (Example { input, expected }, answer) = (wrong.example, wrong.answer);
        let Items { missing, extra, repeated } = items;
        let only_repeats = missing.is_empty() && extra.is_empty();
        let only_extra = |test: &dyn Fn(&Value) -> bool| {
            missing.is_empty() && repeated.is_empty() && extra.iter().all(test)
        };
        let only_missing = |test: &dyn Fn(&Value) -> bool| {
            extra.is_empty() && repeated.is_empty() && missing.iter().all(test)
        };
        // Whether the items match, in any order, after applying `given` to the answer's and `right` to the expected.
        let alike = |given: fn(&Value) -> Vec<Value>, right: fn(&Value) -> Vec<Value>| {
            let all = |list: &Value, change: fn(&Value) -> Vec<Value>| {
                let mut changed: Vec<_> = list.items().iter().map(change).collect();
                changed.sort();
                changed
            };
            all(answer, given) == all(expected, right)
        };
        let holds =
            |item: &Value, value: Option<&Value>| value.is_some_and(|it| item.items().contains(it));
        match self {
            Pattern::AllAlike => {
                answer.len() == expected.len() && answer.items().windows(2).all(|it| it[0] == it[1])
            }
            Pattern::ItemsBackwards => alike(backwards, Value::items),
            Pattern::ItemsOutOfOrder => {
                repeated.is_empty() && alike(Value::sorted_items, Value::sorted_items)
            }
            Pattern::Spacing => {
                repeated.is_empty()
                    && extra.iter().all(|it| has_stray_space(it, missing))
                    && extra.len() == missing.len()
            }
            Pattern::ItemsLackLast => alike(Value::items, |it| {
                it.items().split_last().map_or(Vec::new(), |it| it.1.to_vec())
            }),
            Pattern::ItemsLackFirst => {
                alike(Value::items, |it| it.items().into_iter().skip(1).collect())
            }
            Pattern::Reorderings => {
                only_repeats && repeated.iter().all(|[first, again]| first != again)
            }
            Pattern::EachRepeated(times) => {
                let copies = expected.items().into_iter().flat_map(|item| vec![item; *times]);
                only_repeats && answer.sorted_items() == copies.collect::<Value>().sorted_items()
            }
            Pattern::RepeatsFromEqualValues(pool) => {
                only_repeats && has_equal_values(&input[*pool])
            }
            Pattern::Repeats => only_repeats,
            Pattern::ExtraEmpty => only_extra(&is_empty),
            Pattern::ExtraUnfinished => {
                only_extra(&|item| expected.rows().iter().any(|right| is_start_of(item, right)))
            }
            Pattern::ExtraReuse => {
                only_extra(&|item| item.as_list().is_some() && has_equal_values(item))
                    && !expected.rows().iter().any(has_equal_values)
            }
            Pattern::OnlyExtra => only_extra(&|_| true),
            Pattern::MissingEmpty => only_missing(&is_empty),
            Pattern::OnlyOne => only_missing(&|_| true) && answer.len() == 1,
            Pattern::MissingRepeatedValue => {
                only_missing(&|item| item.as_list().is_some() && has_equal_values(item))
            }
            Pattern::MissingLast(pool) => {
                only_missing(&|it| holds(it, input[*pool].items().last()))
            }
            Pattern::MissingFirst(pool) => {
                only_missing(&|it| holds(it, input[*pool].items().first()))
            }
            Pattern::MissingWithoutLast(pool) => {
                only_missing(&|item| !holds(item, input[*pool].items().last()))
            }
            Pattern::OnlyMissing => only_missing(&|_| true),
            _ => false,
        }
    }

    /// Whether this answer is real evidence for the pattern, which may hold trivially. For example, every missing
    /// permutation contains the last number, but so does every other permutation.
    fn is_telling(&self, wrong: &Wrong<'_>, first: &Wrong<'_>) -> bool {
        let Example { input, expected } = wrong.example;
        let some_item = |test: &dyn Fn(&Value) -> bool| expected.rows().iter().any(test);
        let lacks = |value: Option<&Value>| {
            value.is_some_and(|value| some_item(&|it| it.len() > 0 && !it.items().contains(value)))
        };
        match self {
            Pattern::OffBy(_) | Pattern::TimesTooLarge(_) | Pattern::TimesTooSmall(_) => {
                *expected != first.example.expected
            }
            Pattern::AllAlike | Pattern::EachRepeated(_) => expected.len() > 1,
            Pattern::OnlyOne | Pattern::Backwards => expected.len() > 2,
            Pattern::ItemsBackwards => some_item(&|item| item.len() > 2),
            Pattern::MissingRepeatedValue => some_item(&|item| !has_equal_values(item)),
            Pattern::MissingLast(pool) => lacks(input[*pool].items().last()),
            Pattern::MissingFirst(pool) => lacks(input[*pool].items().first()),
            Pattern::MissingWithoutLast(pool) => input[*pool].len() > 1,
            _ => true,
        }
    }
}

fn backwards(list: &Value) -> Vec<Value> {
    list.items().into_iter().rev().collect()
}

fn is_empty(item: &Value) -> bool {
    item.len() == 0 && (item.as_list().is_some() || item.as_str().is_some())
}

/// Whether the item equals one of the `right` strings once it is trimmed.
pub fn has_stray_space(item: &Value, right: &[Value]) -> bool {
    item.as_str().is_some_and(|text| right.iter().any(|it| it.as_str() == Some(text.trim())))
}
