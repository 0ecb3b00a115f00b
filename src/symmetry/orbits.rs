//! Sets of things that symmetries move onto each other.

/// A partition of the numbers below a bound, as a union-find forest.
pub struct Orbits {
    parents: Vec<u32>,
}

impl Orbits {
    /// With each number alone.
    pub fn new(bound: usize) -> Self {
        Self { parents: (0..bound as u32).collect() }
    }

    /// The least member of the number's orbit.
    pub fn first(&mut self, mut number: u32) -> u32 {
        while self.parents[number as usize] != number {
            let grandparent = self.parents[self.parents[number as usize] as usize];
            self.parents[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.first(one), self.first(other));
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
