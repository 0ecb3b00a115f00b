//! Pages as a vector PDF, with the fonts embedded so that text stays text.

use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Point};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use tiny_skia::PathSegment;

use super::pages::Typesetter;
use super::scene::{Colour, Form, Shape, Text};
use crate::error::{Advice, InputError};

fn unfit_font(error: impl std::fmt::Display) -> InputError {
    InputError::advising(
        format!("a font cannot go into a PDF: {error}"),
        "name another with {}",
        [Advice::Font],
    )
}

pub fn write(typesetter: &mut Typesetter, title: String, language: &str) -> Result<Vec<u8>, InputError> {
    let (mut document, mut fonts) = (krilla::Document::new(), Vec::new());
    document.set_metadata(
        Metadata::new().title(title).language(language.to_owned()).creator("xsolve".to_owned()),
    );
    typesetter.pages(|scene, lettering| {
        lettering.check()?;
        for font in &lettering.fonts.loaded[fonts.len()..] {
            fonts.push(
                Font::new(font.bytes.clone().into(), font.index)
                    .ok_or_else(|| unfit_font("it cannot be read"))?,
            );
        }
        let mut page =
            document.start_page_with(PageSettings::from_wh(scene.size.x, scene.size.y).unwrap_or_default());
        let mut surface = page.surface();
        scene.shapes.iter().for_each(|shape| draw(&mut surface, shape, &fonts));
        Ok::<(), InputError>(())
    })?;
    document.finish().map_err(unfit_font)
}

fn paint([red, green, blue]: Colour) -> Paint {
    rgb::Color::new(red, green, blue).into()
}

fn path(form: &Form) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for segment in super::png::path(form)?.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => builder.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(by, then, to) => builder.cubic_to(by.x, by.y, then.x, then.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}

fn draw(surface: &mut Surface, shape: &Shape, fonts: &[Font]) {
    match shape {
        Shape::Text(text) => draw_text(surface, text, fonts),
        Shape::Path { form, fill, pen } => {
            surface.set_fill(fill.map(|fill| Fill {
                paint: paint(fill),
                rule: FillRule::EvenOdd,
                ..Fill::default()
            }));
            surface.set_stroke(pen.map(|pen| Stroke {
                paint: paint(pen.colour),
                width: pen.width,
                line_cap: LineCap::Round,
                line_join: if matches!(form, Form::Open(_)) { LineJoin::Round } else { LineJoin::Miter },
                dash: pen.dash.map(|dash| StrokeDash { array: dash.into(), offset: 0.0 }),
                ..Stroke::default()
            }));
            path(form).iter().for_each(|path| surface.draw_path(path));
        }
    }
}

fn draw_text(surface: &mut Surface, text: &Text, fonts: &[Font]) {
    surface.set_fill(Some(Fill { paint: paint(text.colour), ..Fill::default() }));
    surface.set_stroke(None);
    for run in &text.line.runs {
        let glyphs = run.glyphs.iter().map(|glyph| {
            KrillaGlyph::new(
                GlyphId::new(glyph.id.to_u32()),
                glyph.advance,
                glyph.offset.x,
                -glyph.offset.y,
                0.0,
                glyph.bytes.clone(),
                None,
            )
        });
        let start = Point::from_xy(text.left().x + run.start * text.size, text.left().y);
        surface.draw_glyphs(
            start,
            &glyphs.collect::<Vec<_>>(),
            fonts[run.font].clone(),
            &text.line.text,
            text.size,
            false,
        );
    }
}
