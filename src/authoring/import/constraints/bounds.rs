//! Turns the facts from a page into each parameter's own bounds, and a list of the constraints that
//! remain.
//!
//! Bounds are propagated: from `2 <= k <= len(a)` and `len(a) <= 8` it works out that `k` is 2 to
//! 8. This is needed because no inputs can be generated for a number that has no range.

use std::collections::HashMap;

use super::Fact;
use crate::judge::Example;
use crate::problem::constraints::{Expr, Function, Operator, Span, UNBOUNDED, overlap};
use crate::value::{Signature, Type, Value};

/// Enough rounds for a bound to propagate along the longest chain of comparisons that a page has.
const ROUNDS: usize = 6;

/// The bounds of one parameter, as they will be written in problem.toml.
#[derive(Clone, Default)]
pub struct Rules {
    /// The length of the value itself, and of each of its items.
    pub lengths: [Option<Span>; 2],
    pub range: Option<Span>,
    pub floats: Option<[f64; 2]>,
    /// The page states a bound that does not fit an int.
    pub needs_long: bool,
    /// The allowed scalars, as text.
    pub values: Vec<String>,
    /// All its rows have the same length.
    pub is_grid: bool,
    pub is_square: bool,
    pub is_distinct: bool,
    pub is_sorted: bool,
}

/// A quantity that a constraint can bound. The first field is always the parameter's index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Measure {
    /// The parameter's own length (level 0), or that of its items (level 1).
    Length(usize, usize),
    Scalars(usize),
    /// The scalars at one index of each innermost list, such as `edges[i][2]`.
    Column(usize, i64),
}

/// Returns the rules of each parameter, and the constraints that those rules do not already imply.
pub(super) fn settle(
    signature: &Signature,
    facts: &[Fact],
    examples: &[Example],
) -> (Vec<Rules>, Vec<String>) {
    let mut rules = vec![Rules::default(); signature.params.len()];
    let mut left: Vec<&Expr> = Vec::new();
    for fact in facts {
        match fact {
            Fact::Floats(param, ends) => rules[*param].floats = Some(*ends),
            Fact::Holds(constraint) => left.push(&constraint.expr),
            Fact::Alphabet(param, values) if rules[*param].values.is_empty() => {
                rules[*param].values = values.clone()
            }
            Fact::Alphabet(param, values) => rules[*param].values.retain(|it| values.contains(it)),
        }
    }
    let has_equal_rows = |param: usize| left.iter().any(|it| width_of(it, param).is_some());
    let mut spans = Spans {
        signature,
        has_equal_rows: (0..rules.len()).map(has_equal_rows).collect(),
        known: HashMap::new(),
    };
    for may_guess in [false, true] {
        (0..ROUNDS).for_each(|_| left.iter().for_each(|expr| spans.learn(expr, may_guess)));
    }
    for (param, rules) in rules.iter_mut().enumerate() {
        spans.fill_in(rules, param, &left, examples);
    }
    spans.known.retain(|measure, _| !matches!(measure, Measure::Column(..)));
    left.retain(|expr| !absorb_into_rules(expr, signature, &mut rules) && !spans.implies(expr));
    let mut written: Vec<String> = Vec::new();
    for text in left.iter().map(|expr| expr.written(signature)) {
        written.extend((!written.contains(&text)).then_some(text));
    }
    (rules, written)
}

/// If the constraint is `len(param[i]) == X`, with the same X for every item, returns X.
fn width_of(expr: &Expr, param: usize) -> Option<&Expr> {
    let Expr::Binary(Operator::Equal, left, right) = expr else { return None };
    let is_each_length = |side: &Expr| match side {
        Expr::Call(Function::Len, list) => {
            matches!(list[0].path(), Some((own, path)) if own == param && matches!(path[..], [Expr::Index(_)]))
        }
        _ => false,
    };
    let (_, other) = [(left, right), (right, left)]
        .into_iter()
        .find(|(side, other)| is_each_length(side) && !is_indexed(other))?;
    Some(other)
}

