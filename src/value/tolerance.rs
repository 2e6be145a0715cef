//! Decides which floats of an answer are near enough to the expected ones.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::fmt;
use std::ops::Range;

use super::{Float, Value};

/// A little extra, so that 1.00001 counts as within 1e-5 of 1 despite binary rounding.
const SLACK: f64 = 1.0 + 1e-9;

/// A float is right if its error is within either limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Default for Tolerance {
    /// The tolerance that LeetCode uses.
    fn default() -> Tolerance {
        Tolerance { absolute: 1e-5, relative: 1e-5 }
    }
}

/// Written as the end of a sentence, as in "a float may be off by 1e-5".
impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tolerance { absolute, relative } = *self;
        match (absolute > 0.0, relative > 0.0) {
            (false, false) => f.write_str("must be exact"),
            (true, false) => write!(f, "may be off by {absolute:?}"),
            (false, true) => write!(f, "may be off by {relative:?} times its size"),
            (true, true) => {
                write!(f, "may be off by {absolute:?}, or by {relative:?} times its size")
            }
        }
    }
}

impl Tolerance {
    /// Returns a copy of `expected` in which each float is replaced by the answer's, if the
    /// answer's is within the tolerance. The copy can then be compared and diffed with the answer
    /// exactly.
    ///
    /// `free_levels` is how many of the outer levels of lists may be in any order: 0, 1 or 2.
    pub fn aligned(self, expected: &Value, answer: &Value, free_levels: usize) -> Value {
        if expected.as_list().and(answer.as_list()).is_none() {
            return if self.accepts(expected, answer, 0) { answer } else { expected }.clone();
        }
        let (mut items, given) = (expected.items(), answer.rows());
        if free_levels == 0 {
            for (item, given) in items.iter_mut().zip(given) {
                *item = self.aligned(item, given, 0);
            }
        } else {
            for (item, given) in Matching::pairs(self, expected.rows(), given, free_levels - 1) {
                items[item] = answer.rows()[given].clone();
            }
        }
        items.into_iter().collect()
    }

    fn accepts(self, expected: &Value, answer: &Value, free_levels: usize) -> bool {
        let (items, given) = (expected.rows(), answer.rows());
        match (expected, answer) {
            _ if expected == answer => true,
            // NaN and the infinities match only themselves.
            (Value::Float(Float(wanted)), Value::Float(Float(given))) => {
                let error = (wanted - given).abs();
                error.is_finite() && error <= self.allowed_error(*wanted)
            }
            _ if items.is_empty() || items.len() != given.len() => false,
            _ if free_levels == 0 => items.iter().zip(given).all(|(a, b)| self.accepts(a, b, 0)),
            _ => Matching::pairs(self, items, given, free_levels - 1).len() == items.len(),
        }
    }

    fn allowed_error(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs()) * SLACK
    }

    /// Returns the sum of a value's floats, and the most by which the sum of a matching value can
    /// differ. Comparing sums quickly rules out most pairs.
    fn sum_and_margin(self, value: &Value) -> (f64, f64) {
        // Scaled down, so that no sum overflows.
        const SCALE: f64 = 1.0 / (1u64 << 32) as f64;
        let (mut sum, mut margin, count) = (0.0, 0.0, value.scalar_count() as f64);
        value.each_scalar(&mut |scalar| {
            if let Value::Float(Float(number)) = *scalar
                && number.is_finite()
            {
                let rounding = count * f64::EPSILON * number.abs();
                sum += number * SCALE;
                margin += 2.0 * SCALE * (self.allowed_error(number) + rounding) + f64::MIN_POSITIVE;
            }
        });
        (sum, margin)
    }
}

