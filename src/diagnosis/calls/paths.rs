//! Reads from a recording how far each call has got in building an answer.
//!
//! A path is the choices so far: the numbers of a subset, the words of a sentence or the letters of a string. Its
//! variable is recognised because it only grows from caller to callee, and holds the same values as the answer.

use crate::diagnosis::answers::Wrong;
use crate::problem::{Compare, Problem};
use crate::trace::{Call, Datum, Recording};
use crate::value::Value;

/// The separators that may join the choices in a string answer.
const SEPARATORS: [&str; 3] = [" ", ".", "->"];

pub type Path = Vec<Value>;

/// How one solution splits into choices: a list's items, a string's letters, or the parts between separators.
#[derive(Clone, Copy)]
pub enum Spelling {
    List,
    Letters,
    Separated(&'static str),
}

impl Spelling {
    pub fn of(right_answers: &Value) -> Spelling {
        let texts = || right_answers.rows().iter().filter_map(Value::as_str);
        match SEPARATORS.into_iter().find(|it| texts().any(|text| text.contains(it))) {
            Some(separator) => Spelling::Separated(separator),
            None if texts().next().is_some() => Spelling::Letters,
            None => Spelling::List,
        }
    }

    pub fn path(self, item: &Value) -> Path {
        match (self, item.as_str()) {
            (Spelling::Separated(separator), Some(text)) => {
                text.split(separator).filter(|it| !it.is_empty()).map(Value::from).collect()
            }
            _ => item.items(),
        }
    }

    pub fn item(self, path: &[Value]) -> Value {
        let texts = path.iter().map(|it| it.as_str().map_or_else(|| it.bare(), str::to_owned));
        match self {
            Spelling::List => path.iter().cloned().collect(),
            Spelling::Letters => Value::from(&*texts.collect::<String>()),
            Spelling::Separated(by) => Value::from(&*texts.collect::<Vec<_>>().join(by)),
        }
    }

    fn read(self, variable: &Datum) -> Option<Path> {
        let value = as_value(variable)?;
        match (self, &value) {
            (Spelling::List, Value::List(_)) => Some(value.items()),
            (Spelling::Letters | Spelling::Separated(_), Value::Str(_)) => Some(self.path(&value)),
            (_, Value::List(_)) => Some(self.path(&self.item(&value.items()))),
            _ => None,
        }
    }
}

/// Converts a traced value. A character becomes a string, since some languages do not tell them apart.
pub fn as_value(datum: &Datum) -> Option<Value> {
    match datum {
        Datum::Int(number) => Some(Value::Int(*number)),
        Datum::Char(letter) => Some(Value::from(&*letter.to_string())),
        Datum::Str(text) => Some(Value::from(&**text)),
        Datum::List(items) | Datum::Tuple(items) => items.iter().map(|it| as_value(it)).collect(),
        _ => None,
    }
}

pub struct Paths {
    pub spelling: Spelling,
    /// The name of the variable that holds the path.
    variable: String,
    /// The path on entry to each call.
    pub of_calls: Vec<Path>,
    /// `None` if the order within a solution matters. Otherwise `Some(Some(values))` if the search picks values in that
    /// fixed order, and `Some(None)` if it picks them in any order.
    order: Option<Option<Vec<Value>>>,
}

impl Paths {
    pub fn find(problem: &Problem, recording: &Recording, wrong: &Wrong<'_>) -> Option<Paths> {
        let spelling = Spelling::of(&wrong.example.expected);
        let items = |list: &Value| -> Vec<Path> {
            list.rows().iter().map(|it| spelling.path(it)).collect()
        };
        let (given, right) = (items(wrong.answer), items(&wrong.example.expected));
        let fit = |variable: usize| {
            let read = |call: &Call| spelling.read(call.on_entry.get(variable)?);
            let paths: Vec<Path> = recording.calls.iter().map(read).collect::<Option<_>>()?;
            let calls = || recording.calls.iter().zip(&paths);
            let pairs = || calls().filter_map(|(call, own)| Some((&paths[call.parent?], own)));
            let grows = pairs().any(|(parent, own)| own.len() > parent.len());
            // If each call appends its own choice after entry, the path lags by one choice, so siblings look equal.
            let lags = (0..paths.len()).any(|call| {
                let own: Vec<&Path> = recording.children(Some(call)).map(|it| &paths[it]).collect();
                own.len() > 1 && own.iter().all(|it| *it == own[0] && **it != paths[call])
            });
            let is_of_choices =
                |path: &Path| path.iter().all(|it| right.iter().flatten().any(|right| right == it));
            let fits = match given.iter().rfind(|item| !item.is_empty()) {
                Some(item) => grows && paths.contains(item),
                None if grows => {
                    !lags && paths.iter().any(|it| !it.is_empty() && is_of_choices(it))
                }
                None => paths.iter().all(Vec::is_empty),
            };
            let only_grows = pairs().all(|(parent, own)| own.starts_with(parent));
            (fits && only_grows && !paths.is_empty()).then_some((grows, variable, paths))
        };
        let variables =
            (0..recording.variables.len()).filter(|at| !recording.variables[*at].gathers);
        let (grows, variable, of_calls) = variables.filter_map(fit).max_by_key(|it| it.0)?;
        // If calls were made and no variable grew, the choices are kept in some other way.
        if !grows && recording.calls.len() > 1 {
            return None;
        }
        let order = (problem.compare == Compare::AnyOrderNested)
            .then(|| search_order(recording, wrong, &of_calls));
        let variable = recording.variables[variable].name.clone();
        Some(Paths { spelling, variable, of_calls, order })
    }

