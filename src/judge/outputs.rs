//! Compares a program's output with the expected one, reading both as streams.

use std::io::{self, BufRead};

use crate::problem::{Compare, OutputRules};
use crate::value::{Detail, Excerpt, Mismatch, Value};
use crate::wording::{count, quote};

/// A longer token is compared a piece at a time.
const MAX_PIECE: usize = 64 << 10;
/// An excerpt shows 2 lines on each side of the line that differs, and up to 240 bytes of each line. The line that
/// differs is shown from 30 bytes before the difference.
const CONTEXT_LINES: usize = 2;
const SHOWN_BYTES: usize = 240;
const BYTES_BEFORE: usize = 30;

/// The whitespace before a token. Spaces at the end of a line are ignored.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gap {
    line_breaks: usize,
    spaces: usize,
    /// A hash of the whitespace characters, which tells tabs from spaces.
    checksum: u64,
}

struct Tokens<'a> {
    stream: Box<dyn BufRead + 'a>,
    /// Empty at the end of the text.
    token: Vec<u8>,
    gap: Gap,
    /// True if `token` is a later piece of a token that is longer than [`MAX_PIECE`].
    continues: bool,
    /// Where the token starts, counted from 0. At the end of the text, the position just after the last token.
    line: usize,
    column: usize,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Tokens<'a> {
    fn of(text: &'a Value) -> io::Result<Self> {
        Ok(Tokens {
            stream: text.stream()?,
            token: Vec::new(),
            gap: Gap::default(),
            continues: false,
            line: 0,
            column: 0,
        })
    }

    fn advance(&mut self) -> io::Result<()> {
        self.column += self.token.len();
        let was_full = self.token.len() == MAX_PIECE;
        self.token.clear();
        let mut gap = Gap::default();
        loop {
            let (buffer, mut used) = (self.stream.fill_buf()?, 0);
            while self.token.is_empty() && used < buffer.len() && is_space(buffer[used]) {
                gap = match buffer[used] {
                    b'\n' => Gap { line_breaks: gap.line_breaks + 1, ..Gap::default() },
                    byte => {
                        let checksum = gap.checksum.wrapping_mul(257).wrapping_add(byte.into());
                        Gap { spaces: gap.spaces + 1, checksum, ..gap }
                    }
                };
                used += 1;
            }
            let rest = &buffer[used..buffer.len().min(used + MAX_PIECE - self.token.len())];
            let length = rest.iter().position(|byte| is_space(*byte)).unwrap_or(rest.len());
            self.token.extend(&rest[..length]);
            let is_whole = buffer.is_empty() || used + length < buffer.len();
            self.stream.consume(used + length);
            if is_whole {
                break;
            }
        }
        if !self.token.is_empty() {
            self.line += gap.line_breaks;
            self.column = gap.spaces + if gap.line_breaks == 0 { self.column } else { 0 };
        }
        (self.gap, self.continues) = (gap, was_full && gap == Gap::default());
        Ok(())
    }

    fn quoted(&self) -> String {
        quote(&String::from_utf8_lossy(&self.token))
    }
}

pub fn compare(
    mode: Compare,
    rules: &OutputRules,
    expected: &Value,
    answer: &Value,
) -> io::Result<Option<Mismatch>> {
    let (mut wanted, mut given) = (Tokens::of(expected)?, Tokens::of(answer)?);
    let reason = loop {
        wanted.advance()?;
        given.advance()?;
        break match (wanted.token.is_empty(), given.token.is_empty()) {
            (true, true) => return Ok(None),
            (false, true) if (given.line, given.column) == (0, 0) => {
                format!("it printed nothing, but {} was expected", wanted.quoted())
            }
            (false, true) => format!("the output ends where {} was expected", wanted.quoted()),
            (true, false) => {
                format!("line {}: extra output {}", given.line + 1, given.quoted())
            }
            _ if wanted.continues != given.continues
                || !agree(rules, &wanted.token, &given.token) =>
            {
                format!(
                    "line {}: expected {}, got {}",
                    given.line + 1,
                    wanted.quoted(),
                    given.quoted()
                )
            }
            _ if mode == Compare::Exact && wanted.gap != given.gap => {
                let told = |gap: Gap| match (gap.line_breaks, gap.spaces) {
                    (0, spaces) => count(spaces, "space"),
                    (breaks, 0) => count(breaks, "line break"),
                    (breaks, spaces) => {
                        format!("{} and {}", count(breaks, "line break"), count(spaces, "space"))
                    }
                };
                let (theirs, own) = (told(wanted.gap), told(given.gap));
                let difference = if theirs == own {
                    "tabs and spaces differ".to_owned()
                } else {
                    format!("expected {theirs}, got {own}")
                };
                format!("line {}: before {}, {difference}", given.line + 1, given.quoted())
            }
            _ => continue,
        };
    };
    let excerpts = [excerpt(expected, &wanted)?, excerpt(answer, &given)?];
    Ok(Some(Mismatch { reason, detail: Detail::Lines(excerpts.into()) }))
}

