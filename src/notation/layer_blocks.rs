//! The layers that stand under their names, below a board's grid.

use super::layer_text::LayerText;
use super::line::{Grammar, Queue};
use crate::board::{BLANK, Board};
use crate::error::{InputError, quote};

/// Adds each layer that it reads to the latest puzzle.
#[derive(Default)]
pub struct Blocks {
    open: Option<Block>,
}

/// A layer that is being read.
struct Block {
    layer: usize,
    /// That of its name.
    line: usize,
    cells: Vec<u8>,
}

impl Blocks {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the line is a layer's name, or one of its rows. The grid must be closed before it is taken.
    pub fn wants(&self, grammar: &Grammar, text: &str) -> bool {
        self.is_open() || heading(grammar, text).is_some()
    }

    pub fn take(&mut self, grammar: &Grammar, line: usize, text: &str, ready: &mut Queue) {
        let Some(heading) = heading(grammar, text) else {
            return self.take_row(grammar, line, text, false, ready);
        };
        self.close(grammar, ready);
        match heading {
            Ok((layer, rest)) => {
                self.open = Some(Block { layer, line, cells: Vec::new() });
                self.take_row(grammar, line, rest, true, ready);
            }
            Err(error) => spoil_latest(ready, error.on_line(line)),
        }
    }

    fn take_row(
        &mut self,
        grammar: &Grammar,
        line: usize,
        text: &str,
        is_after_name: bool,
        ready: &mut Queue,
    ) {
        let Some(block) = &mut self.open else { return };
        let layer = &grammar.layers[block.layer];
        let text = grammar.spelling.plain(text);
        let text = grammar.without_comment_on_layers(&text);
        let row = if is_after_name { layer.words(text) } else { layer.row(text) };
        let fault = row.iter().find_map(|cell| cell.as_ref().err());
        if let Some(error) = fault {
            spoil_latest(ready, error.clone().on_line(line));
        }
        // After a mistyped cell, the layer's other rows must not be taken for a grid's.
        if fault.is_some() && !layer.is_row_length(row.len()) {
            self.open = None;
            return;
        }
        block.cells.extend(row.into_iter().map(|cell| cell.unwrap_or(BLANK)));
        if block.cells.len() >= layer.layout.len() {
            self.close(grammar, ready);
        }
    }

    pub fn close(&mut self, grammar: &Grammar, ready: &mut Queue) {
        let Some(Block { layer, line, cells }) = self.open.take() else { return };
        let layer = &grammar.layers[layer];
        let error = match ready.back_mut() {
            Some(Err(_)) => return,
            _ if cells.len() != layer.layout.len() => layer.miscount(cells.len()),
            Some(Ok(latest)) if layer.is_lacking_in(&latest.board) => {
                let skipped = Board::empty(layer.first - latest.board.cells.len());
                latest.board = Board::joined(&[&latest.board, &skipped, &Board::new(cells)]);
                return;
            }
            _ => InputError::new(
                format!("the layer {} does not follow a grid that lacks it", quote(layer.name)),
                "write the grid first, and then each layer once, in the model's order",
            ),
        };
        spoil_latest(ready, error.on_line(line));
    }
}

/// The layer that a line such as `shade:` opens, and the rest of that line.
fn heading<'t>(grammar: &Grammar, text: &'t str) -> Option<Result<(usize, &'t str), InputError>> {
    if grammar.layers.is_empty() {
        return None;
    }
    let ends_name = |c: char| ":：".contains(c) || c == '=' && !is_cells(grammar, "=");
    let Some((name, rest)) = text.split_once(ends_name) else { return bare_heading(grammar, text) };
    let name = name.trim_matches(|c| grammar.spelling.is_separator(c));
    match grammar.layer_named(name) {
        Some(layer) => Some(Ok((layer, rest))),
        None => misspelt(grammar, name).map(Err),
    }
}

/// Without a colon, a name must be exact and stand alone. With cells after it, it may as well be a footer.
fn bare_heading<'t>(grammar: &Grammar, text: &str) -> Option<Result<(usize, &'t str), InputError>> {
    let text = grammar.without_comment_on_layers(text).trim();
    let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let layer = grammar.layers.iter().position(|layer| layer.name == name)?;
    if is_cells(grammar, name) || !grammar.layers[layer].reads(rest) {
        return None;
    } else if rest.is_empty() {
        return Some(Ok((layer, "")));
    }
    let cause = format!("the line may be the layer {}, or only a remark", quote(name));
    Some(Err(InputError::new(cause, format!("write `{name}:` before the layer, or `#` before a remark"))))
}

/// Whether the word may be cells of the grid or of a layer.
fn is_cells(grammar: &Grammar, word: &str) -> bool {
    let is_on = |layer: &LayerText| !layer.words(word).is_empty() && layer.reads(word);
    grammar.spelling.run(word).is_some() || grammar.layers.iter().any(is_on)
}

/// The error for a name such as `shaed`, which would otherwise pass for a title.
fn misspelt(grammar: &Grammar, word: &str) -> Option<InputError> {
    /// Most short words are one letter from some other.
    const SHORTEST_NAME: usize = 4;
    let is_near = |layer: &&LayerText| {
        layer.name.len() >= SHORTEST_NAME
            && layer.name.len().abs_diff(word.len()) <= 1
            && strsim::osa_distance(layer.name, word) == 1
    };
    let name = grammar.layers.iter().find(is_near)?.name;
    Some(InputError::new(format!("there is no layer {}", quote(word)), format!("did you mean `{name}`?")))
}

/// A puzzle must not be solved without a layer that was meant for it.
fn spoil_latest(ready: &mut Queue, error: InputError) {
    ready.pop_back();
    ready.push_back(Err(error));
}
