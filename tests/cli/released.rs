//! What was released still works. `tests/fixtures/released/desk` holds a pack and a practice folder that
//! release 111202e made, and `facts.txt` what that release said of them. To record the facts again, run
//! this test with `KATA_RELEASED` set to the path of that release's binary.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use regex::Regex;
use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Desk, Run, repository_file};

const FIXTURE: &str = "tests/fixtures/released";

/// Commands, in order, each with the fields whose values must stay. Of other fields, only the type must.
const RUNS: [(&str, &[&str]); 21] = [
    ("progress", &["current", "solved", "attempts", "hints", "due"]),
    ("list", &["id"]),
    (
        "show coin-sums",
        &[
            "title",
            "difficulty",
            "technique",
            "statement",
            "hints",
            "function",
            "type",
            "answer_type",
            "expected",
        ],
    ),
    ("check coin-sums --reference", &["verdict"]),
    ("check subsets", &["verdict", "file"]),
    ("check coin-sums", &["verdict", "file"]),
    ("check coin-sums wrong.rs", &["problem"]),
    ("solve coin-sums numbers=[4,4] target=8", &["answer"]),
    ("trace n-queens --reference n=4", &["verdict"]),
    ("grade class --pack . --no-sandbox", &["student", "problem", "verdict", "score"]),
    ("verify coin-sums", &["sound"]),
    ("add-case coin-sums numbers=[5,5,5] target=10 --name later", &["name", "tier", "file"]),
    ("new another", &["problem"]),
    ("hint permutations", &["problem"]),
    ("solution subsets", &["problem"]),
    ("start subsets", &["file", "kept"]),
    ("reset permutations", &["file", "kept"]),
    ("next", &[]),
    ("", &[]),
    ("doctor", &[]),
    ("show no-such-problem", &[]),
];

/// A line for each field. An item of a list goes by its id or name, so that others may join it.
fn describe(value: &Value, path: &str, exact: &[&str], facts: &mut BTreeSet<String>) {
    let kind = match value {
        _ if exact.iter().any(|field| path.ends_with(&format!(".{field}"))) => {
            format!(" = {value}")
        }
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(name, field)| describe(field, &format!("{path}.{name}"), exact, facts));
            String::new()
        }
        Value::Array(items) => {
            for item in items {
                let is_followed = exact.iter().any(|field| item.get(field).is_some());
                let key = ["id", "name", "student"]
                    .iter()
                    .find_map(|key| item[key].as_str())
                    .filter(|_| is_followed);
                describe(item, &format!("{path}[{}]", key.unwrap_or_default()), exact, facts);
            }
            String::new()
        }
        Value::Null => String::new(),
        Value::Bool(_) => " is a bool".to_owned(),
        Value::Number(_) => " is a number".to_owned(),
        Value::String(_) => " is a string".to_owned(),
    };
    facts.extend([path.to_owned(), format!("{path}{kind}")]);
}

fn facts(binary: &Path) -> BTreeSet<String> {
    let (desk, mut facts) = (Desk::new(), BTreeSet::new());
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(FIXTURE).join("desk");
    for file in WalkDir::new(&stored).into_iter().flatten().filter(|it| it.path().is_file()) {
        let name = file.path().strip_prefix(&stored).unwrap().to_str().unwrap();
        desk.write(name.trim_end_matches(".stored"), std::fs::read(file.path()).unwrap());
    }
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let kata = |line: &str| {
        Run::of(
            Command::new(binary)
                .args(line.split_whitespace())
                .current_dir(desk.path(""))
                .env("KATA_CACHE_DIR", &cache),
        )
    };
    let json = |line: &str| {
        let run = kata(&format!("{line} --format json"));
        (run.code, serde_json::from_str::<Value>(&run.stdout).expect(&run.stderr))
    };

    let (entry, flag) = (
        Regex::new(r"(?m)^  ([a-z][a-z-]+)  ").unwrap(),
        Regex::new(r"(?m)^ +(?:(-\w), )?(--[a-z-]+)").unwrap(),
    );
    for command in entry
        .captures_iter(&kata("--help").stdout)
        .map(|it| it[1].to_owned())
        .filter(|it| it != "help")
    {
        for names in flag.captures_iter(&kata(&format!("{command} --help")).stdout) {
            facts.extend(
                names
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|name| format!("{command} takes {}", name.as_str())),
            );
        }
    }
    for problem in json("list").1["problems"].as_array().unwrap() {
        let id = problem["id"].as_str().unwrap();
        let shown = json(&format!("show {id}")).1;
        let params = shown["params"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{}: {}", it["name"], it["type"]));
        facts.insert(format!(
            "{id} is {}({}) -> {}",
            shown["function"],
            params.collect::<Vec<_>>().join(", "),
            shown["answer_type"]
        ));
    }
    let history = desk.read("practice/history.jsonl");
    for (line, exact) in RUNS {
        let (code, document) = json(line);
        // The status of `doctor` depends on the machine.
        facts.extend((line != "doctor").then(|| format!("`{line}` exits with {code}")));
        describe(&document, &format!("`{line}` "), exact, &mut facts);
    }
    assert!(desk.read("practice/history.jsonl").starts_with(&history));
    facts
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_released_pack_and_history_open_whole_with_every_command_flag_and_field() {
    let file = format!("{FIXTURE}/facts.txt");
    if let Some(released) = std::env::var_os("KATA_RELEASED") {
        let all = facts(released.as_ref());
        let is_implied = |fact: &&String| {
            all.range::<String, _>(*fact..)
                .nth(1)
                .is_some_and(|next| next.starts_with(&format!("{fact} ")))
        };
        let text: String =
            all.iter().filter(|fact| !is_implied(fact)).map(|fact| format!("{fact}\n")).collect();
        std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file), text).unwrap();
    }
    let (released, today) = (repository_file(&file), facts(env!("CARGO_BIN_EXE_kata").as_ref()));
    assert!(released.lines().count() > 300);
    let lost: Vec<&str> = released.lines().filter(|fact| !today.contains(*fact)).collect();
    assert!(lost.is_empty(), "no longer true:\n{}", lost.join("\n"));
}
