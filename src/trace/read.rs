//! Reads what a tracer sends: lines of tab-separated fields.
//!
//! | line | fields |
//! | --- | --- |
//! | `in` | the function's key, depth, recursive calls so far, the calling line, then names and values |
//! | `out` | depth, recursive calls so far, the ending's number, the line of the `return`, then the result (unnamed), names and values |
//! | `same` | reports aliasing in the values just sent: a list's name, the variable that is the same object as its items (or none), the index of the first such item, and the number of them |
//! | `loop` | a loop's line, and its iterations since it was entered; sent at 1,024 and whenever the count has grown by an eighth |
//! | `test` | the line of an `if`, and 1 or 0 for its outcome |
//! | `round` | the line of a loop whose body begins |
//! | `counts` | greatest depth, leaves by ending, calls by depth, then keys and their calls |
//! | `paths` | sent after `counts`: three lists of call numbers, one number for each depth. They are the paths to the first successful leaf, to the first deepest call, and to the current call |
//! | `cycle` | the keys of functions that turn out to recurse; the run ends, to start again |
//!
//! A function's key is `NAME:FIRST_LINE:LAST_LINE`. `KATA_TRACE` holds the keys of the functions
//! that are known to recurse, and any settings. With the setting `counts-only`, no `in` or `out` is
//! sent. A shared variable's name starts with `&`. An unknown line number is 0. A value is a
//! [`Datum`](super::Datum).
//!
//! `test` and `round` need the setting `branches`, and a file that was instrumented with the
//! `[branches]` of its `trace.toml`. Only the first 20,000 are sent. With `flip=N`, the Nth of them
//! (from 1) is a test whose outcome is inverted.
//!
//! Every call is counted, but only the first few thousand recursive calls get `in` and `out`, and
//! after that a few at each depth. The latter keep the top of the tree complete, and show an
//! endless descent. A run may be killed at any moment, so `counts` is sent again whenever the
//! number of calls has grown by a sixteenth.
//!
//! By the time that a call is known to lead to the answer, it is too late to record it. So a second
//! run may be given the calls of `paths` as `keep=N`, in rising order, and records those too. A run
//! may send 16 MiB, of which the last 4 are reserved for these calls.

use std::collections::HashMap;

use super::datum::Decoder;
use super::recording::{
    Alias, Branch, Call, Ending, Exit, Function, MAX_BRANCHES, Recording, State, Step, Variable,
};
use crate::program::Literals;
use crate::syntax::Known;

/// The solution runs in the tracer's process and could send anything, so all sizes are capped.
const MAX_CALLS: usize = 20_000;
const MAX_NAMES: usize = 1_000;
const MAX_ALIASES: usize = 50;
const MAX_DEPTH: usize = 1_000;

pub enum TracerOutput {
    Recording(Box<Recording>),
    /// The keys of functions that turned out to recurse. The run has to be made again to record them.
    AlsoRecursive(Vec<String>),
}

#[derive(Default)]
struct Reader<'a> {
    recording: Recording,
    functions: HashMap<&'a str, usize>,
    variables: HashMap<&'a str, usize>,
    values: Decoder<'a>,
    partly_seen: &'a [String],
    /// The calls in progress.
    open: Vec<usize>,
}

/// `crashed` says that an exception ended the run. The calls that it unwound count as unfinished.
pub fn read(bytes: &[u8], crashed: bool, known: &Known, literals: Literals) -> TracerOutput {
    let text = String::from_utf8_lossy(bytes);
    let whole_lines = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
    let mut lines: Vec<&str> = whole_lines.collect();
    let counts = lines.iter().rev().find_map(|line| line.strip_prefix("counts\t"));
    if let Some(keys) = lines.iter().find_map(|line| line.strip_prefix("cycle\t")) {
        return TracerOutput::AlsoRecursive(keys.split('\t').map(str::to_owned).collect());
    }
    let paths = lines.iter().rev().find_map(|line| line.strip_prefix("paths\t"));
    lines.retain(|line| !line.starts_with("counts\t") && !line.starts_with("paths\t"));
    let raised = (Ending::Raised as usize).to_string();
    let has_raised =
        |line: &str| line.starts_with("out\t") && line.split('\t').nth(3) == Some(&raised);
    while lines.pop_if(|line| crashed && has_raised(line)).is_some() {}

    let mut reader = Reader { partly_seen: &known.partly_seen, ..Reader::default() };
    reader.recording.literals = literals;
    for line in lines {
        match &line.split('\t').collect::<Vec<_>>()[..] {
            ["in", key, depth, made, line, state @ ..] => {
                reader.enter(key, [depth, made, line], state)
            }
            ["out", depth, made, ending, line, state @ ..] => {
                reader.leave([depth, made, ending, line], state)
            }
            ["same", holder, held, position, count] => reader.alias(holder, held, position, count),
            ["loop", line, rounds] => reader.rounds(line, rounds),
            ["test", line, outcome] => reader.branch(line, Some(*outcome == "1")),
            ["round", line] => reader.branch(line, None),
            _ => None,
        };
    }
    reader.count(counts.unwrap_or_default());
    reader.recording.landmarks =
        paths.iter().flat_map(|it| it.split('\t').take(3)).flat_map(path).collect();
    TracerOutput::Recording(reader.finish().into())
}

