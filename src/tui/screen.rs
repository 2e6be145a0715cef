//! Takes over the terminal to show one scrolling page above a footer.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::events::Key;
use crate::report::{Line, Page, Style};

static TAKEN: AtomicBool = AtomicBool::new(false);

pub fn require_terminal(command: &str) -> Result<()> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    ensure!(is_terminal, "`kata {command}` needs a terminal; `kata check` judges a file once");
    Ok(())
}

/// Restores the terminal's normal mode. Safe to call at any time, from any thread.
pub fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            io::stdout(),
            terminal::EnableLineWrap,
            cursor::Show,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

pub struct Screen {
    /// The first line of the page that is in view.
    pub top: usize,
    /// How many lines of the page fit.
    pub height: usize,
    drawn: Vec<u8>,
}

impl Screen {
    pub fn take() -> Result<Screen> {
        // Restore the terminal first, or a panic's message would vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let screen = Screen { top: 0, height: 1, drawn: Vec::new() };
        TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap
        )?;
        Ok(screen)
    }

    /// Writes to the terminal only if the picture has changed.
    pub fn draw(&mut self, page: &Page, status: Line, keys: &[(&str, &str)]) -> Result<()> {
        let (width, rows) = terminal::size()?;
        let width = usize::from(width).max(1);
        // Long lines are split and not clipped, so that a whole command can be read.
        let lines: Vec<Line> = page.lines().iter().flat_map(|line| line.chunks(width)).collect();
        self.height = usize::from(rows).saturating_sub(2).max(1);
        self.top = self.top.min(lines.len().saturating_sub(self.height));
        let arrows_scroll = keys.iter().all(|(key, _)| *key != "↑↓");
        let scrolls = (lines.len() > self.height && arrows_scroll).then_some(("↑↓", "scroll"));
        let key = |line: Line, (key, purpose): (&str, &str)| {
            line.and(Style::Bold, key).and(Style::Dim, format!(" {purpose}   "))
        };
        let footer = keys.iter().copied().chain(scrolls).fold(Line::default(), key).then(status);
        let body = lines
            .into_iter()
            .skip(self.top)
            .chain(std::iter::repeat(Line::default()))
            .take(self.height);
        let mut bytes = Vec::new();
        for (row, line) in
            (0..).zip(body.chain([Line::of(Style::Dim, "─".repeat(width)), footer.clipped(width)]))
        {
            queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            write!(bytes, "{line}")?;
        }
        let mut stdout = io::stdout().lock();
        if bytes != self.drawn && TAKEN.load(Ordering::SeqCst) {
            stdout.write_all(&bytes)?;
            stdout.flush()?;
            self.drawn = bytes;
        }
        Ok(())
    }

    /// Makes the next `draw` write everything again, as is needed after a resize.
    pub fn invalidate(&mut self) {
        self.drawn.clear();
    }

    pub fn scroll(&mut self, key: &Key) {
        match key {
            Key::Up => self.top = self.top.saturating_sub(1),
            Key::Down => self.top += 1,
            Key::PageUp => self.top = self.top.saturating_sub(self.height),
            Key::PageDown => self.top += self.height,
            Key::Letter(_) | Key::Enter | Key::Escape | Key::Interrupt => {}
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}
