//! A language's folder, and the snippets in its `conformance.toml`.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;
use toml::{Table, Value};

use crate::support::{Desk, Run};
use crate::toolchains::{is_installed, is_selected, language_folders};

const LINE_MARK: &str = "@HERE";
const MAY_BE_EXEMPT: &str = "May be exempt.";

/// What the suite needs of a `language.toml`.
#[derive(Deserialize)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    /// That of the language which it extends, if any, and then its own.
    folders: Vec<PathBuf>,
    pub extensions: Vec<String>,
    pub time_factor: u32,
    pub comment: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snippet {
    code: String,
    #[serde(default)]
    helpers: String,
    #[serde(default)]
    pub says: String,
    #[serde(default)]
    pub name: String,
}

/// Those that `KATA_TEST_ONLY` leaves in, whether or not their toolchains are installed.
pub fn selected() -> Vec<Language> {
    let all = language_folders().into_iter().map(|folder| Language::read(&folder));
    all.filter(|language| is_selected(language.extension())).collect()
}

pub fn installed() -> Vec<Language> {
    selected().into_iter().filter(|language| is_installed(language.extension())).collect()
}

/// Runs a check in every installed language. One that fails does not stop the others.
pub fn each_language(check: impl Fn(&Language)) {
    each_of(installed(), check);
}

/// The same, for a check that needs C's memory checks, which only Linux has.
pub fn each_language_with_memory_checks(check: impl Fn(&Language)) {
    let has_checks = cfg!(all(target_os = "linux", not(feature = "plain-unix")));
    each_of(installed().into_iter().filter(|it| has_checks || it.id != "c").collect(), check);
}

pub fn each_of(languages: Vec<Language>, check: impl Fn(&Language)) {
    let fails = |language: &Language| catch_unwind(AssertUnwindSafe(|| check(language))).is_err();
    let failed: Vec<String> = languages.into_iter().filter(fails).map(|it| it.id).collect();
    assert!(failed.is_empty(), "failed in {}; the causes are above", failed.join(", "));
}

