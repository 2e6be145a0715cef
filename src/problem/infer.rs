//! Tells which problem a solution is for.

use super::Problem;
use crate::syntax::{Kind, Outline, Tree};
use crate::value::Signature;
use crate::wording::{one_of, same_name, squashed};

/// How strongly a file suggests a problem, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// The function is nested in another, or its name stands in a file that does not parse.
    Faint,
    /// Its name is assigned to, outside any function.
    Alias,
    /// It is defined, but with other parameters, as a helper of the same name would be.
    Namesake,
    Defined,
}

/// The position of the problem that a file is named for, or else of the one whose function it
/// defines. Of several that it defines, those in `assigned` come first. The error is a reason that
/// can follow the file's name.
pub fn infer(
    problems: &[Problem],
    stem: &str,
    code: Option<&Tree<'_>>,
    assigned: &[usize],
) -> Result<usize, String> {
    let mut by_function = code.map(|tree| by_function(problems, tree)).unwrap_or_default();
    if by_function.iter().any(|at| assigned.contains(at)) {
        by_function.retain(|at| assigned.contains(at));
    }
    // The longest name, since `subsets-2` holds `subsets`.
    let stem = squashed(stem);
    let names = problems.iter().enumerate().flat_map(|(at, problem)| {
        problem.heading.aliases.iter().chain([&problem.id]).map(move |name| (at, squashed(name)))
    });
    let held = names.filter(|(_, name)| stem.contains(name));
    let by_name = held.max_by_key(|(_, name)| name.len()).map(|(at, _)| at);
    match (by_name, &by_function[..]) {
        (Some(named), defined) if defined.contains(&named) => Ok(named),
        // `subsets.py` may hold `subsetsWithDup`.
        (_, [only]) => Ok(*only),
        (Some(named), _) => Ok(named),
        (None, []) => Err("is named for no problem, and defines no problem's function".to_owned()),
        (None, several) => {
            Err(format!("could be for {}", one_of(several.iter().map(|at| &problems[*at].id))))
        }
    }
}

/// Whether the file has the problem's function, and not just its name. For a whole program, any file
/// with something to run has.
pub fn defined_in(problem: &Problem, tree: &Tree<'_>) -> bool {
    if problem.is_program() {
        return !tree.needs_main() || tree.spelling_of("main").is_some();
    }
    // An import of the function, as a test has, is no definition.
    sign(tree, &tree.outline(), &problem.signature) >= Some(Sign::Alias)
}

/// The problems for which the file shows the strongest sign.
fn by_function(problems: &[Problem], tree: &Tree<'_>) -> Vec<usize> {
    let outline = tree.outline();
    let signs: Vec<Option<Sign>> =
        problems.iter().map(|problem| sign(tree, &outline, &problem.signature)).collect();
    let strongest = signs.iter().copied().max().flatten();
    (0..problems.len()).filter(|at| strongest.is_some() && signs[*at] == strongest).collect()
}

fn sign(tree: &Tree<'_>, outline: &Outline<'_>, signature: &Signature) -> Option<Sign> {
    // Every program has a `main`.
    let name = Some(&signature.function).filter(|_| !signature.is_program())?;
    let visible = outline.callables(name).into_iter().map(|item| match item.kind {
        Kind::Function if item.may_take(signature.params.len()) => Sign::Defined,
        Kind::Function => Sign::Namesake,
        _ => Sign::Alias,
    });
    let is_nested = || outline.all(Kind::Function).any(|function| same_name(function.name, name));
    let is_mentioned = || tree.has_errors() && tree.spelling_of(name).is_some();
    visible.max().or_else(|| (is_nested() || is_mentioned()).then_some(Sign::Faint))
}
