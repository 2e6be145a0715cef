//! Sorts the downloaded files by student and by problem. Every file either becomes a submission, or
//! is listed with the reason why not.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;

use super::download::{Content, Download, Skipped, extension};
use super::own_files::OwnFiles;
use super::people::{Owners, Person, people};
use super::roles::{NotASolution, roles};
use super::senders::{Origin, origins};
use super::sent::Sent;
use crate::problem::{Problem, Source};
use crate::wording::{quote, same_name, squashed};

/// File types that `kata` cannot judge, but that may well contain a student's solution.
const DOCUMENTS: [&str; 9] = ["jar", "html", "htm", "pdf", "doc", "docx", "odt", "cs", "kt"];

pub struct Class {
    /// Sorted by name.
    pub students: Vec<Student>,
    /// The files that belong to no student.
    pub strays: Vec<Unplaced>,
    /// The indices of the assigned problems, in course order. If the teacher named none, these are
    /// all the problems that anyone sent.
    pub problems: Vec<usize>,
}

pub struct Student {
    /// It includes the id if another student has the same name.
    pub name: String,
    /// Their id in the course system, such as Moodle or Canvas.
    pub id: Option<String>,
    /// Their position in the gradebook's roster.
    pub listed: Option<usize>,
    /// They are in the gradebook, but sent no files.
    pub is_absent: bool,
    /// A sentence for each match of files to this student that did not use an id, for the teacher
    /// to check.
    pub matches: Vec<String>,
    /// Why their files may not be theirs. It is worded as a clause, to go inside a sentence.
    pub doubt: Option<String>,
    /// At least one for each problem, in course order.
    pub submissions: Vec<Submission>,
    pub unplaced: Vec<Unplaced>,
    /// For each problem, something that they sent which was not judged but may be a solution to it.
    pub unjudged: Vec<Option<Unjudged>>,
}

/// A file or function that was not judged, and could change a mark. `reason` names it, and goes
/// inside a sentence, as in "work.rar is an archive; unpack it first".
pub struct Unjudged {
    pub reason: String,
    pub suspicion: Suspicion,
}

/// Says when an unjudged file makes `kata` withhold a student's mark. The variants go from the least
/// suspicious file to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    /// Any file, such as a PDF. It matters only if the student has no solution to the problem.
    IfLacking,
    /// Code whose functions have other names. It also matters if their solution earns 0, as an
    /// untouched stub does.
    IfZero,
    /// Probably another attempt, which may be better, or a helper that their solution needs. It
    /// matters unless they already have full marks.
    UnlessFull,
}

pub struct Submission {
    /// An index into [`Class::problems`].
    pub problem: usize,
    pub work: Work,
    pub is_late: bool,
}

pub enum Work {
    Missing,
    /// The student sent no solution that could be read, but did send this file.
    Unread {
        path: String,
        reason: String,
    },
    Code(Code),
}

pub struct Code {
    pub path: String,
    /// Its label is the student's own file name with no folders, since a long path would crowd out
    /// a message.
    pub source: Source,
    pub is_too_large: bool,
    /// False if the file is judged only because of its name, or because there is no other.
    pub has_function: bool,
    /// The student's other files that it needs.
    pub own_files: Vec<Source>,
    /// Canvas's upload number. Later uploads have higher numbers.
    pub upload: Option<u64>,
    pub modified: u64,
    pub download: usize,
}

#[derive(Serialize)]
pub struct Unplaced {
    pub student: Option<String>,
    pub path: String,
    pub reason: String,
}

impl Work {
    pub fn path(&self) -> Option<&str> {
        match self {
            Work::Missing => None,
            Work::Unread { path, .. } => Some(path),
            Work::Code(code) => Some(&code.path),
        }
    }
}

impl Class {
    /// `named` holds the indices of the problems that the teacher named, and may be empty.
    pub fn of(
        downloads: Vec<Download>,
        problems: &[Problem],
        named: &[usize],
        owners: Owners<'_>,
    ) -> Class {
        let mut files = files(downloads, problems, named, owners);
        let (people, strays) = people(&mut files, problems, owners);
        let assigned = match named {
            [] => problems_sent(&people, &files, problems),
            _ => BTreeSet::from_iter(named.iter().copied()).into_iter().collect(),
        };
        let sorter = Sorter { problems, assigned: &assigned, is_named: !named.is_empty() };
        let mut students: Vec<Student> =
            people.into_iter().map(|person| sorter.student(person, &files)).collect();
        students.sort_by_cached_key(|it| {
            (deunicode::deunicode(&it.name).to_lowercase(), it.name.clone())
        });
        let stray = |at: usize| Unplaced {
            student: None,
            path: files[at].path.clone(),
            reason: files[at].problem.clone().err().unwrap_or_default(),
        };
        Class { students, strays: strays.into_iter().map(stray).collect(), problems: assigned }
    }
}

