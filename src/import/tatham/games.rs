//! Reads each game's description of a puzzle.

use super::runs::{self, damaged, take_number};
use crate::error::{InputError, quote};
use crate::import::cells::{self, Position};
use crate::import::houses;
use crate::limits;
use crate::spec::{ConditionSpec, GroupSpec, RuleSpec, Shape, Spec};

/// The kind of cage for each of Keen's letters.
const OPERATIONS: [(char, &str); 4] =
    [('a', "sum"), ('m', "product"), ('s', "difference"), ('d', "quotient")];

/// The step to the neighbour that each of Unequal's letters points at.
const DIRECTIONS: [(char, (isize, isize)); 4] =
    [('U', (-1, 0)), ('R', (0, 1)), ('D', (1, 0)), ('L', (0, -1))];

fn latin_square(name: &str, rules: &str, size: usize) -> Result<Spec, InputError> {
    if size > limits::SYMBOLS {
        return Err(InputError::limit("symbols", limits::SYMBOLS, "use a smaller grid"));
    } else if size == 0 {
        return Err(damaged("the game ID's grid has no cells"));
    }
    let mut spec = houses::latin_square(size).description(rules);
    spec.name = name.to_owned();
    Ok(spec)
}

fn with_givens(spec: Spec, size: usize, givens: Vec<(Position, usize)>) -> Result<Spec, InputError> {
    givens.into_iter().try_fold(spec, |spec, (cell, digit)| {
        if !(1..=size).contains(&digit) {
            return Err(damaged(format!(
                "{} holds {digit}, but the digits are 1 to {size}",
                cells::name(cell)
            )));
        }
        Ok(spec.given([cell], digit.to_string()))
    })
}

fn clued(kind: &str, clue: usize, positions: &[Position]) -> Result<RuleSpec, InputError> {
    let clue = i64::try_from(clue).map_err(|_| damaged("a clue in the game ID is too large"))?;
    Ok(ConditionSpec::of_kind(kind).clue(clue).on(cells::list(positions)))
}

/// The parameters are `3x3` or `9j`, perhaps with `x` and `k`, and with letters for symmetry and difficulty.
pub fn solo(mut parameters: &str, description: &str) -> Result<Spec, InputError> {
    let rows = take_number(&mut parameters).unwrap_or(0);
    let second = parameters.strip_prefix('x').and_then(|mut rest| Some((take_number(&mut rest)?, rest)));
    let flags = second.map_or(parameters, |(_, rest)| rest);
    let columns = second.map_or(if flags.contains('j') { 1 } else { rows }, |(columns, _)| columns);
    let (is_jigsaw, is_killer) = (flags.contains('j') || columns == 1, flags.contains('k'));
    let size = rows.saturating_mul(columns);

    let mut spec = latin_square("Solo", "Each row, column and block holds every digit once.", size)?;
    let wanted = 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer);
    let parts: Vec<&str> = description.split(',').collect();
    if parts.len() != wanted {
        return Err(damaged(format!(
            "the game ID has {} part(s) after `:`, but needs {wanted}",
            parts.len()
        )));
    }
    spec = spec.groups([if is_jigsaw { jigsaw(parts[1], size)? } else { GroupSpec::boxes(rows, columns) }]);
    if flags.contains('x') {
        spec = spec.groups([GroupSpec::Diagonals]);
        spec.description += " So do both main diagonals.";
    }
    if is_killer {
        spec = killer_cages(parts[wanted - 2], parts[wanted - 1], size)?.into_iter().fold(spec, Spec::rule);
    }
    with_givens(spec, size, runs::numbers(parts[0], size)?)
}

fn jigsaw(walls: &str, size: usize) -> Result<GroupSpec, InputError> {
    let mut labels = vec![None; size * size];
    for (label, block) in runs::areas(walls, size)?.iter().enumerate() {
        if block.len() != size {
            let first = cells::name(block[0]);
            return Err(damaged(format!(
                "the block at {first} has {} cell(s), but needs {size}",
                block.len()
            )));
        }
        block.iter().for_each(|(row, column)| labels[row * size + column] = Some(label));
    }
    Ok(houses::regions(size, &labels))
}

fn killer_cages(walls: &str, sums: &str, size: usize) -> Result<Vec<RuleSpec>, InputError> {
    let sums = runs::numbers(sums, size)?;
    let sum_in =
        |cell: &Position| sums.binary_search_by_key(cell, |&(cell, _)| cell).ok().map(|place| sums[place].1);
    let rule = |cage: &Vec<Position>| match cage.iter().filter_map(sum_in).collect::<Vec<_>>()[..] {
        [sum] => clued("cage", sum, cage),
        _ => Err(damaged(format!("the cage at {} needs exactly one sum", cells::name(cage[0])))),
    };
    runs::areas(walls, size)?.iter().map(rule).collect()
}

