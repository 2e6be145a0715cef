//! The lessons of the course, one for each technique.

use include_dir::{Dir, include_dir};

use super::Standings;
use crate::problem::{Heading, Problem, Source};
use crate::program::Language;
use crate::wording::same_name;

static FOLDERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// The placeholder in a lesson that is replaced by the code in the learner's language.
const TEMPLATE_LINE: &str = "{{template}}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lesson {
    /// The lesson's file name, which problems also use as their `technique`.
    pub technique: &'static str,
}

impl Lesson {
    /// In the order to read them.
    pub fn all() -> impl Iterator<Item = Lesson> {
        text_of("order.txt").lines().map(|technique| Lesson { technique })
    }

    pub fn named(name: &str) -> Option<Lesson> {
        Lesson::all().find(|lesson| same_name(lesson.technique, name))
    }

    pub fn title(self) -> &'static str {
        self.markdown().lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The Markdown before the template, and that after it.
    pub fn prose(self) -> (&'static str, &'static str) {
        self.markdown().split_once(TEMPLATE_LINE).unwrap_or((self.markdown(), ""))
    }

    pub fn template(self, language: &Language) -> Source {
        language.template(self.technique)
    }

    fn markdown(self) -> &'static str {
        text_of(&format!("{}.md", self.technique))
    }
}

fn text_of(path: &str) -> &'static str {
    let text = FOLDERS.get_file(path).and_then(|file| file.contents_utf8());
    text.expect("every lesson has its text")
}

impl Standings {
    /// The lesson to suggest for a problem. Returns None unless the problem is the first of its
    /// technique in the course, or the first that this learner has seen.
    pub fn lesson_for<'a>(
        &self,
        problem: &Problem,
        course: impl Iterator<Item = (&'a String, &'a Heading)>,
    ) -> Option<Lesson> {
        let lesson = Lesson::named(problem.heading.technique.as_deref()?)?;
        let same_technique: Vec<&String> = course
            .filter(|(_, heading)| heading.has_technique(lesson.technique))
            .map(|(id, _)| id)
            .collect();
        let is_new = |id: &&String| **id == problem.id || self.of(id).last_seen.is_none();
        (same_technique.first() == Some(&&problem.id) || same_technique.iter().all(is_new))
            .then_some(lesson)
    }
}
