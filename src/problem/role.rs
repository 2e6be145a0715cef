//! The code files that come with a problem: what each is for, and how its function is called.

use crate::value::{Output, Signature, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Reference,
    Fast,
    Checker,
    /// Says which rule one item of a list answer breaks. It is only used to explain, never for a
    /// verdict.
    ItemChecker,
    OutputValidator,
    Validator,
    Generator,
    Explainer,
}

impl Role {
    /// Their files are in `solutions/ID`.
    pub(super) const SOLVERS: [Role; 2] = [Role::Reference, Role::Fast];
    /// Their files are in `problems/ID`.
    pub const OTHERS: [Role; 6] = [
        Role::Checker,
        Role::ItemChecker,
        Role::OutputValidator,
        Role::Validator,
        Role::Generator,
        Role::Explainer,
    ];

    /// Its file's name, without the extension.
    pub fn stem(self) -> &'static str {
        match self {
            Role::Reference => "reference",
            Role::Fast => "fast",
            Role::Checker => "checker",
            Role::ItemChecker => "item_checker",
            Role::OutputValidator => "output_validator",
            Role::Validator => "validator",
            Role::Generator => "generator",
            Role::Explainer => "explain",
        }
    }

    /// The signature of the role's function. `solver` is the signature that solutions have.
    pub fn signature(self, solver: &Signature) -> Signature {
        let with_cells =
            |cell: Vec<Type>| Type::Tuple(vec![Type::String, Type::list(Type::Tuple(cell))]);
        // A reason is a sentence and the cells to blame. This is the only use of an option of a
        // tuple, so the harnesses recognise it by its type and also accept simpler forms, such as a
        // plain string.
        let reason = Type::option(with_cells(vec![Type::Int, Type::Int]));
        let mut params = solver.params.clone();
        let (function, returns) = match self {
            Role::Reference | Role::Fast | Role::OutputValidator => return solver.clone(),
            Role::Checker => {
                params.push(("expected".to_owned(), solver.answer_type().clone()));
                params.push(("answer".to_owned(), solver.answer_type().present().clone()));
                ("check", reason)
            }
            Role::ItemChecker => {
                let answer = solver.answer_type().present();
                params.push(("item".to_owned(), answer.item().unwrap_or_else(|| answer.clone())));
                ("check_item", reason)
            }
            Role::Validator => ("validate", reason),
            Role::Explainer => ("explain", with_cells(vec![Type::Int, Type::Int, Type::Char])),
            Role::Generator => {
                params = vec![("seed".to_owned(), Type::Long), ("size".to_owned(), Type::Int)];
                match &solver.params[..] {
                    [(_, only)] => ("generate", only.clone()),
                    _ => ("generate", Type::Tuple(solver.param_types().cloned().collect())),
                }
            }
        };
        Signature {
            function: function.to_owned(),
            params,
            output: Output::Returns(returns),
            is_unchecked: false,
        }
    }
}
