//! The layers of a board as text: after a `|` on the board's line, or under their names below its picture.

use super::layer_text::LayerText;
use super::line::{Grammar, Line, Queue};
use crate::board::{BLANK, Board};
use crate::error::{InputError, quote};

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

    /// The line, if it has a whole grid and then a `|`. `grid_of` classifies the text of a grid.
    pub fn with_layers(&self, text: &str, grid_of: impl Fn(&str) -> Line) -> Option<Line> {
        let (grid, rest) = text.split_once('|').filter(|_| !self.layers.is_empty())?;
        // The line may be the first of several fields, or in quotes.
        let rest = rest.split([',', ';', '\t', '"']).next().unwrap_or(rest);
        match grid_of(grid.trim_start().trim_start_matches('"')) {
            Line::Board(Ok(grid)) => Some(Line::Board(self.add_layers(&grid, rest))),
            Line::Solution(grid) => Some(self.add_layers(&grid, rest).map_or(Line::Text, Line::Solution)),
            _ => None,
        }
    }

    fn add_layers(&self, grid: &Board, text: &str) -> Result<Board, InputError> {
        let mut sections = text.split('|');
        let mut cells = Vec::new();
        for (layer, section) in self.layers.iter().zip(sections.by_ref()) {
            let start = cells.len();
            let mut words = section.split_whitespace();
            for word in words.by_ref() {
                layer.read(word, &mut cells)?;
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

/// A layer that is being read from under its name.
pub struct Block {
    layer: usize,
    /// That of its name.
    line: usize,
    cells: Vec<u8>,
}

impl Block {
    /// The block that a line such as `shade:` opens, and the rest of that line.
    pub fn opened_by<'t>(grammar: &Grammar, line: usize, text: &'t str) -> Option<(Self, &'t str)> {
        let (name, rest) = text.split_once(':')?;
        let layer = grammar.layers.iter().position(|layer| layer.name == name.trim())?;
        Some((Self { layer, line, cells: Vec::new() }, rest))
    }

    /// Takes a row. Gives the block back if it needs more, and else adds the layer to the latest puzzle.
    pub fn take(mut self, grammar: &Grammar, line: usize, text: &str, ready: &mut Queue) -> Option<Self> {
        let layer = &grammar.layers[self.layer];
        if let Err(error) = layer.read(text, &mut self.cells) {
            spoil_latest(ready, error.on_line(line));
            return None;
        } else if self.cells.len() < layer.layout.len() {
            return Some(self);
        }
        self.close(grammar, ready);
        None
    }

    pub fn close(self, grammar: &Grammar, ready: &mut Queue) {
        let layer = &grammar.layers[self.layer];
        let error = match ready.back_mut() {
            Some(Err(_)) => return,
            _ if self.cells.len() != layer.layout.len() => layer.miscount(self.cells.len()),
            Some(Ok(latest)) if latest.board.cells.len() <= layer.first => {
                let skipped = Board::empty(layer.first - latest.board.cells.len());
                latest.board = Board::joined(&[&latest.board, &skipped, &Board::new(self.cells)]);
                return;
            }
            _ => InputError::new(
                format!("the layer {} does not follow a grid that lacks it", quote(layer.name)),
                "write the grid first, and then each layer once, in the model's order",
            ),
        };
        spoil_latest(ready, error.on_line(self.line));
    }
}

/// A puzzle must not be solved without a layer that was meant for it.
fn spoil_latest(ready: &mut Queue, error: InputError) {
    ready.pop_back();
    ready.push_back(Err(error));
}
