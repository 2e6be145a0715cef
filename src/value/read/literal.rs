//! Parses bracketed lists as they are written in JSON, TOML, Python, C, Java and Rust.

use std::borrow::Cow;

use crate::value::Type;
use crate::value::types::MAX_NESTING;
use crate::wording::quote;

/// A value whose type is not yet known.
#[derive(Debug)]
pub enum Literal<'a> {
    /// Typed without quotes, so it may be a number or a string.
    Word(Cow<'a, str>),
    /// A number or bool from a format that quotes its strings.
    Scalar(String),
    Text(Cow<'a, str>),
    List(Vec<Literal<'a>>),
}

impl Literal<'_> {
    pub(super) fn describe(&self) -> String {
        match self {
            Literal::Word(word) => quote(word),
            Literal::Scalar(scalar) => quote(scalar),
            Literal::Text(text) => format!("the text {}", quote(text)),
            Literal::List(_) => "a list".to_owned(),
        }
    }
}

pub(super) fn is_bracketed(text: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    ['[', '{'].into_iter().any(|bracket| !is_symbol(bracket) && text.contains(bracket))
        || text.starts_with("[[\"")
}

/// Returns the list, and the sizes from a declaration such as `int maze[4][4] =` if there is one.
/// The outermost brackets may be left out.
pub(super) fn parse<'a>(
    text: &'a str,
    ty: &Type,
    is_symbol: impl Fn(char) -> bool,
) -> Result<(Literal<'a>, Vec<Option<usize>>), String> {
    let mut parser = Parser { rest: text, hash_is_symbol: is_symbol('#'), in_call: false };
    parser.skip_blanks(false);
    let declared = parser.skip_declaration();
    let mut items = parser.items(None, 0)?;
    let literal = match (&items[..], ty.item()) {
        ([Literal::List(_)], _) => items.remove(0),
        // Numbers inside one pair of quotes, such as `"1, 2, 3"`, which a shell may leave in place.
        ([Literal::Text(text)], Some(Type::Int | Type::Long | Type::Float))
            if text.contains([',', ' ']) =>
        {
            let words = text.split([',', ' ']).filter(|word| !word.is_empty());
            Literal::List(words.map(|word| Literal::Word(word.to_owned().into())).collect())
        }
        _ => Literal::List(items),
    };
    Ok((literal, declared))
}

struct Parser<'a> {
    rest: &'a str,
    hash_is_symbol: bool,
    /// The parser has skipped the start of a call such as `np.array(`, and expects its `)`.
    in_call: bool,
}

impl<'a> Parser<'a> {
    /// Skips a prefix such as `TYPE NAME[4][4] = new int[][]` or `np.array(`. Returns the sizes in
    /// its brackets.
    fn skip_declaration(&mut self) -> Vec<Option<usize>> {
        if !self.rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Vec::new();
        }
        let unquoted = self.rest.split(['"', '\'']).next().unwrap_or_default();
        let after_name = unquoted.find('=').map_or(0, |at| at + 1);
        let value = &unquoted[after_name..];
        let Some(open) = value.find('{').or_else(|| value.find('[')) else {
            if after_name > 0 {
                self.rest = &self.rest[after_name..];
            }
            return Vec::new();
        };
        if after_name == 0 && value[..open].trim_end().contains(['\n', ',']) {
            return Vec::new();
        }
        let (declaration, rest) = self.rest.split_at(after_name + open);
        self.rest = rest;
        self.in_call = declaration[after_name..].contains('(');
        let sizes = declaration.split('[').skip(1);
        sizes.map(|size| size.split(']').next()?.trim().parse().ok()).collect()
    }

    /// Skips white space and comments. `#` starts a comment unless it could be a cell here.
    fn skip_blanks(&mut self, cell_may_follow: bool) {
        loop {
            self.rest = self.rest.trim_start();
            let hash = self.rest.starts_with('#') && !(self.hash_is_symbol && cell_may_follow);
            let end = match self.rest {
                rest if hash || rest.starts_with("//") => "\n",
                rest if rest.starts_with("/*") => "*/",
                _ => return,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, after)| after);
        }
    }

    /// Reads up to and including `close`, or to the end of the text.
    fn items(&mut self, close: Option<char>, depth: usize) -> Result<Vec<Literal<'a>>, String> {
        if depth > 2 * MAX_NESTING {
            return Err(format!("brackets may nest at most {} deep", 2 * MAX_NESTING));
        }
        let mut items = Vec::new();
        let mut separated = true;
        loop {
            self.skip_blanks(!matches!(items.last(), Some(Literal::List(_))));
            self.rest = self.rest.strip_prefix("vec!").unwrap_or(self.rest);
            let Some(next) = self.rest.chars().next() else {
                return close
                    .map_or(Ok(items), |close| Err(format!("a closing `{close}` is missing")));
            };
            let after = &self.rest[next.len_utf8()..];
            let item = match next {
                _ if Some(next) == close => {
                    self.rest = after;
                    return Ok(items);
                }
                ')' if close.is_none() && std::mem::take(&mut self.in_call) => {
                    self.rest = after;
                    continue;
                }
                ']' | '}' | ')' => return Err(format!("`{next}` has no matching opening bracket")),
                // `;` means repetition in Rust's `[0; 3]`, and a new row in MATLAB's `[0 1; 1 0]`.
                ';' if close.is_some() => {
                    return Err("`;` inside brackets is ambiguous; write every row and item out, with commas".to_owned());
                }
                ',' | ';' if !separated => {
                    (self.rest, separated) = (after, true);
                    continue;
                }
                // Two separators in a row. The empty item is reported later, when its type and
                // position are known.
                ',' | ';' => Literal::Word("".into()),
                '[' | '{' | '(' => {
                    self.rest = after;
                    let close =
                        [('[', ']'), ('{', '}'), ('(', ')')].iter().find(|pair| pair.0 == next);
                    Literal::List(self.items(close.map(|pair| pair.1), depth + 1)?)
                }
                '"' | '\'' => self.quoted(next)?,
                _ => {
                    let ends_word = |c: char| c.is_whitespace() || ",;[]{}()".contains(c);
                    let (word, rest) =
                        self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
                    self.rest = rest;
                    Literal::Word(word.into())
                }
            };
            items.push(item);
            separated = false;
        }
    }

    fn quoted(&mut self, mark: char) -> Result<Literal<'a>, String> {
        let unclosed = |rest: &str| {
            format!("the quotes in {} are not closed, or hold a bad escape", quote(rest))
        };
        if mark == '\'' {
            let (text, rest) =
                self.rest[1..].split_once(mark).ok_or_else(|| unclosed(self.rest))?;
            self.rest = rest;
            return Ok(Literal::Text(text.into()));
        }
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text = strings.next().and_then(Result::ok).ok_or_else(|| unclosed(self.rest))?;
        self.rest = &self.rest[strings.byte_offset()..];
        Ok(Literal::Text(text.into()))
    }
}
