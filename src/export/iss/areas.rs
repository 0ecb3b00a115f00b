//! Says that cells are connected. ISS's `ConnectedValues` is on a whole group of cells, and its area cannot be empty.

use super::forms::{Sayer, symbol};
use super::keys;
use super::plan::Plan;
use crate::board::{Board, Cell, Lattice, SymbolSet};
use crate::constraint::{Connected, Primitive, Scratch, Supports, Variable};
use crate::problem::{Constraint, Problem};

/// Whether the problem and the puzzle plainly put some cell in the area.
pub fn is_never_empty(problem: &Problem, puzzle: &Board, area: &Connected, cells: &[Cell]) -> bool {
    let mut outside = problem.candidates().to_vec();
    for (&cell, inside) in cells.iter().zip(&area.inside) {
        outside[cell.index()] &=
            !inside & puzzle.symbol(cell).map_or(puzzle.marks_of(cell), |symbol| 1 << symbol);
    }
    let sets = |variables: &[Variable]| {
        variables.iter().map(|variable| outside[variable.index()]).collect::<Vec<_>>()
    };
    let lacks_a_symbol = |house: &[Variable]| {
        sets(house).into_iter().fold(0, |all, set| all | set) != problem.domain(house[0]).all()
    };
    let fails = |Constraint { scope, form, .. }: &Constraint| {
        form.narrow(&mut Supports { sets: sets(scope), required: None }, &mut Scratch::default()).is_err()
    };
    outside.contains(&0) || problem.houses().any(lacks_a_symbol) || problem.non_unary().iter().any(fails)
}

/// `None` if ISS cannot hold it.
pub fn items(plan: &mut Plan, area: &Connected, cells: &[Cell], is_never_empty: bool) -> Option<Vec<String>> {
    let (sheet, _) = plan.spot(cells[0]);
    let is_on_one_sheet = cells.iter().all(|&cell| plan.spot(cell).0 == sheet);
    if !is_on_one_sheet
        || plan.sheets[sheet].columns.is_none()
        || plan.model.layout.lattice != Lattice::Square
    {
        return None;
    }
    let is_uniform =
        cells.len() == plan.sheets[sheet].count && area.inside.iter().all(|&set| set == area.inside[0]);
    if is_never_empty && is_uniform && area.inside[0] != 0 {
        let numbers = plan.listed(cells[0], area.inside[0]);
        return Some(vec![format!(".ConnectedValues~{}~{numbers}", plan.sheets[sheet].prefix)]);
    }
    marked(plan, &area.inside, cells)
}

/// A further group of cells marks the area or, if that is empty, its first cell. So the marks add no solutions.
fn marked(plan: &mut Plan, inside: &[SymbolSet], cells: &[Cell]) -> Option<Vec<String>> {
    let marks = plan.add_like(plan.spot(cells[0]).0, "area")?;
    let (off, on) = (*plan.range.start(), plan.range.start() + 1);
    let sayer = Sayer { plan, name: "area" };
    let numbers: Vec<Vec<i64>> = cells.iter().map(|&cell| plan.numbers(cell)).collect();
    let is_inside = |place: usize, number| Some(inside[place] >> symbol(&numbers[place], number)? & 1 == 1);
    let mark_for = |is_on| if is_on { on } else { off };
    let mark_of = |cell| marks.id(plan.spot(cell).1);

    let mut items = vec![marks.declaration()?, format!(".ConnectedValues~{}~{on}", marks.prefix)];
    let others = (0..marks.count).filter(|&place| cells.iter().all(|&cell| plan.spot(cell).1 != place));
    items.extend(others.map(|place| format!(".~{}_{off}", marks.id(place))));
    for (place, &cell) in cells.iter().enumerate().skip(1) {
        let key =
            keys::relation(&plan.range, |number, mark| is_inside(place, number).map(mark_for) == Some(mark));
        items.push(sayer.keyed("Pair", &key, &format!("{}~{}", plan.id(cell), mark_of(cell))));
    }
    // It reads the cells and then the first mark, and knows whether the first cell is inside, and whether any is.
    let step = |(place, first, any): (usize, bool, bool), number| match place.cmp(&cells.len()) {
        std::cmp::Ordering::Less => {
            is_inside(place, number).map(|is_in| (place + 1, first || place == 0 && is_in, any || is_in))
        }
        std::cmp::Ordering::Equal => (number == mark_for(first || !any)).then_some((place + 1, false, false)),
        std::cmp::Ordering::Greater => None,
    };
    let key = keys::automaton(&plan.range, (0, false, false), step, |(place, ..)| place > cells.len())?;
    items.push(sayer.keyed("NFA", &key, &format!("{}~{}", plan.ids(cells), mark_of(cells[0]))));
    Some(items)
}
