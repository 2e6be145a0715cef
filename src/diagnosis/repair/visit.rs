//! A visit is one unit of the search's work: it surveys a candidate if needed, and screens one batch of its edits. Both
//! use the same build, since building is most of the cost in a compiled language.

use std::sync::Arc;

use anyhow::Result;

use super::bypass::{Removals, sorts_in_place_of_a_test};
use super::candidate::{Candidate, Checked, Profile};
use super::coverage::Coverage;
use super::lab::Lab;
use super::order::{Experience, Precedent, identity, ordered, placed_cost};
use super::patch::Patch;
use super::screening::{Kept, screen_batch};
use super::shared::SharedBuild;
use super::survey::{Probes, Survey};
use crate::diagnosis::{Behaviour, Screen};
use crate::syntax::{Edit, Phrases, Splice, Tree, Tripwire, Wanted, edits, tripwires};

/// The most edits that lead to one candidate.
pub(super) const MOST_EDITS: usize = 4;
/// The sizes of a candidate's successive batches; the last size repeats. In a compiled language even a small build is
/// slow, so batches start larger.
const BATCHES: [usize; 3] = [140, 220, 400];
const COMPILED_BATCHES: [usize; 2] = [260, 320];
/// A candidate with more doubt than this starts with a small batch, unless it needs a build anyway.
const DOUBTFUL: i32 = 30;
const DOUBTFUL_BATCH: usize = 70;
/// An edit that needs its own build takes as long as hundreds of others, so it is tried only up to this cost.
const MOST_COST_ALONE: i32 = 50;
/// A shared build is used only if it contains more than half of the candidate's 60 likeliest edits.
const LIKELIEST: usize = 60;
/// An edit may add a block or two, so a shared build may lack this many of the candidate's tripwires.
const MOST_UNKNOWN_WIRES: usize = 2;

/// At first, only edits up to this cost are generated. Most edits cost more, and most candidates never get to them.
const FIRST_COSTS: u32 = 56;
/// If a candidate's survey earns this much less credit than its screening did, its edits wait for a later visit.
const LETDOWN: i32 = 15;

/// What the search knows apart from the candidate itself.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub probes: &'c Probes,
    pub experience: &'c Experience,
    pub familiar: &'c Phrases,
    /// The profile of the learner's own file, unless the candidate is that file.
    pub root: Option<&'c Profile>,
    /// The text and profile of the candidate that this one was made from.
    pub parent: Option<(&'c str, &'c Profile)>,
    /// The first finding waits for this candidate's survey, so its edits are left for a later visit.
    pub is_hurried: bool,
}

/// An edit that deserves a candidate of its own.
pub(super) struct Child {
    pub edit: Edit,
    pub cost: i32,
    /// None if it needs a build of its own, and so has not been screened.
    pub credit: Option<i32>,
    pub is_promising: bool,
    pub shared: Option<SharedBuild>,
}

pub(super) struct Visit {
    pub candidate: Candidate,
    pub children: Vec<Child>,
    pub precedents: Vec<(u64, Precedent)>,
    pub tried: usize,
}

