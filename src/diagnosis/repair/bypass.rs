//! Detects a bypass: edits that pass the tests by making the learner's code irrelevant. For example, sorting the input
//! of a broken sort passes every test, but does not show the bug.

use anyhow::Result;

use super::lab::Lab;
use super::patch::Patch;
use super::survey::Survey;
use crate::diagnosis::Screen;
use crate::syntax::{Slip, Splice, Tree, loop_removals, operand_removals};

/// The kinds of edit that can replace the learner's logic instead of correcting it.
const ADDING: [Slip; 7] = [
    Slip::MissingSort,
    Slip::WrongCall,
    Slip::WrongReturn,
    Slip::MissingJump,
    Slip::MissingReturn,
    Slip::DroppedResult,
    Slip::PrintsResult,
];

/// Whether the edits sort a list and also take out a test, which was then doing the sort's job.
pub(super) fn sorts_in_place_of_a_test(patch: &Patch) -> bool {
    let has = |slips: &[Slip]| patch.edits.iter().any(|edit| slips.contains(&edit.slip));
    has(&[Slip::MissingSort]) && has(&[Slip::ExtraTest, Slip::ExtraStatement])
}

/// Splices that each delete one part of a passing candidate. If it still passes without that part, its edits may have
/// bypassed it.
pub(super) struct Removals {
    /// First the removals of each operand of an `or` that an edit introduced, then those of the outermost loops.
    pub splices: Vec<Splice>,
    operands: usize,
}

impl Removals {
    pub fn new<'t>(lab: &Lab<'_, '_>, tree: &'t Tree<'t>, patch: &Patch) -> Removals {
        let is_from_edit = |offset: usize| {
            let mut joined = patch
                .edits
                .iter()
                .filter(|edit| edit.slip == Slip::Logic)
                .flat_map(|edit| &edit.splices);
            joined.any(|splice| splice.range.start.abs_diff(patch.original_offset(offset)) < 3)
        };
        let mut splices: Vec<Splice> = operand_removals(tree, lab.is_program())
            .into_iter()
            .filter(|(operator, _)| is_from_edit(*operator))
            .map(|(_, it)| it)
            .collect();
        let operands = splices.len();
        if patch.edits.iter().any(|edit| ADDING.contains(&edit.slip)) {
            splices.extend(loop_removals(tree, lab.is_program()));
        }
        Removals { splices, operands }
    }

    /// Whether the removals reveal a bypass. They are the screen's variants from index `first` on.
    pub fn show_bypass(
        &self,
        lab: &mut Lab<'_, '_>,
        screen: &mut Screen,
        first: usize,
        patch: &Patch,
        survey: &Survey,
    ) -> Result<bool> {
        let probes = survey.passed_probes();
        let mut still_right: Vec<usize> = (first..first + self.splices.len()).collect();
        for chunk in probes.chunks(12) {
            let mut rows = lab.run(screen, &still_right, chunk)?.into_iter();
            still_right
                .retain(|_| rows.next().is_some_and(|row| row.iter().all(|it| it.is_right())));
        }
        if still_right.iter().any(|variant| variant - first < self.operands) {
            return Ok(true);
        }
        // A loop that only prints or prunes never affected the answers. So it is a bypass only if deleting the loop
        // changes the answers of the original file.
        let starts: Vec<usize> = still_right
            .iter()
            .map(|it| patch.original_offset(self.splices[it - first].range.start))
            .collect();
        let mut removals = loop_removals(&lab.parse(lab.original()), lab.is_program());
        removals.retain(|removal| starts.contains(&removal.range.start));
        if removals.is_empty() {
            return Ok(false);
        }
        let variants: Vec<&[Splice]> = [&[][..]].into_iter().chain(removals.chunks(1)).collect();
        let mut screen = lab.build(lab.original(), &variants)?;
        let all = Vec::from_iter(0..variants.len());
        let rows = lab.run(&mut screen, &all, &probes[..probes.len().min(40)])?;
        Ok(rows.iter().any(|row| *row != rows[0]))
    }
}
