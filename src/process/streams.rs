//! The standard input and output of a solution that is a whole program.

use std::fs::File;
use std::io::{self, PipeReader, Seek, Write};
use std::process::Command;

use tempfile::{NamedTempFile, TempPath};

use super::frames::drain;
use super::{Access, sys};

/// Input is a file, since programs may ask for its size or map it. Output goes through a pipe and `kata` saves it, so
/// that a full disk is reported as our error and not as the program's.
pub struct Streams {
    input: NamedTempFile,
    /// A duplicate of the program's standard input, so rewinding this rewinds the program's too.
    their_input: File,
    pub(super) pipe: PipeReader,
    output: NamedTempFile,
    written: u64,
    max_mib: u32,
}

impl Streams {
    /// Also lets the program open its input by name, as `/dev/stdin`.
    pub fn attach(
        command: &mut Command,
        access: Access,
        max_mib: u32,
    ) -> io::Result<(Streams, Access)> {
        let (input, (pipe, their_pipe)) = (NamedTempFile::new()?, io::pipe()?);
        let their_input = File::open(input.path())?;
        sys::set_nonblocking(&pipe)?;
        command.stdin(their_input.try_clone()?).stdout(their_pipe);
        let (access, output) = (access.with(input.path()), NamedTempFile::new()?);
        Ok((Streams { input, their_input, pipe, output, written: 0, max_mib }, access))
    }

    /// Sets the input of the next run.
    pub fn feed(&mut self, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        self.input.as_file().set_len(0)?;
        self.input.rewind()?;
        write(self.input.as_file())?;
        self.their_input.rewind()
    }

    /// Saves the output that has arrived, up to the limit.
    pub(super) fn listen(&mut self) -> io::Result<()> {
        let (most, mut result) = (u64::from(self.max_mib) << 20, Ok(()));
        drain(&self.pipe, |bytes| {
            self.written += bytes.len() as u64;
            if result.is_ok() && self.written <= most {
                result = self.output.write_all(bytes);
            }
        })?;
        result
    }

    /// Returns the limit in MiB if the output has exceeded it.
    pub(super) fn flood(&self) -> Option<u32> {
        (self.written > u64::from(self.max_mib) << 20).then_some(self.max_mib)
    }

    /// The output of the last run.
    pub fn take_output(&mut self) -> io::Result<TempPath> {
        self.written = 0;
        Ok(std::mem::replace(&mut self.output, NamedTempFile::new()?).into_temp_path())
    }
}
