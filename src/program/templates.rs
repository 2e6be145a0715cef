//! Renders the MiniJinja templates under `languages/`. Besides its own names, each of them has:
//!
//! | name | gives |
//! | --- | --- |
//! | `file(PATH)` | the text of a file in the folder that is being read |
//! | `shared(PATH)` | another template, by its path from `languages/`, rendered with the same names |
//! | the filter `commented` | the text as a comment |
//! | the filter `json` | a string or a list of strings as JSON, which TOML and every language read too |
//! | the filter `shell` | a word or a list of words, quoted for a shell |

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde_json::Value as Json;

use crate::embedded::Embedded;

/// `comment` opens a comment in the text that is made.
pub fn render(folder: Embedded, comment: &'static str, path: &str, context: &Json) -> String {
    let (mut environment, names) = (Environment::new(), context.clone());
    environment.add_function("file", move |path: &str| folder.text(path));
    environment.add_function("shared", move |path: &str| {
        render(Embedded::languages(), comment, path, &names)
    });
    environment.add_filter("commented", move |text: &str| {
        let lines = text.lines().map(|line| format!("{comment} {line}").trim_end().to_owned());
        lines.collect::<Vec<_>>().join("\n")
    });
    environment.add_filter("json", |value: Value| {
        let quoted: Vec<String> =
            strings(&value).into_iter().map(|it| Json::from(it).to_string()).collect();
        if value.as_str().is_some() { quoted.concat() } else { format!("[{}]", quoted.join(", ")) }
    });
    environment.add_filter("shell", |value: Value| {
        // It fails only on a NUL, which no path holds.
        shlex::try_join(strings(&value).iter().map(String::as_str)).unwrap_or_default()
    });
    let syntax = SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    let rendered = syntax.and_then(|syntax| {
        environment.set_syntax(syntax);
        environment.render_str(folder.text(path), Serde(context))
    });
    rendered.unwrap_or_else(|error| panic!("the template {path}: {error}"))
}

/// A string itself, or the items of a list.
fn strings(value: &Value) -> Vec<String> {
    match value.as_str() {
        Some(text) => vec![text.to_owned()],
        None => value.try_iter().into_iter().flatten().map(|item| item.to_string()).collect(),
    }
}
