//! The syntax tree of a constraint, and its conversion back to text.

use super::ANSWER;
use crate::value::Signature;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Char(char),
    Text(String),
    /// A parameter, by index. The index after the last parameter stands for the answer.
    Param(usize),
    /// An index letter, such as the `i` of `a[i]`, which runs over every position of a list.
    Index(char),
    /// `list[position]`.
    Item(Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// There is no `>` or `>=`: the parser turns `a > b` into `b < a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    In,
    NotIn,
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Len,
    Size,
    Sum,
    Count,
    Min,
    Max,
    Abs,
    Factorial,
    Cells,
    Column,
    Ends,
    Distinct,
    Sorted,
    Simple,
    Acyclic,
    Connected,
}

/// Each operator with its spelling and precedence. A higher precedence binds more tightly.
pub(super) const OPERATORS: [(Operator, &str, u8); 14] = [
    (Operator::Or, "or", 1),
    (Operator::And, "and", 2),
    (Operator::Less, "<", COMPARISON),
    (Operator::AtMost, "<=", COMPARISON),
    (Operator::Equal, "==", COMPARISON),
    (Operator::Unequal, "!=", COMPARISON),
    (Operator::In, "in", COMPARISON),
    (Operator::NotIn, "not in", COMPARISON),
    (Operator::Plus, "+", 4),
    (Operator::Minus, "-", 4),
    (Operator::Times, "*", 5),
    (Operator::Over, "/", 5),
    (Operator::Remainder, "%", 5),
    (Operator::Power, "^", POWER),
];
pub(super) const COMPARISON: u8 = 3;
pub(super) const POWER: u8 = 6;

pub(super) const FUNCTIONS: [(Function, &str); 16] = [
    (Function::Len, "len"),
    (Function::Size, "size"),
    (Function::Sum, "sum"),
    (Function::Count, "count"),
    (Function::Min, "min"),
    (Function::Max, "max"),
    (Function::Abs, "abs"),
    (Function::Factorial, "factorial"),
    (Function::Cells, "cells"),
    (Function::Column, "column"),
    (Function::Ends, "ends"),
    (Function::Distinct, "distinct"),
    (Function::Sorted, "sorted"),
    (Function::Simple, "simple"),
    (Function::Acyclic, "acyclic"),
    (Function::Connected, "connected"),
];

impl Operator {
    pub(super) fn spelling(self) -> (&'static str, u8) {
        let row = OPERATORS.iter().find(|(operator, ..)| *operator == self);
        row.map_or(("", 0), |(_, spelling, precedence)| (spelling, *precedence))
    }

    /// Saturating arithmetic. Returns None for a division by zero, a negative power, or an operator
    /// that is not arithmetic.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Plus => Some(left.saturating_add(right)),
            Operator::Minus => Some(left.saturating_sub(right)),
            Operator::Times => Some(left.saturating_mul(right)),
            Operator::Over => left.checked_div_euclid(right),
            Operator::Remainder => left.checked_rem_euclid(right),
            Operator::Power if right >= 0 => {
                Some(left.saturating_pow(right.min(64 + right % 2) as u32))
            }
            _ => None,
        }
    }
}

impl Function {
    pub(super) fn name(self) -> &'static str {
        FUNCTIONS.iter().find(|(function, _)| *function == self).map_or("", |(_, name)| name)
    }

    /// Evaluates `min`, `max`, `abs` or `factorial`. Returns None for any other function.
    pub fn apply(self, numbers: &[i64]) -> Option<i64> {
        match (self, numbers) {
            (Function::Min, _) => numbers.iter().copied().min(),
            (Function::Max, _) => numbers.iter().copied().max(),
            (Function::Abs, [number]) => Some(number.saturating_abs()),
            (Function::Factorial, [number]) => {
                Some((1..=*number.min(&21)).fold(1, i64::saturating_mul))
            }
            _ => None,
        }
    }
}

