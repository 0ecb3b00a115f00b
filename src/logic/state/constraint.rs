//! One part of one rule, or a sum that follows from several, as a person uses it: with its cells' peers in mind.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::technique::{Level, Technique};
use crate::board::{Cell, SymbolSet, all_symbols, first_repeated, members};
use crate::constraint::{
    Allowance, Automaton, Combinations, DEAD, Domain, Form, Linear, Regular, Table, Variable,
};
use crate::limits;
use crate::meter::Watch;
use crate::problem::implied::{self, Equation, Leftover};
use crate::problem::{self, Problem};

/// Cells that are all peers are kept apart if their symbols have no more combinations than this: any number of 14
/// symbols, or five of 16.
const MOST_SETS: usize = 5000;

/// Other cells are, if they have no more fillings than this: five of the 9x9's.
const MOST_WORDS: usize = 60_000;

/// A word is remembered with a byte for each cell, and a bit for each earlier peer.
const LONGEST_WORD: usize = u8::BITS as usize;

/// A product with more transitions than this is not kept, and each question explores just its own candidates. Any cage or
/// sandwich of the 9x9 has fewer. Unit tests keep less, so as to go both ways.
const MOST_KEPT_TRANSITIONS: usize = if cfg!(test) { 256 } else { 100_000 };

/// On so many peers, going through a rule's orders is more than an easy step.
const SHORTEST_LONG_RULE: usize = 5;

/// The most cells of short innies and outies, and of any that a person uses.
const SHORT_LEFTOVER: usize = 2;
const LONG_LEFTOVER: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Rule(usize),
    /// A part of a long rule, with every order of its peers gone through.
    Orders(usize),
    Leftover(Leftover),
    /// The least and the most that the sums of these rules can be, where their cells share groups.
    Bounds(Vec<usize>),
}

pub struct Constraint {
    pub cells: Vec<Cell>,
    pub source: Source,
    pub primitive: Arc<Exact>,
}

impl Constraint {
    /// The technique of using it while more than one of its cells is open.
    pub fn technique(&self) -> Technique {
        match &self.source {
            Source::Rule(_) => Technique::Rule,
            Source::Orders(_) => Technique::WholeRule,
            Source::Bounds(rules) if rules.len() == 1 => Technique::Bounds,
            Source::Bounds(_) => Technique::JointBounds,
            Source::Leftover(_) if self.cells.len() <= SHORT_LEFTOVER => Technique::ShortLeftover,
            Source::Leftover(_) => Technique::Leftover,
        }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Form::Table(table) = &*self.primitive.plain { Some(table) } else { None }
    }
}

/// A primitive that leaves just the candidates of some filling in which peers differ, as far as that is affordable.
pub struct Exact {
    /// No other from the same factory has it.
    pub number: u32,
    plain: Arc<Form>,
    /// What its values add up to, if that is all that it says.
    pub total: Option<i64>,
    /// For a long rule, what is seen of it at a glance.
    glance: Option<Arc<Self>>,
    /// Whether it is that, of another.
    pub is_glance: bool,
    memory: Memory,
    /// The product of `plain` and `memory` for any candidates, built when first wanted. `None` within if it is large. A
    /// glance has what it sees in its place.
    whole_product: OnceLock<Option<Arc<Form>>>,
}

impl Exact {
    fn new(number: u32, plain: Arc<Form>, memory: Memory) -> Self {
        Self {
            number,
            plain,
            total: None,
            glance: None,
            is_glance: false,
            memory,
            whole_product: OnceLock::new(),
        }
    }

    /// For a long rule on peers: which sets of symbols it can hold, but not where; or if their order matters, its automaton
    /// without the moves that need a repeat. So a skyscraper's 1 shows where the tallest is.
    fn at_a_glance(&self, number: u32) -> Option<Self> {
        let Form::Regular(Regular { automaton, .. }) = &*self.plain else { return None };
        if automaton.layers.len() < SHORTEST_LONG_RULE || self.memory != Memory::Used {
            return None;
        }
        let sets = Combinations::of_automaton(automaton).map(Form::Combinations);
        let seen = sets.or_else(|| Some(Form::Regular(Regular::new(automaton.without_repeats()?))))?;
        let whole_product = OnceLock::from(Some(Arc::new(seen)));
        Some(Self {
            total: self.total,
            is_glance: true,
            whole_product,
            ..Self::new(number, Arc::clone(&self.plain), Memory::Used)
        })
    }