fn agree(rules: &OutputRules, wanted: &[u8], given: &[u8]) -> bool {
    if wanted == given || rules.ignore_case && wanted.eq_ignore_ascii_case(given) {
        return true;
    }
    // Only finite numbers get the tolerance, although `parse` also accepts `inf` and `nan`.
    let number =
        |token: &[u8]| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|it| it.is_finite());
    number(wanted).zip(number(given)).is_some_and(|(wanted, given)| {
        let allowed =
            [rules.absolute_tolerance, rules.relative_tolerance.map(|it| it * wanted.abs())];
        allowed.into_iter().flatten().any(|allowed| (given - wanted).abs() <= allowed)
    })
}

/// The lines of `text` around the current token of `place`.
fn excerpt(text: &Value, place: &Tokens<'_>) -> io::Result<Excerpt> {
    let (first, start) =
        (place.line.saturating_sub(CONTEXT_LINES), place.column.saturating_sub(BYTES_BEFORE));
    let (mut stream, mut lines) = (text.stream()?, Vec::new());
    for _ in 0..first {
        stream.skip_until(b'\n')?;
    }
    for number in first..=place.line + CONTEXT_LINES {
        let skipped = if number == place.line { start } else { 0 };
        io::copy(&mut io::Read::take(&mut stream, skipped as u64), &mut io::sink())?;
        let mut line = Vec::new();
        if io::Read::take(&mut stream, SHOWN_BYTES as u64).read_until(b'\n', &mut line)? == 0
            && number != place.line
        {
            break;
        }
        if !line.ends_with(b"\n") {
            stream.skip_until(b'\n')?;
        }
        lines.push(line.trim_ascii_end().to_vec());
    }
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let at = (place.line - first).min(lines.len().saturating_sub(1));
    let line = lines.get(at).map_or(&[][..], Vec::as_slice);
    let (head, rest) = line.split_at((place.column - start).min(line.len()));
    let (token, tail) = rest.split_at(place.token.len().min(rest.len()));
    Ok(Excerpt {
        line: place.line + 1,
        above: lines[..at].iter().map(|line| text(line)).collect(),
        parts: [if start > 0 { "…" } else { "" }.to_owned() + &text(head), text(token), text(tail)],
        below: lines.iter().skip(at + 1).map(|line| text(line)).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(mode: Compare, rules: &OutputRules, expected: &str, answer: &str) -> String {
        let mismatch = compare(mode, rules, &expected.into(), &answer.into()).unwrap();
        mismatch.map(|mismatch| mismatch.reason).unwrap_or_default()
    }

    #[test]
    fn layout_counts_only_in_an_exact_comparison_and_line_ends_never_do() {
        let rows = [
            ("1 2\n3\n", "1 2 \t\r\n3\r\n\r\n", "", ""),
            ("1 2\n3\n", "1\n2 3", "", "line 2: before `2`, expected 1 space, got 1 line break"),
            (" a", "\ta", "", "line 1: before `a`, tabs and spaces differ"),
            ("1 2", "12", "line 1: expected `1`, got `12`", "line 1: expected `1`, got `12`"),
            (
                "Yes",
                "yes",
                "line 1: expected `Yes`, got `yes`",
                "line 1: expected `Yes`, got `yes`",
            ),
            ("1\n", "1\n\n2", "line 3: extra output `2`", "line 3: extra output `2`"),
            ("\n", "", "", ""),
        ];
        for (expected, answer, by_tokens, exactly) in rows {
            let told = [Compare::Tokens, Compare::Exact]
                .map(|mode| reason(mode, &OutputRules::default(), expected, answer));
            assert_eq!(told, [by_tokens, exactly], "{expected:?} {answer:?}");
        }
    }

    #[test]
    fn a_number_may_be_within_either_tolerance() {
        let rules = OutputRules {
            absolute_tolerance: Some(0.01),
            relative_tolerance: Some(0.001),
            ..OutputRules::default()
        };
        let rows = [
            ("0", "-0.009", true),
            ("1000", "1.0009e3", true),
            ("1000", "1001.1", false),
            ("1", "nan", false),
            ("inf", "1e999", false),
        ];
        for (expected, answer, is_right) in rows {
            assert_eq!(
                reason(Compare::Tokens, &rules, expected, answer).is_empty(),
                is_right,
                "{answer}"
            );
        }
    }

    #[test]
    fn a_token_longer_than_a_piece_is_still_one_token() {
        let (piece, rules) = ("7".repeat(MAX_PIECE), OutputRules::default());
        assert_eq!(
            reason(Compare::Tokens, &rules, &format!("{piece}8"), &format!(" {piece}8\n")),
            ""
        );
        assert_ne!(
            reason(Compare::Tokens, &rules, &format!("{piece}8"), &format!("{piece} 8")),
            ""
        );
    }
}
