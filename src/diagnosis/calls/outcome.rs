//! Bugs around the search itself: returning before it starts, and ignoring its success or its failure.

use anyhow::Result;

use super::lost::Flip;
use super::paths::as_value;
use super::run::Run;
use crate::judge::{ProblemCode, answers};
use crate::trace::{Branch, Datum};
use crate::value::{Type, Value};

/// At most this many values from the deepest calls are checked for being a right answer.
const MAX_JUDGED: usize = 16;

/// An `if` returned before any recursive call was made, on an input that has a solution.
pub struct GaveUp {
    pub line: usize,
    /// The line of the loop that it leaves, if the solution makes one pass and has no search to start.
    pub pass: Option<usize>,
}

/// A call found a solution, but the final answer does not reflect it.
pub struct Ignored {
    pub call: usize,
    /// The variable that held a right answer in that call. `None` if the call returned true instead.
    pub variable: Option<usize>,
}

pub fn says_no(answer: &Value) -> bool {
    matches!(answer, Value::None | Value::Bool(false) | Value::Int(0 | -1))
        || answer.as_list().is_some_and(|items| items.len() == 0)
}

pub fn gave_up(run: &Run<'_>, flip: &mut Flip<'_>) -> Result<Option<GaveUp>> {
    let Run { recording, listing, wrong, .. } = run;
    let has_missed =
        says_no(wrong.answer) && !says_no(&wrong.example.expected) && recording.calls.is_empty();
    let last = recording.branches.last().filter(|test| test.outcome == Some(true));
    let Some(&Branch { line, number, .. }) =
        last.filter(|it| has_missed && listing.may_return(it.line))
    else {
        return Ok(None);
    };
    let (past_it, _) = flip(number)?;
    if !past_it.calls.is_empty() {
        return Ok(Some(GaveUp { line, pass: None }));
    }
    // An iterative search with a stack or a queue may rightly end here. So blame only a `for` loop, which passes over
    // the input once.
    let rounds = |pass: usize| {
        recording.branches.iter().filter(|it| it.line == pass && it.outcome.is_none()).count()
    };
    let pass = listing.single_pass_around(line).filter(|pass| rounds(*pass) > 1);
    Ok(pass.map(|_| GaveUp { line, pass }))
}

/// Detects a search that rightly returns false, while its caller ignores the result and reports a solution. Returns the
/// outermost call and the line that makes it.
pub fn ignored_failure(run: &Run<'_>) -> Option<(usize, usize)> {
    let Run { recording, listing, wrong, .. } = run;
    let [only] = Vec::from_iter(recording.children(None))[..] else { return None };
    let call = &recording.calls[only];
    let has_failed = call.result() == Some(&Datum::Bool(false));
    let is_dropped = listing.drops_result(call.line?, &recording.functions[call.function].name);
    let is_at_fault = says_no(&wrong.example.expected) && !says_no(wrong.answer);
    (has_failed && is_dropped && is_at_fault).then_some((only, call.line?))
}

/// Detects a success that was ignored. Also returns the line where it is lost, if the trace shows that.
pub fn ignored(code: &mut ProblemCode<'_>, run: &Run<'_>) -> Result<Option<(Ignored, Vec<usize>)>> {
    let calls = &run.recording.calls;
    let drops_result = |call: &usize| {
        let name = &run.recording.function_of(*call).name;
        calls[*call].line.is_some_and(|line| run.listing.drops_result(line, name))
    };
    if *run.wrong.answer == Value::Bool(false) {
        let is_true = |call: usize| calls[call].result() == Some(&Datum::Bool(true));
        let is_lost = |call: &usize| is_true(*call) && !calls[*call].parent.is_some_and(is_true);
        let call = (0..calls.len()).filter(is_lost).find(drops_result);
        return Ok(
            call.map(|call| (Ignored { call, variable: None }, Vec::from_iter(calls[call].line)))
        );
    }
    let Some((call, variable)) = holder_of_answer(code, run)? else { return Ok(None) };
    let line = match &calls[call].exit {
        // The call held a right answer, but reported failure.
        Some(exit) if run.recording.is_failure(exit.ending) => exit.line,
        _ => {
            let dropped = run.recording.ancestry(call).find(drops_result);
            dropped.filter(|it| calls[*it].parent.is_some()).and_then(|it| calls[it].line)
        }
    };
    Ok(Some((Ignored { call, variable: Some(variable) }, Vec::from_iter(line))))
}

/// Finds one of the deepest calls, and a shared variable that held a right answer on entry to it but was changed by the
/// end of the run.
fn holder_of_answer(code: &mut ProblemCode<'_>, run: &Run<'_>) -> Result<Option<(usize, usize)>> {
    let (recording, ty) = (run.recording, run.problem.answer.ty.present());
    let Some(last) = recording.steps.last().map(|step| recording.state(*step)) else {
        return Ok(None);
    };
    if run.wrong.items.is_some()
        || !matches!(ty, Type::List(_) | Type::Grid(_))
        || says_no(&run.wrong.example.expected)
    {
        return Ok(None);
    }
    let deepest =
        recording.calls.iter().enumerate().filter(|(_, it)| it.depth == recording.greatest_depth);
    let states = deepest
        .flat_map(|(call, it)| it.on_entry.0.iter().map(move |(at, datum)| (call, *at, datum)));
    let undone = states.filter(|(_, at, datum)| {
        recording.variables[*at].is_shared && last.get(*at).is_some_and(|it| it != *datum)
    });
    let values =
        undone.filter_map(|(call, at, datum)| Some((call, at, of_type(as_value(datum)?, ty)?)));
    let values: Vec<(usize, usize, Value)> = values.take(MAX_JUDGED).collect();
    let asked: Vec<_> = values.iter().map(|(.., value)| (run.wrong.example, value)).collect();
    let right = answers::mismatches(code, &asked)?.iter().position(Option::is_none);
    Ok(right.map(|at| (values[at].0, values[at].1)))
}

pub(super) fn of_type(value: Value, ty: &Type) -> Option<Value> {
    match (ty, &value) {
        (Type::Int, Value::Int(number)) => i32::try_from(*number).is_ok().then_some(value),
        (Type::Long, Value::Int(_)) | (Type::String, Value::Str(_)) => Some(value),
        (Type::Char, Value::Str(_)) if value.len() == 1 => value.items().pop(),
        (Type::List(_) | Type::Grid(_), Value::List(_)) => {
            let item = ty.item()?;
            value.items().into_iter().map(|inner| of_type(inner, &item)).collect()
        }
        _ => None,
    }
}
