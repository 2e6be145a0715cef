//! Makes statement.md from a Kattis package's statement, samples and credits.

use std::path::PathBuf;

use anyhow::Result;
use yaml_rust2::Yaml;

use super::package::{Package, entries};
use crate::authoring::draft::Draft;
use crate::authoring::import::markup::{Rewrites, patterns};
use crate::problem::pairs::Pair;
use crate::problem::{MAX_SOURCE_BYTES, Source};

patterns! {
    CONSTANT = r"\\constant\{([\w.]+)\}";
    TITLE = r"\\problemname\{(.*)\}";
}

/// Returns the statement in Markdown, and its title if it has one. If there are several statements,
/// English and Markdown are preferred.
pub fn read(package: &Package, draft: &mut Draft) -> Result<(String, Option<String>)> {
    let mut files = entries(&package.folder.join("statement"))?;
    files.extend(entries(&package.folder.join("problem_statement"))?);
    let rank = |path: &PathBuf| match path.file_name()?.to_str()?.split('.').collect::<Vec<_>>()[..]
    {
        ["problem", ref language @ .., kind @ ("md" | "tex")] => {
            Some((!matches!(language, [] | ["en"]), kind != "md"))
        }
        _ => None,
    };
    let best = files.iter().enumerate().filter_map(|(at, path)| Some((rank(path)?, at))).min();
    let chosen = best.map(|(_, at)| files.remove(at));
    package.note_unused(
        draft,
        &files,
        "kata shows one statement, in Markdown or LaTeX, with no pictures",
    );
    let Some(path) = chosen else { return Ok((String::new(), None)) };
    let file = Source::open(&path, MAX_SOURCE_BYTES)?;
    // kata shows the samples after the statement.
    let sample_commands =
        ["{{nextsample}}", "{{remainingsamples}}", r"\nextsample", r"\remainingsamples"];
    let text = sample_commands.iter().fold(file.text, |text, command| text.replace(command, ""));
    let text = package.with_constants(&text);
    if file.extension == "md" {
        return Ok((text, None));
    }
    draft.notes.push(
        "Its statement is LaTeX, of which only the commonest commands were turned into Markdown."
            .to_owned(),
    );
    Ok(from_latex(&package.replace_constants(&CONSTANT, &text)))
}

fn from_latex(text: &str) -> (String, Option<String>) {
    let rewrites = Rewrites::new(&[
        (r"(?m)^\s*%.*\n|(?s:\\begin\{comment\}.*?\\end\{comment\}|\\iffalse\b.*?\\fi\b)", ""),
        // Removes comments. `\%` is a percent sign, and any other `%` starts a comment.
        (r"(?m)((?:^|[^\\])(?:\\\\)*)%.*", "$1"),
        (r"\\illustration.*|\\(begin|end)\{(itemize|enumerate|center)\}", ""),
        (r"\\(?:sub)?section\*?\{([^}]*)\}", "\n## $1\n"),
        (r"\\texttt\{([^}]*)\}", "`$1`"),
        (r"\\(?:emph|textit)\{([^}]*)\}", "*$1*"),
        (r"\\textbf\{([^}]*)\}", "**$1**"),
        (r"(?m)^\s*\\item\b", "-"),
        (r"\\leq?\b", "≤"),
        (r"\\geq?\b", "≥"),
        (r"\\(times|cdot)\b", "×"),
        (r"\\l?dots\b", "…"),
        (r"\\neq?\b", "≠"),
        (r"([\^_])\{(-?\w+)\}", "$1$2"),
        (r"([\^_])\{([^{}]*)\}", "$1($2)"),
        (r"\{,\}", ","),
        (r"\\,|~", " "),
        (r"\$", ""),
    ]);
    let markdown = rewrites.applied(&TITLE.replace(text, ""));
    let title =
        TITLE.captures(text).map(|title| title[1].to_owned()).filter(|title| !title.is_empty());
    (format!("{}\n", markdown.trim()), title)
}

/// The authors, source and licence. The licence may require them to stay with the problem.
pub fn credits(config: &Yaml) -> String {
    fn names(value: &Yaml) -> Vec<&str> {
        match value {
            Yaml::Array(items) => items.iter().flat_map(names).collect(),
            Yaml::Hash(_) => {
                [&value["name"], &value["authors"]].into_iter().flat_map(names).collect()
            }
            _ => value.as_str().into_iter().collect(),
        }
    }
    let facts = [
        ("By", "author"),
        ("By", "credits"),
        ("From", "source"),
        ("Rights:", "rights_owner"),
        ("Licence:", "license"),
    ];
    let told = facts
        .iter()
        .map(|(lead, key)| (lead, names(&config[*key])))
        .filter(|(_, names)| !names.is_empty());
    told.map(|(lead, names)| format!("\n{lead} {}.\n", names.join(", "))).collect()
}

/// Writes out samples that are shown in the statement but not judged.
pub fn samples(samples: &[Pair]) -> Result<String> {
    let mut text = String::new();
    for (sample, number) in samples.iter().zip(1..) {
        text += &format!("\n## Sample {number}\n");
        let output = sample.shown.as_ref().or(sample.output.as_ref());
        for (title, path) in [("Input", Some(&sample.input)), ("Output", output)] {
            let Some(path) = path else { continue };
            let file = Source::open(path, MAX_SOURCE_BYTES)?;
            let lines: String = file.text.lines().map(|line| format!("    {line}\n")).collect();
            text += &format!("\n{title}:\n\n{lines}");
        }
    }
    Ok(text)
}
