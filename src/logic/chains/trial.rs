//! Follows assumptions through a graph, remembering why each fact follows so that the argument can be told.

use super::graph::{LinkGraph, Node};
use crate::board::{Cell, SymbolSet};
use crate::logic::state::deduction::{Consequence, Contradiction, Link, Mark};
use crate::logic::state::filter::Filter;
use crate::logic::state::technique::Technique;

/// A fact's place in the trail.
type Time = u32;
const UNKNOWN: Time = Time::MAX;

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    Excluded(Node),
    /// It is the last way to meet this need.
    Last(u32),
    Constraint(u32),
    /// Assuming it failed; the number of that lemma.
    Refuted(u32),
}

#[derive(Clone, Copy)]
struct Fact {
    node: Node,
    holds: bool,
    cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Conflict {
    Clash(Node, Node),
    Unmet(u32),
    Constraint(u32),
}

/// The facts that an argument rests on, and how many steps it takes.
struct Lemma {
    premises: Vec<Time>,
    size: usize,
}

/// Which inferences a technique may make.
#[derive(Clone, Copy, Default)]
struct Powers {
    one_symbol: bool,
    /// Whether a need that had more than two ways may run out of them.
    wide_conflicts: bool,
    /// Whether such a need may force its last way.
    wide_steps: bool,
    constraints: bool,
    /// Whether each fact is put to its constraints in its turn, and not once the groups have nothing to add.
    in_turn: bool,
}

pub struct Trial<'t> {
    pub graph: &'t LinkGraph<'t>,
    filter: &'t mut Filter,
    powers: Powers,
    trail: Vec<Fact>,
    times: Vec<Time>,
    /// What the trail leaves of each cell's, if there are constraints to ask.
    candidates: Vec<SymbolSet>,
    /// What the latest constraint ruled out.
    lost: Vec<Node>,
    /// For each need, how many ways are left.
    left: Vec<u8>,
    /// The facts before this have had their conflicts ruled out.
    followed: usize,
    /// The facts before this have been put to their constraints.
    filtered: usize,
    /// For each constraint, how long the trail was when it last had nothing to add.
    settled: Vec<Time>,
    lemmas: Vec<Lemma>,
    pub work: u64,
}

impl<'t> Trial<'t> {
    pub fn new(graph: &'t LinkGraph<'t>, filter: &'t mut Filter) -> Self {
        let left = (0..graph.needs.len() as u32).map(|need| graph.ways.of(need).len() as u8).collect();
        let (times, settled) =
            (vec![UNKNOWN; graph.marks.len()], vec![0; graph.grid.structure.constraints.len()]);
        let cells = if settled.is_empty() { 0 } else { graph.grid.structure.cells() };
        Self {
            graph,
            filter,
            powers: Powers::default(),
            trail: Vec::new(),
            times,
            candidates: (0..cells).map(|cell| graph.grid.candidates(Cell::new(cell))).collect(),
            lost: Vec::new(),
            left,
            followed: 0,
            filtered: 0,
            settled,
            lemmas: Vec::new(),
            work: graph.size() as u64,
        }
    }

    pub fn adopt(&mut self, technique: Technique) {
        use Technique::*;
        self.powers = Powers {
            one_symbol: matches!(technique, XChain | SymbolNet),
            wide_conflicts: !matches!(technique, XChain | Chain),
            wide_steps: matches!(technique, Contradiction | SymbolNet | Net | NestedNet),
            constraints: matches!(technique, Contradiction | Net | NestedNet) && !self.settled.is_empty(),
            in_turn: technique == Contradiction,
        };
    }

    /// Whether the time is up. Assumptions are then no longer followed to the end, nor conflicts traced back.
    pub fn is_stopped(&self) -> bool {
        self.filter.watch.stop().is_some()
    }

    pub fn total_work(&self) -> u64 {
        self.work + self.filter.work
    }

    pub fn now(&self) -> usize {
        self.trail.len()
    }

    pub fn is_known(&self, node: Node) -> bool {
        self.times[node as usize] != UNKNOWN
    }

    /// Whether the node is one of the last two ways to meet some need.
    pub fn is_one_of_two(&self, node: Node) -> bool {
        self.graph.needs_of.of(node).iter().any(|&need| self.left[need as usize] == 2)
    }

