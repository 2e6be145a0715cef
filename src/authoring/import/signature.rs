//! Works out the signature of a solution's function, from its declared types or else from the
//! examples.

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde_json::Value as Json;

use super::markup::patterns;
use crate::authoring::case_files::Pasted;
use crate::problem::{Source, inputs};
use crate::program::{Language, TypeWords, has_word};
use crate::syntax::Declaration;
use crate::value::{Output, Signature, Type};
use crate::wording::{all_of, same_name};

const SUPPORTED_TYPES: &str = "int, long, float, bool, char, string, binary trees, linked lists, and lists and options of those";

patterns! {
    /// The names that LeetCode gives to linked list parameters.
    HEAD = r"^`(head\w*|\w+_head|l\d|list\d|lists)`$";
    WORDS = r"\[\s*\]|\.\.\.|&\s*(mut\s*)?\[|\w+";
    WORD_START = "([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])";
}

pub fn read(solution: &Source, examples: &[Pasted], notes: &mut Vec<String>) -> Result<Signature> {
    let language = Language::of(solution)?;
    let tree = language.parse(solution);
    let shown =
        examples.first().map(|example| inputs::names_in(&example.input)).unwrap_or_default();
    let function =
        choose(language.declarations(&tree), &shown).with_context(|| solution.label.clone())?;
    let names: Vec<&str> = function.params.iter().map(|(name, _)| *name).collect();
    let rows: Vec<Vec<&str>> =
        examples.iter().map(|example| example.values(&names)).collect::<Result<_>>()?;
    // The page's names are preferred to the solution's, since the constraints use them.
    let is_renamed = shown.len() == names.len()
        && names.iter().any(|own| !shown.iter().any(|it| same_name(it, own)));
    let public_names = if is_renamed { &shown } else { &names };
    let is_loose = language.type_words.are_loose;

    let follows_links = [".next", "ListNode"].iter().any(|word| solution.text.contains(word));
    let fills_array =
        [".append(", ".push("].iter().any(|word| function.documentation.contains(word));
    let mut type_of = |what: &str, declared: &str, texts: Vec<&str>| -> Result<Option<Type>> {
        let values: Vec<Json> = texts.iter().filter_map(|text| as_json(text)).collect();
        if !declared.is_empty() {
            let refusal = |lacking| {
                format!(
                    "{}: {what} is `{declared}`, and kata has no type for `{lacking}`; it has {SUPPORTED_TYPES}",
                    solution.label
                )
            };
            let ty = parse(declared, &language.type_words)
                .map_err(|lacking| anyhow::Error::msg(refusal(lacking)))?;
            return Ok(ty.map(|ty| if is_loose { refined(ty, &values) } else { ty }));
        }
        let is_tree = what == "`root`" || what.ends_with("_root`") || what.starts_with("`root");
        let ty = if is_tree {
            Type::Tree
        } else {
            let shown =
                inferred_type(&values).with_context(|| format!("{what} has no declared type"))?;
            let is_linked = HEAD.is_match(what) || what == "the answer" && !fills_array;
            if follows_links && is_linked { linked(shown) } else { refined(shown, &values) }
        };
        notes.push(format!(
            "In {}, {what} has no declared type. The examples suggest {ty}.",
            solution.label
        ));
        Ok(Some(ty))
    };
    let mut params = Vec::new();
    for (at, (name, declared)) in function.params.iter().enumerate() {
        let documented = documented(
            &function,
            &format!(r"@param\s*\{{(.+?)\}}\s*{0}\b|:type {0}:(.+)", regex::escape(name)),
        );
        let declared = Some(declared.as_str()).filter(|it| !it.is_empty()).unwrap_or(documented);
        let ty = type_of(&format!("`{name}`"), declared, rows.iter().map(|row| row[at]).collect())?;
        params.push((
            snake_case(public_names[at]),
            ty.with_context(|| format!("`{name}` has no values"))?,
        ));
    }
    let documented = documented(&function, r"@returns?\s*\{(.+?)\}|:rtype:(.+)");
    let returns = match function.returns.as_str() {
        "" if !is_loose || documented.is_empty() && !returns_a_value(&function) => None,
        "" => Some(documented),
        declared => Some(declared),
    };
    let answers = examples.iter().filter_map(|example| example.output.as_deref()).collect();
    let output = match returns.map(|it| type_of("the answer", it, answers)).transpose()?.flatten() {
        // `refined` turns one-letter strings into chars, but in an answer they stay strings.
        Some(ty) if is_loose => Output::Returns(with_scalar(ty, &Type::Char, &Type::String)),
        Some(ty) => Output::Returns(ty),
        None => {
            let changed = params.iter().position(|(_, ty)| ty.can_change_in_place());
            let changed = changed.with_context(|| {
                format!(
                    "`{}` returns nothing, and takes no list to leave its answer in",
                    function.name
                )
            })?;
            notes.push(format!(
                "`{}` returns nothing, so the answer is what it leaves in `{}`.",
                function.name, params[changed].0
            ));
            Output::InPlace(changed)
        }
    };
    Ok(Signature { function: snake_case(function.name), params, output, is_unchecked: false })
}

