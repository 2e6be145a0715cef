//! Reads the messages of gcc, clang and the linker.

use crate::problem::Source;
use crate::program::{Diagnostic, Language};
use crate::wording::clip;

/// The name under which the compiler reports errors in the glue.
const CALL_FILE: &str = "kata_call";

/// The variable that selects a variant, in a build that holds many.
pub const SWITCH: &str = "kata_variants";

/// The linker's messages that mean the solution is at fault.
const LINKER_COMPLAINTS: [&str; 5] = [
    "undefined reference to ",
    "multiple definition of ",
    "relocation truncated to fit",
    "Undefined symbols for ",
    "duplicate symbol ",
];

const STANDARD_HEADERS: [&str; 10] = [
    "assert.h",
    "ctype.h",
    "limits.h",
    "math.h",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
];

/// The text to compile: the solution, the `#include`s of a student's other source files, and the call. A `#line` keeps
/// errors in the call off the solution's lines.
pub fn with_call(solution: &str, bodies: &str, call: &str) -> String {
    format!("{solution}\n{bodies}\n#line 1 \"{CALL_FILE}\"\n{call}\n")
}

/// The call in a text that [`with_call`] made.
pub fn call_in(text: &str) -> Option<&str> {
    Some(text.rsplit_once(&format!("#line 1 \"{CALL_FILE}\"\n"))?.1.trim())
}

/// Returns the errors in the source. An error inside a template is placed on the solution's line that instantiated it,
/// if any did. The list is empty if the compiler also failed for another reason, such as a full disk.
pub fn errors(language: &Language, source: &Source, output: &str) -> Vec<Diagnostic> {
    let own_place = |line: &str| {
        let mut numbers = line
            .strip_prefix(language.built_as)?
            .split(':')
            .skip(1)
            .map(|number| number.parse().ok());
        let (line, byte) = (numbers.next()??, numbers.next().flatten().unwrap_or(0));
        Some((line, source.column_from(line, byte, char::len_utf8)))
    };
    let is_directive = |(line, _): (usize, usize)| {
        let text = source.text.lines().nth(line.saturating_sub(1));
        text.is_some_and(|text| text.trim_start().starts_with('#'))
    };
    let (mut errors, mut led_from) = (Vec::<Diagnostic>::new(), None);
    // g++ lists the lines that led to an error before it, and clang after it.
    let mut unplaced: Option<String> = None;
    for line in output.lines().filter(|line| !line.starts_with(' ')) {
        let Some((place, kind, message)) = split(line) else {
            if line.contains("required from") {
                led_from = own_place(line).or(led_from);
            } else if let Some((line, column)) = own_place(line).filter(|_| is_origin(line))
                && let Some((error, message)) = errors.last_mut().zip(unplaced.take())
            {
                *error = Diagnostic::at(source, line, column, &message);
            } else if let Some(at) = LINKER_COMPLAINTS.iter().find_map(|words| line.find(words)) {
                // The linker gives the file's whole path.
                let place =
                    line[..at].rfind(language.built_as).and_then(|it| own_place(&line[it..]));
                let message = clip(&line[at..], 190);
                errors.push(Diagnostic::at(source, place.map_or(0, |(line, _)| line), 0, &message));
            }
            continue;
        };
        let message = match kind {
            // The driver, which has no place in a file, only repeats that a step failed.
            "error" if !place.contains(':') && place != CALL_FILE => continue,
            "error" => message.to_owned(),
            "sorry, unimplemented" => format!("g++ cannot compile this: {message}"),
            "fatal error" if message.contains("exceeded maximum") => message.to_owned(),
            // Besides nesting too deeply, a file's only fatal error is an `#include` that cannot be
            // read. A full disk gives one too.
            "fatal error" if own_place(line).is_some_and(is_directive) && !is_io(message) => {
                message.to_owned()
            }
            _ => return Vec::new(),
        };
        let (line, column) = own_place(line).or(led_from.take()).unwrap_or((0, 0));
        let message = clip(&message, 190);
        let error = Diagnostic::at(source, line, column, &message);
        errors.push(match missing_header(source, line).filter(|_| kind == "fatal error") {
            Some(header) => error.for_missing(header),
            None => error,
        });
        unplaced = (line == 0).then_some(message);
    }
    errors
}

/// The third-party header that this line includes, such as `boost/any.hpp`. A name in quotes is the author's own file.
/// A name with no extension, or one edit away from a standard header, is taken for a typo.
fn missing_header(source: &Source, line: usize) -> Option<&str> {
    let directive =
        source.text.lines().nth(line.checked_sub(1)?)?.trim_start().strip_prefix('#')?;
    let name = directive.trim_start().strip_prefix("include")?.trim_start().strip_prefix('<')?;
    Some(name.split_once('>')?.0)
        .filter(|name| name.contains(['.', '/']) && !name.starts_with("bits/"))
        .filter(|name| STANDARD_HEADERS.iter().all(|it| strsim::damerau_levenshtein(name, it) > 1))
}

fn is_origin(note: &str) -> bool {
    note.contains(": note: ") && note.ends_with(" here") && note.contains(" in instantiation of ")
}

fn is_io(message: &str) -> bool {
    ["error writing ", "error closing "].iter().any(|words| message.starts_with(words))
}

/// Takes `PLACE: KIND: MESSAGE` apart.
fn split(line: &str) -> Option<(&str, &str, &str)> {
    let (place, rest) = line.split_once(": ")?;
    let (kind, message) = rest.split_once(": ")?;
    let kinds = ["error", "fatal error", "internal compiler error", "sorry, unimplemented"];
    kinds.contains(&kind).then_some((place, kind, message))
}

/// Whether some error is in one of the variants of a build that holds many, where errors are expected.
pub fn is_in_a_variant(source: &Source, errors: &[Diagnostic]) -> bool {
    let lines: Vec<&str> = source.text.lines().collect();
    let mut at_fault = errors.iter().filter_map(|error| error.place.line);
    at_fault.any(|line| lines.get(line - 1).is_some_and(|text| text.contains(SWITCH)))
}
