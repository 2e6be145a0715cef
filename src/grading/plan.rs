//! The first step of grading: works out who sent what, for which problem, and what it is judged
//! against. A mistake that would make every mark wrong is an error here, before anything is judged
//! or written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::assignment::Rules;
use super::class::{Class, Student, Unplaced};
use super::download::Download;
use super::gradebook::Gradebook;
use super::marks::{Marking, to_hundredths};
use super::people::Owners;
use crate::judge::why_no_inputs;
use crate::problem::{Case, Problem, Tier};
use crate::wording::{all_of, quote};

pub struct Request<'a> {
    pub paths: &'a [PathBuf],
    /// The teacher's own files and folders, which may lie among the students'.
    pub teachers_files: Vec<PathBuf>,
    pub packs: &'a [PathBuf],
    /// The id and the rules of each problem that the teacher named.
    pub named: Vec<(String, Rules)>,
    /// The points come from an assignment file, and so are never scaled.
    pub has_assignment: bool,
    pub gradebook: Option<&'a Gradebook>,
    /// All the files belong to one student, as on Gradescope.
    pub is_one_student: bool,
    pub tier: Tier,
    pub searches: bool,
}

pub struct GradingPlan<'p> {
    /// In course order. A submission's `problem` is an index into this.
    pub problems: Vec<Assigned<'p>>,
    pub students: Vec<Student>,
    /// The files that belong to no student.
    pub strays: Vec<Unplaced>,
    pub marking: Marking,
    /// Sentences for the teacher.
    pub warnings: Vec<String>,
}

/// A problem, with the rules and cases that its submissions are judged by.
pub struct Assigned<'p> {
    pub problem: &'p Problem,
    pub rules: Rules,
    pub cases: Vec<&'p Case>,
    /// Why no generated inputs are tried, such as "--no-search was given".
    pub no_search: Option<String>,
}

impl<'p> GradingPlan<'p> {
    /// `problems` are all the known problems, not only the assigned ones.
    pub fn new(mut request: Request<'_>, problems: &'p [Problem]) -> Result<Self> {
        let position = |(id, _): &(String, Rules)| {
            let position = problems.iter().position(|problem| problem.id == *id);
            position.context("the problem changed while it was being read")
        };
        let named: Vec<usize> = request.named.iter().map(position).collect::<Result<_>>()?;
        let owners = match request.is_one_student {
            true => Owners::One,
            false => Owners::Class(request.gradebook.map(|book| &book.roster)),
        };
        let class = Class::of(request.downloads()?, problems, &named, owners);
        let assigned: Vec<Assigned<'p>> =
            class.problems.iter().map(|at| request.assign(&problems[*at])).collect();

        let mut warnings = Vec::new();
        for assigned in &assigned {
            let has_share = assigned.rules.search_share.is_some_and(|share| share > 0.0);
            if let Some(why) = assigned.no_search.as_ref().filter(|_| has_share) {
                let id = &assigned.problem.id;
                bail!(
                    "{id}: the assignment gives points for `search`, but there is no search, since {why}"
                );
            }
            warnings.extend(assigned.ensure_hidden_cases_count(&request)?);
        }
        let sent = all_of(assigned.iter().map(|it| &it.problem.id));
        let unnamed = (named.is_empty() && assigned.len() != 1).then(|| match assigned.len() {
            0 => "no file is for a problem that kata knows; name one with --problem".to_owned(),
            _ => format!(
                "the files are for {sent}, and nothing says which were assigned; name them with --problem or --assignment"
            ),
        });
        if let Some(why) = &unnamed {
            let needs_marks = request.gradebook.is_some() || request.is_one_student;
            ensure!(!needs_marks, "there can be no marks, since {why}");
        }
        let total = to_hundredths(assigned.iter().map(|it| it.rules.points).sum());
        let mut scale = 1.0;
        if let Some(book) = request.gradebook {
            ensure_someone_is_listed(&class.students, request.paths)?;
            scale = request.scale(book, total, &mut warnings)?;
        }
        let marking = Marking {
            is_wanted: request.has_assignment || request.gradebook.is_some(),
            are_problems_named: !named.is_empty(),
            why_none: unnamed,
            scale,
            out_of: to_hundredths(total * scale),
        };
        let Class { students, strays, .. } = class;
        Ok(GradingPlan { problems: assigned, students, strays, marking, warnings })
    }

    /// All the files that were not judged, whoever sent them, sorted by path.
    pub fn unplaced(&self) -> Vec<&Unplaced> {
        let theirs = self.students.iter().flat_map(|student| &student.unplaced);
        let mut all: Vec<&Unplaced> = theirs.chain(&self.strays).collect();
        all.sort_by_key(|file| Path::new(&file.path));
        all
    }
}

fn ensure_someone_is_listed(students: &[Student], paths: &[PathBuf]) -> Result<()> {
    let senders = || students.iter().filter(|student| !student.is_absent);
    if senders().any(|student| student.listed.is_some()) {
        return Ok(());
    }
    let example = senders().find_map(|it| Some(format!("{}: {}", it.name, it.doubt.as_ref()?)));
    bail!(
        "no file in {} has an id or a name that is in the gradebook; both must come from one assignment, and a Canvas download must not be anonymous{}",
        all_of(paths.iter().map(|path| path.display())),
        example.map(|example| format!("\n{example}")).unwrap_or_default()
    )
}

