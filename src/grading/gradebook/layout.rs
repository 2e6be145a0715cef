//! Finds the columns of Moodle's grading worksheet or Canvas's gradebook. Columns are found by
//! their headings, so their order does not matter. But Moodle translates its headings, so in a
//! language other than English they are found by their usual positions.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use super::table::{ROWS_SEARCHED, Record, number};
use crate::grading::roster::Listed;
use crate::program::has_word;
use crate::wording::{all_of, quote};

const GROUP_HEADINGS: [&str; 9] =
    ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep", "Grupa", "Grupp", "Группа"];
/// "No" in many languages, as Moodle writes it in the column "Grade can be changed".
const NO: &str = "no nein non não nee nej nei nie ne nem ei nu hayır нет ні όχι いいえ 否 아니오 لا";

pub struct Layout {
    /// The index of the header row.
    pub header: usize,
    is_canvas: bool,
    id: usize,
    names: Vec<usize>,
    team: Option<usize>,
    pub mark: usize,
    pub comment: Option<usize>,
    /// The columns that may say whether the mark can be changed.
    locks: Vec<usize>,
    /// The most points that the course system expects, as written in the sheet.
    pub maximum: Option<String>,
}

/// Splits a Canvas assignment's heading, such as `Title (123)`.
fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some((title, id))
}

/// Splits Moodle's `Participant 4711`, in any language, into the word and the number.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (word.contains(char::is_alphabetic) && word.len() < cell.len())
        .then(|| (word.trim(), &cell[word.len()..]))
}

/// Normalises a Canvas id. A spreadsheet may treat it as a number, and save 1234 as `1234.0` or
/// `1,234`.
fn canvas_id(cell: &str) -> Option<String> {
    static ID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^'?0*([0-9]+|[0-9]{1,3}(?:[,.'\s][0-9]{3})+)(?:[.,]00?)?$").unwrap()
    });
    Some(ID.captures(cell)?[1].replace(|c: char| !c.is_ascii_digit(), ""))
}

fn canvas_id_column(header: &Record) -> Option<usize> {
    header.column(&["Student", "LastName"]).and(header.column(&["ID"]))
}

/// Finds the id column of a worksheet that is not in English: every row has the same word in it,
/// followed by a different number.
fn foreign_id_column(header: &Record, body: &[Record]) -> Option<usize> {
    (0..header.cells.len()).find(|at| {
        let mut numbers = HashSet::new();
        let word = body.first().and_then(|row| participant(row.text(*at))).map(|it| it.0);
        let mut fits = |it: (&str, &str)| Some(it.0) == word && numbers.insert(it.1.to_owned());
        word.is_some() && body.iter().all(|row| participant(row.text(*at)).is_some_and(&mut fits))
    })
}

impl Layout {
    /// `column` is the name given with `--column`, for a sheet in which the column for marks is not
    /// obvious.
    pub fn of(rows: &[Record], column: Option<&str>) -> Result<Layout> {
        ensure!(!rows.is_empty(), "it is empty");
        let is_header =
            |row: &Record| canvas_id_column(row).or(row.column(&["Identifier"])).is_some();
        let at = rows.iter().take(ROWS_SEARCHED).position(is_header).unwrap_or(0);
        let (header, body) = (&rows[at], &rows[at + 1..]);
        let layout = match canvas_id_column(header) {
            Some(id) => Layout::canvas(header, body, id, column)?,
            None => Layout::moodle(header, body, column)?,
        };
        if let Some(maximum) = &layout.maximum {
            ensure!(
                number(maximum).is_some_and(|maximum| maximum > 0.0),
                "its column {} is out of {}, so it cannot take points; give the assignment a maximum in the course system, and export the sheet again",
                quote(header.text(layout.mark)),
                quote(maximum)
            );
        }
        Ok(Layout { header: at, ..layout })
    }

    fn canvas(header: &Record, body: &[Record], id: usize, column: Option<&str>) -> Result<Layout> {
        let mark = mark_column(header, id, column, |heading| title_and_id(heading).is_some())?;
        // The maximum is in the row "Points Possible". In other languages it is the first row above
        // the students that has a number in this column.
        let above = || body.iter().take_while(|row| row.text(id).is_empty());
        let is_points = |row: &&Record| row.texts().any(|text| text.contains("Points Possible"));
        let points = (body.iter().find(is_points))
            .or_else(|| above().find(|row| number(row.text(mark)).is_some()));
        let names = [&["Student", "LastName"][..], &["FirstName"]];
        let maximum = points.map(|row| row.text(mark));
        Ok(Layout {
            header: 0,
            is_canvas: true,
            id,
            names: names.iter().filter_map(|names| header.column(names)).collect(),
            team: None,
            mark,
            comment: None,
            locks: Vec::new(),
            maximum: maximum.filter(|text| !text.is_empty()).map(str::to_owned),
        })
    }

