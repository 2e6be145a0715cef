//! `kata mock`: the clock, and the samples' verdict on every save.

use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::events::{Event, Events, Key};
use super::keys::Keyboard;
use super::saves::Saves;
use super::screen::Screen;
use crate::grading::check_under_rules;
use crate::judge::{ProblemCode, Subject};
use crate::practice::samples_only;
use crate::problem::{Problem, Source};
use crate::program::Builder;
use crate::report::{self, Line, Page, Style, catalogue};

const KEYS: [(&str, &str); 2] = [("s", "submit"), ("q", "give up")];
const LOW_ON_TIME: Duration = Duration::from_secs(120);

pub struct Mock<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub file: &'a Path,
    pub allowed: Duration,
    pub poll: bool,
}

/// Returns the time taken until the learner submitted or time ran out, or None if they gave up.
pub fn interview(mock: &Mock<'_>) -> Result<Option<Duration>> {
    // Unlike `Instant`, the wall clock keeps running while a laptop sleeps.
    let start = SystemTime::now();
    let statement = catalogue::statement(mock.problem, None);
    let mut samples = Page::new();
    samples.whole(
        2,
        Line::of(Style::Plain, "Write your solution in ")
            .and(Style::Accent, mock.file.to_string_lossy()),
    );
    samples.say(
        2,
        Style::Dim,
        "Each save is tried on the samples alone. The rest wait until you submit.",
    );
    thread::scope(|scope| {
        let mut events = Events::new();
        let _saves = Saves::listen(mock.file, mock.poll, events.sender())?;
        let mut screen = Screen::take()?;
        let _keyboard = Keyboard::listen(events.sender())?;
        let mut busy = "";
        loop {
            let taken = start.elapsed().unwrap_or_default();
            let Some(left) = mock.allowed.checked_sub(taken) else { return Ok(Some(taken)) };
            let mut page = Page::new();
            page.append(&samples);
            page.gap();
            page.append(&statement);
            let clock = Line::of(
                if left < LOW_ON_TIME { Style::Bad } else { Style::Bold },
                format!("{} left", report::mock::clock(left)),
            );
            screen.draw(&page, clock.and(Style::Warning, busy), &KEYS)?;
            let until_next_second = Duration::new(0, left.subsec_nanos());
            match events.next(until_next_second) {
                Some(Event::Key(Key::Letter('s'))) => {
                    return Ok(Some(start.elapsed().unwrap_or_default()));
                }
                Some(Event::Key(Key::Letter('q') | Key::Interrupt)) => return Ok(None),
                Some(Event::Key(key)) => screen.scroll(&key),
                Some(Event::Resized) => screen.invalidate(),
                Some(Event::TerminalLost(error)) => return Err(error.into()),
                Some(Event::Saved) => {
                    busy = "   judging…";
                    events.start_task(scope, |cancel, send| {
                        send(on_samples(mock, &mock.builder.with_cancel(cancel)))
                    });
                }
                Some(Event::Update(page)) => (samples, screen.top) = (page, 0),
                Some(Event::TaskEnded) => busy = "",
                None => {}
            }
        }
    })
}

fn on_samples(mock: &Mock<'_>, builder: &Builder) -> Page {
    let tried = Source::of_solution(mock.file).and_then(|source| {
        let subject = Subject::being_edited(&source, Some(mock.file), false);
        let code = &mut ProblemCode::new(mock.problem, builder);
        check_under_rules(code, &subject, &samples_only(), &mut |_| {})
    });
    match tried {
        Ok(outcome) => report::check::so_far(mock.problem, &outcome),
        Err(error) => report::trouble(&error),
    }
}
