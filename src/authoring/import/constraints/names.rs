//! Translates a page's notation into that of problem.toml's constraints. That includes the page's
//! names for parts of the input, such as `n`, `Node.val` and `start_i`.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::authoring::import::markup::{Rewrites, patterns};
use crate::value::{Signature, Type};
use crate::wording::{same_name, squashed};

static NOTATION: LazyLock<Rewrites> = LazyLock::new(|| {
    Rewrites::new(&[
        (r"(?i)\bnode\.val(?:ue)?\b", "node_val"),
        (r"(\w+(?:\[\w+\])*)\.(?:length|size|len|count)\b(?:\(\))?", "len($1)"),
        (r"\bsum\(len\((\w+)\[\w\]\)\)", "size($1)"),
        (r"\bsum\((\w+)\[\w\]\)", "sum($1)"),
        (r"(\w)_\{i ?\+ ?1\}", "${1}_i_next"),
        (r"\|([^|]+)\|", "abs($1)"),
        (r"\bfloor\(", "("),
        (r"\b(\w+)!(\s*(?:$|[^=\s]))", "factorial($1)$2"),
        (r"([\w)]) x ([\w(])", "$1 * $2"),
        (r"\b(\d+)x(\d)", "$1 * $2"),
        (r"\b(\d+)([a-z])\b", "$1 * $2"),
        (r"([^<>=!'])=([^=])", "$1==$2"),
    ])
});

patterns! {
    TOKEN = r#"'.'|"[^"]*"|\[[a-z]\]|[A-Za-z]\w*\(?|\w+"#;
    COMPARISON = r"^(?:<=|>=|==|!=|<|>)";
    /// `n`, `2 * n` or `n - 1`.
    DEFINABLE = r"^(?:(\d+) ?\* ?)?([A-Za-z]+)(?: ?([-+]) ?(\d+))?$";
    LETTER_INDEX = r"\[[a-z]\]";
    /// `edges[i] = [a_i, b_i]` or `start = [x, y]`.
    TUPLE = r"\b(\w+)(\[[a-z]\])? ?(?:==?|is) ?[\[(]([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]";
}

pub struct Names<'a> {
    pub signature: &'a Signature,
    /// What each name stands for, keyed by the squashed name. A name may have several meanings:
    /// `Node.val` has one for each tree.
    symbols: HashMap<String, Vec<String>>,
}

impl<'a> Names<'a> {
    pub fn new(signature: &'a Signature) -> Self {
        let with_nodes = signature.params.iter().filter(|(_, ty)| ty.has_nodes());
        let values: Vec<String> = with_nodes.map(|(name, _)| format!("{name}[i]")).collect();
        let symbols = (!values.is_empty()).then(|| ("nodeval".to_owned(), values));
        Names { signature, symbols: symbols.into_iter().collect() }
    }

