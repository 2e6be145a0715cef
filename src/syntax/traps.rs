//! Finds possible traps with `queries/traps.scm`. A trap is a well-known pitfall of a language, such as Python's
//! `[[0] * n] * n`. Only running the file can tell whether a match is a real bug.
//!
//! A pattern captures the suspect code as `@trap`. In a property or a regular expression, `$name` stands for a
//! capture's code, and `$indent` for the indentation of the replaced code. These captures are always available:
//!
//! | capture | marks |
//! | --- | --- |
//! | `file` | the whole file |
//! | `function` | the innermost function around the trap, or else the file |
//! | `header`, `outside` | that function up to its body, and the rest of the file |
//! | `test` | the whole condition that contains the trap |
//!
//! | `#set!` | gives |
//! | --- | --- |
//! | `kind` | the trap's name in JSON |
//! | `lesson` | one sentence about the learner's code. The default is under `kind` in `languages/traps.toml` |
//! | `mend` | the fix: code that replaces `@trap`. `mend.NAME` replaces the capture `NAME` instead |
//! | `other-mend` | an alternative fix, in the same form |
//! | `stall` | a replacement that hangs exactly when the trap triggers. A crash would look like a compile error |
//! | `also` | another capture that the finding points at |
//! | `proof` | a [`Proof`], in kebab-case |
//!
//! | predicate | holds if |
//! | --- | --- |
//! | `(#found? CAPTURE REGEX)`, `#not-found?` | the capture's code, without comments, has a match or has none |
//! | `(#uncalled? CAPTURE)` | the function with this name is referred to only from its own body |

use std::ops::Range;

use regex::bytes::RegexBuilder;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;
use tree_sitter::{QueryPredicate, QueryPredicateArg, QueryProperty};

use super::tree::Captures;
use super::{Node, Splice, Tree, ancestors, children, fill, leaves};
use crate::wording::{clip, same_name};

/// A larger file is skipped. Each match's predicates search the whole file, so the time is quadratic in its size.
const MAX_BYTES: usize = 64 << 10;
const MAX_QUOTED: usize = 48;

/// The evidence that is needed before a trap is reported as a bug.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// The code may be intended, so its fix has to make failing inputs pass, and break no others.
    Mends,
    /// Like `Mends`, but the fix only deletes the code. That locates the bug, but is not offered as a repair.
    RightWithout,
    /// The code is never intended, so it is enough that its fix changes a wrong result.
    Changes,
    /// There is no fix, and triggering the trap is always a bug. It is enough that the `stall` copy hangs.
    Stalls,
    /// The file gives the same answer for every input, as when its search is never called.
    Idles,
}

pub struct Trap {
    pub kind: String,
    pub lesson: String,
    pub spans: Vec<Range<usize>>,
    pub proof: Proof,
    /// The possible fixes, likeliest first.
    pub mends: Vec<Vec<Splice>>,
    pub stall: Option<Vec<Splice>>,
}

/// Returns the file's traps in the order of the query's patterns. `entry` is the function that the judge calls.
pub fn traps<'t>(tree: &'t Tree<'t>, entry: &str) -> Vec<Trap> {
    if tree.text.len() > MAX_BYTES {
        return Vec::new();
    }
    let code = tree.without_comments();
    let query = tree.grammar.traps_query();
    let mut found: Vec<Trap> = Vec::new();
    for (pattern, captures) in tree.matches_by_pattern(query) {
        let place = Place { tree, code: &code, entry, captures };
        let holds = |predicate| place.holds(predicate, query.capture_names());
        if query.general_predicates(pattern).iter().all(holds)
            && let Some(trap) = place.trap(query.property_settings(pattern))
            && !found.iter().any(|it| it.spans == trap.spans && it.mends == trap.mends)
        {
            found.push(trap);
        }
    }
    found
}

/// What one pattern matched.
struct Place<'t, 'c> {
    tree: &'t Tree<'t>,
    /// The file's text without its comments.
    code: &'c str,
    entry: &'c str,
    captures: Captures<'t, 't>,
}

