//! Glyphs that have colours of their own, which no ink changes. For a book in black they become grey pictures.

use tiny_skia::{Pixmap, PremultipliedColorU8};
use unicode_segmentation::UnicodeSegmentation;

use super::design::brightness;
use super::fonts::{Fonts, Presentation};
use super::glyphs::Run;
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
    let coloured = super::png::write(&window, fonts)?;
    Ok(recoded(&coloured, png::ColorType::GrayscaleAlpha, |grey| [0, u8::MAX - grey]))
}

/// The scene as a PNG, with any emoji in grey.
pub fn grey_png(scene: &Scene, fonts: &Fonts) -> Result<Vec<u8>, InputError> {
    let (png, is_coloured) = (super::png::write(scene, fonts)?, colour_fonts(fonts));
    let has_emoji = scene.texts().flat_map(|text| &text.line.runs).any(|run| is_coloured[run.font]);
    Ok(if has_emoji { recoded(&png, png::ColorType::Grayscale, |grey| [grey]) } else { png })
}

/// CSS for an SVG, whose browser may choose a colour font for any character in the blocks that hold emoji.
pub fn grey_style(scene: &Scene) -> &'static str {
    let may_be_emoji =
        |grapheme| matches!(Presentation::of(grapheme), Presentation::Emoji | Presentation::Either);
    let has_emoji = scene.texts().flat_map(|text| text.line.text.graphemes(true)).any(may_be_emoji);
    if has_emoji { "text{filter:grayscale(1)}" } else { "" }
}

/// An opaque PNG again, with the `channels` of each pixel's brightness.
fn recoded<const N: usize>(png: &[u8], kind: png::ColorType, channels: impl Fn(u8) -> [u8; N]) -> Vec<u8> {
    let pixmap = Pixmap::decode_png(png).expect("it has just been written");
    let grey =
        |pixel: &PremultipliedColorU8| brightness([pixel.red(), pixel.green(), pixel.blue()]).round() as u8;
    let data: Vec<u8> = pixmap.pixels().iter().map(grey).flat_map(channels).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(kind);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data));
    written.expect("the data has the picture's size");
    bytes
}