/// A maximum bipartite matching between the expected items and the answer's items. Sorting both
/// lists is not enough: an allowed error can swap two points, and one item may be within the
/// tolerance of two others.
struct Matching<'a> {
    tolerance: Tolerance,
    free_levels: usize,
    expected: &'a [Value],
    /// The answer's items, sorted by their sums. Each comes with its index in the answer.
    given: Vec<(&'a Value, usize)>,
    /// For each expected item, the range of `given` whose sums are near enough to its own.
    candidates: Vec<Range<usize>>,
    /// For each item of `given`, the index of the expected item that it is matched with.
    partners: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    /// Returns as many pairs as possible, each as (index in `expected`, index in `given`).
    fn pairs(
        tolerance: Tolerance,
        expected: &'a [Value],
        given: &'a [Value],
        free_levels: usize,
    ) -> Vec<(usize, usize)> {
        let by_sum = |items: &'a [Value]| {
            let sums = items.iter().map(|item| Float(tolerance.sum_and_margin(item).0));
            let mut sorted: Vec<_> = sums.zip(items.iter().zip(0..)).collect();
            sorted.sort();
            sorted.into_iter().unzip::<_, _, Vec<Float>, Vec<(&Value, usize)>>()
        };
        let ((sums, given), (_, in_order)) = (by_sum(given), by_sum(expected));
        let near = |item: &Value| {
            let (sum, margin) = tolerance.sum_and_margin(item);
            sums.partition_point(|it| it.0 < sum - margin)
                ..sums.partition_point(|it| it.0 <= sum + margin)
        };
        let (candidates, partners) = (expected.iter().map(near).collect(), vec![None; given.len()]);
        let mut matching =
            Matching { tolerance, free_levels, expected, given, candidates, partners };

        let mut unseen: BTreeSet<usize> = (0..sums.len()).collect();
        let (mut free, mut left_over) = (unseen.clone(), Vec::new());
        for (_, item) in in_order {
            let first = matching.fitting(item, &free).next();
            match first.and_then(|given| free.take(&given)) {
                Some(given) => matching.partners[given] = Some(item),
                None => left_over.push(item),
            }
        }
        for item in left_over {
            matching.augment(item, &mut unseen);
        }
        let pairs = matching.partners.iter().zip(&matching.given);
        pairs.filter_map(|(item, (_, position))| Some(((*item)?, *position))).collect()
    }

    /// The indices in `among` of the given items that are within the tolerance of the expected
    /// `item`.
    fn fitting(&self, item: usize, among: &BTreeSet<usize>) -> impl Iterator<Item = usize> {
        among.range(self.candidates[item].clone()).copied().filter(move |given| {
            self.tolerance.accepts(&self.expected[item], self.given[*given].0, self.free_levels)
        })
    }

    /// Looks for an augmenting path from the unmatched item `start`, by breadth-first search. Items
    /// that a failed search reached cannot help a later one, so they stay out of `unseen`.
    fn augment(&mut self, start: usize, unseen: &mut BTreeSet<usize>) {
        // Maps each given item reached to the expected item that reached it, and that item's
        // current partner.
        let mut reached: HashMap<usize, (usize, Option<usize>)> = HashMap::new();
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((item, held)) = queue.pop_front() {
            let fitting: Vec<usize> = self.fitting(item, unseen).collect();
            for given in fitting {
                unseen.remove(&given);
                reached.insert(given, (item, held));
                let Some(partner) = self.partners[given] else {
                    for given in std::iter::successors(Some(given), |given| reached[given].1) {
                        self.partners[given] = Some(reached[&given].0);
                    }
                    return unseen.extend(reached.keys());
                };
                queue.push_back((partner, Some(given)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::read::Reader;
    use crate::value::{Bounds, seeded};

    fn read(ty: &str, text: &str) -> Value {
        Reader { ty: &ty.parse().unwrap(), bounds: &Bounds::default(), legend: &[] }
            .text(text)
            .unwrap()
    }

    #[test]
    fn an_error_may_be_absolute_or_relative_and_what_is_not_finite_matches_only_itself() {
        let accepts = |expected, answer| {
            Tolerance::default().accepts(&read("float", expected), &read("float", answer), 0)
        };
        let right = [
            ("1", "1.00001"),
            ("0", "-1e-5"),
            ("1e9", "1000009000"),
            ("0", "-0.0"),
            ("nan", "-NaN"),
            ("inf", "Infinity"),
        ];
        let wrong = [
            ("1", "1.00002"),
            ("1e9", "1000011000"),
            ("0", "nan"),
            ("nan", "0"),
            ("inf", "1e308"),
            ("1e308", "inf"),
            ("inf", "-inf"),
        ];
        assert_eq!(right.map(|(expected, answer)| accepts(expected, answer)), [true; 6]);
        assert_eq!(wrong.map(|(expected, answer)| accepts(expected, answer)), [false; 7]);
    }

    #[test]
    fn only_what_is_near_enough_is_aligned() {
        let aligned = |expected, answer, free_levels| {
            let [expected, answer] = [expected, answer].map(|it| read("list<list<float>>", it));
            Tolerance::default().aligned(&expected, &answer, free_levels).to_string()
        };
        assert_eq!(aligned("[[1,2],[3]]", "[[1.000001,5]]", 0), "[[1.000001,2.0],[3.0]]");
        let (points, swapped) = ("[[1,2],[1,3]]", "[[0.999999,3],[2,1.000001]]");
        assert_eq!(aligned(points, swapped, 1), "[[1.0,2.0],[0.999999,3.0]]");
        assert_eq!(aligned(points, swapped, 2), "[[2.0,1.000001],[0.999999,3.0]]");
    }

    #[test]
    fn a_long_list_of_equal_numbers_is_matched_without_trying_every_pair() {
        let ones = vec![Value::Float(Float(1.0)); 20_000];
        let given = [&ones[1..], &[Value::Float(Float(2.0))]].concat();
        assert_eq!(Matching::pairs(Tolerance::default(), &ones, &given, 0).len(), 19_999);
    }

    fn most_pairs(tolerance: Tolerance, expected: &[Value], given: &[Value]) -> usize {
        let Some((first, rest)) = expected.split_first() else { return 0 };
        let fitting = (0..given.len()).filter(|at| tolerance.accepts(first, &given[*at], 0));
        let with =
            |at: usize| 1 + most_pairs(tolerance, rest, &[&given[..at], &given[at + 1..]].concat());
        fitting.map(with).fold(most_pairs(tolerance, rest, given), usize::max)
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn as_many_points_are_matched_as_can_be(sides in prop::array::uniform2(prop::collection::vec([0..4, 0..4], 0..6))) {
            let point = |it: [i32; 2]| Value::from_iter(it.map(|x| Value::Float(Float(x.into()))));
            let [expected, given] = sides.map(|side| side.into_iter().map(point).collect::<Vec<_>>());
            let tolerance = Tolerance { absolute: 1.0, relative: 0.0 };
            let pairs = Matching::pairs(tolerance, &expected, &given, 0);
            prop_assert_eq!(pairs.len(), most_pairs(tolerance, &expected, &given));
            prop_assert_eq!(pairs.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(), pairs.len());
            prop_assert!(pairs.iter().all(|(a, b)| tolerance.accepts(&expected[*a], &given[*b], 0)));
        }
    }
}
