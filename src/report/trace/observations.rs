//! Sentences on what a trace shows, such as a missing undo or repeated work.

use super::{Shown, calls, calls_count, effort, signs};
use crate::diagnosis::{MissingCopy, MissingUndo, Stuck, Trace};
use crate::report::Line;
use crate::trace::{Recording, Repeat};
use crate::wording::{all_of, grouped};

const MAX_CALLS_LISTED: usize = 5;
/// If a run was stopped, a loop with at least this many iterations is reported.
const MANY_ROUNDS: u64 = 50_000;

pub struct Observation {
    pub kind: &'static str,
    pub title: &'static str,
    pub sentence: String,
    /// The step of the replay that shows it.
    pub step: Option<usize>,
    /// Calls to list under the sentence. `None` marks a gap where some are left out.
    pub listed: Vec<Option<Line>>,
}

pub fn observations(shown: &Shown<'_>) -> Vec<Observation> {
    let Trace { recording, stuck, missing_copy, missing_undo, repeat, is_finished, answer, .. } =
        shown.trace;
    let mut stopped = stuck.as_ref().map(|stuck| of_stuck(recording, stuck));
    let longest = recording.loops.iter().max_by_key(|(_, rounds)| **rounds);
    if let Some((line, rounds)) = longest.filter(|(_, rounds)| **rounds >= MANY_ROUNDS)
        && !is_finished
        && answer.is_none()
    {
        let stopped = stopped.get_or_insert(Observation::new(
            "stopped",
            "Where it stopped.",
            String::new(),
            None,
        ));
        let gone_round =
            format!("The loop at line {line} had run at least {} times.", grouped(*rounds));
        stopped.sentence = format!("{} {gone_round}", stopped.sentence).trim_start().to_owned();
    }
    let all = [
        stopped,
        missing_copy.as_ref().map(|copy| of_copy(recording, copy)),
        missing_undo.as_ref().map(|undo| of_undo(recording, undo)),
        shown.trace.pruning.as_ref().map(|pruning| {
            let (advice, evidence) = effort::pruning_words(pruning);
            Observation::new("late-pruning", "Late pruning.", format!("{advice} {evidence}"), None)
        }),
        repeat.as_ref().map(|repeat| of_repeat(recording, repeat)),
    ];
    all.into_iter().flatten().collect()
}

impl Observation {
    fn new(kind: &'static str, title: &'static str, sentence: String, step: Option<usize>) -> Self {
        Observation { kind, title, sentence, step, listed: Vec::new() }
    }
}

fn of_copy(recording: &Recording, copy: &MissingCopy) -> Observation {
    let MissingCopy { alias, step, .. } = copy;
    let (holder, changed) =
        (&recording.variables[alias.holder].name, signs::changed_in_store(recording, copy));
    let sentence = match (alias.held.map(|held| &recording.variables[held].name), alias.count) {
        (Some(held), 1) => format!(
            "The list stored in {holder} and {held} are one object, so it changes when {held} does: {changed}. Store a copy."
        ),
        (Some(held), count) => format!(
            "The {count} lists stored in {holder} are one object, {held} itself, so they all change when it does: {changed}. Store a copy."
        ),
        (None, count) => format!(
            "{count} of the lists in {holder} are one object, so a change to one shows in them all: {changed}. Create a separate list for each."
        ),
    };
    Observation::new("missing-copy", "A missing copy?", sentence, Some(*step))
}

fn of_undo(recording: &Recording, undo: &MissingUndo) -> Observation {
    let sentence = format!(
        "{}. Later calls see this change. Unless you intend that, undo it before returning.",
        signs::left_behind(recording, undo)
    );
    let step = recording.step_of(undo.call, true);
    Observation::new("missing-undo", "A missing undo?", sentence, step)
}

pub(super) fn repeated(recording: &Recording, repeat: &Repeat) -> String {
    let call = calls::in_full(recording, &recording.calls[repeat.call]).plain();
    let explored = format!("{call} was explored {} times", grouped(repeat.times as u64));
    let recorded = calls_count(recording.calls.len() as u64)
        + if recording.is_whole() { "" } else { " recorded" };
    let Some(key) = &repeat.memo_key else { return format!("{explored} in the {recorded}.") };
    format!(
        "{explored}, with the same result each time. Memoise it on {}: that would save {} of the {recorded}.",
        all_of(key.iter().map(|variable| calls::short_name(recording, *variable))),
        grouped(repeat.wasted)
    )
}

fn of_repeat(recording: &Recording, repeat: &Repeat) -> Observation {
    let kind = if repeat.memo_key.is_some() { "memoise" } else { "repeated" };
    let step = recording.step_of(repeat.call, false);
    Observation::new(kind, "Repeated work.", repeated(recording, repeat), step)
}

fn of_stuck(recording: &Recording, stuck: &Stuck) -> Observation {
    let open = stuck.calls();
    let last = open[open.len() - 1];
    let (kind, title, sentence) = match stuck {
        Stuck::Cycle(_) => (
            "cycle",
            "These calls repeat.",
            format!("{} leads back to itself, and so never returns.", signs::call(recording, last)),
        ),
        Stuck::Descending(_) => (
            "descent",
            "These calls repeat.",
            "Each goes one deeper, and none reaches a base case.".to_owned(),
        ),
        Stuck::Inside(_) => (
            "stopped",
            "Where it stopped.",
            format!("It was inside {}.", signs::call(recording, last)),
        ),
    };
    let line = |call: &usize| Some(calls::alone(recording, &recording.calls[*call]));
    let listed = if open.len() <= MAX_CALLS_LISTED + 1 {
        open.iter().map(line).collect()
    } else {
        open[..MAX_CALLS_LISTED - 1].iter().map(line).chain([None, line(&last)]).collect()
    };
    Observation { kind, title, sentence, step: recording.step_of(last, false), listed }
}
