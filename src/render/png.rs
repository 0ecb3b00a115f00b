//! A scene as PNG.

use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use tiny_skia::{
    Color, FillRule, FilterQuality, IntRect, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Rect, Stroke, StrokeDash, Transform,
};

use super::fonts::{self, FontId, Fonts, Ink};
use super::glyphs::Run;
use super::scene::{Colour, Form, Scene, Shape, Text};
use crate::error::InputError;

/// Pixels per point, and the fewest at which a cell can still be read.
const DENSITY: f32 = 2.0;
const LEAST_DENSITY: f32 = 0.4;
const MOST_PIXELS: f32 = 36e6;

/// Up to here, compressing well takes about a tenth of a second. A larger picture is compressed lightly, which is
/// several times as fast.
const MOST_PIXELS_COMPRESSED_WELL: usize = 8_000_000;

fn too_large() -> InputError {
    InputError::limit("a PNG's pixels", "36 million", "draw fewer puzzles, or write a .pdf or .svg")
}

pub fn write(scene: &Scene, fonts: &Fonts) -> Result<Vec<u8>, InputError> {
    let pixmap = rasterise(scene, fonts)?;
    // The pixels are opaque, so they go in as they are. `Pixmap::encode_png` would copy them to divide by their alpha.
    encode(&pixmap, png::ColorType::Rgba, pixmap.data())
}

/// The scene on white.
pub fn rasterise(scene: &Scene, fonts: &Fonts) -> Result<Pixmap, InputError> {
    let density = DENSITY.min((MOST_PIXELS / (scene.size.x * scene.size.y)).sqrt());
    let pixmap = (density >= LEAST_DENSITY)
        .then(|| Pixmap::new((scene.size.x * density).ceil() as u32, (scene.size.y * density).ceil() as u32));
    let mut canvas = Canvas {
        pixmap: pixmap.flatten().ok_or_else(too_large)?,
        view: Transform::from_scale(density, density),
        fonts,
        inks: FxHashMap::default(),
    };
    canvas.pixmap.fill(Color::WHITE);
    scene.shapes.iter().for_each(|shape| _ = canvas.shape(shape));
    Ok(canvas.pixmap)
}

/// A PNG of the pixmap's size. `data` has the `channels` of each pixel.
pub fn encode(pixmap: &Pixmap, channels: png::ColorType, data: &[u8]) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(channels);
    if pixmap.pixels().len() > MOST_PIXELS_COMPRESSED_WELL {
        encoder.set_compression(png::Compression::Fastest);
    }
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(data)?;
        writer.finish()
    });
    written.map_err(|_| too_large())?;
    Ok(bytes)
}

struct Canvas<'f> {
    pixmap: Pixmap,
    view: Transform,
    fonts: &'f Fonts,
    inks: FxHashMap<(FontId, GlyphId), Option<Ink<'f>>>,
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

pub fn path(form: &Form) -> Option<Path> {
    let mut builder = PathBuilder::new();
    match form {
        Form::Circle(centre, radius) => builder.push_circle(centre.x, centre.y, *radius),
        Form::Open(parts) | Form::Closed(parts) => {
            for part in parts {
                builder.move_to(part[0].x, part[0].y);
                part[1..].iter().for_each(|at| builder.line_to(at.x, at.y));
                if matches!(form, Form::Closed(_)) {
                    builder.close();
                }
            }
        }
    }
    builder.finish()
}

impl Canvas<'_> {
    fn shape(&mut self, shape: &Shape) -> Option<()> {
        match shape {
            Shape::Text(text) => self.text(text),
            Shape::Path { form, fill, pen } => {
                let path = path(form)?;
                fill.iter().for_each(|&fill| {
                    self.pixmap.fill_path(&path, &paint(fill), FillRule::EvenOdd, self.view, None)
                });
                let (pen, line_join) =
                    ((*pen)?, if matches!(form, Form::Open(_)) { LineJoin::Round } else { LineJoin::Miter });
                let dash = pen.dash.and_then(|dash| StrokeDash::new(dash.into(), 0.0));
                let stroke = Stroke {
                    width: pen.width,
                    line_cap: LineCap::Round,
                    line_join,
                    dash,
                    ..Stroke::default()
                };
                self.pixmap.stroke_path(&path, &paint(pen.colour), &stroke, self.view, None);
            }
        }
        Some(())
    }

    fn text(&mut self, text: &Text) {
        let ems = self.view.pre_translate(text.left().x, text.left().y).pre_scale(text.size, text.size);
        for run in &text.line.runs {
            let mut x = run.start;
            for glyph in &run.glyphs {
                self.glyph(run, glyph.id, text.colour, ems.pre_translate(x + glyph.offset.x, glyph.offset.y));
                x += glyph.advance;
            }
        }
    }

    /// `at` takes the glyph's ems to pixels.
    fn glyph(&mut self, run: &Run, glyph: GlyphId, colour: Colour, at: Transform) -> Option<()> {
        let font = &self.fonts.loaded[run.font];
        match self.inks.entry((run.font, glyph)).or_insert_with(|| Ink::of(font, glyph)).as_ref()? {
            Ink::Blank => {}
            Ink::Outline(outline) => {
                self.pixmap.fill_path(outline, &paint(colour), FillRule::Winding, at, None);
                if let Some(width) = run.thickening {
                    let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                    self.pixmap.stroke_path(outline, &paint(colour), &stroke, at, None);
                }
            }
            Ink::Bitmap(png, place) => draw_bitmap(&mut self.pixmap, png, *place, at)?,
            Ink::Layers(bounds) => {
                let whole = IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height())?;
                let area = bounds.transform(at)?.round_out()?.intersect(&whole)?;
                let view = at.post_translate(-area.x() as f32, -area.y() as f32);
                let foreground = Color::from_rgba8(colour[0], colour[1], colour[2], u8::MAX);
                let image = fonts::paint(font, glyph, foreground, area.size(), view)?;
                let (as_it_is, in_place) = (PixmapPaint::default(), Transform::identity());
                self.pixmap.draw_pixmap(area.x(), area.y(), image.as_ref(), &as_it_is, in_place, None);
            }
        }
        Some(())
    }
}

fn draw_bitmap(pixmap: &mut Pixmap, png: &[u8], place: Rect, at: Transform) -> Option<()> {
    let image = Pixmap::decode_png(png).ok()?;
    let (across, down) = (place.width() / image.width() as f32, place.height() / image.height() as f32);
    let at = at.pre_translate(place.x(), place.y()).pre_scale(across, down);
    let smooth = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, image.as_ref(), &smooth, at, None);
    Some(())
}
