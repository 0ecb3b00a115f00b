//! A model as a person sees it: groups and rules with names, and how they lie to each other.

use std::ops::Range;
use std::sync::Arc;

use super::constraint::{Constraint, Factory, Source};
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Domain, Variable};
use crate::model::Model;
use crate::problem::{self, Group, Peers, Problem, View, implied};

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

pub struct Structure {
    /// The most that any cell has.
    pub symbols: usize,
    /// Those of each cell.
    pub domains: Vec<SymbolSet>,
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
    /// Of a problem whose variables are the model's cells.
    pub fn new(model: &Model, problem: &Problem) -> Self {
        let units = units(model, problem);
        let houses = problem.houses().count();
        let mut memberships = vec![Vec::new(); problem.variables()];
        for (unit, Unit { cells, .. }) in (0..).zip(&units) {
            for (place, cell) in (0..=u8::MAX).zip(cells) {
                memberships[cell.index()].push(Membership { unit, place });
            }
        }
        let constraints = constraints(problem);
        let mut constraints_of = vec![Vec::new(); problem.variables()];
        for (index, constraint) in (0..).zip(&constraints) {
            for cell in &constraint.cells {
                constraints_of[cell.index()].push(index);
            }
        }
        let peers = Peers::new(problem);
        Self {
            symbols: problem.symbols(),
            domains: problem.domains().iter().map(Domain::all).collect(),
            views: problem.houses().map(|house| peers.views(house)).collect(),
            crossings: units[..houses].iter().map(|house| crossings(&house.cells, &memberships)).collect(),
            peers: (0..problem.variables()).map(|cell| cells(peers.of(Variable::new(cell)))).collect(),
            units,
            houses,
            memberships,
            constraints,
            constraints_of,
        }
    }

    pub fn cells(&self) -> usize {
        self.peers.len()
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.peers[a.index()].binary_search(&b).is_ok()
    }

    /// The constraints that have the same source as this one.
    pub fn parts_of_rule(&self, index: usize) -> Range<usize> {
        let is_part = |other: &&Constraint| other.source == self.constraints[index].source;
        let before = self.constraints[..index].iter().rev().take_while(is_part).count();
        let from_here = self.constraints[index..].iter().take_while(is_part).count();
        index - before..index + from_here
    }

    /// The houses that a cell is in.
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = &Membership> {
        self.memberships[cell.index()].iter().take_while(|member| (member.unit as usize) < self.houses)
    }
}

fn cells(variables: &[Variable]) -> Vec<Cell> {
    variables.iter().map(|variable| variable.cell()).collect()
}

/// The houses first.
fn units(model: &Model, problem: &Problem) -> Vec<Unit> {
    let (mut houses, mut others) = (Vec::new(), Vec::new());
    // A rule's words take as long as the rule is, and it may add a group for each of its cells.
    for same in problem.groups().chunk_by(|a, b| a.source == b.source) {
        let name = match same[0].source {
            problem::Source::Group(group) => model.groups[group].name.clone(),
            problem::Source::Rule(rule) => model.rules[rule].describe(&model.layout),
        };
        for Group { variables, is_house, .. } in same {
            let list = if *is_house { &mut houses } else { &mut others };
            list.push(Unit { cells: cells(variables), name: name.clone() });
        }
    }
    houses.append(&mut others);
    houses
}

/// Rule by rule, and then the leftovers.
fn constraints(problem: &Problem) -> Vec<Constraint> {
    let mut factory = Factory::new(problem);
    let mut parts: Vec<&problem::Constraint> = problem.constraints().iter().collect();
    parts.sort_by_key(|part| part.rule);
    let mut constraints = Vec::new();
    for part in parts {
        constraints.push(factory.constraint(&part.scope, &part.form, Source::Rule(part.rule)));
    }
    for leftover in implied::small_regions(problem) {
        let scope: Vec<Variable> = leftover.equation.variables().collect();
        let form = Arc::new(leftover.equation.form(problem));
        constraints.push(factory.constraint(&scope, &form, Source::Leftover(leftover)));
    }
    constraints
}

fn crossings(house: &[Cell], memberships: &[Vec<Membership>]) -> Vec<Vec<u32>> {
    let units_of = |cell: &Cell| memberships[cell.index()].iter().map(|member| member.unit);
    let mut met: Vec<u32> = house.iter().flat_map(units_of).collect();
    met.sort_unstable();
    let is_met_once = |unit: &u32| met.get(met.partition_point(|other| other < unit) + 1) != Some(unit);
    house.iter().map(|cell| units_of(cell).filter(is_met_once).collect()).collect()
}
