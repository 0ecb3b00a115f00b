//! Writes a board on one line.

use super::layer_text::LayerText;
use crate::board::{Board, Symbols};

/// Appends cells in order, run together if every symbol is one character.
pub(crate) fn write_line(symbols: &Symbols, cells: &[u8], out: &mut Vec<u8>) {
    if let Some(bytes) = symbols.ascii() {
        out.extend(cells.iter().map(|&symbol| bytes[usize::from(symbol)]));
        return;
    }
    let spaced = !symbols.are_single_characters();
    for (cell, &symbol) in cells.iter().enumerate() {
        if spaced && cell > 0 {
            out.push(b' ');
        }
        out.extend_from_slice(symbols.name(symbol).as_bytes());
    }
}

/// Appends each layer after a `|`. That has spaces around it if any cells have, and else the line is one word.
pub(crate) fn write_layers(grid: &Symbols, layers: &[LayerText], board: &Board, out: &mut Vec<u8>) {
    let is_one_word = |layer: &LayerText| layer.layout.len() == 1 || layer.symbols.are_single_characters();
    let bar = if grid.are_single_characters() && layers.iter().all(is_one_word) { "|" } else { " | " };
    for layer in layers {
        out.extend_from_slice(bar.as_bytes());
        write_line(layer.symbols, layer.cells_in(board), out);
    }
}
