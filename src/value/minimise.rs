//! Shrinks an input greedily, for as long as the caller's test still fails on it.

use std::collections::HashSet;

use super::edits::edits;
use super::{Bounds, Domain, Input, Type, fingerprint, size};

/// The total number of scalars in all the candidates tried. It limits the work on a huge input.
const MAX_SCALARS: usize = 40_000_000;
/// Each candidate also counts as this many scalars, which limits the work on a small input.
const CANDIDATE_COST: usize = 10_000;

pub enum Try {
    Fails,
    Passes,
    GiveUp,
}

/// The values that one parameter may shrink to.
pub struct Space<'a> {
    pub ty: &'a Type,
    /// The scalars that an edit may put in.
    pub scalars: &'a Domain,
    pub bounds: Bounds,
}

/// Applies edits for as long as some edit keeps the input failing. Returns the final input, and
/// whether every edit of it was tried.
///
/// `adjust` may repair a candidate before it is tried, or skip it by returning None. It is given
/// the current input, the edited copy, and the index of the edited parameter.
pub fn minimise<E>(
    spaces: &[Space<'_>],
    mut input: Input,
    adjust: impl Fn(&Input, Input, usize) -> Option<Input>,
    mut attempt: impl FnMut(&Input) -> Result<Try, E>,
) -> Result<(Input, bool), E> {
    let mut tried = HashSet::new();
    let mut scalars_left = MAX_SCALARS;
    loop {
        let before = fingerprint(&input);
        for (position, space) in spaces.iter().enumerate() {
            let mut choices = edits(&input[position], space.ty, space.scalars);
            let mut next = 0;
            while let Some(edit) = choices.get(next) {
                let mut candidate = input.clone();
                candidate[position] = edit.apply(&input[position], space.ty);
                let Some(left) = scalars_left.checked_sub(size(&input) + CANDIDATE_COST) else {
                    return Ok((input, false));
                };
                scalars_left = left;
                let is_new = space.bounds.check(&candidate[position], space.ty).is_ok()
                    && tried.insert(fingerprint(&candidate));
                let Some(candidate) = is_new.then(|| adjust(&input, candidate, position)).flatten()
                else {
                    next += 1;
                    continue;
                };
                match attempt(&candidate)? {
                    Try::GiveUp => return Ok((input, false)),
                    Try::Passes => next += 1,
                    // `next` is not reset: the earlier edits have just been tried, so they wait for
                    // the next round.
                    Try::Fails => {
                        input = candidate;
                        choices = edits(&input[position], space.ty, space.scalars);
                    }
                }
            }
        }
        if fingerprint(&input) == before {
            return Ok((input, true));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::{Float, FloatRange, Random, Shape, Value, sample::sample, seeded};

    fn spaces() -> Vec<(Type, Bounds)> {
        let sized = |scalars, outer, inner| Bounds {
            scalars,
            lengths: [Some(outer), inner],
            ..Bounds::default()
        };
        let letters = || Domain::Values("abc".chars().map(Value::Char).collect());
        let floats = || Domain::Floats(FloatRange { low: Float(-100.0), high: Float(100.0) });
        let spaces = [
            ("grid<int>", sized(Domain::Range(0, 1), 1..=7, Some(2..=7))),
            ("grid<char>", Bounds { square: true, ..sized(letters(), 1..=6, Some(1..=6)) }),
            (
                "list<int>",
                Bounds {
                    distinct: true,
                    sorted: true,
                    ..sized(Domain::Range(-20, 50), 2..=12, None)
                },
            ),
            ("list<string>", sized(letters(), 0..=5, Some(1..=6))),
            ("option<long>", Bounds { scalars: Domain::Range(3, 1 << 40), ..Bounds::default() }),
            ("tree", sized(Domain::Range(-5, 9), 1..=30, None)),
            ("list<tree>", sized(Domain::Range(0, 3), 0..=3, Some(0..=5))),
            ("list<float>", sized(floats(), 1..=5, None)),
            (
                "list<linked-list>",
                Bounds { item_sorted: true, ..sized(Domain::Range(-9, 9), 0..=4, Some(0..=6)) },
            ),
        ];
        spaces.into_iter().map(|(ty, bounds)| (ty.parse().unwrap(), bounds)).collect()
    }

    fn shrunk(ty: &Type, bounds: &Bounds, start: Value, fails: impl Fn(&Input) -> bool) -> Input {
        let space = Space { ty, scalars: &bounds.scalars, bounds: bounds.clone() };
        let attempt = |input: &Input| {
            assert_eq!(bounds.check(&input[0], ty), Ok(()), "an illegal input was tried");
            Ok::<_, ()>(if fails(input) { Try::Fails } else { Try::Passes })
        };
        minimise(&[space], vec![start], |_, edited, _| Some(edited), attempt).unwrap().0
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_result_is_legal_still_fails_and_is_no_larger(kind in 0..9usize, seed: u64, rarity in 1..6u64) {
            let (ty, bounds) = &spaces()[kind];
            let start = sample(&Shape::new(ty, bounds).unwrap(), 100, &mut Random::new(seed));
            prop_assume!(bounds.check(&start, ty).is_ok());
            // An arbitrary bug, which the starting input shows.
            let symptom = fingerprint(&vec![start.clone()]) % rarity;
            let fails = |input: &Input| fingerprint(input) % rarity == symptom;
            let result = shrunk(ty, bounds, start.clone(), fails);
            prop_assert_eq!(bounds.check(&result[0], ty), Ok(()));
            prop_assert!(fails(&result));
            prop_assert!(size(&result) <= start.scalar_count());
        }
    }

    #[test]
    fn a_number_shrinks_to_the_edge_of_the_bug() {
        let (ty, bounds) = &spaces()[4];
        let result =
            shrunk(ty, bounds, Value::Int(1 << 39), |input| input[0] >= Value::Int(12_345));
        assert_eq!(result, [Value::Int(12_345)]);
    }

    #[test]
    fn a_float_loses_the_digits_that_do_not_matter() {
        let (ty, bounds) = &spaces()[7];
        let start =
            || [-3.25, 71.234_567_8].map(|it| Value::Float(Float(it))).into_iter().collect();
        let smallest = |fails: fn(f64) -> bool| {
            let has_one = |input: &Input| {
                input[0].rows().iter().any(|it| matches!(it, Value::Float(it) if fails(it.0)))
            };
            shrunk(ty, bounds, start(), has_one)[0].to_string()
        };
        assert_eq!(smallest(|number| number > 41.5), "[42.0]");
        assert_eq!(smallest(|number| number.fract() != 0.0), "[0.1]");
    }

    #[test]
    fn a_square_grid_shrinks_to_the_cell_that_matters() {
        let (ty, bounds) = &spaces()[1];
        let row = |text: &str| text.chars().map(Value::Char).collect();
        let start = ["abab", "bbab", "acab", "bbbb"].into_iter().map(row).collect();
        let result = shrunk(ty, bounds, start, |input| input[0].to_string().contains('c'));
        assert_eq!(result[0].to_string(), r#"[["c"]]"#);
    }

    #[test]
    fn the_work_is_bounded_by_the_scalars_looked_at() {
        let (ty, scalars) = ("list<int>".parse().unwrap(), Domain::Range(0, 1 << 40));
        let space = Space { ty: &ty, scalars: &scalars, bounds: Bounds::default() };
        let start = (0..100).map(|item| Value::Int((1 << 39) + item)).collect();
        let mut tries = 0;
        let attempt = |_: &Input| {
            tries += 1;
            Ok::<_, ()>(Try::Passes)
        };
        assert!(!minimise(&[space], vec![start], |_, edited, _| Some(edited), attempt).unwrap().1);
        assert!((3_900..=MAX_SCALARS / (100 + CANDIDATE_COST)).contains(&tries), "{tries}");
    }
}