/// Rejects huge numbers, so that sums cannot overflow.
fn number(field: &str) -> Option<u64> {
    field.parse().ok().filter(|number| *number < 1 << 48)
}

/// Parses a path of call numbers. Numbers rise along a path, so a smaller one is stale, left from
/// an earlier and deeper branch.
fn path(field: &str) -> impl Iterator<Item = u64> {
    let mut caller = 0;
    let numbers = field.split(' ').filter_map(number).take(MAX_DEPTH);
    numbers.take_while(move |call| std::mem::replace(&mut caller, *call) < *call)
}

fn line_number(field: &str) -> Option<usize> {
    field.parse().ok().filter(|line| *line > 0)
}

impl<'a> Reader<'a> {
    fn function(&mut self, key: &'a str) -> Option<usize> {
        if !self.functions.contains_key(key) && self.functions.len() < MAX_NAMES {
            let [name, first, last] = key.split(':').collect::<Vec<_>>()[..] else { return None };
            let lines = first.parse().ok()?..=last.parse().ok()?;
            let (name, is_partly_seen) =
                (name.to_owned(), self.partly_seen.iter().any(|it| it == key));
            let function = Function { name, lines, calls: 0, is_recursive: false, is_partly_seen };
            self.functions.insert(key, self.recording.functions.len());
            self.recording.functions.push(function);
        }
        self.functions.get(key).copied()
    }

    fn alias(&mut self, holder: &str, held: &str, position: &str, count: &str) -> Option<()> {
        let variable = |name: &str| self.variables.get(name.trim_start_matches('&')).copied();
        let alias = Alias {
            holder: variable(holder)?,
            held: variable(held),
            position: position.parse().ok()?,
            step: self.recording.steps.len().checked_sub(1)?,
            count: count.parse().ok()?,
        };
        let aliases = &mut self.recording.aliases;
        let has_room = aliases.len() < MAX_ALIASES;
        let id = |alias: &Alias| (alias.holder, alias.held, alias.position);
        match aliases.iter_mut().find(|known| id(known) == id(&alias)) {
            Some(known) => known.count = known.count.max(alias.count),
            None => aliases.extend(has_room.then_some(alias)),
        }
        Some(())
    }

    fn rounds(&mut self, line: &str, rounds: &str) -> Option<()> {
        self.recording.loops.insert(line_number(line)?, rounds.parse().ok()?).map(drop)
    }

    fn branch(&mut self, line: &str, outcome: Option<bool>) -> Option<()> {
        let Recording { branches, steps, .. } = &mut self.recording;
        let (number, call) = (branches.len() + 1, self.open.last().copied());
        let branch = Branch { number, line: line_number(line)?, outcome, call, step: steps.len() };
        (number <= MAX_BRANCHES).then(|| branches.push(branch))
    }

