//! Turns a formula into an automaton that reads its places in order.
//!
//! A state is what is left to ask once the first places are filled: the nodes that are undecided and still matter, with
//! what their decided operands have contributed. Each state keeps one filling that leads to it.

use rustc_hash::FxHashMap;

use super::nodes::{Formula, Node, Span};
use crate::constraint::automaton::{Automaton, DEAD, Layer};
use crate::meter::{Stop, Watch};

impl Formula {
    /// The minimal automaton, unless it takes more than `steps`. What it took is taken off those.
    pub fn automaton(&self, steps: &mut usize, watch: &Watch) -> Result<Option<Automaton>, Stop> {
        /// What a transition costs besides the formula, chiefly to look its state up.
        const OVERHEAD: usize = 32;
        let symbols = self.sizes.iter().copied().max().unwrap_or(1);
        let cost = OVERHEAD + self.size();
        // Each place takes two transitions at the least.
        if 2 * cost * self.sizes.len() > *steps {
            return Ok(None);
        }
        let mut unfolder = Unfolder::new(self);
        let mut fillings: Vec<Vec<u8>> = vec![Vec::new()];
        let mut layers = Vec::new();
        for (place, alike) in self.first_alike().into_iter().enumerate() {
            let classes = alike.iter().enumerate().filter(|&(symbol, &first)| symbol == first).count();
            let Some(left) = steps.checked_sub(fillings.len() * (classes * cost + symbols)) else {
                return Ok(None);
            };
            *steps = left;
            let mut layer: Layer = vec![DEAD; fillings.len() * symbols];
            let mut states = FxHashMap::<Vec<i64>, u32>::default();
            for (mut filling, row) in
                std::mem::take(&mut fillings).into_iter().zip(layer.chunks_exact_mut(symbols))
            {
                watch.spend(classes * cost)?;
                filling.push(0);
                for (symbol, &first) in alike.iter().enumerate() {
                    filling[place] = symbol as u8;
                    row[symbol] = if first < symbol {
                        row[first]
                    } else {
                        unfolder.residue(&filling).map_or(DEAD, |residue| {
                            states.get(residue).copied().unwrap_or_else(|| {
                                states.insert(residue.to_vec(), fillings.len() as u32);
                                fillings.push(filling.clone());
                                fillings.len() as u32 - 1
                            })
                        })
                    };
                }
            }
            layers.push(layer);
        }
        Ok(Some(Automaton::minimal(symbols, layers.iter())))
    }

    /// For each place and symbol, the first symbol that no leaf tells from it.
    fn first_alike(&self) -> Vec<Vec<usize>> {
        let mut alike: Vec<Vec<usize>> = self.sizes.iter().map(|&size| vec![0; size]).collect();
        for node in &self.nodes {
            let Node::Leaf { place, values } = node else { continue };
            let mut firsts = FxHashMap::default();
            for (symbol, first) in alike[*place].iter_mut().enumerate() {
                *first = *firsts.entry((*first, values[symbol])).or_insert(symbol);
            }
        }
        alike
    }
}

struct Unfolder<'f> {
    formula: &'f Formula,
    /// With no place filled.
    widest: Vec<Span>,
    spans: Vec<Span>,
    matters: Vec<bool>,
    residue: Vec<i64>,
}

impl<'f> Unfolder<'f> {
    fn new(formula: &'f Formula) -> Self {
        let mut widest = Vec::new();
        formula.spans(|place| crate::board::all_symbols(formula.sizes[place]), &mut widest);
        Self { formula, spans: widest.clone(), widest, matters: Vec::new(), residue: Vec::new() }
    }

    /// What is left of the formula when its first places hold these symbols. `None` if it is false.
    fn residue(&mut self, filling: &[u8]) -> Option<&[i64]> {
        let nodes = &self.formula.nodes;
        for (number, node) in nodes.iter().enumerate() {
            self.spans[number] = match node {
                Node::Leaf { place, values } => filling
                    .get(*place)
                    .map_or(self.widest[number], |&symbol| Span::only(values[usize::from(symbol)])),
                _ => node.span(|operand| self.spans[operand]),
            };
        }
        let root = nodes.len() - 1;
        if self.spans[root].high == 0 {
            return None;
        }
        self.residue.clear();
        self.matters.clear();
        self.matters.resize(nodes.len(), false);
        self.matters[root] = self.spans[root].value().is_none();
        for number in (0..=root).rev() {
            if self.matters[number] {
                self.describe(number);
            }
        }
        Some(&self.residue)
    }

    /// Appends what an undecided node depends on: the numbers of undecided operands, and for what is decided, -1 and
    /// a value.
    fn describe(&mut self, number: usize) {
        let Self { formula, spans, matters, residue, .. } = self;
        let mut mention = |operand: usize| match spans[operand].value() {
            Some(value) => residue.extend([-1, value]),
            None => {
                matters[operand] = true;
                residue.push(operand as i64);
            }
        };
        let (node, own) = (&formula.nodes[number], spans[number]);
        let decided = match node {
            Node::Number(_) | Node::Leaf { .. } => return,
            Node::Sum { terms, .. } => {
                let mut total = 0;
                for &(weight, operand) in terms {
                    match spans[operand].value() {
                        Some(value) => total += weight * value,
                        None => mention(operand),
                    }
                }
                total
            }
            // No operand matters that cannot beat the bound which some other one guarantees.
            Node::Min(operands) => {
                operands.iter().copied().filter(|&operand| spans[operand].low < own.high).for_each(mention);
                own.high
            }
            Node::Max(operands) => {
                operands.iter().copied().filter(|&operand| spans[operand].high > own.low).for_each(mention);
                own.low
            }
            Node::Pick { index, options } if spans[*index].value().is_some() => {
                mention(Node::pickable(options, spans[*index])[0]);
                0
            }
            Node::Pick { .. } | Node::Within { .. } | Node::Binary(..) => {
                node.operands().for_each(mention);
                0
            }
        };
        residue.extend([-2, decided]);
    }
}
