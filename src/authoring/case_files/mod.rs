//! Reads many cases from one file: JSON, CSV, pasted examples, grids, or one value on each line.

mod grids;
mod json;
mod pasted;
mod table;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use self::pasted::{Pasted, examples, plain_lines};
use super::NewCase;
use crate::problem::{MAX_SPEC_BYTES, Notation, Problem, Source, Tier};
use crate::value::{Type, Value};
use crate::wording::{count, quote, same_name, suggestion};

const MAX_CASES: usize = 10_000;
const ANSWER_NAMES: [&str; 7] =
    ["expect", "expected", "expected_output", "output", "answer", "result", "solution"];
const REMARK_NAMES: [&str; 6] = ["note", "notes", "comment", "comments", "remarks", "explanation"];

pub fn read(problem: &Problem, path: &Path) -> Result<Vec<NewCase>> {
    ensure!(
        !path.is_dir(),
        "{} is a folder; give one file. A program's pairs of files can be copied into its cases/",
        path.display()
    );
    let mut file = Source::open(path, MAX_SPEC_BYTES)?;
    file.text = file.text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{1a}', "");
    // Markdown fences are blanked, not removed, so that line numbers stay the same.
    file.text = file
        .text
        .split('\n')
        .map(|line| if line.starts_with("```") { "" } else { line })
        .collect::<Vec<_>>()
        .join("\n");
    if let Some(at) = file.text.find(['\u{fffd}', '\0']) {
        bail!("{}: this is not valid UTF-8; save the file as UTF-8 text", file.at_offset(at));
    }
    let pasted = examples(&file)?;
    let cases = if let Some(cases) = json::read(problem, &file)? {
        cases
    } else if !pasted.is_empty() {
        pasted.iter().map(|example| example.case(problem)).collect::<Result<_>>()?
    } else if let Some(cases) = table::read(problem, &file)? {
        cases
    } else if takes_one_grid(problem) {
        grids::read(problem, &file)?
    } else {
        line_by_line(problem, &file)?
    };
    ensure!(!cases.is_empty(), "{} holds no cases", file.label);
    ensure!(
        cases.len() <= MAX_CASES,
        "{} holds {}, and the limit is {MAX_CASES}",
        file.label,
        count(cases.len(), "case")
    );
    Ok(cases)
}

fn takes_one_grid(problem: &Problem) -> bool {
    matches!(&problem.params[..], [only] if only.ty().is_grid())
}

fn has_open_bracket(text: &str) -> bool {
    text.matches('[').count() > text.matches(']').count()
}

/// Reads the format of LeetCode's box for test cases: one parameter's value on each line, case
/// after case. Each line may instead be a whole case with names, such as `n = 4, k = 2`.
fn line_by_line(problem: &Problem, file: &Source) -> Result<Vec<NewCase>> {
    ensure!(
        !problem.is_program(),
        "{} holds no JSON, table or `Input:` lines. For one input, give stdin=@{0}",
        file.label
    );
    let lines = plain_lines(&file.text);
    let lines: Vec<(&String, usize)> =
        lines.iter().zip(1..).filter(|(line, _)| !line.is_empty()).collect();
    let names: Vec<&str> = problem.signature.param_names().collect();
    let is_whole = |line: &str| crate::problem::inputs::names_in(line).len() == names.len();
    if lines.iter().all(|(line, _)| is_whole(line)) {
        let pasted = |(line, number): &(&String, usize)| Pasted {
            place: file.at_line(Some(*number)),
            input: (*line).clone(),
            output: None,
        };
        return lines.iter().map(|line| pasted(line).case(problem)).collect();
    }
    let case = |lines: &[(&String, usize)]| {
        let mut row = PartialCase::new(problem, file.at_line(Some(lines[0].1)));
        for (at, (line, number)) in lines.iter().enumerate() {
            // An unquoted string with spaces could just as well be a title or a note.
            let is_bare = *problem.params[at].ty().present() == Type::String
                && names.len() > 1
                && !line.starts_with('"');
            let place = file.at_line(Some(*number));
            ensure!(
                !is_bare || !line.contains(' '),
                "{place}: put `{}` in double quotes",
                names[at]
            );
            let named = line.split_once('=').filter(|(name, _)| same_name(name.trim(), names[at]));
            row.set(Column::Param(at), named.map_or(line, |(_, value)| value.trim()))
                .with_context(|| place)?;
        }
        row.finish()
    };
    lines.chunks(names.len()).map(case).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Param(usize),
    Answer,
    Name,
    Tier,
    Hidden,
    Weight,
    /// A comment, which is ignored.
    Remark,
}

