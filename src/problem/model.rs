//! A loaded problem.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::constraints::{self, Constraint};
use super::folder::Folder;
use super::{Assumed, Compare, Heading, Place, ProblemError, Role, Source, Tier};
use crate::syntax::Grammar;
use crate::value::read::{Legend, Reader};
use crate::value::{Bounds, Input, Signature, Tolerance, Type, Value};

#[derive(Debug)]
pub struct Problem {
    pub id: String,
    pub heading: Heading,
    pub statement: String,
    pub hints: Vec<String>,
    pub challenge_hints: Vec<String>,
    pub signature: Signature,
    pub params: Vec<Param>,
    pub constraints: Vec<Constraint>,
    pub answer: Notation,
    pub placement: Option<Placement>,
    pub compare: Compare,
    /// Set if the answer holds floats and no checker judges it.
    pub tolerance: Option<Tolerance>,
    /// What the comparison assumes, with the place in problem.toml to change if that is wrong.
    pub assumed: Option<(Assumed, Place)>,
    /// An input may have several right answers.
    pub many_answers: bool,
    /// Only the first call in a process matters, so a solution may leave state behind.
    pub one_call: bool,
    pub output: OutputRules,
    pub time_limit: Duration,
    /// The time limit is not multiplied by each language's time factor.
    pub same_time_for_all: bool,
    pub memory_limit_mib: u64,
    pub search: SearchBudget,
    /// In tier order.
    pub cases: Vec<Case>,
    pub reference: Option<Source>,
    pub fast: Option<Source>,
    pub checker: Option<Source>,
    pub item_checker: Option<Source>,
    /// A checker that is a whole program, as in a Kattis package.
    pub output_validator: Option<Source>,
    pub validator: Option<Source>,
    pub generator: Option<Source>,
    pub explain: Option<Source>,
    /// Where problem.toml is.
    pub place: Place,
    /// The folder with problem.toml, and then those of later packs that add cases.
    pub(super) folders: Vec<Folder>,
    pub(super) solutions: Folder,
    /// The languages that its code may be in.
    pub(super) grammars: Vec<&'static Grammar>,
}

/// A type, with how its values are typed in and drawn.
#[derive(Clone, Debug)]
pub struct Notation {
    pub ty: Type,
    pub legal: Bounds,
    pub legend: Legend,
    pub drawing: Drawing,
}

impl Notation {
    /// With no bounds, legend or drawing.
    pub fn of(ty: &Type) -> Notation {
        Notation {
            ty: ty.clone(),
            legal: Bounds::default(),
            legend: Vec::new(),
            drawing: Drawing::default(),
        }
    }

    /// Whether this is a list whose items are drawn: trees, grids, or boards written as lists of
    /// strings.
    pub fn holds_pictures(&self) -> bool {
        self.ty.item() == Some(Type::Tree)
            || self.ty.depth() == 3 && !self.drawing.glyphs.is_empty()
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { ty: &self.ty, bounds: &self.legal, legend: &self.legend }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub glyphs: Vec<(Value, String)>,
    /// The size of each box as (rows, columns), such as (3, 3) for a sudoku.
    pub boxes: Option<(usize, usize)>,
    /// The index of a grid parameter to draw underneath the answer. It shows in the cells that have
    /// no glyph.
    pub over: Option<usize>,
}

/// For problems such as N-Queens, which put one piece in each row of a square board. A list of
/// column numbers can then be drawn as a board.
#[derive(Debug)]
pub struct Placement {
    /// The index of the parameter that is the board, or the length of its side.
    pub over: usize,
    pub piece: String,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub notation: Notation,
    pub core: Bounds,
    pub wide: Bounds,
    pub search: Bounds,
}

impl Param {
    pub fn ty(&self) -> &Type {
        &self.notation.ty
    }

    pub fn bounds(&self, tier: Tier) -> &Bounds {
        match tier {
            Tier::Sample | Tier::Core => &self.core,
            Tier::Challenge => &self.notation.legal,
        }
    }
}

impl Problem {
    /// Checks an input against the constraints, and against the bounds that `pick` chooses for each
    /// parameter.
    pub fn check_bounds(
        &self,
        input: &[Value],
        pick: impl Fn(&Param) -> &Bounds,
    ) -> Result<(), String> {
        self.params.iter().zip(input).try_for_each(|(param, value)| {
            pick(param).check(value, param.ty()).map_err(|why| format!("`{}`: {why}", param.name))
        })?;
        constraints::check(&self.constraints, &self.signature, input, None)
    }

    /// Checks the constraints that mention `answer`. If a right answer breaks one, its input is
    /// illegal.
    pub fn check_answer(&self, input: &[Value], answer: &Value) -> Result<(), String> {
        constraints::check(&self.constraints, &self.signature, input, Some(answer))
    }

    pub fn constrains_answer(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.is_on_answer)
    }

