//! What is to be found besides the grid's values: further cells, connected areas, and the regions themselves.

use super::board::{Cell, Sheet};
use super::bounds::{LARGEST, REGION_PREFIX};
use super::draft::{Draft, Said};
use super::regions::box_shape;
use super::relation::among;
use super::rule::Rule;
use super::text::Item;
use crate::error::{InputError, one_line, quote};
use crate::import::pasted::percent_decoded;
use crate::spec::{ConditionSpec, GROUP_WORDS, GroupSpec, SHAPE_WORDS};

/// The layer of a chaos construction.
const REGION_LAYER: &str = "region";

/// The sheets of a Doppelganger, with the value that each line or box lacks. ISS calls them by the way that they lie.
const LACKING: [(&str, &str); 3] = [("DGB", "box_lacks"), ("DGC", "row_lacks"), ("DGR", "column_lacks")];

/// It gives a prefix, a label, and a number of cells or rows x columns.
pub fn var(draft: &mut Draft, item: &Item) -> Said {
    let letters = item.arg(0);
    if letters.is_empty() || !letters.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return Err(item.error(&format!("has the prefix {}", quote(letters)), "use the letters A to Z"));
    }
    let positive = |word: &str| word.parse::<u16>().ok().map(usize::from).filter(|&number| number > 0);
    let size = match item.arg(2).split_once('x') {
        Some((rows, columns)) => {
            positive(rows).zip(positive(columns)).map(|(rows, columns)| (rows * columns, columns))
        }
        None if item.arg(2).is_empty() => Some((1, 1)),
        None => positive(item.arg(2)).map(|count| (count, draft.board.columns)),
    };
    let Some((count, columns)) = size.filter(|&(_, columns)| columns <= LARGEST) else {
        let cure = "give a number of cells, or rows x columns with at most 16 columns";
        return Err(item.error(&format!("has the size {}", quote(item.arg(2))), cure));
    };
    let prefix = format!("V{letters}");
    let label = one_line(&percent_decoded(item.arg(1)));
    let word = label.to_lowercase().replace([' ', '-'], "_");
    // Without digits it is like no cell, and in lower case like no prefix.
    let is_word = word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let keywords = GROUP_WORDS.map(|(word, _)| word).into_iter().chain(SHAPE_WORDS.map(|(word, _)| word));
    let taken: Vec<&str> =
        draft.board.sheets.iter().map(|sheet| sheet.name.as_str()).chain(keywords).collect();
    let is_free = taken.iter().all(|name| !name.eq_ignore_ascii_case(&word));
    let mut sheet = Sheet::new(&prefix, if is_word && is_free { &word } else { &prefix }, count, columns);
    sheet.description = (sheet.name != word && !label.is_empty()).then_some(label);
    draft.board.add(item, sheet).map(|()| Vec::new())
}

/// It gives a prefix or none for the grid, its values, and perhaps the area's size. The area cannot be empty.
pub fn connected_values(draft: &mut Draft, item: &Item) -> Said {
    let Some(sheet) = draft.board.sheet(item.arg(0)) else {
        let fault = format!("is about {}, which is no group of cells", quote(item.arg(0)));
        return Err(item.error(&fault, "write `VA` for the cells of `.Var~A`, or nothing for the grid"));
    };
    let values = item.arg(1).split(['_', ',']).map(|word| draft.value(item, item.parse(word)?));
    let picks = among('x', &values.collect::<Result<Vec<_>, _>>()?);
    let size = if item.arg(2).is_empty() { "> 0".to_owned() } else { format!("== {}", item.number(2)?) };
    let values = item.arg(1).replace(['_', ','], ", ");
    let words = match item.arg(2) {
        "" => format!("the cells with {values} form one area"),
        size => format!("the cells with {values} form one area of {size} cells"),
    };
    let condition = draft.kinds.named("connected").holds(format!("count({picks}) {size}")).connects(picks);
    Ok(vec![Rule::on(condition.description(words), draft.board.all(sheet))])
}

