//! A property test, which generates messy downloads and writes their marks to a gradebook. It knows
//! what each student really wrote, so it can check every mark. Judging is faked: a function that
//! returns `"right"` is accepted.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::problem::{Catalogue, Problem, Tier, Verdict};

const ASSIGNED: [(&str, &str); 2] = [("subsets", "subsets"), ("permutations", "permute")];
const NAMES: [&str; 6] =
    ["Ada Quill", "Bo Ng", "Zoë Ürün", "Kim Lee", "Kim Lee", "Dee O'Neil-Ward"];

static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let ids = ["subsets", "permutations", "sudoku"].into_iter();
    Catalogue::open(None, &[], Vec::new()).unwrap().load_each(ids).unwrap().0
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Moodle,
    MoodleTeams,
    Canvas,
    Folders,
}

/// How the second problem was sent. The first is always an ordinary file.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Second {
    OwnFile,
    InTheFirstsFile,
    NotWritten,
    /// In a file or folder that is not judged.
    In(&'static str),
}

#[derive(Clone, Debug)]
struct Sender {
    is_absent: bool,
    is_right: [bool; 2],
    second: Second,
    /// A file that is not part of the assignment.
    extra: Option<&'static str>,
    /// The download, or the folder in one, that the files are in.
    place: &'static str,
    cell: &'static str,
}

fn sender() -> impl Strategy<Value = Sender> {
    let hidden = ["build/b.py", "part2.pdf", "work.rar", "b.txt", "broken.zip"].map(Second::In);
    let second = [&[Second::OwnFile, Second::InTheFirstsFile, Second::NotWritten][..], &hidden];
    (
        prop::bool::weighted(0.15),
        any::<[bool; 2]>(),
        select(second.concat()),
        prop::option::weighted(0.3, select(&["README.md", "sudoku.py"][..])),
        select(&["class", "class", "class/late", "second"][..]),
        select(&["", "", "7.00", "EX", "see me"][..]),
    )
        .prop_map(|(is_absent, is_right, second, extra, place, cell)| Sender {
            is_absent,
            is_right,
            second,
            extra,
            place,
            cell,
        })
}

impl Sender {
    fn files(&self) -> Vec<(&'static str, String)> {
        let [first, second] = [0, 1].map(|at| {
            let result = if self.is_right[at] { "right" } else { "wrong" };
            format!("def {}(nums): return \"{result}\"\n", ASSIGNED[at].1)
        });
        let mut files = match self.second {
            _ if self.is_absent => return Vec::new(),
            Second::OwnFile => vec![("a.py", first), ("b.py", second)],
            Second::InTheFirstsFile => vec![("subsets.py", first + &second)],
            Second::NotWritten => vec![("a.py", first)],
            Second::In(name) => vec![("a.py", first), (name, second)],
        };
        files.extend(self.extra.map(|name| (name, "def solve_sudoku(board): pass".to_owned())));
        files
    }

    fn true_mark(&self) -> f64 {
        let second = self.is_right[1] && self.second != Second::NotWritten;
        100.0 * f64::from(u8::from(self.is_right[0]) + u8::from(second))
    }

    /// Whether the student's files are clear enough that a mark must not be withheld.
    fn is_owed_a_mark(&self) -> bool {
        !self.is_absent
            && match self.second {
                Second::OwnFile | Second::InTheFirstsFile => true,
                Second::NotWritten => self.extra.is_none(),
                Second::In(_) => false,
            }
    }
}

fn id(at: usize) -> usize {
    11 + at
}

/// Each team's id is deliberately the id of another participant, as can happen in Moodle.
fn path(layout: Layout, at: usize, file: (usize, &str)) -> String {
    let (name, id) = (NAMES[at], id(at));
    match layout {
        Layout::Moodle => format!("{name}_{id}_assignsubmission_file_/{}", file.1),
        Layout::MoodleTeams => format!("Team {at}_{}_assignsubmission_file_/{}", id + 1, file.1),
        Layout::Canvas => {
            let (first, last) = name.split_once(' ').unwrap();
            let name = format!("{last}{first}").to_lowercase().replace(['\'', '-'], "");
            format!("{name}_{id}_{}_{}", 900 + 10 * at + file.0, file.1.replace('/', ".rar/"))
        }
        Layout::Folders => format!("{name}/{}", file.1),
    }
}