    /// The nodes found to hold since `time`.
    pub fn held_since(&self, time: usize) -> impl Iterator<Item = Node> {
        self.trail[time..].iter().filter(|fact| fact.holds).map(|fact| fact.node)
    }

    fn time(&self, node: Node) -> Time {
        self.times[node as usize]
    }

    fn fact(&self, node: Node) -> Option<&Fact> {
        self.trail.get(self.times[node as usize] as usize)
    }

    fn is_out(&self, node: Node) -> bool {
        self.fact(node).is_some_and(|fact| !fact.holds)
    }

    fn record(&mut self, node: Node, holds: bool, cause: Cause) {
        self.times[node as usize] = self.trail.len() as Time;
        self.trail.push(Fact { node, holds, cause });
    }

    pub fn assume(&mut self, node: Node) -> Result<(), Conflict> {
        self.record(node, true, Cause::Assumed);
        self.follow()
    }

    pub fn undo(&mut self, time: usize) {
        self.work += 4 * (self.trail.len() - time) as u64;
        for fact in self.trail.drain(time..) {
            self.times[fact.node as usize] = UNKNOWN;
            if !fact.holds {
                self.graph.needs_of.of(fact.node).iter().for_each(|&need| self.left[need as usize] += 1);
            }
            if self.powers.constraints {
                let Mark { cell, symbol } = self.graph.mark(fact.node);
                self.candidates[cell.index()] |= 1 << symbol;
                let constraints = &self.graph.grid.structure.constraints_of[cell.index()];
                self.work += constraints.len() as u64;
                constraints.iter().for_each(|&constraint| self.settled[constraint as usize] = 0);
            }
        }
        (self.followed, self.filtered) = (time, time);
    }

    fn rule_out(&mut self, node: Node, cause: Cause) -> Result<(), Conflict> {
        self.record(node, false, cause);
        let (graph, mut result) = (self.graph, Ok(()));
        if self.powers.constraints {
            let Mark { cell, symbol } = graph.mark(node);
            self.candidates[cell.index()] &= !(1 << symbol);
        }
        // A node's first need is its cell's.
        for (index, &need) in graph.needs_of.of(node).iter().enumerate() {
            self.left[need as usize] -= 1;
            if self.left[need as usize] > 1 || self.powers.one_symbol && index == 0 {
                continue;
            }
            let ways = graph.ways.of(need);
            if self.left[need as usize] == 0 {
                result =
                    if self.powers.wide_conflicts { result.and(Err(Conflict::Unmet(need))) } else { result };
            } else if (self.powers.wide_steps || ways.len() == 2)
                && let Some(&last) = ways.iter().find(|&&way| !self.is_known(way))
            {
                self.record(last, true, Cause::Last(need));
            }
        }
        result
    }

    /// Goes breadth first, so that the first conflict is a near one.
    fn follow(&mut self) -> Result<(), Conflict> {
        let graph = self.graph;
        loop {
            while let Some(&Fact { node, holds, .. }) = self.trail.get(self.followed) {
                if self.powers.in_turn && self.followed > self.filtered {
                    break;
                }
                if holds && self.filter.watch.spend(graph.conflicts.of(node).len()).is_err() {
                    return Ok(());
                }
                self.followed += 1;
                for &other in if holds { graph.conflicts.of(node) } else { &[] } {
                    match self.fact(other) {
                        _ if self.powers.one_symbol
                            && graph.mark(other).symbol != graph.mark(node).symbol => {}
                        Some(fact) if fact.holds => return Err(Conflict::Clash(node, other)),
                        Some(_) => {}
                        None => self.rule_out(other, Cause::Excluded(node))?,
                    }
                }
            }
            if !self.powers.constraints || self.filtered == self.trail.len() || self.is_stopped() {
                return Ok(());
            }
            let cell = graph.mark(self.trail[self.filtered].node).cell;
            for &constraint in &graph.grid.structure.constraints_of[cell.index()] {
                if self.settled[constraint as usize] as usize <= self.filtered && self.may_ask(constraint) {
                    self.apply(constraint)?;
                }
            }
            self.filtered += 1;
        }
    }

    /// A long rule's orders, or long innies and outies, are too much for one step of a short argument.
    fn may_ask(&self, constraint: u32) -> bool {
        let technique = self.graph.grid.structure.constraints[constraint as usize].technique();
        !self.powers.in_turn || !matches!(technique, Technique::WholeRule | Technique::Leftover)
    }

