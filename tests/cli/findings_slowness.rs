//! The advice on a slow search is only what its runs show.

use crate::observed::first_is;
use crate::support::Desk;
use crate::toolchains::is_installed;

const NEVER_PRUNES: &str = "def can_partition_k_subsets(nums, k):
    if sum(nums) % k: return False
    target, b = sum(nums) // k, [0] * k
    def go(i):
        if i == len(nums): return all(x == target for x in b)
        for j in range(k):
            b[j] += nums[i]
            if go(i + 1): return True
            b[j] -= nums[i]
        return False
    return go(0)";
const ADVICE: &str = "Turn back as soon as some value in `b` is more than `target`.";

#[test]
fn a_search_that_never_checks_its_limit_is_told_which_and_not_to_memoise() {
    if is_installed("py") {
        let desk = Desk::new();
        let arguments = ["trace", "k-equal-subsets", "my.py", "nums=2,2,2,2,1,1,1,1", "k=4"];
        desk.write("my.py", NEVER_PRUNES).kata(&arguments).says(ADVICE).omits("Repeated work");
    }
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn why_points_at_the_choice_that_should_be_pruned() {
    first_is("k-equal-subsets", ("py", NEVER_PRUNES), "too-slow", &[7], &[ADVICE]);
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn why_points_at_an_endless_loop() {
    let source = "def subsets(nums):\n    i = 0\n    while i < len(nums):\n        pass";
    first_is("subsets", ("py", source), "too-slow", &[3], &["endless loop"]);
}

#[test]
fn the_usual_take_or_skip_search_is_not_scolded() {
    if is_installed("py") {
        let source = "def combination_sum(candidates, target):
    out = []
    def go(i, path, total):
        if total == target: return out.append(path)
        if total > target or i == len(candidates): return
        go(i, path + [candidates[i]], total + candidates[i])
        go(i + 1, path, total)
    go(0, [], 0)
    return out";
        let desk = Desk::new();
        let run = desk.write("my.py", source).kata(&["check", "combination-sum", "my.py"]);
        run.exits(0).omits("more work").omits("pruning");
    }
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn a_search_that_tests_only_at_the_end_is_told_so_though_the_reference_stops_at_once() {
    let source = "def makesquare(matchsticks):
    def go(i, a, b, c, d):
        if i == len(matchsticks): return a == b == c == d
        m, j = matchsticks[i], i + 1
        return go(j, a + m, b, c, d) or go(j, a, b + m, c, d) or go(j, a, b, c + m, d) or go(j, a, b, c, d + m)
    return go(0, 0, 0, 0, 0)";
    first_is("matchsticks", ("py", source), "too-slow", &[5], &["Test each choice as it is made"]);
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_search_that_tests_each_choice_is_not_told_to() {
    if is_installed("py") {
        let source = "def exact_cover(matrix):
    masks = [sum(cell << c for c, cell in enumerate(row)) for row in matrix]
    def go(row, covered, chosen):
        if covered == (1 << len(matrix[0])) - 1: return chosen
        if row == len(masks): return None
        if covered & masks[row] == 0:
            found = go(row + 1, covered | masks[row], chosen + [row])
            if found is not None: return found
        return go(row + 1, covered, chosen)
    return go(0, 0, [])";
        let desk = Desk::new();
        let run = desk.write("my.py", source).kata(&["check", "exact-cover", "my.py"]);
        run.exits(0).omits("Test each choice");
    }
}
