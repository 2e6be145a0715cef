//! Why a source file cannot be called, when the file itself is the cause.

use std::fmt;
use std::os::unix::process::ExitStatusExt;

use anyhow::{Error, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::Language;
use crate::problem::{Place, Source, Verdict};
use crate::process::{MAX_TOOL_TIME, ToolRun};
use crate::value::Signature;
use crate::wording::{count, nearest};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompileError {
    /// The compiler's own errors, of which there is at least one.
    Diagnostics(Vec<Diagnostic>),
    /// A cause that one sentence explains better than the compiler does.
    Explained { place: Place, cause: String },
    /// The file breaks an assignment's rules, so it was not compiled.
    BrokenRule { place: Place, cause: String },
    MissingFunction {
        place: Place,
        name: String,
        /// A function that the file does have, whose name is close.
        similar: Option<String>,
        /// The declaration that the problem asks for.
        expected: String,
    },
    /// The function is there, but cannot be called as the problem declares.
    WrongSignature { place: Place, cause: String, expected: String, found: Option<String> },
}

/// One error of a compiler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub place: Place,
    pub message: String,
    /// Further lines that the compiler printed about it.
    pub notes: Vec<String>,
    /// The whole error with its source lines, from a compiler that lays it out well.
    pub rendered: Option<String>,
    /// The error is only that this third-party module, package, header or crate is not installed.
    pub missing_module: Option<String>,
}

pub(super) fn not_installed(module: &str) -> String {
    format!("it needs the module `{module}`, which is not installed where solutions run")
}

/// The error for a compiler or linker that failed through no fault of the source.
pub(super) fn unexplained(tool: &str, source: &Source, run: &ToolRun) -> Error {
    anyhow!("the {tool} failed for a reason that is not in {} {}", source.label, run.account())
}

impl Diagnostic {
    /// A line or column of 0 is unknown.
    pub(super) fn at(source: &Source, line: usize, column: usize, message: &str) -> Diagnostic {
        Diagnostic {
            place: Place {
                column: (column > 0).then_some(column),
                ..source.at_line((line > 0).then_some(line))
            },
            message: message.to_owned(),
            notes: Vec::new(),
            rendered: None,
            missing_module: None,
        }
    }

    /// Replaces the message with our own for a missing module, since the compiler's advice assumes a project with a
    /// build file.
    pub(super) fn for_missing(self, module: &str) -> Diagnostic {
        Diagnostic {
            message: not_installed(module),
            notes: Vec::new(),
            rendered: None,
            missing_module: Some(module.to_owned()),
            ..self
        }
    }

    /// The message, followed by the line of `source` that it is about, in rustc's layout.
    pub fn with_code(&self, source: &Source) -> String {
        if let Some(rendered) = &self.rendered {
            return rendered.clone();
        }
        let line = self.place.line.unwrap_or(0);
        let margin = " ".repeat(line.to_string().len());
        let mut text = format!("error: {}\n{margin}--> {}", self.message, self.place);
        if let Some(code) = line.checked_sub(1).and_then(|index| source.text.lines().nth(index)) {
            let pointer = self.place.column.map_or(String::new(), |column| {
                let before = code.chars().take(column - 1).map(|c| if c == '\t' { c } else { ' ' });
                before.chain(['^']).collect()
            });
            text += &format!("\n{line} | {code}\n{margin} | {pointer}");
        }
        self.notes.iter().fold(text, |text, note| text + "\n" + note)
    }
}

