//! What the replay page is told, held against the trace's own data for several ways of writing each classic.
//! tests/browser drives the page itself.

use serde_json::{Value, json};

use crate::support::{Desk, Run, repository_file};
use crate::toolchains::{is_installed, twice_over};

pub fn page_data(desk: &Desk) -> Value {
    let page = desk.read("page.html");
    let json = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

struct Replay {
    data: Value,
    run: Run,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Of a file in tests/fixtures/replay, whose folder names the problem. Nothing if its language is not installed.
fn replay(fixture: &str, input: &[&str]) -> Option<Replay> {
    let (problem, file) = fixture.split_once('/').unwrap();
    let source = repository_file(&format!("tests/fixtures/replay/{fixture}"));
    Replay::of(&Desk::new(), problem, file, &source, input)
}

impl Replay {
    fn of(desk: &Desk, problem: &str, file: &str, source: &str, input: &[&str]) -> Option<Replay> {
        is_installed(file.rsplit('.').next().unwrap()).then(|| {
            let arguments = [&["trace", problem, file, "--html", "page.html"], input].concat();
            let run = desk.write(file, source).kata(&arguments);
            run.exits(0);
            let replay = Replay { data: page_data(desk), run };
            replay.assert_agrees_with_itself(file);
            replay
        })
    }

    fn calls(&self) -> &[Value] {
        list(&self.data["calls"])
    }

    fn steps(&self) -> &[Value] {
        list(&self.data["steps"])
    }

    fn edges(&self) -> Vec<&str> {
        self.calls().iter().map(|call| call[5].as_str().unwrap()).collect()
    }

    fn marked(&self, mark: &str) -> Vec<usize> {
        (0..self.calls().len()).filter(|at| self.calls()[*at][6] == mark).collect()
    }

    fn entry(&self, call: usize) -> &Value {
        self.steps().iter().find(|step| step[0] == call).unwrap()
    }

    fn value(&self, step: &Value, variable: &Value) -> &Value {
        let pair = list(&step[2]).iter().find(|pair| pair[0] == *variable).unwrap();
        &self.data["values"][number(&pair[1])]
    }

    /// The words of each move that has this verb and starts with `name`.
    fn moves(&self, verb: &str, name: &str) -> Vec<&str> {
        let all = self.steps().iter().flat_map(|step| list(&step[5])).filter(|it| it[1] == verb);
        all.map(|it| it[3].as_str().unwrap()).filter(|words| words.starts_with(name)).collect()
    }

    /// The cells of the first overlay as a call begins.
    fn cells(&self, call: usize) -> &Value {
        &self.data["values"][number(&self.entry(call)[3][0])]["cells"]
    }

    /// Each variable's value at the step after a crash, by its name.
    fn at_the_end(&self) -> Value {
        let named = |pair: &Value| {
            let name = self.data["variables"][number(&pair[0])]["name"].as_str().unwrap();
            (name, self.data["values"][number(&pair[1])].clone())
        };
        list(&self.data["ending"]["state"]).iter().map(named).collect()
    }

    /// A choice leads into a call, nothing is undone as a call begins, and what a move adds is there.
    fn assert_agrees_with_itself(&self, file: &str) {
        for pair in self.steps().windows(2) {
            let (is_first_call, step) = (pair[0][1] == false && pair[1][1] == false, &pair[1]);
            for made in list(&step[5]) {
                assert!(made[1] != "choose" || step[1] == false, "{file}: {step}");
                assert!(made[1] != "undo" || !is_first_call, "{file}: {step}");
                let (value, item) = (self.value(step, &made[0]), &made[5]);
                if made[2] == "+" && item.is_string() && value["list"].is_array() {
                    assert_eq!(value["list"][number(&made[4][0])], *item, "{file}: {step}");
                }
            }
        }
    }
}

#[track_caller]
fn assert_each_call_is_chosen_and_undone(fixture: &str, input: &str, variable: &str) {
    let Some(replay) = replay(fixture, &[input]) else { return };
    let counts = ["choose", "undo"].map(|verb| replay.moves(verb, variable).len());
    assert_eq!(counts, [replay.calls().len() - 1; 2], "{fixture}");
    assert_eq!(replay.moves("other", ""), [""; 0], "{fixture}");
    assert_eq!(replay.moves("keep", "found").len(), replay.marked("solution").len(), "{fixture}");
}

#[test]
fn a_choice_and_its_undo_are_told_apart_whichever_way_the_value_moves() {
    for (fixture, input, variable) in [
        ("subsets/shared.py", "nums=1,2,3", "path"),
        ("permutations/pool.py", "nums=1,2,3", "nums"),
        ("permutations/counter.py", "nums=1,2,3", "used"),
        ("generate-parentheses/shared_string.py", "n=3", "text"),
        ("n-queens-all/growing_rows.py", "n=4", "rows"),
    ] {
        assert_each_call_is_chosen_and_undone(fixture, input, variable);
    }
    let Some(flags) = replay("subsets/flags.py", &["nums=1,2"]) else { return };
    assert_eq!(
        flags.moves("undo", ""),
        ["taken[1] = False", "taken[0] = False", "taken[1] = False"]
    );
    let copied = replay("subsets/copied.py", &["nums=1,2"]).unwrap();
    assert_eq!(copied.moves("choose", ""), ["path + 2", "path + 1", "path + 2"]);
    assert_eq!(copied.moves("undo", ""), [""; 0]);
}

#[test]
fn taking_from_a_set_inside_a_list_is_an_undo() {
    let board = "board=53..7..../6..195.../.98....6./859761423/426853791/713924856/961537284/287419635/345286179";
    let Some(replay) = replay("sudoku/sets_in_lists.py", &[board]) else { return };
    let [chosen, undone] = ["choose", "undo"].map(|verb| replay.moves(verb, "rows["));
    assert!(chosen.iter().all(|it| it.contains('+')) && undone.iter().all(|it| it.contains('−')));
    assert!(!undone.is_empty());
    assert_eq!(chosen.len() - undone.len(), board.matches('.').count());
}

#[track_caller]
fn assert_every_slot_is_shown(fixture: &str) {
    let Some(replay) = replay(fixture, &["n=4"]) else { return };
    let chosen: Vec<String> =
        replay.moves("choose", "").iter().map(|it| it.replace(' ', "")).collect();
    assert_eq!(chosen, replay.edges()[1..], "{fixture}");
    assert_eq!(chosen[..4], ["pos[0]=0", "pos[1]=2", "pos[1]=3", "pos[2]=1"], "{fixture}");
    assert_eq!(replay.moves("undo", ""), [""; 0], "{fixture}");
    assert_eq!(
        *replay.cells(replay.marked("solution")[0]),
        json!([[0, 1], [1, 3], [2, 0], [3, 2]])
    );
    replay.run.says("├─ place(row=1, pos[0]=0)");
}

#[test]
fn a_choice_is_shown_even_if_its_slot_held_that_value() {
    assert_every_slot_is_shown("n-queens-count/slots.py");
    let Some(swaps) = replay("permutations/swaps.py", &["nums=1,2"]) else { return };
    assert_eq!(swaps.edges(), ["", "nums[0]=1", "nums[1]=2", "nums[0]=2", "nums[1]=1"]);
}

#[test]
fn queens_are_drawn_the_way_that_the_code_places_them() {
    let (by_row, by_column) =
        (json!([[0, 1], [1, 3], [2, 0], [3, 2]]), json!([[1, 0], [3, 1], [0, 2], [2, 3]]));
    for (file, caption, cells) in [
        ("by_column.py", "queens: a row for each column", &by_column),
        ("sets.py", "cols: a column for each row", &by_row),
        ("flags.py", "used: a row for each column", &by_column),
        ("masks.py", "cols: a column for each row", &by_row),
        ("unnamed.py", "q: one row or column for each choice", &by_row),
    ] {
        let Some(replay) = replay(&format!("n-queens-count/{file}"), &["n=4"]) else { return };
        assert_eq!(replay.data["overlays"][0]["caption"], caption);
        assert_eq!(replay.cells(replay.marked("solution")[0]), cells, "{file}");
    }
    let flags = replay("n-queens-count/flags.py", &["n=4"]).unwrap();
    assert_eq!(flags.edges()[1..3], ["used[0]", "used[2]"]);
    // No name tells here, but the answer does.
    let answered = replay("n-queens/unnamed.py", &["n=4"]).unwrap();
    assert_eq!(*answered.cells(answered.marked("solution")[0]), by_column);
    for file in ["growing_rows.py", "replaced_rows.py"] {
        let replay = replay(&format!("n-queens-all/{file}"), &["n=4"]).unwrap();
        let board = list(&replay.data["variables"]).iter().position(|it| it["board"].is_object());
        let rows = &replay.value(replay.entry(replay.marked("solution")[0]), &json!(board))["grid"];
        let columns = list(rows).iter().map(|row| list(row).iter().position(|cell| cell == "Q"));
        assert_eq!(json!(Vec::from_iter(columns.enumerate())), by_row, "{file}");
    }
}

#[track_caller]
fn assert_visited_cells_spell_the_word(fixture: &str) {
    let Some(replay) = replay(fixture, &["board=ABC/XYD", "word=BCD"]) else { return };
    assert_eq!(
        *replay.cells(replay.marked("solution")[0]),
        json!([[0, 1], [0, 2], [1, 2]]),
        "{fixture}"
    );
    assert_eq!(replay.data["overlays"][0]["beneath"][1], json!(["X", "Y", "D"]));
}

#[test]
fn a_set_of_cells_is_drawn_on_the_grid_whichever_coordinate_comes_first() {
    assert_visited_cells_spell_the_word("word-search/visited.py");
    assert_visited_cells_spell_the_word("word-search/x_and_y.py");
}

#[test]
fn an_unsigned_index_that_steps_off_the_board_is_still_a_cell() {
    let source = repository_file("solutions/maximum-gold/reference.rs");
    let replay = Replay::of(&Desk::new(), "maximum-gold", "my.rs", &source, &["grid=[[1]]"]);
    let Some(replay) = replay else { return };
    let mut edges = replay.edges();
    edges.sort_unstable();
    assert_eq!(edges, ["(-1,0)", "(0,-1)", "(0,0)", "(0,1)", "(1,0)"]);
}

/// The values repeat, so only a node's identity tells where a call is.
#[track_caller]
fn assert_walks_the_input_tree(replay: Option<Replay>) {
    let Some(replay) = replay else { return };
    let on_nodes = replay.calls().iter().filter(|call| call[12] != json!([]));
    let walk: Vec<Value> = on_nodes.map(|call| json!([call[12][0][1], call[5], call[6]])).collect();
    let expected =
        json!([[0, "5", ""], [1, "4", ""], [3, "4", "solution"], [2, "4", ""], [4, "1", "dead"]]);
    assert_eq!(json!(walk), expected, "{}", replay.run.stdout);
    replay.run.says("=TreeNode(4)").says("1 dead end").omits("RefCell");
}

const TREE: [&str; 2] = ["root=[5,4,4,4,null,null,1]", "target_sum=13"];

#[test]
fn each_call_of_a_walk_is_at_its_own_node_and_a_missing_child_is_no_dead_end() {
    assert_walks_the_input_tree(replay("path-sum-2/shared.py", &TREE));
    assert_walks_the_input_tree(replay("path-sum-2/returned.py", &TREE));
    let reference = repository_file("solutions/path-sum-2/reference.rs");
    assert_walks_the_input_tree(Replay::of(&Desk::new(), "path-sum-2", "my.rs", &reference, &TREE));
}

#[test]
#[ignore = "slow: it goes through every language"]
fn every_tracer_shows_nodes_strings_slots_and_cells_alike() {
    for file in ["shared.java", "shared.cpp", "shared.js", "copied.go", "buffer.c"] {
        assert_walks_the_input_tree(replay(&format!("path-sum-2/{file}"), &TREE));
    }
    let node = repository_file("languages/rust/harness/tree_node.rs");
    let own = repository_file("solutions/path-sum-2/reference.rs")
        .replace("use kata::TreeNode;", &node[node.find("#[derive").unwrap()..]);
    assert_walks_the_input_tree(Replay::of(&Desk::new(), "path-sum-2", "my.rs", &own, &TREE));
    for file in ["builder.java", "shared_string.cpp"] {
        assert_each_call_is_chosen_and_undone(
            &format!("generate-parentheses/{file}"),
            "n=3",
            "text",
        );
    }
    assert_every_slot_is_shown("n-queens-count/slots.js");
    assert_every_slot_is_shown("n-queens-count/slots.c");
    assert_visited_cells_spell_the_word("word-search/keys.js");
}

/// Each looks for leaf 7,000 of 8,192 in a full binary tree, far past the calls that are all recorded.
const LATE_FINDS: [(&str, &str); 7] = [
    (
        "my.py",
        "def go(k): return k == 15192 or k < 8192 and (go(2 * k) or go(2 * k + 1))\ndef twice_over(n): return 2 * n * go(1)",
    ),
    (
        "my.rs",
        "fn go(k: i32) -> bool { k == 15192 || k < 8192 && (go(2 * k) || go(2 * k + 1)) }\nfn twice_over(n: i32) -> i32 { 2 * n * go(1) as i32 }",
    ),
    (
        "my.js",
        "function go(k) { return k == 15192 || k < 8192 && (go(2 * k) || go(2 * k + 1)); }\nfunction twiceOver(n) { return 2 * n * go(1); }",
    ),
    (
        "my.c",
        "bool go(int k) { return k == 15192 || (k < 8192 && (go(2 * k) || go(2 * k + 1))); }\nint twiceOver(int n) { return 2 * n * go(1); }",
    ),
    (
        "my.cpp",
        "bool go(int k) { return k == 15192 || (k < 8192 && (go(2 * k) || go(2 * k + 1))); }\nint twiceOver(int n) { return 2 * n * go(1); }",
    ),
    (
        "my.go",
        "func try(k int) bool { return k == 15192 || k < 8192 && (try(2*k) || try(2*k+1)) }\nfunc twiceOver(n int) int { try(1); return 2 * n }",
    ),
    (
        "my.java",
        "class Solution { boolean go(int k) { return k == 15192 || k < 8192 && (go(2 * k) || go(2 * k + 1)); }\nint twiceOver(int n) { go(1); return 2 * n; } }",
    ),
];

#[track_caller]
fn assert_records_the_late_find(file: &str, source: &str) {
    let Some(replay) = Replay::of(&twice_over(), "double", file, source, &["n=2"]) else { return };
    let [found] = replay.marked("solution")[..] else { panic!("{source}\n{}", replay.run.stdout) };
    assert_eq!(
        (replay.edges()[found], &replay.calls()[found][1]),
        ("k=15192", &json!(14)),
        "{source}"
    );
    let unrecorded: usize = replay.steps().iter().map(|step| number(&step[4])).sum();
    assert!(unrecorded > 0);
    assert_eq!(unrecorded + replay.calls().len(), 1 + number(&replay.calls()[0][7]), "{source}");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn the_way_to_a_late_answer_or_crash_is_recorded_and_every_other_call_is_accounted_for() {
    assert_records_the_late_find(LATE_FINDS[0].0, LATE_FINDS[0].1);
    let silent = "found = []
def go(k):
    if k == 15192: found.append([k])
    if k < 8192 and not found: go(2 * k); found or go(2 * k + 1)
def twice_over(n): go(1); return n * 2 * len(found)";
    let (desk, crashing) =
        (twice_over(), LATE_FINDS[0].1.replace("k == 15192", "1 // (k - 15192) > 1"));
    let Some(crash) = Replay::of(&desk, "double", "my.py", &crashing, &["n=2"]) else { return };
    assert_eq!(crash.edges()[number(&crash.data["ending"]["inside"])], "k=15192");
    let silent = Replay::of(&desk, "double", "my.py", silent, &["n=2", "--depth=14"]).unwrap();
    silent.run.says("go(k=15192").says("calls not recorded").omits("--depth unfolds");
}

#[test]
#[ignore = "slow: it goes through every language"]
fn every_tracer_records_the_way_to_a_late_answer() {
    LATE_FINDS.iter().for_each(|(file, source)| assert_records_the_late_find(file, source));
}

#[test]
fn a_crash_is_at_its_own_line_and_a_leftover_is_flagged_from_the_return_that_leaves_it() {
    let Some(crash) = replay("n-queens-count/crash.py", &["n=4"]) else { return };
    let ending = ["kind", "line", "inside", "unrecorded"].map(|key| &crash.data["ending"][key]);
    assert_eq!(json!(ending), json!(["crash", 5, 4, 0]));
    let slip = replay("word-search/no_undo.py", &["board=AAB/AXX", "word=AAAB"]).unwrap();
    let leftovers = list(&slip.data["leftovers"]);
    assert_eq!(
        json!(Vec::from_iter(leftovers.iter().map(|it| &it[0][6]))),
        json!([[1, 0], [0, 1], [0, 0]])
    );
    let step = &slip.steps()[number(&leftovers[0][1])];
    assert_eq!((&slip.calls()[number(&step[0])][8], &step[1]), (&json!([1, 0]), &json!(true)));
    slip.run.says("2 [A]X X");
}

/// The Python fixture subsets/crash.py with one piece of it replaced.
fn subsets_with(old: &str, new: &str, input: &str) -> Option<Replay> {
    let source = repository_file("tests/fixtures/replay/subsets/crash.py").replace(old, new);
    Replay::of(&Desk::new(), "subsets", "my.py", &source, &[input])
}

#[test]
fn answers_found_before_a_crash_stay_marked() {
    let Some(crash) = replay("subsets/crash.py", &["nums=1,2,3"]) else { return };
    assert_eq!(crash.marked("solution"), [0, 1, 2, 3]);
    crash.run.says("unfinished  found + [1, 2]");
    // Here no call returns, and the last one is not seen to add anything.
    let early = subsets_with("len(nums))", "len(nums) + 1)", "nums=1,2,3").unwrap();
    assert_eq!(early.marked("solution"), [0, 1, 2]);
    assert_eq!(early.moves("choose", ""), ["path + 1", "path + 2", "path + 3"]);
}

#[test]
fn the_step_of_a_crash_shows_nothing_of_a_call_that_has_returned() {
    let Some(inside) = replay("subsets/crash.py", &["nums=1,2,3"]) else { return };
    let state = inside.at_the_end();
    assert_eq!(json!([state["start"], state["path"]["list"]]), json!(["2", ["1", "2", "3"]]));
    let after = subsets_with("return found", "return found[9]", "nums=0").unwrap();
    let state = after.at_the_end();
    assert_eq!(json!([state["start"], state["found"]["list"]]), json!([null, ["[]", "[0]"]]));
}

#[track_caller]
fn assert_each_edge_is_one_bracket(fixture: &str) {
    let Some(replay) = replay(fixture, &["n=2"]) else { return };
    assert_eq!(replay.edges(), ["", "+(", "+(", "+)", "+)", "+)"], "{fixture}");
    assert_eq!(replay.moves("choose", "text").len(), 5, "{fixture}");
}

#[test]
fn an_edge_leaves_out_what_earlier_branches_did_not_undo() {
    assert_each_edge_is_one_bracket("generate-parentheses/no_undo.py");
    let Some(list) = subsets_with("path.pop(nums[i])", "pass", "nums=1,2,3") else { return };
    assert_eq!(list.edges(), ["", "+1", "+2", "+3", "+3", "+2", "+3", "+3"]);
    let cells = replay("word-search/no_undo.py", &["board=AAB/AXX", "word=AAAB"]).unwrap();
    assert!(cells.edges().iter().all(|edge| edge.starts_with('(')), "{:?}", cells.edges());
}

#[test]
#[ignore = "slow: it compiles Java"]
fn a_builder_without_its_undo_is_labelled_as_a_string_is() {
    assert_each_edge_is_one_bracket("generate-parentheses/no_undo.java");
}

#[test]
fn an_append_is_a_choice_even_after_the_undo_of_an_equal_item() {
    let Some(replay) = subsets_with("pop(nums[i])", "pop()", "nums=1,2") else { return };
    assert_eq!(replay.moves("choose", ""), ["path + 1", "path + 2", "path + 2"]);
    let equal = subsets_with("append(nums[i])", "append(0)", "nums=0,-1").unwrap();
    assert_eq!(equal.moves("choose", ""), ["path + 0"; 3]);
    assert_eq!(equal.moves("undo", ""), ["path − 0"; 3]);
}

#[test]
fn the_verdict_shows_code_without_its_backticks() {
    let (desk, source) = (Desk::new(), "def subsets(nums): return [[]]");
    if Replay::of(&desk, "subsets", "my.py", source, &["nums=1"]).is_some() {
        let page = desk.read("page.html");
        let header = &page[page.find("<header>").unwrap()..page.find("</header>").unwrap()];
        assert!(
            header.contains("<code>[1]</code> is missing") && !header.contains('`'),
            "{header}"
        );
    }
}

#[test]
fn the_heading_and_a_kept_board_are_written_as_the_language_would() {
    for (file, nothing) in [("shared.py", "None"), ("shared.js", "null")] {
        let source = repository_file(&format!("tests/fixtures/replay/path-sum-2/{file}"));
        let desk = Desk::new();
        if Replay::of(&desk, "path-sum-2", file, &source, &TREE).is_some() {
            let heading = format!("root = [5, 4, 4, 4, {nothing}, {nothing}, 1]");
            assert!(desk.read("page.html").contains(&heading), "{file}");
        }
    }
    let Some(queens) = replay("n-queens-all/growing_rows.py", &["n=4"]) else { return };
    assert_eq!(queens.moves("keep", "")[0], "found + ['.Q..', '...Q', 'Q...', '..Q.']");
}
