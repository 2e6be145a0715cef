//! Judges one submission, and caches the result.

use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::class::Code;
use super::plan::Assigned;
use super::sent::is_helper_name;
use crate::diagnosis::{Claim, Finding, Request, why};
use crate::judge::{
    Outcome, Plan, ProblemCode, Search, Searched, Selection, Subject, check, limits,
};
use crate::problem::{Case, CaseInput, MAX_SOURCE_BYTES, Problem, Verdict};
use crate::program::{BuildOptions, Builder, CompileError, Key, Language, with_second_try};
use crate::value::Input;
use crate::wording::quote;

const RESULT_FILE: &str = "grade";

#[derive(Serialize, Deserialize)]
pub struct Grade {
    pub verdict: Verdict,
    /// The search ran, and found no input that fails.
    pub passed_search: bool,
    /// Safe to show to the student: it reveals nothing about hidden cases.
    pub message: String,
    pub cases: Vec<GradedCase>,
    /// Why the verdict cannot be turned into a score. It goes after the file's name in a message,
    /// as in "needs `numpy`, which is not installed here".
    pub incomplete: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct GradedCase {
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
    pub weight: f64,
    pub hidden: bool,
    /// The input of a hidden case that failed. Only the teacher sees it.
    pub input: Option<String>,
}

impl Grade {
    pub fn passes(&self, names: &[String]) -> bool {
        names.iter().all(|name| {
            self.cases.iter().any(|case| case.name == *name && case.verdict == Verdict::Accepted)
        })
    }
}

pub struct Grader<'a> {
    builder: &'a Builder,
    /// Keyed by problem id and language id.
    setups: Mutex<HashMap<(&'a str, &'static str), Arc<Setup>>>,
}

/// What the submissions for one problem in one language share.
struct Setup {
    /// A cache key for everything that a result depends on, except the student's files.
    key: Key,
    /// If a hidden case has a generator, its input is made once and stored in the case here.
    hidden_cases: Vec<Case>,
    hidden_inputs: Vec<Input>,
}

impl<'a> Grader<'a> {
    pub fn new(builder: &'a Builder) -> Self {
        Grader { builder, setups: Mutex::default() }
    }

