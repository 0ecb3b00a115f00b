//! Finds the classes, and what follows within each and between two.

use std::ops::Range;

use super::division::{Division, Tie};
use crate::constraint::{Mask, Narrowed};
use crate::engine::learner::literal::Literal;
use crate::engine::learner::trail::Trail;

/// Stands for no cell or class.
pub(super) const NONE: usize = usize::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Member<M> {
    pub class: usize,
    /// The class is a tree, whose root is its own parent.
    parent: usize,
    depth: usize,
    /// The test that it is with its parent.
    bond: Literal<M>,
}

#[derive(Clone)]
pub(super) struct Class<M> {
    /// Its stretch of the list of cells.
    pub cells: Range<usize>,
    pub placed: M,
}

/// The classes of a division at one moment, and buffers to reason about them.
#[derive(Default)]
pub struct Survey<M> {
    pub(super) members: Vec<Member<M>>,
    pub(super) classes: Vec<Class<M>>,
    /// Class by class, each after its parent.
    pub(super) cells: Vec<usize>,
    /// For each class, the latest one that was found to be apart from it, with that one's cell and the tie.
    parted: Vec<(usize, usize, Tie<M>)>,
    /// The cells of a walk in order. For each cell, the latest walk that has met it.
    pub(super) walk: Vec<usize>,
    pub(super) met: Vec<usize>,
    /// False literals, for the reason that is being put together.
    pub(super) reason: Vec<Literal<M>>,
}

impl<M: Mask> Survey<M> {
    /// Growing is the dearest part, so it waits until the rest has nothing to say.
    pub fn narrow(&mut self, division: &Division<M>, trail: &mut Trail<M>) -> Narrowed {
        self.reason.clear();
        let changes = trail.changes.len();
        self.find_classes(division, trail)?;
        if !division.symbols.is_empty() {
            for class in 0..self.classes.len() {
                self.keep_symbols_apart(division, class, trail)?;
            }
        }
        self.parted.clear();
        self.parted.resize(self.classes.len(), (NONE, NONE, Tie::default()));
        for class in 0..self.classes.len() {
            self.settle_ties(division, class, trail)?;
        }
        if trail.changes.len() > changes {
            return Ok(());
        }
        self.met.clear();
        self.met.resize(self.members.len(), NONE);
        self.parted.fill((NONE, NONE, Tie::default()));
        for class in 0..self.classes.len() {
            self.grow(division, class, trail)?;
        }
        self.check_areas(division, trail)
    }

    /// Makes a literal true, for the reason that has been put together.
    pub(super) fn conclude(&mut self, literal: Literal<M>, trail: &mut Trail<M>) -> Narrowed {
        let cause = trail.note(self.reason.drain(..));
        trail.keep(literal.variable, literal.symbols, cause)
    }

    pub(super) fn fail(&mut self, trail: &mut Trail<M>) -> Narrowed {
        let cause = trail.note(self.reason.drain(..));
        trail.fail(cause)
    }

    fn cells_of(&self, class: usize) -> &[usize] {
        &self.cells[self.classes[class].cells.clone()]
    }

    /// Adds to the reason that two cells are in one class.
    fn because_joined(&mut self, mut one: usize, mut other: usize) {
        while one != other {
            if self.members[one].depth < self.members[other].depth {
                std::mem::swap(&mut one, &mut other);
            }
            self.reason.push(self.members[one].bond.negated());
            one = self.members[one].parent;
        }
    }

    /// Adds to the reason that a class has all its cells.
    pub(super) fn because_whole(&mut self, class: usize) {
        let cells = &self.cells[self.classes[class].cells.clone()];
        self.reason.extend(cells[1..].iter().map(|&cell| self.members[cell].bond.negated()));
    }

    /// Adds to the reason that a cell's class has a symbol.
    fn because_placed(&mut self, division: &Division<M>, cell: usize, symbol: M, trail: &Trail<M>) {
        let holds = |&&holder: &&usize| trail.get(division.symbols[holder]) == symbol;
        let holder =
            *self.cells_of(self.members[cell].class).iter().find(holds).expect("the symbol is placed");
        self.reason.push(Literal::new(division.symbols[holder], !symbol));
        self.because_joined(cell, holder);
    }

