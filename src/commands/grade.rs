use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::context::{Context, print, report_broken, warn, warn_of_unused_files};
use super::{Format, Status, parallel, settings};
use crate::grading::{
    Assignment, FeedbackFolder, Gradebook, Grader, GradingPlan, NewMark, Request, Rules,
    Submission, Work,
};
use crate::problem::{Catalogue, Tier, Verdict};
use crate::process::Sandbox;
use crate::program::Builder;
use crate::report::Progress;
use crate::report::grades::{self, Card, ResultRow, Results};

/// Judge and score a folder of other people's solutions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kata grade submissions --problem min-turns\n  kata grade submissions --format html --feedback feedback > grades.html\n  kata grade download.zip late --assignment week-3.toml --gradebook grades.csv"
)]
pub struct Grade {
    /// Moodle or Canvas downloads, folders with a file or a folder for each student, or single files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// An assigned problem (may be repeated) [default: every problem that has a submission]
    #[arg(long, value_name = "ID")]
    problem: Vec<String>,
    /// A TOML file with the problems, their points and the marking rules
    #[arg(long, value_name = "FILE", conflicts_with = "problem")]
    assignment: Option<PathBuf>,
    /// A CSV export from Moodle or Canvas: kata reads the students from it and writes the marks
    /// into it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if it has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Overwrite marks and comments that are already in the gradebook, after making a copy of it
    #[arg(long, requires = "gradebook")]
    replace: bool,
    /// Find the line at fault in each failure, and group failures by cause (takes seconds for each)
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
    /// Run only the stored cases, and no generated inputs
    #[arg(long)]
    no_search: bool,
    /// Run without the sandbox: a submission can then do anything that you can
    #[arg(long)]
    no_sandbox: bool,
}

impl Grade {
    pub fn run(&self, context: &Context<'_>) -> Result<Status> {
        let sandbox = if self.no_sandbox {
            Sandbox::off("--no-sandbox was given")
        } else {
            settings::sandbox()
        };
        if let (false, Err(why)) = (self.no_sandbox, &sandbox.state) {
            bail!(
                "submissions cannot be sandboxed here: {why}. Pass --no-sandbox to run them anyway"
            );
        }
        let (assignment, catalogue) = context.with_assignment(self.assignment.as_deref())?;
        let (problems, broken) = catalogue.load_all()?;
        let read = |path: &PathBuf| Gradebook::read(path, self.column.as_deref());
        let gradebook = self.gradebook.as_ref().map(read).transpose()?;
        let request = self.request(context, &catalogue, assignment.as_ref(), gradebook.as_ref())?;
        let plan = GradingPlan::new(request, &problems)?;
        plan.problems.iter().for_each(|assigned| warn_of_unused_files(assigned.problem));
        plan.warnings.iter().for_each(|warning| warn(warning));
        let feedback = self.feedback.as_deref().map(FeedbackFolder::create).transpose()?;

        let builder = Builder::new(settings::cache()?, sandbox);
        let mut results = Results::new(&plan, self.judge(&plan, &builder)?);

        // The gradebook goes first, since feedback states a mark only if the gradebook has it too.
        if let Some(book) = &gradebook {
            self.enter_marks(book, &mut results)?;
        }
        if let Some(folder) = feedback {
            let reports = results.cards.iter().map(|card| {
                (
                    card.student,
                    (!card.student.is_absent).then(|| grades::feedback(card, &plan.marking)),
                )
            });
            let copies = folder.write(&builder.cache, reports, plan.marking.is_wanted)?;
            results.copies.extend(copies);
        }
        emit(context, &results)?;
        // Submissions for a broken problem cannot be recognised. That is an error only if the
        // teacher did not name the problems.
        let broken = if plan.marking.are_problems_named { &[][..] } else { &broken };
        Ok(status(&results).max(report_broken(broken)))
    }

