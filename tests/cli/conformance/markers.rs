//! In a file from an editor plug-in, only what is between its markers is the solution.

use serde_json::json;

use super::language::{Language, each_language, each_of, installed};
use crate::toolchains::twice_over;

const MARKERS: [(&str, &str); 4] = [
    (" @lc code=begin", " @lc code=end"),
    (" @lc code=start", " @lc code=end"),
    (
        "leetcode submit region begin(Prohibit modification and deletion)",
        "leetcode submit region end(Prohibit modification and deletion)",
    ),
    (" @leet start", " @leet end"),
];
/// The lines before the solution.
const ABOVE: usize = 3;

/// Returns `n - n`. What is outside the markers would fail in any language if it were built.
fn marked(language: &Language, (start, end): (&str, &str)) -> String {
    let (comment, solution) = (&language.comment, language.snippet("file.slip").source());
    let solution = solution.trim_end();
    format!(
        "import driver.*\r\nclass Outer {{\n    {comment}{start}\n{solution}\n    {comment}{end}\n}} run("
    )
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn every_command_takes_the_marked_part() {
    let desk = twice_over();
    for (language, markers) in installed().iter().zip(MARKERS.into_iter().cycle()) {
        let file = format!("class/{0}/double.{0}", language.extension());
        let right = marked(language, markers).replace("n - n", "n + n");
        desk.judge_file("double", &file, &right, "accepted");
        assert_eq!(desk.json(&["run", "double", &file, "n=4"], 0)["answer"], 8);
    }
    desk.kata(&["grade", "class", "--pack", ".", "--problem", "double", "--no-sandbox"]).exits(0);
}

fn fix_keeps_the_rest(language: &Language) {
    let (desk, file, source) = (twice_over(), language.file(), marked(language, MARKERS[0]));
    let why = desk.write(&file, &source).json(&["why", "double", &file, "--fix"], 1);
    assert_eq!(why["fix"]["lines"], json!([ABOVE + language.snippet("file.slip").line()]));
    assert_eq!(why["fix"]["source"], source.replace("n - n", "n + n"));
    desk.kata(&["why", "double", &file, "--fix"]).says("n + n").omits("not submitted");
    desk.kata(&["trace", "double", &file, "n=4"]).exits(0);
}

#[test]
fn a_fix_keeps_the_line_numbers_and_the_rest_of_the_file() {
    // The language with the greatest time factor is an interpreted one, whose copies are quickest to build.
    let interpreted = installed().into_iter().max_by_key(|language| language.time_factor);
    each_of(Vec::from_iter(interpreted), fix_keeps_the_rest);
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_fix_keeps_the_rest_of_the_file_in_every_language() {
    each_language(fix_keeps_the_rest);
}