impl Column {
    fn named(problem: &Problem, name: &str) -> Result<Column> {
        let params = || problem.signature.param_names();
        let is_one_of = |names: &[&str]| names.iter().any(|known| same_name(known, name));
        Ok(match params().position(|param| same_name(param, name)) {
            Some(at) => Column::Param(at),
            None if is_one_of(&ANSWER_NAMES) => Column::Answer,
            None if is_one_of(&["name", "title"]) => Column::Name,
            None if is_one_of(&REMARK_NAMES) => Column::Remark,
            None if is_one_of(&["tier"]) => Column::Tier,
            None if is_one_of(&["hidden"]) => Column::Hidden,
            None if is_one_of(&["weight"]) => Column::Weight,
            None if is_one_of(&["input"]) && problem.params.len() == 1 => Column::Param(0),
            None => bail!(
                "{} is not a parameter of {}, and not `expected`, `name`, `tier`, `hidden` or `weight`{}",
                quote(name),
                problem.id,
                suggestion(name, params())
            ),
        })
    }
}

/// A case that is being read, one part at a time.
struct PartialCase<'p> {
    problem: &'p Problem,
    values: Vec<Option<Value>>,
    case: NewCase,
}

impl<'p> PartialCase<'p> {
    fn new(problem: &'p Problem, place: impl ToString) -> Self {
        PartialCase {
            problem,
            values: vec![None; problem.params.len()],
            case: NewCase { place: Some(place.to_string()), ..NewCase::default() },
        }
    }

    fn set(&mut self, column: Column, text: &str) -> Result<()> {
        let read = |what: &str, notation: &Notation| {
            notation.reader().text(text).map_err(|why| anyhow!("{what}: {why}"))
        };
        match column {
            Column::Param(at) => {
                let param = &self.problem.params[at];
                let name = quote(&param.name);
                ensure!(
                    self.values[at].replace(read(&name, &param.notation)?).is_none(),
                    "{name} is given twice"
                );
            }
            Column::Answer => ensure!(
                self.case.expected.replace(read("the answer", &self.problem.answer)?).is_none(),
                "the answer is given twice"
            ),
            Column::Name => {
                self.case.name =
                    Some(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned()))
            }
            Column::Remark => {}
            Column::Hidden => {
                self.case.hidden = Some(match &*text.trim_matches('"').to_lowercase() {
                    "true" | "yes" | "y" | "1" | "x" | "hidden" => true,
                    "false" | "no" | "n" | "0" => false,
                    _ => bail!("`hidden` must be true or false, not {}", quote(text)),
                })
            }
            Column::Weight => {
                let typed = text.trim_matches('"');
                // `1,5` has a decimal comma. `1,500` is ambiguous, so it is refused.
                let is_decimal = typed.split_once(',').is_some_and(|(_, rest)| rest.len() != 3);
                let number = if is_decimal { typed.replace(',', ".") } else { typed.to_owned() };
                let wrong =
                    || format!("`weight` must be a number such as 2.5, not {}", quote(text));
                self.case.weight = Some(number.parse().ok().with_context(wrong)?);
            }
            Column::Tier => {
                let tier = <Tier as clap::ValueEnum>::from_str(text.trim_matches('"'), true);
                self.case.tier = Some(tier.map_err(|_| {
                    anyhow!("{} is not a tier; choose sample, core or challenge", quote(text))
                })?);
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<NewCase> {
        let place = self.case.place.as_deref().unwrap_or_default();
        for (param, value) in self.problem.params.iter().zip(self.values) {
            let value = value.or(matches!(param.ty(), Type::Option(_)).then_some(Value::None));
            let missing = || format!("{place}: `{}` is missing", param.name);
            self.case.input.push(value.with_context(missing)?);
        }
        Ok(self.case)
    }
}