    fn find_classes(&mut self, division: &Division<M>, trail: &mut Trail<M>) -> Narrowed {
        self.members.clear();
        self.members.resize(division.ties.len(), Member { class: NONE, ..Member::default() });
        self.classes.clear();
        self.cells.clear();
        for root in 0..self.members.len() {
            if self.members[root].class != NONE {
                continue;
            }
            let (class, first) = (self.classes.len(), self.cells.len());
            self.members[root] = Member { class, parent: root, ..Member::default() };
            self.cells.push(root);
            let mut next = first;
            while let Some(&parent) = self.cells.get(next) {
                next += 1;
                for tie in &division.ties[parent] {
                    if tie.together.is_true(&trail.candidates) && self.members[tie.other].class == NONE {
                        let depth = self.members[parent].depth + 1;
                        self.members[tie.other] = Member { class, parent, depth, bond: tie.together };
                        self.cells.push(tie.other);
                    }
                }
            }
            self.classes.push(Class { cells: first..next.min(first + division.size + 1), placed: M::NONE });
            if next - first > division.size {
                self.because_whole(class);
                return self.fail(trail);
            }
        }
        Ok(())
    }

    fn keep_symbols_apart(&mut self, division: &Division<M>, class: usize, trail: &mut Trail<M>) -> Narrowed {
        let cells = self.classes[class].cells.clone();
        for holder in cells.clone() {
            let holder = self.cells[holder];
            let symbol = trail.get(division.symbols[holder]).if_single();
            self.classes[class].placed |= symbol;
            for other in cells.clone().filter(|_| symbol.any()) {
                let other = self.cells[other];
                if other != holder && (trail.get(division.symbols[other]) & symbol).any() {
                    self.reason.push(Literal::new(division.symbols[holder], !symbol));
                    self.because_joined(holder, other);
                    self.conclude(Literal::new(division.symbols[other], !symbol), trail)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn note_parted(&mut self, division: &Division<M>, class: usize, trail: &Trail<M>) {
        for &cell in &self.cells[self.classes[class].cells.clone()] {
            for &tie in division.ties[cell].iter().filter(|tie| tie.together.is_false(&trail.candidates)) {
                self.parted[self.members[tie.other].class] = (class, cell, tie);
            }
        }
    }

    /// Whether a cell cannot join the class of `cell`, whose parted classes have been noted. If so, the reason says why.
    #[inline(always)]
    pub(super) fn is_barred(
        &mut self,
        division: &Division<M>,
        cell: usize,
        stranger: usize,
        trail: &Trail<M>,
    ) -> bool {
        let (own, theirs) = (self.members[cell].class, self.members[stranger].class);
        let placed = self.classes[own].placed;
        let shared = placed & self.classes[theirs].placed;
        let (parted_from, near, tie) = self.parted[theirs];
        if shared.any() {
            self.because_placed(division, cell, M::only(shared.first()), trail);
            self.because_placed(division, stranger, M::only(shared.first()), trail);
        } else if parted_from == own {
            self.reason.push(tie.together);
            self.because_joined(cell, near);
            self.because_joined(stranger, tie.other);
        } else if self.classes[own].cells.len() + self.classes[theirs].cells.len() > division.size {
            self.because_whole(own);
            self.because_whole(theirs);
        } else if placed.any() && !(trail.get(division.symbols[stranger]) & !placed).any() {
            let symbols = trail.get(division.symbols[stranger]);
            self.reason.push(Literal::new(division.symbols[stranger], !symbols));
            symbols.symbols().for_each(|symbol| self.because_placed(division, cell, M::only(symbol), trail));
        } else {
            return false;
        }
        true
    }

    /// Passes the tests within a class, and fails those that would join it to what it cannot have.
    fn settle_ties(&mut self, division: &Division<M>, class: usize, trail: &mut Trail<M>) -> Narrowed {
        self.note_parted(division, class, trail);
        for cell in self.classes[class].cells.clone() {
            let cell = self.cells[cell];
            for &Tie { other, together, .. } in &division.ties[cell] {
                if self.members[other].class == class {
                    if !together.is_true(&trail.candidates) {
                        self.because_joined(cell, other);
                        self.conclude(together, trail)?;
                    }
                } else if !together.is_false(&trail.candidates)
                    && self.is_barred(division, cell, other, trail)
                {
                    self.conclude(together.negated(), trail)?;
                }
            }
        }
        Ok(())
    }
}
