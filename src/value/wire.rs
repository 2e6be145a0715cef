//! Encodes values as bytes, for solutions and for the cache.
//!
//! Both ends know the type, so the bytes carry no tags. Numbers are little-endian: an int or char
//! takes 4 bytes, a long or float 8 and a bool 1. A string or list starts with a 4-byte length, an
//! option starts with a bool, and a tuple is its fields one after another.
//!
//! A tree is a list of its distinct nodes, with the root first. Each node is three ints: its value
//! and the indices of its two children, or -1 for no child. A harness can therefore write a cycle
//! or a shared subtree without having to detect it. A linked list is sent as a list of ints, so the
//! harness does have to detect a cycle in one.

use super::binary_tree::Node;
use super::{BinaryTree, Float, Type, Value};

/// The most lists, strings and tree nodes that one value may hold. Each takes far more memory once
/// decoded than it does on the wire.
pub const MAX_SEQUENCES: usize = 2_000_000;

#[derive(Debug, PartialEq, Eq)]
pub enum DecodeError {
    Malformed,
    TooManySequences,
    Cycle,
}

pub fn encode(value: &Value, ty: &Type, bytes: &mut Vec<u8>) {
    match (value, ty) {
        (_, Type::Option(inner)) => {
            bytes.push(u8::from(*value != Value::None));
            encode(value, inner, bytes);
        }
        (_, Type::Tree) => {
            let nodes = BinaryTree::of(value).nodes;
            bytes.extend((nodes.len() as u32).to_le_bytes());
            for node in nodes {
                let [left, right] = node.children.map(|child| child.map_or(-1, |at| at as i32));
                bytes.extend(
                    [node.value as i32, left, right].into_iter().flat_map(i32::to_le_bytes),
                );
            }
        }
        // Callers turn a `File` into a `Str` first, with `Value::loaded`, since reading it can
        // fail.
        (Value::None | Value::File(_), _) => {}
        (Value::Bool(flag), _) => bytes.push(u8::from(*flag)),
        (Value::Int(number), Type::Long) => bytes.extend(number.to_le_bytes()),
        (Value::Int(number), _) => bytes.extend((*number as i32).to_le_bytes()),
        (Value::Float(Float(number)), _) => bytes.extend(number.to_le_bytes()),
        (Value::Char(character), _) => bytes.extend(u32::from(*character).to_le_bytes()),
        (Value::Str(text), _) => {
            bytes.extend((text.len() as u32).to_le_bytes());
            bytes.extend(text.as_bytes());
        }
        (Value::List(fields), Type::Tuple(types)) => {
            for (field, ty) in fields.iter().zip(types) {
                encode(&field, ty, bytes);
            }
        }
        (Value::List(list), _) => {
            bytes.extend((list.len() as u32).to_le_bytes());
            match (list.packed_ints(), ty.item()) {
                (Some(ints), Some(Type::Int)) => {
                    let words: Vec<[u8; 4]> = ints.iter().map(|it| it.to_le_bytes()).collect();
                    bytes.extend_from_slice(words.as_flattened());
                }
                (_, Some(item)) => list.iter().for_each(|value| encode(&value, &item, bytes)),
                (_, None) => {}
            }
        }
    }
}

/// Reads values one after another from bytes that may come from a misbehaving program.
pub struct Decoder<'a> {
    rest: &'a [u8],
    sequences: usize,
}

/// Reads `bytes` as exactly one value.
pub fn decode(bytes: &[u8], ty: &Type) -> Result<Value, DecodeError> {
    let mut decoder = Decoder::new(bytes);
    let value = decoder.next(ty)?;
    if !decoder.is_done() {
        return Err(DecodeError::Malformed);
    }
    Ok(value)
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Decoder { rest: bytes, sequences: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn next(&mut self, ty: &Type) -> Result<Value, DecodeError> {
        self.sequences = 0;
        self.value(ty)
    }

    fn value(&mut self, ty: &Type) -> Result<Value, DecodeError> {
        Ok(match ty {
            Type::Int => Value::Int(i32::from_le_bytes(self.array()?).into()),
            Type::Long => Value::Int(i64::from_le_bytes(self.array()?)),
            Type::Float => Value::Float(Float(f64::from_le_bytes(self.array()?))),
            Type::Bool => Value::Bool(self.array()? != [0]),
            Type::Char => {
                let code = u32::from_le_bytes(self.array()?);
                Value::Char(char::from_u32(code).ok_or(DecodeError::Malformed)?)
            }
            Type::String => {
                let length = self.length()?;
                Value::Str(String::from_utf8_lossy(self.take(length)?).into())
            }
            Type::List(item) => self.list(item)?,
            Type::Grid(cell) => self.list(&Type::List(cell.clone()))?,
            Type::Tree => self.tree()?,
            Type::LinkedList => self.list(&Type::Int)?,
            Type::Option(_) if self.array()? == [0] => Value::None,
            Type::Option(inner) => self.value(inner)?,
            Type::Tuple(fields) => {
                let values = fields.iter().map(|field| self.value(field));
                values.collect::<Result<_, _>>()?
            }
        })
    }

    fn list(&mut self, item: &Type) -> Result<Value, DecodeError> {
        let length = self.length()?;
        if *item != Type::Int {
            return (0..length).map(|_| self.value(item)).collect();
        }
        let (ints, _) = self.take(length * 4)?.as_chunks();
        let ints: Vec<i32> = ints.iter().map(|bytes| i32::from_le_bytes(*bytes)).collect();
        Ok(ints.into())
    }

    fn tree(&mut self) -> Result<Value, DecodeError> {
        let length = self.length()?;
        let mut tree = BinaryTree::default();
        for _ in 0..length {
            let value = i32::from_le_bytes(self.array()?).into();
            let children = [self.array()?, self.array()?]
                .map(|link| usize::try_from(i32::from_le_bytes(link)).ok());
            if children.iter().flatten().any(|child| *child >= length) {
                return Err(DecodeError::Malformed);
            }
            tree.nodes.push(Node { value, children });
        }
        self.count(tree.unfolded_size().ok_or(DecodeError::Cycle)?)?;
        Ok(tree.value())
    }

    fn count(&mut self, sequences: usize) -> Result<(), DecodeError> {
        self.sequences = self.sequences.saturating_add(sequences);
        if self.sequences > MAX_SEQUENCES { Err(DecodeError::TooManySequences) } else { Ok(()) }
    }

    fn length(&mut self) -> Result<usize, DecodeError> {
        self.count(1)?;
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], DecodeError> {
        self.rest.split_off(..count).ok_or(DecodeError::Malformed)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        self.take(N)?.try_into().map_err(|_| DecodeError::Malformed)
    }
}
