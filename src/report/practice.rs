//! What the practice commands print.

use std::path::Path;

use super::catalogue::by_technique;
use super::{Line, Page, Style, teaching};
use crate::practice::{
    self, DAY, Damage, Next, Reason, Standing, Standings, Started, StudyList, WHOLE_COURSE,
};
use crate::problem::Problem;
use crate::program::Language;
use crate::wording::{count, same_name};

/// The total width of the attempts, hints and review columns in [`standings`].
const EFFORT_WIDTH: usize = 35;
const NARROWEST_TITLE: usize = 10;

fn command(page: &mut Page, command: &str, purpose: &str) {
    page.clip(
        2,
        Line::of(Style::Accent, command).padded(17).and(Style::Dim, format!(" {purpose}")),
    );
}

fn path(path: &Path) -> Line {
    Line::of(Style::Accent, path.to_string_lossy())
}

/// Says where the file is, and where any earlier attempt was moved.
pub fn whereabouts(page: &mut Page, started: &Started) {
    if let Some(kept) = &started.kept {
        page.whole(2, Line::of(Style::Plain, "Your earlier attempt is kept as ").then(path(kept)));
    }
    let lead = if started.is_fresh { "Write your solution in " } else { "Continue in " };
    let note =
        if started.is_fresh { ", below the statement." } else { ", which is as you left it." };
    page.whole(2, Line::of(Style::Plain, lead).then(path(&started.file)).and(Style::Plain, note));
}

/// A problem's title, followed by its id unless the two are spelt alike.
fn name(problem: &Problem) -> String {
    match same_name(&problem.id, &problem.heading.title) {
        true => problem.heading.title.clone(),
        false => format!("{} ({})", problem.heading.title, problem.id),
    }
}

/// The report of `start`, `next` and `reset`. `list` is the study list that the learner follows.
pub fn started(
    problem: &Problem,
    started: &Started,
    reason: Option<Reason>,
    lesson: Option<practice::Lesson>,
    list: Option<&StudyList>,
) -> Page {
    let mut page = Page::new();
    let why = match reason {
        Some(Reason::Review) => "  due for review",
        Some(Reason::Skipped) => "  skipped earlier",
        Some(Reason::Unsolved) | None => "",
    };
    let title = Line::of(Style::Bold, &problem.heading.title);
    page.hang(0, 2, title.and(Style::Dim, format!("  {}", problem.id)).and(Style::Warning, why));
    if let Some(list) = list.filter(|list| list.holds(&problem.id)) {
        page.wrap(2, list_progress(list));
    }
    whereabouts(&mut page, started);
    lesson.into_iter().for_each(|lesson| teaching::invitation(&mut page, lesson));
    page.gap();
    command(&mut page, "kata watch", "judge it on every save");
    command(&mut page, "kata check", "judge it once");
    command(&mut page, "kata hint", "get a nudge");
    if reason.is_some() && !started.is_fresh {
        command(&mut page, "kata next --skip", "skip it until the rest are done");
    }
    page
}

fn list_progress(StudyList { name, solved, unsolved, .. }: &StudyList) -> Line {
    let all = solved.len() + unsolved.len();
    Line::of(Style::Dim, format!("Your list is {name}: {} of {all} solved.", solved.len()))
}

/// The message when no problem is left to start. `is_leaving` is true if the learner is moving on
/// from the current problem, which is therefore not counted.
pub fn nothing_next(list: Option<&StudyList>, is_leaving: bool) -> Page {
    let other = if is_leaving { "other " } else { "" };
    Page::saying(&match list {
        Some(list) => format!(
            "Every {other}problem on {} is solved, and none is due. `kata next --list {WHOLE_COURSE}` continues with the whole course.",
            list.name
        ),
        None if is_leaving => "Every other problem is solved, and none is due.".to_owned(),
        None => "Every problem is solved, and none is due. `kata mock` gives a timed interview."
            .to_owned(),
    })
}

/// The choices for a learner's first problem, numbered from 1.
pub fn languages(choices: &[&Language]) -> Page {
    let mut page = Page::saying("Which language will you write in? `--lang` changes it later.");
    for (language, number) in choices.iter().zip(1..) {
        let note = if language.is_installed() { "" } else { "  not installed" };
        let line = Line::of(Style::Accent, format!("{number}  "));
        page.whole(2, line.and(Style::Plain, language.name).and(Style::Dim, note));
    }
    page
}

