//! The list of problems, and one problem's statement.

use super::values::Scene;
use super::{INDENT, Line, Page, Style, markdown};
use crate::practice::StudyList;
use crate::problem::{Difficulty, Heading, Problem, Tier};
use crate::program::Language;
use crate::value::{Output, Value};
use crate::wording::count;

const COMMENT_WIDTH: usize = 76;
const SAMPLE_ITEMS: usize = 16;

fn difficulty(heading: &Heading) -> Line {
    let Some(level) = heading.difficulty else { return Line::default() };
    let style = match level {
        Difficulty::Easy => Style::Good,
        Difficulty::Medium => Style::Warning,
        Difficulty::Hard => Style::Bad,
    };
    Line::of(style, level.to_string())
}

/// Groups the problems by technique, in the order that the techniques first appear in the course.
pub(super) fn by_technique<T>(problems: &[T], heading: fn(&T) -> &Heading) -> Vec<(&str, Vec<&T>)> {
    let mut groups: Vec<(&str, Vec<&T>)> = Vec::new();
    for problem in problems {
        let technique = heading(problem).technique.as_deref().unwrap_or("other");
        match groups.iter_mut().find(|(name, _)| *name == technique) {
            Some((_, group)) => group.push(problem),
            None => groups.push((technique, vec![problem])),
        }
    }
    groups
}

pub fn list(problems: &[(String, Heading)], lists: &[StudyList]) -> Page {
    let mut page = Page::new();
    let id_width =
        problems.iter().map(|(id, _)| Line::of(Style::Plain, id).width()).max().unwrap_or(0);
    if problems.is_empty() {
        page.whole(0, Line::of(Style::Dim, "No problem matches."));
    }
    let has_numbers = problems.iter().any(|(_, heading)| heading.leetcode.is_some());
    for (technique, group) in by_technique(problems, |(_, heading)| heading) {
        page.clip(0, Line::of(Style::Bold, technique));
        for (id, heading) in group {
            let id = Line::of(Style::Accent, id).padded(id_width + 2);
            let number = heading.leetcode.map(|number| number.to_string()).unwrap_or_default();
            let number = if has_numbers { format!("{number:>4}  ") } else { number };
            page.whole(
                2,
                id.then(difficulty(heading).padded(8))
                    .and(Style::Dim, number)
                    .then(Line::of(Style::Plain, &heading.title).clipped(70)),
            );
        }
    }
    if has_numbers {
        page.gap();
        page.say(
            0,
            Style::Dim,
            "The numbers are LeetCode's. Commands accept a number or a title in place of an id.",
        );
    }
    lists.iter().for_each(|list| study_list(&mut page, list));
    if !lists.is_empty() && !lists.iter().any(|list| list.chosen) {
        page.gap();
        let advice =
            "`kata next --list NAME` follows a study list. One word of the name is enough.";
        page.say(0, Style::Dim, advice);
    }
    page
}

fn study_list(page: &mut Page, StudyList { name, solved, unsolved, chosen }: &StudyList) {
    page.gap();
    let tally = format!("  {} of {} done", solved.len(), solved.len() + unsolved.len());
    let note = if *chosen { "  your list" } else { "" };
    page.clip(0, Line::of(Style::Bold, name).and(Style::Plain, tally).and(Style::Accent, note));
    for (label, ids, style) in
        [("done   ", solved, Style::Good), ("to do  ", unsolved, Style::Plain)]
    {
        if !ids.is_empty() {
            page.hang(2, label.len(), Line::of(Style::Dim, label).and(style, ids.join(", ")));
        }
    }
}

/// The statement and its samples. The function's signature is included if a language is given.
pub fn statement(problem: &Problem, language: Option<&Language>) -> Page {
    write_statement(Page::new(), problem, language, problem.heading.technique.as_deref())
}

