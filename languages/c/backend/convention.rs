//! LeetCode's way of passing a problem's values in C, where a list is a pointer and its lengths.
//! samples/declaration.jinja spells the same parameters, and harness/serve.c fills them.

use crate::value::{Output, Signature, Type};

/// A C type: a scalar or a node, and how many `*` follow it.
#[derive(Clone, Copy)]
pub struct CType {
    pub base: Base,
    pub pointers: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Int,
    Long,
    Float,
    Bool,
    Char,
    Node,
}

impl CType {
    fn of(ty: &Type) -> CType {
        let (base, pointers) = match ty {
            Type::Int => (Base::Int, 0),
            Type::Long => (Base::Long, 0),
            Type::Float => (Base::Float, 0),
            Type::Bool => (Base::Bool, 0),
            Type::Char => (Base::Char, 0),
            // The only tuple that is returned is a checker's sentence.
            Type::String | Type::Tuple(_) => (Base::Char, 1),
            Type::Tree | Type::LinkedList => (Base::Node, 1),
            Type::List(item) => return CType::of(item).pointer(),
            Type::Grid(cell) => return CType::of(cell).pointer().pointer(),
            Type::Option(inner) if inner.is_scalar() => return CType::of(inner).pointer(),
            Type::Option(inner) => return CType::of(inner),
        };
        CType { base, pointers }
    }

    fn pointer(self) -> CType {
        CType { pointers: self.pointers + 1, ..self }
    }
}

/// The C signature that corresponds to a problem's signature.
pub struct Function {
    pub params: Vec<CType>,
    pub result: Option<CType>,
}

impl Function {
    pub fn of(signature: &Signature) -> Function {
        let mut params: Vec<CType> = signature.param_types().flat_map(parts).collect();
        let result = match &signature.output {
            Output::Returns(Type::Tuple(fields)) if !is_sentence(fields) => {
                params.extend(fields.iter().flat_map(parts).map(CType::pointer));
                None
            }
            Output::Returns(ty) => {
                params.extend(parts(ty).skip(1).map(CType::pointer));
                Some(CType::of(ty))
            }
            Output::InPlace(_) | Output::Printed { .. } => None,
        };
        Function { params, result }
    }
}

/// Whether the tuple is a sentence with cells to mark. In C, the function returns the sentence and passes the cells to
/// `kata_mark` or `kata_draw`.
fn is_sentence(fields: &[Type]) -> bool {
    matches!(fields, [Type::String, Type::List(cell)] if matches!(**cell, Type::Tuple(_)))
}

/// The value itself, its length, the lengths of its items, and so on.
fn parts(ty: &Type) -> impl Iterator<Item = CType> + use<> {
    let sizes = (0..ty.lists()).map(|pointers| CType { base: Base::Int, pointers });
    [CType::of(ty)].into_iter().chain(sizes)
}
