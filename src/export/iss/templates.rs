//! The tables of ISS's named constraints, and how a rule is written as one.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::keys;
use super::plan::Plan;
use crate::board::Cell;
use crate::model::Rule;

/// The kind that an item is tried first for, and its text. A rule's cells and clue go in place of the capitals, or for
/// a line that ISS has no name for, the key of its relation.
pub const LOCAL: [(&str, &str); 46] = [
    ("cage", ".Cage~CLUE~CELLS"),
    ("distinct-cage", ".Cage~0~CELLS"),
    ("sum", ".Sum~CLUE~CELLS"),
    ("little-killer", ".LittleKiller~CLUE~FIRST"),
    ("thermo", ".Thermo~CELLS"),
    ("arrow", ".Arrow~CELLS"),
    ("pill-arrow", ".PillArrow~PILL~CELLS"),
    ("double-arrow", ".DoubleArrow~CELLS"),
    ("whisper", ".Whisper~CLUE~CELLS"),
    ("renban", ".Renban~CELLS"),
    ("between", ".Between~CELLS"),
    ("lockout", ".Lockout~CLUE~CELLS"),
    ("palindrome", ".Palindrome~CELLS"),
    ("zipper", ".Zipper~CELLS"),
    ("region-sum", ".RegionSumLine~CELLS"),
    ("equal-sums", ".EqualSum~PARTS"),
    ("entropic", ".Entropic~CELLS"),
    ("modular", ".Modular~CLUE~CELLS"),
    ("slow-thermo", ".Pair~SLOW~_slow%20thermo~CELLS"),
    ("parity", ".Pair~PARITY~_parity~CELLS"),
    ("nabner", ".PairX~APART~_nabner~CELLS"),
    ("sum-line", ".SumLine~CLUE~CELLS"),
    ("white-dot", ".WhiteDot~CELLS"),
    ("black-dot", ".BlackDot~CELLS"),
    ("x", ".X~CELLS"),
    ("v", ".V~CELLS"),
    ("greater", ".GreaterThan~CELLS"),
    ("equal", ".SameValues~ITEMS~CELLS"),
    ("quadruple", ".Quad~FIRST~VALUES"),
    ("contains", ".ContainAtLeast~LIST~CELLS"),
    ("contains-exactly", ".ContainExact~LIST~CELLS"),
    ("look-and-say", ".LookAndSay~DIGITS~CELLS"),
    ("counting-circles", ".CountingCircles~CELLS"),
    ("count-different", ".CountDistinct~CELLS"),
    ("equality-cage", ".EqualityCage~CELLS"),
    ("rellik", ".RellikCage~CLUE~CELLS"),
    ("value-indexing", ".ValueIndexing~CELLS"),
    ("indexing", ".Indexing~C~FIRST"),
    ("row-indexing", ".Indexing~R~FIRST"),
    ("lunchbox", ".Lunchbox~CLUE~CELLS"),
    ("sandwich", ".Sandwich~CLUE~LINE"),
    ("skyscraper", ".Skyscraper~LINE~END"),
    ("hidden-skyscraper", ".HiddenSkyscraper~LINE~END"),
    ("x-sum", ".XSum~LINE~END"),
    ("numbered-room", ".NumberedRoom~LINE~END"),
    ("full-rank", ".FullRank~LINE~END"),
];

/// The same for a chaos construction.
pub const OF_REGIONS: [(&str, &str); 4] = [
    ("", ".ChaosArrow~FIRST~0~ARMS"),
    ("", ".ChaosArrow~FIRST~1~ARMS"),
    ("", ".ChaosCount~FIRST~0~REST"),
    ("", ".ChaosCount~FIRST~1~REST"),
];

/// The items that are about the whole grid.
pub const GLOBAL: [&str; 13] = [
    ".Diagonal~-1",
    ".Diagonal~1",
    ".Windoku",
    ".DisjointSets",
    ".AntiKnight",
    ".AntiKing",
    ".AntiConsecutive",
    ".AntiTaxicab",
    ".GlobalEntropy",
    ".GlobalMod",
    ".DutchFlatmates",
    ".RegionSameValues",
    ".FullRankTies~none",
];

/// The same, if what they say depends on the marks.
pub const STRICT: [&str; 2] = [".StrictKropki", ".StrictXV"];

/// The items that a strict one spares, and which cannot then be alternatives.
const MARKS: [&str; 4] = [".WhiteDot~", ".BlackDot~", ".X~", ".V~"];

