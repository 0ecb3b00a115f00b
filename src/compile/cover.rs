//! A problem as an exact-cover matrix whose covers are its solutions, one to one.
//!
//! Each cell and symbol is an option. Each cell is a primary item. Each group and symbol is an item:
//! primary if the group holds every symbol, else secondary. Rules take one of three forms:
//!
//! - A pair has a secondary item per symbol of its first cell, which the second cell's forbidden symbols
//!   also use.
//! - A rule with few fillings takes over its cells: each filling is one option, in place of the cells' own.
//! - Any other has a primary item per layer and an option per transition, tied to the cell's symbol and to
//!   the neighbouring states by colours. The automaton is deterministic, so a board has just one path.

use super::{Automaton, DEAD, Problem};
use crate::board::{BLANK, Cell, Layout, SymbolSet, members};
use crate::matrix::{Entry, Item, Matrix};
use crate::meter::{Stop, Watch};

/// A rule takes over its cells only if it has at most this many fillings, and this many cells.
const MOST_FILLINGS: usize = 6000;
const LONGEST_FILLING: usize = 16;

/// Steps to spend on listing one rule's fillings.
const FILLING_STEPS: usize = 5 * MOST_FILLINGS;

/// Symbols that the fillings of all rules may hold together.
const ALL_FILLINGS: usize = 500_000;

/// Whether a rule may take over its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum RuleEncoding {
    /// It may, which suits Dancing Links.
    Fillings,
    /// It may not, so each candidate has an option of its own, which suits clause learning.
    Transitions,
}

/// A matrix, and the way back from its covers to boards.
pub struct Encoding {
    pub matrix: Matrix,
    /// What the options put on the board, by option. Transitions put nothing.
    pub placements: Vec<(u32, Cell, u8)>,
    /// The item of each group's first symbol.
    group_items: Vec<u32>,
    cells: usize,
    /// The items of cells and houses come first, and are this many.
    pub board_items: usize,
}

/// Hands out item numbers: primary ones from 0, secondary ones from where those end.
struct Numbers([usize; 2]);

impl Numbers {
    fn claim(&mut self, primary: bool, count: usize) -> u32 {
        let next = &mut self.0[usize::from(!primary)];
        std::mem::replace(next, *next + count) as u32
    }
}

fn coloured(item: u32, colour: u32) -> Entry {
    Entry { item: Item(item), colour }
}

struct Builder<'p> {
    problem: &'p Problem,
    candidates: Vec<SymbolSet>,
    group_items: Vec<u32>,
    /// For each cell, its pairs: the pair's number, its first item, and whether the cell is its first.
    pairs_of: Vec<Vec<(usize, u32, bool)>>,
    /// For each cell that a transition reads, the item whose colour is its symbol.
    symbol_items: Vec<Option<u32>>,
}

