//! Works out from each file's path who sent it. An ordinary file name can fit Canvas's pattern by
//! chance, so such a name is checked against the other names and the gradebook before it is
//! trusted.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::download::{Content, Download, Entry, Skipped, extension};
use super::names::{Sender, SystemName, is_late_folder, is_problem, without_problem};
use super::roster::Roster;
use crate::problem::Problem;
use crate::wording::{quote, squashed};

/// What a file's path says about it.
#[derive(Default)]
pub struct Origin {
    /// None for a file that nobody sent, such as a `.git` folder at the top of a download. Also None
    /// if all the files are known to be one student's.
    pub sender: Option<Sender>,
    /// Its path on the student's own machine, without what the course system or the teacher added.
    pub own_path: String,
    /// The file is not in a student's folder, so only its own name says whose it is.
    pub is_loose: bool,
    pub is_late: bool,
    pub upload: Option<u64>,
}

/// An entry's path, split into the names that may say who sent it.
struct Route<'a> {
    entry: &'a Entry,
    download: usize,
    /// Each part of the path, as (stem, extension). Only a file or a zip has an extension.
    parts: Vec<(String, &'a str)>,
    /// The index of the first part that is not a grouping folder, such as `late/`.
    top: usize,
    /// The names of the folders above the download, followed by its own name unless it is a single
    /// file.
    outer: &'a [String],
}

/// Whether a folder groups several students' work: all the late work, or all the work on one
/// problem.
fn is_grouping(folder: &str, problems: &[Problem]) -> bool {
    is_late_folder(folder) || is_problem(folder, problems)
}

impl<'a> Route<'a> {
    fn new(entry: &'a Entry, download: usize, outer: &'a [String], problems: &[Problem]) -> Self {
        let names: Vec<&str> = entry.path.split('/').collect();
        let part = |(at, name): (usize, &&'a str)| {
            let is_file = at + 1 == names.len() && !entry.content.is_folder();
            let stem = name.rsplit_once('.').filter(|_| is_file || extension(name) == "zip");
            let stem = stem.map_or(*name, |(stem, _)| stem);
            (stem.nfc().collect::<String>(), &name[stem.len()..])
        };
        let parts: Vec<(String, &str)> = names.iter().enumerate().map(part).collect();
        let folders = parts[..parts.len() - 1].iter();
        let top = folders.take_while(|(name, _)| is_grouping(name, problems)).count();
        Route { entry, download, parts, top, outer }
    }

    fn is_file_at(&self, at: usize) -> bool {
        at + 1 == self.parts.len() && !self.entry.content.is_folder()
    }

    /// The folder that part `at` is in.
    fn folder(&self, at: usize) -> (usize, String) {
        (self.download, self.entry.path.split('/').take(at).collect::<Vec<_>>().join("/"))
    }

    /// The origin of a file whose sender is named by part `at`. If `at` is None, a folder above the
    /// download names the sender.
    fn origin(&self, at: Option<usize>, sender: Sender, own_name: &str) -> Origin {
        let below = self.entry.path.split('/').skip(at.map_or(0, |at| at + 1));
        let above = self.parts[..at.unwrap_or(0)].iter().map(|(name, _)| name);
        Origin {
            own_path: match at.filter(|at| self.is_file_at(*at)) {
                Some(at) => format!("{own_name}{}", self.parts[at].1),
                None => below.collect::<Vec<_>>().join("/"),
            },
            is_loose: at.is_some_and(|at| self.is_file_at(at)) && sender.system.is_none(),
            is_late: above.chain(self.outer.last()).any(|name| is_late_folder(name)),
            upload: None,
            sender: Some(sender),
        }
    }

    fn by_system(&self, at: Option<usize>, name: &SystemName, doubt: Option<String>) -> Origin {
        let (id, system) = (name.id.clone(), Some(name.system));
        let sender = Sender { name: name.name.clone(), id, system, doubt };
        let origin = self.origin(at, sender, &name.own_name);
        Origin { is_late: origin.is_late || name.is_late, upload: name.upload, ..origin }
    }

    /// Looks for a Moodle name in the outer folders and the first `above` parts. The outermost one
    /// decides, so a student cannot pose as someone else by naming their own folders.
    fn by_moodle(&self, above: usize) -> Option<Origin> {
        let outer = self.outer.iter().map(|name| (None, name));
        let inner = self.parts.iter().take(above).enumerate().map(|(at, it)| (Some(at), &it.0));
        let (at, name) =
            outer.chain(inner).find_map(|(at, name)| Some((at, SystemName::moodle(name)?)))?;
        Some(self.by_system(at, &name, None))
    }

