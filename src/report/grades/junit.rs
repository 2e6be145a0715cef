//! JUnit XML, with only the elements and attributes that junit-10.xsd allows. Students can read CI
//! logs, so hidden cases appear only as numbers.

use std::io;

use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::feedback::on_row;
use super::{Card, ResultRow, Results};
use crate::problem::Verdict;
use crate::report::page::harmless;

struct Suite {
    name: String,
    tests: Vec<Test>,
}

#[derive(Default)]
struct Test {
    name: String,
    /// The child element for a test that did not pass: `failure`, `error` or `skipped`.
    ending: Option<&'static str>,
    verdict: String,
    message: String,
    /// May have several lines. Its control characters are already escaped.
    details: String,
}

fn ending(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted => None,
        Verdict::Skipped => Some("skipped"),
        _ => Some("failure"),
    }
}

/// Writes a test suite for each row of the results.
pub fn junit(results: &Results<'_>) -> Result<String> {
    let by_problem = results.cards.iter().flat_map(Card::by_problem);
    let mut suites: Vec<Suite> =
        by_problem.flat_map(|tries| tries.iter().map(|row| suite(row, tries.len() > 1))).collect();
    let unplaced = results.plan.unplaced().into_iter().map(|file| Test {
        name: file.path.clone(),
        ending: Some("skipped"),
        verdict: "not graded".to_owned(),
        message: file.reason.clone(),
        ..Test::default()
    });
    suites.push(Suite { name: "not graded".to_owned(), tests: unplaced.collect() });
    suites.retain(|suite| !suite.tests.is_empty());

    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 4);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let [tests, failures, errors, _] = counts(suites.iter().flat_map(|suite| &suite.tests));
    let totals =
        [("name", "kata"), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    (writer.create_element("testsuites").with_attributes(totals))
        .write_inner_content(|writer| suites.iter().try_for_each(|suite| suite.write(writer)))?;
    Ok(String::from_utf8(writer.into_inner())? + "\n")
}

fn suite(row: &ResultRow<'_>, is_one_of_several: bool) -> Suite {
    let file = row.path().filter(|_| is_one_of_several).map(|path| format!(" ({path})"));
    let name = format!("{}.{}{}", row.student.name, row.problem().id, file.unwrap_or_default());
    let cases = row.cases().iter().zip(1..).map(|(case, number)| Test {
        name: if case.hidden { format!("hidden case {number}") } else { case.name.clone() },
        ending: ending(case.verdict),
        verdict: case.verdict.to_string(),
        message: if case.hidden { String::new() } else { case.message.clone() },
        details: String::new(),
    });
    // An extra test for the overall verdict, which also covers compiling and generated inputs.
    let (ending, message) = match &row.grade {
        Some(Ok(grade)) if grade.incomplete.is_some() => (Some("error"), &*grade.message),
        Some(Ok(grade)) => (ending(grade.verdict), &*grade.message),
        Some(Err(_)) => (Some("error"), "not judged"),
        None => (Some("failure"), "missing"),
    };
    let verdict = Test {
        name: "verdict".to_owned(),
        ending,
        verdict: row.status(),
        message: message.to_owned(),
        details: on_row(row, true),
    };
    Suite { name, tests: cases.chain([verdict]).collect() }
}

/// The numbers of tests, failures, errors and skipped tests.
fn counts<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> [String; 4] {
    let ended = |ending| tests.clone().filter(|test| test.ending == Some(ending)).count();
    [tests.clone().count(), ended("failure"), ended("error"), ended("skipped")]
        .map(|it| it.to_string())
}

impl Suite {
    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let (name, counts) = (harmless(&self.name), counts(self.tests.iter()));
        let counts = ["tests", "failures", "errors", "skipped"]
            .into_iter()
            .zip(counts.iter().map(String::as_str));
        (writer
            .create_element("testsuite")
            .with_attribute(("name", &*name))
            .with_attributes(counts))
        .write_inner_content(|writer| {
            self.tests.iter().try_for_each(|it| it.write(writer, &name))
        })?;
        Ok(())
    }
}

impl Test {
    fn write(&self, writer: &mut Writer<Vec<u8>>, suite: &str) -> io::Result<()> {
        let (name, message) = (harmless(&self.name), harmless(&self.message));
        let test = writer
            .create_element("testcase")
            .with_attributes([("name", &*name), ("classname", suite)]);
        if self.ending.is_none() && message.is_empty() {
            return test.write_empty().map(drop);
        }
        test.write_inner_content(|writer| {
            let inner = match self.ending {
                Some(ending) => (writer.create_element(ending))
                    .with_attributes([("message", &*message), ("type", &self.verdict)]),
                None => writer.create_element("system-out"),
            };
            inner.write_text_content(BytesText::new(&self.details)).map(drop)
        })?;
        Ok(())
    }
}
