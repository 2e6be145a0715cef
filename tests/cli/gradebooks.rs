//! What `kata grade` writes to a gradebook and to the folder of feedback, and what it leaves alone.

use std::fs;

use crate::certain_marks::{BOTH, TRIPLE, WRONG, class};
use crate::grade::{RIGHT, document, fields, grade};
use crate::support::{Desk, Run};

fn fill(desk: &Desk, sheet: &str, more: &[&str]) -> Run {
    desk.write("week.toml", "format = 1\n[[problems]]\nid = \"double\"\npoints = 30\n");
    desk.write("sheet.csv", sheet);
    grade(desk, &[&["--assignment", "week.toml", "--gradebook", "sheet.csv"], more].concat())
}

#[test]
fn moodles_worksheet_gets_its_marks_and_keeps_every_other_byte() {
    let desk = class(&[
        ("Kim Lee_11_assignsubmission_file_/a.rs", RIGHT),
        ("Kim Lee_12_assignsubmission_file_/a.rs", WRONG),
        ("Max_13_assignsubmission_file_/a.pdf", ""),
        ("Guest_99_assignsubmission_file_/a.rs", RIGHT),
    ]);
    let sheet = |first: &str, second: &str, comment: &str| {
        format!(
            "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\r\n\
             \"Participant 12\",\"Kim Lee\",\"Submitted, late\",{second},30.00,{comment}\r\n\
             \"Participant 11\",\"Kim Lee\",Submitted,{first},30.00,\"two\nlines, \"\"quoted\"\"\"\r\n\
             \"Participant 13\",Max,Submitted,,30.00,007\r\n\
             \"Participant 14\",\"Zoë Ü\",\"No submission\",,30.00,=1+1"
        )
    };
    fill(&desk, &sheet("", "", ""), &[])
        .exits(2)
        .says("Zoë Ü id 14 no file found")
        .says("Guest is not in the gradebook")
        .says("Kim Lee (11): kept the comment")
        .says("Wrote 2 marks");
    let filled =
        sheet("30.00", "20.00", "\"double: wrong-answer, 20 of 30 (2 of 3 cases passed).\"");
    assert_eq!(desk.read("sheet.csv"), filled);
    fill(&desk, &filled, &[]).says("Wrote 0 marks to sheet.csv, and left 2 that it already had");
}

#[test]
fn canvas_gradebook_gets_its_marks_in_the_column_that_is_named() {
    let desk = class(&[("lovelaceada_LATE_7_100_a.rs", WRONG)]);
    let sheet = |mark: &str| {
        format!(
            "Student,ID,SIS User ID,Section,Quiz (41),\"Week 3, part 1 (42)\",Current Score\n\
             ,,,,,Manual Posting,\n    Points Possible,,,,10.00,30.00,(read only)\n\
             \"Lovelace, Ada\",7,0012,A,9.00,{mark},90.00\n\"Ng, Bo\",8,0013,A,EX,,\n"
        )
    };
    fill(&desk, &sheet(""), &[]).exits(2).says("--column").says("Quiz (41)");
    fill(&desk, &sheet(""), &["--column", "Quiz"]).exits(2).says("out of 10");
    fill(&desk, &sheet(""), &["--column", "Current Score"]).exits(2).says("read only");
    assert_eq!(desk.read("sheet.csv"), sheet(""));
    fill(&desk, &sheet(""), &["--column", "42"])
        .exits(1)
        .says("20 late")
        .says("Ng, Bo id 8 no file found");
    assert_eq!(desk.read("sheet.csv"), sheet("20.00"));

    let european = |mark: &str| {
        format!("Student;ID;Woche 3 (42)\nPoints Possible;;30,00\nLovelace, Ada;7;{mark}\n")
    };
    fill(&desk, &european(""), &[]).exits(1);
    assert_eq!(desk.read("sheet.csv"), european("\"20,00\""));
    fill(&desk, "Student,ID,Week (42)\nAda,70,\n", &[]).exits(2).says("no file in class has an id");
    fill(&desk, "name,mark\nAda,\n", &[]).exits(2).says("neither Moodle");
}

#[test]
fn a_sheet_that_has_been_through_a_spreadsheet_reads_the_same() {
    let desk = class(&[("quillada_101_500_a.rs", RIGHT), ("ngbo_1234_501_a.rs", WRONG)]);
    let sheet = |ada: &str, bo: &str| {
        format!(
            "Week 3,,,\n\nSection,Week (42),ID,Student\n,30,,Points Possible\n\
             A,{ada},101.0,\"Quill, Ada\"\nA,{bo},\"1,234\",\"Ng, Bo\"\nB,,9.0,\"Lee, Kim\"\n,,,\n"
        )
    };
    fill(&desk, &sheet("", "20"), &[]).exits(1).says("Lee, Kim id 9 no file found").omits("kept");
    assert_eq!(desk.read("sheet.csv"), sheet("30.00", "20"));
    let spanish = sheet("", "").replace("30,,Points Possible", "10,,Puntos\u{a0}posibles");
    fill(&desk, &spanish, &[]).exits(2).says("out of 10");
    fill(&desk, &sheet("", "").replace("9.0", "1.2E+14"), &[])
        .exits(2)
        .says("line 7")
        .says("1.2E+14");
}

