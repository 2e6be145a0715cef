//! Finds the problems in all the packs. A problem is loaded only when it is asked for, so a broken
//! one does not affect the others.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use super::folder::Folder;
use super::unused::each_file;
use super::{Heading, Problem, ProblemError, Warning, load};
use crate::syntax::Grammar;
use crate::wording::{one_of, quote, same_name, suggestion};

#[derive(Default)]
struct Listing {
    /// The last pack with a problem.toml for this id.
    pack: Option<Folder>,
    /// The problem's folder in that pack, followed by its folders in later packs, which add cases.
    folders: Vec<Folder>,
}

/// The problems that loaded, and the id and error of each that did not.
type Loaded<T = Problem> = (Vec<T>, Vec<(String, ProblemError)>);

pub struct Catalogue {
    listings: BTreeMap<String, Listing>,
    /// The current folder, or its parent if the current folder is `practice/`.
    home: Option<PathBuf>,
    packs: Vec<PathBuf>,
    /// The packs that were found on disk.
    opened: Vec<Folder>,
    grammars: Vec<&'static Grammar>,
}

impl Catalogue {
    /// Opens the built-in pack, then the pack in `home`, then `packs`. A problem in a later pack
    /// replaces one with the same id. `grammars` are the languages that a problem's code may be in,
    /// in order of preference.
    pub fn open(
        home: Option<PathBuf>,
        packs: &[PathBuf],
        grammars: Vec<&'static Grammar>,
    ) -> Result<Catalogue> {
        for pack in packs {
            ensure!(pack.is_dir(), "--pack {}: there is no such folder", pack.display());
            let misplaced = ["problem.toml", "cases"].iter().any(|name| pack.join(name).exists());
            ensure!(
                !misplaced || pack.join("problems").is_dir(),
                "--pack {}: this is one problem; a pack is the folder that holds problems/ and solutions/",
                pack.display()
            );
        }
        let mut on_disk = Vec::from_iter(home.clone());
        on_disk.extend_from_slice(packs);
        let mut catalogue = Catalogue {
            listings: BTreeMap::new(),
            home,
            packs: packs.to_vec(),
            opened: Vec::new(),
            grammars,
        };
        catalogue.add(&Folder::Embedded(PathBuf::new()))?;
        let real =
            |pack: &Path| pack.join("problems").canonicalize().ok().filter(|path| path.is_dir());
        for (position, pack) in on_disk.iter().enumerate() {
            // A pack that is named twice would add its cases twice.
            let again = on_disk[position + 1..].iter().any(|later| real(later) == real(pack));
            if real(pack).is_some() && !again {
                catalogue.add(&Folder::of_pack(pack))?;
                catalogue.opened.push(Folder::of_pack(pack));
            }
        }
        Ok(catalogue)
    }

    /// Opens the same packs again, to see folders that have appeared since.
    pub fn reopen(&self) -> Result<Catalogue> {
        self.with_pack(None)
    }

    /// Adds an assignment's pack, if it has one, before the packs that were given with `--pack`.
    pub fn with_pack(&self, pack: Option<&Path>) -> Result<Catalogue> {
        let packs: Vec<PathBuf> =
            pack.map(Path::to_owned).into_iter().chain(self.packs.clone()).collect();
        Catalogue::open(self.home.clone(), &packs, self.grammars.clone())
    }

    /// A catalogue of only the built-in problems and this pack.
    pub fn only(&self, pack: &Path) -> Result<Catalogue> {
        Catalogue::open(None, &[pack.to_owned()], self.grammars.clone())
    }

    /// The packs that were named explicitly. The current folder is not among them.
    pub fn packs(&self) -> &[PathBuf] {
        &self.packs
    }

    /// Whether `kata` comes with a problem of this id, even if a pack replaces it.
    pub fn is_built_in(id: &str) -> bool {
        Folder::Embedded("problems".into()).has(id)
    }

    fn add(&mut self, pack: &Folder) -> Result<(), ProblemError> {
        let problems = pack.join("problems");
        for id in problems.names()? {
            let folder = problems.join(&id);
            if folder.has("problem.toml") {
                self.listings
                    .insert(id, Listing { pack: Some(pack.clone()), folders: vec![folder] });
            } else if folder.has("cases") || folder.is_folder() && self.listings.contains_key(&id) {
                self.listings.entry(id).or_default().folders.push(folder);
            }
        }
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.listings.keys().map(String::as_str)
    }

