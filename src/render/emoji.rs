//! Glyphs that have colours of their own, which no ink changes. For a book in black they become grey pictures.

use png::ColorType;
use tiny_skia::Pixmap;
use unicode_segmentation::UnicodeSegmentation;

use super::design::brightness;
use super::fonts::{Fonts, Presentation};
use super::glyphs::Run;
use super::png::{encode, rasterise};
use super::scene::{BLACK, Scene, Text};
use super::spot::spot;
use crate::error::InputError;

/// How far a picture reaches above the baseline, and how high it is, in ems. That takes in any emoji.
pub const ASCENT: f32 = 1.1;
pub const HEIGHT: f32 = 1.5;

/// The size at which a picture is drawn. It then has more pixels than emoji fonts do.
const SIZE: f32 = 80.0;

/// Whether each of the fonts has colours.
pub fn colour_fonts(fonts: &Fonts) -> Vec<bool> {
    fonts.loaded.iter().map(|font| font.has_colour()).collect()
}

pub fn width(run: &Run) -> f32 {
    run.glyphs.iter().map(|glyph| glyph.advance).sum()
}

/// A PNG of one run of the text, in black ink that covers as much as the colours are dark.
pub fn picture(text: &Text, run: &Run, fonts: &Fonts) -> Result<Vec<u8>, InputError> {
    let mut window = Scene { size: spot(width(run), HEIGHT) * SIZE, shapes: Vec::new() };
    let at = spot(-run.start, ASCENT) * SIZE;
    window.write(Text { at, centred: false, size: SIZE, colour: BLACK, ..text.clone() });
    let coloured = rasterise(&window, fonts)?;
    let data: Vec<u8> = greys(&coloured).flat_map(|grey| [0, u8::MAX - grey]).collect();
    encode(&coloured, ColorType::GrayscaleAlpha, &data)
}

/// The scene as a PNG that has only greys, even for emoji.
pub fn grey_png(scene: &Scene, fonts: &Fonts) -> Result<Vec<u8>, InputError> {
    let coloured = rasterise(scene, fonts)?;
    encode(&coloured, ColorType::Grayscale, &Vec::from_iter(greys(&coloured)))
}

/// CSS for an SVG, whose browser may choose a colour font for any character in the blocks that hold emoji.
pub fn grey_style(scene: &Scene) -> &'static str {
    let may_be_emoji =
        |grapheme| matches!(Presentation::of(grapheme), Presentation::Emoji | Presentation::Either);
    let has_emoji = scene.texts().flat_map(|text| text.line.text.graphemes(true)).any(may_be_emoji);
    if has_emoji { "text{filter:grayscale(1)}" } else { "" }
}

/// The brightness of each pixel of an opaque picture.
fn greys(pixmap: &Pixmap) -> impl Iterator<Item = u8> {
    pixmap.pixels().iter().map(|pixel| brightness([pixel.red(), pixel.green(), pixel.blue()]).round() as u8)
}
