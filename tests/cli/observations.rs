//! What `trace`, `check` and `why` say of a search: its slips, its repeats, its size and its time-outs.

use serde_json::{Value, json};

use crate::support::{Desk, Run};
use crate::toolchains::{is_installed, twice_over};

fn kinds(trace: &Value) -> Vec<&str> {
    let observations = trace["observations"].as_array().unwrap();
    observations.iter().map(|observation| observation["kind"].as_str().unwrap()).collect()
}

fn python(problem: &str, source: &str, input: &[&str]) -> Value {
    Desk::new().write("my.py", source).json(&[&["trace", problem, "my.py"], input].concat(), 0)
}

const UNPRUNED_QUEENS: &str = "
def total_n_queens(n):
    q = []
    def ok(): return all(q[i] != q[j] and abs(q[i] - q[j]) != j - i for i in range(n) for j in range(i + 1, n))
    def go(r):
        if r == n: return int(ok())
        t = 0
        for c in range(n):
            q.append(c); t += go(r + 1); q.pop()
        return t
    return go(0)";

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn memoising_is_not_advised_where_it_would_give_wrong_answers() {
    if !is_installed("py") {
        return;
    }
    let from_path = "
def combination_sum(candidates, target):
    out, path = [], []
    def go(i, left):
        if left == 0: return out.append(path[:])
        if left < 0 or i == len(candidates): return
        path.append(candidates[i]); go(i, left - candidates[i]); path.pop()
        go(i + 1, left)
    go(0, target)
    return out";
    let changes_results = "
def combination_sum(candidates, target):
    def go(i, left):
        if left <= 0 or i == len(candidates): return [[]] if left == 0 else []
        taken = go(i, left - candidates[i])
        for way in taken: way.append(candidates[i])
        return taken + go(i + 1, left)
    return go(0, target)";
    let counts_outside = "
def find_target_sum_ways(nums, target):
    ways = 0
    def go(i, total):
        nonlocal ways
        if i == len(nums):
            ways += total == target
            return False
        return go(i + 1, total + nums[i]) or go(i + 1, total - nums[i])
    go(0, 0)
    return ways";
    let rows = [
        ("n-queens-count", UNPRUNED_QUEENS, &["n=3"][..]),
        ("n-queens-count", UNPRUNED_QUEENS, &["n=6"]),
        ("combination-sum", from_path, &["candidates=2,4,6", "target=16"]),
        ("combination-sum", from_path, &["candidates=2,4,6", "target=25"]),
        ("combination-sum", changes_results, &["candidates=2,4,6", "target=24"]),
        ("target-sum", counts_outside, &["nums=1,1,1,1,1,1", "target=2"]),
        ("target-sum", counts_outside, &["nums=1,1,1,1,1,1", "target=1"]),
    ];
    for (problem, source, input) in rows {
        let trace = python(problem, source, input);
        assert_eq!((&trace["verdict"], kinds(&trace)), (&json!("accepted"), vec![]), "{source}");
    }
}

