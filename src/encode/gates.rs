//! The circuits that tell whether a primitive holds.

use std::cmp::Reverse;

use super::areas;
use super::circuit::{Circuit, Signal, TooLarge, Wire};
use crate::constraint::{Automaton, Choice, DEAD, Form, Formula, Linear, Node, Span};

/// A variable's wire, and how many symbols it has.
pub type Input = (Wire, usize);

/// The circuit that a constraint on variables with so many symbols holds.
pub fn circuit(form: &Form, sizes: impl ExactSizeIterator<Item = usize>) -> Result<Circuit, TooLarge> {
    let mut circuit = Circuit::new(sizes.len());
    let inputs: Vec<Input> = (0..).zip(sizes).collect();
    match form {
        Form::Connected(area) => areas::require_connected(&mut circuit, area, &inputs)?,
        Form::Apart(apart) => areas::require_apart(&mut circuit, apart)?,
        _ => {
            let holds = test(&mut circuit, form, &inputs)?;
            circuit.require(&holds)?;
        }
    }
    Ok(circuit)
}

/// An input whose numbers are worked out from its symbols.
fn read((wire, symbols): Input, number: impl Fn(usize) -> i64) -> Signal {
    Signal { wire, numbers: (0..symbols).map(number).collect() }
}

/// 1 if the primitive holds, and else 0.
fn test(circuit: &mut Circuit, form: &Form, inputs: &[Input]) -> Result<Signal, TooLarge> {
    let symbol = |place: usize| read(inputs[place], |symbol| symbol as i64);
    match form {
        Form::Unary(unary) => Ok(read(inputs[0], |symbol| (unary.0 >> symbol & 1) as i64)),
        Form::Table(table) => {
            circuit.combine(&symbol(0), &symbol(1), |a, b| Some(table.allows(a as usize, b as usize).into()))
        }
        Form::Linear(sum) => linear(circuit, sum, inputs),
        Form::Regular(regular) => accepts(circuit, &regular.automaton, inputs),
        Form::Nondeterministic(machine) => {
            accepts(circuit, machine.largest_automaton().ok_or(TooLarge)?, inputs)
        }
        Form::Connected(area) => areas::is_connected(circuit, area, inputs),
        Form::Choice(choice) => any_of(circuit, choice, inputs),
        Form::Formula(formula) => evaluate(circuit, formula, inputs),
        Form::Apart(_) | Form::Combinations(_) | Form::Grouped(_) => {
            unreachable!("it is never an alternative")
        }
    }
}

fn accepts(circuit: &mut Circuit, automaton: &Automaton, inputs: &[Input]) -> Result<Signal, TooLarge> {
    let mut state = circuit.constant(0)?;
    for (layer, &input) in inputs.iter().enumerate() {
        let next = |state, symbol| Some(automaton.next(layer, state as u32, symbol as usize).into());
        state = circuit.combine(&state, &read(input, |symbol| symbol as i64), next)?;
    }
    Ok(mapped(state, |state| (state != i64::from(DEAD)).into()))
}

fn mapped(signal: Signal, function: impl Fn(i64) -> i64) -> Signal {
    Signal { numbers: signal.numbers.into_iter().map(function).collect(), ..signal }
}

fn linear(circuit: &mut Circuit, sum: &Linear, inputs: &[Input]) -> Result<Signal, TooLarge> {
    let terms = sum.terms.iter().zip(inputs);
    let amounts =
        terms.map(|(term, &input)| read(input, |symbol| term.weight * term.domain.values()[symbol]));
    adds_up_to(circuit, amounts.collect(), Span { low: sum.low, high: sum.high })
}

/// Adds the widest amounts first, and keeps no partial sum whose outcome is decided.
fn adds_up_to(circuit: &mut Circuit, mut amounts: Vec<Signal>, range: Span) -> Result<Signal, TooLarge> {
    const INSIDE: i64 = i64::MAX;
    const OUTSIDE: i64 = i64::MIN;
    // A signal has no numbers if an earlier step has no rows.
    let span = |amount: &Signal| {
        if amount.numbers.is_empty() { Span::only(0) } else { Span::around(amount.numbers.iter().copied()) }
    };
    amounts.sort_by_cached_key(|amount| {
        let Span { low, high } = span(amount);
        Reverse(high - low)
    });
    let mut rest = amounts.iter().map(span).fold(Span::only(0), Span::plus);
    let mut sum = circuit.constant(0)?;
    for amount in &amounts {
        let own = span(amount);
        rest = Span { low: rest.low - own.low, high: rest.high - own.high };
        let add = |sum: i64, amount: i64| match sum {
            INSIDE | OUTSIDE => Some(sum),
            _ => Some(match rest.plus(Span::only(sum + amount)).lies_in(range) {
                Some(true) => INSIDE,
                Some(false) => OUTSIDE,
                None => sum + amount,
            }),
        };
        sum = circuit.combine(&sum, amount, add)?;
    }
    Ok(mapped(sum, |sum| (sum == INSIDE).into()))
}

