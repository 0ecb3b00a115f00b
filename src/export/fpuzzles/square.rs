//! A model's board as f-puzzles has it: a square of digits with rows, columns and regions.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::sheet::{self, Sheet};
use crate::board::{Board, Cell, Lattice, Point};
use crate::error::InputError;
use crate::import::cells::{self, Position};
use crate::import::fpuzzles::geometry::{self, Regions, Spot};
use crate::model::Model;

pub struct Square<'m> {
    pub model: &'m Model,
    pub size: usize,
    pub regions: Regions,
    /// The digit for each symbol.
    digits: Vec<i64>,
    /// For each cell, the numbers of its groups that lie wholly on the board.
    groups_of: Vec<Vec<usize>>,
}

fn sorted(mut positions: Vec<Position>) -> Vec<Position> {
    positions.sort_unstable();
    positions
}

fn rows_and_columns(size: usize) -> impl Iterator<Item = Vec<Position>> {
    let rows = (0..size).map(move |row| (0..size).map(|column| (row, column)).collect());
    rows.chain((0..size).map(move |column| (0..size).map(|row| (row, column)).collect()))
}

pub fn touch(a: Position, b: Position) -> bool {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1
}

pub fn share_a_side(a: Position, b: Position) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

impl<'m> Square<'m> {
    /// Errors call the target `site`.
    pub fn new(model: &'m Model, site: &str, shows_zero: bool) -> Result<Self, InputError> {
        let size = model.values.len();
        let refusal = |cause: &str, cure: &str| {
            InputError::new(
                format!("{site} {cause}"),
                format!("{cure}`render` it as a playable page, or export it as YAML"),
            )
        };
        let is_in_place = |(cell, point): (usize, &Point)| point.position() == (cell / size, cell % size);
        let points = model.layout.points();
        if model.layout.lattice != Lattice::Square
            || points.len() != size * size
            || !points.iter().enumerate().all(is_in_place)
        {
            return Err(refusal("holds only a square grid with as many rows as symbols", ""));
        }
        let places: Vec<i64> = (1..=size as i64).collect();
        let are_digits = places.iter().all(|digit| model.values.contains(digit));
        let are_from_zero = (0..size as i64).all(|digit| model.values.contains(&digit));
        let keeps_values = are_digits || are_from_zero && shows_zero;
        if !keeps_values && !model.declared_rules().is_empty() {
            let cause = format!("has the digits 1 to {size}, but the rules see other values");
            let cure =
                if are_from_zero { "export it to SudokuPad, " } else { "give the symbols those values, " };
            return Err(refusal(&cause, cure));
        }
        let digits = if keeps_values { model.values.clone() } else { places };

        let mut groups_of = vec![Vec::new(); size * size];
        for (number, group) in model.groups.iter().enumerate() {
            if group.cells.iter().all(|cell| cell.index() < size * size) {
                group.cells.iter().for_each(|cell| groups_of[cell.index()].push(number));
            }
        }
        let mut square = Self { model, size, regions: Regions::usual(size), digits, groups_of };
        let groups: FxHashSet<_> = square.groups().collect();
        if size > 1 && !rows_and_columns(size).all(|line| groups.contains(&line)) {
            return Err(refusal("lets no digit repeat in a row or a column, but this model does", ""));
        }
        if !model.layout.regions.is_empty() {
            square.regions.labels =
                model.layout.regions.iter().map(|label| label.map(|label| label as usize)).collect();
        } else if !square.regions.all().iter().all(|region| groups.contains(region)) {
            square.regions.labels.fill(None);
        }
        Ok(square)
    }

    /// `None` if any of the cells is a layer's.
    pub fn positions(&self, cells: &[Cell]) -> Option<Vec<Position>> {
        let position = |cell: &Cell| (cell.index() / self.size, cell.index() % self.size);
        cells.iter().map(|cell| (cell.index() < self.size * self.size).then(|| position(cell))).collect()
    }

    /// The same, but a layer over the board is drawn on the cells under it.
    pub fn drawn_at(&self, cells: &[Cell]) -> Option<Vec<Position>> {
        let under: Vec<_> = cells.iter().map(|&cell| self.model.layout.under(cell)).collect::<Option<_>>()?;
        self.positions(&under)
    }

    /// If so, no key of f-puzzles is sure to mean what a rule does.
    pub fn is_from_zero(&self) -> bool {
        self.digits.contains(&0)
    }

    /// Whether each symbol is written as its place among the symbols, which is not its value.
    pub fn is_renumbered(&self) -> bool {
        self.digits != self.model.values
    }

    pub fn all(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        let size = self.size;
        (0..size * size).map(move |cell| (cell / size, cell % size))
    }

    /// Those on the board, each sorted.
    fn groups(&self) -> impl Iterator<Item = Vec<Position>> {
        self.model.groups.iter().filter_map(|group| self.positions(&group.cells)).map(sorted)
    }