    /// Loads a problem by its id, alias, LeetCode number or title. If the problem exists but is
    /// broken, the error is a [`ProblemError`].
    pub fn load(&self, name: &str) -> Result<Problem> {
        Ok(self.load_id(&self.id_of(name)?)?)
    }

    /// A hash that changes whenever one of the problem's files on disk does. A long-running command
    /// uses it to tell when to load the problem again.
    pub fn stamp(&self, id: &str) -> blake3::Hash {
        let mut stamp = blake3::Hasher::new();
        let folders = self.opened.iter().flat_map(|pack| {
            ["problems", "solutions"].map(|name| pack.join(name).join(id).label())
        });
        for file in folders.flat_map(|it| WalkDir::new(it).follow_links(true)).flatten() {
            let facts =
                file.path().metadata().ok().map(|it| (it.len(), it.ctime(), it.ctime_nsec()));
            stamp.update(format!("{:?} {facts:?}\n", file.path()).as_bytes());
        }
        stamp.finalize()
    }

    /// Ids are tried first, so that another problem's alias can never hide a problem.
    fn id_of(&self, name: &str) -> Result<String> {
        if self.listings.contains_key(name) {
            return Ok(name.to_owned());
        }
        let (headings, _) = self.headings()?;
        // An exact title beats a loosely spelt id: `N-Queens` is one problem's title, and
        // `n-queens` is another's id.
        if let [(id, _)] = Vec::from_iter(headings.iter().filter(|(_, it)| it.title == name))[..] {
            return Ok(id.clone());
        }
        let mut ids: Vec<&str> = self.ids().filter(|id| same_name(id, name)).collect();
        if ids.is_empty() {
            let known = headings.iter().filter(|(_, heading)| heading.answers_to(name));
            ids.extend(known.map(|(id, _)| id.as_str()));
        }
        if ids.is_empty() {
            let titled = headings.iter().filter(|(_, heading)| same_name(&heading.title, name));
            ids.extend(titled.map(|(id, _)| id.as_str()));
        }
        match ids[..] {
            [id] => Ok(id.to_owned()),
            // This happens only in `grade`, which ignores the current folder's pack since a student
            // may have sent it.
            [] if !name.contains(['/', '.'])
                && Path::new("problems").join(name).join("problem.toml").is_file() =>
            {
                bail!(
                    "there is no problem named {} in the packs that were given; if problems/{name} in this folder is yours, add --pack .",
                    quote(name)
                )
            }
            [] => {
                let aliases = headings.iter().flat_map(|(_, heading)| &heading.aliases);
                // Many titles are just the id with capitals. For those, only the id is suggested.
                let titles = headings.iter().filter(|(id, it)| !same_name(id, &it.title));
                let titles = titles.map(|(_, heading)| &heading.title);
                let names = aliases.chain(titles).map(String::as_str).chain(self.ids());
                let near = suggestion(name, names);
                let stop = if near.is_empty() { "." } else { "" };
                bail!(
                    "there is no problem named {}{near}{stop} `kata list` shows them all",
                    quote(name)
                )
            }
            _ => bail!("{} could be {}; give the id", quote(name), one_of(ids)),
        }
    }

    /// Returns the problems that load, in course order, and the errors of those that do not.
    pub fn load_each<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<Loaded> {
        let (mut problems, mut broken) = (Vec::new(), Vec::new());
        for name in names {
            let id = self.id_of(name)?;
            match self.load_id(&id) {
                Ok(problem) => problems.push(problem),
                Err(error) => broken.push((id, error)),
            }
        }
        problems.sort_by_key(|problem| problem.heading.course_position());
        Ok((problems, broken))
    }

    pub fn load_all(&self) -> Result<Loaded> {
        self.load_each(self.ids())
    }

    /// Like [`Catalogue::load_all`], but returns only ids and headings. Built-in problems are
    /// skimmed, which is quicker. Users' problems are loaded in full, so that their errors are
    /// found.
    pub fn headings(&self) -> Result<Loaded<(String, Heading)>> {
        let (mut headings, mut others) = (Vec::new(), Vec::new());
        for (id, listing) in &self.listings {
            let skimmed = match (&listing.pack, listing.folders.len()) {
                (Some(pack @ Folder::Embedded(_)), 1) => {
                    Heading::skim(&pack.join("problems").join(id))?
                }
                _ => None,
            };
            match skimmed {
                Some(heading) => headings.push((id.clone(), heading)),
                None => others.push(id.as_str()),
            }
        }
        let (problems, broken) = self.load_each(others.into_iter())?;
        headings.extend(problems.into_iter().map(|problem| (problem.id, problem.heading)));
        headings.sort_by_cached_key(|(id, heading)| (heading.course_position(), id.clone()));
        Ok((headings, broken))
    }

