//! Evaluates a constraint on one input.

use std::borrow::Cow;
use std::collections::HashSet;

use super::data::Node;
use super::{Constraint, Expr, Function, Operator, graph};
use crate::value::{Signature, Value};
use crate::wording::all_of;

/// The current value of each index letter, such as the `i` of `a[i]`.
pub(super) type Indices = Vec<(char, usize)>;

/// Returns up to `most` settings of the index letters for which the constraint is false.
pub(super) fn violations(constraint: &Constraint, data: &[Node], most: usize) -> Vec<Indices> {
    fn visit(
        it: &Constraint,
        data: &[Node],
        indices: &mut Indices,
        most: usize,
        found: &mut Vec<Indices>,
    ) {
        let evaluator = Evaluator { data, indices };
        let Some((letter, list)) = it.indices.get(indices.len()) else {
            return found.extend((!evaluator.holds(&it.expr)).then(|| indices.clone()));
        };
        for position in 0..evaluator.value(list).map_or(0, |list| list.items().len()) {
            if found.len() < most {
                indices.push((*letter, position));
                visit(it, data, indices, most, found);
                indices.pop();
            }
        }
    }
    let mut found = Vec::new();
    visit(constraint, data, &mut Vec::new(), most, &mut found);
    found
}

/// Evaluates expressions on one input, with the index letters at given positions.
#[derive(Clone, Copy)]
pub(super) struct Evaluator<'a> {
    pub data: &'a [Node],
    pub indices: &'a [(char, usize)],
}

impl<'a> Evaluator<'a> {
    /// A condition on an item that does not exist counts as true. So `a[i] < a[i + 1]` needs no
    /// special case for the last item.
    pub fn holds(self, condition: &Expr) -> bool {
        self.truth(condition).unwrap_or(true)
    }

    fn truth(self, condition: &Expr) -> Option<bool> {
        let (operator, left, right) = match condition {
            Expr::Binary(Operator::And, left, right) => {
                return Some(self.holds(left) && self.holds(right));
            }
            Expr::Binary(Operator::Or, left, right) => {
                return Some(self.holds(left) || self.holds(right));
            }
            Expr::Binary(operator, left, right) => {
                (operator, self.value(left)?, self.value(right)?)
            }
            Expr::Call(function, arguments) => return self.test(*function, arguments),
            _ => return None,
        };
        match operator {
            Operator::Less => Some(left < right),
            Operator::AtMost => Some(left <= right),
            Operator::Equal => Some(left == right),
            Operator::Unequal => Some(left != right),
            Operator::In => Some(right.items().contains(&left)),
            Operator::NotIn => Some(!right.items().contains(&left)),
            _ => None,
        }
    }

    fn test(self, function: Function, arguments: &[Expr]) -> Option<bool> {
        let list = self.value(&arguments[0])?;
        let items = list.items();
        match function {
            Function::Distinct => Some(items.iter().collect::<HashSet<_>>().len() == items.len()),
            Function::Sorted => Some(items.is_sorted()),
            Function::Simple => {
                let different: HashSet<Node> = items.iter().map(graph::unordered_ends).collect();
                Some(different.len() == items.len())
            }
            Function::Acyclic => Some(graph::is_acyclic(items)),
            Function::Connected => Some(graph::is_connected(items, self.number(&arguments[1])?)),
            _ => None,
        }
    }

    pub fn number(self, expr: &Expr) -> Option<i64> {
        self.value(expr)?.number()
    }

    pub fn position(self, expr: &Expr) -> Option<usize> {
        self.number(expr)?.try_into().ok()
    }

    /// Returns None if the expression has no value, as with an index past the end of a list.
    pub fn value(self, expr: &Expr) -> Option<Cow<'a, Node>> {
        let character = |character| Node::Leaf(Value::Char(character));
        let found = match expr {
            Expr::Param(at) => Cow::Borrowed(self.data.get(*at)?),
            Expr::Item(list, position) => match self.value(list)? {
                Cow::Borrowed(list) => Cow::Borrowed(list.items().get(self.position(position)?)?),
                Cow::Owned(list) => Cow::Owned(list.items().get(self.position(position)?)?.clone()),
            },
            Expr::Number(number) => Cow::Owned((*number).into()),
            Expr::Char(own) => Cow::Owned(character(*own)),
            Expr::Text(text) => Cow::Owned(Node::List(text.chars().map(character).collect())),
            Expr::Index(letter) => {
                Cow::Owned((self.indices.iter().find(|(own, _)| own == letter)?.1 as i64).into())
            }
            Expr::Call(function, arguments) => Cow::Owned(self.call(*function, arguments)?),
            Expr::Binary(operator, left, right) => {
                Cow::Owned(operator.apply(self.number(left)?, self.number(right)?)?.into())
            }
        };
        Some(found).filter(|found| **found != Node::Leaf(Value::None))
    }

    fn call(self, function: Function, arguments: &[Expr]) -> Option<Node> {
        let values: Vec<_> = arguments.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
        let (first, amount) = (&values[0], |amount: usize| Some(Node::from(amount as i64)));
        let numbers = || values.iter().flat_map(|it| it.leaves()).filter_map(Node::number);
        let rows = || first.items().iter().map(Node::items);
        match function {
            Function::Len => amount(first.items().len()),
            Function::Size => amount(first.leaves().len()),
            Function::Count => {
                amount(first.leaves().into_iter().filter(|it| **it == *values[1]).count())
            }
            Function::Sum => Some(numbers().fold(0, i64::saturating_add).into()),
            Function::Cells => Some(Node::List(rows().flatten().cloned().collect())),
            Function::Column => {
                let column = self.position(&arguments[1])?;
                Some(Node::List(rows().filter_map(|row| row.get(column)).cloned().collect()))
            }
            Function::Ends => {
                Some(Node::List(first.items().iter().map(graph::directed_ends).collect()))
            }
            _ => function.apply(&numbers().collect::<Vec<_>>()).map(Node::from),
        }
    }

    /// Explains a broken constraint, as in "it breaks `k <= len(nums)`, since `k` is 5 and
    /// `len(nums)` is 3".
    pub fn describe(self, broken: &Expr, signature: &Signature) -> String {
        let sides = if let Expr::Binary(..) = broken { broken.operands() } else { Vec::new() };
        let value_of = |side: &Expr| match &*self.value(side)? {
            _ if matches!(side, Expr::Number(_) | Expr::Char(_) | Expr::Index(_)) => None,
            Node::Leaf(value) => {
                Some(format!("`{}` is {}", side.written(signature), value.brief(30)))
            }
            Node::List(_) => None,
        };
        let clause = |lead: &str, parts: Vec<String>| match parts.is_empty() {
            true => String::new(),
            false => format!("{lead}{}", all_of(parts)),
        };
        format!(
            "it breaks `{}`{}{}",
            broken.written(signature),
            clause(
                " at ",
                self.indices.iter().map(|(letter, at)| format!("{letter} = {at}")).collect()
            ),
            clause(", since ", sides.into_iter().filter_map(value_of).collect()),
        )
    }
}
