//! A [`Model`] to a [`Problem`] for the engines, and a problem to an exact-cover matrix.

mod automaton;
mod cover;
mod explore;
mod implied;
mod linear;
mod rules;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use automaton::{Automaton, DEAD};
pub use cover::{Encoding, RuleEncoding};
pub use implied::{crowded_sums, implied_sums};
pub use linear::Linear;

use crate::board::{BLANK, Board, Cell, SymbolSet, all_symbols};
use crate::meter::{Stop, Watch};
use crate::model::expr::{Expr, Term, Var};
use crate::model::{Model, Total};
use crate::{InputError, limits};

/// What a rule says of a run of cells: its totals and `holds`, or one run of its `along`.
#[derive(Clone, Copy)]
struct Statement<'m> {
    totals: &'m [Total],
    holds: Option<&'m Expr>,
    cells: usize,
    /// The number of cells in the whole rule.
    n: usize,
    clue: i64,
    values: &'m [i64],
}

impl Statement<'_> {
    fn terms(&self) -> &[Term] {
        self.holds.map_or(&[], |holds| &holds.terms)
    }

    fn constant(&self, var: Var) -> i64 {
        match var {
            Var::N => self.n as i64,
            Var::Size => self.values.len() as i64,
            _ => self.clue,
        }
    }
}

/// Why a rule cannot be compiled.
enum Refusal {
    Overflow,
    TooLarge,
    TooManyEntries,
    Stopped(Stop),
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Refusal {
    /// The rule's mistake, unless the watch stopped the work and the rule is not to blame.
    fn into_error(self) -> Result<InputError, Stop> {
        let smaller = "split the rule, or keep less in its totals: cap them with `min`, or keep only a remainder with `%`";
        match self {
            Self::Overflow => {
                Ok(InputError::new("the rule overflows 64-bit integers for some values", smaller))
            }
            Self::TooLarge => Ok(InputError::limit("transitions of one rule", "5 million", smaller)),
            Self::TooManyEntries => Ok(limits::too_many_entries()),
            Self::Stopped(stop) => Err(stop),
        }
    }
}

/// Two different cells. `table[s]` is what the second may hold if the first holds `s`.
#[derive(Clone, Debug)]
pub struct Pair {
    pub cells: [Cell; 2],
    pub table: Arc<Vec<SymbolSet>>,
}

/// A weighted sum of different cells, in cell order.
#[derive(Clone, Debug)]
pub struct Sum {
    pub cells: Vec<Cell>,
    pub linear: Arc<Linear>,
}

/// Cells whose symbols an automaton must accept. A cell may come more than once.
#[derive(Clone, Debug)]
pub struct Tie {
    pub cells: Vec<Cell>,
    pub automaton: Arc<Automaton>,
}

/// A model without its names and shapes. A puzzle is a [`Query`] on it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub symbols: usize,
    /// The symbols that each cell may hold.
    pub candidates: Vec<SymbolSet>,
    /// Sets of two or more cells in which no symbol repeats.
    pub groups: Vec<Vec<Cell>>,
    /// The groups that each cell is in.
    pub groups_of: Vec<Vec<u32>>,
    /// The number that sums see for each symbol.
    pub values: Vec<i64>,
    pub pairs: Vec<Pair>,
    pub sums: Vec<Sum>,
    pub ties: Vec<Tie>,
}

/// A restriction of a problem.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// A symbol or [`BLANK`] for each cell.
    pub givens: &'a [u8],
    /// A symbol that one cell may not hold.
    pub barred: Option<(Cell, u8)>,
    /// The symbols that each cell is kept to.
    pub within: Option<&'a [SymbolSet]>,
}

impl<'a> Query<'a> {
    pub fn new(givens: &'a [u8]) -> Self {
        Self { givens, barred: None, within: None }
    }

    pub fn of(puzzle: &'a Board) -> Self {
        Self { within: puzzle.marks.as_deref(), ..Self::new(&puzzle.cells) }
    }

    /// The symbols that the query leaves to a cell, out of all there could be.
    pub fn allows(&self, cell: usize) -> SymbolSet {
        let given = if self.givens[cell] == BLANK { SymbolSet::MAX } else { 1 << self.givens[cell] };
        let given = self.within.map_or(given, |within| given & within[cell]);
        self.barred.filter(|(at, _)| at.index() == cell).map_or(given, |(_, symbol)| given & !(1 << symbol))
    }
}

impl Problem {
    pub fn new(model: &Model, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        Self::rule_by_rule(model, watch, &mut |_, _| ())
    }

