//! Walks a COLR glyph's layers without painting, to find where they lie and whether they can be painted.

use skrifa::GlyphId;
use skrifa::color::{Brush, ColorGlyph, ColorPainter, CompositeMode};
use skrifa::raw::types::BoundingBox;
use tiny_skia::{Color, Rect};

use super::brush::Palette;
use super::font::Font;
use super::outline::{self, Damaged};
use super::transforms::Transforms;

/// In ems. `None` if nothing is painted.
pub fn of(font: &Font, layers: &ColorGlyph) -> Result<Option<Rect>, Damaged> {
    let mut surveyor = Surveyor {
        font,
        palette: Palette::new(font, Color::BLACK),
        transforms: Transforms::new(outline::to_ems(font)),
        clips: Vec::new(),
        painted: None,
        is_sound: true,
    };
    layers.paint(&font.location, &mut surveyor).map_err(|_| Damaged)?;
    if surveyor.is_sound { Ok(surveyor.painted) } else { Err(Damaged) }
}

struct Surveyor<'f> {
    font: &'f Font,
    palette: Palette,
    transforms: Transforms,
    /// What each clip, with those before it, leaves open.
    clips: Vec<Option<Rect>>,
    painted: Option<Rect>,
    is_sound: bool,
}

impl Surveyor<'_> {
    fn clip(&mut self, bounds: Option<Rect>) {
        let open = match self.clips.last() {
            Some(outer) => outer.zip(bounds).and_then(|(outer, bounds)| outer.intersect(&bounds)),
            None => bounds,
        };
        self.clips.push(open);
    }
}

impl ColorPainter for Surveyor<'_> {
    fn push_transform(&mut self, transform: skrifa::color::Transform) {
        self.transforms.push(transform);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let path = outline::of(self.font, glyph);
        self.is_sound &= path.is_ok();
        let path = path.ok().flatten().and_then(|path| path.transform(self.transforms.current()));
        self.clip(path.map(|path| path.bounds()));
    }

    fn push_clip_box(&mut self, clip: BoundingBox<f32>) {
        let bounds = Rect::from_ltrb(clip.x_min, clip.y_min, clip.x_max, clip.y_max);
        self.clip(bounds.and_then(|bounds| bounds.transform(self.transforms.current())));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        // With no clip, it would fill the whole page.
        self.is_sound &= !self.clips.is_empty() && self.palette.has_colours_of(&brush);
        if let Some(&Some(open)) = self.clips.last() {
            self.painted = self.painted.map_or(Some(open), |painted| painted.join(&open));
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {}
}
