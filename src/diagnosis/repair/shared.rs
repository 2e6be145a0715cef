//! Lets a candidate run on the build that screened its edit. In a compiled language a build takes as long as thousands
//! of calls, and most of a candidate's edits are already in its parent's build, each behind a switch.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::lab::Lab;
use super::order::identity;
use super::patch::Patch;
use crate::diagnosis::Screen;
use crate::syntax::Splice;

struct Build {
    screen: Mutex<Screen>,
    /// The position of each variant, by its [`identity`].
    positions: HashMap<u64, usize>,
}

/// A build, and the variants to switch on to get one candidate.
#[derive(Clone)]
pub(super) struct SharedBuild {
    build: Arc<Build>,
    switched_on: Vec<usize>,
}

impl SharedBuild {
    /// `screen` is a build of `patch` with these variants.
    pub fn new(screen: &Screen, patch: &Patch, variants: &[&[Splice]]) -> SharedBuild {
        let positions = variants.iter().map(|splices| identity(patch, splices)).zip(0..).collect();
        // The copy has no running process, so it is cheap to keep.
        let each_alone: Vec<Vec<usize>> = (0..variants.len()).map(|at| vec![at]).collect();
        let build = Build { screen: screen.combined(&each_alone).into(), positions };
        SharedBuild { build: build.into(), switched_on: Vec::new() }
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.build.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the build has a variant for this change to the candidate, whose text is that of `patch`.
    pub fn knows(&self, patch: &Patch, splices: &[Splice]) -> bool {
        self.build.positions.contains_key(&identity(patch, splices))
    }

    /// The candidate with one more change switched on. Returns `None` if this build cannot run that combination.
    pub fn with(&self, patch: &Patch, splices: &[Splice]) -> Option<SharedBuild> {
        let mut changed = self.clone();
        if !splices.is_empty() {
            changed.switched_on.push(*self.build.positions.get(&identity(patch, splices))?);
        }
        self.screen().can_combine(&changed.switched_on).then_some(changed)
    }

    /// A screen with one variant for each choice, on the same build. A choice of `None` counts as not compiled.
    pub fn screen_of(
        &self,
        lab: &mut Lab<'_, '_>,
        choices: impl Iterator<Item = Option<SharedBuild>>,
    ) -> Screen {
        let sets = choices.map(|choice| choice.map(|it| it.switched_on).unwrap_or_default());
        // Collect before locking, because the iterator takes the same lock and would deadlock.
        let sets = Vec::from_iter(sets);
        lab.combine(&self.screen(), &sets)
    }
}