    /// The `Outcome` covers only the cases that are not hidden, so a student may see all of it. An
    /// `Err` is never the student's fault.
    pub fn grade(&self, assigned: &Assigned<'a>, code: &Code) -> Result<(Grade, Outcome)> {
        let rules = &assigned.rules;
        let source = &code.source;
        if code.is_too_large {
            let cause = format!("it is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
            let error = CompileError::Explained { place: source.place(), cause };
            return Ok(without_cases(Outcome::refused(source, error)));
        }
        with_second_try(self.builder.cancel(), |_| {
            if let Some(outcome) = rules.restrictions.refusal(source, &code.own_files)? {
                return Ok(without_cases(outcome));
            }
            let setup = self.setup(assigned, Language::of(source)?)?;
            let files = [source].into_iter().chain(&code.own_files);
            let key =
                files.fold(setup.key.clone(), |key, file| key.with(&file.label).with(&file.text));
            let entry = self.builder.cache.get_or_make(
                &key.with(format!("{:?}", rules.patience)),
                |folder| {
                    let graded = self.judge(assigned, code, &setup)?;
                    Ok(fs::write(folder.join(RESULT_FILE), postcard::to_stdvec(&graded)?)?)
                },
            )?;
            Ok(postcard::from_bytes(&fs::read(entry.files().join(RESULT_FILE))?)?)
        })
    }

    /// The top finding of `kata why` on a failed file, if it points at any lines. It does not
    /// affect the grade.
    pub fn finding(&self, problem: &Problem, code: &Code) -> Option<Finding> {
        let request = Request { wants_only_first: true, ..Request::default() };
        let why =
            why(&mut ProblemCode::new(problem, self.builder), &subject(code), &request).ok()?;
        let mut first = why.findings.into_iter().next().filter(|first| !first.spans.is_empty())?;
        // One of the problem's known mistakes is reported only for a file that gives exactly the
        // same answers, so students with the same fault would land in different groups. Use the
        // more general finding that supports it instead.
        if let (Claim::Known(_), Some(support)) = (&first.claim, first.support.take()) {
            first.claim = support;
        }
        Some(first)
    }

    fn setup(&self, assigned: &Assigned<'a>, language: &'static Language) -> Result<Arc<Setup>> {
        let problem = assigned.problem;
        let mut setups = self.setups.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(setup) = setups.get(&(&problem.id, language.id)) {
            return Ok(setup.clone());
        }
        let names: Vec<&String> = assigned.cases.iter().map(|case| &case.name).collect();
        let is_confined = self.builder.sandbox().is_on();
        let settings = format!("{names:?} {:?} {is_confined}", assigned.no_search);
        let key = Key::of_this_build("grade")
            .with(format!("{problem:?}"))
            .with(settings)
            .with(self.builder.version(language)?);
        let mut code = ProblemCode::new(problem, self.builder);
        let stored = |case: &Case| {
            let input = code.input_of(case)?;
            Ok((Case { input: CaseInput::Stored(input.clone()), ..case.clone() }, input))
        };
        let (hidden_cases, hidden_inputs) =
            cases(assigned, true).into_iter().map(stored).collect::<Result<_>>()?;
        let setup = Arc::new(Setup { key, hidden_cases, hidden_inputs });
        setups.insert((&problem.id, language.id), setup.clone());
        Ok(setup)
    }

    /// Hidden cases run last and in a separate check. Otherwise a solution could print a hidden
    /// input, and the student would see it in their report.
    fn judge(
        &self,
        assigned: &Assigned<'a>,
        sent: &Code,
        Setup { hidden_cases, hidden_inputs, .. }: &Setup,
    ) -> Result<(Grade, Outcome)> {
        let (problem, patience) = (assigned.problem, assigned.rules.patience);
        let (mut code, subject) = (ProblemCode::new(problem, self.builder), subject(sent));
        let (visible, hidden) = (cases(assigned, false), Vec::from_iter(hidden_cases));
        let selection = Selection::Scored(visible.clone());
        let plan = Plan {
            selection,
            search: assigned.no_search.is_none().then(Search::default),
            withheld: hidden_inputs,
            patience,
            ..Plan::usual()
        };
        let outcome = check(&mut code, &subject, &plan, &mut |_| {})?;
        let (mut verdict, mut message) = (outcome.verdict(), outcome.message());
        let mut results = outcome.cases.clone();
        if !hidden.is_empty() {
            let time_outs =
                results.iter().filter(|case| case.verdict == Verdict::TimeLimit).count() as u32;
            let waited = limits::for_language(problem, Language::of(&sent.source)?).cpu * time_outs;
            let patience = patience.map(|patience| patience.saturating_sub(waited));
            let plan = Plan { patience, ..Plan::verdict_on(Selection::Scored(hidden.clone())) };
            let on_hidden = check(&mut code, &subject, &plan, &mut |_| {})?;
            if verdict == Verdict::Accepted && on_hidden.verdict() != Verdict::Accepted {
                verdict = on_hidden.verdict();
                // The message about leaked state contains no input, so it is safe to show.
                message = match on_hidden.leak() {
                    Some(_) => on_hidden.message(),
                    None => "a hidden case fails".to_owned(),
                };
            }
            results.extend(on_hidden.cases);
        }
        let inputs = std::iter::repeat_n(None, visible.len()).chain(hidden_inputs.iter().map(Some));
        let graded = visible.iter().chain(&hidden).zip(results).zip(inputs).map(
            |((case, result), input)| GradedCase {
                input: input.filter(|_| result.verdict.is_failure()).map(|it| problem.describe(it)),
                name: result.name,
                verdict: result.verdict,
                message: result.message,
                weight: case.weight,
                hidden: case.hidden,
            },
        );
        let is_accepted = outcome.verdict() == Verdict::Accepted;
        let passed_search = is_accepted && matches!(outcome.search, Searched::Tried(_));
        let incomplete = why_incomplete(&outcome);
        if verdict == Verdict::Accepted {
            message = outcome.caveat().unwrap_or_default();
        }
        let cases = graded.collect();
        Ok((Grade { verdict, passed_search, message, cases, incomplete }, outcome))
    }
}

fn why_incomplete(outcome: &Outcome) -> Option<String> {
    if outcome.is_incomplete() {
        return Some(
            "is too slow for all the generated inputs to be tried, so its check is incomplete"
                .to_owned(),
        );
    }
    let failure = outcome.counterexample.as_ref().map(|found| &found.original.failure);
    let module = (outcome.compile_error.as_ref().and_then(CompileError::missing_module))
        .or_else(|| failure?.missing_module())?;
    // A missing module with a name such as `helpers` is not a library: the student forgot to send it,
    // and is marked as usual.
    (!is_helper_name(module))
        .then(|| format!("needs {}, which is not installed here", quote(module)))
}

fn cases<'p>(assigned: &Assigned<'p>, hidden: bool) -> Vec<&'p Case> {
    assigned.cases.iter().copied().filter(|case| case.hidden == hidden).collect()
}

fn subject(code: &Code) -> Subject<'_> {
    let options = BuildOptions { own_files: Some(&code.own_files), ..BuildOptions::default() };
    Subject { options, ..Subject::of(&code.source) }
}

fn without_cases(outcome: Outcome) -> (Grade, Outcome) {
    let (verdict, message, cases) = (outcome.verdict(), outcome.message(), Vec::new());
    (Grade { verdict, passed_search: false, message, cases, incomplete: None }, outcome)
}
