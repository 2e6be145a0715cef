//! Judges a solution and, if it fails, gathers the findings of every source.
//!
//! Two threads share the work. One checks the file and makes the observations that need no search, while the
//! other searches for a repair. An endless loop takes a whole time limit to get its verdict, so the search does
//! not wait for that.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::failing::Failing;
use super::ranking::ranked;
use super::repair::{Repair, Stopped, repair};
use super::{Finding, Fix, Symptom, calls, failures, known, slowness, traps, wrong_answers};
use crate::judge::{self, FailedRun, Outcome, Plan, ProblemCode, Subject};
use crate::process::{Cancel, alongside};

/// The search ends after a fixed amount of work, which takes far less than this unless the machine is very busy.
pub const USUAL_TIME: Duration = Duration::from_secs(90);

pub struct Request<'a> {
    /// A cap on the clock.
    pub time: Duration,
    /// Stop as soon as the best finding is known.
    pub wants_only_first: bool,
    pub on_event: &'a (dyn Fn(Event<'_>) + Sync),
}

impl Default for Request<'_> {
    fn default() -> Self {
        Request { time: USUAL_TIME, wants_only_first: false, on_event: &|_| {} }
    }
}

pub enum Event<'a> {
    /// How many edited copies have been run.
    Tried(usize),
    /// The best finding is known, and the search goes on for the others.
    First(&'a Outcome, &'a Finding),
}

pub struct Why {
    /// Of the learner's own file.
    pub outcome: Outcome,
    /// Best first.
    pub findings: Vec<Finding>,
    pub fix: Option<Fix>,
    pub stopped: Stopped,
    /// With the findings' edits made, the answers are right and the file is too slow.
    pub stays_slow: bool,
    /// With them made, this is the smallest wrong answer or crash that is left.
    pub remaining: Option<Symptom>,
    /// How many edited copies were run.
    pub tried: usize,
    /// How long it took until the best finding was known.
    pub first_after: Option<Duration>,
}

type Source = fn(&mut ProblemCode<'_>, &Failing<'_>) -> Result<Vec<Finding>>;

/// Findings from these sources rank above an edit, so no finding is announced until they have run.
const LEADING: [Source; 2] = [known::findings, traps::findings];
/// A fix replaces the findings of these sources, so they run only once 1,000 edits have been tried without a fix.
const OTHERS: [Source; 4] =
    [wrong_answers::findings, failures::on_other_input, calls::of_overflow, slowness::findings];
const EDITS_BEFORE_OTHERS: usize = 1_000;

/// What the two threads know so far. Whichever makes it complete announces the first finding.
#[derive(Default)]
struct Early {
    leading: Option<Vec<Finding>>,
    start_of_repair: Option<Repair>,
    announced: Option<Duration>,
}

/// One run of [`why`].
struct Inquiry<'a> {
    subject: &'a Subject<'a>,
    request: &'a Request<'a>,
    start: Instant,
    /// Ends the search, and the sources that are needed only without a fix.
    searching: Cancel,
    outcome: OnceLock<Outcome>,
    early: Mutex<Early>,
}

pub fn why(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    request: &Request<'_>,
) -> Result<Why> {
    let (problem, builder, start) = (code.problem, code.builder, Instant::now());
    let cap = builder.cancel().child_until(start + request.time);
    let (searching, outcome, early) = (cap.child(), OnceLock::new(), Mutex::default());
    let inquiry = Inquiry { subject, request, start, searching, outcome, early };
    let ((send_failure, failure), (send_round, rounds)) = (channel(), channel());
    let (others, repair) = alongside(
        || inquiry.observe(&mut ProblemCode::new(problem, builder), &cap, send_failure, rounds),
        || inquiry.search(code, &failure, send_round),
    );
    let (others, Inquiry { outcome, early, .. }) = (others?, inquiry);
    let outcome = outcome.into_inner().expect("the check has ended without an error");
    let Early { leading, announced, .. } =
        early.into_inner().unwrap_or_else(PoisonError::into_inner);
    let repair = match failed_run(&outcome) {
        Some(_) => repair?,
        None => Repair { stopped: Stopped::Exhausted, ..Repair::default() },
    };
    let mut observed = leading.unwrap_or_default();
    observed.extend(others.into_iter().filter(|_| repair.fix.is_none()));
    let findings = ranked(subject.source, &repair, &observed);
    Ok(Why {
        first_after: announced.or(Some(start.elapsed())).filter(|_| !findings.is_empty()),
        outcome,
        findings,
        fix: repair.fix,
        stopped: repair.stopped,
        stays_slow: repair.leaves_it_slow,
        remaining: repair.remaining.into_iter().find(|it| it.behaviour.is_wrong()),
        tried: repair.tried,
    })
}

