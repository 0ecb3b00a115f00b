//! The keys that hold all over the grid: chess moves, and what is said of neighbours without a mark.

use std::collections::{BTreeMap, BTreeSet};

use super::relations::{Relation, Relations};
use super::sheet::Sheet;
use super::square::Square;
use crate::import::cells::Position;
use crate::import::fpuzzles::keys::{CHESS_MOVES, ChessMove};
use crate::model::Rule;

/// Two cells, the earlier first.
type Pair = [Position; 2];

struct Negative {
    kind: &'static str,
    /// The keys of the marks that spare a pair from it.
    marks: &'static [&'static str],
    is_nonconsecutive: bool,
    /// What it adds to the list `negative`.
    listed: Option<&'static str>,
    words: &'static str,
}

const DOTS: &[&str] = &["difference", "ratio"];

const NEGATIVES: [Negative; 4] = [
    Negative {
        kind: "no-white-dot",
        marks: DOTS,
        is_nonconsecutive: true,
        listed: None,
        words: "Side neighbours without a dot are not consecutive.",
    },
    Negative {
        kind: "no-black-dot",
        marks: DOTS,
        is_nonconsecutive: false,
        listed: Some("ratio"),
        words: "Of side neighbours without a dot, neither is twice the other.",
    },
    Negative {
        kind: "no-dot",
        marks: DOTS,
        is_nonconsecutive: true,
        listed: Some("ratio"),
        words: "Side neighbours without a dot are not consecutive, and neither is twice the other.",
    },
    Negative {
        kind: "no-xv",
        marks: &["xv"],
        is_nonconsecutive: false,
        listed: Some("xv"),
        words: "Side neighbours without an X or a V do not add up to 10 or 5.",
    },
];

pub struct Globals<'a, 'm> {
    square: &'a Square<'m>,
    /// The pairs that have a mark of each key.
    marked: BTreeMap<&'static str, BTreeSet<Pair>>,
    /// With such a dot, `negative` bars other ratios than that of the plain dot.
    has_other_ratios: bool,
    /// The rules of the keys that were written.
    pub sentences: BTreeSet<&'static str>,
}

fn pair(a: Position, b: Position) -> Pair {
    [a.min(b), a.max(b)]
}

impl<'a, 'm> Globals<'a, 'm> {
    pub fn new(square: &'a Square<'m>) -> Self {
        Self { square, marked: BTreeMap::new(), has_other_ratios: false, sentences: BTreeSet::new() }
    }

    /// The rule has been written with this key, as this kind.
    pub fn note_mark(&mut self, key: &'static str, kind: &str, rule: &Rule) {
        let pairs = self.pairs_of(std::slice::from_ref(rule)).unwrap_or_default();
        self.marked.entry(key).or_default().extend(pairs);
        self.has_other_ratios |= kind == "ratio-dot";
    }

    /// Whether keys say just what these rules do, which all have this relation.
    pub fn write(
        &mut self,
        rules: &[Rule],
        relation: &Relation,
        relations: &Relations,
        sheet: &mut Sheet,
    ) -> bool {
        let Some(pairs) = self.pairs_of(rules) else { return false };
        if relations.is_different(relation) {
            return self.write_chess_moves(pairs, sheet);
        }
        let fits = |negative: &&Negative| {
            let bars_others = negative.listed == Some("ratio") && self.has_other_ratios;
            !bars_others
                && pairs == self.unmarked(negative.marks)
                && relations.is_like(relation, negative.kind)
        };
        let Some(negative) = NEGATIVES.iter().find(fits) else { return false };
        if negative.is_nonconsecutive {
            sheet.set("nonconsecutive", true);
        }
        negative.listed.into_iter().for_each(|name| sheet.push("negative", name));
        self.sentences.insert(negative.words);
        true
    }

    /// Cells that share a group differ anyway, so they count on neither side.
    fn write_chess_moves(&mut self, mut own: BTreeSet<Pair>, sheet: &mut Sheet) -> bool {
        let square = self.square;
        let is_news = |&[a, b]: &Pair| !square.are_peers(a, b);
        own.retain(is_news);
        let (mut keys, mut said) = (Vec::new(), BTreeSet::new());
        for ChessMove { key, steps, words, .. } in CHESS_MOVES {
            let pairs: BTreeSet<_> = self.pairs_apart(steps).filter(is_news).collect();
            if !pairs.is_empty() && pairs.is_subset(&own) {
                keys.push((key, words));
                said.extend(pairs);
            }
        }
        for (key, words) in keys.into_iter().filter(|_| said == own) {
            sheet.set(key, true);
            self.sentences.insert(words);
        }
        said == own
    }

    fn pairs_of(&self, rules: &[Rule]) -> Option<BTreeSet<Pair>> {
        let lines: Vec<_> =
            rules.iter().map(|rule| self.square.positions(&rule.cells)).collect::<Option<_>>()?;
        Some(lines.iter().flat_map(|line| line.windows(2)).map(|ends| pair(ends[0], ends[1])).collect())
    }

    fn unmarked(&self, keys: &[&str]) -> BTreeSet<Pair> {
        let is_marked = |pair: &Pair| {
            keys.iter().filter_map(|key| self.marked.get(key)).any(|pairs| pairs.contains(pair))
        };
        self.pairs_apart((0, 1)).filter(|pair| !is_marked(pair)).collect()
    }

    /// Those that lie so many rows and columns apart, either way round.
    fn pairs_apart(&self, (near, far): (isize, isize)) -> impl Iterator<Item = Pair> + use<> {
        let size = self.square.size;
        let steps = [(near, far), (near, -far), (far, near), (far, -near)];
        let pairs = self.square.all().flat_map(move |(row, column)| {
            steps.map(|(down, right)| {
                pair((row, column), (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
            })
        });
        pairs.filter(move |pair| pair.iter().all(|&(row, column)| row < size && column < size))
    }
}
