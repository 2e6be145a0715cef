//! `kata why` on whole programs.

use serde_json::json;

use crate::observed::unsearchable;
use crate::support::Desk;
use crate::toolchains::is_installed;

/// Reads `n` and prints the sum of 1 to `n`.
fn triangle() -> Desk {
    let desk = Desk::new();
    desk.write(
        "problems/triangle/problem.toml",
        "format = 1\ntitle = 'Triangle'\nkind = 'program'\n",
    );
    desk.write("solutions/triangle/reference.py", "print(sum(range(int(input()) + 1)))\n");
    for n in [1, 2, 3, 7, 12] {
        desk.write(&format!("problems/triangle/cases/{n}.in"), format!("{n}\n"));
        desk.write(&format!("problems/triangle/cases/{n}.ans"), format!("{}\n", n * (n + 1) / 2));
    }
    desk
}

/// Each program stops its loop one short, on line 3. Many of its edited copies never end.
#[track_caller]
fn is_mended(extension: &str, source: &str) {
    if is_installed(extension) {
        let file = format!("my.{extension}");
        let report = triangle().write(&file, source).json(&["why", "triangle", &file, "--fix"], 1);
        assert_eq!(report["stopped"], "fixed", "{report}");
        assert_eq!(report["findings"][0]["lines"], json!([3]), "{report}");
    }
}

#[test]
fn a_slip_in_the_top_level_of_a_script_is_mended() {
    is_mended(
        "py",
        "n = int(input())\ni, total = 1, 0\nwhile i < n:\n    total += i\n    i += 1\nprint(total)\n",
    );
}

#[test]
#[ignore = "slow: it runs hundreds of edited copies"]
fn a_slip_in_a_program_that_waits_for_its_input_is_mended() {
    is_mended(
        "js",
        "let total = 0;\nrequire('readline').createInterface({ input: process.stdin }).on('line', (line) => {\n\
         for (let i = 1; i < Number(line); i++) {\ntotal += i; }\n\
         }).on('close', () => { console.log(total); process.exit(0); });\n",
    );
}

#[test]
#[ignore = "compiles edited copies in several languages"]
fn a_slip_in_main_is_mended() {
    is_mended(
        "py",
        "def main():\n    n, i, total = int(input()), 1, 0\n    while i < n:\n        total += i\n        i += 1\n    \
         print(total)\nimport threading\nthreading.Thread(target=main).start()\n",
    );
    is_mended(
        "java",
        "import java.util.*;\n\
         public class Main { static int total; public static void main(String[] a) { Scanner in = new Scanner(System.in); int n = in.nextInt();\n\
         for (int i = 1; i < n; i++) {\ntotal += i; }\n\
         in.close(); System.out.println(total); System.exit(0); } }\n",
    );
    is_mended(
        "cpp",
        "#include <iostream>\nint total; int main() { int n; std::cin >> n;\n\
         for (int i = 1; i < n; i++) {\ntotal += i; }\nstd::cout << total; }\n",
    );
    is_mended(
        "c",
        "#include <stdio.h>\nint total; int main(void) { int n; scanf(\"%d\", &n);\n\
         for (int i = 1; i < n; i++) {\ntotal += i; }\nprintf(\"%d\", total); return 0; }\n",
    );
    is_mended(
        "go",
        "package main; import \"fmt\"\nfunc main() { n, total := 0, 0; fmt.Scan(&n)\n\
         for i := 1; i < n; i++ {\ntotal += i\n}\nfmt.Println(total) }\n",
    );
    is_mended(
        "ts",
        "import { readFileSync } from 'fs';\nlet total: number = 0; const n = Number(readFileSync(0, 'utf8'));\n\
         for (let i = 1; i < n; i++) {\ntotal += i; }\nconsole.log(total);\n",
    );
    is_mended(
        "rs",
        "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n\
         let mut total = 0;\nfor i in 1..n {\ntotal += i; }\nprintln!(\"{total}\"); }\n",
    );
}

#[test]
fn output_that_is_nearly_right_is_traced_to_the_lines_that_print() {
    if !is_installed("py") {
        return;
    }
    for (printing, lines, phrase) in [
        (
            "print('Enter n:')\nprint('The sum is', total)",
            json!([2, 3]),
            "also text such as a prompt",
        ),
        ("print([total])", json!([2]), "except for brackets, commas or quotes"),
        ("if total < 0:\n    print(total)", json!([3]), "it prints nothing"),
        ("print(total + 1)", json!([]), "exactly 1 too large"),
    ] {
        let source = format!("total = sum(range(int(input()) + 1))\n{printing}");
        let report = triangle()
            .write("my.py", unsearchable("py", &source))
            .json(&["why", "triangle", "my.py"], 1);
        let first = &report["findings"][0];
        assert_eq!(first["lines"], lines, "{report}");
        assert!(first["lesson"].as_str().unwrap().contains(phrase), "{report}");
    }
}

#[test]
fn a_prompt_is_named_as_part_of_the_output() {
    if is_installed("py") {
        let source = unsearchable("py", "n = int(input('n? '))\nprint(sum(range(n + 1)))");
        (triangle().write("my.py", source).kata(&["why", "triangle", "my.py"]))
            .says("my.py:1 n = int(input('n? ')) `input('n? ')` prints its prompt");
    }
}
