//! A matrix as clauses. Variable `n` is option `n`, from 1, and the options decide every other variable,
//! so the clauses have exactly as many models as the matrix has covers.

use std::io::{self, Write};

use super::Matrix;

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
    pub fn new(matrix: &Matrix) -> Self {
        let mut cnf = Self { variables: matrix.options().len() as i32, literals: Vec::new() };
        let mut users = vec![Vec::new(); matrix.items()];
        for (option, entries) in (1..).zip(matrix.options()) {
            entries.iter().for_each(|entry| users[entry.item.index()].push((entry.colour, option)));
        }
        for (item, mut users) in users.into_iter().enumerate() {
            users.sort_unstable();
            let rival =
                |users: &[(u32, i32)]| cnf.any_of(&users.iter().map(|user| user.1).collect::<Vec<_>>());
            let rivals: Vec<i32> = users.chunk_by(|a, b| a.0 == b.0 && a.0 != 0).map(rival).collect();
            if item < matrix.primary {
                cnf.clause(rivals.iter().copied());
            }
            cnf.at_most_one(&rivals);
        }
        cnf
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