    fn load_id(&self, id: &str) -> Result<Problem, ProblemError> {
        let listing = &self.listings[id];
        let Some(pack) = &listing.pack else {
            let near = suggestion(id, self.ids().filter(|other| *other != id));
            let cause =
                format!("these cases belong to no problem, since `{id}` has no problem.toml{near}");
            return Err(ProblemError::new(listing.folders[0].join("cases").place(), cause));
        };
        load::problem(id, pack, &listing.folders, &self.grammars)
    }

    /// Warns of files in the packs' `problems` and `solutions` folders that belong to no problem.
    pub fn unused_files(&self) -> Result<Vec<Warning>, ProblemError> {
        let mut unused = Vec::new();
        for pack in &self.opened {
            let [problems, solutions] = ["problems", "solutions"].map(|name| pack.join(name));
            let defines = |id: &str| problems.join(id).has("problem.toml");
            for id in problems.names()?.iter().filter(|id| !defines(id)) {
                let reason = match self.listings.get(id) {
                    Some(listing) if listing.folders.contains(&problems.join(id)) => continue,
                    Some(_) => "a later pack replaces this problem",
                    None => "a problem is a folder with a problem.toml in it",
                };
                unused.extend(each_file(&problems.join(id), reason, false));
            }
            for id in solutions.names().unwrap_or_default().iter().filter(|id| !defines(id)) {
                let reason = format!("this pack has no problems/{id}/problem.toml");
                unused.extend(each_file(&solutions.join(id), &reason, false));
            }
        }
        Ok(unused)
    }

    /// Fails if part of a `--pack` would be ignored. Grading without a teacher's cases would
    /// silently give wrong marks.
    pub fn ensure_packs_are_used(&self) -> Result<()> {
        let is_defined =
            |id: &&str| self.listings.get(*id).is_some_and(|listing| listing.pack.is_some());
        for pack in &self.packs {
            let problems = Folder::of_pack(pack).join("problems");
            let ids = if problems.is_folder() { problems.names()? } else { Vec::new() };
            ensure!(
                !ids.is_empty(),
                "--pack {}: it holds no problems; a pack is the folder with problems/ID/ in it",
                pack.display()
            );
            for id in ids.iter().filter(|id| problems.join(id).is_folder() || id.ends_with(".toml"))
            {
                let (folder, near) =
                    (problems.join(id), suggestion(id, self.ids().filter(is_defined)));
                ensure!(
                    is_defined(&id.as_str()),
                    "{}: there is no problem with this id, and it has no problem.toml{near}",
                    folder.label()
                );
                let has_cases =
                    folder.join("cases").is_folder() && !folder.join("cases").names()?.is_empty();
                ensure!(
                    folder.has("problem.toml") || has_cases,
                    "{}: it adds nothing; cases belong in a folder cases/ there",
                    folder.label()
                );
            }
        }
        Ok(())
    }

    /// Where new problems go: the last `--pack`, or else the current folder.
    pub fn local_pack(&self) -> &Path {
        self.packs.last().or(self.home.as_ref()).map_or(Path::new(""), PathBuf::as_path)
    }

    /// Where new cases for a problem go: the problem's own folder, or the local pack if the problem
    /// is built in.
    pub fn cases_folder(&self, id: &str) -> PathBuf {
        let pack = match self.listings.get(id).and_then(|listing| listing.pack.as_ref()) {
            Some(Folder::Disk { pack, .. }) => pack,
            _ => self.local_pack(),
        };
        pack.join("problems").join(id).join("cases")
    }
}

#[cfg(test)]
mod tests {
    use super::Catalogue;

    #[test]
    fn skimming_the_built_in_problems_gives_what_loading_them_does() {
        let catalogue = Catalogue::open(None, &[], Vec::new()).unwrap();
        let loaded = catalogue.load_all().unwrap().0.into_iter();
        let expected: Vec<_> = loaded.map(|problem| (problem.id, problem.heading)).collect();
        assert!(!expected.is_empty());
        assert_eq!(catalogue.headings().unwrap().0, expected);
    }
}
