use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};

use super::context::{Context, print, report_broken, warn, warn_of_unused_files};
use super::{Format, Status, parallel};
use crate::disk;
use crate::grading::{
    Class, Download, Gradebook, Grader, Rules, Student, Submission, Work, collect, marks,
    read_assignment,
};
use crate::judge::Search;
use crate::problem::{Problem, Tier, Verdict};
use crate::process::{sandbox, turn_sandbox_off};
use crate::program::Builder;
use crate::report::grades::{self, Results, Row};
use crate::report::{Page, Progress};
use crate::wording::{clip, count};

/// Judge and score a folder of other people's solutions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata grade submissions --problem min-turns\n  kata grade submissions --format html --feedback feedback > grades.html\n  kata grade download.zip --assignment week-3.toml --gradebook grades.csv"
)]
pub struct Grade {
    /// A file or a folder for each student, or a Moodle or Canvas download, zipped or not
    #[arg(value_name = "PATH")]
    folder: PathBuf,
    /// An assigned problem (may be repeated) [default: every one that anybody sent]
    #[arg(long, value_name = "ID")]
    problem: Vec<String>,
    /// The problems, their points and the rules for marking them
    #[arg(long, value_name = "FILE", conflicts_with = "problem")]
    assignment: Option<PathBuf>,
    /// The sheet from Moodle or Canvas, which is the roster and gets the marks written into it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if it has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Look for the line at fault in each failure, to group failures by it; this takes seconds each
    #[arg(long)]
    why: bool,
    /// Write a report for each student to this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// How many submissions to judge at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Also score the challenge cases
    #[arg(long)]
    challenge: bool,
    /// Judge on the stored cases alone
    #[arg(long)]
    no_search: bool,
    /// Run the submissions with limits alone: they can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
}

impl Grade {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        if self.no_sandbox {
            turn_sandbox_off();
        } else if let Err(why) = sandbox() {
            bail!(
                "submissions cannot be confined here: {why}. Pass --no-sandbox to run them all the same"
            );
        }
        context.catalogue.ensure_packs_are_used()?;
        let (problems, broken) = context.catalogue.load_all()?;
        let tier = if self.challenge { Tier::Challenge } else { Tier::Core };
        let assigned = self.assigned(context, &problems, tier)?;
        let gradebook = self
            .gradebook
            .as_ref()
            .map(|path| Gradebook::read(path, self.column.as_deref()))
            .transpose()?;
        let class = self.class(context, &problems, &assigned, gradebook.as_ref())?;
        let graded: BTreeSet<usize> =
            class.submissions.iter().map(|submission| submission.problem).collect();
        graded.iter().for_each(|position| warn_of_unused_files(&problems[*position]));
        let usual = Rules::default();
        let rules_of = |problem: usize| assigned.get(&problem).unwrap_or(&usual);
        let out_of = graded.iter().map(|problem| rules_of(*problem).points).sum();
        let scale = gradebook.as_ref().map(|book| self.scale(book, &class, out_of)).transpose()?;
        if let Some(folder) = &self.feedback {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
        }

        let builder = Builder::new()?;
        let grader = Grader::new(&builder, tier, (!self.no_search).then(Search::default));
        let progress = Progress::bar(class.submissions.len());
        let grade = |submission| {
            let &Submission { ref student, problem, ref work, .. } = submission;
            let (problem, rules) = (&problems[problem], rules_of(problem));
            let code = if let Work::Code(code) = work { Some(code) } else { None };
            let graded = code.map(|code| grader.grade(problem, rules, code));
            let is_wrong = graded.iter().flatten().any(|(grade, _)| {
                ![Verdict::Accepted, Verdict::CompileError, Verdict::BrokenRule]
                    .contains(&grade.verdict)
            });
            let fix =
                code.filter(|_| self.why && is_wrong).and_then(|code| grader.fix(problem, code));
            progress.say(&student.name);
            progress.step();
            Ok(Row::new(submission, (problem, rules), graded, fix.as_ref()))
        };
        let rows = parallel::map_on(self.jobs, &class.submissions, grade, |_| Ok(()))?;
        drop(progress);

