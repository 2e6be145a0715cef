//! Repairs a random input so that it satisfies the constraints, by changing the parts that break
//! one. Repairing one constraint may break another, so this takes several rounds.

mod draw;
mod lists;

use super::data::Node;
use super::eval::{Evaluator, violations};
use super::{Constraint, Expr, Function, Operator, Span, UNBOUNDED};
use crate::value::{Bounds, Input, Random, Signature, Value};

const ROUNDS: usize = 12;
/// How many random changes `nudge` tries.
const NUDGES: usize = 40;

type Indices<'a> = &'a [(char, usize)];

/// A parameter, or an item inside one.
#[derive(Clone, PartialEq)]
struct Place {
    param: usize,
    path: Vec<usize>,
}

impl Place {
    fn item(&self, position: usize) -> Place {
        Place { param: self.param, path: [&self.path[..], &[position]].concat() }
    }
}

/// What can be changed at a place.
#[derive(Clone, Copy, PartialEq)]
enum Aspect {
    Content,
    Length,
}

/// Changes an input so that it satisfies the constraints, which random inputs seldom do by chance.
/// This can fail, so the caller has to check the result.
///
/// `bounds` has one entry for each parameter. The parameter at index `kept` is not changed.
pub fn mended(
    constraints: &[Constraint],
    signature: &Signature,
    bounds: &[&Bounds],
    input: &[Value],
    kept: Option<usize>,
    random: &mut Random,
) -> Input {
    let mut constraints: Vec<_> = constraints.iter().filter(|it| !it.is_on_answer).collect();
    // Constraints on sizes come first, then those on single items, and then those on whole lists.
    constraints.sort_by_key(|it| (matches!(it.expr, Expr::Call(..)), it.indices.len()));
    let data = input.iter().zip(signature.param_types()).map(|(it, ty)| Node::of(it, ty)).collect();
    let mut mender = Mender { constraints: &constraints, signature, bounds, data, kept, random };
    for _ in 0..ROUNDS {
        let mut has_changed = false;
        for constraint in &constraints {
            for indices in violations(constraint, &mender.data, usize::MAX) {
                mender.mend(&constraint.expr, &indices);
                has_changed = true;
            }
        }
        if !mender.mend_flags() && !has_changed {
            break;
        }
    }
    let parts = mender.data.iter().zip(signature.param_types()).zip(input);
    parts.map(|((node, ty), original)| node.value(ty, original, mender.random)).collect()
}

/// Its methods that return `Option<()>` return None if they could not make their change.
struct Mender<'a> {
    constraints: &'a [&'a Constraint],
    signature: &'a Signature,
    bounds: &'a [&'a Bounds],
    data: Vec<Node>,
    kept: Option<usize>,
    random: &'a mut Random,
}