    fn candidates_after(graph: &LinkGraph, trail: &[Fact], times: &[Time], cell: Cell) -> SymbolSet {
        let out = graph
            .nodes_in(cell)
            .filter(|&node| trail.get(times[node as usize] as usize).is_some_and(|fact| !fact.holds));
        out.fold(graph.grid.candidates(cell), |left, node| left & !(1 << graph.mark(node).symbol))
    }

    fn apply(&mut self, index: u32) -> Result<(), Conflict> {
        let (graph, constraint) = (self.graph, &self.graph.grid.structure.constraints[index as usize]);
        let candidates = |cell: Cell| self.candidates[cell.index()];
        let supports = &self.filter.supports(constraint, candidates).sets;
        if supports.contains(&0) {
            return Err(Conflict::Constraint(index));
        }
        self.lost.clear();
        for (&cell, &set) in constraint.cells.iter().zip(supports) {
            self.lost.extend(Mark::each(cell, candidates(cell) & !set).map(|mark| graph.node(mark)));
        }
        let before = self.trail.len();
        for next in 0..self.lost.len() {
            let node = self.lost[next];
            // One that holds is left until its cell is cleared, and then the constraint fails.
            if !self.is_known(node) {
                self.rule_out(node, Cause::Constraint(index))?;
            }
        }
        self.settled[index as usize] = before as Time;
        Ok(())
    }

    /// Takes back the assumption made at `time`, which met `conflict`, and rules it out.
    pub fn learn(&mut self, conflict: Conflict, time: usize) -> Result<(), Conflict> {
        let (node, mut premises) = (self.trail[time].node, self.grounds(conflict, time));
        let own = premises.split_off(premises.partition_point(|&premise| (premise as usize) < time));
        self.lemmas.push(Lemma { premises, size: self.size(&own) });
        self.undo(time);
        self.rule_out(node, Cause::Refuted(self.lemmas.len() as u32 - 1))?;
        self.follow()
    }

    fn out_before(&self, constraint: u32, time: Time) -> impl Iterator<Item = Time> {
        let cells = &self.graph.grid.structure.constraints[constraint as usize].cells;
        let out = cells.iter().flat_map(|&cell| self.graph.nodes_in(cell)).filter(|&node| self.is_out(node));
        out.map(|node| self.times[node as usize]).filter(move |&earlier| earlier < time)
    }

    /// The facts that a conflict rests on, in order. Those before `since` are taken as given. A constraint is taken to
    /// rest on all that was known of its cells.
    pub fn grounds(&mut self, conflict: Conflict, since: usize) -> Vec<Time> {
        self.trace(conflict, since, usize::MAX, |trial, constraint, time, pending| {
            pending.extend(trial.out_before(constraint, time));
        })
    }

    /// The same, with each constraint resting only on the reason that it gives. It stops once they have more steps
    /// than `longest`.
    pub fn needed_grounds(&mut self, conflict: Conflict, longest: usize) -> Vec<Time> {
        self.trace(conflict, 0, longest, Self::add_reason)
    }

    /// `add_premises` adds the facts that a constraint used at some time, which is [`UNKNOWN`] for the conflict's own.
    fn trace(
        &mut self,
        conflict: Conflict,
        since: usize,
        longest: usize,
        add_premises: impl Fn(&mut Self, u32, Time, &mut Vec<Time>),
    ) -> Vec<Time> {
        let graph = self.graph;
        let mut pending = Vec::new();
        match conflict {
            Conflict::Clash(a, b) => pending.extend([self.time(a), self.time(b)]),
            Conflict::Unmet(need) => pending.extend(graph.ways.of(need).iter().map(|&way| self.time(way))),
            Conflict::Constraint(index) => add_premises(self, index, UNKNOWN, &mut pending),
        }
        let mut used = vec![false; self.trail.len()];
        let mut forced = 0;
        while let Some(at) = pending.pop().filter(|_| forced <= longest && self.filter.watch.spend(1).is_ok())
        {
            if std::mem::replace(&mut used[at as usize], true) || (at as usize) < since {
                continue;
            }
            match self.trail[at as usize].cause {
                Cause::Assumed => {}
                Cause::Excluded(other) => pending.push(self.time(other)),
                Cause::Last(need) => {
                    forced += 1;
                    pending.extend(graph.ways.of(need).iter().map(|&way| self.time(way)));
                }
                Cause::Constraint(index) => {
                    let _ =
                        self.filter.watch.spend(graph.grid.structure.constraints[index as usize].cells.len());
                    add_premises(self, index, at, &mut pending);
                }
                Cause::Refuted(lemma) => pending.extend(&self.lemmas[lemma as usize].premises),
            }
        }
        (0..).zip(used).filter_map(|(at, used)| used.then_some(at)).collect()
    }

