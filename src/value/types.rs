//! The types that a problem can declare.

use std::fmt;
use std::str::FromStr;

use crate::wording::quote;

/// How many lists and options a type may nest. A grid counts as one.
pub const MAX_NESTING: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Long,
    /// 64 bits.
    Float,
    Bool,
    Char,
    String,
    List(Box<Type>),
    /// A list of equally long lists of scalars.
    Grid(Box<Type>),
    /// A binary tree of ints, which may be empty.
    Tree,
    /// A linked list of ints, which may be empty. Outside the harnesses it is treated as a
    /// `list<int>`.
    LinkedList,
    Option(Box<Type>),
    /// Only returned by a problem's own functions, such as its generator. problem.toml cannot
    /// declare one.
    Tuple(Vec<Type>),
}

/// How the values of a type are written and drawn. An option has the layout of its content. Code
/// that shows a value matches on this, so that a new layout is never drawn as a list by mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Scalar,
    Text,
    List,
    Grid,
    Tree,
}

impl Type {
    pub fn list(item: Type) -> Type {
        Type::List(Box::new(item))
    }

    pub fn option(inner: Type) -> Type {
        Type::Option(Box::new(inner))
    }

    pub fn layout(&self) -> Layout {
        match self {
            Type::Int | Type::Long | Type::Float | Type::Bool | Type::Char => Layout::Scalar,
            Type::String => Layout::Text,
            Type::List(_) | Type::LinkedList | Type::Tuple(_) => Layout::List,
            Type::Grid(_) => Layout::Grid,
            Type::Tree => Layout::Tree,
            Type::Option(inner) => inner.layout(),
        }
    }

    pub fn is_scalar(&self) -> bool {
        self == self.present() && self.layout() == Layout::Scalar
    }

    pub fn is_grid(&self) -> bool {
        self.layout() == Layout::Grid
    }

    /// Whether this type is `wanted`, or contains it at any depth.
    pub fn holds(&self, wanted: &Type) -> bool {
        match self {
            _ if self == wanted => true,
            Type::List(inner) | Type::Grid(inner) | Type::Option(inner) => inner.holds(wanted),
            Type::Tuple(fields) => fields.iter().any(|field| field.holds(wanted)),
            Type::Int | Type::Long | Type::Float | Type::Bool | Type::Char => false,
            Type::String | Type::Tree | Type::LinkedList => false,
        }
    }

    pub fn holds_tree(&self) -> bool {
        self.holds(&Type::Tree)
    }

    pub fn has_nodes(&self) -> bool {
        matches!(self, Type::Tree | Type::LinkedList)
    }

    /// Whether a function can leave its answer in a parameter of this type.
    pub fn can_change_in_place(&self) -> bool {
        matches!(self, Type::List(_) | Type::Grid(_) | Type::LinkedList | Type::Tree)
    }

    /// The `T` of an `option<T>`. Any other type is returned as it is.
    pub fn present(&self) -> &Type {
        if let Type::Option(inner) = self { inner } else { self }
    }

    /// What a message calls one of a sequence's items.
    pub fn item_noun(&self) -> &'static str {
        match self.layout() {
            Layout::Text => "character",
            Layout::Grid => "row",
            Layout::Tree => "node",
            Layout::List if *self == Type::LinkedList => "node",
            Layout::List | Layout::Scalar => "item",
        }
    }

    /// What a sequence holds: a string's characters, a list's items, a grid's rows.
    pub fn item(&self) -> Option<Type> {
        match self {
            Type::String => Some(Type::Char),
            Type::List(item) => Some((**item).clone()),
            Type::Grid(cell) => Some(Type::List(cell.clone())),
            Type::Option(inner) => inner.item(),
            Type::LinkedList => Some(Type::Int),
            Type::Int | Type::Long | Type::Float | Type::Bool | Type::Char => None,
            Type::Tree | Type::Tuple(_) => None,
        }
    }

    /// The innermost scalar type, such as `char` for `list<string>`.
    pub fn scalar(&self) -> Type {
        match self.item() {
            Some(item) => item.scalar(),
            None if *self == Type::Tree => Type::Int,
            None => self.present().clone(),
        }
    }

    /// How many lists are nested. A grid counts as 2, and a string, tree or linked list as 0.
    pub fn lists(&self) -> usize {
        match self {
            Type::List(item) => 1 + item.lists(),
            Type::Grid(_) => 2,
            Type::Option(inner) => inner.lists(),
            Type::Int | Type::Long | Type::Float | Type::Bool | Type::Char => 0,
            Type::String | Type::Tree | Type::LinkedList | Type::Tuple(_) => 0,
        }
    }

    /// How many levels of sequences or trees surround the scalar: 0 for `int`, 1 for `string` or
    /// `tree`, and 2 for `list<string>` or a grid.
    pub fn depth(&self) -> usize {
        self.item().map_or(usize::from(*self == Type::Tree), |item| 1 + item.depth())
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(text: &str) -> Result<Type, String> {
        if text.matches('<').count() > MAX_NESTING {
            return Err(format!("a type may nest at most {MAX_NESTING} deep"));
        }
        let unknown = || {
            format!(
                "unknown type {}; the types are int, long, float, bool, char, string, list<T>, \
                 grid<T>, tree, linked-list and option<T>",
                quote(text)
            )
        };
        let text = text.trim();
        let Some((outer, inner)) = text.strip_suffix('>').and_then(|t| t.split_once('<')) else {
            return match text {
                "int" => Ok(Type::Int),
                "long" => Ok(Type::Long),
                "float" => Ok(Type::Float),
                "bool" => Ok(Type::Bool),
                "char" => Ok(Type::Char),
                "string" => Ok(Type::String),
                "tree" => Ok(Type::Tree),
                "linked-list" => Ok(Type::LinkedList),
                _ => Err(unknown()),
            };
        };
        match (outer.trim(), inner.parse()?) {
            ("list", item) => Ok(Type::list(item)),
            ("grid", cell) if cell.is_scalar() => Ok(Type::Grid(Box::new(cell))),
            ("grid", _) => Err("a grid holds int, long, float, bool or char".to_owned()),
            ("option", Type::Option(_)) => Err("an option cannot hold an option".to_owned()),
            ("option", nodes) if nodes.has_nodes() => Err(format!(
                "a {nodes} may already be empty, so it needs no option; write `{nodes}`"
            )),
            ("option", inner) => Ok(Type::option(inner)),
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Int => f.write_str("int"),
            Type::Long => f.write_str("long"),
            Type::Float => f.write_str("float"),
            Type::Bool => f.write_str("bool"),
            Type::Char => f.write_str("char"),
            Type::String => f.write_str("string"),
            Type::Tree => f.write_str("tree"),
            Type::LinkedList => f.write_str("linked-list"),
            Type::List(item) => write!(f, "list<{item}>"),
            Type::Grid(cell) => write!(f, "grid<{cell}>"),
            Type::Option(inner) => write!(f, "option<{inner}>"),
            Type::Tuple(fields) => {
                let fields: Vec<String> = fields.iter().map(Type::to_string).collect();
                write!(f, "({})", fields.join(", "))
            }
        }
    }
}
