//! Styled lines of text. Everything that reaches the terminal passes through [`Line`], which
//! escapes any control characters in users' text.

use std::fmt;
use std::io::IsTerminal;

use colored::{ColoredString, Colorize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The indentation of values, boards and code under a heading.
pub(super) const INDENT: usize = 6;
const DEFAULT_WIDTH: usize = 80;
/// The least and greatest width of a page. A narrower one cannot hold a board, and a wider one is
/// hard to read.
const WIDTHS: (usize, usize) = (40, 120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Dim,
    Bold,
    Good,
    Bad,
    Warning,
    Accent,
    GoodMark,
    BadMark,
}

impl Style {
    fn paint(self, text: &str) -> ColoredString {
        match self {
            Style::Plain => text.normal(),
            Style::Dim => text.dimmed(),
            Style::Bold => text.bold(),
            Style::Good => text.green(),
            Style::Bad => text.red(),
            Style::Warning => text.yellow(),
            Style::Accent => text.cyan(),
            Style::GoodMark => text.green().bold().underline(),
            Style::BadMark => text.red().bold().underline(),
        }
    }
}

/// With `None`, colour is on if standard output is a terminal and NO_COLOR is not set.
pub fn set_colour(choice: Option<bool>) {
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    colored::control::set_override(
        choice.unwrap_or(std::io::stdout().is_terminal() && !refused && !dumb),
    );
}

/// Control characters could move the cursor or retitle the window, and direction marks could
/// reorder what follows them.
pub(super) fn is_harmful(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

pub(super) fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => safe.push_str("    "),
            _ if is_harmful(character) => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

#[derive(Clone, Debug, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn of(style: Style, text: impl AsRef<str>) -> Line {
        Line::default().and(style, text)
    }

    pub fn and(mut self, style: Style, text: impl AsRef<str>) -> Line {
        self.push(style, text);
        self
    }

    pub fn push(&mut self, style: Style, text: impl AsRef<str>) {
        let text = harmless(text.as_ref());
        match self.0.last_mut() {
            Some((last, joined)) if *last == style => joined.push_str(&text),
            _ if text.is_empty() => {}
            _ => self.0.push((style, text)),
        }
    }

    pub fn then(mut self, other: Line) -> Line {
        self.0.extend(other.0);
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn padded(self, width: usize) -> Line {
        let missing = width.saturating_sub(self.width());
        self.and(Style::Plain, " ".repeat(missing))
    }

    /// Cuts the line to at most `width` columns, ending in `…` if anything was cut.
    pub fn clipped(self, width: usize) -> Line {
        if self.width() <= width {
            return self;
        }
        let mut used = 1;
        let fitting = self.characters().take_while(|(_, character)| {
            used += character.width().unwrap_or(0);
            used <= width
        });
        Line::of_characters(fitting).and(Style::Dim, "…")
    }

    /// Splits the line into pieces of at most `width` columns.
    pub fn chunks(&self, width: usize) -> Vec<Line> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let mut chunks = Vec::new();
        let mut line = Line::default();
        for (style, character) in self.characters() {
            if line.width() + character.width().unwrap_or(0) > width {
                chunks.push(std::mem::take(&mut line));
            }
            line.push(style, character.encode_utf8(&mut [0; 4]));
        }
        chunks.push(line);
        chunks
    }

    pub(super) fn plain(&self) -> String {
        self.0.iter().map(|(_, text)| text.as_str()).collect()
    }

    fn characters(&self) -> impl Iterator<Item = (Style, char)> {
        self.0.iter().flat_map(|(style, text)| text.chars().map(|character| (*style, character)))
    }

    fn of_characters(characters: impl Iterator<Item = (Style, char)>) -> Line {
        characters
            .fold(Line::default(), |line, (style, it)| line.and(style, it.encode_utf8(&mut [0; 4])))
    }

    /// Wraps at spaces. Lines after the first are `hang` columns narrower.
    fn wrapped(&self, width: usize, hang: usize) -> Vec<Line> {
        let plain = self.plain();
        let mut characters = self.characters().peekable();
        let margin = " ".repeat(hang);
        let options = textwrap::Options::new(width)
            .subsequent_indent(&margin)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let restyle = |(index, piece): (usize, std::borrow::Cow<'_, str>)| {
            let piece = piece.get(if index == 0 { 0 } else { hang }..).unwrap_or_default();
            let line = Line::of_characters(characters.by_ref().take(piece.chars().count()));
            while characters.next_if(|(_, character)| *character == ' ').is_some() {}
            line
        };
        textwrap::wrap(&plain, options).into_iter().enumerate().map(restyle).collect()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.0.iter().rposition(|(_, text)| !text.trim_end().is_empty()) else {
            return Ok(());
        };
        self.0[..last].iter().try_for_each(|(style, text)| write!(f, "{}", style.paint(text)))?;
        write!(f, "{}", self.0[last].0.paint(self.0[last].1.trim_end()))
    }
}

