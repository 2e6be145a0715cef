//! Lessons, and a solution with its notes.

use super::{Line, Page, Style, markdown};
use crate::practice::{Lesson, ShownSolver};
use crate::problem::{Heading, Notes, Source};
use crate::program::Language;

fn code(page: &mut Page, indent: usize, source: &Source) {
    let comment = Language::of(source).map_or("//", |language| language.comment);
    let (mut is_in_docstring, mut is_in_block_comment) = (false, false);
    for line in source.text.lines() {
        let marks = line.matches("\"\"\"").count();
        is_in_block_comment |= line.trim_start().starts_with("/*");
        let is_comment = is_in_block_comment || line.trim_start().starts_with(comment);
        let is_prose = is_in_docstring || marks > 0 || is_comment;
        is_in_block_comment &= !line.contains("*/");
        is_in_docstring ^= marks % 2 == 1;
        page.whole(indent, Line::of(if is_prose { Style::Accent } else { Style::Plain }, line));
    }
    page.gap();
}

/// Says why the solution is not in the learner's language. Returns None if it is.
pub(super) fn other_language(solver: &ShownSolver) -> Option<String> {
    let (wanted, shown) = (solver.instead_of?, Language::of(&solver.source).ok()?.name);
    Some(if solver.is_for_challenge {
        format!("No {wanted} version is known to pass the challenge, so here is the {shown} one.")
    } else {
        format!("This solution does not exist in {wanted}, so here it is in {shown}.")
    })
}

pub fn solution(page: &mut Page, solver: &ShownSolver, notes: Option<&Notes>) {
    if let Some(notice) = other_language(solver) {
        page.say(0, Style::Dim, notice);
        page.gap();
    }
    let source = &solver.source;
    let comment = Language::of(source).map_or("//", |language| language.comment);
    page.whole(0, Line::of(Style::Dim, format!("{comment} {}", source.label)));
    code(page, 0, source);
    let Some(notes) = notes else { return };
    let questions: String =
        notes.follow_ups.iter().map(|question| format!("- {question}\n")).collect();
    for (title, fact, text) in [
        ("The idea", "", &notes.idea),
        ("Time", &notes.time, &notes.time_reason),
        ("Space", &notes.space, &notes.space_reason),
        ("Another approach", "", &notes.alternative.clone().unwrap_or_default()),
        ("An interviewer may ask next", "", &questions),
    ] {
        if !fact.is_empty() || !text.is_empty() {
            page.hang(0, 2, Line::of(Style::Bold, title).and(Style::Accent, format!("  {fact}")));
            markdown::write(page, text);
        }
    }
}

pub fn lessons() -> Page {
    let mut page = Page::new();
    page.whole(0, Line::of(Style::Bold, "Lessons, in the order to read them"));
    for lesson in Lesson::all() {
        let command = Line::of(Style::Accent, format!("kata learn {}", lesson.technique));
        page.clip(2, command.padded(29).and(Style::Plain, lesson.title()));
    }
    page
}

pub fn lesson(lesson: Lesson, language: &Language, course: &[(String, Heading)]) -> Page {
    let (mut page, (before, after)) = (Page::new(), lesson.prose());
    markdown::write(&mut page, before);
    code(&mut page, 4, &lesson.template(language));
    markdown::write(&mut page, after);
    let problems = course.iter().filter(|(_, heading)| heading.has_technique(lesson.technique));
    let start = problems.map(|(id, _)| ("Practise it: ", format!("kata start {id}"))).next();
    let next = Lesson::all().skip_while(|other| *other != lesson).nth(1);
    let next = next.map(|next| ("Next lesson: ", format!("kata learn {}", next.technique)));
    for (lead, command) in start.into_iter().chain(next) {
        page.suggest(lead, command);
    }
    page
}

pub fn invitation(page: &mut Page, lesson: Lesson) {
    let line = Line::of(Style::Plain, "This technique is new. Read its lesson: ")
        .and(Style::Accent, format!("kata learn {}", lesson.technique));
    page.whole(2, line);
}
