//! The schema of `edits.toml`, which says how to write edits in one language. A language's own file is merged over the
//! shared `languages/edits.toml`.
//!
//! A snippet is a code template. In it, `$name` is a placeholder for a piece of code, and a tab is one indent level.

use serde::Deserialize;

use super::{Slip, fill};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dialect {
    pub(super) words: Words,
    pub(super) results: Results,
    pub(super) work: Work,
    /// Blocks are marked by indentation, and a variable belongs to its whole function.
    pub(super) is_indented: bool,
    /// The last expression of a block is its value.
    pub(super) has_tail_values: bool,
    /// Arguments are copied, as in Go. To share one, declare `name *T`, pass `&variable` and read `*name`.
    pub(super) has_pointer_parameters: bool,
    /// Ways to write the length, a copy, a sort and the absolute value of `$a`.
    pub(super) lengths: Vec<String>,
    pub(super) copies: Vec<String>,
    pub(super) sorts: Vec<String>,
    pub(super) absolutes: Vec<String>,
    /// Ways to write the maximum and the minimum of `$a` and `$b`.
    pub(super) extremes: Vec<String>,
    /// Ways to parse the string `$a` as a number, such as `int($a)`.
    pub(super) numbers: Vec<String>,
    /// Ways to convert `$a` to the form that an answer needs, such as `"".join($a)`.
    pub(super) conversions: Vec<String>,
    /// Ways to drop the last and the first `$b` characters of the string `$a`.
    pub(super) trims: Vec<String>,
    /// Pairs of a slice of `$a` and the index at which it ends, such as `$a.substr($b, $c)` and `$b + $c`.
    pub(super) slices: Vec<(String, String)>,
    /// The names of the methods that add their argument to a collection, such as `append`.
    pub(super) stores: Vec<String>,
    /// The names of the functions and streams that write to standard output, such as `println` and `cout`.
    pub prints: Vec<String>,
    /// Explicit null checks, such as `$a is not None` and `$a is None`, for a language in which 0 is falsy too.
    pub(super) presence: Option<(String, String)>,
    /// Ways to pass on the result of `$call` if it found a solution, such as `yield from $call`.
    pub(super) result_uses: Vec<String>,
    /// Pairs of a change and its undo, such as `$a.append($b)` and `$a.pop()`.
    pub(super) inverses: Vec<(String, String)>,
    /// Pairs of a change that marks a choice as used and the check for it, such as `$a.add($b)` and `$b in $a`.
    pub(super) marks: Vec<(String, String)>,
    /// Pairs of an append and the check that it would break ascending order: `$a.append($b)` and `$a and $b < $a[-1]`.
    pub(super) orders: Vec<(String, String)>,
    pub(super) rewrites: Vec<Rewrites>,
    pub(super) state: Vec<State>,
    /// How to put many edits into one build. `None` for an interpreted language.
    pub(super) switch: Option<Switch>,
}

impl Dialect {
    /// Each way to write the length of `list`.
    pub(super) fn lengths_of(&self, list: &str) -> impl Iterator<Item = String> {
        self.lengths.iter().map(move |length| fill(length, &[("a", list)]))
    }
}

/// The estimated cost of trying edits, in milliseconds of one core. The repair search charges these to its budget.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    /// For a build, and for each edit in it.
    pub build: f64,
    pub variant: f64,
    /// For starting another process on a build that exists already.
    pub start: f64,
    /// For a call of a function, and of a whole program.
    pub call: f64,
    pub program_call: f64,
    /// How many steps are taken in one millisecond.
    pub steps_per_unit: f64,
}

/// The language's return types, by what they return: no value, a boolean, a number, or an inferred type such as `auto`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Results {
    pub nothing: Vec<String>,
    pub truth: Vec<String>,
    pub number: Vec<String>,
    pub inferred: Vec<String>,
    /// Pairs of a return type that has no value and the boolean type to replace it with, such as `void` and `bool`.
    pub reporting: Vec<(String, String)>,
    /// Prefixes of other return types that cannot be an empty list, such as `Option` and `String`.
    pub not_lists: Vec<String>,
    /// The compiler accepts a function that falls off its end without returning a value, as in C.
    pub may_be_left_out: bool,
}

