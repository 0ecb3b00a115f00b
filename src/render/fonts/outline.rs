//! A glyph's outline as a path, in the font's own units.

use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

use super::font::Font;

/// A glyph cannot be read.
pub struct Damaged;

/// `None` for a glyph with no contours, such as a space.
pub fn of(font: &Font, glyph: GlyphId) -> Result<Option<Path>, Damaged> {
    let outlines = font.face().outline_glyphs();
    if outlines.format().is_none() {
        return Ok(None);
    }
    let mut tracer = Tracer(PathBuilder::new());
    let settings = DrawSettings::unhinted(Size::unscaled(), &font.location);
    outlines.get(glyph).ok_or(Damaged)?.draw(settings, &mut tracer).map_err(|_| Damaged)?;
    Ok(tracer.0.finish())
}

/// From the font's units to ems, with `y` growing downwards.
pub fn to_ems(font: &Font) -> Transform {
    let scale = font.units_per_em.recip();
    Transform::from_scale(scale, -scale)
}

struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}
