mod costs;
mod missing_parts;
mod oddities;

use super::{Edit, Phrases, Slip, Wanted, edits, index_origins};
use crate::process::Cancel;
use crate::program::Language;
use crate::syntax::{Tree, spliced};

const ALL: Wanted = Wanted { is_program: false, most_cost: u32::MAX };

fn parse(text: &str) -> Tree<'_> {
    Tree::parse(Language::named("py").unwrap().grammar, text)
}

const RIGHT: &str = "\
def sums(nums, target):
    nums.sort()
    out, path = [], []
    def go(start, left):
        if left == 0:
            out.append(path[:])
            return
        for i in range(start, len(nums)):
            if i > start and nums[i] == nums[i - 1]:
                continue
            if nums[i] > left:
                break
            path.append(nums[i])
            go(i + 1, left - nums[i])
            path.pop()
    go(0, target)
    return out
";

#[test]
fn each_slip_has_an_edit_that_takes_it_back_and_blames_its_line() {
    for (right, wrong, slip, line) in [
        ("path[:]", "path", Slip::StoresItself, 6),
        ("            path.pop()\n", "", Slip::MissingUndo, 13),
        ("            path.pop()\n", "        path.pop()\n", Slip::MisplacedUndo, 15),
        ("    nums.sort()\n", "", Slip::MissingSort, 2),
        ("i > start and", "i > 0 and", Slip::SkipsFirstChoice, 9),
        ("continue", "break", Slip::WrongJump, 10),
        ("go(i + 1,", "go(start + 1,", Slip::RecursiveArgument, 14),
        ("nums[i] > left", "nums[i] >= left", Slip::Boundary, 11),
        ("left - nums[i]", "left + nums[i]", Slip::Operator, 14),
        ("go(0, target)", "go(target, 0)", Slip::Swapped, 16),
        ("    return out\n", "", Slip::MissingReturn, 16),
    ] {
        let text = RIGHT.replace(right, wrong);
        let found = edits(&parse(&text), ALL, &Cancel::default());
        let mends = found.iter().find(|edit| spliced(&text, &edit.splices) == RIGHT);
        let edit = mends.unwrap_or_else(|| panic!("no edit gives back {right:?}"));
        let is_on_it =
            |span: &std::ops::Range<usize>| text[..span.start].matches('\n').count() + 1 == line;
        assert_eq!((edit.slip, edit.at_fault.iter().any(is_on_it)), (slip, true), "{edit:?}");
    }
}

#[test]
fn a_statement_that_begins_with_a_string_is_no_docstring() {
    let text = "def go(path, out):\n    \"\".join(go(path + [1], out))\n";
    let found = edits(&parse(text), ALL, &Cancel::default());
    let ends_with_call = |edit: &Edit| spliced(text, &edit.splices).ends_with("out))\n");
    assert!(!found.is_empty());
    assert!(found.iter().filter(|edit| edit.slip == Slip::MissingBaseCase).all(ends_with_call));
}

#[test]
fn edits_keep_the_line_endings_and_indentation_of_the_file() {
    let saved = |text: &str| text.replace("    ", "\t").replace('\n', "\r\n");
    let text = saved(&RIGHT.replace("            path.pop()\n", ""));
    let found = edits(&parse(&text), ALL, &Cancel::default());
    assert!(found.iter().any(|edit| spliced(&text, &edit.splices) == saved(RIGHT)));
}

#[test]
fn no_edit_brings_in_a_number_that_could_single_out_a_test() {
    for edit in edits(&parse(RIGHT), ALL, &Cancel::default()) {
        let text = spliced(RIGHT, &edit.splices);
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
        assert!(numbers.all(|number| number <= 2), "{edit:?}");
    }
}

#[test]
fn no_edit_deletes_a_statement_in_disguise() {
    let text = "def f(n):\n    steps = 0\n    steps += 1\n    return f(steps)\n";
    let found = edits(&parse(text), ALL, &Cancel::default());
    let edited: Vec<String> = found.iter().map(|edit| spliced(text, &edit.splices)).collect();
    assert!(edited.iter().any(|it| it.contains("steps += 2")));
    assert!(edited.iter().all(|it| !it.contains("steps += 0")));
}

