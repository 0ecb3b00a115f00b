//! Chains and forcing nets: candidates that lead to a contradiction, the shortest argument first.

use super::graph::Node;
use super::trial::{Conflict, Trial};
use crate::logic::state::deduction::{Deduction, Mark, Reason};
use crate::logic::state::technique::{LONGEST_CONTRADICTION, Level, Score, Technique};
use crate::meter::Meter;

pub struct Prober<'p, 't> {
    pub trial: &'p mut Trial<'t>,
    /// Empty if it is not known. Its symbols need no trying.
    pub solution: &'p [u8],
    /// A step with this score will do, even if there is an easier one.
    pub enough: Score,
    /// Whether a net is cut down to the reasons that its constraints give. That does not change its score.
    pub is_told: bool,
    pub meter: &'p mut Meter,
    /// Nets are given up once the trial has done this much work.
    pub most_work: u64,
}

impl Prober<'_, '_> {
    fn suspects(&self) -> Vec<Node> {
        let is_suspect = |mark: &Mark| self.solution.get(mark.cell.index()) != Some(&mark.symbol);
        (0..)
            .zip(&self.trial.graph.marks)
            .filter(|(_, mark)| is_suspect(mark))
            .map(|(node, _)| node)
            .collect()
    }

    fn node(&mut self) -> bool {
        self.meter.node() && !self.trial.is_stopped()
    }

    fn is_within_budget(&mut self) -> bool {
        self.node() && self.trial.total_work() < self.most_work
    }

    /// The easiest step by any of `techniques`, which are in order of their least scores.
    pub fn easiest(&mut self, techniques: &[Technique]) -> Option<Deduction> {
        let suspects = self.suspects();
        let mut best: Option<Deduction> = None;
        for &technique in techniques {
            if technique.needs_rules() && self.trial.graph.grid.structure.constraints.is_empty() {
                continue;
            }
            self.trial.adopt(technique);
            if technique == Technique::Contradiction {
                if best.as_ref().is_none_or(|best| best.score > self.enough.max(technique.least_score())) {
                    best =
                        best.into_iter().chain(self.contradictions(&suspects)).min_by_key(|step| step.score);
                }
                continue;
            }
            let will_do = self.enough.max(technique.least_score());
            let mut harmless = vec![false; self.trial.graph.marks.len()];
            for &node in &suspects {
                if best.as_ref().is_some_and(|best| best.score <= will_do) || !self.node() {
                    return best;
                } else if harmless[node as usize] {
                    continue;
                } else if technique.level() == Level::Extreme && !self.is_within_budget() {
                    return best;
                }
                match self.trial.assume(node) {
                    // What a harmless assumption forces is harmless too.
                    Ok(()) => self.trial.held_since(0).for_each(|held| harmless[held as usize] = true),
                    Err(conflict) => self.keep_easier(&mut best, technique, node, conflict),
                }
                self.trial.undo(0);
            }
        }
        best
    }

    /// Most contradictions lead nowhere. So a step that is told is the one that does most for its length. Any other has all
    /// the shortest at once, and all that score at most `enough`.
    fn contradictions(&mut self, suspects: &[Node]) -> Option<Deduction> {
        let mut found: Vec<Deduction> = Vec::new();
        let mut harmless = vec![false; self.trial.graph.marks.len()];
        for &node in suspects {
            if harmless[node as usize] || !self.is_within_budget() {
                continue;
            }
            let mut step = None;
            match self.trial.assume(node) {
                Ok(()) => self.trial.held_since(0).for_each(|held| harmless[held as usize] = true),
                Err(conflict) => self.keep_easier(&mut step, Technique::Contradiction, node, conflict),
            }
            found.extend(step);
            self.trial.undo(0);
        }
        if self.is_told {
            return found
                .into_iter()
                .min_by_key(|step| usize::from(step.score) + self.futility(step.remove[0]));
        }
        let highest = found.iter().map(|step| step.score).min()?.max(self.enough);
        found.retain(|step| step.score <= highest);
        let remove = found.iter().flat_map(|step| step.remove.iter().copied()).collect();
        Some(Deduction { remove, ..found.into_iter().max_by_key(|step| step.score)? })
    }

    /// How far ruling out a mark is from placing a symbol, in points of score.
    fn futility(&self, mark: Mark) -> usize {
        /// A candidate that is further from its cell's or its house's last is worth three steps more.
        const POINTS_PER_WAY: usize = 6;
        let graph = self.trial.graph;
        let ways = graph.needs_of.of(graph.node(mark)).iter().map(|&need| graph.ways.of(need).len());
        POINTS_PER_WAY * ways.min().unwrap_or(0)
    }