    /// With a gradebook, the sender is the outermost folder or file that is named for someone in it.
    fn by_plain_name(&self, problems: &[Problem], roster: Option<&Roster>) -> Origin {
        let name_at = |at: usize| without_problem(&self.parts[at].0, problems);
        let is_listed = |name: &String| roster.is_some_and(|it| !it.named(name).is_empty());
        let listed = (self.top..self.parts.len()).find(|at| is_listed(&name_at(*at)));
        if let Some(folder) = self.outer.last().filter(|it| listed.is_none() && is_listed(it)) {
            return self.origin(None, Sender::named(folder.clone()), "");
        }
        let at = listed.unwrap_or(self.top);
        let name = &self.parts[at].0;
        let origin = self.origin(Some(at), Sender::named(name_at(at)), name);
        let is_nobodys = at + 1 == self.parts.len()
            && match self.entry.content {
                Content::Code(_) | Content::TooLarge(_) => false,
                Content::Skipped(Skipped::ToolFolder) => true,
                Content::Skipped(Skipped::EmptyFolder) => is_grouping(name, problems),
                _ => name.is_empty() || name.starts_with('.'),
            };
        Origin { sender: origin.sender.filter(|_| !is_nobodys), ..origin }
    }
}

/// Returns one origin for each entry of each download, in order.
pub fn origins(
    downloads: &[Download],
    problems: &[Problem],
    roster: Option<&Roster>,
) -> Vec<Origin> {
    let outers: Vec<Vec<String>> = downloads.iter().map(outer_names).collect();
    let routes: Vec<Route<'_>> = (downloads.iter().zip(&outers).enumerate())
        .flat_map(|(at, (download, outer))| {
            download.entries.iter().map(move |entry| Route::new(entry, at, outer, problems))
        })
        .collect();
    let readings = canvas_readings(&routes, problems, roster);
    let evidence = Evidence::of(readings.iter().flatten().map(|(_, name)| name), problems, roster);
    let origin = |(route, reading): (&Route<'_>, &Option<(usize, SystemName)>)| {
        let reading = reading.as_ref().map(|(at, name)| (*at, name, evidence.weigh(name)));
        let believed_at = reading.as_ref().filter(|it| it.2 == Reading::Proved).map(|it| it.0);
        if let Some(origin) = route.by_moodle(believed_at.map_or(usize::MAX, |at| at + 1)) {
            return origin;
        }
        let mut origin = match reading {
            Some((at, name, Reading::Proved)) => return route.by_system(Some(at), name, None),
            Some((at, name, Reading::Unconfirmed)) => {
                return route.by_system(Some(at), name, Some(unconfirmed(name)));
            }
            _ => route.by_plain_name(problems, roster),
        };
        if let Some(sender) = &mut origin.sender {
            // The file's name fits Canvas's pattern, but its id is not in the gradebook. If it is
            // from Canvas after all, each file of that student has now become a separate sender,
            // with only part of the work. The doubt keeps those senders from getting marks.
            sender.doubt = (reading.zip(roster).filter(|_| origin.is_loose))
                .filter(|(_, roster)| roster.named(&sender.name).is_empty())
                .map(|((_, name, _), _)| {
                    let id = name.id.as_deref().unwrap_or_default();
                    format!(
                        "the file is named as Canvas names them, but the gradebook has no id {id}"
                    )
                });
            // If `late/ada/subsets.py` is given by itself, the sender is `ada`, not `subsets`.
            if downloads[route.download].is_one_file
                && is_problem(&sender.name, problems)
                && let Some(folder) = route.outer.last()
            {
                sender.name.clone_from(folder);
            }
        }
        origin
    };
    routes.iter().zip(&readings).map(origin).collect()
}

fn unconfirmed(name: &SystemName) -> String {
    format!(
        "the file names look like Canvas's, for {} with the id {}, but nothing confirms that they are all one student's; give --gradebook, or put each student's files in a folder",
        quote(&name.name),
        name.id.as_deref().unwrap_or_default()
    )
}

fn outer_names(download: &Download) -> Vec<String> {
    let path = download.path.canonicalize().unwrap_or_else(|_| download.path.clone());
    let mut names: Vec<String> =
        path.iter().map(|name| name.to_string_lossy().nfc().collect()).collect();
    match names.pop() {
        Some(zip) if extension(&zip) == "zip" => names.push(zip[..zip.len() - 4].to_owned()),
        folder if !download.is_one_file => names.extend(folder),
        _ => {}
    }
    names
}