#[test]
fn no_edit_moves_an_undo_in_front_of_the_call_that_it_follows() {
    for edit in edits(&parse(RIGHT), ALL, &Cancel::default()) {
        let text = spliced(RIGHT, &edit.splices);
        let is_moved_up = text.contains("pop()\n            path.append(nums[i])");
        assert!(!is_moved_up || edit.slip != Slip::MisplacedUndo, "{edit:?}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_gives_edits_within_it() {
    let whole = RIGHT.replace("left", "größe");
    for (end, _) in whole.char_indices().step_by(9) {
        let text = &whole[..end];
        for edit in edits(&parse(text), ALL, &Cancel::default()) {
            assert_ne!(spliced(text, &edit.splices), text);
            assert!(edit.at_fault.iter().all(|span| span.end <= text.len()));
        }
    }
}

/// The mistake whose edit turns `wrong` into `right`.
fn slip_in(language: &str, wrong: &str, right: &str) -> Option<Slip> {
    let tree = Tree::parse(Language::named(language).unwrap().grammar, wrong);
    let mut found = edits(&tree, ALL, &Cancel::default()).into_iter();
    found.find(|edit| spliced(wrong, &edit.splices) == right).map(|edit| edit.slip)
}

/// Go is the language with expression lists and pointer parameters.
fn slip_in_go(wrong: &str, right: &str) -> Option<Slip> {
    slip_in("go", wrong, right)
}

#[test]
fn an_edit_takes_away_a_variable_whose_last_use_it_removes() {
    let wrong = "func f(a []int) (s int) {\n\tm := len(a)\n\tn := m\n\tfor i, x := range a {\n\t\ts += i * n\n\t\ts -= x\n\t}\n\treturn\n}\n";
    let without_n = wrong.replace("\tm := len(a)\n\tn := m\n", "").replace("i * n", "i");
    assert_eq!(slip_in_go(wrong, &without_n), Some(Slip::ExtraPart));
    let without_x = wrong.replace("i, x", "i, _").replace("\t\ts -= x\n", "");
    assert_eq!(slip_in_go(wrong, &without_x), Some(Slip::ExtraStatement));
}

#[test]
fn a_parameter_that_is_assigned_to_becomes_a_pointer() {
    let wrong = "func f() (all []int) { g(3, all); return }\n\
                 func g(n int, all []int) { if n > 0 { all = append(all[:], n); g(n-1, all) } }\n";
    let right = "func f() (all []int) { g(3, &all); return }\n\
                 func g(n int, all *[]int) { if n > 0 { *all = append((*all)[:], n); g(n-1, all) } }\n";
    assert_eq!(slip_in_go(wrong, right), Some(Slip::WorksOnCopy));
}

#[test]
fn a_shared_array_and_a_hidden_variable_are_slips_of_their_own() {
    let wrong = "func f(a []int) (b []int) {\n\tfor _, x := range a {\n\t\tb := append(a, x)\n\t\tg(b)\n\t}\n\treturn\n}\n";
    assert_eq!(slip_in_go(wrong, &wrong.replace("b :=", "b =")), Some(Slip::Shadows));
    let copied = wrong.replace("append(a,", "append(slices.Clone(a),");
    assert_eq!(slip_in_go(wrong, &copied), Some(Slip::SharesArray));
}

#[test]
fn a_memo_whose_key_runs_together_gets_a_separator_and_no_sort() {
    let text = "\
def ways(nums, target):
    memo = {}
    def go(i, total):
        key = f'{i}{total}'
        if key in memo:
            return memo[key]
        memo[key] = int(total == target) if i == len(nums) else go(i + 1, total + nums[i]) + go(i + 1, total)
        return memo[key]
    return go(0, 0)
";
    let found = edits(&parse(text), ALL, &Cancel::default());
    assert!(found.iter().any(|edit| spliced(text, &edit.splices).contains("f'{i},{total}'")));
    assert!(found.iter().all(|edit| edit.slip != Slip::MissingSort || edit.cost > 60));
}

#[test]
fn less_usual_slips_have_edits_too() {
    for (extension, wrong, from, to) in [
        (
            "py",
            "def f(xs):\n    seen = {}\n    for x in xs:\n        seen[x] = 1\n",
            "= 1",
            "= seen.get(x, 0) + 1",
        ),
        (
            "py",
            "def f(node):\n    f(node.left)\n    f(node.left)\n",
            "(node.left)\n    f",
            "(node.right)\n    f",
        ),
        (
            "py",
            "def f(node):\n    f(node.left)\n",
            "    f(",
            "    if node is None:\n        return\n    f(",
        ),
        ("py", "def f(s, at):\n    return s[:at + 2]\n", "[:", "[at:"),
        (
            "py",
            "def f(a, i):\n    while a[i] == a[i + 1]:\n        i += 1\n",
            "while ",
            "while i + 1 < len(a) and ",
        ),
        ("js", "function f(i, left) {\n  f(i);\n}\n", "f(i);", "f(i, left - 1);"),
        ("java", "class S { int f(int[][] g) { return g.length; } }", "g.length", "g[0].length"),
        ("java", "class S { int m; void f(int n) { int m = n; } }", "int m = n", "m = n"),
        ("cpp", "int f(int n) { return 2 ^ n; }", "2 ^", "1 <<"),
    ] {
        let tree = Tree::parse(Language::named(extension).unwrap().grammar, wrong);
        let (found, right) = (edits(&tree, ALL, &Cancel::default()), wrong.replace(from, to));
        assert!(found.iter().any(|edit| spliced(wrong, &edit.splices) == right), "{right}");
    }
}

#[test]
fn an_edit_towards_a_known_solution_gets_cheaper_whatever_its_names() {
    let known = RIGHT.replace("nums", "pool").replace("go(", "extend(").replace("start", "first");
    let mut phrases = Phrases::default();
    phrases.learn(&parse(&known));
    let wrong = RIGHT.replace("go(i + 1,", "go(start + 1,");
    let tree = parse(&wrong);
    let mut found = edits(&tree, ALL, &Cancel::default());
    let cost = |found: &[Edit], text: &str| {
        found.iter().find(|edit| spliced(&wrong, &edit.splices) == text).unwrap().cost
    };
    let away = wrong.replace("left - nums[i]", "left + nums[i]");
    let before = [cost(&found, RIGHT), cost(&found, &away)];
    phrases.weigh(&tree, &mut found);
    assert!(cost(&found, RIGHT) < before[0]);
    assert!(cost(&found, &away) > before[1]);
}

#[test]
fn a_table_of_best_costs_is_given_no_undo() {
    let text = "def f(at, cost, best):\n    if best[at] <= cost:\n        return\n    best[at] = cost\n    f(at + 1, cost, best)\n";
    let found = edits(&parse(text), ALL, &Cancel::default());
    assert!(found.iter().all(|edit| edit.slip != Slip::MissingUndo));
}

#[test]
fn parsing_only_what_an_edit_changes_gives_the_same_tree() {
    let tree = parse(RIGHT);
    for edit in edits(&tree, Wanted { most_cost: 45, ..ALL }, &Cancel::default()) {
        let text = spliced(RIGHT, &edit.splices);
        let fresh = parse(&text);
        if !fresh.has_errors() {
            assert_eq!(tree.of_edited(&text).root().to_sexp(), fresh.root().to_sexp(), "{text}");
        }
    }
}

#[test]
fn a_total_that_is_the_answer_gets_no_undo() {
    let undoes = |result: &str| {
        let text = format!(
            "class S:\n    def f(self, xs):\n        self.total = 0\n        self.go(xs)\n        return {result}\n    \
             def go(self, xs):\n        self.total += xs[0]\n        self.go(xs[1:])\n"
        );
        edits(&parse(&text), ALL, &Cancel::default())
            .iter()
            .any(|edit| edit.slip == Slip::MissingUndo)
    };
    assert_eq!([undoes("self.total"), undoes("xs")], [false, true]);
}

#[test]
fn an_index_is_traced_to_its_line_unless_it_is_a_parameter() {
    assert_eq!(index_origins(&parse(RIGHT), 13), [("i", 8)]);
    let text =
        "def f(grid, r):\n    c = r + 1\n    row = grid[r]\n    return row[c] + grid[r][0]\n";
    assert_eq!(index_origins(&parse(text), 3), []);
    assert_eq!(index_origins(&parse(text), 4), [("c", 2)]);
}
