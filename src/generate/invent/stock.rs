//! Puts a template's random rules in a place, if a solution obeys them there. What it has compiled it keeps for later places.

use rustc_hash::FxHashMap;

use super::design::Laid;
use crate::board::{Cell, first_repeated};
use crate::compile::compile_alone;
use crate::constraint::{Combinations, Form, Variable};
use crate::generate::judge::stopped;
use crate::generate::options::GenerateError;
use crate::generate::template;
use crate::meter::Watch;
use crate::model::expr::Function;
use crate::model::{Model, Place, Rule, RuleMaker};
use crate::problem::{Constraint, Problem};
use crate::random::Random;

/// Past this many things on the shelf, it is cleared between draws.
const MOST_KEPT: usize = 50_000;

/// A kind for one length is chosen so many times as often where it fits, since it fits in few places.
const WEIGHT_WITH_LENGTH: usize = 2;

/// A sum with more transitions than this is not worth an automaton just to weigh it.
const MOST_WEIGHED: usize = 20_000;

/// A rule on the first variables of a problem, one for each of its cells.
struct Compiled {
    groups: Vec<Vec<Variable>>,
    constraints: Vec<Constraint>,
    looseness: f64,
}

impl Compiled {
    fn on(&self, place: &Place) -> Self {
        self.moved(|variable| place.cells[variable.index()].into())
    }

    fn moved(&self, to: impl Fn(Variable) -> Variable) -> Self {
        let moved = |scope: &[Variable]| scope.iter().map(|&variable| to(variable)).collect();
        let constraint =
            |old: &Constraint| Constraint { scope: moved(&old.scope), form: old.form.clone(), rule: 0 };
        Self {
            groups: self.groups.iter().map(|group| moved(group)).collect(),
            constraints: self.constraints.iter().map(constraint).collect(),
            looseness: self.looseness,
        }
    }
}

#[derive(Clone, Copy)]
enum Verdict {
    Fails,
    /// With this clue, if that is open.
    Holds(Option<i64>),
}

/// An entry, one of its kinds, and a number of cells.
type Sort = (usize, usize, usize);

/// What is known of rules that say the same wherever they lie. Having it changes nothing but the speed.
#[derive(Default)]
pub struct Shelf {
    /// By the clue too, if that was open.
    compiled: FxHashMap<(Sort, Option<i64>), Compiled>,
    /// By the symbols too, a byte each: whether the rule holds.
    verdicts: FxHashMap<(Sort, u64), Verdict>,
}

pub struct Stock<'m> {
    pub model: &'m Model,
    maker: RuleMaker<'m>,
    shelf: &'m mut Shelf,
    pub watch: Watch,
    /// The steps of looking at rules. Those of compiling them depend on the shelf, and so are not among them.
    pub work: u64,
}

impl<'m> Stock<'m> {
    pub fn new(model: &'m Model, shelf: &'m mut Shelf, watch: Watch) -> Self {
        if shelf.compiled.len() + shelf.verdicts.len() > MOST_KEPT {
            *shelf = Shelf::default();
        }
        Self { model, maker: RuleMaker::new(model), shelf, watch, work: 0 }
    }

    /// An entry's kinds, in a random order that heeds their weights.
    fn kinds(&self, entry: usize, random: &mut Random) -> Vec<usize> {
        let kinds = &self.model.random[entry].kinds;
        let weight =
            |kind: usize| if kinds[kind].has_length && kinds.len() > 1 { WEIGHT_WITH_LENGTH } else { 1 };
        let mut lots: Vec<usize> =
            (0..kinds.len()).flat_map(|kind| std::iter::repeat_n(kind, weight(kind))).collect();
        random.shuffle(&mut lots);
        let mut order = Vec::new();
        for kind in lots {
            if !order.contains(&kind) {
                order.push(kind);
            }
        }
        order
    }

