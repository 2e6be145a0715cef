//! A problem from a working solution and the problem's page.

use std::fmt::Write;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex::Regex;

use super::constraints::{self, Reading, Rules, Span};
use super::page::{self, Page};
use super::{Given, signature, title_of};
use crate::authoring::case_text::written_case;
use crate::authoring::draft::{Draft, string};
use crate::judge::Example;
use crate::problem::{Drawing, Notation, Tier};
use crate::value::{Bounds, Output, Signature, Type};
use crate::wording::quote;

/// How far generated inputs go, so that plain backtracking is quick on them.
const SEARCH_LENGTH: i64 = 6;
const SEARCH_SIDE: i64 = 3;
const SEARCH_NUMBERS: i64 = 8;
const SEARCH_LETTERS: usize = 3;

static ANY_ORDER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\bany order\b|order\b[^.]*\b(does not|doesn't) matter").unwrap()
});
static ANY_ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\breturn any\b|\bany (valid|possible|such|one) \w+|\bany of them\b|\bmultiple (valid |possible |correct )?(answers|solutions)|\b(is|are|be) also (accepted|valid|correct)|\balso an? (valid|accepted|correct)|another (accepted|valid) answer").unwrap()
});
static PROMISE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)guarantee|you (may|can) assume|(test ?cases|inputs?) (is|are) (generated|always)|always valid").unwrap()
});
/// In a sentence that says what is given.
static QUALITY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\bgiven\b[^,]*?\b(distinct|unique|sorted|valid|binary search tree|acyclic|connected)\b").unwrap()
});
static INNER_ORDER_FREE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(subsets?|combinations?|triplets?|quadruplets?|anagrams?|indices)\b")
        .unwrap()
});
static INNER_ORDER_FIXED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)permutation|\bpaths?\b|sequence|partition|board").unwrap());

pub fn draft(id: &str, given: &Given) -> Result<Draft> {
    let (solution, file) = given.solution.as_ref().zip(given.page.as_ref()).context(
        "give a working solution and a text file with the problem's page, or a folder of .in and .ans files, or a problem's id",
    )?;
    let (page, mut draft) = (page::read(file)?, Draft::default());
    ensure!(
        !page.examples.is_empty(),
        "{} has no example; one starts with a line `Input:`, and has a line `Output:`",
        file.label
    );
    let mut signature = signature::read(solution, &page.examples, &mut draft.notes)?;
    let mut reading = constraints::read(&signature, &page.constraints);
    settle_types(&mut signature, &reading.rules);
    draft.notes.append(&mut reading.notes);
    let has = |stem: &str| given.helpers.iter().any(|helper| helper.name().starts_with(stem));
    let compare = if has("checker") {
        None
    } else {
        compare(&page, &file.text, &signature, &mut reading, &mut draft.notes)
    };
    reading.unread.extend(promises(&page.prose, &reading.rules));
    for rule in &reading.unread {
        draft.notes.push(format!("Not understood, so the search is off until you have dealt with it in problem.toml: {rule}"));
    }

    let mut spec = format!(
        "format = 1\ntitle = {}\n",
        string(&page.title.clone().unwrap_or_else(|| title_of(id)))
    );
    writeln!(spec, "function = \"{}\"", signature.function)?;
    match &signature.output {
        Output::InPlace(position) => {
            writeln!(spec, "in_place = \"{}\"", signature.params[*position].0)?
        }
        _ => writeln!(spec, "returns = \"{}\"", signature.answer_type())?,
    }
    for (key, value) in [("compare", compare), ("difficulty", page.difficulty.as_deref())] {
        spec.extend(value.map(|value| format!("{key} = \"{value}\"\n")));
    }
    if !reading.unread.is_empty() {
        spec += "\n[search]\n# No inputs are generated while anything is listed here, since they might break it. Say each rule\n\
                 # in the bounds below, in a validator or in a checker, and then delete its line.\nunread = [\n";
        spec.extend(reading.unread.iter().map(|rule| format!("  {},\n", string(rule))));
        spec += "]\n";
    }
    for ((name, ty), rules) in signature.params.iter().zip(&reading.rules) {
        spec += &format!(
            "\n[[params]]\nname = \"{name}\"\ntype = \"{ty}\"\n{}",
            bounds(name, ty, rules, &mut draft.notes)
        );
    }
    spec += &samples(&signature, &page)?;
    let listed: String =
        page.constraints.iter().map(|constraint| format!("- `{constraint}`\n")).collect();
    draft.add("problems", "problem.toml", spec);
    draft.add(
        "problems",
        "statement.md",
        format!(
            "{}\n{}{listed}",
            page.prose,
            if listed.is_empty() { "" } else { "\nConstraints:\n\n" }
        ),
    );
    draft.add("solutions", &format!("reference.{}", solution.extension), &solution.text);
    Ok(draft)
}

