//! Puts a puzzle's JSON together, and packs it into a link.

use std::ops::RangeInclusive;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::rules::Rules;
use super::sheet::Sheet;
use super::square::Square;
use super::{layers, margin, overlaps};
use crate::board::Board;
use crate::error::{InputError, quote};
use crate::export::job::{Exported, Job};
use crate::import::fpuzzles::lz;
use crate::limits;

pub struct Site {
    name: &'static str,
    /// What comes before the compressed puzzle.
    address: &'static str,
    sizes: RangeInclusive<usize>,
    /// Whether the puzzle is part of the path, where a server would take `//` for `/`.
    is_path: bool,
    /// Whether a cell can hold the digit 0.
    shows_zero: bool,
}

pub const FPUZZLES: Site = Site {
    name: "f-puzzles",
    address: "https://www.f-puzzles.com/?load=",
    sizes: 3..=16,
    is_path: false,
    shows_zero: false,
};

pub const SUDOKUPAD: Site = Site {
    name: "SudokuPad",
    address: "https://sudokupad.app/fpuzzles",
    sizes: 1..=limits::SYMBOLS,
    is_path: true,
    shows_zero: true,
};

pub fn write(Job { model, puzzle, solution }: Job, site: &Site) -> Result<Exported, InputError> {
    let square = Square::new(model, site.name, site.shows_zero)?;
    if !site.sizes.contains(&square.size) {
        let cause =
            format!("{} holds grids of {} to {} rows", site.name, site.sizes.start(), site.sizes.end());
        return Err(InputError::new(cause, "export it to SudokuPad"));
    }
    let mut sheet = Sheet::new(square.size);
    square.write_grid(puzzle, &mut sheet);
    let mut sentences =
        Vec::from_iter((!model.description().is_empty()).then(|| model.description().to_owned()));
    sentences.extend(square.write_groups(&mut sheet));
    sentences.extend(layers::sentences(model, puzzle));
    let rules = Rules::write(&square, &model.spec(), &mut sheet)?;
    sentences.extend(rules.globals.sentences.iter().map(ToString::to_string));
    sentences.extend(rules.words.sentences());

    let warnings = warnings(&square, puzzle, &rules, site);

    margin::share_spots(&mut sheet, square.size);
    overlaps::narrow_lines(&mut sheet);
    sheet.set("title", model.name());
    sheet.set("ruleset", sentences.join("\n"));
    solution.into_iter().for_each(|solution| sheet.set("solution", square.digits(solution)));
    let json = serde_json::to_string(&sheet).expect("its keys are strings");
    if json.len() > limits::MODEL_BYTES {
        return Err(lz::too_long("export it as YAML"));
    }
    Ok(Exported { text: format!("{}{}\n", site.address, packed(&json, site)), warnings })
}

/// Where the site does not hold a player to all that the model does.
fn warnings(square: &Square, puzzle: &Board, rules: &Rules, site: &Site) -> Vec<InputError> {
    let lack = |what: &str, how: &str| {
        let cause = format!("{} has no {what}, so it is only {how}", site.name);
        InputError::new(cause, "check the rules text before you publish")
    };
    let mut warnings = Vec::new();
    if square.is_from_zero() {
        warnings.push(lack("setting for a grid with a 0", "stated in words"));
    }
    if square.is_renumbered() {
        let cause =
            format!("{} has the digits 1 to {}, so the symbols are renumbered", site.name, square.size);
        warnings.push(InputError::new(cause, "to keep them, `render` it as a playable page"));
    }
    for layer in &square.model.layout.layers {
        warnings.push(lack(&format!("layer like {}", quote(&layer.name)), "stated in words"));
    }
    for (name, &(count, is_drawn)) in &rules.lacking {
        let name = if name.is_empty() { "a choice of rules".to_owned() } else { quote(name) };
        let how = if is_drawn { "drawn and stated in words" } else { "stated in words" };
        warnings.push(lack(&format!("constraint for {name} in {count} place(s)"), how));
    }
    if let count @ 1.. = square.lost_marks(puzzle) {
        let cause = format!("the pencil marks of {count} cell(s) are left out");
        warnings.push(InputError::new(cause, "mark only cells of the grid, and leave each a candidate"));
    }
    warnings
}

fn packed(json: &str, site: &Site) -> String {
    // The crate pads with one `=` too many, and no reader needs any.
    let packed = lz_str::compress_to_base64(json);
    let packed = packed.trim_end_matches('=');
    if site.is_path { utf8_percent_encode(packed, NON_ALPHANUMERIC).to_string() } else { packed.to_owned() }
}
