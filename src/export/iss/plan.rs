//! Where a model's cells lie in ISS, and which of its numbers stand for their symbols.

use std::ops::RangeInclusive;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::board::{Board, Cell, Layout, SymbolSet, members};
use crate::error::{InputError, printable};
use crate::import::iss::bounds::{LARGEST, MOST_CELLS, REGION_PREFIX, cell_name};
use crate::model::Model;

/// The grid, or a further group of cells.
#[derive(Clone)]
pub struct Sheet {
    /// What its cells are called before their numbers, which is nothing for the grid.
    pub prefix: String,
    label: String,
    pub count: usize,
    /// `None` if it is too wide to keep its shape, so that its cells are only listed.
    pub columns: Option<usize>,
}

impl Sheet {
    fn of(layout: &Layout, label: &str) -> Self {
        let (rows, columns) = layout
            .points()
            .iter()
            .map(|point| point.position())
            .fold((0, 0), |most, at| (most.0.max(at.0 + 1), most.1.max(at.1 + 1)));
        let keeps_shape = columns <= LARGEST && rows * columns <= MOST_CELLS;
        let count = if keeps_shape { rows * columns } else { layout.len() };
        Self {
            prefix: String::new(),
            label: label.to_owned(),
            count,
            columns: keeps_shape.then_some(columns),
        }
    }

    pub fn id(&self, place: usize) -> String {
        match self.columns {
            Some(columns) if self.prefix.is_empty() => cell_name(place, columns),
            _ if self.count == 1 => self.prefix.clone(),
            _ => format!("{}{}", self.prefix, place + 1),
        }
    }

    pub fn size(&self) -> String {
        self.columns.map_or(self.count.to_string(), |columns| format!("{}x{columns}", self.count / columns))
    }

    /// Nothing for the grid, and for the regions of a chaos construction.
    pub fn declaration(&self) -> Option<String> {
        let label = utf8_percent_encode(&self.label, NON_ALPHANUMERIC);
        Some(format!(".Var~{}~{label}~{}", self.prefix.strip_prefix('V')?, self.size()))
    }
}

pub struct Plan<'m> {
    pub model: &'m Model,
    /// The numbers that every cell of ISS may have.
    pub range: RangeInclusive<i64>,
    /// In the order in which the reader makes layers of them.
    pub sheets: Vec<Sheet>,
    /// The sheet of each of the model's cells, and its place there.
    spots: Vec<(usize, usize)>,
    /// The layer that ISS finds as a chaos construction.
    pub chaos: Option<usize>,
}

impl<'m> Plan<'m> {
    pub fn new(model: &'m Model, chaos: Option<usize>) -> Result<Self, InputError> {
        let layout = &model.layout;
        let refusal = |cause: String| InputError::new(cause, "write it as YAML");
        if model.most_symbols() > LARGEST {
            return Err(refusal(format!(
                "ISS holds {LARGEST} symbols, but the model has {}",
                model.most_symbols()
            )));
        }
        let lowest = if model.values.contains(&0) && fits(&model.values, 0) { 0 } else { 1 };
        let mut plan = Self {
            model,
            range: lowest..=lowest,
            sheets: Vec::new(),
            spots: vec![(0, 0); layout.total()],
            chaos,
        };
        let others = (0..layout.layers.len()).filter(|&layer| Some(layer) != chaos);
        for layer in [None].into_iter().chain(chaos.into_iter().chain(others).map(Some)) {
            plan.add_plane(layer);
        }
        let highest = layout.all_cells().flat_map(|cell| plan.numbers(cell)).max().unwrap_or(lowest);
        // Cells that mark an area need two values.
        plan.range = lowest..=highest.max(lowest + 1);
        if plan.cells() > MOST_CELLS {
            return Err(refusal(format!("ISS holds 1,000 cells, but the model needs {}", plan.cells())));
        }
        Ok(plan)
    }

    /// A board that the grid cannot hold lies beside a grid of one cell.
    fn add_plane(&mut self, layer: Option<usize>) {
        let layout = &self.model.layout;
        let (plane, first) = layout.plane(layer);
        let mut sheet = Sheet::of(plane, layer.map_or("board", |layer| &layout.layers[layer].name));
        let is_grid =
            layer.is_none() && sheet.columns.is_some_and(|columns| sheet.count <= LARGEST * columns);
        if layer.is_none() && !is_grid {
            self.sheets.push(Sheet { count: 1, columns: Some(1), ..sheet.clone() });
        }
        if !is_grid {
            sheet.prefix = if layer.is_some() && layer == self.chaos {
                REGION_PREFIX.to_owned()
            } else {
                self.next_prefix()
            };
        }
        for (number, point) in plane.points().iter().enumerate() {
            let (row, column) = point.position();
            let place = sheet.columns.map_or(number, |columns| row * columns + column);
            self.spots[first + number] = (self.sheets.len(), place);
        }
        self.sheets.push(sheet);
    }

    /// `VA` to `VZ`, and then `VAA`.
    fn next_prefix(&self) -> String {
        let mut letters = Vec::new();
        let mut left = 1 + self.sheets.iter().filter(|sheet| sheet.prefix.starts_with('V')).count();
        while let Some(rest) = left.checked_sub(1) {
            letters.push(char::from(b'A' + (rest % 26) as u8));
            left = rest / 26;
        }
        ['V'].iter().chain(letters.iter().rev()).collect()
    }

