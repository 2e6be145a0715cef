//! `kata watch`: the verdict on every save.

mod setup;
mod tasks;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use anyhow::Result;

pub use self::setup::Watch;
use self::tasks::{Help, Update, help, judge, trace};
use super::events::{Event, Events, Key};
use super::keys::Keyboard;
use super::saves::Saves;
use super::screen::Screen;
use crate::judge::ProblemCode;
use crate::practice::{Practice, Reason, Start, Started, is_blank, now};
use crate::problem::Problem;
use crate::program::Language;
use crate::report::{self, Line, Page, Style, catalogue};
use crate::value::Input;

const KEYS: [(&str, &str); 7] = [
    ("h", "hint"),
    ("w", "why"),
    ("t", "trace"),
    ("n", "next"),
    ("l", "list"),
    ("s", "statement"),
    ("q", "quit"),
];
const LIST_KEYS: [(&str, &str); 3] = [("↑↓", "choose"), ("enter", "start"), ("l", "back")];

/// `notice` is shown above the first report.
pub fn watch<'a>(
    setup: &Watch<'a>,
    problem: &'a Problem,
    file: PathBuf,
    notice: Page,
) -> Result<()> {
    thread::scope(|scope| {
        let events = Events::new();
        let saves = Saves::listen(&file, setup.poll, events.sender())?;
        // If the file is in practice/, also watch the history, to switch to a problem that is started
        // in another terminal. A file from elsewhere was named on purpose, so `watch` stays on it.
        let (send, history) = (events.sender(), setup.practice.history());
        let on_change = move |_: Event<()>| send(Event::Update(Update::HistoryChanged));
        let follows = Practice::holding(&file).is_some() && history.exists();
        let _history =
            follows.then(|| Saves::listen(&history, setup.poll, on_change)).transpose()?;
        let screen = Screen::take()?;
        let _keyboard = Keyboard::listen(events.sender())?;
        let mut session = Session {
            setup,
            scope,
            problem,
            code: Arc::new(ProblemCode::new(problem, setup.builder).into()),
            file,
            saves,
            last_started: setup.practice.standings()?.last_started,
            events,
            notice,
            findings: VecDeque::new(),
            report: Page::new(),
            judged: None,
            view: View::Report,
            busy: IDLE,
            screen,
        };
        session.judge(None);
        while session.step()? {}
        Ok(())
    })
}

enum View {
    Report,
    Statement(Page),
    /// None while the trace is running, or waiting for the verdict.
    Trace(Option<Page>),
    /// A row for each problem, and the index of the selected row.
    List(Vec<Line>, usize),
}

/// The activity that the footer shows.
#[derive(Clone, Copy)]
enum Busy {
    With(&'static str),
    /// `why` has tried this many edits, and can be stopped.
    Trying(usize),
}

const IDLE: Busy = Busy::With("");
const JUDGING: Busy = Busy::With("judging…");

struct Session<'scope, 'env> {
    setup: &'env Watch<'env>,
    scope: &'scope Scope<'scope, 'env>,
    problem: &'env Problem,
    /// Kept between saves, so that the problem's worker processes are reused.
    code: Arc<Mutex<ProblemCode<'env>>>,
    file: PathBuf,
    saves: Saves,
    /// [`crate::practice::Standings::last_started`] when the history was last read.
    last_started: Option<Start>,
    events: Events<'scope, Update>,
    /// A hint, a finding or a message, which stays above the report until the next save.
    notice: Page,
    /// The pages of `why` that `w` cycles through. The last one is the one in `notice`.
    findings: VecDeque<Page>,
    report: Page,
    /// None until the saved file has a verdict. It then holds the failing input, if there is one.
    judged: Option<Option<Input>>,
    view: View,
    busy: Busy,
    screen: Screen,
}

impl<'env> Session<'_, 'env> {
    /// Draws the screen and handles one event. Returns false when the user quits.
    fn step(&mut self) -> Result<bool> {
        self.draw()?;
        match self.events.next(Duration::MAX) {
            None | Some(Event::Key(Key::Interrupt | Key::Letter('q'))) => return Ok(false),
            Some(Event::Key(key)) => {
                if let Err(error) = self.press(&key) {
                    (self.notice, self.view) = (report::trouble(&error), View::Report);
                }
            }
            Some(Event::Resized) => self.screen.invalidate(),
            Some(Event::TerminalLost(error)) => return Err(error.into()),
            Some(Event::Saved) => {
                self.notice = Page::new();
                self.judge(None);
            }
            Some(Event::Update(update)) => self.update(update),
            Some(Event::TaskEnded) => self.busy = IDLE,
        }
        Ok(true)
    }