    fn request<'a>(
        &'a self,
        context: &Context<'_>,
        catalogue: &'a Catalogue,
        assignment: Option<&Assignment>,
        gradebook: Option<&'a Gradebook>,
    ) -> Result<Request<'a>> {
        let tier = if self.challenge { Tier::Challenge } else { Tier::Core };
        let with_usual_rules = |name: &String| Ok((catalogue.load(name)?.id, Rules::default()));
        let teachers_files = [&self.feedback, &self.assignment, &self.gradebook];
        Ok(Request {
            paths: &self.paths,
            teachers_files: teachers_files.into_iter().flatten().cloned().collect(),
            packs: catalogue.packs(),
            named: match assignment {
                Some(assignment) => assignment.problems(catalogue, tier)?,
                None => self.problem.iter().map(with_usual_rules).collect::<Result<_>>()?,
            },
            has_assignment: assignment.is_some(),
            gradebook,
            // Gradescope hands over one student's files at a time.
            is_one_student: context.format == Format::Gradescope,
            tier,
            searches: !self.no_search,
        })
    }

    fn judge<'a>(
        &self,
        plan: &'a GradingPlan<'a>,
        builder: &'a Builder,
    ) -> Result<Vec<ResultRow<'a>>> {
        let submissions: Vec<_> = (plan.students.iter())
            .flat_map(|student| student.submissions.iter().map(move |it| (student, it)))
            .collect();
        let (grader, progress) = (Grader::new(builder), Progress::bar(submissions.len()));
        let row = |&(student, submission): &(&'a _, &'a _)| {
            let Submission { problem, work, .. } = submission;
            let assigned = &plan.problems[*problem];
            let code = if let Work::Code(code) = work { Some(code) } else { None };
            let graded = code.map(|code| grader.grade(assigned, code));
            let is_wrong = graded.iter().flatten().any(|(grade, _)| {
                ![Verdict::Accepted, Verdict::CompileError, Verdict::BrokenRule]
                    .contains(&grade.verdict)
            });
            let finding = (code.filter(|_| self.why && is_wrong))
                .and_then(|code| grader.finding(assigned.problem, code));
            let row = ResultRow::new(plan, (student, submission), graded, finding.as_ref());
            progress.say(&row.student.name);
            progress.step();
            Ok(row)
        };
        parallel::map_on(self.jobs, &submissions, row, |_| Ok(()))
    }

    fn enter_marks(&self, book: &Gradebook, results: &mut Results<'_>) -> Result<()> {
        let with_mark = results.cards.iter_mut().filter_map(|card| {
            let (listed, points) = card.student.listed.zip(card.mark.points())?;
            Some((NewMark { listed, points, comment: grades::comment(card) }, card))
        });
        let (marks, cards): (Vec<NewMark>, Vec<&mut Card<'_>>) = with_mark.unzip();
        let (entered, copy) = book.write(&marks, self.replace)?;
        cards.into_iter().zip(entered).for_each(|(card, entered)| card.entered = Some(entered));
        results.copies.extend(copy);
        results.gradebook = Some(book.path.clone());
        Ok(())
    }
}

fn emit(context: &Context<'_>, results: &Results<'_>) -> Result<()> {
    if context.format != Format::Text {
        let _ = write!(io::stderr(), "{}", grades::aside(results));
    }
    match context.format {
        Format::Text | Format::Json => {
            context.emit(|| grades::table(results), || grades::json(results))
        }
        Format::Csv => print(grades::csv(results)?),
        Format::Junit => print(grades::junit(results)?),
        Format::Html => print(grades::html(results)?),
        Format::Gradescope => {
            grades::gradescope(results).map_or(Ok(()), |it| print(format!("{it}\n")))
        }
    }
}

fn status(results: &Results<'_>) -> Status {
    let of_row = |row: &ResultRow<'_>| match &row.grade {
        Some(Ok(grade)) if grade.incomplete.is_none() => Status::of(grade.verdict),
        Some(_) => Status::Trouble,
        None => Status::NotAccepted,
    };
    // A withheld mark is an error, unless the teacher named no problems and asked for no marks. Such
    // runs often meet stray files, so only doubt about whose the files are counts then.
    let marking = &results.plan.marking;
    let is_mark_owed = |card: &Card<'_>| {
        card.mark.why_withheld().is_some()
            && (marking.are_problems_named || marking.is_wanted || card.student.doubt.is_some())
    };
    match results.cards.iter().any(is_mark_owed) {
        true => Status::Trouble,
        false => results.rows().map(of_row).max().unwrap_or(Status::NotAccepted),
    }
}
