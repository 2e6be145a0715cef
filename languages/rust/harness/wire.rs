//! Converts between the judge's bytes (see src/value/wire.rs) and a solution's own types.
//!
//! In both traits `W` is the type that the problem declares and `Self` is the one that the solution
//! uses. The impls therefore list every accepted signature, and rustc does the checking.

use std::collections::VecDeque;
use std::panic::resume_unwind;

/// A number that the type on the other side cannot hold.
pub enum Unfit {
    Input(String),
    Answer(String),
}

pub struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Input(bytes)
    }

    pub fn take<W, T: FromWire<W>>(&mut self) -> T {
        T::read(self)
    }

    #[inline]
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (first, rest) = self.0.split_first_chunk().expect("the judge sends whole values");
        self.0 = rest;
        *first
    }

    fn length(&mut self) -> usize {
        u32::from_le_bytes(self.bytes()) as usize
    }
}

pub fn give<W, T: ToWire<W>>(answer: T) -> Vec<u8> {
    let mut bytes = Vec::new();
    answer.write(&mut bytes);
    bytes
}

pub trait FromWire<W> {
    fn read(input: &mut Input<'_>) -> Self;
}

pub trait ToWire<W> {
    fn write(&self, bytes: &mut Vec<u8>);
}

#[cold]
fn unfit_input(number: i64, ty: &str) -> ! {
    let why = format!("the input holds {number}, which does not fit the parameter's `{ty}`");
    resume_unwind(Box::new(Unfit::Input(why)))
}

#[cold]
fn unfit_answer(number: String, ty: &str) -> ! {
    let why = format!("the answer holds {number}, which does not fit `{ty}`");
    resume_unwind(Box::new(Unfit::Answer(why)))
}

macro_rules! integers {
    ($wire:ty: $($own:ty)*) => {$(
        impl FromWire<$wire> for $own {
            #[inline]
            fn read(input: &mut Input<'_>) -> Self {
                let number = <$wire>::from_le_bytes(input.bytes());
                Self::try_from(number).unwrap_or_else(|_| unfit_input(number.into(), stringify!($own)))
            }
        }

        impl ToWire<$wire> for $own {
            fn write(&self, bytes: &mut Vec<u8>) {
                let number = <$wire>::try_from(*self)
                    .unwrap_or_else(|_| unfit_answer(self.to_string(), stringify!($wire)));
                bytes.extend(number.to_le_bytes());
            }
        }
    )*};
}

integers!(i32: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
integers!(i64: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl FromWire<f64> for f64 {
    fn read(input: &mut Input<'_>) -> Self {
        f64::from_le_bytes(input.bytes())
    }
}

impl FromWire<f64> for f32 {
    fn read(input: &mut Input<'_>) -> Self {
        f64::read(input) as f32
    }
}

macro_rules! given_as_floats {
    ($($own:ty)*) => {$(
        impl ToWire<f64> for $own {
            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.extend((*self as f64).to_le_bytes());
            }
        }
    )*};
}

given_as_floats!(f32 f64 i32 i64 isize u32 u64 usize);

impl FromWire<bool> for bool {
    fn read(input: &mut Input<'_>) -> Self {
        input.bytes() != [0]
    }
}

impl ToWire<bool> for bool {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
}

impl FromWire<char> for char {
    fn read(input: &mut Input<'_>) -> Self {
        char::from_u32(u32::from_le_bytes(input.bytes())).unwrap_or_default()
    }
}

impl ToWire<char> for char {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(u32::from(*self).to_le_bytes());
    }
}

impl FromWire<String> for String {
    fn read(input: &mut Input<'_>) -> Self {
        let length = input.length();
        let (text, rest) = input.0.split_at(length);
        input.0 = rest;
        String::from_utf8_lossy(text).into_owned()
    }
}

impl ToWire<String> for str {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_length(self.len(), bytes);
        bytes.extend(self.as_bytes());
    }
}

impl ToWire<String> for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        ToWire::<String>::write(self.as_str(), bytes);
    }
}

fn write_length(length: usize, bytes: &mut Vec<u8>) {
    bytes.extend((length as u32).to_le_bytes());
}