/// The language's keywords and short snippets. A field is empty if the language has no such thing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Words {
    pub yes: String,
    pub no: String,
    pub nothing: String,
    pub and: String,
    pub or: String,
    pub not: String,
    pub equals: String,
    /// The statement terminator, such as `;`.
    pub end: String,
    pub empty_body: String,
    pub empty_list: String,
    /// An `if` statement and a `while` loop, each with the condition `$test` and the body `$then`.
    pub guard: String,
    pub repeat: String,
    /// An infinite loop, written so that the compiler does not reject the code after it as unreachable.
    pub stall: String,
    /// Declares a variable `result` with the value `$a`.
    pub keep: String,
    /// Adds `$b` to the list `$a`.
    pub store: String,
    /// A hashable key that combines `$a` and `$b`, such as `($a, $b)`. Only for dynamically typed languages.
    pub pair: String,
    /// Converts the digit `$a` to a string or character, such as `str($a)`.
    pub as_text: String,
    /// The string `$a` without the spaces at its ends, such as `$a.strip()`.
    pub stripped: String,
    /// The condition that the string `$a` has a leading zero, as "01" does.
    pub leading_zero: String,
    /// The condition that the tree node `$a` is null.
    pub no_node: String,
    /// Lets a nested function assign to the enclosing function's variable `$a`, such as `nonlocal $a`.
    pub share: String,
    /// The markers that declare a variable mutable (Rust's `mut `) or a reference (C++'s `&`).
    pub mutable: String,
    pub reference: String,
    /// The blank identifier, such as Go's `_`. Only for a language in which an unused variable is a compile error.
    pub unused: String,
}

impl Words {
    /// The literals for true and false, in that order.
    pub fn booleans(&self) -> [&str; 2] {
        [&self.yes, &self.no]
    }

    /// The text to put between two statements on one line.
    pub fn separator(&self) -> &'static str {
        if self.end.is_empty() { "; " } else { " " }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rewrites {
    pub slip: Slip,
    pub cost: u32,
    /// The code that the lesson quotes, if not the changed code itself. It may use the old snippet's placeholders.
    pub subject: Option<String>,
    /// Every match in the file is changed by one edit, since changing only some of them would be of no use.
    #[serde(default)]
    pub everywhere: bool,
    /// If this is not empty, only the arguments of the functions or methods with these names are changed.
    #[serde(default)]
    pub argument_of: Vec<String>,
    /// In each list, any snippet may become any other.
    #[serde(default)]
    pub swaps: Vec<Vec<String>>,
    /// In each list, the first snippet may become any other. In a replacement, `$number` and `$list` stand for each
    /// variable of that kind in scope.
    #[serde(default)]
    pub rules: Vec<Vec<String>>,
}

/// A kind of variable that outlives a call, and how to reset it. src/syntax/edits/resets.rs explains the keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct State {
    pub query: String,
    pub reset: String,
    pub replacement: String,
}

/// Templates that put many variants of a statement or an expression into one build, with a run-time switch. In each
/// pair, the first is the whole switch, with `$original`, `$variants` and `$numbers`. The second is one variant, with
/// `$number` and `$code`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Switch {
    pub statement: (String, String),
    pub expression: (String, String),
    /// The `$cast` that gives all variants of an expression the same type. There is one for conditions, one for the
    /// initialiser of a variable with a primitive `$type`, and one for anything else.
    pub test_cast: String,
    pub primitive_cast: String,
    pub cast: String,
    /// A declaration with one of these tokens, such as `constexpr`, has an initialiser that cannot be switched.
    pub fixed: Vec<String>,
    /// Like `fixed`, but only if the initialiser is a number literal, which may size an array or have its type inferred
    /// from its uses.
    pub fixed_numbers: Vec<String>,
}
