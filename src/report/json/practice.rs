//! The JSON documents of the commands for working through the course.

use serde::Serialize;
use serde_json::json;

use super::{NamedInput, broken_problems};
use crate::diagnosis::{Claim, Why};
use crate::judge::Outcome;
use crate::practice::{
    self, Growth, Hint, Practice, Row, ShownSolver, Standings, Started, StudyList,
};
use crate::problem::{Difficulty, Heading, Notes, Problem, ProblemError};
use crate::program::{LANGUAGES, Language};
use crate::report::findings::words;
use crate::report::teaching::other_language;
use crate::report::{Page, catalogue};
use crate::value::{Type, Value};

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a str,
    title: &'a str,
    difficulty: Option<Difficulty>,
    technique: Option<&'a str>,
    lesson: Option<&'static str>,
    leetcode: Option<u32>,
    aliases: &'a [String],
}

fn summary<'a>(id: &'a str, heading: &'a Heading) -> Summary<'a> {
    let lesson = heading.technique.as_deref().and_then(practice::Lesson::named);
    Summary {
        id,
        title: &heading.title,
        difficulty: heading.difficulty,
        technique: heading.technique.as_deref(),
        lesson: lesson.map(|lesson| lesson.technique),
        leetcode: heading.leetcode,
        aliases: &heading.aliases,
    }
}

pub fn show<'a>(problem: &'a Problem, language: &Language) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Show<'a> {
        #[serde(flatten)]
        summary: Summary<'a>,
        statement: &'a str,
        hints: &'a [String],
        challenge_hints: &'a [String],
        function: &'a str,
        params: Vec<serde_json::Value>,
        answer_type: String,
        stub: String,
        samples: Vec<Sample<'a>>,
        legend: String,
    }
    #[derive(Serialize)]
    struct Sample<'a> {
        name: &'a str,
        input: NamedInput<'a>,
        expected: &'a Value,
        drawing: String,
    }
    let samples = catalogue::samples(problem).map(|(name, input, expected)| Sample {
        name,
        input: NamedInput(problem, input),
        expected: problem.shown_answer(input, expected),
        drawing: Page::written(|page| catalogue::sample(page, problem, input, expected)).plain(),
    });
    let param = |(name, ty): &(String, Type)| json!({"name": name, "type": ty.to_string()});
    Show {
        summary: summary(&problem.id, &problem.heading),
        statement: &problem.statement,
        hints: &problem.hints,
        challenge_hints: &problem.challenge_hints,
        function: &problem.signature.function,
        params: problem.signature.params.iter().map(param).collect(),
        answer_type: problem.answer.ty.to_string(),
        stub: language.stub(&problem.signature),
        samples: samples.collect(),
        legend: Page::written(|page| catalogue::legend(page, problem)).plain(),
    }
}

pub fn list(
    problems: &[(String, Heading)],
    broken: &[(String, ProblemError)],
    lists: &[StudyList],
) -> serde_json::Value {
    let problems: Vec<_> = problems.iter().map(|(id, heading)| summary(id, heading)).collect();
    let languages = LANGUAGES.iter().map(|it| json!({"id": it.id, "name": it.name}));
    json!({
        "problems": problems,
        "broken": broken_problems(broken),
        "lists": lists,
        "languages": languages.collect::<Vec<_>>(),
    })
}

pub fn lessons() -> serde_json::Value {
    let lessons = practice::Lesson::all()
        .map(|lesson| json!({"technique": lesson.technique, "title": lesson.title()}));
    json!({"lessons": lessons.collect::<Vec<_>>()})
}

pub fn lesson(lesson: practice::Lesson, language: &Language) -> serde_json::Value {
    let ((before, after), template) = (lesson.prose(), lesson.template(language).text);
    json!({
        "technique": lesson.technique,
        "title": lesson.title(),
        "language": language.id,
        "text": format!("{before}```{}\n{template}```{after}", language.id),
        "template": template,
    })
}

pub fn started(started: Option<(&Problem, &Started)>) -> serde_json::Value {
    let (problem, started) = started.unzip();
    json!({
        "problem": problem.map(|problem| &problem.id),
        "file": started.map(|started| started.file.to_string_lossy()),
        "kept": started.and_then(|started| Some(started.kept.as_ref()?.to_string_lossy())),
    })
}

pub fn hint(problem: &Problem, hint: &Hint) -> serde_json::Value {
    let lesson = hint.finding.as_ref().map(|(source, finding)| match &finding.claim {
        Claim::Known(lesson) => lesson.clone(),
        _ => words(problem, source, finding).lesson,
    });
    json!({
        "problem": problem.id,
        "hints": problem.hints[..hint.open],
        "challenge_hints": problem.challenge_hints[..hint.open_for_challenge.unwrap_or(0)],
        "lesson": lesson,
    })
}

/// The document of `check`, plus `findings` after a failure and `growth` after a pass.
pub fn debrief(
    problem: &Problem,
    outcome: &Outcome,
    why: Option<&Why>,
    growth: Option<&Growth>,
) -> serde_json::Value {
    let row = |row: &Row| {
        json!({
            "input": NamedInput(problem, &row.input),
            "calls": row.calls,
            "finished": row.is_finished,
            "reference_calls": row.reference_calls,
        })
    };
    let mut document = json!(super::check(problem, outcome));
    document["findings"] =
        why.map_or(json!([]), |why| super::why(problem, why, false)["findings"].take());
    document["growth"] = growth.iter().flat_map(|growth| &growth.rows).map(row).collect();
    document
}

pub fn solution(
    problem: &Problem,
    solver: Option<&ShownSolver>,
    notes: Option<&Notes>,
) -> serde_json::Value {
    json!({
        "problem": problem.id,
        "source": solver.map(|solver| &solver.source.text),
        "language": solver.and_then(|solver| Some(Language::of(&solver.source).ok()?.id)),
        "notice": solver.and_then(other_language),
        "notes": notes,
    })
}

pub fn progress(
    problems: &[Problem],
    standings: &Standings,
    practice: &Practice,
) -> serde_json::Value {
    let list = standings.chosen_list(problems);
    let problems = problems.iter().map(|problem| {
        let standing = standings.of(&problem.id);
        let files = practice.files_in_hand(problem, standings);
        json!({
            "id": problem.id,
            "technique": problem.heading.technique,
            "solved": standing.is_solved(),
            "in_progress": standing.round.is_some(),
            "skipped": standing.is_skipped(),
            "mastered": standing.is_mastered,
            "has_challenge": problem.has_challenge(),
            "attempts": standing.attempts,
            "hints": standing.hints,
                "whys": standing.whys,
            "due": standing.due,
            "files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
        })
    });
    json!({
        "current": standings.current,
        "language": standings.language,
        "list": list.map(|list| list.name),
        "problems": problems.collect::<Vec<_>>(),
    })
}
