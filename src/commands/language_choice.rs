//! Chooses the language of a new stub when the learner has not passed `--lang`.

use std::io::{self, IsTerminal};

use anyhow::{Context as _, Result, ensure};

use super::Format;
use super::context::{Context, ask, print};
use crate::grading::Restrictions;
use crate::problem::Problem;
use crate::program::{LANGUAGES, Language};
use crate::report;
use crate::wording::one_of;

/// Asks for a language if the learner has none yet and is at a terminal. Returning None leaves the
/// choice to [`crate::practice::Practice::start`].
pub fn for_start(
    context: &Context<'_>,
    problem: &Problem,
    named: Option<&'static Language>,
) -> Result<Option<&'static Language>> {
    let practice = &context.practice;
    let can_ask =
        context.format == Format::Text && io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_known =
        named.or(practice.last_language()?).is_some() || practice.file(problem).is_some();
    if is_known || !can_ask {
        return Ok(named);
    }
    let choices = allowed(problem)?;
    if let [only] = choices[..] {
        return Ok(Some(only));
    }
    let usual = default_among(&choices);
    print(report::practice::languages(&choices))?;
    loop {
        let reply = ask(&format!("A number or a name [{}]:", usual.name))?;
        let reply = reply.context("nobody answered; pass --lang to choose a language")?;
        let chosen = match (reply.trim(), reply.trim().parse::<usize>()) {
            ("", _) => Some(usual),
            (_, Ok(number)) => number.checked_sub(1).and_then(|at| choices.get(at)).copied(),
            (name, _) => Language::named(name).ok().filter(|it| choices.contains(it)),
        };
        if chosen.is_some() {
            print("\n")?;
            return Ok(chosen);
        }
        print("That is not one of them.\n")?;
    }
}

/// Fails before the clock starts if the problem's rules do not allow the language.
pub fn for_mock(
    context: &Context<'_>,
    problem: &Problem,
    named: Option<&'static Language>,
) -> Result<&'static Language> {
    let (choices, language) = (allowed(problem)?, context.practice.language(None, named)?);
    if choices.contains(&language) {
        return Ok(language);
    }
    let names = one_of(choices.iter().map(|language| language.name));
    ensure!(named.is_none(), "{} was handed out to be solved in {names}", problem.id);
    Ok(default_among(&choices))
}

/// The languages that the problem's rules allow. Never empty.
fn allowed(problem: &Problem) -> Result<Vec<&'static Language>> {
    let languages = Restrictions::of(problem)?.languages;
    Ok(if languages.is_empty() { LANGUAGES.to_vec() } else { languages })
}

/// Prefers an installed language, and among those the most readable one.
fn default_among(choices: &[&'static Language]) -> &'static Language {
    let rank = |it: &&Language| (!it.is_installed(), *it != Language::most_readable());
    choices.iter().copied().min_by_key(rank).expect("some language is allowed")
}
