//! The data that a tracer recorded in one run.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::datum::{Datum, Shared};
use super::edits::{Key, item};
use crate::program::Literals;

/// A tracer reports at most this many tests and loop iterations.
pub(super) const MAX_BRANCHES: usize = 20_000;

#[derive(Default)]
pub struct Recording {
    /// In the order that the tracer first mentions them.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// The recursive calls that were recorded, in the order that they began.
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    /// The number of recursive calls at each depth, recorded or not. The last includes deeper ones.
    pub by_depth: Vec<u64>,
    pub greatest_depth: usize,
    /// The calls that made no recursive call, by [`Ending`].
    pub leaves: [u64; Ending::ALL.len()],
    pub aliases: Vec<Alias>,
    /// The numbers of the calls that are likeliest to lead to the answer, or to a crash, recorded or not.
    pub landmarks: BTreeSet<u64>,
    /// For each loop that ran a thousand iterations or more in a row: its line, and the most
    /// iterations. The count may be a little low.
    pub loops: BTreeMap<usize, u64>,
    /// Every test and loop iteration, in order. Empty unless they were requested and the run was
    /// short.
    pub branches: Vec<Branch>,
    /// The answer is an empty list, a count of 0 or the like.
    pub found_nothing: bool,
    pub literals: Literals,
}

pub struct Function {
    pub name: String,
    pub lines: RangeInclusive<usize>,
    pub calls: u64,
    pub is_recursive: bool,
    /// The function uses some variable that the tracer cannot see.
    pub is_partly_seen: bool,
}

#[derive(Default)]
pub struct Variable {
    pub name: String,
    /// A change to it is still there after the call returns.
    pub is_shared: bool,
    /// It holds results, such as answers, a count or a memo, so its changes are meant to last.
    pub gathers: bool,
    /// It is marked `gathers`, but some of its changes are undone, so it holds choices after all. This happens because
    /// any map or number that calls leave changed is first assumed to gather results.
    pub is_undone: bool,
}

/// Items of one variable that are all the same object.
#[derive(Clone, Copy)]
pub struct Alias {
    pub holder: usize,
    /// Another variable that refers to the same object, if there is one.
    pub held: Option<usize>,
    /// The index of the first such item. `step` is when it was first seen.
    pub position: usize,
    pub step: usize,
    /// The most such items that were seen at once.
    pub count: usize,
}

/// Pairs of a variable's index and its value.
#[derive(Default)]
pub struct State(pub Vec<(usize, Shared)>);

pub struct Call {
    /// The position among all recursive calls, recorded or not, counting from 1.
    pub number: u64,
    pub function: usize,
    /// The outermost call has depth 1.
    pub depth: usize,
    pub parent: Option<usize>,
    /// The line that made the call, if it is known and in this file.
    pub line: Option<usize>,
    pub on_entry: State,
    /// The variables that it shares with its caller, as opposed to copies.
    pub shared: Vec<usize>,
    /// The slots that the caller wrote just before the call: each variable, with the index or key.
    pub slots: Vec<(usize, Key)>,
    /// What the caller appended just before the call: each shared variable, with the number of
    /// items or letters.
    pub appends: Vec<(usize, usize)>,
    /// None if the run ended before the call returned.
    pub exit: Option<Exit>,
    /// The number of recursive calls below it, recorded or not.
    pub below: u64,
}

pub struct Exit {
    pub ending: Ending,
    /// The line of the `return` statement, if there was one and it is known.
    pub line: Option<usize>,
    pub result: Option<Shared>,
    /// The values of the variables that may have changed.
    pub state: State,
}

/// The entry to a call, or the return from it.
#[derive(Clone, Copy)]
pub struct Step {
    pub call: usize,
    pub is_return: bool,
}

/// The test of an `if`, or the start of a loop iteration.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Counts from 1.
    pub number: usize,
    pub line: usize,
    /// None for a loop iteration.
    pub outcome: Option<bool>,
    /// The innermost running recursive call. The line may be in a helper function that it called.
    pub call: Option<usize>,
    /// The step that comes next.
    pub step: usize,
}

/// How a call ended. The tracers send these by number, so their order matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    /// False, None, an empty list, -1, or the greatest number.
    Failure,
    /// A failure if the function counts, but a success if the function signals failure with -1.
    Zero,
    /// The function returns nothing. This includes Python's None.
    Nothing,
    Unknown,
    Raised,
}

impl Ending {
    pub const ALL: [Ending; 6] = [
        Ending::Success,
        Ending::Failure,
        Ending::Zero,
        Ending::Nothing,
        Ending::Unknown,
        Ending::Raised,
    ];
}

impl Function {
    /// Its lines without the first, which has its name.
    pub fn body(&self) -> RangeInclusive<usize> {
        *self.lines.start() + 1..=*self.lines.end()
    }
}

impl Variable {
    pub fn holds_results(&self) -> bool {
        self.gathers && !self.is_undone
    }

    /// The name without its owner: `path` for `self.path`.
    pub fn last_name(&self) -> &str {
        self.name.rsplit(['.', '>']).next().unwrap_or(&self.name)
    }
}

impl Call {
    pub fn shares(&self, variable: usize) -> bool {
        self.shared.contains(&variable)
    }

    /// The value that it returned, if there is one.
    pub fn result(&self) -> Option<&Datum> {
        self.exit.as_ref()?.result.as_deref()
    }

