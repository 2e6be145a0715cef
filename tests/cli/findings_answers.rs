//! What `kata why` reads from wrong answers: their shape, and the rule that they break.

use crate::observed::{desk_for, findings, first_is, unsearchable};
use crate::support::Desk;
use crate::toolchains::is_installed;

const SUBSETS: &str = "[list(c) for k in range(len(nums) + 1) for c in combinations(nums, k)]";

#[test]
fn what_all_wrong_lists_share_is_said_with_the_smallest_input() {
    let rows = [
        (
            "2 * right",
            "every answer appears exactly twice. On nums=[0], it gives [[], [0], [], [0]]",
        ),
        ("right[1:]", "only the empty answer is missing"),
        (
            "[s for s in right if nums[-1] not in s]",
            "every missing answer holds the last value of `nums`",
        ),
        ("right + [s[::-1] for s in right if len(s) > 1]", "is a right one in another order"),
    ];
    for (answer, phrase) in rows {
        let source = format!("def subsets(nums):\n    right = {SUBSETS}\n    return {answer}");
        first_is("subsets", ("py", &source), "answer-shape", &[], &[phrase]);
    }
}

#[test]
fn a_count_is_told_how_far_off_it_is() {
    let rows = [
        ("2 * n + 1", "exactly 1 too large"),
        ("6 * n", "3 times the right answer"),
        ("n * n + 2 * n + 1", "too large, and never"),
    ];
    for (answer, phrase) in rows.into_iter().filter(|_| is_installed("py")) {
        let source = unsearchable("py", &format!("def double(n):\n    return {answer}"));
        Desk::with_double().write("my.py", source).kata(&["why", "double", "my.py"]).says(phrase);
    }
}

#[test]
fn a_pattern_in_only_some_wrong_answers_says_how_many() {
    if is_installed("py") {
        let source = format!(
            "def subsets(nums):\n    right = {SUBSETS}\n    return right[1:] + [nums + [77]] * (len(nums) > 1)"
        );
        let words = &findings("subsets", "py", &source).pop().unwrap().words;
        assert!(
            words.contains("small inputs that it gets wrong, only the empty answer is missing"),
            "{words}"
        );
        assert!(words.contains(" of the ") && !words.contains("each of"), "{words}");
    }
}

#[test]
fn nothing_is_claimed_of_all_wrong_answers_that_holds_of_only_some() {
    if is_installed("py") {
        let source = format!(
            "def subsets(nums):\n    right = {SUBSETS}\n    return right[1:] if nums[0] % 2 else 2 * right"
        );
        assert!(findings("subsets", "py", &source).iter().all(|it| !it.words.contains("each of")));
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn two_queens_on_a_diagonal_are_named_and_drawn() {
    let source = "def solve_n_queens(n):
    out = []
    def go(cols):
        if len(cols) == n:
            out.append(['.' * c + 'Q' + '.' * (n - 1 - c) for c in cols])
        for c in range(n):
            if all(c != d and len(cols) - c != r - d for r, d in enumerate(cols)):
                go(cols + [c])
    go([])
    return out";
    let reason = "the queens at row 1, column 2 and row 2, column 1 share a diagonal";
    first_is(
        "n-queens-all",
        ("py", source),
        "broken-rule",
        &[4, 5, 7],
        &[reason, "On n=2", "stored it at line 5"],
    );
    if is_installed("py") {
        let desk = desk_for("n-queens-all");
        desk.write("my.py", unsearchable("py", source))
            .kata(&["why", "copy", "my.py"])
            .says("your answer 1 2 1 ·");
    }
}

#[test]
fn verify_holds_an_item_checker_to_the_right_answers() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let spec = "format = 1\ntitle = 'Up to'\nfunction = 'up_to'\nreturns = 'list<int>'\ncompare = 'any-order'
        [[params]]\nname = 'n'\ntype = 'int'\nrange = [1, 5]\n[[cases]]\ninput.n = 3\nexpect = [1, 2, 3]";
    desk.write("problems/up-to/problem.toml", spec);
    desk.write("solutions/up-to/reference.py", "def up_to(n): return list(range(1, n + 1))");
    desk.write(
        "problems/up-to/item_checker.py",
        "def check_item(n, item):\n    if item >= n: return 'it is too large'",
    );
    let run = desk.kata(&["verify", "up-to"]);
    run.says("it rejects 3, which is in the right answer to n=3: it is too large")
        .omits("not used");
    assert_ne!(run.code, 0);
    // It decides no verdict.
    desk.kata(&["check", "up-to", "solutions/up-to/reference.py"]).exits(0);
}

#[test]
#[ignore = "slow: no edit mends it, so the search does all its work"]
fn a_bad_index_is_shown_with_the_line_that_sets_it() {
    if is_installed("py") {
        let source = "def subsets(nums):\n    at = hash(tuple(nums))\n    return nums[at]\n";
        let desk = Desk::new();
        let run = desk.write("my.py", source).kata(&["why", "subsets", "my.py", "--fix"]);
        run.exits(1).says("my.py:2").says("It fails at line 3: IndexError");
        run.says("The index `at` is set at line 2.");
    }
}
