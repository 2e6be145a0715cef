//! The ways that people write recursion in each language, all of which `kata trace` must follow.

use crate::toolchains::{is_installed, twice_over};

fn extension(file: &str) -> &str {
    file.rsplit('.').next().unwrap()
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
#[ignore = "medium: it takes seconds, and runs in CI"]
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
#[ignore = "medium: it takes seconds, and runs in CI"]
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
