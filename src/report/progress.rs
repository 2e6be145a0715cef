//! A spinner or progress bar on standard error. It is shown only in a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::page::harmless;
use crate::judge::Event;

const REDRAW: Duration = Duration::from_millis(100);

/// Describes what a check starts doing at this event. Returns None if that has not changed.
pub fn activity(event: &Event<'_>) -> Option<String> {
    Some(match event {
        Event::Building => "building".to_owned(),
        Event::Running { case } => format!("running {case}"),
        Event::Failed { .. } | Event::CasesPassed(_) => return None,
        Event::Searching { tried: 0 } => "searching for an input that fails".to_owned(),
        Event::Searching { tried } => format!("searching for an input that fails: {tried} tried"),
        Event::Shrinking => "shrinking the input that fails".to_owned(),
    })
}

pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    pub fn spinner(activity: &str) -> Progress {
        let progress = Progress::new(None, "{spinner} {wide_msg}");
        progress.say(activity);
        progress
    }

    pub fn bar(steps: usize) -> Progress {
        Progress::new(Some(steps as u64), "{spinner} {bar:24} {pos}/{len} {wide_msg}")
    }

    fn new(steps: Option<u64>, template: &str) -> Progress {
        let bar = ProgressBar::with_draw_target(steps, ProgressDrawTarget::stderr());
        if let (Ok(style), false) = (ProgressStyle::with_template(template), bar.is_hidden()) {
            bar.set_style(style);
            bar.enable_steady_tick(REDRAW);
        }
        Progress { bar }
    }

    pub fn say(&self, message: &str) {
        self.bar.set_message(harmless(message));
    }

    pub fn event(&self, event: Event<'_>) {
        activity(&event).iter().for_each(|activity| self.say(activity));
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    /// Hides the progress line while `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
