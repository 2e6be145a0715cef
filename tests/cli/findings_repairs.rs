//! `kata why` on files with several bugs, and the repairs that it must not offer.

use serde_json::{Value, json};

use crate::support::{Desk, too_long_to_edit};
use crate::toolchains::is_installed;

/// So that a busy machine does not end the search early.
const PATIENT: [&str; 2] = ["--seconds", "900"];

pub const PARTITIONS: &str = "def partition(s):
    found, pieces = [], []
    def cut(start):
        if start == len(s):
            found.append(pieces[:])
            return
        for end in range(start + 1, len(s) + 1):
            piece = s[start:end]
            if piece == piece[::-1]:
                pieces.append(piece)
                cut(end)
                pieces.pop()
    cut(0)
    return found
";

pub fn why(desk: &Desk, problem: &str, source: &str) -> Value {
    desk.write("my.py", source)
        .json(&[&["why", problem, "my.py", "--fix"][..], &PATIENT].concat(), 1)
}

fn lines(report: &Value) -> Vec<Value> {
    report["findings"].as_array().unwrap().iter().map(|it| it["lines"].clone()).collect()
}

/// With a problem that asks for a list in order.
fn desk_for_sorting() -> Desk {
    let desk = Desk::new();
    desk.write(
        "problems/order/problem.toml",
        "format = 1\ntitle = 'In order'\nfunction = 'order'\nreturns = 'list<int>'\n\
         [search]\nsmallest = 60\nrandom = 60\n\
         [[params]]\nname = 'xs'\ntype = 'list<int>'\nlength = [0, 6]\nrange = [0, 9]\n\
         [[cases]]\nname = 'three'\ninput.xs = [2, 3, 1]\nexpect = [1, 2, 3]\n",
    );
    desk.write("solutions/order/reference.py", "def order(xs):\n    return sorted(xs)\n");
    desk
}

#[test]
fn three_slips_are_mended_though_they_hide_one_another() {
    if !is_installed("py") {
        return;
    }
    let wrong = PARTITIONS
        .replace("pieces[:]", "pieces")
        .replace("len(s) + 1", "len(s)")
        .replace("cut(0)", "cut(1)");
    let report = why(&Desk::new(), "palindrome-partitioning", &wrong);
    assert_eq!(report["fix"]["source"], PARTITIONS, "{report}");
    assert_eq!(
        (&report["fix"]["lines"], &report["stopped"]),
        (&json!([5, 7, 13]), &json!("fixed"))
    );
    assert_eq!(lines(&report).len(), 3);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn plain_why_shows_the_first_finding_and_counts_the_others() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "my.py",
        PARTITIONS.replace("pieces[:]", "pieces").replace("cut(end)", "cut(start + 1)"),
    );
    let plain = desk.kata(&[&["why", "palindrome-partitioning", "my.py"][..], &PATIENT].concat());
    plain.exits(1).says("my.py:5").says("On s=").says("1 more finding").omits("my.py:11");
    let all = desk.kata(&["why", "palindrome-partitioning", "my.py", "--fix"]);
    all.says("my.py:11").says("+ found.append(pieces[:])").says("+ cut(end)");
}

#[test]
#[ignore = "slow: the search does all its work"]
fn an_edit_that_helps_is_a_finding_though_another_bug_remains_and_the_work_is_the_same_each_time() {
    if !is_installed("py") {
        return;
    }
    let wrong = PARTITIONS
        .replace("pieces[:]", "pieces")
        .replace("piece == piece[::-1]", "len(set(piece)) < 2");
    let desk = Desk::new();
    let report = why(&desk, "palindrome-partitioning", &wrong);
    assert_eq!((&report["fix"], &report["stopped"]), (&Value::Null, &json!("exhausted")));
    assert_eq!(lines(&report)[0], json!([5]));
    desk.kata(&["why", "palindrome-partitioning", "my.py"])
        .says("Another bug remains")
        .says("With the changes that were found, on s=");
    // A comment at the end keeps the first result from being recalled.
    let again = why(&desk, "palindrome-partitioning", &format!("{wrong}# again\n"));
    assert_eq!((&again["tried"], &again["findings"]), (&report["tried"], &report["findings"]));
}

