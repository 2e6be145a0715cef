//! The students in a gradebook, and the matching of a file's sender to one of them.

use std::collections::{BTreeSet, HashMap};

use super::names::{Sender, System, could_be, describe_task, spellings, words};
use crate::wording::{count, quote};

#[derive(Clone)]
pub struct Listed {
    pub name: String,
    pub id: String,
    /// The word before their number, such as `Participant`. With anonymous marking, Moodle uses it
    /// in folder names in place of the student's name.
    pub identifier: Option<String>,
    /// The sheet has a column of names, and `name` is from there.
    pub has_name: bool,
    pub team: Option<String>,
}

impl Listed {
    pub fn named(name: &str, id: &str) -> Listed {
        let (name, id) = (name.to_owned(), id.to_owned());
        Listed { name, id, identifier: None, has_name: true, team: None }
    }
}

/// Students are identified by their index in `students`.
#[derive(Default)]
pub struct Roster {
    pub students: Vec<Listed>,
    by_id: HashMap<String, usize>,
    by_name: HashMap<String, Vec<usize>>,
    by_team: HashMap<String, Vec<usize>>,
}

pub enum Identity {
    ById(usize),
    ByName(usize),
    Team(Vec<usize>),
    /// The files may be from one of `candidates`. `reason` is written to go inside a sentence.
    Unproved {
        reason: String,
        candidates: Vec<usize>,
    },
    NotListed,
}

/// Every way to drop some words from one end of a name, as (words kept, words dropped).
fn splits(words: &[String]) -> impl Iterator<Item = (&[String], &[String])> {
    (1..words.len()).flat_map(|dropped| {
        [words.split_at(words.len() - dropped), (&words[dropped..], &words[..dropped])]
    })
}

impl Roster {
    pub fn new(students: Vec<Listed>) -> Roster {
        let mut roster = Roster::default();
        for (at, student) in students.iter().enumerate() {
            roster.by_id.insert(student.id.clone(), at);
            for spelling in spellings(&student.name) {
                roster.by_name.entry(spelling).or_default().push(at);
            }
            if let Some(team) = &student.team {
                roster.by_team.entry(words(team).concat()).or_default().push(at);
            }
        }
        Roster { students, ..roster }
    }

    /// Every student with this name. It may also include their id, as in `Wei Li (102)`, or words
    /// about the task, as in `Hal Ito hw3`.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let exact = self.named_exactly(name);
        if !exact.is_empty() {
            return exact;
        }
        let with_extra_words = |(part, rest): (&[String], &[String])| {
            let mut found = self.named_exactly(&part.join(" "));
            found.retain(|at| describe_task(rest) || *rest == [self.students[*at].id.as_str()]);
            (!found.is_empty()).then_some(found)
        };
        splits(&words(name)).find_map(with_extra_words).unwrap_or_default()
    }

    fn named_exactly(&self, name: &str) -> Vec<usize> {
        let spellings = spellings(name);
        let all = spellings.iter().filter_map(|it| self.by_name.get(it));
        Vec::from_iter(BTreeSet::from_iter(all.flatten().copied()))
    }

    /// The students that a name suggests without proving it: it starts or ends with their name, or
    /// contains their id.
    pub fn hinted_at(&self, name: &str) -> Vec<usize> {
        let words = words(name);
        let by_name = splits(&words).flat_map(|(part, _)| self.named_exactly(&part.join(" ")));
        // A number of one or two digits is more likely a week or a version than an id.
        let by_id = words.iter().filter(|word| word.len() > 2).filter_map(|it| self.by_id.get(it));
        Vec::from_iter(BTreeSet::from_iter(by_name.chain(by_id.copied())))
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// The student with this id, provided that the name fits too.
    pub fn confirms(&self, name: &str, id: &str) -> Option<usize> {
        self.by_id.get(id).copied().filter(|at| {
            let listed = &self.students[*at];
            let mut names = listed.identifier.iter().chain(listed.has_name.then_some(&listed.name));
            !listed.has_name && listed.team.is_none() || names.any(|it| could_be(name, it))
        })
    }

    pub fn identify(&self, sender: &Sender) -> Identity {
        let name = &sender.name;
        // Teams are tried first. A team's folder has the group's id, which may also be some
        // participant's id.
        if sender.system != Some(System::Canvas)
            && let Some(members) = self.by_team.get(&words(name).concat())
        {
            return self.team(name, members);
        }
        let Some(id) = &sender.id else {
            return match &self.named(name)[..] {
                [] => Identity::NotListed,
                [only] => Identity::ByName(*only),
                several => Identity::Unproved {
                    reason: format!(
                        "{} have this name, and nothing says which of them sent the files",
                        count(several.len(), "student")
                    ),
                    candidates: several.to_vec(),
                },
            };
        };
        match (self.confirms(name, id), self.by_id.get(id)) {
            (Some(at), _) => Identity::ById(at),
            (None, Some(at)) => Identity::Unproved {
                reason: format!(
                    "in the gradebook the id {id} is {}, and not {}{}",
                    quote(&self.students[*at].name),
                    quote(name),
                    match sender.system {
                        Some(System::Moodle) if self.by_team.is_empty() =>
                            "; for teams, the worksheet needs its `Group` column",
                        _ => "",
                    }
                ),
                candidates: vec![*at],
            },
            (None, None) => Identity::NotListed,
        }
    }

    /// The members of the team with this name. Moodle drops some characters from folder names, so
    /// teams such as `A/B` and `A:B` cannot be told apart.
    fn team(&self, name: &str, members: &[usize]) -> Identity {
        let team = |at: &usize| &self.students[*at].team;
        let exact: Vec<usize> =
            members.iter().copied().filter(|at| team(at).as_deref() == Some(name)).collect();
        match members.iter().all(|at| team(at) == team(&members[0])) {
            true => Identity::Team(members.to_vec()),
            false if !exact.is_empty() => Identity::Team(exact),
            false => Identity::Unproved {
                reason: "several groups in the gradebook have a name like this".to_owned(),
                candidates: members.to_vec(),
            },
        }
    }
}
