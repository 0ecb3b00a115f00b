//! What a glyph looks like. Lengths are in ems, with `y` growing downwards.

use skrifa::bitmap::{BitmapData, BitmapGlyph, Origin};
use skrifa::instance::Size;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{Path, Rect};

use super::font::Font;
use super::{extent, outline};

pub enum Ink<'f> {
    Blank,
    Outline(Path),
    /// A PNG, and where it goes.
    Bitmap(&'f [u8], Rect),
    /// The layers of a COLR glyph, which lie within the rectangle.
    Layers(Rect),
}

impl<'f> Ink<'f> {
    /// `None` if the glyph is damaged. Colour goes first, since a colour glyph may have an outline to fall back on.
    pub fn of(font: &'f Font, glyph: GlyphId) -> Option<Self> {
        if let Some(layers) = font.face().color_glyphs().get(glyph) {
            let bounds = extent::of(font, &layers).ok()?;
            return Some(bounds.map_or(Self::Blank, Self::Layers));
        }
        if let Some(bitmap) = Self::bitmap(font, glyph) {
            return Some(bitmap);
        }
        let path = outline::of(font, glyph).ok()?;
        let path = path.and_then(|path| path.transform(outline::to_ems(font)));
        Some(path.map_or(Self::Blank, Self::Outline))
    }

    fn bitmap(font: &'f Font, glyph: GlyphId) -> Option<Self> {
        let found = font.face().bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
        let BitmapGlyph { data: BitmapData::Png(png), ppem_y: pixels, .. } = found else { return None };
        let (width, height) = (found.width as f32 / pixels, found.height as f32 / pixels);
        let rise = if found.placement_origin == Origin::TopLeft { 0.0 } else { height };
        let top = found.inner_bearing_y / pixels + rise;
        Some(Self::Bitmap(png, Rect::from_xywh(found.inner_bearing_x / pixels, -top, width, height)?))
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Blank => None,
            Self::Outline(path) => Some(path.bounds()),
            Self::Bitmap(_, bounds) | Self::Layers(bounds) => Some(*bounds),
        }
    }
}