impl CompileError {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        if let CompileError::Diagnostics(errors) = self { errors } else { &[] }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            CompileError::BrokenRule { .. } => Verdict::BrokenRule,
            _ => Verdict::CompileError,
        }
    }

    /// The third-party module whose absence is the cause, if one is.
    pub fn missing_module(&self) -> Option<&str> {
        self.diagnostics().iter().find_map(|error| error.missing_module.as_deref())
    }

    /// The declaration that the problem asks for, where the file's does not match it.
    pub fn expected(&self) -> Option<&str> {
        match self {
            CompileError::MissingFunction { expected, .. }
            | CompileError::WrongSignature { expected, .. } => Some(expected),
            CompileError::Diagnostics(_)
            | CompileError::Explained { .. }
            | CompileError::BrokenRule { .. } => None,
        }
    }

    /// The place and the cause, on one line.
    pub fn sentence(&self) -> String {
        match self {
            CompileError::Diagnostics(errors) => {
                let more = (errors.len() > 1).then(|| format!(" (and {} more)", errors.len() - 1));
                format!("{}: {}{}", errors[0].place, errors[0].message, more.unwrap_or_default())
            }
            CompileError::Explained { place, cause }
            | CompileError::BrokenRule { place, cause }
            | CompileError::WrongSignature { place, cause, .. } => format!("{place}: {cause}"),
            CompileError::MissingFunction { place, name, similar, .. } => {
                let hint = similar
                    .as_ref()
                    .map(|near| format!(" Did you mean to give `{near}` that name?"));
                format!("{place} has no function named `{name}`.{}", hint.unwrap_or_default())
            }
        }
    }

    pub(super) fn of_errors(source: &Source, errors: Vec<Diagnostic>) -> CompileError {
        // Code copied from a web page may have non-breaking spaces, and get an error for each. Every compiler spells
        // that character differently.
        let spellings = ["\\u{a0}", "\\u00a0", "U+00A0", "\\302", "character \u{a0}"];
        let complained =
            errors.iter().any(|error| spellings.iter().any(|name| error.message.contains(name)));
        match source.text.find('\u{a0}').filter(|_| complained) {
            None => CompileError::Diagnostics(errors),
            Some(offset) => CompileError::Explained {
                place: source.at_offset(offset),
                cause:
                    "the file holds non-breaking spaces (U+00A0), which copying from a web page \
                        leaves. Replace them with ordinary spaces."
                        .to_owned(),
            },
        }
    }

    /// Interprets a failed run of a compiler. `errors` are those that it reported in the source. The source is blamed
    /// only if there are some, or if the compiler hit one of our limits. Any other failure is the outer error.
    pub(super) fn of_compiler(
        source: &Source,
        run: &ToolRun,
        errors: Vec<Diagnostic>,
    ) -> Result<CompileError> {
        if let Some(error) = CompileError::of_limit(source, run) {
            return Ok(error);
        }
        // Every compiler exits with 1 when it has read a file and found errors in it.
        ensure!(
            run.status.code() == Some(1) && !errors.is_empty(),
            unexplained("compiler", source, run)
        );
        Ok(CompileError::of_errors(source, errors))
    }

    /// `names` are the functions that the file does have.
    pub(super) fn missing_function<'a>(
        language: &Language,
        source: &Source,
        signature: &Signature,
        names: impl IntoIterator<Item = &'a str>,
    ) -> CompileError {
        // `main` may be among the language's reserved names, which `naming` would change to `main_`.
        let name = if signature.is_program() {
            signature.function.clone()
        } else {
            language.naming.name(&signature.function)
        };
        let others = names.into_iter().filter(|other| *other != name);
        CompileError::MissingFunction {
            place: source.place(),
            similar: nearest(&signature.function, others).map(str::to_owned),
            name,
            expected: language.declaration(signature),
        }
    }

    /// `taken` is how many parameters the file's function has, and `found` is its declaration.
    pub(super) fn wrong_signature(
        language: &Language,
        place: Place,
        signature: &Signature,
        taken: Option<usize>,
        found: Option<String>,
    ) -> CompileError {
        let fault = match (taken, signature.params.len()) {
            (Some(taken), passed) if taken != passed => {
                format!("takes {}, but the problem passes {passed}", count(taken, "parameter"))
            }
            _ => "does not have the signature that the problem asks for".to_owned(),
        };
        let cause = format!("`{}` {fault}.", language.naming.name(&signature.function));
        CompileError::WrongSignature {
            place,
            cause,
            expected: language.declaration(signature),
            found,
        }
    }

    /// Returns an error if the compiler hit one of our limits on time, memory or nesting. Returns None if the user's
    /// own `ulimit` may be the cause.
    pub(super) fn of_limit(source: &Source, run: &ToolRun) -> Option<CompileError> {
        if run.user_limit.is_some() {
            return None;
        }
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| run.output.contains(phrase));
        let cause = if run.timed_out || run.was_long && says(&["CPU time limit exceeded signal"]) {
            format!("the compiler did not finish within {} s", MAX_TOOL_TIME.as_secs())
        } else if says(&[
            "\nmemory allocation of ",
            ": out of memory allocating",
            "File size limit exceeded signal",
        ]) || run.status.signal() == Some(libc::SIGXFSZ)
        {
            "the compiler exceeded its memory limit or its file size limit".to_owned()
        } else if says(&["unexpectedly overflowed its stack", "\njava.lang.StackOverflowError"]) {
            "the code nests too deeply for the compiler".to_owned()
        } else {
            return None;
        };
        Some(CompileError::Explained { place: source.place(), cause: format!("{cause}.") })
    }
}

/// One line.
impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence())?;
        self.expected().map_or(Ok(()), |expected| write!(f, " Expected `{expected}`."))
    }
}
