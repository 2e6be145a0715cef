use super::*;
use crate::value::read::Reader;
use crate::value::sample::sample;
use crate::value::{Bounds, Domain, Input, Output, Random, Shape, Type};

fn signature() -> Signature {
    let params = [
        ("n", "int"),
        ("a", "list<int>"),
        ("b", "list<int>"),
        ("edges", "list<list<int>>"),
        ("grid", "grid<int>"),
        ("s", "string"),
        ("root", "tree"),
    ];
    Signature {
        function: "f".to_owned(),
        params: params.map(|(name, ty)| (name.to_owned(), ty.parse().unwrap())).into(),
        output: Output::Returns(Type::Int),
        is_unchecked: false,
    }
}

fn verdict(text: &str) -> Result<(), String> {
    let signature = signature();
    let typed = ["3", "[1,2,2]", "[]", "[[0,1],[2,1]]", "[[1,2],[3,4]]", "\"0 a\"", "[2,1,3]"];
    let read =
        |(text, ty)| Reader { ty, bounds: &Bounds::default(), legend: &[] }.text(text).unwrap();
    let input: Input = typed.into_iter().zip(signature.param_types()).map(read).collect();
    let constraints = Constraint::parse(text, &signature)?;
    check(&constraints, &signature, &input, None)?;
    check(&constraints, &signature, &input, Some(&Value::Int(7)))
}

#[test]
fn constraints_hold_or_fail_as_they_read() {
    let holding = "1 <= n <= len(a) == 3; n > 2 >= -2^2 + 6; a[i] <= a[i + 1]; b[0] == 9; sum(a) % 2 == 1; \
        size(grid) == 2 * 2; count(s, ' ') == 1; max(a) < min(n, 9); 2 in a and 5 not in a; s[i] in \"0 a\"; \
        distinct(cells(grid)); sorted(column(edges, 0)); sorted(root); simple(edges); acyclic(edges); \
        connected(edges, n); factorial(n) == 6; answer < 8; grid[i + 1][j] > grid[i][j]; n == 1 or 7 / 2 == n";
    holding.split(';').for_each(|text| assert_eq!(verdict(text), Ok(()), "{text}"));
    let failing = "n < len(a); a[i] < a[i + 1]; distinct(a); connected(edges, 4); distinct(column(edges, 1)); \
        answer <= 2 * n; len(s) == 1 or s[0] != '0'; grid[i][j] == grid[j][i]; n in b; edges[i][1] != i";
    failing
        .split(';')
        .for_each(|text| assert!(verdict(text).unwrap_err().starts_with("it breaks"), "{text}"));
    assert_eq!(
        verdict("0 <= edges[i][0] < n - 1").unwrap_err(),
        "it breaks `edges[i][0] < n - 1` at i = 1, since `edges[i][0]` is 2 and `n - 1` is 2"
    );
}

#[test]
fn a_faulty_constraint_is_refused_with_its_cause() {
    let rows = [
        ("n <= len(edge)", "there is no parameter `edge`. Did you mean `edges`?"),
        ("n <= lenn(a)", "there is no function `lenn`. Did you mean `len`?"),
        ("k <= n", "`k` is not a parameter, and is not used to index a list"),
        ("n = 3", "write `==` for equality"),
        ("n <= a", "the types do not fit in `n <= a`"),
        ("n + 1", "it must be a condition, such as `n >= 1`"),
        ("n <= (1", "`)` is missing"),
        ("n <=", "it ends too soon"),
        ("n < 1.5", "`.` was not expected"),
        (&"(".repeat(5000), "it is too long; split it up"),
    ];
    rows.into_iter().for_each(|(text, cause)| assert_eq!(verdict(text).unwrap_err(), cause));
}

#[test]
fn a_constraint_reads_back_as_it_is_written() {
    for text in [
        "n - (n - 1) <= (n + 1) * n / 2",
        "(-2)^n < 2^(n + 1)",
        "(n < 1 or n == 2) and n != 5 or 1 in a",
    ] {
        assert_eq!(
            Constraint::parse(text, &signature()).unwrap()[0].expr.written(&signature()),
            text
        );
    }
}

#[test]
fn most_random_inputs_are_mended() {
    let signature = signature();
    let sized = |outer, inner| Bounds {
        scalars: Domain::Range(0, 12),
        lengths: [Some(outer), inner],
        ..Bounds::default()
    };
    let letters = Domain::Values("0 a".chars().map(Value::Char).collect());
    let bounds = [
        Bounds { scalars: Domain::Range(1, 10), ..Bounds::default() },
        Bounds { distinct: true, ..sized(1..=10, None) },
        sized(1..=10, None),
        sized(0..=12, Some(2..=2)),
        sized(1..=4, Some(1..=4)),
        Bounds { scalars: letters, ..sized(1..=9, None) },
        sized(1..=9, None),
    ];
    let rows = [
        "len(a) == n == len(b) and a[i] < n",
        "edges[i][j] < n and len(edges) == n - 1 and connected(edges, n) and edges[i][0] < edges[i][1]",
        "edges[i][0] != edges[i][1] and edges[i][j] < n and simple(edges) and acyclic(edges)",
        "sorted(root) and distinct(root) and n in root",
        "size(grid) <= 6 and distinct(cells(grid)) and len(grid[0]) == len(b)",
        "len(b) % 2 == 0 and sum(b) <= 20 and count(s, 'a') == 1",
        "s[0] != ' ' and (s[i] != ' ' or s[i + 1] != ' ') and b[i] >= b[i + 1]",
    ];
    let random = &mut Random::new(1);
    for text in rows {
        let constraints = Constraint::parse(text, &signature).unwrap();
        let params = || signature.param_types().zip(&bounds);
        let is_legal = |_: &usize| {
            let drawn: Input = params()
                .map(|(ty, it)| sample(&Shape::new(ty, it).unwrap(), 100, random))
                .collect();
            let input = mended(&constraints, &signature, &bounds.each_ref(), &drawn, None, random);
            params().zip(&input).all(|((ty, bounds), value)| bounds.check(value, ty).is_ok())
                && check(&constraints, &signature, &input, None).is_ok()
        };
        let legal = (0..100).filter(is_legal).count();
        assert!(legal >= 50, "{legal}: {text}");
    }
}
