//! `kata verify`: checks that a problem is sound, and says what to fix if it is not.

mod checker;
mod inputs;
mod item_checker;
mod mistakes;
mod mutants;
mod solvers;
mod strength;
mod stubs;

use anyhow::Result;

use super::Proposal;
use crate::judge::{
    Example, Outcome, Plan, ProblemCode, Subject, check, generated_examples, wide_examples,
};
use crate::problem::{Place, Problem, ProblemError, Warning};
use crate::program::{Builder, Language};

pub struct Verified<'a> {
    pub problem: &'a Problem,
    /// Each error, with a new case that would fix it if there is one.
    pub errors: Vec<(ProblemError, Option<Example>)>,
    pub warnings: Vec<Warning>,
    /// The files that could not be tried, because their toolchain is missing or broken.
    pub skipped: Vec<Warning>,
    /// How many inputs were generated, or why none could be.
    pub generated: Result<usize, String>,
    pub wide_inputs: usize,
    pub mistakes: usize,
    /// How many edits of the reference were tried. None unless `--mutants` was given.
    pub mutants: Option<usize>,
    /// None unless proposals were asked for.
    pub proposals: Option<Vec<Proposal>>,
}

/// Faults in the problem are returned in [`Verified`]. An `Err` means that `kata` itself failed.
///
/// Stubs, and right solutions other than the main solvers, are tried only if they are in one of
/// `languages`.
pub fn verify<'a>(
    problem: &'a Problem,
    builder: &'a Builder,
    languages: &[&'static Language],
    with_mutants: bool,
) -> Result<Verified<'a>> {
    let warnings = problem.unused_files().into_iter().chain(problem.unused_solutions()).collect();
    let mut verifier = Verifier {
        problem,
        languages: languages.to_vec(),
        code: ProblemCode::new(problem, builder),
        verified: Verified {
            problem,
            errors: Vec::new(),
            warnings,
            skipped: Vec::new(),
            generated: Ok(0),
            wide_inputs: 0,
            mistakes: 0,
            mutants: None,
            proposals: None,
        },
    };
    // A stage runs only if the earlier ones passed, since it would otherwise repeat their errors.
    let stages: [&[Step<'a>]; 3] = [
        &[Verifier::stored_inputs, Verifier::generator],
        &[Verifier::solvers],
        &[
            Verifier::generated_inputs,
            Verifier::strength,
            Verifier::stubs,
            Verifier::checker,
            Verifier::item_checker,
            Verifier::explanations,
            Verifier::mistakes,
        ],
    ];
    for steps in stages {
        for step in steps {
            if let Err(error) = step(&mut verifier) {
                verifier.verified.errors.push((error.downcast()?, None));
            }
        }
        if !verifier.verified.errors.is_empty() {
            break;
        }
    }
    if with_mutants && problem.is_program() {
        verifier.warn(
            problem.place.clone(),
            "edits are not tried in a whole program, so there are no mutants",
        );
    } else if with_mutants
        && verifier.verified.errors.is_empty()
        && verifier.verified.generated.is_ok()
        && !problem.awaits_reference()
    {
        verifier.mutants()?;
    }
    Ok(verifier.verified)
}

type Step<'a> = fn(&mut Verifier<'a>) -> Result<()>;

struct Verifier<'a> {
    problem: &'a Problem,
    languages: Vec<&'static Language>,
    code: ProblemCode<'a>,
    verified: Verified<'a>,
}

impl Verifier<'_> {
    fn error(&mut self, place: Place, cause: impl Into<String>) {
        self.verified.errors.push((ProblemError::new(place, cause.into()), None));
    }

    fn warn(&mut self, place: Place, message: impl Into<String>) {
        self.verified.warnings.push(Warning {
            place,
            message: message.into(),
            affects_verdicts: false,
        });
    }

    fn skip(&mut self, place: Place, why: &anyhow::Error) {
        let message = format!("not verified: {why:#}");
        self.verified.skipped.push(Warning { place, message, affects_verdicts: false });
    }

    fn judge(&mut self, subject: &Subject<'_>, plan: &Plan<'_>) -> Result<Outcome> {
        check(&mut self.code, subject, plan, &mut |_| {})
    }

    /// The generated and the wide examples that a check with this seed tries.
    fn search_examples(&mut self, seed: u64) -> Result<Vec<Example>> {
        let mut examples = generated_examples(&mut self.code, seed)?;
        examples.extend(wide_examples(&mut self.code, seed)?);
        Ok(examples)
    }

    /// The sample and core cases whose answers are small enough to try in many variations.
    fn small_examples(&mut self) -> Result<Vec<Example>> {
        const MAX_SCALARS: usize = 2_000;
        let mut examples = core_examples(&mut self.code)?;
        examples.retain(|example| example.expected.scalar_count() <= MAX_SCALARS);
        Ok(examples)
    }
}

/// The sample and core cases whose answers are known.
pub(super) fn core_examples(code: &mut ProblemCode<'_>) -> Result<Vec<Example>> {
    let problem = code.problem;
    let core = problem.core_cases();
    let mut examples = core.map(|case| code.example(case)).collect::<Result<Vec<_>>>()?;
    examples.retain(|example| problem.is_known(&example.expected));
    Ok(examples)
}
