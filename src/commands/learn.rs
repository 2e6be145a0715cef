use anyhow::{Context as _, Result};

use super::Status;
use super::context::Context;
use crate::practice::Lesson;
use crate::program::Language;
use crate::report::{json, teaching};
use crate::wording::{one_of, quote};

/// Read a lesson on a technique, with its template and mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kata learn\n  kata learn first-steps --lang java")]
pub struct Learn {
    /// The lesson's name [default: list the lessons]
    #[arg(value_name = "TECHNIQUE")]
    lesson: Vec<String>,
    #[arg(long, value_parser = Language::named, help = format!("The template's language: {} [default: the one you used last, or else {}]", Language::choices(), Language::most_readable().id))]
    lang: Option<&'static Language>,
}

impl Learn {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        if self.lesson.is_empty() {
            context.emit(teaching::lessons, json::lessons)?;
            return Ok(Status::AllWell);
        }
        // `kata list` writes a technique with spaces, so its name may arrive as several arguments.
        let name = self.lesson.join(" ");
        let lesson = Lesson::named(&name).with_context(|| {
            let known = one_of(Lesson::all().map(|lesson| lesson.technique));
            format!("there is no lesson on {}; choose {known}", quote(&name))
        })?;
        let language =
            self.lang.or(context.practice.last_language()?).unwrap_or(Language::most_readable());
        let (course, _) = context.catalogue.headings()?;
        context.emit(
            || teaching::lesson(lesson, language, &course),
            || json::lesson(lesson, language),
        )?;
        Ok(Status::AllWell)
    }
}