    /// Shows `added` the problem after each active rule, with that rule's number.
    pub fn rule_by_rule(
        model: &Model,
        watch: &Watch,
        added: &mut dyn FnMut(usize, &mut Self),
    ) -> Result<Result<Self, InputError>, Stop> {
        let (cells, symbols) = (model.layout.len(), model.symbols.len());
        let mut problem = Self {
            symbols,
            candidates: vec![all_symbols(symbols); cells],
            groups: Vec::new(),
            groups_of: vec![Vec::new(); cells],
            values: model.values.clone(),
            pairs: Vec::new(),
            sums: Vec::new(),
            ties: Vec::new(),
        };
        for group in model.groups.iter().filter(|group| group.cells.len() > 1) {
            watch.spend(group.cells.len())?;
            problem.add_group(&group.cells);
        }
        let compiled = rules::RuleCompiler::add_all(model, &mut problem, watch, added)?;
        Ok(compiled.map(|()| problem))
    }

    fn add_group(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.groups_of[cell.index()].push(self.groups.len() as u32));
        self.groups.push(cells.to_vec());
    }

    /// Whether the cells are all in one group, or are just one.
    pub fn share_a_group(&self, cells: &[Cell]) -> bool {
        let has_all = |group: &u32| {
            cells[1..].iter().all(|cell| self.groups_of[cell.index()].binary_search(group).is_ok())
        };
        cells.len() == 1 || self.groups_of[cells[0].index()].iter().any(has_all)
    }

    /// Whether two cells can never hold the same symbol.
    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        a != b && self.share_a_group(&[a, b])
    }

    /// Splits different cells into parts that each share a group, the largest part first.
    pub fn split_by_groups(&self, mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut parts = Vec::new();
        let mut groups: Vec<u32> = Vec::new();
        loop {
            groups.clear();
            groups.extend(cells.iter().flat_map(|cell| &self.groups_of[cell.index()]));
            groups.sort_unstable();
            let Some(&[group, _, ..]) = groups.chunk_by(|a, b| a == b).max_by_key(|same| same.len()) else {
                break;
            };
            parts.push(cells.extract_if(.., |cell| self.groups_of[cell.index()].contains(&group)).collect());
        }
        parts.extend(cells.into_iter().map(|cell| vec![cell]));
        parts
    }

    /// Whether groups and candidates say everything.
    pub fn has_only_groups(&self) -> bool {
        self.pairs.is_empty() && self.sums.is_empty() && self.ties.is_empty()
    }

    /// The cells and automaton of each sum and tie.
    pub fn automata(&self) -> impl Iterator<Item = (&[Cell], &Automaton)> {
        let sums = self
            .sums
            .iter()
            .map(|sum| (&sum.cells[..], sum.linear.automaton(&self.values).expect("its size was checked")));
        sums.chain(self.ties.iter().map(|tie| (&tie.cells[..], &*tie.automaton)))
    }

    pub fn cells(&self) -> usize {
        self.candidates.len()
    }

    /// How many symbols the cells could hold in all.
    pub fn placements(&self) -> usize {
        self.cells() * self.symbols
    }

    /// Whether some rule needs an automaton in the matrix.
    pub fn has_automata(&self) -> bool {
        !self.sums.is_empty() || !self.ties.is_empty()
    }

    /// Whether a group holds every symbol.
    pub fn is_house(&self, group: &[Cell]) -> bool {
        group.len() == self.symbols
    }

    /// For each cell, the others that share a group with it, sorted.
    pub fn peers(&self) -> Vec<Vec<Cell>> {
        let peers = |(cell, groups): (usize, &Vec<u32>)| {
            let mut peers: Vec<Cell> =
                groups.iter().flat_map(|&group| &self.groups[group as usize]).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|peer| peer.index() != cell);
            peers
        };
        self.groups_of.iter().enumerate().map(peers).collect()
    }

    /// Each cell's candidates once the query's givens are taken out of their groups.
    pub fn restricted(&self, query: Query) -> Vec<SymbolSet> {
        let given = |cell: &Cell| SymbolSet::checked_shl(1, query.givens[cell.index()].into()).unwrap_or(0);
        let taken: Vec<SymbolSet> =
            self.groups.iter().map(|group| group.iter().map(given).fold(0, |a, b| a | b)).collect();
        let left = |cell: usize| {
            let groups = self.groups_of[cell].iter().filter(|_| query.givens[cell] == BLANK);
            groups.fold(self.candidates[cell] & query.allows(cell), |left, &group| {
                left & !taken[group as usize]
            })
        };
        (0..self.cells()).map(left).collect()
    }
}

/// The cells outside `cells` that are peers of two or more of them, in order, by the places that they see.
pub fn views(cells: &[Cell], peers: &[Vec<Cell>]) -> BTreeMap<u128, Vec<Cell>> {
    let mut seen = FxHashMap::<Cell, u128>::default();
    for (place, cell) in cells.iter().enumerate() {
        peers[cell.index()].iter().for_each(|&peer| *seen.entry(peer).or_default() |= 1 << place);
    }
    let mut views = BTreeMap::<u128, Vec<Cell>>::new();
    for (cell, places) in
        seen.into_iter().filter(|(cell, places)| !places.is_power_of_two() && !cells.contains(cell))
    {
        views.entry(places).or_default().push(cell);
    }
    views.values_mut().for_each(|cells| cells.sort_unstable());
    views
}
