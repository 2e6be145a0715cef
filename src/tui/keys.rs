//! Reads the keyboard on a thread of its own.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

use super::events::{Event, Key};

/// Sends key events until it is dropped.
pub struct Keyboard {
    is_closed: Arc<AtomicBool>,
}

impl Keyboard {
    pub fn listen<T>(send: impl Fn(Event<T>) + Send + 'static) -> io::Result<Keyboard> {
        // Polling once installs crossterm's handler for SIGWINCH, which `drop` raises.
        event::poll(Duration::ZERO)?;
        let is_closed = Arc::new(AtomicBool::new(false));
        let keyboard = Keyboard { is_closed: is_closed.clone() };
        thread::Builder::new().spawn(move || {
            while !is_closed.load(Ordering::SeqCst) {
                match event::read() {
                    Ok(event::Event::Key(pressed)) => {
                        key(pressed).into_iter().for_each(|key| send(Event::Key(key)))
                    }
                    Ok(_) => send(Event::Resized),
                    Err(error) => return send(Event::TerminalLost(error)),
                }
            }
        })?;
        Ok(keyboard)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        // A fake resize wakes the thread so that it exits. Otherwise it would swallow the next key.
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
    }
}

fn key(pressed: KeyEvent) -> Option<Key> {
    Some(match pressed.code {
        KeyCode::Char('c' | 'd') if pressed.modifiers.contains(KeyModifiers::CONTROL) => {
            Key::Interrupt
        }
        KeyCode::Up | KeyCode::Char('k') => Key::Up,
        KeyCode::Down | KeyCode::Char('j') => Key::Down,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Char(letter) => Key::Letter(letter.to_ascii_lowercase()),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        _ => return None,
    })
}
