use super::{Edit, Phrases, Slip, Wanted, edits};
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
fn the_parts_that_a_draft_lacks_are_written_for_it() {
    // In each file, «old¦new» marks the change.
    let cases = [
        (
            "py",
            Slip::MissingBaseCase,
            "def f(n, k):\n  out = []\n  def go(at, path):\n    «¦if len(path) == k:\n      out.append(path[:])\n      return\n    »for x in range(at, n):\n      go(x + 1, path + [x])\n  go(0, [])\n  return out\n",
        ),
        (
            "cpp",
            Slip::MissingBaseCase,
            "bool go(int v, vector<int>& c) {\n  «¦if (v == c.size()) return true;\n  »for (int k = 0; k < 3; k++) {\n    if (c[v] < k && go(v + 1, c)) return true;\n  }\n  return false;\n}\n",
        ),
        (
            "js",
            Slip::MissingBaseCase,
            "function go(n, s, out) {\n  «¦if (s.length === n) {\n    out.push(s);\n    return;\n  }\n  »if (s.length < n) go(n, s + 'a', out);\n}\n",
        ),
        (
            "py",
            Slip::MissingMark,
            "def go(g, r, c):\n  if g[r][c] != 1: return 0\n  «return go(g, r + 1, c)¦saved = g[r][c]\n  g[r][c] = 0\n  result = go(g, r + 1, c)\n  g[r][c] = saved\n  return result»\n",
        ),
        (
            "java",
            Slip::MissingUndo,
            "class A { void go(StringBuilder s) {\n  go(s.append('('));«¦\n  s.deleteCharAt(s.length() - 1);»\n} }\n",
        ),
        (
            "py",
            Slip::ShortKey,
            "def go(i, left):\n  if «i¦(i, left)» in memo: return memo[«i¦(i, left)»]\n  memo[«i¦(i, left)»] = go(i + 1, left - a[i])\n  return memo[«i¦(i, left)»]\n",
        ),
        (
            "js",
            Slip::ShortKey,
            "function go(i, left) {\n  const key = «i¦[i, left].join()»;\n  if (memo.has(key)) return memo.get(key);\n  const ways = go(i + 1, left - 1);\n  memo.set(key, ways);\n  return ways;\n}\n",
        ),
        (
            "py",
            Slip::KeepsLast,
            "def f(n):\n  best = 0\n  for i in range(n):\n    best = «f(i)¦max(best, f(i))»\n  return best\n",
        ),
        (
            "java",
            Slip::AddsAlternatives,
            "class A { int f(int n) {\n  int a = f(n - 1);\n  int b = f(n - 2);\n  return n + «a + b¦Math.max(a, b)»;\n} }\n",
        ),
        (
            "py",
            Slip::LeadingZero,
            "def f(parts):\n  for p in parts:\n    if int(p) > 255«¦ or len(p) > 1 and p[0] == \"0\"»:\n      return False\n",
        ),
        (
            "js",
            Slip::NumberForText,
            "function f(b) {\n  for (let d = 1; d <= 9; d++) {\n    if (b[0] === '.' && ok(«d¦String(d)»)) b[0] = «d¦String(d)»;\n  }\n}\n",
        ),
        (
            "java",
            Slip::CharacterForDigit,
            "class A { String f(String s) { return KEYS[s.charAt(0)«¦ - '0'»]; } }\n",
        ),
        (
            "py",
            Slip::CountsFromOne,
            "def f(n, k):\n  out = []«¦\n  k -= 1»\n  out.append(k // n)\n",
        ),
        (
            "py",
            Slip::NeverStops,
            "def go(k, p):\n  if k == 9:\n    return«¦ True»\n  for d in ds:\n    p.append(d)\n    «go(k + 1, p)¦if go(k + 1, p):\n      return True»\n    p.pop()«¦\n  return False»\n",
        ),
        (
            "java",
            Slip::NeverStops,
            "class A { List<Integer> p; «void¦boolean» go(int k) {\n  if (k == 9) return«¦ true»;\n  p.add(k);\n  «go(k + 1);¦if (go(k + 1)) return true;»\n  p.remove(p.size() - 1);«¦\n  return false;»\n} }\n",
        ),
        (
            "py",
            Slip::SpareSeparator,
            "def go(s, text):\n  if not s: out.append(text«¦[:-2]»)\n  go(s[1:], text + s[0] + '->')\n",
        ),
        (
            "go",
            Slip::SpareSeparator,
            "func g(s, text string) {\n\tout = append(out, text«¦[1:]»)\n\tg(s[1:], text+\".\"+s[:1])\n}\n",
        ),
        (
            "java",
            Slip::OutOfRange,
            "class A { void go(String s, int i) {\n  for (int n = 1; n <= 3; n++) {\n    «¦if (i + n > s.length()) break;\n    »use(s.substring(i, i + n));\n  }\n} }\n",
        ),
        (
            "cpp",
            Slip::NegativeIndex,
            "void go(int r, int c, int n) {\n  if (d[r «¦+ n »- c]) return;\n  d[r «¦+ n »- c] = 1;\n}\n",
        ),
        (
            "c",
            Slip::NegativeIndex,
            "void go(int r, int c, int n) {\n  int at = r «¦+ n »- c;\n  d[at] = 1;\n}\n",
        ),
        (
            "java",
            Slip::RepeatedStep,
            "class A { int[] dr = {-1, 1, 0, 0}, dc = {0, 0, 1, «1¦-1»}; }\n",
        ),
        (
            "py",
            Slip::ReadsTooLate,
            "def go(g, r):\n  «g[r] = 0\n  here = g[r]¦here = g[r]\n  g[r] = 0»\n  return here\n",
        ),
        (
            "py",
            Slip::RecursiveArgument,
            "def go(r, way):\n  go(r + 1, way + 'D')\n  go(r - 1, way + '«D¦U»')\n",
        ),
        (
            "java",
            Slip::MissingTest,
            "class A { void go(String s, int at, List<String> p) {\n  if (p.size() == 4«¦ && at == s.length()») return;\n  for (int n = 1; at + n <= s.length(); n++) go(s, at + n, p);\n} }\n",
        ),
        (
            "go",
            Slip::MissingUndo,
            "func dig(g [][]int, r, c int) int {\n\there := g[r][c]\n\tg[r][c] = 0\n\tbest := dig(g, r+1, c)«¦\n\tg[r][c] = here»\n\treturn here + best\n}\n",
        ),
        ("py", Slip::StartsEmpty, "def f(graph):\n  path = [«¦0»]\n  return go(0, path)\n"),
        (
            "cpp",
            Slip::WrongCell,
            "bool f(int r, int c) {\n  for (int i = 0; i < r; i++) if («b[r][i]¦b[i][c]») return false;\n  return true;\n}\n",
        ),
        ("py", Slip::Constant, "def f(words):\n  return «\"\"¦\" \"».join(words)\n"),
    ];
    let missed = cases.into_iter().filter_map(|(language, slip, file)| {
        let side = |side: usize| -> String {
            let pieces = file.split(['«', '»']);
            pieces.map(|piece| piece.split('¦').nth(side).unwrap_or(piece)).collect()
        };
        let found = slip_in(language, &side(0), &side(1));
        (found != Some(slip)).then_some((slip, found, file))
    });
    assert_eq!(Vec::from_iter(missed), []);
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
        ("c >= cols", "c >= rows", Slip::Variable),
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
fn a_missing_part_of_the_method_has_an_edit() {
    for (slip, draft, old, new) in [
        (
            Slip::OneDiagonal,
            "def f(r, c, y, x):\n    return r - c != y - x\n",
            "- x",
            "- x and r + c != y + x",
        ),
        (Slip::WrittenTwice, "def f(a, b):\n    return [a - b, a - b]\n", ", a - b]", ", b - a]"),
        (Slip::AlwaysHolds, "def f(m, i, j):\n    return m != i or m != j\n", " or ", " and "),
        (Slip::MissingTest, "def f(a, b):\n    return a % b == 0\n", "0", "0 or b % a == 0"),
        (
            Slip::WrittenTwice,
            "def f(a, b):\n    a.add(1)\n    b.add(1)\n    f(a, b)\n    a.remove(1)\n    a.remove(1)\n    return\n",
            "a.remove(1)\n    return",
            "b.remove(1)\n    return",
        ),
        (
            Slip::UncheckedStart,
            "def f(maze, r):\n    if maze[r][r] == 1:\n        r += 1\n    return r\n",
            "r):\n",
            "r):\n    if maze[0][0] == 1:\n        return -1\n",
        ),
        (Slip::FindsAnywhere, "def f(s, w):\n    return w in s\n", "w in s", "s.startswith(w)"),
        (
            Slip::NotALeaf,
            "def f(t, n):\n    if n == 0:\n        return 1\n    return f(t.left, n) + f(t.right, n)\n",
            "n == 0",
            "n == 0 and t.left is None and t.right is None",
        ),
        (
            Slip::EarlyReturn,
            "def f(i, n):\n    if i > n:\n        return f(i, n + 1)\n    return f(i + 1, n)\n",
            "f(i + 1, n)",
            "max(f(i + 1, n), f(i, n + 1))",
        ),
    ] {
        let found = edits(&parse(draft), ALL, &Cancel::default());
        let mend = found.iter().find(|it| spliced(draft, &it.splices) == draft.replace(old, new));
        assert_eq!(mend.map(|it| it.slip), Some(slip), "{draft}");
    }
}

#[test]
fn a_table_of_best_costs_is_given_no_undo() {
    let text = "def f(at, cost, best):\n    if best[at] <= cost:\n        return\n    best[at] = cost\n    f(at + 1, cost, best)\n";
    let found = edits(&parse(text), ALL, &Cancel::default());
    assert!(found.iter().all(|edit| edit.slip != Slip::MissingUndo));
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
