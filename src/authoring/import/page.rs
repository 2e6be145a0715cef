//! Splits a problem's page, pasted or saved from LeetCode or a similar site, into its title, prose,
//! examples and constraints.

use regex::Regex;

use super::markup::{self, patterns};
use crate::authoring::case_files::{Pasted, examples};
use crate::problem::Source;
use crate::wording::all_of;

/// The site's buttons and labels, which get copied along with the text.
const SITE_LABELS: [&str; 13] = [
    "solved",
    "attempted",
    "topics",
    "companies",
    "hint",
    "description",
    "editorial",
    "solutions",
    "submissions",
    "premium lock icon",
    "add to list",
    "share",
    "related topics",
];

patterns! {
    NUMBERED_TITLE = r"^#*\s*\d+\.\s+(\S.*)$";
    EXAMPLES = r"(?i)^(example\s*\d*\s*:?$|example\s*\d*\s*:|input\s*:)";
    CONSTRAINTS = r"(?i)^constraints?\s*(:|$)\s*";
    /// Older pages list their constraints under "Note:", below the examples.
    NOTES = r"(?i)^notes?\s*(:|$)\s*";
    /// Headings and other text that mark the end of the constraints.
    AFTERWARDS = r"(?i)^(follow[ -]?up|seen this question|accepted\b|acceptance rate|discussion|similar questions|copyright|related topics|(topics|companies|hints?|solutions?|approach)\s*\d*\s*(:|$)|note: this (question|problem) is the same|---)";
    BULLET = r"^(?:[-*+]\s+|•\s*|\d+\.\s+)";
    /// The example input of a class-design problem: a list of calls that starts with the name of
    /// the class.
    CALLS = r#"^\[\s*"([A-Z]\w*)"\s*(?:,\s*"\w+"\s*)+\]\s*,?\s*\[\s*\["#;
    DESIGN = r"\bDesign (?:an?|your)\b";
    DECLARED = r"\b(?:class|struct|type) ([A-Z]\w+)";
    TOLERANCE = r"(?i)(?:within|error\b[^.\d]*|tolerance of) ?((?:\d ?\* ?)?10\^-\d+|\de-\d+|0\.0+\d)";
    CLASS = r"(?i:implement|design) (?:the|a) ([A-Z]\w+) class\b";
}

#[derive(Default)]
pub struct Page {
    pub title: Option<String>,
    pub difficulty: Option<String>,
    pub prose: String,
    pub examples: Vec<Pasted>,
    /// The lines after the prose, other than inputs and outputs. They include the examples'
    /// explanations.
    pub remarks: Vec<String>,
    pub constraints: Vec<String>,
    /// Notes for the author on what had to be guessed.
    pub notes: Vec<String>,
}

impl Page {
    /// The name of the class, if this is a class-design problem.
    pub fn class(&self, code: &Source) -> Option<String> {
        let called = self.examples.iter().find_map(|example| CALLS.captures(&example.input));
        let prose = markup::bare(&self.prose);
        // A page that asks for a pair of methods, such as `serialize` and `deserialize`, may name
        // its class only in the stub.
        let is_design = DESIGN.is_match(&prose) && !code.text.contains("Solution");
        let declared =
            || DECLARED.captures_iter(&code.text).find(|it| is_design && !it[1].ends_with("Node"));
        Some(called.or_else(|| CLASS.captures(&prose)).or_else(declared)?[1].to_owned())
    }

    /// The tolerance for floats, from a sentence such as "answers within 10^-5 of the actual answer
    /// will be accepted".
    pub fn tolerance(&self) -> Option<f64> {
        let mut all = sentences(&self.prose).into_iter().chain(self.remarks.iter().cloned());
        all.find_map(|sentence| {
            markup::float(&TOLERANCE.captures(&markup::prose_with_powers(&sentence))?[1])
        })
    }

    /// The statement, in Markdown.
    pub fn statement(&self) -> String {
        let listed: String = self.constraints.iter().map(|it| format!("- `{it}`\n")).collect();
        let heading = if listed.is_empty() { "" } else { "\nConstraints:\n\n" };
        format!("{}\n{heading}{listed}", self.prose)
    }
}

/// A list item's text, without its bullet or markup.
fn item_text(item: &str) -> String {
    markup::bare(&BULLET.replace(item, ""))
}

