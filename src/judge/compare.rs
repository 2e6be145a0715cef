//! Compares answers that need no checker, and says how they differ.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use crate::problem::Compare;
use crate::value::{Detail, ItemDiff, List, Listed, Mismatch, Type, Value, cell_name};
use crate::wording::count;

/// Values up to this long are quoted whole in a reason.
const QUOTED_LENGTH: usize = 24;

pub fn compare(mode: Compare, ty: &Type, expected: &Value, answer: &Value) -> Option<Mismatch> {
    match (mode, expected.as_list(), answer.as_list()) {
        _ if expected == answer => None,
        (Compare::AnyOrder | Compare::AnyOrderNested, Some(expected), Some(answer)) => {
            let items = unordered(expected, answer, mode == Compare::AnyOrderNested)?;
            // Some expected items may differ only in their inner order, as permutations do. Then "only the inner order
            // is wrong" would mislead.
            let differ_when_sorted = !ty.holds_tree()
                && expected.iter().map(sorted).collect::<HashSet<_>>().len() == expected.len();
            let reason = match differ_when_sorted && unordered(expected, answer, true).is_none() {
                true => {
                    "the items are right, but the order inside some of them is wrong".to_owned()
                }
                false => differences(&items, answer, mode == Compare::AnyOrderNested),
            };
            Some(Mismatch { reason, detail: Detail::Items(items.into()) })
        }
        _ => {
            Some(Mismatch { reason: first_difference(ty, expected, answer), detail: Detail::Diff })
        }
    }
}

fn unordered(expected: &List, answer: &List, ignore_inner_order: bool) -> Option<ItemDiff> {
    let key = |item| if ignore_inner_order { sorted(item) } else { item };
    let mut unmatched: HashMap<Cow<'_, Value>, usize> = HashMap::new();
    for item in expected.iter() {
        *unmatched.entry(key(item)).or_default() += 1;
    }
    let mut diff = ItemDiff::default();
    for item in answer.iter() {
        match unmatched.get_mut(&key(item.clone())) {
            None => diff.extra.add(&item),
            Some(0) => diff.repeated.add(&item),
            Some(left) => *left -= 1,
        }
    }
    if diff == ItemDiff::default() && expected.len() == answer.len() {
        return None;
    }
    for item in expected.iter() {
        if let Some(left @ 1..) = unmatched.get_mut(&key(item.clone())) {
            *left -= 1;
            diff.missing.add(&item);
        }
    }
    Some(diff)
}

