//! Auxiliary variables for how often a symbol comes. They know the groups, and that the counts of all symbols add up.

use super::store::{Gates, MOST_SYMBOLS};
use super::view::{Total, View};
use crate::constraint::{Span, Variable};
use crate::engine::learner::literal::Literal;

/// A symbol's count in fewer variables is left as a sum.
const FEWEST_COUNTED: usize = 4;

/// The one symbol of three or more whose value is not that of all the others.
fn odd_one_out(values: &[i64]) -> Option<usize> {
    let [first, second, third, ..] = *values else { return None };
    let usual = if first == second { first } else { third };
    let mut odd = (0..values.len()).filter(|&symbol| values[symbol] != usual);
    odd.next().filter(|_| odd.next().is_none())
}

impl Gates<'_> {
    /// The total in terms of how often one symbol comes in some of the problem's variables, if that is all that it says.
    pub(super) fn as_counts(&mut self, total: &[View]) -> Option<Total> {
        let symbol = odd_one_out(&total.get(FEWEST_COUNTED - 1)?.values)?;
        let mut weighted = Vec::new();
        let mut constant = 0;
        for View { variable, values } in total {
            let is_own = (*variable as usize) < self.problem.variables();
            let others =
                values[usize::from(odd_one_out(values).filter(|&own| is_own && own == symbol)? == 0)];
            weighted.push((values[symbol] - others, *variable));
            constant += others;
        }
        weighted.sort_unstable();
        let sets: Vec<&[(i64, u32)]> = weighted.chunk_by(|a, b| a.0 == b.0).collect();
        if sets.len() > 2 || sets.iter().any(|set| set.len() >= MOST_SYMBOLS) {
            return None;
        }
        let count =
            |set: &&[(i64, u32)]| (set[0].0, [self.count(set.iter().map(|one| one.1).collect(), symbol)]);
        let counts: Vec<(i64, [View; 1])> = sets.iter().map(count).collect();
        self.sum(constant, counts.iter().map(|(weight, count)| (*weight, &count[..])))
    }

    /// How many of some rising variables hold a symbol. Those that share a group can hold it only once.
    fn count(&mut self, variables: Vec<u32>, symbol: usize) -> View {
        if let Some(count) = self.counts.get(&variables).and_then(|counts| counts.get(&symbol)) {
            return count.clone();
        }
        let holds = |variable: &Variable| Literal::new(variable.index() as u32, 1 << symbol);
        let problem = self.problem;
        let mut terms = Vec::new();
        for part in problem
            .split_by_groups(variables.iter().map(|&variable| Variable::new(variable as usize)).collect())
        {
            let is_there =
                if let [only] = &part[..] { holds(only) } else { self.any(part.iter().map(holds).collect()) };
            let groups = problem.groups_of(part[0]).iter().map(|&group| &problem.groups()[group as usize]);
            for group in
                groups.filter(|group| part.len() > 1 && part.iter().all(|own| group.variables.contains(own)))
            {
                let elsewhere = group.variables.iter().filter(|other| !part.contains(other)).map(holds);
                elsewhere
                    .clone()
                    .for_each(|other| self.parts.add_clause([other.negated(), is_there.negated()]));
                if group.is_house {
                    self.parts.add_clause(elsewhere.chain([is_there]));
                }
            }
            terms.push(self.view(is_there));
        }
        let count =
            View { variable: self.add_variable(terms.len() + 1), values: (0..=terms.len() as i64).collect() };
        terms.push(count.map(|value| -value));
        self.add_sum(None, &terms, Span::only(0));
        self.counts.entry(variables).or_default().insert(symbol, count.clone());
        count
    }

    /// Where most symbols are counted in some variables, adds that the counts of all come to one for each variable.
    pub fn add_up_counts(&mut self) {
        for place in 0..self.counts.len() {
            let Some((variables, counts)) = self.counts.get_index(place) else { continue };
            let symbols = variables.iter().map(|&variable| self.sizes[variable as usize]).max().unwrap_or(0);
            if 2 * counts.len() > symbols
                && variables.iter().all(|&variable| self.sizes[variable as usize] == symbols)
            {
                let variables = variables.clone();
                let all: Total = (0..symbols).map(|symbol| self.count(variables.clone(), symbol)).collect();
                self.add_sum(None, &all, Span::only(variables.len() as i64));
            }
        }
    }
}
