//! Where to guess: in the variable that has had the most part in recent failures, for each of its candidates.

use super::literal::Literal;
use super::trail::Trail;
use crate::constraint::Mask;

/// On a huge board, a guess is chosen among this many variables from the first open one.
const WINDOW: usize = 4096;
/// Each failure counts for this much more than the one before. From 1.01 to 1.1, no benchmark tells.
const GROWTH: f32 = 1.06;
/// Activities are scaled down before they overflow.
const HIGHEST_ACTIVITY: f32 = 1e20;

#[derive(Default)]
pub struct Order {
    /// Sums and products of floats are the same on every CPU.
    activities: Vec<f32>,
    increment: f32,
    /// For each level, a variable before which none was open.
    first_open: Vec<usize>,
}

impl Order {
    /// Each variable starts with the activity of its place in the list.
    pub fn reset(&mut self, activities: impl Iterator<Item = f32>) {
        self.activities.clear();
        self.activities.extend(activities);
        self.activities.push(0.0);
        self.increment = 1.0;
        self.first_open.clear();
    }

    #[inline(always)]
    pub fn bump(&mut self, variable: u32) {
        self.activities[variable as usize] += self.increment;
    }

    /// Makes the failures so far count for less than those to come.
    pub fn age(&mut self) {
        self.increment *= GROWTH;
        if self.increment > HIGHEST_ACTIVITY {
            // An activity that fell to 0 would no longer prefer few candidates.
            self.activities
                .iter_mut()
                .for_each(|activity| *activity = *activity / HIGHEST_ACTIVITY + HIGHEST_ACTIVITY.recip());
            self.increment /= HIGHEST_ACTIVITY;
        }
    }

    /// The guess, and the steps that it took to choose. `None` if no variable is open.
    pub fn choose<M: Mask>(&mut self, trail: &Trail<M>) -> Option<(Literal<M>, usize)> {
        self.first_open.truncate(trail.level() as usize);
        let from = self.first_open.last().copied().unwrap_or(0);
        let first = from + trail.candidates[from..].iter().position(|candidates| candidates.is_open())?;
        self.first_open.push(first);
        let window = first..trail.candidates.len().min(first + WINDOW);
        let (mut best, mut best_activity, mut best_size) = (first, 0.0, 1.0);
        for variable in window.clone() {
            let (candidates, activity) = (trail.candidates[variable], self.activities[variable]);
            // No variable has fewer than two candidates, which spares most the count.
            if activity * best_size > best_activity * 2.0 && candidates.is_open() {
                let size = candidates.len() as f32;
                if activity * best_size > best_activity * size {
                    (best, best_activity, best_size) = (variable, activity, size);
                }
            }
        }
        let candidates = trail.candidates[best];
        // Going back to a variable's last symbol rebuilds what a restart or a jump has undone.
        let phase = trail.phases[best] & candidates;
        let symbols = if phase.any() { phase } else { M::only(candidates.first()) };
        Some((Literal::new(best as u32, symbols), window.len()))
    }
}