/// Says that a practice file is solved, and when it is due for review.
pub fn solved(page: &mut Page, standing: &Standing, now: u64, how_to_go_on: &str) {
    page.gap();
    let when = due(standing, now).unwrap_or_default().plain();
    let line = Line::of(Style::Good, if standing.is_mastered { "Mastered. " } else { "Solved. " })
        .and(Style::Plain, format!("It is due for review {when}. "));
    page.wrap(2, line.and(Style::Dim, how_to_go_on));
}

/// Suggests the challenge cases, after a pass that did not run them.
pub fn challenge(page: &mut Page, command: &str) {
    page.gap();
    page.suggest("To master it, pass its harder cases too: ", command);
}

fn due(standing: &Standing, now: u64) -> Option<Line> {
    Some(match standing.due? {
        due if due <= now => Line::of(Style::Warning, "now"),
        due => {
            Line::of(Style::Dim, format!("in {}", count((due - now).div_ceil(DAY) as usize, "day")))
        }
    })
}

/// A row for each problem: a status sign, the id, the title, the attempts and help, and the review.
pub fn standings(
    problems: &[&Problem],
    standings: &Standings,
    width: usize,
    now: u64,
) -> Vec<Line> {
    let widest = |text: fn(&Problem) -> &str| {
        problems.iter().map(|it| Line::of(Style::Plain, text(it)).width()).max().unwrap_or(0)
    };
    let id_width = widest(|problem| &problem.id) + 4;
    let has_whys = problems.iter().any(|problem| standings.of(&problem.id).whys > 0);
    let why_width = if has_whys { 8 } else { 0 };
    let room = width.saturating_sub(id_width + EFFORT_WIDTH + why_width + 2).max(NARROWEST_TITLE);
    let title_width = widest(title_unless_like_id).min(room);
    let row = |problem: &&Problem| {
        let standing = standings.of(&problem.id);
        let mark = match (standing.is_solved(), standing.last_seen) {
            (true, _) => Line::of(Style::Good, if standing.is_mastered { "★ " } else { "✓ " }),
            (false, Some(_)) => Line::of(Style::Warning, "• "),
            (false, None) => Line::of(Style::Plain, "  "),
        };
        let id = mark.and(Style::Plain, &problem.id).padded(id_width);
        if standing.last_seen.is_none() {
            return id.and(Style::Dim, &problem.heading.title);
        }
        let title = Line::of(Style::Plain, title_unless_like_id(problem)).clipped(title_width);
        let later = match due(&standing, now) {
            _ if standing.is_skipped() => Line::of(Style::Warning, "skipped"),
            Some(when) => Line::of(Style::Dim, "due ").then(when),
            None => Line::default(),
        };
        let whys =
            if standing.whys > 0 { count(standing.whys as usize, "why") } else { String::new() };
        id.then(title.padded(title_width + 2))
            .then(Line::of(Style::Dim, count(standing.attempts as usize, "attempt")).padded(12))
            .then(Line::of(Style::Dim, count(standing.hints as usize, "hint")).padded(9))
            .then(Line::of(Style::Dim, whys).padded(why_width))
            .then(later)
    };
    problems.iter().map(row).collect()
}

fn title_unless_like_id(problem: &Problem) -> &str {
    if same_name(&problem.id, &problem.heading.title) { "" } else { &problem.heading.title }
}

fn totals(problems: &[Problem], standings: &Standings, now: u64) -> Line {
    let among = |test: &dyn Fn(Standing) -> bool| {
        problems.iter().filter(|problem| test(standings.of(&problem.id))).count()
    };
    let solved = among(&|standing| standing.is_solved());
    let mut line = Line::of(Style::Bold, format!("{solved} of {} solved", problems.len()));
    if solved > 0 {
        line.push(Style::Bold, format!(", {} mastered", among(&|standing| standing.is_mastered)));
    }
    match among(&|standing| standing.is_due(now)) {
        0 => line,
        due => line.and(Style::Warning, format!(", {due} due for review")),
    }
}

