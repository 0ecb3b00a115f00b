//! Recognises a rule on pairs of cells by the pairs of digits that it allows, however it is worded.

use std::cell::OnceCell;

use crate::board::Board;
use crate::import::fpuzzles::keys::{self, KINDS};
use crate::model::{Model, Rule};
use crate::spec::{ConditionSpec, LayoutSpec, Spec, SymbolsSpec};

/// The words with which `along` sees no more than two neighbours.
const LOCAL_WORDS: [&str; 12] =
    ["a", "b", "abs", "min", "max", "if", "and", "or", "not", "in", "clue", "size"];

/// The kinds on pairs that f-puzzles has a mark for, and those that need a clue. The plainer come first.
const MARKED: [&str; 6] = ["white-dot", "black-dot", "x", "v", "thermo", "slow-thermo"];
const MARKED_WITH_CLUE: [&str; 3] = ["whisper", "difference-dot", "ratio-dot"];

/// For each first digit and each second, whether they will do.
#[derive(PartialEq)]
pub struct Relation(Vec<bool>);

/// A kind that has a mark, a clue for it, and what it then allows.
type Marked = (&'static str, Option<i64>, Option<Relation>);

pub struct Relations {
    size: usize,
    marked: OnceCell<Vec<Marked>>,
}

/// Whether the rules say the same of each two cells in a row, wherever those lie.
fn is_pairwise(condition: &ConditionSpec, rules: &[Rule]) -> bool {
    let tests = [&condition.along, &condition.pairs, &condition.holds].into_iter().flatten();
    let mut words = tests.flat_map(|test| test.split(|c: char| !c.is_alphabetic()));
    let is_local = words.all(|word| word.is_empty() || LOCAL_WORDS.contains(&word));
    let is_plain = |rule: &Rule| {
        let logic = &rule.condition.logic;
        let has_only_runs =
            !rule.condition.distinct && logic.expressions().count() == 1 && logic.along.is_some();
        let is_expression = logic.totals.is_empty() && logic.pattern.is_none() && logic.connects.is_none();
        let has_pairs =
            rule.cells.len() == 2 || has_only_runs && logic.along.iter().all(|along| along.letters() == 2);
        rule.parts.is_none() && rule.choice.is_none() && is_expression && has_pairs
    };
    is_local && condition.layers.is_none() && rules.iter().all(is_plain)
}

impl Relations {
    pub fn new(size: usize) -> Self {
        Self { size, marked: OnceCell::new() }
    }

    /// That of an entry's rules, whose condition has all its keys written out.
    pub fn of(&self, condition: &ConditionSpec, rules: &[Rule]) -> Option<Relation> {
        is_pairwise(condition, rules).then(|| self.tried(condition.clone()))?
    }

    /// Asks the oracle, on a board of two cells.
    fn tried(&self, mut condition: ConditionSpec) -> Option<Relation> {
        condition.unless = Some(Vec::new());
        let mut spec = Spec::new("", SymbolsSpec::Numbers(1..=self.size as i64), LayoutSpec::grid(1, 2));
        spec.definitions.clone_from(&KINDS);
        let model = Model::from_spec(spec.rule(condition.on("grid"))).ok()?;
        let pairs = (0..self.size as u8).flat_map(|a| (0..self.size as u8).map(move |b| vec![a, b]));
        Some(Relation(pairs.map(|pair| model.is_solution(&Board::new(pair))).collect()))
    }

    pub fn is_different(&self, relation: &Relation) -> bool {
        (0..).zip(&relation.0).all(|(pair, &is_allowed)| is_allowed != self.is_repeat(pair))
    }

    fn is_repeat(&self, pair: usize) -> bool {
        pair / self.size == pair % self.size
    }

    /// Whether it says what a kind does of two cells that differ anyway.
    pub fn is_like(&self, relation: &Relation, kind: &str) -> bool {
        let agrees = |own: Relation| {
            (0..own.0.len()).all(|pair| self.is_repeat(pair) || own.0[pair] == relation.0[pair])
        };
        self.tried(ConditionSpec::of_kind(kind)).is_some_and(agrees)
    }

    /// The kind and clue of a mark that says the same, and does not change how the condition is drawn.
    pub fn mark(
        &self,
        relation: &Relation,
        condition: &ConditionSpec,
    ) -> Option<(&'static str, Option<i64>)> {
        let marked = self.marked.get_or_init(|| {
            let clued = MARKED_WITH_CLUE
                .into_iter()
                .flat_map(|kind| (1..self.size as i64).map(move |clue| (kind, Some(clue))));
            let tried = |(kind, clue): (&'static str, Option<i64>)| {
                (
                    kind,
                    clue,
                    self.tried(clue.into_iter().fold(ConditionSpec::of_kind(kind), ConditionSpec::clue)),
                )
            };
            MARKED.into_iter().map(|kind| (kind, None)).chain(clued).map(tried).collect()
        });
        let is_drawn_alike = |kind| condition.draw.is_none() || condition.draw == keys::definition(kind).draw;
        let mut alike =
            marked.iter().filter(|(kind, _, own)| own.as_ref() == Some(relation) && is_drawn_alike(kind));
        alike.next().map(|&(kind, clue, _)| (kind, clue))
    }
}