#[derive(Clone)]
pub struct Page {
    lines: Vec<Line>,
    pub width: usize,
}

impl Page {
    /// An empty page, as wide as the terminal.
    pub fn new() -> Page {
        let terminal = terminal_size::terminal_size_of(std::io::stdout())
            .map(|(width, _)| usize::from(width.0));
        Page {
            lines: Vec::new(),
            width: terminal.unwrap_or(DEFAULT_WIDTH).clamp(WIDTHS.0, WIDTHS.1),
        }
    }

    pub fn written(write: impl FnOnce(&mut Page)) -> Page {
        let mut page = Page::new();
        write(&mut page);
        page
    }

    pub fn saying(sentence: &str) -> Page {
        Page::written(|page| page.say(0, Style::Plain, sentence))
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
            [..self.lines.iter().rposition(|line| line.width() > 0).map_or(0, |last| last + 1)]
    }

    /// The text without colour codes.
    pub fn plain(&self) -> String {
        self.lines().iter().map(|line| line.plain().trim_end().to_owned() + "\n").collect()
    }

    pub fn append(&mut self, other: &Page) {
        self.lines.extend_from_slice(other.lines());
    }

    /// Adds a line without wrapping or clipping it, so that it can be copied.
    pub fn whole(&mut self, indent: usize, line: Line) {
        self.lines.push(Line::default().padded(indent).then(line));
    }

    pub fn clip(&mut self, indent: usize, line: Line) {
        self.whole(indent, line.clipped(self.width - indent));
    }

    /// Wraps a line with a hanging indent: lines after the first are indented by `hang` more.
    pub fn hang(&mut self, indent: usize, hang: usize, line: Line) {
        for (index, piece) in line.wrapped(self.width - indent, hang).into_iter().enumerate() {
            self.whole(if index == 0 { indent } else { indent + hang }, piece);
        }
    }

    pub fn wrap(&mut self, indent: usize, line: Line) {
        self.hang(indent, 0, line);
    }

    /// Adds a wrapped paragraph in one style.
    pub fn say(&mut self, indent: usize, style: Style, text: impl AsRef<str>) {
        self.hang(indent, 0, Line::of(style, text));
    }

    /// Adds a paragraph that opens with a highlighted title, such as "A missing undo?".
    pub(super) fn warn(&mut self, title: &str, sentence: &str) {
        self.wrap(2, Line::of(Style::Warning, title).and(Style::Plain, format!(" {sentence}")));
    }

    /// Adds a next step, such as "Run it again: kata check". It is not wrapped, so it can be copied.
    pub fn suggest(&mut self, lead: &str, command: impl AsRef<str>) {
        self.whole(2, Line::of(Style::Dim, lead).and(Style::Accent, command));
    }

    /// Ends a list of which only the first `shown` items were added, if it has any more.
    pub fn more(&mut self, indent: usize, total: usize, shown: usize) {
        if total > shown {
            self.whole(indent, Line::of(Style::Dim, format!("… and {} more", total - shown)));
        }
    }

    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| line.width() > 0) {
            self.lines.push(Line::default());
        }
    }

    /// Sets blocks of lines side by side, as many to a row as fit.
    pub fn columns(&mut self, indent: usize, blocks: Vec<Vec<Line>>) {
        const GUTTER: usize = 4;
        let (mut row, mut used): (Vec<Line>, usize) = (Vec::new(), 0);
        for block in blocks {
            let width = block.iter().map(Line::width).max().unwrap_or(0);
            if used > 0 && indent + used + width > self.width {
                row.drain(..).for_each(|line| self.clip(indent, line));
                self.gap();
                used = 0;
            }
            row.resize(row.len().max(block.len()), Line::default());
            for (left, right) in row.iter_mut().zip(block) {
                *left = std::mem::take(left).padded(used).then(right);
            }
            used += width + GUTTER;
        }
        row.into_iter().for_each(|line| self.clip(indent, line));
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
