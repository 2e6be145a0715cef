//! A text file with the name that messages use for it, and positions in such a file.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::markers;

pub const MAX_SOURCE_BYTES: u64 = 1 << 20;
pub const MAX_SPEC_BYTES: u64 = 4 << 20;
pub const MAX_INPUT_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    /// What messages call the file: usually its path.
    pub label: String,
    /// In lower case and without the dot. For code, it says which language the file is in.
    pub extension: String,
    /// Invalid UTF-8 has been replaced by U+FFFD. If the file has an editor plug-in's [`markers`],
    /// the lines outside them have been turned into comments.
    pub text: String,
}

/// A file or folder, with a position or range in it if one is known. Lines and columns count from
/// 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
    /// In characters.
    pub column: Option<usize>,
    /// The line and column just past the range's last character.
    pub end: Option<(usize, usize)>,
}

impl Place {
    pub fn whole(file: impl ToString) -> Place {
        Place { file: file.to_string(), line: None, column: None, end: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

impl Source {
    pub fn read(path: &Path, max_bytes: u64) -> io::Result<Source> {
        let mut bytes = Vec::new();
        File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > max_bytes {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("it is larger than the limit of {} MiB", max_bytes >> 20),
            ));
        }
        Ok(Source::decode(path, &bytes))
    }

    /// Like [`Source::read`], but the error names the file.
    pub fn open(path: &Path, max_bytes: u64) -> anyhow::Result<Source> {
        Source::read(path, max_bytes).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn of_solution(path: &Path) -> anyhow::Result<Source> {
        Source::open(path, MAX_SOURCE_BYTES)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Source {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let text = markers::hide_outside(&text, &extension).unwrap_or_else(|| text.into_owned());
        Source { label: path.display().to_string(), extension, text }
    }

    /// The text as its owner wrote it, with any lines outside the markers restored.
    pub fn as_written(&self) -> String {
        markers::restore_outside(&self.text, &self.extension).unwrap_or_else(|| self.text.clone())
    }

    /// The last part of the label, such as `reference.py`.
    pub fn name(&self) -> &str {
        self.label.rsplit('/').next().unwrap_or_default()
    }

    /// The file as a whole.
    pub fn place(&self) -> Place {
        self.at_line(None)
    }

    pub fn at_line(&self, line: Option<usize>) -> Place {
        Place { line, ..Place::whole(&self.label) }
    }

    /// The place of the byte at `offset`.
    pub fn at_offset(&self, offset: usize) -> Place {
        let (line, column) = self.line_and_column(offset);
        Place { column: Some(column), ..self.at_line(Some(line)) }
    }

    pub fn at_range(&self, bytes: Range<usize>) -> Place {
        Place { end: Some(self.line_and_column(bytes.end)), ..self.at_offset(bytes.start) }
    }

    /// The byte range of a line, without leading and trailing white space.
    pub fn span_of_line(&self, line: usize) -> Option<Range<usize>> {
        let (start, text) = self.line(line)?;
        let code = text.trim_end();
        Some(start + code.len() - code.trim_start().len()..start + code.len())
    }

    /// The inverse of [`Source::at_offset`]. A column past the end of the line gives the end of the
    /// line.
    pub fn offset_of(&self, line: usize, column: usize) -> Option<usize> {
        let (start, text) = self.line(line)?;
        let text = text.trim_end_matches(['\r', '\n']);
        let at = text.char_indices().nth(column.checked_sub(1)?);
        Some(start + at.map_or(text.len(), |(at, _)| at))
    }

    /// Converts a compiler's column to a column in characters. `width` says how many units the
    /// compiler counts for a character, such as its UTF-8 length. Column 0 stays 0.
    pub fn column_from(&self, line: usize, column: usize, width: fn(char) -> usize) -> usize {
        let (mut counted, mut extra) = (0, 0);
        for character in self.line(line).map_or("", |(_, text)| text).chars() {
            counted += width(character);
            if counted >= column {
                break;
            }
            extra += width(character) - 1;
        }
        column - extra
    }

    /// The offset at which a line starts, and its text.
    fn line(&self, line: usize) -> Option<(usize, &str)> {
        let mut lines = self.text.split_inclusive('\n');
        let start = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
        Some((start, lines.next()?))
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = self.text.char_indices().take_while(|(at, _)| *at < offset);
        before.fold((1, 1), |(line, column), (_, character)| match character {
            '\n' => (line + 1, 1),
            _ => (line, column + 1),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_counts_characters_and_is_shown_by_its_first_line() {
        let source = Source::decode(Path::new("a.txt"), "one\né = [1,\n2]".as_bytes());
        let place = source.at_range(source.text.find('[').unwrap()..source.text.len());
        assert_eq!((place.line, place.column, place.end), (Some(2), Some(5), Some((3, 3))));
        assert_eq!(place.to_string(), "a.txt:2");
    }
}
