//! The layers of a board, each after a `|` on its line.

use percent_encoding::percent_decode_str;

use super::boards::several_boards;
use super::layer_text::LayerText;
use super::line::{FEWEST_CELLS_AMID_TEXT, Grammar, Line};
use crate::board::{BLANK, Board};
use crate::error::{InputError, quote};
use crate::text::offset_in;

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

    /// The puzzle of a line that has a whole grid and then a `|`. `grid_of` classifies text without layers.
    pub fn with_layers(&self, text: &str, grid_of: impl Fn(&str) -> Line) -> Option<Line> {
        let text = self.without_comment_on_layers(text);
        // In a link, a bar is written `%7C`.
        let is_link = ["://", "%7C", "%7c"].iter().any(|sign| text.contains(sign));
        let text = if is_link { percent_decode_str(text).decode_utf8_lossy() } else { text.into() };
        let Some((first, further)) = self.first_board(&text, &grid_of) else {
            return faulty_grid(&text, grid_of);
        };
        if self.size.cells < FEWEST_CELLS_AMID_TEXT || further.trim().is_empty() {
            return Some(first);
        }
        let second = self.first_board(further, &grid_of).map_or_else(|| grid_of(further), |(line, _)| line);
        Some(puzzle_of(first, second))
    }

    /// The first board with layers, and the text after it.
    fn first_board<'t>(&self, text: &'t str, grid_of: &impl Fn(&str) -> Line) -> Option<(Line, &'t str)> {
        // The grid may have bars of its own, between its rows.
        let bars: Vec<usize> = text.match_indices('|').map(|(at, _)| at).collect();
        let first_of_layers = bars.len().saturating_sub(self.layers.len() + 1).max(1);
        bars.iter().take(1).chain(bars.iter().skip(first_of_layers)).find_map(|&bar| {
            let (before, after) = (text[..bar].trim_start().trim_start_matches('"'), &text[bar + 1..]);
            if self.without_comment(before) != before {
                return None;
            }
            match grid_of(before) {
                Line::Board(Ok(grid)) if ends_in_another(before, &grid, grid_of) => {
                    Some((Line::Board(Ok(grid)), ""))
                }
                Line::Board(Ok(grid)) => Some(match self.add_layers(&grid, after) {
                    Ok((board, further)) => (Line::Board(Ok(board)), further),
                    Err(error) => (Line::Board(Err(error)), ""),
                }),
                Line::Solution(grid) => Some(match self.add_layers(&grid, after) {
                    Ok((board, further)) => (Line::Solution(board), further),
                    Err(_) => (Line::Text, ""),
                }),
                _ => None,
            }
        })
    }

    /// The grid with the layers that the text starts with, and the text after those.
    fn add_layers<'t>(&self, grid: &Board, text: &'t str) -> Result<(Board, &'t str), InputError> {
        let (field, further) = self.field_of_layers(text)?;
        let mut sections = field.split('|');
        let mut board = grid.clone();
        for (layer, section) in self.layers.iter().zip(sections.by_ref()) {
            let mut words = section.split_whitespace();
            let cells = layer.take(&mut words)?;
            let given = cells.cells.len();
            board = Board::joined(&[&board, &cells]);
            let Some(spare) = words.next() else { continue };
            // After layers that run together, a space starts another field, such as the solution.
            if field.starts_with(' ') || self.may_get_layers(&board) {
                return Err(layer.miscount(given + 1 + words.count()));
            }
            return Ok((board, &text[offset_in(text, spare)..]));
        }
        if sections.any(|section| !section.trim().is_empty()) {
            let cause = format!("the line has more than the model's {} layer(s)", self.layers.len());
            return Err(InputError::new(cause, "write the grid, and then a `|` and the cells of each layer"));
        }
        Ok((board, further))
    }

    /// The text's layers, and what follows them. The board may be in quotes, in a link, or the first of several fields.
    fn field_of_layers<'t>(&self, text: &'t str) -> Result<(&'t str, &'t str), InputError> {
        let ends_field = |c: char| ",;\t\"'&#".contains(c) && !self.spelling.is_in_a_layer(c);
        let (field, further) = text.split_once(ends_field).unwrap_or((text, ""));
        let Some(next) = further.split(ends_field).find(|next| !next.trim().is_empty()) else {
            return Ok((field, further));
        };
        if field.split('|').count() < self.layers.len() {
            let cause = "another field follows before the line has all its layers";
            return Err(InputError::new(cause, "put a `|` before each layer, also before one that is blank"));
        }
        let last = &self.layers[self.layers.len() - 1];
        let is_left_out = field.rsplit('|').next().is_some_and(|section| section.trim().is_empty());
        if is_left_out && last.take(next.split_whitespace()).is_ok() {
            let cause =
                format!("{} may be the layer {}, or another field", quote(next.trim()), quote(last.name));
            return Err(InputError::new(
                cause,
                "write the layer straight after its `|`, with `.` for a blank",
            ));
        }
        Ok((field, further))
    }

    /// The error for a record that has a layer of its puzzle under a key of its own, where it would be ignored.
    pub fn layer_set_apart(&self, key: &str, board: &Board) -> Option<InputError> {
        let layer = &self.layers[self.layer_named(key.trim())?];
        layer.is_lacking_in(board).then(|| {
            let cause =
                format!("the layer {} has a column or key of its own, which is not read", quote(layer.name));
            InputError::new(
                cause,
                "put each layer in the puzzle's own field, after a `|`; or rename this one",
            )
        })
    }
}

/// A grid with a mistake, if a layer after it would pass for a grid and so stand in for it.
fn faulty_grid(text: &str, grid_of: impl Fn(&str) -> Line) -> Option<Line> {
    let (grid, layers) = text.split_once('|')?;
    let fault = Some(grid_of(grid)).filter(|line| matches!(line, Line::Board(Err(_))))?;
    layers.split('|').any(|layer| matches!(grid_of(layer), Line::Board(Ok(_)))).then_some(fault)
}

/// Whether the text's last field is a board other than its puzzle, which is then the one that the layers follow.
fn ends_in_another(text: &str, puzzle: &Board, grid_of: impl Fn(&str) -> Line) -> bool {
    let lasts = [text.rsplit([',', ';', '\t']).next(), text.split_whitespace().next_back()];
    let is_another = |field: &str| matches!(grid_of(field), Line::Board(Ok(other)) if other != *puzzle);
    lasts.into_iter().flatten().filter(|&field| field != text).any(is_another)
}

/// Which of a line's two boards is its puzzle: as without layers, the one with blanks.
fn puzzle_of(first: Line, second: Line) -> Line {
    let is_open = |board: &Board| board.cells.contains(&BLANK);
    let (Line::Board(Ok(one)) | Line::Solution(one), Line::Board(other)) = (&first, &second) else {
        return first;
    };
    match other {
        Ok(other) if !is_open(other) || one.cells.starts_with(&other.cells) => first,
        Ok(_) if is_open(one) => Line::Board(Err(several_boards())),
        Err(_) if is_open(one) => first,
        _ => second,
    }
}
