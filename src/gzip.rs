//! Unpacks input that is gzipped, as it is read.

use std::io::{self, Chain, Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::error::InputError;

/// The first byte of a gzip file, which is a control character in text.
const GZIP: u8 = 0x1f;

type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

pub enum Unpacked<R> {
    Plain(Peeked<R>),
    Gzip(Box<MultiGzDecoder<Peeked<R>>>),
}

impl<R: Read> Unpacked<R> {
    /// Waits for the first byte.
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut first = Vec::new();
        source.by_ref().take(1).read_to_end(&mut first)?;
        let is_packed = first == [GZIP];
        let whole = Cursor::new(first).chain(source);
        Ok(if is_packed { Self::Gzip(Box::new(MultiGzDecoder::new(whole))) } else { Self::Plain(whole) })
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(source) => source.read(buffer),
            Self::Gzip(source) => source.read(buffer),
        }
    }
}

pub fn damaged(failure: &io::Error) -> InputError {
    let cause = format!("the gzip data is damaged or cut short: {failure}");
    InputError::new(cause, "fetch or compress the file again")
}

/// A file's name without the ending that gzip adds.
pub fn unpacked_name(name: &str) -> &str {
    name.strip_suffix(".gz").unwrap_or(name)
}
