//! Lowers an edit's cost if it makes the code more like the problem's own solutions, and raises it if less.
//!
//! Code is compared by its phrases: runs of three tokens, with each name replaced by its role. So `go(i + 1, path)` and
//! `extend(next + 1, chosen)` share the phrase "function, loop counter, `+`". This only changes the order in which
//! edits are tried, and how much evidence an edit needs before it is believed.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::{Edit, Editor, Slip};
use crate::syntax::{Splice, Tree, spliced};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u:\w+)|"[^"]*"|'[^']*'|[-+*/%<>=!&|^]+|[\[\],.]"#).expect("a valid pattern")
});

/// How the phrases that an edit writes, and those that it deletes, change its cost.
///
/// The weights come from a logistic regression that predicted which edits of 500 faulty files were the true fixes. The
/// files are from the benchmark, and none of them is in its held-out set.
const WRITING: Weights = Weights { unknown: 8.8, known: -3.0, unique: -3.1 };
const DELETING: Weights = Weights { unknown: -3.4, known: 5.5, unique: -2.8 };
/// A learner's style may be unlike every solution, so that any deletion seems likely. So phrases lower an edit's cost
/// by at most `MOST_DISCOUNT`, and never to below `LEAST_COST`.
const MOST_DISCOUNT: f32 = 12.0;
const LEAST_COST: u32 = 14;

struct Weights {
    /// Multiplies the square root of the number of phrases that no solution has.
    unknown: f32,
    /// Multiplies the mean over the phrases of ln(1 + the number of solutions that have it).
    known: f32,
    /// Multiplies the square root of the number of phrases that no other line of the file has.
    unique: f32,
}

/// For each phrase, how many of the problem's solutions have it. They may be in any languages.
#[derive(Default, Serialize, Deserialize)]
pub struct Phrases(HashMap<u64, u8>);

impl Phrases {
    pub fn learn<'t>(&mut self, solution: &'t Tree<'t>) {
        for phrase in Reader::new(solution).phrases(&solution.without_comments()) {
            *self.0.entry(phrase).or_default() += 1;
        }
    }

    /// Changes the costs of these edits of `tree`.
    pub fn weigh<'t>(&self, tree: &'t Tree<'t>, edits: &mut [Edit]) {
        if self.0.is_empty() {
            return;
        }
        let (reader, mut lines_with) = (Reader::new(tree), HashMap::<u64, usize>::new());
        for phrase in tree.text.lines().flat_map(|line| reader.phrases(line)) {
            *lines_with.entry(phrase).or_default() += 1;
        }
        let weight = |phrases: Vec<&u64>, weights: &Weights, own_lines: usize| {
            let solutions = phrases.iter().map(|it| self.0.get(it).copied().unwrap_or(0));
            let known: f32 = solutions.clone().map(|count| f32::from(count).ln_1p()).sum();
            let unknown = solutions.filter(|count| *count == 0).count();
            let is_unique = |it: &&&u64| lines_with.get(**it).is_none_or(|it| *it <= own_lines);
            weights.unknown * (unknown as f32).sqrt()
                + weights.known * known / phrases.len().max(1) as f32
                + weights.unique * (phrases.iter().filter(is_unique).count() as f32).sqrt()
        };
        // All ways to copy a list are equally right, so the reference's way must not displace the language's usual one.
        // And whether a parameter is a reference does not show in other languages.
        let is_weighed = |edit: &&mut Edit| {
            !edit.is_plainly_due() && ![Slip::StoresItself, Slip::WorksOnCopy].contains(&edit.slip)
        };
        let mut of_old_lines = HashMap::new();
        for edit in edits.iter_mut().filter(is_weighed) {
            let (old, new) = changed_lines(tree.text, &edit.splices);
            let old = &*of_old_lines.entry(old).or_insert_with(|| reader.phrases(old));
            let new = &reader.phrases(&new);
            let change = weight(new.difference(old).collect(), &WRITING, 0)
                + weight(old.difference(new).collect(), &DELETING, 1);
            let cost = edit.cost.saturating_add_signed(change.max(-MOST_DISCOUNT).round() as i32);
            edit.cost = cost.max(edit.cost.min(LEAST_COST));
        }
    }
}

/// The whole lines that the splices touch, before and after.
fn changed_lines<'t>(text: &'t str, splices: &[Splice]) -> (&'t str, String) {
    let start = splices.iter().map(|splice| splice.range.start).min().unwrap_or(0);
    let end = splices.iter().map(|splice| splice.range.end).max().unwrap_or(0);
    let start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let old = &text[start..text[end..].find('\n').map_or(text.len(), |newline| end + newline)];
    (old, spliced(old, &Vec::from_iter(splices.iter().map(|it| it.relative_to(start)))))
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
        let Some(editor) = Editor::for_reading(tree, true) else {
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
                // Languages differ in which quotes they use.
                text if text.starts_with(['"', '\'']) => &text[1..text.len() - 1],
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
