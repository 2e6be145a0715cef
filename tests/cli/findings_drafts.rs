//! `kata why` on drafts with a wrong idea, which no small edit mends.

use crate::findings_repairs::why;
use crate::observed::{desk_for, findings, first_is, unsearchable};
use crate::support::Desk;
use crate::toolchains::is_installed;

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_greedy_loop_is_shown_the_choice_that_it_never_takes_back() {
    let emptiest_side_first = "def makesquare(sticks):
    sides = [0] * 4
    for stick in sorted(sticks, reverse=True):
        best = 0
        for side in range(1, 4):
            if sides[side] < sides[best]:
                best = side
        sides[best] += stick
    return len(set(sides)) == 1";
    let said = ["commits to one choice", "it would be right if that test had once been"];
    first_is("matchsticks", ("py", emptiest_side_first), "greedy-choice", &[6], &said);
}

#[test]
fn a_recursion_that_returns_its_first_choice_is_greedy_too() {
    let first_way_on = "def find_path(maze):
    rows, cols = len(maze), len(maze[0])
    def walk(r, c, path):
        if (r, c) == (rows - 1, cols - 1):
            return [[int((y, x) in path) for x in range(cols)] for y in range(rows)]
        for y, x in (r, c + 1), (r + 1, c):
            if y < rows and x < cols and maze[y][x]:
                return walk(y, x, path + [(y, x)])
    return walk(0, 0, [(0, 0)]) if maze[0][0] else None";
    first_is("ant-maze", ("py", first_way_on), "greedy-choice", &[7, 8], &[]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_test_that_gives_the_right_answer_only_by_breaking_a_rule_is_not_blamed() {
    if is_installed("py") {
        // The test of the letters is right. The fault is that it never goes up.
        let never_up = "def exist(board, word):
    cells = {(r, c): letter for r, row in enumerate(board) for c, letter in enumerate(row)}
    paths = [[cell] for cell in cells if cells[cell] == word[0]]
    for letter in word[1:]:
        longer = []
        for path in paths:
            r, c = path[-1]
            for cell in (r + 1, c), (r, c + 1), (r, c - 1):
                if cells.get(cell) == letter and cell not in path:
                    longer.append(path + [cell])
        paths = longer
    return bool(paths)";
        let all = findings("word-search", "py", never_up);
        assert!(!all.is_empty() && all.iter().all(|it| it.lines.is_empty()), "{}", all[0].words);
    }
}

/// A greedy `matchsticks`: each stick goes on the shortest side, and is never moved.
const SHORTEST_SIDE_FIRST: &str = "def makesquare(sticks):
    sides, sticks = [0] * 4, sorted(sticks, reverse=True)
    def lay(at):
        if at == len(sticks):
            return len(set(sides)) == 1
        sides[sides.index(min(sides))] += sticks[at]
        return lay(at + 1)
    return lay(0)";

#[test]
fn a_recursion_that_cannot_branch_is_told_so() {
    first_is(
        "matchsticks",
        ("py", SHORTEST_SIDE_FIRST),
        "greedy-choice",
        &[7],
        &["only recursive call"],
    );
}

#[test]
#[ignore = "slow: the search does all its work"]
fn a_block_that_never_runs_is_named_where_nothing_else_has_a_line() {
    if is_installed("py") {
        let source = "def max_length(arr):
    best = 0
    for word in arr:
        if word is arr and word is None:
            best = hash(word)
    return best
";
        let first = &why(&Desk::new(), "unique-concatenation", source)["findings"][0];
        assert!(first["kind"] == "never-runs" && first["lines"][0] == 4, "{first}");
    }
}

#[test]
fn a_single_pass_that_gives_up_is_told_where() {
    let first_free_colour = "def colour_graph(n, edges, colours):
    given = {}
    for v in range(n):
        taken = {given.get(a + b - v) for a, b in edges if v in (a, b)}
        if taken >= set(range(colours)):
            return None
        given[v] = min(set(range(colours)) - taken)
    return list(given.values())";
    let said = ["leaves the loop at line 3"];
    first_is("graph-colouring", ("py", first_free_colour), "gives-up", &[3, 5], &said);
}

#[test]
fn a_path_that_is_stored_at_an_empty_child_is_not_blamed_on_the_calls() {
    let source = "def binary_tree_paths(root):
    out = []
    def go(node, path):
        if node is None:
            out.append('->'.join(path))
            return
        go(node.left, path + [str(node.val)])
        go(node.right, path + [str(node.val)])
    go(root, [])
    return out";
    first_is("binary-tree-paths", ("py", source), "extra-answer", &[4, 5], &["not at a leaf"]);
}

#[test]
fn answers_that_are_made_from_shorter_ones_are_traced_to_the_lines_that_make_them() {
    let source = "def generate_parenthesis(n):
    made = {''}
    for _ in range(n):
        longer = set()
        for inner in made:
            longer.add(f'({inner})')
            longer.update(['()' + inner, inner + '()'])
        made = longer
    return list(made)";
    first_is("generate-parentheses", ("py", source), "lost-answer", &[6, 7], &["(())(())"]);
}

#[test]
fn a_broken_rule_points_into_the_helper_that_should_have_checked_it() {
    let only_touching = "def solve_n_queens(n):
    out = []
    def is_safe(cols, c):
        if c in cols: return False
        if cols and abs(cols[-1] - c) == 1: return False
        return True
    def go(cols):
        if len(cols) == n:
            out.append(['.' * c + 'Q' + '.' * (n - c - 1) for c in cols])
        for c in range(n):
            if is_safe(cols, c):
                go(cols + [c])
    go([])
    return out";
    first_is("n-queens-all", ("py", only_touching), "broken-rule", &[4, 5, 8, 9], &["diagonal"]);
}

#[test]
fn a_wrong_running_total_is_traced_to_the_call_that_passed_it() {
    if is_installed("py") {
        let left_to_right = "def add_operators(num, target):
    out = []
    def go(at, text, value):
        if at == len(num) and value == target:
            out.append(text)
        for end in range(at + 1, len(num) + 1):
            if end > at + 1 and num[at] == '0': break
            piece = num[at:end]
            if at == 0:
                go(end, piece, int(piece))
            else:
                go(end, text + '*' + piece, value * int(piece))
                go(end, text + '+' + piece, value + int(piece))
                go(end, text + '-' + piece, value - int(piece))
    go(0, '', 0)
    return out";
        let all = findings("expression-add-operators", "py", left_to_right);
        assert_eq!(all[0].lines, [4, 12], "{}", all[0].words);
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_count_or_a_score_that_is_too_high_points_at_the_tests_that_let_it_be() {
    let one_diagonal = "def total_n_queens(n):
    def count(cols):
        if len(cols) == n:
            return 1
        total = 0
        for c in range(n):
            if all(d != c and (n < 4 and abs(c - d) != len(cols) - r or n >= 4) for r, d in enumerate(cols)):
                total += count(cols + [c])
        return total
    return count([])";
    let said = ["it counts 24 and the answer is 2"];
    first_is("n-queens-count", ("py", one_diagonal), "false-success", &[3, 4, 7], &said);
    let allows_own_repeats = "def max_length(arr):
    best = 0
    def grow(start, joined):
        nonlocal best
        best = max(best, len(joined))
        for at in range(start, len(arr)):
            if not set(arr[at]) & set(joined):
                grow(at + 1, joined + arr[at])
    grow(0, '')
    return best";
    first_is("unique-concatenation", ("py", allows_own_repeats), "false-success", &[5, 7], &[]);
}

#[test]
fn of_two_nested_loops_the_one_that_repeats_an_answer_is_named() {
    let source = "def letter_combinations(digits):
    keys, out = dict(zip('23456789', 'abc def ghi jkl mno pqrs tuv wxyz'.split())), []
    def spell(word):
        if len(word) == len(digits):
            out.append(word)
            return
        for digit in digits if len(set(digits)) == 1 else digits[len(word)]:
            for letter in keys[digit]:
                spell(word + letter)
    if digits: spell('')
    return out";
    first_is("letter-combinations", ("py", source), "repeated-answer", &[7], &["loop at line 7"]);
}

#[test]
fn a_crash_is_a_finding_even_if_the_verdict_is_a_wrong_answer() {
    if is_installed("py") {
        let source = "def subsets(nums):\n    return [] if len(nums) != 2 else [[nums[2]]]";
        let all = findings("subsets", "py", source);
        assert!(all[0].lines == [2] && all[0].words.contains("IndexError"), "{}", all[0].words);
    }
}

#[test]
fn a_whole_program_is_told_of_a_missing_undo() {
    if is_installed("py") {
        let desk = Desk::new();
        desk.write(
            "problems/orders/problem.toml",
            "format = 1\ntitle = 'Orders'\nkind = 'program'\n",
        );
        desk.write("problems/orders/cases/3.in", "3\n").write("problems/orders/cases/3.ans", "6\n");
        let source = "n = int(input())
used = [False] * n
def count(placed):
    if placed == n: return 1
    ways = 0
    for i in range(n):
        if not used[i]:
            used[i] = True
            ways += count(placed + 1)
    return ways
print(count(0))";
        let report = why(&desk, "orders", &unsearchable("py", source));
        assert_eq!(report["findings"][0]["kind"], "missing-undo", "{report}");
    }
}

#[test]
#[ignore = "slow: each search does all its work"]
fn drafts_with_a_wrong_idea_are_told_nothing_false() {
    if !is_installed("py") {
        return;
    }
    let counts_a_set = "def numTilePossibilities(tiles):
    words = set()
    def build(start, word):
        if word:
            words.add(word)
        for at in range(start, len(tiles)):
            build(at + 1, word + tiles[at])
    build(0, '')
    return len(words)
";
    let works_in_any_order = "def combinationSum2(candidates, target):
    found = set()
    def pick(at, left, taken):
        if left == 0:
            found.add(tuple(sorted(taken)))
        elif at < len(candidates) and left > 0:
            pick(at + 1, left, taken)
            pick(at + 1, left - candidates[at], taken + [candidates[at]])
    pick(0, target, [])
    return [list(each) for each in found]
";
    let removes_too_many = "def removeInvalidParentheses(s):
    found = set()
    def go(at, kept, depth):
        if at == len(s):
            if depth == 0:
                found.add(kept)
        elif depth >= 0:
            go(at + 1, kept + s[at], depth + (s[at] == '(') - (s[at] == ')'))
            if s[at] in '()':
                go(at + 1, kept, depth)
    go(0, '', 0)
    return list(found)
";
    for (problem, draft, false_claim) in [
        ("letter-tiles", counts_a_set, "not undone"),
        ("combination-sum-2", works_in_any_order, "nothing sorts it"),
        ("remove-invalid-parentheses", removes_too_many, "only the start of"),
    ] {
        let findings = why(&Desk::new(), problem, draft)["findings"].to_string();
        assert!(findings.contains("lesson") && !findings.contains(false_claim), "{findings}");
    }
}

#[test]
fn a_search_that_finds_too_little_is_shown_the_lines_that_decide_what_it_finds() {
    let one_way_only = "def count_arrangement(n):
    def suits(number, position):
        return number % position == 0
    def place(position, left):
        if not left:
            return 1
        total = 0
        for number in left:
            if suits(number, position):
                total += place(position + 1, left - {number})
        return total
    return place(1, set(range(1, n + 1)))";
    let said = ["gets its choices at line 8, and tests them at lines 3 and 5"];
    first_is("beautiful-arrangement", ("py", one_way_only), "answer-shape", &[3, 5, 8], &said);
}

#[test]
#[ignore = "slow: the search does all its work"]
fn a_cause_that_a_trace_shows_does_not_wait_for_a_search_that_gets_nowhere() {
    if is_installed("py") {
        let desk = desk_for("matchsticks");
        let whole = why(&desk, "copy", SHORTEST_SIDE_FIRST);
        assert_eq!(whole["findings"][0]["kind"], "greedy-choice", "{whole}");
        // `hint` ends the search once the first finding is known, so it has to arrive at the same one.
        let fresh = desk.write("again.py", format!("{SHORTEST_SIDE_FIRST}\n"));
        fresh.kata(&["hint", "copy", "again.py"]).says("only recursive call");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_breadth_first_search_that_counts_one_too_many_is_not_called_greedy() {
    if is_installed("py") {
        let source = "def min_turns(maze):
    queue, seen = deque([(0, 0, None, 0)]), {(0, 0)}
    while queue:
        r, c, facing, turns = queue.popleft()
        if r == len(maze) - 1 and c == len(maze[0]) - 1:
            return turns
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            y, x = r + step[0], c + step[1]
            if 0 <= y < len(maze) and 0 <= x < len(maze[0]) and maze[y][x] == 0 and (y, x) not in seen:
                seen.add((y, x))
                if step == facing:
                    queue.append((y, x, step, turns))
                else:
                    queue.append((y, x, step, turns + 1))
    return -1";
        let all = findings("min-turns", "py", source);
        assert!(!all.is_empty() && all.iter().all(|it| it.kind != "greedy-choice"));
    }
}
