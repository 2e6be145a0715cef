//! The ways that people write recursion in each language, all of which `kata trace` must follow.

use serde_json::{Value, json};

use crate::support::Desk;
use crate::toolchains::{is_installed, twice_over};

fn extension(file: &str) -> &str {
    file.rsplit('.').next().unwrap()
}

/// One search for queens. Each file has the call on line 5 and the base case's `return` on line 3.
const QUEENS: [(&str, &str); 9] = [
    (
        "my.rs",
        "fn total_n_queens(n: i32) -> i32 { go(n, &mut vec![]) }
        fn go(n: i32, cols: &mut Vec<i32>) -> i32 {
            if cols.len() == n as usize { return 1; }
            let mut total = 0;
            for c in 0..n { if safe(cols, c) { cols.push(c); total += go(n, cols); cols.pop(); } }
            total
        }
        fn safe(cols: &[i32], c: i32) -> bool { (1..).zip(cols.iter().rev()).all(|(up, o)| *o != c && (o - c).abs() != up) }",
    ),
    (
        "my.py",
        "def total_n_queens(n):
    def go():
        if len(cols) == n: return 1
        total = 0
        for c in filter(safe, range(n)): cols.append(c); total += go(); cols.pop()
        return total
    def safe(c): return all(o != c and abs(o - c) != len(cols) - r for r, o in enumerate(cols))
    cols = []
    return go()",
    ),
    (
        "my.java",
        "class Solution { List<Integer> cols = new ArrayList<>(); int n;
            int go() {
                if (cols.size() == n) return 1;
                int total = 0;
                for (int c = 0; c < n; c++) if (safe(c)) { cols.add(c); total += go(); cols.remove(cols.size() - 1); }
                return total;
            }
            boolean safe(int c) { for (int r = 0; r < cols.size(); r++) if (cols.get(r) == c || Math.abs(cols.get(r) - c) == cols.size() - r) return false; return true; }
            public int totalNQueens(int n) { this.n = n; return go(); } }",
    ),
    (
        "overloaded.java",
        "public int totalNQueens(int n) { return (int) totalNQueens(n, new Stack<>()); }
        static long totalNQueens(int n, Stack<Integer> cols) {
            if (cols.size() == n) return 1;
            long total = 0; next: for (int c = 0; c < n; c++) { for (int r = 0; r < cols.size(); r++) if (cols.get(r) == c || Math.abs(cols.get(r) - c) == cols.size() - r) continue next;
                cols.push(c); total += totalNQueens(n, cols); cols.pop(); }
            return total;
        }",
    ),
    (
        "my.js",
        "var totalNQueens = function (n) {
            const go = () => {
                if (cols.length === n) return 1
                let total = 0
                for (let c = 0; c < n; c++) if (safe(c)) { cols.push(c); total += go(); cols.pop() }
                return total
            }
            const cols = [], safe = c => cols.every((o, r) => o !== c && Math.abs(o - c) !== cols.length - r)
            return go()
        }",
    ),
    (
        "class.js",
        "class Solution { totalNQueens(n) { this.cols = []; return this.go(n); }
            go(n) { const { cols } = this;
                if (cols.length === n) return 1;
                let total = 0; next: for (let c = 0; c < n; c++) { for (const [r, o] of cols.entries()) if (o === c || Math.abs(o - c) === cols.length - r) continue next;
                    cols.push(c); total += this.go(n); cols.pop(); }
                return total;
            } }",
    ),
    (
        "method.cpp",
        "class Solution { vector<int> cols; public: int totalNQueens(int n) { return go(n); }
            int go(const int &n) {
                if (cols.size() == n) return 1;
                int total = 0;
                for (int c = 0; c < n; c++) if (safe(c)) { cols.push_back(c); total += go(n); cols.pop_back(); }
                return total;
            }
            bool safe(int c) const { int up = cols.size(); for (int o : cols) if (o == c || abs(o - c) == up--) return false; return true; } };",
    ),
    (
        "function.cpp",
        "int totalNQueens(int n) { vector<int> cols; bool unused[n]; auto safe = [&](int c) { int up = cols.size(); for (int o : cols) if (o == c || abs(o - c) == up--) return false; return true; };
            function<int()> go = [&]() { unused[0] = true;
                if (cols.size() == n) return 1;
                int total = 0;
                for (int c = 0; c < n; c++) if (safe(c)) { cols.push_back(c); total += go(); cols.pop_back(); }
                return total;
            };
            return go(); }",
    ),
    (
        "self.cpp",
        "int totalNQueens(int n) { vector<int> start;
            auto go = [&](auto &&self, vector<int> &cols) -> int {
                if (cols.size() == n) return 1;
                int total = 0; for (int c = 0; c < n; c++) { int up = cols.size(); bool ok = true; for (int o : cols) ok &= o != c & abs(o - c) != up--;
                    if (ok) cols.push_back(c), total += self(self, cols), cols.pop_back(); }
                return total;
            };
            return go(go, start); }",
    ),
];

