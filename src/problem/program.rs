//! Reads the keys of a problem with `kind = "program"`, whose solutions are whole programs. The
//! rest of `kata` treats such a program as a function from a string to a string.

use toml::Spanned;

use super::spec::{Kind, ProblemFile, number};
use super::tolerance::TOLERANCE_CLASH;
use super::{Notation, OutputRules, Param, ProblemError, Source};
use crate::value::{Bounds, Output, Signature, Type};

const PARAMETER: &str = "stdin";
pub const USUAL_OUTPUT_MIB: u64 = 8;
pub const MOST_OUTPUT_MIB: u64 = 2_048;

pub fn signature_for(output_mib: u64) -> Signature {
    Signature {
        function: "main".to_owned(),
        params: vec![(PARAMETER.to_owned(), Type::String)],
        output: Output::Printed { max_mib: output_mib as u32 },
        is_unchecked: false,
    }
}

pub(super) fn signature(
    file: &Source,
    spec: &ProblemFile,
) -> Result<(Signature, Vec<Param>), ProblemError> {
    let max_mib =
        number(file, "output_mib", &spec.limits.output_mib, 1..=MOST_OUTPUT_MIB, USUAL_OUTPUT_MIB)?;
    let signature =
        Signature { is_unchecked: spec.runtime_checks == Some(false), ..signature_for(max_mib) };
    let (notation, any) = (Notation::of(&Type::String), Bounds::default);
    let param =
        Param { name: PARAMETER.to_owned(), notation, core: any(), wide: any(), search: any() };
    Ok((signature, vec![param]))
}

/// Refuses keys that belong to the other `kind` of problem, which would otherwise be silently
/// ignored.
pub(super) fn refuse_foreign_keys(file: &Source, spec: &ProblemFile) -> Result<(), ProblemError> {
    fn at<T>(key: &'static str, value: &Option<Spanned<T>>) -> Option<(&'static str, usize)> {
        value.as_ref().map(|value| (key, value.span().start))
    }
    let (foreign, cause) = match spec.kind {
        Kind::Function => (
            at("[output]", &spec.output).or(at("output_mib", &spec.limits.output_mib)),
            "needs kind = \"program\"",
        ),
        Kind::Program => (
            (at("function", &spec.function).or(at("params", &spec.params)))
                .or(at("returns", &spec.returns).or(at("in_place", &spec.in_place)))
                .or(at("wide", &spec.search.wide)),
            "is not for a program, which reads its input and prints its answer",
        ),
    };
    foreign.map_or(Ok(()), |(key, at)| {
        Err(ProblemError::new(file.at_offset(at), format!("`{key}` {cause}")))
    })
}

pub(super) fn output_rules(file: &Source, spec: &ProblemFile) -> Result<OutputRules, ProblemError> {
    let Some(spanned) = &spec.output else { return Ok(OutputRules::default()) };
    let table = spanned.get_ref();
    let own = [table.absolute_tolerance, table.relative_tolerance];
    if table.tolerance.is_some() && own != [None, None] {
        return Err(file.error_at(spanned, TOLERANCE_CLASH));
    }
    let tolerances = own.map(|tolerance| tolerance.or(table.tolerance));
    if tolerances.iter().flatten().any(|it| !(0.0..f64::INFINITY).contains(it)) {
        return Err(file.error_at(spanned, "a tolerance must be 0 or more"));
    }
    let [absolute_tolerance, relative_tolerance] = tolerances;
    let (ignore_case, validator_args) = (table.ignore_case, table.validator_args.clone());
    Ok(OutputRules { ignore_case, absolute_tolerance, relative_tolerance, validator_args })
}
