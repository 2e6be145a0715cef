//! Reads a language's `standalone/` folder.
//!
//! `recipe.toml.jinja` gives a [`Recipe`]. Any other `NAME.jinja` becomes the program's file `NAME`, and the
//! remaining files go into its `kata-harness/` as they are. The [templates](super::templates) are given:
//!
//! | name | holds |
//! | --- | --- |
//! | `file`, `folder`, `input` | the absolute paths of the learner's file, the program's folder and its input |
//! | `text`, `has_copy` | the path to read the code from, and whether that is an adapted copy or `file` itself |
//! | `function` | the function's name, as the file spells it |
//! | `signature` | the words of [`signature_arguments`](crate::program::backend::signature_arguments) |
//! | `is_program` | whether the file is a whole program |
//! | `own` | the `facts` of the backend's [`Parts`](crate::program::backend::Parts) |

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Debugger, Files, HARNESS};
use crate::embedded::Embedded;
use crate::program::{Language, templates};

const RECIPE: &str = "recipe.toml";

/// Each command is a list of words, and is run in the program's folder.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The files to put in `kata-harness/`, each as `LANGUAGE/FOLDER/PATH`, where `PATH` may be a folder.
    #[serde(default)]
    harness: Vec<String>,
    /// The commands that build the program. They write only in `kata-build/`.
    #[serde(default)]
    pub build: Vec<Vec<String>>,
    run: Vec<String>,
    /// The environment variables of every command.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// A launch configuration for VS Code. Its `extension` key names the extension that supplies the debugger.
    pub launch: Json,
    /// The first that is installed is used.
    #[serde(skip_serializing)]
    pub debuggers: Vec<Debugger>,
}

impl Recipe {
    /// Returns the recipe and the program's files: those in the language's `standalone/` folder, and those that the
    /// recipe's `harness` names.
    pub fn with_files(language: &Language, context: &Json) -> (Recipe, Files) {
        let (own, mut files) = (language.folder.folder("standalone"), Files::new());
        let in_harness = |path: &Path| format!("{HARNESS}/{}", path.display());
        for (path, contents) in own.files() {
            match path.to_string_lossy().strip_suffix(".jinja") {
                Some(name) => {
                    let text =
                        templates::render(own, language.comment, &format!("{name}.jinja"), context);
                    files.insert(name.to_owned(), text.into())
                }
                None => files.insert(in_harness(path), contents.into()),
            };
        }
        let recipe: Recipe = toml::from_slice(&files.remove(RECIPE).unwrap_or_default())
            .unwrap_or_else(|error| {
                panic!("languages/{}/standalone/{RECIPE}: {error}", language.id)
            });
        for (path, contents) in Embedded::languages().files() {
            if recipe.harness.iter().any(|wanted| path.starts_with(wanted)) {
                let place: std::path::PathBuf = path.components().skip(2).collect();
                files.insert(in_harness(&place), contents.into());
            }
        }
        (recipe, files)
    }
}
