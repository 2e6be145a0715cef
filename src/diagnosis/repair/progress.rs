//! How near an answer is to a right one, and how much nearer an edit brings a file.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::diagnosis::{Behaviour, Effect};
use crate::problem::{Compare, Problem};
use crate::syntax::Edit;
use crate::value::Value;

/// A change in [`nearness`] that is smaller than this is ignored.
pub(super) const NOISE: f32 = 0.004;
/// Only the first 300 items of an answer are compared.
const MAX_ITEMS: usize = 300;

/// From 0 for a crash to 1 for a right answer. A wrong answer gets from 0.15 to 0.8.
pub(super) fn nearness(problem: &Problem, expected: &Value, behaviour: &Behaviour) -> f32 {
    match behaviour {
        Behaviour::Right => 1.0,
        Behaviour::Wrong(wrong) => 0.15 + 0.65 * likeness(problem, expected, &wrong.0),
        Behaviour::OutOfSteps => 0.03,
        Behaviour::Failed => 0.0,
    }
}

fn likeness(problem: &Problem, expected: &Value, answer: &Value) -> f32 {
    let ratio = |one: f32, other: f32| (one.min(other) + 0.25) / (one.max(other) + 0.25);
    match (expected, answer) {
        (Value::Int(one), Value::Int(other)) if (*one < 0) == (*other < 0) => {
            ratio(one.unsigned_abs() as f32, other.unsigned_abs() as f32)
        }
        (Value::List(_) | Value::Str(_), Value::List(_) | Value::Str(_)) => {
            let sizes = ratio(expected.len() as f32, answer.len() as f32);
            // Any of many answers is right, so only its size can be compared with the example's.
            if problem.many_answers {
                return 0.3 + 0.4 * sizes;
            }
            let [wanted, given] = [expected, answer].map(|value| features(problem, value));
            let [items, lengths, parts] =
                [0, 1, 2].map(|level| overlap(&wanted[level], &given[level]));
            0.45 * items + 0.15 * lengths + 0.2 * parts + 0.2 * sizes
        }
        _ => 0.0,
    }
}

/// Hashes of a sequence's items, of their lengths, and of each pair of neighbours within them.
fn features(problem: &Problem, value: &Value) -> [Vec<u64>; 3] {
    fn hash(feature: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        feature.hash(&mut hasher);
        hasher.finish()
    }
    let items = match value.as_str().filter(|_| problem.is_program()) {
        Some(output) => output.lines().map(|line| line.trim().into()).collect(),
        None => value.items(),
    };
    let is_ordered = !problem.compare.ignores_order();
    let mut features: [Vec<u64>; 3] = Default::default();
    for (position, item) in items.iter().take(MAX_ITEMS).enumerate() {
        let mut parts = if item.len() == 0 { vec![item.clone()] } else { item.items() };
        if problem.compare == Compare::AnyOrderNested {
            parts.sort();
        }
        features[0].push(hash((is_ordered.then_some(position), &parts)));
        features[1].push(hash(item.len()));
        features[2].extend((0..parts.len()).map(|at| hash(&parts[at.saturating_sub(1)..=at])));
    }
    features
}

/// The Dice coefficient of two multisets.
fn overlap(one: &[u64], other: &[u64]) -> f32 {
    let mut left: HashMap<u64, usize> = HashMap::new();
    one.iter().for_each(|feature| *left.entry(*feature).or_default() += 1);
    let take = |feature: &&u64| {
        left.get_mut(*feature).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    let shared = other.iter().filter(take).count();
    2.0 * shared as f32 / (one.len() + other.len()).max(1) as f32
}

/// What kind of answers an edited file gets right. The fewer there are to choose from, the more are right by chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answers {
    Structured,
    VariedNumbers,
    FewScalars,
}

/// How an edited file compares with the file before the edit, on some inputs.
#[derive(Clone, Copy, Default)]
pub(super) struct Improvement {
    /// 1 if every answer is now right, 0 if they are no nearer on average, and below 0 if they got worse.
    pub gain: f32,
    /// How many inputs failed before, and how many of those are now right, or are further from right.
    pub failing: usize,
    pub mended: usize,
    pub worse: usize,
    /// How many were right and no longer are.
    pub broken: usize,
    pub mends_smallest: bool,
}