fn files(
    downloads: Vec<Download>,
    problems: &[Problem],
    named: &[usize],
    owners: Owners<'_>,
) -> Vec<Sent> {
    let origins = match owners {
        Owners::Class(roster) => origins(&downloads, problems, roster),
        Owners::One => (downloads.iter().flat_map(|it| &it.entries))
            .map(|entry| Origin { own_path: entry.path.clone(), ..Origin::default() })
            .collect(),
    };
    let are_several = downloads.len() > 1;
    let entries = downloads.into_iter().enumerate().flat_map(|(at, download)| {
        download.entries.into_iter().map(move |entry| {
            let path = match (are_several, download.is_one_file) {
                (false, _) => entry.path.clone(),
                (true, true) => download.path.display().to_string(),
                (true, false) => download.path.join(&entry.path).display().to_string(),
            };
            (path, at, entry)
        })
    });
    let sent = |((path, at, entry), origin)| Sent::new(path, at, entry, origin, problems, named);
    entries.zip(origins).map(sent).collect()
}

fn problems_sent(people: &[Person], files: &[Sent], problems: &[Problem]) -> Vec<usize> {
    let mut sent = BTreeSet::new();
    for person in people {
        let theirs: Vec<&Sent> = person.files.iter().map(|at| &files[*at]).collect();
        sent.extend(roles(&theirs, problems, &[], false).into_iter().flatten().flatten());
        // A file that defines two problems' functions, and is named for neither, counts for both.
        let unrecognised = theirs.iter().filter(|it| it.problem.is_err() && !it.is_named_as_test());
        sent.extend(unrecognised.flat_map(|file| file.clues.solved(problems)));
    }
    sent.into_iter().collect()
}

struct Sorter<'a> {
    problems: &'a [Problem],
    assigned: &'a [usize],
    /// The teacher named the assigned problems.
    is_named: bool,
}

