//! Traps of the language: one is named only if the file has fallen into it. The conformance suite has
//! an example of each.

use serde_json::{Value, json};

use crate::support::{Desk, too_long_to_edit};
use crate::toolchains::is_installed;

/// The kind and lines of each finding that needs no search.
fn findings(problem: &str, source: &str) -> Vec<Value> {
    let desk = Desk::new();
    desk.write("my.py", too_long_to_edit(source, "#"));
    let why = desk.json(&["why", problem, "my.py", "--fix"], 1);
    why["findings"].as_array().unwrap().iter().map(|it| json!([it["kind"], it["lines"]])).collect()
}

/// Right, though with `i == 0` it compares with the last number.
const SUBSETS: &str = "\
def subsets_with_dup(nums):
    nums.sort()
    out, path = [], []
    def go(start):
        out.append(path[:])
        for i in range(start, len(nums)):
            if nums[i] == nums[i - 1] and i > start:
                continue
            path.append(nums[i])
            go(i + 1)
            path.pop()
    go(0)
    return out
";

#[test]
fn a_trap_is_shown_with_an_input_and_leads_the_edit_that_mends_it() {
    if is_installed("py") {
        let desk = Desk::new();
        desk.write("my.py", SUBSETS.replace("path[:]", "path"));
        (desk.kata(&["why", "subsets-2", "my.py"]).exits(1))
            .says("my.py:5 out.append(path) This stores `path` itself and not a copy")
            .says("your code gives [[], []], and this fix alone makes that answer right");
    }
}

#[test]
fn a_trap_is_named_though_another_bug_remains() {
    if is_installed("py") {
        let source = SUBSETS.replace("path[:]", "path").replace("return out", "return out + [[7]]");
        assert!(findings("subsets-2", &source).contains(&json!(["stores-itself", [5]])));
    }
}

#[test]
#[ignore = "slow: it asks `why` about two files"]
fn an_index_that_wraps_round_is_named_only_where_it_does_harm() {
    if is_installed("py") {
        let is_named = |problem, source: &str| {
            findings(problem, source).contains(&json!(["negative-index", [7]]))
        };
        assert!(!is_named("subsets-2", &SUBSETS.replace("return out", "return out[1:]")));
        let one_number = SUBSETS.replace("_with_dup", "").replace(" and i > start", "");
        assert!(is_named("subsets", &one_number));
    }
}

#[test]
#[ignore = "slow: it asks `why` about two files"]
fn a_helper_that_is_left_over_is_not_the_fault() {
    if is_installed("py") {
        let is_named = |source: &str| {
            findings("subsets-2", source).iter().any(|finding| finding[0] == "never-called")
        };
        assert!(is_named(&SUBSETS.replace("    go(0)\n", "")));
        let left_over = "def old(n):\n    return n and old(n - 1)\n";
        assert!(!is_named(&(SUBSETS.replace("return out", "return out[1:]") + left_over)));
    }
}

#[test]
fn a_run_that_is_near_its_limit_of_steps_springs_no_trap() {
    if !is_installed("js") {
        return;
    }
    // Its rows are arrays, so assigning into them is sound.
    let source = "function exist(board, word) {
        function go(r, c, i) {
            if (!board[r] || board[r][c] !== word[i]) return false;
            if (i === word.length - 1) return true;
            const letter = board[r][c];
            board[r][c] = null;
            [[0, 1], [1, 0], [0, -1], [-1, 0]].forEach(([down, right]) => {
                if (go(r + down, c + right, i + 1)) return true;
            });
            board[r][c] = letter;
            return false;
        }
        return board.some((row, r) => row.some((_, c) => go(r, c, 0)));
    }";
    Desk::new()
        .write("my.js", too_long_to_edit(source, "//"))
        .kata(&["why", "word-search", "my.js", "--fix"])
        .exits(1)
        .says("inside `forEach`")
        .omits("is a string");
}
