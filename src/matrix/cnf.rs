//! A matrix as clauses. Variable `n` is option `n`, from 1, and the options decide every other variable,
//! so the clauses have exactly as many models as the matrix has covers.

use std::io::{self, Write};

use super::options::{Bounds, Matrix, ONCE};
use super::users::Users;
use crate::meter::{Stop, Watch};

/// Up to this many options exclude each other pair by pair, which propagates best.
const PAIRWISE: usize = 50;

/// Larger sets are cut into blocks of this many.
const BLOCK: usize = 8;

pub struct Cnf {
    pub variables: i32,
    /// The clauses end to end, each closed by a 0.
    pub literals: Vec<i32>,
}

impl Cnf {
    pub fn new(matrix: &Matrix, watch: &Watch) -> Result<Self, Stop> {
        let mut cnf = Self { variables: matrix.options().len() as i32, literals: Vec::new() };
        for (option, entries) in (1..).zip(matrix.options()) {
            if entries.iter().all(|entry| entry.item.index() >= matrix.primary) {
                cnf.clause([-option]);
            }
        }
        for (item, users) in Users::new(matrix, watch)?.iter().enumerate() {
            let literals_before = cnf.literals.len();
            let mut users = users.to_vec();
            users.sort_unstable_by_key(|&(option, colour)| (colour, option));
            let rival = |users: &[(u32, u32)]| {
                cnf.any_of(&users.iter().map(|user| user.0 as i32 + 1).collect::<Vec<_>>())
            };
            let rivals: Vec<i32> = users.chunk_by(|a, b| a.1 == b.1 && a.1 != 0).map(rival).collect();
            match matrix.bounds(item) {
                _ if item >= matrix.primary => cnf.at_most_one(&rivals),
                ONCE => {
                    cnf.clause(rivals.iter().copied());
                    cnf.at_most_one(&rivals);
                }
                bounds => cnf.between(bounds, &rivals, watch)?,
            }
            watch.spend(1 + cnf.literals.len() - literals_before)?;
        }
        Ok(cnf)
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = i32>) {
        self.literals.extend(literals.into_iter().chain([0]));
    }

    /// A variable that is true just if one of `members` is.
    fn any_of(&mut self, members: &[i32]) -> i32 {
        if let [only] = members {
            return *only;
        }
        self.variables += 1;
        let any = self.variables;
        members.iter().for_each(|&member| self.clause([-member, any]));
        self.clause(members.iter().copied().chain([-any]));
        any
    }

    /// A variable that is true just if both are.
    fn both(&mut self, a: i32, b: i32) -> i32 {
        -self.any_of(&[-a, -b])
    }

    /// Counts the true members in unary: `at_least[n]` says that more than `n` are.
    fn between(&mut self, Bounds { low, high }: Bounds, members: &[i32], watch: &Watch) -> Result<(), Stop> {
        let mut at_least: Vec<i32> = Vec::new();
        for &member in members {
            let before = std::mem::take(&mut at_least);
            watch.spend(1 + before.len())?;
            for count in 0..=before.len().min(high as usize) {
                let reached = if count == 0 { member } else { self.both(before[count - 1], member) };
                at_least.push(before.get(count).map_or(reached, |&already| self.any_of(&[already, reached])));
            }
        }
        if low > 0 {
            self.clause(at_least.get(low as usize - 1).copied());
        }
        at_least.get(high as usize).into_iter().for_each(|&too_many| self.clause([-too_many]));
        Ok(())
    }

    fn at_most_one(&mut self, members: &[i32]) {
        if members.len() > PAIRWISE {
            members.chunks(BLOCK).for_each(|block| self.at_most_one(block));
            let blocks: Vec<i32> = members.chunks(BLOCK).map(|block| self.any_of(block)).collect();
            return self.at_most_one(&blocks);
        }
        for (place, &first) in members.iter().enumerate() {
            members[place + 1..].iter().for_each(|&second| self.clause([-first, -second]));
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }

    pub fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        writeln!(out, "p cnf {} {}", self.variables, self.clauses().count())?;
        self.literals.iter().try_for_each(|&literal| {
            if literal == 0 { writeln!(out, "0") } else { write!(out, "{literal} ") }
        })?;
        out.flush()
    }
}
