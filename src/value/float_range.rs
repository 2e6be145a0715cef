//! The floats that are generated from a range, ordered from the simplest: its whole numbers, then
//! those with one decimal place, and so on. The two ends of the range come last.

use std::fmt;

use super::{Domain, Float, Value};

/// Generated floats have up to 5 decimal places, as LeetCode's inputs do. A narrow range gets more,
/// but at most 22, since 10^22 is the last power of ten that an `f64` holds exactly.
const USUAL_PLACES: f64 = 5.0;
const MOST_PLACES: f64 = 22.0;
/// An `f64` holds every whole number up to this exactly.
const MOST_UNITS: f64 = 1e15;

/// Both ends are included, and neither is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatRange {
    pub low: Float,
    pub high: Float,
}

impl FloatRange {
    pub fn contains(&self, number: Float) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub(super) fn count(&self) -> u64 {
        self.levels().map(|level| level.positions.count()).sum::<u64>() + 2
    }

    pub(super) fn nth(&self, mut rank: u64) -> Float {
        for level in self.levels() {
            match rank.checked_sub(level.positions.count()) {
                Some(rest) => rank = rest,
                None => return level.number_at(level.positions.nth(rank).as_int().unwrap_or(0)),
            }
        }
        if rank == 0 { self.low } else { self.high }
    }

    /// A number with more decimal places than are generated ranks after all the generated ones.
    pub(super) fn rank(&self, number: Float) -> u64 {
        let mut before = 0;
        for level in self.levels() {
            let position = level.position_of((number.0 * level.scale).round());
            if level.positions.contains(&Value::Int(position))
                && level.number_at(position) == number
            {
                return before + level.positions.rank(&Value::Int(position));
            }
            before += level.positions.count();
        }
        before + [self.low, self.high].iter().position(|end| *end == number).unwrap_or(2) as u64
    }

    /// The number rounded down and up to 0 decimal places, to 1, and so on.
    pub(super) fn roundings(&self, Float(number): Float) -> impl Iterator<Item = Float> {
        let both = move |Level { scale, .. }| {
            [f64::floor, f64::ceil].map(|round| Float(round(number * scale) / scale))
        };
        self.levels().flat_map(both)
    }

    fn levels(&self) -> impl Iterator<Item = Level> {
        let (Float(low), Float(high)) = (self.low, self.high);
        // Enough decimal places for the range to hold at least 1,000 numbers.
        let needed_places = (3.0 - (high - low).log10()).ceil();
        let places = needed_places.clamp(USUAL_PLACES, MOST_PLACES) as usize;
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0));
        scales.take(places + 1).filter_map(move |scale| Level::new(low, high, scale))
    }
}

/// The numbers in a range that need exactly the same number of decimal places.
///
/// Each is `units / scale`, as 0.25 is 25 / 100. Unless `scale` is 1, `units` never ends in 0,
/// since that number would need fewer places. A position counts only the valid units: 1 to 9 have
/// positions 0 to 8, and 11 has position 9.
struct Level {
    scale: f64,
    positions: Domain,
}

impl Level {
    fn new(low: f64, high: f64, scale: f64) -> Option<Level> {
        // The first number of this level that is met going into the range from `end`.
        let inwards = |end: f64, step: f64| {
            let nearest = (end * scale).round().clamp(-MOST_UNITS, MOST_UNITS);
            let is_in_level = |units: &f64| {
                (low..=high).contains(&(units / scale)) && (scale == 1.0 || units % 10.0 != 0.0)
            };
            [nearest, nearest + step, nearest + 2.0 * step].into_iter().find(is_in_level)
        };
        let level = Level { scale, positions: Domain::Any };
        let [first, last] =
            [inwards(low, 1.0)?, inwards(high, -1.0)?].map(|it| level.position_of(it));
        Some(Level { positions: Domain::Range(first, last), ..level })
    }

    fn position_of(&self, units: f64) -> i64 {
        let units = units as i64;
        if self.scale == 1.0 { units } else { units - units / 10 - i64::from(units > 0) }
    }

    fn number_at(&self, position: i64) -> Float {
        let units = match position {
            _ if self.scale == 1.0 => position,
            0.. => position + 1 + position / 9,
            ..0 => position + (position + 1) / 9,
        };
        Float(units as f64 / self.scale)
    }
}

impl fmt::Display for FloatRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::seeded;

    fn range(low: f64, high: f64) -> FloatRange {
        FloatRange { low: Float(low), high: Float(high) }
    }

    #[test]
    fn whole_numbers_come_first_and_the_ends_last() {
        let range = range(-0.25, 1.15);
        let first: Vec<f64> = (0..16).map(|rank| range.nth(rank).0).collect();
        let tenths = [0.1, 0.2, -0.1, 0.3, -0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.1];
        assert_eq!(first, [&[0.0, 1.0], &tenths[..], &[0.01, 0.02]].concat());
        assert_eq!(range.count(), 140_001 + 2);
        assert_eq!(range.nth(range.count() - 1).0, 1.15);
        assert_eq!(range.rank(Float(0.123_456_7)), range.count());
    }

    #[test]
    fn narrow_and_endless_ranges_have_numbers_to_give() {
        assert!(range(1e-9, 2e-9).count() > 1_000);
        assert_eq!(range(1e20, 1e30).count(), 2);
        assert_eq!(range(f64::NEG_INFINITY, f64::INFINITY).nth(2).0, -1.0);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn each_rank_is_a_number_of_the_range(one: i32, other: i32, power in -20..12, rank: u64) {
            let [low, high] = [one.min(other), one.max(other)].map(|end| f64::from(end) * 10f64.powi(power));
            let range = range(low, high);
            let rank = rank % range.count();
            let number = range.nth(rank);
            prop_assert!(range.contains(number));
            prop_assert!(range.rank(number) <= rank);
            prop_assert_eq!(range.nth(range.rank(number)), number);
        }
    }
}
