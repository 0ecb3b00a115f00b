//! A line of text as glyphs. All lengths are in ems.

use std::ops::Range;

use skrifa::GlyphId;

use super::fonts::FontId;
use super::spot::Spot;

pub struct Glyph {
    pub id: GlyphId,
    pub advance: f32,
    /// With `y` growing downwards.
    pub offset: Spot,
    /// The bytes of the line's text that it stands for.
    pub bytes: Range<usize>,
}

pub struct Run {
    pub font: FontId,
    /// From the line's left end.
    pub start: f32,
    pub glyphs: Vec<Glyph>,
    /// The width of a stroke around the glyphs, which makes bold of a font that has none.
    pub thickening: Option<f32>,
    /// Whether a file may hold a subset of the font.
    pub may_subset: bool,
}

#[derive(Default)]
pub struct Line {
    pub text: String,
    pub bold: bool,
    pub runs: Vec<Run>,
    pub width: f32,
    /// How far the ink's top and bottom are above the baseline.
    pub top: f32,
    pub bottom: f32,
    /// How far the middle of its font's digits or capitals is above the baseline.
    pub middle: f32,
}