/// Of one signal or more.
fn fold(
    circuit: &mut Circuit,
    signals: Vec<Signal>,
    function: fn(i64, i64) -> i64,
) -> Result<Signal, TooLarge> {
    let mut signals = signals.into_iter();
    let first = signals.next().expect("there is a signal");
    signals.try_fold(first, |so_far, signal| circuit.combine(&so_far, &signal, |a, b| Some(function(a, b))))
}

fn any_of(circuit: &mut Circuit, choice: &Choice<Form>, inputs: &[Input]) -> Result<Signal, TooLarge> {
    let mut alternatives = Vec::new();
    for members in &choice.alternatives {
        let mut tests = Vec::new();
        for member in members {
            let own: Vec<Input> = member.places.iter().map(|&place| inputs[place]).collect();
            let holds = test(circuit, &member.form, &own)?;
            tests.push(circuit.tidied(holds)?);
        }
        alternatives.push(fold(circuit, tests, i64::min)?);
    }
    fold(circuit, alternatives, i64::max)
}

fn evaluate(circuit: &mut Circuit, formula: &Formula, inputs: &[Input]) -> Result<Signal, TooLarge> {
    let nodes = &formula.nodes;
    // A sum that is only compared needs no wire of its own, which might have very many values.
    let mut is_wanted = vec![false; nodes.len()];
    for operand in nodes.iter().filter(|node| !matches!(node, Node::Within { .. })).flat_map(Node::operands) {
        is_wanted[operand] = true;
    }
    is_wanted[nodes.len() - 1] = true;
    let mut signals: Vec<Signal> = Vec::new();
    for (node, is_wanted) in nodes.iter().zip(is_wanted) {
        let each = |operands: &[usize]| operands.iter().map(|&operand| signals[operand].clone()).collect();
        let amounts = |terms: &[(i64, usize)]| -> Vec<Signal> {
            terms
                .iter()
                .map(|&(weight, operand)| mapped(signals[operand].clone(), |number| weight * number))
                .collect()
        };
        let signal = match node {
            Node::Number(number) => circuit.constant(*number)?,
            Node::Leaf { place, values } => read(inputs[*place], |symbol| values[symbol]),
            Node::Sum { .. } if !is_wanted => Signal { wire: 0, numbers: Vec::new() },
            Node::Sum { constant, terms } => {
                mapped(fold(circuit, amounts(terms), |a, b| a + b)?, |sum| sum + constant)
            }
            Node::Within { operand, range, is_inside } => {
                let lies_inside = match &nodes[*operand] {
                    Node::Sum { constant, terms } => {
                        adds_up_to(circuit, amounts(terms), range.plus(Span::only(-constant)))?
                    }
                    _ => mapped(signals[*operand].clone(), |number| range.contains(number).into()),
                };
                mapped(lies_inside, |lies_inside| ((lies_inside == 1) == *is_inside).into())
            }
            Node::Min(operands) => fold(circuit, each(operands), i64::min)?,
            Node::Max(operands) => fold(circuit, each(operands), i64::max)?,
            Node::Binary(op, [a, b]) => {
                circuit.combine(&signals[*a], &signals[*b], |a, b| Some(op.apply(a, b)))?
            }
            Node::Pick { index, options } => pick(circuit, &signals[*index], &each(options))?,
        };
        signals.push(circuit.tidied(signal)?);
    }
    Ok(signals.swap_remove(nodes.len() - 1))
}

fn pick(circuit: &mut Circuit, index: &Signal, options: &[Signal]) -> Result<Signal, TooLarge> {
    let mut output = circuit.add_output();
    for (chosen, index) in index.cases() {
        for (entry, number) in Node::pickable(options, Span::only(index))[0].cases() {
            circuit.add_row([chosen, entry, output.of(number)])?;
        }
    }
    Ok(output.signal)
}