    fn rules(&mut self, entry: usize, kind: usize, place: &Place) -> Option<Vec<Rule>> {
        self.maker.rules(&self.model.random[entry].kinds[kind].entry, place).ok()
    }

    /// One of the entry's kinds that holds in the place.
    pub fn fit(
        &mut self,
        entry: usize,
        place: &Place,
        solution: &[u8],
        random: &mut Random,
    ) -> Result<Option<Laid>, GenerateError> {
        for kind in self.kinds(entry, random) {
            if let Some(laid) = self.fit_kind(entry, kind, place, solution)? {
                return Ok(Some(laid));
            }
        }
        Ok(None)
    }

    pub fn fit_kind(
        &mut self,
        entry: usize,
        kind: usize,
        place: &Place,
        solution: &[u8],
    ) -> Result<Option<Laid>, GenerateError> {
        /// Looking at a rule takes about this many steps for each of its cells.
        const STEPS_PER_CELL: usize = 200;
        self.watch.spend(STEPS_PER_CELL * place.cells.len()).map_err(stopped)?;
        self.work += (STEPS_PER_CELL * place.cells.len()) as u64;
        if self.model.random[entry].kinds[kind].is_distinct && has_repeat(&place.cells, solution) {
            return Ok(None);
        }
        let sort = (entry, kind, place.cells.len());
        let word = word(place, solution);
        match word.and_then(|word| self.shelf.verdicts.get(&(sort, word))) {
            Some(Verdict::Fails) => return Ok(None),
            Some(&Verdict::Holds(clue)) => {
                return Ok(Some(laid(kind, place, clue, self.shelf.compiled[&(sort, clue)].on(place))));
            }
            None => {}
        }
        let Some(mut rules) = self.rules(entry, kind, place) else { return Ok(None) };
        let verdict = self.verdict(entry, kind, &mut rules, solution)?;
        let laid = match verdict {
            Verdict::Holds(clue) => Some(self.lay(entry, kind, place, clue, &rules)?),
            Verdict::Fails => None,
        };
        if let Some(word) = word.filter(|_| is_portable(self.model, &rules)) {
            self.shelf.verdicts.insert((sort, word), verdict);
        }
        Ok(laid)
    }

    /// On the rules of one place, which are given their clue.
    fn verdict(
        &self,
        entry: usize,
        kind: usize,
        rules: &mut [Rule],
        solution: &[u8],
    ) -> Result<Verdict, GenerateError> {
        let (model, kinds) = (self.model, &self.model.random[entry].kinds);
        let mut clue = None;
        if kinds[kind].is_open {
            // Where there is a choice, a kind that fits only by some far-fetched clue is not worth the search.
            let farthest = if kinds.len() > 1 { model.values.len() as i64 } else { template::FARTHEST };
            clue = template::clue(model, &rules[0], solution, farthest, &self.watch);
            self.watch.stop().map_or(Ok(()), |stop| Err(stopped(stop)))?;
            let Some(clue) = clue else { return Ok(Verdict::Fails) };
            rules.iter_mut().for_each(|rule| rule.clue = Some(clue.into()));
        }
        let mut unchecked = rules.iter().skip(usize::from(clue.is_some()));
        let holds = unchecked.all(|rule| model.holds_with(rule, rule.clue(), solution, |_, _, _| ()));
        Ok(if holds { Verdict::Holds(clue) } else { Verdict::Fails })
    }

    /// One of the entry's kinds, for a solution that is still to be found. If its clue is open, it has only its groups.
    pub fn plant(
        &mut self,
        entry: usize,
        place: &Place,
        random: &mut Random,
    ) -> Result<Option<Laid>, GenerateError> {
        for kind in self.kinds(entry, random) {
            let Some(rules) = self.rules(entry, kind, place) else { continue };
            let known = &self.model.random[entry].kinds[kind];
            if !known.is_open {
                return self.lay(entry, kind, place, None, &rules).map(Some);
            }
            let groups = Vec::from_iter(
                known.is_distinct.then(|| place.cells.iter().map(|&cell| cell.into()).collect()),
            );
            return Ok(Some(laid(
                kind,
                place,
                None,
                Compiled { groups, constraints: Vec::new(), looseness: 1.0 },
            )));
        }
        Ok(None)
    }

