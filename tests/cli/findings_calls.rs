//! What `kata why` reads from a trace: where an answer was lost or made, and the slips that calls show.

use crate::observed::{findings, first_is};
use crate::support::Desk;
use crate::toolchains::is_installed;

/// In each, the guard on line 3 skips every repeated value, and not only a repeated choice.
const SKIPS_TOO_MUCH: [(&str, &str); 7] = [
    ("py", "def go(a, s, path, out):\n    for i in range(s, len(a)):\n        if i > 0 and a[i] == a[i - 1]: continue
        out.append(path + [a[i]]); go(a, i + 1, path + [a[i]], out)
def subsets_with_dup(nums):\n    out = [[]]; go(sorted(nums), 0, [], out); return out"),
    ("js", JAVASCRIPT),
    ("ts", JAVASCRIPT),
    ("java", "void go(int[] a, int s, List<Integer> path, List<List<Integer>> out) { out.add(new ArrayList<>(path));
        for (int i = s; i < a.length; i++) {
            if (i > 0 && a[i] == a[i - 1]) continue;
            path.add(a[i]); go(a, i + 1, path, out); path.remove(path.size() - 1); } }
        List<List<Integer>> subsetsWithDup(int[] nums) { Arrays.sort(nums);
            List<List<Integer>> out = new ArrayList<>(); go(nums, 0, new ArrayList<>(), out); return out; }"),
    ("cpp", "void go(vector<int>& a, int s, vector<int>& path, vector<vector<int>>& out) { out.push_back(path);
        for (int i = s; i < (int) a.size(); i++) {
            if (i > 0 && a[i] == a[i - 1]) continue;
            path.push_back(a[i]); go(a, i + 1, path, out); path.pop_back(); } }
        vector<vector<int>> subsetsWithDup(vector<int>& nums) { sort(nums.begin(), nums.end());
            vector<int> path; vector<vector<int>> out; go(nums, 0, path, out); return out; }"),
    ("rs", "fn go(a: &[i32], s: usize, path: &mut Vec<i32>, out: &mut Vec<Vec<i32>>) { out.push(path.clone());
        for i in s..a.len() {
            if i > 0 && a[i] == a[i - 1] { continue; }
            path.push(a[i]); go(a, i + 1, path, out); path.pop(); } }
        fn subsets_with_dup(mut nums: Vec<i32>) -> Vec<Vec<i32>> { nums.sort();
            let mut out = vec![]; go(&nums, 0, &mut vec![], &mut out); out }"),
    ("go", "func walk(a []int, s int, path []int, out *[][]int) { *out = append(*out, append([]int{}, path...))
        for i := s; i < len(a); i++ {
            if i > 0 && a[i] == a[i-1] { continue }
            walk(a, i+1, append(path, a[i]), out) } }
        func subsetsWithDup(nums []int) [][]int { sort.Ints(nums)
            out := [][]int{}; walk(nums, 0, []int{}, &out); return out }"),
];
const JAVASCRIPT: &str = "function go(a, s, path, out) { out.push(path);
    for (let i = s; i < a.length; i++) {
        if (i > 0 && a[i] === a[i - 1]) continue;
        go(a, i + 1, [...path, a[i]], out); } }
    function subsetsWithDup(nums) { const out = []; go(nums.sort((x, y) => x - y), 0, [], out); return out; }";
const TURNED_BACK: &str =
    "reached [0] and turned back at line 3, so it never found [0, 0]. On nums=[0, 0]";

#[test]
#[ignore = "medium: it builds a traced copy in C++"]
fn a_missing_undo_of_a_structs_field_is_found() {
    let source = "struct State { vector<int> path; vector<vector<int>> out; };
        void go(vector<int>& a, int start, State& s) { s.out.push_back(s.path);
            for (int i = start; i < (int) a.size(); i++) {
                s.path.push_back(a[i]);
                go(a, i + 1, s); } }
        vector<vector<int>> subsets(vector<int>& nums) { State s; go(nums, 0, s); return s.out; }";
    first_is("subsets", ("cpp", source), "missing-undo", &[4, 5], &["s.path"]);
}

#[test]
fn the_guard_that_lost_an_answer_is_named() {
    first_is("subsets-2", SKIPS_TOO_MUCH[0], "lost-answer", &[3], &[TURNED_BACK]);
}

#[test]
#[ignore = "slow: it builds in every language"]
fn the_guard_that_lost_an_answer_is_named_in_every_language() {
    for file in SKIPS_TOO_MUCH {
        first_is("subsets-2", file, "lost-answer", &[3], &[TURNED_BACK]);
    }
}