    /// The path's length, if the path can be extended to `item`.
    pub fn progress(&self, path: &Path, item: &Value) -> Option<usize> {
        let mut wanted = self.spelling.path(item);
        let is_on_the_way = match &self.order {
            None => wanted.starts_with(path),
            Some(Some(order)) => arranged(wanted, order).starts_with(path),
            Some(None) => path.iter().all(|choice| {
                wanted.iter().position(|it| it == choice).map(|at| wanted.remove(at)).is_some()
            }),
        };
        is_on_the_way.then_some(path.len())
    }

    /// Whether a path's last choice comes later in the search's order than the item's choice in that place.
    pub fn is_past(&self, path: &Path, item: &Value) -> bool {
        let Some(Some(order)) = &self.order else { return false };
        let wanted = arranged(self.spelling.path(item), order);
        let rank = |choice: &Value| order.iter().position(|value| value == choice);
        path.iter().zip(&wanted).next_back().is_some_and(|(made, wanted)| rank(made) > rank(wanted))
    }

    /// The greatest [`progress`](Paths::progress) towards `item` of any call in another run of the same file.
    pub fn furthest(&self, recording: &Recording, item: &Value) -> Option<usize> {
        let variable = recording.variables.iter().position(|it| it.name == self.variable)?;
        // Skip paths that cannot be read, since that run may have grown one too long to record.
        let paths =
            recording.calls.iter().filter_map(|it| self.spelling.read(it.on_entry.get(variable)?));
        paths.filter_map(|path| self.progress(&path, item)).max()
    }
}

/// The order in which the search picks values: that of the input list as the first call sees it, or ascending, or the
/// reverse of either. Returns `None` if none of these fits every path.
fn search_order(recording: &Recording, wrong: &Wrong<'_>, paths: &[Path]) -> Option<Vec<Value>> {
    let Wrong { example, .. } = wrong;
    let pools = || example.input.iter().filter(|value| value.as_list().is_some());
    let seen = recording.calls.first()?.on_entry.0.iter().filter_map(|(_, datum)| as_value(datum));
    let seen = seen.filter(|list| pools().any(|pool| pool.sorted() == list.sorted()));
    let all = example.expected.rows().iter().flat_map(Value::items).chain(paths.concat());
    let mut rising: Vec<Value> = all.collect();
    rising.sort();
    rising.dedup();
    let forwards: Vec<Vec<Value>> = seen.map(|list| list.items()).chain([rising]).collect();
    let backwards = forwards.iter().map(|order| order.iter().rev().cloned().collect());
    let fits = |order: &Vec<Value>| paths.iter().all(|path| arranged(path.clone(), order) == *path);
    forwards.iter().cloned().chain(backwards).find(fits)
}

fn arranged(mut choices: Path, order: &[Value]) -> Path {
    choices.sort_by_key(|choice| order.iter().position(|value| value == choice));
    choices
}
