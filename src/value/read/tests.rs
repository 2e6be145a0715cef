use proptest::prelude::*;

use super::*;
use crate::value::seeded;

fn maze(text: &str) -> Result<String, String> {
    let bounds =
        Bounds { scalars: Domain::Values(vec![Value::Int(0), Value::Int(1)]), ..Bounds::default() };
    let legend = [('.', Value::Int(0)), ('#', Value::Int(1))];
    let ty = "grid<int>".parse().unwrap();
    let grid = Reader { ty: &ty, bounds: &bounds, legend: &legend }.text(text)?;
    bounds.check(&grid, &ty).map(|()| grid.to_string())
}

fn unbounded(ty: &str, text: &str) -> Result<String, String> {
    let reader = Reader { ty: &ty.parse().unwrap(), bounds: &Bounds::default(), legend: &[] };
    reader.text(text).map(|value| value.to_string())
}

#[test]
fn a_maze_reads_the_same_however_it_is_written() {
    let forms = [
        "[[0,0,1],[1,0,0]]",
        "[\n  [0, 0, 1], # top\n  [1, 0, 0],\n]",
        "{{0,0,1},{1,0,0}}",
        "{0, 0, 1},\n{1, 0, 0},",
        "int maze[2][3] = { {0,0,1,}, /* gap */ {1,0,0}, };",
        "// the maze\nint maze[R][C] =\n{\n\t{ 0, 0, 1 }, // top\n\t{ 1, 0, 0 }\n}; // done",
        "int[][] maze = new int[][] {{0, 0, 1}, {1, 0, 0}};",
        "vector<vector<int>> maze{{0, 0, 1}, {1, 0, 0}};",
        "let maze: Vec<Vec<i32>> = vec![vec![0, 0, 1], vec![1, 0, 0]];",
        "maze = np.array([[0, 0, 1], [1, 0, 0]])",
        "[[0. 0. 1.]\n [1. 0. 0.]]",
        "[0, 0, 1]\n[1, 0, 0]",
        "[\"001\", \"100\"]",
        "['..#', '#..']",
        "[[\"0\",\"0\",\"1\"],[\"1\",\"0\",\"0\"]]",
        "001\n100",
        "001 100",
        "```text\n001\n100\n```\n",
        "001/100",
        "001,100",
        "001\\n100",
        "0 0 1; 1 0 0",
        "..#\n#..",
        ". . #\n# . .",
        "0,0,1\r1,0,0",
        "sep=;\r\n0;0;1;;\r\n;;;;\r\n1;0;0;;\r\n",
        ",,,\n,0,0,1\n,1,0,0",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"",
        "0.0\t0.0\t1.0\n1.0\t0.0\t0.0",
        "\u{feff}\n  0\u{a0}0\u{a0}1\u{200b}\n\n\u{a0}\u{a0}1\u{202f}0 0\n",
        "+---+---+---+\n| 0 | 0 | 1 |\n+---+---+---+\n| 1 | 0 | 0 |\n+---+---+---+",
        "2 3\n0 0 1\n1 0 0",
        "2 3\n..#\n#..",
        "001\n100\n\u{1a}",
    ];
    for form in forms {
        assert_eq!(maze(form).as_deref(), Ok("[[0,0,1],[1,0,0]]"), "{form:?}");
    }
}

#[test]
fn thin_mazes_keep_their_shape() {
    assert_eq!(maze("0").unwrap(), "[[0]]");
    assert_eq!(maze("1\n0").unwrap(), "[[1],[0]]");
    assert_eq!(maze("0 1 0").unwrap(), "[[0,1,0]]");
    assert_eq!(maze("010").unwrap(), "[[0,1,0]]");
    assert_eq!(maze("0;1;0").unwrap(), "[[0,1,0]]");
    assert_eq!(maze("2\n01\n10").unwrap(), "[[0,1],[1,0]]");
}

