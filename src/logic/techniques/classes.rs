//! Cells that rules tie together: they are equal, or one is low just when the other is high. If such cells would crowd a
//! group by taking one class of their symbols, they take another.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Cell, SymbolSet};
use crate::logic::state::deduction::{Class, Crowding, Deduction, Mark, Reason};
use crate::logic::state::fillings::Fillings;
use crate::logic::state::grid::Grid;
use crate::logic::state::matching::too_few_symbols;
use crate::logic::state::technique::Technique;
use crate::problem::implied::sorted_set;

/// Ties are sought among so many cells at a time. On a line by thirds, cells are tied that are three apart.
const MOST_LISTED: usize = 4;

/// A person follows a tie through no more cells than this.
const MOST_TIED: usize = 32;

/// How one cell's symbol limits another's.
struct Tie<'s> {
    other: Cell,
    /// The one cell's symbols fall into classes, and each goes with a class of the other's.
    classes: Vec<[SymbolSet; 2]>,
    constraints: &'s [usize],
}

impl Tie<'_> {
    /// The other cell's symbols that go with just these, if there are such.
    fn image(&self, symbols: SymbolSet) -> Option<SymbolSet> {
        let met = self.classes.iter().filter(|class| class[0] & symbols != 0);
        let [own, others] = met.fold([0, 0], |all, class| [all[0] | class[0], all[1] | class[1]]);
        (own == symbols).then_some(others)
    }
}

type Ties<'s> = FxHashMap<Cell, Vec<Tie<'s>>>;

pub fn classes(grid: &Grid, fillings: &mut Fillings) -> Option<Deduction> {
    let ties = ties(grid, fillings)?;
    let mut seen = FxHashSet::default();
    for cell in (0..grid.structure.cells()).map(Cell::new) {
        for class in ties.get(&cell).into_iter().flatten().flat_map(|tie| &tie.classes) {
            if seen.contains(&(cell, class[0])) {
                continue;
            }
            let (tied, constraints) = spread(&ties, Class { cell, symbols: class[0] });
            seen.extend(tied.iter().map(|class| (class.cell, class.symbols)));
            let work = tied.len() * grid.structure.symbols.pow(2);
            fillings.work += work as u64;
            grid.watch.spend(work).ok()?;
            if let Some(crowding) = crowding(grid, &tied) {
                let remove = tied.iter().flat_map(|class| Mark::each(class.cell, class.symbols)).collect();
                return Deduction::removing(Technique::Classes, remove, || Reason::Classes {
                    tied,
                    constraints,
                    crowding,
                });
            }
        }
    }
    None
}

/// `None` if there are none, or the watch stops.
fn ties<'s>(grid: &Grid<'s>, fillings: &mut Fillings) -> Option<Ties<'s>> {
    let mut ties = Ties::default();
    for constraints in grid.structure.clusters_of_one_rule().iter().filter(|cluster| cluster.len() <= 2) {
        let before = fillings.work;
        let is_listed = fillings.gather(grid.structure, constraints, |cell| grid.candidates(cell)).is_some()
            && fillings.cells.len() <= MOST_LISTED
            && fillings.list(grid.structure).is_some();
        grid.watch.spend(4 * (fillings.work - before) as usize).ok()?;
        let open = || fillings.cells.iter().enumerate().filter(|&(_, &cell)| is_listed && grid.is_open(cell));
        for (second, &other) in open() {
            for (first, &cell) in open().take_while(|&(first, _)| first < second) {
                let classes = joint_classes(fillings.iter().map(|filling| [filling[first], filling[second]]));
                if classes.len() > 1 {
                    let back = classes.iter().map(|&[own, others]| [others, own]).collect();
                    ties.entry(other).or_default().push(Tie { other: cell, classes: back, constraints });
                    ties.entry(cell).or_default().push(Tie { other, classes, constraints });
                }
            }
        }
    }
    (!ties.is_empty()).then_some(ties)
}

/// The finest classes of two cells' symbols such that each pair lies within one.
fn joint_classes(pairs: impl Iterator<Item = [u8; 2]>) -> Vec<[SymbolSet; 2]> {
    let mut classes: Vec<[SymbolSet; 2]> = Vec::new();
    for pair in pairs {
        let mut joined: [SymbolSet; 2] = pair.map(|symbol| 1 << symbol);
        classes.retain(|class| {
            let meets = class[0] & joined[0] != 0 || class[1] & joined[1] != 0;
            if meets {
                joined = [joined[0] | class[0], joined[1] | class[1]];
            }
            !meets
        });
        classes.push(joined);
    }
    classes
}

/// The classes that hold just when this one does, itself the first; and the constraints that say so.
fn spread(ties: &Ties, first: Class) -> (Vec<Class>, Vec<usize>) {
    let (mut tied, mut constraints) = (vec![first], Vec::new());
    let mut followed = 0;
    while let Some(&Class { cell, symbols }) = tied.get(followed).filter(|_| tied.len() < MOST_TIED) {
        for tie in &ties[&cell] {
            if let Some(symbols) =
                tie.image(symbols).filter(|_| tied.iter().all(|class| class.cell != tie.other))
            {
                tied.push(Class { cell: tie.other, symbols });
                constraints.extend(tie.constraints);
            }
        }
        followed += 1;
    }
    (tied, constraints)
}

/// A unit that cannot be filled if the tied cells keep to their classes.
fn crowding(grid: &Grid, tied: &[Class]) -> Option<Crowding> {
    let structure = grid.structure;
    let singles: Vec<&Class> = tied.iter().filter(|class| class.symbols.is_power_of_two()).collect();
    let left = |cell: Cell| {
        let own =
            tied.iter().find(|class| class.cell == cell).map_or(grid.candidates(cell), |class| class.symbols);
        let seen =
            singles.iter().filter(|single| own & single.symbols != 0 && structure.sees(single.cell, cell));
        seen.fold(own, |left, single| left & !single.symbols)
    };
    let peers = singles.iter().flat_map(|single| {
        structure.peers(single.cell).filter(|&peer| grid.candidates(peer) & single.symbols != 0)
    });
    let changed = tied.iter().map(|class| class.cell).chain(peers);
    let units =
        sorted_set(changed.flat_map(|cell| &structure.memberships[cell.index()]).map(|member| member.unit));
    units.into_iter().find_map(|unit| {
        let open = structure.units[unit as usize].cells.iter().copied().filter(|&cell| grid.is_open(cell));
        let sets: Vec<SymbolSet> = open.clone().map(left).collect();
        let (places, symbols) = too_few_symbols(&sets)?;
        let cells =
            open.enumerate().filter(|(place, _)| places >> place & 1 == 1).map(|(_, cell)| cell).collect();
        Some(Crowding { unit: unit as usize, cells, symbols })
    })
}
