//! A problem as a person sees it: groups and rules, and how they lie to each other.

use std::ops::Range;
use std::sync::OnceLock;

use super::clusters::{Cluster, Parts};
use super::constraint::{Constraint, Factory};
use super::technique::Level;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Domain, Variable};
use crate::problem::{self, Group, Peers, Problem, View};

/// Cells in which no symbol repeats.
pub struct Unit {
    pub cells: Vec<Cell>,
    pub source: problem::Source,
}

/// A cell's place in a unit.
#[derive(Clone, Copy)]
pub struct Membership {
    pub unit: u32,
    pub place: u8,
}

/// For each of a house's places, the units that meet the house there and nowhere else.
pub type Crossings = Vec<Vec<u32>>;

pub struct Structure {
    /// The most that any cell has.
    pub symbols: usize,
    /// Those of each cell.
    pub domains: Vec<SymbolSet>,
    /// The houses come first.
    pub units: Vec<Unit>,
    pub houses: usize,
    pub memberships: Vec<Vec<Membership>>,
    peers: Peers,
    views: Vec<OnceLock<Vec<View>>>,
    crossings: Vec<OnceLock<Crossings>>,
    /// Those of one rule are consecutive.
    pub constraints: Vec<Constraint>,
    pub constraints_of: Vec<Vec<u32>>,
    /// Those of one rule, and those of several.
    clusters: [OnceLock<Vec<Cluster>>; 2],
}

impl Structure {
    /// With what the techniques up to `ceiling` need. The problem's variables are a model's cells.
    pub fn new(problem: &Problem, factory: &mut Factory, ceiling: Level) -> Self {
        let mut structure = Self {
            symbols: problem.symbols(),
            domains: problem.domains().iter().map(Domain::all).collect(),
            units: Vec::new(),
            houses: 0,
            memberships: vec![Vec::new(); problem.variables()],
            peers: Peers::new(problem),
            views: Vec::new(),
            crossings: Vec::new(),
            constraints: Vec::new(),
            constraints_of: vec![Vec::new(); problem.variables()],
            clusters: Default::default(),
        };
        structure.set_units(problem);
        structure.set_constraints(factory.constraints(problem, ceiling));
        structure
    }

    /// Becomes the structure of another problem on the same variables, and keeps what it can.
    pub fn refit(&mut self, problem: &Problem, factory: &mut Factory, ceiling: Level) {
        let is_same = |(unit, group): (&Unit, &Group)| unit.cells.iter().copied().eq(cells(group));
        let has_same_units = self.units.len() == problem.groups().len()
            && self.units.iter().zip(houses_first(problem)).all(is_same);
        if !has_same_units {
            self.peers = Peers::new(problem);
            self.set_units(problem);
        }
        self.set_constraints(factory.constraints(problem, ceiling));
    }

    fn set_units(&mut self, problem: &Problem) {
        let unit = |group: &Group| Unit { cells: cells(group).collect(), source: group.source };
        self.units = houses_first(problem).map(unit).collect();
        self.houses = problem.houses().count();
        self.memberships.iter_mut().for_each(Vec::clear);
        for (unit, Unit { cells, .. }) in (0..).zip(&self.units) {
            for (place, cell) in (0..=u8::MAX).zip(cells) {
                self.memberships[cell.index()].push(Membership { unit, place });
            }
        }
        self.views = (0..self.houses).map(|_| OnceLock::new()).collect();
        self.crossings = (0..self.houses).map(|_| OnceLock::new()).collect();
    }

    fn set_constraints(&mut self, constraints: Vec<Constraint>) {
        self.constraints_of.iter_mut().for_each(Vec::clear);
        for (index, constraint) in (0..).zip(&constraints) {
            for cell in &constraint.cells {
                self.constraints_of[cell.index()].push(index);
            }
        }
        self.constraints = constraints;
        self.clusters = Default::default();
    }

    pub fn cells(&self) -> usize {
        self.domains.len()
    }

    /// Sorted.
    #[inline]
    pub fn peers(&self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.peers.of(cell.into()).iter().map(|peer| peer.cell())
    }

    #[inline]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.peers.of(a.into()).binary_search(&b.into()).is_ok()
    }

    /// The views that take in two or more of a house's cells.
    #[inline]
    pub fn views(&self, house: usize) -> &[View] {
        self.views[house].get_or_init(|| {
            let scope: Vec<Variable> = self.units[house].cells.iter().map(|&cell| cell.into()).collect();
            self.peers.views(&scope)
        })
    }

    #[inline]
    pub fn crossings(&self, house: usize) -> &Crossings {
        self.crossings[house].get_or_init(|| crossings(&self.units[house].cells, &self.memberships))
    }

    fn parts(&self) -> Parts<'_> {
        Parts { constraints: &self.constraints, constraints_of: &self.constraints_of }
    }

    pub fn clusters_of_one_rule(&self) -> &[Cluster] {
        self.clusters[0].get_or_init(|| self.parts().of_one_rule())
    }

    pub fn clusters_of_several_rules(&self) -> &[Cluster] {
        let units = self.units.iter().map(|unit| unit.cells.as_slice());
        self.clusters[1].get_or_init(|| self.parts().of_several_rules(units))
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

fn cells(group: &Group) -> impl Iterator<Item = Cell> {
    group.variables.iter().map(|variable| variable.cell())
}

fn houses_first(problem: &Problem) -> impl Iterator<Item = &Group> {
    let of_sort = |is_house: bool| problem.groups().iter().filter(move |group| group.is_house == is_house);
    of_sort(true).chain(of_sort(false))
}

fn crossings(house: &[Cell], memberships: &[Vec<Membership>]) -> Crossings {
    let units_of = |cell: &Cell| memberships[cell.index()].iter().map(|member| member.unit);
    let mut met: Vec<u32> = house.iter().flat_map(units_of).collect();
    met.sort_unstable();
    let is_met_once = |unit: &u32| met.get(met.partition_point(|other| other < unit) + 1) != Some(unit);
    house.iter().map(|cell| units_of(cell).filter(is_met_once).collect()).collect()
}
