//! Handles the marker comments that LeetCode's editor plug-ins put around the code that they
//! submit. The rest of such a file is a driver for running it locally, which imports the plug-in's
//! own libraries.
//!
//! The lines outside the markers are turned into comments when the file is read. Every command then
//! sees only the solution, line numbers stay the same, and the original text can be restored.

/// The start and end markers of leetgo, the VS Code plug-in, the JetBrains plug-in and
/// leetcode.nvim.
const MARKERS: [(&str, &str); 4] = [
    ("@lc code=begin", "@lc code=end"),
    ("@lc code=start", "@lc code=end"),
    ("leetcode submit region begin", "leetcode submit region end"),
    ("@leet start", "@leet end"),
];

/// The line comment prefixes. Every supported language uses one of them.
const OPENERS: [&str; 2] = ["//", "#"];
/// The extensions of data and text files, in which a marker has no special meaning.
const NOT_CODE: [&str; 12] =
    ["", "md", "txt", "tex", "html", "toml", "json", "yaml", "csv", "in", "ans", "out"];

/// The indices of the first start marker's line and of the matching end marker's line.
fn marked_lines(lines: &[&str], opener: &str) -> Option<(usize, usize)> {
    let is_marker = |line: &str, marker: &str| {
        line.trim_start().strip_prefix(opener).is_some_and(|it| it.trim_start().starts_with(marker))
    };
    let (start, closer) = lines.iter().enumerate().find_map(|(at, line)| {
        MARKERS.iter().find(|(start, _)| is_marker(line, start)).map(|(_, end)| (at, end))
    })?;
    Some((start, start + lines[start..].iter().position(|line| is_marker(line, closer))?))
}

/// Calls `change` on each line outside the markers, with the prefix that comments a line out.
/// Returns None if the file has no markers.
fn map_outside(
    text: &str,
    extension: &str,
    change: impl Fn(&str, &str) -> String,
) -> Option<String> {
    if NOT_CODE.contains(&extension) {
        return None;
    }
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (opener, (start, end)) =
        OPENERS.iter().find_map(|it| Some((it, marked_lines(&lines, it)?)))?;
    let prefix = &format!("{opener} (not submitted) ");
    let changed = |(at, line): (usize, &&str)| {
        if (start..=end).contains(&at) { (*line).to_owned() } else { change(line, prefix) }
    };
    Some(lines.iter().enumerate().map(changed).collect())
}

pub fn hide_outside(text: &str, extension: &str) -> Option<String> {
    map_outside(text, extension, |line, prefix| format!("{prefix}{line}"))
}

/// Undoes [`hide_outside`], even after the solution has been edited.
pub fn restore_outside(text: &str, extension: &str) -> Option<String> {
    map_outside(text, extension, |line, prefix| {
        line.strip_prefix(prefix).unwrap_or(line).to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::LANGUAGES;

    #[test]
    fn every_language_and_plug_in_is_known_and_the_file_comes_back_whole() {
        for language in LANGUAGES.iter() {
            for (extension, (start, end)) in
                language.grammar.extensions.iter().flat_map(|it| MARKERS.map(|pair| (it, pair)))
            {
                let comment = language.comment;
                let text =
                    format!("above\r\n\n  {comment}{start}(x)\r\ninside\n{comment} {end}\nbelow");
                let hidden = hide_outside(&text, extension).unwrap();
                let code: Vec<_> = hidden
                    .lines()
                    .zip(1..)
                    .filter(|(line, _)| !line.trim().starts_with(comment))
                    .collect();
                assert_eq!(code, [("inside", 4)]);
                let edited = hidden.replace("inside", "two\nlines");
                assert_eq!(
                    restore_outside(&edited, extension).unwrap(),
                    text.replace("inside", "two\nlines")
                );
            }
        }
    }

    #[test]
    fn only_a_pair_of_whole_line_comments_in_code_counts() {
        for (text, extension) in [
            ("a\n# @lc code=start\nb\n", "py"),
            ("# @lc code=end\na\n# @lc code=start\n", "py"),
            ("a = '# @lc code=start'\nb\n# @lc code=end\n", "py"),
            ("a\n# @lc code=start\nb\n# @lc code=end\n", "md"),
        ] {
            assert_eq!(hide_outside(text, extension), None, "{text}");
        }
    }
}
