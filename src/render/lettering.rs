//! Turns text into measured lines of glyphs. All lengths are in ems.

use std::ops::Range;
use std::rc::Rc;

use harfrust::{Direction, GlyphBuffer, ShaperData, ShaperInstance, UnicodeBuffer};
use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{self, BUILT_IN, FontId, Fonts, Ink};
use super::glyphs::{Glyph, Line, Run};
use super::scene::{BLACK, Text};
use super::spot::{Spot, spot};
use crate::error::{Advice, InputError};

/// The height of the bundled font's digits and capitals.
pub const CAPITAL: f32 = 0.73;

/// The stroke that makes regular glyphs bold. Browsers thicken small text about as much.
const THICKENING: f32 = 0.04;

pub struct Lettering {
    pub fonts: Fonts,
    lines: [FxHashMap<String, Rc<Line>>; 2],
    choices: FxHashMap<(String, bool), Option<FontId>>,
    shapers: FxHashMap<FontId, ShaperData>,
    /// Each glyph's top and bottom.
    inks: FxHashMap<(FontId, GlyphId), Option<[f32; 2]>>,
    /// The first grapheme that no font has.
    missing: Option<String>,
}

impl Lettering {
    pub fn new(fonts: Fonts) -> Self {
        let (lines, choices, shapers, inks) = Default::default();
        Self { fonts, lines, choices, shapers, inks, missing: None }
    }

    /// Fails if anything set so far has no glyph, or a damaged one.
    pub fn check(&self) -> Result<(), InputError> {
        self.fonts.check_glyphs()?;
        let Some(grapheme) = &self.missing else { return Ok(()) };
        let codes: Vec<String> = grapheme.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
        let cause = format!("no font has a glyph for `{grapheme}` ({})", codes.join(" "));
        Err(InputError::advising(cause, "install a font that has it, or name one with {}", [Advice::Font]))
    }

    pub fn line(&mut self, text: &str, bold: bool) -> Rc<Line> {
        if let Some(line) = self.lines[usize::from(bold)].get(text) {
            return Rc::clone(line);
        }
        let mut line =
            Line { text: text.to_owned(), bold, top: f32::MIN, bottom: f32::MAX, ..Line::default() };
        let bidi = unicode_bidi::ParagraphBidiInfo::new(text, None);
        let (levels, stretches) =
            if text.is_empty() { Default::default() } else { bidi.visual_runs(0..text.len()) };
        for stretch in stretches {
            let backwards = levels[stretch.start].is_rtl();
            let mut pieces = self.by_font(text, stretch, bold);
            if backwards {
                pieces.reverse();
            }
            pieces.into_iter().for_each(|(font, bytes)| self.shape(&mut line, font, bytes, backwards));
        }
        if line.top < line.bottom {
            (line.top, line.bottom) = (CAPITAL, 0.0);
        }
        line.middle = self.middle(&line).unwrap_or(CAPITAL / 2.0);
        Rc::clone(self.lines[usize::from(bold)].entry(text.to_owned()).or_insert(Rc::new(line)))
    }

    /// `None` for a built-in font. Digits are averaged, since old-style ones rise and hang.
    fn middle(&mut self, line: &Line) -> Option<f32> {
        let font = line.runs.first().map(|run| run.font).filter(|&font| font >= BUILT_IN)?;
        let samples = if line.text.contains(char::is_alphabetic) { "H" } else { "123456789" };
        let middle = |sample| {
            let [top, bottom] = self.ink(font, self.fonts.loaded[font].glyph(sample)?)?;
            Some((top + bottom) / 2.0)
        };
        let middles: Vec<f32> = samples.chars().filter_map(middle).collect();
        (!middles.is_empty()).then(|| middles.iter().sum::<f32>() / middles.len() as f32)
    }

    /// A glyph's top and bottom.
    fn ink(&mut self, font: FontId, glyph: GlyphId) -> Option<[f32; 2]> {
        *self.inks.entry((font, glyph)).or_insert_with(|| {
            let Some(ink) = Ink::of(&self.fonts.loaded[font], glyph) else {
                self.fonts.damaged.get_or_insert(font);
                return None;
            };
            ink.bounds().map(|bounds| [-bounds.top(), -bounds.bottom()])
        })
    }

    /// Whether the text looks heavier in bold. It does not if its only font is bold already, or in colour.
    pub fn has_bold(&mut self, text: &str) -> bool {
        let regular = self.line(text, false);
        let mut fonts = regular.runs.iter().map(|run| &self.fonts.loaded[run.font]);
        fonts.all(|font| !font.is_bold() && !font.has_colour())
    }

    fn by_font(
        &mut self,
        text: &str,
        stretch: Range<usize>,
        bold: bool,
    ) -> Vec<(Option<FontId>, Range<usize>)> {
        let mut pieces: Vec<(Option<FontId>, Range<usize>)> = Vec::new();
        for (at, grapheme) in text[stretch.clone()].grapheme_indices(true) {
            let font = *self
                .choices
                .entry((grapheme.to_owned(), bold))
                .or_insert_with(|| self.fonts.find(grapheme, bold));
            let bytes = stretch.start + at..stretch.start + at + grapheme.len();
            match pieces.last_mut() {
                // Each word is shaped alone, since the next may be in another script.
                Some(last) if last.0 == font && font.is_some() && !text[..bytes.start].ends_with(' ') => {
                    last.1.end = bytes.end
                }
                _ => pieces.push((font, bytes)),
            }
        }
        pieces
    }

