//! The edits of code that disagrees with itself, which the search pursues even if no answer improves.

use super::*;

const WALK: &str = "\
def walks(grid):
    rows, cols = len(grid), len(grid[0])
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    def go(r, c, left):
        if r < 0 or c < 0 or r >= rows or c >= cols or seen[r - c]:
            return 0
        seen[r - c] = True
        ways = go(r + 1, c, left - 1) + go(r - 1, c, left - 1) + go(r, c + 1, left - 1) + go(r, c - 1, left - 1)
        seen[r - c] = False
        return ways
    seen = [False] * (rows + cols)
    return go(0, 0, rows)
";

#[test]
fn an_odd_one_out_is_among_the_first_edits() {
    for (right, wrong, slip) in [
        ("(0, -1)]", "(0, 1)]", Slip::RepeatedStep),
        ("go(r, c - 1,", "go(r, c + 1,", Slip::RepeatedStep),
        ("go(r, c - 1,", "go(r - 1, c - 1,", Slip::OddStep),
        ("= False\n", "= True\n", Slip::RepeatedChoice),
        ("[r - c] = False", "[c - r] = False", Slip::OddIndex),
        ("r < 0", "r <= 0", Slip::OddBound),
        ("c >= cols", "c > cols", Slip::OddBound),
        ("c >= cols", "c >= rows", Slip::SameForBothAxes),
    ] {
        let text = WALK.replace(right, wrong);
        let found = edits(&parse(&text), ALL, &Cancel::default());
        let mends = found.iter().find(|edit| spliced(&text, &edit.splices) == WALK);
        let edit = mends.unwrap_or_else(|| panic!("no edit gives back {right:?}"));
        assert!(edit.slip == slip && edit.cost <= 24, "{edit:?}");
    }
    let in_right_code = edits(&parse(WALK), ALL, &Cancel::default());
    assert!(!in_right_code.iter().any(Edit::is_plainly_due));
}

#[test]
fn an_edge_that_is_added_twice_and_a_total_that_is_overwritten_are_likely_slips() {
    let right = "\
def weigh(edges, links):
    total = 0
    for a, b in edges:
        links[a].append(b)
        links[b].append(a)
        total += a
    return total
";
    for (old, new, slip) in [
        ("links[b].append(a)", "links[a].append(b)", Slip::WrittenTwice),
        ("+=", "=", Slip::KeepsLast),
    ] {
        let text = right.replace(old, new);
        let found = edits(&parse(&text), ALL, &Cancel::default());
        let edit = found.iter().find(|edit| spliced(&text, &edit.splices) == right).unwrap();
        assert!(edit.slip == slip && edit.cost <= 20, "{edit:?}");
    }
}

#[test]
fn a_list_that_is_passed_by_value_and_only_added_to_is_plainly_at_fault() {
    let cpp = Language::named("cpp").unwrap().grammar;
    let is_plain = |body: &str| {
        let text = format!("void go(int n, vector<int> out) {{ {body} if (n) go(n - 1, out); }}");
        let found = edits(&Tree::parse(cpp, &text), ALL, &Cancel::default());
        found.iter().any(|edit| edit.slip == Slip::WorksOnCopy && edit.is_plainly_due())
    };
    assert!(is_plain("out.push_back(n);"));
    assert!(!is_plain("out.push_back(n); all.push_back(out);"));
}

/// The files that the plainly due edits give, each with its slip.
fn due_in(language: &str, text: &str) -> Vec<(Slip, String)> {
    let tree = Tree::parse(Language::named(language).unwrap().grammar, text);
    let found = edits(&tree, ALL, &Cancel::default()).into_iter().filter(Edit::is_plainly_due);
    found.map(|edit| (edit.slip, spliced(text, &edit.splices))).collect()
}

const KINGS: &str = "\
class Solution {
    int[] dx = {1, 0, -1, 0}, dy = {0, 1, 0, -1};
    boolean isTaken(int r, int c) { return board[r][c] > 0; }
    boolean place(int cell, int rows, int cols) {
        if (cell == rows * cols) return true;
        int r = cell / cols, c = cell % cols;
        int top = r - r % 3;
        int left = c - c % 3;
        if (isTaken(r - 1, c - 1) || isTaken(r - 1, c + 1)) return place(cell + 1, rows, cols);
        for (int m = 0; m < 4; m++) {
            int nx = top + dx[m], ny = left + dy[m];
            if (isTaken(nx, ny) && isTaken(r, c)) return true;
        }
        return false;
    }
}
";

#[test]
fn a_row_and_a_column_that_are_mixed_up_are_plainly_due() {
    for (right, wrong, slip) in [
        ("c - c % 3", "c - r % 3", Slip::SameForBothAxes),
        ("dy[m]", "dx[m]", Slip::SameForBothAxes),
        ("cell / cols", "cell / rows", Slip::OddDivisor),
        ("isTaken(r, c))", "isTaken(c, r))", Slip::ColumnFirst),
        ("r - 1, c + 1", "r - 1, c - 1", Slip::WrittenTwice),
        ("return false", "return true", Slip::OneResult),
    ] {
        let due = due_in("java", &KINGS.replace(right, wrong));
        assert!(due.contains(&(slip, KINGS.to_owned())), "{wrong}: {due:?}");
    }
    assert_eq!(due_in("java", KINGS), []);
}

#[test]
fn the_odd_sign_of_a_chained_comparison_is_plainly_due() {
    let right = "def f(r, c, R, C):\n    if 0 <= r < R and 0 <= c < C:\n        return 1\n";
    for (old, new) in [("0 <= c", "0 < c"), ("r < R", "r <= R")] {
        assert_eq!(due_in("py", &right.replace(old, new)), [(Slip::OddBound, right.to_owned())]);
    }
}

#[test]
fn every_array_that_is_used_as_a_key_is_changed_at_once() {
    let wrong = "function f(r, c, s) { s.add([r, c]); f(...[r, c]); s.delete([r, c]); }";
    let right = wrong.replace("([r, c])", "([r, c].join())");
    assert_eq!(due_in("js", wrong), [(Slip::ArrayAsKey, right)]);
}

#[test]
fn right_code_that_only_looks_odd_has_nothing_plainly_due() {
    for (language, text) in [
        ("py", "def go(i, a):\n    global t\n    t ^= a[i]\n    go(i + 1, a)\n    t ^= a[i]\n"),
        (
            "py",
            "def f(n):\n    if n == 0:\n        return True\n    if f(n - 1):\n        return True\n",
        ),
        ("py", "def f(g, i, j):\n    return g[i][j] == g[j][i]\n"),
        (
            "js",
            "function f(row, col, qs) { return qs.every((qCol, qRow) => qCol + qRow > row + col); }",
        ),
        (
            "cpp",
            "void hop(int x, int y, int n) { b[x][y] = 1; for (int m = 0; m < 8; m++) { \
             int nx = x + dx[m], ny = y + dy[m]; if (nx < n && ny < n && !b[nx][ny]) hop(nx, ny, n); } \
             b[x][y] = 0; }",
        ),
    ] {
        assert_eq!(due_in(language, text), [], "{text}");
    }
}
