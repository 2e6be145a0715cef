//! Wraps `f64` so that it can be sorted and hashed, as every [`Value`](super::Value) must be.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// Every NaN equals every other, and sorts last. -0.0 equals 0.0, but keeps its sign.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Float(pub f64);

impl Float {
    /// Also accepts `NaN`, `inf` and `Infinity`, in any case. Returns None for a number that
    /// overflows, such as `1e999`.
    pub fn parse(text: &str) -> Option<Float> {
        let number: f64 = text.parse().ok()?;
        (number.is_finite() || !text.contains(|c: char| c.is_ascii_digit()))
            .then_some(Float(number))
    }

    fn canonical(self) -> f64 {
        // Adding 0.0 turns -0.0 into 0.0.
        if self.0.is_nan() { f64::NAN.abs() } else { self.0 + 0.0 }
    }
}

impl Ord for Float {
    fn cmp(&self, other: &Float) -> Ordering {
        self.canonical().total_cmp(&other.canonical())
    }
}

impl PartialOrd for Float {
    fn partial_cmp(&self, other: &Float) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Float) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Float {}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().to_bits().hash(state);
    }
}

/// Writes the fewest digits that read back as the same number, always with a point or an exponent.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("Infinity"),
            f64::NEG_INFINITY => f.write_str("-Infinity"),
            number => write!(f, "{number:?}"),
        }
    }
}
