//! Makes an edit cheaper if it brings the code nearer to the problem's own solutions, and dearer if it takes it away.
//!
//! Code is compared by its phrases: runs of three tokens, with each name replaced by its role. So `go(i + 1, path)` and
//! `extend(next + 1, chosen)` share the phrase "function, loop counter, `+`". This only changes the order in which
//! edits are tried, and how much an edit has to mend to be believed.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;

use super::{Edit, Editor, Wanted};
use crate::process::Cancel;
use crate::syntax::{Splice, Tree, spliced};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u:\w+)|"[^"]*"|'[^']*'|[-+*/%<>=!&|^]+|[\[\],.]"#).expect("a valid pattern")
});

/// What each phrase adds to the cost of an edit that writes it or deletes it. A phrase is familiar if one of the
/// problem's solutions has it. The weights were fitted to the slips in docs/benchmark, held-out ones aside.
const WRITES_UNFAMILIAR: i32 = 3;
const WRITES_FAMILIAR: i32 = -2;
const DELETES_UNFAMILIAR: i32 = -4;
const DELETES_FAMILIAR: i32 = 1;
/// At most this many phrases of each of the four kinds count, so that a long edit is not judged by its length.
const MOST_PHRASES: usize = 5;
const LEAST_COST: u32 = 10;

/// The phrases of some right solutions, in any languages.
#[derive(Default)]
pub struct Phrases(HashSet<u64>);

impl Phrases {
    pub fn learn<'t>(&mut self, solution: &'t Tree<'t>) {
        self.0.extend(Reader::new(solution).phrases(solution.text));
    }

    /// Changes the costs of these edits of `tree`.
    pub fn weigh<'t>(&self, tree: &'t Tree<'t>, edits: &mut [Edit]) {
        if self.0.is_empty() {
            return;
        }
        let reader = Reader::new(tree);
        for edit in edits.iter_mut().filter(|edit| !edit.is_plainly_due()) {
            let (old, new) = changed_lines(tree.text, &edit.splices);
            let (old, new) = (reader.phrases(old), reader.phrases(&new));
            let weight = |phrases: &HashSet<u64>, kept: &HashSet<u64>, familiar, unfamiliar| {
                let (known, unknown): (Vec<u64>, Vec<u64>) =
                    phrases.difference(kept).partition(|phrase| self.0.contains(phrase));
                let count = |phrases: Vec<u64>| phrases.len().min(MOST_PHRASES) as i32;
                familiar * count(known) + unfamiliar * count(unknown)
            };
            let change = weight(&new, &old, WRITES_FAMILIAR, WRITES_UNFAMILIAR)
                + weight(&old, &new, DELETES_FAMILIAR, DELETES_UNFAMILIAR);
            edit.cost = edit.cost.saturating_add_signed(change).max(edit.cost.min(LEAST_COST));
        }
    }
}

/// The whole lines that the splices touch, before and after.
fn changed_lines<'t>(text: &'t str, splices: &[Splice]) -> (&'t str, String) {
    let start = splices.iter().map(|splice| splice.range.start).min().unwrap_or(0);
    let end = splices.iter().map(|splice| splice.range.end).max().unwrap_or(0);
    let start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let old = &text[start..text[end..].find('\n').map_or(text.len(), |newline| end + newline)];
    let within = |it: &Splice| Splice::new(it.range.start - start..it.range.end - start, &it.text);
    (old, spliced(old, &Vec::from_iter(splices.iter().map(within))))
}

/// Reads the code of one file as phrases.
struct Reader<'t> {
    /// The stand-in for each of the file's names, and for each word that languages spell differently.
    stand_ins: HashMap<&'t str, &'static str>,
}

impl<'t> Reader<'t> {
    fn new(tree: &'t Tree<'t>) -> Reader<'t> {
        let words = &tree.dialect().words;
        let spellings = [&words.yes, &words.no, &words.and, &words.or, &words.not, &words.equals];
        let mut stand_ins: HashMap<&str, &str> = (spellings.into_iter().map(|word| word.trim()))
            .zip(["true", "false", "&&", "||", "!", "=="])
            .chain([("!==", "!=")])
            .collect();
        let wanted = Wanted { is_program: true, most_cost: 0 };
        let Some(editor) = Editor::new(tree, wanted, &Cancel::default()) else {
            return Reader { stand_ins };
        };
        for variable in &editor.names.variables {
            let is_parameter = |function| {
                editor.names.parameters(function).iter().any(|it| it.node == variable.node)
            };
            let name = variable.name.rsplit('.').next().unwrap_or_default();
            let role = stand_ins.entry(name).or_insert("<variable>");
            if editor.is_in_loop_header(variable.node) {
                *role = "<counter>";
            } else if editor.function_around(variable.node).is_some_and(is_parameter) {
                *role = "<parameter>";
            }
        }
        let functions = editor.all(&editor.kinds.function).filter_map(|it| tree.name_of(it));
        stand_ins.extend(functions.map(|name| (name, "<function>")));
        Reader { stand_ins }
    }

    fn phrases(&self, code: &str) -> HashSet<u64> {
        let mut phrases = HashSet::new();
        for line in code.lines() {
            let line = line.replace("self.", "").replace("this.", "");
            let tokens = TOKEN.find_iter(&line).map(|token| match token.as_str() {
                text if text.starts_with(['"', '\'']) => "<text>",
                text if text.parse::<u64>().is_ok_and(|number| number > 1) => "<number>",
                text => self.stand_ins.get(text).copied().unwrap_or(text),
            });
            let tokens: Vec<&str> = ["\n"].into_iter().chain(tokens).chain(["\n"]).collect();
            phrases.extend(tokens.windows(3).map(|phrase| {
                let mut hasher = DefaultHasher::new();
                phrase.hash(&mut hasher);
                hasher.finish()
            }));
        }
        phrases
    }
}
