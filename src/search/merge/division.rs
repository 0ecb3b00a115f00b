//! What is left after a walk, divided at a tier: the options that have one of its items are inside.

use std::ops::ControlFlow;

use crate::matrix::{Bounds, Entry, Item, Matrix, Walk};
use crate::meter::{Alarm, Goal, Meter, Monitor, Stop, Watch};
use crate::options::Engine;
use crate::platform::cpu::Cpu;
use crate::search::covers::search_matrix;
use crate::search::shares::STEPS_PER_NODE;

pub struct Division {
    /// All that is left.
    pub matrix: Matrix,
    /// Its options' numbers in the walk's matrix.
    whole_numbers: Vec<u32>,
    pub inside: Vec<u32>,
    /// For each item, whether it has an option outside.
    pub reaches_outside: Vec<bool>,
}

impl Division {
    pub fn new(walk: &Walk, tier: &[Item], watch: &Watch) -> Result<Self, Stop> {
        let (matrix, whole_numbers) = walk.remainder(watch)?;
        let mut is_inside = vec![false; walk.matrix().options().len()];
        for option in tier.iter().flat_map(|&item| walk.live_users(item)) {
            is_inside[option as usize] = true;
        }
        let (mut inside, mut reaches_outside) = (Vec::new(), vec![false; matrix.items()]);
        for (option, &whole_number) in (0..).zip(&whole_numbers) {
            if is_inside[whole_number as usize] {
                inside.push(option);
            } else {
                matrix.option(option).iter().for_each(|entry| reaches_outside[entry.item.index()] = true);
            }
        }
        Ok(Self { matrix, whole_numbers, inside, reaches_outside })
    }

    /// These options, by their numbers in the walk's matrix.
    pub fn in_whole(&self, options: &[u32]) -> Vec<u32> {
        options.iter().map(|&option| self.whole_numbers[option as usize]).collect()
    }

    /// A matrix of some inside options, whose covers are the tier's fillings: they satisfy the items that have no other
    /// options, and are too many for none.
    pub fn matrix_of(&self, options: &[u32]) -> Matrix {
        let bounds = |item: usize| {
            let bounds = self.matrix.bounds(item);
            if self.reaches_outside[item] { Bounds { low: 0, ..bounds } } else { bounds }
        };
        // An item that reaches outside and takes one option is as good as secondary, which the kernels like better.
        let is_primary = |&item: &usize| {
            item < self.matrix.primary && !(self.reaches_outside[item] && bounds(item).high == 1)
        };
        let (primary, secondary): (Vec<usize>, Vec<usize>) = (0..self.matrix.items()).partition(is_primary);
        let mut numbers = vec![Item(0); self.matrix.items()];
        primary.iter().chain(&secondary).zip(0..).for_each(|(&item, number)| numbers[item] = Item(number));
        let mut matrix = Matrix::new(primary.len(), secondary.len());
        matrix.set_bounds(primary.into_iter().map(bounds).collect());
        for &option in options {
            let entries = self.matrix.option(option).iter();
            matrix.push(entries.map(|entry| Entry { item: numbers[entry.item.index()], ..*entry }));
        }
        matrix
    }

    /// Shows each filling that has only these inside options, as places in their list. Gives the nodes that it took.
    pub fn for_each_filling(
        &self,
        options: &[u32],
        cpu: Cpu,
        watch: &Watch,
        mut visit: impl FnMut(&[u32]) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        let Alarm { deadline, monitor } = watch.alarm();
        let alarm = Alarm { deadline: *deadline, monitor: monitor.as_ref().map(Monitor::discreet_child) };
        let budget = watch.steps_left() / STEPS_PER_NODE as u64;
        let goal = Goal { shown: u64::MAX, budget, ..Goal::count(u64::MAX, alarm) };
        let mut visited = Ok(());
        let account = Meter::run(goal, |meter| {
            search_matrix(Engine::Auto, cpu, &self.matrix_of(options), meter, &mut |filling| {
                visited = watch.spend(STEPS_PER_NODE * filling.len() / 4).and_then(|()| visit(filling));
                if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        });
        visited?;
        match account.stop {
            None => watch.spend(STEPS_PER_NODE * account.nodes as usize).map(|()| account.nodes),
            Some(Stop::OutOfNodes) => Err(Stop::Stalled),
            Some(stop) => Err(stop),
        }
    }
}
