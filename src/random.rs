//! The one source of randomness. Only ChaCha's raw words are used, since `rand`'s sampling helpers may
//! change between releases, and a seed must not.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    /// Each draw of a run has its own stream, so it does not matter which thread makes it.
    pub fn new(seed: u64, draw: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(draw);
        Self(rng)
    }

    /// A number below `bound`, with a bias far too small to see.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn coin(&mut self, heads: f64) -> bool {
        f64::from(self.0.next_u32()) < heads * 2f64.powi(32)
    }

    /// `None` if there are no items.
    pub fn pick<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
