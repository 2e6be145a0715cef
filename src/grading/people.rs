//! Turns the senders that the paths name into students. It matches them with the gradebook's rows,
//! gives a team's files to each member, and merges the same student across downloads.

use std::collections::{HashMap, HashSet};

use super::download::{Content, Skipped};
use super::names::Sender;
use super::own_files::{Name, answers_to_any, asked_for};
use super::roster::{Identity, Listed, Roster};
use super::sent::Sent;
use crate::problem::Problem;
use crate::wording::quote;

/// Whose files the downloads hold.
#[derive(Clone, Copy)]
pub enum Owners<'a> {
    /// Many students, named by the files' paths. Everyone on the roster is a student, even if they
    /// sent nothing.
    Class(Option<&'a Roster>),
    /// A single student, as on Gradescope.
    One,
}

/// A student whose files are not yet sorted by problem. Files are indices into the list of all
/// files. The other fields are as in `Student`.
#[derive(Default)]
pub struct Person {
    pub name: String,
    pub id: Option<String>,
    pub listed: Option<usize>,
    pub matches: Vec<String>,
    pub doubt: Option<String>,
    pub files: Vec<usize>,
    /// Files that may be theirs, but cannot be proved to be.
    pub possible_files: Vec<usize>,
}

/// Returns the students, and the files that belong to no student.
pub fn people(
    files: &mut [Sent],
    problems: &[Problem],
    owners: Owners<'_>,
) -> (Vec<Person>, Vec<usize>) {
    let gradebook = match owners {
        Owners::Class(roster) => roster,
        Owners::One => {
            let (name, files) = ("student".to_owned(), (0..files.len()).collect());
            return (vec![Person { name, files, ..Person::default() }], Vec::new());
        }
    };
    settle_loose_helpers(files, problems);
    let (senders, mut strays, documents) = by_sender(files);
    // Without a gradebook, the senders that a course system names are used as the roster. A folder
    // such as `late/Ada Lovelace/` is then merged with the one that Moodle made for that student.
    let roster = match gradebook {
        Some(roster) => roster,
        None => &Roster::new(senders.iter().filter_map(listed).collect()),
    };
    let mut people: Vec<Person> = (roster.students.iter().enumerate())
        .map(|(at, student)| Person {
            name: student.name.clone(),
            id: Some(student.id.clone()),
            listed: gradebook.map(|_| at),
            ..Person::default()
        })
        .collect();
    let (mut rows, mut teams, mut sent_by_name) = (0.., Vec::new(), HashMap::new());
    for (sender, theirs) in senders {
        let identity = match &sender.id {
            // Without a gradebook, the roster is exactly the senders with an id, in this order.
            Some(_) if gradebook.is_none() => Identity::ById(rows.next().unwrap_or_default()),
            _ => roster.identify(&sender),
        };
        let (matched, how) = match identity {
            Identity::ById(at) => {
                people[at].name.clone_from(&sender.name);
                (vec![at], None)
            }
            Identity::ByName(at) => {
                sent_by_name.insert(at, theirs[0]);
                (vec![at], Some("by name"))
            }
            Identity::Team(members) => {
                teams.push(members.clone());
                (members, Some("by the gradebook's group"))
            }
            unmatched => {
                let (doubt, candidates) = match unmatched {
                    Identity::Unproved { reason, candidates } => (Some(reason), candidates),
                    _ if sender.id.is_some() => (None, Vec::new()),
                    _ => (None, roster.hinted_at(&sender.name)),
                };
                candidates.iter().for_each(|at| people[*at].possible_files.push(theirs[0]));
                let Sender { name, id, doubt: own_doubt, .. } = sender;
                let doubt = own_doubt.or(doubt);
                people.push(Person { name, id, doubt, files: theirs, ..Person::default() });
                continue;
            }
        };
        for at in matched {
            let person = &mut people[at];
            person.files.extend(&theirs);
            person.doubt = person.doubt.take().or(sender.doubt.clone());
            person
                .matches
                .extend(how.map(|how| format!("{} was matched {how}", quote(&sender.name))));
        }
    }
    // A file that one member of a team sent under their own name may be meant for the whole team.
    for members in teams {
        for (sender, file) in members.iter().filter_map(|at| sent_by_name.get_key_value(at)) {
            members
                .iter()
                .filter(|at| *at != sender)
                .for_each(|at| people[*at].possible_files.push(*file));
        }
    }
    strays.extend(give_out_documents(documents, files, &mut people));
    people.iter_mut().for_each(|person| person.files.sort_unstable());
    strays.sort_unstable();
    tell_namesakes_apart(&mut people);
    (people, strays)
}

