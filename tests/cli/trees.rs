//! The type `tree`.

use serde_json::json;

use crate::support::{Desk, repository_file};
use crate::toolchains::is_installed;

pub const PROBLEM: &str = r#"format = 1
title = "Mirror it"
function = "mirror"
returns = "tree"

[search]
smallest = 60
random = 20

[[params]]
name = "root"
type = "tree"
length = [0, 9]
range = [0, 9]

[[cases]]
input.root = "[1,2,3,null,4,5]"
expect = "[1,3,2,null,5,4]"
"#;

const MIRROR: &str = "use std::{cell::RefCell, rc::Rc};
    type T = Option<Rc<RefCell<TreeNode>>>;
    fn mirror(root: T) -> T {
        if let Some(node) = &root {
            let mut node = node.borrow_mut();
            (node.right, node.left) = (mirror(node.left.take()), mirror(node.right.take()));
        }
        root
    }";

fn with_mirror() -> Desk {
    let desk = Desk::new();
    desk.write("problems/mirror/problem.toml", PROBLEM);
    desk.write("solutions/mirror/reference.rs", MIRROR);
    desk
}

#[test]
fn a_rust_file_may_import_the_node_from_anywhere() {
    let desk = with_mirror();
    for path in ["kata::{Random, TreeNode}", "crate::util::tree::{TreeNode, to_tree}", "super::*"] {
        desk.judge("mirror", &format!("use {path};\n{MIRROR}"), "accepted");
    }
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn a_failure_is_shrunk_and_drawn_as_a_tree_and_can_be_stored() {
    let desk = with_mirror();
    let source = "use std::{cell::RefCell, rc::Rc};
        fn mirror(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { root }";
    desk.report("mirror", source).exits(1).says("┌─0").says("0─┐");
    desk.kata(&["add-case", "mirror", "--last"]).exits(0);
    assert!(desk.read("problems/mirror/cases/added.toml").contains("\"[0,null,0]\""));
    desk.kata(&["verify", "mirror"]).exits(0).says("2 cases");
}

#[test]
fn a_tree_is_typed_in_level_order() {
    let desk = with_mirror();
    for typed in ["root=[1,null,2]", "root = [1, None, 2, null, null]", "root=1,null,2"] {
        assert_eq!(desk.json(&["solve", "mirror", typed], 0)["answer"], json!([1, 2]));
    }
    assert_eq!(desk.json(&["solve", "mirror", "root=[]"], 0)["answer"], json!([]));
    desk.kata(&["solve", "mirror", "root=[1,null,null,2]"]).exits(2).says("item 4");
}

#[test]
#[ignore = "medium: it takes seconds, and runs in CI"]
fn why_mends_a_walk_over_a_tree_and_a_trace_of_a_right_one_has_no_complaint() {
    if !is_installed("py") {
        return;
    }
    let desk = Desk::new();
    let right = repository_file("solutions/path-sum-2/reference.py");
    desk.write("my.py", right.replace("path.copy()", "path"));
    desk.kata(&["why", "path-sum-2", "my.py"]).says("paths.append(path)").says("copy");
    desk.write("my.py", right);
    for subject in ["my.py", "--reference"] {
        let arguments = ["trace", "path-sum-2", subject, "root=[1,1,1,1,1,1,1]", "target_sum=3"];
        assert_eq!(desk.json(&arguments, 0)["observations"], json!([]));
    }
}