#[test]
fn a_bad_maze_is_refused_with_its_row_and_column() {
    let refusals = [
        ("001\n10", "row 2, column 3: this row has 2 cells, but row 1 has 3"),
        ("[[0,0],[1,0,0]]", "row 2, column 3: this row has 3 cells, but row 1 has 2"),
        ("001\n1x0", "row 2, column 2: expected 0 or 1"),
        ("0 0 1\n1 0 2", "row 2, column 3: 2 is not allowed"),
        ("0,0,1\n1,,0", "row 2, column 2: expected 0 or 1"),
        ("0\t0\t1\n1\t\t0", "row 2, column 2: expected 0 or 1"),
        ("[[0,,1]]", "row 1, column 2: expected 0 or 1"),
        ("0,10\n1,0", "row 1, column 2: 10 is not allowed"),
        ("0 -1\n1 0", "row 1, column 2: -1 is not allowed"),
        ("A,B\n0,1", "row 1, column 1: expected 0 or 1"),
        ("3 2\n001\n100", "row 1, column 1: `3 2` looks like the grid's size"),
        ("1 1\n0", "row 1, column 1: `1 1` could be the grid's size or its first row"),
        ("1.0\n0.0", "row 1, column 1: `1.0` could be one cell or 3"),
        ("[0, 1]", "row 1, column 1: expected a row"),
        ("int m[3][2] = {{0,1},{1,0}};", "the declaration says 3 rows, but there are 2"),
        ("[[0,1],[1,0]", "a closing `]` is missing"),
        ("[[0,1}]", "`}` has no matching opening bracket"),
        ("vec![vec![0; 1]; 1]", "`;` inside brackets is ambiguous"),
        ("0 1\n[1, 0]", "row 1, column 1: expected a row"),
    ];
    for (text, start) in refusals {
        let message = maze(text).expect_err(text);
        assert!(message.starts_with(start), "{text:?} gave {message}");
    }
}

#[test]
fn numbers_of_several_digits_are_not_guessed_at() {
    assert_eq!(unbounded("grid<int>", "10 11\n12 -3").unwrap(), "[[10,11],[12,-3]]");
    assert_eq!(unbounded("grid<int>", "10 11").unwrap(), "[[10,11]]");
    assert_eq!(unbounded("grid<int>", "01\n10").unwrap(), "[[0,1],[1,0]]");
    assert_eq!(unbounded("grid<int>", "5\n123").unwrap(), "[[5],[123]]");
    assert!(unbounded("grid<int>", "12\n34").unwrap_err().contains("could be one cell or 2"));
    assert!(unbounded("grid<int>", "2 2\n1 2\n3 4").unwrap_err().contains("size or its first row"));
}

#[test]
fn a_grid_of_one_size_may_be_one_line_or_ruled() {
    let bounds = Bounds {
        scalars: Domain::Values("1234.".chars().map(Value::Char).collect()),
        lengths: [Some(4..=4), Some(4..=4)],
        ..Bounds::default()
    };
    let reader = Reader {
        ty: &"grid<char>".parse().unwrap(),
        bounds: &bounds,
        legend: &[('0', Value::Char('.'))],
    };
    let expected = reader.text("12..\n..12\n2..3\n.3.1").unwrap();
    assert_eq!(expected.len(), 4);
    for form in [
        "12....122..3.3.1",
        "1200001220030301",
        "1 2 |. .\n. . |1 2\n----+---\n2 . |. 3\n. 3 |. 1",
        "12|00\n00|12\n20|03\n03|01",
    ] {
        assert_eq!(reader.text(form).as_ref(), Ok(&expected), "{form}");
    }
}