impl<W, T: FromWire<W>> FromWire<Vec<W>> for Vec<T> {
    fn read(input: &mut Input<'_>) -> Self {
        let length = input.length();
        let mut items = Vec::with_capacity(length);
        while items.len() < length {
            items.push(T::read(input));
        }
        items
    }
}

impl<W, T: FromWire<W>, const N: usize> FromWire<Vec<W>> for [T; N] {
    fn read(input: &mut Input<'_>) -> Self {
        Vec::<T>::read(input).try_into().unwrap_or_else(|items: Vec<T>| {
            let why =
                format!("the input holds {} items where the parameter takes {N}", items.len());
            resume_unwind(Box::new(Unfit::Input(why)))
        })
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<W, T: ToWire<W>, $($generics)*> ToWire<Vec<W>> for $list {
            fn write(&self, bytes: &mut Vec<u8>) {
                write_length(self.len(), bytes);
                for item in self {
                    item.write(bytes);
                }
            }
        }
    )*};
}

lists!([] Vec<T>, [] VecDeque<T>, [] [T], [const N: usize] [T; N]);

impl<W, T: FromWire<W>> FromWire<Option<W>> for Option<T> {
    fn read(input: &mut Input<'_>) -> Self {
        bool::read(input).then(|| T::read(input))
    }
}

impl<W, T: ToWire<W>> ToWire<Option<W>> for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        if let Some(inner) = self {
            inner.write(bytes);
        }
    }
}

// A borrowed parameter is leaked: the process ends right after its calls.

impl<W, T: FromWire<W>> FromWire<W> for &T {
    fn read(input: &mut Input<'_>) -> Self {
        Box::leak(Box::new(T::read(input)))
    }
}

impl<W, T: FromWire<W>> FromWire<W> for &mut T {
    fn read(input: &mut Input<'_>) -> Self {
        Box::leak(Box::new(T::read(input)))
    }
}

impl<W, T: FromWire<W>> FromWire<Vec<W>> for &[T] {
    fn read(input: &mut Input<'_>) -> Self {
        Vec::<T>::read(input).leak()
    }
}

impl<W, T: FromWire<W>> FromWire<Vec<W>> for &mut [T] {
    fn read(input: &mut Input<'_>) -> Self {
        Vec::<T>::read(input).leak()
    }
}

impl FromWire<String> for &str {
    fn read(input: &mut Input<'_>) -> Self {
        String::read(input).leak()
    }
}

impl<W, T: ToWire<W> + ?Sized> ToWire<W> for &T {
    fn write(&self, bytes: &mut Vec<u8>) {
        T::write(self, bytes);
    }
}

// The rest serves checkers, validators, generators and explanations.

impl<W, T: ToWire<W>> ToWire<Option<W>> for Result<(), T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.as_ref().err().write(bytes);
    }
}

/// A reason that points at no cells.
impl<W> ToWire<(String, Vec<W>)> for str {
    fn write(&self, bytes: &mut Vec<u8>) {
        ToWire::<String>::write(self, bytes);
        write_length(0, bytes);
    }
}

impl<W> ToWire<(String, Vec<W>)> for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        ToWire::<(String, Vec<W>)>::write(self.as_str(), bytes);
    }
}

macro_rules! tuples {
    ($(($($wire:ident $own:ident $index:tt),*))*) => {$(
        impl<$($wire, $own: ToWire<$wire>),*> ToWire<($($wire,)*)> for ($($own,)*) {
            fn write(&self, bytes: &mut Vec<u8>) {
                $(self.$index.write(bytes);)*
            }
        }
    )*};
}

tuples! {
    (U A 0, V B 1)
    (U A 0, V B 1, W C 2)
    (U A 0, V B 1, W C 2, X D 3)
    (U A 0, V B 1, W C 2, X D 3, Y E 4)
    (U A 0, V B 1, W C 2, X D 3, Y E 4, Z F 5)
    (U A 0, V B 1, W C 2, X D 3, Y E 4, Z F 5, S G 6)
    (U A 0, V B 1, W C 2, X D 3, Y E 4, Z F 5, S G 6, T H 7)
}