pub fn chaos_construction(draft: &mut Draft, item: &Item) -> Said {
    let (cells, size) = (draft.board.sheets[0].count, draft.region_size());
    if size < 2 || !cells.is_multiple_of(size) || cells / size > draft.board.values.len() {
        let fault = format!("cannot divide {cells} cells into regions of {size}");
        return Err(item.error(&fault, "change the `Shape` or the `RegionSize`"));
    }
    draft.groups.push(GroupSpec::Regions(REGION_LAYER.into()));
    let sheet = Sheet::new(REGION_PREFIX, REGION_LAYER, cells, draft.board.columns);
    let regions = Sheet { regions: Some(cells / size), ..sheet.clone() };
    let is_numbered_alike = draft.board.values.iter().copied().eq(1..=(cells / size) as i64);
    if is_numbered_alike || !draft.reads_region_numbers {
        return draft.board.add(item, regions).map(|()| Vec::new());
    }
    // ISS numbers the regions as it does the values, so its cells are a second layer that has those.
    let lowest = draft.board.values[0];
    let first = draft.board.sheets.len();
    draft.board.add(item, Sheet { prefix: REGION_LAYER.to_owned(), ..regions })?;
    draft.board.add(item, Sheet { name: format!("{REGION_LAYER}_from_{lowest}"), ..sheet })?;
    let corners = [first, first + 1].map(|sheet| Cell { sheet, row: 0, column: 0 });
    Ok(vec![Rule::Every {
        condition: ConditionSpec::new().holds(if lowest == 0 { "a == b + 1" } else { "a == b" }).into(),
        parts: vec![corners.to_vec()],
    }])
}

/// Whether the item may ask more of a region's cell than which others are like it.
pub fn reads_region_numbers(item: &Item) -> bool {
    let is_region = |word: &String| word.starts_with(REGION_PREFIX);
    let compares_only = match item.name.as_str() {
        "ChaosArrow" | "ChaosCount" => !item.arg(0).starts_with(REGION_PREFIX),
        "AllDifferent" => item.args.iter().all(is_region),
        "SameValues" => item.args_from(1).iter().all(is_region),
        _ => false,
    };
    !compares_only && item.args.iter().any(is_region) || item.children.iter().any(reads_region_numbers)
}

/// What `ChaosArrow` and `ChaosCount` both give.
struct RegionClue {
    /// The cell whose value is the count.
    counter: Cell,
    /// 1 if the first cell is left out of the count, and else 0.
    uncounted: i64,
    /// Cells of the regions' sheet.
    parts: Vec<Vec<Cell>>,
    /// Whether the item lists none, and so has the usual ones.
    is_usual: bool,
}

impl RegionClue {
    /// The rule on these parts. If the cells are the usual ones, a ring of one of these kinds says it in fewer words.
    fn rules(
        &self,
        draft: &mut Draft,
        kind: ConditionSpec,
        parts: Vec<Vec<Cell>>,
        rings: [&str; 2],
    ) -> Vec<Rule> {
        if !self.is_usual {
            return vec![Rule::on_parts(kind, parts)];
        }
        let ring = draft.kinds.named(rings[self.uncounted as usize]);
        vec![Rule::on_parts(kind.description(""), parts), Rule::on(ring, vec![self.counter])]
    }
}

/// Without cells of its own, it has those that `around` gives for the counter's place among the regions.
fn region_clue(
    draft: &Draft,
    item: &Item,
    around: impl Fn(Cell) -> Vec<Vec<Cell>>,
) -> Result<RegionClue, InputError> {
    let Some(sheet) = draft.board.sheet(REGION_PREFIX) else {
        return Err(item.error("has no regions to count in", "add `.ChaosConstruction`"));
    };
    let counter = draft.cell(item, item.arg(0))?;
    let uncounted = match item.arg(1) {
        "" | "0" => 0,
        "1" => 1,
        _ => {
            return Err(item.error("does not say whether its first cell counts", "write `~0` if so, or `~1`"));
        }
    };
    let is_usual = item.args_from(2).is_empty() && counter.sheet == 0;
    let parts =
        if is_usual { around(Cell { sheet, ..counter }) } else { draft.parts(item, item.args_from(2))? };
    let first = parts[0].first();
    if parts.iter().any(|part| part.first() != first || part.iter().any(|cell| cell.sheet != sheet)) {
        let cure = "use the cells `CC1`, `CC2` and so on, and start all arms with the same one";
        return Err(item.error("has cells that it cannot count", cure));
    }
    Ok(RegionClue { counter, uncounted, parts, is_usual })
}

