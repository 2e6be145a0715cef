//! The context that every subcommand gets, and the printing of results and errors.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use clap::ValueEnum;
use serde::Serialize;

use crate::grading::Assignment;
use crate::practice::{Practice, Standings};
use crate::problem::{Catalogue, Notes, Problem, ProblemError, Verdict};
use crate::report::{self, Interface, Invocation, Line, Page, Style, json};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
    Html,
}

/// The exit status. When results are combined, the greatest status wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    AllWell = 0,
    NotAccepted = 1,
    Trouble = 2,
}

impl Status {
    pub(super) fn of(verdict: Verdict) -> Status {
        if verdict == Verdict::Accepted { Status::AllWell } else { Status::NotAccepted }
    }
}

pub struct Context<'a> {
    pub catalogue: Catalogue,
    pub packs: &'a [PathBuf],
    pub practice: Practice,
    pub format: Format,
}

impl<'a> Context<'a> {
    pub fn invocation(&self) -> Invocation<'a> {
        Invocation::new(self.packs)
    }

    pub fn invocation_on(
        &self,
        problem: &Problem,
        file: &Path,
        is_wrapping: bool,
    ) -> Invocation<'a> {
        let mut invocation =
            Invocation::on(Interface::Shell, self.packs, &self.practice, problem, file);
        invocation.solution.extend(is_wrapping.then(|| "--no-overflow-checks".to_owned()));
        invocation
    }

    /// Reads the assignment, if a file is given, and returns it with a catalogue that includes the
    /// assignment's pack.
    pub fn with_assignment(&self, file: Option<&Path>) -> Result<(Option<Assignment>, Catalogue)> {
        let assignment = file.map(Assignment::read).transpose()?;
        let catalogue =
            self.catalogue.with_pack(assignment.as_ref().and_then(|it| it.pack.as_deref()))?;
        catalogue.ensure_packs_are_used()?;
        Ok((assignment, catalogue))
    }

    /// Reads the history, and warns of any damaged lines.
    pub fn standings(&self) -> Result<Standings> {
        let standings = self.practice.standings()?;
        report::practice::damage(&self.practice.history(), &standings.damage)
            .iter()
            .for_each(|damage| warn(damage));
        Ok(standings)
    }

    pub fn named_or_current(&self, id: Option<&str>) -> Result<Problem> {
        let current = if id.is_some() { None } else { self.practice.standings()?.current };
        self.catalogue.load(
            id.or(current.as_deref()).context("name a problem, or begin one with `kata start`")?,
        )
    }

    /// Prints the text or the JSON, according to `--format`.
    pub fn emit<T: Serialize>(
        &self,
        text: impl FnOnce() -> Page,
        document: impl FnOnce() -> T,
    ) -> Result<()> {
        match self.format {
            Format::Json => print(json::document(document())?),
            _ => print(text()),
        }
    }

    /// Prints one part of a long text report. It does nothing for JSON, which is printed at the
    /// end.
    pub fn emit_part(&self, write: impl FnOnce(&mut Page)) -> Result<()> {
        if self.format == Format::Json {
            return Ok(());
        }
        print(Page::written(write))
    }
}

/// `takes_reference` says that the command has the flag `--reference`.
pub fn no_file(problem: &Problem, takes_reference: bool) -> anyhow::Error {
    let other =
        if takes_reference { "name your file, or pass --reference" } else { "or name your file" };
    anyhow!("practice/ has no file for {0}; run `kata start {0}`, {other}", problem.id)
}

/// A closed pipe, as in `kata list | head`, is not an error.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

fn complain(kind: &str, message: &str) {
    let _ = io::stderr().write_all(report::on_stderr(kind, message).to_string().as_bytes());
}

pub fn warn(message: &str) {
    complain("warning", message);
}

/// Warns if some of the problem's cases or code are being ignored, since that may change verdicts.
pub fn warn_of_unused_files(problem: &Problem) {
    report::warnings::on_verdicts(problem).iter().for_each(|warning| warn(warning));
}

/// The problem's notes. If they cannot be read, this only warns, so the solution is still shown.
pub fn notes(problem: &Problem) -> Option<Notes> {
    problem.notes().unwrap_or_else(|error| {
        warn(&format!("the notes are left out: {error}"));
        None
    })
}

/// Asks a question and returns the line that the user types, or None at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    write!(io::stderr(), "{} ", Line::of(Style::Plain, question))?;
    let reply = io::stdin().lines().next().transpose()?;
    if reply.is_none() {
        writeln!(io::stderr())?;
    }
    Ok(reply)
}

/// Reports the broken problems that a command had to skip, and returns the exit status for them.
pub fn report_broken(broken: &[(String, ProblemError)]) -> Status {
    broken.iter().for_each(|(_, fault)| complain("error", &report::cause(&fault.clone().into())));
    if broken.is_empty() { Status::AllWell } else { Status::Trouble }
}

pub fn fail(error: &anyhow::Error, format: Format) -> Status {
    let message = report::cause(error);
    complain("error", &message);
    if let (Format::Json, Ok(document)) = (format, json::document(json::error(&message))) {
        let _ = print(document);
    }
    Status::Trouble
}
