//! Works out which problems a solution file is for, from its name and its functions.

use super::Problem;
use crate::syntax::{Kind, Outline, Tree};
use crate::value::Signature;
use crate::wording::{one_of, same_name, squashed};

/// How strongly a file suggests a problem, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// The function is nested in another, or its name appears in a file that does not parse.
    Faint,
    /// The function's name is assigned to at the top level, as in `solve = helper`.
    Alias,
    /// A function of that name is defined, but with other parameters, so it may be a helper.
    Namesake,
    Defined,
}

/// What a file's name and code show. Problems are identified by their index in the list given to
/// [`Clues::of`].
#[derive(Default)]
pub struct Clues {
    /// The problem whose id or alias is in the file's name.
    pub named: Option<usize>,
    signs: Vec<(usize, Sign)>,
    /// The file could be run as a whole program.
    has_entry_point: bool,
}

impl Clues {
    pub fn of(problems: &[Problem], stem: &str, code: Option<&Tree<'_>>) -> Clues {
        // The longest matching name wins, since a file named `subsets-2` also matches `subsets`.
        let stem = squashed(stem);
        let names = problems.iter().enumerate().flat_map(|(at, problem)| {
            let names = problem.heading.aliases.iter().chain([&problem.id]);
            names.map(move |name| (at, squashed(name)))
        });
        let held = names.filter(|(_, name)| stem.contains(name));
        let named = held.max_by_key(|(_, name)| name.len()).map(|(at, _)| at);
        let Some(tree) = code else { return Clues { named, ..Clues::default() } };
        let outline = tree.outline();
        let signs = (problems.iter().enumerate())
            .filter_map(|(at, problem)| Some((at, sign(tree, &outline, &problem.signature)?)));
        let has_entry_point = !tree.is_compiled() || tree.spelling_of("main").is_some();
        Clues { named, signs: signs.collect(), has_entry_point }
    }

    /// The problem that the file is most likely for. If it defines several problems' functions,
    /// those in `assigned` are preferred, and then the file's name decides. The error is a reason,
    /// worded to follow the file's name.
    pub fn likeliest(&self, problems: &[Problem], assigned: &[usize]) -> Result<usize, String> {
        let strongest = self.signs.iter().map(|(_, sign)| *sign).max();
        let mut by_function: Vec<usize> =
            self.signs.iter().filter(|it| Some(it.1) == strongest).map(|it| it.0).collect();
        if by_function.iter().any(|at| assigned.contains(at)) {
            by_function.retain(|at| assigned.contains(at));
        }
        match (self.named, &by_function[..]) {
            (Some(named), defined) if defined.contains(&named) => Ok(named),
            // The function beats the name: `subsets.py` may hold `subsetsWithDup`, which is another
            // problem's.
            (_, [only]) => Ok(*only),
            (Some(named), _) => Ok(named),
            (None, []) => {
                Err("is named for no problem, and defines no problem's function".to_owned())
            }
            (None, several) => {
                Err(format!("could be for {}", one_of(several.iter().map(|at| &problems[*at].id))))
            }
        }
    }

    /// The problems whose function the file defines, with the right number of parameters. If two
    /// problems have the same function and the file is named for one of them, the other is left
    /// out.
    pub fn solved(&self, problems: &[Problem]) -> impl Iterator<Item = usize> {
        let function = |at: usize| &problems[at].signature.function;
        let defined = self.signs.iter().filter(|it| it.1 == Sign::Defined).map(|it| it.0);
        defined.filter(move |at| {
            self.named.is_none_or(|named| named == *at || function(named) != function(*at))
        })
    }

    /// Whether the file has the problem's function, perhaps with other parameters. Importing it, as
    /// a test does, does not count. For a whole program, any file that can be run counts.
    pub fn has_function(&self, problems: &[Problem], problem: usize) -> bool {
        match problems[problem].is_program() {
            true => self.has_entry_point,
            false => self.signs.iter().any(|(at, sign)| *at == problem && *sign >= Sign::Alias),
        }
    }

    /// Whether there is any sign at all of the problem's function.
    pub fn mentions(&self, problem: usize) -> bool {
        self.signs.iter().any(|(at, _)| *at == problem)
    }
}

fn sign(tree: &Tree<'_>, outline: &Outline<'_>, signature: &Signature) -> Option<Sign> {
    // A whole program cannot be recognised by its function, since every program has a `main`.
    let name = Some(&signature.function).filter(|_| !signature.is_program())?;
    let visible = outline.callables(name).into_iter().map(|item| match item.kind {
        Kind::Function if item.may_take(signature.params.len()) => Sign::Defined,
        Kind::Function => Sign::Namesake,
        _ => Sign::Alias,
    });
    let is_nested = || outline.all(Kind::Function).any(|function| same_name(function.name, name));
    let is_mentioned = || tree.has_errors() && tree.spelling_of(name).is_some();
    visible.max().or_else(|| (is_nested() || is_mentioned()).then_some(Sign::Faint))
}
