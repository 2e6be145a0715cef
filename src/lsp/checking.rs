//! The thread that checks one file each time it is saved. Like `watch`, it keeps the problem loaded
//! and its worker processes running between saves.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::Receiver;

use anyhow::Result;
use serde_json::{Value, json};

use super::Setup;
use super::command::Command;
use super::exercise::Exercise;
use super::job::{Checked, Reply, Reporter, Shown, Update, guarded};
use super::marked::Marked;
use crate::diagnosis::TimeOut;
use crate::grading::check_under_rules;
use crate::judge::{self, Event, Outcome, Plan, ProblemCode, Selection, Subject};
use crate::practice::{Attempt, samples_only};
use crate::problem::{Problem, Source, Tier, Verdict};
use crate::program::Language;
use crate::report::json::{self, Failed};
use crate::report::{self, Page, marks};

/// A request to check the file once.
pub struct Order {
    pub reporter: Reporter,
    pub tier: Tier,
    /// The user has run the Check command on this file, now or earlier.
    pub is_asked: bool,
    /// True for the Check command, and false for a save.
    pub wants_reply: bool,
}

/// Runs each order in turn, and returns when the channel is closed.
pub fn serve(setup: &Setup, file: &Path, orders: &Receiver<Order>) {
    let mut orders = orders.iter().filter(|order| !order.reporter.cancel.is_cancelled()).peekable();
    while let Some(first) = orders.next() {
        let exercise = match guarded(|| Exercise::if_solution(setup, file, first.is_asked)) {
            Ok(Some(exercise)) => exercise,
            Ok(None) => {
                first.reporter.send(Update::NoSolution);
                continue;
            }
            Err(error) => {
                first.reporter.send(Update::Ended(Err(error)));
                continue;
            }
        };
        for warning in report::warnings::on_verdicts(&exercise.problem) {
            first.reporter.send(Update::Warning(warning));
        }
        let mut code = ProblemCode::new(&exercise.problem, &setup.builder);
        let mut next = Some(first);
        while let Some(order) = next {
            let (exercise, problem, failed) = (&exercise, &exercise.problem, BTreeMap::new());
            let mut check =
                Check { setup, exercise, problem, order: &order, is_in_mock: false, failed };
            let work = || code.unless_cancelled(&order.reporter.cancel, |code| check.run(code));
            order.reporter.send(Update::Ended(guarded(work).map(drop)));
            next = orders.next_if(|_| exercise.is_up_to_date(setup));
        }
    }
}

struct Check<'a> {
    setup: &'a Setup,
    exercise: &'a Exercise,
    problem: &'a Problem,
    order: &'a Order,
    is_in_mock: bool,
    /// The failed cases so far, by name.
    failed: BTreeMap<String, Failed>,
}