fn page_data(desk: &Desk) -> Value {
    let page = desk.read("page.html");
    let json = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
#[ignore = "slow: it goes through every language"]
fn one_search_has_the_same_counts_values_and_lines_in_every_language() {
    for (file, source) in QUEENS.into_iter().filter(|(file, _)| is_installed(extension(file))) {
        let desk = Desk::new();
        desk.write(file, source);
        let trace = desk.json(&["trace", "n-queens-count", file, "n=9"], 0);
        assert_eq!(
            (&trace["answer"], &trace["recursive_calls"]),
            (&json!(352), &json!(8394)),
            "{file}"
        );
        assert_eq!(trace["calls_by_depth"], trace["reference_calls_by_depth"], "{file}");
        assert_eq!(
            (&trace["dead_ends"], &trace["observations"]),
            (&json!(2584), &json!([])),
            "{file}"
        );

        let run = desk.kata(&["trace", "n-queens-count", file, "n=4", "--html", "page.html"]);
        run.exits(0)
            .says("(cols=[1, 3, 0, 2]) → 1")
            .says("17 recursive calls, greatest depth 5, 4 dead ends");
        let data = page_data(&desk);
        let solution =
            data["calls"].as_array().unwrap().iter().find(|call| call[6] == "solution").unwrap();
        assert_eq!(
            [&solution[5], &solution[9], &solution[10]],
            [&json!("+2"), &json!(5), &json!(3)],
            "{file}"
        );
        assert_eq!(data["calls"][0][10], 6, "{file}");
        let cols =
            data["variables"].as_array().unwrap().iter().find(|it| it["name"] == "cols").unwrap();
        assert_eq!(cols["placement"]["size"], 4, "{file}");
    }
}

#[track_caller]
fn draws(file: &str, source: &str, trees: &[&str]) {
    if is_installed(extension(file)) {
        let run = twice_over().write(file, source).kata(&["trace", "double", file, "n=2"]);
        run.exits(0).says("✓ right on this input");
        trees.iter().fold(&run, |run, tree| run.says(tree));
    }
}

#[test]
fn every_shape_of_cpp_function_is_traced() {
    let source = r#"#include <bits/stdc++.h>
        #define int long long
        struct Board { int side; set<pair<int, char>> seen; int area() { return side; } };
        class Secret { int hidden = 0; };
        int marks[2]; const string word = "a\"b";
        constexpr int fixed(int k) { while (k > 1) k--; return k ? fixed(k - 1) : 0; }
        bool odd(int k);
        bool even(int k) { return k == 0 || odd(k - 1); }
        bool odd(int k) { return k != 0 && even(k - 1); }
        void mark(Board &b, Secret s, int k) { if (!k) return marks[0] = 0, void(); b.seen.insert({k, word[0]}); return mark(b, s, k - 1); }
        vector<int> listed(stack<int> s, int k) { if (!k) return {}; if (k > 5) return {1, 2}; s.push(k); return listed(s, k - 1); }
        unique_ptr<int> owned(int k) { auto p = make_unique<int>(k); if (k) owned(k - 1); return p; }
        template <class T> T same(T t, int k) { return k ? same(t, k - 1) : t; }
        void thrown(int k) { if (!k) throw 1; thrown(k - 1); }
        int twiceOver(int n) {
            Board b{3, {}}; mark(b, {}, 1); even(2); listed({}, 1); owned(1); same(map<int, bool>{{1, true}}, 1);
            try { thrown(1); } catch (...) {}
            int at = 0; do at++; while (at < n);
            return 2 * at + __LINE__ - 19 + array<int, fixed(3)>().size();
        }"#;
    let trees = [
        r#"mark(b.side=3, b.seen={}, s=_, k=1, marks=[0, 0], word="a\"b")"#,
        "even(k=2) → true └─ odd(k=1) → true",
        "listed(s=[], k=1) → [] └─ listed(s=[1], k=0)",
        "owned(k=1) └─ owned(k=0)",
        "same(t={1: true}, k=1) → {1: true}",
        "thrown(k=1) raised └─ thrown(k=0) raised",
    ];
    draws("my.cpp", source, &trees);
}

#[test]
fn every_shape_of_java_function_is_traced() {
    let source = r#"class Solution {
        enum Side { LEFT } static class Walk { StringBuilder text = new StringBuilder(); Side side = Side.LEFT; }
        static char[][] grid = {{'a'}};
        IntUnaryOperator down = k -> k == 0 ? 0 : this.down.applyAsInt(k - 1);
        void walk(Walk w, int k) { if (k == 0) return; w.text.append(grid[0][0]); walk(w, k - 1); w.text.setLength(0); }
        char letter(int k) { if (k == 0) return 0; return letter(k - 1); }
        <T> Map<T, Long> map(T t, int... ks) { return ks.length > 0 ? map(t) : new HashMap<>(); }
        boolean even(int k) { return k == 0 || odd(k - 1); }
        boolean odd(int k) { while (true) { return k != 0 && even(k - 1); } }
        public int twiceOver(int n) throws Exception {
            Thread deep = new Thread(() -> walk(new Walk(), 1)); deep.start(); deep.join();
            for (int i = 0; i < n; i++);
            down.applyAsInt(1); letter(1); map(0.5, 7); even(2);
            return 2 * n;
        } }"#;
    let trees = [
        r#"walk(w.text="", w.side=LEFT, k=1, grid=[['a']]) └─ walk(w.text="a", k=0)"#,
        "down(k=1) → 0 └─ down(k=0) → 0",
        "letter(k=1) └─ letter(k=0)",
        "map(t=0.5, ks=[7]) → {} └─ map(ks=[]) → {}",
        "even(k=2) → true └─ odd(k=1) → true",
    ];
    draws("my.java", source, &trees);
}

