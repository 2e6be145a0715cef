//! Maps a list in parallel on every core, and reports the results in the list's order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// `report` is called with each result once all earlier ones are done. The first error stops the
/// work.
pub fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
    report: impl FnMut(&R) -> Result<()>,
) -> Result<Vec<R>> {
    map_on(None, items, work, report)
}

/// [`map`] on a given number of threads.
pub fn map_on<'a, T: Sync, R: Send>(
    jobs: Option<NonZeroUsize>,
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
    mut report: impl FnMut(&R) -> Result<()>,
) -> Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let threads = jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from);
        for _ in 0..threads.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    // The receiver is dropped after an error.
                    let Ok(()) = sender.send((index, work(item))) else { break };
                }
            });
        }
        drop(sender);
        let (mut results, mut early) = (Vec::new(), BTreeMap::new());
        for (index, result) in receiver {
            early.insert(index, result?);
            while let Some(result) = early.remove(&results.len()) {
                report(&result)?;
                results.push(result);
            }
        }
        Ok(results)
    })
}
