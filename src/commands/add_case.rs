use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::context::Context;
use super::{Status, settings};
use crate::authoring::{NewCase, add_cases, case_files};
use crate::judge::{ProblemCode, last};
use crate::problem::{Tier, inputs};
use crate::report::{authoring, json};

/// Add cases to a problem, with the reference solver's answers
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata add-case min-turns maze=000/110/000 --name round-the-wall\n  kata add-case min-turns --last\n  kata add-case sudoku --from puzzles.txt"
)]
pub struct AddCase {
    /// The problem's id
    problem: String,
    /// A value for each parameter; NAME=@FILE reads it from a file
    #[arg(value_name = "NAME=VALUE", required_unless_present_any = ["last", "from"])]
    input: Vec<String>,
    /// Use the input on which `kata check` last failed
    #[arg(long, conflicts_with = "input")]
    last: bool,
    /// Add every case in a file: pasted examples, one value a line, JSON, CSV, or several grids
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "last", "name", "expect"])]
    from: Option<PathBuf>,
    /// A name that says what the case tests [default: added-N]
    #[arg(long)]
    name: Option<String>,
    /// The case's tier [default: core, or challenge if the input is too large or too hard for core]
    #[arg(long)]
    tier: Option<Tier>,
    /// The answer you expect, which is checked against the reference solver's
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Count it in `kata grade`, but keep it out of feedback and handouts
    #[arg(long)]
    hidden: bool,
    /// The case's weight in a score [default: 1]
    #[arg(long, value_name = "N")]
    weight: Option<f64>,
}

impl AddCase {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = context.catalogue.load(&self.problem)?;
        let builder = settings::builder()?;
        let mut code = ProblemCode::new(&problem, &builder);
        if let Some(file) = &self.from {
            let mut cases = case_files::read(&problem, file)?;
            for case in &mut cases {
                case.tier = case.tier.or(self.tier);
                case.hidden = case.hidden.or(Some(self.hidden));
                case.weight = case.weight.or(self.weight);
            }
            let added = add_cases(&context.catalogue, &mut code, cases)?;
            context
                .emit(|| authoring::added_many(&added), || json::added_many(&problem, &added))?;
            return Ok(Status::AllWell);
        }
        let input = if self.last {
            let none =
                || format!("`kata check` has not found a failing input for {} lately", problem.id);
            last::recall(&builder.cache, &problem, None)?.with_context(none)?
        } else {
            inputs::input(&problem, &self.input)?
        };
        let expected = self
            .expect
            .as_ref()
            .map(|text| inputs::value(&problem.answer, text).context("--expect"))
            .transpose()?;
        let case = NewCase {
            input,
            name: self.name.clone(),
            tier: self.tier,
            expected,
            hidden: Some(self.hidden),
            weight: self.weight,
            ..NewCase::default()
        };
        let added = add_cases(&context.catalogue, &mut code, vec![case])?;
        context.emit(|| authoring::added(&added), || json::added(&problem, &added))?;
        Ok(Status::AllWell)
    }
}
