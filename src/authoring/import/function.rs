//! Imports a problem from its page, together with a working solution or an empty stub.

use std::fmt::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::constraints::{self, Reading, Rules};
use super::markup::patterns;
use super::order::Order;
use super::page::{self, Page};
use super::tuning::{self, MARK, Workshop};
use super::{Given, length_keys, signature, title_of};
use crate::authoring::case_text::written_case;
use crate::authoring::draft::{Draft, string};
use crate::judge::{Example, ProblemCode, how_to_add_checker, limits};
use crate::problem::{Catalogue, Compare, Notation, Role, Source, Tier};
use crate::program::{Builder, Language};
use crate::value::{Output, Signature, Type, Value};
use crate::wording::{quote, same_name};

patterns! {
    NO_REPEATS = r"(?i)distinct|unique|duplicate|repeat|permutation|strictly|!=";
}

/// Everything that can be read from the page and the function's declaration, without running any
/// code.
pub struct Outline {
    pub page: Page,
    pub signature: Signature,
    pub examples: Vec<Example>,
    pub reading: Reading,
    pub order: Order,
    /// The solution's language does not tell int from long, as in Python, so an `int` answer may
    /// really need `long`.
    is_loose: bool,
    notes: Vec<String>,
}

pub fn draft(catalogue: &Catalogue, builder: &Builder, id: &str, given: &Given) -> Result<Draft> {
    let (code, file) = given.solution.as_ref().zip(given.page.as_ref()).context(
        "give a solution or an empty stub, and a file with the problem's page; or a folder of .in and .ans files; or a problem's id",
    )?;
    let mut outline = Outline::read(code, file)?;
    let mut draft = Draft::default();
    draft.add("problems", "statement.md", outline.page.statement());
    given.helpers.iter().for_each(|helper| draft.add("problems", helper.name(), &helper.text));
    if is_stub(code, &outline.signature)? {
        draft.notes.push(format!(
            "{} does nothing with its input, so it was taken for a stub, and not as the reference.",
            code.label
        ));
    } else {
        draft.add_reference(code);
    }
    if given.has_helper(Role::Checker) {
        outline.order = Order::stated(Compare::Checker, None);
    }
    outline.reading.unread.extend(outline.order.several.clone());

    let workshop = Workshop { catalogue, builder, id, files: draft.clone() };
    if let Some(answers) =
        workshop.with_problem(&outline.spec(id)?, |code| Ok(answers(code, &outline.examples)))?
    {
        outline.order.loosen_for(outline.signature.answer_type(), &outline.examples, &answers);
    }
    draft.notes.extend(outline.notes.iter().chain(&outline.order.note).cloned());
    if outline.order.several.is_some() {
        draft.notes.push(format!(
            "The page allows several answers, so the problem needs a checker. Until it has one, an answer other than the page's gets no verdict. {}.",
            how_to_add_checker(id, &outline.signature, &code.extension)
        ));
    }
    let mut tuned = tuning::tuned(&workshop, &outline.spec(id)?)?;
    if let Some(crash) = &tuned.crash {
        outline.reading.unread.push(format!(
            "{crash}. Either the page forbids that input, or the solution is wrong."
        ));
        tuned = tuning::tuned(&workshop, &outline.spec(id)?)?;
    }
    for rule in &outline.reading.unread {
        draft.notes.push(format!("Not understood, so the search is off until you remove it from `unread` in problem.toml: {rule}"));
    }
    draft.add("problems", "problem.toml", tuned.spec);
    tuned.cases.iter().for_each(|(name, text)| draft.add("problems", name, text));
    draft.notes.extend(tuned.notes);
    Ok(draft)
}

/// Whether the function never uses its parameters, and so cannot be a solution.
pub fn is_stub(code: &Source, signature: &Signature) -> Result<bool> {
    let language = Language::of(code)?;
    let tree = language.parse(code);
    let mut own = language
        .declarations(&tree)
        .into_iter()
        .filter(|it| same_name(it.name, &signature.function));
    Ok(!own.any(|function| function.uses_params))
}

