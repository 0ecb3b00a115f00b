//! Checks that what a rule says fits the cells, the parts and the clue that it has.

use super::cells;
use crate::board::{Cell, first_repeated};
use crate::error::InputError;
use crate::model::data::Model;
use crate::model::expr::{Expr, List, Op, Term, Var};
use crate::model::parts::Rule;
use crate::spec::PartsSpec;

/// The cure for a negative form that is in the wrong place, or none.
pub const EVERY_PAIR: &str = "place it with `every`, as in `{kind: no-xv, every: orthogonal}`";

fn letter(number: usize) -> char {
    char::from(b'a' + number as u8)
}

pub fn check(model: &Model, rule: &Rule) -> Result<(), InputError> {
    let (condition, kind) = (&rule.condition, rule.condition.name());
    if let Some(length) = condition.length.filter(|&length| length != rule.cells.len() as i64) {
        let cause = format!("the {kind} has {} cell(s), but needs {length}", rule.cells.len());
        let cure = if condition.unless.is_empty() { "change its cells" } else { EVERY_PAIR };
        return Err(InputError::new(cause, cure));
    }
    let parts = rule.parts.as_ref().map_or(1, |_| rule.items());
    let is_unlike = |place: usize| rule.item(place).len() != rule.item(0).len();
    if condition.parts == Some(PartsSpec::Alike) && (1..parts).any(is_unlike) {
        return Err(InputError::new(
            format!("the parts of the {kind} differ in length"),
            "give each as many cells",
        ));
    } else if let Some(PartsSpec::Exactly(needed)) = condition.parts
        && needed != parts as i64
    {
        let cause = format!("the {kind} has {parts} part(s), but needs {needed}");
        return Err(InputError::new(cause, "separate its parts with `|`, as in `r1c1 r1c2 | r2c1 r2c2`"));
    }
    check_letters(rule)?;
    check_parts(rule)?;
    check_clue(model, rule)?;
    check_area(model, rule)?;
    if condition.distinct { check_distinct(model, rule) } else { Ok(()) }
}

fn check_letters(rule: &Rule) -> Result<(), InputError> {
    let (logic, items) = (&rule.condition.logic, rule.items());
    let steps = logic.totals.iter().map(|total| ("step", &total.step));
    for (key, expression) in logic.holds.iter().map(|holds| ("holds", holds)).chain(steps) {
        let letters = expression.letters();
        if letters > items {
            let noun = if rule.parts.is_some() { "part" } else { "cell" };
            let (kind, last) = (rule.condition.name(), letter(letters - 1));
            let cause = format!("`{key}` uses `{last}`, but the {kind} has only {items} {noun}(s)");
            return Err(InputError::new(
                cause,
                format!("`a` is the first {noun}, `b` the second, and so on"),
            ));
        }
    }
    Ok(())
}

/// A letter in a function must be a part, and one that stands alone must be one cell.
fn check_parts(rule: &Rule) -> Result<(), InputError> {
    let (logic, kind) = (&rule.condition.logic, rule.condition.name());
    if rule.parts.is_none() {
        let is_part = |list| matches!(list, List::Letter(_));
        let wants_parts = logic.expressions().any(|expression| expression.reads_values_of(is_part));
        if wants_parts || logic.pattern.as_ref().is_some_and(|pattern| pattern.reads_boundaries()) {
            let cure = "separate them with `|`, as in `r1c1 r1c2 | r2c1 r2c2`, or derive them with `split`";
            return Err(InputError::new(format!("the {kind} reads its cells in parts, but has none"), cure));
        }
        return Ok(());
    }
    let items = rule.items();
    let check = |expression: &Expr, var: Var, places: std::ops::Range<usize>| {
        let name = if let Var::Letter(number) = var { letter(number) } else { 'x' };
        let mut sizes = places.map(|place| rule.item(place).len());
        match sizes.find(|&size| size != 1).filter(|_| expression.mentions(var)) {
            Some(size) => Err(InputError::new(
                format!("in the {kind}, `{name}` stands for a part of {size} cells, and so has no one value"),
                format!("make that part one cell, or write a function such as `sum({name})`"),
            )),
            None => Ok(()),
        }
    };
    // How many places a run of letters can start at.
    let along = logic.along.iter().map(|along| (along, (items + 1).saturating_sub(along.letters())));
    let pairs = logic.pairs.iter().map(|pairs| (pairs, items - 1));
    let fixed =
        logic.holds.iter().chain(logic.totals.iter().map(|total| &total.step)).map(|whole| (whole, 1));
    for (expression, starts) in along.chain(pairs).chain(fixed) {
        for number in 0..expression.letters() {
            check(expression, Var::Letter(number), number..number + starts)?;
        }
    }
    logic.totals.iter().try_for_each(|total| check(&total.step, Var::X, 0..items))
}

/// People write a quadruple's digits as one number.
fn check_clue(model: &Model, rule: &Rule) -> Result<(), InputError> {
    let lists_clue = rule.condition.logic.lists_clue();
    let is_run_together =
        |clue: &i64| lists_clue && *clue > 9 && !model.values_at(rule.cells[0]).contains(clue);
    let Some(clue) = rule.number().filter(is_run_together) else { return Ok(()) };
    let cause =
        format!("the clue of the {} is a list, and {clue} is no symbol's value", rule.condition.name());
    Err(InputError::new(cause, "write it like `clue: [1, 4, 7]`"))
}

fn check_area(model: &Model, rule: &Rule) -> Result<(), InputError> {
    let Some(picks) = &rule.condition.logic.connects else { return Ok(()) };
    let (layout, first) = (&model.layout, rule.cells[0]);
    if rule.read().iter().any(|&cell| layout.layer_of(cell) != layout.layer_of(first)) {
        return Err(InputError::new(
            "cells of different layers are never connected",
            "keep `where` to one layer",
        ));
    }
    let is_not_zero = [Term::Var(Var::X), Term::Number(0), Term::Binary(Op::Unequal, 0, 1)];
    if picks.terms == is_not_zero && !model.values_at(first).contains(&0) {
        let cure = "say which cells are meant, as in `where: x == 2`, or give the layer `symbols: 0-1`";
        return Err(InputError::new("no symbol has the value 0, so every cell would be in the area", cure));
    }
    Ok(())
}

fn check_distinct(model: &Model, rule: &Rule) -> Result<(), InputError> {
    let (cells, kind) = (&rule.cells, rule.condition.name());
    let (size, symbols) = (cells.len(), model.values_at(cells[0]).len());
    check_alike(model, cells)?;
    if size > symbols {
        let cause = format!("the {kind} has {size} distinct cells, but there are only {symbols} symbols");
        return Err(InputError::new(cause, "shorten it, or allow repeats with `distinct: false`"));
    }
    first_repeated(cells).map_or(Ok(()), |cell| Err(cells::repeated(&model.layout, cell)))
}

/// Symbols can be kept from repeating only among cells in which they have the same values.
pub fn check_alike(model: &Model, cells: &[Cell]) -> Result<(), InputError> {
    let differs = |&&cell: &&Cell| model.values_at(cell) != model.values_at(cells[0]);
    let Some(&other) = cells.iter().filter(|_| !model.layers.is_empty()).find(differs) else { return Ok(()) };
    let [first, other] = [cells[0], other].map(|cell| model.layout.describe(cell));
    let cause = format!("{first} and {other} do not have the same values, so they cannot share a group");
    Err(InputError::new(cause, "write a rule with `pairs: a != b`"))
}