    fn update(&mut self, update: Update) {
        match update {
            Update::Report(page, busy) => (self.report, self.busy) = (page, Busy::With(busy)),
            Update::Judged(failing) => {
                self.judged = Some(failing);
                if matches!(self.view, View::Trace(None)) {
                    self.trace();
                }
            }
            Update::Trace(page) => {
                if let View::Trace(shown) = &mut self.view {
                    *shown = Some(page);
                }
            }
            Update::Notice(page) => (self.notice, self.busy) = (page, JUDGING),
            Update::Findings(pages) => {
                (self.findings, self.busy) = (pages.into(), JUDGING);
                self.next_finding();
            }
            Update::EarlyFinding(page) => self.notice = page,
            Update::Tried(edits) => self.busy = Busy::Trying(edits),
            Update::HistoryChanged => {
                if let Err(error) = self.follow() {
                    self.notice = report::trouble(&error);
                }
            }
        }
    }

    fn press(&mut self, key: &Key) -> Result<()> {
        let Watch { problems, practice, .. } = *self.setup;
        match (key, &mut self.view) {
            (Key::Up, View::List(_, chosen)) => *chosen = chosen.saturating_sub(1),
            (Key::Down, View::List(rows, chosen)) => *chosen = (*chosen + 1).min(rows.len() - 1),
            (Key::Enter, View::List(_, chosen)) => {
                let problem = &problems[*chosen];
                self.switch_to(problem, false)?;
            }
            (Key::Escape, View::Report) if matches!(self.busy, Busy::Trying(_)) => self.judge(None),
            (Key::Escape, _)
            | (Key::Letter('l'), View::List(..))
            | (Key::Letter('t'), View::Trace(_))
            | (Key::Letter('s'), View::Statement(_)) => self.show(View::Report),
            (Key::Letter('l'), _) => {
                let (all, width) = (Vec::from_iter(problems), Page::new().width - 2);
                let rows = report::practice::standings(&all, &practice.standings()?, width, now());
                let here = problems.iter().position(|problem| problem.id == self.problem.id);
                self.show(View::List(rows, here.unwrap_or(0)));
            }
            (Key::Letter('s'), _) => self.show(View::Statement(self.setup.statement(self.problem))),
            (Key::Letter('t'), _) => self.trace(),
            (Key::Letter('h'), _) => self.judge(Some(Help::Hint)),
            (Key::Letter('w'), _) if self.findings.len() > 1 => {
                self.next_finding();
                self.show(View::Report);
            }
            (Key::Letter('w'), _) => self.judge(Some(Help::Why)),
            (Key::Letter('n'), _) => {
                if let Some(next) = practice.choose_next(problems, Some(&self.problem.id))? {
                    return self.switch_to(next.problem, next.reason == Reason::Review);
                }
                let list = practice.standings()?.chosen_list(problems);
                self.notice = report::practice::nothing_next(list.as_ref(), true);
            }
            _ => self.screen.scroll(key),
        }
        Ok(())
    }

    fn show(&mut self, view: View) {
        (self.view, self.screen.top) = (view, 0);
    }

    fn next_finding(&mut self) {
        self.notice = self.findings[0].clone();
        self.findings.rotate_left(1);
    }

    fn switch_to(&mut self, problem: &'env Problem, afresh: bool) -> Result<()> {
        self.events.cancel_task();
        self.busy = IDLE;
        let statement = catalogue::plain_statement(problem);
        let started =
            self.setup.practice.start_after(problem, Some(&self.file), afresh, &statement)?;
        self.open(problem, started)
    }