#[test]
fn other_types_read_as_people_type_them() {
    let forms = [
        ("int", " −3 ", "-3"),
        ("long", "5000000000", "5000000000"),
        ("bool", "True", "true"),
        ("char", "'x'", "\"x\""),
        ("string", "a b", "\"a b\""),
        ("string", "\"@a\\n\"", "\"@a\\n\""),
        ("string", "", "\"\""),
        ("list<int>", "1, 2 3", "[1,2,3]"),
        ("list<int>", "nums = [1,2,]", "[1,2]"),
        ("list<int>", "int nums[2] = {1, 2};", "[1,2]"),
        ("list<int>", "", "[]"),
        ("list<string>", "cat,dog", r#"["cat","dog"]"#),
        ("list<string>", "[“cat”, 'a,b']", r#"["cat","a,b"]"#),
        ("list<string>", "[\"“it’s”\u{a0}\"]", "[\"“it’s”\u{a0}\"]"),
        ("list<list<int>>", "[(0, 1), (1, 2)]", "[[0,1],[1,2]]"),
        ("list<list<int>>", "[[]]", "[[]]"),
        ("list<option<int>>", "[1, null]", "[1,null]"),
        ("option<list<int>>", "None", "null"),
        ("grid<char>", "AB\nCD", r#"[["A","B"],["C","D"]]"#),
        ("grid<bool>", "true false\n0 1", "[[true,false],[false,true]]"),
    ];
    for (ty, text, expected) in forms {
        assert_eq!(unbounded(ty, text).as_deref(), Ok(expected), "{ty} {text:?}");
    }
    assert!(unbounded("int", "2147483648").unwrap_err().contains("fits 32 bits"));
    assert!(unbounded("int", "1.000").unwrap_err().contains("whole number"));
    assert!(unbounded("list<int>", &"[".repeat(100_000)).unwrap_err().contains("nest at most"));
}

fn any_maze() -> impl Strategy<Value = Vec<Vec<u8>>> {
    (1..13usize, 1..13usize).prop_flat_map(|(rows, cols)| {
        prop::collection::vec(prop::collection::vec(0..2u8, cols), rows)
    })
}

/// `style` picks the symbols, the separator, the line ending, the indentation and the brackets.
fn written(maze: &[Vec<u8>], style: [usize; 5]) -> String {
    let symbols = [["0", "1"], [".", "#"]][style[0] % 2];
    let (open, close, around) =
        [("", "", ("", "")), ("[", "],", ("[", "]")), ("{", ",},", ("int m[][] = {", "};"))]
            [style[4] % 3];
    let separators = if open.is_empty() {
        &["", " ", ",", ";", "\t", ", ", "\u{a0}"][..]
    } else {
        &[",", ", ", ",\u{a0}"]
    };
    let ending = ["\n", "\r\n", "\n\n", " \n"][style[2] % 4];
    let indent = ["", "  ", "\t", "\u{a0}"][style[3] % 4];
    let rows = maze.iter().map(|row| {
        let cells: Vec<&str> = row.iter().map(|cell| symbols[usize::from(*cell)]).collect();
        format!(
            "{indent}{open}{}{close}{ending}",
            cells.join(separators[style[1] % separators.len()])
        )
    });
    format!("\u{feff}{}{ending}{}{}", around.0, rows.collect::<String>(), around.1)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn any_maze_in_any_style_reads_back(cells in any_maze(), style in prop::array::uniform5(0..84usize)) {
        let text = written(&cells, style);
        prop_assert_eq!(maze(&text), Ok(serde_json::to_string(&cells).unwrap()), "{:?}", text);
    }

    #[test]
    fn a_wide_maze_reads_as_it_would_piece_by_piece(
        cells in prop::collection::vec(prop::collection::vec(0..2u8, 33), 2..4),
        style in prop::array::uniform3(0..84usize),
        slip in prop::option::of((any::<prop::sample::Index>(), "[-0172#.,;|\" \t\n]{0,2}")),
    ) {
        let mut text = tidy(&written(&cells, [style[0], style[1], style[2], 0, 0])).trim().to_owned();
        if let Some((at, typed)) = &slip {
            let at = at.index(text.len());
            text.replace_range(at..=at, typed);
        }
        let (ty, bounds) = ("grid<int>".parse().unwrap(), Bounds::default());
        let reader = Reader { ty: &ty, bounds: &bounds, legend: &[('.', Value::Int(0)), ('#', Value::Int(1))] };
        match regular::read(&reader, text.trim()) {
            Some(grid) => prop_assert_eq!(Ok(grid), rows::read(&reader, text.trim()), "{:?}", text),
            None => prop_assert!(slip.is_some() || [";", ", ", "\n\n"].iter().any(|odd| text.contains(odd)), "{:?}", text),
        }
    }

    #[test]
    fn a_row_with_a_cell_too_many_is_never_read(mut cells in any_maze(), style in prop::array::uniform5(0..84usize), row: usize) {
        prop_assume!(cells.len() > 1);
        let row = row % cells.len();
        cells[row].push(0);
        let text = written(&cells, style);
        prop_assert!(maze(&text).is_err_and(|message| message.starts_with("row ")), "{:?}", text);
    }

    #[test]
    fn whatever_is_read_reads_back_from_its_json(text in "[-01é#.,;/|\\[\\]{}()'\"= \t\na]{0,24}") {
        for ty in ["grid<int>", "grid<char>", "list<string>", "list<list<int>>"] {
            if let Ok(json) = unbounded(ty, &text) {
                prop_assert_eq!(unbounded(ty, &json), Ok(json));
            }
        }
    }
}
