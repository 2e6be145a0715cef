//! Reads who sent a file from the way that it or its folder is named.

use unicode_normalization::UnicodeNormalization;

use crate::problem::Problem;
use crate::wording::same_name;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sender {
    pub name: String,
    /// The course system's, which may have two students of one name.
    pub id: Option<String>,
    pub is_late: bool,
    /// Canvas numbers files in the order that they arrive.
    pub upload: Option<u64>,
    /// What is left of the name: the file's own, where a course system put the sender's in front of it.
    pub own_name: String,
}

impl Sender {
    /// From a folder's name, or a file's without its extension.
    pub fn of(name: &str, problems: &[Problem]) -> Sender {
        let name: String = name.nfc().collect();
        Sender::of_system(&name).unwrap_or_else(|| Sender {
            name: without_problem(&name, problems),
            own_name: name,
            ..Sender::default()
        })
    }

    pub fn of_system(name: &str) -> Option<Sender> {
        moodle(name).or_else(|| canvas(name))
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// `Full Name_123_assignsubmission_file_`, perhaps with the file's own name after it.
fn moodle(name: &str) -> Option<Sender> {
    let (front, back) = name.split_once("_assignsubmission_")?;
    let (name, id) = front.rsplit_once('_')?;
    let own_name = back.split_once('_').unwrap_or_default().1.to_owned();
    Some(Sender { name: name.to_owned(), id: Some(id.to_owned()), own_name, ..Sender::default() })
}

/// `lastfirst_123_456_original`, with `LATE` before the id if it was. An anonymous download has no name,
/// and `anon_aB3xZ` for the id. Online text and links have `text` or `link` in place of the last two parts.
fn canvas(name: &str) -> Option<Sender> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_id = |at: &usize| {
        let is_anonymous = parts[..*at].ends_with(&["anon"]) && parts[*at].len() == 5;
        let is_followed = matches!(parts[at + 1..], ["text" | "link"])
            || matches!(parts[at + 1..], [upload, _, ..] if is_number(upload));
        (is_anonymous || is_number(parts[*at])) && is_followed
    };
    let at = (1..parts.len()).find(is_id)?;
    let (flags, mut name): (Vec<&str>, Vec<&str>) =
        parts[..at].iter().partition(|part| part.eq_ignore_ascii_case("late"));
    if name == ["anon"] {
        name.push(parts[at]);
    }
    // A file that is sent again under its name gets `-1`, `-2` and so on.
    let own_name = parts[(at + 2).min(parts.len() - 1)..].join("_");
    let own_name = own_name
        .rsplit_once('-')
        .filter(|(_, copy)| is_number(copy))
        .map_or(&*own_name, |(name, _)| name)
        .to_owned();
    let (id, upload) = (Some(parts[at].to_owned()), parts[at + 1].parse().ok());
    Some(Sender { name: name.join("_"), id, is_late: !flags.is_empty(), upload, own_name })
}

/// `ada` from `ada_min_turns` or `min-turns - ada`.
fn without_problem(name: &str, problems: &[Problem]) -> String {
    let is_separator = |c: char| !c.is_alphanumeric();
    let is_problem = |part: &str| problems.iter().any(|problem| same_name(&problem.id, part));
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
