//! Paints a COLR glyph's layers into pixels.

use skrifa::color::{Brush, ColorPainter, CompositeMode};
use skrifa::raw::types::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    BlendMode, Color, FillRule, IntSize, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Transform,
};

use super::brush::Palette;
use super::font::Font;
use super::outline;
use super::transforms::Transforms;

/// The glyph on a clear ground. `view` takes ems to its pixels.
pub fn paint(
    font: &Font,
    glyph: GlyphId,
    foreground: Color,
    size: IntSize,
    view: Transform,
) -> Option<Pixmap> {
    let clear = Pixmap::new(size.width(), size.height())?;
    let mut painter = Painter {
        font,
        palette: Palette::new(font, foreground),
        transforms: Transforms::new(view.pre_concat(outline::to_ems(font))),
        closed: Mask::new(size.width(), size.height())?,
        clips: Vec::new(),
        layer: clear.clone(),
        clear,
        backdrops: Vec::new(),
    };
    font.face().color_glyphs().get(glyph)?.paint(&font.location, &mut painter).ok()?;
    Some(painter.layer)
}

struct Painter<'f> {
    font: &'f Font,
    palette: Palette,
    transforms: Transforms,
    /// A clip that lets nothing through.
    closed: Mask,
    /// Each includes those before it.
    clips: Vec<Mask>,
    clear: Pixmap,
    layer: Pixmap,
    /// The layers under that, each with how the next goes onto it.
    backdrops: Vec<(Pixmap, BlendMode)>,
}

impl Painter<'_> {
    fn clip(&mut self, path: Option<Path>) {
        let Some(path) = path else { return self.clips.push(self.closed.clone()) };
        let transform = self.transforms.current();
        let mut mask = self.clips.last().unwrap_or(&self.closed).clone();
        if self.clips.is_empty() {
            mask.fill_path(&path, FillRule::Winding, true, transform);
        } else {
            mask.intersect_path(&path, FillRule::Winding, true, transform);
        }
        self.clips.push(mask);
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: skrifa::color::Transform) {
        self.transforms.push(transform);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.clip(outline::of(self.font, glyph).ok().flatten());
    }

    fn push_clip_box(&mut self, clip: BoundingBox<f32>) {
        self.clip(
            Rect::from_ltrb(clip.x_min, clip.y_min, clip.x_max, clip.y_max).map(PathBuilder::from_rect),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let shader = self.palette.shader(&brush, self.transforms.current());
        let whole = Rect::from_xywh(0.0, 0.0, self.layer.width() as f32, self.layer.height() as f32);
        if let Some((shader, whole)) = shader.zip(whole) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.layer.fill_rect(whole, &paint, Transform::identity(), self.clips.last());
        }
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let backdrop = std::mem::replace(&mut self.layer, self.clear.clone());
        self.backdrops.push((backdrop, blend_mode(mode)));
    }

    fn pop_layer(&mut self) {
        let Some((backdrop, blend_mode)) = self.backdrops.pop() else { return };
        let source = std::mem::replace(&mut self.layer, backdrop);
        let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
        self.layer.draw_pixmap(0, 0, source.as_ref(), &paint, Transform::identity(), None);
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Clear => BlendMode::Clear,
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        CompositeMode::SrcOver | CompositeMode::Unknown => BlendMode::SourceOver,
    }
}
