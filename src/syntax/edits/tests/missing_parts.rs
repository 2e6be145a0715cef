//! The edits that write code which a draft lacks.

use super::*;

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
fn a_total_that_is_not_passed_on_gets_its_parameter() {
    let wrong = "def go(i, total, a):\n    return go(i + 1, a[i], a)\n";
    for right in ["total + a[i]", "max(total, a[i])"] {
        let right = wrong.replace("a[i]", right);
        assert_eq!(slip_in("py", wrong, &right), Some(Slip::RecursiveArgument));
    }
}
