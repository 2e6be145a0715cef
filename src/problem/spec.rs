//! The structure of a problem's TOML files, with one field for each key. docs/problems.md describes
//! them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::{Assumed, Compare, Difficulty, ProblemError, Source, Tier, Verdict};

const FORMAT: i64 = 1;

/// The `format` key of a TOML file. Deserialising it fails unless this version of `kata` reads that
/// format.
#[derive(Deserialize)]
#[serde(try_from = "i64")]
pub struct Format;

impl TryFrom<i64> for Format {
    type Error = String;

    fn try_from(format: i64) -> Result<Format, String> {
        match format {
            FORMAT => Ok(Format),
            _ => Err(format!("this is format {format}, and this kata reads only format {FORMAT}")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemFile {
    #[serde(rename = "format")]
    _format: Format,
    pub title: String,
    #[serde(default)]
    pub kind: Kind,
    pub function: Option<Spanned<String>>,
    pub returns: Option<Spanned<String>>,
    pub in_place: Option<Spanned<String>>,
    pub compare: Option<Spanned<Compare>>,
    pub assumed: Option<Spanned<Assumed>>,
    #[serde(default)]
    pub constraints: Vec<Spanned<String>>,
    #[serde(default)]
    pub one_call: bool,
    pub runtime_checks: Option<bool>,
    pub difficulty: Option<Difficulty>,
    pub technique: Option<String>,
    pub order: Option<u32>,
    pub leetcode: Option<u32>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub lists: Vec<String>,
    #[serde(default)]
    pub hints: Vec<String>,
    #[serde(default)]
    pub challenge_hints: Vec<String>,
    #[serde(default)]
    pub limits: LimitsTable,
    #[serde(default)]
    pub search: SearchTable,
    pub placement: Option<PlacementTable>,
    pub params: Option<Spanned<Vec<ParamTable>>>,
    pub output: Option<Spanned<OutputTable>>,
    #[serde(default)]
    pub answer: AnswerTable,
    #[serde(default)]
    pub cases: Vec<Spanned<CaseTable>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    pub time_ms: Option<Spanned<u64>>,
    pub memory_mib: Option<Spanned<u64>>,
    pub output_mib: Option<Spanned<u64>>,
    #[serde(default)]
    pub same_time_for_all: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Function,
    Program,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputTable {
    #[serde(default)]
    pub ignore_case: bool,
    pub tolerance: Option<f64>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    #[serde(default)]
    pub validator_args: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SearchTable {
    pub smallest: Option<Spanned<u64>>,
    pub random: Option<Spanned<u64>>,
    pub generator_size: Pair,
    pub wide: Option<Spanned<u64>>,
    pub wide_size: Pair,
    pub wide_steps: Option<Spanned<u64>>,
    #[serde(default)]
    pub balance: bool,
    pub without_reference: Option<Spanned<bool>>,
    #[serde(default)]
    pub unread: Vec<String>,
}

/// `[low, high]`. It is read as a `Vec` because a fixed array would silently ignore a third number.
pub type Pair = Option<Spanned<Vec<i64>>>;
/// `[low, high]`, in ints or floats according to the parameter's type.
pub type NumberPair = Option<Spanned<Vec<toml::Value>>>;
pub type SymbolTable<T> = Option<Spanned<BTreeMap<String, T>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParamTable {
    pub name: Spanned<String>,
    #[serde(rename = "type")]
    pub ty: Spanned<String>,
    pub range: NumberPair,
    pub values: Option<Spanned<toml::Value>>,
    pub length: Pair,
    pub item_length: Pair,
    pub rows: Pair,
    pub cols: Pair,
    pub cells: Pair,
    pub square: Option<Spanned<bool>>,
    pub distinct: Option<Spanned<bool>>,
    pub sorted: Option<Spanned<bool>>,
    pub item_sorted: Option<Spanned<bool>>,
    pub legend: SymbolTable<toml::Value>,
    pub draw: Option<Spanned<DrawTable>>,
    #[serde(default)]
    pub core: BoundsTable,
    #[serde(default)]
    pub wide: BoundsTable,
    #[serde(default)]
    pub search: BoundsTable,
}

impl ParamTable {
    pub fn legal(&self) -> BoundsTable {
        BoundsTable {
            range: self.range.clone(),
            values: self.values.clone(),
            length: self.length.clone(),
            item_length: self.item_length.clone(),
            rows: self.rows.clone(),
            cols: self.cols.clone(),
            cells: self.cells.clone(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoundsTable {
    pub range: NumberPair,
    pub values: Option<Spanned<toml::Value>>,
    pub length: Pair,
    pub item_length: Pair,
    pub rows: Pair,
    pub cols: Pair,
    pub cells: Pair,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswerTable {
    #[serde(default)]
    pub unique: bool,
    pub tolerance: Option<Spanned<f64>>,
    pub absolute_tolerance: Option<Spanned<f64>>,
    pub relative_tolerance: Option<Spanned<f64>>,
    pub values: Option<Spanned<toml::Value>>,
    pub legend: SymbolTable<toml::Value>,
    pub draw: Option<Spanned<DrawTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrawTable {
    pub glyphs: SymbolTable<String>,
    pub boxes: Pair,
    pub over: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacementTable {
    pub over: Spanned<String>,
    pub piece: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CasesFile {
    #[serde(rename = "format")]
    _format: Option<Format>,
    #[serde(default)]
    pub cases: Vec<Spanned<CaseTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseTable {
    pub name: Option<String>,
    pub tier: Option<Tier>,
    pub weight: Option<f64>,
    #[serde(default)]
    pub hidden: bool,
    pub input: Option<BTreeMap<String, Spanned<toml::Value>>>,
    pub generate: Option<GenerateTable>,
    pub expect: Option<Spanned<toml::Value>>,
    #[serde(default)]
    pub no_solution: bool,
    #[serde(default)]
    pub expect_from_reference: bool,
    #[serde(default)]
    pub any_answer: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GenerateTable {
    pub seed: u32,
    pub size: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MistakesFile {
    #[serde(rename = "format")]
    _format: Option<Format>,
    #[serde(default)]
    pub mistakes: Vec<Spanned<MistakeTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MistakeTable {
    pub name: String,
    pub lesson: String,
    pub verdict: Verdict,
    #[serde(default)]
    pub or: Vec<Verdict>,
    #[serde(default)]
    pub despite: Vec<Verdict>,
    pub tier: Option<Tier>,
    pub replace: Option<String>,
    pub with: Option<String>,
    pub file: Option<String>,
}

impl Source {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ProblemError> {
        #[derive(Deserialize)]
        struct AnyFile {
            #[serde(rename = "format")]
            _format: Option<Format>,
        }
        // Invalid UTF-8 is harmless in a comment, but anywhere else it would silently change a
        // case.
        let damaged = self.text.match_indices('\u{fffd}').find(|(at, _)| {
            let line_start = self.text[..*at].rfind('\n').map_or(0, |end| end + 1);
            !self.text[line_start..].trim_start().starts_with("# ")
        });
        if let Some((at, _)) = damaged {
            return Err(ProblemError::new(
                self.at_offset(at),
                "this line is not valid UTF-8; save the file as UTF-8",
            ));
        }
        toml::from_str(&self.text).map_err(|error| {
            // A file in a newer format will have unknown keys. The format is then the error to
            // report.
            let error = toml::from_str::<AnyFile>(&self.text).err().unwrap_or(error);
            let at = error.span().map_or(0, |span| span.start);
            let cause = crate::wording::clip(error.message().trim(), 400);
            ProblemError::new(self.at_offset(at), format!("{cause}{}", self.pasted_character(at)))
        })
    }

    /// A hint about pasted characters that look like ordinary ones, which TOML's own message does
    /// not point out.
    fn pasted_character(&self, at: usize) -> &'static str {
        let number = self.text.bytes().take(at).filter(|byte| *byte == b'\n').count();
        match self.text.lines().nth(number).unwrap_or_default() {
            line if line.contains('\u{a0}') => {
                " (the line has a non-breaking space; type an ordinary one)"
            }
            line if line.contains(['“', '”', '‘', '’']) => {
                " (the line has curly quotes; type straight ones)"
            }
            _ => "",
        }
    }

    pub(super) fn error_at<T>(
        &self,
        at: &Spanned<T>,
        cause: impl std::fmt::Display,
    ) -> ProblemError {
        ProblemError::new(self.at_range(at.span()), cause)
    }
}

/// Returns the number given for `key`, or `default`. It is an error if the number is outside
/// `allowed`.
pub(super) fn number(
    file: &Source,
    key: &str,
    given: &Option<Spanned<u64>>,
    allowed: RangeInclusive<u64>,
    default: u64,
) -> Result<u64, ProblemError> {
    match given {
        None => Ok(default),
        Some(number) if allowed.contains(number.get_ref()) => Ok(*number.get_ref()),
        Some(number) => Err(file
            .error_at(number, format!("`{key}` must be {} to {}", allowed.start(), allowed.end()))),
    }
}