    fn cells(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.count).sum()
    }

    /// Adds a sheet in the shape of another, if there is room.
    pub fn add_like(&mut self, sheet: usize, label: &str) -> Option<Sheet> {
        let copy =
            Sheet { prefix: self.next_prefix(), label: label.to_owned(), ..self.sheets[sheet].clone() };
        if self.cells() + copy.count > MOST_CELLS {
            return None;
        }
        self.sheets.push(copy.clone());
        Some(copy)
    }

    pub fn spot(&self, cell: Cell) -> (usize, usize) {
        self.spots[cell.index()]
    }

    pub fn id(&self, cell: Cell) -> String {
        let (sheet, place) = self.spot(cell);
        self.sheets[sheet].id(place)
    }

    /// With `~` between them.
    pub fn ids(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.id(cell)).collect::<Vec<_>>().join("~")
    }

    /// The cell's number in the model that is read from the text.
    pub fn number_when_read(&self, cell: Cell) -> usize {
        let (sheet, place) = self.spot(cell);
        place + self.sheets[..sheet].iter().map(|sheet| sheet.count).sum::<usize>()
    }

    /// As ISS lays them out.
    pub fn share_a_side(&self, one: Cell, other: Cell) -> bool {
        let ((sheet, from), (other_sheet, to)) = (self.spot(one), self.spot(other));
        let steps = |columns: usize| {
            (from / columns).abs_diff(to / columns) + (from % columns).abs_diff(to % columns)
        };
        sheet == other_sheet && self.sheets[sheet].columns.map(steps) == Some(1)
    }

    pub fn is_region(&self, cell: Cell) -> bool {
        self.chaos.is_some() && self.model.layout.layer_of(cell) == self.chaos
    }

    /// The number for each of a cell's symbols: its value if ISS has all of those, and else the next from the lowest.
    pub fn numbers(&self, cell: Cell) -> Vec<i64> {
        let (values, lowest) = (self.model.values_at(cell), *self.range.start());
        if fits(values, lowest) && !self.is_region(cell) {
            values.to_vec()
        } else {
            (lowest..).take(values.len()).collect()
        }
    }

    /// The numbers of some of a cell's symbols, with `_` between them.
    pub fn listed(&self, cell: Cell, symbols: SymbolSet) -> String {
        let numbers = self.numbers(cell);
        let words: Vec<String> =
            members(symbols).map_while(|symbol| numbers.get(symbol)).map(i64::to_string).collect();
        words.join("_")
    }

    /// Of the grid.
    pub fn longest_side(&self) -> usize {
        let Sheet { count, columns, .. } = self.sheets[0];
        columns.map_or(count, |columns| columns.max(count / columns))
    }

    pub fn shape(&self, is_raw: bool) -> String {
        let is_usual = self.range == (1..=self.longest_side() as i64);
        let values = if is_usual && !is_raw {
            String::new()
        } else {
            format!("~{}-{}", self.range.start(), self.range.end())
        };
        format!(".Shape~{}{values}{}", self.sheets[0].size(), if is_raw { "~Raw" } else { "" })
    }

    /// What keeps each cell to its symbols or its given, and each place without a cell to one number.
    pub fn givens(&self, puzzle: &Board) -> Vec<String> {
        let lowest = self.range.start().to_string();
        let mut left: Vec<_> =
            self.sheets.iter().map(|sheet| vec![Some(lowest.clone()); sheet.count]).collect();
        for cell in self.model.layout.all_cells() {
            let listed =
                self.listed(cell, puzzle.symbol(cell).map_or(puzzle.marks_of(cell), |symbol| 1 << symbol));
            let is_free = self.is_region(cell) || listed.split('_').count() == self.range.clone().count();
            let (sheet, place) = self.spot(cell);
            left[sheet][place] = (!is_free).then_some(listed);
        }
        let line = |(sheet, left): (&Sheet, Vec<Option<String>>)| {
            let given = |(place, listed): (usize, Option<String>)| {
                Some(format!("~{}_{}", sheet.id(place), listed?).trim_end_matches('_').to_owned())
            };
            let words: String = left.into_iter().enumerate().filter_map(given).collect();
            (!words.is_empty()).then(|| format!(".{words}"))
        };
        self.sheets.iter().zip(left).filter_map(line).collect()
    }

    /// A sentence for the board, and for each layer, whose symbols are not spelled as their numbers.
    pub fn legends(&self) -> Vec<String> {
        let layout = &self.model.layout;
        let layers = layout.layers.iter().map(|layer| (layer.name.as_str(), Cell::new(layer.first)));
        let legend = |(name, cell): (&str, Cell)| {
            let pairs: Vec<_> =
                self.numbers(cell).into_iter().zip(self.model.symbols_at(cell).names()).collect();
            let is_plain =
                self.is_region(cell) || pairs.iter().all(|(number, symbol)| number.to_string() == **symbol);
            let words: Vec<String> =
                pairs.iter().map(|(number, symbol)| format!("{number} for {symbol}")).collect();
            (!is_plain).then(|| printable(&format!("On {name}, ISS has {}.", words.join(", "))))
        };
        let gaps = (self.cells() > layout.total())
            .then(|| format!("Where there is no cell, ISS has {}.", self.range.start()));
        [("the board", Cell::new(0))].into_iter().chain(layers).filter_map(legend).chain(gaps).collect()
    }
}

/// Whether ISS has a number for each value, if it starts at `lowest`.
fn fits(values: &[i64], lowest: i64) -> bool {
    let is_new = |(place, value): (usize, &i64)| !values[..place].contains(value);
    values.iter().all(|value| (lowest..lowest + LARGEST as i64).contains(value))
        && values.iter().enumerate().all(is_new)
}