fn is_indexed(expr: &Expr) -> bool {
    expr.parts().iter().any(|part| matches!(part, Expr::Index(_)))
}

/// Returns true if the constraint can be written as a parameter's `square`, `sorted` or `distinct`
/// key, and sets that key. It also returns true if the constraint only says that a grid is
/// rectangular.
fn absorb_into_rules(expr: &Expr, signature: &Signature, all: &mut [Rules]) -> bool {
    let text = expr.written(signature);
    signature.params.iter().zip(all).enumerate().any(|(param, ((name, ty), rules))| {
        if rules.is_grid {
            let width = width_of(expr, param).map(|it| it.written(signature));
            let sides = [format!("len({name})"), format!("len({name}[0])")];
            let is_square = width.as_ref() == Some(&sides[0])
                || [sides.join(" == "), format!("{} == {}", sides[1], sides[0])].contains(&text);
            rules.is_square |= is_square;
            return is_square || width.as_ref() == Some(&sides[1]);
        }
        let is_strict = text == format!("{name}[i] < {name}[i + 1]");
        let is_sorted = is_strict
            || [format!("sorted({name})"), format!("{name}[i] <= {name}[i + 1]")].contains(&text);
        let is_distinct = is_strict || text == format!("distinct({name})");
        let has_keys = ty.item().is_some();
        rules.is_sorted |= has_keys && is_sorted;
        rules.is_distinct |= has_keys && is_distinct;
        has_keys && (is_sorted || is_distinct)
    })
}

/// The range that is known so far for each measure.
struct Spans<'a> {
    signature: &'a Signature,
    /// For each parameter, whether all its items have the same length.
    has_equal_rows: Vec<bool>,
    known: HashMap<Measure, Span>,
}