    /// Switches to a problem that has been started in another terminal.
    fn follow(&mut self) -> Result<()> {
        let Watch { problems, practice, .. } = *self.setup;
        let latest = practice.standings()?.last_started;
        let earlier = std::mem::replace(&mut self.last_started, latest.clone());
        let Some(start) = latest.filter(|latest| Some(latest) != earlier.as_ref()) else {
            return Ok(());
        };
        let problem = problems.iter().find(|problem| problem.id == start.problem);
        let Some((problem, language)) = problem.zip(Language::named(&start.language).ok()) else {
            return Ok(());
        };
        let file = practice.path(problem, language);
        if file.file_name() == self.file.file_name() || !file.exists() {
            return Ok(());
        }
        let is_fresh = is_blank(&file, problem, language);
        self.open(problem, Started { file, is_fresh, kept: None })
    }

    fn open(&mut self, problem: &'env Problem, started: Started) -> Result<()> {
        self.saves = Saves::listen(&started.file, self.setup.poll, self.events.sender())?;
        self.report = Page::new();
        self.notice = self.setup.first_notice(problem, Some(&started))?;
        (self.problem, self.file) = (problem, started.file);
        self.code = Arc::new(ProblemCode::new(problem, self.setup.builder).into());
        self.judge(None);
        Ok(())
    }

    /// Cancels the running task and judges the file. If `first` asks for a hint or for `why`, that
    /// runs first. The file is judged even then, since the cancelled task may have been a check.
    fn judge(&mut self, first: Option<Help>) {
        self.show(View::Report);
        self.judged = None;
        self.findings.clear();
        self.busy = if first.is_some() { Busy::With("looking at your file…") } else { JUDGING };
        let (setup, problem, file) = (self.setup, self.problem, self.file.clone());
        let (code, offers_why) = (self.code.clone(), !matches!(first, Some(Help::Why)));
        self.events.start_task(self.scope, move |cancel, send| {
            let setup = &Watch { builder: &setup.builder.with_cancel(cancel), ..*setup };
            if let Some(asked) = first {
                let update = help(setup, problem, &file, asked, send);
                send(update.unwrap_or_else(|error| Update::Notice(report::trouble(&error))));
            }
            let mut code = code.lock().unwrap_or_else(PoisonError::into_inner);
            if let Err(error) =
                code.unless_cancelled(cancel, |code| judge(setup, code, &file, offers_why, send))
            {
                send(Update::Report(report::trouble(&error), ""));
            }
        });
    }

    fn trace(&mut self) {
        self.show(View::Trace(None));
        let Some(failing) = self.judged.clone() else { return };
        self.busy = Busy::With("tracing…");
        let (setup, problem, file) = (self.setup, self.problem, self.file.clone());
        self.events.start_task(self.scope, move |cancel, send| {
            let setup = &Watch { builder: &setup.builder.with_cancel(cancel), ..*setup };
            let page = trace(setup, problem, &file, failing);
            send(Update::Trace(page.unwrap_or_else(|error| report::trouble(&error))));
        });
    }

    fn draw(&mut self) -> Result<()> {
        let status = match self.busy {
            Busy::With(task) => task.to_owned(),
            Busy::Trying(edits) => format!("Esc stops; {}", report::why::progress(edits)),
        };
        let status = Line::of(Style::Warning, status);
        let mut page = Page::new();
        match &self.view {
            View::Statement(shown) | View::Trace(Some(shown)) => page.append(shown),
            View::Report | View::Trace(None) => {
                page.append(&self.notice);
                page.gap();
                page.append(&self.report);
            }
            View::List(rows, chosen) => {
                for (index, row) in rows.iter().enumerate() {
                    page.clip(
                        0,
                        Line::of(Style::Accent, if index == *chosen { "> " } else { "  " })
                            .then(row.clone()),
                    );
                }
                self.screen.top =
                    self.screen.top.clamp((chosen + 1).saturating_sub(self.screen.height), *chosen);
                return self.screen.draw(&page, status, &LIST_KEYS);
            }
        }
        self.screen.draw(&page, status, &KEYS)
    }
}
