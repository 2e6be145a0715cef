//! Chooses which version of a problem's solution to show a learner.

use crate::problem::{Problem, Role, Source, Tier};
use crate::program::Language;

pub struct ShownSolver {
    pub source: Source,
    /// The name of the learner's language, if the source is in another.
    pub instead_of: Option<&'static str>,
    /// It was chosen among the versions that are known to pass the challenge cases.
    pub is_for_challenge: bool,
}

impl ShownSolver {
    fn new(source: Source, reader: &Language, is_for_challenge: bool) -> ShownSolver {
        let instead_of = (!reader.grammar.reads(&source.extension)).then_some(reader.name);
        ShownSolver { source, instead_of, is_for_challenge }
    }
}

/// The solver in the reader's language, or else in the language that is easiest for them to read.
pub fn solver_for(problem: &Problem, role: Role, reader: &Language) -> Option<ShownSolver> {
    let readable = reader.reading_order().find_map(|it| problem.solver_in(role, it.grammar));
    let source = readable.or_else(|| problem.code(role).cloned())?;
    Some(ShownSolver::new(source, reader, role == Role::Fast))
}

pub fn challenge_solver_for(problem: &Problem, reader: &Language) -> Option<ShownSolver> {
    if problem.fast.is_some() {
        return solver_for(problem, Role::Fast, reader);
    }
    if problem.cases.iter().all(|case| case.tier != Tier::Challenge) {
        return solver_for(problem, Role::Reference, reader);
    }
    // `verify` runs the challenge cases only on the main reference, and not on its translations.
    Some(ShownSolver::new(problem.reference.clone()?, reader, true))
}