    /// An exception ended it, or the run ended first.
    pub fn is_cut_short(&self) -> bool {
        self.exit.as_ref().is_none_or(|exit| exit.ending == Ending::Raised)
    }

    /// The index or key that holds the choice which led to this call, and the value there.
    pub fn slot(&self, variable: usize) -> Option<(&Key, Shared)> {
        let (_, key) = self.slots.iter().find(|(own, _)| *own == variable)?;
        Some((key, item(self.on_entry.get(variable)?, key)?))
    }
}

impl State {
    pub fn get(&self, variable: usize) -> Option<&Shared> {
        self.0.iter().find(|(own, _)| *own == variable).map(|(_, value)| value)
    }

    /// Each variable whose value differs in `later`: its index, its old value and its new value.
    pub fn changes<'a>(
        &'a self,
        later: &'a State,
    ) -> impl Iterator<Item = (usize, &'a Datum, &'a Datum)> {
        self.0.iter().filter_map(|(variable, before)| {
            let after = later.get(*variable).filter(|after| !after.reads_as(before))?;
            Some((*variable, &**before, &**after))
        })
    }
}

impl Recording {
    pub fn recursive_calls(&self) -> u64 {
        self.by_depth.iter().sum()
    }

    /// Whether every recursive call was recorded, and not only counted.
    pub fn is_whole(&self) -> bool {
        self.calls.len() as u64 == self.recursive_calls()
    }

    pub fn function_of(&self, call: usize) -> &Function {
        &self.functions[self.calls[call].function]
    }

    /// The recorded calls that made no recursive call.
    pub fn leaf_calls(&self) -> impl Iterator<Item = usize> {
        (0..self.calls.len()).filter(|at| self.calls[*at].below == 0)
    }

    /// The direct children of a call. For `None`, the outermost calls.
    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (parent.unwrap_or(0)..self.calls.len()).filter(move |at| self.calls[*at].parent == parent)
    }

    /// Whether this call was made directly by another call of the same function.
    pub fn is_called_by_itself(&self, call: usize) -> bool {
        let call = &self.calls[call];
        call.parent.is_some_and(|parent| self.calls[parent].function == call.function)
    }

    /// A call and its callers, innermost first.
    pub fn ancestry(&self, call: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(call), |at| self.calls[*at].parent)
    }

    pub fn step_of(&self, call: usize, is_return: bool) -> Option<usize> {
        self.steps.iter().position(|step| (step.call, step.is_return) == (call, is_return))
    }

    /// The call whose own code runs just before a step.
    pub fn running_before(&self, position: usize) -> Option<usize> {
        let Step { call, is_return } = self.steps[position];
        if is_return { Some(call) } else { self.calls[call].parent }
    }

    /// How many unrecorded calls were made just before a step. Pass `steps.len()` for the end of
    /// the run.
    pub fn unrecorded_before(&self, position: usize) -> u64 {
        let made_by = |step: &Step| {
            let call = &self.calls[step.call];
            call.number + if step.is_return { call.below } else { 0 }
        };
        let made = match self.steps.get(position) {
            Some(step) => made_by(step).saturating_sub(u64::from(!step.is_return)),
            None => self.recursive_calls(),
        };
        made.saturating_sub(position.checked_sub(1).map_or(0, |at| made_by(&self.steps[at])))
    }

    pub fn state(&self, step: Step) -> &State {
        let call = &self.calls[step.call];
        call.exit.as_ref().filter(|_| step.is_return).map_or(&call.on_entry, |exit| &exit.state)
    }

    /// The shared variables that a call left changed, each with its values on entry and on exit.
    pub fn leftovers<'a>(
        &'a self,
        call: &'a Call,
    ) -> impl Iterator<Item = (usize, &'a Datum, &'a Datum)> {
        let changes = call.exit.iter().flat_map(|exit| call.on_entry.changes(&exit.state));
        changes.filter(|(variable, ..)| self.variables[*variable].is_shared)
    }

    /// What a call added to the results before it made any call of its own.
    pub fn own_gains(&self, position: usize) -> impl Iterator<Item = (usize, &Datum, &Datum)> {
        let call = &self.calls[position];
        let is_first =
            |next: &&Call| next.parent == Some(position) && next.number == call.number + 1;
        let first_child = self.calls.get(position + 1).filter(is_first);
        let at_exit = call.exit.as_ref().filter(|_| call.below == 0).map(|exit| &exit.state);
        let next = first_child.map(|child| &child.on_entry).or(at_exit);
        let changes = next.into_iter().flat_map(|next| call.on_entry.changes(next));
        changes.filter(|(variable, ..)| self.variables[*variable].holds_results())
    }

    /// A call's function, and the values on entry of the variables that `wanted` accepts.
    pub fn situation<'a>(
        &self,
        call: &'a Call,
        wanted: fn(&Variable) -> bool,
    ) -> (usize, Vec<&'a Shared>) {
        let picked =
            call.on_entry.0.iter().filter(|(variable, _)| wanted(&self.variables[*variable]));
        (call.function, picked.map(|(_, value)| value).collect())
    }

    /// Whether this ending means failure, judging by the endings of the other calls.
    pub fn is_failure(&self, ending: Ending) -> bool {
        let seen = |ending: Ending| self.leaves[ending as usize] > 0;
        match ending {
            Ending::Failure => true,
            Ending::Zero => !seen(Ending::Failure),
            Ending::Nothing => seen(Ending::Success) || seen(Ending::Failure),
            Ending::Success | Ending::Unknown | Ending::Raised => false,
        }
    }
}
