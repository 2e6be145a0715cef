//! Many edited copies of one file, built together, since a build for each would take minutes.

use std::collections::HashSet;

use anyhow::Result;

use super::{BuildOptions, Builder, CompileError, Language, Program, Tried};
use crate::problem::Source;
use crate::process::Limits;
use crate::syntax::{Footprint, Splice, Switched, Tree, spliced, switched, words};
use crate::value::{Signature, Value};

/// The most rebuilds after dropping variants that do not compile. A compiler reports some errors only once others are
/// gone.
const MAX_ROUNDS: usize = 10;
/// If a failed build's errors cannot be traced to particular variants, and it has at least this many, they are split
/// into two halves that are built separately.
const FEWEST_TO_HALVE: usize = 40;

/// A call names its variants in 10 bits each, so a build holds at most 1,023 and a call switches on at most 3.
const NUMBER_BITS: usize = 10;
const MOST_TOGETHER: usize = 3;

pub struct Variants {
    programs: Vec<Program>,
    /// By the position of the edit. None for an edit that was left out.
    choices: Vec<Option<Choice>>,
    /// The edits that have made a [costly](Tried::Costly) call.
    costly: HashSet<usize>,
}

/// How to run one variant: which program, and the numbers to switch on in it.
#[derive(Clone)]
struct Choice {
    program: usize,
    numbers: Vec<usize>,
    /// None unless the program has a switch for each edit.
    footprints: Option<Vec<Footprint>>,
}

impl Choice {
    /// None if the two cannot be switched on together.
    fn with(&self, other: &Choice) -> Option<Choice> {
        let (own, theirs) = self.footprints.as_ref().zip(other.footprints.as_ref())?;
        let fits = self.program == other.program
            && self.numbers.len() + other.numbers.len() <= MOST_TOGETHER
            && own.iter().all(|one| theirs.iter().all(|other| !one.clashes_with(other)));
        fits.then(|| Choice {
            program: self.program,
            numbers: [&self.numbers[..], &other.numbers].concat(),
            footprints: Some([&own[..], theirs].concat()),
        })
    }

    fn packed(&self) -> u32 {
        self.numbers.iter().fold(0, |packed, number| packed << NUMBER_BITS | *number as u32)
    }
}

struct Job<'a> {
    builder: &'a Builder,
    source: &'a Source,
    tree: &'a Tree<'a>,
    signature: &'a Signature,
    options: BuildOptions<'a>,
    edits: &'a [&'a [Splice]],
}

impl Variants {
    /// Variants that do not compile are left out, and fail on every input. So are those that cannot
    /// be [switched](Tree::can_switch), unless one is built alone.
    pub fn build(
        builder: &Builder,
        source: &Source,
        signature: &Signature,
        options: BuildOptions<'_>,
        edits: &[&[Splice]],
    ) -> Result<Variants> {
        let language = Language::of(source)?;
        let tree = &language.parse(source);
        let options = BuildOptions { editing: None, ..options };
        let job = Job { builder, source, tree, signature, options, edits };
        let (choices, costly) = (vec![None; edits.len()], HashSet::new());
        let mut variants = Variants { programs: Vec::new(), choices, costly };
        let unswitched = || (0..edits.len()).map(|position| (position, None));
        if !tree.is_compiled() {
            job.interpreted()?.into_iter().for_each(|built| variants.add(built, unswitched()));
        } else if let [edit] = edits {
            let built = job.compile(spliced(&source.text, edit))?;
            built.into_iter().for_each(|built| variants.add(built, unswitched()));
        } else {
            assert!(edits.len() < 1 << NUMBER_BITS, "too many edits for one build");
            // Edits that do not parse are dropped first, since one syntax error can hide all the compiler's other
            // errors.
            let parses = |position: &usize| {
                let text = spliced(&source.text, edits[*position]);
                tree.has_errors() || !tree.of_edited(&text).has_errors()
            };
            job.compile_together((0..edits.len()).filter(parses).collect(), &mut variants)?;
        }
        if tree.has_statics() || tree.is_compiled() && edits.iter().any(|it| tree.is_in_static(it))
        {
            variants.programs.iter_mut().for_each(|program| program.batch_size = 1);
        }
        Ok(variants)
    }

    fn add(&mut self, built: Program, held: impl Iterator<Item = (usize, Option<Footprint>)>) {
        for (position, footprint) in held {
            self.choices[position] = Some(Choice {
                program: self.programs.len(),
                numbers: vec![position + 1],
                footprints: footprint.map(|footprint| vec![footprint]),
            });
        }
        self.programs.push(built);
    }

    fn choice_of(&self, positions: &[usize]) -> Option<Choice> {
        let (first, rest) = positions.split_first()?;
        let join = |all: Choice, next: &usize| all.with(self.choices[*next].as_ref()?);
        rest.iter().try_fold(self.choices[*first].clone()?, join)
    }

    /// Whether the edits at these positions can run together without a new build.
    pub fn can_combine(&self, positions: &[usize]) -> bool {
        self.choice_of(positions).is_some()
    }

    /// Returns new variants that share this build. Each one switches on a whole set of edits. A set that [cannot be
    /// combined](Variants::can_combine) is left out.
    pub fn combined(&self, sets: &[Vec<usize>]) -> Variants {
        Variants {
            programs: self.programs.iter().map(Program::twin).collect(),
            choices: sets.iter().map(|set| self.choice_of(set)).collect(),
            costly: HashSet::new(),
        }
    }

    /// False for an edit that was left out.
    pub fn holds(&self, position: usize) -> bool {
        self.choices[position].is_some()
    }

