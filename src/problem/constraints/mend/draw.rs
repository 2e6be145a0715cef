//! Draws random scalars, items and lengths for the mender, within the parameter's bounds.

use super::{Mender, Place, span};
use crate::problem::constraints::data::Node;
use crate::problem::constraints::{Expr, Span, UNBOUNDED, overlap};
use crate::value::{Domain, Type, Value};

/// The greatest length that a list may be given if it has no declared `length`.
const MAX_LENGTH: usize = 2_500;

impl Mender<'_> {
    fn ty(&self, place: &Place) -> &Type {
        &self.signature.params[place.param].1
    }

    /// The range of numbers allowed at a place, by the parameter's `range` and by constraints such
    /// as `a[i] < n`.
    pub(super) fn allowed(&self, place: &Place) -> Span {
        let is_here = |side: &Expr| {
            side.path().is_some_and(|(param, path)| {
                let fits = |(step, at): (&&Expr, &usize)| {
                    matches!(step, Expr::Index(_)) || **step == Expr::Number(*at as i64)
                };
                (param, path.len()) == (place.param, place.path.len())
                    && path.iter().zip(&place.path).all(fits)
            })
        };
        let limits = self.constraints.iter().filter_map(|constraint| {
            let Expr::Binary(operator, left, right) = &constraint.expr else { return None };
            let sides = [&**left, &**right];
            let side = sides.into_iter().position(is_here)?;
            span(*operator, side, self.evaluator(&[]).number(sides[1 - side])?)
        });
        let own = match &self.bounds[place.param].scalars {
            Domain::Range(low, high) => [*low, *high],
            _ => UNBOUNDED,
        };
        limits.fold(own, overlap)
    }

    /// The scalars allowed at a place that are also in `wanted`. Returns None if there are none, or
    /// if they cannot be listed.
    pub(super) fn choices(&self, place: &Place, wanted: Span) -> Option<Domain> {
        let [low, high] = overlap(self.allowed(place), wanted);
        let fits = |value: &Value| value.as_int().is_none_or(|it| (low..=high).contains(&it));
        match self.bounds[place.param].scalars.spelled_out(&self.ty(place).scalar()) {
            Domain::Values(values) => {
                Some(Domain::Values(values.into_iter().filter(fits).collect()))
            }
            Domain::Range(..) => (low <= high).then_some(Domain::Range(low, high)),
            other => Some(other),
        }
        .filter(|domain| domain.count() > 0)
    }

    /// Picks a random scalar. The simplest and the most extreme are favoured, since they often show
    /// bugs.
    fn pick(&mut self, domain: &Domain) -> Value {
        domain.nth(match self.random.below(16) {
            0 => 0,
            1 => domain.count() - 1,
            _ => self.random.next_u64() % domain.count(),
        })
    }

    pub(super) fn redraw_within(&mut self, place: &Place, wanted: Span) -> Option<()> {
        let scalar = self.pick(&self.choices(place, wanted)?);
        self.put(place, Node::Leaf(scalar))
    }

    pub(super) fn redraw(&mut self, place: &Place) -> Option<()> {
        let fresh = self.fresh(place)?;
        self.put(place, fresh)
    }

    /// Draws a new scalar or list for a place, which need not exist yet.
    fn fresh(&mut self, place: &Place) -> Option<Node> {
        let (ty, depth) = (self.ty(place), place.path.len());
        if ty.holds_tree() && *ty != Type::Tree {
            return None;
        }
        if depth == ty.depth() {
            return Some(Node::Leaf(self.pick(&self.choices(place, UNBOUNDED)?)));
        }
        let first_row =
            self.data[place.param].items().first().filter(|_| ty.is_grid() && depth == 1);
        let length = match first_row {
            Some(row) => row.items().len(),
            None => self.length_within(place, UNBOUNDED)?,
        };
        (0..length).map(|at| self.fresh(&place.item(at))).collect::<Option<_>>().map(Node::List)
    }

    fn length_within(&mut self, place: &Place, wanted: Span) -> Option<usize> {
        let own = self.bounds[place.param].lengths.get(place.path.len()).cloned().flatten();
        let own = own.unwrap_or(0..=MAX_LENGTH);
        let [low, high] = overlap([*own.start() as i64, *own.end() as i64], wanted);
        // The bounds may allow huge lengths, so the new length stays near the present or the least
        // one.
        let present = self.node(place).map_or(0, |it| it.items().len());
        let high = high.min(low.max(present as i64).saturating_add(low.max(8)));
        (low <= high).then(|| self.random.between(low as usize, high as usize))
    }

    /// Gives a list a random length in `wanted`. A grid stays rectangular, and a square one stays
    /// square.
    pub(super) fn resize_within(&mut self, place: &Place, wanted: Span) -> Option<()> {
        let length = self.length_within(place, wanted)?;
        let (whole, is_square) =
            (Place { path: Vec::new(), ..*place }, self.bounds[place.param].square);
        if !self.ty(place).is_grid() || place.path.is_empty() && !is_square {
            return self.resize(place, length);
        }
        if is_square {
            self.resize(&whole, length)?;
        }
        (0..self.node(&whole)?.items().len())
            .try_for_each(|row| self.resize(&whole.item(row), length))
    }

    pub(super) fn resize(&mut self, place: &Place, length: usize) -> Option<()> {
        let added = (self.node(place)?.items().len()..length).map(|at| self.fresh(&place.item(at)));
        let added: Vec<Node> = added.collect::<Option<_>>()?;
        let items = self.data[place.param].at_mut(&place.path)?.list_mut()?;
        items.truncate(length);
        items.extend(added);
        Some(())
    }
}
