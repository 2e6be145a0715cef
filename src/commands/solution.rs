use anyhow::{Context as _, Result};

use super::Status;
use super::context::{Context, ask, notes};
use crate::practice::{challenge_solver_for, solver_for};
use crate::problem::Role;
use crate::program::Language;
use crate::report::{Page, json, teaching};

/// Show the reference solution and its complexity
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kata solution n-queens --lang python")]
pub struct Solution {
    /// The problem's id [default: the one you are working on]
    problem: Option<String>,
    /// Show the faster solution, which passes the challenge cases
    #[arg(long)]
    challenge: bool,
    #[arg(long, value_parser = Language::named, help = format!("The language to show it in, if the problem has it: {} [default: yours]", Language::choices()))]
    lang: Option<&'static Language>,
    /// Do not ask for confirmation
    #[arg(long, short)]
    yes: bool,
}

impl Solution {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let problem = context.named_or_current(self.problem.as_deref())?;
        problem.ensure_has_solver()?;
        let reader = context.practice.language(Some(&problem), self.lang)?;
        let solver = match self.challenge {
            true => challenge_solver_for(&problem, reader),
            false => solver_for(&problem, Role::Reference, reader),
        };
        let solver = solver.ok_or_else(|| problem.missing_reference())?;
        let standings = context.practice.standings()?;
        standings.ensure_not_in_mock(&problem.id)?;
        if standings.of(&problem.id).is_unfinished() {
            if !self.yes && !confirmed(&problem.id)? {
                context.emit(
                    || Page::saying("Not shown. `kata hint` gives away less."),
                    || json::solution(&problem, None, None),
                )?;
                return Ok(Status::AllWell);
            }
            context.practice.saw_solution(&problem)?;
        }
        // The notes describe the reference, and not the faster solution.
        let notes = if self.challenge && problem.fast.is_some() { None } else { notes(&problem) };
        context.emit(
            || Page::written(|page| teaching::solution(page, &solver, notes.as_ref())),
            || json::solution(&problem, Some(&solver), notes.as_ref()),
        )?;
        Ok(Status::AllWell)
    }
}

fn confirmed(id: &str) -> Result<bool> {
    let reply = ask(&format!("You have not solved {id} yet. Show the solution anyway? [y/N]"))?;
    let reply = reply.context("nobody answered; pass --yes to see the solution")?;
    Ok(matches!(reply.trim().to_lowercase().as_str(), "y" | "yes"))
}
