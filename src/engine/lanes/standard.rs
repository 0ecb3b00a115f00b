//! Finds the 9x9's standard houses among a problem's groups.

use super::triads::CELLS;
use crate::constraint::Variable;
use crate::problem::{Group, Problem};

/// The 27 houses, as sets of places in the standard grid.
fn standard_houses() -> impl Iterator<Item = u128> {
    let set = |place: &dyn Fn(usize) -> usize| (0..9).fold(0, |set, index| set | 1 << place(index));
    (0..9).flat_map(move |n| {
        [set(&|i| 9 * n + i), set(&|i| 9 * i + n), set(&|i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3)]
    })
}

fn as_set(cells: &[Variable], places: impl Fn(usize) -> usize) -> u128 {
    cells.iter().fold(0, |set, cell| set | 1 << places(cell.index()))
}

/// The problem's other groups, if its first cells have all the standard houses in their standard places.
pub fn groups_besides_standard(problem: &Problem) -> Option<Vec<&Group>> {
    if problem.domains().get(..CELLS)?.iter().any(|domain| domain.len() != 9) {
        return None;
    }
    let standard: Vec<u128> = standard_houses().collect();
    // A group that reaches past those cells is no standard house.
    let as_set = |group: &Group| match group.variables.iter().all(|cell| cell.index() < CELLS) {
        true => as_set(&group.variables, |cell| cell),
        false => 0,
    };
    let sets: Vec<u128> = problem.groups().iter().map(as_set).collect();
    let others = problem.groups().iter().zip(&sets).filter(|(_, set)| !standard.contains(set));
    standard.iter().all(|house| sets.contains(house)).then(|| others.map(|(group, _)| group).collect())
}

/// Each cell's place in the standard grid, if the problem is the classic one in any disguise.
pub fn recognise(problem: &Problem) -> Option<Vec<Variable>> {
    if problem.variables() != CELLS || problem.symbols() != 9 || !problem.has_only_groups() {
        return None;
    }
    let houses: Vec<u128> = problem.houses().map(|house| as_set(house, |cell| cell)).collect();
    // A box shares a triad with six houses, and a line with three: its band's boxes, which name the band.
    let crossing =
        |house: u128| houses.iter().copied().filter(move |other| (house & other).count_ones() == 3);
    let mut lines: Vec<u128> = houses.iter().copied().filter(|&house| crossing(house).count() == 3).collect();
    lines.sort_by_key(|&line| (crossing(line).fold(0, |band, other| band | other), line));
    let first = *lines.first()?;
    let (rows, columns): (Vec<u128>, Vec<u128>) =
        lines.into_iter().partition(|&line| line == first || line & first == 0);
    let find = |lines: &[u128], cell: usize| lines.iter().take(9).position(|line| line >> cell & 1 == 1);
    let places: Vec<usize> =
        (0..CELLS).map(|cell| Some(9 * find(&rows, cell)? + find(&columns, cell)?)).collect::<Option<_>>()?;
    // All of that was a guess; this is the proof.
    let groups: Vec<u128> =
        problem.groups().iter().map(|group| as_set(&group.variables, |cell| places[cell])).collect();
    let standard: Vec<u128> = standard_houses().collect();
    let same = standard.iter().all(|house| groups.contains(house))
        && groups.iter().all(|group| standard.iter().any(|house| group & !house == 0));
    same.then(|| places.into_iter().map(Variable::new).collect())
}