fn listed((sender, _): &(Sender, Vec<usize>)) -> Option<Listed> {
    Some(Listed::named(&sender.name, sender.id.as_ref()?))
}

type BySender = Vec<(Sender, Vec<usize>)>;

/// Returns the files grouped by sender, the files with no sender, and the documents that are not in
/// a student's folder. The documents are kept apart so that a `README.md` at the top of a download
/// does not create a student called README.
fn by_sender(files: &[Sent]) -> (BySender, Vec<usize>, Vec<usize>) {
    let (mut senders, mut positions): (BySender, _) = (Vec::new(), HashMap::new());
    let (mut strays, mut documents) = (Vec::new(), Vec::new());
    for (at, file) in files.iter().enumerate() {
        let is_document = matches!(
            file.content,
            Content::Other | Content::Skipped(Skipped::Link | Skipped::NotAFile)
        );
        match &file.origin.sender {
            None => strays.push(at),
            Some(_) if file.origin.is_loose && is_document => documents.push(at),
            Some(sender) => {
                let position = *positions.entry(sender).or_insert_with(|| {
                    senders.push((sender.clone(), Vec::new()));
                    senders.len() - 1
                });
                senders[position].1.push(at);
            }
        }
    }
    (senders, strays, documents)
}

/// Gives loose documents such as `ada.pdf` and `ada_part2.txt` to the student Ada, if there is
/// exactly one. Returns the documents that are left.
fn give_out_documents(
    mut documents: Vec<usize>,
    files: &[Sent],
    people: &mut [Person],
) -> Vec<usize> {
    if documents.is_empty() {
        return documents;
    }
    let everyone = Roster::new(people.iter().map(|it| Listed::named(&it.name, "")).collect());
    documents.retain(|file| {
        let name = files[*file].origin.sender.as_ref().map_or("", |sender| &sender.name);
        let named = Some(everyone.named(name)).filter(|it| !it.is_empty());
        let owners = named.unwrap_or_else(|| everyone.hinted_at(name));
        match owners[..] {
            [only] => people[only].files.push(*file),
            _ => owners.iter().for_each(|at| people[*at].possible_files.push(*file)),
        }
        owners.len() != 1
    });
    documents
}

fn tell_namesakes_apart(people: &mut [Person]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    people.iter().for_each(|person| *counts.entry(person.name.clone()).or_default() += 1);
    for person in people.iter_mut().filter(|person| counts[&person.name] > 1) {
        if let Some(id) = &person.id {
            person.name = format!("{} ({id})", person.name);
        }
    }
}

/// Keeps a test or helper at the top of a download from being taken for a student. `ada_helpers.py`
/// goes to `ada` if that student's solution imports `helpers`. Otherwise such a file belongs to
/// nobody.
fn settle_loose_helpers(files: &mut [Sent], problems: &[Problem]) {
    let is_solution = |file: &Sent| {
        let has_function = !file.defined(problems, &[]).is_empty();
        !file.is_header() && (has_function || file.clues.solved(problems).next().is_some())
    };
    let loose = (0..files.len()).filter(|at| files[*at].origin.is_loose);
    let (solutions, doubtful): (Vec<usize>, Vec<usize>) =
        loose.filter(|at| files[*at].source().is_some()).partition(|at| is_solution(&files[*at]));
    let mut asked: HashSet<Name> = HashSet::new();
    let mut modules: HashMap<String, Vec<String>> = HashMap::new();
    for solution in solutions.iter().map(|at| &files[*at]) {
        asked.extend(asked_for(solution));
        let imported = solution.imports.iter().map(|it| it.module.trim_start_matches("./").into());
        let name = solution.origin.sender.as_ref().map(|it| it.name.clone()).unwrap_or_default();
        modules.entry(name).or_default().extend(imported);
    }
    for file in doubtful {
        let file = &mut files[file];
        let path = file.origin.own_path.clone();
        let mut splits =
            path.match_indices(['_', '-']).map(|(at, _)| (&path[..at], &path[at + 1..]));
        let is_imported = |(name, rest): &(&str, &str)| {
            modules.get(*name).is_some_and(|modules| modules.iter().any(|it| rest.starts_with(it)))
        };
        if let Some((name, rest)) = splits.find(is_imported) {
            file.origin.sender = Some(Sender::named(name.to_owned()));
            rest.clone_into(&mut file.origin.own_path);
        } else if file.is_named_as_test()
            || file.is_named_as_helper()
            || answers_to_any(file, &asked)
        {
            file.origin.sender = None;
            file.problem =
                Err("is a test or a helper, and its name does not say which student sent it"
                    .to_owned());
        }
    }
}
