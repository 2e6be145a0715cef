//! Many edited copies of one file, built together, since a build for each would take minutes.

use std::collections::HashSet;

use anyhow::Result;

use super::names::words_in;
use super::{BuildOptions, Builder, CompileError, Language, Program, Tried};
use crate::problem::Source;
use crate::process::Limits;
use crate::syntax::{Splice, Switched, Tree, spliced, switched};
use crate::value::{Signature, Value};

/// The most rebuilds after dropping variants that do not compile. A compiler reports some errors only once others are
/// gone.
const MAX_ROUNDS: usize = 10;
/// If errors cannot be traced to their variants, each half is built separately, as long as there are this many
/// variants.
const FEWEST_TO_HALVE: usize = 40;

pub struct Variants {
    /// Each program, with the positions of the edits that it holds.
    programs: Vec<(Program, HashSet<usize>)>,
    /// The edits that have made a [costly](Tried::Costly) call.
    costly: HashSet<usize>,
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
        let mut programs = Vec::new();
        let all: Vec<usize> = (0..edits.len()).collect();
        if !tree.is_compiled() {
            programs.extend(job.interpreted()?.map(|program| (program, all.into_iter().collect())));
        } else if let [edit] = edits {
            let built = job.compile(spliced(&source.text, edit))?;
            programs.extend(built.ok().map(|program| (program, HashSet::from([0]))));
        } else {
            // One syntax error can hide all other errors.
            let parses = |position: &usize| {
                let text = spliced(&source.text, edits[*position]);
                tree.has_errors() || !tree.of_edited(&text).has_errors()
            };
            job.compile_together(all.into_iter().filter(parses).collect(), &mut programs)?;
        }
        if tree.has_statics() {
            programs.iter_mut().for_each(|(program, _)| program.batch_size = 1);
        }
        Ok(Variants { programs, costly: HashSet::new() })
    }

    /// False for an edit that was left out.
    pub fn holds(&self, position: usize) -> bool {
        self.programs.iter().any(|(_, held)| held.contains(&position))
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
        for (program, held) in &mut self.programs {
            let mut left: Vec<usize> =
                (0..calls.len()).filter(|at| held.contains(&calls[*at].0)).collect();
            while !left.is_empty() {
                left.retain(|at| is_alone || !self.costly.contains(&calls[*at].0));
                let order = |at: &usize| (calls[*at].0 as u32 + 1, calls[*at].1, calls[*at].2);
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
            |edit: &&[Splice]| self.tree.of_edited(&spliced(&self.source.text, edit)).with_steps();
        let variants: Vec<String> = self.edits.iter().map(metered).collect();
        let options = BuildOptions { variants: &variants, ..self.options };
        Ok(self.builder.build(self.source, self.signature, options)?.ok())
    }

    fn compile(&self, text: String) -> Result<Result<Program, CompileError>> {
        let metered =
            Source { text: self.tree.of_edited(&text).with_steps(), ..self.source.clone() };
        self.builder.build(&metered, self.signature, self.options)
    }

    /// A variant can cause an error on a line of the original code, as by moving a variable or fixing its type. Given
    /// such an error, this returns the numbers of the variants that use the variable which the error names or the line
    /// assigns.
    fn suspects(&self, message: &str, line: &str, positions: &[usize]) -> Vec<usize> {
        let assignment = line.rsplit(['{', ';']).find(|part| part.contains("= "));
        let names =
            [message.split(['`', '\'']).nth(1), assignment.and_then(|code| words_in(code).next())];
        let uses_one =
            |splice: &Splice| words_in(&splice.text).any(|word| names.contains(&Some(word)));
        positions
            .iter()
            .filter(|position| self.edits[**position].iter().any(uses_one))
            .map(|position| position + 1)
            .collect()
    }

    /// Builds the variants together. While that fails, it drops the variants that caused errors and builds again.
    fn compile_together(
        &self,
        mut positions: Vec<usize>,
        programs: &mut Vec<(Program, HashSet<usize>)>,
    ) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            let numbered: Vec<_> = positions.iter().map(|at| (at + 1, self.edits[*at])).collect();
            let Switched { text, held, variant_by_line } = switched(self.tree, &numbered);
            positions = held.into_iter().map(|number| number - 1).collect();
            let text_lines: Vec<&str> = text.lines().collect();
            let error = match self.compile(text.clone())? {
                Ok(program) => {
                    programs.push((program, positions.into_iter().collect()));
                    return Ok(());
                }
                Err(error) => error,
            };
            let mut at_fault = HashSet::new();
            for diagnostic in error.diagnostics() {
                let Some(line) = diagnostic.place.line.map(|line| line - 1) else { continue };
                match variant_by_line.get(line).copied().flatten() {
                    Some(number) => drop(at_fault.insert(number)),
                    None => at_fault.extend(self.suspects(
                        &diagnostic.message,
                        text_lines.get(line).unwrap_or(&""),
                        &positions,
                    )),
                }
            }
            if at_fault.is_empty() {
                break;
            }
            positions.retain(|position| !at_fault.contains(&(position + 1)));
        }
        if positions.len() >= FEWEST_TO_HALVE {
            let second = positions.split_off(positions.len() / 2);
            self.compile_together(positions, programs)?;
            self.compile_together(second, programs)?;
        }
        Ok(())
    }
}