pub fn progress(problems: &[Problem], standings: &Standings, now: u64) -> Page {
    let mut page = Page::new();
    page.clip(0, totals(problems, standings, now));
    standings.chosen_list(problems).iter().for_each(|list| page.wrap(0, list_progress(list)));
    page.gap();
    let is_seen = |problem: &&Problem| standings.of(&problem.id).last_seen.is_some();
    let seen: Vec<&Problem> = problems.iter().filter(is_seen).collect();
    let rows = self::standings(&seen, standings, page.width - 2, now);
    for (technique, group) in by_technique(problems, |problem| &problem.heading) {
        let solved = group.iter().filter(|problem| standings.of(&problem.id).is_solved()).count();
        let mastered = group.iter().filter(|problem| standings.of(&problem.id).is_mastered).count();
        let bar = Line::of(Style::Good, "★".repeat(mastered) + &"■".repeat(solved - mastered))
            .and(Style::Dim, "□".repeat(group.len() - solved));
        page.clip(
            0,
            Line::of(Style::Bold, technique)
                .padded(17)
                .and(Style::Plain, format!(" {solved}/{} ", group.len()))
                .then(bar),
        );
        for (problem, row) in seen.iter().zip(&rows) {
            if group.iter().any(|own| own.id == problem.id) {
                page.clip(2, row.clone());
            }
        }
    }
    if problems.iter().any(|problem| standings.of(&problem.id).is_solved()) {
        let challenges = problems.iter().filter(|problem| problem.has_challenge()).count();
        let key = format!(
            "✓ solved   ★ mastered: passes --challenge too, which {challenges} problems offer"
        );
        page.gap();
        page.say(0, Style::Dim, key);
    }
    page
}

/// The report of `kata` with no subcommand. `working` is the current problem and its file, if that
/// problem is unfinished.
pub fn home(
    problems: &[Problem],
    standings: &Standings,
    working: Option<(&Problem, &Path)>,
    next: Option<Next<'_>>,
    now: u64,
) -> Page {
    let mut page = Page::new();
    page.clip(0, Line::of(Style::Bold, "kata  ").then(totals(problems, standings, now)));
    let list = standings.chosen_list(problems);
    list.iter().for_each(|list| page.wrap(2, list_progress(list)));
    page.gap();
    match (working, next) {
        (Some((problem, file)), _) => {
            let is_in_mock = standings.is_in_mock(&problem.id);
            let doing = if is_in_mock { "in a mock interview" } else { "working" };
            let sentence = format!("You are {doing} on {}, in ", name(problem));
            page.wrap(2, Line::of(Style::Plain, sentence).then(path(file)));
            page.gap();
            if is_in_mock {
                command(&mut page, "kata check", "try it on the samples");
                command(&mut page, "kata run", "see its answer and prints");
            } else {
                command(&mut page, "kata watch", "judge it on every save");
                command(&mut page, "kata hint", "get a nudge");
                command(&mut page, "kata next --skip", "skip it until the rest are done");
            }
        }
        (None, Some(next)) if standings.current.is_none() => {
            let first = &next.problem.heading.title;
            let sentence =
                format!("Practise backtracking, one problem at a time. The first is {first}.");
            page.say(2, Style::Plain, sentence);
            page.gap();
            command(&mut page, "kata start", "choose a language, and write a stub to practice/");
            command(&mut page, "kata learn", "read how backtracking works");
            command(&mut page, "kata list", "see every problem, and the study lists");
        }
        (None, Some(next)) => {
            let what = if next.reason == Reason::Review { "review" } else { "continue with" };
            command(&mut page, "kata next", &format!("{what} {}", next.problem.heading.title));
        }
        (None, None) if list.is_some() => {
            command(&mut page, "kata mock", "your list is done, so try a timed interview");
            let whole = format!("kata next --list {WHOLE_COURSE}");
            command(&mut page, &whole, "continue with the whole course");
        }
        (None, None) => command(&mut page, "kata mock", "nothing is due, so try a timed interview"),
    }
    if standings.current.is_some() {
        command(&mut page, "kata progress", "see what is solved and what is due");
    }
    command(&mut page, "kata --help", "see every command");
    page
}

/// A warning for each kind of history line that could not be used.
pub fn damage(history: &Path, damage: &Damage) -> Vec<String> {
    let kinds = [(&damage.unreadable, "is damaged"), (&damage.too_new, "is from a newer kata")];
    let sentence = |(lines, fault): (&Vec<usize>, &str)| {
        let others = if lines.len() > 1 {
            format!(" (and {})", count(lines.len() - 1, "more line"))
        } else {
            String::new()
        };
        Some(format!(
            "{}: line {} {fault}{others}; it is kept, but not counted",
            history.display(),
            lines.first()?
        ))
    };
    kinds.into_iter().filter_map(sentence).collect()
}
