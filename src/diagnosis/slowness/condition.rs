//! Conditions on a solution's variables that could prune its search, such as `total > target`. Variables are identified
//! by name, so a condition can be evaluated on any run.

use std::collections::HashSet;

use crate::trace::{Call, Datum, Recording, Shared};

/// Letter counts are tried only for a string with at most this many distinct letters, such as one of brackets.
const MAX_LETTERS: usize = 2;

/// A number that is computed from one variable.
#[derive(Clone, PartialEq, Eq)]
pub enum Quantity {
    Number(String),
    Greatest(String),
    Sum(String),
    Length(String),
    Count(String, char),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Condition {
    /// The first exceeds the second, which is constant during a run or counts another letter of the same string.
    Above(Quantity, Quantity),
    Negative(Quantity),
    /// The cost so far is at least the best result so far, as in branch and bound.
    NoBetter {
        cost: Quantity,
        best: String,
    },
    /// A list that grows with each choice holds some value twice.
    Repeat(String),
    /// A list holds the same values as it did in an earlier call by the same caller.
    LikeSibling(String),
}

fn value<'a>(recording: &Recording, call: &'a Call, name: &str) -> Option<&'a Datum> {
    let mut state = call.on_entry.0.iter();
    state.find(|(variable, _)| recording.variables[*variable].name == name).map(|(_, it)| &**it)
}

fn letters(value: &Datum) -> Option<Vec<char>> {
    match value {
        Datum::Char(letter) => Some(vec![*letter]),
        Datum::Str(text) => Some(text.chars().collect()),
        _ => Some(
            value.as_list()?.iter().map(|it| letters(it)).collect::<Option<Vec<_>>>()?.concat(),
        ),
    }
}

fn in_order(value: &Datum) -> Option<Vec<Shared>> {
    let mut items = value.as_list().filter(|_| value.is_exact())?.to_vec();
    items.sort();
    Some(items)
}

impl Quantity {
    pub fn variable(&self) -> &str {
        let (Quantity::Number(name)
        | Quantity::Greatest(name)
        | Quantity::Sum(name)
        | Quantity::Length(name)
        | Quantity::Count(name, _)) = self;
        name
    }

    fn in_call(&self, recording: &Recording, call: &Call) -> Option<i128> {
        let value = value(recording, call, self.variable())?;
        let numbers = || -> Option<Vec<i128>> {
            value.as_list()?.iter().map(|item| item.as_int().map(i128::from)).collect()
        };
        match self {
            Quantity::Number(_) => value.as_int().map(i128::from),
            Quantity::Greatest(_) => numbers()?.into_iter().max(),
            Quantity::Sum(_) => Some(numbers()?.into_iter().sum()),
            Quantity::Length(_) => {
                Some(value.length().or_else(|| Some(letters(value)?.len()))? as i128)
            }
            Quantity::Count(_, wanted) => {
                Some(letters(value)?.into_iter().filter(|letter| letter == wanted).count() as i128)
            }
        }
    }
}

impl Condition {
    /// All the conditions that suit the variables of this run, simplest first.
    pub fn candidates(recording: &Recording) -> Vec<Condition> {
        let (mut changing, mut limits, mut lists, mut bests) = (vec![], vec![], vec![], vec![]);
        for (position, variable) in recording.variables.iter().enumerate() {
            let name = || variable.name.clone();
            let values: Vec<&Shared> =
                recording.calls.iter().filter_map(|it| it.on_entry.get(position)).collect();
            let Some(&last) = values.last() else { continue };
            let varies = values.iter().any(|value| *value != last);
            match (last.as_int().is_some(), varies) {
                (true, _) if variable.gathers => bests.push(name()),
                _ if variable.gathers => {}
                (true, true) => changing.insert(0, Quantity::Number(name())),
                (true, false) => limits.push(Quantity::Number(name())),
                (false, false) => {}
                (false, true) => {
                    changing.extend([
                        Quantity::Greatest(name()),
                        Quantity::Sum(name()),
                        Quantity::Length(name()),
                    ]);
                    let mut kinds: Vec<char> =
                        values.iter().filter_map(|it| letters(it)).flatten().collect();
                    kinds.sort_unstable();
                    kinds.dedup();
                    kinds.truncate(if kinds.len() <= MAX_LETTERS { MAX_LETTERS } else { 0 });
                    changing
                        .extend(kinds.into_iter().map(|letter| Quantity::Count(name(), letter)));
                    lists
                        .push((name(), values.iter().any(|value| value.length() != last.length())));
                }
            }
        }
        let mut all = Vec::new();
        for own in &changing {
            let is_rival = |other: &&Quantity| {
                matches!((own, other), (Quantity::Count(..), Quantity::Count(..)))
                    && own.variable() == other.variable()
                    && own != *other
            };
            let others = limits.iter().chain(changing.iter().filter(is_rival));
            all.extend(others.map(|limit| Condition::Above(own.clone(), limit.clone())));
            all.push(Condition::Negative(own.clone()));
            all.extend(
                bests
                    .iter()
                    .map(|best| Condition::NoBetter { cost: own.clone(), best: best.clone() }),
            );
        }
        for (list, grows) in lists {
            all.extend(grows.then(|| Condition::Repeat(list.clone())));
            all.push(Condition::LikeSibling(list));
        }
        all
    }

    /// The variable whose change makes it true.
    pub fn variable(&self) -> &str {
        match self {
            Condition::Above(own, _)
            | Condition::Negative(own)
            | Condition::NoBetter { cost: own, .. } => own.variable(),
            Condition::Repeat(list) | Condition::LikeSibling(list) => list,
        }
    }

    /// How far a call is past the limit. `None` for a condition that is not `Above` or `Negative`.
    pub fn excess(&self, recording: &Recording, call: &Call) -> Option<i128> {
        match self {
            Condition::Above(own, limit) => {
                Some(own.in_call(recording, call)? - limit.in_call(recording, call)?)
            }
            Condition::Negative(own) => Some(-own.in_call(recording, call)?),
            _ => None,
        }
    }

    /// For each call of a run, whether the condition holds on entry.
    pub fn holds(&self, recording: &Recording) -> Vec<bool> {
        let mut earlier = HashSet::new();
        let mut holds = |call: &Call| match self {
            Condition::Above(..) | Condition::Negative(_) => {
                Some(self.excess(recording, call)? > 0)
            }
            Condition::NoBetter { cost, best } => Some(
                cost.in_call(recording, call)? >= value(recording, call, best)?.as_int()?.into(),
            ),
            Condition::Repeat(list) => {
                Some(in_order(value(recording, call, list)?)?.windows(2).any(|it| it[0] == it[1]))
            }
            Condition::LikeSibling(list) => {
                Some(!earlier.insert((call.parent?, in_order(value(recording, call, list)?)?)))
            }
        };
        recording.calls.iter().map(|call| holds(call).unwrap_or(false)).collect()
    }
}