    pub fn param(&self, name: &str) -> Option<&'a (String, Type)> {
        self.signature.params.iter().find(|(own, _)| same_name(own, name))
    }

    /// Learns the names in each definition such as `edges[i] = [a_i, b_i]`. Returns a constraint on
    /// the length of each such tuple.
    pub fn learn_tuples(&mut self, sentence: &str) -> Vec<String> {
        let mut lengths = Vec::new();
        for found in TUPLE.captures_iter(sentence) {
            let depth = 1 + usize::from(found.get(2).is_some());
            let Some((param, _)) = self.param(&found[1]).filter(|(_, ty)| ty.lists() == depth)
            else {
                continue;
            };
            let tuple = if depth == 2 { format!("{param}[i]") } else { param.clone() };
            for (column, name) in found[3].split(',').enumerate() {
                let (meanings, meaning) =
                    (self.symbols.entry(squashed(name)).or_default(), format!("{tuple}[{column}]"));
                meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
                if depth == 2 {
                    let next = format!("{}next", squashed(name));
                    self.symbols.insert(next, vec![format!("{param}[i + 1][{column}]")]);
                }
            }
            lengths.push(format!("len({tuple}) == {}", found[3].split(',').count()));
        }
        lengths
    }

    /// Splits a line such as `1 <= m, n <= 6` into single comparisons. A comparison such as
    /// `n == nums.length` also defines `n`.
    pub fn comparisons(&mut self, line: &str) -> Vec<String> {
        let line = NOTATION.applied(line);
        if line.contains(" or ") {
            return self.meanings(&line);
        }
        let mut found = Vec::new();
        for clause in clauses(&line) {
            let (terms, signs) = terms_and_signs(&clause);
            found.extend(self.meanings(&clause).into_iter().filter(|_| signs.is_empty()));
            let mut first_equal = None;
            for (neighbours, sign) in terms.windows(2).zip(signs) {
                // In `n == a[i].length == b[j].length`, each length is compared with `n`.
                first_equal = first_equal.or(Some(neighbours[0])).filter(|_| sign == "==");
                let pair = [first_equal.unwrap_or(neighbours[0]), neighbours[1]];
                if sign == "==" && self.define(pair[0], pair[1]).is_none() {
                    self.define(pair[1], pair[0]);
                }
                for left in list(pair[0]) {
                    for right in list(pair[1]) {
                        found.extend(self.meanings(&format!("{left} {sign} {right}")));
                    }
                }
            }
        }
        found
    }

    /// If `unknown` has a new name in it and `length` is a length, solves their equality for that
    /// name. From `2 * n` and `len(a)`, it learns that `n` stands for `len(a) / 2`.
    fn define(&mut self, unknown: &str, length: &str) -> Option<()> {
        let parts = DEFINABLE.captures(unknown)?;
        let is_new =
            self.param(&parts[2]).is_none() && !self.symbols.contains_key(&squashed(&parts[2]));
        let meanings = self.meanings(length);
        let meaning = meanings.first().filter(|it| is_new && it.starts_with("len("))?;
        let mut meaning = LETTER_INDEX.replace_all(meaning, "[0]").into_owned();
        if let Some(sign) = parts.get(3) {
            let inverse = if sign.as_str() == "+" { "-" } else { "+" };
            meaning = format!("({meaning} {inverse} {})", &parts[4]);
        }
        if let Some(factor) = parts.get(1) {
            meaning = format!("({meaning} / {})", factor.as_str());
        } else if !meaning.ends_with(')') || meaning.contains(' ') && !meaning.starts_with('(') {
            meaning = format!("({meaning})");
        }
        self.symbols.insert(squashed(&parts[2]), vec![meaning]);
        Some(())
    }

    /// The text with each name replaced by what it stands for. If a name has several meanings,
    /// there is one version for each.
    pub fn meanings(&self, text: &str) -> Vec<String> {
        let text = NOTATION.applied(text);
        let of = |name: &str| match self.param(name) {
            Some((own, _)) => Some(std::slice::from_ref(own)),
            None => self.symbols.get(&squashed(name)).map(Vec::as_slice),
        };
        let is_name = |token: &str| token.starts_with(char::is_alphabetic) && !token.ends_with('(');
        let names =
            TOKEN.find_iter(&text).map(|token| token.as_str()).filter(|token| is_name(token));
        let versions = names.filter_map(of).map(<[String]>::len).max().unwrap_or(1);
        let version = |number: usize| {
            let meaning =
                |name: &str| of(name).map(|meanings| meanings[number % meanings.len()].clone());
            let replaced = TOKEN.replace_all(&text, |token: &regex::Captures<'_>| {
                let token = &token[0];
                // Pasting turns n² into n2.
                let square = || {
                    let letter = token.strip_suffix('2').filter(|it| it.len() == 1)?;
                    Some(format!("{}^2", meaning(letter)?))
                };
                let replacement =
                    if is_name(token) { meaning(token).or_else(square) } else { None };
                replacement.unwrap_or_else(|| token.to_owned())
            });
            replaced.into_owned()
        };
        (0..versions).map(version).collect()
    }
}

/// Splits at the separators that are outside brackets and quotes. Returns the pieces and the
/// separators. `separator` returns the length of the separator at the start of its argument, if
/// there is one.
fn split(text: &str, separator: impl Fn(&str) -> Option<usize>) -> (Vec<&str>, Vec<&str>) {
    let (mut pieces, mut separators, mut start, mut resume, mut depth) =
        (Vec::new(), Vec::new(), 0, 0, 0);
    for (at, character) in text.char_indices() {
        match character {
            _ if at < resume => {}
            '\'' => resume = at + 3,
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {
                if let Some(length) = separator(&text[at..]).filter(|_| depth == 0) {
                    pieces.push(text[start..at].trim());
                    separators.push(&text[at..at + length]);
                    (start, resume) = (at + length, at + length);
                }
            }
        }
    }
    pieces.push(text[start..].trim());
    (pieces, separators)
}

/// Splits `1 <= n < 9` into `1`, `n` and `9`, and the signs `<=` and `<`.
fn terms_and_signs(clause: &str) -> (Vec<&str>, Vec<&str>) {
    split(clause, |rest| COMPARISON.find(rest).map(|sign| sign.len()))
}

fn list(term: &str) -> Vec<&str> {
    split(term, |rest| rest.starts_with(',').then_some(1)).0
}

/// `1 <= a <= 5, 1 <= b <= 6` is two clauses, and `1 <= a, b <= 6` is one.
fn clauses(line: &str) -> Vec<String> {
    let mut clauses: Vec<String> = Vec::new();
    let (pieces, joints) = split(line, |rest| {
        [", and ", " and ", ",", ";"].iter().find(|it| rest.starts_with(**it)).map(|it| it.len())
    });
    for (piece, joint) in pieces.into_iter().zip([""].into_iter().chain(joints)) {
        let ends_with_subject = |clause: &&mut String| {
            let (terms, signs) = terms_and_signs(clause);
            let is_number =
                |text: &str| text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
            signs.is_empty()
                || !is_number(terms[signs.len()]) && !is_number(piece) && !signs.contains(&"!=")
        };
        match clauses.last_mut().filter(|_| joint == ",").filter(ends_with_subject) {
            Some(clause) => *clause = format!("{clause}, {piece}"),
            None => clauses.push(piece.to_owned()),
        }
    }
    clauses
}
