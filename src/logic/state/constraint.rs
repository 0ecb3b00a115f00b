//! One part of one rule, or a sum that follows from several, as a person uses it: with its cells' peers in mind.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::technique::Technique;
use crate::board::{Cell, SymbolSet, all_symbols, members};
use crate::constraint::{Allowance, Automaton, DEAD, Form, Regular, Table, Variable};
use crate::limits;
use crate::meter::Watch;
use crate::problem::Problem;
use crate::problem::implied::Leftover;

/// Cells that are all peers are kept apart if their symbols have no more combinations than this: any number of 14
/// symbols, or five of 16.
const MOST_SETS: usize = 5000;

/// Other cells are, if they have no more fillings than this: five of the 9x9's.
const MOST_WORDS: usize = 60_000;

/// A word is remembered with a byte for each cell, and a bit for each earlier peer.
const LONGEST_WORD: usize = u8::BITS as usize;

/// A product with more transitions than this is not kept, and each question explores just its own candidates. Any cage of
/// the 9x9 has fewer. Unit tests keep less, so as to go both ways.
const MOST_KEPT_TRANSITIONS: usize = if cfg!(test) { 256 } else { 8000 };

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
    /// The product of `plain` and `memory` for any candidates, built when first wanted. `None` within if it is large.
    whole_product: OnceLock<Option<Arc<Form>>>,
}

impl Exact {
    /// Whether an answer takes long enough to be worth remembering.
    pub fn is_slow(&self) -> bool {
        matches!(*self.plain, Form::Regular(_))
    }

    /// The form for these candidates, or any fewer. Once the watch has stopped, it may be weaker.
    pub fn form(&self, candidates: &[SymbolSet], watch: &Watch) -> Cow<'_, Arc<Form>> {
        let plain = match &*self.plain {
            Form::Regular(plain) if self.memory != Memory::Nothing => &plain.automaton,
            _ => return Cow::Borrowed(&self.plain),
        };
        let as_form = |automaton: Automaton| Arc::new(Form::Regular(Regular::new(automaton)));
        let whole = self.whole_product.get_or_init(|| {
            let anything = vec![all_symbols(plain.symbols); candidates.len()];
            let product = self.memory.product(plain, &anything, MOST_KEPT_TRANSITIONS, &Watch::default());
            product.map(Automaton::minimised).map(as_form)
        });
        match whole {
            Some(whole) => Cow::Borrowed(whole),
            None => self
                .memory
                .product(plain, candidates, limits::TRANSITIONS, watch)
                .map(as_form)
                .map_or(Cow::Borrowed(&self.plain), Cow::Owned),
        }
    }

    /// Whether a person would see which symbols it cannot do without.
    pub fn shows_required(&self) -> bool {
        self.memory == Memory::Used || matches!(*self.plain, Form::Table(_))
    }
}

/// Makes constraints, which share what they can.
pub struct Factory<'p> {
    problem: &'p Problem,
    /// Sums beyond it only have their bounds.
    allowance: Allowance,
    made: FxHashMap<(*const Form, Memory), Arc<Exact>>,
    /// Each form is kept alive, so that no other takes its address.
    forms: Vec<Arc<Form>>,
}

impl<'p> Factory<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        Self { problem, allowance: Allowance::WHOLE, made: FxHashMap::default(), forms: Vec::new() }
    }

    pub fn constraint(&mut self, scope: &[Variable], form: &Arc<Form>, source: Source) -> Constraint {
        let key = (Arc::as_ptr(form), Memory::new(scope, self.problem));
        let primitive = self.made.entry(key).or_insert_with_key(|(_, memory)| {
            let are_peers = matches!(scope, &[a, b] if self.problem.are_peers(a, b));
            let plain =
                without_gaps(form, are_peers, &mut self.allowance).map_or_else(|| Arc::clone(form), Arc::new);
            self.forms.push(Arc::clone(form));
            Arc::new(Exact { plain, memory: memory.clone(), whole_product: OnceLock::new() })
        });
        let cells = scope.iter().map(|variable| variable.cell()).collect();
        Constraint { cells, source, primitive: Arc::clone(primitive) }
    }
}

/// A form that leaves only the candidates of some filling. `None` if `form` is as good as any that is affordable.
fn without_gaps(form: &Form, are_peers: bool, allowance: &mut Allowance) -> Option<Form> {
    match form {
        Form::Linear(sum) if sum.terms.len() > 2 => {
            Some(Form::Regular(Regular::new(Arc::clone(allowance.automaton(sum)?))))
        }
        _ => form.table(are_peers),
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

    /// The automaton of the fillings of the candidates in which peers differ. `None` if the watch stops, or there is no
    /// `room` for its transitions.
    fn product(
        &self,
        automaton: &Automaton,
        candidates: &[SymbolSet],
        room: usize,
        watch: &Watch,
    ) -> Option<Automaton> {
        let step = |place: usize, (state, held), symbol: usize| {
            if watch.stop().is_some() || watch.spend(1).is_err() {
                return None;
            }
            let next = Some(automaton.next(place, state, symbol)).filter(|&next| next != DEAD)?;
            Some((next, self.after(held, place, symbol)?))
        };
        Automaton::explore(automaton.symbols, candidates, room, (0, 0), step)
            .filter(|_| watch.stop().is_none())
    }
}
