//! Puts a [`Problem`] together from its folders.

use std::collections::BTreeSet;
use std::time::Duration;

use toml::Spanned;

use super::constraints::Constraint;
use super::finder::{Finder, TRUSTED_EXTENSION};
use super::folder::Folder;
use super::spec::{BoundsTable, Kind, ParamTable, ProblemFile, SearchTable, number};
use super::statement::without_comments;
use super::{
    Case, Compare, Heading, MAX_SOURCE_BYTES, MAX_SPEC_BYTES, Notation, Param, Problem,
    ProblemError, Role, SearchBudget, Source, bounds, cases, notation, program, tolerance,
};
use crate::syntax::Grammar;
use crate::value::{Bounds, Domain, Output, Signature, Type, Value};
use crate::wording::quote;

/// A generator returns the parameters as one tuple, and the harnesses support tuples up to this
/// size.
const MAX_PARAMS: usize = 8;
/// Enough for the 3,210 mazes of up to 9 cells.
const DEFAULT_SMALLEST: u64 = 3_210;
const DEFAULT_RANDOM: u64 = 800;
/// Far fewer, since Java and Node have to start a new process for each input of a whole program.
const DEFAULT_FOR_PROGRAMS: u64 = 60;
/// A few milliseconds of work in Python.
const DEFAULT_WIDE_STEPS: u64 = 10_000;

