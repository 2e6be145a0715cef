//! Workers that are started before there is a solution to run, so that a save need not wait for an
//! interpreter to start. Each serves one build, and has run no code of any other.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::Language;
use super::backend::Toolchain;
use crate::process::{Extras, Runner, Worker};
use crate::value::Signature;

/// Its clones share the same workers.
#[derive(Clone, Default)]
pub(super) struct Standby(Arc<Mutex<Vec<Waiting>>>);

struct Waiting {
    toolchain: Arc<dyn Toolchain>,
    signature: Signature,
    worker: Worker,
}

impl Waiting {
    fn suits(&self, toolchain: &Arc<dyn Toolchain>, signature: &Signature) -> bool {
        Arc::ptr_eq(&self.toolchain, toolchain) && self.signature == *signature
    }
}

impl Standby {
    /// Starts workers until `count` are waiting, if the language supports that. Workers for another toolchain or
    /// signature are ended.
    pub fn fill(
        &self,
        runner: &Runner,
        language: &Language,
        toolchain: &Arc<dyn Toolchain>,
        signature: &Signature,
        count: usize,
    ) -> Result<()> {
        let mut waiting = self.waiting();
        waiting.retain(|it| it.suits(toolchain, signature));
        while waiting.len() < count
            && let Some(command) = toolchain.standby_command(signature)
        {
            let extras = Extras { output_mib: signature.output_mib(), writable: None };
            let worker =
                Worker::start(runner, command, language.isolation, toolchain.access(), extras)?;
            waiting.push(Waiting {
                toolchain: toolchain.clone(),
                signature: signature.clone(),
                worker,
            });
        }
        Ok(())
    }

    /// A worker for the solution in `file`, if one is waiting and still alive.
    pub fn take(
        &self,
        toolchain: &Arc<dyn Toolchain>,
        signature: &Signature,
        file: &Path,
    ) -> Option<Worker> {
        let mut worker = self.waiting().pop_if(|it| it.suits(toolchain, signature))?.worker;
        worker.name_solution(file).ok().map(|()| worker)
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Waiting>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
