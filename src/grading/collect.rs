//! Sorts a download into submissions. Every file is placed, or listed with the reason it was not.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::download::{Content, Entry};
use super::own_files;
use super::sent::Sent;
use crate::problem::{Problem, Source, infer};

/// A student who sent one of these may well have put a solution in it.
const CONTAINERS: [&str; 19] = [
    "zip", "ipynb", "tar", "gz", "tgz", "7z", "rar", "jar", "html", "htm", "pdf", "doc", "docx",
    "odt", "c", "cs", "go", "kt", "ts",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// With the id, if another student has the same name.
    pub name: String,
    /// The course system's.
    pub id: Option<String>,
}

pub struct Submission {
    pub student: Student,
    /// Its position among the problems.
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
    pub source: Source,
    pub is_too_large: bool,
    /// The student's other files that it needs.
    pub own_files: Vec<Source>,
    /// A later file has a greater one.
    pub sent_at: (Option<u64>, u64),
}

#[derive(Serialize)]
pub struct Unplaced {
    pub student: Option<String>,
    pub path: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Class {
    /// By student, and then in course order.
    pub submissions: Vec<Submission>,
    pub unplaced: Vec<Unplaced>,
}

impl Work {
    pub fn path(&self) -> Option<&str> {
        match self {
            Work::Missing => None,
            Work::Unread { path, .. } => Some(path),
            Work::Code(code) => Some(&code.source.label),
        }
    }
}

/// With nothing `assigned`, every problem that anybody sent is. With `owner`, all the files are that
/// one student's. Those on the `roster` are students even if they sent nothing.
pub fn collect(
    entries: Vec<Entry>,
    problems: &[Problem],
    assigned: &[usize],
    owner: Option<&str>,
    roster: &[Student],
) -> Class {
    let mut files: Vec<Sent> =
        entries.into_iter().map(|entry| Sent::new(entry, problems, assigned, owner)).collect();
    settle_loose_helpers(&mut files);
    // By id, or without one by name.
    let mut by_student: BTreeMap<_, (&str, Vec<&Sent>)> = BTreeMap::new();
    let mut class = Class::default();
    for file in &files {
        match &file.sender {
            Some(sender) => {
                let key =
                    (sender.id.as_deref(), if sender.id.is_some() { "" } else { &*sender.name });
                by_student.entry(key).or_insert((&sender.name, Vec::new())).1.push(file);
            }
            None => class.unplaced.push(unplaced(
                file,
                None,
                file.problem.clone().err().unwrap_or_default(),
            )),
        }
    }
    let known = roster.iter().map(|student| ((student.id.as_deref(), ""), &*student.name));
    for (key, name) in known.chain(owner.map(|name| ((None, name), name))) {
        by_student.entry(key).or_insert((name, Vec::new()));
    }

    let only = if let [only] = BTreeSet::from_iter(assigned).into_iter().collect::<Vec<_>>()[..] {
        Some(*only)
    } else {
        None
    };
    let roles: Vec<Vec<Result<usize, String>>> =
        by_student.values().map(|(_, files)| roles(files, only)).collect();
    let sent = roles.iter().flatten().flatten().copied();
    let assigned: BTreeSet<usize> =
        if assigned.is_empty() { sent.collect() } else { assigned.iter().copied().collect() };
    for (((id, _), (name, files)), roles) in by_student.iter().zip(roles) {
        let has_namesake = by_student.values().filter(|(other, _)| other == name).count() > 1;
        let name =
            id.filter(|_| has_namesake).map_or(name.to_string(), |id| format!("{name} ({id})"));
        class.add(&Student { name, id: id.map(str::to_owned) }, files, roles, problems, &assigned);
    }
    class.submissions.sort_by_cached_key(|Submission { student, problem, .. }| {
        (deunicode::deunicode(&student.name).to_lowercase(), student.name.clone(), *problem)
    });
    class.unplaced.sort_by(|one, other| std::path::Path::new(&one.path).cmp(other.path.as_ref()));
    class
}

fn unplaced(file: &Sent, student: Option<&Student>, reason: String) -> Unplaced {
    Unplaced { student: student.map(|it| it.name.clone()), path: file.entry.path.clone(), reason }
}

/// A test or helper at the top of a download is not a student. It is a student's if its name starts with
/// theirs, as `ada_helpers.py` does, and otherwise nobody's.
fn settle_loose_helpers(files: &mut [Sent]) {
    let is_doubtful = |file: &Sent| {
        file.is_loose && file.source().is_some() && (!file.defines_function || file.is_header())
    };
    for at in 0..files.len() {
        if !is_doubtful(&files[at]) {
            continue;
        }
        let (file, solutions) =
            (&files[at], || files.iter().filter(|other| other.is_loose && !is_doubtful(other)));
        let prefixed = solutions().find_map(|other| {
            let rest = file
                .own_path
                .strip_prefix(&other.sender.as_ref()?.name)?
                .strip_prefix(['_', '-'])?;
            let is_used = other
                .imports
                .iter()
                .any(|import| rest.starts_with(import.module.trim_start_matches("./")));
            is_used.then(|| (other.sender.clone(), rest.to_owned()))
        });
        let is_used = solutions().any(|other| own_files::uses(other, file));
        if let Some((sender, own_path)) = prefixed {
            (files[at].sender, files[at].own_path) = (sender, own_path);
        } else if is_used || file.is_named_as_test() || file.is_named_as_helper() {
            (files[at].sender, files[at].problem) =
                (None, Err("is a test or a helper, and its name does not say whose".to_owned()));
        }
    }
}

/// For each of one student's files, the problem that it is a solution to, or else why it is none.
fn roles(files: &[&Sent], only_assigned: Option<usize>) -> Vec<Result<usize, String>> {
    // A header that declares the function is a solution only if no other file goes with it.
    let has_body = |header: &Sent| {
        files.iter().any(|other| !other.is_header() && own_files::uses(header, other))
    };
    let declared_for = |file: &Sent| {
        let mut headers = files
            .iter()
            .filter(|it| it.is_header() && it.defines_function && own_files::uses(it, file));
        headers.next().filter(|_| !file.is_header()).and_then(|header| header.problem.clone().ok())
    };
    let defined = |file: &Sent| match file.problem.clone().ok().filter(|_| file.defines_function) {
        Some(_) if file.is_header() && has_body(file) => None,
        own => own.or_else(|| declared_for(file)),
    };
    let is_solved_elsewhere = |file: &Sent, problem: usize| {
        let is_better =
            |other: &Sent| !(other.is_named_as_test() || file.is_header() && other.is_header());
        files.iter().any(|other| {
            other.entry.path != file.entry.path
                && is_better(other)
                && defined(other) == Some(problem)
        })
    };
    let role = |file: &&Sent| {
        let is_helper =
            files.iter().any(|user| own_files::uses(user, file) && defined(user).is_some())
                || file.is_header();
        match (defined(file), &file.problem) {
            _ if file.source().is_none() => file.problem.clone(),
            (Some(problem), _)
                if !(file.is_named_as_test() || file.is_header())
                    || !is_solved_elsewhere(file, problem) =>
            {
                Ok(problem)
            }
            _ if file.is_named_as_test() => Err("is a test".to_owned()),
            _ if is_helper => Err("is a helper".to_owned()),
            (_, Ok(problem)) if is_solved_elsewhere(file, *problem) => {
                Err("does not define the problem's function, and another file does".to_owned())
            }
            (_, named) => named.clone(),
        }
    };
    let mut roles: Vec<Result<usize, String>> = files.iter().map(role).collect();
    // A file that shows no sign of any problem is still the student's try, if they have no other.
    if let Some(only) = only_assigned.filter(|only| !roles.contains(&Ok(*only))) {
        for (file, role) in files.iter().zip(&mut roles) {
            let is_used =
                files.iter().any(|user| !user.is_named_as_test() && own_files::uses(user, file));
            if file.source().is_some() && file.problem.is_err() && *role == file.problem && !is_used
            {
                *role = Ok(only);
            }
        }
    }
    roles
}

impl Class {
    pub fn has_files(&self, student: &Student) -> bool {
        let mut sent =
            self.submissions.iter().filter(|it| it.work.path().is_some()).map(|it| &it.student);
        sent.any(|sender| sender == student)
            || self.unplaced.iter().any(|file| file.student.as_ref() == Some(&student.name))
    }

