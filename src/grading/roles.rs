//! Decides what each of one student's files is: a solution to some problems, a test, a helper or
//! something else.

use std::collections::{HashMap, HashSet};

use super::own_files::{
    Name, answers_to, answers_to_any, asked_for, asked_for_transitively, body_of,
};
use super::sent::Sent;
use crate::problem::Problem;

/// The problems that a file is judged on, or why it is not judged.
pub type Role = Result<Vec<usize>, NotASolution>;

pub enum NotASolution {
    Test,
    Helper,
    /// It is named for a problem, but that problem's function is in another file.
    LacksFunction,
    /// It is not code, or nothing shows which problem it is for. The string is the reason.
    Unrecognised(String),
}

impl NotASolution {
    /// Worded to follow the file's name.
    pub fn reason(self) -> String {
        match self {
            NotASolution::Test => "is a test".to_owned(),
            NotASolution::Helper => "is a helper".to_owned(),
            NotASolution::LacksFunction => {
                "does not define the problem's function, and another file does".to_owned()
            }
            NotASolution::Unrecognised(reason) => reason,
        }
    }
}

/// `is_named` says whether the teacher named the `assigned` problems.
pub fn roles(
    files: &[&Sent],
    problems: &[Problem],
    assigned: &[usize],
    is_named: bool,
) -> Vec<Role> {
    let defined = definitions(files, problems, assigned);
    let solved_by = |is_counted: &dyn Fn(&Sent) -> bool| -> HashSet<usize> {
        let counted = files.iter().zip(&defined).filter(|(file, _)| is_counted(file));
        counted.flat_map(|(_, problems)| problems).copied().collect()
    };
    let solved = solved_by(&|file| !file.is_named_as_test());
    let solved_outside_headers = solved_by(&|file| !file.is_named_as_test() && !file.is_header());

    let solutions = (0..files.len()).filter(|at| !defined[*at].is_empty());
    let used_by_solutions = asked_for_transitively(files, solutions.collect());

    let role = |(file, defined): (&&Sent, &Vec<usize>)| {
        // A test or a header may also have the function, but is judged only if no better file has
        // it.
        let mut tried = defined.clone();
        tried.retain(|problem| match (file.is_named_as_test(), file.is_header()) {
            (_, true) => !solved_outside_headers.contains(problem),
            (true, _) => !solved.contains(problem),
            _ => true,
        });
        match &file.problem {
            Err(reason) if file.source().is_none() => {
                Err(NotASolution::Unrecognised(reason.clone()))
            }
            _ if !tried.is_empty() => Ok(tried),
            _ if file.is_named_as_test() => Err(NotASolution::Test),
            _ if file.is_header() || answers_to_any(file, &used_by_solutions) => {
                Err(NotASolution::Helper)
            }
            Ok(problem) if solved.contains(problem) => Err(NotASolution::LacksFunction),
            named => named.clone().map(|problem| vec![problem]).map_err(NotASolution::Unrecognised),
        }
    };
    let mut roles: Vec<Role> = files.iter().zip(&defined).map(role).collect();

    // If a problem still has no solution, try a file that only mentions its function. If it is the
    // only assigned problem, also try any unrecognised file that is not a helper. Building the file
    // then shows whether it really is a solution.
    let not_tests = files.iter().filter(|file| !file.is_named_as_test());
    let used: HashSet<Name> = not_tests.flat_map(|file| asked_for(file)).collect();
    for problem in assigned {
        if roles.iter().flatten().any(|tried| tried.contains(problem)) {
            continue;
        }
        for (file, role) in files.iter().zip(&mut roles).filter(|(it, _)| it.source().is_some()) {
            let is_only_choice = is_named && assigned.len() == 1 && !answers_to_any(file, &used);
            match role {
                Ok(tried) if file.clues.mentions(*problem) => tried.push(*problem),
                Err(NotASolution::Unrecognised(_))
                    if is_only_choice || file.clues.mentions(*problem) =>
                {
                    *role = Ok(vec![*problem]);
                }
                _ => {}
            }
        }
    }
    roles
}

/// For each file, the problems whose function it has. A function declared in `maze.h` counts for
/// `maze.cpp`, if there is such a file.
fn definitions(files: &[&Sent], problems: &[Problem], assigned: &[usize]) -> Vec<Vec<usize>> {
    let own = |file: &Sent| file.defined(problems, assigned);
    let bodies: HashSet<Name> = files.iter().flat_map(|file| answers_to(file)).collect();
    let headers = files.iter().filter(|file| file.is_header());
    let declared: HashMap<Name, Vec<usize>> =
        headers.map(|header| (body_of(header), own(header))).collect();
    let defined = |file: &&Sent| match own(file) {
        _ if file.is_header() && bodies.contains(&body_of(file)) => Vec::new(),
        none if none.is_empty() => {
            answers_to(file).iter().find_map(|name| declared.get(name)).cloned().unwrap_or(none)
        }
        own => own,
    };
    files.iter().map(defined).collect()
}
