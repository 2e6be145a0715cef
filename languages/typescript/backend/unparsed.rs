//! Decides whose fault it is when the grammar cannot parse a file: the file's, or the grammar's.
//!
//! Node 22.13 and later have a TypeScript parser, which decides. With an older Node, the file is stripped as far as
//! possible and compiled as JavaScript. A syntax error is then blamed on the file, unless it is at something that could
//! be leftover TypeScript.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::super::LANGUAGE;
use super::strip::{
    Doubt, Stripped, Unmatched, is_word_character, length_in_angle_brackets, skip_blanks, strip,
};
use crate::problem::Source;
use crate::process::Runner;
use crate::program::backend::Toolchain;
use crate::program::languages::javascript::backend::JavaScript;
use crate::program::{CompileError, Diagnostic};

const TYPESCRIPT_WORDS: &str = "\
    abstract accessor as declare enum export implements import interface module namespace override private \
    protected public readonly satisfies type";

/// What `harness/syntax.cjs` reports.
#[derive(Deserialize)]
struct Report {
    typescript: Parsed,
    /// None if our own stripping of the file compiles.
    javascript: Option<SyntaxError>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Parsed {
    /// This Node has no parser of TypeScript.
    Unknown,
    Stripped(String),
    /// It is valid, but has an enum or the like, which Node does not strip.
    Valid,
    Invalid(SyntaxError),
}

/// The line and column are counted from 1, and are 0 if unknown.
#[derive(Deserialize)]
struct SyntaxError {
    line: usize,
    column: usize,
    message: String,
}

/// The JavaScript to run. The outer error says that `kata` cannot read the file, which is no verdict.
pub fn settle(
    toolchain: &JavaScript,
    runner: &Runner,
    source: &Source,
    stripped: Stripped,
) -> Result<Result<String, CompileError>> {
    let Stripped { javascript, doubt } = stripped;
    let (line, is_contained, unmatched) = match doubt {
        None => return Ok(Ok(javascript)),
        Some(Doubt::Decorator { line }) => bail!(
            "{} has a decorator, which kata cannot run. Call the decorating function yourself.",
            source.at_line(Some(line))
        ),
        Some(Doubt::Unparsed { line, is_contained, unmatched }) => (line, is_contained, unmatched),
    };
    let report = ask(toolchain, runner, &source.text, &javascript)?;
    let error = match (report.typescript, report.javascript, unmatched) {
        (_, None, _) if is_contained => return Ok(Ok(javascript)),
        (Parsed::Invalid(error), ..) => error,
        (Parsed::Stripped(text), ..) => {
            // Node leaves `import` and `export` as they are.
            let again = strip(LANGUAGE.grammar, &text);
            return Ok(Ok(if again.doubt.is_none() { again.javascript } else { text }));
        }
        (Parsed::Valid, ..) => bail!(
            "kata cannot read the TypeScript at {}, though it is valid. Write it another way.",
            source.at_line(Some(line))
        ),
        (_, Some(error), _) if !may_be_typescript(&source.text, &javascript, &error) => error,
        (.., Some(Unmatched { bracket, line })) => SyntaxError {
            line,
            column: 0,
            message: format!("this line's `{bracket}` is not matched"),
        },
        _ => bail!(
            "kata cannot read the TypeScript at {}. Look for a syntax error there; if there is none, \
             write it another way. With Node 22.13 or later, kata can tell which it is.",
            source.at_line(Some(line))
        ),
    };
    let column = source.column_from(error.line, error.column, char::len_utf16);
    let error = Diagnostic::at(source, error.line, column, &error.message);
    Ok(Err(CompileError::of_errors(source, vec![error])))
}

fn ask(
    toolchain: &JavaScript,
    runner: &Runner,
    typescript: &str,
    javascript: &str,
) -> Result<Report> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let script = LANGUAGE.harness().text("syntax.cjs");
    for (name, text) in [("syntax.cjs", script), ("file.ts", typescript), ("file.js", javascript)] {
        fs::write(folder.path().join(name), text)?;
    }
    let mut command = Command::new(&toolchain.node);
    command.arg("syntax.cjs").env("OPENSSL_CONF", "/dev/null");
    let run = runner.run_confined(command, &toolchain.access(), folder.path())?;
    ensure!(run.status.success(), "Node could not check the file's syntax {}", run.account());
    Ok(serde_json::from_slice(&fs::read(folder.path().join("report.json"))?)?)
}

/// Whether an error in the stripped text may be only a piece of TypeScript that is still in it.
fn may_be_typescript(typescript: &str, javascript: &str, error: &SyntaxError) -> bool {
    let Some(at) = offset_of(javascript, error) else { return true };
    let (before, here) = javascript.split_at(at);
    // With these messages, Node may point at a token before the one that it did not expect.
    let points_early = ["missing", "Missing", "Malformed", "Invalid", "Single"]
        .iter()
        .any(|start| error.message.starts_with(start));
    let rest_of_line = here.lines().next().unwrap_or_default();
    let starts_later = || {
        let mut places = rest_of_line.char_indices().map(|(offset, _)| at + offset);
        places.any(|place| starts_typescript(&javascript[..place], &javascript[place..]))
    };
    // The grammar may have taken too little for a type, or too much.
    let blanks = |text: &str| text.len() - text.trim_end().len();
    let follows_type =
        offset_of(typescript, error).is_none_or(|at| blanks(&typescript[..at]) != blanks(before));
    starts_typescript(before, here)
        || points_early && starts_later()
        || is_keyword(last_word(before))
        || is_in_angle_brackets(javascript, at)
        || follows_type && ["", "extends", "is"].contains(&first_word(here))
}

fn starts_typescript(before: &str, here: &str) -> bool {
    let Some(ty) = here.strip_prefix(':') else {
        let is_whole_word = !before.ends_with(is_word_character);
        return here.starts_with(['<', '>', '!', '?', '@'])
            || is_whole_word && is_keyword(first_word(here));
    };
    let owner = before.trim_end();
    !owner.ends_with(['(', '[', '{', ',', ';', ':', '.', '=', '&', '|'])
        && !["const", "let", "var", "return"].contains(&last_word(owner))
        && !skip_blanks(ty).starts_with(['=', ',', ';', ':', '.', ')'])
}

/// As at the `]` of `f<number[]>(x)`.
fn is_in_angle_brackets(text: &str, at: usize) -> bool {
    text[..at].match_indices('<').any(|(start, _)| {
        length_in_angle_brackets(&text[start..]).is_some_and(|length| at <= start + length)
    })
}

fn is_keyword(word: &str) -> bool {
    TYPESCRIPT_WORDS.split(' ').any(|keyword| keyword == word)
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_word_character(c)).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.trim_end().rsplit(|c| !is_word_character(c)).next().unwrap_or_default()
}

fn offset_of(text: &str, error: &SyntaxError) -> Option<usize> {
    let start: usize =
        text.split_inclusive('\n').take(error.line.checked_sub(1)?).map(str::len).sum();
    let (wanted, mut column) = (error.column.checked_sub(1)?, 0);
    let reached = text[start..].char_indices().find(|(_, c)| {
        column += c.len_utf16();
        column > wanted
    });
    Some(reached.map_or(text.len(), |(offset, _)| start + offset))
}
