//! The parts of a problem's page, as it is pasted from LeetCode or the like.

use std::sync::LazyLock;

use regex::Regex;

use crate::authoring::case_files::{Pasted, examples, plain_lines};
use crate::problem::Source;

/// Buttons and labels that come along above the text.
const FURNITURE: [&str; 13] = [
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

static NUMBERED_TITLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^#*\s*\d+\.\s+(\S.*)$").unwrap());
static EXAMPLES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(example\s*\d*\s*:?$|example\s*\d*\s*:|input\s*:)").unwrap()
});
static CONSTRAINTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^constraints?\s*(:|$)\s*").unwrap());
/// What follows the constraints.
static AFTERWARDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^(follow[ -]?up|seen this question|accepted\b|acceptance rate|discussion|similar questions|copyright)").unwrap()
});

#[derive(Default)]
pub struct Page {
    pub title: Option<String>,
    pub difficulty: Option<String>,
    pub prose: String,
    pub examples: Vec<Pasted>,
    pub constraints: Vec<String>,
}

pub fn read(file: &Source) -> anyhow::Result<Page> {
    let mut page = Page { examples: examples(file)?, ..Page::default() };
    let lines = plain_lines(&file.text);
    let bare = |line: &str| line.trim_matches(['#', '*', ' ']).replace("**", "");
    let start_of = |heading: &Regex| lines.iter().position(|line| heading.is_match(&bare(line)));
    let constraints_at = start_of(&CONSTRAINTS).unwrap_or(lines.len());
    let prose_end = start_of(&EXAMPLES).unwrap_or(constraints_at).min(constraints_at);

    let mut prose: Vec<&str> = Vec::new();
    for line in &lines[..prose_end] {
        let word = bare(line).to_lowercase();
        let is_heading =
            line.len() < 70 && !line.ends_with(['.', ':', ',', '?']) && page.title.is_none();
        match NUMBERED_TITLE.captures(line) {
            _ if !prose.is_empty() => prose.push(line),
            _ if word.is_empty() || FURNITURE.contains(&&*word) || word.parse::<u32>().is_ok() => {}
            _ if ["easy", "medium", "hard"].contains(&&*word) => page.difficulty = Some(word),
            Some(numbered) if page.title.is_none() => page.title = Some(numbered[1].to_owned()),
            _ if is_heading => page.title = Some(bare(line)),
            _ => prose.push(line),
        }
    }
    // Each line of a pasted page is a paragraph or an item, unless the text was wrapped by hand.
    let ends_a_block =
        |line: &&str| line.ends_with(['.', ':', '?']) && !line.starts_with(['-', '*', '|']);
    let blocks: String = prose
        .iter()
        .map(|line| format!("{line}\n{}", if ends_a_block(line) { "\n" } else { "" }))
        .collect();
    page.prose = blocks.replace("\n\n\n", "\n\n").trim().to_owned();

    let is_over = |line: &str| AFTERWARDS.is_match(&bare(line)) || EXAMPLES.is_match(&bare(line));
    for (at, line) in lines[constraints_at..].iter().take_while(|line| !is_over(line)).enumerate() {
        let line =
            if at == 0 { CONSTRAINTS.replace(&bare(line), "").into_owned() } else { line.clone() };
        let item = ["- ", "* ", "• ", "•"].iter().find_map(|bullet| line.strip_prefix(bullet));
        // In `- 10 <= x` the dash is a bullet, and in `-10 <= x` a sign.
        let item = item.unwrap_or(&line).trim().replace('`', "");
        page.constraints.extend((!item.is_empty()).then_some(item));
    }
    Ok(page)
}