        let shares: Vec<_> =
            rows.iter().map(|row| (row.submission, row.rules, row.share())).collect();
        let marks = marks(&shares, |student| gradebook.is_none() || class.has_files(student));
        let is_for_marks = self.assignment.is_some() || gradebook.is_some();
        let results =
            Results { rows: &rows, unplaced: &class.unplaced, marks: &marks, is_for_marks };
        if let Some(folder) = &self.feedback {
            write_feedback(folder, &results)?;
        }
        emit(context, &results)?;
        if let Some(((book, scale), path)) =
            gradebook.as_ref().zip(scale).zip(self.gradebook.as_ref())
        {
            let written = book.write(&marks, scale)?;
            if context.format == Format::Text {
                print(
                    &Page::saying(&format!(
                        "Wrote {} to {}.",
                        count(written, "mark"),
                        path.display()
                    ))
                    .to_string(),
                )?;
            }
        }
        let status = |row: &Row<'_>| match &row.grade {
            Some(Ok(grade)) => Status::of(grade.verdict),
            None => Status::NotAccepted,
            Some(Err(cause)) if matches!(row.submission.work, Work::Unread { .. }) => {
                warn(&format!("{} has no score for {}: {cause}", row.student(), row.problem.id));
                Status::Trouble
            }
            Some(Err(cause)) => {
                warn(&format!("{} was not judged: {cause}", row.path().unwrap_or_default()));
                Status::Trouble
            }
        };
        // A broken problem's files cannot be recognised, which matters unless others were assigned.
        let start = report_broken(if assigned.is_empty() { &broken } else { &[] });
        Ok(rows.iter().map(status).fold(
            if rows.is_empty() { start.max(Status::NotAccepted) } else { start },
            Status::max,
        ))
    }

    /// By their positions among `problems`.
    fn assigned(
        &self,
        context: &Context<'_>,
        problems: &[Problem],
        tier: Tier,
    ) -> Result<BTreeMap<usize, Rules>> {
        let named = |name: &String| Ok((context.catalogue.load(name)?.id, Rules::default()));
        let all = match &self.assignment {
            Some(file) => read_assignment(file, &context.catalogue, tier, !self.no_search)?,
            None => self.problem.iter().map(named).collect::<Result<_>>()?,
        };
        let placed = |(id, rules): (String, Rules)| {
            let position = problems.iter().position(|problem| problem.id == id);
            Ok((position.context("the problem changed while it was being read")?, rules))
        };
        all.into_iter().map(placed).collect()
    }

    fn class(
        &self,
        context: &Context<'_>,
        problems: &[Problem],
        assigned: &BTreeMap<usize, Rules>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Class> {
        // Gradescope hands over one student's files at a time.
        let owner = (context.format == Format::Gradescope).then_some("student");
        let own = [&self.feedback, &self.assignment, &self.gradebook].map(Option::as_deref);
        let files = Download { is_one_student: owner.is_some() }
            .read(&self.folder, &own.into_iter().flatten().collect::<Vec<_>>())?;
        ensure!(owner.is_some() || !files.is_empty(), "{} is empty", self.folder.display());
        let assigned: Vec<usize> = assigned.keys().copied().collect();
        Ok(collect(files, problems, &assigned, owner, gradebook.map_or(&[], |book| &book.roster)))
    }

    /// What to multiply marks by for the gradebook. It is checked here, before anything is judged.
    fn scale(&self, book: &Gradebook, class: &Class, out_of: f64) -> Result<f64> {
        let mut senders: Vec<&Student> = class
            .submissions
            .iter()
            .map(|it| &it.student)
            .filter(|it| class.has_files(it))
            .collect();
        senders.dedup();
        ensure!(
            senders.iter().any(|student| book.has(student)),
            "no file in {} has an id that is in the gradebook; both must come from one assignment, and a Canvas download must not be anonymous",
            self.folder.display()
        );
        for student in senders.iter().filter(|student| !book.has(student)) {
            warn(&format!("{} is not in the gradebook, so that mark is not written", student.name));
        }
        let Some(maximum) = book.maximum.filter(|maximum| (maximum - out_of).abs() > 0.005) else {
            return Ok(1.0);
        };
        if self.assignment.is_none() {
            warn(&format!(
                "the gradebook is out of {maximum}, so marks out of {out_of} are scaled to that"
            ));
            return Ok(maximum / out_of);
        }
        let difference = format!(
            "the assignment's points add up to {out_of}, but the gradebook is out of {maximum}"
        );
        ensure!(out_of < maximum, "{difference}");
        warn(&format!("{difference}; the points are written as they are"));
        Ok(1.0)
    }
}

fn emit(context: &Context<'_>, results: &Results<'_>) -> Result<()> {
    let Results { rows, unplaced, .. } = results;
    match context.format {
        Format::Text | Format::Json => {
            context.emit(|| grades::table(results), || grades::json(results))
        }
        Format::Csv => print(&grades::csv(rows, unplaced)?),
        Format::Junit => print(&grades::junit(rows, unplaced)?),
        Format::Html => print(&grades::html(results)?),
        // Without results, Gradescope reports a failed run and not a mark of 0.
        Format::Gradescope if rows.iter().any(|row| row.score().is_none()) => Ok(()),
        Format::Gradescope => print(&format!("{}\n", grades::gradescope(results))),
    }
}

fn write_feedback(folder: &Path, results: &Results<'_>) -> Result<()> {
    let mut taken = HashSet::new();
    for (rows, mark) in results
        .rows
        .chunk_by(|a, b| a.submission.student == b.submission.student)
        .zip(results.marks)
    {
        let id = mark
            .student
            .id
            .as_ref()
            .filter(|id| results.is_for_marks && !mark.student.name.contains(*id));
        let name = clip(&mark.student.name, 50)
            + &id.map(|id| format!("_{}", clip(id, 30))).unwrap_or_default();
        let mut name = name.replace(|c: char| !c.is_alphanumeric() && !" ()_-".contains(c), "_");
        // Some file systems do not tell capitals from small letters.
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        let total = mark
            .points()
            .filter(|_| results.is_for_marks)
            .map(|points| format!("Mark: {points} of {}\n\n", mark.out_of));
        let path = folder.join(name + ".txt");
        disk::replace(&path, total.unwrap_or_default() + &grades::feedback(rows, results.unplaced))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
