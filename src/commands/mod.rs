//! The command line: one file for each subcommand, with wiring only.

mod add_case;
mod arguments;
mod check;
mod completions;
mod context;
mod debrief;
mod doctor;
mod filter;
mod grade;
mod handout;
mod help;
mod hint;
mod language_choice;
mod learn;
mod list;
mod lsp;
mod mock;
mod new;
mod parallel;
mod progress;
mod run;
mod settings;
mod show;
mod solution;
mod solve;
mod start;
mod trace;
mod verify;
mod watch;
mod why;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

pub use self::context::Status;
use self::context::{Context, Format};
use crate::practice::Practice;
use crate::problem::Catalogue;
use crate::program::LANGUAGES;
use crate::{process, report, tui};

/// A local judge for backtracking interview practice
#[derive(Parser)]
#[command(name = "kata", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(skip)]
    pack: Vec<PathBuf>,
    /// The output format; csv, junit, gradescope and html are only for `grade`
    #[arg(long, global = true, default_value = "text", help_heading = "Common options")]
    format: Format,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(
        long,
        global = true,
        default_value = "auto",
        value_name = "WHEN",
        help_heading = "Common options"
    )]
    color: ColorChoice,
}

const AFTER_HELP: &str = "\
Example:
  kata start
  kata watch
  kata check min-turns my.rs

Exit status: 0 success; 1 a solution was not accepted, or verify found a fault;
2 wrong usage, a broken problem, or a failure of kata itself.";

#[derive(Subcommand)]
enum Command {
    Learn(learn::Learn),
    Start(start::Start),
    Watch(watch::Watch),
    Hint(hint::Hint),
    Why(why::Why),
    Solution(solution::Solution),
    Reset(start::Reset),
    Next(start::Next),
    Progress(progress::Progress),
    Mock(mock::Mock),
    List(list::List),
    Show(show::Show),
    Check(check::Check),
    Run(run::Run),
    Trace(trace::Trace),
    Solve(solve::Solve),
    Grade(grade::Grade),
    Handout(handout::Handout),
    New(new::New),
    AddCase(add_case::AddCase),
    Verify(verify::Verify),
    Lsp(lsp::Lsp),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
}

impl Cli {
    fn definition() -> clap::Command {
        // This is not a global option, since clap would then let a `--pack` after the subcommand
        // replace those before it.
        let pack = Arg::new("pack")
            .long("pack")
            .value_name("DIR")
            .value_parser(clap::value_parser!(PathBuf))
            .action(ArgAction::Append)
            .help("Also take problems from this folder (may be repeated)")
            .help_heading("Common options");
        help::grouped(Cli::command().mut_subcommands(|command| command.arg(&pack)).arg(&pack))
    }

    /// Exits on wrong usage.
    pub fn from_arguments() -> Cli {
        let matches = Cli::definition().get_matches();
        let levels = [&matches].into_iter().chain(matches.subcommand().map(|(_, inner)| inner));
        let pack = levels.filter_map(|level| level.get_many("pack")).flatten().cloned().collect();
        Cli { pack, ..Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) }
    }

    pub fn run(&self) -> Status {
        report::set_colour(match self.color {
            ColorChoice::Auto => None,
            choice => Some(choice == ColorChoice::Always),
        });
        self.dispatch().unwrap_or_else(|error| context::fail(&error, self.format))
    }

    fn dispatch(&self) -> Result<Status> {
        process::end_children_on_interrupt(tui::restore)?;
        // The editor chooses the server's folder, and a broken pack must not keep it from starting.
        if let Some(Command::Lsp(command)) = &self.command {
            return command.run(&self.pack, self.format);
        }
        let practice = Practice::locate();
        let is_grading = matches!(self.command, Some(Command::Grade(_)));
        ensure!(
            is_grading || matches!(self.format, Format::Text | Format::Json),
            "only `kata grade` has this format; choose text or json"
        );
        // `grade` ignores a pack in the current folder, since a student may have sent it.
        let home = (!is_grading).then(|| practice.home());
        let grammars = LANGUAGES.iter().map(|language| language.grammar).collect();
        let context = Context {
            catalogue: Catalogue::open(home, &self.pack, grammars)?,
            practice,
            packs: &self.pack,
            format: self.format,
        };
        let Some(command) = &self.command else { return progress::home(&context) };
        match command {
            Command::Learn(command) => command.run(&context),
            Command::Start(command) => command.run(&context),
            Command::Watch(command) => command.run(&context),
            Command::Hint(command) => command.run(&context),
            Command::Why(command) => command.run(&context),
            Command::Solution(command) => command.run(&context),
            Command::Reset(command) => command.run(&context),
            Command::Next(command) => command.run(&context),
            Command::Progress(command) => command.run(&context),
            Command::Mock(command) => command.run(&context),
            Command::List(command) => command.run(&context),
            Command::Show(command) => command.run(&context),
            Command::Check(command) => command.run(&context),
            Command::Run(command) => command.run(&context),
            Command::Trace(command) => command.run(&context),
            Command::Solve(command) => command.run(&context),
            Command::Grade(command) => command.run(&context),
            Command::Handout(command) => command.run(&context),
            Command::New(command) => command.run(&context),
            Command::AddCase(command) => command.run(&context),
            Command::Verify(command) => command.run(&context),
            Command::Lsp(_) => unreachable!("it runs without a context"),
            Command::Doctor(command) => command.run(&context),
            Command::Completions(command) => command.run(&context),
        }
    }
}
