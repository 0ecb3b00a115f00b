//! What `unix.rs` offers, as far as the standard library can do it on any system.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub fn inherited_descriptor(_name: &Path) -> Option<io::Result<File>> {
    None
}

pub fn may_replace(_place: &Path, _old: &File) -> bool {
    true
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

pub fn is_standard_input(_path: &Path) -> bool {
    false
}

pub fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    new.set_permissions(old.metadata()?.permissions())
}

pub fn give_name(_file: &File, _name: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
