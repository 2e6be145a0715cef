use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::context::Context;
use super::{Status, settings};
use crate::authoring::{adopt, import, scaffold, verify};
use crate::program::{LANGUAGES, Language};
use crate::report::{Page, Progress, authoring, json};

/// Start a problem of your own, or import one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata new coin-sums\n  kata new subset-sum --lang python\n  kata new two-sum --from solution.py page.txt\n  kata new two-sum --from stub.py page.txt\n  kata new two-sum --from trusted.py\n  kata new apples --from tests/ solution.cpp\n  kata new my-queens --from n-queens"
)]
pub struct New {
    /// The new problem's id: lower-case letters, digits and hyphens
    id: String,
    #[arg(long, default_value = Language::fallback().id, value_parser = Language::named, help = format!("The language of its reference solver: {}", Language::choices()))]
    lang: &'static Language,
    /// What to import: a solution or an empty stub, with the problem's page as text; a folder of
    /// .in and .ans files; a Kattis package; or the id of a problem to copy. A solution alone
    /// becomes the reference of a problem that has none yet
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "lang")]
    from: Vec<PathBuf>,
}

impl New {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let (id, catalogue) = (&self.id, &context.catalogue);
        if self.from.is_empty() {
            let files = scaffold(id, self.lang).write(catalogue, id)?;
            context.emit(
                || authoring::created(id, &files, &context.invocation()),
                || json::created(id, &files),
            )?;
            return Ok(Status::AllWell);
        }
        let (builder, progress) = (settings::builder()?, Progress::spinner("reading"));
        let (verb, (files, notes)) = match adopt(catalogue, &builder, id, &self.from)? {
            Some(adopted) => ("Updated", adopted),
            None => {
                let draft = import(catalogue, &builder, id, &self.from)?;
                ("Created", (draft.write(catalogue, id)?, draft.notes))
            }
        };
        progress.suspend(|| {
            context.emit_part(|page| authoring::imported(page, verb, id, &files, &notes))
        })?;
        progress.say("verifying");
        let problem = catalogue
            .reopen()?
            .load(id)
            .with_context(|| format!("{id} was written, but has an error to fix"))?;
        let verified = verify(&problem, &builder, &LANGUAGES, false)?;
        drop(progress);
        context.emit(
            || {
                Page::written(|page| {
                    authoring::verified(page, &verified, &context.invocation());
                    authoring::skipped(page, std::slice::from_ref(&verified));
                })
            },
            || json::imported(&files, &notes, &verified),
        )?;
        Ok(if verified.errors.is_empty() { Status::AllWell } else { Status::NotAccepted })
    }
}
