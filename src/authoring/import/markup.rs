//! Converts a page to plain text, whether it was pasted, or saved as HTML, Markdown or a mix of the
//! two.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::authoring::case_files::plain_lines;

/// Declares regular expressions that are compiled on first use.
macro_rules! patterns {
    ($($(#[$meta:meta])* $name:ident = $pattern:expr;)*) => {
        $($(#[$meta])* static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).unwrap());)*
    };
}
pub(super) use patterns;

/// A list of regular expressions, each with its replacement.
pub struct Rewrites(Vec<(Regex, &'static str)>);

impl Rewrites {
    pub fn new(rows: &[(&str, &'static str)]) -> Rewrites {
        Rewrites(rows.iter().map(|(pattern, new)| (Regex::new(pattern).unwrap(), *new)).collect())
    }

    /// Applies each replacement in turn.
    pub fn applied(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (pattern, new)| {
            pattern.replace_all(&text, *new).into_owned()
        })
    }
}

/// Only known HTML tags are removed, since `a<b and c>d` or a string in an example can look like a
/// tag.
static TAGS: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (r"(?s)<!--.*?-->|<(?:style|script)\b.*?</(?:style|script)>", ""),
        (r"<sup\b[^<>]*>\s*(th|st|nd|rd)\s*</sup>", "$1"),
        (r"<sup\b[^<>]*>\s*(-?\w+)\s*</sup>", "^$1"),
        (r"<sup\b[^<>]*>([^<>]*)</sup>", "^($1)"),
        (r"<sub\b[^<>]*>\s*(\w+)\s*</sub>", "_$1"),
        (r"<sub\b[^<>]*>([^<>]*)</sub>", "_{$1}"),
        (r"\n?[ \t]*<li\b[^<>]*>\s*(?:<p>)?", "\n- "),
        (r"</?(?:code|tt)(?: [^<>]*)?>", "`"),
        (
            r"</?(?:p|div|pre|ul|ol|br|hr|h[1-6]|blockquote|tr|title)(?: [^<>]*=[^<>]*| ?/)?>\n?",
            "\n",
        ),
        (
            r"(?i)</?(?:a|b|i|u|em|strong|span|font|img|li|var|small|meta|html|head|body|table|tbody|thead|td|th)(?: [^<>]*=[^<>]*)?>|<!doctype html>",
            "",
        ),
    ])
});

static MARKDOWN: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (r"!\[[^\]\n]*\]\([^)\n]*\)", ""),
        (r"\[([^\]\n]+)\]\((?:https?:/)?/[^)\n]*\)", "$1"),
        (r"\\([\[\]*_])", "$1"),
        (r"(?m)^>+ ?", ""),
    ])
});

static FORMULAS: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (r"\b(10|2) ?\*\* ?(\d)", "$1^$2"),
        (r"\*\*|`", ""),
        (r"(^|[\s(])(?:__?|\*)(\w[^_*]*?[\w.]|\w)(?:__?|\*)($|[\s.,:;)])", "$1$2$3"),
        (r"≤|⩽|\\leq?\b", "<="),
        (r"≥|⩾|\\geq?\b", ">="),
        (r"≠|\\neq?\b", "!="),
        (r"×|·|\\times\b|\\cdot\b", "*"),
        (r"\\(?:text\w*|math\w+)\{([^{}]*)\}", "$1"),
        (r"([\^_])\{(-?\w+)\}", "$1$2"),
        (r"\$([^$']+)\$", "$1"),
        (r"\b([1-9]\d{0,2}),(\d{3}),(\d{3}),(\d{3})\b", "$1$2$3$4"),
        (r"\b([1-9]\d{0,2}),(\d{3}),(\d{3})\b", "$1$2$3"),
        (r"(^|[^\[\d,-])(-?[1-9]\d{0,2}),(\d{3})\b", "$1$2$3"),
        (r"\b(\d)e(\d+)\b", "$1 * 10^$2"),
        (r"\s+", " "),
    ])
});

