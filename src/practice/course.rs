//! Chooses the next problem to practise. Every slice of problems here is in course order.

use std::collections::BTreeMap;

use anyhow::Result;

use super::history::{Kind, Record};
use super::{DAY, Practice, Standings, now};
use crate::problem::Problem;
use crate::value::Random;

/// A mock interview avoids the problems that were seen within this many seconds.
const LATELY: u64 = 14 * DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Review,
    Unsolved,
    /// The problem was skipped, and every other one is solved or was skipped later.
    Skipped,
}

pub struct Next<'a> {
    pub problem: &'a Problem,
    pub reason: Reason,
}

impl Practice {
    /// Like [`Standings::next`], but also records the problem being left as skipped, if it is
    /// unfinished and there is another to go to.
    pub fn choose_next<'a>(
        &self,
        problems: &'a [Problem],
        leaving: Option<&str>,
    ) -> Result<Option<Next<'a>>> {
        let standings = self.standings()?;
        leaving.map(|id| standings.ensure_not_in_mock(id)).transpose()?;
        let next = standings.next(problems, leaving, now());
        if let Some(id) = leaving.filter(|id| next.is_some() && standings.of(id).is_unfinished()) {
            self.record(&Record::new(Kind::Skip, id))?;
        }
        Ok(next)
    }
}

impl Standings {
    /// Chooses from the learner's study list, in this order: the most overdue review, the first
    /// unsolved problem, and the problem that was skipped longest ago.
    ///
    /// The problem `leaving` is never chosen. If it is on the list and unfinished, the search for
    /// an unsolved problem starts after it.
    pub fn next<'a>(
        &self,
        problems: &'a [Problem],
        leaving: Option<&str>,
        now: u64,
    ) -> Option<Next<'a>> {
        let list = self.chosen_list(problems);
        let left = problems.iter().position(|problem| Some(problem.id.as_str()) == leaving);
        let is_on_list = |id: &str| list.as_ref().is_none_or(|list| list.holds(id));
        let skipping = left.filter(|index| {
            let id = &problems[*index].id;
            is_on_list(id) && self.of(id).is_unfinished()
        });
        let (before, after) = problems.split_at(skipping.unwrap_or(0));
        let candidates = (after.iter().chain(before))
            .filter(|problem| Some(problem.id.as_str()) != leaving)
            .filter(|problem| is_on_list(&problem.id));
        let (mut open, mut skipped) = (Vec::new(), BTreeMap::new());
        for problem in candidates {
            let standing = self.of(&problem.id);
            match standing.skipped {
                Some(number) => drop(skipped.insert(number, problem)),
                None => open.push((problem, standing)),
            }
        }
        let due = open.iter().filter(|(_, standing)| standing.is_due(now));
        let unsolved = || open.iter().find(|(_, standing)| !standing.is_solved());
        let Some((problem, standing)) = due.min_by_key(|(_, it)| it.due).or_else(unsolved) else {
            return Some(Next { problem: skipped.pop_first()?.1, reason: Reason::Skipped });
        };
        // A failed interview leaves a round open, but the file in `practice/` is still the old solution.
        let is_begun = standing.round.is_some() && !standing.is_from_mock;
        let is_review = standing.is_solved() && !is_begun;
        Some(Next { problem, reason: if is_review { Reason::Review } else { Reason::Unsolved } })
    }

    /// Like [`Standings::next`], but returns a review only when no problem is unsolved.
    pub fn first_unsolved<'a>(&self, problems: &'a [Problem]) -> Option<Next<'a>> {
        // At time 0, no review is due.
        self.next(problems, None, 0).or_else(|| self.next(problems, None, now()))
    }

    /// A random problem that was not seen lately, or else the one that was seen longest ago.
    pub fn for_mock<'a>(&self, problems: &'a [Problem], now: u64) -> Option<&'a Problem> {
        let last_seen = |problem: &Problem| self.of(&problem.id).last_seen;
        let is_fresh = |problem: &&Problem| {
            last_seen(problem).is_none_or(|seen| seen.saturating_add(LATELY) < now)
        };
        let fresh: Vec<&Problem> = problems.iter().filter(is_fresh).collect();
        if fresh.is_empty() {
            return problems.iter().min_by_key(|problem| last_seen(problem));
        }
        Some(fresh[Random::new(now).below(fresh.len())])
    }
}
