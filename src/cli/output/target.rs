//! Finds out what an output path stands for, and opens it as a shell's `>` would, but without emptying it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::paths::{folder_of, open_existing};
use super::staged::Staged;
use super::system;

/// Linux gives up on a chain of links at this length, and other systems sooner.
const MOST_LINKS: usize = 40;

pub enum Target {
    /// An inherited descriptor, a device or a pipe. What is written cannot be taken back.
    Stream(File),
    File(Staged),
}

pub fn open(path: &Path) -> io::Result<Target> {
    let chain = chain_of_links(path);
    // Opening such a name anew would give an offset of its own, and lose the append mode.
    if let Some(descriptor) = chain.iter().find_map(|name| system::inherited_descriptor(name)) {
        return descriptor.map(Target::Stream);
    }
    let old = open_existing(path)?;
    let exists = old.is_some();
    if let Some(stream) = old.filter(|old| !old.metadata().is_ok_and(|found| found.is_file())) {
        return Ok(Target::Stream(stream));
    }
    // A name under /proc stands for a file that some process holds open, and a rename would take it away.
    let is_held_open =
        chain.iter().any(|name| folder_of(name).is_ok_and(|folder| folder.starts_with("/proc")));
    let place = chain.last().filter(|_| !is_held_open).map_or(path, PathBuf::as_path);
    if !ends_in_a_name(place) {
        return Err(ErrorKind::IsADirectory.into());
    }
    Staged::new(place, exists).map(Target::File)
}

/// Whether a file could be made at `path`. `Path` itself reads both `new/` and `new/.` as `new`.
fn ends_in_a_name(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

/// `path`, and each name that it leads to by a symbolic link. The last one need not exist.
fn chain_of_links(path: &Path) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| {
        let destination = fs::read_link(link).ok()?;
        Some(folder_of(link).ok()?.join(destination))
    };
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1).collect()
}