#[test]
fn what_is_in_a_cell_is_kept_until_replace_and_then_in_a_copy() {
    let desk =
        class(&[("ada_1_100_a.rs", RIGHT), ("bo_2_101_a.rs", RIGHT), ("cy_3_102_a.rs", RIGHT)]);
    let sheet =
        |ada: &str, cy: &str| format!("Student,ID,W (4)\nAda,1,{ada}\nBo,2,EX\nCy,3,{cy}\n");
    fill(&desk, &sheet("12", ""), &["--feedback", "out"])
        .exits(0)
        .says("ada: kept `12`, where kata gives 30")
        .says("bo: kept `EX`")
        .says("--replace");
    assert_eq!(desk.read("sheet.csv"), sheet("12", "30.00"));
    assert!(
        ["ada_1", "bo_2"].iter().all(|name| !desk.read(&format!("out/{name}.txt")).contains("30"))
    );
    assert!(desk.read("out/cy_3.txt").starts_with("Mark: 30 of 30"));

    for (old, copy) in [("12", "sheet.before-1.csv"), ("13", "sheet.before-2.csv")] {
        fill(&desk, &sheet(old, ""), &["--replace"]).exits(0).says(copy);
        assert_eq!(desk.read("sheet.csv"), sheet("30.00", "30.00"));
    }
    assert_eq!(desk.read("sheet.before-1.csv"), sheet("12", ""));
}

#[test]
fn a_sheet_that_cannot_take_points_is_refused_and_a_locked_row_is_listed() {
    let desk = class(&[
        ("Ada_1_assignsubmission_file_/a.rs", RIGHT),
        ("Bo_2_assignsubmission_file_/a.rs", RIGHT),
    ]);
    let german = |heading: &str, most: &str, mark: &str| {
        format!(
            "ID,Vollständiger Name,Bewertung,{heading},Bewertung kann geändert werden\n\
             Teilnehmer/in1,Ada,{mark},\"{most}\",Ja\nTeilnehmer/in2,Bo,,\"{most}\",Nein\n"
        )
    };
    let column = ["--column", "Bewertung"];
    for (sheet, message) in [
        (german("Skala", "schlecht\ngut", ""), "scale"),
        (german("Skala", "1\n2\n3", ""), "scale"),
        (german("Bestwertung", "0,00", ""), "out of `0,00`"),
    ] {
        fill(&desk, &sheet, &column).exits(2).says(message);
        assert_eq!(desk.read("sheet.csv"), sheet);
    }
    fill(&desk, &german("Bestwertung", "30,00", ""), &column)
        .exits(0)
        .says("Bo: the row is locked");
    assert_eq!(desk.read("sheet.csv"), german("Bestwertung", "30,00", "\"30,00\""));
    let english = "Grade can be changed,Identifier,Full name,Grade\nNo,Participant 1,Ada,\n";
    fill(&desk, english, &["--replace"]).says("Ada: the row is locked").says("Wrote 0 marks");
    assert_eq!(desk.read("sheet.csv"), english);
}

#[test]
fn a_student_has_one_number_on_the_gradebooks_scale() {
    let desk = class(&[("Quill, Ada/a.rs", WRONG), ("Quill, Ada/b.rs", TRIPLE)]);
    let sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ada Quill,,3.30\n";
    let words = [&BOTH[..], &["--gradebook", "s.csv", "--feedback", "out"]].concat();
    let graded = document(desk.write("s.csv", sheet), &words, 1);
    assert_eq!(
        fields(&graded["marks"], &["points", "out_of", "gradebook"]),
        ["2.75 | 3.3 | written"]
    );
    assert!(desk.read("s.csv").contains(",2.75,"));
    let feedback = desk.read("out/Ada Quill_1.txt");
    for part in ["Mark: 2.75 of 3.3\n", "wrong-answer, 1.1 of 1.65\n", "accepted, 1.65 of 1.65\n"] {
        assert!(feedback.contains(part), "{feedback}");
    }
    for format in ["text", "html"] {
        grade(&desk, &[&words[..], &["--format", format]].concat())
            .says("`Quill, Ada` was matched by name to Ada Quill")
            .omits("66.6")
            .omits("0000");
    }
}

#[test]
fn a_later_run_loses_nobodys_feedback_and_none_of_the_teachers_notes() {
    let desk = class(&[("Ada_1_assignsubmission_file_/a.rs", WRONG)]);
    let sheet = "Identifier,Full name,Grade\nParticipant 1,Ada,\nParticipant 2,Bo,\n";
    fill(&desk, sheet, &["--feedback", "out"]).exits(1);
    let first = desk.read("out/Ada_1.txt");
    let late = ["grade", "late", "--pack", ".", "--no-sandbox", "--assignment", "week.toml"];
    desk.write("late/Bo_2_assignsubmission_file_/a.rs", RIGHT)
        .kata(&[&late[..], &["--gradebook", "sheet.csv", "--feedback", "out"]].concat())
        .says("Wrote 1 mark");
    assert_eq!(desk.read("out/Ada_1.txt"), first);

    desk.write("class/Ada_1_assignsubmission_file_/a.rs", RIGHT);
    fill(&desk, sheet, &["--feedback", "out"]).omits("overwritten");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 2);
    desk.write("out/Ada_1.txt", "Well done!");
    fill(&desk, sheet, &["--feedback", "out"]).says("out/Ada_1.before-1.txt");
    assert_eq!(desk.read("out/Ada_1.before-1.txt"), "Well done!");
}
