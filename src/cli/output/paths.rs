//! What the system says of an output path.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The file at `path`, open for writing and unchanged. The system refuses here whatever it would refuse a shell.
pub fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// The real folder that a name is in. The name itself may be a link, or nothing yet.
pub fn folder_of(name: &Path) -> io::Result<PathBuf> {
    let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new(".")).canonicalize()
}