fn read_table(path: &Path) -> Table {
    let text = fs::read_to_string(path).unwrap_or_else(|_| panic!("add {}", path.display()));
    text.parse().unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The values of a file by their keys, such as `frame` and `act.exit`.
fn by_key(file: Table) -> Table {
    let entries = file.into_iter().flat_map(|(section, value)| match value {
        Value::Table(table) => {
            table.into_iter().map(|(key, value)| (format!("{section}.{key}"), value)).collect()
        }
        value => vec![(section, value)],
    });
    entries.collect()
}

/// Each key that a language must have, with its description.
fn scenarios() -> Table {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/conformance");
    by_key(read_table(&folder.join("scenarios.toml")))
}

impl Language {
    fn read(folder: &Path) -> Language {
        let own = read_table(&folder.join("language.toml"));
        let base = own.get("extends").and_then(Value::as_str).map(|id| folder.with_file_name(id));
        let folders: Vec<PathBuf> = base.into_iter().chain([folder.to_owned()]).collect();
        let facts: Table =
            folders.iter().flat_map(|it| read_table(&it.join("language.toml"))).collect();
        let language: Language =
            facts.try_into().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let id = folder.file_name().unwrap().to_string_lossy().into_owned();
        Language { id, folders, ..language }
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.folders.iter().any(|folder| folder.join(path).is_file())
    }

    pub fn text(&self, path: &str) -> String {
        self.folders.iter().rev().find_map(|it| fs::read_to_string(it.join(path)).ok()).unwrap()
    }

    pub fn extension(&self) -> &str {
        &self.extensions[0]
    }

    /// The name that most checks give their solution.
    pub fn file(&self) -> String {
        format!("my.{}", self.extension())
    }

    fn data(&self) -> Table {
        let files = self.folders.iter().map(|folder| read_table(&folder.join("conformance.toml")));
        files.flat_map(by_key).collect()
    }

    /// What has to change in its `conformance.toml`.
    pub fn faults_in_scenarios(&self) -> Vec<String> {
        let (data, scenarios) = (self.data(), scenarios());
        let unknown = data.keys().filter(|key| !scenarios.contains_key(*key));
        let unknown = unknown.map(|key| format!("remove `{key}`, which is no scenario"));
        let faulty = scenarios.iter().filter_map(|(key, about)| parse(&data, key, about).err());
        faulty.chain(unknown).collect()
    }

    /// None, if the language is exempt. Those of an `act` come in the frame, as whole solutions.
    pub fn snippets(&self, key: &str) -> Vec<Snippet> {
        let snippets = parse(&self.data(), key, &scenarios()[key])
            .unwrap_or_else(|fault| panic!("languages/{}/conformance.toml: {fault}", self.id));
        if !key.starts_with("act.") {
            return snippets;
        }
        let frame = self.snippet("frame");
        let framed = |act: Snippet| Snippet {
            code: frame.with("@ACT", &act.code).with("@HELPERS", &act.helpers).code,
            ..act
        };
        snippets.into_iter().map(framed).collect()
    }

    /// The first, for a key that cannot be exempt.
    pub fn snippet(&self, key: &str) -> Snippet {
        self.snippets(key).remove(0)
    }

    #[track_caller]
    pub fn judge(&self, desk: &Desk, problem: &str, snippet: &Snippet, verdict: &str) -> Json {
        desk.judge_file(problem, &self.file(), &snippet.source(), verdict)
    }

    /// Saves the snippet, and runs `kata COMMAND PROBLEM FILE REST...`.
    pub fn kata(&self, desk: &Desk, snippet: &Snippet, arguments: &[&str]) -> Run {
        let (file, (front, rest)) = (self.file(), arguments.split_at(2));
        desk.write(&file, snippet.source()).kata(&[front, &[&file], rest].concat())
    }

    /// As [`Language::kata`], for the JSON.
    #[track_caller]
    pub fn json(&self, desk: &Desk, snippet: &Snippet, arguments: &[&str], code: i32) -> Json {
        let (file, (front, rest)) = (self.file(), arguments.split_at(2));
        desk.write(&file, snippet.source()).json(&[front, &[&file], rest].concat(), code)
    }

    /// The report's message must start with the snippet's marked line, and then what it `says`.
    #[track_caller]
    pub fn assert_located(&self, report: &Json, snippet: &Snippet) {
        let start = format!("{}:{}: {}", self.file(), snippet.line(), snippet.says);
        assert!(report["message"].as_str().unwrap().starts_with(&start), "no {start:?}: {report}");
    }
}

/// The error says what to change.
fn parse(data: &Table, key: &str, description: &Value) -> Result<Vec<Snippet>, String> {
    let description = description.as_str().unwrap();
    let values = match data.get(key) {
        Some(Value::Array(values)) if !values.is_empty() => &values[..],
        None | Some(Value::Array(_)) => return Err(format!("add `{key}`: {description}")),
        Some(value) if value.get("exempt").is_some() => {
            return (description.ends_with(MAY_BE_EXEMPT).then(Vec::new))
                .ok_or(format!("no language is exempt from `{key}`: {description}"));
        }
        Some(value) => std::slice::from_ref(value),
    };
    let read = |value: &Value| {
        let snippet = match value {
            Value::String(code) => Snippet { code: code.clone(), ..Snippet::default() },
            table => table.clone().try_into().map_err(|error| format!("`{key}`: {error}"))?,
        };
        let is_marked = snippet.code.contains(LINE_MARK) || snippet.helpers.contains(LINE_MARK);
        let required = [
            (LINE_MARK, is_marked),
            ("`says`", !snippet.says.is_empty()),
            ("`name`", !snippet.name.is_empty()),
        ];
        match required.iter().find(|(part, has_it)| description.contains(part) && !has_it) {
            Some((part, _)) => Err(format!("add {part} to `{key}`: {description}")),
            None => Ok(snippet),
        }
    };
    values.iter().map(read).collect()
}

impl Snippet {
    pub fn source(&self) -> String {
        self.code.replace(LINE_MARK, "")
    }

    /// The marked one, counted from 1.
    pub fn line(&self) -> usize {
        self.code.lines().position(|line| line.contains(LINE_MARK)).unwrap() + 1
    }

    #[track_caller]
    pub fn with(&self, old: &str, new: impl ToString) -> Snippet {
        assert!(self.code.contains(old), "add `{old}` to the snippet:\n{}", self.code);
        Snippet { code: self.code.replace(old, &new.to_string()), ..self.clone() }
    }
}