    fn add_reason(&mut self, index: u32, time: Time, pending: &mut Vec<Time>) {
        let graph = self.graph;
        let constraint = &graph.grid.structure.constraints[index as usize];
        let earlier = &self.trail[..self.trail.len().min(time as usize)];
        // A mark was ruled out because the constraint fails with it.
        let ruled_out = self.trail.get(time as usize).map(|fact| graph.mark(fact.node));
        let kept_to = |cell: Cell| ruled_out.filter(|mark| mark.cell == cell).map(|mark| 1 << mark.symbol);
        let cells = constraint.cells.iter().copied();
        let left = cells.clone().map(|cell| {
            kept_to(cell).unwrap_or_else(|| Self::candidates_after(graph, earlier, &self.times, cell))
        });
        let ceiling: Vec<SymbolSet> =
            cells.clone().map(|cell| kept_to(cell).unwrap_or(graph.grid.candidates(cell))).collect();
        let reason = self.filter.reason(constraint, left.collect(), &ceiling);
        let marks = cells.zip(reason).flat_map(|(cell, symbols)| Mark::each(cell, symbols));
        pending.extend(marks.map(|mark| self.time(graph.node(mark))));
    }

    /// How many steps it takes to tell these facts. One use of a constraint is one step.
    pub fn size(&self, grounds: &[Time]) -> usize {
        let mut latest = None;
        let steps = grounds.iter().map(|&at| match self.trail[at as usize].cause {
            Cause::Assumed | Cause::Excluded(_) => 0,
            Cause::Last(_) => 1,
            Cause::Constraint(index) => usize::from(latest.replace(index) != Some(index)),
            Cause::Refuted(lemma) => 1 + self.lemmas[lemma as usize].size,
        });
        steps.sum()
    }

    pub fn tell(&self, conflict: Conflict, grounds: &[Time]) -> (Vec<Consequence>, Contradiction) {
        let graph = self.graph;
        let consequences =
            grounds.iter().map(|&at| self.trail[at as usize]).filter_map(|Fact { node, cause, .. }| {
                match cause {
                    Cause::Assumed | Cause::Excluded(_) => None,
                    Cause::Last(need) => {
                        Some(Consequence::Holds(graph.mark(node), graph.needs[need as usize]))
                    }
                    Cause::Constraint(index) => Some(Consequence::Excluded(graph.mark(node), index as usize)),
                    Cause::Refuted(lemma) => {
                        Some(Consequence::Refuted(graph.mark(node), 1 + self.lemmas[lemma as usize].size))
                    }
                }
            });
        let contradiction = match conflict {
            Conflict::Clash(a, b) => Contradiction::Clash(graph.mark(a), graph.mark(b)),
            Conflict::Unmet(need) => Contradiction::Unmet(graph.needs[need as usize]),
            Conflict::Constraint(index) => Contradiction::Constraint(index as usize),
        };
        (consequences.collect(), contradiction)
    }

    /// The links that lead from the assumption to a node, the last first. Each need on the way has two ways.
    fn links_to(&self, mut node: Node) -> Vec<Link> {
        let mut links = Vec::new();
        while let Some(Fact { cause: Cause::Last(need), .. }) = self.fact(node).copied() {
            let ways = self.graph.ways.of(need);
            let off = ways[usize::from(ways[0] == node)];
            links.push(Link {
                off: self.graph.mark(off),
                on: self.graph.mark(node),
                need: self.graph.needs[need as usize],
            });
            let Some(Fact { cause: Cause::Excluded(other), .. }) = self.fact(off).copied() else { break };
            node = other;
        }
        links
    }

    /// The two paths to a clash as one chain: out along the first, and back along the second.
    pub fn chain(&self, a: Node, b: Node) -> Vec<Link> {
        let back = self.links_to(b).into_iter().map(|link| Link { off: link.on, on: link.off, ..link });
        self.links_to(a).into_iter().rev().chain(back).collect()
    }
}
