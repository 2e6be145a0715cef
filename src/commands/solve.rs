use anyhow::Result;

use super::context::Context;
use super::{Format, Status, settings};
use crate::judge::ProblemCode;
use crate::problem::inputs;
use crate::report::{Progress, json, values};

/// Run a problem's own solver on any input, and draw the answer
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata solve n-queens n=8\n  kata solve min-turns maze=001/000\n  kata solve min-turns maze=@maze.txt"
)]
pub struct Solve {
    /// The problem's id
    problem: String,
    /// A value for each parameter; NAME=@FILE reads it from a file
    #[arg(value_name = "NAME=VALUE")]
    input: Vec<String>,
}

impl Solve {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = context.catalogue.load(&self.problem)?;
        problem.ensure_has_solver()?;
        let input = inputs::input(&problem, &self.input)?;
        let progress = Progress::spinner("solving");
        let builder = settings::builder()?;
        let mut code = ProblemCode::new(&problem, &builder);
        let example = code.solve(input)?;
        let explanation =
            if context.format == Format::Text { code.explain(&example.input)? } else { None };
        drop(progress);
        context.emit(
            || values::solution(&problem, &example, explanation.as_ref()),
            || json::solve(&problem, &example.expected),
        )?;
        Ok(Status::AllWell)
    }
}
