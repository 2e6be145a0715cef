//! Reads a problem's signature back from a C function that follows the [convention](super::convention).

use crate::syntax::Declaration;
use crate::syntax::words;

/// The function without the parameters that hold sizes, and with its pointers written as lists.
pub fn in_problem_terms(function: Declaration<'_>) -> Declaration<'_> {
    let (params, sizes_passed_out) = without_sizes(&function.params);
    let returns = spelled(&whole_result(&function), sizes_passed_out);
    Declaration { params, returns, ..function }
}

/// To the grammar, the stars in `int** subsets(` belong to the name and not to the type.
fn whole_result(function: &Declaration<'_>) -> String {
    let Declaration { name, returns, documentation: text, .. } = function;
    let stars_before = |(at, _): (usize, &str)| {
        let ty = text[..at].trim_end_matches(|c: char| c == '*' || c.is_whitespace());
        ty.ends_with(returns).then(|| text[ty.len()..at].matches('*').count())
    };
    returns.clone()
        + &"*".repeat(text.match_indices(name).filter_map(stars_before).max().unwrap_or(0))
}

/// Also returns how many out-parameters, such as `returnSize`, hold the result's sizes.
fn without_sizes<'t>(all: &[(&'t str, String)]) -> (Vec<(&'t str, String)>, usize) {
    let is_passed_out =
        |(name, ty): &&(&str, String)| name.starts_with("return") && pointers(ty) > 0;
    let passed_out = all.iter().rev().take_while(is_passed_out).count();
    let (mut params, mut rest) = (Vec::new(), &all[..all.len() - passed_out]);
    while let Some(((name, ty), later)) = rest.split_first() {
        // A `char*` or a tree needs no size, so only its name tells a size from another number.
        let needed = pointers(ty).saturating_sub(usize::from(is_whole_behind_one_pointer(ty)));
        let is_size = |(level, (other, ty)): &(usize, &(&str, String))| {
            pointers(ty) == *level
                && (*level < needed || other.starts_with(name) && other.ends_with("Size"))
        };
        let sizes = later.iter().take(pointers(ty)).enumerate().take_while(is_size).count();
        params.push((*name, spelled(ty, sizes)));
        rest = &later[sizes..];
    }
    (params, passed_out)
}

fn pointers(ty: &str) -> usize {
    ty.matches(['*', '[']).count()
}

fn is_whole_behind_one_pointer(ty: &str) -> bool {
    ty.contains("char") || ty.contains("Node")
}

/// Spells a C type in the words of `[type_words]`, such as `List List string` for `char***`.
fn spelled(ty: &str, sizes: usize) -> String {
    let base: Vec<&str> = words(ty).collect();
    let is_whole = is_whole_behind_one_pointer(ty) && sizes < pointers(ty);
    let base =
        if is_whole && base.contains(&"char") { "string".to_owned() } else { base.join(" ") };
    "List ".repeat(pointers(ty) - usize::from(is_whole)) + &base
}
