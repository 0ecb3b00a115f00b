//! The paragraphs that ISS reads as a whole grid and not as items: givens, jigsaws, killers and pencil marks.

use std::collections::{BTreeMap, BTreeSet};

use super::bounds::{LARGEST, cell_name, digit};

/// Both forms of a killer are of a classic grid.
const KILLER_SIZE: usize = 9;

/// The items that say the same. The forms are tried in ISS's order, since some texts fit two.
pub fn as_items(paragraph: &str) -> Option<String> {
    let visible: Vec<char> = paragraph.chars().filter(|c| !c.is_whitespace()).collect();
    if let ['=', solution @ ..] = visible.as_slice() {
        return givens(solution);
    }
    short_killer(&visible)
        .or_else(|| long_killer(&visible.iter().collect::<String>()))
        .or_else(|| givens_and_jigsaw(&visible))
        .or_else(|| jigsaw(&visible))
        .or_else(|| givens(&visible))
        .or_else(|| ruled_givens(paragraph))
        .or_else(|| pencil_marks(&visible))
}

/// The side of a square (`power` 2) or a cube of so many things.
fn side(things: usize, power: u32) -> Option<usize> {
    (2..=LARGEST).find(|side| side.pow(power) == things)
}

/// A square, with what each cell may hold, if anything is said of it.
fn square(size: usize, cells: impl Iterator<Item = Option<String>>) -> String {
    let given =
        |(cell, values): (usize, Option<String>)| Some(format!("~{}{}", cell_name(cell, size), values?));
    format!(".Shape~{size}x{size}.{}", cells.enumerate().filter_map(given).collect::<String>())
}

/// A character for each cell: a digit, or from size 10 a letter. Any one other character is the blank.
fn givens(cells: &[char]) -> Option<String> {
    let size = side(cells.len(), 2)?;
    let first = if size < 10 { '1' } else { 'A' };
    let value = |c: &char| (first..).take(size).position(|symbol| symbol == *c).map(|place| place + 1);
    let blanks: BTreeSet<&char> = cells.iter().filter(|c| value(c).is_none()).collect();
    (blanks.len() <= 1).then(|| square(size, cells.iter().map(|c| Some(format!("_{}", value(c)?)))))
}

/// Numbers and dots, among spaces and ruled lines.
fn ruled_givens(paragraph: &str) -> Option<String> {
    if !paragraph.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".|_-".contains(c)) {
        return None;
    }
    let runs = paragraph.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let cells: Vec<&[u8]> = runs.filter(|run| run[0].is_ascii_digit() || run[0] == b'.').collect();
    let value =
        |run: &&[u8]| (!matches!(run, [b'.' | b'0'])).then(|| format!("_{}", String::from_utf8_lossy(run)));
    Some(square(side(cells.len(), 2)?, cells.iter().map(value)))
}

/// For each cell as many characters as there are values: its candidates, and dots.
fn pencil_marks(marks: &[char]) -> Option<String> {
    let size = side(marks.len(), 3).filter(|_| marks.iter().all(|&c| c.is_ascii_digit() || c == '.'))?;
    let values = |marks: &[char]| Some(marks.iter().filter(|&&c| c != '.').flat_map(|&c| ['_', c]).collect());
    Some(square(size, marks.chunks(size).map(values)))
}

/// A label for each cell, and as many cells for each label as a row has.
fn jigsaw(cells: &[char]) -> Option<String> {
    let size = side(cells.len(), 2)?;
    let labels: Vec<char> = BTreeSet::from_iter(cells.iter().copied()).into_iter().collect();
    let is_region = |label: &char| cells.iter().filter(|&c| c == label).count() == size;
    // A label such as `.` would end the item.
    let layout: String = cells.iter().map(|c| digit(labels.partition_point(|label| label < c))).collect();
    labels.iter().all(is_region).then(|| format!(".Shape~{size}x{size}.NoBoxes.Jigsaw~{layout}"))
}

fn givens_and_jigsaw(characters: &[char]) -> Option<String> {
    let (cells, labels) = characters.split_at(characters.len() / 2);
    if cells.len() != labels.len() {
        return None;
    }
    Some(jigsaw(labels)? + &givens(cells)?)
}

/// From each cell's cage and sum, if it has one. A cage's first cell gives the sum.
fn cages(cells: impl Iterator<Item = Option<(usize, usize)>>) -> String {
    let mut cages = BTreeMap::new();
    for (cell, (cage, sum)) in cells.enumerate().filter_map(|(cell, cage)| Some((cell, cage?))) {
        let item = cages.entry(cage).or_insert_with(|| format!(".Cage~{sum}"));
        item.extend(["~", &cell_name(cell, KILLER_SIZE)]);
    }
    format!(".Shape~{KILLER_SIZE}x{KILLER_SIZE}{}", cages.into_values().collect::<String>())
}

/// One cell of each cage has its sum as a character, and each other points at a neighbour that is nearer to that one.
fn short_killer(cells: &[char]) -> Option<String> {
    const ROW: isize = KILLER_SIZE as isize;
    const POINTERS: [(char, isize); 8] = [
        ('<', -1),
        ('>', 1),
        ('^', -ROW),
        ('v', ROW),
        ('`', -ROW - 1),
        ('\'', 1 - ROW),
        (',', ROW - 1),
        ('.', ROW + 1),
    ];
    let step = |c: char| POINTERS.iter().find(|&&(pointer, _)| pointer == c).map(|&(_, step)| step);
    // Dots alone are the blanks of a plain grid.
    if cells.len() != KILLER_SIZE * KILLER_SIZE || !cells.iter().any(|&c| c != '.' && step(c).is_some()) {
        return None;
    }
    let sum = |c: char| ('0'..='9').chain('A'..='Z').chain('a'..='j').position(|digit| digit == c);
    let cage = |cell: usize| {
        let path = std::iter::successors(Some(cell), |&at| at.checked_add_signed(step(*cells.get(at)?)?));
        path.take(cells.len()).find_map(|at| Some((at, sum(*cells.get(at)?)?)))
    };
    let found: Vec<_> = (0..cells.len()).map(cage).collect::<Option<_>>()?;
    Some(cages(found.into_iter().map(Some)))
}

pub fn starts_long_killer(text: &str) -> bool {
    text.starts_with("3x3::k:") || text.starts_with("3x3:d:k:")
}

/// After its start, in which `d` adds the diagonals, each cell has 256 times its cage's sum plus the cage's number.
fn long_killer(text: &str) -> Option<String> {
    const CAGES: usize = 256;
    let (start, numbers) = text.split_once(":k:").filter(|_| starts_long_killer(text))?;
    let numbers = numbers.split_terminator(':').map(|number| number.parse().ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let diagonals = if start.ends_with('d') { ".Diagonal~1.Diagonal~-1" } else { "" };
    let cage = |number: &usize| Some((number % CAGES, number / CAGES)).filter(|&(_, sum)| sum > 0);
    (numbers.len() == KILLER_SIZE * KILLER_SIZE).then(|| cages(numbers.iter().map(cage)) + diagonals)
}