    fn moodle(header: &Record, body: &[Record], column: Option<&str>) -> Result<Layout> {
        let english_id = header.column(&["Identifier"]);
        let id = english_id.or_else(|| foreign_id_column(header, body)).context(
            "it is neither Moodle's grading worksheet, which has a column `Identifier`, nor Canvas's gradebook, which has `Student` and `ID`",
        )?;
        let mark =
            mark_column(header, id, column, |heading| heading.eq_ignore_ascii_case("Grade"))?;
        let usual_place =
            |at: usize| (english_id.is_none() && at < header.cells.len()).then_some(at);
        let first = |at: usize| {
            body.iter().map(|row| row.text(at)).find(|text| !text.is_empty()).unwrap_or_default()
        };
        // If a scale is used, it is in the cell after the mark, with one grade on each line.
        ensure!(
            header.column(&["Scale"]).is_none()
                && !(first(mark + 1).contains('\n') && header.column(&["Maximum Grade"]).is_none()),
            "the assignment is marked on a scale, and kata gives points"
        );
        let maximum = header.column(&["Maximum Grade"]).or(usual_place(mark + 1));
        if let Some(at) = maximum.filter(|_| english_id.is_none()) {
            ensure!(
                number(first(at)).is_some(),
                "the column after {} should hold the maximum, and has {}; the assignment is marked on a scale, or its columns have been moved",
                quote(header.text(mark)),
                quote(first(at))
            );
        }
        let last = header.cells.len() - 1;
        let is_feedback = |at: &usize| {
            let heading = header.text(*at).to_lowercase();
            heading.contains("feedback") || heading.contains("retroalimentación")
        };
        // "Grade can be changed" usually comes right after the maximum. If the assignment uses a
        // marking workflow, there is one more column between them.
        let lock = header.column(&["Grade can be changed"]);
        let locks = [lock, usual_place(mark + 2), usual_place(mark + 3)];
        let name = header.column(&["Full name"]).or(usual_place(id + 1).filter(|at| *at != mark));
        let comment =
            header.column(&["Feedback comments"]).or(usual_place(last).filter(is_feedback));
        Ok(Layout {
            header: 0,
            is_canvas: false,
            id,
            names: Vec::from_iter(name),
            team: header.column(&GROUP_HEADINGS),
            mark,
            comment: comment.filter(|at| *at != mark),
            locks: locks.into_iter().flatten().collect(),
            maximum: maximum.map(first).filter(|text| !text.is_empty()).map(str::to_owned),
        })
    }

    /// Returns None for a row that is not a student, such as Canvas's "Points Possible".
    pub fn student(&self, row: &Record) -> Result<Option<Listed>> {
        let cell = row.text(self.id);
        if cell.is_empty() {
            return Ok(None);
        }
        let (id, identifier) = if self.is_canvas {
            let damaged = || {
                format!(
                    "the id {} is not a whole number; if a spreadsheet has changed it, export the sheet again",
                    quote(cell)
                )
            };
            (canvas_id(cell).with_context(damaged)?, None)
        } else {
            let (word, id) = participant(cell).with_context(|| {
                format!("the identifier {} does not end in a number", quote(cell))
            })?;
            (id.to_owned(), Some(word.to_owned()))
        };
        let names = self.names.iter().map(|at| row.text(*at)).filter(|name| !name.is_empty());
        let name = names.collect::<Vec<_>>().join(", ");
        let team = self.team.map(|at| row.text(at).to_owned()).filter(|team| !team.is_empty());
        let has_name = !name.is_empty();
        let name = if has_name { name } else { cell.to_owned() };
        Ok(Some(Listed { name, id, identifier, has_name, team }))
    }

    pub fn is_locked(&self, row: &Record) -> bool {
        self.locks.iter().any(|at| has_word(NO, &row.text(*at).to_lowercase()))
    }
}

fn mark_column(
    header: &Record,
    id: usize,
    asked: Option<&str>,
    is_usual: impl Fn(&str) -> bool,
) -> Result<usize> {
    let fits = |heading: &str| match asked {
        Some(name) => {
            let (title, number) = title_and_id(heading).unwrap_or_default();
            let is_name = |it: &&str| !it.is_empty() && it.to_lowercase() == name.to_lowercase();
            [heading, title, number].iter().any(is_name)
        }
        None => is_usual(heading),
    };
    let candidates: Vec<usize> =
        (0..header.cells.len()).filter(|at| fits(header.text(*at))).collect();
    match (&candidates[..], asked) {
        ([only], _) if *only != id => Ok(*only),
        ([] | [_], Some(name)) => bail!("it has no column {} for marks", quote(name)),
        ([] | [_], None) => {
            bail!("it has no column for marks that kata knows; name one with --column")
        }
        (several, _) => bail!(
            "it has the columns {}; choose one with --column",
            all_of(several.iter().map(|at| quote(header.text(*at))))
        ),
    }
}
