//! Stops work in progress, from another thread or at a deadline.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;

/// The error of work whose [`Cancel`] was cancelled. It says nothing about a solution or the machine.
#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it was stopped before it had finished")
    }
}

impl std::error::Error for Cancelled {}

/// A cancellation token. Clones share one token. Once it is cancelled, every build and call that uses it ends its
/// processes and fails with [`Cancelled`].
#[derive(Clone, Default)]
pub struct Cancel(Arc<Token>);

#[derive(Default)]
struct Token {
    is_cancelled: AtomicBool,
    deadline: Option<Instant>,
    parent: Option<Cancel>,
}

impl Cancel {
    /// A token that is cancelled when this one is, and can also be cancelled alone.
    pub fn child(&self) -> Cancel {
        Cancel(Arc::new(Token { parent: Some(self.clone()), ..Token::default() }))
    }

    /// A [child](Cancel::child) that cancels itself at `deadline`.
    pub fn child_until(&self, deadline: Instant) -> Cancel {
        let (parent, deadline) = (Some(self.clone()), Some(deadline));
        Cancel(Arc::new(Token { parent, deadline, ..Token::default() }))
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::SeqCst)
            || self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.0.parent.as_ref().is_some_and(Cancel::is_cancelled)
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Runs `work`, which must use this token. Returns None if this token alone was cancelled. Fails with [`Cancelled`]
    /// if the parent token was, since the caller then has to stop too.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        match self.check().map_err(Into::into).and_then(|()| work()) {
            Err(_) if self.is_cancelled() => {
                self.0.parent.iter().try_for_each(Cancel::check)?;
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_stops_alone_and_a_parent_stops_its_children() {
        let parent = Cancel::default();
        let (late, other) = (parent.child_until(Instant::now()), parent.child());
        assert_eq!(late.run(|| Ok(1)).unwrap(), None);
        assert_eq!(other.run(|| Ok(1)).unwrap(), Some(1));
        let stopped = other.run(|| {
            parent.cancel();
            Ok(other.check()?)
        });
        assert!(stopped.unwrap_err().is::<Cancelled>());
    }
}