pub(super) fn visit(
    lab: &mut Lab<'_, '_>,
    mut candidate: Candidate,
    context: Context<'_>,
) -> Result<Visit> {
    let (patch, is_new) = (candidate.patch.clone(), candidate.profile.is_none());
    let tree = &lab.parse(&patch.text);
    let wires = if is_new { tripwires(tree, lab.is_program()) } else { Vec::new() };
    let (batch, alone) = if is_only_surveyed(&candidate) {
        candidate.shared = None;
        Default::default()
    } else {
        candidate.shared.take_if(|shared| !has_wires(shared, &patch, &wires));
        // A hurried visit skips the batch, unless it needs a new build anyway. Edits add little to the time of a build.
        match context.is_hurried && candidate.is_quick_to_run(lab) {
            true => Default::default(),
            false => next_batch(lab, tree, &mut candidate, context),
        }
    };
    let removals = (is_new && candidate.depth > 0 && candidate.shared.is_none())
        .then(|| Removals::new(lab, tree, &patch));

    // The screen's variants are, in order: the batch, the candidate itself, the tripwires and the removals.
    let mut variants: Vec<&[Splice]> =
        batch.iter().map(|edit| &edit.splices[..]).chain([&[][..]]).collect();
    variants.extend(wires.iter().map(|wire| std::slice::from_ref(&wire.splice)));
    variants.extend(removals.iter().flat_map(|it| it.splices.chunks(1)));
    let mut screen = match &candidate.shared {
        Some(shared) => shared.screen_of(lab, variants.iter().map(|it| shared.with(&patch, it))),
        None => lab.build(&patch.text, &variants)?,
    };
    let is_costly = !candidate.is_quick_to_run(lab);
    let for_children = (is_costly && is_new)
        .then(|| SharedBuild::new(&screen, &patch, &variants))
        .or(candidate.shared.clone());

    let mut visit = Visit { children: Vec::new(), precedents: Vec::new(), tried: 0, candidate };
    let candidate = &mut visit.candidate;
    if is_new {
        let extras = (batch.len(), wires, removals);
        candidate.profile = profile(lab, &mut screen, extras, candidate, context)?.map(Arc::new);
        candidate.is_promising |= candidate.profile.is_none();
    }
    // Skip screening if the survey shows that the candidate may be right, or is worse than it first seemed.
    let is_worth_screening = |profile: &Arc<Profile>| {
        !candidate.awaits_check()
            && !profile.survey.failing.is_empty()
            && (is_costly || !is_new || !is_letdown(candidate.credit, profile, context))
    };
    let Some(profile) = candidate.profile.clone().filter(is_worth_screening) else {
        candidate.untried.extend(batch.into_iter().chain(alone));
        return Ok(visit);
    };
    if !batch.is_empty() {
        let (kept, precedents) = screen_batch(lab, &mut screen, candidate, &batch, context.probes)?;
        let identities = batch.iter().map(|edit| identity(&patch, &edit.splices));
        visit.precedents = identities.zip(precedents).collect();
        for Kept { position, cost, credit, is_promising } in kept {
            let edit = batch[position].clone();
            let shared = for_children.as_ref().and_then(|it| it.with(&patch, &edit.splices));
            visit.children.push(Child { edit, cost, credit: Some(credit), is_promising, shared });
        }
        visit.tried = batch.len();
        candidate.batches += 1;
        let is_left = |shared: &SharedBuild| {
            candidate.untried.iter().any(|edit| shared.with(&patch, &edit.splices).is_some())
        };
        candidate.shared = candidate.shared.clone().filter(is_left);
    }
    for edit in alone {
        let cost = placed_cost(&patch.text, Some(&profile), &edit);
        let child = Child { edit, cost, credit: None, is_promising: false, shared: None };
        visit.children.extend((cost <= MOST_COST_ALONE).then_some(child));
    }
    Ok(visit)
}

/// Whether this visit only surveys. Screening would be wasted on a candidate that may be the fix, has never been run,
/// or may get no more edits.
fn is_only_surveyed(candidate: &Candidate) -> bool {
    candidate.profile.is_none()
        && (candidate.is_promising
            || candidate.checked != Checked::NotYet
            || candidate.is_unscreened
            || candidate.depth == MOST_EDITS)
}

fn is_letdown(credit: i32, profile: &Profile, context: Context<'_>) -> bool {
    profile.is_bypass
        || context.parent.is_some_and(|(_, parent)| {
            !profile.gets_further_than(parent)
                && parent.survey.fair_progress_to(&profile.survey).credit() + LETDOWN < credit
        })
}

/// Whether a shared build can measure the candidate's coverage.
fn has_wires(shared: &SharedBuild, patch: &Patch, wires: &[Tripwire]) -> bool {
    let splices = wires.iter().map(|wire| std::slice::from_ref(&wire.splice));
    let (known, unknown): (Vec<_>, Vec<_>) = splices.partition(|it| shared.knows(patch, it));
    unknown.len() <= MOST_UNKNOWN_WIRES && known.iter().all(|it| shared.with(patch, it).is_some())
}