    fn shape(&mut self, line: &mut Line, font: Option<FontId>, bytes: Range<usize>, backwards: bool) {
        let Some(font) = font else {
            // A browser may have the glyph, so it gets the room of a wide one.
            self.missing.get_or_insert_with(|| line.text[bytes].to_owned());
            (line.width, line.top, line.bottom) =
                (line.width + 1.1, line.top.max(0.88), line.bottom.min(-0.15));
            return;
        };
        let shaped = self.glyphs(font, &line.text[bytes.clone()], backwards);
        let mut starts: Vec<usize> =
            shaped.glyph_infos().iter().map(|info| bytes.start + info.cluster as usize).collect();
        starts.sort_unstable();
        let chosen = &self.fonts.loaded[font];
        let thickening = (line.bold && !chosen.is_bold() && !chosen.has_colour()).then_some(THICKENING);
        let (em, may_subset) = (chosen.units_per_em, fonts::allows_subsetting(&chosen.face()));
        let mut run = Run { font, start: line.width, glyphs: Vec::new(), thickening, may_subset };
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let (id, start) = (GlyphId::new(info.glyph_id), bytes.start + info.cluster as usize);
            let end =
                starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(bytes.end);
            if let Some([top, bottom]) = self.ink(font, id) {
                (line.top, line.bottom) = (line.top.max(top), line.bottom.min(bottom));
            }
            let (advance, offset) = (
                position.x_advance as f32 / em,
                spot(position.x_offset as f32, -position.y_offset as f32) * em.recip(),
            );
            line.width += advance;
            run.glyphs.push(Glyph { id, advance, offset, bytes: start..end });
        }
        line.runs.push(run);
    }

    fn glyphs(&mut self, font: FontId, text: &str, backwards: bool) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        if let Ok(language) = self.fonts.language.parse() {
            buffer.set_language(language);
        }
        buffer.guess_segment_properties();
        let chosen = &self.fonts.loaded[font];
        let face = chosen.face();
        let instance = ShaperInstance::from_coords(&face, chosen.location.coords().iter().copied());
        let data = self.shapers.entry(font).or_insert_with(|| ShaperData::new(&face));
        data.shaper(&face).instance(Some(&instance)).build().shape(buffer, Default::default())
    }

    /// Black text whose capitals are centred on `middle`, made smaller if it is wider than `room`.
    pub fn centred(&mut self, text: &str, bold: bool, middle: Spot, size: f32, room: f32) -> Text {
        let line = self.line(text, bold);
        let size = size.min(room / line.width);
        let at = middle + spot(0.0, size * line.middle);
        Text { line, at, centred: true, size, colour: BLACK }
    }

    /// Breaks a paragraph between its [`words`], or anywhere in one that is too long.
    pub fn wrap(&mut self, text: &str, bold: bool, width: f32) -> Vec<Rc<Line>> {
        let (mut lines, mut used) = (vec![String::new()], 0.0);
        for word in words(text) {
            let is_long = self.line(word.trim_end(), bold).width > width;
            for piece in if is_long { word.graphemes(true).collect() } else { vec![word] } {
                if used > 0.0 && used + self.line(piece.trim_end(), bold).width > width {
                    lines.push(String::new());
                    used = 0.0;
                }
                used += self.line(piece, bold).width;
                lines.last_mut().into_iter().for_each(|line| *line += piece);
            }
        }
        lines.iter().map(|line| self.line(line.trim_end(), bold)).collect()
    }
}

/// The stretches between the places where Unicode allows a break. It would allow one within `!=` or `a-b`, so none
/// counts between two ASCII characters that are not spaces.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_solid = |c: char| c.is_ascii_graphic();
    let is_within_word = move |at: usize| text[..at].ends_with(is_solid) && text[at..].starts_with(is_solid);
    let ends = unicode_linebreak::linebreaks(text).map(|(end, _)| end);
    let mut start = 0;
    ends.filter(move |&end| !is_within_word(end))
        .map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each character of this font is an em wide.
    fn wrapped(text: &str, width: f32) -> Vec<String> {
        let font = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fonts/regular.ttf");
        let mut lettering = Lettering::new(Fonts::new(&[font.into()], "en").unwrap());
        lettering.wrap(text, false, width).iter().map(|line| line.text.clone()).collect()
    }

    #[test]
    fn cjk_text_breaks_between_characters_but_not_before_a_stop() {
        assert_eq!(wrapped("一二三。一、二三", 3.0), ["一二", "三。", "一、二", "三"]);
        assert_eq!(wrapped("1 一二三一二", 4.0), ["1 一二", "三一二"]);
    }

    #[test]
    fn a_formula_breaks_only_at_its_spaces() {
        assert_eq!(Vec::from_iter(words("b != 7 or a-b/c|d")), ["b != ", "7 ", "or ", "a-b/c|d"]);
        assert_eq!(wrapped("1 2 != 3", 5.0), ["1", "2 !=", "3"]);
    }

    #[test]
    fn other_text_breaks_at_spaces_and_within_a_word_that_is_too_long() {
        assert_eq!(wrapped("12 34 567 8", 5.0), ["12 34", "567 8"]);
        assert_eq!(wrapped("1234567", 3.0), ["123", "456", "7"]);
    }
}