    fn keep_easier(
        &mut self,
        best: &mut Option<Deduction>,
        technique: Technique,
        node: Node,
        conflict: Conflict,
    ) {
        let trial = &mut *self.trial;
        let graph = trial.graph;
        let is_easier = |score| best.as_ref().is_none_or(|best| score < best.score);
        if let (Technique::XChain | Technique::Chain, Conflict::Clash(a, b)) = (technique, conflict) {
            let links = trial.chain(a, b);
            let score = technique.score(links.len());
            if is_easier(score) {
                // One of the chain's ends holds, so whatever both exclude goes.
                let [first, last] =
                    [links[0].off, links[links.len() - 1].on].map(|end| graph.conflicts.of(graph.node(end)));
                let remove = first
                    .iter()
                    .filter(|other| last.contains(other))
                    .map(|&other| graph.mark(other))
                    .collect();
                *best =
                    Some(Deduction { technique, score, place: None, remove, reason: Reason::Chain(links) });
            }
            return;
        }
        let is_short = technique == Technique::Contradiction;
        let grounds = if is_short {
            trial.needed_grounds(conflict, LONGEST_CONTRADICTION)
        } else {
            trial.grounds(conflict, 0)
        };
        let size = trial.size(&grounds);
        if trial.is_stopped() || is_short && size > LONGEST_CONTRADICTION {
            return;
        }
        let score = technique.score(size);
        if is_easier(score) {
            let grounds =
                if self.is_told && !is_short { trial.needed_grounds(conflict, usize::MAX) } else { grounds };
            let (consequences, contradiction) = trial.tell(conflict, &grounds);
            let reason = Reason::Net(consequences, contradiction);
            *best = Some(Deduction { technique, score, place: None, remove: vec![graph.mark(node)], reason });
        }
    }

    /// A net with nets inside it. Only the few candidates that force the most are tried.
    pub fn nested(&mut self) -> Option<Deduction> {
        const TRIED: usize = 8;
        const DEEPEST: usize = 24;
        self.trial.adopt(Technique::NestedNet);
        let mut suspects = self.suspects();
        suspects.sort_by_cached_key(|&node| {
            let reach = if self.is_within_budget() {
                self.trial.assume(node).map_or(usize::MAX, |()| self.trial.now())
            } else {
                0
            };
            self.trial.undo(0);
            std::cmp::Reverse(reach)
        });
        let mut best = None;
        for (depth, tried) in [(0, TRIED), (DEEPEST, 1)] {
            for &node in suspects.iter().take(tried) {
                if let Err(conflict) = self.trial.assume(node).and_then(|()| self.exhaust(depth)) {
                    self.keep_easier(&mut best, Technique::NestedNet, node, conflict);
                }
                self.trial.undo(0);
                if best.as_ref().is_some_and(|best| best.score <= self.enough) {
                    break;
                }
            }
            if best.is_some() {
                break;
            }
        }
        best
    }

    /// Rules out whatever a net refutes. When none does, and `depth` allows, it nests another.
    fn exhaust(&mut self, depth: usize) -> Result<(), Conflict> {
        loop {
            let (mut progress, mut farthest) = (false, None);
            let mut harmless = vec![false; self.trial.graph.marks.len()];
            for node in 0..harmless.len() as Node {
                if self.trial.is_known(node) || harmless[node as usize] {
                    continue;
                } else if !self.is_within_budget() {
                    return Ok(());
                }
                let (time, is_one_of_two) = (self.trial.now(), self.trial.is_one_of_two(node));
                if let Err(conflict) = self.trial.assume(node) {
                    self.trial.learn(conflict, time)?;
                    progress = true;
                } else {
                    self.trial.held_since(time).for_each(|held| harmless[held as usize] = true);
                    farthest = farthest.max(Some((is_one_of_two, self.trial.now() - time, node)));
                    self.trial.undo(time);
                }
            }
            if !progress {
                let Some((.., node)) = farthest.filter(|_| depth > 0) else { return Ok(()) };
                let time = self.trial.now();
                match self.trial.assume(node).and_then(|()| self.exhaust(depth - 1)) {
                    Err(conflict) => self.trial.learn(conflict, time)?,
                    Ok(()) => return Ok(()),
                }
            }
        }
    }
}
