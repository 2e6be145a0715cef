//! The learner's progress on each problem, computed by replaying the history.
//!
//! A *round* runs from a fresh stub to the first accepted check. Reviews use spaced repetition: a
//! good round moves the problem up a ladder of intervals, and a struggle moves it down.

use std::collections::HashMap;

use super::history::{Damage, Kind, Record};
use crate::problem::Verdict;

pub const DAY: u64 = 24 * 60 * 60;
const LADDER_DAYS: [u64; 6] = [1, 3, 7, 14, 30, 60];
/// A round with more wrong attempts than this counts as a struggle.
const FORGIVEN_FAILURES: u32 = 2;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub attempts: u32,
    pub hints: u32,
    /// How many times `kata why` reported a finding.
    pub whys: u32,
    /// How many challenge hints have been revealed.
    pub challenge_hints: usize,
    pub last_seen: Option<u64>,
    /// When the next review is due. None until the problem has been solved.
    pub due: Option<u64>,
    /// It is solved, and its challenge has been passed too.
    pub is_mastered: bool,
    /// The round in progress.
    pub round: Option<Round>,
    /// The latest stub for the problem was written by a mock interview.
    pub is_from_mock: bool,
    /// Set if the problem was skipped and has not passed since. The learner's first skip is number
    /// 1, so the lowest number is the problem that was skipped longest ago.
    pub(super) skipped: Option<usize>,
    /// An index into `LADDER_DAYS`: the current interval between reviews.
    rung: usize,
    /// The hash of the file that was checked last, and its verdict.
    last_check: Option<(String, Verdict)>,
}

#[derive(Clone, Debug, Default)]
pub struct Round {
    pub hints: usize,
    failures: u32,
    asked_why: bool,
    saw_solution: bool,
}

#[derive(Clone, PartialEq)]
pub struct Start {
    pub problem: String,
    pub language: String,
    /// How many starts came before. It lets `watch` notice when the same problem is started again.
    number: usize,
}

#[derive(Default)]
pub struct Standings {
    problems: HashMap<String, Standing>,
    /// The problem that was last started, checked or interviewed on.
    pub current: Option<String>,
    pub last_started: Option<Start>,
    /// The language of the last stub that the learner started.
    pub language: Option<String>,
    /// The study list that the learner follows.
    pub list: Option<String>,
    skips: usize,
    /// The problem and deadline of a mock interview that has not ended.
    mock: Option<(String, u64)>,
    pub damage: Damage,
}

impl Standings {
    pub fn of(&self, id: &str) -> Standing {
        self.problems.get(id).cloned().unwrap_or_default()
    }

    /// Returns None unless a mock interview on this problem is running at that time.
    pub(super) fn mock_seconds_left(&self, id: &str, time: u64) -> Option<u64> {
        let (_, until) = self.mock.as_ref().filter(|(problem, _)| problem == id)?;
        until.checked_sub(time).filter(|left| *left > 0)
    }

    pub(super) fn apply(&mut self, record: &Record<'_>) {
        let id = &*record.problem;
        let is_interviewed = |id: &String| self.mock_seconds_left(id, record.time).is_some();
        let becomes_current = match record.event {
            Kind::Start | Kind::Resume | Kind::MockStart | Kind::MockEnd => true,
            // The problem of a running interview stays current, even if an editor saves and judges
            // another file.
            Kind::Check | Kind::Recheck => !self.current.as_ref().is_some_and(is_interviewed),
            _ => false,
        };
        if becomes_current {
            self.current = Some(id.to_owned());
        }
        match (record.event, &record.language) {
            (Kind::Unknown | Kind::Recheck, _) => return,
            (Kind::List, _) => {
                self.list = record.list.as_deref().map(str::to_owned);
                return;
            }
            (Kind::Start | Kind::Resume, Some(language)) => {
                if !record.inherited {
                    self.language = Some(language.to_string());
                }
                let number = self.last_started.as_ref().map_or(0, |start| start.number + 1);
                self.last_started =
                    Some(Start { problem: id.to_owned(), language: language.to_string(), number });
            }
            (Kind::MockStart, language) => {
                self.mock = record.until.map(|until| (id.to_owned(), until));
                self.language = language.as_deref().map(str::to_owned).or(self.language.take());
            }
            (Kind::MockEnd, _) => drop(self.mock.take_if(|(problem, _)| problem == id)),
            _ => {}
        }
        let standing = self.problems.entry(id.to_owned()).or_default();
        standing.apply(record);
        // In a history merged from two machines, a skip may be dated after the pass that followed
        // it.
        if record.event == Kind::Skip && standing.is_unfinished() {
            self.skips += 1;
            standing.skipped = Some(self.skips);
        }
    }
}

