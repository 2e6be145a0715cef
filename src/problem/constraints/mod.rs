//! The `constraints` of problem.toml: rules that relate parameters, such as `k <= len(nums)`, or
//! parts of one parameter, such as `edges[i][0] != edges[i][1]`.

mod data;
mod eval;
mod expr;
mod graph;
mod mend;
mod parse;

pub use expr::{Expr, Function, Operator};
pub use mend::mended;

use self::data::Node;
use self::eval::Evaluator;
use crate::value::{Signature, Value};

/// The name by which a constraint refers to the right answer, unless a parameter has that name.
pub const ANSWER: &str = "answer";

/// A range of numbers, as `[least, greatest]`.
pub type Span = [i64; 2];
pub const UNBOUNDED: Span = [i64::MIN, i64::MAX];

pub fn overlap(one: Span, other: Span) -> Span {
    [one[0].max(other[0]), one[1].min(other[1])]
}

/// A single condition. A line with `and`, or with a chain such as `a < b < c`, is split into
/// several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub expr: Expr,
    /// Each index letter, with the list whose positions it runs over. That list may use only
    /// earlier letters.
    indices: Vec<(char, Expr)>,
    /// It mentions `answer`, so it can be checked only once the input has been solved.
    pub is_on_answer: bool,
}

impl Constraint {
    /// Parses one line of `constraints` into its conditions.
    pub fn parse(text: &str, signature: &Signature) -> Result<Vec<Constraint>, String> {
        let whole = parse::condition(text, signature)?;
        let part = |expr: &Expr| {
            Ok(Constraint {
                indices: expr.indices()?,
                is_on_answer: expr.contains(&Expr::Param(signature.params.len())),
                expr: expr.clone(),
            })
        };
        whole.conjuncts().into_iter().map(part).collect()
    }

    /// Whether checking it scans a whole parameter for each position, as `a[i] in b` does.
    pub fn is_quadratic(&self) -> bool {
        let scans = |part: &&Expr| match part {
            Expr::Binary(Operator::In | Operator::NotIn, _, list) => {
                matches!(**list, Expr::Param(_))
            }
            Expr::Call(Function::Count | Function::Sum | Function::Size, list) => {
                matches!(list[0], Expr::Param(_))
            }
            _ => false,
        };
        !self.indices.is_empty() && self.expr.parts().iter().any(scans)
    }
}

/// The error says which constraint is broken, and by which values. Without `answer`, this checks
/// the constraints on the input alone. With `answer`, it checks only those that mention the answer.
pub fn check(
    constraints: &[Constraint],
    signature: &Signature,
    input: &[Value],
    answer: Option<&Value>,
) -> Result<(), String> {
    let mut relevant =
        constraints.iter().filter(|it| it.is_on_answer == answer.is_some()).peekable();
    if relevant.peek().is_none() {
        return Ok(());
    }
    let types = signature.param_types().chain([signature.answer_type()]);
    let values = input.iter().chain(answer).zip(types);
    let data: Vec<Node> = values.map(|(value, ty)| Node::of(value, ty)).collect();
    relevant.try_for_each(|constraint| match eval::violations(constraint, &data, 1).first() {
        None => Ok(()),
        Some(indices) => {
            Err(Evaluator { data: &data, indices }.describe(&constraint.expr, signature))
        }
    })
}

#[cfg(test)]
mod tests;
