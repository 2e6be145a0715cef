//! Looks at a traced solution's values, whatever their types.
//!
//! This uses autoref specialisation. Each operation has one trait for the types that support it and one for the rest,
//! with the same method name. Among the traits that apply to a type, rustc picks the one whose `&`s fit the call best.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::{self, Debug, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::data::{Data, MAX_TEXT_BYTES, listed, quoted, tagged};
use crate::nodes::{Nodes, written_node};

/// In the order of the same list in src/trace/recording.rs.
#[derive(Clone, Copy)]
pub enum Ending {
    Success,
    Failure,
    Zero,
    Nothing,
    Unknown,
    Raised,
}

impl Ending {
    pub const COUNT: usize = Ending::Raised as usize + 1;
}

/// Names and values, each after a tab.
#[derive(Default)]
pub struct View(pub String);

impl View {
    pub fn of(show: &dyn Fn(&mut View)) -> View {
        let mut view = View::default();
        show(&mut view);
        view
    }

    pub fn add(&mut self, name: &str, value: &str) {
        let _ = write!(self.0, "\t{name}\t{value}");
    }
}

/// A value of the solution's own type can only be shown as its `Debug` text.
fn words(value: &dyn Debug) -> Option<String> {
    let mut bounded = Bounded(String::new());
    let finished = catch_unwind(AssertUnwindSafe(|| write!(bounded, "{value:?}")));
    let whole = if matches!(finished, Ok(Ok(()))) { &bounded.0 } else { "_" };
    Some(tagged("words", &quoted(list_node(&bounded.0).as_deref().unwrap_or(whole))))
}

/// `ListNode(4)`, as in the other languages, for the words of a whole linked list.
fn list_node(words: &str) -> Option<String> {
    let fields = words.trim_start_matches("Some(").strip_prefix("ListNode { val: ")?;
    Some(format!("ListNode({})", fields.split(',').next()?))
}

/// A string with a size limit. The limit also stops the `Debug` output of a cyclic structure.
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_TEXT_BYTES {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

pub struct Probe<'a, T: ?Sized>(pub &'a T);

/// Each way to write a value is a trait. The one with the most `&` is tried first.
macro_rules! ways {
    ($($way:ident [$($generics:tt)*] $probe:ty: |$value:ident| $written:expr;)*) => {$(
        pub trait $way {
            fn kata_written(&self) -> String;
        }

        impl<$($generics)*> $way for $probe {
            fn kata_written(&self) -> String {
                let $value = self.0;
                $written.unwrap_or_else(|| tagged("cut", "[]"))
            }
        }
    )*};
}

ways! {
    AsData [T: Data + ?Sized] &&&&&&Probe<'_, T>: |value| value.written().or_else(|| Some(value.cut()));
    AsNodes [T: Nodes + ?Sized] &&&&&Probe<'_, T>: |nodes| nodes.written_nodes();
    AsNode [T: kata::Node] &&&&Probe<'_, T>: |node| Some(written_node(node));
    AsRows [T: Debug] &&&Probe<'_, Vec<Vec<T>>>: |rows| listed(rows.iter().map(|row| all_words(row)));
    AsSliceOfRows [T: Debug] &&&Probe<'_, [Vec<T>]>: |rows| listed(rows.iter().map(|row| all_words(row)));
    AsItems [T: Debug] &&Probe<'_, Vec<T>>: |items| all_words(items);
    AsSlice [T: Debug] &&Probe<'_, [T]>: |items| all_words(items);
    AsWords [T: Debug + ?Sized] &Probe<'_, T>: |value| words(&value);
    AsUnknown [T: ?Sized] Probe<'_, T>: |_value| Some(tagged("words", &quoted("_")));
}

fn all_words<T: Debug>(items: &[T]) -> Option<String> {
    listed(items.iter().map(|item| words(item)))
}

pub trait Telling {
    fn kata_ending(&self) -> Ending;
}

pub trait Silent {
    fn kata_ending(&self) -> Ending {
        Ending::Unknown
    }
}

impl<T: ?Sized> Silent for &Probe<'_, T> {}

macro_rules! endings {
    ($([$($generics:tt)*] $result:ty: |$value:pat_param| $ending:expr),*) => {$(
        impl<$($generics)*> Telling for Probe<'_, $result> {
            fn kata_ending(&self) -> Ending {
                let $value = self.0;
                $ending
            }
        }
    )*};
}

fn success_if(succeeded: bool) -> Ending {
    if succeeded { Ending::Success } else { Ending::Failure }
}

endings!(
    [] (): |_| Ending::Nothing,
    [] bool: |flag| success_if(*flag),
    [T] Vec<T>: |items| success_if(!items.is_empty()),
    [T] HashSet<T>: |items| success_if(!items.is_empty()),
    [T] BTreeSet<T>: |items| success_if(!items.is_empty()),
    [K, V] HashMap<K, V>: |items| success_if(!items.is_empty()),
    [T] Option<T>: |option| success_if(option.is_some()),
    [T, E] Result<T, E>: |result| success_if(result.is_ok())
);

macro_rules! integers {
    ($($integer:ty)*) => {
        endings!($([] $integer: |number| match *number {
            0 => Ending::Zero,
            number => success_if(number != !0 && number != <$integer>::MAX),
        }),*);
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
