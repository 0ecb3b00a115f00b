//! Reads a puzzle's items in turn, and those inside them.

use super::board::{Board, Cell};
use super::draft::{Draft, Said};
use super::replaced::drop_replaced;
use super::rule::{Rule, without_repeats};
use super::text::{self, Item};
use super::types::{Scope, Type};
use super::{emit, found, regions, source};
use crate::error::InputError;
use crate::import::imported::Imported;

/// The types that spare the pairs with certain marks, which must then be there for certain.
const STRICT: [(&str, [&str; 2]); 2] = [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

/// The types that ISS makes one constraint of for each cell, clue or list. With none, they are not even an alternative.
const EXPANDED: [&str; 12] = [
    "Given",
    "Skyscraper",
    "HiddenSkyscraper",
    "XSum",
    "NumberedRoom",
    "FullRank",
    "Pair",
    "PairX",
    "Binary",
    "BinaryX",
    "Regex",
    "NFA",
];

pub fn read(written: &str) -> Result<Imported, InputError> {
    let text = source::puzzle(written)?;
    let items = uncontained(text::items(&text)?);
    let mut walk = Walk { text: &text, draft: Draft::new(board(&text, &items)?), unsure: Vec::new() };
    let rules = walk.top(items)?;
    let warning = |(offset, warning): (usize, InputError)| warning.at_offset(&text, offset);
    let warnings = std::mem::take(&mut walk.draft.warnings).into_iter().map(warning).collect();
    Ok(Imported { spec: emit::spec(walk.draft, rules), warnings })
}

/// A `Container` at the top only holds items together.
fn uncontained(items: Vec<Item>) -> Vec<Item> {
    let opened = |item: Item| if item.name == "Container" { uncontained(item.children) } else { vec![item] };
    items.into_iter().flat_map(opened).collect()
}

fn board(text: &str, items: &[Item]) -> Result<Board, InputError> {
    let mut board: Option<Board> = None;
    for item in items.iter().filter(|item| item.name == "Shape") {
        let shape = Board::of_shape(item).map_err(|error| error.at_offset(text, item.offset))?;
        if board.is_some_and(|earlier| !earlier.has_shape_of(&shape)) {
            return Err(item.error("differs from an earlier one", "remove one").at_offset(text, item.offset));
        }
        board = Some(shape);
    }
    Ok(board.unwrap_or_else(Board::classic))
}

/// What is known of the place where an item stands.
#[derive(Clone, Copy)]
struct Within<'i> {
    /// The innermost item that bars some types, and the first scope that it takes.
    holder: Option<(&'i str, Scope)>,
    is_alternative: bool,
}

struct Walk<'t> {
    text: &'t str,
    draft: Draft,
    /// The types that cannot be alternatives in this puzzle, each with the type that is the reason.
    unsure: Vec<(&'static str, &'static str)>,
}