/// The statement without the technique, which an interviewer would not give away.
pub fn interview_statement(problem: &Problem) -> Page {
    write_statement(Page::new(), problem, None, None)
}

/// The statement as plain text, for the comment at the top of a stub.
pub fn plain_statement(problem: &Problem) -> String {
    let mut page = Page::new();
    page.width = COMMENT_WIDTH;
    write_statement(page, problem, None, problem.heading.technique.as_deref()).plain()
}

fn write_statement(
    mut page: Page,
    problem: &Problem,
    language: Option<&Language>,
    technique: Option<&str>,
) -> Page {
    let title = Line::of(Style::Bold, &problem.heading.title)
        .and(Style::Dim, format!("  {}  ", problem.id));
    let number = problem.heading.leetcode.map(|number| format!("LeetCode {number}"));
    let facts = technique.into_iter().chain(number.as_deref()).map(|fact| format!("  {fact}"));
    page.wrap(
        0,
        title.then(difficulty(&problem.heading)).and(Style::Dim, facts.collect::<String>()),
    );
    page.gap();
    markdown::write(&mut page, &problem.statement);
    if let Some(language) = language {
        page.whole(INDENT, Line::of(Style::Accent, language.declaration(&problem.signature)));
    }
    for (name, input, expected) in samples(problem) {
        page.gap();
        page.clip(2, Line::of(Style::Bold, "Sample ").and(Style::Dim, name));
        sample(&mut page, problem, input, expected);
    }
    page.gap();
    legend(&mut page, problem);
    if let Some(tolerance) = problem.tolerance {
        page.say(2, Style::Dim, format!("A float in the answer {tolerance}."));
    }
    page
}

/// The name, input and answer of each sample case that stores both.
pub(super) fn samples(problem: &Problem) -> impl Iterator<Item = (&str, &[Value], &Value)> {
    let samples = problem.cases.iter().filter(|case| case.tier == Tier::Sample);
    samples
        .filter_map(|case| Some((&*case.name, &case.stored_input()?[..], case.expected.as_ref()?)))
}

pub(super) fn sample(page: &mut Page, problem: &Problem, input: &[Value], expected: &Value) {
    let several = problem.many_answers && *expected != Value::None;
    let label = if several { "example answer" } else { "answer" };
    let answer = problem.shown_answer(input, expected);
    Scene::new(page, problem, input).solved(page, label, answer, SAMPLE_ITEMS);
}

pub fn show(problem: &Problem, language: &Language) -> Page {
    let mut page = statement(problem, Some(language));
    let challenges = problem.cases.iter().filter(|case| case.tier == Tier::Challenge).count();
    let more = if challenges > 0 {
        format!(", and {challenges} more with --challenge")
    } else {
        String::new()
    };
    let facts = format!(
        "{}{more}. Each gets {} s of CPU time and {} MiB.",
        count(problem.cases.len() - challenges, "case"),
        crate::judge::limits::for_language(problem, language).cpu.as_secs_f64(),
        problem.memory_limit_mib
    );
    page.say(2, Style::Dim, facts);
    page.suggest("Practise it: ", format!("kata start {}", problem.id));
    page
}

/// The legend of the drawings, such as "In maze, █ is 1."
pub(super) fn legend(page: &mut Page, problem: &Problem) {
    let returned = matches!(problem.signature.output, Output::Returns(_));
    let inputs = problem.params.iter().map(|param| (param.name.as_str(), &param.notation.drawing));
    for (name, drawing) in inputs.chain(returned.then_some(("the answer", &problem.answer.drawing)))
    {
        let glyphs: Vec<String> = drawing
            .glyphs
            .iter()
            .filter(|(value, glyph)| value.bare() != *glyph)
            .map(|(value, glyph)| format!("{glyph} is {value}"))
            .collect();
        if !glyphs.is_empty() {
            page.say(2, Style::Dim, format!("In {name}, {}.", glyphs.join(", ")));
        }
    }
}
