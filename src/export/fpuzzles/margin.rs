//! Keeps the clues outside the grid apart: by a letter for each kind, and by a place for each clue.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::sheet::{self, Sheet};
use super::square::Square;
use crate::import::fpuzzles::geometry::{self, SIDES};
use crate::model::Rule;
use crate::spec::Style;

/// The keys whose clues f-puzzles itself writes, right beside the grid.
const FIXED: [&str; 2] = ["sandwichsum", "littlekillersum"];

/// So many letters of size 1 fit across a cell.
const LETTERS_IN_CELL: f64 = 3.4;

/// A line of this size fits between a clue of f-puzzles and the edge of its cell.
const LARGEST_SHARED: f64 = 0.5;

/// What stands before the clues of each kind, if several kinds lie in line with the rows and columns.
pub struct Letters<'m>(FxHashMap<(Option<&'m str>, &'m str), Option<char>>);

fn kind_of(rule: &Rule) -> (Option<&str>, &str) {
    (rule.condition.kind.as_deref(), &rule.condition.says)
}

pub fn is_in_line(square: &Square, rule: &Rule) -> bool {
    square.drawn_at(&rule.cells).is_some_and(|cells| square.seen_from(&cells, &SIDES).is_some())
}

impl<'m> Letters<'m> {
    /// A kind gets the first letter of its name that is free.
    pub fn new(square: &Square<'m>) -> Self {
        let is_clue = |rule: &&Rule| {
            rule.condition.look.style == Some(Style::Outside) && rule.is_active() && is_in_line(square, rule)
        };
        let mut letters = FxHashMap::default();
        for kind in square.model.declared_rules().iter().filter(is_clue).map(kind_of) {
            if letters.contains_key(&kind) {
                continue;
            }
            let own = kind.0.unwrap_or_default().chars().map(|letter| letter.to_ascii_uppercase());
            // An I or an O would be read as a digit.
            let mut legible =
                own.chain('A'..='Z').filter(|letter| letter.is_ascii_alphabetic() && !"IO".contains(*letter));
            let free = legible.find(|&letter| !letters.values().any(|&taken| taken == Some(letter)));
            letters.insert(kind, free);
        }
        Self(if letters.len() > 1 { letters } else { FxHashMap::default() })
    }

    pub fn of(&self, rule: &'m Rule) -> Option<char> {
        self.0.get(&kind_of(rule)).copied().flatten()
    }

    /// Whether the letters ran out before this rule's kind, so that its clue could pass for another kind's.
    pub fn lack(&self, rule: &'m Rule) -> bool {
        self.0.get(&kind_of(rule)) == Some(&None)
    }
}

fn fixed_spots(sheet: &Sheet) -> impl Iterator<Item = &str> {
    FIXED.iter().flat_map(|key| sheet.list(key)).filter_map(|entry| entry["cell"].as_str())
}

/// Whether f-puzzles would write this entry of a key over another clue.
pub fn overprints(sheet: &Sheet, key: &str, entry: &Value) -> bool {
    FIXED.contains(&key) && fixed_spots(sheet).any(|spot| entry["cell"] == spot)
}

/// Writes the clues that share a spot as one small line, clear of any clue that f-puzzles itself has there.
///
/// They cannot be stacked outwards, since SudokuPad reads no cell before row or column 0.
pub fn share_spots(sheet: &mut Sheet, size: usize) {
    let spots = (0..size + 2).flat_map(|row| (0..size + 2).map(move |column| (row, column)));
    for (row, column) in spots.filter(|&spot| geometry::inside(spot, size).is_none()) {
        let name = sheet::spot((row, column));
        let is_here = |text: &Value| text["cells"][0] == name;
        let texts = sheet.list("text").iter().filter(|text| is_here(text));
        let clues: Vec<&str> = texts.filter_map(|text| text["value"].as_str()).collect();
        let is_taken = fixed_spots(sheet).any(|spot| spot == name);
        if clues.len() + usize::from(is_taken) < 2 || clues.is_empty() {
            continue;
        }
        // A text lies amid its cells, so this is a third of a cell off the spot's middle.
        let beside = sheet::spot((if row > size { size } else { row + 1 }, column));
        let cells = if is_taken { json!([name, name, beside]) } else { json!([name]) };
        let line = clues.join(" ");
        let text_size = (LETTERS_IN_CELL / line.chars().count() as f64).min(LARGEST_SHARED);
        sheet.remove("text", is_here);
        sheet.push("text", json!({"cells": cells, "value": line, "fontC": "#000000", "size": text_size}));
    }
}
