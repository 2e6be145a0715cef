//! `kata new --from` with a solution and its page, and with a problem's id.

use serde_json::json;

use crate::support::Desk;
use crate::toolchains::is_installed;

const PAGE: &str = "9001. Teams of a Given Strength
Medium
Topics
Companies
You have players with distinct strengths. List every combination of them whose strengths add up to goalSum.

You may return the answer in any order.

\u{a0}

Example 1:

Input: strengths = [1,2,3], goalSum = 3
Output: [[3],[2,1]]
Explanation: 1 + 2 = 3, and so is 3 alone.
Example 2:

Input: strengths = [5], goalSum = 4
Output: []

Constraints:

1 <= strengths.length <= 12
-10 <= strengths[i] <= 105
All the elements of strengths are unique.
1 <= goalSum <= 2 * 104

Follow up: Can you prune?";

fn spec(desk: &Desk, id: &str) -> toml::Table {
    desk.read(&format!("problems/{id}/problem.toml")).parse().unwrap()
}

/// The conformance suite calls this with a solution in each language.
pub fn assert_teams_is_imported(extension: &str, source: &str) {
    let (desk, file) = (Desk::new(), format!("teams.{extension}"));
    desk.write(&file, source).write("page.txt", PAGE.replace('\n', "\r\n"));
    let made = desk.json(&["new", "teams", "--from", &file, "page.txt"], 0);
    assert!(made["notes"].to_string().contains("`105` was read as 10^5"), "{made}");
    let mut spec = json!(spec(&desk, "teams"));
    // How far the reference gets depends on what a step is in its language.
    for param in spec["params"].as_array_mut().unwrap() {
        assert!(param.as_object_mut().unwrap().remove("search").is_some(), "{file}");
        param.as_object_mut().unwrap().remove("wide");
    }
    let heading = ["title", "function", "returns", "compare", "difficulty"]
        .map(|key| spec[key].as_str().unwrap());
    assert_eq!(
        heading,
        [
            "Teams of a Given Strength",
            "find_teams",
            "list<list<int>>",
            "any-order-nested",
            "medium"
        ]
    );
    let params = json!([
        {"name": "strengths", "type": "list<int>", "length": [1, 12], "range": [-10, 100000], "distinct": true},
        {"name": "goal_sum", "type": "int", "range": [1, 20000]},
    ]);
    assert_eq!(spec["params"], params, "{file}");
    desk.kata(&["show", "teams"])
        .says("List every combination")
        .says("Sample example-2")
        .omits("Companies");
    let wrong = "fn find_teams(s: Vec<i32>, goal: i32) -> Vec<Vec<i32>> { if s == [1, 2, 3] { vec![vec![1, 2], vec![3]] } else { vec![] } }";
    assert_eq!(
        desk.judge("teams", wrong, "wrong-answer")["counterexample"]["input"],
        json!({"strengths": [1], "goal_sum": 1})
    );
}