#[test]
fn a_sort_that_leaves_the_learners_loops_idle_is_no_fix() {
    if !is_installed("py") {
        return;
    }
    let wrong = "def order(xs):
    for done in range(len(xs)):
        for at in range(done, len(xs) - 1):
            if xs[at] > xs[at + 1]:
                xs[at], xs[at + 1] = xs[at + 1], xs[at]
    return xs
";
    let report = why(&desk_for_sorting(), "order", wrong);
    assert_eq!(report["fix"]["lines"], json!([3]), "{report}");
    assert!(!report.to_string().contains("sort"), "{report}");
}

#[test]
fn a_test_is_not_mended_by_making_it_never_hold() {
    if !is_installed("py") {
        return;
    }
    let wrong = "def double(n):\n    if n % 7 == 0:\n        return 1\n    return 2 * n\n";
    let report = why(&Desk::with_double(), "double", wrong);
    let mended = report["fix"]["source"].as_str().unwrap();
    assert!(!mended.contains("return 1") || !mended.contains("if "), "{report}");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_clock_stops_a_search_of_a_long_file_and_says_so() {
    if !is_installed("py") {
        return;
    }
    let line =
        |at: usize| format!("    if n == {at} and a < b:\n        a, b = a + {at}, b - a * {at}\n");
    let wrong = format!(
        "def double(n):\n    a, b = 1, 2\n{}    return a * b\n",
        (0..150).map(line).collect::<String>()
    );
    let desk = Desk::with_double();
    let report = desk.write("my.py", wrong).json(&["why", "double", "my.py", "--seconds", "1"], 1);
    assert_eq!(report["stopped"], "time");
    desk.kata(&["why", "double", "my.py", "--seconds", "1"])
        .says("The time ran out")
        .omits("No small edit");
}

#[test]
fn a_why_that_finds_nothing_is_not_counted_as_help() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::with_double();
    desk.kata(&["start", "double", "--lang", "python"]).exits(0);
    let senseless = too_long_to_edit("def double(n):\n    return 7 - n * n\n", "#");
    desk.write("practice/double.py", senseless);
    let report = desk.json(&[&["why"][..], &PATIENT].concat(), 1);
    assert_eq!(report["findings"], json!([]), "{report}");
    assert!(!desk.read("practice/history.jsonl").contains("\"why\""));
}

#[test]
fn a_test_that_was_left_unfinished_is_finished_and_not_repeated() {
    if !is_installed("py") {
        return;
    }
    let unfinished = "def permuteUnique(nums):
    nums.sort()
    found, path, used = [], [], [False] * len(nums)
    def go():
        if len(path) == len(nums):
            found.append(path[:])
            return
        for i in range(len(nums)):
            if used[i]:
                continue
            if i > 0 and nums[i] == nums[i - 1]:
                continue
            used[i] = True
            path.append(nums[i])
            go()
            path.pop()
            used[i] = False
    go()
    return found
";
    let desk = Desk::new();
    desk.write("my.py", unfinished)
        .kata(&[&["why", "permutations-2", "my.py", "--fix"][..], &PATIENT].concat())
        .exits(1)
        .says("+ if i > 0 and nums[i] == nums[i - 1] and not used[i - 1]:");
}

#[test]
fn two_slips_are_mended_though_each_makes_up_for_the_other() {
    if !is_installed("py") {
        return;
    }
    // Mending only one of them breaks inputs that the file gets right.
    let unsorted_and_skipping_too_much = "def combinationSum2(candidates, target):
    found = []
    def go(start, path, left):
        if left == 0:
            found.append(path)
        for i in range(start, len(candidates)):
            if i > 0 and candidates[i] == candidates[i - 1]:
                continue
            if candidates[i] <= left:
                go(i + 1, path + [candidates[i]], left - candidates[i])
    go(0, [], target)
    return found
";
    let report = why(&Desk::new(), "combination-sum-2", unsorted_and_skipping_too_much);
    assert!(report["fix"].is_object(), "{report}");
    let found = lines(&report);
    assert!(
        found.len() == 2 && found.contains(&json!([2])) && found.contains(&json!([7])),
        "{report}"
    );
}

#[test]
fn pruning_that_the_file_passes_without_is_no_part_of_a_fix() {
    if !is_installed("py") {
        return;
    }
    // It never stops early, which is slower than the reference but quick enough.
    let wrong_range = "def combinationSum3(k, n):
    found = []
    def go(last, left, path):
        if len(path) == k:
            if left == 0:
                found.append(path)
            return
        for digit in range(last, 9):
            go(digit, left - digit, path + [digit])
    go(0, n, [])
    return found
";
    let report = why(&Desk::new(), "combination-sum-3", wrong_range);
    assert!(report["fix"].is_object(), "{report}");
    assert!(lines(&report).iter().all(|lines| *lines == json!([8])), "{report}");
}