/// `None` if there is no fault to look for, as when a module is missing.
fn failed_run(outcome: &Outcome) -> Option<&FailedRun> {
    let run = outcome.counterexample.as_ref()?.smallest();
    run.failure.missing_module().is_none().then_some(run)
}

impl Inquiry<'_> {
    /// Checks the file, and gives the findings of the [`OTHERS`]. `rounds` ends when the search does.
    fn observe(
        &self,
        code: &mut ProblemCode<'_>,
        cap: &Cancel,
        send_failure: Sender<FailedRun>,
        rounds: Receiver<Repair>,
    ) -> Result<Vec<Finding>> {
        let checked = judge::check(code, self.subject, &Plan::usual(), &mut |_| {});
        let outcome = checked.inspect_err(|_| self.searching.cancel())?;
        let outcome = self.outcome.get_or_init(|| outcome);
        let Some(run) = failed_run(outcome) else {
            self.searching.cancel();
            return Ok(Vec::new());
        };
        let _ = send_failure.send(run.clone());
        let mut latest = rounds.recv().unwrap_or_default();
        let symptoms = std::mem::take(&mut latest.symptoms);
        let failing = &Failing { subject: self.subject, outcome, symptoms: &symptoms };
        // A source that cannot run costs only its own findings.
        let mut findings_of = |sources: &[Source], cancel: &Cancel| -> Vec<Finding> {
            let found =
                |source: &Source| code.unless_cancelled(cancel, |code| source(code, failing));
            sources.iter().flat_map(found).flatten().flatten().collect()
        };
        let leading = failures::of_check(self.subject.source, outcome)
            .into_iter()
            .chain(findings_of(&LEADING, cap))
            .collect();
        self.learn(|early| early.leading = Some(leading));
        // Under a short cap there may be no time left for them later.
        let is_hurried = self.request.time < USUAL_TIME;
        while latest.fix.is_none()
            && latest.tried < EDITS_BEFORE_OTHERS
            && !is_hurried
            && let Ok(next) = rounds.recv()
        {
            latest = next;
        }
        Ok(if latest.fix.is_some() { Vec::new() } else { findings_of(&OTHERS, &self.searching) })
    }

    /// Searches for a repair. If it is cut short, it returns what it has found so far.
    fn search(
        &self,
        code: &mut ProblemCode<'_>,
        failure: &Receiver<FailedRun>,
        send_round: Sender<Repair>,
    ) -> Result<Repair> {
        let mut found = Repair::default();
        let mut on_round = |found: &Repair| {
            (self.request.on_event)(Event::Tried(found.tried));
            let _ = send_round.send(found.clone());
            if found.has_sure_start {
                self.learn(|early| early.start_of_repair = Some(found.clone()));
            }
        };
        let work = |code: &mut ProblemCode<'_>| {
            repair(code, self.subject, failure, &mut found, &mut on_round)
        };
        match code.unless_cancelled(&self.searching, work) {
            Err(error) if !self.searching.is_cancelled() => return Err(error),
            _ if found.fix.is_some() => self.searching.cancel(),
            _ => {}
        }
        code.builder.cancel().check()?;
        Ok(found)
    }

    fn learn(&self, change: impl FnOnce(&mut Early)) {
        let early = &mut *self.early.lock().unwrap_or_else(PoisonError::into_inner);
        change(early);
        let no_repair = Repair::default();
        if let Early { leading: Some(leading), start_of_repair, announced: None } = early
            && (start_of_repair.is_some() || leading.iter().any(Finding::is_trap))
            && let repair = start_of_repair.as_ref().unwrap_or(&no_repair)
            && let Some((outcome, first)) =
                self.outcome.get().zip(ranked(self.subject.source, repair, leading).first())
        {
            (self.request.on_event)(Event::First(outcome, first));
            early.announced = Some(self.start.elapsed());
            if self.request.wants_only_first {
                self.searching.cancel();
            }
        }
    }
}