    fn state(&mut self, fields: &[&'a str]) -> Option<State> {
        let mut state = State::default();
        for [marked, text] in fields.as_chunks().0 {
            let name = marked.trim_start_matches('&');
            let variables = &mut self.recording.variables;
            if !self.variables.contains_key(name) && variables.len() < MAX_NAMES {
                self.variables.insert(name, variables.len());
                variables.push(Variable { name: name.to_owned(), ..Variable::default() });
            }
            let variable = *self.variables.get(name)?;
            variables[variable].is_shared |= name != *marked;
            state.0.push((variable, self.values.read(text)));
        }
        Some(state)
    }

    fn enter(
        &mut self,
        key: &'a str,
        [depth, made, line]: [&str; 3],
        state: &[&'a str],
    ) -> Option<()> {
        let parent = self.open.last().copied();
        let above = parent.map_or(0, |parent| self.recording.calls[parent].depth);
        let on_entry = self.state(state)?;
        let marked = on_entry.0.iter().zip(state.iter().step_by(2));
        let shared = marked.filter(|(_, name)| name.starts_with('&')).map(|(it, _)| it.0).collect();
        let call = Call {
            number: number(made)?,
            function: self.function(key)?,
            depth: depth.parse().ok().filter(|depth| (above + 1..=MAX_DEPTH).contains(depth))?,
            parent,
            line: line_number(line),
            on_entry,
            shared,
            slots: Vec::new(),
            appends: Vec::new(),
            exit: None,
            below: 0,
        };
        let position = Some(self.recording.calls.len()).filter(|position| *position < MAX_CALLS)?;
        self.open.push(position);
        self.recording.steps.push(Step { call: position, is_return: false });
        self.recording.calls.push(call);
        Some(())
    }

    fn leave(&mut self, [depth, made, ending, line]: [&str; 4], state: &[&'a str]) -> Option<()> {
        let (depth, made): (usize, u64) = (depth.parse().ok()?, number(made)?);
        let (result, state) = match state {
            ["", result, state @ ..] => (Some(self.values.read(result)), state),
            _ => (None, state),
        };
        let exit = Exit {
            ending: *Ending::ALL.get(ending.parse::<usize>().ok()?)?,
            line: line_number(line),
            result,
            state: self.state(state)?,
        };
        let Recording { calls, steps, .. } = &mut self.recording;
        let position = self.open.pop_if(|call| calls[*call].depth == depth)?;
        if calls[position].parent.map_or(0, |parent| calls[parent].depth) + 1 < depth {
            // The caller was not recorded. Such a call is kept only to show a descent that never
            // returns.
            steps.truncate(steps.iter().rposition(|step| step.call == position)?);
            calls.truncate(position);
        } else {
            (calls[position].exit, calls[position].below) =
                (Some(exit), made.saturating_sub(calls[position].number));
            steps.push(Step { call: position, is_return: true });
        }
        Some(())
    }

    fn count(&mut self, counts: &'a str) -> Option<()> {
        let [depth, leaves, by_depth, calls @ ..] = &counts.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let numbers =
            |text: &str| text.split(' ').filter_map(number).take(MAX_DEPTH).collect::<Vec<_>>();
        self.recording.greatest_depth = depth.parse().ok()?;
        self.recording.leaves = numbers(leaves).try_into().ok()?;
        self.recording.by_depth = numbers(by_depth);
        for [key, calls] in calls.as_chunks().0 {
            let function = self.function(key)?;
            self.recording.functions[function].calls = number(calls)?;
        }
        Some(())
    }

    /// The last counts of a run that was killed may be older than its last recorded calls.
    fn finish(self) -> Recording {
        let mut recording = self.recording;
        let mut by_function = vec![0; recording.functions.len()];
        let mut by_depth = [0; MAX_DEPTH];
        for call in &recording.calls {
            by_function[call.function] += 1;
            by_depth[call.depth - 1] += 1;
            let function = &mut recording.functions[call.function];
            (function.is_recursive, function.calls) =
                (true, function.calls.max(by_function[call.function]));
            recording.by_depth.resize(recording.by_depth.len().max(call.depth), 0);
            recording.by_depth[call.depth - 1] =
                recording.by_depth[call.depth - 1].max(by_depth[call.depth - 1]);
        }
        recording.greatest_depth = recording.greatest_depth.max(recording.by_depth.len());
        recording.aliases.retain(|alias| alias.step < recording.steps.len());
        let made = recording.recursive_calls();
        // If calls or tests are missing, tests cannot be matched to their calls.
        if !recording.is_whole() || recording.branches.len() == MAX_BRANCHES {
            recording.branches.clear();
        }
        for call in self.open {
            recording.calls[call].below = made.saturating_sub(recording.calls[call].number);
        }
        recording
    }
}