/// The constraints tell a grid from a list of lists, and an int from a long.
fn settle_types(signature: &mut Signature, all: &[Rules]) {
    for ((_, ty), rules) in signature.params.iter_mut().zip(all) {
        if rules.range.iter().flatten().any(|end| i32::try_from(*end).is_err()) {
            *ty = signature::with_scalar(ty.clone(), &Type::Int, &Type::Long);
        }
        let is_one_size = rules.lengths.iter().all(|[low, high]| low.is_some() && low == high);
        if let Some(Type::List(cell)) = ty.item().filter(|_| rules.is_grid || is_one_size)
            && cell.is_scalar()
        {
            *ty = Type::Grid(cell);
        }
    }
}

fn sentences(text: &str) -> impl Iterator<Item = String> {
    let pieces = text.split("\n\n").flat_map(|block| block.split_inclusive(". "));
    pieces.map(|sentence| sentence.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// What the prose says of the inputs, which the constraints need not repeat.
fn promises(prose: &str, all: &[Rules]) -> Vec<String> {
    let is_said = |quality: &str| match &*quality.to_lowercase() {
        "distinct" | "unique" => all.iter().any(|rules| rules.is_distinct),
        "sorted" => all.iter().any(|rules| rules.is_sorted),
        _ => false,
    };
    let is_promise = |sentence: &String| {
        let premise = sentence.split(" return ").next().unwrap_or_default();
        PROMISE.is_match(sentence)
            || QUALITY.captures(premise).is_some_and(|found| !is_said(&found[1]))
    };
    sentences(prose).filter(is_promise).collect()
}

fn compare(
    page: &Page,
    whole: &str,
    signature: &Signature,
    reading: &mut Reading,
    notes: &mut Vec<String>,
) -> Option<&'static str> {
    if let Some(sentence) = whole.lines().flat_map(sentences).find(|it| ANY_ANSWER.is_match(it)) {
        notes.push("The page allows any valid answer, so the problem needs a checker. Without one, right answers will be refused.".to_owned());
        reading.unread.push(sentence);
    }
    let answer = signature.answer_type();
    if !ANY_ORDER.is_match(&page.prose) || !matches!(answer.present(), Type::List(_)) {
        return None;
    }
    let is_nested = matches!(answer.item(), Some(Type::List(_)));
    let is_free = is_nested
        && INNER_ORDER_FREE.is_match(&page.prose)
        && !INNER_ORDER_FIXED.is_match(&page.prose);
    notes.push(match (is_nested, is_free) {
        (false, _) => "The page allows any order, so answers are compared that way.",
        (_, true) => "The page allows any order. That was taken to hold inside each list too; if it does not, write compare = \"any-order\".",
        (_, false) => "The page allows any order. The order inside each list was taken to count; if it does not, write compare = \"any-order-nested\".",
    }.to_owned());
    Some(if is_free { "any-order-nested" } else { "any-order" })
}

/// The keys of one parameter's table, with narrower ones for the search.
fn bounds(name: &str, ty: &Type, rules: &Rules, notes: &mut Vec<String>) -> String {
    let (mut legal, mut search) = (String::new(), Vec::new());
    let mut span = |key: &str, span: Span, narrow: &dyn Fn(i64, i64) -> (i64, i64)| match span {
        [Some(low), Some(high)] => {
            legal += &format!("{key} = [{low}, {high}]\n");
            let (least, most) = narrow(low, high);
            search.extend(
                ((least, most) != (low, high)).then(|| format!("{key} = [{least}, {most}]")),
            );
        }
        [None, None] => {}
        _ => notes.push(format!(
            "The page bounds the {key} of `{name}` on one side only, so that was left out."
        )),
    };
    let up_to = |most: i64| move |low: i64, high: i64| (low, high.min(most.max(low + 1)));
    let keys = if ty.is_grid() { ["rows", "cols"] } else { ["length", "item_length"] };
    let is_nested = ty.depth() > 1;
    let lengths = rules.lengths.map(|[low, high]| [low.or(high.map(|_| 0)), high]);
    span(
        keys[0],
        lengths[0],
        &up_to(if ty.is_grid() {
            SEARCH_SIDE
        } else if is_nested {
            SEARCH_SIDE + 1
        } else {
            SEARCH_LENGTH
        }),
    );
    span(keys[1], lengths[1], &up_to(SEARCH_SIDE));
    let near_zero = |low: i64, high: i64| {
        let least = (-2i64).min(high.saturating_sub(SEARCH_NUMBERS - 1)).max(low);
        (least, high.min(least.saturating_add(SEARCH_NUMBERS - 1)))
    };
    span("range", if rules.values.is_empty() { rules.range } else { [None; 2] }, &near_zero);
    if ty.scalar() == Type::Char && !rules.values.is_empty() {
        legal += &format!("values = {}\n", string(&rules.values.concat()));
        let is_letter = |value: &&String| value.chars().all(char::is_alphabetic);
        let (letters, others): (Vec<_>, Vec<_>) = rules.values.iter().partition(is_letter);
        let needed = if rules.is_distinct { SEARCH_LENGTH as usize } else { SEARCH_LETTERS };
        let few = letters.iter().take(needed).chain(&others).map(|value| value.as_str());
        search.extend(
            (letters.len() > needed)
                .then(|| format!("values = {}", string(&few.collect::<String>()))),
        );
    } else if !rules.values.is_empty() {
        legal += &format!("values = [{}]\n", rules.values.join(", "));
    }
    for (key, holds) in
        [("square", rules.is_square), ("distinct", rules.is_distinct), ("sorted", rules.is_sorted)]
    {
        legal.extend(holds.then(|| format!("{key} = true\n")));
    }
    legal.extend((!search.is_empty()).then(|| format!("search = {{ {} }}\n", search.join(", "))));
    legal
}

fn samples(signature: &Signature, page: &Page) -> Result<String> {
    let notation = |ty: &Type| Notation {
        ty: ty.clone(),
        legal: Bounds::default(),
        legend: Vec::new(),
        drawing: Drawing::default(),
    };
    let (notations, answer): (Vec<_>, _) =
        (signature.param_types().map(notation).collect(), notation(signature.answer_type()));
    let names: Vec<&str> = signature.params.iter().map(|(name, _)| name.as_str()).collect();
    let mut text = String::new();
    for (pasted, number) in page.examples.iter().zip(1..) {
        let read = |what: &str, notation: &Notation, text: &str| {
            notation.reader().text(text).map_err(|why| anyhow!("{}: {what}: {why}", pasted.place))
        };
        let values = pasted.values(&names)?.into_iter().zip(names.iter().zip(&notations));
        let input = values
            .map(|(text, (name, notation))| read(&quote(name), notation, text))
            .collect::<Result<_>>()?;
        let output = pasted
            .output
            .as_deref()
            .with_context(|| format!("{}: this example has no `Output:`", pasted.place))?;
        let example = Example { input, expected: read("its output", &answer, output)? };
        let params = names.iter().copied().zip(&notations);
        text += &format!(
            "\n{}",
            written_case(
                params,
                &answer,
                Some(&format!("example-{number}")),
                Tier::Sample,
                &example,
                true
            )
        );
    }
    Ok(text)
}