/// Runs the candidate, which is the screen's variant `itself`; the tripwires and the removals follow it. Returns `None`
/// if the candidate may be right but is on a shared build, which lacks the removals that detect a bypass.
fn profile(
    lab: &mut Lab<'_, '_>,
    screen: &mut Screen,
    (itself, wires, removals): (usize, Vec<Tripwire>, Option<Removals>),
    candidate: &Candidate,
    context: Context<'_>,
) -> Result<Option<Profile>> {
    let (patch, first_removal) = (&candidate.patch, itself + 1 + wires.len());
    let patience = context.parent.map_or(1, |(_, parent)| parent.survey.patience);
    let survey = Survey::of(lab, screen, itself, context.probes, patience)?;
    if survey.may_pass() && candidate.shared.is_some() {
        return Ok(None);
    }
    let coverage = Coverage::measure(lab, screen, (itself + 1, wires), patch, &survey)?;
    let mut is_bypass = sorts_in_place_of_a_test(patch)
        || context.root.is_some_and(|root| coverage.has_lost(&root.coverage, patch));
    if let Some(removals) = removals.filter(|_| !is_bypass && survey.may_pass()) {
        is_bypass = removals.show_bypass(lab, screen, first_removal, patch, &survey)?;
    }
    let failed = survey.failing.iter().find(|it| it.behaviour == Behaviour::Failed);
    let is_evident = candidate.origin.as_ref().is_some_and(|(_, edit)| edit.slip.is_evident());
    let (crash_line, crash) = match failed.filter(|_| !is_bypass && !is_only_surveyed(candidate)) {
        None => (None, None),
        // Finding the line takes a build, and most often the crash is still where the parent's was.
        Some(_) if candidate.shared.is_some() && !is_evident => {
            let line = context.parent.and_then(|(text, parent)| {
                let line = text.lines().nth(parent.crash_line? - 1)?;
                let moved = patch.text.lines().position(|own| own == line);
                moved.map(|index| index + 1).or(parent.crash_line)
            });
            (line, None)
        }
        Some(failed) => {
            let crash = lab.crash(&patch.text, &failed.probe.example.input)?;
            (crash.as_ref().and_then(|it| it.line), crash)
        }
    };
    Ok(Some(Profile { survey, coverage, crash_line, crash, is_bypass }))
}

/// Takes the likeliest untried edits: a batch that one build can hold, and those that each need their own.
fn next_batch<'t>(
    lab: &Lab<'_, '_>,
    tree: &'t Tree<'t>,
    candidate: &mut Candidate,
    context: Context<'_>,
) -> (Vec<Edit>, Vec<Edit>) {
    let most = if candidate.batches < 2
        && (candidate.made_up_to == 0 || candidate.untried.len() > 100)
        && !candidate.profile.as_ref().is_some_and(|it| it.survey.is_slow)
    {
        FIRST_COSTS
    } else {
        u32::MAX
    };
    if most > candidate.made_up_to {
        let wanted = Wanted { is_program: lab.is_program(), most_cost: most };
        let mut made = edits(tree, wanted, lab.code.builder.cancel());
        made.retain(|edit| edit.cost > candidate.made_up_to);
        context.familiar.weigh(tree, &mut made);
        candidate.untried.extend(made);
        candidate.made_up_to = most;
    }
    let (untried, patch) = (std::mem::take(&mut candidate.untried), &candidate.patch);
    let untried = ordered(untried, patch, candidate.profile.as_deref(), context.experience);
    let is_held = |shared: &SharedBuild, edit: &Edit| shared.with(patch, &edit.splices).is_some();
    candidate.shared.take_if(|shared| {
        let likeliest = &untried[..untried.len().min(LIKELIEST)];
        2 * likeliest.iter().filter(|edit| is_held(shared, edit)).count() <= likeliest.len()
    });
    let sizes = if tree.is_compiled() { &COMPILED_BATCHES[..] } else { &BATCHES };
    let size = match candidate.batches {
        0 if candidate.is_quick_to_run(lab) && candidate.doubt > DOUBTFUL => DOUBTFUL_BATCH,
        batches => sizes[batches.min(sizes.len() - 1)],
    };
    let (mut batch, mut alone) = (Vec::new(), Vec::new());
    for (rank, edit) in untried.into_iter().enumerate() {
        let group = match &candidate.shared {
            _ if batch.len() == size => &mut candidate.untried,
            Some(shared) if is_held(shared, &edit) => &mut batch,
            Some(_) if rank >= size || tree.can_switch(&edit.splices) => &mut candidate.untried,
            None if tree.can_switch(&edit.splices) => &mut batch,
            _ => &mut alone,
        };
        group.push(edit);
    }
    (batch, alone)
}
