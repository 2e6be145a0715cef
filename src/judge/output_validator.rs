//! Runs a checker that is a whole program, as Kattis's problem package format defines it.

use std::fs::{self, File};

use anyhow::{Context, Result};

use super::helper::Helper;
use super::{Example, Explanation, limits};
use crate::problem::{MAX_SOURCE_BYTES, Problem, ProblemError, Source};
use crate::program::Failure;
use crate::value::Value;
use crate::wording::clip;

const RIGHT: i32 = 42;
const WRONG: i32 = 43;
/// The files that a validator may write in its feedback folder. The first that has any text gives the reason.
const MESSAGES: [&str; 2] = ["teammessage.txt", "judgemessage.txt"];

/// Why it rejects the output, if it does.
pub fn rejection(
    problem: &Problem,
    validator: &mut Helper<'_>,
    example: &Example,
    output: &Value,
) -> Result<Option<Explanation>> {
    let limits = validator.scaled(limits::GENEROUS)?;
    let program = validator.program()?;
    let folder = tempfile::tempdir_in(program.scratch_folder()?)?;
    let [input, answer, feedback] =
        ["input", "answer", "feedback/"].map(|name| folder.path().join(name));
    let prepare = || {
        example.input[0].write_lines(File::create(&input)?)?;
        example.expected.write_lines(File::create(&answer)?)?;
        fs::create_dir(&feedback)
    };
    prepare().context("cannot write the output validator's files in the temporary folder")?;
    let paths = [&input, &answer, &feedback].map(|path| path.display().to_string());
    let call = program.call_with_arguments(
        output,
        &[&paths[..], &problem.output.validator_args].concat(),
        limits,
    )?;
    let code = match call.result {
        Err(Failure::Exited(RIGHT)) => return Ok(None),
        Err(Failure::Exited(WRONG)) => {
            let written = MESSAGES
                .iter()
                .filter_map(|name| Source::read(&feedback.join(name), MAX_SOURCE_BYTES).ok());
            let mut messages = written.map(|file| file.text).chain([call.prints.head()]);
            let message = messages.find(|text| !text.trim().is_empty());
            let message = message.as_deref().unwrap_or("the output validator rejects it");
            let sentence = clip(&message.split_whitespace().collect::<Vec<_>>().join(" "), 400);
            return Ok(Some(Explanation { sentence, marks: Vec::new() }));
        }
        Err(Failure::Exited(code)) => code,
        Ok(_) => 0,
        Err(failure) => return Err(validator.failed(&example.input, &failure, limits)),
    };
    let cause = format!(
        "it exits with {code} on {}, but must exit with {RIGHT} for a right output or {WRONG} for a wrong one. {}",
        problem.describe(&example.input),
        clip(call.prints.tail().trim(), 300)
    );
    Err(ProblemError::new(validator.source.place(), cause.trim_end()).into())
}
