//! Cuts a font down to the characters in use, for a browser.

use std::collections::BTreeSet;

use base64::Engine;
use read_fonts::collections::IntSet;
use read_fonts::types::NameId;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};

use super::file::damaged;
use super::font::Font;
use super::{embedding, woff};
use crate::error::InputError;

/// A font that goes along with an SVG or a page.
pub struct WebFont {
    pub family: String,
    /// As in CSS.
    pub weight: &'static str,
    /// As in CSS, if the font is whole and so has more characters than it is meant to set.
    pub unicode_range: Option<String>,
    woff: Vec<u8>,
}

impl WebFont {
    pub fn new(
        family: &str,
        weight: &'static str,
        font: &Font,
        characters: &BTreeSet<char>,
    ) -> Result<Self, InputError> {
        let (woff, unicode_range) = if embedding::allows_subsetting(&font.face()) {
            (subset(font, characters).map_err(|error| damaged(&font.file, &error.to_string()))?, None)
        } else {
            let codes: Vec<String> = characters.iter().map(|&c| format!("U+{:X}", u32::from(c))).collect();
            (woff::pack(&font.face()), Some(codes.join(",")))
        };
        Ok(Self { family: family.to_owned(), weight, unicode_range, woff })
    }

    /// A WOFF file.
    pub fn base64(&self) -> String {
        base64::engine::general_purpose::STANDARD.encode(&self.woff)
    }
}

/// It keeps the ligatures, joined forms and colour layers that the characters can lead to.
fn subset(font: &Font, characters: &BTreeSet<char>) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let face = read_fonts::FontRef::from_index((*font.bytes).as_ref(), font.index)?;
    // These run from the copyright to the licence's address, which licences ask each copy to keep.
    let names = (0..=NameId::LICENSE_URL.to_u16()).map(NameId::new).collect();
    let (no_further_glyphs, all_scripts, all_languages) = (IntSet::empty(), IntSet::all(), IntSet::all());
    let plan = Plan::new(
        &no_further_glyphs,
        &characters.iter().map(|&c| u32::from(c)).collect(),
        &face,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_DESUBROUTINIZE,
        // A browser uses MATH only for formulas.
        &DEFAULT_DROP_TABLES.iter().copied().chain([read_fonts::types::Tag::new(b"MATH")]).collect(),
        &all_scripts,
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &names,
        &all_languages,
    );
    let subset = skera::subset_font(&face, &plan)?;
    Ok(woff::pack(&skrifa::FontRef::new(&subset)?))
}