    /// Whether a group on the board has both.
    pub fn are_peers(&self, a: Position, b: Position) -> bool {
        let groups = |(row, column): Position| &self.groups_of[row * self.size + column];
        a != b && groups(a).iter().any(|group| groups(b).contains(group))
    }

    /// The spot outside from which one of these steps leads through just these cells, and that step.
    pub fn seen_from(
        &self,
        positions: &[Position],
        steps: &[(isize, isize)],
    ) -> Option<(Spot, (isize, isize))> {
        let (row, column) = *positions.first()?;
        let before = |(down, right): (isize, isize)| {
            ((row + 1).wrapping_add_signed(-down), (column + 1).wrapping_add_signed(-right))
        };
        let mut spots = steps.iter().map(|&step| (before(step), step));
        spots.find(|&(spot, step)| {
            geometry::inside(spot, self.size).is_none() && geometry::ray(spot, step, self.size) == positions
        })
    }

    /// The digit, if any, of each cell of the board.
    pub fn digits(&self, board: &Board) -> Vec<Option<i64>> {
        board
            .symbols()
            .take(self.size * self.size)
            .map(|symbol| symbol.map(|symbol| self.digits[symbol]))
            .collect()
    }

    /// The cells whose pencil marks a link cannot hold: a layer's, and those that leave no candidate.
    pub fn lost_marks(&self, puzzle: &Board) -> usize {
        let is_lost = |&cell: &Cell| {
            let allowed = puzzle.candidates(self.model, cell.index()).unwrap_or_default().len();
            let is_marked = puzzle.symbol(cell).is_none() && allowed < self.model.values_at(cell).len();
            is_marked && (allowed == 0 || cell.index() >= self.size * self.size)
        };
        self.model.layout.all_cells().filter(is_lost).count()
    }

    pub fn write_grid(&self, puzzle: &Board, sheet: &mut Sheet) {
        let (usual, digits) = (Regions::usual(self.size), self.digits(puzzle));
        let cell = |cell: usize| {
            let mut keys = json!({});
            if self.regions.labels[cell] != usual.labels[cell] {
                keys["region"] = self.regions.labels[cell].into();
            }
            let allowed = puzzle.candidates(self.model, cell).unwrap_or_default();
            if let Some(digit) = digits[cell] {
                // The number 0 stands for an empty cell, so that digit is given as text.
                let value = if digit == 0 { json!("0") } else { json!(digit) };
                (keys["value"], keys["given"]) = (value, true.into());
            } else if allowed.len() < self.size {
                // Only an extension knows given marks, so they are shown as a player's too.
                let marks: Value = allowed.iter().map(|&symbol| self.digits[symbol]).collect();
                (keys["givenPencilMarks"], keys["centerPencilMarks"]) = (marks.clone(), marks);
            }
            keys
        };
        for row in 0..self.size {
            sheet.push("grid", (row * self.size..(row + 1) * self.size).map(cell).collect::<Value>());
        }
    }

    /// Writes the groups on the board, and gives their rules in words.
    pub fn write_groups(&self, sheet: &mut Sheet) -> Vec<String> {
        let mut left: FxHashSet<_> = self.groups().collect();
        rows_and_columns(self.size).for_each(|line| _ = left.remove(&line));
        let regions = self.regions.all().iter().filter(|region| left.remove(*region)).count();
        let houses = if regions > 0 { "row, column or region" } else { "row or column" };
        let lowest = usize::from(!self.is_from_zero());
        let mut sentences = vec![format!(
            "Fill the grid with the digits {lowest} to {}, so that none repeats in a {houses}.",
            lowest + self.size - 1
        )];

        let mut diagonals = 0;
        for (key, _) in
            geometry::diagonals(self.size).into_iter().filter(|(_, line)| left.remove(&sorted(line.clone())))
        {
            sheet.set(key, true);
            diagonals += 1;
        }
        sentences.extend((diagonals > 0).then(|| "No digit repeats on a marked diagonal.".to_owned()));

        let disjoint: Vec<_> = self.regions.disjoint_sets().into_iter().map(sorted).collect();
        if regions > 0 && !disjoint.is_empty() && disjoint.iter().all(|set| left.contains(set)) {
            disjoint.iter().for_each(|set| _ = left.remove(set));
            sheet.set("disjointgroups", true);
            sentences.push("Cells in the same place of their regions hold different digits.".to_owned());
        }

        // Grey areas that touch or overlap cannot be told apart, so each is named.
        let extra: Vec<_> = self.groups().filter(|group| left.remove(group)).collect();
        extra.iter().for_each(|group| sheet.push("extraregion", json!({"cells": sheet::cells(group)})));
        let names: Vec<String> = extra.iter().map(|group| cells::words(group, "")).collect();
        sentences.extend(
            (!names.is_empty()).then(|| format!("No digit repeats in a grey region: {}.", names.join("; "))),
        );
        sentences
    }
}
