//! Makes a few cases near the page's upper bounds, on which a solution with the wrong complexity
//! runs out of time.

use std::collections::HashSet;

use anyhow::Result;

use super::ladder::{Ladder, Tried};
use super::reach::{Axis, Reach, Style};
use super::structured;
use crate::judge::{Example, limits};
use crate::problem::Problem;
use crate::problem::constraints::Constraint;
use crate::process::Limits;
use crate::value::{Type, Value, size};

const STYLES: [Style; 3] = [Style::Dense, Style::Uniform, Style::Ascending];
/// The most scalars in one parameter. More would make the problem slow to load.
const MAX_SCALARS: u64 = 100_000;
/// A lower limit, for when a constraint takes quadratic time to check. Every `kata check` does that
/// for every stored case.
const MAX_SCALARS_IF_COSTLY: u64 = 1_000;
pub const MAX_ANSWER_SCALARS: usize = 500_000;
/// The sizes to try, as fractions of the page's bounds.
const SHARES: [f64; 5] = [1.0 / 64.0, 1.0 / 16.0, 0.25, 0.5, 1.0];
/// Structured cases try fewer sizes, since there are more of them.
const STRUCTURED_SHARES: [f64; 3] = [1.0 / 64.0, 1.0 / 8.0, 1.0];
/// The longest list that `with_short_lists_whole` may give its full length.
const FEW_ITEMS: u64 = 12;
/// The size of a case whose answer is unknown, as a fraction of the page's bounds. A right solution
/// must handle the full bounds, so half is safe.
const UNANSWERED_SHARE: f64 = 0.5;

pub fn examples(
    ladder: &mut Ladder<'_, '_>,
    search: &Reach,
    wide: &Reach,
    notes: &mut Vec<String>,
) -> Result<Vec<Example>> {
    let problem = ladder.code.problem;
    let (mut examples, too_hard) = match problem.reference {
        Some(_) => answered(ladder, search)?,
        None => (Vec::new(), STYLES.to_vec()),
    };
    if problem.reference.is_some() {
        let floor = with_short_lists_whole(search, wide);
        let mut reaches =
            Vec::from(STRUCTURED_SHARES.map(|share| at_share(problem, &floor, share)));
        reaches.dedup();
        examples.extend(structured::examples(ladder, &reaches, wide)?);
        examples.sort_by_cached_key(|example| size(&example.input));
        notes.extend(missing_answer(problem, &examples));
    }
    // A case with no known answer can still catch a slow solution. None is made if the page bounds
    // the answer, or the answer is a list of lists: without solving the input, there is no telling
    // whether its answer is small enough to be legal.
    let allows_unanswered = !problem.constrains_answer()
        && !problem.is_known(&Value::None)
        && problem.answer.ty.depth() <= 1
        && search.0.iter().any(|it| it.affects_time() && !it.has_low_bound());
    let reach = at_share(problem, search, UNANSWERED_SHARE);
    let mut unanswered = Vec::new();
    for style in
        too_hard.into_iter().filter(|style| allows_unanswered && *style != Style::Ascending)
    {
        unanswered.extend(
            ladder.input(&reach, style)?.map(|input| Example { input, expected: Value::None }),
        );
    }
    if let Some(first) = unanswered.first().filter(|_| problem.reference.is_some()) {
        // A reference that takes many steps but still finishes in time may be the intended
        // solution. The same approach in a slower language could fail such a case, so none is
        // added.
        let full = limits::full(problem);
        if ladder
            .code
            .solve_within(&first.input, Limits { cpu: full.cpu / 2, ..full })
            .unwrap_or(Some(Value::None))
            .is_some()
        {
            unanswered.clear();
        } else {
            notes.push("The reference is too slow for the page's bounds. So the largest cases take any answer, and only a crash or a time-out fails them.".to_owned());
        }
    }
    examples.extend(unanswered);
    let mut seen = HashSet::new();
    examples.retain(|it| problem.case_with(&it.input).is_none() && seen.insert(it.input.clone()));
    Ok(examples)
}

