//! Reads a student's name and id from the name of a file or folder.

use std::collections::BTreeSet;

use deunicode::deunicode;

use crate::problem::Problem;
use crate::program::has_word;
use crate::wording::{same_name, squashed};

/// Words that describe a task. People start file names with them, but Canvas starts with the
/// student's name.
const TASK_WORDS: &str = "lab hw homework assignment assign week ex exercise task problem sheet \
    project ps pset quiz exam part solution submission final draft late fixed v q";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Moodle,
    Canvas,
}

/// The person or team that a file's path names. Files with equal senders are grouped together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sender {
    pub name: String,
    /// Their id in the course system, which tells apart two students with the same name.
    pub id: Option<String>,
    pub system: Option<System>,
    /// Why these files may not all be this person's, worded as a clause.
    pub doubt: Option<String>,
}

impl Sender {
    pub fn named(name: String) -> Sender {
        Sender { name, id: None, system: None, doubt: None }
    }
}

/// The parts of a file or folder name in the form that Moodle or Canvas uses in a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SystemName {
    pub system: System,
    /// The name of a student or a team.
    pub name: String,
    /// This is None only for Moodle's default team.
    pub id: Option<String>,
    pub is_late: bool,
    /// Canvas numbers files in the order that they arrive.
    pub upload: Option<u64>,
    /// The name that the student gave the file.
    pub own_name: String,
    /// The name has a part that only a course system writes, such as `LATE` or
    /// `_assignsubmission_`. A name without one may be a coincidence: `first_2026_11_03` also fits
    /// Canvas's pattern.
    pub is_unmistakable: bool,
    /// Canvas added `-1`, `-2` or the like, since the student had sent a file of this name before.
    pub is_sent_again: bool,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

impl SystemName {
    /// Parses `Full Name_123_assignsubmission_file_`, which may be followed by the student's own
    /// file name.
    pub fn moodle(name: &str) -> Option<SystemName> {
        let (front, back) = name.split_once("_assignsubmission_")?;
        let (name, id) = front.rsplit_once('_').map_or((front, None), |it| (it.0, Some(it.1)));
        Some(SystemName {
            system: System::Moodle,
            name: name.to_owned(),
            id: id.map(str::to_owned),
            is_late: false,
            upload: None,
            own_name: back.split_once('_').unwrap_or_default().1.to_owned(),
            is_unmistakable: true,
            is_sent_again: false,
        })
    }

    /// Parses `lastfirst_123_456_original`: the name, the student's id, the upload's id and the
    /// student's own file name. Late work has `LATE` before the id. An anonymous download has
    /// `anon_aB3xZ` in place of the name and id. Online text and links have `text` or `link` in
    /// place of the last two parts.
    pub fn canvas(name: &str) -> Option<SystemName> {
        let parts: Vec<&str> = name.split('_').collect();
        let is_anonymous = |at: usize| parts[..at].ends_with(&["anon"]) && parts[at].len() == 5;
        let is_id = |at: &usize| {
            let is_followed = matches!(parts[at + 1..], ["text" | "link"])
                || matches!(parts[at + 1..], [upload, _, ..] if is_number(upload));
            (is_anonymous(*at) || is_number(parts[*at])) && is_followed
        };
        let at = (1..parts.len()).find(is_id)?;
        let (flags, mut name): (Vec<&str>, Vec<&str>) =
            parts[..at].iter().partition(|part| part.eq_ignore_ascii_case("late"));
        if name == ["anon"] {
            name.push(parts[at]);
        }
        let own_name = parts[(at + 2).min(parts.len() - 1)..].join("_");
        let without_copy_number = own_name.rsplit_once('-').filter(|(_, copy)| is_number(copy));
        Some(SystemName {
            system: System::Canvas,
            name: name.join("_"),
            id: Some(parts[at].to_owned()),
            is_late: !flags.is_empty(),
            upload: parts[at + 1].parse().ok(),
            own_name: without_copy_number.map_or(&*own_name, |(name, _)| name).to_owned(),
            is_unmistakable: flags.contains(&"LATE") || is_anonymous(at),
            is_sent_again: without_copy_number.is_some(),
        })
    }

