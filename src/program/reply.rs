//! Reads a harness's replies. Apart from an answer, a reply is text with a NUL between its fields.

use anyhow::{Result, bail};

use super::{CompileError, Diagnostic, Failure, Language, StackFrame};
use crate::problem::Source;
use crate::process::{Exceeded, Frame, Limits, Run, SANDBOX_ADVICE};
use crate::value::wire::{self, DecodeError};
use crate::value::{Signature, Value};
use crate::wording::clip;

const ANSWER: u8 = b'A';
/// A sentence that says what was returned instead.
const WRONG_TYPE: u8 = b'W';
/// A message, then `LINE FUNCTION` for each frame.
const CRASH: u8 = b'C';
/// The file failed as it loaded. The fields are those of [`CRASH`].
const UNLOADED: u8 = b'U';
/// The name of a module that is not installed, then the frames.
const MISSING_MODULE: u8 = b'N';
/// `syntax LINE COLUMN MESSAGE`, `missing NAME...` or `signature LINE PARAMS [DECLARATION]`.
const COMPILE_ERROR: u8 = b'R';
/// The exit code that the solution asked for.
const EXITED: u8 = b'X';
/// The fields are those of [`CRASH`], if the harness knows them.
const STACK_OVERFLOW: u8 = b'O';
pub(super) const OUT_OF_MEMORY: u8 = b'M';
/// The call ran out of CPU time or of steps.
pub(super) const TIME_UP: u8 = b'T';
pub(super) const LOAD_FAILED: u8 = b'H';
/// The addresses of the calls in progress, or a runtime's report of them, which the backend turns into lines.
pub(super) const BACKTRACE: u8 = b'B';
/// A piece of what a tracer sends.
const TRACE: u8 = b'V';
const MAX_FIELDS: usize = 200;

/// Reads the replies of one solution.
pub(super) struct Replies<'a> {
    pub language: &'static Language,
    pub source: &'a Source,
    pub signature: &'a Signature,
    pub is_confined: bool,
}

impl Replies<'_> {
    pub(super) fn result(&self, run: &Run, limits: Limits) -> Result<Result<Value, Failure>> {
        let reply = run.replies.iter().find(|frame| frame.tag != BACKTRACE);
        let fields = reply.filter(|frame| frame.tag != ANSWER).map(fields).unwrap_or_default();
        let first = fields.first().cloned().unwrap_or_default();
        let frames = || -> Vec<StackFrame> {
            fields.iter().skip(1).filter_map(|frame| StackFrame::parse(frame)).collect()
        };
        Ok(Err(match (reply.map(|frame| frame.tag), run.exceeded) {
            (Some(COMPILE_ERROR), _) => Failure::DoesNotCompile(self.compile_error(&fields).into()),
            (Some(STACK_OVERFLOW), _) => Failure::stack_overflow(&frames()),
            (Some(OUT_OF_MEMORY), _) => Failure::Exceeded(Exceeded::Memory),
            (Some(CRASH), _) => Failure::Crash { message: first, frames: frames() },
            (Some(UNLOADED), _) => Failure::Unloaded { message: first, frames: frames() },
            (Some(MISSING_MODULE), _) => Failure::MissingModule { module: first, frames: frames() },
            (Some(TIME_UP), _) => Failure::Exceeded(Exceeded::Cpu),
            (_, Some(exceeded)) => Failure::Exceeded(exceeded),
            _ if run.cpu > limits.cpu => Failure::Exceeded(Exceeded::Cpu),
            (Some(WRONG_TYPE), _) => Failure::WrongType(first),
            (Some(EXITED), _) => Failure::Exited(first.parse().unwrap_or(1)),
            (Some(LOAD_FAILED), _) => match first.split_once("undefined symbol: ") {
                Some((_, symbol)) => Failure::crash(format!(
                    "uses `{symbol}`, which is declared but defined nowhere"
                )),
                None if self.is_confined && first.contains("cannot open shared object") => bail!(
                    "cannot load a library that the solution needs: {first}\n\
                     If that file exists, the sandbox is keeping the toolchain from it. {SANDBOX_ADVICE}"
                ),
                None => bail!("cannot load the built solution: {first}"),
            },
            _ => {
                let ended = || Err(Failure::of_exit(run.exit));
                return Ok(reply.map_or_else(ended, |frame| self.answer(frame)));
            }
        }))
    }

    pub(super) fn answer(&self, frame: &Frame) -> Result<Value, Failure> {
        match (frame.tag, wire::decode(&frame.payload, self.signature.answer_type())) {
            (ANSWER, Ok(answer)) => Ok(answer),
            (ANSWER, Err(DecodeError::TooManySequences)) => {
                Err(Failure::Exceeded(Exceeded::Replies))
            }
            (ANSWER, Err(DecodeError::Cycle)) => Err(Failure::WrongType(
                "the answer is not a tree: it has a cycle, where a node leads back to itself"
                    .to_owned(),
            )),
            _ => Err(Failure::crash(
                "wrote to the file descriptor on which kata receives the answer",
            )),
        }
    }

    fn compile_error(&self, fields: &[String]) -> CompileError {
        let Replies { language, source, signature, .. } = self;
        let number = |position: usize| fields.get(position).and_then(|field| field.parse().ok());
        match fields.first().map(String::as_str) {
            Some("missing") => CompileError::missing_function(
                language,
                source,
                signature,
                fields[1..].iter().map(String::as_str),
            ),
            Some("signature") => {
                let place = source.at_line(number(1).filter(|line| *line > 0));
                let found = fields.get(3).cloned();
                CompileError::wrong_signature(language, place, signature, number(2), found)
            }
            _ => {
                let message = fields.get(3).map_or("", String::as_str);
                let error =
                    Diagnostic::at(source, number(1).unwrap_or(0), number(2).unwrap_or(0), message);
                CompileError::of_errors(source, vec![error])
            }
        }
    }
}

/// Removes the tracer's frames from the replies, and returns their bytes.
pub(super) fn take_trace(run: &mut Run) -> Vec<u8> {
    run.replies.extract_if(.., |frame| frame.tag == TRACE).flat_map(|frame| frame.payload).collect()
}

fn fields(frame: &Frame) -> Vec<String> {
    let fields = frame.payload.split(|byte| *byte == 0).take(MAX_FIELDS);
    fields.map(|field| clip(&String::from_utf8_lossy(field), 500)).collect()
}