    /// What it says without regard to peers.
    pub fn plain(&self) -> &Form {
        &self.plain
    }

    /// The symbols of its automaton, if it has one. Its answers then take long enough to be worth remembering.
    pub fn automaton_symbols(&self) -> Option<usize> {
        if let Form::Regular(regular) = &*self.plain { Some(regular.automaton.symbols) } else { None }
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

    /// Whether it is known that the order of its cells makes no difference.
    pub fn ignores_order(&self) -> bool {
        match &*self.plain {
            Form::Regular(regular) => self.total.is_some() || regular.automaton.ignores_order(),
            Form::Table(table) => {
                let mut rows = table.seconds.iter().enumerate();
                let is_mirrored =
                    |first: usize, second: usize| second < table.seconds.len() && table.allows(second, first);
                rows.all(|(first, &seconds)| members(seconds).all(|second| is_mirrored(first, second)))
            }
            _ => false,
        }
    }

    /// Whether a person would see which symbols it cannot do without.
    pub fn shows_required(&self) -> bool {
        self.memory == Memory::Used && !self.is_glance || matches!(*self.plain, Form::Table(_))
    }
}

/// The weight and the domain of each.
type Terms = Vec<(i64, Domain)>;

/// Makes constraints, which share what they can, also from one problem to the next.
#[derive(Default)]
pub struct Factory {
    /// By the address of a form. Each form is kept alive, so that no other takes its address.
    made: FxHashMap<(usize, Memory), (Arc<Form>, Arc<Exact>)>,
    /// The forms of the sums that follow from others, by their terms and total.
    equations: FxHashMap<(Terms, i64), Arc<Form>>,
}

impl Factory {
    /// How many primitives it keeps.
    pub fn size(&self) -> usize {
        self.made.len()
    }

    /// Rule by rule, and then the sums that follow, as far as the techniques up to `ceiling` use them.
    pub fn constraints(&mut self, problem: &Problem, ceiling: Level) -> Vec<Constraint> {
        // Sums beyond it only have their bounds.
        let mut allowance = Allowance::WHOLE;
        let peers = Peering { problem, groups: &[] };
        let mut parts: Vec<&problem::Constraint> = problem.constraints().iter().collect();
        parts.sort_by_key(|part| part.rule);
        let mut constraints = Vec::new();
        let mut harder = Vec::new();
        for part in parts {
            let source = Source::Rule(part.rule);
            let mut constraint = self.constraint(peers, &part.scope, &part.form, source, &mut allowance);
            if let (Form::Linear(sum), Memory::Nothing) = (&*part.form, &constraint.primitive.memory) {
                harder.extend(bounds(problem, &part.scope, sum, vec![part.rule]));
            } else if let Some(glance) = constraint.primitive.glance.clone() {
                let primitive = std::mem::replace(&mut constraint.primitive, glance);
                harder.push(Constraint {
                    cells: constraint.cells.clone(),
                    source: Source::Orders(part.rule),
                    primitive,
                });
            }
            constraints.push(constraint);
        }
        if ceiling < Level::Medium {
            return constraints;
        }
        let longest = if ceiling < Technique::Leftover.level() { SHORT_LEFTOVER } else { LONG_LEFTOVER };
        for leftover in implied::small_regions(problem, longest) {
            let scope: Vec<Variable> = leftover.equation.variables().collect();
            let form = self.form(problem, &leftover.equation);
            constraints.push(self.constraint(
                peers,
                &scope,
                &form,
                Source::Leftover(leftover),
                &mut allowance,
            ));
        }
        if ceiling >= Technique::JointBounds.level() {
            harder.extend(
                implied::crowded_sums(problem).iter().filter_map(|crowd| joint_bounds(problem, crowd)),
            );
        }
        constraints.append(&mut harder);
        constraints
    }

    fn form(&mut self, problem: &Problem, equation: &Equation) -> Arc<Form> {
        let terms =
            equation.terms.iter().map(|&(variable, weight)| (weight, problem.domain(variable).clone()));
        let known = self.equations.entry((terms.collect(), equation.total));
        Arc::clone(known.or_insert_with(|| Arc::new(equation.form(problem))))
    }

