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
        // A layer's symbol may look like the start of a comment.
        let may_have_comment = !self.layers.iter().any(LayerText::has_comment_signs);
        let text = if may_have_comment { self.without_comment(text) } else { text };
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
        let (text, further) = text.split_once([',', ';', '\t', '"']).unwrap_or((text, ""));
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
        let names = || grammar.layers.iter().map(|layer| layer.name);
        let name = name.trim();
        let exact = names().position(|known| known == name);
        let layer =
            exact.or_else(|| names().position(|known| known.to_lowercase() == name.to_lowercase()))?;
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

/// The error for a line such as `shaed:`, which would otherwise pass for a title.
pub fn misspelt(grammar: &Grammar, text: &str) -> Option<InputError> {
    /// Most short words are one letter from some other.
    const SHORTEST_NAME: usize = 4;
    let word = text.split_once(':')?.0.trim();
    let is_near = |name: &&str| {
        name.len() >= SHORTEST_NAME
            && name.len().abs_diff(word.len()) <= 1
            && strsim::osa_distance(name, word) == 1
    };
    let name = grammar.layers.iter().map(|layer| layer.name).find(is_near)?;
    Some(InputError::new(format!("there is no layer {}", quote(word)), format!("did you mean `{name}`?")))
}

/// A puzzle must not be solved without a layer that was meant for it.
pub fn spoil_latest(ready: &mut Queue, error: InputError) {
    ready.pop_back();
    ready.push_back(Err(error));
}
