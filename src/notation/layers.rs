//! The layers of a board, each after a `|` on its line.

use super::layer_text::LayerText;
use super::line::{Grammar, Line};
use crate::board::{BLANK, Board};
use crate::error::InputError;

impl Grammar<'_> {
    /// How many cells a board has with its layers.
    fn total(&self) -> usize {
        self.layers.last().map_or(self.size.cells, LayerText::end)
    }

    /// Whether more of a board may be on its way.
    pub fn may_get_layers(&self, board: &Board) -> bool {
        board.cells.len() < self.total()
    }

    /// Leaves the layers that were not given blank.
    pub fn complete(&self, board: &mut Board) {
        if self.may_get_layers(board) {
            *board = Board::joined(&[board, &Board::empty(self.total() - board.cells.len())]);
        }
    }

    /// The place of the layer with this name, in any letter case if none has it exactly.
    pub fn layer_named(&self, name: &str) -> Option<usize> {
        let names = || self.layers.iter().map(|layer| layer.name);
        let exact = names().position(|known| known == name);
        exact.or_else(|| names().position(|known| known.to_lowercase() == name.to_lowercase()))
    }

    /// Text with layers has no comment if one of their symbols looks like the start of one.
    pub fn without_comment_on_layers<'t>(&self, text: &'t str) -> &'t str {
        let has_comment_signs = "#%/".chars().any(|sign| self.spelling.is_in_a_layer(sign));
        if has_comment_signs { text } else { self.without_comment(text) }
    }

    /// The line, if it has a whole grid and then a `|`. `grid_of` classifies the text of a grid.
    pub fn with_layers(&self, text: &str, grid_of: impl Fn(&str) -> Line) -> Option<Line> {
        let text = self.without_comment_on_layers(text);
        // The grid may have bars of its own, between its rows.
        let bars: Vec<usize> = text.match_indices('|').map(|(at, _)| at).collect();
        let first_of_layers = bars.len().saturating_sub(self.layers.len() + 1).max(1);
        bars.iter().take(1).chain(bars.iter().skip(first_of_layers)).find_map(|&bar| {
            let grid = text[..bar].trim_start().trim_start_matches('"');
            let add_layers = |grid: Board| self.add_layers(&grid, &text[bar + 1..]);
            match grid_of(Some(grid).filter(|&grid| self.without_comment(grid) == grid)?) {
                Line::Board(Ok(grid)) => Some(Line::Board(add_layers(grid))),
                Line::Solution(grid) => Some(add_layers(grid).map_or(Line::Text, Line::Solution)),
                _ => None,
            }
        })
    }

    fn add_layers(&self, grid: &Board, text: &str) -> Result<Board, InputError> {
        // The board may be the first of several fields, or in quotes.
        let ends_field = |c: char| ",;\t\"'".contains(c) && !self.spelling.is_in_a_layer(c);
        let (text, further) = text.split_once(ends_field).unwrap_or((text, ""));
        if !further.trim().is_empty() && text.split('|').count() < self.layers.len() {
            let cause = "another field follows before the line has all its layers";
            return Err(InputError::new(cause, "put a `|` before each layer, also before one that is blank"));
        }
        let mut sections = text.split('|');
        let mut cells = Vec::new();
        for (layer, section) in self.layers.iter().zip(sections.by_ref()) {
            let start = cells.len();
            let mut words = section.split_whitespace();
            for word in words.by_ref() {
                for cell in layer.word(word) {
                    cells.push(cell?);
                }
                if cells.len() - start >= layer.layout.len() {
                    break;
                }
            }
            // After layers that run together, a space starts another field, such as the solution.
            let is_one_field = !text.starts_with(' ') && layer.end() == self.total();
            match (cells.len() - start, words.count()) {
                (0, _) => cells.resize(start + layer.layout.len(), BLANK),
                (given, 0) if given == layer.layout.len() => {}
                (given, _) if given == layer.layout.len() && is_one_field => {
                    return Ok(Board::joined(&[grid, &Board::new(cells)]));
                }
                (given, more) => return Err(layer.miscount(given + more)),
            }
        }
        if sections.any(|section| !section.trim().is_empty()) {
            let cause = format!("the line has more than the model's {} layer(s)", self.layers.len());
            return Err(InputError::new(cause, "write the grid, and then a `|` and the cells of each layer"));
        }
        Ok(Board::joined(&[grid, &Board::new(cells)]))
    }
}
