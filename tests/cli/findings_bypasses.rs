//! The repairs that `kata why` must not offer, since they go round the learner's own method.

use serde_json::{Value, json};

use crate::findings_repairs::{PATIENT, lines, why};
use crate::support::Desk;
use crate::toolchains::is_installed;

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
#[ignore = "slow: it uses up the whole search"]
fn an_edit_that_leaves_many_inputs_wrong_is_not_stated_as_a_fact() {
    if !is_installed("js") {
        return;
    }
    let like_subsets = "function findSubsequences(nums) {
  const found = [];
  nums.sort((a, b) => a - b);
  function go(start, path) {
    if (path.length >= 2) { found.push(path); return; }
    for (let i = start; i < nums.length; i++) {
      if (i > start && nums[i] === nums[i - 1]) continue;
      if (path.length > 0 && nums[i] < path[path.length - 1]) continue;
      go(i + 1, [...path, nums[i]]);
    }
  }
  go(0, []);
  return found;
}";
    let desk = Desk::new();
    let command = [&["why", "non-decreasing-subsequences", "my.js"][..], &PATIENT].concat();
    desk.write("my.js", like_subsets).kata(&command).exits(1).says("Probably: `");
}

#[test]
#[ignore = "slow: it uses up the whole search"]
fn a_filter_that_rejects_too_much_is_called_neither_off_by_one_nor_greedy() {
    if !is_installed("py") {
        return;
    }
    // With `== 1` this is right on the easiest inputs, but fails others that it gets right now.
    let refuses_a_lone_zero = "from itertools import permutations
def solveCryptarithm(words, result):
    rows = words + [result]
    letters = sorted(set(''.join(rows)))
    for digits in permutations(range(10), len(letters)):
        digit = dict(zip(letters, digits))
        if any(digit[row[0]] == 0 for row in rows):
            continue
        numbers = []
        for row in rows:
            number = 0
            for letter in row:
                number = number * 10 + digit[letter]
            numbers.append(number)
        if sum(numbers[:-1]) == numbers[-1]:
            return numbers
    return None
";
    let report = why(&Desk::new(), "cryptarithm", refuses_a_lone_zero);
    assert_eq!(report["verdict"], "wrong-answer");
    for falsehood in ["off by one", "commits to one choice"] {
        assert!(!report.to_string().contains(falsehood), "{report}");
    }
}
