//! Runs a Kattis package's submissions to learn what the package may not state: the time limit,
//! whether runtime checks must be off, and which submission is fit to be the reference.

use std::time::Duration;

use anyhow::Result;

use super::package::{Package, number};
use super::submissions::Submission;
use crate::problem::pairs::Pair;
use crate::problem::program;
use crate::process::{Exceeded, Limits};
use crate::program::{BuildOptions, Builder, Failure, Language};
use crate::value::Value;
use crate::wording::all_of;

const USUAL_SECONDS: f64 = 2.0;
/// The longest time limit that a problem can have.
pub const MOST_SECONDS: f64 = 60.0;

/// How a submission ran on the cases. Its outputs are not checked here; `verify` does that.
#[derive(Default)]
pub struct Trial {
    /// The CPU seconds of its slowest case. `slowest_timed` counts only the cases that set the time
    /// limit.
    pub slowest: f64,
    slowest_timed: Option<f64>,
    /// It does not build, or did not run to its end on some case.
    pub has_failed: bool,
}

pub struct Bench<'a> {
    pub builder: &'a Builder,
    pub package: &'a Package,
    pub cases: &'a [Pair],
    pub memory_mib: u64,
    pub output_mib: u64,
}

pub struct Settled {
    pub seconds: f64,
    pub is_unchecked: bool,
}

impl Bench<'_> {
    /// Runs each submission that affects the result, if its toolchain is installed, and stores its
    /// [`Trial`].
    pub fn settle(
        &self,
        submissions: &mut [Submission],
        notes: &mut Vec<String>,
    ) -> Result<Settled> {
        let stated = self.stated_seconds();
        let allowed = stated.unwrap_or(MOST_SECONDS).clamp(0.05, MOST_SECONDS);
        let mut failed_by_checks = Vec::new();
        for submission in submissions.iter_mut().filter(|it| it.is_accepted) {
            let mut trial = self.trial(submission, allowed, false)?;
            if has_checks(submission) && trial.as_ref().is_some_and(|it| it.has_failed) {
                let unchecked = self.trial(submission, allowed, true)?.filter(|it| !it.has_failed);
                failed_by_checks.extend(unchecked.is_some().then(|| submission.shown.clone()));
                trial = unchecked.or(trial);
            }
            submission.trial = trial;
        }
        let is_unchecked = !failed_by_checks.is_empty();
        if is_unchecked {
            notes.push(format!(
                "kata's checks of overflow and bounds fail the accepted {}, so `runtime_checks = false` turns them off, as at a contest.",
                all_of(&failed_by_checks)
            ));
        }
        if let Some(seconds) = stated {
            return Ok(Settled { seconds, is_unchecked });
        }
        for submission in submissions.iter_mut().filter(|it| it.is_timed.contains(&true)) {
            let was_checked =
                has_checks(submission) && !failed_by_checks.contains(&submission.shown);
            if !submission.is_accepted || is_unchecked && was_checked {
                submission.trial = self.trial(submission, allowed, is_unchecked)?;
            }
        }
        Ok(Settled { seconds: self.inferred_seconds(submissions, notes), is_unchecked })
    }

    fn stated_seconds(&self) -> Option<f64> {
        let elsewhere =
            [self.package.text_of(".timelimit"), self.package.domjudge_setting("timelimit")];
        let mut elsewhere =
            elsewhere.into_iter().filter_map(|text| text?.trim().parse::<f64>().ok());
        number(&self.package.config["limits"]["time_limit"]).or(elsewhere.find(|it| *it > 0.0))
    }

    /// Returns None if the submission's toolchain is not installed.
    fn trial(
        &self,
        submission: &Submission,
        seconds: f64,
        is_unchecked: bool,
    ) -> Result<Option<Trial>> {
        if Language::of(&submission.source).and_then(|it| self.builder.ensure_usable(it)).is_err() {
            return Ok(None);
        }
        let options = BuildOptions { is_unchecked, ..BuildOptions::default() };
        let signature = program::signature_for(self.output_mib);
        let Ok(mut built) = self.builder.build(&submission.source, &signature, options)? else {
            return Ok(Some(Trial { has_failed: true, ..Trial::default() }));
        };
        let memory_kib = self.memory_mib * 1024;
        let limits =
            Limits { cpu: Duration::from_secs_f64(seconds), memory_kib, stack_kib: memory_kib / 2 };
        let mut trial = Trial::default();
        for (case, is_timed) in self.cases.iter().zip(&submission.is_timed) {
            if !is_timed && !submission.is_accepted {
                continue;
            }
            let call = built.call(&[Value::of_file(&case.input)?], limits)?;
            let cpu = call.cpu.as_secs_f64();
            trial.slowest = trial.slowest.max(cpu);
            trial.has_failed |= call.result.is_err();
            let is_out_of_time = call.result == Err(Failure::Exceeded(Exceeded::Cpu));
            // A wrong solution that times out says nothing about how long a right one needs.
            if *is_timed && (submission.is_accepted || !is_out_of_time) {
                trial.slowest_timed = Some(trial.slowest_timed.map_or(cpu, |it| it.max(cpu)));
            }
            if is_out_of_time {
                break;
            }
        }
        Ok(Some(trial))
    }

    fn inferred_seconds(&self, submissions: &[Submission], notes: &mut Vec<String>) -> f64 {
        let timed = submissions
            .iter()
            .filter_map(|it| Some((it.trial.as_ref()?.slowest_timed?, &it.shown)));
        let Some((slowest, name)) = timed.max_by(|one, other| one.0.total_cmp(&other.0)) else {
            notes.push(format!(
                "It states no time limit, and no submission could be timed to find one, so the limit is {USUAL_SECONDS} s."
            ));
            return USUAL_SECONDS;
        };
        let limits = &self.package.config["limits"];
        let stated = number(&limits["time_multiplier"])
            .or(number(&limits["time_multipliers"]["ac_to_time_limit"]));
        let multiplier = stated.unwrap_or(if self.package.is_legacy { 5.0 } else { 2.0 });
        let step = number(&limits["time_resolution"]).unwrap_or(1.0);
        let milliseconds = (1000.0 * (slowest * multiplier / step).ceil().max(1.0) * step).round();
        let seconds = milliseconds / 1000.0;
        notes.push(format!(
            "It states no time limit, so by the format's rule the limit is {multiplier} times the slowest run that must not time out \
             ({slowest:.2} s, by {name}), rounded up to {seconds} s."
        ));
        seconds
    }
}

fn has_checks(submission: &Submission) -> bool {
    Language::of(&submission.source).is_ok_and(|language| language.has_overflow_checks)
}