impl<'t> Place<'t, '_> {
    fn node(&self, name: &str) -> Option<Node<'t>> {
        let (tree, trap) = (self.tree, self.captures["trap"]);
        let is_function = |node: &Node<'_>| tree.kinds().function.has(*node);
        match name {
            "file" => Some(tree.root()),
            "function" => ancestors(trap).skip(1).find(is_function).or(Some(tree.root())),
            "test" => {
                let test = ancestors(trap).find_map(|outer| tree.test_of(outer))?;
                ancestors(trap).find(|outer| *outer == test)
            }
            _ => self.captures.get(name).copied(),
        }
    }

    fn range_of(&self, name: &str) -> Option<Range<usize>> {
        if name != "header" {
            return Some(self.node(name)?.byte_range());
        }
        let function = self.node("function")?;
        let body = function.child_by_field_name("body").unwrap_or(function);
        Some(function.start_byte()..body.start_byte())
    }

    fn code_of(&self, name: &str) -> Option<String> {
        if name != "outside" {
            return Some(self.code[self.range_of(name)?].to_owned());
        }
        let Range { start, end } = self.range_of("function")?;
        Some(format!("{}\n{}", &self.code[..start], &self.code[end..]))
    }

    /// Replaces each `$name` in `template` with that capture's code, after passing the code through `written`.
    fn filled(&self, template: &str, written: impl Fn(&str) -> String) -> String {
        let names = self.captures.keys().copied().chain(["test"]);
        let codes: Vec<(&str, String)> = names
            .filter(|name| template.contains(&format!("${name}")))
            .filter_map(|name| Some((name, written(self.tree.text_of(self.node(name)?)))))
            .collect();
        fill(template, &Vec::from_iter(codes.iter().map(|(name, code)| (*name, code.as_str()))))
    }

    fn holds(&self, predicate: &QueryPredicate, capture_names: &[&str]) -> bool {
        let word = |argument: &QueryPredicateArg| match argument {
            QueryPredicateArg::Capture(index) => capture_names[*index as usize].to_owned(),
            QueryPredicateArg::String(text) => text.to_string(),
        };
        let arguments: Vec<String> = predicate.args.iter().map(word).collect();
        match (&*predicate.operator, &arguments[..]) {
            ("found?", [name, pattern]) => self.is_found(name, pattern) == Some(true),
            ("not-found?", [name, pattern]) => self.is_found(name, pattern) == Some(false),
            ("uncalled?", [name]) => self.is_uncalled(self.captures[name.as_str()]),
            (other, _) => panic!("traps.scm has a wrong predicate: {other} {arguments:?}"),
        }
    }

    /// Whether the regular expression matches the capture's code. Returns `None` if there is no such capture, or if the
    /// expression is too large to compile once its `$name`s are filled in.
    fn is_found(&self, name: &str, pattern: &str) -> Option<bool> {
        let as_whole_words = |code: &str| {
            let edge = |is_word: bool| if is_word { r"\b" } else { "" };
            let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let (start, end) = (edge(code.starts_with(is_word)), edge(code.ends_with(is_word)));
            format!("{start}{}{end}", regex::escape(code))
        };
        let regex = RegexBuilder::new(&self.filled(pattern, as_whole_words)).unicode(false).build();
        Some(regex.ok()?.is_match(self.code_of(name)?.as_bytes()))
    }

    fn is_uncalled(&self, name: Node<'t>) -> bool {
        let (tree, word) = (self.tree, self.tree.text_of(name));
        let mut functions = tree.kinds().function.find_in(tree.root());
        let Some(function) = functions.find(|it| tree.name_of(*it) == Some(word)) else {
            return false;
        };
        let mentions: Vec<_> =
            leaves(tree.root()).filter(|it| *it != name && tree.text_of(*it) == word).collect();
        !same_name(word, self.entry)
            && !mentions.is_empty()
            && mentions.iter().all(|it| function.byte_range().contains(&it.start_byte()))
    }

    /// Returns `None` if a property replaces a capture that this match does not have.
    fn trap(&self, properties: &[QueryProperty]) -> Option<Trap> {
        let property = |key: &str| properties.iter().find(|it| &*it.key == key)?.value.as_deref();
        let kind = property("kind").expect("a trap has a kind");
        let lesson = property("lesson").unwrap_or_else(|| self.tree.grammar.trap_lesson(kind));
        let quoted = |code: &str| {
            let first_line = code.lines().next().unwrap_or_default();
            clip(first_line.trim_end_matches([' ', ';']), MAX_QUOTED)
        };
        let proof: Result<Proof, Error> =
            Proof::deserialize(property("proof").unwrap_or_default().into_deserializer());
        let proof = proof.unwrap_or_else(|error| panic!("the proof of the trap {kind}: {error}"));
        let mut spans = vec![self.captures["trap"].byte_range()];
        spans.extend(property("also").and_then(|name| self.range_of(name)));
        spans.extend(self.end_of_entry().filter(|_| proof == Proof::Idles));
        let mut mends = vec![self.edit("mend", properties)?, self.edit("other-mend", properties)?];
        mends.retain(|mend| !mend.is_empty());
        let stall = Some(self.edit("stall", properties)?).filter(|stall| !stall.is_empty());
        let lesson = self.filled(lesson, quoted);
        Some(Trap { kind: kind.to_owned(), lesson, spans, proof, mends, stall })
    }

    fn edit(&self, role: &str, properties: &[QueryProperty]) -> Option<Vec<Splice>> {
        let mut splices = Vec::new();
        for property in properties {
            let (own_role, target) =
                property.key.split_once('.').unwrap_or((&property.key, "trap"));
            if own_role == role {
                let node = self.node(target)?;
                let indent = self.tree.indent_of(node);
                let template = fill(property.value.as_deref()?, &[("indent", indent)]);
                splices.push(Splice::new(node.byte_range(), self.filled(&template, str::to_owned)));
            }
        }
        Some(splices)
    }

    /// The last statement of the function that the judge calls. A missing call of the search belongs before it.
    fn end_of_entry(&self) -> Option<Range<usize>> {
        let tree = self.tree;
        let mut functions = tree.kinds().function.find_in(tree.root());
        let entry =
            functions.find(|it| tree.name_of(*it).is_some_and(|it| same_name(it, self.entry)))?;
        Some(children(entry.child_by_field_name("body")?).last()?.byte_range())
    }
}