/// The page's one example has `input` and `output`, and the solution is Python.
fn imported(
    source: &str,
    prose: &str,
    [input, output]: [&str; 2],
    constraints: &str,
    code: i32,
) -> (Desk, crate::support::Run) {
    let desk = Desk::new();
    let page = format!(
        "{prose}\n\nExample 1:\nInput: {input}\nOutput: {output}\n\nConstraints:\n{constraints}\n"
    );
    let run = desk
        .write("s.py", source)
        .write("page.md", page)
        .kata(&["new", "it", "--from", "page.md", "s.py"]);
    run.exits(code);
    (desk, run)
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn boards_letters_and_trees_get_their_types_and_bounds() {
    if !is_installed("py") {
        return;
    }
    let source = "def blank(board: List[List[str]], word: str) -> None:\n    board[0][0] = word[0]";
    let constraints = "- m == board.length\n- n = board[i].length\n- 1 ≤ m, n ≤ 6\n- 1 <= word.length < 10²\n- board and word consist of only lowercase and uppercase English letters.";
    let (desk, run) = imported(
        source,
        "Write it.",
        ["board = [[\"A\",\"B\"]],\nword = \"x\"", "[[\"x\",\"B\"]]"],
        constraints,
        0,
    );
    run.says("the answer is what it leaves in `board`").omits("search is off");
    let params = json!(spec(&desk, "it")["params"]);
    assert_eq!(
        [&params[0]["type"], &params[0]["cols"], &params[1]["length"]],
        [&json!("grid<char>"), &json!([1, 6]), &json!([1, 99])]
    );
    assert_eq!(params[1]["values"].as_str().unwrap().len(), 52);

    let source = "def depth(root: Optional[TreeNode]) -> int:\n    return 1 + max(depth(root.left), depth(root.right)) if root else 0";
    let constraints =
        "The number of nodes in the tree is in the range [0, 104].\n-231 <= Node.val <= 231 - 1";
    let (desk, _) = imported(source, "Measure it.", ["root = [1,null,2]", "2"], constraints, 0);
    let params = json!(spec(&desk, "it")["params"]);
    assert_eq!(
        [&params[0]["length"], &params[0]["range"]],
        [&json!([0, 10000]), &json!([i32::MIN, i32::MAX])]
    );
}

#[test]
#[ignore = "measures three references"]
fn large_inputs_have_the_rare_answer_or_the_import_says_that_they_do_not() {
    if !is_installed("py") {
        return;
    }
    let (number, range) = (["x = 121", "true"], "0 <= x <= 10^9");
    let mirrored = "def f(x: int) -> bool:\n    return str(x) == str(x)[::-1]";
    let (desk, run) = imported(mirrored, "Tell.", number, range, 0);
    run.omits("No large input");
    desk.judge_file("it", "small.py", &format!("{mirrored} and x < 1000"), "wrong-answer");
    let ends = "def f(x: int) -> bool:\n    return str(x)[:2] == str(x)[::-1][:2]";
    desk.judge_file("it", "ends.py", ends, "wrong-answer");

    let (_, run) =
        imported("def f(x: int) -> bool:\n    return x == 121", "Tell.", number, range, 0);
    run.says("No large input was found whose answer is true");

    let peeling = |rounds: &str| {
        format!(
            "def f(s: str) -> bool:\n    for _ in range({rounds}): s = s.replace('ab', '')\n    return not s"
        )
    };
    let rules = "1 <= s.length <= 500\ns consists of only the letters 'a' and 'b'.";
    let (desk, _) = imported(&peeling("len(s)"), "Tell.", ["s = \"ab\"", "true"], rules, 0);
    desk.judge_file("it", "shallow.py", &peeling("20"), "wrong-answer");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn what_is_not_understood_is_quoted_and_keeps_the_search_off() {
    if !is_installed("py") {
        return;
    }
    let source = "def pick(nums: list[int], k: int) -> int:\n    return nums[k - 1]";
    let known = "1 <= nums.length <= 5\n0 <= nums[i] <= 9\n1 <= k <= 5";
    let rows = [
        ("Pick one.", "nums is a permutation of 1 to 5.", "nums is a permutation of 1 to 5."),
        ("Pick one. It is guaranteed that k is small.", "", "It is guaranteed that k is small."),
        ("Given a rotated array, pick one.", "", "Given a rotated array, pick one."),
        (
            "If there are several, return any of them.",
            "",
            "If there are several, return any of them.",
        ),
    ];
    let (desk, _) = imported(source, "Pick one.", ["nums = [4,5], k = 2", "5"], known, 0);
    assert!(spec(&desk, "it")["search"]["unread"].to_string().contains("IndexError"));
    for (prose, constraint, quoted) in rows {
        let (desk, run) = imported(
            source,
            prose,
            ["nums = [4,5], k = 2", "5"],
            &format!("{known}\n{constraint}"),
            0,
        );
        run.says("search is off");
        assert_eq!(json!(spec(&desk, "it")["search"]["unread"]), json!([quoted]));
        desk.kata(&["check", "it", "s.py"])
            .exits(0)
            .says("No inputs were generated, since `unread`");
    }
}

#[test]
fn what_cannot_be_imported_is_named_and_nothing_is_written() {
    let rows = [
        ("def root(nums: List[int]) -> complex: return 1j", "kata has no type for `complex`"),
        ("def rev(nums: Optional[Node]) -> int: return 1", "kata has no type for `Node`"),
        ("def a(nums): return 1\ndef b(nums): return 1", "which of `a` and `b`"),
        ("def two(nums, k): return 1", "page.md:4: this example has 1 value"),
        ("def one(nums: int) -> int: return 1", "page.md:4: `nums`: expected a whole number"),
    ];
    for (source, message) in rows {
        let (desk, run) = imported(source, "Do it.", ["nums = [1,2]", "1"], "", 2);
        run.says(message);
        assert!(!desk.path("problems").exists());
    }
    Desk::new()
        .kata(&["new", "it", "--from", "subset"])
        .exits(2)
        .says("not a file, a folder or a problem");
}

#[test]
fn a_problem_is_copied_by_its_id_and_never_over_another() {
    let desk = Desk::new();
    desk.kata(&["new", "my-subsets", "--from", "subsets"])
        .exits(0)
        .says("Not copied from subsets: its")
        .says("reference.rs gives the right answers. If you change it, also change or delete reference.py,");
    let shown = desk.json(&["solution", "my-subsets", "--yes", "--lang", "go"], 0);
    assert_eq!(shown["source"], crate::support::repository_file("solutions/subsets/reference.go"));
    assert_eq!(
        desk.read("solutions/my-subsets/reference.rs"),
        crate::support::repository_file("solutions/subsets/reference.rs")
    );
    assert_eq!(desk.json(&["show", "78"], 0)["id"], "subsets");
    desk.kata(&["new", "my-subsets", "--from", "permutations"]).exits(2).says("already a problem");
}