fn sheet(layout: Layout, senders: &[Sender]) -> String {
    let row = |(at, sender): (usize, &Sender)| {
        let (name, id, cell) = (NAMES[at], id(at), sender.cell);
        match layout {
            Layout::Canvas => format!("{name},{id},{cell}\n"),
            Layout::MoodleTeams => format!("Participant {id},{name},{cell},Team {at}\n"),
            _ => format!("Participant {id},{name},{cell},\n"),
        }
    };
    let header = match layout {
        Layout::Canvas => "Student,ID,Week 3 (42)\n",
        Layout::MoodleTeams => "Identifier,Full name,Grade,Group\n",
        _ => "Identifier,Full name,Grade,Status\n",
    };
    header.to_owned() + &senders.iter().enumerate().map(row).collect::<String>()
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn mark(plan: &GradingPlan<'_>, student: &Student) -> Mark {
    let share = |submission: &Submission| {
        let problem = plan.problems[submission.problem].problem;
        let Work::Code(code) = &submission.work else {
            return plan.share(student, submission, None);
        };
        let right = format!("def {}(nums): return \"right\"", problem.signature.function);
        let is_right = code.source.text.contains(&right);
        let verdict = if is_right { Verdict::Accepted } else { Verdict::WrongAnswer };
        let (message, cases) = (String::new(), Vec::new());
        let grade = Grade { verdict, passed_search: is_right, message, cases, incomplete: None };
        plan.share(student, submission, Some(&Ok(grade)))
    };
    let shares: Vec<Share> = student.submissions.iter().map(share).collect();
    plan.mark(student, &shares).mark
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..crate::value::seeded() })]

    #[test]
    fn a_cell_gets_the_true_mark_or_stays_as_it_was(
        layout in select(&[Layout::Moodle, Layout::MoodleTeams, Layout::Canvas, Layout::Folders][..]),
        mut senders in prop::collection::vec(sender(), NAMES.len()),
        has_lookalikes: bool,
        replace: bool,
    ) {
        senders[0].is_absent = false;
        let desk = tempfile::tempdir().unwrap();
        let paths = ["class", "second"].map(|name| desk.path().join(name));
        paths.iter().for_each(|path| fs::create_dir(path).unwrap());
        for (at, sender) in senders.iter().enumerate() {
            for (number, (name, text)) in sender.files().iter().enumerate() {
                write(&desk.path().join(sender.place).join(path(layout, at, (number, name))), text);
            }
        }
        // These fit Canvas's pattern by chance, with the ids of the first two students.
        for name in ["lab_11_20231234_a.py", "first_12_11_03.py"].iter().filter(|_| has_lookalikes) {
            write(&paths[0].join(name), "def subsets(nums): return \"right\"\ndef permute(nums): return \"right\"");
        }
        let (file, before) = (desk.path().join("sheet.csv"), sheet(layout, &senders));
        write(&file, &before);

        let book = Gradebook::read(&file, None).unwrap();
        let request = Request {
            paths: &paths,
            teachers_files: Vec::new(),
            packs: &[],
            named: ASSIGNED.iter().map(|(id, _)| (id.to_string(), Rules::default())).collect(),
            has_assignment: true,
            gradebook: Some(&book),
            is_one_student: false,
            tier: Tier::Core,
            searches: true,
        };
        let plan = GradingPlan::new(request, &PROBLEMS).unwrap();
        let new = |student: &Student| {
            let (listed, points) = student.listed.zip(mark(&plan, student).points())?;
            Some(NewMark { listed, points, comment: String::new() })
        };
        let (_, copy) = book.write(&Vec::from_iter(plan.students.iter().filter_map(new)), replace).unwrap();

        let after = fs::read_to_string(&file).unwrap();
        for (at, (sender, row)) in senders.iter().zip(after.lines().skip(1)).enumerate() {
            let (cell, right) = (row.split(',').nth(2).unwrap(), format!("{:.2}", sender.true_mark()));
            let is_open = sender.cell.is_empty() || replace && sender.cell != "EX";
            let is_ambiguous = layout == Layout::Folders && NAMES[at] == "Kim Lee";
            if !is_open || sender.is_absent || is_ambiguous {
                prop_assert_eq!(cell, sender.cell, "{}", row);
            } else if sender.is_owed_a_mark() && !(has_lookalikes && at < 2) {
                prop_assert_eq!(cell, right, "{}", row);
            } else {
                prop_assert!(cell == sender.cell || cell == right, "{row}");
            }
        }
        let kept = copy.map(|copy| fs::read_to_string(copy).unwrap());
        prop_assert_eq!(kept, (replace && after != before).then_some(before));
    }
}