    /// Whether `expected` is a real answer. If the answer's type is not an option, None means that
    /// the answer is unknown.
    pub fn is_known(&self, expected: &Value) -> bool {
        *expected != Value::None || matches!(self.answer.ty, Type::Option(_))
    }

    /// Whether the case has `any_answer = true`. Only a crash or a limit can fail it, and the
    /// reference need not pass it.
    pub fn takes_any_answer(&self, case: &Case) -> bool {
        case.expected.as_ref().is_some_and(|expected| !self.is_known(expected))
    }

    pub fn is_program(&self) -> bool {
        self.signature.is_program()
    }

    /// The checker or the output validator, whichever the problem has.
    pub fn any_checker(&self) -> Option<&Source> {
        self.output_validator.as_ref().or(self.checker.as_ref())
    }

    pub fn has_challenge(&self) -> bool {
        self.cases.iter().any(|case| case.tier == Tier::Challenge)
    }

    /// The cases of a default check: the samples and the core cases.
    pub fn core_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.tier <= Tier::Core)
    }

    /// The fast solver if there is one, and otherwise the reference.
    pub fn best_solver(&self) -> Option<&Source> {
        self.fast.as_ref().or(self.reference.as_ref())
    }

    /// The error to give when a reference is needed and there is none. Loading does not fail on
    /// that, since a pack may be handed out without its solutions.
    pub fn missing_reference(&self) -> ProblemError {
        match self.finder().first_unfit(&self.solutions, Role::Reference) {
            Some((name, why)) => ProblemError::new(self.solutions.join(&name).place(), why),
            None => ProblemError::new(
                self.solutions.join("reference.rs").place(),
                "this file is missing, and there is no reference in another language",
            ),
        }
    }

    /// Explains that the problem has no file for the role, in words that start with "needs a".
    pub(super) fn lacks(&self, role: Role) -> String {
        self.finder().lacks(&self.folders[0], role)
    }

    /// The case that stores this input.
    pub fn case_with(&self, input: &[Value]) -> Option<&Case> {
        self.cases.iter().find(|case| case.stores(input))
    }

    /// The answer that a case stores for this input.
    pub fn stored_answer(&self, input: &[Value]) -> Option<Value> {
        self.case_with(input)?.expected.clone().filter(|expected| self.is_known(expected))
    }

    /// The case to show a solution on, when no input is given.
    pub fn first_easy_case(&self) -> Option<&Case> {
        self.cases.iter().find(|case| !case.hidden && case.tier < Tier::Challenge)
    }

    /// The right answer to show for this input. It is `expected`, unless a case has its own
    /// [`Case::shown`].
    pub fn shown_answer<'a>(&'a self, input: &[Value], expected: &'a Value) -> &'a Value {
        let own = |case: &'a Case| case.shown.as_ref().filter(|_| case.stores(input));
        self.cases.iter().find_map(own).unwrap_or(expected)
    }

    /// Writes an input for a message, as in `n=4 word="ab"`.
    pub fn describe(&self, input: &[Value]) -> String {
        self.signature.describe(input)
    }
}

#[derive(Clone, Debug)]
pub struct SearchBudget {
    /// How many of the smallest inputs are tried, in order of size.
    pub smallest: usize,
    /// How many random inputs are drawn from the search bounds.
    pub random: usize,
    pub generator_size: RangeInclusive<usize>,
    /// How many inputs are drawn from the wide bounds.
    pub wide: usize,
    /// The sizes that the generator is given for wide inputs.
    pub wide_size: RangeInclusive<usize>,
    /// The most steps that the reference may take on a wide input.
    pub wide_steps: u32,
    /// Random inputs are chosen so that half of them do not have the most common answer.
    pub balance: bool,
    /// Inputs are generated even while there is no solver, to find crashes and time-outs.
    pub without_reference: bool,
    /// Rules from the statement that are not yet written as bounds or constraints. The search is
    /// off while there are any.
    pub unread: Vec<String>,
}

/// How a whole program's output is compared.
#[derive(Debug, Default)]
pub struct OutputRules {
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    /// Extra arguments for the output validator, after the three that it always gets.
    pub validator_args: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub tier: Tier,
    /// Its share of a score.
    pub weight: f64,
    /// It counts towards a score, but students never see its input or answer.
    pub hidden: bool,
    pub input: CaseInput,
    /// If this is None, the reference solver's answer is expected. See also [`Problem::is_known`].
    pub expected: Option<Value>,
    /// A right output to show to users, if `expected` is only data for the output validator.
    pub shown: Option<Value>,
    pub place: Place,
}

impl Case {
    /// Returns None if the input is generated from a seed.
    pub fn stored_input(&self) -> Option<&Input> {
        if let CaseInput::Stored(input) = &self.input { Some(input) } else { None }
    }

    fn stores(&self, input: &[Value]) -> bool {
        self.stored_input().is_some_and(|own| own == input)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseInput {
    Stored(Input),
    Generated { seed: u32, size: u32 },
}
