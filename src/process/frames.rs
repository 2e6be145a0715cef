//! Reads pipes without blocking, and splits the bytes into frames.

use std::io::{self, ErrorKind, PipeReader, Read};

/// The limit on the total size of the replies to one request.
pub const MAX_REPLY_BYTES: usize = 32 << 20;
const HEADER_BYTES: usize = 5;
/// Bounds one call of [`drain`], so that endless output cannot keep the caller from checking its limits.
const MAX_READS_AT_ONCE: usize = 32;

/// On the wire: the tag, the payload's length in 4 bytes, and the payload.
#[derive(Debug)]
pub struct Frame {
    pub tag: u8,
    pub payload: Vec<u8>,
}

impl Frame {
    /// The payload's 4-byte number at this position, or 0 if it is too short.
    pub fn number(&self, position: usize) -> u32 {
        let (numbers, _) = self.payload.as_chunks();
        numbers.get(position).map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }
}

/// Passes `take` the bytes that a non-blocking pipe holds now. Returns false once every writer has closed the pipe.
pub fn drain(mut pipe: &PipeReader, mut take: impl FnMut(&[u8])) -> io::Result<bool> {
    let mut buffer = [0; 32 << 10];
    for _ in 0..MAX_READS_AT_ONCE {
        match pipe.read(&mut buffer) {
            Ok(0) => return Ok(false),
            Ok(length) => take(&buffer[..length]),
            Err(error) if error.kind() == ErrorKind::WouldBlock => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(true)
}

#[derive(Default)]
pub struct Frames {
    pub whole: Vec<Frame>,
    /// A frame announced more than [`MAX_REPLY_BYTES`] allows; nothing after it is kept.
    pub overflowed: bool,
    partial: Vec<u8>,
    taken: usize,
}

impl Frames {
    pub fn push(&mut self, mut bytes: &[u8]) {
        while !self.overflowed {
            let wanted = HEADER_BYTES + self.announced_length().unwrap_or(0);
            if self.taken + wanted > MAX_REPLY_BYTES {
                self.overflowed = true;
            } else if self.partial.len() == wanted {
                let mut payload = std::mem::take(&mut self.partial);
                let tag = payload[0];
                payload.drain(..HEADER_BYTES);
                self.whole.push(Frame { tag, payload });
                // Each frame counts for 64 bytes more, so that a flood of empty ones is bounded too.
                self.taken += wanted + 64;
            } else if bytes.is_empty() {
                break;
            } else {
                let (now, later) = bytes.split_at(bytes.len().min(wanted - self.partial.len()));
                self.partial.extend(now);
                bytes = later;
            }
        }
    }

    fn announced_length(&self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.partial.get(1..)?.first_chunk()?) as usize)
    }
}