/// The reference's answers to the examples. Returns None if it fails on any of them, which `verify`
/// reports later.
fn answers(code: &mut ProblemCode<'_>, examples: &[Example]) -> Option<Vec<Value>> {
    let limits = limits::full(code.problem);
    examples.iter().map(|it| code.solve_within(&it.input, limits).ok().flatten()).collect()
}

impl Outline {
    pub fn read(code: &Source, file: &Source) -> Result<Outline> {
        let mut page = page::read(file)?;
        if let Some(class) = page.class(code) {
            bail!(
                "{} is a class-design problem: it asks for the class `{class}`, and tests a series of calls to it. kata judges only one function, or a whole program",
                file.label
            );
        }
        ensure!(
            !page.examples.is_empty(),
            "{} has no example; one starts with a line `Input:`, and has a line `Output:`",
            file.label
        );
        let mut notes = std::mem::take(&mut page.notes);
        let mut signature = signature::read(code, &page.examples, &mut notes)?;
        let mut reading = constraints::read(&signature, &page, &examples(&signature, &page)?);
        let is_loose = Language::of(code)?.type_words.are_loose;
        for ((_, ty), rules) in signature.params.iter_mut().zip(&mut reading.rules) {
            refine_type(ty, rules, is_loose);
        }
        if !page.constraints.iter().chain([&page.prose]).any(|it| NO_REPEATS.is_match(it)) {
            let distinct =
                signature.params.iter().zip(&reading.rules).filter(|it| it.1.is_distinct);
            notes.extend(distinct.map(|((name, _), _)| {
                format!("The page's wording was taken to mean that `{name}` has no repeats; if it may have, delete `distinct = true`.")
            }));
        }
        let examples = examples(&signature, &page)?;
        let order = Order::of(&page, signature.answer_type(), &examples);
        Ok(Outline { page, signature, examples, reading, order, is_loose, notes })
    }

    /// The text of problem.toml, without the settings that `tuning` measures.
    pub fn spec(&self, id: &str) -> Result<String> {
        let Outline { page, signature, reading, order, .. } = self;
        let mut spec = format!(
            "format = 1\ntitle = {}\n",
            string(&page.title.clone().unwrap_or_else(|| title_of(id)))
        );
        writeln!(spec, "function = \"{}\"", signature.function)?;
        let answer = signature.answer_type();
        match &signature.output {
            Output::InPlace(position) => {
                writeln!(spec, "in_place = \"{}\"", signature.params[*position].0)?
            }
            _ if self.is_loose
                && answer.scalar() == Type::Int
                && answer.depth() == answer.lists() =>
            {
                writeln!(spec, "returns = \"{answer}\"{MARK}")?
            }
            _ => writeln!(spec, "returns = \"{answer}\"")?,
        }
        if matches!(answer.present(), Type::List(_)) {
            writeln!(spec, "compare = \"{}\"", order.compare)?;
        }
        spec.extend(order.assumed.map(|assumed| format!("assumed = \"{assumed}\"\n")));
        spec.extend(page.difficulty.as_ref().map(|word| format!("difficulty = \"{word}\"\n")));
        let listed = |key: &str, lines: &[String]| {
            let items: String = lines.iter().map(|line| format!("  {},\n", string(line))).collect();
            format!("{key} = [\n{items}]\n")
        };
        if !reading.constraints.is_empty() {
            spec += &listed("constraints", &reading.constraints);
        }
        if let Some(tolerance) = page
            .tolerance()
            .filter(|_| answer.holds(&Type::Float) && order.compare != Compare::Checker)
        {
            writeln!(spec, "\n[answer]\ntolerance = {tolerance:e}")?;
        }
        spec += "\n[search]\nbalance = true\n";
        if !reading.unread.is_empty() {
            spec += "# kata could not read these rules, and generates no inputs while any is listed here. Write each rule\n\
                     # in the bounds, in `constraints`, in a validator or in a checker, and then delete its line.\n";
            spec += &listed("unread", &reading.unread);
        }
        for ((name, ty), rules) in signature.params.iter().zip(&reading.rules) {
            write!(
                spec,
                "\n[[params]]\nname = \"{name}\"\ntype = \"{ty}\"\n{}",
                bounds(ty, rules)
            )?;
        }
        let (notations, answer): (Vec<_>, _) =
            (signature.param_types().map(Notation::of).collect(), Notation::of(answer));
        for (example, number) in self.examples.iter().zip(1..) {
            let params = signature.param_names().zip(&notations);
            let name = format!("example-{number}");
            write!(
                spec,
                "\n{}",
                written_case(params, &answer, Some(&name), Tier::Sample, example, true)
            )?;
        }
        Ok(spec)
    }
}