impl Sorter<'_> {
    fn student(&self, person: Person, files: &[Sent]) -> Student {
        let theirs: Vec<&Sent> = person.files.iter().map(|at| &files[*at]).collect();
        let roles = roles(&theirs, self.problems, self.assigned, self.is_named);
        let own_files = OwnFiles::new(&theirs);
        let (mut submissions, mut leftovers) = (Vec::new(), Vec::new());
        let (mut helper_paths, mut downloads_by_content) = (HashSet::new(), HashMap::new());
        for (file, role) in theirs.iter().copied().zip(roles) {
            let tried = role.iter().flatten();
            let tried: Vec<usize> =
                tried.filter_map(|it| self.assigned.binary_search(it).ok()).collect();
            let Some(source) = file.source().filter(|_| !tried.is_empty()) else {
                let unassigned = |tried: Vec<usize>| {
                    format!("is for {}, which is not assigned", self.problems[tried[0]].id)
                };
                leftovers.push((file, role.map_or_else(NotASolution::reason, unassigned)));
                continue;
            };
            let (helpers, own_files): (Vec<&Sent>, Vec<Source>) =
                own_files.needed_by(file).into_iter().unzip();
            helper_paths.extend(helpers.iter().map(|helper| &helper.path));
            // Skip the file if an earlier download had it too, with the same helpers. A second
            // download of a class repeats most of the first.
            let texts: Vec<&str> =
                [file].iter().chain(&helpers).filter_map(|it| Some(&*it.source()?.text)).collect();
            let first = downloads_by_content.entry((&file.origin.own_path, texts));
            if *first.or_insert(file.download) != file.download {
                continue;
            }
            submissions.extend(tried.into_iter().map(|problem| Submission {
                problem,
                is_late: file.origin.is_late,
                work: Work::Code(Code {
                    source: source.clone(),
                    path: file.path.clone(),
                    is_too_large: matches!(file.content, Content::TooLarge(_)),
                    has_function: file.clues.has_function(self.problems, self.assigned[problem]),
                    own_files: own_files.clone(),
                    upload: file.origin.upload,
                    modified: file.modified,
                    download: file.download,
                }),
            }));
        }
        let tried: HashSet<usize> = submissions.iter().map(|it| it.problem).collect();
        let lacking = (0..self.assigned.len()).filter(|problem| !tried.contains(problem));
        submissions
            .extend(lacking.map(|problem| self.lacking(problem, &leftovers, tried.is_empty())));
        submissions.sort_by_key(|submission| submission.problem);

        let is_empty = |file: &Sent| {
            matches!(file.content, Content::Skipped(Skipped::EmptyFolder | Skipped::EmptyZip))
        };
        let mut not_judged: Vec<&(&Sent, String)> = leftovers
            .iter()
            .filter(|(file, _)| !is_empty(file) && !helper_paths.contains(&file.path))
            .collect();
        not_judged.sort_by_key(|(file, _)| unlikeliness(file));
        let unjudged = |problem: &usize| match person.possible_files.first() {
            Some(at) => {
                let (path, name) = (&files[*at].path, quote(&person.name));
                let reason =
                    format!("{path} may be theirs too; if it is, put it in a folder named {name}");
                Some(Unjudged { reason, suspicion: Suspicion::UnlessFull })
            }
            None => self.unjudged(*problem, &not_judged, &theirs),
        };
        let unplaced = |(file, reason): &(&Sent, String)| Unplaced {
            student: Some(person.name.clone()),
            path: file.path.clone(),
            reason: reason.clone(),
        };
        Student {
            is_absent: person.listed.is_some() && theirs.is_empty(),
            unjudged: self.assigned.iter().map(unjudged).collect(),
            unplaced: leftovers.iter().map(unplaced).collect(),
            submissions,
            name: person.name,
            id: person.id,
            listed: person.listed,
            matches: person.matches,
            doubt: person.doubt,
        }
    }

    /// Finds the most suspicious of the student's unjudged `files`. If there are none, it looks in
    /// `all` their files for a function whose name is close to the problem's.
    fn unjudged(
        &self,
        problem: usize,
        files: &[&(&Sent, String)],
        all: &[&Sent],
    ) -> Option<Unjudged> {
        let suspicion = |file: &Sent| match file.content {
            Content::Unreadable(_) => Suspicion::UnlessFull,
            _ if !file.may_be_misnamed_solution(self.problems) => Suspicion::IfLacking,
            _ if file.clues.named == Some(problem) => Suspicion::UnlessFull,
            _ => Suspicion::IfZero,
        };
        if let Some((file, reason)) = files.iter().min_by_key(|(file, _)| Reverse(suspicion(file)))
        {
            let reason = format!("{} {reason}", file.path);
            return Some(Unjudged { reason, suspicion: suspicion(file) });
        }
        let Problem { id, signature, .. } = &self.problems[problem];
        let is_near = |name: &&String| {
            let is_taken = |at: &usize| same_name(&self.problems[*at].signature.function, name);
            let holds = |wanted: &String| squashed(name).contains(&squashed(wanted));
            let is_typo =
                |wanted: &String| strsim::osa_distance(&squashed(name), &squashed(wanted)) < 2;
            !self.assigned.iter().any(is_taken)
                && [id, &signature.function].into_iter().any(|it| holds(it) || is_typo(it))
        };
        // A file that has the real function is judged on that, whatever else it defines.
        let mut others =
            all.iter().filter(|file| !file.clues.mentions(problem) && file.problem != Ok(problem));
        others.find_map(|file| {
            let name = quote(file.functions.iter().find(is_near)?);
            let reason = format!(
                "{} has a function {name}, which may be the solution under another name",
                file.path
            );
            Some(Unjudged { reason, suspicion: Suspicion::IfLacking })
        })
    }

    /// The submission for a problem that the student has no solution to. `leftovers` are their files
    /// that were not judged, one of which may hold it.
    fn lacking(
        &self,
        problem: usize,
        leftovers: &[(&Sent, String)],
        has_no_solutions: bool,
    ) -> Submission {
        let may_hold_it = |(file, _): &&(&Sent, String)| match file.content {
            Content::Unreadable(_) => true,
            Content::Other => {
                has_no_solutions
                    || file.clues.named == Some(self.assigned[problem])
                    || DOCUMENTS.contains(&&*extension(&file.path))
            }
            Content::Skipped(Skipped::ToolFolder | Skipped::Link) => has_no_solutions,
            _ => false,
        };
        let unread =
            leftovers.iter().filter(may_hold_it).min_by_key(|(file, _)| unlikeliness(file));
        Submission {
            problem,
            work: unread.map_or(Work::Missing, |(file, reason)| Work::Unread {
                path: file.path.clone(),
                reason: reason.clone(),
            }),
            is_late: unread.is_some_and(|(file, _)| file.origin.is_late),
        }
    }
}

/// A sort key that puts first the unjudged file that most likely holds a solution, so that messages
/// name that one.
fn unlikeliness(file: &Sent) -> (bool, u8) {
    let rank = match file.content {
        Content::Unreadable(_) => 0,
        Content::Code(_) | Content::TooLarge(_) if !file.is_named_as_test() => 1,
        Content::Other if DOCUMENTS.contains(&&*extension(&file.path)) => 2,
        Content::Skipped(_) => 3,
        _ => 4,
    };
    (file.stem().starts_with('.'), rank)
}