fn sorted(item: Cow<'_, Value>) -> Cow<'_, Value> {
    if item.as_list().is_none_or(|list| list.iter().is_sorted()) {
        return item;
    }
    Cow::Owned(item.sorted())
}

/// Such as "`[0]` is missing, and `[]` appears twice".
fn differences(items: &ItemDiff, answer: &List, ignore_inner_order: bool) -> String {
    let quoted = |item: &Value| format!("`{}`", item.brief(QUOTED_LENGTH));
    let describe = |listed: &Listed, state: &str| {
        let first = quoted(listed.first.first()?);
        Some(match listed.count - 1 {
            0 => format!("{first} is {state}"),
            more => format!("{first} and {more} more are {state}"),
        })
    };
    let repeated = items.repeated.first.first().map(|first| {
        let key = |item| if ignore_inner_order { sorted(item) } else { item };
        let wanted = key(Cow::Borrowed(first));
        let copies = answer.iter().filter(|item| key(item.clone()) == wanted);
        let (same, reordered): (Vec<_>, Vec<_>) = copies.partition(|item| **item == *first);
        let times = match same.len() + reordered.len() {
            2 => "twice".to_owned(),
            times => format!("{times} times"),
        };
        let other_order = reordered.first().map(|item| format!(" (also as {})", quoted(item)));
        let others = match items.repeated.first.len() {
            1 => "",
            _ => ", with other repeats",
        };
        format!("{} appears {times}{}{others}", quoted(first), other_order.unwrap_or_default())
    });
    let parts = [describe(&items.missing, "missing"), describe(&items.extra, "extra"), repeated];
    let mut parts: Vec<String> = parts.into_iter().flatten().collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{}, and {last}", parts.join(", ")) }
}

fn first_difference(ty: &Type, expected: &Value, answer: &Value) -> String {
    let contrast = |expected: &Value, answer: &Value| {
        format!("expected {}, got {}", expected.brief(QUOTED_LENGTH), answer.brief(QUOTED_LENGTH))
    };
    let is_short = |value: &Value| !value.brief(QUOTED_LENGTH).ends_with('…');
    // Each language has its own word for None, and this message is the same in all of them.
    match (expected, answer) {
        (Value::None, _) => {
            return format!("expected no solution, got {}", answer.brief(QUOTED_LENGTH));
        }
        (_, Value::None) => {
            return format!("expected {}, got no solution", expected.brief(QUOTED_LENGTH));
        }
        _ => {}
    }
    if *ty == Type::Tree || is_short(expected) && is_short(answer) && !ty.is_grid() {
        return contrast(expected, answer);
    }
    let noun = ty.item_noun();
    let sizes = |noun| format!("expected {}, got {}", count(expected.len(), noun), answer.len());
    let Some((index, (wanted, given))) = first_unequal(expected, answer) else {
        return sizes(noun);
    };
    match first_unequal(&wanted, &given) {
        Some((col, (wanted, given))) if ty.is_grid() => {
            format!("{}: {}", cell_name(index, col), contrast(&wanted, &given))
        }
        None if ty.is_grid() => format!(
            "row {}: expected {}, got {}",
            index + 1,
            count(wanted.len(), "cell"),
            given.len()
        ),
        _ => format!("{noun} {}: {}", index + 1, contrast(&wanted, &given)),
    }
}

fn first_unequal(expected: &Value, answer: &Value) -> Option<(usize, (Value, Value))> {
    match (expected, answer) {
        (Value::Str(wanted), Value::Str(given)) => {
            let pairs = wanted.chars().map(Value::Char).zip(given.chars().map(Value::Char));
            pairs.enumerate().find(|(_, (wanted, given))| wanted != given)
        }
        (Value::List(wanted), Value::List(given)) => {
            let (index, (wanted, given)) =
                wanted.iter().zip(given.iter()).enumerate().find(|(_, (a, b))| a != b)?;
            Some((index, (wanted.into_owned(), given.into_owned())))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Bounds;
    use crate::value::read::Reader;

    fn reason(mode: Compare, ty: &str, expected: &str, answer: &str) -> Option<String> {
        let ty = ty.parse().unwrap();
        let reader = Reader { ty: &ty, bounds: &Bounds::default(), legend: &[] };
        let [expected, answer] = [expected, answer].map(|text| reader.text(text).unwrap());
        compare(mode, &ty, &expected, &answer).map(|mismatch| mismatch.reason)
    }

    #[test]
    fn outer_and_inner_order_are_separate() {
        let judge = |mode, answer| reason(mode, "list<list<int>>", "[[1,2],[3]]", answer);
        assert!(judge(Compare::Exact, "[[3],[1,2]]").is_some());
        assert_eq!(judge(Compare::AnyOrder, "[[3],[1,2]]"), None);
        assert_eq!(
            judge(Compare::AnyOrder, "[[3],[2,1]]").unwrap(),
            "the items are right, but the order inside some of them is wrong"
        );
        assert_eq!(judge(Compare::AnyOrderNested, "[[3],[2,1]]"), None);
    }

    #[test]
    fn unordered_answers_are_multisets() {
        let judge = |answer| reason(Compare::AnyOrder, "list<int>", "[1,1,2]", answer);
        assert_eq!(judge("[1,2,1]"), None);
        assert_eq!(judge("[1,2]").unwrap(), "`1` is missing");
        assert_eq!(judge("[1,2,2]").unwrap(), "`1` is missing, and `2` appears twice");
        assert_eq!(judge("[1,1,2,7]").unwrap(), "`7` is extra");
        assert_eq!(judge("[7]").unwrap(), "`1` and 2 more are missing, and `7` is extra");
        let reordered =
            reason(Compare::AnyOrderNested, "list<list<int>>", "[[1,2]]", "[[1,2],[2,1]]");
        assert_eq!(reordered.unwrap(), "`[2, 1]` appears twice (also as `[1, 2]`)");
    }

    #[test]
    fn the_letters_of_a_string_keep_their_order() {
        let found = reason(Compare::AnyOrder, "list<string>", "[\"ab\"]", "[\"ba\"]");
        assert_eq!(found.unwrap(), r#"`"ab"` is missing, and `"ba"` is extra"#);
    }

    #[test]
    fn none_is_not_an_empty_list() {
        let found = reason(Compare::AnyOrder, "option<list<int>>", "None", "[]");
        assert_eq!(found.unwrap(), "expected no solution, got []");
    }

    #[test]
    fn a_long_difference_is_located() {
        let long = "a".repeat(40);
        let judge = |ty, expected: &str, answer: &str| {
            reason(Compare::Exact, ty, expected, answer).unwrap()
        };
        assert_eq!(
            judge("string", &format!("{long}b"), &format!("{long}c")),
            "character 41: expected \"b\", got \"c\""
        );
        assert_eq!(judge("string", &long, &long[1..]), "expected 40 characters, got 39");
        assert_eq!(judge("grid<int>", "1 2/3 4", "1 2/5 4"), "row 2, column 1: expected 3, got 5");
        assert_eq!(judge("grid<int>", "1 2/3 4", "[[1],[3]]"), "row 1: expected 2 cells, got 1");
    }

    #[test]
    fn equal_answers_match_in_every_mode() {
        for mode in [Compare::Exact, Compare::AnyOrder, Compare::AnyOrderNested] {
            assert_eq!(reason(mode, "list<list<int>>", "[[2,1]]", "[[2,1]]"), None);
            assert_eq!(reason(mode, "option<list<int>>", "None", "None"), None);
        }
    }

    #[test]
    fn none_is_set_beside_a_grid_whole() {
        let judge =
            |expected, answer| reason(Compare::Exact, "option<grid<int>>", expected, answer);
        assert_eq!(judge("None", "[[1]]").unwrap(), "expected no solution, got [[1]]");
        assert_eq!(judge("[[1]]", "None").unwrap(), "expected [[1]], got no solution");
    }

    #[test]
    fn only_a_grid_has_rows_and_columns() {
        let grid = reason(Compare::Exact, "grid<int>", "[[1],[2]]", "[[1]]");
        assert_eq!(grid.unwrap(), "expected 2 rows, got 1");
        let [expected, answer] = [2, 3].map(|last| format!("[{}[1,{last}]]", "[0],".repeat(9)));
        let lists = reason(Compare::Exact, "list<list<int>>", &expected, &answer);
        assert_eq!(lists.unwrap(), "item 10: expected [1, 2], got [1, 3]");
    }

    #[test]
    fn every_item_is_counted_and_the_first_few_different_ones_are_kept() {
        let mut listed = Listed::default();
        for item in [7, 7, 1, 2, 3, 4, 5] {
            listed.add(&Value::Int(item));
        }
        assert_eq!(listed, Listed { count: 7, first: [7, 1, 2, 3].map(Value::Int).into() });
    }
}