pub fn is_mark(item: &str) -> bool {
    MARKS.iter().any(|mark| item.starts_with(mark))
}

/// Whether ISS would refuse the item or miscount it, although the reader takes it.
pub fn is_unsound(plan: &Plan, template: &str, rule: &Rule) -> bool {
    /// ISS keeps the sums along such a line in the bits of one word.
    const LARGEST_STRETCH: i64 = 30;
    let clues = rule.clues(&[]);
    let are_within = |range: RangeInclusive<i64>| clues.iter().all(|clue| range.contains(clue));
    let is_from_one = *plan.range.start() == 1;
    let name = template.split('~').next().unwrap_or_default();
    let is_sound = match name {
        ".Quad" | ".ContainAtLeast" | ".ContainExact" | ".NumberedRoom" | ".HiddenSkyscraper" => {
            are_within(plan.range.clone())
        }
        ".LookAndSay" => {
            let values: FxHashSet<i64> = clues.iter().map(|pair| pair % 10).collect();
            values.len() == clues.len() && values.iter().all(|value| plan.range.contains(value))
        }
        ".Sandwich" | ".Lunchbox" => {
            let highest = rule.cells.iter().flat_map(|&cell| plan.numbers(cell)).max().unwrap_or(0);
            is_from_one && are_within(0..=(2..highest).sum())
        }
        ".Skyscraper" => are_within(1..=rule.cells.len() as i64),
        ".Between" => rule.cells.len() > 2,
        ".SumLine" => is_from_one && are_within(1..=LARGEST_STRETCH),
        ".EqualityCage" => rule.cells.len().is_multiple_of(2),
        _ => are_within(1..=i64::MAX),
    };
    let has_repeats = rule.cells.iter().collect::<FxHashSet<_>>().len() < rule.cells.len();
    !is_sound || has_repeats && name != ".Whisper"
}

/// The template for a rule, and the same without its clues. `None` if the rule lacks what it needs.
pub fn filled(plan: &Plan, template: &str, rule: &Rule) -> Option<(String, String)> {
    let clues = rule.clues(&[]);
    let joined = |joint: &str| {
        (!clues.is_empty()).then(|| clues.iter().map(i64::to_string).collect::<Vec<_>>().join(joint))
    };
    let clue = || joined("").filter(|_| clues.len() == 1);
    let parts = |from: usize, shared: &[Cell]| {
        let part = |place| plan.ids(&[shared, rule.item(place)].concat());
        (from..rule.items()).map(part).collect::<Vec<_>>().join("~-~")
    };
    let (mut item, mut place) = (Vec::new(), Vec::new());
    for word in template.split('~') {
        let filling = match word {
            "CELLS" => plan.ids(&rule.cells),
            "FIRST" => plan.id(rule.cells[0]),
            "REST" => plan.ids(&rule.cells[1..]),
            "PARTS" => parts(0, &[]),
            "ARMS" => parts(2, (rule.items() > 2).then(|| rule.item(1))?),
            "ITEMS" => rule.items().to_string(),
            "PILL" => rule.item(0).len().to_string(),
            "LINE" => line(plan, &rule.cells)?.0,
            "END" if line(plan, &rule.cells)?.1 => format!("{}~", clue()?),
            "END" => format!("~{}", clue()?),
            "CLUE" => clue()?,
            "LIST" => joined("_")?,
            "VALUES" => joined("~")?,
            "DIGITS" => clues.iter().map(|pair| format!("{pair:02}")).collect(),
            "SLOW" => keys::relation(&plan.range, |a, b| a <= b),
            "PARITY" => keys::relation(&plan.range, |a, b| a % 2 != b % 2),
            "APART" => keys::relation(&plan.range, |a, b| (a - b).abs() >= 2),
            _ => word.to_owned(),
        };
        place.push(match word {
            "CLUE" | "VALUES" => String::new(),
            "END" => filling.starts_with('~').to_string(),
            _ => filling.clone(),
        });
        item.push(filling);
    }
    Some((item.join("~"), place.join("~")))
}

/// The row or the column of the first two cells, and whether they run to the right or down.
fn line(plan: &Plan, cells: &[Cell]) -> Option<(String, bool)> {
    let &[first, second, ..] = cells else { return None };
    let [from, to] = [first, second].map(|cell| plan.model.layout.point(cell));
    let name =
        if from.row == to.row { format!("R{}", from.row + 1) } else { format!("C{}", from.column + 1) };
    Some((name, first < second))
}