patterns! {
    ENTITY = r"&(?:#(\d+)|#x([0-9a-fA-F]+)|(\w+));";
    IS_HTML = r"</(?:p|li|code|strong|sup|sub|pre|b|em)>";
    SUPERSCRIPT = r"⁻?[⁰¹²³⁴-⁹ⁿ]+";
    FLATTENED = r"\b(?:10([3-9]|1[0-8])|2(3[0-2]|63))\b(\.\d|\^)?";
    /// The flattened powers that are common in prose: the modulus 10^9 + 7, tolerances, and the
    /// limits of an int.
    IN_PROSE = r"\b109 ?\+ ?7\b|\b10-[1-9]\b|-231\b|\b231 ?- ?1\b|\d ?\* ?10[3-9]\b|(?:exceed|than|most|equal to) 10[3-9]\b";
}

/// Removes tags, links and images, and decodes entities and superscripts.
pub fn plain(text: &str) -> String {
    let entity = |found: &Captures<'_>| {
        let code = |at: usize, radix| u32::from_str_radix(found.get(at)?.as_str(), radix).ok();
        let names = "lt< gt> amp& quot\" apos' le≤ ge≥ ne≠ times× minus- ndash- rsquo' lsquo' ldquo\" rdquo\" nbsp\u{a0}";
        let named = || {
            let name = found.get(3)?.as_str();
            names.split(' ').find_map(|it| it.strip_prefix(name)?.parse::<char>().ok())
        };
        let character = code(1, 10).or(code(2, 16)).and_then(char::from_u32).or_else(named);
        character.map_or(found[0].to_owned(), String::from)
    };
    let raised = |found: &Captures<'_>| -> String {
        let lowered =
            |it| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ".chars().zip("0123456789-n".chars()).find(|pair| pair.0 == it);
        ['^'].into_iter().chain(found[0].chars().filter_map(lowered).map(|pair| pair.1)).collect()
    };
    let text = plain_lines(text).join("\n");
    let text = if IS_HTML.is_match(&text) { TAGS.applied(&text) } else { text };
    let text = MARKDOWN.applied(&text);
    plain_lines(&SUPERSCRIPT.replace_all(&ENTITY.replace_all(&text, entity), raised)).join("\n")
}

/// Removes emphasis from a sentence, and rewrites its formulas in ASCII.
pub fn bare(sentence: &str) -> String {
    FORMULAS.applied(sentence).trim().to_owned()
}

/// Parses a number such as `0.5`, `1e-5`, `-10^4` or `2 * 10^-5`.
pub fn float(text: &str) -> Option<f64> {
    let text = text.replace(' ', "").replace("*10^", "e").replace("10^", "1e");
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Turns a match of `FLATTENED` into its power: 105 into 10^5, or 231 into 2^31.
fn unflattened(found: &Captures<'_>) -> String {
    match found.get(1) {
        Some(power) => format!("10^{}", power.as_str()),
        None => format!("2^{}", &found[2]),
    }
}

/// Restores the powers in a constraint. Pasting flattens superscripts, so that 10^5 comes out as
/// 105. Each change is added to `restored` as (before, after).
pub fn with_powers(constraint: &str, restored: &mut Vec<(String, String)>) -> String {
    let power = |found: &Captures<'_>| {
        // Neither `105.5` nor `105^2` is a flattened power.
        if found.get(3).is_some() {
            return found[0].to_owned();
        }
        let power = unflattened(found);
        let pair = (found[0].to_owned(), power.clone());
        restored.extend((!restored.contains(&pair)).then_some(pair));
        power
    };
    prose_with_powers(&FLATTENED.replace_all(constraint, power))
}

/// Restores only the powers that match `IN_PROSE`, since in prose 105 usually does mean 105.
pub fn prose_with_powers(prose: &str) -> String {
    let power = |found: &Captures<'_>| match found[0].strip_prefix("10-") {
        Some(digit) => format!("10^-{digit}"),
        None => FLATTENED.replace_all(&found[0], unflattened).into_owned(),
    };
    IN_PROSE.replace_all(prose, power).into_owned()
}
