//! A scene as PNG.

use rustc_hash::FxHashMap;
use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke,
    StrokeDash, Transform,
};

use super::fonts::{self, FontId, Fonts};
use super::scene::{Colour, Form, Scene, Shape, Text};
use crate::error::InputError;

/// Pixels per point, and the fewest at which a cell can still be read.
const DENSITY: f32 = 2.0;
const LEAST_DENSITY: f32 = 0.4;
const MOST_PIXELS: f32 = 36e6;

/// Up to here, compressing well takes about a tenth of a second. A larger picture is compressed lightly, which is
/// several times as fast.
const MOST_PIXELS_COMPRESSED_WELL: usize = 8_000_000;

pub fn write(scene: &Scene, fonts: &Fonts) -> Result<Vec<u8>, InputError> {
    let too_large =
        || InputError::limit("a PNG's pixels", "36 million", "draw fewer puzzles, or write a .pdf or .svg");
    let density = DENSITY.min((MOST_PIXELS / (scene.size.x * scene.size.y)).sqrt());
    let pixmap = (density >= LEAST_DENSITY)
        .then(|| Pixmap::new((scene.size.x * density).ceil() as u32, (scene.size.y * density).ceil() as u32));
    let mut canvas = Canvas {
        pixmap: pixmap.flatten().ok_or_else(too_large)?,
        view: Transform::from_scale(density, density),
        fonts,
        outlines: FxHashMap::default(),
    };
    canvas.pixmap.fill(tiny_skia::Color::WHITE);
    scene.shapes.iter().for_each(|shape| _ = canvas.shape(shape));
    encode(&canvas.pixmap).map_err(|_| too_large())
}

/// The pixels are opaque, so they go in as they are. `Pixmap::encode_png` would copy them to divide by their alpha.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    if pixmap.pixels().len() > MOST_PIXELS_COMPRESSED_WELL {
        encoder.set_compression(png::Compression::Fastest);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(bytes)
}

struct Canvas<'f> {
    pixmap: Pixmap,
    view: Transform,
    fonts: &'f Fonts,
    outlines: FxHashMap<(FontId, skrifa::GlyphId), Option<Path>>,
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
            let (face, mut x) = (self.fonts.loaded[run.font].face(), run.start);
            for glyph in &run.glyphs {
                let at = ems.pre_translate(x + glyph.offset.x, glyph.offset.y);
                x += glyph.advance;
                if let Some(outline) = self
                    .outlines
                    .entry((run.font, glyph.id))
                    .or_insert_with(|| fonts::outline(&face, glyph.id))
                {
                    self.pixmap.fill_path(outline, &paint(text.colour), FillRule::Winding, at, None);
                } else if let Some((png, place)) = fonts::bitmap(&face, glyph.id)
                    && let Ok(image) = Pixmap::decode_png(png)
                {
                    let at = at.pre_translate(place.x(), place.y()).pre_scale(
                        place.width() / image.width() as f32,
                        place.height() / image.height() as f32,
                    );
                    self.pixmap.draw_pixmap(
                        0,
                        0,
                        image.as_ref(),
                        &PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() },
                        at,
                        None,
                    );
                }
            }
        }
    }
}