    fn lay(
        &mut self,
        entry: usize,
        kind: usize,
        place: &Place,
        clue: Option<i64>,
        rules: &[Rule],
    ) -> Result<Laid, GenerateError> {
        if !is_portable(self.model, rules) {
            return Ok(laid(kind, place, clue, self.compile(rules)?));
        }
        let key = ((entry, kind, place.cells.len()), clue);
        if !self.shelf.compiled.contains_key(&key) {
            let place_of =
                |variable: Variable| place.cells.iter().take_while(|&&cell| cell != variable.cell()).count();
            let compiled = self.compile(rules)?.moved(|variable| Variable::new(place_of(variable)));
            self.shelf.compiled.insert(key, compiled);
        }
        Ok(laid(kind, place, clue, self.shelf.compiled[&key].on(place)))
    }

    fn compile(&self, rules: &[Rule]) -> Result<Compiled, GenerateError> {
        let problem = compile_alone(self.model, rules, &self.watch).map_err(stopped)??;
        Ok(Compiled {
            groups: problem.groups().iter().map(|group| group.variables.clone()).collect(),
            looseness: problem
                .constraints()
                .iter()
                .map(|constraint| looseness(constraint, &problem))
                .product(),
            constraints: problem.constraints().to_vec(),
        })
    }
}

fn laid(
    kind: usize,
    place: &Place,
    clue: Option<i64>,
    Compiled { groups, constraints, looseness }: Compiled,
) -> Laid {
    Laid { kind, place: place.clone(), clue, groups, constraints, looseness }
}

/// The symbols of a short place that is in one part, and has no cell twice.
fn word(Place { cells, ends }: &Place, solution: &[u8]) -> Option<u64> {
    let is_plain = cells.len() <= size_of::<u64>() && ends.is_empty() && first_repeated(cells).is_none();
    is_plain.then(|| cells.iter().fold(0, |word, cell| word << u8::BITS | u64::from(solution[cell.index()])))
}

pub fn has_repeat(cells: &[Cell], solution: &[u8]) -> bool {
    let symbols = cells.iter().fold(0u128, |set, cell| set | 1 << solution[cell.index()]);
    symbols.count_ones() as usize != cells.len()
}

/// Whether the rules of a place are one, which says the same of any so many cells wherever they lie.
fn is_portable(model: &Model, rules: &[Rule]) -> bool {
    let [rule] = rules else { return false };
    let logic = &rule.condition.logic;
    let asks_where = logic
        .expressions()
        .any(|test| test.has_call(|call| matches!(call.function, Function::Row | Function::Column)));
    let is_plain = rule.parts.is_none() && rule.choice.is_none() && logic.connects.is_none();
    is_plain && model.layers.is_empty() && !asks_where && first_repeated(&rule.cells).is_none()
}

fn looseness(Constraint { scope, form, .. }: &Constraint, problem: &Problem) -> f64 {
    let symbols = problem.symbols();
    if let Form::Linear(sum) = &**form
        && let Some(sets) = problem.share_a_group(scope).then(|| Combinations::of_sum(sum)).flatten()
    {
        return (1..=scope.len())
            .fold(sets.choices.len() as f64, |share, orders| share * orders as f64 / symbols as f64);
    }
    match &**form {
        Form::Table(table) => {
            f64::from(table.seconds.iter().map(|set| set.count_ones()).sum::<u32>()) / symbols.pow(2) as f64
        }
        Form::Regular(regular) => regular.automaton.density(),
        Form::Linear(sum) if sum.most_transitions() <= MOST_WEIGHED => {
            sum.automaton().map_or(1.0, |sum| sum.density())
        }
        _ => 1.0,
    }
}
