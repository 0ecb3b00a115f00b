//! The table of ISS's types of constraint: how each is read, where it may stand, and what it needs of the board.

use super::board::Board;
use super::draft::{Draft, Said};
use super::regions::{self, Slide};
use super::rule::Rule;
use super::text::Item;
use super::{automaton, found, lines, outside, regex, relation, sets};
use crate::error::{InputError, nearest, quote};
use crate::spec::ConditionSpec;

/// How the arguments of a type become rules. Most name the kind that those have.
#[derive(Clone, Copy)]
enum Reading {
    /// At least so many cells.
    Cells(&'static str, usize),
    /// A positive number, and then cells.
    Clued(&'static str),
    /// Values such as `1_2_2`, and then cells.
    Listed(&'static str),
    /// Cells, of which each two that share a side have the rule.
    Neighbours(&'static str),
    /// A row or a column, and a clue for each end.
    Outside(&'static str),
    /// No arguments: the kind holds all over the grid.
    Every(Slide, &'static str),
    /// The same for an expression.
    Anti(Slide, &'static str),
    Own(fn(&mut Draft, &Item) -> Said),
    /// It is looked for by name, or says nothing about the solutions.
    Passed,
}

/// Where an item may stand. Those of the first four are read before all others, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// It changes what others mean.
    Setting,
    /// It makes regions.
    Layout,
    /// It adds cells of its own.
    Sheets,
    /// It adds the setter's cells, which make way for the names of those.
    Variables,
    /// Only at the top.
    Whole,
    /// Also in `Or` and `And`.
    Edge,
    /// Also in `Replicate`.
    Anywhere,
}

/// What a type needs of the board, and the words for that.
type Need = (fn(&Board) -> bool, &'static str);

const SUDOKU: Need = (|board| board.is_sudoku, "a grid that is not raw");
const SQUARE: Need = (|board| board.rows == board.columns, "a square grid");
const FULL: Need = (|board| board.values.len() == board.rows && board.rows > 1, "as many values as rows");
const FROM_ONE: Need = (|board| board.values[0] == 1, "values from 1");
const NINE: Need = (|board| board.values.len() == 9, "nine values");

pub struct Type(&'static str, pub Scope, Reading, &'static [Need]);

const TYPES: &[Type] = {
    use Reading::{Anti, Cells, Clued, Every, Listed, Neighbours, Outside, Own, Passed};
    use Scope::{Anywhere, Edge, Layout, Setting, Sheets, Variables, Whole};
    &[
        Type("Shape", Setting, Passed, &[]),
        Type("NoBoxes", Setting, Passed, &[]),
        Type("RegionSize", Setting, Own(regions::set_region_size), &[SUDOKU]),
        Type("FullRankTies", Setting, Own(outside::set_ties), &[SUDOKU, SQUARE, FULL]),
        Type("Jigsaw", Layout, Own(regions::jigsaw), &[SUDOKU]),
        Type("ChaosConstruction", Sheets, Own(found::chaos_construction), &[SUDOKU]),
        Type("Doppelganger", Sheets, Own(found::doppelganger), &[SUDOKU, SQUARE]),
        Type("Var", Variables, Own(found::var), &[]),
        Type("SearchPriority", Whole, Passed, &[]),
        Type("Diagonal", Whole, Own(regions::diagonal), &[SUDOKU, SQUARE]),
        Type("Windoku", Whole, Own(regions::windoku), &[SUDOKU, SQUARE]),
        Type("DisjointSets", Whole, Own(regions::disjoint_sets), &[SUDOKU, SQUARE]),
        Type("RegionSameValues", Whole, Own(regions::region_same_values), &[SUDOKU]),
        Type("AntiKnight", Whole, Anti(Slide::Knight, "a != b"), &[SUDOKU]),
        Type("AntiKing", Whole, Anti(Slide::King, "a != b"), &[SUDOKU]),
        Type("AntiConsecutive", Whole, Anti(Slide::Orthogonal, "abs(a - b) != 1"), &[]),
        Type("AntiTaxicab", Whole, Own(regions::anti_taxicab), &[FROM_ONE]),
        Type("StrictKropki", Whole, Every(Slide::Orthogonal, "no-dot"), &[]),
        Type("StrictXV", Whole, Every(Slide::Orthogonal, "no-xv"), &[]),
        Type("GlobalEntropy", Whole, Every(Slide::Square, "all-thirds"), &[NINE, FROM_ONE]),
        Type("GlobalMod", Whole, Every(Slide::Square, "all-remainders"), &[NINE]),
        Type("DutchFlatmates", Whole, Own(regions::dutch_flatmates), &[NINE, FROM_ONE]),
        Type("ConnectedValues", Whole, Own(found::connected_values), &[]),
        Type("ChaosArrow", Whole, Own(found::chaos_arrow), &[]),
        Type("ChaosCount", Whole, Own(found::chaos_count), &[]),
        Type("LittleKiller", Edge, Own(outside::little_killer), &[SUDOKU]),
        Type("Sandwich", Edge, Own(outside::sandwich), &[SUDOKU]),
        Type("Skyscraper", Edge, Own(outside::skyscraper), &[SUDOKU]),
        Type("HiddenSkyscraper", Edge, Outside("hidden-skyscraper"), &[SUDOKU]),
        Type("XSum", Edge, Outside("x-sum"), &[SUDOKU]),
        Type("NumberedRoom", Edge, Outside("numbered-room"), &[SUDOKU]),
        Type("FullRank", Edge, Own(outside::full_rank), &[SUDOKU, SQUARE, FULL]),
        Type("Given", Anywhere, Own(sets::given), &[]),
        Type("Thermo", Anywhere, Cells("thermo", 1), &[]),
        Type("Renban", Anywhere, Own(lines::renban), &[]),
        Type("Between", Anywhere, Cells("between", 1), &[]),
        Type("Palindrome", Anywhere, Cells("palindrome", 1), &[]),
        Type("Zipper", Anywhere, Cells("zipper", 1), &[]),
        Type("Entropic", Anywhere, Cells("entropic", 1), &[NINE, FROM_ONE]),
        Type("Arrow", Anywhere, Cells("arrow", 1), &[]),
        Type("DoubleArrow", Anywhere, Cells("double-arrow", 2), &[]),
        Type("ValueIndexing", Anywhere, Cells("value-indexing", 3), &[]),
        Type("CountingCircles", Anywhere, Cells("counting-circles", 1), &[]),
        Type("EqualityCage", Anywhere, Cells("equality-cage", 2), &[]),
        Type("Modular", Anywhere, Clued("modular"), &[]),
        Type("Lunchbox", Anywhere, Own(lines::lunchbox), &[]),
        Type("ContainAtLeast", Anywhere, Listed("contains"), &[]),
        Type("ContainExact", Anywhere, Listed("contains-exactly"), &[]),
        Type("WhiteDot", Anywhere, Neighbours("white-dot"), &[]),
        Type("BlackDot", Anywhere, Neighbours("black-dot"), &[]),
        Type("GreaterThan", Anywhere, Neighbours("greater"), &[]),
        Type("X", Anywhere, Neighbours("x"), &[]),
        Type("V", Anywhere, Neighbours("v"), &[]),
        Type("Whisper", Anywhere, Own(lines::whisper), &[]),
        Type("Lockout", Anywhere, Own(lines::lockout), &[]),
        Type("SumLine", Anywhere, Own(lines::sum_line), &[]),
        Type("PillArrow", Anywhere, Own(lines::pill_arrow), &[]),
        Type("RegionSumLine", Anywhere, Own(lines::region_sum), &[]),
        Type("EqualSum", Anywhere, Own(lines::equal_sum), &[]),
        Type("Indexing", Anywhere, Own(lines::indexing), &[SUDOKU]),
        Type("AllDifferent", Anywhere, Own(sets::all_different), &[]),
        Type("Cage", Anywhere, Own(sets::cage), &[]),
        Type("Sum", Anywhere, Own(sets::sum), &[]),
        Type("RellikCage", Anywhere, Own(sets::rellik_cage), &[]),
        Type("LookAndSay", Anywhere, Own(sets::look_and_say), &[]),
        Type("Quad", Anywhere, Own(sets::quad), &[]),
        Type("SameValues", Anywhere, Own(sets::same_values), &[]),
        Type("CountDistinct", Anywhere, Own(sets::count_distinct), &[]),
        Type("Pair", Anywhere, Own(relation::pair), &[]),
        Type("PairX", Anywhere, Own(relation::pair), &[]),
        Type("Binary", Anywhere, Own(relation::pair), &[]),
        Type("BinaryX", Anywhere, Own(relation::pair), &[]),
        Type("Regex", Anywhere, Own(regex::regex), &[]),
        Type("NFA", Anywhere, Own(automaton::nfa), &[]),
        Type("Or", Anywhere, Passed, &[]),
        Type("And", Anywhere, Passed, &[]),
        Type("Replicate", Anywhere, Passed, &[]),
    ]
};

impl Type {
    pub fn exists(name: &str) -> bool {
        TYPES.iter().any(|known| known.0 == name)
    }

    pub fn of(item: &Item) -> Result<&'static Self, InputError> {
        TYPES.iter().find(|known| known.0 == item.name).ok_or_else(|| {
            let cure = match nearest(&item.name, TYPES.iter().map(|known| known.0)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => {
                    "say it with other constraints, or remove it and add it to the model as a rule".to_owned()
                }
            };
            InputError::new(format!("unknown constraint {}", quote(&item.name)), cure)
        })
    }

    pub fn read(&self, draft: &mut Draft, item: &Item) -> Said {
        let Self(_, _, reading, needs) = *self;
        if let Some((_, need)) = needs.iter().find(|(is_met, _)| !is_met(&draft.board)) {
            return Err(item.error(&format!("needs {need}"), "remove it, or change the `Shape`"));
        }
        let (condition, cells) = match reading {
            Reading::Cells(kind, fewest) => {
                (draft.kinds.named(kind), draft.at_least(fewest, item, &item.args)?)
            }
            Reading::Clued(_) if item.number(0)? < 1 => {
                return Err(item.error("has a clue below 1", "raise it"));
            }
            Reading::Clued(kind) => {
                (draft.kinds.clued(kind, item.number(0)?), draft.cells(item, item.args_from(1))?)
            }
            Reading::Listed(kind) => {
                (draft.kinds.named(kind).clues(item.numbers(0)?), draft.cells(item, item.args_from(1))?)
            }
            Reading::Neighbours(kind) => return lines::neighbours(draft, item, kind),
            Reading::Outside(kind) => return outside::at_both_ends(draft, item, kind),
            Reading::Every(slide, kind) => {
                return Ok(regions::everywhere(&draft.board, slide, draft.kinds.named(kind)));
            }
            Reading::Anti(slide, holds) => {
                return Ok(regions::everywhere(&draft.board, slide, ConditionSpec::new().holds(holds)));
            }
            Reading::Own(read) => return read(draft, item),
            Reading::Passed => return Ok(Vec::new()),
        };
        Ok(vec![Rule::on(condition, cells)])
    }
}
