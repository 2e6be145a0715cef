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
use super::ranking::{lead, ranked};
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
    /// The best finding that needs no search. It is true, but an edit may yet take its place.
    SoFar(&'a Finding),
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
    /// The learner has written nothing yet, so no fault was looked for.
    pub is_stub: bool,
}

impl Why {
    pub fn of_stub(code: &mut ProblemCode<'_>, subject: &Subject<'_>) -> Result<Why> {
        Ok(Why {
            outcome: judge::check(code, subject, &Plan::usual(), &mut |_| {})?,
            findings: Vec::new(),
            fix: None,
            stopped: Stopped::Exhausted,
            stays_slow: false,
            remaining: None,
            tried: 0,
            first_after: None,
            is_stub: true,
        })
    }
}

type Source = fn(&mut ProblemCode<'_>, &Failing<'_>) -> Result<Vec<Finding>>;

/// A fix replaces the findings of these sources. So they run only if the search is slow to start, or has tried 1,000
/// edits without a fix.
const OTHERS: [Source; 4] =
    [wrong_answers::findings, failures::on_other_input, calls::of_overflow, slowness::findings];
const EDITS_BEFORE_OTHERS: usize = 1_000;

/// What the two threads know so far. Whichever makes it complete announces the first finding.
#[derive(Default)]
struct Early {
    leading: Option<Vec<Finding>>,
    others: Option<Vec<Finding>>,
    /// The latest state of the search, once it has a sure start or is slow to start.
    start_of_repair: Option<Repair>,
    announced: Option<Duration>,
}

impl Early {
    /// The first finding, once nothing that is still running can displace it.
    fn first(&self, subject: &Subject<'_>) -> Option<Finding> {
        let no_repair = Repair::default();
        let repair = self.start_of_repair.as_ref().unwrap_or(&no_repair);
        let mut observed = self.leading.clone()?;
        if repair.is_slow_to_start && !observed.iter().any(Finding::is_trap) {
            observed.extend(self.others.clone()?);
        }
        let is_settled = repair.has_sure_start || lead(repair, &observed).is_some();
        is_settled.then(|| ranked(subject.source, repair, &observed).into_iter().next())?
    }
}

/// One run of [`why`].
struct Inquiry<'a> {
    subject: &'a Subject<'a>,
    request: &'a Request<'a>,
    start: Instant,
    /// Ends the search and the [`OTHERS`].
    searching: Cancel,
    /// Ends only the [`OTHERS`].
    observing: Cancel,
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
    let observing = searching.child();
    let inquiry = Inquiry { subject, request, start, searching, observing, outcome, early };
    let ((send_failure, failure), (send_round, rounds)) = (channel(), channel());
    let (observed, repair) = alongside(
        || inquiry.observe(&mut ProblemCode::new(problem, builder), &cap, send_failure, rounds),
        || inquiry.search(code, &failure, send_round),
    );
    observed?;
    let Inquiry { outcome, early, .. } = inquiry;
    let outcome = outcome.into_inner().expect("the check has ended without an error");
    let Early { leading, others, announced, .. } =
        early.into_inner().unwrap_or_else(PoisonError::into_inner);
    let repair = match failed_run(&outcome) {
        Some(_) => repair?,
        None => Repair { stopped: Stopped::Exhausted, ..Repair::default() },
    };
    let mut observed = leading.unwrap_or_default();
    observed.extend(others.into_iter().flatten().filter(|_| repair.needs_others()));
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
        is_stub: false,
    })
}

/// `None` if there is no fault to look for, as when a module is missing.
fn failed_run(outcome: &Outcome) -> Option<&FailedRun> {
    let run = outcome.counterexample.as_ref()?.smallest();
    run.failure.missing_module().is_none().then_some(run)
}

impl Inquiry<'_> {
    /// Checks the file, and runs the sources that need no search. `rounds` ends when the search does.
    fn observe(
        &self,
        code: &mut ProblemCode<'_>,
        cap: &Cancel,
        send_failure: Sender<FailedRun>,
        rounds: Receiver<Repair>,
    ) -> Result<()> {
        let checked = judge::check(code, self.subject, &Plan::usual(), &mut |_| {});
        let outcome = checked.inspect_err(|_| self.searching.cancel())?;
        let outcome = self.outcome.get_or_init(|| outcome);
        let Some(run) = failed_run(outcome) else {
            self.searching.cancel();
            return Ok(());
        };
        let _ = send_failure.send(run.clone());
        // A source that cannot run costs only its own findings.
        let mut findings_of = |sources: &[Source], symptoms: &[Symptom], cancel: &Cancel| {
            let failing = &Failing { subject: self.subject, outcome, symptoms };
            let found =
                |source: &Source| code.unless_cancelled(cancel, |code| source(code, failing));
            Vec::from_iter(sources.iter().flat_map(found).flatten().flatten())
        };
        // Known mistakes and traps rank above an edit, so no finding is announced until they have run. Known
        // mistakes need no symptoms, so they do not wait for the search's first round.
        let mut leading = Vec::from_iter(failures::of_check(self.subject.source, outcome));
        leading.extend(findings_of(&[known::findings], &[], cap));
        let mut latest = rounds.recv().unwrap_or_default();
        let symptoms = std::mem::take(&mut latest.symptoms);
        leading.extend(findings_of(&[traps::findings], &symptoms, cap));
        self.learn(|early| early.leading = Some(leading.clone()));
        // Under a short cap there may be no time left for them later.
        let is_hurried = self.request.time < USUAL_TIME;
        while latest.fix.is_none()
            && latest.tried < EDITS_BEFORE_OTHERS
            && !latest.is_slow_to_start
            && !is_hurried
            && let Ok(next) = rounds.recv()
        {
            latest = next;
        }
        let others = match latest.needs_others() {
            true => findings_of(&OTHERS, &symptoms, &self.observing),
            false => Vec::new(),
        };
        let so_far =
            ranked(self.subject.source, &Repair::default(), &[&leading[..], &others].concat());
        let is_announced = self.learn(|early| early.others = Some(others));
        if !is_announced
            && !self.observing.is_cancelled()
            && let Some(first) = so_far.first()
        {
            (self.request.on_event)(Event::SoFar(first));
        }
        Ok(())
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
            if found.has_sure_start || found.is_slow_to_start {
                self.learn(|early| early.start_of_repair = Some(found.clone()));
            }
        };
        let work = |code: &mut ProblemCode<'_>| {
            repair(code, self.subject, failure, &mut found, &mut on_round)
        };
        match code.unless_cancelled(&self.searching, work) {
            Err(error) if !self.searching.is_cancelled() => return Err(error),
            _ if !found.needs_others() => self.observing.cancel(),
            _ => {}
        }
        code.builder.cancel().check()?;
        Ok(found)
    }

    /// Returns whether the first finding has been announced, now or before.
    fn learn(&self, change: impl FnOnce(&mut Early)) -> bool {
        let early = &mut *self.early.lock().unwrap_or_else(PoisonError::into_inner);
        change(early);
        if early.announced.is_none()
            && let Some((outcome, first)) = self.outcome.get().zip(early.first(self.subject))
        {
            (self.request.on_event)(Event::First(outcome, &first));
            early.announced = Some(self.start.elapsed());
            if self.request.wants_only_first {
                self.searching.cancel();
            }
        }
        early.announced.is_some()
    }
}
