//! The built-in problems' tests reject subtly wrong solutions, and accept right ones that search in
//! another order than the reference.

use std::path::Path;

use walkdir::WalkDir;

use crate::support::Desk;
use crate::toolchains::is_installed;

/// The fixtures are in a folder for each problem.
fn check_each(fixtures: &str, exit_code: i32) {
    let desk = Desk::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixtures);
    for entry in WalkDir::new(folder).min_depth(2).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let problem = file.parent().unwrap().file_name().unwrap().to_str().unwrap();
        if is_installed(file.extension().unwrap().to_str().unwrap()) {
            let report = desk.json(&["check", problem, file.to_str().unwrap()], exit_code);
            assert_ne!(report["verdict"], "compile-error", "{report}");
        }
    }
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn every_subtly_wrong_solution_is_rejected() {
    check_each("subtly_wrong", 1);
}

#[test]
#[ignore = "slow: it goes through many problems"]
fn right_solutions_that_search_in_other_orders_are_accepted() {
    check_each("other_orders", 0);
}
