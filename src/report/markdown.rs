//! Shows a statement's Markdown as styled text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Line, Page, Style};

const INDENT: usize = 2;
/// Deeper lists and quotes are indented no further, so that their text keeps some room.
const MAX_INDENT: usize = 20;

pub fn write(page: &mut Page, text: &str) {
    let mut writer = Writer {
        page,
        line: Line::default(),
        styles: Vec::new(),
        indents: Vec::new(),
        lists: Vec::new(),
        marker: String::new(),
        closers: Vec::new(),
    };
    let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let (before, source) = (&text[..range.start], &text[range]);
        match event {
            // Tables and HTML are printed as typed, which keeps the author's columns aligned.
            Event::Start(Tag::Table(_) | Tag::HtmlBlock) => {
                events.find(|(event, _)| {
                    matches!(event, Event::End(TagEnd::Table | TagEnd::HtmlBlock))
                });
                writer.verbatim(0, source);
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let pieces = events.by_ref().map_while(|(event, _)| match event {
                    Event::Text(code) => Some(code.into_string()),
                    _ => None,
                });
                writer.verbatim(if kind.is_fenced() { 0 } else { 4 }, &pieces.collect::<String>());
            }
            Event::Start(tag) => writer.start(tag, before, source),
            Event::End(tag) => writer.end(tag),
            // Backticks stay, since without colour nothing else marks the code.
            Event::Code(code) => writer.line.push(Style::Accent, format!("`{code}`")),
            // What looks like an HTML tag is more often a type, such as list<int>.
            Event::Text(text) | Event::InlineHtml(text) => writer.text(&text.replace('\n', " ")),
            Event::SoftBreak => writer.text(" "),
            Event::HardBreak => writer.flush(),
            Event::Rule => writer.verbatim(0, &"─".repeat(20)),
            _ => writer.text(source),
        }
    }
    writer.end_block();
}

struct Writer<'a> {
    page: &'a mut Page,
    /// The text so far of the paragraph, heading or list item in progress.
    line: Line,
    /// A stack of the styles of the open headings and emphases.
    styles: Vec<Style>,
    /// The indentation that each open list item or quote adds.
    indents: Vec<usize>,
    /// For each open list, the number of its next item, or None for a bulleted list.
    lists: Vec<Option<u64>>,
    /// The bullet or number that goes in the margin of the next line.
    marker: String,
    /// What to write at the end of each open emphasis or link.
    closers: Vec<String>,
}

impl Writer<'_> {
    /// `source` is the element as it was typed, and `before` is all that precedes it.
    fn start(&mut self, tag: Tag<'_>, before: &str, source: &str) {
        match tag {
            Tag::Heading { .. } => self.styles.push(Style::Bold),
            // In `2*n*m` and `2**n or 3**n` the stars are arithmetic, though Markdown pairs them up.
            Tag::Emphasis | Tag::Strong
                if before.ends_with(|c: char| c.is_alphanumeric() || c == ')' || c == ']') =>
            {
                let stars = &source[..if tag == Tag::Strong { 2 } else { 1 }];
                self.text(stars);
                self.open_span(self.style(), stars.to_owned());
            }
            Tag::Emphasis | Tag::Strong => self.open_span(Style::Bold, String::new()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                let is_bare = source.starts_with('<');
                self.open_span(
                    self.style(),
                    if is_bare { String::new() } else { format!(" ({dest_url})") },
                );
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let marker = number.map_or("• ".to_owned(), |next| {
                    format!("{}. ", std::mem::replace(next, *next + 1))
                });
                self.indents.push(marker.chars().count());
                self.marker += &marker;
            }
            Tag::BlockQuote(_) => {
                self.flush();
                self.indents.push(2);
                self.marker += "│ ";
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph => self.end_block(),
            TagEnd::Heading(_) => {
                self.styles.pop();
                self.end_block();
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image => {
                self.styles.pop();
                let closer = self.closers.pop().unwrap_or_default();
                self.text(&closer);
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush();
                self.marker.clear();
                self.indents.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.page.gap();
                }
            }
            _ => {}
        }
    }

    fn open_span(&mut self, style: Style, closer: String) {
        self.styles.push(style);
        self.closers.push(closer);
    }

    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or(Style::Plain)
    }

    fn text(&mut self, text: &str) {
        self.line.push(self.style(), text);
    }

    fn margin(&self) -> usize {
        (INDENT + self.indents.iter().take(MAX_INDENT).sum::<usize>()).min(MAX_INDENT)
    }

    fn flush(&mut self) {
        let line = std::mem::take(&mut self.line);
        if line.width() > 0 {
            let marker = Line::of(Style::Plain, std::mem::take(&mut self.marker));
            let hang = marker.width().min(self.margin() - INDENT);
            self.page.hang(self.margin() - hang, hang, marker.then(line));
        }
    }

    fn end_block(&mut self) {
        self.flush();
        self.page.gap();
    }

    fn verbatim(&mut self, indent: usize, text: &str) {
        self.end_block();
        for line in text.lines() {
            self.page.clip(self.margin() + indent, Line::of(Style::Plain, line));
        }
        self.page.gap();
    }
}
