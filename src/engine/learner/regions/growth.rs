//! What follows from each class having to grow into a whole region.

use super::division::Division;
use super::survey::{NONE, Survey};
use crate::constraint::{Mask, Narrowed};
use crate::engine::learner::literal::Literal;
use crate::engine::learner::trail::Trail;

impl<M: Mask> Survey<M> {
    /// Walks out from a class as far as it could grow, and stops once it has seen plenty of room and symbols.
    pub(super) fn grow(&mut self, division: &Division<M>, class: usize, trail: &mut Trail<M>) -> Narrowed {
        self.walk.clear();
        self.walk.extend_from_slice(&self.cells[self.classes[class].cells.clone()]);
        let (root, size) = (self.walk[0], self.walk.len());
        if size < division.size {
            self.take_only_exit(division, class, trail)?;
        }
        self.note_parted(division, class, trail);
        let (mut once, mut twice) = (M::NONE, self.classes[class].placed);
        let (mut seen, mut expanded, mut steps_left) = (0, 0, division.size - size);
        for &cell in &self.walk {
            self.met[cell] = class;
        }
        loop {
            for &cell in self.walk[seen..].iter().filter(|_| division.required.any()) {
                let symbols = trail.get(division.symbols[cell]);
                twice |= once & symbols;
                once |= symbols;
            }
            seen = self.walk.len();
            if seen > division.size && !(division.required & !twice).any() {
                self.reason.clear();
                return Ok(());
            } else if steps_left == 0 || expanded == seen {
                break;
            }
            steps_left -= 1;
            for place in std::mem::replace(&mut expanded, seen)..seen {
                for tie in division.ties[self.walk[place]].iter().filter(|tie| tie.is_neighbour) {
                    if self.met[tie.other] == class || tie.together.is_false(&trail.candidates) {
                        continue;
                    }
                    let known = self.reason.len();
                    if self.is_barred(division, root, tie.other, trail) {
                        self.reason.truncate(known);
                    } else {
                        self.met[tie.other] = class;
                        self.walk.push(tie.other);
                    }
                }
            }
        }
        self.confine(division, class, expanded, division.required & !twice, trail)
    }

    /// Fewer cells than a region has must be joined to some other.
    fn take_only_exit(&mut self, division: &Division<M>, class: usize, trail: &mut Trail<M>) -> Narrowed {
        let ties = self.walk.iter().flat_map(|&cell| &division.ties[cell]);
        let exits = ties
            .filter(|tie| tie.is_neighbour && self.members[tie.other].class != class)
            .map(|tie| tie.together);
        let mut open = exits.clone().filter(|exit| !exit.is_false(&trail.candidates));
        match (open.next(), open.next()) {
            (Some(only), None) if !only.is_true(&trail.candidates) => {
                self.reason.extend(exits.filter(|&exit| exit != only));
                self.conclude(only, trail)
            }
            _ => Ok(()),
        }
    }

    /// The class's region lies within the walk, of which so many cells were `expanded`. It has few cells, or few places
    /// for the `scarce` symbols.
    fn confine(
        &mut self,
        division: &Division<M>,
        class: usize,
        expanded: usize,
        scarce: M,
        trail: &mut Trail<M>,
    ) -> Narrowed {
        let mut confined = None;
        if self.walk.len() < division.size {
            self.because_confined(division, class, expanded, trail);
            return self.fail(trail);
        }
        let is_exact = self.walk.len() == division.size;
        for place in (0..self.walk.len()).filter(|_| is_exact) {
            for tie in &division.ties[self.walk[place]] {
                let wanted = if self.met[tie.other] == class { tie.together } else { tie.together.negated() };
                if !wanted.is_true(&trail.candidates) {
                    let cause = *confined.get_or_insert_with(|| {
                        self.because_confined(division, class, expanded, trail);
                        trail.note(self.reason.drain(..))
                    });
                    trail.keep(wanted.variable, wanted.symbols, cause)?;
                }
            }
        }
        for symbol in scarce.symbols().map(M::only) {
            let has_it = |cell: usize| Literal::new(division.symbols[cell], symbol);
            let only = self
                .walk
                .iter()
                .map(|&cell| has_it(cell))
                .find(|literal| !literal.is_false(&trail.candidates));
            if only.is_some_and(|only| only.is_true(&trail.candidates)) {
                continue;
            }
            self.because_confined(division, class, expanded, trail);
            self.reason
                .extend(self.walk.iter().map(|&cell| has_it(cell)).filter(|&literal| Some(literal) != only));
            match only {
                Some(only) => self.conclude(only, trail)?,
                None => return self.fail(trail),
            }
        }
        Ok(())
    }

    /// Adds to the reason that the region of a class lies within its walk.
    fn because_confined(&mut self, division: &Division<M>, class: usize, expanded: usize, trail: &Trail<M>) {
        if expanded < self.walk.len() {
            self.because_whole(class);
        }
        for place in 0..expanded {
            for tie in division.ties[self.walk[place]].iter().filter(|tie| tie.is_neighbour) {
                // Where the walk ran out of steps, a wall that it went round has lengthened the way.
                let is_outside = self.met[tie.other] != class;
                if tie.together.is_false(&trail.candidates) {
                    self.reason.extend((is_outside || expanded < self.walk.len()).then_some(tie.together));
                } else if is_outside {
                    self.is_barred(division, self.walk[0], tie.other, trail);
                }
            }
        }
    }

    /// Cells that are walled in make whole regions.
    pub(super) fn check_areas(&mut self, division: &Division<M>, trail: &mut Trail<M>) -> Narrowed {
        self.met.fill(NONE);
        for root in 0..self.met.len() {
            if self.met[root] != NONE {
                continue;
            }
            self.walk.clear();
            self.walk.push(root);
            self.met[root] = root;
            let mut next = 0;
            while let Some(&cell) = self.walk.get(next) {
                next += 1;
                for tie in division.ties[cell].iter().filter(|tie| tie.is_neighbour) {
                    if self.met[tie.other] == NONE && !tie.together.is_false(&trail.candidates) {
                        self.met[tie.other] = root;
                        self.walk.push(tie.other);
                    }
                }
            }
            if !self.walk.len().is_multiple_of(division.size) {
                let ties = self.walk.iter().flat_map(|&cell| &division.ties[cell]);
                let walls = ties.filter(|tie| tie.is_neighbour && self.met[tie.other] != root);
                self.reason.extend(walls.map(|tie| tie.together));
                return self.fail(trail);
            }
        }
        Ok(())
    }
}
