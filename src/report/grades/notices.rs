//! Notes for the teacher besides the verdicts. Every output format shares these sentences.

use std::collections::BTreeMap;

use super::{Card, Results};
use crate::grading::{Assigned, Cell};
use crate::wording::{all_of, count, quote};

/// Each student who gets no mark: the card's index, the card and the reason. Empty if this run
/// gives no marks at all.
pub fn withheld<'r, 'a>(results: &'r Results<'a>) -> Vec<(usize, &'r Card<'a>, &'r str)> {
    let cards =
        results.cards.iter().enumerate().filter(|_| results.plan.marking.why_none.is_none());
    cards.filter_map(|(at, card)| Some((at, card, card.mark.why_withheld()?))).collect()
}

pub fn no_marks(results: &Results<'_>) -> Option<String> {
    results.plan.marking.why_none.as_ref().map(|why| format!("There are no marks, since {why}."))
}

/// The pack that defines the problem, and then those that add cases.
pub fn packs(assigned: &Assigned<'_>) -> Vec<String> {
    let name = |pack: Option<&std::path::Path>| {
        pack.map_or("built-in".to_owned(), |pack| pack.display().to_string())
    };
    assigned.problem.packs().map(name).collect()
}

pub fn graded_with(assigned: &Assigned<'_>) -> String {
    let packs = assigned.problem.packs().map(|pack| match pack {
        None => "the built-in pack".to_owned(),
        Some(pack) => format!("the pack {}", pack.display()),
    });
    let hidden = assigned.cases.iter().filter(|case| case.hidden).count();
    let search = match &assigned.no_search {
        None if assigned.problem.awaits_reference() => {
            "and a search for crashes and time-outs only, since the problem has no reference"
                .to_owned()
        }
        None => "and generated inputs".to_owned(),
        Some(why) => format!("and no search, since {why}"),
    };
    let cases = count(assigned.cases.len(), "case");
    let sentence = format!("{cases} ({hidden} hidden) from {}, {search}.", all_of(packs));
    let ungrouped = all_of(assigned.rules.ungrouped.iter().map(|name| format!("`{name}`")));
    match assigned.rules.ungrouped.len() {
        0 => sentence,
        1 => format!(
            "{sentence} The built-in case {ungrouped} is in no group, so it earns nothing and was not run."
        ),
        _ => format!(
            "{sentence} The built-in cases {ungrouped} are in no group, so each earns nothing and was not run."
        ),
    }
}

/// Says which students were matched to their files by something other than their id.
pub fn matches(results: &Results<'_>) -> Vec<String> {
    let mut by_match: BTreeMap<&String, Vec<&String>> = BTreeMap::new();
    for student in &results.plan.students {
        student.matches.iter().for_each(|how| by_match.entry(how).or_default().push(&student.name));
    }
    by_match.into_iter().map(|(how, names)| format!("{how} to {}.", all_of(names))).collect()
}

/// Says which files were written, and lists each mark or comment that was kept or replaced.
pub fn writing(results: &Results<'_>) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(path) = &results.gradebook {
        let entered = || results.cards.iter().filter_map(|card| card.entered.as_ref());
        let written = entered().filter(|it| it.mark.is_changed()).count();
        let same = match entered().filter(|it| it.mark == Cell::Unchanged).count() {
            0 => String::new(),
            same => format!(", and left {same} that it already had"),
        };
        sentences.push(format!("Wrote {} to {}{same}.", count(written, "mark"), path.display()));
        sentences.extend(results.cards.iter().flat_map(gradebook_notes));
        let mut cells = entered().flat_map(|it| it.comment.iter().chain([&it.mark]));
        if cells.any(|cell| matches!(cell, Cell::Kept(_))) {
            let advice =
                "To overwrite the cells that were kept, pass --replace. It copies the sheet first.";
            sentences.push(advice.to_owned());
        }
    }
    let copies = results.copies.iter().map(|copy| copy.display());
    sentences.extend(copies.map(|copy| format!("A copy of the overwritten file is in {copy}.")));
    sentences
}

fn gradebook_notes(card: &Card<'_>) -> Vec<String> {
    let (name, Some(points)) = (&card.student.name, card.mark.points()) else { return Vec::new() };
    let Some(entered) = &card.entered else {
        let whose = if card.student.id.is_some() {
            name.clone()
        } else {
            format!("The name {}", quote(name))
        };
        return vec![format!(
            "{whose} is not in the gradebook, so that mark of {points} is not written."
        )];
    };
    let mark = match &entered.mark {
        Cell::Written | Cell::Unchanged => None,
        Cell::Kept(old) => Some(format!("kept {}, where kata gives {points}", quote(old))),
        Cell::Replaced(old) => Some(format!("replaced {} with {points}", quote(old))),
        Cell::Excused(old) => Some(format!("kept {}, which is never overwritten", quote(old))),
        Cell::Locked => {
            Some(format!("the row is locked in Moodle, so their {points} is not written"))
        }
    };
    let comment = match &entered.comment {
        Some(Cell::Kept(old)) => Some(format!("kept the comment {}", quote(old))),
        Some(Cell::Replaced(old)) => Some(format!("replaced the comment {}", quote(old))),
        _ => None,
    };
    mark.into_iter().chain(comment).map(|what| format!("{name}: {what}.")).collect()
}