const MEMO_BY_POSITION: &str = "def findTargetSumWays(nums, target):
    memo = {}
    def ways(i, left):
        if i == len(nums):
            return int(left == 0)
        if i in memo:
            return memo[i]
        total = ways(i + 1, left - nums[i]) + ways(i + 1, left + nums[i])
        memo[i] = total
        return total
    return ways(0, target)
";

#[test]
fn a_memo_with_too_short_a_key_is_mended_and_not_turned_off() {
    if !is_installed("py") {
        return;
    }
    let report = why(&Desk::new(), "target-sum", MEMO_BY_POSITION);
    assert_eq!(lines(&report), [json!([6, 9])], "{report}");
    assert!(report["fix"]["source"].as_str().unwrap().contains("memo[(i, left)] = total"));
}

#[test]
#[ignore = "slow: the search does all its work"]
fn a_memo_whose_key_cannot_be_mended_is_named_with_no_edit() {
    if !is_installed("java") {
        return;
    }
    let source = "class Solution {
        Map<Integer, Integer> cache = new HashMap<>();
        public int findTargetSumWays(int[] nums, int target) { return count(nums, 0, target); }
        int count(int[] nums, int i, int left) {
            if (i == nums.length) return left == 0 ? 1 : 0;
            int key = i;
            if (cache.containsKey(key)) return cache.get(key);
            int ways = count(nums, i + 1, left - nums[i]) + count(nums, i + 1, left + nums[i]);
            cache.put(key, ways);
            return ways;
        }
    }";
    let arguments = [&["why", "target-sum", "my.java", "--fix"][..], &PATIENT].concat();
    let report = Desk::new().write("my.java", source).json(&arguments, 1);
    assert_eq!((&lines(&report)[0], &report["fix"]), (&json!([6, 7]), &Value::Null), "{report}");
}

#[test]
fn a_trap_that_another_bug_hides_is_mended_too() {
    if !is_installed("js") {
        return;
    }
    let source = "function combine(n, k) {
  const found = [];
  function pick(first, chosen) {
    if (chosen.length === k) return found.push(chosen);
    for (next = first; next <= n; next++) pick(next + 1, [...chosen, next]);
  }
  pick(1, []);
}
";
    let arguments = [&["why", "combinations", "my.js", "--fix"][..], &PATIENT].concat();
    Desk::new()
        .write("my.js", source)
        .kata(&arguments)
        .says("for (let next")
        .says("+ return found;");
}

#[test]
#[ignore = "slow: it checks a copy for each edit"]
fn the_evidence_for_a_fault_that_only_large_probes_show_is_shrunk() {
    if !is_installed("js") {
        return;
    }
    let source = "function combinationSum2(candidates, target) {
  candidates.sort();
  const found = [];
  function search(from, left, chosen) {
    if (left === 0) return found.push(chosen);
    for (let i = from; i < candidates.length && candidates[i] <= left; i++) {
      search(i + 1, left - candidates[i], [...chosen, candidates[i]]);
    }
  }
  search(0, target, []);
  return found;
}
";
    let arguments = [&["why", "combination-sum-2", "my.js", "--fix"][..], &PATIENT].concat();
    Desk::new().write("my.js", source).kata(&arguments).says("compares numbers as text").omits("…");
}

#[test]
fn with_no_line_to_point_at_it_offers_a_hint() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    desk.write("my.py", too_long_to_edit("def total_n_queens(n):\n    return 7\n", "#"));
    let run =
        desk.kata(&["why", "n-queens-count", "my.py", "--no-overflow-checks", "--seconds", "600"]);
    assert_eq!(run.suggested("about the method: "), ["hint", "n-queens-count", "my.py"]);
}

/// No one of these slips can be mended to any effect while the other two remain.
#[test]
#[ignore = "slow: it searches in two compiled languages"]
fn slips_that_hide_one_another_are_mended_in_a_compiled_language() {
    let body = "void go(LIST pool, int from, int left) {
    if (left == 0) { STORE; return; }
    for (int i = from; i < SIZE; i++) {
        if (i > from && pool[i] == pool[i - 1]) continue;
        if (pool[i] > left) break;
        PUSH(pool[i]);
        go(pool, i + 1, left - pool[i]);
        POP;
    }
}";
    let cpp = "vector<vector<int>> found; vector<int> path;\nBODY