#[test]
fn state_that_the_tracer_cannot_see_rules_memoising_out() {
    let rows = [
        ("my.rs", "thread_local!(static SEEN: std::cell::Cell<i32> = 0.into());
            fn ways(k: i32) -> i32 { SEEN.set(SEEN.get() + 1); if k < 2 { 1 } else { ways(k - 1) + ways(k - 2) } }
            fn twice_over(n: i32) -> i32 { ways(n); 2 * n }"),
        ("my.cpp", "int ways(int k) { static int seen; seen++; return k < 2 ? 1 : ways(k - 1) + ways(k - 2); }
            int twiceOver(int n) { ways(n); return 2 * n; }"),
    ];
    for (file, source) in rows.into_iter().filter(|(file, _)| is_installed(&file[3..])) {
        let trace = twice_over().write(file, source).json(&["trace", "double", file, "n=10"], 0);
        assert_eq!((&trace["recursive_calls"], kinds(&trace)), (&json!(177), vec![]), "{file}");
    }
}

#[test]
fn stored_lists_that_are_one_object_are_pointed_out() {
    let rows = [
        ("my.py", "def subsets(nums):
    res, path = [], []
    def go(i):
        if i == len(nums): return res.append(path)
        path.append(nums[i]); go(i + 1); path.pop(); go(i + 1)
    go(0)
    return res"),
        ("my.js", "function subsets(nums) { const res = [];
            (function go(i, path) { if (i === nums.length) { res.push(path); return; }
                path.push(nums[i]); go(i + 1, path); path.pop(); go(i + 1, path); })(0, []);
            return res; }"),
        ("my.java", "List<List<Integer>> res = new ArrayList<>();
            void go(int[] nums, int i, List<Integer> path) { if (i == nums.length) { res.add(path); return; }
                path.add(nums[i]); go(nums, i + 1, path); path.remove(path.size() - 1); go(nums, i + 1, path); }
            List<List<Integer>> subsets(int[] nums) { go(nums, 0, new ArrayList<>()); return res; }"),
    ];
    for (file, source) in rows.into_iter().filter(|(file, _)| is_installed(&file[3..])) {
        let desk = Desk::new();
        let trace = desk.write(file, source).json(&["trace", "subsets", file, "nums=1,2"], 0);
        assert_eq!(kinds(&trace), ["missing-copy"], "{file}");
        let message = trace["observations"][0]["message"].as_str().unwrap();
        assert!(
            message.starts_with("The 4 lists stored in res are one object, path itself"),
            "{message}"
        );
    }
}

#[test]
fn a_buffer_that_is_written_over_needs_no_undo_but_flags_and_swaps_do() {
    if !is_installed("py") {
        return;
    }
    let rows = [
        ("if not used[i]: used[i] = 1; path[k] = nums[i]; go(k + 1); used[i] = 0", vec![]),
        ("if not used[i]: used[i] = 1; path[k] = nums[i]; go(k + 1)", vec!["missing-undo"]),
        ("if i >= k: path[k], path[i] = path[i], path[k]; go(k + 1)", vec!["missing-undo"]),
    ];
    for (step, expected) in rows {
        let source = format!(
            "def permute(nums):
    res, path, used = [], nums[:], [0] * len(nums)
    def go(k):
        if k == len(nums): res.append(path[:])
        for i in range(len(nums)):
            {step}
    go(0)
    return res[1:]"
        );
        assert_eq!(kinds(&python("permutations", &source, &["nums=4,5,6"])), expected, "{step}");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_growing_list_of_answers_costs_no_calls_and_dead_ends_are_exact_or_unsaid() {
    if !is_installed("py") {
        return;
    }
    let source = "
def permute(nums):
    res, path = [], []
    def go():
        if len(path) == len(nums): res.append(path[:])
        for x in nums:
            if x not in path: path.append(x); go(); path.pop()
    go()
    return res";
    let desk = Desk::new();
    let trace = |nums| {
        desk.write("my.py", source).kata(&[
            "trace",
            "permutations",
            "my.py",
            nums,
            "--html",
            "page.html",
        ])
    };
    trace("nums=1,2,3,4,5,6").says("1,957 recursive calls, greatest depth 7, 0 dead ends");
    assert!(!desk.read("page.html").contains("The replay holds"));
    trace("nums=1,2,3,4,5,6,7").says("13,700 recursive calls").omits("dead end");
}

#[test]
fn another_files_counterexample_is_not_traced() {
    let desk = Desk::with_double();
    desk.write("wrong.rs", "fn double(n: i32) -> i32 { 2 * n + (n == 9) as i32 }");
    desk.write("other.rs", "fn double(n: i32) -> i32 { 2 * n }");
    let kata =
        |line: &[&str]| Run::of(desk.command(line).env("KATA_CACHE_DIR", desk.path("cache")));
    kata(&["check", "double", "wrong.rs"]).exits(1);
    kata(&["trace", "double", "other.rs"]).says("on the case").omits("n = 9");
    kata(&["trace", "double", "wrong.rs"]).says("on the last counterexample of this file n = 9");
}

#[test]
fn a_loop_that_forgets_to_advance_is_told_from_the_recursion_inside_it() {
    let source = "fn go(i: i32, n: i32) -> i32 { let (mut j, mut sum) = (i, 0);
        while j < n.min(2) { sum ^= go(j + 1, n); if n != 3 { j += 1; } } sum }
        fn double(n: i32) -> i32 { 2 * n + std::hint::black_box(go(0, n)) }";
    let run = Desk::with_double().report("double", source);
    run.exits(1).says("It looks like an endless loop. On n=3, the loop at line 2 ran");
    run.says("2 │ while j < n.min(2)").omits("needs more pruning");
}

#[test]
fn a_loop_that_hangs_on_a_large_case_is_shown_on_an_easier_input() {
    let source = "fn double(n: i32) -> i32 { while std::hint::black_box(n) > 8 {} 2 * n }";
    let report = Desk::with_double().judge("double", source, "time-limit");
    assert_eq!(
        (&report["counterexample"]["input"]["n"], &report["time_out"]["input"]["n"]),
        (&json!(50), &json!(9))
    );
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn a_slow_search_is_shown_on_an_input_that_it_finishes() {
    let source = "fn total_n_queens(n: i32) -> i32 { go(n, &mut vec![]) }
        fn go(n: i32, q: &mut Vec<i32>) -> i32 {
            let apart = |i: usize, j: usize| q[i] != q[j] && (q[i] - q[j]).abs() != (i - j) as i32;
            if q.len() == n as usize { return (0..q.len()).all(|i| (0..i).all(|j| apart(i, j))) as i32; }
            let mut total = 0;
            for c in 0..n { q.push(c); total += go(n, q); q.pop(); }
            total
        }";
    let desk = Desk::new();
    let report =
        desk.write("my.rs", source).json(&["check", "n-queens-count", "my.rs", "--challenge"], 1);
    let time_out = &report["time_out"];
    let n = time_out["input"]["n"].as_u64().unwrap();
    assert_eq!(time_out["calls"], (n.pow(n as u32 + 1) - 1) / (n - 1));
    assert_eq!(time_out["reference_calls"], [54, 153, 552, 2057][n as usize - 5]);
    let message = time_out["message"].as_str().unwrap();
    assert!(message.contains("`q` holds some value twice"), "{message}");
    assert!(!message.contains("excess"), "{message}");
    assert!(message.contains("late pruning") && !message.contains("emoise"), "{message}");
}

#[test]
#[ignore = "slow: it waits for time limits"]
fn a_search_that_repeats_itself_is_told_so() {
    let desk = Desk::with_double();
    let source =
        "fn ways(k: i32) -> i32 { if k < 2 { 1 } else { std::hint::black_box(ways(k - 1)) & ways(k - 2) } }
        fn double(n: i32) -> i32 { 2 * n + std::hint::black_box(ways(n)) / 2 }";
    let reference = "fn down(k: i32) -> i32 { if k <= 0 { 0 } else { down(k - 1) } }
        pub fn double(n: i32) -> i32 { 2 * n + down(n) }";
    desk.write("solutions/double/reference.rs", reference);
    desk.report("double", source)
        .exits(1)
        .says("It looks like repeated work")
        .says("Memoise it on k");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_pass_with_many_times_the_calls_is_told_after_the_verdict_and_only_in_check() {
    let wasteful = "fn generate_parenthesis(n: i32) -> Vec<String> { let mut all = vec![]; go(n, String::new(), &mut all); all }
        fn go(n: i32, s: String, all: &mut Vec<String>) {
            if s.len() < 2 * n as usize { for c in [\"(\", \")\"] { go(n, s.clone() + c, all); } return; }
            let open = s.bytes().try_fold(0u32, |open, c| if c == b'(' { Some(open + 1) } else { open.checked_sub(1) });
            if open == Some(0) { all.push(s); }
        }";
    let desk = Desk::new();
    let run = desk.report("generate-parentheses", wasteful);
    run.exits(0).says("far more work").says("you made 131,071 calls, the reference 6,917");
    desk.write("class/ada/generate-parentheses.rs", wasteful);
    desk.kata(&["grade", "class", "--no-sandbox"]).exits(0).omits("far more work");
    let reference = crate::support::repository_file("solutions/generate-parentheses/reference.rs");
    desk.report("generate-parentheses", &reference).exits(0).omits("far more work");
}
