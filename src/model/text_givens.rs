//! Brings the `givens` of a model's YAML up to date, in either of their forms.

use super::data::Model;
use crate::board::{Board, Cell};
use crate::spec::splice::{self, Collection};
use crate::spec::write;

const KEY: &str = "givens";

/// What a board's text may have for an empty cell, of those that take up room and that YAML leaves alone.
const BLANKS: [&str; 7] = [".", "0", "_", "·", "x", "*", "-"];

/// Comments shift a cell's word from its place among the like ones, but no typed text has more of those than this.
const MOST_SHIFT: usize = 200;

/// For a map. `entries` has the cells of each of its keys.
pub fn relisted(yaml: &str, model: &Model, entries: &[Vec<Cell>], givens: &Board) -> Option<String> {
    let written = |cell| spelling(model, givens, cell).map(write::text_line);
    let mut yaml = yaml.to_owned();
    let mut unlisted = givens.clone();
    // From the last, so that a removal moves none of those that are still to come.
    for (place, cells) in entries.iter().enumerate().rev() {
        if cells.iter().any(|&cell| givens.symbol(cell) != model.givens().symbol(cell)) {
            let Some(symbol) = written(cells[0]).filter(|_| cells.len() == 1) else {
                yaml = splice::remove(&yaml, KEY, place)?;
                continue;
            };
            yaml = splice::replace_value(&yaml, KEY, place, &symbol)?;
        }
        cells.iter().try_for_each(|cell| unlisted.clear(cell.index())).ok()?;
    }
    for (cell, _) in unlisted.filled() {
        let name = model.layout.name(cell).map_or_else(|| model.layout.reference(cell), str::to_owned);
        let entry = format!("{}: {}", write::text_line(&name), written(cell)?);
        yaml = splice::append(&yaml, KEY, Collection::Map, &entry)?;
    }
    Some(yaml)
}

/// For a board in some notation. Only the changed cells' words are replaced. If the notation has no room for them, the
/// board is written anew, unless that would lose a comment.
pub fn retyped(yaml: &str, model: &Model, givens: &Board) -> Option<String> {
    let mut changed =
        model.layout.all_cells().filter(|&cell| givens.symbol(cell) != model.givens().symbol(cell));
    let start = (yaml.to_owned(), model.givens().clone());
    let in_place = changed.try_fold(start, |(yaml, before), cell| {
        let mut after = before.clone();
        match givens.symbol(cell) {
            Some(symbol) => after.set(model, cell.index(), symbol).ok()?,
            None => after.clear(cell.index()).ok()?,
        }
        Some((with_word_replaced(&yaml, model, cell, [&before, &after])?, after))
    });
    if let Some((yaml, _)) = in_place {
        return Some(yaml);
    }
    let (_, text) = splice::scalar(yaml, KEY)?;
    if text.lines().any(|line| model.grammar(&[]).without_comment_on_layers(line).trim() != line.trim()) {
        return None;
    }
    splice::replace_scalar(yaml, KEY, &model.picture(givens), &write::text_line(&model.line(givens)))
}

/// The notations are many, so the reader itself says which of the words like the cell's is the cell's.
fn with_word_replaced(yaml: &str, model: &Model, cell: Cell, [before, after]: [&Board; 2]) -> Option<String> {
    let (bytes, text) = splice::scalar(yaml, KEY)?;
    let is_symbol = |word: &&str| model.symbols_at(cell).find(word).is_some();
    let blanks = BLANKS.into_iter().filter(|blank| !is_symbol(blank));
    // The text's own blank is the one that it has most of.
    let blank = blanks.rev().max_by_key(|blank| text.matches(blank).count())?;
    let [old, new] = [before, after].map(|board| spelling(model, board, cell).unwrap_or(blank));
    let is_alike = |&other: &Cell| spelling(model, before, other).unwrap_or(blank) == old;
    let earlier = model.layout.all_cells().take(cell.index()).filter(is_alike).count();
    let words = yaml[bytes.clone()].match_indices(old).skip(earlier).take(MOST_SHIFT);
    let mut trials =
        words.map(|(at, _)| [&yaml[..bytes.start + at], new, &yaml[bytes.start + at + old.len()..]].concat());
    trials.find(|trial| {
        splice::scalar(trial, KEY)
            .is_some_and(|(_, text)| model.parse_board(&text).is_ok_and(|read| read == *after))
    })
}

fn spelling<'m>(model: &'m Model, board: &Board, cell: Cell) -> Option<&'m str> {
    Some(&model.symbols_at(cell).names()[board.symbol(cell)?])
}
