//! Groups failures by their cause. The HTML report and the JSON both show these groups.

use std::collections::{BTreeMap, HashMap};

use super::{ResultRow, Results};
use crate::grading::Cause;

pub struct Group<'r, 'a> {
    /// Unique among the groups of one problem.
    pub title: String,
    /// Each row with its index in [`Results::rows`].
    pub members: Vec<(usize, &'r ResultRow<'a>, &'r Cause)>,
}

pub fn groups<'r, 'a>(results: &'r Results<'a>) -> Vec<Group<'r, 'a>> {
    let mut by_key: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (at, row) in results.rows().enumerate() {
        if let Some(cause) = &row.cause {
            by_key.entry((row.submission.problem, &cause.key)).or_default().push((at, row, cause));
        }
    }
    let mut times_used: HashMap<(usize, &String), usize> = HashMap::new();
    let group =
        |((problem, _), members): ((usize, _), Vec<(usize, &'r ResultRow<'a>, &'r Cause)>)| {
            let first = members[0].2;
            let is_alike = members.iter().all(|(.., cause)| cause.exact == first.exact);
            let title = if is_alike { &first.exact } else { &first.title };
            // Two different wrong answers can be described in the same words.
            let title =
                match *times_used.entry((problem, title)).and_modify(|it| *it += 1).or_insert(1) {
                    1 => title.clone(),
                    number => format!("{title} (wrong answer no. {number})"),
                };
            Group { title, members }
        };
    by_key.into_iter().map(group).collect()
}