impl Spans<'_> {
    fn measure(&self, expr: &Expr) -> Option<Measure> {
        let (is_length, subject) = match expr {
            Expr::Call(Function::Len, list) => (true, &list[0]),
            _ => (false, expr),
        };
        let (param, path) = subject.path()?;
        let ty = &self.signature.params.get(param)?.1;
        // True for subscripts that cover every item, as in `a[i][j]`, but not `a[0]` or `a[i][i]`.
        let are_general = |steps: &[&Expr]| {
            steps.iter().all(|it| is_indexed(it)) && steps.windows(2).all(|it| it[0] != it[1])
        };
        match path[..] {
            [_] if is_length && self.has_equal_rows[param] => Some(Measure::Length(param, 1)),
            _ if is_length => {
                (path.len() < 2 && are_general(&path)).then_some(Measure::Length(param, path.len()))
            }
            _ if path.len() != ty.depth() || !matches!(ty.scalar(), Type::Int | Type::Long) => None,
            [ref rows @ .., Expr::Number(column)] if are_general(rows) => {
                Some(Measure::Column(param, *column))
            }
            _ => are_general(&path).then_some(Measure::Scalars(param)),
        }
    }

    fn of_measure(&self, measure: Measure) -> Span {
        let own = self.known.get(&measure).copied().unwrap_or(UNBOUNDED);
        match measure {
            Measure::Length(..) => overlap(own, [0, i64::MAX]),
            Measure::Column(param, _) => overlap(own, self.of_measure(Measure::Scalars(param))),
            Measure::Scalars(_) => own,
        }
    }

    /// The range of an expression, by interval arithmetic.
    fn of(&self, expr: &Expr) -> Span {
        let hull = |numbers: Vec<Option<i64>>| {
            let numbers: Vec<i64> = numbers.into_iter().collect::<Option<_>>()?;
            Some([*numbers.iter().min()?, *numbers.iter().max()?])
        };
        if let Some(measure) = self.measure(expr) {
            return self.of_measure(measure);
        }
        let found = match expr {
            Expr::Number(number) => Some([*number; 2]),
            Expr::Binary(operator, left, right) if *operator != Operator::Remainder => {
                let [left, right] = [left, right].map(|side| self.of(side));
                let corners =
                    left.iter().flat_map(|one| right.map(|other| operator.apply(*one, other)));
                hull(corners.collect()).filter(|_| *operator != Operator::Power || left[0] >= 0)
            }
            Expr::Call(
                function @ (Function::Min | Function::Max | Function::Factorial),
                arguments,
            ) => {
                let end = |end: usize| {
                    function.apply(&arguments.iter().map(|it| self.of(it)[end]).collect::<Vec<_>>())
                };
                hull(vec![end(0), end(1)])
            }
            _ => None,
        };
        // Arithmetic on an unbounded end gives a huge number, which is treated as unbounded again.
        found.unwrap_or(UNBOUNDED).map(|end| match end {
            _ if matches!(expr, Expr::Number(_)) => end,
            ..-0x0100_0000_0000_0000 => i64::MIN,
            0x0100_0000_0000_0000.. => i64::MAX,
            _ => end,
        })
    }

    /// Narrows the known ranges by one comparison. `a[i] < n` says nothing about `n` if `a` is
    /// empty, so it is used to bound `n` only if `may_guess` is true and `n` has no bound yet.
    fn learn(&mut self, expr: &Expr, may_guess: bool) {
        let Expr::Binary(
            operator @ (Operator::Less | Operator::AtMost | Operator::Equal),
            left,
            right,
        ) = expr
        else {
            return;
        };
        // `a[i] < a[i + 1]` is skipped, since it would narrow the range of `a` further in every
        // round.
        let row =
            |side: &Expr| side.path().map(|(param, path)| (param, path.first().copied().cloned()));
        let are_two_rows =
            row(left).zip(row(right)).is_some_and(|(one, other)| one.0 == other.0 && one != other);
        if are_two_rows && is_indexed(left)
            || self.measure(left).is_some() && self.measure(left) == self.measure(right)
        {
            return;
        }
        let margin = i64::from(*operator == Operator::Less);
        let beyond =
            |end: i64, margin: i64| if UNBOUNDED.contains(&end) { end } else { end + margin };
        let (of_left, of_right) = (self.of(left), self.of(right));
        let spans = match operator {
            Operator::Equal => [of_right, of_left],
            _ => [[i64::MIN, beyond(of_right[1], -margin)], [beyond(of_left[0], margin), i64::MAX]],
        };
        for ((side, other), span) in [(left, right), (right, left)].into_iter().zip(spans) {
            let is_guess = is_indexed(other) && !is_indexed(side);
            if !is_guess || may_guess {
                self.narrow(side, span, is_guess);
            }
            if may_guess {
                self.narrow_operands(side, span[1]);
            }
        }
    }

    /// Narrows the range of `expr` to `span`. With `only_open_ends`, an end that has a bound
    /// already is left alone.
    fn narrow(&mut self, expr: &Expr, span: Span, only_open_ends: bool) {
        // Undoes simple arithmetic, since a page's `n` may stand for `len(a) / 2` or `len(a) + 1`.
        if let Expr::Binary(operator, inner, number) = expr
            && let Expr::Number(number @ 1..) = **number
        {
            let undone = |end: usize| match operator {
                _ if span[end] == UNBOUNDED[end] => UNBOUNDED[end],
                Operator::Plus => span[end].saturating_sub(number),
                Operator::Minus => span[end].saturating_add(number),
                Operator::Over => span[end].saturating_mul(number),
                _ => UNBOUNDED[end],
            };
            return self.narrow(inner, [undone(0), undone(1)], only_open_ends);
        }
        let Some(measure) = self.measure(expr) else { return };
        let own = self.known.entry(measure).or_insert(UNBOUNDED);
        let narrowed = overlap(*own, span);
        *own = [0, 1].map(|end| {
            if only_open_ends && own[end] != UNBOUNDED[end] { own[end] } else { narrowed[end] }
        });
    }

    /// From `m * n <= 100`, concludes `m <= 100` if nothing else bounds `m`.
    fn narrow_operands(&mut self, expr: &Expr, most: i64) {
        match expr {
            Expr::Binary(Operator::Plus | Operator::Times, left, right)
                if self.of(left)[0] >= 0 && self.of(right)[0] >= 0 =>
            {
                [left, right]
                    .into_iter()
                    .for_each(|side| self.narrow(side, [i64::MIN, most], true));
            }
            Expr::Call(Function::Abs, inside) if most < i64::MAX => {
                self.narrow(&inside[0], [-most, most], true)
            }
            _ => {}
        }
    }

    /// Writes what is known of one parameter into its `rules`.
    fn fill_in(&mut self, rules: &mut Rules, param: usize, facts: &[&Expr], examples: &[Example]) {
        let ty = &self.signature.params[param].1;
        let values = || examples.iter().map(|example| &example.input[param]);
        for level in 0..ty.depth().min(2) {
            let measure = Measure::Length(param, level);
            let [low, high] = self.of_measure(measure);
            // An empty input is often illegal, so it is allowed only if a bound or an example shows
            // that it is legal.
            let is_empty = |value: &Value| value.len() == 0;
            let is_shown_empty = values()
                .any(|it| if level == 0 { is_empty(it) } else { it.rows().iter().any(is_empty) });
            let is_open = self.known.get(&measure).is_none_or(|it| it[0] == i64::MIN);
            let low = if is_shown_empty {
                0
            } else if is_open {
                high.min(1)
            } else {
                low
            };
            rules.lengths[level] = (high < i64::MAX).then(|| [low, high.min(u32::MAX.into())]);
        }
        let is_fixed = |length: &Option<Span>| length.is_some_and(|[low, high]| low == high);
        let has_cells = matches!(ty.item(), Some(Type::List(cell)) if cell.is_scalar());
        rules.is_grid = has_cells
            && self.has_equal_rows[param]
            && (!is_fixed(&rules.lengths[1]) || is_fixed(&rules.lengths[0]));

        let mut range = self.of_measure(Measure::Scalars(param));
        // Short rows, such as edges, may have a bound on each column. The range then has to cover
        // them all.
        if let Some(Some([_, width @ 1..=8])) = rules.lengths.get(ty.depth().wrapping_sub(1)) {
            let columns = (0..*width).map(|column| self.of_measure(Measure::Column(param, column)));
            range = columns
                .fold([i64::MAX, i64::MIN], |hull, it| [hull[0].min(it[0]), hull[1].max(it[1])]);
        }
        let is_stated_long = |expr: &&Expr| {
            let Expr::Binary(_, left, right) = expr else { return false };
            [left, right]
                .iter()
                .any(|side| matches!(***side, Expr::Number(it) if it.unsigned_abs() > 1 << 31))
        };
        let fits_int = range.iter().all(|end| i32::try_from(*end).is_ok());
        rules.needs_long = !fits_int
            && facts.iter().any(is_stated_long)
            && range[0] > i64::MIN
            && range[1] < i64::MAX;
        let is_closed = |end: usize| {
            range[end] != UNBOUNDED[end] || *ty == Type::Long && facts.iter().any(is_stated_long)
        };
        rules.range = (is_closed(0) && is_closed(1) && range[0] <= range[1]).then_some(range);
        // From here on, `known` holds exactly what problem.toml will say, which `implies` relies
        // on.
        self.known.insert(Measure::Scalars(param), rules.range.unwrap_or(UNBOUNDED));
        for level in 0..2 {
            self.known
                .insert(Measure::Length(param, level), rules.lengths[level].unwrap_or(UNBOUNDED));
        }
    }

    fn implies(&self, expr: &Expr) -> bool {
        let Expr::Binary(operator, left, right) = expr else { return false };
        let (low, high) = (self.of(left), self.of(right));
        let is_closed = low[1] < i64::MAX && high[0] > i64::MIN;
        match operator {
            Operator::Less => is_closed && low[1] < high[0],
            Operator::AtMost => is_closed && low[1] <= high[0],
            Operator::Equal => left == right || is_closed && low == high && low[0] == low[1],
            _ => false,
        }
    }
}
