//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Failure, interrupt, progress};

/// A long result is sent on in pieces of about this size.
const PIECE: usize = 64 << 10;

enum Sink {
    Stdout {
        terminal: bool,
    },
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    /// A file beside the target, renamed over it at the end and removed if dropped.
    Staged(NamedTempFile, PathBuf),
}

/// Results are appended to `buffer` and sent on by [`flush`](Self::flush). The first failure is kept for
/// [`finish`](Self::finish).
pub struct Output {
    pub buffer: Vec<u8>,
    sink: Sink,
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
        let stdout = || Ok(Sink::Stdout { terminal: io::stdout().is_terminal() });
        match path.map_or_else(stdout, open_file) {
            Ok(sink) => Ok(Self { buffer: Vec::new(), sink, target, failed: None }),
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

    /// Sends on what is buffered. `Break` means that there is no use in producing more.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let bytes = &self.buffer;
        let to_stdout = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        if self.failed.is_none() {
            self.failed = match &mut self.sink {
                Sink::Stdout { terminal: true } => progress::aside(to_stdout),
                Sink::Stdout { terminal: false } => to_stdout(),
                Sink::Direct(file) => file.write_all(bytes),
                Sink::Staged(file, _) => file.as_file_mut().write_all(bytes),
            }
            .err();
        }
        self.buffer.clear();
        if self.failed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn flush_if_full(&mut self) -> ControlFlow<()> {
        let full = self.buffer.len() >= PIECE || matches!(self.sink, Sink::Stdout { terminal: true });
        if full { self.flush() } else { ControlFlow::Continue(()) }
    }

    /// Puts the file in place.
    pub fn finish(mut self) -> Result<(), Failure> {
        let _ = self.flush();
        let result = match (self.failed, self.sink) {
            (Some(error), _) => Err(error),
            (None, Sink::Staged(file, path)) => {
                file.as_file().sync_data().and_then(|()| file.persist(path).map(drop).map_err(Into::into))
            }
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

fn open_file(path: &Path) -> io::Result<Sink> {
    let existing = fs::metadata(path).ok();
    if path.starts_with("/dev/fd")
        || path.starts_with("/dev/stdout")
        || existing.as_ref().is_some_and(|found| !found.is_file())
    {
        return File::options().append(true).open(path).map(Sink::Direct);
    }
    // Renaming over a link would replace the link, not its file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Made as any new file is, so that it gets the usual permissions.
    let file = tempfile::Builder::new()
        .prefix(".xsolve-")
        .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    if let Ok(mut unfinished) = interrupt::UNFINISHED.lock() {
        *unfinished = Some(file.path().to_owned());
    }
    Ok(Sink::Staged(file, path))
}