/// Picks the function that the examples call. `shown` are the parameter names in the first example.
fn choose<'t>(mut functions: Vec<Declaration<'t>>, shown: &[&str]) -> Result<Declaration<'t>> {
    functions.retain(|it| {
        !it.params.is_empty()
            && !["main", "__init__", "constructor", "new", "TreeNode", "ListNode"]
                .contains(&it.name)
    });
    ensure!(
        !functions.is_empty(),
        "it has no function that takes an input. For a whole program, also give a folder of .in and .ans files"
    );

    let has_names = |it: &Declaration<'_>| {
        it.params.len() == shown.len()
            && it.params.iter().zip(shown).all(|((own, _), shown)| same_name(own, shown))
    };
    let tests: [&dyn Fn(&Declaration<'_>) -> bool; 3] =
        [&has_names, &|it| it.params.len() == shown.len().max(1), &|it| !it.is_helper];
    for test in tests {
        if functions.iter().any(test) {
            functions.retain(test);
        }
    }
    let names = || all_of(functions.iter().map(|function| format!("`{}`", function.name)));
    ensure!(
        functions.len() == 1,
        "cannot tell which of {} solves the problem; take the others out",
        names()
    );
    Ok(functions.remove(0))
}

/// Finds a type in the function's JSDoc comment or docstring. Returns "" if there is none.
fn documented<'t>(function: &Declaration<'t>, pattern: &str) -> &'t str {
    let found = Regex::new(pattern)
        .ok()
        .and_then(|pattern| pattern.captures_iter(function.documentation).last());
    let text = found
        .and_then(|groups| groups.iter().skip(1).flatten().next())
        .map_or("", |it| it.as_str().trim());
    // LeetCode's stubs say `None Do not return anything, modify board in-place instead.`
    if text.starts_with("None ") && !text.contains('|') { "None" } else { text }
}

fn returns_a_value(function: &Declaration<'_>) -> bool {
    !function.documentation.contains("modify") && function.documentation.contains("return ")
        || function.documentation.contains("=>")
}

/// Parses a declared type. Returns None for `void`. The error is the word that kata has no type
/// for.
fn parse<'a>(declared: &'a str, words: &TypeWords) -> Result<Option<Type>, &'a str> {
    let scalars = [
        (&words.int, Type::Int),
        (&words.long, Type::Long),
        (&words.float, Type::Float),
        (&words.bool, Type::Bool),
        (&words.char, Type::Char),
        (&words.string, Type::String),
    ];
    let (mut scalar, mut lists, mut is_optional) = (None, 0, false);
    for word in WORDS.find_iter(declared).map(|word| word.as_str()) {
        let found = match word {
            _ if has_word(&words.ignored, word) => continue,
            _ if word.ends_with(['[', ']', '.']) || has_word(&words.list, word) => None,
            _ if has_word(&words.nothing, word) => {
                is_optional |= lists == 0 || scalar.is_some();
                continue;
            }
            "int" if scalar == Some(Type::Long) => continue,
            "double" if scalar == Some(Type::Long) => {
                scalar = Some(Type::Float);
                continue;
            }
            "TreeNode" => Some(Type::Tree),
            "ListNode" => Some(Type::LinkedList),
            _ => {
                Some(scalars.iter().find(|(names, _)| has_word(names, word)).ok_or(word)?.1.clone())
            }
        };
        match found {
            Some(ty) if scalar.as_ref().is_some_and(|first| *first != ty) => return Err(declared),
            Some(ty) => scalar = Some(ty),
            None => lists += 1,
        }
    }
    let Some(scalar) = scalar else { return if lists == 0 { Ok(None) } else { Err(declared) } };
    // A tree or linked list is never an option, since an empty one is already None.
    let is_optional = is_optional && !scalar.has_nodes();
    let ty = (0..lists).fold(scalar, |item, _| Type::list(item));
    Ok(Some(if is_optional { Type::option(ty) } else { ty }))
}

