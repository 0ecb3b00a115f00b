//! Pages as a vector PDF, with the fonts embedded so that text stays text.

use std::num::NonZeroU32;

use krilla::color::{luma, rgb};
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::{NumberingStyle, PageLabel, PageSettings};
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use rustc_hash::FxHashMap;
use tiny_skia::PathSegment;

use super::contents::Contents;
use super::fonts::{FontId, Fonts, WEIGHT_AXIS};
use super::glyphs::Run;
use super::pages::{Page, Typesetter};
use super::scene::{Colour, Form, Scene, Shape, Text};
use super::{black, emoji};
use crate::error::{Advice, InputError};

fn unfit_font(error: impl std::fmt::Display) -> InputError {
    InputError::advising(
        format!("a font cannot go into a PDF: {error}"),
        "name another with {}",
        [Advice::Font],
    )
}

pub fn write(book: &Contents, typesetter: &mut Typesetter) -> Result<Vec<u8>, InputError> {
    typesetter.lettering.fonts.check_embedding()?;
    let (mut document, mut fonts) = (krilla::Document::new(), Vec::new());
    let mut grey_emoji = GreyEmoji::default();
    document.set_metadata(metadata(book));
    typesetter.pages(|Page { mut scene, number }, lettering| {
        lettering.check()?;
        if book.is_black {
            black::to_grey(&mut scene);
            grey_emoji.add(&scene, &lettering.fonts)?;
        }
        for font in &lettering.fonts.loaded[fonts.len()..] {
            let weight = font.is_variable().then_some((Tag::new(&WEIGHT_AXIS), font.weight));
            fonts.push(
                Font::new_variable(font.bytes.clone().into(), font.index, weight.as_slice())
                    .ok_or_else(|| unfit_font("it cannot be read"))?,
            );
        }
        let mut settings = PageSettings::from_wh(scene.size.x, scene.size.y).unwrap_or_default();
        if book.has_title_page || book.first_page != 1 {
            settings = settings.with_page_label(label(number));
        }
        let mut page = document.start_page_with(settings);
        let mut surface = page.surface();
        scene.shapes.iter().for_each(|shape| draw(&mut surface, shape, &fonts, &grey_emoji));
        Ok::<(), InputError>(())
    })?;
    document.finish().map_err(unfit_font)
}

/// The pictures that stand for runs in colour fonts, by the font and the glyphs.
#[derive(Default)]
struct GreyEmoji(FxHashMap<(FontId, Vec<u32>), Image>);

impl GreyEmoji {
    fn key(run: &Run) -> (FontId, Vec<u32>) {
        (run.font, run.glyphs.iter().map(|glyph| glyph.id.to_u32()).collect())
    }

    fn add(&mut self, scene: &Scene, fonts: &Fonts) -> Result<(), InputError> {
        let is_coloured = emoji::colour_fonts(fonts);
        for text in scene.texts() {
            for run in text.line.runs.iter().filter(|run| is_coloured[run.font] && emoji::width(run) > 0.0) {
                if self.get(run).is_none() {
                    let image = Image::from_png(emoji::picture(text, run, fonts)?.into(), false);
                    self.0.insert(Self::key(run), image.map_err(unfit_font)?);
                }
            }
        }
        Ok(())
    }

    fn get(&self, run: &Run) -> Option<&Image> {
        if self.0.is_empty() { None } else { self.0.get(&Self::key(run)) }
    }
}

fn metadata(book: &Contents) -> Metadata {
    let metadata = Metadata::new().title(book.shown_title()).creator("xsolve".to_owned());
    metadata.language(book.language.code().to_owned()).authors(Vec::from_iter(book.author.clone()))
}

/// The number that a viewer gives the page, which is the printed one.
fn label(number: Option<u32>) -> PageLabel {
    match number {
        Some(number) => PageLabel::new(Some(NumberingStyle::Arabic), None, NonZeroU32::new(number)),
        None => PageLabel::new(Some(NumberingStyle::LowerRoman), None, None),
    }
}

/// A grey is in DeviceGray, which a press prints with its black ink alone.
fn paint([red, green, blue]: Colour) -> Paint {
    match red == green && green == blue {
        true => luma::Color::new(red).into(),
        false => rgb::Color::new(red, green, blue).into(),
    }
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

fn draw(surface: &mut Surface, shape: &Shape, fonts: &[Font], grey_emoji: &GreyEmoji) {
    match shape {
        Shape::Text(text) => draw_text(surface, text, fonts, grey_emoji),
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

fn draw_text(surface: &mut Surface, text: &Text, fonts: &[Font], grey_emoji: &GreyEmoji) {
    surface.set_fill(Some(Fill { paint: paint(text.colour), ..Fill::default() }));
    for run in &text.line.runs {
        if let Some(image) = grey_emoji.get(run) {
            draw_picture(surface, text, run, image);
            continue;
        }
        surface.set_stroke(run.thickening.map(|width| Stroke {
            paint: paint(text.colour),
            width: width * text.size,
            line_join: LineJoin::Round,
            ..Stroke::default()
        }));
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
            // krilla embeds only subsets, so such a font is drawn as shapes.
            !run.may_subset,
        );
    }
}

fn draw_picture(surface: &mut Surface, text: &Text, run: &Run, image: &Image) {
    let Some(size) = Size::from_wh(emoji::width(run) * text.size, emoji::HEIGHT * text.size) else { return };
    let (left, top) = (text.left().x + run.start * text.size, text.left().y - emoji::ASCENT * text.size);
    surface.push_transform(&Transform::from_translate(left, top));
    surface.draw_image(image.clone(), size);
    surface.pop();
}
