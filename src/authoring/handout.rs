//! Makes the copy of a problem that students get. It has no solutions or hidden cases, and every
//! expected answer is written out.

use anyhow::{Result, ensure};

use super::case_text::{scoring_keys, written_case};
use super::draft::Draft;
use crate::judge::ProblemCode;
use crate::problem::{CaseInput, Catalogue, MAX_SPEC_BYTES, RULES_FILE, Role, Tier};
use crate::wording::quote;

/// `rules` is the text of rules.toml, if the assignment has restrictions for this problem.
/// Otherwise the problem keeps any rules.toml of its own.
pub fn handout(code: &mut ProblemCode<'_>, rules: Option<String>) -> Result<Draft> {
    let (problem, mut draft) = (code.problem, Draft::default());
    let visible = || problem.cases.iter().filter(|case| !case.hidden);
    ensure!(
        visible().any(|case| case.tier < Tier::Challenge),
        "every sample and core case of {} is hidden",
        problem.id
    );
    let (mut files, mut needs_generator) = (vec![String::new()], false);
    for case in visible() {
        let example = code.example(case)?;
        // A case with no line number came from a pair of files, and is handed out as one.
        if problem.is_program() && case.place.line.is_none() {
            let name = |extension: &str| format!("cases/{}.{extension}", case.name);
            draft.add_lines("problems", &name("in"), example.input[0].clone());
            draft.add_lines("problems", &name("ans"), example.expected);
            if let Some(shown) = &case.shown {
                draft.add_lines("problems", &name("out"), shown.clone());
            }
            continue;
        }
        let fits = |bytes: usize| (bytes as u64) < MAX_SPEC_BYTES - 100;
        let written = |count: usize| {
            let params = problem.params.iter().take(count);
            let params = params.map(|param| (param.name.as_str(), &param.notation));
            let text =
                written_case(params, &problem.answer, Some(&case.name), case.tier, &example, true);
            format!("\n{text}{}", scoring_keys(false, case.weight))
        };
        // An input that is too large to write is replaced by its generator's seed and size.
        let mut text = written(usize::MAX);
        if let (false, CaseInput::Generated { seed, size }) = (fits(text.len()), &case.input) {
            text = format!("{}generate = {{ seed = {seed}, size = {size} }}\n", written(0));
            needs_generator |= fits(text.len());
        }
        match files.last_mut().filter(|last| fits(last.len() + text.len())) {
            Some(last) => *last += &text,
            None if fits(text.len()) => files.push(text),
            None => draft.notes.push(format!(
                "{}: case {} is left out, since its answer is too large to write.",
                problem.id,
                quote(&case.name)
            )),
        }
    }
    for (text, number) in files.iter().filter(|text| !text.is_empty()).zip(1..) {
        draft.add(
            "problems",
            &format!("cases/cases-{number:02}.toml"),
            format!("format = 1\n{text}"),
        );
    }
    // problem.toml is parsed and written again, which drops the author's comments.
    let spec = problem
        .files()?
        .into_iter()
        .find(|file| (file.tree, &*file.name) == ("problems", "problem.toml"));
    let mut spec: toml::Table =
        spec.map(|file| file.text()).transpose()?.unwrap_or_default().parse()?;
    spec.remove("cases");
    // With this key, students would be told to supply a reference solution.
    spec.get_mut("search")
        .and_then(toml::Value::as_table_mut)
        .map(|it| it.remove("without_reference"));
    draft.add("problems", "problem.toml", toml::to_string(&spec)?);
    draft.add("problems", "statement.md", &problem.statement);
    let roles = Role::OTHERS.into_iter().filter(|role| *role != Role::Generator || needs_generator);
    for source in roles.filter_map(|role| problem.code(role)) {
        draft.add("problems", source.name(), &source.text);
    }
    if let Some(rules) = rules.or(problem.rules_file()?.map(|file| file.text)) {
        draft.add("problems", RULES_FILE, rules);
    }
    if Catalogue::is_built_in(&problem.id) {
        draft.notes.push(format!(
            "{0} comes with kata, so its solution is public: outside this folder, `kata solution {0}` prints it.",
            problem.id
        ));
    }
    Ok(draft)
}
