//! What LeetCode supplies to a solution is there, or its absence is an error and no verdict.

use std::process::Command;

use crate::support::{Desk, Run, repository_file};
use crate::toolchains::{is_installed, program, twice_over};

#[track_caller]
fn accepts(extension: &str, sources: &[&str]) {
    let desk = twice_over();
    for source in sources.iter().filter(|_| is_installed(extension)) {
        desk.judge_file("double", &format!("my.{extension}"), source, "accepted");
    }
}

#[test]
fn python_has_the_whole_preamble() {
    accepts(
        "py",
        &[
            "def twiceOver(n):\n    both = [n, n]\n    shuffle(both)\n    setrecursionlimit(9999)\n    return min(maxsize, sub(sum(both), 0) * len(findall('a', StringIO('a').read())))",
            "class Solution:\n    def twiceOver(self, n):\n        both = lambda: json.loads(dumps([n, n]))\n        return timedelta(median_low(array.array('i', both()))).days * pow(2, 1, 5)",
            "gcd = gcd\ndef twiceOver(n: Optional[int]):\n    return gcd(2 * n, 0)",
            "def twiceOver(n):\n    return eval('add(n, n)')",
            "def mean(n): return n + n\nchoice = 0\ndef twiceOver(n):\n    return mean(n) + choice",
        ],
    );
    if is_installed("py") {
        let forgetful = "def twiceOver(n):\n    path.append(n)\n    return 2 * n";
        let report = twice_over().judge_file("double", "my.py", forgetful, "runtime-error");
        assert!(report["message"].as_str().unwrap().contains("'path' is not defined"));
    }
}

#[test]
fn java_has_pair_unless_the_file_has_its_own() {
    accepts(
        "java",
        &[
            "import javafx.util.Pair;\nclass Solution { int twiceOver(int n) { Set<Pair<Integer, String>> seen = ConcurrentHashMap.newKeySet();\n  for (int i : new int[] {n, n, n + 1}) seen.add(new Pair<>(i, null));\n  return seen.size() * new Pair<>(n, 0).getKey() + (Pattern.matches(\"1=a\", new Pair<>(1, 'a').toString()) ? 0 : 1); } }",
            "class Pair { int first = 2; }\nclass Solution { int twiceOver(int n) { return new Pair().first * n + new javafx.util.Pair<>(1, 0).getValue(); } }",
        ],
    );
}

#[test]
fn java_lists_have_their_newest_methods() {
    let source = "class Solution { int twiceOver(int n) {\r\n\tString s = \"é😀\"; List<List<Integer>> all = new ArrayList<>(); all.addLast(new ArrayList<>(List.of(n)));\r\n\tall.getFirst().addFirst(2); LinkedList<Integer> own = new LinkedList<>(all.get(0).reversed());\r\n\treturn own.removeLast() * all\r\n.getLast().removeLast(); } }";
    accepts("java", &[source]);
}

#[test]
fn javascript_has_queues_and_heaps_unless_the_file_has_its_own() {
    accepts(
        "js",
        &[
            &repository_file("tests/fixtures/structures.js"),
            "const twiceOver = (n) => new MinPriorityQueue().enqueue(2 * n).enqueue(999).dequeue().element;",
            "function twiceOver(n) { const { element } = new MaxPriorityQueue().enqueue(n).front(); return 2 * element; }",
            "class Queue { by = 2 }\nHeap = 0;\nfunction twiceOver(n) { for (_ of [n]); return new Queue().by * _ + Heap; }",
        ],
    );
}

/// Checks a file in the practice folder, which must get no verdict, and gives the advised command.
#[track_caller]
fn install_command(desk: &Desk, check: &mut Command, library: &str) -> String {
    let run = Run::of(check);
    run.exits(2).says(&format!("`{library}`, which LeetCode supplies"));
    assert!(!desk.path("practice/history.jsonl").exists());
    run.stderr.lines().last().unwrap().trim().to_owned()
}

#[test]
fn a_node_package_is_used_once_it_is_installed() {
    if !is_installed("js") {
        return;
    }
    let desk = twice_over();
    let check = || desk.command(&["check", "double", "practice/double.js"]);
    desk.write("practice/double.js", "const twiceOver = (n) => _.sum([n, n]);");
    // This machine may have lodash.
    if Run::of(&mut check()).code != 0 {
        assert_eq!(install_command(&desk, &mut check(), "lodash"), "npm install --global lodash");
    }
    desk.write("node_modules/lodash/package.json", r#"{"main": "main.js"}"#);
    desk.write("node_modules/lodash/main.js", "exports.sum = require('./sum');");
    desk.write("node_modules/lodash/sum.js", "module.exports = ([a, b]) => a + b;");
    Run::of(&mut check()).exits(0);
    desk.write(
        "practice/double.js",
        "import sum from 'lodash/sum';\nconst twiceOver = (n) => sum([n, n]);",
    );
    Run::of(&mut check()).exits(0);
}

#[test]
fn sortedcontainers_is_used_once_it_is_installed() {
    if !is_installed("py") {
        return;
    }
    let desk = twice_over();
    let mut python = Command::new(program("py"));
    Run::of(python.args(["-m", "venv", "--without-pip"]).arg(desk.path("env"))).exits(0);
    let check = || {
        let mut command = desk.command(&["check", "double", "practice/double.py"]);
        command.env("KATA_PYTHON", desk.path("env/bin/python"));
        command
    };
    let unimported = "def twiceOver(n):\n    return sum(SortedList([n, n]))";
    let sources = [unimported, &format!("from sortedcontainers import SortedList\n{unimported}")];
    for source in sources {
        desk.write("practice/double.py", source);
        let command = install_command(&desk, &mut check(), "sortedcontainers");
        assert!(command.ends_with("env/bin/python -m pip install sortedcontainers"), "{command}");
    }
    let version = desk.path("env/lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/sortedcontainers.py"), "SortedList = sorted")
        .unwrap();
    for source in sources {
        desk.write("practice/double.py", source);
        Run::of(&mut check()).exits(0);
    }
}

#[test]
fn a_crate_is_used_once_it_is_built() {
    let desk = twice_over();
    let check = || {
        let mut command = desk.command(&["check", "double", "practice/double.rs"]);
        command.env("XDG_DATA_HOME", desk.path("data"));
        command
    };
    desk.write("practice/double.rs", "fn twice_over(n: i32) -> i32 { itertools::max([2 * n, 0]) }");
    assert!(install_command(&desk, &mut check(), "itertools").contains("cargo add itertools@"));

    let built = "data/kata/crates/target/release/deps";
    desk.write(&format!("{built}/lib.rs"), "pub fn max([a, b]: [i32; 2]) -> i32 { a.max(b) }");
    let mut rustc = Command::new(program("rs"));
    rustc.args(["lib.rs", "--crate-type=rlib", "--crate-name=itertools", "-Cextra-filename=-1"]);
    Run::of(rustc.current_dir(desk.path(built))).exits(0);
    Run::of(&mut check()).exits(0);
    desk.write("practice/double.rs", "use itertools::nothing;\nfn twice_over(n: i32) -> i32 { n }");
    Run::of(&mut check()).exits(1).omits("not installed");
}
