//! A model as a person sees it: groups and rules with names, and how they lie to each other.

use super::constraint::{Constraint, Draft, Source};
use super::leftovers;
use crate::board::{Cell, all_symbols};
use crate::compile::Problem;
use crate::meter::Watch;
use crate::model::Model;

/// Cells in which no symbol repeats.
pub struct Unit {
    pub cells: Vec<Cell>,
    pub name: String,
}

/// A cell's place in a unit.
#[derive(Clone, Copy)]
pub struct Membership {
    pub unit: u32,
    pub place: u8,
}

/// Cells outside a house that are peers of the house's cells at `places`.
pub struct View {
    pub places: u128,
    pub cells: Vec<Cell>,
}

pub struct Structure {
    pub symbols: usize,
    /// The houses come first.
    pub units: Vec<Unit>,
    pub houses: usize,
    pub memberships: Vec<Vec<Membership>>,
    pub peers: Vec<Vec<Cell>>,
    /// For each house, the views that take in two or more of its cells.
    pub views: Vec<Vec<View>>,
    /// For each house and place, the units that meet the house there and nowhere else.
    pub crossings: Vec<Vec<Vec<u32>>>,
    /// Those of one rule are consecutive.
    pub constraints: Vec<Constraint>,
    pub constraints_of: Vec<Vec<u32>>,
}

impl Structure {
    pub fn new(model: &Model) -> Self {
        let own = model.groups.iter().filter(|group| group.cells.len() > 1);
        let mut names: Vec<String> = own.map(|group| group.name.clone()).collect();
        let (mut drafts, all) = (Vec::new(), all_symbols(model.symbols.len()));
        let mut added = |index: usize, problem: &mut Problem| {
            let rule = &model.rules[index];
            if names.len() < problem.groups.len() {
                // The words take as long as the rule is, and it may add a group for each of its cells.
                names.resize(problem.groups.len(), rule.describe(&model.layout));
            }
            let mut add = |draft| drafts.push((Source::Rule(index), draft));
            for &cell in &rule.cells {
                let allowed = std::mem::replace(&mut problem.candidates[cell.index()], all);
                (allowed != all).then(|| add(Draft::One(cell, allowed)));
            }
            problem.pairs.drain(..).map(Draft::Pair).for_each(&mut add);
            problem.sums.drain(..).map(Draft::Sum).for_each(&mut add);
            problem.ties.drain(..).map(Draft::Tie).for_each(&mut add);
        };
        let problem = Watch::unlimited(|watch| Problem::rule_by_rule(model, watch, &mut added))
            .expect("the solver has compiled this model");

        let mut units: Vec<Unit> = problem
            .groups
            .iter()
            .zip(names)
            .map(|(cells, name)| Unit { cells: cells.clone(), name })
            .collect();
        units.sort_by_key(|unit| !problem.is_house(&unit.cells));
        let houses = units.partition_point(|unit| problem.is_house(&unit.cells));
        let mut memberships = vec![Vec::new(); problem.cells()];
        for (unit, Unit { cells, .. }) in (0..).zip(&units) {
            (0..=u8::MAX)
                .zip(cells)
                .for_each(|(place, cell)| memberships[cell.index()].push(Membership { unit, place }));
        }
        let peers = problem.peers();
        let views = units[..houses].iter().map(|house| views(&house.cells, &peers)).collect();
        let crossings = units[..houses].iter().map(|house| crossings(&house.cells, &memberships)).collect();

        drafts.extend(leftovers::find(&units[..houses], &drafts, &problem.values));
        let constraints: Vec<Constraint> = drafts
            .into_iter()
            .filter_map(|(source, draft)| Constraint::new(source, draft, &problem))
            .collect();
        let mut constraints_of = vec![Vec::new(); problem.cells()];
        for (index, constraint) in (0..).zip(&constraints) {
            constraint.cells.iter().for_each(|cell| constraints_of[cell.index()].push(index));
        }
        let symbols = problem.symbols;
        Self { symbols, units, houses, memberships, peers, views, crossings, constraints, constraints_of }
    }

    pub fn cells(&self) -> usize {
        self.peers.len()
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.peers[a.index()].binary_search(&b).is_ok()
    }

    /// The houses that a cell is in.
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = &Membership> {
        self.memberships[cell.index()].iter().take_while(|member| (member.unit as usize) < self.houses)
    }
}

fn views(house: &[Cell], peers: &[Vec<Cell>]) -> Vec<View> {
    crate::compile::views(house, peers).into_iter().map(|(places, cells)| View { places, cells }).collect()
}

fn crossings(house: &[Cell], memberships: &[Vec<Membership>]) -> Vec<Vec<u32>> {
    let units_of = |cell: &Cell| memberships[cell.index()].iter().map(|member| member.unit);
    let mut met: Vec<u32> = house.iter().flat_map(units_of).collect();
    met.sort_unstable();
    let is_met_once = |unit: &u32| met.get(met.partition_point(|other| other < unit) + 1) != Some(unit);
    house.iter().map(|cell| units_of(cell).filter(is_met_once).collect()).collect()
}
