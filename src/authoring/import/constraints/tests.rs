use crate::authoring::import::function::Outline;
use crate::problem::Source;
use crate::program::{LANGUAGES, Language};

fn python(head: &str) -> Source {
    Language::named("python").unwrap().source("s.py", format!("def f{head}:\n    pass\n"))
}

fn outline(code: &Source, page: &str) -> Outline {
    let page =
        Source { label: "page".to_owned(), extension: "md".to_owned(), text: page.to_owned() };
    Outline::read(code, &page).unwrap()
}

/// The lines of problem.toml above its cases, joined by spaces.
fn spec(head: &str, prose: &str, example: &str, constraints: &str) -> String {
    let (input, output) = example.split_once(" -> ").unwrap();
    let page = format!(
        "{prose}\nExample 1:\nInput: {input}\nOutput: {output}\nConstraints:\n{}",
        constraints.replace("; ", "\n")
    );
    let spec = outline(&python(head), &page).spec("it").unwrap();
    spec.split("[[cases]]").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(spec: &str, parts: &[&str]) {
    assert!(!spec.contains("unread"), "{spec}");
    parts.iter().for_each(|part| assert!(spec.contains(part), "{part} is not in {spec}"));
}

#[test]
fn bounds_between_parameters_become_constraints_and_give_each_its_range() {
    let head = "(a: List[int], b: List[int], k: int) -> int";
    let lines =
        "m == a.length == b.length; 2 <= k <= m; 1 <= m <= 8; 0 <= a[i], b[i] < m; m is even.";
    let spec = spec(head, "Do it.", "a = [0,1], b = [1,1], k = 2 -> 1", lines);
    assert_says(
        &spec,
        &[
            r#""len(a) == len(b)", "k <= len(a)", "a[i] < len(a)", "b[i] < len(a)", "len(a) % 2 == 0","#,
            "length = [2, 8] range = [0, 7]",
            "range = [2, 8]",
        ],
    );
}

#[test]
fn the_names_of_a_pairs_items_are_taken_from_the_prose() {
    let prose = "You are given an undirected graph, where roads[i] = [from_i, to_i, toll_i].";
    let lines = "2 <= n <= 50; 1 <= roads.length <= n * (n - 1) / 2; 0 <= fromi, toi < n; fromi != toi; 1 <= tolli <= 10^4; There are no repeated roads.";
    let spec = spec(
        "(n: int, roads: List[List[int]]) -> int",
        prose,
        "n = 2, roads = [[0,1,5]] -> 5",
        lines,
    );
    let constraints =
        ["roads[i][1] < n", "roads[i][0] != roads[i][1]", "1 <= roads[i][2]", "simple(roads)"];
    assert_says(&spec, &constraints);
    assert_says(&spec, &["length = [1, 1225] item_length = [3, 3] range = [0, 10000]"]);
}

#[test]
fn alphabets_are_read_in_their_usual_wordings() {
    let rows = [
        ("s consists of only the letters 'I' and 'D'.", "ID"),
        ("s[i] is either 'I', 'D' or '.'.", "ID."),
        ("s only contains characters from the set {'D', 'I'}.", "DI"),
        ("s consists of digits from '2' to '4', spaces and 'I'.", " 234I"),
        ("s contains uppercase letters in the range ['G', 'J'] only", "GHIJ"),
        (
            "s consists of English uppercase letters and brackets '[]'.",
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ[]",
        ),
    ];
    for (line, values) in rows {
        let spec = spec(
            "(s: str) -> int",
            "Do it.",
            "s = \"I\" -> 1",
            &format!("1 <= s.length <= 9; {line}"),
        );
        assert_says(&spec, &[&format!("values = \"{values}\"")]);
    }
}

#[test]
fn prose_stops_the_search_only_if_it_promises_what_cannot_be_read() {
    let with = |prose: &str, line: &str| {
        spec(
            "(nums: List[int]) -> int",
            prose,
            "nums = [4,5] -> 5",
            &format!("1 <= nums.length <= 5; 0 <= nums[i] <= 9; {line}"),
        )
    };
    let harmless = [
        "You may assume that both players play optimally.",
        "Given nums, return how many distinct sums it has.",
        "A pair is valid if it is sorted.",
    ];
    harmless.into_iter().for_each(|prose| {
        assert_says(&with(prose, "nums may contain duplicates."), &["range = [0, 9]"])
    });
    assert_says(
        &with("Given a sorted array nums of distinct integers, pick one.", ""),
        &["distinct = true sorted = true"],
    );
    assert_says(
        &with("The answer is guaranteed to fit in a 32-bit integer.", ""),
        &["answer <= 2147483647"],
    );
    let promises = [
        "It is guaranteed that an answer exists.",
        "Given a mountain array nums, return its peak.",
        "Each element appears once or twice.",
    ];
    for promise in promises {
        assert!(with(promise, "").contains(&format!("unread = [ \"{promise}\", ]")), "{promise}");
    }
    // The first line is well formed, but the example contradicts it.
    for line in ["nums[i] < nums.length", "nums consists of primes.", "1 <= q <= 5"] {
        assert!(with("Do it.", line).contains(&format!("unread = [ \"{line}\", ]")), "{line}");
    }
}

#[test]
fn the_order_of_answers_is_read_from_the_whole_page() {
    let with = |prose: &str, output: &str| {
        spec("(n: int) -> List[int]", prose, &format!("n = 2 -> {output}"), "1 <= n <= 5")
    };
    assert_says(
        &with("Return the divisors.", "[1,2]"),
        &["compare = \"exact\" assumed = \"order\""],
    );
    assert_says(
        &with("Return all the divisors, sorted.", "[1,2]"),
        &["compare = \"exact\" [search]"],
    );
    assert_says(
        &with("Return all the divisors in spiral order.", "[1,2]"),
        &["compare = \"exact\" [search]"],
    );
    let turned = spec("(a: List[int]) -> List[int]", "Turn it.", "a = [1,2] -> [2,1]", "");
    assert!(!turned.contains("assumed"), "{turned}");
    let free = [
        with("Return all the divisors.", "[1,2]"),
        with("Return the divisors.", "[1,2]\nExplanation: [2,1] is also accepted."),
        with(
            "Return the divisors.",
            "[1,2]\nExplanation: The order of the output does not matter.",
        ),
    ];
    free.iter().for_each(|spec| assert_says(spec, &["compare = \"any-order\" [search]"]));
    assert!(
        with("Return two divisors.", "[1,2]\nExplanation: [2,2] is also accepted.")
            .contains("assumed = \"unique\"")
    );
}

#[test]
fn a_page_reads_alike_when_pasted_and_when_saved_as_html_or_markdown() {
    let pages = [
        "Given x and nums, return it within 10-6.\nExample 1:\nInput: x = 0.5, nums = [1]\nOutput: 0.5\nConstraints:\n-1.5 <= x <= 2 * 104\n1 <= nums.length <= 105\n-231 <= nums[i] <= 231 - 1\nFollow up: Why?",
        "<p>Given <code>x</code> and <code>nums</code>, return <em>it</em> within <code>10<sup>-6</sup></code>.</p><p><strong class=\"example\">Example 1:</strong></p>\n<pre>\n<strong>Input:</strong> x = 0.5, nums = [1]\n<strong>Output:</strong> 0.5\n</pre><p>&nbsp;</p><p><strong>Constraints:</strong></p><ul><li><code>-1.5 &lt;= x &lt;= 2 * 10<sup>4</sup></code></li>\n\t<li><code>1 &lt;= nums.length &lt;= 10<sup>5</sup></code></li><li><code>-2<sup>31</sup> &lt;= nums[i] &lt;= 2<sup>31</sup> - 1</code></li></ul>",
        "Given `x` and `nums`, return _it_ within 1e-6.\n\n**Example 1:**\n\n**Input:** x = 0.5, nums = \\[1\\]\n**Output:** 0.5\n\n### Constraints\n\n*   $-1.5 \\le x \\le 2 \\times 10^{4}$\n*   `1 ≤ nums.length ≤ 100,000`\n*   `-2³¹ <= nums[i] <= 2³¹ - 1`\n\n## Solution\n\nSort it.",
    ];
    let code = python("(x: float, nums: List[int]) -> float");
    let specs = pages.map(|page| outline(&code, page).spec("it").unwrap());
    assert_says(
        &specs[0],
        &["tolerance = 1e-6", "[-1.5, 20000.0]", "[1, 100000]", "[-2147483648, 2147483647]"],
    );
    specs.iter().for_each(|spec| assert_eq!(*spec, specs[0]));
    assert!(
        outline(&code, pages[0])
            .page
            .statement()
            .contains("within 10^-6.\n\nConstraints:\n\n- `-1.5 <= x <= 2 * 10^4`")
    );
}

#[test]
fn the_stub_of_each_language_gives_its_signature_back() {
    let page = "Do it.\nInput: nums = [1], k = 2\nOutput: [1]";
    let signature = outline(&python("(nums: List[int], k: int) -> List[int]"), page).signature;
    for language in LANGUAGES.iter() {
        let stub = language.source("stub", language.stub(&signature));
        assert_eq!(outline(&stub, page).signature, signature, "{}", language.name);
        assert!(
            crate::authoring::import::function::is_stub(&stub, &signature).unwrap(),
            "{}",
            language.name
        );
    }
}