/// For each style, finds the largest input that the reference solves within its step limit. Also
/// returns the styles on which the reference gives up at or below `UNANSWERED_SHARE`.
fn answered(ladder: &mut Ladder<'_, '_>, search: &Reach) -> Result<(Vec<Example>, Vec<Style>)> {
    let problem = ladder.code.problem;
    // If the answer may overflow, sizes grow by small steps, so that it cannot jump from small to
    // wrapped round.
    let small_steps = || (0..=120).rev().map(|power| 0.85f64.powi(power)).collect();
    let shares: Vec<f64> = if problem.constrains_answer() { small_steps() } else { SHARES.into() };
    let (mut best, mut is_growing, mut too_hard) = ([const { None }; 3], [true; 3], Vec::new());
    let mut last = search.clone();
    for share in shares {
        let reach = at_share(problem, search, share);
        if std::mem::replace(&mut last, reach.clone()) == reach {
            continue;
        }
        let mut is_last = false;
        for (at, style) in STYLES.into_iter().enumerate() {
            let input = if is_growing[at] { ladder.input(&reach, style)? } else { None };
            let Some(input) = input else { continue };
            let answer = match ladder.try_large(&input)? {
                Tried::Solved(answer) => Some(answer),
                Tried::TooLarge(answer) => {
                    is_last = true;
                    answer
                }
                Tried::TooHard => {
                    too_hard.extend((share <= UNANSWERED_SHARE).then_some(style));
                    None
                }
                Tried::Crashed(_) => None,
            };
            match answer.filter(|answer| answer.scalar_count() <= MAX_ANSWER_SCALARS) {
                Some(expected) => best[at] = Some(Example { input, expected }),
                None => is_growing[at] = false,
            }
        }
        if is_last {
            break;
        }
    }
    Ok((best.into_iter().flatten().collect(), too_hard))
}

/// A low bound on a length usually means an exponential search, so large cases normally keep such a
/// list as short as in `search`. But if it is a large number that slows the reference, as with 12
/// coins and an amount of 10,000, this gives the list its full length.
fn with_short_lists_whole(search: &Reach, wide: &Reach) -> Reach {
    let is_number_costly =
        wide.0.iter().any(|it| it.is_scalar && !it.has_low_bound() && it.size < it.bound);
    search.with(|it| {
        let is_short = it.axis == Axis::Length(0) && it.bound <= FEW_ITEMS;
        if is_number_costly && is_short && wide.size_of(it) == it.bound {
            it.bound
        } else {
            it.size
        }
    })
}

/// Returns a note if the large cases of a yes-or-no problem all have the same answer.
fn missing_answer(problem: &Problem, examples: &[Example]) -> Option<String> {
    let is_missing = |answer: &bool| examples.iter().all(|it| it.expected != Value::Bool(*answer));
    let missing = [true, false].into_iter().find(is_missing);
    let missing = missing.filter(|_| problem.answer.ty == Type::Bool && !examples.is_empty())?;
    Some(format!(
        "No large input was found whose answer is {missing}, so a solution that is wrong or slow only on those may pass. If there is one, add it with `kata add-case {}`.",
        problem.id
    ))
}

/// The reach at a fraction of the page's bounds. It is never below that of the search.
fn at_share(problem: &Problem, search: &Reach, share: f64) -> Reach {
    // If the problem lists many answers, or takes only single numbers, all right solutions take
    // about the same time. It is then safe to grow even the dimensions with a low bound.
    let can_grow_all = problem.reference.is_some()
        && (problem.answer.ty.depth() > 1 || search.0.iter().all(|it| it.is_scalar));
    let is_costly = problem.constraints.iter().any(Constraint::is_quadratic);
    let most = if is_costly { MAX_SCALARS_IF_COSTLY } else { MAX_SCALARS };
    let mut reach = search.with(|it| match () {
        _ if !it.affects_time() && !problem.constrains_answer() => it.bound,
        _ if it.has_low_bound() && !can_grow_all => it.size,
        _ if it.axis == Axis::Numbers => it.size.max((it.bound as f64 * share) as u64),
        _ => it.size.max((it.bound.min(most) as f64 * share) as u64),
    });
    for at in 1..reach.0.len() {
        let [outer, inner] = &mut reach.0[at - 1..=at] else { continue };
        // Only the longer side is cut, so that a short one, such as the length of a pair, stays as
        // it is.
        while inner.axis == Axis::Length(1) && outer.size * inner.size > most {
            let longer = if outer.size >= inner.size { &mut *outer } else { &mut *inner };
            longer.size = longer.size * 3 / 4;
        }
    }
    reach
}
