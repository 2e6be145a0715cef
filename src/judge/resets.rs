//! Finds out by experiment which variables cause a leak. It resets them at the start of each call in a copy of the
//! file, and sees whether the copy passes the calls that the original fails.

use anyhow::Result;

use super::leak::failed_calls;
use super::{FailedRun, ProblemCode, Subject, limits};
use crate::problem::Source;
use crate::process::Limits;
use crate::program::{BuildOptions, Failure, Language};
use crate::syntax::{Reset, resets, with_edits};

/// Fills in a leak's `variables`, if resetting some variables makes the calls pass. Does nothing to any other failure.
pub(super) fn name_variables(
    code: &mut ProblemCode<'_>,
    subject: &Subject<'_>,
    run: &mut FailedRun,
) -> Result<()> {
    let examples = run.calls();
    let Failure::Leak(leak) = &mut run.failure else { return Ok(()) };
    let (source, signature) = (subject.source, &code.problem.signature);
    let tree = Language::of(source)?.parse(source);
    let candidates = resets(&tree, &signature.function, signature.params.len());
    let options = BuildOptions { editing: None, ..subject.options };
    let limits = Limits { cpu: 2 * limits::probe(run.limits).cpu, ..run.limits };
    let needed = fewest_resets(&candidates, |chosen| {
        let text = with_edits(&source.text, chosen.iter().map(|reset| &reset.edit));
        let copy = Source { text, ..source.clone() };
        let Ok(mut copy) = code.builder.build(&copy, signature, options)? else { return Ok(None) };
        Ok(failed_calls(code, &mut copy, &examples, limits)?.is_none().then_some(()))
    })?;
    let needed = needed.into_iter().flat_map(|(needed, ())| needed);
    leak.variables = needed.map(|reset| (reset.name.clone(), reset.line)).collect();
    leak.variables.sort_by_key(|(_, line)| *line);
    Ok(())
}

/// Returns a minimal set of resets for which `attempt` returns Some, and that result.
pub fn fewest_resets<T>(
    resets: &[Reset],
    mut attempt: impl FnMut(&[&Reset]) -> Result<Option<T>>,
) -> Result<Option<(Vec<&Reset>, T)>> {
    for reset in resets {
        if let Some(result) = attempt(&[reset])? {
            return Ok(Some((vec![reset], result)));
        }
    }
    let mut needed: Vec<&Reset> = resets.iter().collect();
    let all = if needed.len() > 1 { attempt(&needed)? } else { None };
    let Some(mut result) = all else { return Ok(None) };
    for position in (0..needed.len()).rev() {
        let mut fewer = needed.clone();
        fewer.remove(position);
        if fewer.len() > 1
            && let Some(same) = attempt(&fewer)?
        {
            (needed, result) = (fewer, same);
        }
    }
    Ok(Some((needed, result)))
}