#[test]
fn a_guard_is_named_even_where_the_choices_cannot_be_read() {
    let source = "void go(int* a, int n, int s, int k, int* path, int** out, int* size, int* cols) {
        for (int i = s; i < n; i++) {
            if (i > 0 && a[i] == a[i - 1]) continue;
            path[k] = a[i]; out[*size] = memcpy(malloc(64), path, 64); cols[(*size)++] = k + 1;
            go(a, n, i + 1, k + 1, path, out, size, cols); } }
        int rising(const void* x, const void* y) { return *(const int*)x - *(const int*)y; }
        int** subsetsWithDup(int* nums, int numsSize, int* returnSize, int** returnColumnSizes) {
            int** out = calloc(1024, sizeof(int*)); *returnColumnSizes = calloc(1024, sizeof(int)); *returnSize = 1;
            qsort(nums, numsSize, sizeof(int), rising);
            go(nums, numsSize, 0, 0, calloc(16, sizeof(int)), out, returnSize, *returnColumnSizes); return out; }";
    first_is(
        "subsets-2",
        ("c", source),
        "lost-answer",
        &[3],
        &["line 3", "the search would have found [0, 0]"],
    );
}

#[test]
fn a_count_that_is_not_given_back_is_blamed_and_not_the_guard_that_reads_it() {
    let source = "def permute_unique(nums):
    out, left = [], dict(Counter(nums))
    def go(path):
        if len(path) == len(nums): out.append(path)
        for x in left:
            if left[x] == 0: continue
            left[x] -= 1
            go(path + [x])
    go([])
    return out";
    first_is(
        "permutations-2",
        ("py", source),
        "missing-undo",
        &[7, 8],
        &["where it found {0: 0, 1: 1}"],
    );
}

/// A right solution to `combinations`, with one change.
fn combinations(old: &str, new: &str) -> String {
    let right = "def combine(n, k):
    out, path = [], []
    def go(start):
        if len(path) == k:
            out.append(path[:])
            return
        for x in range(start, n + 1):
            if x in path: continue
            path.append(x)
            go(x + 1)
            path.pop()
    go(1)
    return out";
    assert!(right.contains(old));
    right.replace(old, new)
}

