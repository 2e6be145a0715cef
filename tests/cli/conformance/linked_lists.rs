//! `ListNode`, whether it is supplied or the file's own.

use serde_json::json;

use super::language::{Language, each_language, each_language_with_memory_checks};
use super::standalone::same_answer;
use crate::linked_lists::REVERSE;
use crate::support::Desk;

/// `end` is the code for what the old head leads to.
fn reverse(language: &Language, end: &str, node: &str) -> String {
    language.snippet("linked.reverse").with("@END", end).with("@NODE", node).source()
}

fn right(language: &Language, node: &str) -> String {
    reverse(language, &language.snippet("linked.nothing").source(), node)
}

fn reverse_problem(language: &Language) -> Desk {
    let desk = Desk::new();
    desk.write("problems/reverse/problem.toml", REVERSE);
    desk.write(
        &format!("solutions/reverse/reference.{}", language.extension()),
        right(language, ""),
    );
    desk
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_file_may_declare_the_node_or_not_and_a_stub_builds() {
    each_language(|language| {
        let desk = reverse_problem(language);
        let own = language.snippets("linked.node").into_iter().map(|node| node.source());
        for node in own.chain([String::new()]) {
            desk.judge_file("reverse", &language.file(), &right(language, &node), "accepted");
        }
        desk.kata(&["start", "reverse", "--lang", &language.id]).exits(0);
        assert_eq!(desk.json(&["check"], 1)["verdict"], "runtime-error");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_cycle_is_a_wrong_answer_and_is_shrunk_to_one_node() {
    each_language(|language| {
        for end in language.snippets("linked.head") {
            let (desk, source) = (reverse_problem(language), reverse(language, &end.source(), ""));
            let report = desk.judge_file("reverse", &language.file(), &source, "wrong-answer");
            assert_eq!(report["counterexample"]["input"]["head"], json!([0]));
            let run = desk.kata(&["run", "reverse", &language.file(), "head=1,2,3"]);
            run.says("cycle: node 3 of the list leads back to node 3");
        }
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_long_list_overflows_no_stack() {
    each_language(|language| {
        let desk = reverse_problem(language);
        let values: Vec<i32> = (0..100_000).map(|position| position % 10).collect();
        desk.write("long.txt", json!(values).to_string());
        let answer =
            same_answer(&desk, language, &right(language, ""), "reverse", &["head=@long.txt"]);
        assert_eq!(answer, json!(values.iter().rev().collect::<Vec<_>>()));
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn a_trace_names_each_node() {
    let desk = Desk::new();
    let spec = REVERSE.replace("reverse_list", "size_of").replace("[3, 2, 1]", "3");
    desk.write("problems/size/problem.toml", spec.replacen("linked-list", "int", 1));
    each_language_with_memory_checks(|language| {
        let run = language.kata(&desk, &language.snippet("linked.size"), &["trace", "size"]);
        run.exits(0).says("ListNode(2)").says("ListNode(3)");
    });
}

#[test]
#[ignore = "slow: it goes through every language"]
fn an_answer_may_be_left_in_the_nodes() {
    let desk = Desk::new();
    let spec = "format = 1\ntitle = 't'\nfunction = 'scale'\nin_place = 'head'\n\
                [[params]]\nname = 'head'\ntype = 'linked-list'\n[[params]]\nname = 'factor'\ntype = 'float'\n\
                [[cases]]\ninput = { head = [2, 5], factor = 1.5 }\nexpect = [3, 7]\n\
                [[cases]]\ninput = { head = [], factor = 2 }\nexpect = []";
    desk.write("problems/scale/problem.toml", spec);
    each_language(|language| {
        language.judge(&desk, "scale", &language.snippet("linked.in_place"), "accepted");
    });
}
