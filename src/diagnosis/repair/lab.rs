//! Builds and runs edited copies for the search, and counts the work that this takes.
//!
//! Work is estimated from counts of builds, calls and steps, never from the clock. So a file gets the same findings
//! however busy the machine is. One unit is about a millisecond of one core.

use anyhow::Result;

use crate::diagnosis::{Behaviour, Probe, Screen};
use crate::judge::{ProblemCode, Subject, limits};
use crate::problem::Source;
use crate::program::{BuildOptions, Failure, Language};
use crate::syntax::{Splice, Tree, Work};
use crate::value::{Input, Value};

/// A call that terminates is assumed to use this fraction of its step limit.
const USUAL_SHARE: f64 = 1.0 / 25.0;
/// The work charged for a full check with its second search, and the extra charge if the check times out.
const CHECK_WORK: f64 = 1_500.0;
const TIME_OUT_WORK: f64 = 3_000.0;
/// The work charged for an edit that exhausts memory or time in few steps, as by doubling a string in each call.
const COSTLY_WORK: f64 = 1_000.0;
/// A wrong answer can be far longer than the right one, and has to be sent and compared.
const SCALARS_PER_UNIT: f64 = 2_000.0;

#[derive(Clone)]
pub(super) struct Crash {
    pub input: Input,
    /// Counted from 1, in the text that was run.
    pub line: Option<usize>,
    pub error: String,
}

pub(super) struct Lab<'l, 'p> {
    pub code: &'l mut ProblemCode<'p>,
    /// The learner's own file.
    pub subject: &'l Subject<'l>,
    language: &'static Language,
    pub prices: Work,
    pub work: f64,
}

impl<'l, 'p> Lab<'l, 'p> {
    pub fn new(code: &'l mut ProblemCode<'p>, subject: &'l Subject<'l>) -> Result<Self> {
        let language = Language::of(subject.source)?;
        Ok(Lab { code, subject, language, prices: language.grammar.work(), work: 0.0 })
    }

    pub fn original(&self) -> &'l str {
        &self.subject.source.text
    }

    pub fn is_program(&self) -> bool {
        self.code.problem.is_program()
    }

    pub fn is_compiled(&self) -> bool {
        self.language.grammar.is_compiled()
    }

    pub fn parse<'t>(&self, text: &'t str) -> Tree<'t> {
        Tree::parse(self.language.grammar, text)
    }

    pub fn source(&self, text: &str) -> Source {
        Source { text: text.to_owned(), ..self.subject.source.clone() }
    }

    /// The options for a normal build of an edited copy, which must not be built as the file being edited.
    pub fn copy_options(&self) -> BuildOptions<'l> {
        BuildOptions { editing: None, ..self.subject.options }
    }

    /// One build of `text`, in which a call can choose any of the `edits`.
    pub fn build(&mut self, text: &str, edits: &[&[Splice]]) -> Result<Screen> {
        self.work += self.prices.build + self.prices.variant * edits.len() as f64;
        let source = self.source(text);
        Screen::new(self.code, &Subject { source: &source, ..*self.subject }, edits, true)
    }

    /// Like [`Lab::build`], but reuses the build of `screen`. Each variant is a set of that screen's edits.
    pub fn combine(&mut self, screen: &Screen, sets: &[Vec<usize>]) -> Screen {
        self.work += self.prices.start;
        screen.combined(sets)
    }

    /// For each of these edits, what it does on each probe.
    pub fn run(
        &mut self,
        screen: &mut Screen,
        edits: &[usize],
        probes: &[Probe],
    ) -> Result<Vec<Vec<Behaviour>>> {
        let costly = screen.costly_edits();
        let rows = screen.run(self.code, edits, &Vec::from_iter(probes))?;
        self.work += COSTLY_WORK * (screen.costly_edits() - costly) as f64;
        let call = if self.is_program() { self.prices.program_call } else { self.prices.call };
        let made = rows.iter().zip(edits).filter(|(_, edit)| screen.holds(**edit));
        for (behaviour, probe) in made.flat_map(|(row, _)| row.iter().zip(probes)) {
            let share = if *behaviour == Behaviour::OutOfSteps { 1.0 } else { USUAL_SHARE };
            self.work += call + share * f64::from(probe.steps) / self.prices.steps_per_unit;
            self.work +=
                behaviour.wrong_answer().map_or(0, Value::scalar_count) as f64 / SCALARS_PER_UNIT;
        }
        Ok(rows)
    }

    /// For each of these edits, what it does on one probe.
    pub fn run_on(
        &mut self,
        screen: &mut Screen,
        edits: &[usize],
        probe: Probe,
    ) -> Result<Vec<Behaviour>> {
        Ok(self.run(screen, edits, &[probe])?.into_iter().flatten().collect())
    }

    /// How `text` crashes on an input. This needs a normal build, since variants report no line and no error.
    pub fn crash(&mut self, text: &str, input: &Input) -> Result<Option<Crash>> {
        self.work += self.prices.build;
        let (problem, options) = (self.code.problem, self.copy_options());
        let Ok(mut program) =
            self.code.builder.build(&self.source(text), &problem.signature, options)?
        else {
            return Ok(None);
        };
        let limits = limits::probe(limits::for_language(problem, self.language));
        let failure = program.call(input, limits)?.result.err();
        // These limits are tighter than a check's, so exceeding one does not show a fault in the file.
        let failure = failure.filter(|it| !matches!(it, Failure::Exceeded(_)));
        Ok(failure.map(|it| Crash {
            input: input.clone(),
            line: it.line(),
            error: it.describe(limits),
        }))
    }

    pub fn count_check(&mut self, has_timed_out: bool) {
        self.work +=
            self.prices.build + CHECK_WORK + if has_timed_out { TIME_OUT_WORK } else { 0.0 };
    }
}