    pub fn costly_edits(&self) -> usize {
        self.costly.len()
    }

    /// Each call is the position of an edit, a step limit and an input. If the calls are of several variants, a variant
    /// that has made a costly call is not called again, and its remaining calls fail.
    pub fn call_each(
        &mut self,
        calls: &[(usize, u32, &[Value])],
        limits: Limits,
    ) -> Result<Vec<Tried>> {
        let mut results: Vec<Tried> = calls.iter().map(|_| Tried::Failed).collect();
        let is_alone = calls.iter().all(|call| call.0 == calls[0].0);
        for (index, program) in self.programs.iter_mut().enumerate() {
            let choice = |at: &usize| self.choices[calls[*at].0].as_ref();
            let is_here = |at: &usize| choice(at).is_some_and(|it| it.program == index);
            let mut left: Vec<usize> = (0..calls.len()).filter(is_here).collect();
            while !left.is_empty() {
                left.retain(|at| is_alone || !self.costly.contains(&calls[*at].0));
                let order =
                    |at: &usize| (choice(at).map_or(0, Choice::packed), calls[*at].1, calls[*at].2);
                let tried = program.try_each(&Vec::from_iter(left.iter().map(order)), limits)?;
                for (at, tried) in left.drain(..tried.len()).zip(tried) {
                    self.costly.extend(matches!(tried, Tried::Costly(_)).then_some(calls[at].0));
                    results[at] = tried;
                }
            }
        }
        Ok(results)
    }
}

impl Job<'_> {
    fn interpreted(&self) -> Result<Option<Program>> {
        let metered =
            |edit: &&[Splice]| self.tree.edited_with_steps(spliced(&self.source.text, edit));
        let variants: Vec<String> = self.edits.iter().map(metered).collect();
        let options = BuildOptions { variants: &variants, ..self.options };
        Ok(self.builder.build(self.source, self.signature, options)?.ok())
    }

    fn compile(&self, text: String) -> Result<Result<Program, CompileError>> {
        let metered = Source { text: self.tree.edited_with_steps(text), ..self.source.clone() };
        self.builder.build(&metered, self.signature, self.options)
    }

    /// A variant can cause an error on a line of the original code, as by moving a variable or fixing its type. Given
    /// such an error, this returns the numbers of the variants that use the variable which the error names or the line
    /// assigns.
    fn suspects(&self, message: &str, line: &str, positions: &[usize]) -> Vec<usize> {
        let assignment = line.rsplit(['{', ';']).find(|part| part.contains("= "));
        let names = [quoted_name(message), assignment.and_then(|code| words(code).next())];
        let uses_one =
            |splice: &Splice| words(&splice.text).any(|word| names.contains(&Some(word)));
        positions
            .iter()
            .filter(|position| self.edits[**position].iter().any(uses_one))
            .map(|position| position + 1)
            .collect()
    }

    /// The numbers of the variants that caused the errors.
    fn at_fault(
        &self,
        error: &CompileError,
        lines: &[&str],
        variant_by_line: &[Option<usize>],
        positions: &[usize],
    ) -> HashSet<usize> {
        let diagnostics = error.diagnostics();
        let errors = diagnostics.iter().filter_map(|it| Some((it.place.line? - 1, &it.message)));
        let variant_at = |line: usize| variant_by_line.get(line).copied().flatten();
        // After an error in `int rows = ..., cols = ...`, a compiler calls each use of `cols` undeclared. The variants
        // that use it are not at fault.
        let declared_by = |number: usize| self.tree.declared_at(self.edits[number - 1]);
        let broken_names: Vec<&str> =
            errors.clone().filter_map(|(line, _)| variant_at(line)).flat_map(declared_by).collect();
        let mut at_fault = HashSet::new();
        for (line, message) in errors {
            let is_follow_on =
                quoted_name(message).is_some_and(|name| broken_names.contains(&name));
            match variant_at(line) {
                Some(number) if !is_follow_on || !declared_by(number).is_empty() => {
                    at_fault.extend([number])
                }
                None if !is_follow_on => at_fault.extend(self.suspects(
                    message,
                    lines.get(line).unwrap_or(&""),
                    positions,
                )),
                _ => {}
            }
        }
        at_fault
    }

    /// Builds the variants together. While that fails, it drops the variants that caused errors and builds again.
    fn compile_together(&self, mut positions: Vec<usize>, variants: &mut Variants) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            let numbered: Vec<_> = positions.iter().map(|at| (at + 1, self.edits[*at])).collect();
            let Switched { text, held, variant_by_line } = switched(self.tree, &numbered);
            positions = held.keys().map(|number| number - 1).collect();
            let text_lines: Vec<&str> = text.lines().collect();
            let error = match self.compile(text.clone())? {
                Ok(program) => {
                    let held = held.into_iter();
                    variants.add(program, held.map(|(number, it)| (number - 1, Some(it))));
                    return Ok(());
                }
                Err(error) => error,
            };
            let at_fault = self.at_fault(&error, &text_lines, &variant_by_line, &positions);
            if at_fault.is_empty() {
                break;
            }
            positions.retain(|position| !at_fault.contains(&(position + 1)));
        }
        if positions.len() >= FEWEST_TO_HALVE {
            let second = positions.split_off(positions.len() / 2);
            self.compile_together(positions, variants)?;
            self.compile_together(second, variants)?;
        }
        Ok(())
    }
}

/// The first thing that a compiler's message quotes.
fn quoted_name(message: &str) -> Option<&str> {
    message.split(['`', '\'', '‘', '’']).nth(1)
}
