//! Keeps a crafted file from hanging or crashing `kata` in the parser.
//!
//! On text such as `a<a<a<…`, the parser's time and memory grow with the square of its length. Nearly all of
//! that is spent in one step, between two calls of its progress callback, so it cannot be stopped from inside.
//! A long text is therefore first parsed by another `kata` process, under limits.

use std::collections::HashMap;
use std::io;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use super::Grammar;
use crate::process::own_copy_is_killed;

/// The subprocess is `kata --parse-trial EXTENSION`, and reads the text from its standard input.
const ARGUMENT: &str = "--parse-trial";
const SAFE_BYTES: usize = 4 << 10;
const MAX_CPU: Duration = Duration::from_secs(3);
const MAX_MEMORY_BYTES: u64 = 1 << 30;
const MAX_REMEMBERED: usize = 10_000;

pub(super) fn is_too_hard(grammar: &Grammar, text: &str) -> bool {
    static KNOWN: LazyLock<Mutex<HashMap<(&str, blake3::Hash), bool>>> =
        LazyLock::new(Mutex::default);
    if text.len() <= SAFE_BYTES {
        return false;
    }
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (grammar.extensions[0], blake3::hash(text.as_bytes()));
    if let Some(&answer) = known().get(&key) {
        return answer;
    }
    // If the subprocess cannot be started, assume that the text is safe.
    let Ok(answer) = own_copy_is_killed(&[ARGUMENT, key.0], text, MAX_CPU, MAX_MEMORY_BYTES) else {
        return false;
    };
    let mut known = known();
    if known.len() == MAX_REMEMBERED {
        known.clear();
    }
    known.insert(key, answer);
    answer
}

/// If this process was started with `--parse-trial`, parses its standard input and returns true. `grammar_for` looks up
/// a grammar by file extension.
pub fn run_if_trial(grammar_for: impl FnOnce(&str) -> Option<&'static Grammar>) -> bool {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != ARGUMENT) {
        return false;
    }
    let grammar = arguments.next().and_then(|extension| grammar_for(extension.to_str()?));
    if let Some(grammar) = grammar {
        grammar.parse(&io::read_to_string(io::stdin()).unwrap_or_default(), None);
    }
    grammar.is_some()
}
