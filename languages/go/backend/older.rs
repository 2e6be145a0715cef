//! Lets code for a recent Go, such as LeetCode's, run on an older one, or says which version it needs.
//! The harness's `prelude` and `supplied` folders have the functions and packages that an older one lacks.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::file::{Complaint, File};
use crate::syntax::{Node, children, descendants, field_of};

/// The release with `min`, `max` and `clear`.
pub const NEW_BUILT_INS: u32 = 21;
/// The release with `range` over an integer, and with new loop variables in each round.
pub const NEW_LOOPS: u32 = 22;

/// The packages and functions that each release added, of those that a solution is likely to use.
const ADDITIONS: [(u32, &str); 5] = [
    (
        20,
        "bytes.Clone bytes.CutPrefix bytes.CutSuffix errors.Join strings.CutPrefix strings.CutSuffix",
    ),
    (21, "bytes.ContainsFunc strings.ContainsFunc sync.OnceFunc sync.OnceValue log/slog"),
    (22, "cmp.Or slices.Concat math/rand/v2"),
    (
        23,
        "iter structs unique maps.All maps.Collect maps.Insert maps.Keys maps.Values slices.All \
         slices.AppendSeq slices.Backward slices.Chunk slices.Collect slices.Repeat slices.Sorted \
         slices.SortedFunc slices.SortedStableFunc slices.Values",
    ),
    (
        24,
        "weak bytes.FieldsSeq bytes.Lines bytes.SplitSeq strings.FieldsFuncSeq strings.FieldsSeq \
         strings.Lines strings.SplitAfterSeq strings.SplitSeq",
    ),
];

/// For each release, the errors that an older compiler gives for language features which that release added.
static REFUSALS: LazyLock<[(u32, Regex); 4]> = LazyLock::new(|| {
    [
        (20, r"^cannot convert .* of type \[\].* to (type )?\[\d+\]"),
        // Go 1.21 infers more type arguments.
        (21, r"^default type |^cannot use generic function"),
        (22, r"^cannot range over .*type (u?int\d+|uint|byte|rune)\)"),
        (23, r"^cannot range over .*type func\("),
    ]
    .map(|(release, pattern)| (release, Regex::new(pattern).unwrap()))
});

/// With constant arguments, the built-in `min` and `max` return an untyped constant, and our replacements cannot. This
/// matches the resulting errors.
static CONSTANT_CALL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(min|max)\((?:.*(?:not constant|be constant)|(?:[^a-z_()]|math\.\w+|\de)*\))")
        .unwrap()
});

/// The release that added a package, or a function such as `maps.Keys`.
pub fn release_with(name: &str) -> Option<u32> {
    let has_it = |(_, names): &&(u32, &str)| names.split(' ').any(|added| added == name);
    ADDITIONS.iter().find(has_it).map(|(release, _)| *release)
}

/// The first Go release in which the rejected code may be valid. `declared` holds the solution's own names.
pub fn release_needed(complaint: &Complaint<'_>, declared: &BTreeSet<&str>) -> Option<u32> {
    if CONSTANT_CALL.captures(complaint.message).is_some_and(|call| !declared.contains(&call[1])) {
        return Some(NEW_BUILT_INS);
    }
    let refusal = || REFUSALS.iter().find(|(_, pattern)| pattern.is_match(complaint.message));
    complaint.undefined_name().and_then(release_with).or_else(|| refusal().map(|(it, _)| *it))
}

impl<'a> File<'a> {
    /// If the error is about `range` over an `int`, rewrites the loop and returns true.
    pub fn mend_range(&mut self, complaint: &Complaint<'_>) -> bool {
        let is_int = ["type int)", "(untyped int constant", "untyped int value)"];
        if !complaint.message.starts_with("cannot range over ")
            || !is_int.iter().any(|words| complaint.message.contains(words))
        {
            return false;
        }
        let count_of = |clause: Node<'a>| {
            let variables = clause.child_by_field_name("left").map_or(0, |it| children(it).len());
            clause.child_by_field_name("right").filter(|it| variables < 2 && complaint.is_at(*it))
        };
        let Some(count) = self.nodes("range_clause").into_iter().filter_map(count_of).next_back()
        else {
            return false;
        };
        self.insert(count.start_byte(), "kataUpTo(") && self.insert(count.end_byte(), ")")
    }

    /// Gives each iteration its own copy of a loop variable that may outlive the iteration, as Go 1.22 does.
    pub fn copy_loop_variables(&mut self) {
        for node in self.nodes("for_statement") {
            let [header, body] = children(node)[..] else { continue };
            let declaration = header.child_by_field_name("initializer").unwrap_or(header);
            let declares = declaration.children(&mut node.walk()).any(|it| it.kind() == ":=");
            let variables = declaration.child_by_field_name("left").filter(|_| declares);
            let names = variables.map(children).unwrap_or_default();
            let copies: String = (names.into_iter().map(|name| self.tree.text_of(name)))
                .filter(|name| *name != "_" && self.needs_copy(name, header, body))
                .map(|name| format!("{name} := {name}; _ = {name}; "))
                .collect();
            if !copies.is_empty() {
                self.insert(body.start_byte(), format!("{{ {copies}"));
                self.insert(body.end_byte(), "}");
            }
        }
    }

    fn needs_copy(&self, name: &str, header: Node<'a>, body: Node<'a>) -> bool {
        let is_range = header.kind() == "range_clause";
        let is_it =
            |node: &Node<'a>| node.kind() == "identifier" && self.tree.text_of(*node) == name;
        let is_address = |node: Node<'a>| {
            node.kind() == "unary_expression" && self.tree.text_of(node).starts_with('&')
        };
        // A function, a pointer and a slice of an array each keep hold of a variable.
        let keeps = |node: Node<'a>| match node.kind() {
            "slice_expression" => is_range && node.named_child(0).is_some_and(|it| is_it(&it)),
            kind => {
                (kind == "func_literal" || is_address(node))
                    && descendants(node).any(|it| is_it(&it))
            }
        };
        let may_change = |used: Node<'a>| {
            used.parent().is_some_and(|parent| {
                matches!(parent.kind(), "inc_statement" | "dec_statement")
                    || is_address(parent)
                    || parent.kind() == "expression_list" && field_of(parent) == Some("left")
            })
        };
        // In a three-clause loop, a change to the copy would not reach the next iteration, so such a variable is not
        // copied.
        descendants(body).any(keeps)
            && (is_range || !descendants(body).filter(is_it).any(may_change))
    }
}

#[cfg(test)]
mod tests {
    use super::super::file::complaints;
    use super::*;

    #[test]
    fn only_what_a_later_release_may_accept_is_blamed_on_the_toolchain() {
        for (message, release) in [
            ("undefined: maps.Keys", Some(23)),
            ("undefined: maps.Kyes", None),
            ("cannot range over n (variable of type int64)", Some(22)),
            ("cannot range over n (variable of type float64)", None),
            ("max(a, b) (value of type int) is not constant", Some(21)),
            ("cannot use max(1, math.MaxInt32) (value of type int) as type int64", Some(21)),
            ("cannot use max(a, 2) (value of type int) as type int64", None),
            ("cannot use min(1, 2) (value of type int) as type int64", None),
        ] {
            let output = format!("kata_solution.go:2:5: {message}");
            let own = BTreeSet::from(["min"]);
            assert_eq!(release_needed(&complaints(&output)[0], &own), release, "{message}");
        }
    }
}
