//! A function's parameters and result, independent of any language.

use super::Type;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// In snake_case.
    pub function: String,
    pub params: Vec<(String, Type)>,
    pub output: Output,
    /// Solutions are built without overflow and bounds checks, as at a contest.
    pub is_unchecked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Returns(Type),
    /// The answer is what the function leaves in the parameter at this position.
    InPlace(usize),
    /// The solution is a whole program. It reads its one parameter from stdin, and may print up to
    /// `max_mib`.
    Printed {
        max_mib: u32,
    },
}

impl Signature {
    pub fn answer_type(&self) -> &Type {
        match &self.output {
            Output::Returns(ty) => ty,
            Output::InPlace(position) => &self.params[*position].1,
            Output::Printed { .. } => &Type::String,
        }
    }

    /// The limit on a whole program's output.
    pub fn output_mib(&self) -> Option<u32> {
        if let Output::Printed { max_mib } = self.output { Some(max_mib) } else { None }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.output, Output::Printed { .. })
    }

    /// Whether the type appears anywhere in the parameters or the answer.
    pub fn has(&self, wanted: &Type) -> bool {
        self.param_types().chain([self.answer_type()]).any(|ty| ty.holds(wanted))
    }

    pub fn param_names(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|(name, _)| name.as_str())
    }

    pub fn param_types(&self) -> impl Iterator<Item = &Type> {
        self.params.iter().map(|(_, ty)| ty)
    }
}
