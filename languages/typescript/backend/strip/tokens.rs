//! A file as a list of tokens, for code that the grammar has not understood. After an error, the leaves of
//! its tree are no guide: they may even take the inside of a string for code.

use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub struct Token<'t> {
    pub text: &'t str,
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A name, a keyword or a number.
    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_word_character)
    }

    pub fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Comments are left out. A string, a regular expression or a piece of a template's text is one token, and
/// so is each sign of an operator other than `=>`.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    // For each brace that is open, whether it is the `${` of a template.
    let mut braces = Vec::new();
    let (mut rest, mut line) = (skip_blanks(text), 1);
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        line += text[tokens.last().map_or(0, |it| it.start)..start].matches('\n').count();
        let is_template = first == '`' || first == '}' && braces.pop() == Some(true);
        let length = match first {
            _ if is_template => Some(length_of_template_piece(rest)),
            '"' | '\'' => length_of_literal(rest),
            '/' if !follows_value(&tokens) => length_of_literal(rest),
            '=' if rest.starts_with("=>") => Some(2),
            _ if is_word_character(first) => {
                Some(rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()))
            }
            _ => None,
        };
        let (token, after) = rest.split_at(length.unwrap_or(first.len_utf8()));
        if token.ends_with('{') {
            braces.push(is_template);
        }
        tokens.push(Token { text: token, start, line });
        rest = skip_blanks(after);
    }
    tokens
}

/// Whether the tokens end in a value. A `/` then divides, and otherwise it starts a regular expression.
fn follows_value(before: &[Token<'_>]) -> bool {
    if let [.., one, other] = before
        && one.text == other.text
        && one.is_one_of(&["+", "-"])
    {
        return true;
    }
    // A `!` is either a negation, or an assertion about the value before it.
    before.iter().rfind(|token| token.text != "!").is_some_and(|token| {
        token.is_word() && !token.is_one_of(&["case", "else", "of", "return", "typeof", "yield"])
            || token.text.ends_with([')', ']', '}', '"', '\'', '`'])
    })
}

/// The characters after the first, with their offsets, apart from those that a backslash escapes.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().skip(1).filter(move |(_, c)| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && *c == '\\';
        !was_escaped
    })
}

/// The length of the string or regular expression at the start of `text`. None if it does not end on its line.
fn length_of_literal(text: &str) -> Option<usize> {
    let (quote, mut is_in_class) = (text.chars().next()?, false);
    for (offset, c) in unescaped(text).take_while(|(_, c)| *c != '\n') {
        match c {
            '[' | ']' if quote == '/' => is_in_class = c == '[',
            _ if c == quote && !is_in_class => return Some(offset + 1),
            _ => {}
        }
    }
    None
}

fn length_of_template_piece(text: &str) -> usize {
    let end = |(offset, c)| match c {
        '`' => Some(offset + 1),
        '$' if text[offset..].starts_with("${") => Some(offset + 2),
        _ => None,
    };
    unescaped(text).find_map(end).unwrap_or(text.len())
}

/// `text` from its first token on.
pub fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// A bracket that has no partner.
#[derive(Clone, Copy)]
pub struct Unmatched {
    pub bracket: char,
    pub line: usize,
}

pub fn unmatched_bracket(tokens: &[Token<'_>]) -> Option<Unmatched> {
    const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
    let signs = tokens
        .iter()
        .filter_map(|it| Some(Unmatched { bracket: it.text.parse().ok()?, line: it.line }));
    let brackets: Vec<Unmatched> = signs.filter(|it| "()[]{}".contains(it.bracket)).collect();
    let count = |bracket| brackets.iter().filter(|it| it.bracket == bracket).count();
    let mut open: Vec<Unmatched> = Vec::new();
    for this in &brackets {
        if PAIRS.iter().any(|pair| pair.0 == this.bracket) {
            open.push(*this);
        } else if let Some((opening, closing)) = PAIRS.iter().find(|pair| pair.1 == this.bracket) {
            match open.pop() {
                Some(last) if last.bracket == *opening => {}
                Some(last) if count(*closing) <= count(*opening) => return Some(last),
                _ => return Some(*this),
            }
        }
    }
    open.pop()
}
