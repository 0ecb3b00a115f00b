//! Reads a font file that the user named.

use std::path::Path;
use std::sync::Arc;

use skrifa::attribute::Style;
use skrifa::raw::FileRef;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::font::{Bytes, Font, weight_of};
use super::language;
use crate::error::InputError;

pub fn damaged(file: &str, reason: &str) -> InputError {
    InputError::new(format!("this font is damaged: {reason}"), "get a fresh copy, or use another font")
        .in_file(file)
}

/// A face, or a collection of them.
pub struct FontFile {
    faces: Vec<Font>,
}

impl FontFile {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let file = path.to_string_lossy();
        // A pipe or a device might never end.
        let read = std::fs::metadata(path)
            .and_then(|found| if found.is_file() { std::fs::read(path) } else { Ok(Vec::new()) });
        let bytes = read.map_err(|error| InputError::io(&file, &error))?;
        let count = count_faces(&bytes).map_err(|error| error.in_file(&file))?;
        let bytes: Bytes = Arc::new(bytes);
        let mut faces = Vec::new();
        for index in 0..count {
            for bold in [false, true] {
                let font = Font::new(&file, Arc::clone(&bytes), index, bold);
                faces.push(font.map_err(|reason| damaged(&file, &reason))?);
            }
        }
        Ok(Self { faces })
    }

    /// Its best face for regular or bold text.
    pub fn font(&self, bold: bool, language: &str) -> Font {
        let unfitness = |font: &&Font| {
            let face = font.face();
            let is_foreign = !is_made_for(&face, language);
            let is_slanted = face.attributes().style != Style::Normal;
            (is_foreign, is_slanted, (font.weight - weight_of(bold)).abs() as u32)
        };
        self.faces.iter().min_by_key(unfitness).expect("a file has a face").clone()
    }
}

fn is_made_for(face: &FontRef, language: &str) -> bool {
    let mut families = face.localized_strings(StringId::FAMILY_NAME);
    families.any(|family| language::is_made_for(&family.to_string(), language))
}

fn count_faces(bytes: &[u8]) -> Result<u32, InputError> {
    match FileRef::new(bytes) {
        Ok(FileRef::Font(_)) => Ok(1),
        Ok(FileRef::Collection(faces)) if !faces.is_empty() => Ok(faces.len()),
        _ if bytes.starts_with(b"wOF") => Err(InputError::new(
            "this is a WOFF font, which is packed for the web",
            "give the .ttf or .otf file that it was made from",
        )),
        _ => Err(InputError::new("this is not a font", "give a .ttf, .otf or .ttc file")),
    }
}
