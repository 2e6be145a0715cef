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
        for _ in
            0..jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(items.len())
        {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                let mut claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .map_while(|index| Some((index, items.get(index)?)));
                let _ = claimed
                    .try_for_each(|(index, item)| sender.send((index, work(item))).map_err(drop));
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
