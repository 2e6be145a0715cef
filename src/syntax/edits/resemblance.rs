//! Makes an edit cheaper if it brings the code nearer to the problem's own solutions, and dearer if it takes it away.
//!
//! Code is compared by its phrases: runs of three tokens, with each name replaced by its role. So `go(i + 1, path)` and
//! `extend(next + 1, chosen)` share the phrase "function, loop counter, `+`". This only changes the order in which
//! edits are tried, and how much an edit has to mend to be believed.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;

use super::{Edit, Editor, Slip, Wanted};
use crate::process::Cancel;
use crate::syntax::{Splice, Tree, spliced};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u:\w+)|"[^"]*"|'[^']*'|[-+*/%<>=!&|^]+|[\[\],.]"#).expect("a valid pattern")
});

/// What a phrase adds to the cost of an edit that writes it, and of one that deletes it: for a phrase of the problem's
/// solutions, for one that the file has on other lines too, and for any other. The weights were fitted to the
/// benchmark's slips, without the held-out ones.
const WRITING: [i32; 3] = [-2, 0, 4];
const DELETING: [i32; 3] = [2, 1, -3];
/// At most this many phrases of each kind count, so that a long edit is not judged by its length.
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
        let (reader, mut lines_with) = (Reader::new(tree), HashMap::<u64, usize>::new());
        for phrase in tree.text.lines().flat_map(|line| reader.phrases(line)) {
            *lines_with.entry(phrase).or_default() += 1;
        }
        // All ways to copy a list are equally right, so the reference's way must not displace the language's usual one.
        let is_weighed =
            |edit: &&mut Edit| !edit.is_plainly_due() && edit.slip != Slip::StoresItself;
        for edit in edits.iter_mut().filter(is_weighed) {
            let (old, new) = changed_lines(tree.text, &edit.splices);
            let (old, new) = (reader.phrases(old), reader.phrases(&new));
            let weight = |phrases: Vec<&u64>, weights: [i32; 3], own_times: usize| -> i32 {
                let kind = |phrase: &u64| match self.0.contains(phrase) {
                    true => 0,
                    false if lines_with.get(phrase).is_some_and(|lines| *lines > own_times) => 1,
                    false => 2,
                };
                let count = |wanted| phrases.iter().filter(|it| kind(it) == wanted).count();
                (0..3).map(|kind| weights[kind] * count(kind).min(MOST_PHRASES) as i32).sum()
            };
            let change = weight(new.difference(&old).collect(), WRITING, 0)
                + weight(old.difference(&new).collect(), DELETING, 1);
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
