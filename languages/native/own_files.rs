//! Lets a solution include a student's other files, wherever the student kept them.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::problem::Source;
use crate::program::Language;
use crate::syntax::imports;

/// Writes the student's other files into `folder`, renamed so that they cannot hide the harness's headers. Returns the
/// solution's text with the new names, and `#include` lines for the source files that nothing includes.
pub fn place(
    language: &Language,
    folder: &Path,
    solution: &Source,
    helpers: &[Source],
) -> Result<(String, String)> {
    let new_name = |helper: &Source| format!("own_{}", helper.name());
    let mut included = Vec::new();
    let mut renamed = |file: &Source| {
        let mut text = file.text.clone();
        for import in if helpers.is_empty() { Vec::new() } else { imports(&language.parse(file)) } {
            if let Some(helper) =
                helpers.iter().find(|it| import.module.rsplit('/').next() == Some(it.name()))
            {
                text = text.replace(
                    &format!("\"{}\"", import.module),
                    &format!("\"{}\"", new_name(helper)),
                );
                included.push(helper.name());
            }
        }
        text
    };
    let text = renamed(solution);
    for helper in helpers {
        // All the files become one, where a header without a guard would be read twice.
        fs::write(
            folder.join(new_name(helper)),
            format!("#pragma once\n#line 1\n{}\n", renamed(helper)),
        )?;
    }
    let bodies = helpers.iter().filter(|helper| !included.contains(&helper.name()));
    Ok((text, bodies.map(|helper| format!("#include \"{}\"\n", new_name(helper))).collect()))
}