impl Mender<'_> {
    /// Repairs each parameter's own `distinct` and `sorted`. Returns whether any of them was
    /// broken.
    fn mend_flags(&mut self) -> bool {
        let mut was_broken = false;
        for (param, bounds) in self.bounds.iter().enumerate() {
            let rules = [(bounds.distinct, Function::Distinct), (bounds.sorted, Function::Sorted)];
            for (_, function) in rules.into_iter().filter(|(applies, _)| *applies) {
                let rule = Expr::Call(function, vec![Expr::Param(param)]);
                was_broken |= !self.evaluator(&[]).holds(&rule);
                self.mend(&rule, &[]);
            }
        }
        was_broken
    }

    fn evaluator<'s>(&'s self, indices: Indices<'s>) -> Evaluator<'s> {
        Evaluator { data: &self.data, indices }
    }

    fn node(&self, place: &Place) -> Option<&Node> {
        self.data[place.param].at(&place.path)
    }

    fn put(&mut self, place: &Place, node: Node) -> Option<()> {
        *self.data[place.param].at_mut(&place.path)? = node;
        Some(())
    }

    /// The place that an expression such as `a[i]` refers to. Returns None if there is no such
    /// place, or if it is in the parameter that must be kept.
    fn place(&self, expr: &Expr, indices: Indices<'_>) -> Option<Place> {
        let (param, path) = expr.path().filter(|(param, _)| Some(*param) != self.kept)?;
        let path = path.into_iter().map(|it| self.evaluator(indices).position(it));
        Some(Place { param, path: path.collect::<Option<_>>()? })
            .filter(|it| self.node(it).is_some())
    }

    fn target(&self, expr: &Expr, indices: Indices<'_>) -> Option<(Place, Aspect)> {
        match expr {
            Expr::Call(Function::Len, list) => {
                Some((self.place(&list[0], indices)?, Aspect::Length))
            }
            _ => Some((self.place(expr, indices)?, Aspect::Content)),
        }
    }

    fn mend(&mut self, condition: &Expr, indices: Indices<'_>) {
        if self.evaluator(indices).holds(condition) {
            return;
        }
        match condition {
            Expr::Binary(Operator::And, left, right) => {
                [left, right].into_iter().for_each(|side| self.mend(side, indices));
            }
            Expr::Binary(Operator::Or, left, right) => {
                let side = if self.random.chance(25) { left } else { right };
                self.mend(side, indices);
            }
            Expr::Binary(operator, left, right) => {
                let mended = self.mend_comparison(*operator, [left, right], indices);
                if mended.is_none() {
                    self.nudge(condition, indices);
                }
            }
            Expr::Call(function, arguments) => {
                self.mend_list(*function, arguments, indices);
            }
            _ => {}
        }
    }

    /// Changes one side of a comparison to fit the other. Returns None if neither side can be
    /// changed.
    fn mend_comparison(
        &mut self,
        operator: Operator,
        sides: [&Expr; 2],
        indices: Indices<'_>,
    ) -> Option<()> {
        let value = |side| self.evaluator(indices).value(side).map(|it| it.into_owned());
        let targets = sides.map(|side| self.target(side, indices));
        if operator == Operator::In {
            let choices = value(sides[1]).filter(|list| !list.items().is_empty())?;
            let (item, choice) = (value(sides[0])?, self.random.below(choices.items().len()));
            return match &targets {
                [Some((place, Aspect::Content)), _] => {
                    self.put(place, choices.items()[choice].clone())
                }
                [_, Some((list, _))] => self.put(&list.item(choice), item),
                _ => None,
            };
        }
        if operator == Operator::NotIn {
            return self.redraw(&targets[0].clone().filter(|(_, it)| *it == Aspect::Content)?.0);
        }
        let values = [value(sides[0])?, value(sides[1])?];
        // Two items of one parameter that are in the wrong order are swapped.
        if let [Some((one, Aspect::Content)), Some((other, Aspect::Content))] = &targets
            && one.param == other.param
            && matches!(operator, Operator::Less | Operator::AtMost)
            && values[0] != values[1]
        {
            self.put(one, values[1].clone());
            return self.put(other, values[0].clone());
        }
        // The side to change first is the one with an index letter, or else the more deeply nested
        // one. After that, `==` prefers to change a length, and other operators a value. The order
        // is fixed, or `len(a) == n` and `len(b) == n` could keep undoing each other by changing
        // `n`.
        let priority = |side: &usize| {
            let (place, aspect) = targets[*side].as_ref()?;
            let is_preferred = (*aspect == Aspect::Length) == (operator == Operator::Equal);
            Some((!sides[*side].letters().is_empty(), place.path.len(), is_preferred, place.param))
        };
        let mut order = [0, 1];
        order.sort_by_key(|side| std::cmp::Reverse(priority(side)));
        order.into_iter().find_map(|side| {
            let ((place, aspect), other) = (targets[side].as_ref()?, &values[1 - side]);
            match (other.number().and_then(|it| span(operator, side, it)), aspect) {
                (Some(span), Aspect::Length) => self.resize_within(place, span),
                (Some(span), Aspect::Content) => self.redraw_within(place, span),
                (None, Aspect::Content) if operator == Operator::Equal => {
                    self.put(place, other.clone())
                }
                (None, Aspect::Content) => self.redraw(place),
                (None, Aspect::Length) => None,
            }
        })
    }

    /// Repairs a comparison such as `m * n <= 100`, in which neither side is a single place. It
    /// makes random changes, and keeps each one that brings the two sides closer.
    fn nudge(&mut self, condition: &Expr, indices: Indices<'_>) -> Option<()> {
        let (sides, parts) = (condition.operands(), condition.parts());
        let gap = |mender: &Self| {
            let evaluator = mender.evaluator(indices);
            let distance =
                || Some(evaluator.number(sides[0])?.abs_diff(evaluator.number(sides[1])?));
            if evaluator.holds(condition) { 0 } else { distance().unwrap_or(0).saturating_add(1) }
        };
        // In `a[i]`, only the item is a candidate for change, not the whole list `a`.
        let is_indexed = |part: &Expr| {
            parts.iter().any(|it| matches!(it, Expr::Item(list, _) if std::ptr::eq(&**list, part)))
        };
        let named = parts.iter().filter(|part| !is_indexed(part));
        let places: Vec<Place> = named.filter_map(|part| self.place(part, indices)).collect();
        let mut least = gap(self);
        for _ in 0..NUDGES {
            let mut place = places.get(self.random.below(places.len()))?.clone();
            while let length @ 1.. = self.node(&place)?.items().len()
                && self.random.chance(60)
            {
                place = place.item(self.random.below(length));
            }
            // Resizing one row of a grid resizes them all, so the whole parameter is saved for the
            // undo.
            let is_list = self.node(&place)?.list().is_some();
            let whole = if is_list { Place { path: Vec::new(), ..place } } else { place.clone() };
            let before = self.node(&whole)?.clone();
            self.vary(&place);
            match gap(self) {
                0 => break,
                now if now < least => least = now,
                _ => self.put(&whole, before)?,
            }
        }
        Some(())
    }

    /// Changes a number or a length by one, halves it, or draws a new one.
    fn vary(&mut self, place: &Place) -> Option<()> {
        let node = self.node(place)?;
        let (length, number) = (node.list().map(|items| items.len() as i64), node.number());
        let Some(now) = length.or(number) else { return self.redraw(place) };
        let nearby = [now.saturating_sub(1), now.saturating_add(1), now / 2].map(|it| [it; 2]);
        let span = nearby.get(self.random.below(4)).copied().unwrap_or(UNBOUNDED);
        if length.is_some() {
            self.resize_within(place, span)
        } else {
            self.redraw_within(place, span)
        }
    }
}

/// The numbers that make a comparison with `other` true, when put on `side` (0 is left, 1 is
/// right).
fn span(operator: Operator, side: usize, other: i64) -> Option<Span> {
    let margin = i64::from(operator == Operator::Less);
    match operator {
        Operator::Equal => Some([other; 2]),
        Operator::Less | Operator::AtMost if side == 0 => {
            Some([i64::MIN, other.saturating_sub(margin)])
        }
        Operator::Less | Operator::AtMost => Some([other.saturating_add(margin), i64::MAX]),
        _ => None,
    }
}
