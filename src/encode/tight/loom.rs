//! Options that gain items as the rules are added, and the ones that place and deny symbols.

use rustc_hash::FxHashMap;

use crate::board::{SymbolSet, members};
use crate::constraint::{Mask, Variable};
use crate::matrix::{Entry, Item, Matrix};

/// An option's number.
pub type Way = usize;

/// The sorts of item, in the order in which the matrix has them.
#[derive(Clone, Copy)]
pub enum Sort {
    /// A primary item that is worth branching on.
    Branching,
    /// A primary item that the others decide.
    Following,
    Secondary,
}

/// An item, by its number within its sort.
#[derive(Clone, Copy)]
pub struct Strand(Sort, u32);

pub struct Loom<'c> {
    pub candidates: &'c [SymbolSet],
    /// Each item that an option has gained.
    entries: Vec<(u32, Strand)>,
    options: usize,
    /// How many items there are of each sort.
    items: [u32; 3],
    /// The option of each variable's first candidate. Those of the others follow.
    firsts: Vec<Way>,
    denials: FxHashMap<(Variable, SymbolSet), Way>,
    /// An option that every cover has.
    always: Way,
}

impl<'c> Loom<'c> {
    /// The first items are the variables, and the first options their candidates.
    pub fn new(candidates: &'c [SymbolSet]) -> Self {
        let mut loom = Self {
            candidates,
            entries: Vec::new(),
            options: 0,
            items: [0; 3],
            firsts: Vec::new(),
            denials: FxHashMap::default(),
            always: 0,
        };
        for &symbols in candidates {
            loom.firsts.push(loom.options);
            loom.options += symbols.count_ones() as usize;
            loom.item(Sort::Branching, loom.firsts[loom.firsts.len() - 1]..loom.options);
        }
        loom.always = loom.option([]);
        loom.item(Sort::Following, [loom.always]);
        loom
    }

    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    /// A new item, which these options have.
    pub fn item(&mut self, sort: Sort, options: impl IntoIterator<Item = Way>) -> Strand {
        let item = Strand(sort, self.items[sort as usize]);
        self.items[sort as usize] += 1;
        self.entries.extend(options.into_iter().map(|option| (option as u32, item)));
        item
    }

    /// A new option, which has these items.
    pub fn option(&mut self, items: impl IntoIterator<Item = Strand>) -> Way {
        self.entries.extend(items.into_iter().map(|item| (self.options as u32, item)));
        self.options += 1;
        self.options - 1
    }

    /// The options that give a variable any of some symbols.
    pub fn placements(&self, variable: Variable, symbols: SymbolSet) -> impl Iterator<Item = Way> + use<> {
        let candidates = members(self.candidates[variable.index()]).zip(self.firsts[variable.index()]..);
        candidates.filter(move |(symbol, _)| symbols >> symbol & 1 == 1).map(|(_, option)| option)
    }

    /// The options that give a symbol to any of some variables.
    pub fn holders<'v>(&self, variables: impl IntoIterator<Item = &'v Variable>, symbol: usize) -> Vec<Way> {
        variables.into_iter().flat_map(|&variable| self.placements(variable, 1 << symbol)).collect()
    }

    /// The option that a cover has just if the variable holds none of the symbols. `None` if it always holds one.
    pub fn denial(&mut self, variable: Variable, symbols: SymbolSet) -> Option<Way> {
        let candidates = self.candidates[variable.index()];
        let (denied, left) = (candidates & symbols, candidates & !symbols);
        if denied == 0 {
            return Some(self.always);
        } else if !left.is_open() {
            return self.placements(variable, left).next();
        } else if let Some(&known) = self.denials.get(&(variable, denied)) {
            return Some(known);
        }
        let denial = self.option([]);
        self.item(Sort::Following, self.placements(variable, denied).chain([denial]));
        self.denials.insert((variable, denied), denial);
        Some(denial)
    }

    /// Keeps an option out of the covers in which the variable holds none of the symbols.
    pub fn require(&mut self, option: Way, variable: Variable, symbols: SymbolSet) {
        if let Some(denial) = self.denial(variable, symbols) {
            self.item(Sort::Secondary, [option, denial]);
        }
    }

    /// For each symbol of a variable that is a candidate, an item for the ways that have the symbol there.
    pub fn supports(&mut self, variable: Variable) -> Vec<Option<Strand>> {
        let candidates = self.candidates[variable.index()];
        let mut supports = vec![None; (SymbolSet::BITS - candidates.leading_zeros()) as usize];
        for symbol in members(candidates) {
            let denial = self.denial(variable, 1 << symbol);
            supports[symbol] = Some(self.item(Sort::Following, denial));
        }
        supports
    }

    /// The matrix, and how many of its items are worth branching on.
    pub fn finish(self) -> (Matrix, usize) {
        let [branching, following, secondary] = self.items;
        let firsts = [0, branching, branching + following];
        let mut ends = vec![0; self.options + 1];
        for &(option, _) in &self.entries {
            ends[option as usize + 1] += 1;
        }
        for option in 0..self.options {
            ends[option + 1] += ends[option];
        }
        let mut items = vec![0; self.entries.len()];
        for (option, Strand(sort, number)) in self.entries {
            items[ends[option as usize]] = firsts[sort as usize] + number;
            ends[option as usize] += 1;
        }
        let mut matrix = Matrix::new((branching + following) as usize, secondary as usize);
        let mut start = 0;
        for &end in &ends[..self.options] {
            matrix.push(items[start..end].iter().map(|&item| Entry { item: Item(item), colour: 0 }));
            start = end;
        }
        (matrix, branching as usize)
    }
}