/// The value is the number of cells that its arms cover before each leaves the region of the cell that they share.
pub fn chaos_arrow(draft: &mut Draft, item: &Item) -> Said {
    let rays = |cell| [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|step| draft.board.ray(cell, step)).to_vec();
    let clue = region_clue(draft, item, rays)?;
    let RegionClue { counter, uncounted, parts: ref arms, .. } = clue;
    let mut parts = vec![vec![counter], vec![arms[0][0]]];
    parts.extend(arms.iter().map(|arm| arm[1..].to_vec()).filter(|arm| !arm.is_empty()));
    let lengths: Vec<usize> = parts[2..].iter().map(Vec::len).collect();
    let mut terms: Vec<String> = match ['c', 'd', 'e', 'f', 'g', 'h'].get(..lengths.len()) {
        Some(letters) => letters.iter().map(|arm| format!("leading({arm}, x == b)")).collect(),
        None => runs_by_place(&lengths),
    };
    if uncounted == 0 || terms.is_empty() {
        terms.insert(0, (1 - uncounted).to_string());
    }
    let holds = format!("a == {}", terms.join(" + "));
    let kind = draft.kinds.recall(&holds).unwrap_or_else(|| {
        let first = if uncounted == 0 { "with" } else { "without" };
        let words =
            format!("the first value counts how far each later part stays in the second cell's region, {first} that cell");
        let title = format!("{} arm chaos arrow", lengths.len());
        draft.kinds.make(holds.clone(), &title, ConditionSpec::new().holds(holds).description(words))
    });
    Ok(clue.rules(draft, kind, parts, ["sight-ring", "sight-others-ring"]))
}

/// The run of each arm, when there are more arms than letters. They follow the counter and the shared cell.
fn runs_by_place(lengths: &[usize]) -> Vec<String> {
    let mut read = 2;
    let run = |&length: &usize| {
        let before = read;
        read += length;
        format!("leading(i <= {before} or i <= {read} and x == b) - {before}")
    };
    lengths.iter().map(run).collect()
}

/// The value is the number of its cells that lie in the region of the first.
pub fn chaos_count(draft: &mut Draft, item: &Item) -> Said {
    let with_neighbours = |cell| {
        let steps = [(0, 0), (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        vec![steps.into_iter().filter_map(|step| draft.board.shifted(cell, step)).collect()]
    };
    let clue = region_clue(draft, item, with_neighbours)?;
    let kind = draft.kinds.named(if clue.uncounted == 0 { "region-count" } else { "region-count-others" });
    let parts = vec![vec![clue.counter], clue.parts.concat()];
    Ok(clue.rules(draft, kind, parts, ["count-ring", "count-others-ring"]))
}

/// Each row, column and box has a 0 and lacks another value, and no two of a sort lack the same.
pub fn doppelganger(draft: &mut Draft, item: &Item) -> Said {
    let size = draft.board.rows;
    if !draft.board.values.iter().copied().eq(0..=size as i64) || draft.region_size() != size {
        return Err(item.error("needs the values from 0 to the grid's size", "write as in `.Shape~9x9~0-9`"));
    }
    let rows = (0..size).map(|row| draft.board.row(row)).collect();
    let columns = (0..size).map(|column| draft.board.column(column)).collect();
    let box_columns = box_shape(&draft.board, size).map_or(size, |(_, columns)| columns);
    let sorts = [(draft.boxes.clone(), box_columns), (rows, size), (columns, size)];
    let mut rules = Vec::new();
    let mut lacked = vec![Vec::new(); size * size];
    for ((prefix, name), (houses, width)) in
        LACKING.into_iter().zip(sorts).filter(|(_, sort)| !sort.0.is_empty())
    {
        draft.board.add(item, Sheet::new(prefix, name, size, width))?;
        let lacks = draft.board.all(draft.board.sheets.len() - 1);
        for (mut house, &cell) in houses.into_iter().zip(&lacks) {
            house.iter().for_each(|&member| lacked[draft.board.place(member)].push(cell));
            house.push(cell);
            rules.push(Rule::Different { cells: house, name: None });
            rules.push(Rule::Among { cell, values: (1..=size as i64).collect() });
        }
        rules.push(Rule::Different { cells: lacks, name: None });
    }
    for (cell, lacks) in draft.board.all(0).into_iter().zip(lacked) {
        rules.push(Rule::on_parts(draft.kinds.named("doppelganger"), vec![vec![cell], lacks]));
    }
    Ok(rules)
}
