//! Writes the standard library's types in the form that src/trace/datum.rs reads.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

pub const MAX_TEXT_BYTES: usize = 4_000;
const MAX_ITEMS: usize = 500;

pub trait Data {
    /// Returns None if it is too large.
    fn written(&self) -> Option<String>;

    /// The short form to show if the value is too large.
    fn cut(&self) -> String {
        tagged("cut", "[]")
    }
}

pub fn tagged(tag: &str, value: &str) -> String {
    format!("{{\"{tag}\":{value}}}")
}

pub fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", letter as u32),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

pub fn listed(items: impl ExactSizeIterator<Item = Option<String>>) -> Option<String> {
    let (length, mut text) =
        (Some(items.len()).filter(|length| *length <= MAX_ITEMS)?, String::new());
    for item in items {
        // The size is estimated from the first item, so that a long list is given up early.
        let (item, copies) = (item?, if text.is_empty() { length } else { 1 });
        if text.len() + (item.len() + 1) * copies > MAX_TEXT_BYTES {
            return None;
        }
        text += if text.is_empty() { "" } else { "," };
        text += &item;
    }
    Some(format!("[{text}]"))
}

fn cut(length: usize, last: Option<String>) -> String {
    tagged("cut", &format!("[{length}{}]", last.map(|last| format!(",{last}")).unwrap_or_default()))
}

macro_rules! data {
    ($([$($generics:tt)*] $ty:ty: |$value:ident| $written:expr $(, cut $cut:expr)?;)*) => {$(
        impl<$($generics)*> Data for $ty {
            fn written(&self) -> Option<String> {
                let $value = self;
                $written
            }

            $(fn cut(&self) -> String {
                let $value = self;
                $cut
            })?
        }
    )*};
}

macro_rules! plain {
    ($($ty:ty)*) => { data!($([] $ty: |value| Some(value.to_string());)*); };
}

plain!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

fn tuple<const N: usize>(fields: [&dyn Data; N]) -> Option<String> {
    Some(tagged("tuple", &listed(fields.iter().map(|field| field.written()))?))
}

fn set<'a, T: Data + 'a>(items: impl ExactSizeIterator<Item = &'a T>) -> Option<String> {
    Some(tagged("set", &listed(items.map(T::written))?))
}

fn map<'a, K: Data + 'a, V: Data + 'a>(
    entries: impl ExactSizeIterator<Item = (&'a K, &'a V)>,
) -> Option<String> {
    let pairs =
        entries.map(|(key, value)| Some(format!("[{},{}]", key.written()?, value.written()?)));
    Some(tagged("map", &listed(pairs)?))
}

data! {
    [] (): |_unit| tuple([]);
    [] f32: |number| Some(tagged("number", &quoted(&format!("{number:?}"))));
    [] f64: |number| Some(tagged("number", &quoted(&format!("{number:?}"))));
    [] char: |letter| Some(tagged("char", &quoted(&letter.to_string())));
    [] str: |text| (text.len() <= MAX_TEXT_BYTES).then(|| quoted(text)), cut cut(text.len(), None);
    [] String: |text| text[..].written(), cut text[..].cut();
    [T: Data] [T]: |items| listed(items.iter().map(T::written)),
        cut cut(items.len(), items.last().and_then(T::written));
    [T: Data] Vec<T>: |items| items[..].written(), cut items[..].cut();
    [T: Data, const N: usize] [T; N]: |items| items[..].written(), cut items[..].cut();
    [T: Data] VecDeque<T>: |items| listed(items.iter().map(T::written)), cut cut(items.len(), None);
    [T: Data, S] HashSet<T, S>: |items| set(items.iter()), cut cut(items.len(), None);
    [T: Data] BTreeSet<T>: |items| set(items.iter()), cut cut(items.len(), None);
    [K: Data, V: Data, S] HashMap<K, V, S>: |items| map(items.iter()), cut cut(items.len(), None);
    [K: Data, V: Data] BTreeMap<K, V>: |items| map(items.iter()), cut cut(items.len(), None);
    [T: Data] Option<T>: |option| option.as_ref().map_or(Some("null".to_owned()), T::written);
    [A: Data, B: Data] (A, B): |it| tuple([&it.0, &it.1]);
    [A: Data, B: Data, C: Data] (A, B, C): |it| tuple([&it.0, &it.1, &it.2]);
    [A: Data, B: Data, C: Data, D: Data] (A, B, C, D): |it| tuple([&it.0, &it.1, &it.2, &it.3]);
    [T: Data + ?Sized] &T: |pointer| T::written(pointer), cut T::cut(pointer);
    [T: Data + ?Sized] &mut T: |pointer| T::written(pointer), cut T::cut(pointer);
    [T: Data + ?Sized] Box<T>: |pointer| T::written(pointer), cut T::cut(pointer);
    [T: Data + ?Sized] Rc<T>: |pointer| T::written(pointer), cut T::cut(pointer);
    [T: Data + Copy] Cell<T>: |cell| cell.get().written();
    [T: Data] RefCell<T>: |cell| cell.try_borrow().ok()?.written(),
        cut cell.try_borrow().map_or_else(|_| tagged("words", "\"_\""), |value| value.cut());
}
