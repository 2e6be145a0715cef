//! How a language writes a problem's types, from the `[types]` of its `language.toml`.
//!
//! ```toml
//! [types.plain]
//! int = "int"
//! list = "List<$boxed>"
//!
//! [types.boxed]
//! int = "Integer"
//! ```
//!
//! Each table is a style, with a key for each [`kind`] of type. A missing key is taken from `plain`. `$item` is the
//! inner type in the same style, and `$boxed` is the inner type in the style `boxed`. A tuple's inner types are joined
//! with commas, and a grid is a list of lists unless it has a key of its own.
//!
//! The build script uses this too, for the built-in solvers.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::value::Type;

#[derive(Deserialize)]
pub struct Spellings(BTreeMap<String, BTreeMap<String, String>>);

impl Spellings {
    pub fn styles(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn spell(&self, ty: &Type, style: &str) -> String {
        let written = [style, "plain"].iter().find_map(|style| self.0.get(*style)?.get(kind(ty)));
        let (written, inner) = match (written, ty) {
            (None, Type::Grid(cell)) => {
                return self.spell(&Type::list(Type::List(cell.clone())), style);
            }
            (None, _) => panic!("a language.toml has no spelling of `{}`", kind(ty)),
            (Some(written), Type::List(inner) | Type::Grid(inner) | Type::Option(inner)) => {
                (written, std::slice::from_ref(&**inner))
            }
            (Some(written), Type::Tuple(fields)) => (written, &fields[..]),
            (Some(written), _) => return written.clone(),
        };
        let holes = self.styles().map(|other| (other, other)).chain([("item", style)]);
        let used = holes.filter(|(hole, _)| written.contains(&format!("${hole}")));
        used.fold(written.clone(), |text, (hole, style)| {
            let spelled: Vec<String> = inner.iter().map(|ty| self.spell(ty, style)).collect();
            text.replace(&format!("${hole}"), &spelled.join(", "))
        })
    }
}

pub fn kind(ty: &Type) -> &'static str {
    match ty {
        Type::Int => "int",
        Type::Long => "long",
        Type::Float => "float",
        Type::Bool => "bool",
        Type::Char => "char",
        Type::String => "string",
        Type::Tree => "tree",
        Type::LinkedList => "linked-list",
        Type::List(_) => "list",
        Type::Grid(_) => "grid",
        Type::Option(_) => "option",
        Type::Tuple(_) => "tuple",
    }
}
