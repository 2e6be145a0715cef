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
    /// The limit on wall-clock time.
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
    /// The best finding that needs no search. It is correct, but an edit that is found later may outrank it.
    SoFar(&'a Finding),
    /// The best finding is known, and the search goes on for the others.
    First(&'a Outcome, &'a Finding),
}

pub struct Why {
    /// The result of checking the learner's unedited file.
    pub outcome: Outcome,
    /// Best first.
    pub findings: Vec<Finding>,
    pub fix: Option<Fix>,
    pub stopped: Stopped,
    /// With the findings' edits made, the answers are right and the file is too slow.
    pub stays_slow: bool,
    /// The smallest wrong answer or crash that remains with the findings' edits made.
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

type FindingSource = fn(&mut ProblemCode<'_>, &Failing<'_>) -> Result<Vec<Finding>>;

/// The sources whose findings a fix would replace. To save work, they wait until the search is slow to start, has tried
/// 1,000 edits or has ended without a fix.
const OTHERS: [FindingSource; 4] =
    [wrong_answers::findings, failures::on_other_input, calls::of_overflow, slowness::findings];
const EDITS_BEFORE_OTHERS: usize = 1_000;

/// What the two threads have found so far. The thread whose update settles the first finding announces it.
#[derive(Default)]
struct Gathered {
    /// The findings of the check, of the known mistakes and of the traps. `None` until they are all in.
    leading: Option<Vec<Finding>>,
    /// The findings of the [`OTHERS`].
    others: Option<Vec<Finding>>,
    /// The latest state of the search, once it has a sure start or is slow to start.
    start_of_repair: Option<Repair>,
    /// How long after the start the first finding was announced.
    announced: Option<Duration>,
}

impl Gathered {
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
    gathered: Mutex<Gathered>,
}

pub fn why(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    request: &Request<'_>,
) -> Result<Why> {
    let (problem, builder, start) = (code.problem, code.builder, Instant::now());
    let cap = builder.cancel().child_until(start + request.time);
    let (searching, outcome, gathered) = (cap.child(), OnceLock::new(), Mutex::default());
    let observing = searching.child();
    let inquiry = Inquiry { subject, request, start, searching, observing, outcome, gathered };
    let ((send_failure, failure), (send_round, rounds)) = (channel(), channel());
    let (observed, repair) = alongside(
        || inquiry.observe(&mut ProblemCode::new(problem, builder), &cap, send_failure, rounds),
        || inquiry.search(code, &failure, send_round),
    );
    observed?;
    let Inquiry { outcome, gathered, .. } = inquiry;
    let outcome = outcome.into_inner().expect("the check has ended without an error");
    let Gathered { leading, others, announced, .. } =
        gathered.into_inner().unwrap_or_else(PoisonError::into_inner);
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
        // If a source fails or is cancelled, its findings are left out and the other sources still run.
        let mut findings_of = |sources: &[FindingSource], symptoms: &[Symptom], cancel: &Cancel| {
            let failing = &Failing { subject: self.subject, outcome, symptoms };
            let found = |source: &FindingSource| {
                code.unless_cancelled(cancel, |code| source(code, failing))
            };
            Vec::from_iter(sources.iter().flat_map(found).flatten().flatten())
        };
        // Known mistakes and traps rank above an edit, so no finding is announced until they have run. Known
        // mistakes need no symptoms, so they do not wait for the search's first round.
        let mut leading = Vec::from_iter(failures::of_check(self.subject.source, outcome));
        leading.extend(findings_of(&[known::findings], &[], cap));
        let mut latest = rounds.recv().unwrap_or_default();
        let symptoms = std::mem::take(&mut latest.symptoms);
        leading.extend(findings_of(&[traps::findings], &symptoms, cap));
        self.learn(|gathered| gathered.leading = Some(leading.clone()));
        // With a short time limit, run the other sources at once, since there may be no time for them later.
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
        let is_announced = self.learn(|gathered| gathered.others = Some(others));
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
                self.learn(|gathered| gathered.start_of_repair = Some(found.clone()));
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

    /// Records a result, and announces the first finding if that settles it. Returns whether it has been announced, now
    /// or before.
    fn learn(&self, change: impl FnOnce(&mut Gathered)) -> bool {
        let gathered = &mut *self.gathered.lock().unwrap_or_else(PoisonError::into_inner);
        change(gathered);
        if gathered.announced.is_none()
            && let Some((outcome, first)) = self.outcome.get().zip(gathered.first(self.subject))
        {
            (self.request.on_event)(Event::First(outcome, &first));
            gathered.announced = Some(self.start.elapsed());
            if self.request.wants_only_first {
                self.searching.cancel();
            }
        }
        gathered.announced.is_some()
    }
}
