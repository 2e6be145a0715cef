//! Removes the author's comments from a statement. They often hold the answer or notes on hidden
//! cases, and are easy to forget, since a Markdown preview hides them.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;

/// Matches the start of `<!-- a comment -->`, or a link definition used as a comment, such as
/// `[//]: # (a comment)`.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?m)<!--|^ {0,3}\[[^\]\n]*\]:[ \t]*(?:#|<>)(?:[ \t]+(?:\([^)]*\)|"[^"]*")?.*)?\r?$"#,
    )
    .unwrap()
});

pub fn without_comments(markdown: String) -> String {
    // A fast path, which all the built-in problems take.
    if !markdown.contains("<!--") && !markdown.contains("]:") {
        return markdown;
    }
    let is_code = |event: &Event<'_>| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    let code: Vec<Range<usize>> = Parser::new(&markdown)
        .into_offset_iter()
        .filter_map(|(event, range)| is_code(&event).then_some(range))
        .collect();
    let (mut kept, mut at) = (String::new(), 0);
    while let Some(opening) = OPENING.find_at(&markdown, at) {
        let next_code = code.get(code.partition_point(|range| range.end <= opening.start()));
        if let Some(range) = next_code.filter(|range| range.contains(&opening.start())) {
            kept += &markdown[at..range.end];
            at = range.end;
            continue;
        }
        kept += &markdown[at..opening.start()];
        at = match opening.as_str() {
            // A comment that is never closed runs to the end, as it does in a browser.
            "<!--" => markdown[opening.start()..]
                .find("-->")
                .map_or(markdown.len(), |length| opening.start() + length + "-->".len()),
            _ => opening.end(),
        };
    }
    kept + &markdown[at..]
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn comments_go_and_code_that_looks_like_one_stays() {
        for (typed, shown) in [
            ("a <!-- x --> b", "a  b"),
            ("a <!-- x\n\n`y` --> b\n<!-- z", "a  b\n"),
            ("a\n\n    <!-- x -->\n", "a\n\n    \n"),
            ("[//]: # (x\ny)\r\n[note]: <> (z)\na", "\n\na"),
            ("`<!--` a <!-- x -->`-->`", "`<!--` a `-->`"),
            ("```\n<!-- a -->\n```\n[a]: #top\n", "```\n<!-- a -->\n```\n[a]: #top\n"),
        ] {
            assert_eq!(without_comments(typed.to_owned()), shown, "{typed}");
        }
    }
}
