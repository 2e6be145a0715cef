//! The arguments of one call.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Signature, Value};

/// One value for each parameter, in order.
pub type Input = Vec<Value>;

/// How many scalars an input holds.
pub fn size(input: &[Value]) -> usize {
    input.iter().map(Value::scalar_count).sum()
}

/// A hash of an input, used to skip inputs that were already seen. It is the same in every run.
pub fn fingerprint(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}

impl Signature {
    /// Writes arguments for a message, as in `n=4 word="ab"`.
    pub fn describe(&self, arguments: &[Value]) -> String {
        let named = self.params.iter().zip(arguments);
        let named = named.map(|((name, _), value)| format!("{name}={}", value.brief(200)));
        named.collect::<Vec<_>>().join(" ")
    }
}