/// Splits paragraphs and list items into sentences, without their markup.
pub fn sentences(text: &str) -> Vec<String> {
    let blocks =
        text.split("\n\n").flat_map(|block| block.split("\n- ")).flat_map(|it| it.split("\n* "));
    let blocks = blocks.map(|block| item_text(block.trim()));
    let split = |block: String| -> Vec<String> {
        let marked =
            block.replace("i.e. ", "i.e., ").replace("e.g. ", "e.g., ").replace(".) ", "). ");
        marked.split_inclusive(". ").map(|sentence| sentence.trim().to_owned()).collect()
    };
    blocks.flat_map(split).collect()
}

pub fn read(file: &Source) -> anyhow::Result<Page> {
    let file = Source { text: markup::plain(&file.text), ..file.clone() };
    let mut page = Page { examples: examples(&file)?, ..Page::default() };
    let lines: Vec<&str> = file.text.lines().collect();
    let bare = |line: &str| line.trim_matches(['#', '*', '_', ' ']).replace("**", "");
    let start_of = |heading: &Regex, from: usize| {
        (from..lines.len()).find(|at| heading.is_match(&bare(lines[*at])))
    };
    let examples_at = start_of(&EXAMPLES, 0).unwrap_or(lines.len());
    let constraints_at =
        start_of(&CONSTRAINTS, 0).or_else(|| start_of(&NOTES, examples_at)).unwrap_or(lines.len());
    let prose_end = examples_at.min(constraints_at);

    let mut prose: Vec<&str> = Vec::new();
    for line in &lines[..prose_end] {
        let word = bare(line).to_lowercase();
        let is_heading =
            line.len() < 70 && !line.ends_with(['.', ':', ',', '?']) && page.title.is_none();
        match NUMBERED_TITLE.captures(line) {
            _ if !prose.is_empty() => prose.push(line),
            _ if word.is_empty()
                || SITE_LABELS.contains(&&*word)
                || word.parse::<u32>().is_ok() => {}
            _ if ["easy", "medium", "hard"].contains(&&*word) => page.difficulty = Some(word),
            Some(numbered) if page.title.is_none() => page.title = Some(numbered[1].to_owned()),
            _ if is_heading => page.title = Some(bare(line)),
            _ => prose.push(line),
        }
    }
    // Adds a blank line after each line that ends a sentence, to make it a Markdown paragraph.
    // Other lines are taken to be wrapped by hand.
    let ends_a_block =
        |line: &&str| line.ends_with(['.', ':', '?']) && !line.starts_with(['-', '*', '|']);
    let blocks: String = prose
        .iter()
        .map(|line| format!("{line}\n{}", if ends_a_block(line) { "\n" } else { "" }))
        .collect();
    page.prose = blocks.replace("\n\n\n", "\n\n").trim().to_owned();

    let is_over = |line: &&&str| {
        line.starts_with(['#', '~'])
            || line.starts_with("```")
            || AFTERWARDS.is_match(&bare(&item_text(line)))
            || EXAMPLES.is_match(&bare(line))
    };
    let heading = lines.get(constraints_at).map(|line| bare(line)).unwrap_or_default();
    let heading = NOTES.replace(&CONSTRAINTS.replace(&heading, ""), "").into_owned();
    let below = lines.iter().skip(constraints_at + 1).take_while(|line| !is_over(line));
    let mut is_in_item = false;
    for line in [&&*heading].into_iter().chain(below) {
        // In `- 10 <= x` the dash is a bullet, and in `-10 <= x` a sign.
        let item = item_text(line);
        let has_bullet = BULLET.is_match(line);
        match page.constraints.last_mut() {
            _ if item.is_empty() => {}
            Some(last) if is_in_item && !has_bullet => *last = format!("{last} {item}"),
            _ => page.constraints.push(item),
        }
        is_in_item = has_bullet || is_in_item && !line.is_empty();
    }
    let remarks = lines[prose_end..].iter().map(|line| markup::bare(line));
    page.remarks =
        remarks.filter(|line| !line.starts_with("Input") && !line.starts_with("Output")).collect();

    // If no constraint has a `^`, pasting has probably flattened the page's powers.
    if !page.constraints.iter().any(|line| line.contains('^')) {
        let mut restored = Vec::new();
        page.constraints
            .iter_mut()
            .for_each(|line| *line = markup::with_powers(line, &mut restored));
        page.prose = markup::prose_with_powers(&page.prose);
        let read = restored.iter().map(|(flat, power)| format!("`{flat}` was read as {power}"));
        let note = format!("{}, since pasting flattens a superscript.", all_of(read));
        page.notes.extend((!restored.is_empty()).then_some(note));
    }
    Ok(page)
}