/// Refines a parameter's type by its constraints. They tell a grid from a list of lists. In a
/// language such as Python, they also tell a long from an int and a char from a string.
fn refine_type(ty: &mut Type, rules: &mut Rules, is_loose: bool) {
    if is_loose && rules.needs_long {
        *ty = signature::with_scalar(ty.clone(), &Type::Int, &Type::Long);
    }
    if is_loose
        && *ty == Type::list(Type::String)
        && rules.lengths[1] == Some([1, 1])
        && !rules.is_grid
    {
        (*ty, rules.lengths[1]) = (Type::list(Type::Char), None);
    }
    if let Some(Type::List(cell)) = ty.item().filter(|_| rules.is_grid) {
        *ty = Type::Grid(cell);
    }
}

/// The lines of problem.toml that give one parameter's bounds.
fn bounds(ty: &Type, rules: &Rules) -> String {
    let fitting = |end: i64| {
        if ty.scalar() == Type::Long { end } else { end.clamp(i32::MIN.into(), i32::MAX.into()) }
    };
    let range = rules.range.filter(|_| rules.values.is_empty()).map(|ends| ends.map(fitting));
    let spans = length_keys(ty).into_iter().zip(rules.lengths).chain([("range", range)]);
    let mut text: String =
        spans.filter_map(|(key, span)| Some(format!("{key} = {:?}\n", span?))).collect();
    text.extend(rules.floats.map(|ends| format!("range = {ends:?}\n")));
    if ty.scalar() == Type::Char && !rules.values.is_empty() {
        text += &format!("values = {}\n", string(&rules.values.concat()));
    } else if !rules.values.is_empty() {
        text += &format!("values = [{}]\n", rules.values.join(", "));
    }
    let flags =
        [("square", rules.is_square), ("distinct", rules.is_distinct), ("sorted", rules.is_sorted)];
    text.extend(flags.iter().filter(|(_, holds)| *holds).map(|(key, _)| format!("{key} = true\n")));
    text
}

fn examples(signature: &Signature, page: &Page) -> Result<Vec<Example>> {
    let names: Vec<&str> = signature.param_names().collect();
    let mut examples = Vec::new();
    for pasted in &page.examples {
        let read = |what: &str, ty: &Type, text: &str| {
            let is_node = ty.has_nodes() && text.parse::<i64>().is_ok();
            ensure!(
                !is_node,
                "{}: {what} is one node of another parameter, which kata has no type for",
                pasted.place
            );
            Notation::of(ty)
                .reader()
                .text(text)
                .map_err(|why| anyhow!("{}: {what}: {why}", pasted.place))
        };
        let values = pasted.values(&names)?.into_iter().zip(&signature.params);
        let input =
            values.map(|(text, (name, ty))| read(&quote(name), ty, text)).collect::<Result<_>>()?;
        let output = pasted
            .output
            .as_deref()
            .with_context(|| format!("{}: this example has no `Output:`", pasted.place))?;
        examples.push(Example {
            input,
            expected: read("its output", signature.answer_type(), output)?,
        });
    }
    Ok(examples)
}
