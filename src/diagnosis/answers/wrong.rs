//! A wrong answer to an easy input, and how its items differ from the right ones.

use std::collections::HashMap;

use crate::diagnosis::failing::{Behaviour, Failing};
use crate::judge::Example;
use crate::problem::{Compare, Problem};
use crate::program::Failure;
use crate::value::{Mismatch, Value, size};

/// An answer with more values than this is too long to explain, and is ignored.
const MAX_SCALARS: usize = 20_000;

pub struct Wrong<'a> {
    pub example: &'a Example,
    pub answer: &'a Value,
    pub mismatch: &'a Mismatch,
    /// `None` unless the answer is a list that may be in any order.
    pub items: Option<Items>,
    /// The given answer and the right one, if both are numbers.
    pub numbers: Option<(i64, i64)>,
}

/// How a list of solutions differs from the expected one. Each field has the shortest items first.
pub struct Items {
    pub missing: Vec<Value>,
    /// The items that are not in the expected list.
    pub extra: Vec<Value>,
    /// `[first, duplicate]` for each duplicate of a right item. The two may list their values in different orders.
    pub repeated: Vec<[Value; 2]>,
}

impl<'a> Wrong<'a> {
    /// The check's own counterexample, which has been shrunk, and then the symptoms, smallest first.
    pub fn all(problem: &Problem, failing: &Failing<'a>) -> Vec<Wrong<'a>> {
        let own = failing.run().and_then(|run| match &run.failure {
            Failure::WrongAnswer { answer, mismatch } => Some((&run.example, answer, mismatch)),
            _ => None,
        });
        let others = failing.symptoms.iter().filter_map(|symptom| match &symptom.behaviour {
            Behaviour::Wrong(wrong) => Some((&symptom.example, &wrong.0, &wrong.1)),
            _ => None,
        });
        let mut others = Vec::from_iter(
            others.filter(|other| own.is_none_or(|own| own.0.input != other.0.input)),
        );
        // The symptoms come easiest first, but a long input is easy too if the reference rejects it at once.
        others.sort_by_key(|(example, ..)| size(&example.input));
        let wrong = |(example, answer, mismatch): (&'a Example, &'a Value, &'a Mismatch)| {
            let is_short =
                answer.scalar_count().max(example.expected.scalar_count()) <= MAX_SCALARS;
            let items = || Items::of(problem, &example.expected, answer);
            let numbers = as_number(problem, answer).zip(as_number(problem, &example.expected));
            is_short.then(|| Wrong { example, answer, mismatch, items: items(), numbers })
        };
        own.into_iter().chain(others).filter_map(wrong).collect()
    }
}

/// An answer that is an integer, or a whole program's output that is one.
pub fn as_number(problem: &Problem, answer: &Value) -> Option<i64> {
    let printed = || answer.as_str().filter(|_| problem.is_program())?.trim().parse().ok();
    answer.as_int().or_else(printed)
}

impl Items {
    pub fn of(problem: &Problem, expected: &Value, answer: &Value) -> Option<Items> {
        let (compare, expected) = (problem.compare, problem.aligned(expected, answer));
        expected.as_list().and(answer.as_list())?;
        if !compare.ignores_order() {
            return None;
        }
        let mut unmatched: HashMap<Value, Vec<Value>> = HashMap::new();
        for item in expected.items() {
            unmatched.entry(identity(compare, &item)).or_default().push(item);
        }
        let mut first_given: HashMap<Value, Value> = HashMap::new();
        let (mut extra, mut repeated) = (Vec::new(), Vec::new());
        for item in answer.items() {
            let identity = identity(compare, &item);
            match unmatched.get_mut(&identity).map(Vec::pop) {
                None => extra.push(item),
                Some(None) => repeated.push([first_given[&identity].clone(), item]),
                Some(Some(_)) => drop(first_given.entry(identity).or_insert(item)),
            }
        }
        let mut missing: Vec<Value> = unmatched.into_values().flatten().collect();
        missing.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        extra.sort_by_key(Value::len);
        repeated.sort_by_key(|[first, _]| first.len());
        Some(Items { missing, extra, repeated })
    }
}

/// The item's canonical form. Two items count as the same solution if their forms are equal.
fn identity(compare: Compare, item: &Value) -> Value {
    if compare == Compare::AnyOrderNested { item.sorted() } else { item.clone() }
}

pub fn has_equal_values(list: &Value) -> bool {
    list.sorted_items().windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether a list or a string is a proper prefix of another.
pub fn is_start_of(part: &Value, whole: &Value) -> bool {
    part.len() < whole.len() && whole.items().starts_with(&part.items())
}
