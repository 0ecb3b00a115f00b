//! A result that is held back until it is complete, and then put in its file.
//!
//! It waits in a file without a name, so no signal can leave anything behind. At the end it is renamed into place if
//! nobody could tell that from writing to the old file. Otherwise it is copied into the old file.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::paths::{folder_of, open_existing};
use super::system;
use crate::cli::process::interrupt;

pub struct Staged {
    place: PathBuf,
    store: Store,
}

enum Store {
    Disk(File),
    /// For a writable file on a system that has no writable folder.
    Memory(Vec<u8>),
}

impl Staged {
    /// A file that `exists` can be written even if its folder cannot.
    pub fn new(place: &Path, exists: bool) -> io::Result<Self> {
        let store = match folder_of(place).and_then(tempfile::tempfile_in) {
            Ok(file) => Store::Disk(file),
            Err(_) if exists => tempfile::tempfile().map_or(Store::Memory(Vec::new()), Store::Disk),
            Err(error) => return Err(error),
        };
        Ok(Self { place: place.to_owned(), store })
    }

    pub fn place(&self) -> &Path {
        &self.place
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.store {
            Store::Disk(file) => file.write_all(bytes),
            Store::Memory(held) => held.write_all(bytes),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        if let Store::Disk(new) = &self.store {
            new.sync_data()?;
        }
        // The run may have been long, so what is at the place is looked at afresh.
        let old = open_existing(&self.place)?;
        let _signals = interrupt::hold_signals();
        match (self.store, old) {
            (Store::Disk(new), None) => create(&self.place, &new),
            (Store::Disk(new), Some(old)) => {
                // The rename itself can still be refused: by a bind mount, or by the folder's permissions.
                let is_replaced =
                    system::may_replace(&self.place, &old) && replace(&self.place, &new, &old).is_ok();
                if is_replaced { Ok(()) } else { overwrite(&old, &new) }
            }
            (Store::Memory(new), Some(old)) => overwrite(&old, Cursor::new(new)),
            (Store::Memory(new), None) => std::fs::write(&self.place, new),
        }
    }
}

fn create(place: &Path, new: &File) -> io::Result<()> {
    system::give_name(new, place).or_else(|_| rename_a_copy(place, new, None))
}

fn replace(place: &Path, new: &File, old: &File) -> io::Result<()> {
    system::copy_attributes(old, new)?;
    // A name cannot be given over another, so the file has a hidden one for an instant.
    match hidden_name().make_in(folder_of(place)?, |name| system::give_name(new, name)) {
        Ok(hidden) => Ok(hidden.persist(place)?),
        Err(_) => rename_a_copy(place, new, Some(old)),
    }
}

/// For file systems that cannot give a name to a file that has none.
fn rename_a_copy(place: &Path, mut new: &File, old: Option<&File>) -> io::Result<()> {
    // Made as any new file is, so that it gets the usual permissions.
    let mut copy = hidden_name().make_in(folder_of(place)?, |name| File::create_new(name))?;
    if let Some(old) = old {
        system::copy_attributes(old, copy.as_file())?;
    }
    new.rewind()?;
    io::copy(&mut new, copy.as_file_mut())?;
    copy.as_file().sync_data()?;
    copy.persist(place)?;
    Ok(())
}

fn hidden_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".xsolve-");
    builder
}

/// Writes what lies past the old end first. Only that needs new space, so a full disk leaves the old content whole.
fn overwrite(mut old: &File, mut new: impl Read + Seek) -> io::Result<()> {
    let old_length = old.metadata()?.len();
    let new_length = new.seek(SeekFrom::End(0))?;
    if new_length > old_length {
        new.seek(SeekFrom::Start(old_length))?;
        old.seek(SeekFrom::Start(old_length))?;
        if let Err(error) = io::copy(&mut new, &mut old).and_then(|_| old.sync_data()) {
            let _ = old.set_len(old_length);
            return Err(error);
        }
    }
    new.rewind()?;
    old.rewind()?;
    io::copy(&mut new.take(old_length), &mut old)?;
    old.set_len(new_length)?;
    old.sync_data()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Content that cannot be read past a point, which fails a copy as a full disk does.
    struct Torn(Cursor<&'static [u8]>);

    impl Read for Torn {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.0.read(buffer)? {
                0 => Err(io::ErrorKind::StorageFull.into()),
                bytes => Ok(bytes),
            }
        }
    }

    impl Seek for Torn {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    #[test]
    fn a_file_that_cannot_grow_keeps_its_old_content() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "old").unwrap();
        assert!(overwrite(file.as_file(), Torn(Cursor::new(b"a longer result"))).is_err());
        assert_eq!(std::fs::read(&file).unwrap(), b"old");
    }

    #[test]
    fn a_copy_is_renamed_where_a_file_cannot_be_given_a_name() {
        let folder = tempfile::tempdir().unwrap();
        let place = folder.path().join("out");
        let mut new = tempfile::tempfile().unwrap();
        new.write_all(b"new").unwrap();
        rename_a_copy(&place, &new, None).unwrap();
        assert_eq!(std::fs::read(&place).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
