use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use super::context::{Context, print};
use super::{Cli, Status};
use crate::practice::Lesson;
use crate::program::LANGUAGES;

/// Print a completion script for your shell
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  source <(kata completions bash)\n  kata completions fish | source"
)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        // An id is a folder's name and could hold shell syntax, so only plain ids go into the
        // script.
        let is_plain =
            |id: &&str| id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        let (headings, _) = context.catalogue.headings()?;
        let aliases = headings.iter().flat_map(|(_, heading)| &heading.aliases).map(String::as_str);
        let ids: Vec<String> =
            context.catalogue.ids().chain(aliases).filter(is_plain).map(str::to_owned).collect();
        let mut commands_with_ids = Vec::new();
        let mut command = Cli::definition().mut_subcommands(|subcommand| {
            let name = subcommand.get_name().to_owned();
            subcommand.mut_args(|argument| match argument.get_id().as_str() {
                "problem" | "problems" => {
                    commands_with_ids.push(name.clone());
                    argument.value_parser(PossibleValuesParser::new(&ids))
                }
                "lesson" => argument.value_parser(PossibleValuesParser::new(
                    Lesson::all().map(|lesson| lesson.technique),
                )),
                "lang" => argument.value_parser(PossibleValuesParser::new(
                    LANGUAGES.iter().map(|language| language.id),
                )),
                _ => argument,
            })
        });
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "kata", &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Fish {
            // clap_complete leaves positional arguments out of its script for fish.
            script += &format!(
                "complete -c kata -n '__fish_seen_subcommand_from {}' -a '{}'\n",
                commands_with_ids.join(" "),
                ids.join(" ")
            );
        }
        print(script)?;
        Ok(Status::AllWell)
    }
}
