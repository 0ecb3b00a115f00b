//! A puzzle's `grid`: its regions, its givens, and the groups that follow from them.

use std::collections::BTreeMap;

use super::field::Field;
use super::geometry::Regions;
use crate::error::{InputError, quote};
use crate::import::cells::{self, Position};
use crate::limits;
use crate::spec::{ConditionSpec, RuleSpec};

/// The keys of a cell that hold only a player's notes.
const NOTES: [&str; 5] =
    ["centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray"];

#[derive(Default)]
pub struct Grid {
    pub regions: Regions,
    /// The lowest digit, which is 1 unless a cell is given a 0.
    pub lowest: i64,
    pub givens: Vec<(Position, i64)>,
    /// The cells that are given each set of candidates.
    candidates: BTreeMap<Vec<i64>, Vec<Position>>,
    /// The cells that are marked with each kind, as early versions did in place of `odd` and `even`.
    parities: BTreeMap<&'static str, Vec<Position>>,
    /// How many cells hold a player's digit, and how many have a colour.
    pub entered: usize,
    pub coloured: usize,
}

/// As a `value`, the number 0 stands for an empty cell, and only the text for that digit.
fn is_given_zero(cell: &&Field) -> bool {
    *cell.get("given").value == true && cell.get("value").text() == "0"
}

fn may_be_zero(cell: &Field) -> bool {
    cell.get("givenPencilMarks").list().unwrap_or_default().iter().any(|mark| *mark.value == 0)
}

/// Whether a cell has the digit 0. Two in one row are no digits, but a way to write blanks.
fn counts_from_zero(rows: &[Field]) -> bool {
    let rows: Vec<Vec<Field>> = rows.iter().map(|row| row.list().unwrap_or_default()).collect();
    match rows.iter().map(|row| row.iter().filter(is_given_zero).count()).max() {
        Some(0) => rows.iter().flatten().any(may_be_zero),
        most_in_a_row => most_in_a_row == Some(1),
    }
}

impl Grid {
    pub fn read(grid: Field) -> Result<Self, InputError> {
        let rows = grid.list()?;
        let size = rows.len();
        if size > limits::SYMBOLS {
            return Err(InputError::limit("symbols", limits::SYMBOLS, "use a smaller grid"));
        } else if size == 0 {
            return Err(grid.is_not("a list of rows"));
        }
        let lowest = if counts_from_zero(&rows) { 0 } else { 1 };
        let mut whole = Self { regions: Regions::usual(size), lowest, ..Self::default() };
        for (row, field) in rows.into_iter().enumerate() {
            let cells = field.list()?;
            if cells.len() != size {
                return Err(field.fault(&format!("has {} cells, but there are {size} rows", cells.len())));
            }
            for (column, cell) in cells.into_iter().enumerate() {
                whole.add((row, column), cell)?;
            }
        }
        if let Some(region) = whole.regions.all().iter().find(|region| region.len() > size) {
            let first = cells::name(region[0]);
            return Err(grid.fault(&format!(
                "has {} cells in the region of {first}, but only {size} digits",
                region.len()
            )));
        }
        Ok(whole)
    }

    fn add(&mut self, position: Position, cell: Field) -> Result<(), InputError> {
        let (lowest, size) = (self.lowest, self.regions.size);
        let keys = cell.value.as_object().ok_or_else(|| cell.is_not("a cell, such as `{}`"))?;
        self.coloured += usize::from(["c", "cArray"].iter().any(|key| !cell.get(key).is_blank()));
        for key in keys.keys() {
            let field = cell.get(key);
            match key.as_str() {
                "region" => {
                    let label = field.number()?.and_then(|label| usize::try_from(label).ok());
                    self.regions.labels[position.0 * size + position.1] = label;
                }
                _ if field.is_blank() => {}
                "value" if cell.get("given").is_set()? => {
                    self.givens.push((position, field.digit(lowest, size)?))
                }
                "value" => self.entered += usize::from(*field.value != 0),
                "givenPencilMarks" => {
                    let digits = field.list()?.into_iter().map(|digit| digit.digit(lowest, size));
                    self.candidates.entry(digits.collect::<Result<_, _>>()?).or_default().push(position);
                }
                "parity" => {
                    let kind =
                        ["odd", "even"].into_iter().find(|kind| kind.eq_ignore_ascii_case(field.text()));
                    self.parities
                        .entry(kind.ok_or_else(|| field.is_not("Odd or Even"))?)
                        .or_default()
                        .push(position);
                }
                "given" | "c" | "cArray" => {}
                note if NOTES.contains(&note) => {}
                unknown => {
                    let cause =
                        format!("unknown key {} in the cell {}", quote(unknown), cells::name(position));
                    return Err(InputError::new(
                        cause,
                        "remove it, and add what it says to the exported YAML",
                    ));
                }
            }
        }
        Ok(())
    }

    /// Whether a cell's own key says what this key of the puzzle would.
    pub fn has_parity(&self, key: &str) -> bool {
        self.parities.contains_key(key)
    }

    /// What the cells' own keys say of their digits.
    pub fn rules(&self) -> impl Iterator<Item = RuleSpec> {
        let parities =
            self.parities.iter().map(|(&kind, marked)| ConditionSpec::of_kind(kind).on(cells::list(marked)));
        parities.chain(self.candidates.iter().map(|(digits, positions)| {
            let digits = digits.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
            let condition = ConditionSpec::new().along(format!("a in [{digits}]"));
            condition.description(format!("the value is one of {digits}")).on(cells::list(positions))
        }))
    }
}
