//! How one recorded value differs from an earlier one.

use super::datum::{Datum, Shared};

#[derive(Debug, PartialEq, Eq)]
pub enum Change<'a> {
    Replaced { before: &'a Datum, after: &'a Datum },
    Gained(Vec<&'a Datum>),
    Lost(Vec<&'a Datum>),
}

/// Each change, with the indices of the item that it is in, in reading order.
pub fn changes<'a>(before: &'a Datum, after: &'a Datum) -> Vec<(Vec<usize>, Change<'a>)> {
    let mut found = Vec::new();
    compare(before, after, &mut Vec::new(), &mut found);
    found
}

fn compare<'a>(
    before: &'a Datum,
    after: &'a Datum,
    path: &mut Vec<usize>,
    found: &mut Vec<(Vec<usize>, Change<'a>)>,
) {
    let all = |items: &'a [Shared]| items.iter().map(|item| &**item).collect();
    let change = match (before, after) {
        _ if before == after => return,
        (Datum::Set(old), Datum::Set(new)) | (Datum::Map(old), Datum::Map(new)) => {
            let beyond = |ours: &'a [Shared], theirs: &[Shared]| -> Vec<&'a Datum> {
                let only_ours = ours.iter().filter(|item| theirs.binary_search(item).is_err());
                only_ours.map(|item| &**item).collect()
            };
            let (gained, lost) = (beyond(new, old), beyond(old, new));
            found.extend((!gained.is_empty()).then(|| (path.clone(), Change::Gained(gained))));
            return found.extend((!lost.is_empty()).then(|| (path.clone(), Change::Lost(lost))));
        }
        (Datum::List(old), Datum::List(new)) if old.len() == new.len() => {
            for (index, (before, after)) in old.iter().zip(new).enumerate() {
                path.push(index);
                compare(before, after, path, found);
                path.pop();
            }
            return;
        }
        (Datum::List(old), Datum::List(new)) => {
            match (beyond_end(new, old), beyond_end(old, new)) {
                (Some(gained), _) => Change::Gained(all(gained)),
                (_, Some(lost)) => Change::Lost(all(lost)),
                _ => Change::Replaced { before, after },
            }
        }
        (_, Datum::Cut { length: Some(length), last: Some(last) })
            if before.length().map(|old| old + 1) == Some(*length) =>
        {
            Change::Gained(vec![last])
        }
        _ => Change::Replaced { before, after },
    };
    found.push((path.clone(), change));
}

/// The extra items of `longer`, if it is `shorter` with items added at one end.
fn beyond_end<'a>(longer: &'a [Shared], shorter: &[Shared]) -> Option<&'a [Shared]> {
    longer.strip_prefix(shorter).or_else(|| longer.strip_suffix(shorter))
}

#[cfg(test)]
mod tests {
    use super::super::datum::Decoder;
    use super::*;

    fn told(before: &str, after: &str) -> String {
        let mut decoder = Decoder::default();
        format!("{:?}", changes(&decoder.read(before), &decoder.read(after)))
    }

    #[test]
    fn changes_are_located() {
        let replaced = "[([1, 0], Replaced { before: Int(0), after: Int(7) })]";
        assert_eq!(told("[[0,0],[0,0]]", "[[0,0],[7,0]]"), replaced);
        assert_eq!(told(r#"[1,{"set":[]}]"#, r#"[1,{"set":[4]}]"#), "[([1], Gained([Int(4)]))]");
        assert_eq!(told("[1,2,3]", "[1]"), "[([], Lost([Int(2), Int(3)]))]");
        assert_eq!(told("[1,2,3]", "[2,3]"), "[([], Lost([Int(1)]))]");
        assert_eq!(told("[1,2]", r#"{"cut":[3,9]}"#), "[([], Gained([Int(9)]))]");
    }
}
