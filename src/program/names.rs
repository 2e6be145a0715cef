//! Writes a problem's snake_case names in a language's own style.

use serde::Deserialize;

use super::has_word;
use crate::value::{Signature, Type};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    pub is_camel_case: bool,
    /// The words, with spaces between, that a stub cannot use as names.
    pub reserved: String,
}

impl Naming {
    /// A name that is reserved or already taken gets an underscore after it, as `from_` does. The
    /// harnesses ignore underscores when they look for a function.
    pub fn apply(&self, signature: &Signature) -> Signature {
        let mut params: Vec<(String, Type)> = Vec::new();
        for (name, ty) in &signature.params {
            let mut name = self.name(name);
            while params.iter().any(|(taken, _)| *taken == name) {
                name.push('_');
            }
            params.push((name, ty.clone()));
        }
        Signature { function: self.name(&signature.function), params, ..signature.clone() }
    }

    pub fn name(&self, snake_case: &str) -> String {
        let name = if self.is_camel_case { camel_case(snake_case) } else { snake_case.to_owned() };
        if has_word(&self.reserved, &name) { name + "_" } else { name }
    }
}

/// As LeetCode spells it: `unique_paths_iii` is `uniquePathsIII`, and `subset_xor_sum` is `subsetXORSum`.
fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| {
        let capitals = if matches!(word, "ii" | "iii" | "iv" | "xor") {
            word.len()
        } else {
            word.len().min(1)
        };
        name + &word[..capitals].to_uppercase() + &word[capitals..]
    })
}
