//! `kata why` in compiled languages, where many edits share one build.

use serde_json::json;

use crate::findings_repairs::PATIENT;
use crate::observed::first_is;
use crate::support::Desk;
use crate::toolchains::is_installed;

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

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_wrong_answer_is_mended_in_a_search_that_is_also_slow() {
    if !is_installed("cpp") {
        return;
    }
    let source = "class Solution {
    vector<int> masks, chosen;
    int full;
    bool cover(int row, int covered) {
        if (covered == full) return true;
        if (row == (int)masks.size()) return false;
        if ((covered & masks[row]) == 0) {
            chosen.push_back(row);
            if (cover(row + 1, covered | masks[row])) return true;
            chosen.pop_back();
        }
        return cover(row + 1, covered);
    }
public:
    optional<vector<int>> exactCover(vector<vector<int>>& matrix) {
        full = (1 << matrix[0].size()) - 1;
        for (auto& row : matrix) {
            int mask = 0;
            for (int c = 0; c < (int)row.size(); c++) if (row[c]) mask = 1 << c;
            masks.push_back(mask);
        }
        if (!cover(0, 0)) return nullopt;
        return chosen;
    }
};
";
    let arguments = [&["why", "exact-cover", "my.cpp", "--fix"][..], &PATIENT].concat();
    let report = Desk::new().write("my.cpp", source).json(&arguments, 1);
    assert_eq!(report["fix"]["source"], source.replace("mask = 1 <<", "mask |= 1 <<"), "{report}");
}

const QUEENS: &str = "vector<vector<string>> found; vector<bool> columns, sums, differences;
void go(int r, int n, vector<string>& board) {
    if (r == n) { found.push_back(board); return; }
    for (int c = 0; c < n; c++) {
        if (columns[c] || sums[r + c] || differences[r - c + n]) continue;
        columns[c] = sums[r + c] = differences[r - c + n] = true;
        board[r][c] = 'Q';
        go(r + 1, n, board);
        board[r][c] = '.';
        columns[c] = sums[r + c] = differences[r - c + n] = false;
    }
}
vector<vector<string>> solveNQueens(int n) {
    found.clear(); columns = sums = differences = vector<bool>(2 * n);
    vector<string> board(n, string(n, '.'));
    go(0, n, board);
    return found;
}";

#[test]
fn an_index_outside_a_vector_of_bools_is_an_error_even_if_the_answers_are_right() {
    if is_installed("cpp") {
        let source = QUEENS.replace("r - c + n", "r - c");
        let report = Desk::new().judge_file("n-queens-all", "my.cpp", &source, "runtime-error");
        assert!(report.to_string().contains("an index is out of range"), "{report}");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_mark_that_is_left_in_a_row_of_text_is_a_missing_undo() {
    let source = QUEENS.replace("board[r][c] = '.';", "");
    first_is("n-queens-all", ("cpp", &source), "missing-undo", &[7, 8], &["`board`"]);
}
