//! The scalars that a parameter may hold, ordered from the simplest. A scalar's position in that
//! order is its rank. Generating starts from low ranks, and shrinking moves towards rank 0.

use std::fmt;

use super::{FloatRange, Type, Value};
use crate::wording::one_of;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Domain {
    #[default]
    Any,
    /// Both ends are included. Numbers nearer to zero are simpler: 0, 1, -1, 2, -2 and so on.
    Range(i64, i64),
    Floats(FloatRange),
    /// Earlier values are simpler.
    Values(Vec<Value>),
}

impl Domain {
    pub fn contains(&self, scalar: &Value) -> bool {
        match self {
            Domain::Any => true,
            Domain::Range(low, high) => {
                scalar.as_int().is_some_and(|n| (*low..=*high).contains(&n))
            }
            Domain::Floats(range) => matches!(scalar, Value::Float(it) if range.contains(*it)),
            Domain::Values(values) => values.contains(scalar),
        }
    }

    /// Whether the domain holds every number from the least of `ints` to the greatest. This is a
    /// quick way to accept a long list without looking up each item.
    pub fn spans(&self, ints: &[i32]) -> bool {
        let (low, high) =
            ints.iter().fold((i32::MAX, i32::MIN), |(low, high), n| (low.min(*n), high.max(*n)));
        self.includes(&Domain::Range(low.into(), high.into()))
    }

    /// Whether every scalar of `inner` is also in this domain.
    pub fn includes(&self, inner: &Domain) -> bool {
        match (self, inner) {
            (Domain::Any, _) => true,
            (_, Domain::Any) => false,
            (Domain::Range(low, high), Domain::Range(from, to)) => low <= from && to <= high,
            (Domain::Floats(range), Domain::Floats(inner)) => {
                range.contains(inner.low) && range.contains(inner.high)
            }
            (_, Domain::Floats(_)) => false,
            (_, Domain::Range(from, to)) => (*from..=*to).all(|n| self.contains(&Value::Int(n))),
            (_, Domain::Values(values)) => values.iter().all(|value| self.contains(value)),
        }
    }

    /// Turns `Any` into `[false, true]` if the type is bool, so that the values can be listed.
    pub fn spelled_out(&self, scalar: &Type) -> Domain {
        match (self, scalar) {
            (Domain::Any, Type::Bool) => {
                Domain::Values(vec![Value::Bool(false), Value::Bool(true)])
            }
            _ => self.clone(),
        }
    }

    /// The number of scalars, or 0 for `Any`, which cannot be listed.
    pub fn count(&self) -> u64 {
        match self {
            Domain::Any => 0,
            Domain::Range(low, high) => high.abs_diff(*low).saturating_add(1),
            Domain::Floats(range) => range.count(),
            Domain::Values(values) => values.len() as u64,
        }
    }

    /// The scalar with this rank, which must be below `count()`.
    pub fn nth(&self, rank: u64) -> Value {
        match self {
            Domain::Any => Value::None,
            Domain::Floats(range) => Value::Float(range.nth(rank)),
            Domain::Values(values) => values[rank as usize].clone(),
            Domain::Range(low, high) => {
                let centre = Centre::of(*low, *high);
                let rank = i128::from(rank);
                let offset = match rank {
                    _ if rank > 2 * centre.shorter_side => {
                        centre.direction * (rank - centre.shorter_side)
                    }
                    _ if rank % 2 == 1 => (rank + 1) / 2,
                    _ => -rank / 2,
                };
                Value::Int((centre.simplest + offset) as i64)
            }
        }
    }

    /// The inverse of `nth`. Returns 0 for a scalar that is not in the domain.
    pub fn rank(&self, scalar: &Value) -> u64 {
        match (self, scalar) {
            (Domain::Values(values), _) => {
                values.iter().position(|v| v == scalar).unwrap_or(0) as u64
            }
            (Domain::Range(low, high), Value::Int(number)) if self.contains(scalar) => {
                let centre = Centre::of(*low, *high);
                let offset = i128::from(*number) - centre.simplest;
                if offset.abs() > centre.shorter_side {
                    (offset.abs() + centre.shorter_side) as u64
                } else {
                    (2 * offset.abs() - i128::from(offset > 0)) as u64
                }
            }
            (Domain::Floats(range), Value::Float(number)) if range.contains(*number) => {
                range.rank(*number)
            }
            _ => 0,
        }
    }
}

/// Describes a range of ints by its distances from `simplest`, the number in it nearest to zero.
struct Centre {
    simplest: i128,
    /// How far the range extends on its shorter side: 1 for the range -1 to 3.
    shorter_side: i128,
    /// The direction of its longer side: 1 or -1.
    direction: i128,
}

impl Centre {
    fn of(low: i64, high: i64) -> Centre {
        let simplest = i128::from(0.clamp(low, high));
        let (below, above) = (simplest - i128::from(low), i128::from(high) - simplest);
        Centre {
            simplest,
            shorter_side: below.min(above),
            direction: if above >= below { 1 } else { -1 },
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Domain::Any => f.write_str("anything"),
            Domain::Range(low, high) => write!(f, "{low} to {high}"),
            Domain::Floats(range) => range.fmt(f),
            Domain::Values(values) if values.len() > 4 && values[0].as_char().is_some() => {
                write!(f, "one of {}", Value::sequence(&Type::String, values.clone()))
            }
            Domain::Values(values) => f.write_str(&one_of(values)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_listed_from_zero_outwards() {
        let listed = |low, high| {
            let domain = Domain::Range(low, high);
            let values: Vec<_> = (0..domain.count()).map(|rank| domain.nth(rank)).collect();
            for (rank, value) in values.iter().enumerate() {
                assert_eq!(domain.rank(value), rank as u64);
            }
            values.iter().filter_map(Value::as_int).collect::<Vec<_>>()
        };
        assert_eq!(listed(-1, 3), [0, 1, -1, 2, 3]);
        assert_eq!(listed(-3, 1), [0, 1, -1, -2, -3]);
        assert_eq!(listed(2, 4), [2, 3, 4]);
        assert_eq!(listed(-4, -2), [-2, -3, -4]);
    }

    #[test]
    fn the_widest_range_does_not_overflow() {
        let domain = Domain::Range(i64::MIN, i64::MAX);
        assert_eq!(domain.nth(domain.rank(&Value::Int(i64::MIN))), Value::Int(i64::MIN));
    }
}
