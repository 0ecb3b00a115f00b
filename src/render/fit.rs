//! How large each symbol is written in a cell.

use super::glyphs::Line;
use super::lettering::Lettering;
use super::scene::{BLACK, SOLVED, Text};
use super::spot::{Spot, spot};
use crate::board::Symbols;

/// How a given is set in its cell.
#[derive(Clone, Copy)]
pub struct Fit {
    pub size: f32,
    /// From the cell's centre down to the baseline.
    pub drop: f32,
    /// The scale of the symbol in a solved cell. It is less where there is no bold to tell givens by.
    solved: f32,
}

impl Fit {
    pub fn solved_size(self) -> f32 {
        self.size * self.solved
    }

    /// The symbol as a given, or as one that was solved.
    pub fn text(self, name: &str, is_given: bool, centre: Spot, lettering: &mut Lettering) -> Text {
        let (scale, colour) = if is_given { (1.0, BLACK) } else { (self.solved, SOLVED) };
        let (line, at) = (lettering.line(name, is_given), centre + spot(0.0, self.drop * scale));
        Text { line, at, centred: true, size: self.size * scale, colour }
    }
}

/// Letters and digits share one size and baseline. Anything else is centred by its ink.
pub fn fits(symbols: &Symbols, lettering: &mut Lettering, scale: f32) -> Vec<Fit> {
    let lines: Vec<_> = symbols.names().iter().map(|name| lettering.line(name, true)).collect();
    let is_word = |text: &str| text.chars().any(char::is_alphanumeric) && text.chars().all(|c| c < '\u{530}');
    let widest = lines.iter().filter(|line| is_word(&line.text)).map(|line| line.width).fold(0.0, f32::max);
    let shared_middle = lines.iter().find(|line| is_word(&line.text)).map_or(0.0, |line| line.middle);
    let fit = |line: &std::rc::Rc<Line>| {
        let (size, middle) = if is_word(&line.text) {
            ((0.76 / widest).min(0.62), shared_middle)
        } else {
            (
                (0.76 / line.width).min(0.68 / (line.top - line.bottom)).min(0.85),
                (line.top + line.bottom) / 2.0,
            )
        };
        Fit {
            size: size * scale,
            drop: size * scale * middle,
            solved: if is_word(&line.text) && lettering.has_bold(&line.text) { 0.86 } else { 0.68 },
        }
    };
    lines.iter().map(fit).collect()
}