    /// False if the supposed name is a task or a problem. `lab_3_20231234_a` fits Canvas's pattern,
    /// but no student is called `lab`.
    pub fn may_be_a_person(&self, problems: &[Problem]) -> bool {
        let letters = squashed(&self.name).replace(|c: char| c.is_ascii_digit(), "");
        !has_word(TASK_WORDS, &letters) && !is_problem(&self.name, problems)
    }
}

/// Whether these words only describe the work, as `hw 3` and `final v 2` do.
pub fn describe_task(words: &[String]) -> bool {
    let is_task = |word: &String| has_word(TASK_WORDS, word);
    words.iter().any(is_task) && words.iter().all(|word| is_task(word) || is_number(word))
}

pub fn is_problem(name: &str, problems: &[Problem]) -> bool {
    problems.iter().any(|problem| same_name(&problem.id, name))
}

/// Whether this is a teacher's folder for late work, such as `late`, `Late work` or `late-2`.
pub fn is_late_folder(name: &str) -> bool {
    let is_usual = |word: &String| {
        is_number(word) || ["work", "submissions", "files", "ones", "zip"].contains(&word.as_str())
    };
    matches!(&words(name)[..], [first, rest @ ..] if first == "late" && rest.iter().all(is_usual))
}

/// Splits a name into words, in lower case and without accents. A run of digits is a word of its
/// own.
pub fn words(name: &str) -> Vec<String> {
    // A sheet that was not saved as UTF-8 has U+FFFD in place of each accented letter.
    let plain = deunicode(&name.replace('\u{fffd}', " ")).to_lowercase();
    let kind = |byte: &u8| (byte.is_ascii_alphabetic(), byte.is_ascii_digit());
    let runs = plain.as_bytes().chunk_by(|one, other| kind(one) == kind(other));
    let runs = runs.filter(|run| run[0].is_ascii_alphanumeric());
    runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect()
}

/// Every rotation of the name's words, joined without spaces. `Lovelace, Ada`, `ada_lovelace` and
/// `AdaLovelace` then have a spelling in common.
pub fn spellings(name: &str) -> BTreeSet<String> {
    // Numbers are not rotated or joined, since `team 1-2`, `team 2-1` and `team 12` are all
    // different.
    let (numbers, words): (Vec<String>, Vec<String>) =
        words(name).into_iter().partition(|word| is_number(word));
    let from = |at: usize| words[at..].concat() + &words[..at].concat() + &numbers.join(" ");
    (0..words.len().max(1)).map(from).filter(|it| !it.is_empty()).collect()
}

/// Whether a name in a download could be the same person as a name in the gradebook. The ids
/// already match, so this is lenient: the names may differ in order, in a middle name, or in how
/// accents were dropped.
pub fn could_be(in_download: &str, in_gradebook: &str) -> bool {
    let sent = words(in_download).concat();
    let without_accented: String = in_gradebook.chars().filter(char::is_ascii).collect();
    [in_gradebook, &without_accented].map(words).iter().any(|listed| {
        let found: Vec<&String> = listed.iter().filter(|word| sent.contains(*word)).collect();
        let letters: usize = found.iter().map(|word| word.len()).sum();
        !listed.is_empty() && found.len() == listed.len() || 2 * letters >= sent.len()
    })
}

/// Removes a problem's id from either end of a name: `ada_min_turns` and `min-turns - ada` both
/// give `ada`.
pub fn without_problem(name: &str, problems: &[Problem]) -> String {
    let is_separator = |c: char| !c.is_alphanumeric();
    let is_problem = |part: &str| is_problem(part, problems);
    let splits = name.match_indices(is_separator).map(|(at, _)| name.split_at(at));
    let rests = splits.flat_map(|(before, after)| {
        [is_problem(after).then_some(before), is_problem(before).then_some(after)]
    });
    let rest = rests
        .flatten()
        .map(|rest| rest.trim_matches([' ', '_', '-', '.']))
        .filter(|rest| !rest.is_empty());
    rest.min_by_key(|rest| rest.len()).filter(|_| !is_problem(name)).unwrap_or(name).to_owned()
}
