//! What a language says of its code in `edits.toml`, on top of the common `languages/edits.toml`.
//!
//! In a snippet, `$name` stands for a piece of code and a tab for one level of indentation.

use serde::Deserialize;

use super::Slip;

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
    /// A parameter `name T` is a copy, unless it is `name *T`, is given `&variable`, and is read as `*name`.
    pub(super) has_pointer_parameters: bool,
    /// Ways to write the length, a copy, a sort and the absolute value of `$a`.
    pub(super) lengths: Vec<String>,
    pub(super) copies: Vec<String>,
    pub(super) sorts: Vec<String>,
    pub(super) absolutes: Vec<String>,
    /// The greater and the lesser of `$a` and `$b`.
    pub(super) extremes: Vec<String>,
    /// Ways to read the text `$a` as a number.
    pub(super) numbers: Vec<String>,
    /// Ways to turn `$a` into what an answer holds, such as joining it.
    pub(super) conversions: Vec<String>,
    /// The methods that keep their argument in a collection.
    pub(super) stores: Vec<String>,
    /// The tests that `$a` is something, and that it is nothing, in a language where 0 counts as false.
    pub(super) presence: Option<(String, String)>,
    /// Ways to pass on the result of `$call` if it found something.
    pub(super) result_uses: Vec<String>,
    /// A change, and what undoes it.
    pub(super) inverses: Vec<(String, String)>,
    /// A change that marks something as taken, and the test for that mark.
    pub(super) marks: Vec<(String, String)>,
    /// A choice that is added to a list, and the test that it is less than the list's last.
    pub(super) orders: Vec<(String, String)>,
    pub(super) rewrites: Vec<Rewrites>,
    pub(super) state: Vec<State>,
    /// Only a compiled language has this.
    pub(super) switch: Option<Switch>,
}

/// About how many milliseconds of one core it takes to try edits, by which the search counts its work.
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

/// The return types that give nothing, a truth value, a number, or whatever the function's body does.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Results {
    pub nothing: Vec<String>,
    pub truth: Vec<String>,
    pub number: Vec<String>,
    pub inferred: Vec<String>,
    /// How the other types begin that an empty list would not compile as.
    pub not_lists: Vec<String>,
    /// The compiler accepts a function that can reach its end without its result.
    pub may_be_left_out: bool,
}

/// One that the language lacks is empty.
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
    /// What ends a statement.
    pub end: String,
    pub empty_body: String,
    pub empty_list: String,
    /// `$then` if, and while, `$test` holds.
    pub guard: String,
    pub repeat: String,
    /// A statement that never ends, and that the compiler lets others follow.
    pub stall: String,
    /// Declares `result` as `$a`.
    pub keep: String,
    /// Adds `$b` to the list `$a`.
    pub store: String,
    /// One key for a table, made of `$a` and `$b`, in a language whose tables take any key.
    pub pair: String,
    /// The digit `$a` as it is written on a board.
    pub as_text: String,
    /// The test that the text `$a` has a needless 0 in front.
    pub leading_zero: String,
    /// The test that `$a` is an empty tree.
    pub no_node: String,
    /// Lets a function assign to `$a` of the function around it.
    pub share: String,
    /// What makes a variable one that can be changed, and one that is not a copy.
    pub mutable: String,
    pub reference: String,
    /// The name for a value that is not wanted, in a language that refuses a variable which is never read.
    pub unused: String,
}

impl Words {
    /// Between two statements on one line.
    pub fn separator(&self) -> &'static str {
        if self.end.is_empty() { "; " } else { " " }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rewrites {
    pub slip: Slip,
    pub cost: u32,
    /// What the lesson quotes, if not the code that is changed. It may have the holes of the old snippet.
    pub subject: Option<String>,
    /// In each list, any snippet may become any other.
    #[serde(default)]
    pub swaps: Vec<Vec<String>>,
    /// In each list, the first snippet may become any other. `$number` or `$list` there stands for any such variable.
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

/// How one build holds many variants of a statement or an expression. Each pair is the whole, with its
/// `$original`, `$variants` and their `$numbers`; and then one variant, with its `$number` and `$code`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Switch {
    pub statement: (String, String),
    pub expression: (String, String),
    /// The `$cast` that gives all variants one type: of a test, of the value of a variable whose `$type`
    /// is primitive, and of anything else.
    pub test_cast: String,
    pub primitive_cast: String,
    pub cast: String,
    /// The value of a declaration with one of these words cannot be chosen as the program runs.
    pub fixed: Vec<String>,
    /// Nor, with one of these, can a value that is just a number: it may size an array, or take its type
    /// from its uses.
    pub fixed_numbers: Vec<String>,
}
