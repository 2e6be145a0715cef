//! Diffs two values of a variable, and compares each edit with the value that the running call
//! began with.
//!
//! The direction of a change does not say whether it is a choice or an undo: a path chooses by
//! growing, and a pool of remaining items by shrinking. An undo is an edit that restores the value
//! that the call began with.

use std::sync::Arc;

use super::datum::{Datum, Shared};

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Index(usize),
    Entry(Shared),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Set,
    /// With the item's index, if it is in a list or a string.
    Gained(Option<usize>),
    Lost(Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Restores,
    Departs,
    Unclear,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The path within the variable, such as the `[1][2]` of `board[1][2]`.
    pub place: Vec<Key>,
    pub action: Action,
    /// The new value, or the item that was added or removed.
    pub value: Shared,
    pub effect: Effect,
}

/// The edits from `before` to `after`. `initial` is the value when the running call began.
pub fn edits(initial: &Shared, before: &Shared, after: &Shared) -> Vec<Edit> {
    let mut differ = Differ::default();
    differ.compare(Some(initial), before, after);
    differ.edits
}

/// An item of a list, a letter of a string or a map's value.
pub fn item(value: &Datum, key: &Key) -> Option<Shared> {
    match (value, key) {
        (Datum::List(items), Key::Index(index)) => items.get(*index).cloned(),
        (Datum::Str(text), Key::Index(index)) => {
            text.chars().nth(*index).map(|letter| Arc::new(Datum::Char(letter)))
        }
        (Datum::Map(entries), Key::Entry(key)) => get(entries, key).cloned(),
        _ => None,
    }
}

impl Edit {
    /// Whether this edit is still in effect in a later value of the variable.
    pub fn lasts_in(&self, later: &Shared) -> bool {
        let held = self.place.iter().try_fold(later.clone(), |value, key| item(&value, key));
        held.is_some_and(|held| match (self.action, &*held, &*self.value) {
            (Action::Set, ..) => held == self.value,
            (Action::Gained(Some(at)), Datum::Str(text), Datum::Str(added)) => {
                text.chars().skip(at).collect::<String>().starts_with(added)
            }
            (Action::Gained(Some(at)), ..) => {
                item(&held, &Key::Index(at)).as_ref() == Some(&self.value)
            }
            (Action::Gained(None), ..) => held.items().is_some_and(|it| it.contains(&self.value)),
            (Action::Lost(_), ..) => held.items().is_some_and(|it| !it.contains(&self.value)),
        })
    }
}

fn pairs(entries: &[Shared]) -> impl Iterator<Item = (&Shared, &Shared)> {
    entries.iter().filter_map(|entry| Some((entry.as_list()?.first()?, entry.as_list()?.get(1)?)))
}

fn get<'a>(entries: &'a [Shared], key: &Shared) -> Option<&'a Shared> {
    pairs(entries).find(|(own, _)| *own == key).map(|(_, value)| value)
}

/// Whether this is what a table such as `defaultdict` holds for a missing key. Merely reading such
/// a table may add the key.
fn is_default(value: &Datum) -> bool {
    matches!(value, Datum::Null | Datum::Bool(false) | Datum::Int(0)) || value.length() == Some(0)
}

fn restores_if(restores: bool) -> Effect {
    if restores { Effect::Restores } else { Effect::Departs }
}

#[derive(Default)]
struct Differ {
    place: Vec<Key>,
    edits: Vec<Edit>,
}

impl Differ {
    fn add(&mut self, action: Action, value: &Shared, effect: Effect) {
        self.edits.push(Edit { place: self.place.clone(), action, value: value.clone(), effect });
    }

    fn within(&mut self, key: Key, work: impl FnOnce(&mut Self)) {
        self.place.push(key);
        work(self);
        self.place.pop();
    }

