//! The list of primitives. An enum, and not a trait object, lets the propagator inline each for its own masks.

use super::apart::Apart;
use super::automaton::Automaton;
use super::choice;
use super::combinations::Combinations;
use super::connected::Connected;
use super::domains::{Domains, Narrowed, Scratch};
use super::formula::Formula;
use super::grouped::Grouped;
use super::linear::Linear;
use super::nondeterministic::Nondeterministic;
use super::primitive::{Primitive, Reading};
use super::regular::Regular;
use super::table::Table;
use super::unary::Unary;
use crate::board::SymbolSet;

macro_rules! primitives {
    ($($name:ident),*) => {
        #[derive(Debug)]
        pub enum Form {
            $($name($name)),*
        }

        /// The order in which a rule's constraints, or a problem's, are taken: the cheapest first.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rank {
            $($name),*
        }

        impl Form {
            pub fn rank(&self) -> Rank {
                match self { $(Self::$name(_) => Rank::$name),* }
            }
        }

        impl Primitive for Form {
            #[inline(always)]
            fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed {
                match self { $(Self::$name(form) => form.narrow(domains, scratch)),* }
            }

            fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
                match self { $(Self::$name(form) => form.relax(candidates, ceiling, scratch)),* }
            }

            fn steps(&self, places: usize) -> usize {
                match self { $(Self::$name(form) => form.steps(places)),* }
            }

            fn survives(&self, labels: &[usize]) -> bool {
                match self { $(Self::$name(form) => form.survives(labels)),* }
            }

            fn readings(&self) -> Vec<Reading> {
                match self { $(Self::$name(form) => form.readings()),* }
            }
        }
    };
}

type Choice = choice::Choice<Form>;

primitives!(
    Unary,
    Table,
    Linear,
    Regular,
    Combinations,
    Grouped,
    Apart,
    Connected,
    Nondeterministic,
    Choice,
    Formula
);

impl Form {
    /// If it is on two variables, their table: without its diagonal if they are peers.
    pub fn table(&self, are_peers: bool) -> Option<Self> {
        let table = match self {
            Self::Table(table) => table.clone(),
            Self::Linear(sum) => sum.table()?,
            _ => return None,
        };
        Some(Self::Table(if are_peers { table.without_diagonal() } else { table }))
    }

    /// The cheapest primitive that accepts the same words.
    pub fn simplest(automaton: Automaton) -> Self {
        match automaton.layers.len() {
            1 => Self::Unary(Unary(automaton.live(0, 0))),
            2 => Self::Table(Table { seconds: automaton.table() }),
            _ => Self::Regular(Regular::new(automaton)),
        }
    }
}
