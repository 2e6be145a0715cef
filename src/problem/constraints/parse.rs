//! Parses a constraint, and checks it against the parameters' types.

use std::sync::LazyLock;

use regex::Regex;

use super::ANSWER;
use super::expr::{COMPARISON, Expr, FUNCTIONS, Function, OPERATORS, Operator, POWER};
use crate::value::{Signature, Type};
use crate::wording::{quote, suggestion};

/// This also limits the depth of every recursion over a constraint.
const MAX_TOKENS: usize = 200;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"not\s+in\b|\w+|'.'|"[^"]*"|[<>=!]=|\S"#).unwrap());

pub(super) fn condition(text: &str, signature: &Signature) -> Result<Expr, String> {
    let tokens: Vec<&str> = TOKEN.find_iter(text).map(|token| token.as_str()).collect();
    if tokens.len() > MAX_TOKENS {
        return Err("it is too long; split it up".to_owned());
    }
    let mut parser = Parser { tokens: &tokens, signature };
    let whole = parser.expression(0)?;
    match parser.tokens.first() {
        Some(&"=") => Err("write `==` for equality".to_owned()),
        Some(extra) => Err(format!("{} was not expected", quote(extra))),
        None if kind(&whole, signature)? == Kind::Truth => Ok(whole),
        None => Err("it must be a condition, such as `n >= 1`".to_owned()),
    }
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    signature: &'a Signature,
}

impl Parser<'_> {
    fn takes(&mut self, token: &str) -> bool {
        let is_next = self.tokens.first() == Some(&token);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn close(&mut self, token: &str) -> Result<(), String> {
        if self.takes(token) { Ok(()) } else { Err(format!("`{token}` is missing")) }
    }

    /// Consumes the next operator if its precedence is at least `least`. Returns the operator, its
    /// precedence, and whether to swap its sides, as for `>`.
    fn operator(&mut self, least: u8) -> Option<(Operator, u8, bool)> {
        let (spelling, is_flipped) = match *self.tokens.first()? {
            ">" => ("<", true),
            ">=" => ("<=", true),
            words if words.starts_with("not") && words.contains(char::is_whitespace) => {
                ("not in", false)
            }
            token => (token, false),
        };
        let &(operator, _, precedence) = OPERATORS
            .iter()
            .find(|(_, own, precedence)| *own == spelling && *precedence >= least)?;
        self.tokens = &self.tokens[1..];
        Some((operator, precedence, is_flipped))
    }

    /// Parses by precedence climbing. `a < b < c` becomes `a < b and b < c`, and constants are
    /// folded.
    fn expression(&mut self, least: u8) -> Result<Expr, String> {
        let (mut left, mut end_of_chain) = (self.operand()?, None);
        while let Some((operator, precedence, is_flipped)) = self.operator(least) {
            let right = self.expression(precedence + u8::from(precedence != POWER))?;
            if precedence != COMPARISON {
                (left, end_of_chain) = (folded(operator, left, right), None);
                continue;
            }
            let before: Option<Expr> = end_of_chain.replace(right.clone());
            let start = before.clone().unwrap_or_else(|| left.clone());
            let (low, high) = if is_flipped { (right, start) } else { (start, right) };
            let link = Expr::binary(operator, low, high);
            left = if before.is_some() { Expr::binary(Operator::And, left, link) } else { link };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, String> {
        let (&token, rest) = self.tokens.split_first().ok_or("it ends too soon")?;
        self.tokens = rest;
        let characters: Vec<char> = token.chars().collect();
        let mut operand = match characters[..] {
            ['-'] => return Ok(folded(Operator::Minus, Expr::Number(0), self.expression(POWER)?)),
            ['('] => {
                let inside = self.expression(0)?;
                self.close(")")?;
                inside
            }
            ['\'', character, '\''] => Expr::Char(character),
            ['"', .., '"'] => Expr::Text(token[1..token.len() - 1].to_owned()),
            ['0'..='9', ..] => Expr::Number(
                token.parse().map_err(|_| format!("{} is not a whole number", quote(token)))?,
            ),
            _ if !token.starts_with(char::is_alphabetic) => {
                return Err(format!("{} was not expected", quote(token)));
            }
            _ if self.takes("(") => self.call(token)?,
            _ => self.name(token)?,
        };
        while self.takes("[") {
            operand = Expr::Item(operand.into(), self.expression(0)?.into());
            self.close("]")?;
        }
        Ok(operand)
    }

    fn call(&mut self, name: &str) -> Result<Expr, String> {
        let Some(&(function, _)) = FUNCTIONS.iter().find(|(_, own)| *own == name) else {
            let near = suggestion(name, FUNCTIONS.map(|(_, name)| name));
            return Err(format!("there is no function {}{near}", quote(name)));
        };
        let mut arguments = vec![self.expression(0)?];
        while self.takes(",") {
            arguments.push(self.expression(0)?);
        }
        self.close(")")?;
        Ok(Expr::Call(function, arguments))
    }

    fn name(&self, name: &str) -> Result<Expr, String> {
        let names = || self.signature.param_names().chain([ANSWER]);
        match (names().position(|own| own == name), name.parse()) {
            (Some(position), _) => Ok(Expr::Param(position)),
            (None, Ok(letter)) => Ok(Expr::Index(letter)),
            _ => Err(format!("there is no parameter {}{}", quote(name), suggestion(name, names()))),
        }
    }
}

fn folded(operator: Operator, left: Expr, right: Expr) -> Expr {
    match (&left, &right) {
        (Expr::Number(one), Expr::Number(other)) => operator.apply(*one, *other).map(Expr::Number),
        _ => None,
    }
    .unwrap_or_else(|| Expr::binary(operator, left, right))
}

/// The type of an expression, in only as much detail as type checking needs.
#[derive(Clone, PartialEq)]
enum Kind {
    Truth,
    Number,
    Char,
    List(Box<Kind>),
    /// A type such as bool or float, which can only be compared with the same type.
    Other(Type),
}

impl Kind {
    fn of(ty: &Type, is_outermost: bool) -> Kind {
        match (ty.present(), ty.item()) {
            (_, Some(item)) => Kind::List(Kind::of(&item, false).into()),
            (Type::Int | Type::Long, _) => Kind::Number,
            (Type::Char, _) => Kind::Char,
            (Type::Tree, _) if is_outermost => Kind::List(Kind::Number.into()),
            (other, _) => Kind::Other(other.clone()),
        }
    }

    fn item(&self) -> Option<&Kind> {
        if let Kind::List(item) = self { Some(item) } else { None }
    }

    fn scalar(&self) -> &Kind {
        self.item().map_or(self, Kind::scalar)
    }
}

fn kind(expr: &Expr, signature: &Signature) -> Result<Kind, String> {
    use Kind::{List, Number, Truth};
    let operands = expr.operands().into_iter().map(|operand| kind(operand, signature));
    let operands: Vec<Kind> = operands.collect::<Result<_, _>>()?;
    let found = match (expr, &operands[..]) {
        (Expr::Number(_) | Expr::Index(_), _) => Some(Number),
        (Expr::Char(_), _) => Some(Kind::Char),
        (Expr::Text(_), _) => Some(List(Kind::Char.into())),
        (Expr::Param(at), _) => {
            let ty = signature.params.get(*at).map_or(signature.answer_type(), |(_, ty)| ty);
            Some(Kind::of(ty, true))
        }
        (Expr::Item(..), [list, Number]) => list.item().cloned(),
        (Expr::Call(function, _), arguments) => result_of(*function, arguments),
        (Expr::Binary(operator, ..), [left, right]) => match operator {
            Operator::And | Operator::Or => (*left == Truth && *right == Truth).then_some(Truth),
            Operator::In | Operator::NotIn => (right.item() == Some(left)).then_some(Truth),
            _ if operator.spelling().1 == COMPARISON => {
                (left == right && *left != Truth).then_some(Truth)
            }
            _ => (*left == Number && *right == Number).then_some(Number),
        },
        _ => None,
    };
    found.ok_or_else(|| format!("the types do not fit in {}", quote(&expr.written(signature))))
}

fn result_of(function: Function, arguments: &[Kind]) -> Option<Kind> {
    use Function::*;
    use Kind::{List, Number, Truth};
    let is_edges = |list: &Kind| list.item().and_then(Kind::item) == Some(&Number);
    match (function, arguments) {
        (Len | Size, [List(_)]) | (Abs | Factorial, [Number]) => Some(Number),
        (Sum | Min | Max, [list @ List(_)]) if *list.scalar() == Number => Some(Number),
        (Min | Max, [_, _, ..]) if arguments.iter().all(|it| *it == Number) => Some(Number),
        (Count, [list @ List(_), scalar]) if list.scalar() == scalar => Some(Number),
        (Cells, [List(row)]) | (Column, [List(row), Number]) if row.item().is_some() => {
            Some((**row).clone())
        }
        (Ends, [edges]) if is_edges(edges) => Some(edges.clone()),
        (Distinct | Sorted, [List(_)]) => Some(Truth),
        (Simple | Acyclic, [edges]) | (Connected, [edges, Number]) if is_edges(edges) => {
            Some(Truth)
        }
        _ => None,
    }
}
