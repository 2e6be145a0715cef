//! Renders the HTML pages from their MiniJinja templates.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::{Environment, Value};
use quick_xml::escape::escape;
use regex::Regex;

/// Templates can use the filter `code`, which shows a message's `backticks` as `<code>`.
pub(super) fn render(template: &str, context: Value) -> Result<String> {
    let mut environment = Environment::new();
    environment.add_filter("code", |message: &str| Value::from_safe_string(with_code(message)));
    // MiniJinja escapes HTML because the template's name ends in .html.
    Ok(environment.render_named_str("page.html", template, context)?)
}

/// Escapes a message as HTML. Only a backtick at the start of a word opens code, so that the
/// backticks inside a quoted answer stay visible.
fn with_code(message: &str) -> String {
    static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(^|[ (])`([^`]+)`").unwrap());
    CODE.replace_all(&escape(message), "$1<code>$2</code>").into_owned()
}

#[cfg(test)]
mod tests {
    use super::with_code;

    #[test]
    fn backticks_become_code_and_the_rest_is_escaped() {
        assert_eq!(
            with_code("`a<b>` (`c`) <i>"),
            "<code>a&lt;b&gt;</code> (<code>c</code>) &lt;i&gt;"
        );
        assert_eq!(with_code("x` and y`, ` alone"), "x` and y`, ` alone");
    }
}