impl Encoding {
    /// Only `candidates` get options.
    pub fn new(
        problem: &Problem,
        candidates: Vec<SymbolSet>,
        rules: RuleEncoding,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let (cells, symbols) = (problem.cells(), problem.symbols);
        let mut taken = vec![false; cells];
        let (mut filled, mut layered, mut room) =
            (Vec::new(), Vec::new(), if rules == RuleEncoding::Fillings { ALL_FILLINGS } else { 0 });
        for (scope, automaton) in problem.automata() {
            let free = scope.len() <= LONGEST_FILLING
                && (0..scope.len()).all(|at| !taken[scope[at].index()] && !scope[..at].contains(&scope[at]));
            // A sum's automaton has just been built, and its fillings may be listed next.
            watch.spend(automaton.layers.iter().map(Vec::len).sum())?;
            watch.spend(if free && room > 0 { FILLING_STEPS } else { 0 })?;
            match (free && room > 0)
                .then(|| fillings(problem, &candidates, scope, automaton, &mut room))
                .flatten()
            {
                Some(fillings) => {
                    scope.iter().for_each(|cell| taken[cell.index()] = true);
                    filled.push((scope, fillings));
                }
                None => layered.push((scope, automaton)),
            }
        }

        let houses = problem.groups.iter().filter(|group| problem.is_house(group)).count();
        let primary = cells + houses * symbols + layered.iter().map(|(scope, _)| scope.len()).sum::<usize>();
        let mut numbers = Numbers([cells, primary]);
        let group_items =
            problem.groups.iter().map(|group| numbers.claim(problem.is_house(group), symbols)).collect();
        let mut builder = Builder {
            problem,
            candidates,
            group_items,
            pairs_of: vec![Vec::new(); cells],
            symbol_items: vec![None; cells],
        };
        for (index, pair) in problem.pairs.iter().enumerate() {
            watch.spend(1)?;
            let first_item = numbers.claim(false, symbols);
            pair.cells.iter().for_each(|&cell| {
                builder.pairs_of[cell.index()].push((index, first_item, cell == pair.cells[0]))
            });
        }
        for cell in layered.iter().flat_map(|(scope, _)| *scope) {
            builder.symbol_items[cell.index()].get_or_insert_with(|| numbers.claim(false, 1));
        }

        // A placement looks at each symbol of each of its cell's pairs, whether or not that gives an entry.
        let pair_steps = builder.pairs_of.iter().map(Vec::len).max().unwrap_or(0) * symbols;
        let (mut matrix, mut placements, mut option) = (Matrix::new(primary, 0), Vec::new(), Vec::new());
        let mut place = |scope: &[Cell], word: &[u8]| {
            option.clear();
            scope
                .iter()
                .zip(word)
                .for_each(|(&cell, &symbol)| builder.entries(cell, symbol.into(), &mut option));
            if scope.len() > 1 {
                option.sort_unstable();
            }
            // An item used twice is a pair that this filling breaks.
            if scope.len() == 1 || option.windows(2).all(|two| two[0].item != two[1].item) {
                placements.extend(
                    scope
                        .iter()
                        .zip(word)
                        .map(|(&cell, &symbol)| (matrix.options().len() as u32, cell, symbol)),
                );
                matrix.push(option.iter().copied());
            }
            watch.spend(option.len() + scope.len() * pair_steps)
        };
        for cell in (0..cells).filter(|&cell| !taken[cell]) {
            members(builder.candidates[cell])
                .try_for_each(|symbol| place(&[Cell::new(cell)], &[symbol as u8]))?;
        }
        for (scope, fillings) in filled {
            fillings.chunks_exact(scope.len()).try_for_each(|word| place(scope, word))?;
        }
        for (scope, automaton) in layered {
            builder.add_transitions(scope, automaton, &mut numbers, &mut matrix, watch)?;
        }
        matrix.secondary = numbers.0[1] - primary;
        Ok(Self {
            matrix,
            placements,
            group_items: builder.group_items,
            cells,
            board_items: cells + houses * symbols,
        })
    }

    /// Names cells `rRcC`, and symbol S of group G `gG.S`, both from 1. The items of rules get no names.
    pub fn name_items(&mut self, layout: &Layout, symbols: usize) {
        let mut names: Vec<String> = layout.points().iter().map(ToString::to_string).collect();
        names.resize(self.matrix.items(), String::new());
        for (group, &first) in self.group_items.iter().enumerate() {
            (0..symbols)
                .for_each(|symbol| names[first as usize + symbol] = format!("g{}.{}", group + 1, symbol + 1));
        }
        self.matrix.names = names;
    }

    pub fn decode(&self, cover: &[u32]) -> Vec<u8> {
        let mut cells = vec![BLANK; self.cells];
        for &option in cover {
            let placements =
                &self.placements[self.placements.partition_point(|placement| placement.0 < option)..];
            placements
                .iter()
                .take_while(|placement| placement.0 == option)
                .for_each(|&(_, cell, symbol)| cells[cell.index()] = symbol);
        }
        cells
    }
}

