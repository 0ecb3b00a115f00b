//! What a font's maker lets a document do with it: the bits of `fsType`, in its OS/2 table.

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

/// Of the permissions in these bits, the most generous counts.
const USAGE: u16 = 0x000e;
const RESTRICTED_LICENCE: u16 = 0x0002;
const NO_SUBSETTING: u16 = 0x0100;
const BITMAPS_ONLY: u16 = 0x0200;

fn fs_type(face: &FontRef) -> u16 {
    face.os2().map_or(0, |os2| os2.fs_type())
}

/// The setting by which a font forbids embedding, if it does.
pub fn prohibition(face: &FontRef) -> Option<&'static str> {
    let bits = fs_type(face);
    if bits & USAGE == RESTRICTED_LICENCE {
        Some("restricted licence")
    } else if bits & BITMAPS_ONLY != 0 && face.outline_glyphs().format().is_some() {
        Some("bitmaps only")
    } else {
        None
    }
}

pub fn allows_subsetting(face: &FontRef) -> bool {
    fs_type(face) & NO_SUBSETTING == 0
}
