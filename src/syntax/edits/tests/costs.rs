//! The usual slips have cheap edits, and edits that nobody means are costly or are not made.

use super::*;

/// The slip and the cost of the edit that replaces `old` with `new` everywhere.
fn edit_of(language: &str, text: &str, old: &str, new: &str) -> Option<(Slip, u32)> {
    assert!(text.contains(old), "{old}");
    let tree = Tree::parse(Language::named(language).unwrap().grammar, text);
    let mut found = edits(&tree, ALL, &Cancel::default()).into_iter();
    let edit = found.find(|edit| spliced(text, &edit.splices) == text.replace(old, new))?;
    Some((edit.slip, edit.cost))
}

const PATHS: &str = "\
def paths(node, path, out):
    path.append(node.val)
    if not node.left:
        out.append(path[:])
        return
    paths(node.left, path, out)
    path.pop()
";

const GOLD: &str = "\
def dig(grid, r, c):
    gold = grid[r][c]
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        gold += dig(grid, r + dr, c + dc)
    return gold
";

const QUEENS: &str = "\
void go(int r, int n, vector<bool>& taken) {
    for (int c = 0; c < n; c++) {
        if (taken[abs(r - c)]) continue;
        taken[abs(r - c)] = true;
        go(r + 1, n, taken);
        taken[abs(r - c)] = false;
    }
}
";

#[test]
fn a_usual_slip_has_a_cheap_edit() {
    let palindrome = "class A { boolean f(StringBuilder sb) { return sb.equals(sb.reverse()); } }";
    let sentences =
        "def f(word, rests, out):\n    for rest in rests:\n        out.append(word + ' ' + rest)\n";
    let signs = "def f(total, last, x):\n    f(total - x, x, 0)\n";
    let moves = "def f():\n    return [('L', 0, 1), ('R', 0, -1)]\n";
    let cases =
        format!("def f(s, i):\n{}\n", "    s[i] = s[i].lower()\n    f(s, i + 1)\n".repeat(2));
    let zero =
        "def f(piece):\n    if piece[0] == \"0\":\n        return 0\n    return int(piece)\n";
    for (language, text, old, new, slip) in [
        ("py", PATHS, "        return\n", "        path.pop()\n        return\n", Slip::SkipsUndo),
        (
            "py",
            GOLD,
            "+= dig(grid, r + dr, c + dc)",
            "= max(gold, grid[r][c] + dig(grid, r + dr, c + dc))",
            Slip::AddsAlternatives,
        ),
        ("cpp", QUEENS, "abs(r - c)", "r + n - c", Slip::DropsSign),
        (
            "java",
            palindrome,
            "sb.equals(sb.reverse())",
            "sb.toString().equals(sb.reverse().toString())",
            Slip::ReversesItself,
        ),
        ("py", sentences, "word + ' ' + rest", "(word + ' ' + rest).strip()", Slip::SpareSeparator),
        ("py", signs, ", x, 0", ", -x, 0", Slip::RecursiveArgument),
        ("py", moves, "'L', 0, 1), ('R'", "'R', 0, 1), ('L'", Slip::WrongSide),
        ("py", zero, "if piece", "if len(piece) > 1 and piece", Slip::MissingTest),
        (
            "py",
            &cases,
            "s[i].lower()\n    f(s, i + 1)\n\n",
            "s[i].upper()\n    f(s, i + 1)\n\n",
            Slip::WrongCall,
        ),
        ("py", "def f(a):\n    a.sort()\n", "sort()", "sort(reverse=True)", Slip::SortOrder),
    ] {
        let found = edit_of(language, text, old, new);
        assert!(found.is_some_and(|it| it.0 == slip && it.1 <= 36), "{new}: {found:?}");
    }
}

#[test]
fn an_undo_that_matches_its_choice_is_costly_to_move_or_delete() {
    let undo = "            path.pop()\n";
    for (new, slip) in [("        path.pop()\n", Slip::MisplacedUndo), ("", Slip::ExtraUndo)] {
        let found = edit_of("py", RIGHT, undo, new);
        assert!(found.is_some_and(|it| it.0 == slip && it.1 > 50), "{found:?}");
    }
}

#[test]
fn a_direction_is_never_replaced_by_a_variable() {
    assert_eq!(edit_of("py", GOLD, "[(0, 1)", "[(r, 1)"), None);
    assert!(edit_of("py", GOLD, "[(0, 1)", "[(1, 1)").is_some());
}

#[test]
fn no_edit_uses_the_counter_of_a_loop_after_that_loop() {
    let tree = Tree::parse(Language::named("cpp").unwrap().grammar, QUEENS);
    let loop_end = QUEENS.rfind("    }").unwrap() + "    }".len();
    let found = edits(&tree, ALL, &Cancel::default());
    let after = found.iter().flat_map(|edit| &edit.splices).filter(|it| it.range.start >= loop_end);
    let codes = Vec::from_iter(after.map(|it| &it.text));
    assert!(!codes.is_empty() && codes.iter().all(|code| !code.contains("r - c")), "{codes:?}");
}

#[test]
fn a_test_is_narrowed_to_keep_an_index_in_range_only_if_its_statement_uses_that_index() {
    let text = "def f(word, k, r):\n    if r < 0:\n        return False\n    return word[k]\n";
    let narrowed = edit_of("py", text, "r < 0", "k < len(word) and r < 0");
    assert!(narrowed.is_none_or(|(slip, _)| slip != Slip::OutOfRange), "{narrowed:?}");
    assert_eq!(
        edit_of("py", text, "r < 0", "r < 0 or k >= len(word)").unwrap().0,
        Slip::OutOfRange
    );
}

#[test]
fn an_if_becomes_an_elif_only_after_another_if() {
    let text = "def f(a, b):\n    if a:\n        g()\n    if b:\n        h()\n";
    assert_eq!(edit_of("py", text, "if a", "elif a"), None);
    assert!(edit_of("py", text, "if b", "elif b").is_some());
}

#[test]
fn one_is_not_added_to_a_string_that_is_only_passed_on() {
    let text = "class A { char f(String word, int at) { return g(word, at); }
        char g(String w, int k) { return w.charAt(k); } }";
    assert_eq!(edit_of("java", text, "g(word,", "g(word + 1,"), None);
    assert!(edit_of("java", text, ", at)", ", at + 1)").is_some());
}

#[test]
fn a_test_for_an_answer_that_is_already_stored_is_not_called_a_test_of_a_choice() {
    let text = "\
function go(x, path, out) {
    if (x > 3) {
        out.push(x);
        return;
    }
    for (const y of [1, 2]) {
        path.push(y);
        go(x + y, path, out);
    }
}
";
    let slip_of = |test: &str| {
        let tree = Tree::parse(Language::named("js").unwrap().grammar, text);
        let mut found = edits(&tree, ALL, &Cancel::default()).into_iter();
        found.find(|it| it.splices.iter().any(|it| it.text.contains(test))).unwrap().slip
    };
    assert_eq!(slip_of("path.includes(y)"), Slip::ChosenAgain);
    assert_eq!(slip_of("out.includes(x)"), Slip::StoredAgain);
}