/// The ways to fill a rule's cells in which no peers are equal, end to end, if there are few.
fn fillings(
    problem: &Problem,
    candidates: &[SymbolSet],
    scope: &[Cell],
    automaton: &Automaton,
    room: &mut usize,
) -> Option<Vec<u8>> {
    let earlier_peers =
        |at: usize| (0..at).filter(|&earlier| problem.are_peers(scope[earlier], scope[at])).collect();
    let earlier_peers: Vec<Vec<usize>> = (0..scope.len()).map(earlier_peers).collect();
    let allowed = |word: &[u8]| {
        earlier_peers[word.len()]
            .iter()
            .fold(candidates[scope[word.len()].index()], |left, &earlier| left & !(1 << word[earlier]))
    };
    let mut all = Vec::new();
    let complete = automaton.words(FILLING_STEPS, &allowed, &mut |word| all.extend_from_slice(word));
    *room = room.saturating_sub(all.len());
    (complete && all.len() <= MOST_FILLINGS * scope.len()).then_some(all)
}

impl Builder<'_> {
    /// Appends the items that a symbol in a cell uses.
    #[inline]
    fn entries(&self, cell: Cell, symbol: usize, out: &mut Vec<Entry>) {
        let (cell, offset) = (cell.index(), symbol as u32);
        out.push(coloured(cell as u32, 0));
        out.extend(
            self.problem.groups_of[cell]
                .iter()
                .map(|&group| coloured(self.group_items[group as usize] + offset, 0)),
        );
        for &(pair, first_item, is_first) in &self.pairs_of[cell] {
            let table = self.problem.pairs[pair].table.iter();
            let used =
                (0..).zip(table).filter(
                    |&(first, second)| if is_first { first == offset } else { second >> symbol & 1 == 0 },
                );
            out.extend(used.map(|(first, _)| coloured(first_item + first, 0)));
        }
        out.extend(self.symbol_items[cell].map(|item| coloured(item, offset + 1)));
    }

    /// Adds the transitions that lie on some path through the cells' candidates.
    fn add_transitions(
        &self,
        scope: &[Cell],
        automaton: &Automaton,
        numbers: &mut Numbers,
        matrix: &mut Matrix,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let last = scope.len() - 1;
        let (layer_items, state_items) = (numbers.claim(true, scope.len()), numbers.claim(false, last));
        let mut leads_on = vec![vec![true]; scope.len() + 1];
        let moves = |layer: usize, state: u32, leads_on: &[bool]| -> Vec<(usize, u32)> {
            let all = members(self.candidates[scope[layer].index()])
                .map(|symbol| (symbol, automaton.next(layer, state, symbol)));
            all.filter(|&(_, next)| next != DEAD && leads_on[next as usize]).collect()
        };
        for layer in (0..scope.len()).rev() {
            let has_moves = |state| {
                watch.spend(automaton.symbols)?;
                Ok(!moves(layer, state, &leads_on[layer + 1]).is_empty())
            };
            leads_on[layer] = (0..automaton.states(layer)).map(has_moves).collect::<Result<_, Stop>>()?;
        }
        let mut reached = vec![0];
        for (layer, cell) in scope.iter().enumerate() {
            let mut onward = Vec::new();
            for (state, (symbol, next)) in reached.iter().flat_map(|&state| {
                moves(layer, state, &leads_on[layer + 1]).into_iter().map(move |step| (state, step))
            }) {
                let entries = [
                    Some(coloured(layer_items + layer as u32, 0)),
                    self.symbol_items[cell.index()].map(|item| coloured(item, symbol as u32 + 1)),
                    (layer > 0).then(|| coloured(state_items + layer as u32 - 1, state + 1)),
                    (layer < last).then(|| coloured(state_items + layer as u32, next + 1)),
                ];
                watch.spend(entries.len())?;
                matrix.push(entries.into_iter().flatten());
                onward.push(next);
            }
            onward.sort_unstable();
            onward.dedup();
            reached = onward;
        }
        Ok(())
    }
}
