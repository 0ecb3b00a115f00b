//! Auxiliary variables for numbers.

use std::sync::Arc;

use super::store::{Gate, Gates, MOST_SYMBOLS};
use super::view::{View, span};
use crate::board::{SymbolSet, all_symbols};
use crate::constraint::{Automaton, Form, Regular, Span};

/// An operation is a table of its operands' symbols if they have no more combinations than this.
const MOST_COMBINATIONS: usize = 20_000;

impl Gates<'_> {
    /// A total as one view. `None` if it has too many values.
    pub(super) fn value(&mut self, total: &[View]) -> Option<View> {
        match total {
            [only] => return Some(only.clone()),
            [_, _] => return self.function(total, |two| two[0] + two[1]),
            _ => {}
        }
        let Span { low, high } = span(total);
        self.shared(Gate::Value(total.to_vec()), |gates| {
            let symbols = usize::try_from(high - low + 1).ok().filter(|&symbols| symbols <= MOST_SYMBOLS)?;
            let view = View { variable: gates.add_variable(symbols), values: (low..=high).collect() };
            gates.add_sum(None, &[total, &[view.map(|value| -value)]].concat(), Span::only(0));
            Some(view)
        })
    }

    /// Any function of a few views, as the list of its cases. `None` if they or its values are too many.
    pub(super) fn function(&mut self, operands: &[View], apply: impl Fn(&[i64]) -> i64) -> Option<View> {
        let mut variables: Vec<u32> = operands.iter().map(|operand| operand.variable).collect();
        variables.retain(|&variable| variable != self.unit);
        variables.sort_unstable();
        variables.dedup();
        let mut sizes: Vec<usize> = variables.iter().map(|&variable| self.sizes[variable as usize]).collect();
        let cases = Some(sizes.iter().product::<usize>()).filter(|&cases| cases <= MOST_COMBINATIONS)?;
        self.cases += cases;
        // A case is a number with a digit for each variable, the first the highest.
        let stride = |operand: &View| -> usize {
            let later = variables.iter().zip(&sizes).filter(|&(&variable, _)| variable > operand.variable);
            later.map(|(_, size)| size).product()
        };
        let strides: Vec<usize> = operands.iter().map(stride).collect();
        let mut values = vec![0; operands.len()];
        let result = |case: usize| {
            for ((value, operand), stride) in values.iter_mut().zip(operands).zip(&strides) {
                *value = operand.values[case / stride % operand.values.len()];
            }
            apply(&values)
        };
        let results: Vec<i64> = (0..cases).map(result).collect();
        if variables.len() < 2 {
            return Some(View {
                variable: variables.first().copied().unwrap_or(self.unit),
                values: results.into(),
            });
        }
        self.shared(Gate::Function(variables.clone(), results.clone()), |gates| {
            let view = gates.add_result(results.clone())?;
            let symbols = results.iter().map(|result| view.values.partition_point(|value| value < result));
            variables.push(view.variable);
            sizes.push(view.values.len());
            let form =
                gates.functions.entry((sizes, symbols.collect())).or_insert_with_key(cases_as_automaton);
            gates.parts.add(None, variables, Arc::clone(form));
            Some(view)
        })
    }

    /// A new variable with a symbol for each of some values. `None` if they are too many.
    fn add_result(&mut self, mut values: Vec<i64>) -> Option<View> {
        values.sort_unstable();
        values.dedup();
        (values.len() <= MOST_SYMBOLS)
            .then(|| View { variable: self.add_variable(values.len()), values: values.into() })
    }

    /// The first operand is the index, and the others are the options.
    pub(super) fn pick(&mut self, operands: &[View]) -> Option<View> {
        let (index, options) = operands.split_first()?;
        let nearest = |index: i64| index.clamp(0, options.len() as i64 - 1) as usize;
        if options.len() == 2
            && let Some(view) = self.function(operands, |three| three[1 + nearest(three[0])])
        {
            return Some(view);
        }
        let result =
            self.add_result(options.iter().flat_map(|option| option.values.iter().copied()).collect())?;
        for (number, option) in options.iter().enumerate() {
            let variables = [option.variable, result.variable];
            let table = self.table(variables, |own, symbol| option.values[own] == result.values[symbol]);
            self.parts.add(Some(index.literal(|index| nearest(index) == number)), variables.to_vec(), table);
        }
        Some(result)
    }
}

/// For operands and a result with so many symbols, and the result's symbol in each case.
fn cases_as_automaton((sizes, results): &(Vec<usize>, Vec<usize>)) -> Arc<Form> {
    let candidates: Vec<SymbolSet> = sizes.iter().map(|&size| all_symbols(size)).collect();
    // The state is the case so far, and once that is whole, its result.
    let step = |place: usize, state: usize, symbol: usize| match sizes.len() - place {
        1 => (state == symbol).then_some(0),
        2 => Some(results[state * sizes[place] + symbol]),
        _ => Some(state * sizes[place] + symbol),
    };
    let symbols = sizes.iter().copied().max().unwrap_or(1);
    let automaton =
        Automaton::explore(symbols, &candidates, usize::MAX, 0, step).expect("the room is endless");
    Arc::new(Form::Regular(Regular::new(automaton.minimised())))
}