impl Request<'_> {
    fn downloads(&self) -> Result<Vec<Download>> {
        // Packs are skipped. One inside the class's folder would otherwise be taken for a student
        // who sent the reference solver.
        let in_packs = (self.packs.iter())
            .flat_map(|pack| [pack.clone(), pack.join("problems"), pack.join("solutions")]);
        let skipped: Vec<PathBuf> = self.teachers_files.iter().cloned().chain(in_packs).collect();
        let read = |path: &PathBuf| Download::read(path, &skipped, self.is_one_student);
        let downloads: Vec<Download> = self.paths.iter().map(read).collect::<Result<_>>()?;
        ensure!(
            self.is_one_student || downloads.iter().any(|it| !it.entries.is_empty()),
            "{} is empty",
            self.paths[0].display()
        );
        Ok(downloads)
    }

    fn assign<'p>(&mut self, problem: &'p Problem) -> Assigned<'p> {
        let named = self.named.iter().position(|(id, _)| *id == problem.id);
        let rules = named.map(|at| self.named.swap_remove(at).1).unwrap_or_default();
        let is_scored =
            |case: &&Case| case.tier <= self.tier && !rules.ungrouped.contains(&case.name);
        let turned_off = (!self.searches).then(|| "--no-search was given".to_owned());
        Assigned {
            problem,
            cases: problem.cases.iter().filter(is_scored).collect(),
            no_search: turned_off.or_else(|| why_no_inputs(problem)),
            rules,
        }
    }

    /// The factor by which points are multiplied to fit the gradebook.
    fn scale(&self, book: &Gradebook, total: f64, warnings: &mut Vec<String>) -> Result<f64> {
        ensure!(total > 0.0, "the assignment's points add up to 0, so every mark would be 0");
        if book.maximum.is_none() && !self.has_assignment {
            warnings
                .push(format!("the gradebook states no maximum, so the marks are out of {total}"));
        }
        let Some(maximum) = book.maximum.filter(|maximum| (maximum - total).abs() > 0.005) else {
            return Ok(1.0);
        };
        if !self.has_assignment {
            warnings.push(format!(
                "the gradebook is out of {maximum}, so marks out of {total} are scaled to that"
            ));
            return Ok(maximum / total);
        }
        let difference = format!(
            "the assignment's points add up to {total}, but the gradebook is out of {maximum}"
        );
        ensure!(total < maximum, "{difference}");
        warnings.push(format!("{difference}; the points are written as they are"));
        Ok(1.0)
    }
}

impl Assigned<'_> {
    /// Fails if some hidden cases of the problem would be left out of the marks. Returns a warning
    /// for each subfolder of the current folder that looks like a pack which the teacher forgot to
    /// pass.
    fn ensure_hidden_cases_count(&self, request: &Request<'_>) -> Result<Vec<String>> {
        let (problem, id) = (self.problem, &self.problem.id);
        if let Some(case) = problem.cases.iter().find(|it| it.hidden && it.tier > request.tier) {
            bail!(
                "{}: the hidden case {} would not count, since it is a challenge case; pass --challenge, or change its tier",
                case.place,
                quote(&case.name)
            );
        }
        let loaded: Vec<PathBuf> = problem.packs().flatten().flat_map(fs::canonicalize).collect();
        for pack in request.packs {
            let Some(file) = problem.unloaded_hidden_cases(pack) else { continue };
            let why = match problem.packs().next().flatten() {
                Some(later) if !pack.canonicalize().is_ok_and(|it| loaded.contains(&it)) => {
                    format!(
                        "the pack {} replaces that problem; grade without that pack",
                        later.display()
                    )
                }
                _ => format!("cases are read only from the files directly in problems/{id}/cases"),
            };
            bail!("{}: these hidden cases of {id} would not count, since {why}", file.display());
        }
        // `grade` never uses the current folder's pack unless told to, since a student may have
        // sent it.
        let levels = std::env::current_dir().map_or(1, |here| here.ancestors().count());
        for up in 0..levels {
            let pack: PathBuf = if up == 0 { ".".into() } else { vec![".."; up].iter().collect() };
            if let Some(file) = problem.unloaded_hidden_cases(&pack) {
                bail!(
                    "{}: these hidden cases of {id} would not count, since `grade` uses only the packs that it is given; if they are yours, add --pack {}",
                    file.display(),
                    pack.display()
                );
            }
        }
        let beside = fs::read_dir(".").into_iter().flatten().flatten();
        let forgotten = beside.filter_map(|entry| {
            let pack = PathBuf::from(entry.file_name());
            problem.unloaded_hidden_cases(&pack)?;
            Some(format!(
                "{0} has hidden cases of {id}, which do not count without --pack {0}",
                pack.display()
            ))
        });
        Ok(forgotten.collect())
    }
}
