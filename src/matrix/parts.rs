//! Splits a matrix into parts that share no item, whose counts multiply.

use super::options::{Entry, Item, Matrix};
use super::users::Users;
use crate::meter::{Stop, Watch};

impl Matrix {
    /// The independent parts, or `None` if there is just one.
    pub fn parts_within(&self, watch: &Watch) -> Result<Option<Vec<Matrix>>, Stop> {
        let users = Users::new(self, watch)?;
        // For each item that has been reached, its number in its part.
        let mut homes: Vec<Option<Item>> = vec![None; self.items()];
        let mut seen = vec![false; self.options().len()];
        let mut parts = Vec::new();
        for first in 0..self.primary {
            if homes[first].is_some() {
                continue;
            }
            let (mut items, mut options, mut next) = (vec![first], Vec::new(), 0);
            homes[first] = Some(Item(0));
            while let Some(&item) = items.get(next) {
                next += 1;
                watch.spend(1 + users[item].len())?;
                for &(option, _) in
                    users[item].iter().filter(|user| !std::mem::replace(&mut seen[user.0 as usize], true))
                {
                    watch.spend(self.option(option).len())?;
                    options.push(option);
                    let reached = self.option(option).iter().map(|entry| entry.item.index());
                    items.extend(reached.filter(|&item| homes[item].replace(Item(0)).is_none()));
                }
            }
            let primary = items.iter().filter(|&&item| item < self.primary).count();
            if primary == self.primary {
                return Ok(None);
            }
            items.sort_unstable();
            options.sort_unstable();
            let mut part = Matrix::new(primary, items.len() - primary);
            part.set_bounds(items[..primary].iter().map(|&item| self.bounds(item)).collect());
            items.iter().zip(0..).for_each(|(&item, number)| homes[item] = Some(Item(number)));
            for option in options {
                watch.spend(self.option(option).len())?;
                part.push(
                    self.option(option)
                        .iter()
                        .filter_map(|entry| Some(Entry { item: homes[entry.item.index()]?, ..*entry })),
                );
            }
            parts.push(part);
        }
        Ok((parts.len() > 1).then_some(parts))
    }
}