#[test]
fn a_loop_that_leaves_a_choice_out_is_blamed_and_its_sound_guard_is_not() {
    let source = combinations("n + 1):", "n + (start > 1 or n == 1)):");
    let said =
        ["the loop at line 7 never offered the choice that leads to [2]", "went on only to [1]"];
    first_is("combinations", ("py", &source), "lost-answer", &[7], &said);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn an_answer_too_many_is_traced_to_what_let_it_be_made() {
    let source = combinations("range(start,", "range(1,");
    let said = ["[1, 2] and [2, 1] are the same answer", "stored [2, 1] at line 5"];
    first_is("combinations", ("py", &source), "repeated-answer", &[7], &said);
    let source = "def subsets(nums):
    out = []
    def go(i, path):
        out.append(path)
        if i < len(nums):
            go(i + 1, path + [nums[i]])
            go(i + 1, path)
    go(0, [])
    return out";
    first_is("subsets", ("py", source), "repeated-answer", &[4], &["[] is stored again"]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_missing_copy_or_undo_is_a_finding_with_values() {
    let source = combinations("append(path[:])", "insert(len(out), path)");
    first_is(
        "combinations",
        ("py", &source),
        "missing-copy",
        &[5],
        &["out[0] was [1], and then []"],
    );
    let source = combinations("path.pop()", "pass");
    first_is("combinations", ("py", &source), "missing-undo", &[9, 10], &["left 1", "in path"]);
}

#[test]
fn a_stored_board_is_told_by_the_cell_that_changed() {
    if is_installed("py") {
        let source = "def solve_n_queens(n):
    out, board = [], [['.'] * n for _ in range(n)]
    def go(r):
        if r == n: return out.append(board)
        board[r][r] = 'Q'; go(r + 1); board[r][r] = '.'
    go(0)
    return [[''.join(row) for row in stored] for stored in out]";
        let desk = Desk::new();
        desk.write("my.py", source)
            .kata(&["trace", "n-queens-all", "my.py", "n=4"])
            .says("out[0][3][3] was 'Q', and then '.'");
    }
}

#[test]
fn marks_that_are_meant_to_stay_are_no_missing_undo() {
    if is_installed("py") {
        // It is wrong because it never stores the empty subset.
        let source = "def subsets(nums):
    out, done = [], set()
    def go(path):
        if frozenset(path) in done: return
        done.add(frozenset(path))
        if path: out.append(path)
        for x in nums:
            if x not in path: go(path + [x])
    go([])
    return out";
        let all = findings("subsets", "py", source);
        assert_eq!(
            (all.len(), &*all[0].kind, &*all[0].lines),
            (1, "lost-answer", &[6][..]),
            "{}",
            all[0].words
        );
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_recursion_without_end_shows_its_calls() {
    let source = "def subsets(nums):
    def go(i):
        if i == len(nums): return [[]]
        return [s + extra for s in go(i) for extra in ([], [nums[i]])]
    return go(0)";
    first_is("subsets", ("py", source), "cycle", &[4], &["go(i=0) → go(i=0)"]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_search_that_gives_up_or_ignores_its_success_is_told_so() {
    let queens = |guard: &str, step: &str| {
        format!(
            "def place_queens(n):
    if {guard}: return None
    board = [[0] * n for _ in range(n)]
    def go(cols):
        if len(cols) == n: return True
        for c in range(n):
            if all(c != d and len(cols) - r != abs(c - d) for r, d in enumerate(cols)):
                board[len(cols)][c] = 1
                {step}
                board[len(cols)][c] = 0
    is_solved = go([])
    return board if is_solved else None"
        )
    };
    first_is(
        "n-queens",
        ("py", &queens("n < 4", "if go(cols + [c]): return True")),
        "gives-up",
        &[2],
        &["On n=1"],
    );
    first_is(
        "n-queens",
        ("py", &queens("n == 2", "go(cols + [c])")),
        "ignored-success",
        &[9],
        &["`board` held a right answer"],
    );
}

#[test]
fn a_list_that_grows_by_writing_each_choice_at_its_depth_needs_no_undo() {
    if is_installed("js") {
        // It is wrong because the loop's variable is shared by every call.
        let source = "function placeQueens(n) {
            const cols = [];
            const isSafe = (row, col) => cols.slice(0, row).every((c, r) => c !== col && Math.abs(c - col) !== row - r);
            function go(row) {
                if (row === n) return true;
                for (col = 0; col < n; col++) {
                    if (!isSafe(row, col)) continue;
                    cols[row] = col;
                    if (go(row + 1)) return true;
                }
                return false;
            }
            return go(0) ? cols.map((c) => cols.map((_, at) => Number(at === c))) : null; }";
        let all = findings("n-queens", "js", source);
        assert!(!all.is_empty());
        assert!(all.iter().all(|it| it.kind != "missing-undo"), "{}", all[0].words);
    }
}

#[test]
fn a_success_on_an_input_with_no_solution_points_at_the_tests_that_let_it_through() {
    let may_not_close = "def hamiltonian_cycle(n, edges):
    tour, links = [0], {(a, b) for a, b in edges} | {(b, a) for a, b in edges}
    def extend():
        if len(tour) == n:
            return True
        for v in range(n):
            if v not in tour and (tour[-1], v) in links:
                tour.append(v)
                if extend():
                    return True
                tour.pop()
        return False
    return tour if extend() else None";
    let all = findings("hamiltonian-cycle", "py", may_not_close);
    assert!(all[0].lines.contains(&4), "{}", all[0].words);
    assert!(all[0].words.contains("which has no solution, it went extend("), "{}", all[0].words);
}

#[test]
fn a_search_whose_failure_is_ignored_is_told_so() {
    let always_answers = "def colour_graph(n, edges, colours):
    given = [0] * n
    def paint(v):
        if v == n:
            return True
        for c in range(1, colours + 1):
            given[v] = c
            if all(given[a] != given[b] for a, b in edges if max(a, b) == v) and paint(v + 1):
                return True
        given[v] = 0
        return False
    paint(0)
    return given";
    first_is(
        "graph-colouring",
        ("py", always_answers),
        "ignored-failure",
        &[12],
        &["returned false"],
    );
}

fn has_findings_but_no_missing_undo(problem: &str, extension: &str, source: &str) {
    if is_installed(extension) {
        let all = findings(problem, extension, source);
        assert!(
            !all.is_empty() && all.iter().all(|it| it.kind != "missing-undo"),
            "{}",
            all[0].words
        );
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_string_that_is_written_at_each_depth_needs_no_undo() {
    let closes_too_soon = r#"vector<string> found;
void put(string& row, int at, int depth) {
    if (at == row.size()) { if (depth == 0) found.push_back(row); return; }
    row[at] = '(';
    put(row, at + 1, depth + 1);
    row[at] = ')';
    put(row, at + 1, depth - 1);
}
vector<string> generateParenthesis(int n) { found.clear(); string row(2 * n, ' '); put(row, 0, 0); return found; }"#;
    has_findings_but_no_missing_undo("generate-parentheses", "cpp", closes_too_soon);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_walk_that_never_turns_back_needs_no_undo() {
    let richest_next = "def get_maximum_gold(grid):
    cells = {(r, c): gold for r, row in enumerate(grid) for c, gold in enumerate(row) if gold}
    def collect(r, c, seen):
        seen.add((r, c))
        options = []
        for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if cell in cells and cell not in seen:
                options.append((cells[cell], cell))
        if not options:
            return cells[r, c]
        return cells[r, c] + collect(*max(options)[1], seen)
    return max([collect(r, c, set()) for r, c in cells], default=0)";
    has_findings_but_no_missing_undo("maximum-gold", "py", richest_next);
}