/// `folders` starts with the problem's own folder in `pack`. The rest are folders that add cases.
pub fn problem(
    id: &str,
    pack: &Folder,
    folders: &[Folder],
    grammars: &[&'static Grammar],
) -> Result<Problem, ProblemError> {
    let (folder, solutions) = (&folders[0], pack.join("solutions").join(id));
    let missing = || ProblemError::new(folder.place(), "problem.toml is missing");
    let file = &folder.read("problem.toml", MAX_SPEC_BYTES)?.ok_or_else(missing)?;
    let spec: ProblemFile = file.parse()?;

    program::refuse_foreign_keys(file, &spec)?;
    let (signature, params) = match spec.kind {
        Kind::Function => signature(file, &spec)?,
        Kind::Program => program::signature(file, &spec)?,
    };
    let finder = Finder { grammars, solver: &signature };
    let output_validator =
        if signature.is_program() { finder.find(folder, Role::OutputValidator)? } else { None };
    let checker = finder.find(folder, Role::Checker)?.filter(|_| output_validator.is_none());
    let lacks_checker = || finder.lacks(folder, Role::Checker);
    let any_checker = output_validator.as_ref().or(checker.as_ref());
    let compare = compare(file, &spec, signature.answer_type(), any_checker, lacks_checker)?;
    let [checker, output_validator] =
        [checker, output_validator].map(|it| it.filter(|_| compare == Compare::Checker));
    let mut problem = Problem {
        id: id.to_owned(),
        heading: Heading {
            title: spec.title.clone(),
            difficulty: spec.difficulty,
            technique: spec.technique.clone(),
            order: spec.order,
            leetcode: spec.leetcode,
            aliases: spec.aliases.clone(),
            lists: spec.lists.clone(),
        },
        statement: folder
            .read("statement.md", MAX_SOURCE_BYTES)?
            .map(|file| without_comments(file.text))
            .unwrap_or_default(),
        hints: spec.hints.clone(),
        challenge_hints: spec.challenge_hints.clone(),
        constraints: constraints(file, &spec.constraints, &signature)?,
        answer: answer(file, &spec, &signature, &params)?,
        placement: (spec.placement.as_ref())
            .map(|table| notation::placement(file, table, &params))
            .transpose()?,
        compare,
        tolerance: tolerance::read(file, &spec.answer, signature.answer_type(), compare)?,
        assumed: spec.assumed.as_ref().map(|assumed| {
            let span = spec.compare.as_ref().map_or(assumed.span(), Spanned::span);
            (*assumed.get_ref(), file.at_offset(span.start))
        }),
        many_answers: compare == Compare::Checker && !spec.answer.unique,
        one_call: spec.one_call,
        output: program::output_rules(file, &spec)?,
        same_time_for_all: spec.limits.same_time_for_all,
        time_limit: Duration::from_millis(number(
            file,
            "time_ms",
            &spec.limits.time_ms,
            50..=60_000,
            2_000,
        )?),
        memory_limit_mib: number(file, "memory_mib", &spec.limits.memory_mib, 32..=8_192, 512)?,
        search: search_budget(file, &spec.search, spec.kind, signature.answer_type())?,
        cases: Vec::new(),
        reference: finder.find(&solutions, Role::Reference)?,
        fast: finder.find(&solutions, Role::Fast)?,
        checker,
        item_checker: finder.find(folder, Role::ItemChecker)?.filter(|_| finder.lists_answers()),
        output_validator,
        validator: finder.find(folder, Role::Validator)?,
        generator: finder.find(folder, Role::Generator)?,
        explain: finder.find(folder, Role::Explainer)?,
        place: file.place(),
        signature,
        params,
        folders: folders.to_vec(),
        solutions,
        grammars: grammars.to_vec(),
    };
    problem.cases = cases::all(&problem, file, &spec.cases)?;
    if !problem.is_program() {
        infer_alphabets(&mut problem);
    }
    Ok(problem)
}

fn identifier(file: &Source, name: &Spanned<String>) -> Result<String, ProblemError> {
    let text = name.get_ref();
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if text.starts_with(|c: char| c.is_ascii_lowercase()) && text.chars().all(allowed) {
        return Ok(text.clone());
    }
    Err(file.error_at(name, format!("{} must be a name in snake_case", quote(text))))
}

fn parse_type(file: &Source, name: &Spanned<String>) -> Result<Type, ProblemError> {
    name.get_ref().parse().map_err(|why| file.error_at(name, why))
}

fn constraints(
    file: &Source,
    lines: &[Spanned<String>],
    signature: &Signature,
) -> Result<Vec<Constraint>, ProblemError> {
    let parts = lines.iter().map(|line| {
        Constraint::parse(line.get_ref(), signature).map_err(|why| {
            file.error_at(line, format!("the constraint {}: {why}", quote(line.get_ref())))
        })
    });
    Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
}

fn search_budget(
    file: &Source,
    table: &SearchTable,
    kind: Kind,
    answer: &Type,
) -> Result<SearchBudget, ProblemError> {
    let without_reference = table.without_reference.as_ref().filter(|flag| *flag.get_ref());
    if let (Some(flag), Type::Option(_)) = (without_reference, answer) {
        return Err(file.error_at(
            flag,
            "`without_reference` cannot be used if the answer's type is an option",
        ));
    }
    let count = |key, given, default| {
        number(file, key, given, 0..=100_000, default).map(|count| count as usize)
    };
    let generator_size =
        bounds::lengths(file, "generator_size", &table.generator_size)?.unwrap_or(1..=20);
    Ok(SearchBudget {
        smallest: count("smallest", &table.smallest, DEFAULT_SMALLEST)?,
        random: count(
            "random",
            &table.random,
            if kind == Kind::Program { DEFAULT_FOR_PROGRAMS } else { DEFAULT_RANDOM },
        )?,
        wide: count("wide", &table.wide, 0)?,
        wide_size: bounds::lengths(file, "wide_size", &table.wide_size)?
            .unwrap_or(generator_size.clone()),
        wide_steps: number(
            file,
            "wide_steps",
            &table.wide_steps,
            1..=10_000_000,
            DEFAULT_WIDE_STEPS,
        )? as u32,
        generator_size,
        balance: table.balance,
        without_reference: without_reference.is_some(),
        unread: table.unread.clone(),
    })
}

fn signature(file: &Source, spec: &ProblemFile) -> Result<(Signature, Vec<Param>), ProblemError> {
    let missing =
        |key: &str| ProblemError::new(file.at_offset(0), format!("missing field `{key}`"));
    let function = spec.function.as_ref().ok_or_else(|| missing("function"))?;
    let params = params(file, spec.params.as_ref().ok_or_else(|| missing("params"))?)?;
    let signature = Signature {
        function: identifier(file, function)?,
        params: params.iter().map(|param| (param.name.clone(), param.ty().clone())).collect(),
        output: output(file, spec, function, &params)?,
        is_unchecked: spec.runtime_checks == Some(false),
    };
    Ok((signature, params))
}

fn params(file: &Source, list: &Spanned<Vec<ParamTable>>) -> Result<Vec<Param>, ProblemError> {
    let tables = list.get_ref();
    if !(1..=MAX_PARAMS).contains(&tables.len()) {
        return Err(file.error_at(list, format!("a problem has 1 to {MAX_PARAMS} parameters")));
    }
    let mut params: Vec<Param> = Vec::new();
    for table in tables {
        if params.iter().any(|earlier| earlier.name == *table.name.get_ref()) {
            return Err(file.error_at(
                &table.name,
                format!("two parameters are named {}", quote(table.name.get_ref())),
            ));
        }
        params.push(param(file, table)?);
    }
    Ok(params)
}

fn param(file: &Source, table: &ParamTable) -> Result<Param, ProblemError> {
    let ty = parse_type(file, &table.ty)?;
    let legal = bounds::narrow(file, &bounds::rules(file, table, &ty)?, &table.legal(), &ty)?;
    let core = bounds::narrow(file, &legal, &table.core, &ty)?;
    let wide = bounds::narrow(file, &core, &table.wide, &ty)?;
    let search = bounds::narrow(file, &core, &table.search, &ty)?;
    let mut notation = Notation { legal, ..Notation::of(&ty) };
    notation::describe(file, &mut notation, &table.legend, &table.draw, &[])?;
    Ok(Param { name: identifier(file, &table.name)?, notation, core, wide, search })
}

fn output(
    file: &Source,
    spec: &ProblemFile,
    function: &Spanned<String>,
    params: &[Param],
) -> Result<Output, ProblemError> {
    match (&spec.returns, &spec.in_place) {
        (Some(ty), None) => Ok(Output::Returns(parse_type(file, ty)?)),
        (None, Some(name)) => {
            let is_named =
                |param: &Param| param.name == *name.get_ref() && param.ty().can_change_in_place();
            let position = params.iter().position(is_named);
            position.map(Output::InPlace).ok_or_else(|| {
                file.error_at(
                    name,
                    "`in_place` must name a parameter that is a list, grid, linked list or tree",
                )
            })
        }
        (Some(ty), Some(_)) => Err(file.error_at(ty, "give `returns` or `in_place`, not both")),
        (None, None) => {
            Err(file.error_at(function, "`returns` is missing: say what type the function returns"))
        }
    }
}

fn answer(
    file: &Source,
    spec: &ProblemFile,
    signature: &Signature,
    params: &[Param],
) -> Result<Notation, ProblemError> {
    let mut notation = match &signature.output {
        Output::InPlace(position) => params[*position].notation.clone(),
        Output::Returns(_) | Output::Printed { .. } => Notation::of(signature.answer_type()),
    };
    // An in-place answer does not inherit the parameter's bounds: the function may write values
    // that no input holds.
    let table = BoundsTable { values: spec.answer.values.clone(), ..BoundsTable::default() };
    notation.legal = bounds::narrow(file, &Bounds::default(), &table, &notation.ty)?;
    notation::describe(file, &mut notation, &spec.answer.legend, &spec.answer.draw, params)?;
    Ok(notation)
}

fn compare(
    file: &Source,
    spec: &ProblemFile,
    answer: &Type,
    checker: Option<&Source>,
    lacks_checker: impl Fn() -> String,
) -> Result<Compare, ProblemError> {
    let Some(declared) = &spec.compare else {
        let plain = if spec.kind == Kind::Program { Compare::Tokens } else { Compare::Exact };
        return Ok(if checker.is_some() { Compare::Checker } else { plain });
    };
    let is_list = |ty: &Type| matches!(ty, Type::List(_) | Type::Grid(_) | Type::LinkedList);
    let compare = *declared.get_ref();
    let trusted = checker.filter(|it| it.extension == TRUSTED_EXTENSION).map(Source::name);
    let cause = match compare {
        Compare::Checker if checker.is_none() => &lacks_checker(),
        Compare::Checker => return Ok(compare),
        // An unused checker in another language only gets a warning, as any unused file does.
        _ if trusted.is_some() => &format!(
            "would leave {} unused; write \"checker\", or move that file elsewhere",
            trusted.unwrap_or_default()
        ),
        Compare::Tokens if spec.kind != Kind::Program => "needs kind = \"program\"",
        Compare::AnyOrder if !is_list(answer.present()) => "needs an answer that is a list",
        Compare::AnyOrderNested if !answer.item().is_some_and(|item| is_list(&item)) => {
            "needs an answer that is a list of lists"
        }
        _ => return Ok(compare),
    };
    Err(file.error_at(declared, format!("compare = \"{compare}\" {cause}")))
}

/// If a parameter allows any character, generated inputs use the characters that appear in the
/// stored cases.
fn infer_alphabets(problem: &mut Problem) {
    for (position, param) in problem.params.iter_mut().enumerate() {
        if param.ty().scalar() != Type::Char || param.search.scalars != Domain::Any {
            continue;
        }
        let mut used = BTreeSet::<Value>::new();
        for input in problem.cases.iter().filter_map(Case::stored_input) {
            input[position].each_scalar(&mut |character| used.extend([character.clone()]));
        }
        if !used.is_empty() {
            param.search.scalars = Domain::Values(used.into_iter().collect());
        }
    }
}
