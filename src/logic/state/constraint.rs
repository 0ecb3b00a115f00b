//! One part of one rule, or a sum that follows from several, as a person uses it: with its cells' peers in mind.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::technique::Technique;
use crate::board::{Cell, members};
use crate::constraint::{Automaton, DEAD, Form, Regular, Table, Variable};
use crate::meter::{Stop, Watch};
use crate::problem::Problem;
use crate::problem::implied::Leftover;

/// Cells that are all peers are kept apart if their symbols have no more combinations than this: any number of 14
/// symbols, or five of 16.
const MOST_SETS: usize = 5000;

/// Other cells are, if they have no more fillings than this: five of the 9x9's.
const MOST_WORDS: usize = 60_000;

/// A word is remembered with a byte for each cell, and a bit for each earlier peer.
const LONGEST_WORD: usize = u8::BITS as usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Rule(usize),
    Leftover(Leftover),
}

pub struct Constraint {
    pub cells: Vec<Cell>,
    pub source: Source,
    pub primitive: Arc<Exact>,
}

impl Constraint {
    /// The technique of using it while more than one of its cells is open.
    pub fn technique(&self) -> Technique {
        match self.source {
            Source::Rule(_) => Technique::Rule,
            Source::Leftover(_) if self.cells.len() <= 2 => Technique::ShortLeftover,
            Source::Leftover(_) => Technique::Leftover,
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Form::Table(table) = &*self.primitive.plain { Some(table) } else { None }
    }
}

/// A primitive that leaves just the candidates of some filling in which peers differ, as far as that is affordable.
pub struct Exact {
    plain: Arc<Form>,
    memory: Memory,
    /// The product of `plain` and `memory`, built when first wanted. `None` within if it is too large.
    product: OnceLock<Option<Form>>,
}

impl Exact {
    /// Once the watch has stopped, it may be weaker.
    pub fn form(&self, watch: &Watch) -> &Form {
        if self.memory != Memory::Nothing
            && self.product.get().is_none()
            && let Form::Regular(plain) = &*self.plain
            && let Ok(product) = self.memory.product(&plain.automaton, watch)
        {
            self.product.get_or_init(|| product.map(|product| Form::Regular(Regular::new(product))));
        }
        self.product.get().and_then(Option::as_ref).unwrap_or(&self.plain)
    }

    /// Whether a person would see which symbols it cannot do without.
    pub fn shows_required(&self) -> bool {
        self.memory == Memory::Used || matches!(*self.plain, Form::Table(_))
    }
}

/// Makes constraints, which share what they can.
pub struct Factory<'p> {
    problem: &'p Problem,
    /// Whether the automata of all sums can be afforded. If not, long sums only have their bounds.
    follows_sums: bool,
    made: FxHashMap<(*const Form, Memory), Arc<Exact>>,
    /// Each form is kept alive, so that no other takes its address.
    forms: Vec<Arc<Form>>,
}

impl<'p> Factory<'p> {
    pub fn new(problem: &'p Problem, follows_sums: bool) -> Self {
        Self { problem, follows_sums, made: FxHashMap::default(), forms: Vec::new() }
    }

    pub fn constraint(&mut self, scope: &[Variable], form: &Arc<Form>, source: Source) -> Constraint {
        let key = (Arc::as_ptr(form), Memory::new(scope, self.problem));
        let primitive = self.made.entry(key).or_insert_with_key(|(_, memory)| {
            let are_peers = matches!(scope, &[a, b] if self.problem.are_peers(a, b));
            let plain =
                without_gaps(form, are_peers, self.follows_sums).map_or_else(|| Arc::clone(form), Arc::new);
            self.forms.push(Arc::clone(form));
            Arc::new(Exact { plain, memory: memory.clone(), product: OnceLock::new() })
        });
        let cells = scope.iter().map(|variable| variable.cell()).collect();
        Constraint { cells, source, primitive: Arc::clone(primitive) }
    }
}

/// A form that leaves only the candidates of some filling. `None` if `form` is as good as any.
fn without_gaps(form: &Form, are_peers: bool, follows_sums: bool) -> Option<Form> {
    let apart = |table: &Table| are_peers.then(|| Form::Table(table.without_diagonal()));
    match form {
        Form::Table(table) => apart(table),
        Form::Linear(sum) => match sum.table() {
            Some(table) => apart(&table).or(Some(Form::Table(table))),
            None if follows_sums && sum.terms.len() > 2 => {
                Some(Form::Regular(Regular::new(Arc::clone(sum.automaton()?))))
            }
            None => None,
        },
        _ => None,
    }
}

/// What a walk through a constraint's cells remembers, so as to keep peers apart.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Memory {
    /// The symbols used, since all the cells are peers.
    Used,
    /// Each symbol, in a byte. For each cell, a bit for each earlier one that is its peer.
    Word(Vec<u8>),
    /// Nothing, because there are no peers, or it would be too much to hold in mind.
    Nothing,
}

impl Memory {
    fn new(scope: &[Variable], problem: &Problem) -> Self {
        let (places, symbols) = (scope.len(), problem.symbols());
        let are_peers = |(later, earlier): (usize, usize)| problem.are_peers(scope[later], scope[earlier]);
        let pairs = || (0..places).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let choose_one_more = |sets: usize, size: usize| sets.saturating_mul(symbols - size) / (size + 1);
        let sets = (0..places.min(symbols / 2)).fold(1, choose_one_more);
        if (2..=symbols).contains(&places) && sets <= MOST_SETS && pairs().all(are_peers) {
            return Self::Used;
        }
        let is_short = places <= LONGEST_WORD && symbols.saturating_pow(places as u32) <= MOST_WORDS;
        if !is_short || !pairs().any(are_peers) {
            return Self::Nothing;
        }
        let mut earlier_peers = vec![0; places];
        for (later, earlier) in pairs().filter(|&pair| are_peers(pair)) {
            earlier_peers[later] |= 1 << earlier;
        }
        Self::Word(earlier_peers)
    }

    /// What is held after the symbol at `place`. `None` if an earlier peer has that.
    fn after(&self, held: u128, place: usize, symbol: usize) -> Option<u128> {
        match self {
            Self::Used => (held >> symbol & 1 == 0).then_some(held | 1 << symbol),
            Self::Word(peers) => {
                let repeats =
                    members(peers[place]).any(|earlier| held >> (8 * earlier) & 0xff == symbol as u128);
                let matters_later = peers[place..].iter().any(|later| later >> place & 1 == 1);
                let kept = if matters_later { (symbol as u128) << (8 * place) } else { 0 };
                (!repeats).then_some(held | kept)
            }
            Self::Nothing => Some(held),
        }
    }

    fn product(&self, automaton: &Automaton, watch: &Watch) -> Result<Option<Automaton>, Stop> {
        let step = |place, (state, held), symbol| {
            watch.spend(1).ok()?;
            let next = Some(automaton.next(place, state, symbol)).filter(|&next| next != DEAD)?;
            Some((next, self.after(held, place, symbol)?))
        };
        let product = Automaton::explore(automaton.symbols, automaton.layers.len(), (0, 0), step);
        watch.stop().map_or(Ok(product), Err)
    }
}