vector<vector<int>> combinationSum2(vector<int>& pool, int target) {
    sort(pool.begin(), pool.end()); go(pool, 0, target); return found; }";
    let java = "List<List<Integer>> found = new ArrayList<>(); List<Integer> path = new ArrayList<>();\nBODY
public List<List<Integer>> combinationSum2(int[] pool, int target) {
    Arrays.sort(pool); go(pool, 0, target); return found; }";
    let cpp_words = [
        "vector<int>&",
        "found.push_back(path)",
        "pool.size()",
        "path.push_back",
        "path.pop_back()",
    ];
    let java_words = [
        "int[]",
        "found.add(new ArrayList<>(path))",
        "pool.length",
        "path.add",
        "path.remove(path.size() - 1)",
    ];
    for (extension, class, words) in [
        ("cpp", format!("class Solution {{ public:\n{cpp}\n}};\n"), cpp_words),
        ("java", format!("class Solution {{\n{java}\n}}\n"), java_words),
    ] {
        if !is_installed(extension) {
            continue;
        }
        let holes = ["LIST", "STORE", "SIZE", "PUSH", "POP"].into_iter().zip(words);
        let right =
            holes.fold(class.replace("BODY", body), |text, (hole, word)| text.replace(hole, word));
        let wrong =
            right.replace("i > from", "i > 0").replace("> left", ">= left").replace("i + 1,", "i,");
        let file = format!("my.{extension}");
        let arguments = [&["why", "combination-sum-2", &file, "--fix"][..], &PATIENT].concat();
        let report = Desk::new().write(&file, wrong).json(&arguments, 1);
        assert_eq!(report["fix"]["source"], right, "{report}");
    }
}

#[test]
#[ignore = "slow: no edit mends it, so the search does all its work"]
fn a_swap_of_two_parameters_is_named_as_a_lost_update() {
    if !is_installed("py") {
        return;
    }
    let source = "def swap(a, b):
    a, b = b, a
def permute(nums):
    found = []
    def go(at):
        if at == len(nums):
            found.append(nums[:])
        for i in range(at, len(nums)):
            swap(nums[at], nums[i])
            go(at + 1)
            swap(nums[at], nums[i])
    go(0)
    return found
";
    let report = why(&Desk::new(), "permutations", source);
    let first = &report["findings"][0];
    assert_eq!((&first["kind"], &first["lines"]), (&json!("lost-update"), &json!([1, 2])));
}