impl Walk<'_> {
    fn top(&mut self, mut items: Vec<Item>) -> Said {
        drop_replaced(&mut self.draft, &mut items);
        let has = |name: &str| items.iter().any(|item| item.name == name);
        let has_boxes = !has("NoBoxes");
        self.draft.reads_region_numbers = items.iter().any(found::reads_region_numbers);
        let strict = STRICT.into_iter().filter(|(name, _)| has(name));
        self.unsure = strict.flat_map(|(name, marks)| marks.map(|mark| (mark, name))).collect();

        let mut scoped = Vec::new();
        for item in items {
            let scope = Type::of(&item).map_err(|error| error.at_offset(self.text, item.offset))?.1;
            scoped.push((scope.min(Scope::Whole), item));
        }
        scoped.sort_by_key(|(scope, _)| *scope);
        let (settings, others) =
            scoped.split_at(scoped.partition_point(|(scope, _)| *scope == Scope::Setting));
        let top = Within { holder: None, is_alternative: false };
        let mut rules = self.all(settings.iter().map(|(_, item)| item), top)?;
        if self.draft.board.is_sudoku {
            regions::add_houses(&mut self.draft, has_boxes);
        }
        rules.extend(self.all(others.iter().map(|(_, item)| item), top)?);
        Ok(rules)
    }

    fn all<'i>(&mut self, items: impl IntoIterator<Item = &'i Item>, within: Within) -> Said {
        let mut rules = Vec::new();
        for item in items {
            rules.extend(self.one(item, within)?);
        }
        Ok(rules)
    }

    fn one(&mut self, item: &Item, within: Within) -> Said {
        let text = self.text;
        let blame = |error: InputError| {
            if error.line().is_some() { error } else { error.at_offset(text, item.offset) }
        };
        self.unblamed(item, within).map_err(blame)
    }

    fn unblamed(&mut self, item: &Item, within: Within) -> Said {
        let known = Type::of(item)?;
        if let Some((holder, _)) = within.holder.filter(|&(_, first)| known.1 < first) {
            return Err(
                item.error(&format!("cannot stand inside `{holder}`"), "move it out, as ISS too requires")
            );
        }
        if let Some((_, strict)) =
            self.unsure.iter().find(|(mark, _)| within.is_alternative && *mark == item.name)
        {
            let fault = format!("is inside `Or`, so `{strict}` cannot tell which pairs to spare");
            return Err(item.error(&fault, "say it with `Pair`, as ISS too requires"));
        }
        // Reading this many characters of a key costs about as much as placing a cell.
        const CHARACTERS_PER_CELL: usize = 50;
        self.draft
            .spend(1 + item.args.iter().map(|word| 1 + word.len() / CHARACTERS_PER_CELL).sum::<usize>())?;
        let inside = |first| Within {
            holder: within.holder.filter(|&(_, outer)| outer > first).or(Some((&item.name, first))),
            ..within
        };
        match item.name.as_str() {
            "And" => self.all(&item.children, inside(Scope::Edge)),
            "Or" => self.alternatives(item, Within { is_alternative: true, ..inside(Scope::Edge) }),
            "Replicate" => self.copies(item, inside(Scope::Anywhere)),
            _ => {
                let rules = known.read(&mut self.draft, item)?;
                self.draft.spend(rules.iter().map(|rule| rule.cells().len()).sum())?;
                Ok(rules)
            }
        }
    }

    fn alternatives(&mut self, item: &Item, within: Within) -> Said {
        let mut branches = Vec::new();
        for child in &item.children {
            let rules = self.one(child, within)?;
            if !rules.is_empty() || !EXPANDED.contains(&child.name.as_str()) {
                branches.push(rules);
            }
        }
        Ok(match branches.len() {
            1 => branches.remove(0),
            _ if branches.iter().any(Vec::is_empty) => Vec::new(),
            _ => vec![Rule::Any(branches)],
        })
    }

    /// It gives a key with a bit for each cell from its origin on, and then that origin. What it holds is moved so
    /// that the origin lies on each of those cells in turn.
    fn copies(&mut self, item: &Item, within: Within) -> Said {
        let origin = if item.arg(1).is_empty() { "R1C1" } else { item.arg(1) };
        let origin = self.draft.board.cell(item, origin)?;
        let bits = text::key_bits(item, item.arg(0))?;
        let mut copies = Vec::new();
        for (place, _) in (self.draft.board.place(origin)..).zip(bits).filter(|&(_, is_set)| is_set) {
            let Some(target) = self.draft.board.nth(origin.sheet, place) else {
                return Err(item.error("copies to where there is no cell", "make it again for this `Shape`"));
            };
            self.draft.spend(1)?;
            self.draft.copies.push((origin, target));
            copies.push(self.all(&item.children, within)?);
            self.draft.copies.pop();
        }
        let is_free = !within.is_alternative && self.draft.copies.is_empty();
        Ok(if is_free { slid(&self.draft.board, copies) } else { copies.concat() })
    }
}

/// The rules of all copies, with one sliding rule for any whose copies are in every position that its cells fit.
fn slid(board: &Board, copies: Vec<Vec<Rule>>) -> Vec<Rule> {
    let Some(first) = copies.first().filter(|first| copies.iter().all(|copy| copy.len() == first.len()))
    else {
        return copies.concat();
    };
    let mut rules = Vec::new();
    for (place, rule) in first.iter().enumerate() {
        let alike: Vec<&Rule> = copies.iter().map(|copy| &copy[place]).collect();
        match rule {
            Rule::On { condition, parts } if alike.len() > 1 && is_everywhere(board, &alike) => {
                rules.push(Rule::Every { condition: condition.clone(), parts: parts.clone() });
            }
            _ => rules.extend(alike.into_iter().cloned()),
        }
    }
    rules
}

/// Each copy is in another position, so they are in all if there are as many.
fn is_everywhere(board: &Board, copies: &[&Rule]) -> bool {
    let cells = copies[0].cells();
    let form = |rule: &Rule| {
        let Rule::On { condition, parts } = rule else { return None };
        let origin = rule.cells()[0];
        let offsets = |part: &Vec<Cell>| part.iter().map(|cell| cell.offset_from(origin)).collect::<Vec<_>>();
        Some((condition.clone(), parts.iter().map(offsets).collect::<Vec<_>>()))
    };
    let fits = |anchor: &&Cell| {
        cells.iter().all(|cell| board.shifted(**anchor, cell.offset_from(cells[0])).is_some())
    };
    let first = form(copies[0]);
    board.lies_over(cells[0].sheet)
        && without_repeats(cells.clone()).len() == cells.len()
        && board.all(0).iter().filter(fits).count() == copies.len()
        && copies.iter().all(|copy| form(copy) == first)
}