impl Check<'_> {
    fn run(&mut self, code: &mut ProblemCode<'_>) -> Result<()> {
        let Exercise { file, problem, practice, .. } = self.exercise;
        self.order.reporter.send(Update::Checking(self.exercise.summary()));
        self.is_in_mock = practice.is_in_mock(&problem.id);
        let (source, cores) = (Source::of_solution(file)?, judge::all_cores());
        let subject = Subject::being_edited(&source, Some(file), false);
        let plan = match self.is_in_mock {
            true => samples_only(),
            false => Plan { selection: Selection::UpTo(self.order.tier), cores, ..Plan::usual() },
        };
        let mut on_event = |event: Event<'_>| self.on_event(&source, &event);
        let outcome = check_under_rules(code, &subject, &plan, &mut on_event)?;
        if self.is_in_mock {
            let page = report::mock::samples(problem, &outcome);
            let is_right = outcome.verdict() == Verdict::Accepted;
            self.send_verdict(&outcome, None, &page, true, is_right.then_some("the samples pass"));
            self.reply(&outcome, None, &page)?;
        } else {
            let attempt = Attempt::recorded(problem, file, outcome, self.order.tier);
            self.conclude(code, &subject, attempt)?;
        }
        // Start workers for the next save. A failure is harmless, since that save can start its
        // own.
        let _ = code.builder.stand_by(Language::of(&source)?, &problem.signature, cores);
        Ok(())
    }

    fn on_event(&mut self, source: &Source, event: &Event<'_>) {
        let Order { reporter, wants_reply, .. } = self.order;
        match event {
            // Naming each case would send the editor a message for each, and there may be thousands.
            Event::Running { .. } => reporter.say("running the stored cases"),
            Event::Failed { case, run } if reporter.shows_results || *wants_reply => {
                self.failed.insert((*case).to_owned(), Failed::of(self.problem, source, run, None));
            }
            Event::CasesPassed(outcome) => {
                let page = report::check::so_far(self.problem, outcome);
                self.send_verdict(outcome, None, &page, false, None)
            }
            _ => report::activity(event).into_iter().for_each(|activity| reporter.say(activity)),
        }
    }

    /// Sends the verdict at once, and again if further runs explain a time-out or find excess work.
    fn conclude(
        &self,
        code: &mut ProblemCode<'_>,
        subject: &Subject<'_>,
        mut attempt: Attempt,
    ) -> Result<()> {
        let reporter = &self.order.reporter;
        let invocation = self.exercise.invocation(self.setup, reporter.shows_results);
        let written =
            |attempt: &Attempt| report::attempt::report(self.problem, attempt, &invocation, true);
        attempt.warning.iter().for_each(|warning| reporter.send(Update::Warning(warning.clone())));
        let news = attempt.is_pass().then_some(match &attempt.solved {
            Some(standing) if standing.is_mastered => "accepted. Mastered.",
            Some(_) => "accepted. Solved.",
            None => "accepted",
        });
        let mut page = written(&attempt);
        self.send_verdict(&attempt.outcome, None, &page, true, news);
        if attempt.outcome.verdict() == Verdict::TimeLimit {
            reporter.say("out of time; looking for the cause");
            attempt.explain_time_out(code, subject);
        }
        if let Some(time_out) = &attempt.time_out {
            page = written(&attempt);
            self.send_verdict(&attempt.outcome, Some(time_out), &page, true, None);
        } else if let Some(effort) = attempt.excess(code, subject) {
            report::trace::effort::excess(&mut page, self.problem, &effort);
            let news = "accepted, but it does far more work than it needs to. Check shows where.";
            self.send_verdict(&attempt.outcome, None, &page, true, Some(news));
        }
        self.reply(&attempt.outcome, attempt.time_out.as_ref(), &page)
    }

    /// Sends the diagnostics and the report so far. `news` is a message to show if the check was
    /// started by a save.
    fn send_verdict(
        &self,
        outcome: &Outcome,
        time_out: Option<&TimeOut>,
        page: &Page,
        is_finished: bool,
        news: Option<&str>,
    ) {
        let Order { reporter, wants_reply, .. } = self.order;
        reporter.send(Update::Checked(Checked {
            marks: Marked::of(&outcome.source, marks::of_outcome(self.problem, outcome, time_out)),
            text: page.plain(),
            report: if reporter.shows_results {
                self.report(outcome, time_out)
            } else {
                Value::Null
            },
            is_finished,
            news: news.filter(|_| !wants_reply).map(|news| format!("{}: {news}", self.problem.id)),
        }));
    }

    fn reply(&self, outcome: &Outcome, time_out: Option<&TimeOut>, page: &Page) -> Result<()> {
        let Order { reporter, wants_reply, .. } = self.order;
        if *wants_reply {
            let document = self.report(outcome, time_out);
            let reply = Reply { document, text: page.plain(), shown: Shown::AsMessage };
            reporter.send(Update::Reply(reply.in_file(&self.setup.builder.cache, Command::Check)?));
        }
        Ok(())
    }

    fn report(&self, outcome: &Outcome, time_out: Option<&TimeOut>) -> Value {
        let problem = self.problem;
        let check = json::check(problem, outcome).with_time_out(problem, time_out);
        let check = check.with_samples_only(self.is_in_mock);
        json!(json::versioned(check.with_failures(problem, outcome, &self.failed)))
    }
}
