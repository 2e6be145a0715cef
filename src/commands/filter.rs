//! The options that filter the problems, for `list` and `mock`.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::practice::list_named;
use crate::problem::{Difficulty, Heading};
use crate::wording::{one_of, quote};

#[derive(clap::Args)]
pub struct Filter {
    /// Only the problems of this technique, which is one of the headings in `kata list`
    #[arg(long, value_name = "NAME")]
    technique: Option<String>,
    /// Only the problems of this difficulty
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Only the problems on this study list; part of its name is enough
    #[arg(long, value_name = "NAME")]
    list: Option<String>,
}

impl Filter {
    pub fn apply<T>(&self, problems: &mut Vec<T>, heading: fn(&T) -> &Heading) -> Result<()> {
        let list = self.list.as_ref().map(|typed| list_named(typed, problems.iter().map(heading)));
        let list = list.transpose()?.flatten();
        if let Some(wanted) = &self.technique {
            let known: BTreeSet<String> =
                problems.iter().filter_map(|problem| heading(problem).technique.clone()).collect();
            problems.retain(|problem| heading(problem).has_technique(wanted));
            ensure!(
                !problems.is_empty(),
                "there is no technique {}; choose {}",
                quote(wanted),
                one_of(known)
            );
        }
        problems.retain(|problem| {
            self.difficulty.is_none_or(|wanted| heading(problem).difficulty == Some(wanted))
                && list.as_ref().is_none_or(|name| heading(problem).lists.contains(name))
        });
        Ok(())
    }
}