impl Improvement {
    /// From the nearness before and after on each input, smallest first.
    pub fn of(pairs: impl IntoIterator<Item = (f32, f32)>) -> Improvement {
        let (mut progress, mut distance) = (Improvement::default(), 0.0);
        for (before, after) in pairs {
            progress.gain += after - before;
            distance += 1.0 - before;
            if before == 1.0 {
                progress.broken += usize::from(after < 1.0);
            } else {
                progress.mends_smallest |= progress.failing == 0 && after == 1.0;
                progress.failing += 1;
                progress.mended += usize::from(after == 1.0);
                progress.worse += usize::from(after < before - NOISE);
            }
        }
        Improvement { gain: progress.gain / f32::max(distance, 0.01), ..progress }
    }

    pub fn breaks_nothing(&self) -> bool {
        self.broken == 0 && 8 * self.worse <= self.failing
    }

    fn share_mended(&self) -> f32 {
        self.mended as f32 / self.failing.max(1) as f32
    }

    /// A score for this progress, on the same scale as an edit's cost: up to 78, and negative if answers got worse.
    pub fn credit(&self) -> i32 {
        let gain = self.gain.min(1.0);
        let credit = if self.breaks_nothing() && (gain > 0.02 || gain > 0.0 && self.mended > 1) {
            15.0 + 55.0 * gain.sqrt() + if self.mends_smallest { 8.0 } else { 0.0 }
        } else {
            (if gain < 0.0 { 90.0 } else { 45.0 } * gain).max(-35.0)
        };
        // A problem such as counting queens has only a few small inputs, and chance mends one of them easily.
        let evidence =
            if self.mended == self.failing { 1.0 } else { (self.failing as f32 / 7.0).min(1.0) };
        (credit * evidence) as i32
    }

    /// Roughly the `gain` that earns this credit.
    pub fn gain_of(credit: i32) -> f32 {
        ((credit - 15).max(0) as f32 / 63.0).powi(2)
    }

    /// `None` unless the progress shows that the edit mends a real fault. Among hundreds of edits some help a
    /// little by chance, so the less usual an edit is, the more it has to mend.
    pub fn effect(&self, edit: &Edit, answers: Answers) -> Option<Effect> {
        let is_scalar = answers != Answers::Structured;
        let cost = if edit.slip.is_sweeping() { edit.cost.max(60) } else { edit.cost };
        let needed_share = match cost {
            _ if edit.slip.is_evident() => 0.0,
            // A few inputs are easily right by chance, and so is a yes, a no or a small count.
            _ if self.failing < 3 => return None,
            ..=36 if answers == Answers::VariedNumbers && self.mended >= 6 => 0.3,
            _ if is_scalar || self.failing < 6 => 0.95,
            ..=36 if self.mends_smallest => 0.15,
            ..=47 if self.mends_smallest => 0.35,
            ..=47 => 0.5,
            ..=70 if self.mends_smallest => 0.7,
            _ => 0.95,
        };
        let needed_gain = if edit.slip.is_evident() {
            0.03
        } else if cost <= 36 && !is_scalar && !edit.slip.skips_code() {
            0.45
        } else {
            2.0
        };
        match self.breaks_nothing() {
            // An obvious slip, such as a direction that is listed twice, is a fault even if mending it spoils an answer
            // that was right by luck.
            false if edit.slip.is_evident() && edit.is_plainly_due() && self.mended > 0 => {
                Some(Effect::Nearer)
            }
            true if self.mended >= self.failing.clamp(1, 2)
                && self.share_mended() >= needed_share =>
            {
                Some(Effect::Mends)
            }
            true if self.gain >= needed_gain => Some(Effect::Nearer),
            _ => None,
        }
    }

    pub fn mends_nearly_all(&self) -> bool {
        self.share_mended() >= 0.95
    }

    /// Whether an edit that has an [`effect`](Improvement::effect) can be shown before the search has ended.
    pub fn may_be_shown_early(&self, edit: &Edit) -> bool {
        edit.slip.is_evident()
            || self.mends_nearly_all()
            || edit.cost <= 36 && self.mends_smallest && self.share_mended() >= 0.45
    }
}