    fn add(
        &mut self,
        student: &Student,
        files: &[&Sent],
        roles: Vec<Result<usize, String>>,
        problems: &[Problem],
        assigned: &BTreeSet<usize>,
    ) {
        let is_late = |file: &Sent| file.sender.as_ref().is_some_and(|sender| sender.is_late);
        let mut lacking = assigned.clone();
        for (file, role) in files.iter().zip(&roles) {
            let reason = match (role, file.source()) {
                (Ok(problem), Some(source)) if assigned.contains(problem) => {
                    let work = Work::Code(Code {
                        source: source.clone(),
                        is_too_large: matches!(file.entry.content, Content::TooLarge(_)),
                        own_files: own_files::needed_by(file, files),
                        sent_at: (
                            file.sender.as_ref().and_then(|sender| sender.upload),
                            file.entry.modified,
                        ),
                    });
                    self.submissions.push(Submission {
                        student: student.clone(),
                        problem: *problem,
                        work,
                        is_late: is_late(file),
                    });
                    lacking.remove(problem);
                    continue;
                }
                (Ok(problem), _) => {
                    format!("is for {}, which is not assigned", problems[*problem].id)
                }
                (Err(reason), _) => reason.clone(),
            };
            self.unplaced.push(unplaced(file, Some(student), reason));
        }
        // Such a file may be a better try, or the helper without which a try fails.
        if files.iter().any(|file| file.entry.is_unread_code()) {
            lacking.clone_from(assigned);
        }
        let has_solution = roles.iter().any(Result::is_ok);
        for problem in lacking {
            let may_hold_it = |file: &&&Sent| {
                let extension =
                    file.entry.path.rsplit('.').next().unwrap_or_default().to_lowercase();
                let is_named_for_it = infer(problems, &file.own_path, None, &[]) == Ok(problem);
                matches!(file.entry.content, Content::Unread(_))
                    && (!has_solution
                        || is_named_for_it
                        || file.entry.is_unread_code()
                        || CONTAINERS.contains(&&*extension))
            };
            let unread = files.iter().find(may_hold_it);
            let work = unread.map_or(Work::Missing, |file| Work::Unread {
                path: file.entry.path.clone(),
                reason: file.problem.clone().err().unwrap_or_default(),
            });
            self.submissions.push(Submission {
                student: student.clone(),
                problem,
                work,
                is_late: unread.is_some_and(|file| is_late(file)),
            });
        }
    }
}