impl Standing {
    pub fn is_solved(&self) -> bool {
        self.due.is_some()
    }

    /// Whether the problem is unsolved, or a review of it is in progress.
    pub fn is_unfinished(&self) -> bool {
        !self.is_solved() || self.round.is_some()
    }

    pub fn is_skipped(&self) -> bool {
        self.skipped.is_some()
    }

    pub fn is_due(&self, now: u64) -> bool {
        self.due.is_some_and(|due| due <= now)
    }

    /// Returns None unless the latest check was of a file with this hash.
    pub(super) fn last_verdict_on(&self, source: &str) -> Option<Verdict> {
        self.last_check.as_ref().filter(|(last, _)| last == source).map(|(_, verdict)| *verdict)
    }

    fn apply(&mut self, record: &Record<'_>) {
        self.last_seen = Some(record.time);
        let is_new_stub = matches!(record.event, Kind::Start | Kind::MockStart);
        if is_new_stub {
            self.last_check = None;
        }
        match record.event {
            Kind::Start | Kind::Resume => self.is_from_mock = false,
            Kind::MockStart | Kind::MockEnd => self.is_from_mock = true,
            _ => {}
        }
        // A reset within a round keeps the round, so the hints already used still count.
        if self.round.is_none() && (!self.is_solved() || is_new_stub) {
            self.round = Some(Round::default());
        }
        let mut outside_any_round = Round::default();
        let round = self.round.as_mut().unwrap_or(&mut outside_any_round);
        match (record.event, record.verdict) {
            (Kind::Hint, _) => {
                self.hints += 1;
                round.hints = round.hints.saturating_add(1).max(record.number.unwrap_or(0));
            }
            (Kind::ChallengeHint, _) => {
                (self.hints, self.challenge_hints) = (self.hints + 1, self.challenge_hints + 1)
            }
            (Kind::Why, _) => (self.whys, round.asked_why) = (self.whys + 1, true),
            (Kind::Mastered, _) => self.is_mastered = self.due.is_some(),
            (Kind::Solution, _) => round.saw_solution = true,
            (Kind::Check | Kind::MockEnd, Some(verdict)) => {
                // Saving half-typed code is not a failure to understand the problem.
                round.failures += u32::from(!matches!(
                    verdict,
                    Verdict::Accepted | Verdict::CompileError | Verdict::BrokenRule
                ));
                self.attempts += u32::from(!record.unchanged);
                self.last_check =
                    record.source.as_ref().map(|source| (source.to_string(), verdict));
                if let Some(round) = self.round.take_if(|_| verdict == Verdict::Accepted) {
                    self.schedule(&round, record.time);
                    self.skipped = None;
                }
            }
            _ => {}
        }
    }

    fn schedule(&mut self, round: &Round, now: u64) {
        self.rung = if round.saw_solution {
            0
        } else if round.hints > 0 || round.asked_why || round.failures > FORGIVEN_FAILURES {
            self.rung.saturating_sub(1)
        } else if self.is_solved() && !self.is_due(now) {
            // Solving it again at once shows nothing about remembering it.
            self.rung
        } else {
            (self.rung + 1).min(LADDER_DAYS.len() - 1)
        };
        self.due = Some(now.saturating_add(LADDER_DAYS[self.rung] * DAY));
    }
}
