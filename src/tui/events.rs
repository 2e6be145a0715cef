//! The channel that a screen waits on. Keys, saves and the results of tasks all arrive on it.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use crate::process::Cancel;

pub enum Key {
    Letter(char),
    Up,
    Down,
    PageUp,
    PageDown,
    Enter,
    Escape,
    Interrupt,
}

pub enum Event<T> {
    Key(Key),
    Resized,
    TerminalLost(io::Error),
    Saved,
    /// A result of the task in progress.
    Update(T),
    TaskEnded,
}

/// An event and, if a task sent it, that task's number.
type Message<T> = (Option<u64>, Event<T>);

/// The channel, and the screen's background task. At most one task runs at a time.
pub struct Events<'scope, T> {
    sender: Sender<Message<T>>,
    receiver: Receiver<Message<T>>,
    task: Option<(ScopedJoinHandle<'scope, ()>, Cancel)>,
    task_number: u64,
}

impl<'scope, T: Send + 'static> Events<'scope, T> {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Events { sender, receiver, task: None, task_number: 0 }
    }

    /// Returns a function with which another thread can send events.
    pub fn sender(&self) -> impl Fn(Event<T>) + Send + use<T> {
        let sender = self.sender.clone();
        move |event| drop(sender.send((None, event)))
    }

    /// Cancels the running task and starts `work`, which may send any number of updates. `work`
    /// must stop when its token is cancelled.
    pub fn start_task(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce(&Cancel, &(dyn Fn(T) + Sync)) + Send + 'scope,
    ) {
        self.cancel_task();
        let (sender, number) = (self.sender.clone(), Some(self.task_number));
        let cancel = Cancel::default();
        let theirs = cancel.clone();
        let thread = scope.spawn(move || {
            work(&theirs, &|update| drop(sender.send((number, Event::Update(update)))));
            drop(sender.send((number, Event::TaskEnded)));
        });
        self.task = Some((thread, cancel));
    }

    /// Waits for an event, and returns None after `timeout`. Events of cancelled tasks are dropped.
    pub fn next(&mut self, timeout: Duration) -> Option<Event<T>> {
        loop {
            let (task, event) = self.receiver.recv_timeout(timeout).ok()?;
            if task.is_none_or(|number| number == self.task_number) {
                return Some(event);
            }
        }
    }
}

impl<T> Events<'_, T> {
    /// Blocks until the task and its processes have ended.
    pub fn cancel_task(&mut self) {
        self.task_number += 1;
        let Some((thread, cancel)) = self.task.take() else { return };
        cancel.cancel();
        if let Err(panic) = thread.join()
            && !std::thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

impl<T> Drop for Events<'_, T> {
    fn drop(&mut self) {
        self.cancel_task();
    }
}