/// For each route, the part of the path that may be a Canvas name. Below the top of a download,
/// that needs more evidence: a match in the gradebook, or a folder that has such names for several
/// people.
fn canvas_readings(
    routes: &[Route<'_>],
    problems: &[Problem],
    roster: Option<&Roster>,
) -> Vec<Option<(usize, SystemName)>> {
    let all: Vec<Option<(usize, SystemName)>> = (routes.iter())
        .map(|route| {
            let parts = route.parts.iter().enumerate().skip(route.top);
            parts
                .take_while(|(_, (name, _))| SystemName::moodle(name).is_none())
                .find_map(|(at, (name, _))| Some((at, SystemName::canvas(name)?)))
        })
        .collect();
    let mut by_folder: HashMap<(usize, String), Vec<&SystemName>> = HashMap::new();
    for (route, reading) in routes.iter().zip(&all) {
        // An upload number below 100 is more likely a month or a version.
        if let Some((at, name)) = reading.as_ref().filter(|it| it.1.upload.is_none_or(|n| n > 99)) {
            by_folder.entry(route.folder(*at)).or_default().push(name);
        }
    }
    let is_class = |names: &Vec<&SystemName>| {
        Evidence::of(names.iter().copied(), problems, None).has_several_people
    };
    let classes: HashSet<_> = by_folder.iter().filter(|it| is_class(it.1)).map(|it| it.0).collect();
    let believable = |(route, reading): (&Route<'_>, &Option<(usize, SystemName)>)| {
        reading.clone().filter(|(at, name)| {
            *at == route.top
                || name.is_unmistakable
                || is_listed(name, roster)
                || classes.contains(&route.folder(*at))
        })
    };
    routes.iter().zip(&all).map(believable).collect()
}

fn is_listed(name: &SystemName, roster: Option<&Roster>) -> bool {
    roster.zip(name.id.as_ref()).is_some_and(|(it, id)| it.confirms(&name.name, id).is_some())
}

/// Whether a name that fits Canvas's pattern should be read as one from Canvas.
#[derive(PartialEq, Eq)]
enum Reading {
    /// Other evidence confirms it. Or only one file has this id, so even a wrong reading cannot mix
    /// up two students' files.
    Proved,
    /// The name would group several files under one student, and nothing confirms that.
    Unconfirmed,
    Disproved,
}

/// The evidence from all the names that fit Canvas's pattern.
struct Evidence<'a> {
    by_id: HashMap<&'a Option<String>, UnderOneId<'a>>,
    /// There are names of several people, each with a different id.
    has_several_people: bool,
    problems: &'a [Problem],
    roster: Option<&'a Roster>,
}

/// A summary of all the file names that have the same id.
#[derive(Default)]
struct UnderOneId<'a> {
    names: BTreeSet<String>,
    uploads: BTreeSet<Option<u64>>,
    own_names: BTreeSet<&'a str>,
    is_unmistakable: bool,
    is_sent_again: bool,
}

impl<'a> Evidence<'a> {
    fn of(
        names: impl Iterator<Item = &'a SystemName> + Clone,
        problems: &'a [Problem],
        roster: Option<&'a Roster>,
    ) -> Self {
        let mut by_id: HashMap<_, UnderOneId<'a>> = HashMap::new();
        for name in names.clone() {
            let seen = by_id.entry(&name.id).or_default();
            seen.names.insert(squashed(&name.name));
            seen.uploads.insert(name.upload);
            seen.own_names.insert(&name.own_name);
            seen.is_unmistakable |= name.is_unmistakable;
            seen.is_sent_again |= name.is_sent_again;
        }
        let people: HashSet<String> = names
            .filter(|name| by_id[&name.id].names.len() == 1 && name.may_be_a_person(problems))
            .map(|name| squashed(&name.name))
            .collect();
        Evidence { by_id, has_several_people: people.len() > 1, problems, roster }
    }

    fn weigh(&self, name: &SystemName) -> Reading {
        let seen = &self.by_id[&name.id];
        if let Some(roster) = self.roster {
            // A known id is enough here. `Roster::identify` checks later that the name fits it.
            let has_id = name.id.as_ref().is_some_and(|id| roster.has_id(id));
            return if has_id || name.is_unmistakable {
                Reading::Proved
            } else {
                Reading::Disproved
            };
        }
        let is_one_file_sent_again = seen.is_sent_again && seen.own_names.len() == 1;
        if seen.names.len() > 1 {
            Reading::Disproved
        } else if seen.uploads.len() == 1 && seen.own_names.len() == 1
            || seen.is_unmistakable
            || name.may_be_a_person(self.problems)
                && (self.has_several_people || is_one_file_sent_again)
        {
            Reading::Proved
        } else {
            Reading::Unconfirmed
        }
    }
}
