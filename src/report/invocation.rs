//! Tells the user how to take the next step: a command, a key or an editor action.

use std::path::{Path, PathBuf};

use super::page::is_harmful;
use crate::practice::Practice;
use crate::problem::{Notation, Problem};
use crate::value::{Type, Value};

/// Where the user reads a report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    Shell,
    Watch,
    /// An editor that offers the language server's commands as code lenses and code actions.
    Editor,
    /// An editor extension that shows results itself, with a button for every next step.
    Extension,
}

/// How kata was invoked, as far as the next step depends on it.
pub struct Invocation<'a> {
    pub interface: Interface,
    pub packs: &'a [PathBuf],
    /// The file, or `--reference`, and any flags that change how it is built.
    pub solution: Vec<String>,
    /// Whether commands default to this problem and file, so that neither has to be named.
    pub is_current: bool,
}

impl<'a> Invocation<'a> {
    /// For a shell command that has no solution file.
    pub fn new(packs: &'a [PathBuf]) -> Self {
        Invocation { interface: Interface::Shell, packs, solution: Vec::new(), is_current: false }
    }

    pub fn on(
        interface: Interface,
        packs: &'a [PathBuf],
        practice: &Practice,
        problem: &Problem,
        file: &Path,
    ) -> Self {
        // A path that starts with a hyphen would read as a flag.
        let prefix = if file.to_string_lossy().starts_with('-') { "./" } else { "" };
        let current = practice.standings().ok().and_then(|standings| standings.current);
        let is_current = current.as_ref() == Some(&problem.id)
            && practice.file_in_hand(problem).as_deref() == Some(file);
        let solution = vec![format!("{prefix}{}", file.display())];
        Invocation { interface, packs, solution, is_current }
    }

    pub(super) fn why(&self, problem: &Problem) -> String {
        match self.interface {
            Interface::Shell => self.on_solution("why", problem),
            Interface::Watch => "press w".to_owned(),
            Interface::Editor | Interface::Extension => "choose Why".to_owned(),
        }
    }

    pub(super) fn fix(&self, problem: &Problem) -> String {
        match self.interface {
            Interface::Extension => "choose Show the fix".to_owned(),
            _ => self.on_solution("why", problem) + " --fix",
        }
    }

    pub(super) fn hint(&self, problem: &Problem) -> String {
        match self.interface {
            Interface::Shell => {
                // `hint` takes the file, but none of the flags.
                let solution = self.solution.iter().take(1).cloned().collect();
                Invocation { solution, ..*self }.on_solution("hint", problem)
            }
            Interface::Watch => "press h".to_owned(),
            Interface::Editor | Interface::Extension => "choose Hint".to_owned(),
        }
    }

    pub(super) fn challenge(&self, problem: &Problem) -> String {
        match self.interface {
            Interface::Extension => "choose Challenge".to_owned(),
            _ => self.on_solution("check", problem) + " --challenge",
        }
    }

    /// A whole sentence on how to start the next problem.
    pub(super) fn next_problem(&self) -> &'static str {
        match self.interface {
            Interface::Shell => "`kata next` starts the next problem.",
            Interface::Watch => "Press n for the next problem.",
            Interface::Editor | Interface::Extension => "Choose Next problem to continue.",
        }
    }

    /// Leaves out the problem and the file if they are the defaults.
    fn on_solution(&self, subcommand: &str, problem: &Problem) -> String {
        if self.is_current && self.packs.is_empty() && self.solution.len() == 1 {
            return format!("kata {subcommand}");
        }
        self.command(subcommand, &problem.id, self.solution.iter().cloned())
    }

    pub(super) fn check_input(&self, problem: &Problem, input: &[Value]) -> String {
        let inputs =
            assignments(problem, input).flat_map(|assignment| ["--input".to_owned(), assignment]);
        self.command("check", &problem.id, self.solution.iter().cloned().chain(inputs))
    }

    pub(super) fn run(&self, problem: &Problem, input: &[Value]) -> String {
        let inputs = assignments(problem, input);
        self.command("run", &problem.id, self.solution.iter().cloned().chain(inputs))
    }

    /// The command that makes the solution the problem's reference.
    pub(super) fn adopt(&self, problem: &Problem) -> String {
        let from = ["--from".to_owned()].into_iter().chain(self.solution.clone());
        self.command("new", &problem.id, from)
    }

    pub(super) fn check_case(&self, problem: &Problem, name: &str) -> String {
        let case = if name.starts_with('-') {
            vec![format!("--case={name}")]
        } else {
            vec!["--case".to_owned(), name.to_owned()]
        };
        self.command("check", &problem.id, self.solution.iter().cloned().chain(case))
    }

    pub(super) fn add_case(&self, problem: &Problem, input: &[Value]) -> String {
        self.command("add-case", &problem.id, assignments(problem, input))
    }

    pub(super) fn verify(&self, id: &str) -> String {
        self.command("verify", id, std::iter::empty())
    }

    fn command(&self, subcommand: &str, id: &str, rest: impl Iterator<Item = String>) -> String {
        let packs =
            self.packs.iter().flat_map(|pack| ["--pack".to_owned(), pack.display().to_string()]);
        let words =
            ["kata", subcommand, id].map(str::to_owned).into_iter().chain(rest).chain(packs);
        let quoted = words.map(|word| {
            // `shlex` would also quote a plain `n=4`, which needs no quotes.
            let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "=_-".contains(c));
            match shlex::try_quote(&word) {
                Ok(quoted) if word.is_empty() || !is_plain => quoted.into_owned(),
                _ => word,
            }
        });
        quoted.collect::<Vec<_>>().join(" ")
    }
}

/// Writes a grid in the short form `AB/CD`. Returns None if JSON is short enough, or if the short
/// form would not parse back to the same grid.
fn as_rows(notation: &Notation, grid: &Value) -> Option<String> {
    let is_long =
        notation.ty.is_grid() && (notation.ty.scalar() == Type::Char || grid.scalar_count() > 12);
    let row = |row: &Value| row.items().iter().map(Value::bare).collect::<String>();
    let text = grid.rows().iter().map(row).collect::<Vec<_>>().join("/");
    let is_plain = text.chars().all(|c| c.is_ascii_graphic() && c != '@');
    (is_long && is_plain && notation.reader().text(&text).as_ref() == Ok(grid)).then_some(text)
}

fn assignments(problem: &Problem, input: &[Value]) -> impl Iterator<Item = String> {
    problem.params.iter().zip(input).map(|(param, value)| {
        // Control characters and unusual spaces would not survive copy and paste, so escape them.
        let escape = |c: char| {
            if is_harmful(c) || c.is_whitespace() && c != ' ' {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.into()
            }
        };
        let text = as_rows(&param.notation, value)
            .unwrap_or_else(|| value.to_string().chars().map(escape).collect());
        format!("{}={text}", param.name)
    })
}
