//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;

use super::inputs::Inputs;
use super::staged::Staged;
use super::target::{self, Target};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::progress;

/// A long result is sent on in pieces of about this size.
const PIECE: usize = 64 << 10;

enum Sink {
    Stdout,
    Stream(File),
    Staged(Staged),
}

impl Sink {
    fn open(path: Option<&Path>) -> io::Result<Self> {
        Ok(match path.map(target::open).transpose()? {
            None => Self::Stdout,
            Some(Target::Stream(stream)) => Self::Stream(stream),
            Some(Target::File(staged)) => Self::Staged(staged),
        })
    }

    fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Stream(stream) => stream.is_terminal(),
            Self::Staged(_) => false,
        }
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stream(stream) => stream.write_all(bytes),
            Self::Staged(staged) => staged.write_all(bytes),
        }
    }
}

/// Results are appended to `buffer` and sent on by [`flush`](Self::flush). The first failure is kept for
/// [`finish`](Self::finish).
pub struct Output {
    pub buffer: Vec<u8>,
    sink: Sink,
    is_terminal: bool,
    target: String,
    failed: Option<io::Error>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        if path.and_then(xsolve::Medium::of_path).is_some() {
            return Err(Failure::usage(
                "this command draws no pictures",
                "use render, solve or generate, or give --output another ending",
            ));
        }
        Self::open_picture(path)
    }

    pub fn open_picture(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        let target = path.map_or_else(|| "to standard output".to_owned(), |path| format!("{path:?}"));
        match Sink::open(path) {
            Ok(sink) => {
                Ok(Self { buffer: Vec::new(), is_terminal: sink.is_terminal(), sink, target, failed: None })
            }
            Err(error) => Err(Failure::Output { target, error }),
        }
    }

    pub fn is_staged(&self) -> bool {
        matches!(self.sink, Sink::Staged(..))
    }

    pub fn put(&mut self, text: impl std::fmt::Display) {
        // Writing to a `Vec` cannot fail.
        let _ = write!(self.buffer, "{text}");
    }

    /// Appends a line of JSON.
    pub fn put_json(&mut self, result: &impl Serialize) {
        serde_json::to_writer(&mut self.buffer, result).expect("results have only strings as keys");
        self.buffer.push(b'\n');
    }

    /// Sends on what is buffered. `Break` means that there is no use in producing more.
    pub fn flush(&mut self) -> ControlFlow<()> {
        if self.failed.is_none() {
            let mut write = || self.sink.write_all(&self.buffer);
            self.failed = if self.is_terminal { progress::aside(write) } else { write() }.err();
        }
        self.buffer.clear();
        if self.failed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn flush_if_full(&mut self) -> ControlFlow<()> {
        let full = self.buffer.len() >= PIECE || self.is_terminal;
        if full { self.flush() } else { ControlFlow::Continue(()) }
    }

    /// Ends a run that has this `status`. Results with gaps do not replace an input, which alone could fill them.
    pub fn finish_run(self, status: Status, inputs: &Inputs) -> Result<Status, Failure> {
        let is_input = || matches!(&self.sink, Sink::Staged(staged) if inputs.include(staged.place()));
        let kept = |why| format!("{} is kept as it was, since it is also an input and {why}", self.target);
        match status {
            Status::BadInput if is_input() => Err(Failure::usage(
                kept("not all of the input could be read"),
                "mend the input, or give --output another file",
            )),
            Status::GaveUp if is_input() => Err(Failure::GaveUp(
                kept("the results are unfinished") + "\nhelp: give --output another file",
            )),
            _ => self.finish().map(|()| status),
        }
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<(), Failure> {
        let _ = self.flush();
        let result = match (self.failed, self.sink) {
            (Some(error), _) => Err(error),
            (None, Sink::Staged(staged)) => staged.commit(),
            _ => Ok(()),
        };
        result.map_err(|error| Failure::Output { target: self.target, error })
    }
}

impl Write for &mut Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        // The cause is kept for `finish`.
        if self.flush_if_full().is_break() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