/// The walls, and then an operation and a clue for each cage.
pub fn keen(mut parameters: &str, description: &str) -> Result<Spec, InputError> {
    let size = take_number(&mut parameters).unwrap_or(0);
    let rules = "A Latin square in which each cage gives its clue under the operation shown.";
    let mut spec = latin_square("Keen", rules, size)?;
    let (walls, mut clues) = description.split_once(',').unwrap_or((description, ""));
    for cage in runs::areas(walls, size)? {
        let no_clue = || damaged(format!("the cage at {} has no clue", cells::name(cage[0])));
        let operation =
            OPERATIONS.iter().find_map(|&(letter, kind)| Some((kind, clues.strip_prefix(letter)?)));
        let (kind, mut rest) = operation.ok_or_else(no_clue)?;
        spec = spec.rule(clued(kind, take_number(&mut rest).ok_or_else(no_clue)?, &cage)?);
        clues = rest;
    }
    if !clues.is_empty() {
        return Err(damaged(format!("the game ID has {} left over after its last cage", quote(clues))));
    }
    Ok(spec)
}

/// The clues above, below, left and right of the grid, and then any givens.
pub fn towers(mut parameters: &str, description: &str) -> Result<Spec, InputError> {
    let size = take_number(&mut parameters).unwrap_or(0);
    let rules = "A Latin square of heights, in which each clue counts the towers seen from its side.";
    let mut spec = latin_square("Towers", rules, size)?;
    let (clues, givens) = description.split_once(',').unzip();
    let clues: Vec<&str> = clues.unwrap_or(description).split('/').collect();
    if clues.len() != 4 * size {
        return Err(damaged(format!(
            "the game ID has {} places for clues, but needs {}",
            clues.len(),
            4 * size
        )));
    }
    for (place, clue) in clues.iter().enumerate().filter(|(_, clue)| !clue.is_empty()) {
        let seen = clue.parse().ok().filter(|seen| (1..=size).contains(seen));
        let seen =
            seen.ok_or_else(|| damaged(format!("the clue {} is not from 1 to {size}", quote(clue))))?;
        let (side, line) = (place / size, place % size);
        let cell =
            |depth| [(depth, line), (size - 1 - depth, line), (line, depth), (line, size - 1 - depth)][side];
        spec = spec.rule(clued("skyscraper", seen, &(0..size).map(cell).collect::<Vec<_>>())?);
    }
    with_givens(spec, size, givens.map_or(Ok(Vec::new()), |givens| runs::numbers(givens, size))?)
}

/// For each cell its digit or 0, and a letter for each neighbour that is less or, in Adjacent mode, consecutive.
pub fn unequal(mut parameters: &str, description: &str) -> Result<Spec, InputError> {
    let size = take_number(&mut parameters).unwrap_or(0);
    let is_adjacent = parameters.starts_with('a');
    let mut spec = if is_adjacent {
        latin_square(
            "Adjacent",
            "A Latin square in which exactly the marked neighbours are consecutive.",
            size,
        )?
    } else {
        latin_square(
            "Unequal",
            "A Latin square in which each sign points at the smaller of two cells.",
            size,
        )?
    };
    let words: Vec<&str> = description.strip_suffix(',').unwrap_or(description).split(',').collect();
    if words.len() != size * size {
        return Err(damaged(format!(
            "the game ID has {} cells, but its grid has {}",
            words.len(),
            size * size
        )));
    }
    let (mut givens, mut pairs) = (Vec::new(), Vec::new());
    for (place, word) in words.into_iter().enumerate() {
        let (cell, mut letters) = ((place / size, place % size), word);
        let unreadable = || damaged(format!("{} cannot stand in {}", quote(word), cells::name(cell)));
        let digit = take_number(&mut letters).ok_or_else(unreadable)?;
        givens.extend((digit > 0).then_some((cell, digit)));
        for letter in letters.chars() {
            pairs.push([cell, neighbour(cell, letter, size).ok_or_else(unreadable)?]);
        }
    }
    // In Adjacent mode, both cells of a pair have a letter for it.
    if is_adjacent {
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    }
    pairs.sort_unstable();
    pairs.dedup();
    let kind = if is_adjacent { "white-dot" } else { "greater" };
    spec = pairs.into_iter().fold(spec, |spec, pair| spec.rule(ConditionSpec::of_kind(kind).on(pair)));
    if is_adjacent {
        spec = spec.rule(ConditionSpec::of_kind("no-white-dot").on_every(Shape::Orthogonal));
    }
    with_givens(spec, size, givens)
}

fn neighbour((row, column): Position, letter: char, size: usize) -> Option<Position> {
    let (_, (down, right)) = DIRECTIONS.into_iter().find(|&(known, _)| known == letter)?;
    let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (row < size && column < size).then_some((row, column))
}