impl Expr {
    pub(super) fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, left.into(), right.into())
    }

    pub(super) fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Item(left, right) | Expr::Binary(_, left, right) => vec![left, right],
            Expr::Call(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// This expression and all its subexpressions.
    pub fn parts(&self) -> Vec<&Expr> {
        [self].into_iter().chain(self.operands().into_iter().flat_map(Expr::parts)).collect()
    }

    pub(super) fn contains(&self, part: &Expr) -> bool {
        self.parts().contains(&part)
    }

    pub(super) fn conjuncts(&self) -> Vec<&Expr> {
        match self {
            Expr::Binary(Operator::And, left, right) => {
                [left.conjuncts(), right.conjuncts()].concat()
            }
            _ => vec![self],
        }
    }

    pub(super) fn letters(&self) -> Vec<char> {
        let letter =
            |part: &Expr| if let Expr::Index(letter) = part { Some(*letter) } else { None };
        self.parts().into_iter().filter_map(letter).collect()
    }

    /// Splits an expression such as `a[i][0]` into the parameter's index and the subscripts.
    /// Returns None for any other kind of expression.
    pub fn path(&self) -> Option<(usize, Vec<&Expr>)> {
        match self {
            Expr::Param(param) => Some((*param, Vec::new())),
            Expr::Item(list, position) => {
                let (param, mut path) = list.path()?;
                path.push(position);
                Some((param, path))
            }
            _ => None,
        }
    }

    /// Finds, for each index letter, the list whose positions it runs over.
    pub(super) fn indices(&self) -> Result<Vec<(char, Expr)>, String> {
        let mut found: Vec<(char, Expr)> = Vec::new();
        loop {
            let is_found = |letter: &char| found.iter().any(|(known, _)| known == letter);
            let Some(open) = self.letters().into_iter().find(|letter| !is_found(letter)) else {
                return Ok(found);
            };
            // `a[i]` is preferred to `a[i + 1]`, since the latter skips the list's first item.
            let items = || {
                self.parts().into_iter().filter_map(|part| match part {
                    Expr::Item(list, position) if list.letters().iter().all(is_found) => {
                        Some((list, position))
                    }
                    _ => None,
                })
            };
            let plain = items().filter(|(_, position)| matches!(***position, Expr::Index(_)));
            let next =
                plain.chain(items()).find_map(|(list, position)| match position.letters()[..] {
                    [letter] if !is_found(&letter) => Some((letter, (**list).clone())),
                    _ => None,
                });
            found.push(
                next.ok_or(format!(
                    "`{open}` is not a parameter, and is not used to index a list"
                ))?,
            );
        }
    }

    /// The expression as it would be written in problem.toml.
    pub fn written(&self, signature: &Signature) -> String {
        let within = |part: &Expr, least: u8| match part {
            Expr::Binary(operator, ..) if operator.spelling().1 < least => {
                format!("({})", part.written(signature))
            }
            Expr::Number(..0) if least >= POWER => format!("({})", part.written(signature)),
            _ => part.written(signature),
        };
        match self {
            Expr::Number(number) => number.to_string(),
            Expr::Char(character) => format!("'{character}'"),
            Expr::Text(text) => format!("\"{text}\""),
            Expr::Param(at) => {
                signature.params.get(*at).map_or(ANSWER, |(name, _)| name).to_owned()
            }
            Expr::Index(letter) => letter.to_string(),
            Expr::Item(list, position) => format!("{}[{}]", within(list, 0), within(position, 0)),
            Expr::Call(function, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(|it| within(it, 0)).collect();
                format!("{}({})", function.name(), arguments.join(", "))
            }
            Expr::Binary(Operator::Power, base, power) => {
                format!("{}^{}", within(base, POWER + 1), within(power, POWER))
            }
            Expr::Binary(operator, left, right) => {
                let (spelling, precedence) = operator.spelling();
                format!("{} {spelling} {}", within(left, precedence), within(right, precedence + 1))
            }
        }
    }
}
