//! What writing a file takes on Unix: descriptors, links, owners and attributes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use filedescriptor::FileDescriptor;
use nix::fcntl::{AT_FDCWD, AtFlags};
use xattr::FileExt;

use super::paths::folder_of;

/// The set-user-ID and set-group-ID bits, which the system may clear when a file is written.
const SET_ID: u32 = 0o6000;

/// A duplicate of descriptor N, if `name` is the entry N among this process's descriptors.
pub fn inherited_descriptor(name: &Path) -> Option<io::Result<File>> {
    let number: RawFd = name.file_name()?.to_str()?.parse().ok()?;
    let folder = folder_of(name).ok()?;
    let is_folder = |listing: &str| fs::canonicalize(listing).is_ok_and(|listing| listing == folder);
    if !["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].into_iter().any(is_folder) {
        return None;
    }
    let duplicate = FileDescriptor::dup(&number).and_then(|duplicate| duplicate.as_file());
    Some(duplicate.map_err(|_| io::Error::other(format!("descriptor {number} is not open"))))
}

/// Whether nothing but the name `place` leads to `old`, so that a new file of that name takes over from it wholly.
pub fn may_replace(place: &Path, old: &File) -> bool {
    let Ok(found) = old.metadata() else { return false };
    let is_old = |other: Metadata| is_same(&other, &found);
    found.nlink() == 1
        && found.mode() & SET_ID == 0
        && fs::symlink_metadata(place).is_ok_and(is_old)
        && !open_files(old.as_raw_fd()).any(is_old)
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.metadata(), other.metadata()), (Ok(one), Ok(other)) if is_same(&one, &other))
}

pub fn is_standard_input(path: &Path) -> bool {
    matches!((path.metadata(), file_of(io::stdin())), (Ok(file), Ok(input)) if is_same(&file, &input))
}

fn is_same(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// The file of each of this process's descriptors but one.
fn open_files(except: RawFd) -> impl Iterator<Item = Metadata> {
    // Not every system lists its descriptors, so the standard ones are also asked themselves.
    let standard = [file_of(io::stdin()), file_of(io::stdout()), file_of(io::stderr())];
    let except = OsString::from(except.to_string());
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let others = entries.filter(move |entry| entry.file_name() != except);
    others.map(|entry| fs::metadata(entry.path())).chain(standard).flatten()
}

fn file_of(stream: impl AsFd) -> io::Result<Metadata> {
    File::from(stream.as_fd().try_clone_to_owned()?).metadata()
}

/// Gives `new` the owner, group, mode and extended attributes of `old`. On Linux, an ACL is among those.
pub fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    let wanted = extended_attributes(old)?;
    // A new file has those that its folder hands down.
    let inherited = extended_attributes(new)?;
    for name in inherited.keys().filter(|&name| !wanted.contains_key(name)) {
        new.remove_xattr(name)?;
    }
    for (name, value) in wanted.iter().filter(|&(name, value)| inherited.get(name) != Some(value)) {
        new.set_xattr(name, value)?;
    }
    new.set_permissions(metadata.permissions())
}

fn extended_attributes(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let names = match file.list_xattr() {
        Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(BTreeMap::new()),
        names => names?,
    };
    let with_value = |name: OsString| {
        let value = file.get_xattr(&name)?.unwrap_or_default();
        Ok((name, value))
    };
    names.map(with_value).collect()
}

/// Links a file that was made without a name. Only Linux can, and not on every file system.
pub fn give_name(file: &File, name: &Path) -> io::Result<()> {
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(nix::unistd::linkat(AT_FDCWD, source.as_str(), AT_FDCWD, name, AtFlags::AT_SYMLINK_FOLLOW)?)
}