#[test]
fn every_shape_of_javascript_function_is_traced() {
    let source = r#"const remembered = (f) => f;
        const down = remembered((k) => (k ? down(k - 1) : null))
        function* walk(k, { seen }) { if (k) { seen.add(k); yield* walk(k - 1, { seen }); seen.delete(k); } yield k; }
        const even = (k) => k === 0 || odd(k - 1), odd = (k) => k !== 0 && even(k - 1);
        function sloppy(k) { if (!k) return
            else sloppy(k - 1, trail, { get trap() { throw 1; } }); }
        export function twiceOver(n) {
            trail = { a: 1n }; down(1); [...walk(1, { seen: new Set() })]; even(2); sloppy(1);
            (function named(f, ...rest) { rest.length || named(f, "x"); })(Math.max);
            let at = 0; do at++; while (at < n)
            return 2 * at;
        }"#;
    let trees = [
        "down(k=1) → null └─ down(k=0) → null",
        "walk(k=1, seen={}) └─ walk(k=0, seen + 1)",
        "even(k=2) → true └─ odd(k=1) → true",
        r#"sloppy(k=1, trail={"a": 1}) └─ sloppy(k=0)"#,
        r#"named(rest=[]) └─ named(rest=["x"])"#,
    ];
    draws("my.js", source, &trees);
}

#[test]
fn a_board_of_a_rust_enum_is_still_a_board() {
    let source = "#[derive(Debug, Clone)] enum Cell { Free, Taken }
        fn go(board: &mut Vec<Vec<Cell>>, k: usize) -> Option<u8> {
            match k { 0 => None, _ => { board[0][1] = Cell::Taken; let r = go(board, k - 1); board[0][1] = Cell::Free; Some(r? + 1) } }
        }
        fn twice_over(n: i32) -> i32 { go(&mut vec![vec![Cell::Free; 2]], 1); 'l: loop { break 'l 2 * n } }";
    draws(
        "my.rs",
        source,
        &["go(board=[[Free, Free]], k=1) → None └─ go(board[0][1]=Taken, k=0) → None"],
    );
}
