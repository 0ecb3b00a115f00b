//! The rows, columns and regions that other programs take for granted.

use crate::spec::{GroupSpec, LayoutSpec, Spec, SymbolsSpec};

/// The labels of a picture of regions, as long as there are enough.
const LABELS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A square of the digits from 1, with its rows and columns as groups, and no name yet.
pub fn latin_square(size: usize) -> Spec {
    let spec = Spec::new("", SymbolsSpec::Numbers(1..=size as i64), LayoutSpec::grid(size, size));
    spec.groups([GroupSpec::Rows, GroupSpec::Columns])
}

/// The rows and columns of a sudoku's usual box: as square as can be, and no higher than wide. A prime gets 1 row.
pub fn usual_box(size: usize) -> (usize, usize) {
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    (rows, size / rows)
}

/// For each cell of a square in reading order, the number of its box, from 0.
pub fn box_numbers(size: usize, (rows, columns): (usize, usize)) -> impl Iterator<Item = usize> {
    (0..size * size).map(move |cell| cell / size / rows * (size / columns) + cell % size / columns)
}

/// The entry for regions, from each cell's label in reading order. It is `boxes` if that says the same.
pub fn regions(width: usize, labels: &[Option<usize>]) -> GroupSpec {
    let numbers = in_order_of_appearance(labels);
    let as_boxes = |&sides: &(usize, usize)| box_numbers(width, sides).map(Some).eq(numbers.iter().copied());
    let sides = (1..=width).filter(|&rows| width.is_multiple_of(rows)).map(|rows| (rows, width / rows));
    match sides.into_iter().find(as_boxes) {
        Some((rows, columns)) => GroupSpec::boxes(rows, columns),
        None => GroupSpec::Regions(picture(width, &numbers).into()),
    }
}

fn in_order_of_appearance(labels: &[Option<usize>]) -> Vec<Option<usize>> {
    let mut numbers = rustc_hash::FxHashMap::default();
    let mut number = |label| {
        let next = numbers.len();
        *numbers.entry(label).or_insert(next)
    };
    labels.iter().map(|label| label.map(&mut number)).collect()
}

fn picture(width: usize, numbers: &[Option<usize>]) -> String {
    let word = |number: &Option<usize>| match *number {
        Some(number) => LABELS.get(number..=number).map_or_else(|| number.to_string(), str::to_owned),
        None => ".".to_owned(),
    };
    numbers.chunks(width).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::{GroupSpec, regions, usual_box};

    #[test]
    fn the_usual_box_is_no_higher_than_wide() {
        assert_eq!([4, 6, 7, 8, 9, 12].map(usual_box), [(2, 2), (2, 3), (1, 7), (2, 4), (3, 3), (3, 4)]);
    }

    #[test]
    fn regions_that_are_boxes_are_called_so() {
        let boxes = [7, 7, 2, 2, 7, 7, 2, 2, 0, 0, 5, 5, 0, 0, 5, 5].map(Some);
        assert_eq!(regions(4, &boxes), GroupSpec::boxes(2, 2));
        assert_eq!(regions(2, &[Some(3), None, Some(1), Some(3)]), GroupSpec::Regions("A .\nB A\n".into()));
    }
}
