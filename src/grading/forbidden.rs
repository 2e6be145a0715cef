//! Finds the first use of something that an assignment forbids. A use is an import, a qualified
//! name, or a name that kata supplies without an import, such as Python's `permutations`. A name
//! that the student's own files define is not a use.

use std::collections::HashMap;

use anyhow::Result;

use crate::problem::{Place, Source};
use crate::program::{Language, Libraries};
use crate::syntax::{Binding, Names, Tree, Use, imports};

/// Returns the first place that uses an item of `forbid`, and the name used. `files[0]` is the
/// solution.
pub fn first_use(files: &[&Source], forbid: &[String]) -> Result<Option<(Place, String)>> {
    if forbid.is_empty() {
        return Ok(None);
    }
    let language = Language::of(files[0])?;
    let trees: Vec<Tree<'_>> = files.iter().map(|file| language.parse(file)).collect();
    let names: Vec<Names<'_>> = trees.iter().map(Names::of).collect();
    let search = Search { forbid, libraries: language.libraries(), all_names: &names };
    Ok(files.iter().zip(&trees).zip(&names).find_map(|((file, tree), names)| {
        let (line, used) = search.first_in(tree, names)?;
        Some((file.at_line(Some(line)), used))
    }))
}

struct Search<'a> {
    forbid: &'a [String],
    libraries: Libraries,
    all_names: &'a [Names<'a>],
}

impl Search<'_> {
    /// Returns the line number and the name used there.
    fn first_in(&self, tree: &Tree<'_>, names: &Names<'_>) -> Option<(usize, String)> {
        let imports = imports(tree);
        let aliases: HashMap<&str, String> =
            imports.iter().filter_map(|it| Some((it.alias.as_deref()?, it.path()))).collect();
        let sees_other_files = names.sees_other_files || imports.iter().any(|it| it.is_wildcard);
        let imported =
            imports.iter().filter_map(|it| Some((it.line, self.rule_against(&it.path())?)));

        let mut suspects: Vec<(&Use<'_>, String)> = (names.uses.iter())
            .filter_map(|used| {
                let found = match aliases.get(used.name) {
                    Some(path) => self.rule_against(&format!("{path}{}", used.rest)),
                    None => self.forbidden_name(used),
                };
                Some((used, found?))
            })
            .collect();
        suspects.sort_by_key(|(used, _)| used.line);
        let named = suspects.into_iter().find(|(used, _)| match names.binding(used) {
            Binding::Own => false,
            // The file also has a variable of this name, say `itertools`. `itertools.product` still
            // counts as the library, which has that member, but `itertools.append` does not.
            Binding::Variable => {
                let member = used.rest.trim_start_matches('.');
                used.is_called || self.libraries.homes_of(member).any(|home| home == used.name)
            }
            Binding::Free => {
                !(sees_other_files
                    && self.all_names.iter().any(|it| it.defines_at_top_level(used.name)))
            }
        });
        imported.chain(named.map(|(used, what)| (used.line, what))).min_by_key(|(line, _)| *line)
    }

    /// The forbidden name that this use refers to, assuming that the student has not defined the
    /// name.
    fn forbidden_name(&self, used: &Use<'_>) -> Option<String> {
        let Use { name, rest, .. } = used;
        let in_modules = self.libraries.homes_of(name).map(|home| format!("{home}.{name}{rest}"));
        let in_full =
            self.libraries.short_names.get(name).map(|library| format!("{library}{rest}"));
        // The student's line does not show which module a supplied name is from, so the message
        // gives the full path.
        let ready_made = |path: String| {
            let rule = self.rule_against(&path)?;
            Some(if self.dotted(&rule) == path { rule } else { path })
        };
        (self.rule_against(&format!("{name}{rest}")))
            .or_else(|| in_modules.chain(in_full).find_map(ready_made))
    }

    /// The item of `forbid` that matches this path, or a module that contains it.
    fn rule_against(&self, path: &str) -> Option<String> {
        let path = self.dotted(path) + ".";
        self.forbid.iter().find(|rule| path.starts_with(&(self.dotted(rule) + "."))).cloned()
    }

    fn dotted(&self, path: &str) -> String {
        let path = path.strip_prefix(self.libraries.optional_prefix).unwrap_or(path);
        path.replace("::", ".").replace('/', ".")
    }
}
