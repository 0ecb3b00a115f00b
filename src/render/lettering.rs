//! Turns text into measured lines of glyphs. All lengths are in ems.

use std::ops::Range;
use std::rc::Rc;

use harfrust::{Direction, ShaperData, UnicodeBuffer};
use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{self, FontId, Fonts};
use super::glyphs::{Glyph, Line, Run};
use super::scene::{BLACK, Text};
use super::spot::{Spot, spot};
use crate::error::{Advice, InputError};

/// The height of the bundled font's digits and capitals.
pub const CAPITAL: f32 = 0.73;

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

    /// Fails if anything set so far has no glyph.
    pub fn check(&self) -> Result<(), InputError> {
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
        Rc::clone(self.lines[usize::from(bold)].entry(text.to_owned()).or_insert(Rc::new(line)))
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
        let face = self.fonts.loaded[font].face();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&line.text[bytes.clone()]);
        buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let shaper = self.shapers.entry(font).or_insert_with(|| ShaperData::new(&face)).shaper(&face).build();
        let (shaped, em) = (shaper.shape(buffer, Default::default()), fonts::units_per_em(&face));
        let mut starts: Vec<usize> =
            shaped.glyph_infos().iter().map(|info| bytes.start + info.cluster as usize).collect();
        starts.sort_unstable();
        let mut run = Run { font, start: line.width, glyphs: Vec::new() };
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let (id, start) = (GlyphId::new(info.glyph_id), bytes.start + info.cluster as usize);
            let end =
                starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(bytes.end);
            let ink = || {
                fonts::outline(&face, id)
                    .map(|path| path.bounds())
                    .or_else(|| Some(fonts::bitmap(&face, id)?.1))
            };
            if let Some([top, bottom]) =
                *self.inks.entry((font, id)).or_insert_with(|| ink().map(|ink| [-ink.top(), -ink.bottom()]))
            {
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

    /// Black text whose capitals are centred on `middle`, made smaller if it is wider than `room`.
    pub fn centred(&mut self, text: &str, bold: bool, middle: Spot, size: f32, room: f32) -> Text {
        let line = self.line(text, bold);
        let size = size.min(room / line.width);
        Text { line, at: middle + spot(0.0, size * CAPITAL / 2.0), centred: true, size, colour: BLACK }
    }

    /// Breaks a paragraph at spaces, or anywhere if a word is too long.
    pub fn wrap(&mut self, text: &str, bold: bool, width: f32) -> Vec<Rc<Line>> {
        let (mut lines, mut used) = (vec![String::new()], 0.0);
        for word in text.split_inclusive(' ') {
            let is_long = self.line(word, bold).width > width;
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
