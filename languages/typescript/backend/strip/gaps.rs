//! Valid TypeScript that the grammar misreads, and ways to write it that the grammar reads well.

use super::tokens::{Token, tokens};
use crate::syntax::{Splice, Tree, spliced};

/// Names of types, which the grammar may also take for keywords in `i < string.length`.
const TYPES: [&str; 8] =
    ["any", "boolean", "never", "number", "object", "string", "symbol", "unknown"];
/// These are keywords before another word, and ordinary names elsewhere.
const SOFT_KEYWORDS: [&str; 15] = [
    "abstract",
    "accessor",
    "asserts",
    "declare",
    "infer",
    "keyof",
    "module",
    "namespace",
    "override",
    "private",
    "protected",
    "public",
    "readonly",
    "type",
    "using",
];
const INFIX_WORDS: [&str; 5] = ["as", "in", "instanceof", "of", "satisfies"];

/// Two versions of a file, in which every token has the same byte offset.
pub struct Respelled {
    /// Has the same meaning as the original file.
    pub text: String,
    /// For the parser: the words that it would misread are renamed or blanked.
    pub disguised: String,
}

enum Change {
    /// In the disguised text, it becomes a name that is no keyword.
    Rename,
    /// It is part of a type, and is left out of the disguised text.
    Hide,
    /// It has no effect at run time, and is left out of both texts.
    Remove,
    /// A `;` is inserted before the token, since the previous statement has ended.
    Separate,
}

pub fn respelled(tree: &Tree<'_>) -> Option<Respelled> {
    let has_errors = tree.has_errors();
    let may_start_line = |line: &str| line.trim_start().starts_with(['[', '(', '`']);
    if !has_errors && !tree.text.lines().any(may_start_line) {
        return None;
    }
    let tokens = tokens(tree.text);
    let (mut real, mut disguises) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let change = match starts_line_after_cast(&tokens, at) {
            true => Some(Change::Separate),
            false => has_errors.then(|| change_of_word(&tokens, at)).flatten(),
        };
        let splice = |range, text: String| Splice { range, text };
        let spaces = || splice(token.range(), " ".repeat(token.text.len()));
        match change {
            None => {}
            Some(Change::Rename) => {
                disguises.push(splice(token.start..token.start + 1, "Z".into()))
            }
            Some(Change::Hide) => disguises.push(spaces()),
            Some(Change::Remove) => real.push(spaces()),
            Some(Change::Separate) => {
                let end = tokens[at - 1].range().end;
                real.push(splice(end..end, ";".into()));
            }
        }
    }
    disguises.extend(real.iter().cloned());
    (!disguises.is_empty()).then(|| Respelled {
        text: spliced(tree.text, &real),
        disguised: spliced(tree.text, &disguises),
    })
}

fn change_of_word(tokens: &[Token<'_>], at: usize) -> Option<Change> {
    let near = |offset| {
        let token = at.checked_add_signed(offset).and_then(|at| tokens.get(at));
        token.copied().unwrap_or_default()
    };
    let (previous, token, next) = (near(-1), near(0), near(1));
    let is_spaced = next.line == token.line && next.start > token.range().end;
    let is_before_word = is_spaced && next.is_word() && !next.is_one_of(&INFIX_WORDS);
    let is_index_signature = next.text == "[" && near(3).text == ":";
    let is_before_name = is_before_word
        || is_spaced && next.text.starts_with(['[', '(', '{', '"', '\'', '#', '*'])
        || is_spaced && next.is_word() && near(2).is_one_of(&[":", "=", "?", ";"]);
    let starts_import =
        |offset: isize| [0, 1, 4].map(|it| near(offset + it).text) == ["import", "(", "."];
    Some(match token.text {
        // `import("a").B<C>` is read as `B<C>`.
        _ if (-4..=0).any(starts_import) => Change::Hide,
        "readonly" if previous.text == "keyof" => Change::Hide,
        // `<in T, out U>`
        "in" | "out" if is_before_word && previous.is_one_of(&["<", ",", "in"]) => Change::Hide,
        "unique" if is_before_word => Change::Hide,
        // Modifiers of a field, in an order that the grammar lacks.
        "override" if is_before_name && [previous.text, next.text].contains(&"abstract") => {
            Change::Remove
        }
        "accessor" if is_before_word => Change::Remove,
        "static" if is_index_signature || next.text == "declare" && near(2).is_word() => {
            Change::Remove
        }
        // `export type * from "./types"`
        "type" if previous.text == "export" && next.text == "*" => Change::Hide,
        "in" if next.is_one_of(&[":", "?"]) => Change::Rename,
        "unique" => Change::Rename,
        // Any other name would take the `<` of `a as number < b` for the start of its arguments.
        _ if previous.is_one_of(&["as", "satisfies"]) => return None,
        word if TYPES.contains(&word) => Change::Rename,
        word if SOFT_KEYWORDS.contains(&word) && !is_before_name => Change::Rename,
        // At the start of a line, the grammar takes `in_range` for `in`.
        word if word.starts_with("in") && word.contains(|c: char| !c.is_ascii_alphabetic()) => {
            Change::Rename
        }
        _ => return None,
    })
}

/// After `const a = b as number`, a line that starts with a bracket is a new statement. The grammar goes on
/// with the old one, and so would Node once the type has gone.
fn starts_line_after_cast(tokens: &[Token<'_>], at: usize) -> bool {
    if !tokens[at].text.starts_with(['[', '(', '`'])
        || at == 0
        || tokens[at - 1].line == tokens[at].line
    {
        return false;
    }
    // Each round steps back over one operand of the type, and then the word or sign before it.
    let mut before = &tokens[..at];
    while let Some([rest @ .., joint]) = without_last_operand(before) {
        match joint.text {
            "as" | "satisfies" => return rest.last().is_some_and(|it| it.text != "."),
            "|" | "&" | "." | "=>" => before = rest,
            "keyof" | "typeof" | "readonly" => {
                return rest.last().is_some_and(|it| it.is_one_of(&["as", "satisfies"]));
            }
            _ => break,
        }
    }
    false
}

/// Takes a type such as `Map<A, B>[]`, `"a"` or `[A, B]` off the end.
fn without_last_operand<'a, 't>(mut tokens: &'a [Token<'t>]) -> Option<&'a [Token<'t>]> {
    loop {
        let (last, rest) = tokens.split_last()?;
        if last.is_word() || last.text.starts_with(['"', '\'']) {
            return Some(rest);
        }
        let opening = match last.text {
            "]" => "[",
            ">" => "<",
            ")" => "(",
            "}" => "{",
            _ => return None,
        };
        let (closing, mut depth) = (last.text, 0);
        let start = tokens.iter().rposition(|token| {
            if token.text == closing {
                depth += 1;
            } else if token.text == opening {
                depth -= 1;
            }
            depth == 0
        })?;
        let (line, owner) = (tokens[start].line, tokens[..start].last()?);
        tokens = &tokens[..start];
        let is_suffix = matches!(opening, "[" | "<")
            && !owner.is_one_of(&["as", "satisfies", "readonly", "|", "&", "=>"]);
        if !is_suffix {
            return Some(tokens);
        } else if owner.line != line {
            return None;
        }
    }
}