fn as_json(text: &str) -> Option<Json> {
    let respelt = || text.replace('\'', "\"").replace("True", "true").replace("False", "false");
    serde_json::from_str(text).or_else(|_| serde_json::from_str(&respelt())).ok()
}

fn items(values: &[Json]) -> Vec<Json> {
    values.iter().filter_map(Json::as_array).flatten().cloned().collect()
}

fn inferred_type(values: &[Json]) -> Result<Type> {
    let all = |is: fn(&Json) -> bool| values.iter().all(is);
    Ok(match values {
        [] => bail!("the examples do not show it; declare it"),
        _ if all(Json::is_array) => Type::list(inferred_type(&items(values))?),
        _ if all(Json::is_i64) => Type::Int,
        _ if all(Json::is_boolean) => Type::Bool,
        _ if all(Json::is_string) => Type::String,
        _ if all(Json::is_number) => Type::Float,
        _ => bail!("the examples show values of several types; declare it"),
    })
}

/// Refines a type by the examples' values. Rows of one-letter strings become rows of chars, ints
/// with a fraction become floats, and ints beyond 32 bits become longs.
fn refined(ty: Type, values: &[Json]) -> Type {
    let leaves = (0..ty.depth()).fold(values.to_vec(), |values, _| {
        if values.iter().any(Json::is_array) { items(&values) } else { values }
    });
    let is_letter = |value: &Json| value.as_str().is_some_and(|text| text.chars().count() == 1);
    if ty == Type::list(Type::list(Type::String))
        && !leaves.is_empty()
        && leaves.iter().all(is_letter)
    {
        return with_scalar(ty, &Type::String, &Type::Char);
    }
    if leaves.iter().any(Json::is_f64) {
        return with_scalar(ty, &Type::Int, &Type::Float);
    }
    let is_large =
        leaves.iter().filter_map(Json::as_i64).any(|number| i32::try_from(number).is_err());
    if is_large { with_scalar(ty, &Type::Int, &Type::Long) } else { ty }
}

/// Replaces each `list<int>` in the type with a linked list.
fn linked(ty: Type) -> Type {
    match ty {
        Type::List(item) if *item == Type::Int => Type::LinkedList,
        Type::List(item) => Type::list(linked(*item)),
        _ => ty,
    }
}

pub fn with_scalar(ty: Type, old: &Type, new: &Type) -> Type {
    match ty {
        Type::List(item) => Type::list(with_scalar(*item, old, new)),
        Type::Option(inner) => Type::option(with_scalar(*inner, old, new)),
        _ if ty == *old => new.clone(),
        _ => ty,
    }
}

fn snake_case(name: &str) -> String {
    let once = WORD_START.replace_all(name.trim_start_matches("r#"), "${1}${3}_${2}${4}");
    WORD_START.replace_all(&once, "${1}${3}_${2}${4}").trim_matches('_').to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_types_are_read_or_refused_by_name() {
        let rows = [
            ("cpp", "const std::vector<vector<long long>> &", "list<list<long>>"),
            ("rust", "&mut Vec<Vec<char>>", "list<list<char>>"),
            ("rust", "&[i32]", "list<int>"),
            ("java", "String[] []", "list<list<string>>"),
            ("python", "List[Optional[TreeNode]]", "list<tree>"),
            ("rust", "Option<Rc<RefCell<TreeNode>>>", "tree"),
            ("python", "list[int] | None", "option<list<int>>"),
            ("java", "void", "nothing"),
            ("python", "Optional[ListNode]", "linked-list"),
            ("rust", "Vec<Option<Box<ListNode>>>", "list<linked-list>"),
            ("typescript", "Array<ListNode | null>", "list<linked-list>"),
            ("go", "[]*ListNode", "list<linked-list>"),
            ("python", "Optional[Node]", "no Node"),
            ("java", "Map<String, Integer>", "no Map"),
            ("cpp", "vector<double>", "list<float>"),
            ("cpp", "long double", "float"),
            ("java", "List<Double>", "list<float>"),
        ];
        for (language, declared, expected) in rows {
            let words = &Language::named(language).unwrap().type_words;
            let told = parse(declared, words)
                .map(|ty| ty.map_or("nothing".to_owned(), |ty| ty.to_string()));
            assert_eq!(told.unwrap_or_else(|word| format!("no {word}")), expected);
        }
    }

    #[test]
    fn names_become_snake_case() {
        assert_eq!(
            ["solveNQueens", "restoreIPAddresses", "N"].map(snake_case),
            ["solve_n_queens", "restore_ip_addresses", "n"]
        );
    }
}
