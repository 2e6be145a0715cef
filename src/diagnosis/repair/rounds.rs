//! Chooses and makes the search's next visits. A round makes visits on two threads and merges their results in a fixed
//! order, so the outcome does not depend on which thread is quicker.

use anyhow::Result;

use super::candidate::{CLEAR, Candidate, ROOT};
use super::lab::Lab;
use super::search::Search;
use super::steps::Chain;
use super::visit::{Context, MOST_EDITS, visit};
use crate::judge::ProblemCode;
use crate::process::alongside;

/// Taken off the doubt of a candidate that needs no new build. Visiting it takes about a sixth of the work, and 26
/// doubt is a factor of 6 in probability.
const NO_BUILD: i32 = 26;
const VISITS_PER_BUILD: usize = 5;
/// In one round, a thread starts no further visit once it has done this much work.
const LANE_WORK: f64 = 1_600.0;
/// The candidate with the best proven edits gets a turn each time that this much work has been done.
const WORK_BETWEEN_TURNS: f64 = 5_000.0;
/// The candidate whose answers are nearest to right gets a turn each time that this much work has been done. Each unit
/// of its edits' cost counts as this much less nearness.
const WORK_BETWEEN_CLIMBS: f64 = 2_500.0;
const NEARNESS_PER_COST: f32 = 0.001;
/// A candidate gets such a turn only if its last edit earned at least this much credit.
const CLIMBING_CREDIT: i32 = 30;

impl Search<'_, '_, '_> {
    /// The candidate with the lowest number is visited first. `None` if there is no more to do for it.
    fn urgency(candidate: &Candidate) -> Option<i32> {
        let doubt = candidate.doubt - if candidate.shared.is_some() { NO_BUILD } else { 0 };
        let Some(profile) = &candidate.profile else {
            let is_useful =
                candidate.is_promising || candidate.is_unscreened || candidate.depth < MOST_EDITS;
            return is_useful.then_some(doubt - if candidate.is_promising { 1_000 } else { 0 });
        };
        let has_edits = candidate.depth < MOST_EDITS && candidate.has_edits_left();
        (has_edits && !profile.survey.failing.is_empty() && !candidate.awaits_check())
            .then_some(doubt + candidate.batch_doubt)
    }

    /// Whether the first finding may be waiting only for a quick survey of this candidate.
    fn holds_up_first_finding(&self, candidate: &Candidate) -> bool {
        self.sure_start.is_none() && candidate.is_quick_to_run(self.lab) && candidate.may_be_start()
    }

    /// The position in `queue` of the candidate with the best answers. Only one whose last edit helped, and that has not
    /// been searched further, counts. Each edit adds doubt, so a candidate with two unusual edits that both help would
    /// otherwise wait behind many usual edits that change nothing.
    fn nearest(&self, queue: &[usize]) -> Option<usize> {
        let nearness = |candidate: &Candidate| {
            let parent = self.candidates[candidate.origin.as_ref()?.0].profile.as_ref()?;
            let after = match &candidate.profile {
                Some(own) => (!own.is_bypass).then(|| own.survey.nearness())?,
                None => parent.survey.nearness_after(candidate.credit),
            };
            let cost: u32 = candidate.patch.edits.iter().map(|edit| edit.cost).sum();
            (candidate.batches == 0 && candidate.credit >= CLIMBING_CREDIT && !parent.is_bypass)
                .then_some(after - NEARNESS_PER_COST * cost as f32)
        };
        let scored = queue.iter().enumerate().rev();
        let scored =
            scored.filter_map(|(place, at)| Some((place, nearness(&self.candidates[*at])?)));
        scored.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(place, _)| place)
    }

    /// The candidates to visit in this round, on each of the two threads.
    fn plan(&mut self) -> [Vec<usize>; 2] {
        let mut queue = self.best_first(Self::urgency);
        let Some(first) = queue.first().map(|at| &self.candidates[*at]) else {
            return Default::default();
        };
        if first.is_promising && first.profile.is_none() || self.holds_up_first_finding(first) {
            return [vec![queue[0]], Vec::new()];
        }
        // One unusual edit is likelier than several usual ones, so the surest candidate keeps getting turns until
        // all its edits have been tried.
        let surest = Chain { sure_start: None, ..self.steps() }.furthest_shown();
        let is_clear = |at: &usize| Self::urgency(&self.candidates[*at]) < Some(CLEAR);
        let has_turn = self.lab.work >= self.next_turn || self.candidates[surest].batches < 2;
        if let Some(position) = queue.iter().position(|at| *at == surest)
            && has_turn
            && position > 1
            && !is_clear(&queue[1])
        {
            queue[1..=position].rotate_right(1);
            self.next_turn = self.lab.work + WORK_BETWEEN_TURNS;
        } else if self.lab.work >= self.last_climb + WORK_BETWEEN_CLIMBS
            && let Some(position) = self.nearest(&queue).filter(|position| *position > 1)
        {
            queue[1..=position].rotate_right(1);
            self.last_climb = self.lab.work;
        }
        // While one thread waits for a build, the other has time for several visits that need none.
        let is_quick = |at: &usize| self.candidates[*at].shared.is_some();
        let (heads, rest) = queue.split_at(queue.len().min(2));
        let mut lanes = [0, 1].map(|lane| Vec::from_iter(heads.get(lane).copied()));
        if let &[one, other] = heads
            && is_quick(&one) != is_quick(&other)
        {
            let more = rest.iter().copied().filter(is_quick).take(VISITS_PER_BUILD - 1);
            lanes[usize::from(is_quick(&other))].extend(more);
        }
        lanes
    }

    /// Makes one round of visits. Returns false if there was nothing left to do.
    pub fn round(&mut self) -> Result<bool> {
        let [first, second] = self.plan();
        let (problem, builder, subject) =
            (self.lab.code.problem, self.lab.code.builder, self.lab.subject);
        let (candidates, probes) = (&self.candidates, &self.probes);
        let (experience, familiar) = (&self.experience, &self.familiar);
        let is_hurried = second.is_empty()
            && first.iter().any(|at| self.holds_up_first_finding(&candidates[*at]));
        let work_on = |lab: &mut Lab<'_, '_>, at: &usize| {
            let profile = |at: usize| candidates[at].profile.as_deref();
            let parent = (candidates[*at].origin.as_ref()).and_then(|(parent, _)| {
                Some((&*candidates[*parent].patch.text, profile(*parent)?))
            });
            let root = profile(ROOT).filter(|_| *at != ROOT);
            let context = Context { probes, experience, familiar, root, parent, is_hurried };
            anyhow::Ok((*at, visit(lab, candidates[*at].clone(), context)?))
        };
        // A visit that was expected to need no build may need one after all. Then the lane's other visits wait.
        let follow = |lab: &mut Lab<'_, '_>, lane: &[usize]| {
            let most_work = lab.work + LANE_WORK;
            let visits =
                lane.iter().map_while(|at| (lab.work < most_work).then(|| work_on(lab, at)));
            visits.collect::<Result<Vec<_>>>()
        };
        let there = || {
            let code = &mut ProblemCode::new(problem, builder);
            let lab = &mut Lab::new(code, subject)?;
            anyhow::Ok((follow(lab, &second)?, lab.work))
        };
        let here = || follow(self.lab, &first);
        let (there, here) = alongside(there, here);
        let (there, work) = there?;
        self.lab.work += work;
        for (at, visit) in here?.into_iter().chain(there) {
            self.take_in(at, visit)?;
        }
        Ok(!first.is_empty())
    }
}