    /// `initial` is None if a map did not have this key when the call began.
    fn compare(&mut self, initial: Option<&Shared>, before: &Shared, after: &Shared) {
        let first: &[Shared] = match initial.map(|initial| &**initial) {
            Some(Datum::Tuple(items)) => items,
            other => other.and_then(Datum::items).unwrap_or_default(),
        };
        match (&**before, &**after) {
            _ if before.reads_as(after) => {}
            (Datum::List(old), Datum::List(new)) if [old.len(), new.len()] == [first.len(); 2] => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.within(Key::Index(index), |it| it.compare(first.get(index), old, new));
                }
            }
            (Datum::List(old), Datum::List(new)) => self.list(first, old, new, after),
            (Datum::Tuple(old), Datum::Tuple(new)) if old.len() != new.len() => {
                self.list(first, old, new, after)
            }
            (Datum::Set(old), Datum::Set(new)) => self.bag(first, old, new, false),
            (Datum::Map(old), Datum::Map(new)) => self.map(first, old, new),
            (Datum::Str(old), Datum::Str(new)) => {
                let first =
                    if let Some(Datum::Str(it)) = initial.map(|it| &**it) { it } else { "" };
                let [first, old, new] = [first, old, new].map(|it| Vec::from_iter(it.chars()));
                self.text(&first, &old, &new, after)
            }
            (_, Datum::Cut { length: Some(length), last: Some(last) })
                if before.length().map(|old| old + 1) == Some(*length) =>
            {
                self.add(Action::Gained(Some(length - 1)), last, Effect::Unclear)
            }
            (Datum::Cut { .. }, _) | (_, Datum::Cut { .. }) => {
                self.add(Action::Set, after, Effect::Unclear)
            }
            _ => {
                let restores = initial.map_or(is_default(after), |initial| initial == after);
                self.add(Action::Set, after, restores_if(restores))
            }
        }
    }

    fn list(&mut self, first: &[Shared], old: &[Shared], new: &[Shared], whole: &Shared) {
        if old.starts_with(first) && new.starts_with(first) {
            let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            for (at, item) in old.iter().enumerate().skip(kept) {
                self.add(Action::Lost(Some(at)), item, Effect::Restores);
            }
            for (at, item) in new.iter().enumerate().skip(kept) {
                self.add(Action::Gained(Some(at)), item, Effect::Departs);
            }
            return;
        }
        let count = self.edits.len();
        self.bag(first, old, new, true);
        if self.edits.len() == count {
            self.add(Action::Set, whole, Effect::Unclear);
        }
    }

    /// Compares two collections as multisets.
    fn bag(&mut self, first: &[Shared], old: &[Shared], new: &[Shared], is_ordered: bool) {
        let count = |items: &[Shared], item: &Shared| items.iter().filter(|it| *it == item).count();
        let is_extra = |ours: &[Shared], at: usize, theirs: &[Shared]| {
            count(&ours[..=at], &ours[at]) > count(theirs, &ours[at])
        };
        for (at, item) in old.iter().enumerate().filter(|(at, _)| is_extra(old, *at, new)) {
            let effect = restores_if(count(old, item) > count(first, item));
            self.add(Action::Lost(is_ordered.then_some(at)), item, effect);
        }
        for (at, item) in new.iter().enumerate().filter(|(at, _)| is_extra(new, *at, old)) {
            let effect = restores_if(count(old, item) < count(first, item));
            self.add(Action::Gained(is_ordered.then_some(at)), item, effect);
        }
    }

    fn map(&mut self, first: &[Shared], old: &[Shared], new: &[Shared]) {
        for (key, value) in pairs(old) {
            if get(new, key).is_none() && !is_default(value) {
                let was_absent = get(first, key).is_none_or(|it| is_default(it));
                self.add(Action::Lost(None), key, restores_if(was_absent));
            }
        }
        for (key, value) in pairs(new) {
            let absent = Arc::new(match **value {
                Datum::Set(_) => Datum::Set(Vec::new()),
                Datum::List(_) => Datum::List(Vec::new()),
                _ => Datum::Null,
            });
            let before = get(old, key);
            if before.is_some() || !is_default(value) {
                let (initial, before) = (get(first, key), before.unwrap_or(&absent));
                self.within(Key::Entry(key.clone()), |it| it.compare(initial, before, value));
            }
        }
    }

    fn text(&mut self, first: &[char], old: &[char], new: &[char], whole: &Shared) {
        let piece = |letters: &[char]| Arc::new(Datum::Str(letters.iter().collect()));
        if [old.len(), new.len()] == [first.len(); 2] && first.len() > 1 {
            for at in (0..new.len()).filter(|at| old[*at] != new[*at]) {
                let (letter, effect) =
                    (Arc::new(Datum::Char(new[at])), restores_if(new[at] == first[at]));
                self.within(Key::Index(at), |it| it.add(Action::Set, &letter, effect));
            }
        } else if old.starts_with(first) && new.starts_with(first) {
            // From "cat" to "cats", one letter may have been added, or one word may have replaced another.
            let shorter = old.len().min(new.len());
            let is_unclear = shorter > first.len() && old[..shorter] == new[..shorter];
            let kept = if is_unclear { shorter } else { first.len() };
            let effect = |effect| if is_unclear { Effect::Unclear } else { effect };
            if old.len() > kept {
                self.add(Action::Lost(Some(kept)), &piece(&old[kept..]), effect(Effect::Restores));
            }
            if new.len() > kept {
                self.add(Action::Gained(Some(kept)), &piece(&new[kept..]), effect(Effect::Departs));
            }
        } else {
            let effect = match new == first {
                true => Effect::Restores,
                false if new.len() == first.len() => Effect::Departs,
                false => Effect::Unclear,
            };
            self.add(Action::Set, whole, effect);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::datum::Decoder;
    use super::Action::*;
    use super::Effect::*;
    use super::*;

    fn told(values: [&str; 3]) -> Vec<(usize, Action, Effect)> {
        let mut decoder = Decoder::default();
        let [initial, before, after] = values.map(|json| decoder.read(json));
        let all = edits(&initial, &before, &after).into_iter();
        all.map(|edit| (edit.place.len(), edit.action, edit.effect)).collect()
    }

    #[test]
    fn an_undo_is_what_restores_the_value_that_the_call_found() {
        let swapped = [(0, Lost(Some(1)), Restores), (0, Gained(Some(1)), Departs)];
        assert_eq!(told(["[1]", "[1,2]", "[1,3]"]), swapped);
        assert_eq!(told([r#""(""#, r#""((""#, r#""()""#]), swapped);
        let pool = [(0, Lost(Some(0)), Departs), (0, Gained(Some(0)), Restores)];
        assert_eq!(told(["[1,2,3]", "[2,3]", "[1,3]"]), pool);
        let (empty, full) = (r#"[{"set":[]}]"#, r#"[{"set":[4]}]"#);
        assert_eq!(told([empty, full, empty]), [(1, Lost(None), Restores)]);
    }

    #[test]
    fn a_missing_key_is_as_good_as_its_default() {
        let [none, one, zero] = [r#"{"map":[]}"#, r#"{"map":[[7,1]]}"#, r#"{"map":[[7,0]]}"#];
        assert_eq!(told([none, one, zero]), [(1, Set, Restores)]);
        assert_eq!(told([none, none, zero]), []);
    }

    #[test]
    fn a_word_that_may_have_replaced_a_shorter_one_is_unclear() {
        assert_eq!(told([r#""""#, r#""cat""#, r#""cats""#]), [(0, Gained(Some(3)), Unclear)]);
    }
}
