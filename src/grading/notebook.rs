//! Extracts the code from a Jupyter notebook.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::problem::{MAX_SOURCE_BYTES, Source};
use crate::program::{LANGUAGES, Language};

/// Cell magics that still run their cell as ordinary code. A cell with any other `%%` magic is
/// skipped.
const HARMLESS_MAGICS: [&str; 5] = ["%%time", "%%timeit", "%%capture", "%%writefile", "%%prun"];

/// Returns the notebook's code cells, joined in order into one source file.
pub fn code(file: &Source) -> Result<Source> {
    let notebook: Value = serde_json::from_str(&file.text).context("it is not a notebook")?;
    let metadata = &notebook["metadata"];
    let name = metadata["kernelspec"]["language"]
        .as_str()
        .or(metadata["language_info"]["name"].as_str())
        .or_else(|| Some(LANGUAGES.iter().find(|it| it.is_notebook_default)?.id))
        .context("it names no language")?;
    let language = Language::named(name).ok().with_context(|| format!("its language is {name}"))?;
    let all_cells = notebook["cells"].as_array().context("it has no cells")?;
    let mut cells = Vec::new();
    for cell in all_cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let lines =
            cell["source"].as_array().map_or(std::slice::from_ref(&cell["source"]), Vec::as_slice);
        let written: String = lines.iter().filter_map(Value::as_str).collect();
        let first = written.split_whitespace().next().unwrap_or_default();
        if first.starts_with("%%") && !HARMLESS_MAGICS.contains(&first) {
            continue;
        }
        let is_broken =
            |code: &str| language.parse(&language.source("", code.to_owned())).has_errors();
        // `%` and `!` start a magic or a shell command, but a continued expression can also start a
        // line with them. So a cell that parses is left alone, unless its first line is a magic.
        let code = if is_broken(&written) || first.starts_with(['%', '!']) {
            without_magics(&written, language)
        } else {
            written
        };
        cells.push(code);
    }
    let text = language.join_cells(cells);
    ensure!(
        text.len() as u64 <= MAX_SOURCE_BYTES,
        "its code is larger than {} MiB",
        MAX_SOURCE_BYTES >> 20
    );
    Ok(language.source(&file.label, text))
}

/// Comments out each magic and shell command. An indented one becomes `pass`, so that its block is
/// not left empty.
fn without_magics(cell: &str, language: &Language) -> String {
    let line = |line: &str| match line.trim_start() {
        magic
            if magic.starts_with(['%', '!'])
                && magic.trim_start_matches(['%', '!']).starts_with(char::is_alphabetic) =>
        {
            let indent = &line[..line.len() - magic.len()];
            let pass = if indent.is_empty() { "" } else { "pass  " };
            format!("{indent}{pass}{} {magic}\n", language.comment)
        }
        _ => format!("{line}\n"),
    };
    cell.lines().map(line).collect()
}