#[test]
fn a_search_that_undoes_its_own_solution_is_made_to_stop() {
    if !is_installed("py") {
        return;
    }
    let never_stops = "def solveNQueens(n):
    cols = []
    def place(row):
        if row == n:
            return
        for col in range(n):
            if all(c != col and abs(c - col) != row - r for r, c in enumerate(cols)):
                cols.append(col)
                place(row + 1)
                cols.pop()
    place(0)
    return cols or None
";
    let desk = Desk::new();
    desk.write(
        "problems/queens/problem.toml",
        "format = 1\ntitle = 'Queens'\nfunction = 'solve_n_queens'\nreturns = 'option<list<int>>'\n\
         [[params]]\nname = 'n'\ntype = 'int'\nrange = [1, 6]\n\
         [[cases]]\nname = 'four'\ninput.n = 4\nexpect = [1, 3, 0, 2]\n",
    );
    let right = never_stops
        .replace("return\n", "return True\n")
        .replace("place(row + 1)", "if place(row + 1):\n                    return True");
    desk.write("solutions/queens/reference.py", right);
    let report = why(&desk, "queens", never_stops);
    assert_eq!(
        (&report["findings"][0]["kind"], lines(&report)),
        (&json!("never-stops"), vec![json!([5, 9])]),
        "{report}"
    );
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn an_edit_that_spoils_a_declaration_does_not_take_the_right_edit_with_it() {
    if !is_installed("cpp") {
        return;
    }
    // Some edits of `R` do not compile, and the compiler then calls every use of `C` undeclared.
    let exit_before_wall =
        "bool crawl(vector<vector<int>>& maze, vector<vector<int>>& route, int r, int c) {
    int R = maze.size(), C = maze[0].size();
    if (r == R - 1 && c == C - 1) { route[r][c] = 1; return true; }
    if (r >= R || c >= C || maze[r][c] == 0) return false;
    route[r][c] = 1;
    if (crawl(maze, route, r, c + 1) || crawl(maze, route, r + 1, c)) return true;
    route[r][c] = 0;
    return false;
}
optional<vector<vector<int>>> findPath(vector<vector<int>>& maze) {
    vector<vector<int>> route(maze.size(), vector<int>(maze[0].size(), 0));
    if (!crawl(maze, route, 0, 0)) return nullopt;
    return route;
}";
    let command = [&["why", "ant-maze", "my.cpp"][..], &PATIENT].concat();
    let report = Desk::new().write("my.cpp", exit_before_wall).json(&command, 1);
    assert_eq!((&report["stopped"], &report["fix"]["lines"]), (&json!("fixed"), &json!([3, 4])));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn endless_recursion_that_copies_its_path_is_mended_before_it_fills_the_memory() {
    if !is_installed("js") {
        return;
    }
    let source = "function allPathsSourceTarget(graph) {
  const routes = [];
  function travel(node, soFar) {
    const route = soFar.concat(node);
    if (node === graph.length - 1) return routes.push(route);
    for (const next of graph[node]) travel(node, route);
  }
  travel(0, []);
  return routes;
}";
    let command = [&["why", "all-paths-dag", "my.js"][..], &PATIENT].concat();
    let report = Desk::new().write("my.js", source).json(&command, 1);
    assert_eq!((&report["stopped"], &report["fix"]["lines"]), (&json!("fixed"), &json!([6])));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_largest_value_that_starts_at_zero_is_mended_without_a_sort_and_its_error_is_shown() {
    if !is_installed("py") {
        return;
    }
    let desk = desk_for_sorting();
    let problem = desk.read("problems/order/problem.toml").replace("[0, 9]", "[-9, 9]");
    desk.write("problems/order/problem.toml", problem);
    let source = "def order(xs):
    result = []
    while xs:
        biggest = 0
        for x in xs:
            if x > biggest:
                biggest = x
        result.insert(0, biggest)
        xs.remove(biggest)
    return result
";
    let report = why(&desk, "order", source);
    assert_eq!(
        report["fix"]["source"],
        source.replace("biggest = 0", "biggest = xs[0]"),
        "{report}"
    );
    let first = &report["findings"][0];
    assert_eq!(first["lesson"], "`biggest = 0` starts from the wrong value.");
    assert!(first["evidence"].as_str().unwrap().contains("it fails (ValueError"), "{first}");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn an_edit_of_a_static_table_is_run_with_that_table() {
    if !is_installed("java") {
        return;
    }
    let lacks_s = r#"class Solution {
    static final String[] KEYS = {"", "", "abc", "def", "ghi", "jkl", "mno", "pqr", "tuv", "wxyz"};
    public List<String> letterCombinations(String digits) {
        List<String> words = new ArrayList<>();
        if (!digits.isEmpty()) press(digits, "", words);
        return words;
    }
    void press(String digits, String word, List<String> words) {
        if (word.length() == digits.length()) { words.add(word); return; }
        for (char letter : KEYS[digits.charAt(word.length()) - '0'].toCharArray()) press(digits, word + letter, words);
    }
}"#;
    let command = [&["why", "letter-combinations", "my.java"][..], &PATIENT].concat();
    let report = Desk::new().write("my.java", lacks_s).json(&command, 1);
    assert_eq!((&report["stopped"], &report["fix"]["lines"]), (&json!("fixed"), &json!([2])));
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_cell_that_is_read_before_its_bounds_is_blamed_on_its_own_line_and_mended() {
    if !is_installed("cpp") {
        return;
    }
    let source = r#"void go(vector<vector<int>>& maze, int i, int j, string path, vector<string>& all) {
    int n = maze.size();
    int m = maze[0].size();
    if (maze[i][j] == 0 || i < 0 || j < 0 || i >= n || j >= m) return;
    if (i == n - 1 && j == m - 1) { all.push_back(path); return; }
    maze[i][j] = 0;
    go(maze, i + 1, j, path + "D", all);
    go(maze, i, j - 1, path + "L", all);
    go(maze, i, j + 1, path + "R", all);
    go(maze, i - 1, j, path + "U", all);
    maze[i][j] = 1;
}
vector<string> allPaths(vector<vector<int>>& maze) { vector<string> all; go(maze, 0, 0, "", all); return all; }"#;
    let command = [&["why", "maze-all-paths", "my.cpp"][..], &PATIENT].concat();
    let report = Desk::new().write("my.cpp", source).json(&command, 1);
    assert!(!report["message"].as_str().unwrap().contains(":3"), "{report}");
    assert_eq!(
        (&report["findings"][0]["kind"], &report["fix"]["lines"]),
        (&json!("reads-before-bounds"), &json!([4]))
    );
}
