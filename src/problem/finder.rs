//! Finds the file that fills each [`Role`], such as the checker or the generator.

use super::folder::Folder;
use super::{CaseInput, MAX_SOURCE_BYTES, Problem, ProblemError, Role, Source};
use crate::syntax::{Grammar, Tree};
use crate::value::{Signature, Type};
use crate::wording::{all_of, count};

/// A file with this extension fills a role by its name alone. A file in any other language must
/// also define the role's function, because packs may hold unrelated scripts with names such as
/// `generator.py`.
pub(super) const TRUSTED_EXTENSION: &str = "rs";
const ACCEPTED: &str = "accepted";

impl Problem {
    pub fn code(&self, role: Role) -> Option<&Source> {
        match role {
            Role::Reference => self.reference.as_ref(),
            Role::Fast => self.fast.as_ref(),
            Role::Checker => self.checker.as_ref(),
            Role::ItemChecker => self.item_checker.as_ref(),
            Role::OutputValidator => self.output_validator.as_ref(),
            Role::Validator => self.validator.as_ref(),
            Role::Generator => self.generator.as_ref(),
            Role::Explainer => self.explain.as_ref(),
        }
    }

    pub fn signature_of(&self, role: Role) -> Signature {
        let mut signature = role.signature(&self.signature);
        let sizes = self.cases.iter().filter_map(|case| match case.input {
            CaseInput::Generated { size, .. } => Some(size as usize),
            CaseInput::Stored(_) => None,
        });
        // `size` is a long only if it has to be. As an int, a Java generator may declare it as
        // either type.
        if role == Role::Generator
            && sizes
                .chain([*self.search.generator_size.end(), *self.search.wide_size.end()])
                .any(|size| size > i32::MAX as usize)
        {
            signature.params[1].1 = Type::Long;
        }
        signature
    }

    /// The versions of a solver in other languages than the one in use. They must all give the same
    /// answers.
    pub fn translations(&self, role: Role) -> Vec<Source> {
        let finder = self.finder();
        let names = finder.names(&self.solutions, role);
        let sources = names.filter_map(|name| finder.read(&self.solutions, &name, role).ok());
        sources.skip(1).collect()
    }

    /// The version of a solver in one language. Files in other languages are not read, to save
    /// parsing them.
    pub fn solver_in(&self, role: Role, grammar: &Grammar) -> Option<Source> {
        let in_use = self.code(role)?;
        if grammar.reads(&in_use.extension) {
            return Some(in_use.clone());
        }
        let mut names = grammar.extensions.iter().map(|it| format!("{}.{it}", role.stem()));
        names.find_map(|name| self.finder().read(&self.solutions, &name, role).ok())
    }

    /// The right solutions in `solutions/ID/accepted`. `verify` checks that they pass.
    pub fn accepted(&self) -> Result<Vec<Source>, ProblemError> {
        let folder = self.solutions.join(ACCEPTED);
        let is_code = |name: &&String| {
            name.rsplit_once('.').is_some_and(|it| self.finder().grammar(it.1).is_some())
        };
        let names = if folder.is_folder() { folder.names()? } else { Vec::new() };
        names
            .iter()
            .filter(is_code)
            .filter_map(|name| folder.read(name, MAX_SOURCE_BYTES).transpose())
            .collect()
    }

    pub(super) fn finder(&self) -> Finder<'_> {
        Finder { grammars: &self.grammars, solver: &self.signature }
    }
}

/// Looks for a role's file in each language.
pub(super) struct Finder<'a> {
    /// In order of preference.
    pub grammars: &'a [&'static Grammar],
    pub solver: &'a Signature,
}

impl Finder<'_> {
    pub fn find(&self, folder: &Folder, role: Role) -> Result<Option<Source>, ProblemError> {
        // A file that cannot be read is skipped below. A link that leaves the pack is an error
        // instead, since silently skipping a checker would change verdicts.
        self.names(folder, role).try_for_each(|name| folder.join(&name).ensure_in_pack())?;
        let trusted = format!("{}.{TRUSTED_EXTENSION}", role.stem());
        let others =
            || self.names(folder, role).find_map(|name| self.read(folder, &name, role).ok());
        Ok(folder.read(&trusted, MAX_SOURCE_BYTES)?.or_else(others))
    }

    pub fn lists_answers(&self) -> bool {
        matches!(self.solver.answer_type().present(), Type::List(_))
    }

    /// The files in `folder` that are named for the role.
    pub fn names(&self, folder: &Folder, role: Role) -> impl Iterator<Item = String> {
        let extensions = self.grammars.iter().flat_map(|grammar| &grammar.extensions);
        let names = extensions.map(move |extension| format!("{}.{extension}", role.stem()));
        names.filter(|name| folder.has(name))
    }

    /// The error says why the file cannot fill the role.
    pub fn read(&self, folder: &Folder, name: &str, role: Role) -> Result<Source, String> {
        let source = folder.read(name, MAX_SOURCE_BYTES).map_err(|error| error.cause)?;
        let source = source.ok_or("it does not exist")?;
        let signature = role.signature(self.solver);
        if role == Role::OutputValidator && !signature.is_program() {
            return Err("it is only for a problem with kind = \"program\"".to_owned());
        }
        if role == Role::ItemChecker && !self.lists_answers() {
            return Err("it is only for a problem whose answer is a list".to_owned());
        }
        match self.grammar(&source.extension) {
            Some(grammar) if source.extension != TRUSTED_EXTENSION && !signature.is_program() => {
                defines(&Tree::parse(grammar, &source.text), &signature)?;
                Ok(source)
            }
            _ => Ok(source),
        }
    }

    /// The name of the first file for the role that cannot fill it, and why not.
    pub fn first_unfit(&self, folder: &Folder, role: Role) -> Option<(String, String)> {
        self.names(folder, role)
            .find_map(|name| self.read(folder, &name, role).err().map(|why| (name, why)))
    }

    /// Explains that `folder` has no file for the role, in words that start with "needs a".
    pub fn lacks(&self, folder: &Folder, role: Role) -> String {
        let stem = role.stem();
        match self.first_unfit(folder, role) {
            Some((name, why)) => format!("needs a {stem}, and {name} is not one: {why}"),
            None => format!("needs a {stem}.rs beside problem.toml, or one in another language"),
        }
    }

    pub fn grammar(&self, extension: &str) -> Option<&'static Grammar> {
        self.grammars.iter().copied().find(|grammar| grammar.reads(extension))
    }
}

fn defines(tree: &Tree<'_>, signature: &Signature) -> Result<(), String> {
    let (name, passed) = (&signature.function, signature.params.len());
    let outline = tree.outline();
    let functions = outline.callables(name);
    // If the file has a syntax error, the parser may have missed the function. The file is
    // accepted, so that the compiler reports the real error.
    if functions.iter().any(|function| function.may_take(passed))
        || functions.is_empty() && tree.has_errors() && tree.spelling_of(name).is_some()
    {
        return Ok(());
    }
    let names = || signature.param_names();
    Err(match functions.first() {
        None => format!("it has no function `{name}({})`", names().collect::<Vec<_>>().join(", ")),
        Some(function) => format!(
            "its `{}` takes {}, but would be passed {passed}: {}",
            function.name,
            count(*function.arity.start(), "parameter"),
            all_of(names())
        ),
    })
}