    /// A rule's part as the easy steps use it, on a board to which some groups are added.
    pub fn easy(
        &mut self,
        board: &Problem,
        groups: &[Vec<Variable>],
        part: &problem::Constraint,
    ) -> Constraint {
        let (peers, mut allowance) = (Peering { problem: board, groups }, Allowance::WHOLE);
        let mut constraint =
            self.constraint(peers, &part.scope, &part.form, Source::Rule(part.rule), &mut allowance);
        constraint.primitive = constraint.primitive.glance.clone().unwrap_or(constraint.primitive);
        constraint
    }

    fn constraint(
        &mut self,
        peers: Peering,
        scope: &[Variable],
        form: &Arc<Form>,
        source: Source,
        allowance: &mut Allowance,
    ) -> Constraint {
        // One is for its glance.
        let number = 2 * self.made.len() as u32;
        let key = (Arc::as_ptr(form).addr(), Memory::new(scope, peers));
        let (_, primitive) = self.made.entry(key).or_insert_with_key(|(_, memory)| {
            let are_peers = matches!(scope, &[a, b] if peers.are_peers(a, b));
            let plain = without_gaps(form, are_peers, allowance).map_or_else(|| Arc::clone(form), Arc::new);
            let mut exact = Exact { total: plain_total(form), ..Exact::new(number, plain, memory.clone()) };
            exact.glance = exact.at_a_glance(number + 1).map(Arc::new);
            (Arc::clone(form), Arc::new(exact))
        });
        let cells = scope.iter().map(|variable| variable.cell()).collect();
        Constraint { cells, source, primitive: Arc::clone(primitive) }
    }
}

fn plain_total(form: &Form) -> Option<i64> {
    let Form::Linear(sum) = form else { return None };
    (sum.low == sum.high && sum.terms.iter().all(|term| term.weight == 1)).then_some(sum.low)
}

/// A sum as the groups of its variables bound it. `None` if no two of them share one.
fn bounds(problem: &Problem, scope: &[Variable], sum: &Linear, rules: Vec<usize>) -> Option<Constraint> {
    let plain = Arc::new(problem::grouped(problem, scope.iter().copied().map(Some), sum)?);
    // Its answers are not remembered, so it needs no number.
    let exact = Exact::new(u32::MAX, plain, Memory::Nothing);
    let cells = scope.iter().map(|variable| variable.cell()).collect();
    Some(Constraint { cells, source: Source::Bounds(rules), primitive: Arc::new(exact) })
}

/// The same for the total of several sums.
fn joint_bounds(problem: &Problem, crowd: &Equation) -> Option<Constraint> {
    let scope: Vec<Variable> = crowd.variables().collect();
    let is_inside = |part: &&problem::Constraint| {
        matches!(*part.form, Form::Linear(_)) && part.scope.iter().all(|variable| scope.contains(variable))
    };
    let rules = problem.constraints().iter().filter(is_inside).map(|part| part.rule).collect();
    let Form::Linear(sum) = crowd.form(problem) else { return None };
    bounds(problem, &scope, &sum, rules)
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

/// Which variables are peers, in a problem with some more groups.
#[derive(Clone, Copy)]
struct Peering<'p> {
    problem: &'p Problem,
    groups: &'p [Vec<Variable>],
}

impl Peering<'_> {
    fn share_a_group(self, variables: &[Variable]) -> bool {
        let has_all = |group: &Vec<Variable>| variables.iter().all(|variable| group.contains(variable));
        self.groups.iter().any(has_all) || self.problem.share_a_group(variables)
    }

    fn are_peers(self, a: Variable, b: Variable) -> bool {
        a != b && self.share_a_group(&[a, b])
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
    fn new(scope: &[Variable], peers: Peering) -> Self {
        let (places, symbols) = (scope.len(), peers.problem.symbols());
        let are_peers = |(later, earlier): (usize, usize)| peers.are_peers(scope[later], scope[earlier]);
        let pairs = || (0..places).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let are_all_peers =
            || peers.share_a_group(scope) && first_repeated(scope).is_none() || pairs().all(are_peers);
        let choose_one_more = |sets: usize, size: usize| sets.saturating_mul(symbols - size) / (size + 1);
        let sets = (0..places.min(symbols / 2)).fold(1, choose_one_more);
        if (2..=symbols).contains(&places) && sets <= MOST_SETS && are_all_peers() {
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
