//! The fonts that are installed on the machine.

use std::sync::Arc;

use fontdb::{Database, FaceInfo, Style};
use skrifa::{FontRef, MetadataProvider};

use super::font::{Font, weight_of};
use super::presentation::Presentation;
use super::{coverage, embedding, language};

pub fn list() -> Database {
    let mut installed = Database::new();
    installed.load_system_fonts();
    installed
}

/// The best that has the grapheme and may be embedded.
pub fn find(installed: &Database, grapheme: &str, bold: bool, language: &str) -> Option<Font> {
    let is_emoji = Presentation::of(grapheme) == Presentation::Emoji;
    // That one has a placeholder for every character.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut faces: Vec<&FaceInfo> = installed.faces().filter(is_real).collect();
    faces.sort_by_cached_key(|face| {
        let name = &face.post_script_name;
        let is_foreign = !face.families.iter().any(|(family, _)| language::is_made_for(family, language));
        let is_other_kind = name.contains("Emoji") != is_emoji;
        let weight_gap = face.weight.0.abs_diff(weight_of(bold) as u16);
        let looks =
            (!name.contains("Music"), !name.contains("Sans"), face.monospaced || name.contains("Mono"));
        (face.style != Style::Normal, is_other_kind, is_foreign, weight_gap, looks, face.index, name)
    });
    faces.iter().find_map(|face| {
        let read = |bytes: &[u8], index| {
            is_worth_reading(&FontRef::from_index(bytes, index).ok()?, grapheme).then_some(())?;
            Font::new(&face.post_script_name, Arc::new(bytes.to_vec()), index, bold).ok()
        };
        installed.with_face_data(face.id, read)?.filter(|font| coverage::covers(font, grapheme))
    })
}

/// A quick look, which saves copying most files.
fn is_worth_reading(face: &FontRef, grapheme: &str) -> bool {
    let has_first = grapheme.chars().next().is_some_and(|first| face.charmap().map(first).is_some());
    has_first && embedding::prohibition(face).is_none()
}
