//! Reads and writes a text value, whether it is held in memory or kept in a file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use super::Value;
use super::text_file::TextFile;

/// Text up to this size is held in memory. For longer text, this much of the start is kept for
/// reports.
const HELD_BYTES: u64 = 4 << 10;

/// Opens a file. If it starts with a byte order mark, the text is converted to UTF-8 and the mark
/// is dropped. Otherwise the bytes are left as they are.
fn decoded(path: &Path) -> io::Result<impl Read + use<>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(decoder.utf8_passthru(true).strip_bom(true).build(File::open(path)?))
}

impl Value {
    /// Returns a `Str` if the file is short and valid UTF-8, and otherwise a `File` that refers to
    /// it.
    pub fn of_file(path: &Path) -> io::Result<Value> {
        Value::read_or_refer_to(path, None)
    }

    pub fn of_temporary_file(path: TempPath) -> io::Result<Value> {
        let keeper = Arc::new(path);
        Value::read_or_refer_to(&keeper, Some(keeper.clone()))
    }

    fn read_or_refer_to(path: &Path, keeper: Option<Arc<TempPath>>) -> io::Result<Value> {
        let (metadata, mut start) = (path.metadata()?, Vec::new());
        decoded(path)?.take(HELD_BYTES + 1).read_to_end(&mut start)?;
        if let Some(text) = str::from_utf8(&start).ok().filter(|it| it.len() as u64 <= HELD_BYTES) {
            return Ok(text.replace("\r\n", "\n").as_str().into());
        }
        Ok(Value::File(Box::new(TextFile {
            path: std::path::absolute(path)?,
            bytes: metadata.len(),
            start: String::from_utf8_lossy(&start).replace("\r\n", "\n"),
            modified: metadata.modified()?,
            _keeper: keeper,
        })))
    }

    /// Reads the bytes of a `Str` or a `File`. Any other value reads as empty.
    pub fn stream(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Value::File(file) = self else {
            return Ok(Box::new(self.as_str().unwrap_or_default().as_bytes()));
        };
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot read {}: {error}", file.path.display()))
        };
        Ok(Box::new(BufReader::with_capacity(64 << 10, decoded(&file.path).map_err(named)?)))
    }

    /// Writes the text as a program expects it: every line, including the last, ends in `\n` with
    /// no `\r`.
    pub fn write_lines(&self, to: impl Write) -> io::Result<()> {
        let (mut from, mut to) = (self.stream()?, io::BufWriter::with_capacity(64 << 10, to));
        let mut last = b'\n';
        while let chunk @ [first, .., end] | chunk @ [first @ end] = from.fill_buf()? {
            // If the previous chunk ended in `\r`, that was written as `\n`, so a leading `\n` is
            // skipped.
            let mut pieces =
                chunk[usize::from((last, *first) == (b'\r', b'\n'))..].split(|it| *it == b'\r');
            to.write_all(pieces.next().unwrap_or_default())?;
            for piece in pieces {
                to.write_all(b"\n")?;
                to.write_all(piece.strip_prefix(b"\n").unwrap_or(piece))?;
            }
            let length;
            (last, length) = (*end, chunk.len());
            from.consume(length);
        }
        to.write_all(if b"\r\n".contains(&last) { b"" } else { b"\n" })?;
        to.flush()
    }

    /// Reads a `File` into a `Str`, so that it can be passed to a function. Other values are
    /// unchanged.
    pub fn loaded(&self) -> io::Result<Cow<'_, Value>> {
        if !matches!(self, Value::File(_)) {
            return Ok(Cow::Borrowed(self));
        }
        let mut bytes = Vec::new();
        self.write_lines(&mut bytes)?;
        Ok(Cow::Owned((*String::from_utf8_lossy(&bytes)).into()))
    }
}
