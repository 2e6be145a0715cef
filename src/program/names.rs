//! Writes a problem's snake_case names in a language's own style.

use crate::value::{Output, Signature, Type};

pub struct Naming {
    pub is_camel_case: bool,
    /// The words, with spaces between, that a stub cannot use as names.
    pub reserved: &'static str,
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
        if self.reserved.split_whitespace().any(|word| word == name) { name + "_" } else { name }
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

/// The parameters with commas between, each written by `param` from its name and type.
pub fn param_list(signature: &Signature, param: impl Fn(&str, &Type) -> String) -> String {
    let params = signature.params.iter().map(|(name, ty)| param(name, ty));
    params.collect::<Vec<_>>().join(", ")
}

/// A tuple's types with commas between, each written by `name`.
pub fn field_list(fields: &[Type], name: impl Fn(&Type) -> String) -> String {
    fields.iter().map(name).collect::<Vec<_>>().join(", ")
}

/// The return type as `name` writes it, or `nothing` where the answer is left in a parameter.
pub fn return_type(signature: &Signature, nothing: &str, name: impl Fn(&Type) -> String) -> String {
    match &signature.output {
        Output::Returns(ty) => name(ty),
        Output::InPlace(_) | Output::Printed { .. } => nothing.to_owned(),
    }
}

/// For the top of a stub: the definition of `TreeNode` as a comment, if the signature has a tree.
pub fn tree_note(signature: &Signature, comment: &str, definition: &str) -> String {
    let lines = ["TreeNode is defined for you, like this:"].into_iter().chain(definition.lines());
    let note: String =
        lines.map(|line| format!("{comment} {line}").trim_end().to_owned() + "\n").collect();
    if signature.has_tree() { note } else { String::new() }
}
