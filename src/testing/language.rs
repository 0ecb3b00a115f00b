//! Random models that use layers, parts, functions, patterns, connectivity and alternatives.
//!
//! Most such rules never hold, or always do. So each is kept only if it splits a sample of fillings.

use super::{Dice, pick, test};
use crate::{Board, Model};

/// The most fillings that a board may have, all of which the plain search may try.
const MOST_FILLINGS: usize = 40_000;
const SAMPLES: usize = 40;

pub fn language_yaml(dice: &mut Dice) -> String {
    let (board, blank) = board(dice);
    let cells: Vec<String> = (0..blank.givens().cells.len()).map(|cell| blank.cell_name(cell)).collect();
    let has_overlay = blank.layout.layers.iter().any(|layer| layer.name == "over");
    let mut maker = Maker { dice, cells, on_board: blank.layout.len(), has_overlay };
    let mut rules = Vec::new();
    let wanted = maker.dice.roll(1..4);
    while rules.len() < wanted {
        let rule = maker.rule(2);
        let Ok(model) = Model::from_yaml("rule.yaml", &format!("{board}rules: [{rule}]")) else { continue };
        if splits(&model, maker.dice) || maker.dice.one_in(30) {
            rules.push(rule);
        }
    }
    format!("{board}rules: [{}]\n", rules.join(", "))
}

fn board(dice: &mut Dice) -> (String, Model) {
    loop {
        let (symbols, rows, columns) = (dice.roll(2..5), dice.roll(1..4), dice.roll(2..5));
        let values = super::values(dice, symbols);
        let regions = format!("found: {{regions: {}, equal: {}}}", dice.roll(1..4), dice.one_in(2));
        let layers = [
            "over: {symbols: 0-1}",
            "over: {}",
            "aside: {cells: 2, symbols: 2-6}",
            "aside: {cells: 1}",
            &regions,
        ];
        let count = dice.roll(0..3);
        let layers: Vec<&str> =
            dice.distinct(count, layers.len()).into_iter().map(|layer| layers[layer]).collect();
        let boxes = format!("boxes: 1x{}", dice.roll(1..3));
        let groups = [
            "rows",
            "columns",
            &boxes,
            "regions: found",
            "regions: found",
            "over.r1c1 over.r1c2",
            "r1c1 aside",
        ];
        let count = dice.roll(0..3);
        let groups: Vec<&str> =
            dice.distinct(count, groups.len()).into_iter().map(|group| groups[group]).collect();
        let (layers, groups) = (layers.join(", "), groups.join(", "));
        let yaml = format!(
            "symbols: {symbols}\nvalues: {values:?}\ngrid: {rows}x{columns}\nlayers: {{{layers}}}\ngroups: [{groups}]\n"
        );
        let Ok(model) = Model::from_yaml("board.yaml", &yaml) else { continue };
        let sizes = model.layout.all_cells().map(|cell| model.values_at(cell).len());
        if sizes.fold(1, usize::saturating_mul) <= MOST_FILLINGS {
            return (yaml, model);
        }
    }
}

/// Whether the declared rules hold on some random boards, and not on others.
fn splits(model: &Model, dice: &mut Dice) -> bool {
    let mut model = model.clone();
    model.groups.clear();
    model.rules = model.declared_rules().into();
    let mut sample = |_: &usize| {
        let cells = model.layout.all_cells().map(|cell| dice.roll(0..model.values_at(cell).len()) as u8);
        model.is_solution(&Board::new(cells.collect()))
    };
    (1..SAMPLES).contains(&(0..SAMPLES).filter(&mut sample).count())
}

struct Maker<'d> {
    dice: &'d mut Dice,
    /// The word for each cell.
    cells: Vec<String>,
    on_board: usize,
    has_overlay: bool,
}

impl Maker<'_> {
    /// Many are refused, as a letter without a part or a missing layer is.
    fn rule(&mut self, depth: usize) -> String {
        let clue = match self.dice.roll(0..4) {
            0 => format!("{:?}", [self.dice.roll(0..4), self.dice.roll(1..4)]),
            _ => self.dice.roll(0..6).to_string(),
        };
        if depth == 0 || !self.dice.one_in(4) {
            return format!("{{{}, {}, clue: {clue}}}", self.place(), self.condition());
        }
        let key = pick(self.dice, &["any", "any", "any", "all"]);
        let count = self.dice.roll(1..4);
        if self.dice.one_in(2) {
            let own: Vec<String> = (0..count).map(|_| self.rule(depth - 1)).collect();
            return format!("{{{key}: [{}]}}", own.join(", "));
        }
        let inheriting: Vec<String> = (0..count).map(|_| format!("{{{}}}", self.condition())).collect();
        format!("{{{}, {key}: [{}], clue: {clue}}}", self.place(), inheriting.join(", "))
    }

    fn list(&mut self, longest: usize) -> String {
        let among = if self.dice.one_in(2) { self.on_board } else { self.cells.len() };
        let count = self.dice.roll(1..longest + 1);
        let words: Vec<&str> =
            self.dice.distinct(count, among).into_iter().map(|cell| &*self.cells[cell]).collect();
        words.join(" ")
    }

    fn place(&mut self) -> String {
        let place = match self.dice.roll(0..10) {
            0..3 => format!("cells: {}", self.list(6)),
            3 | 4 => format!("cells: {} | {}", self.list(3), self.list(3)),
            5 => format!("cells: {} | {} | {}", self.list(1), self.list(2), self.list(2)),
            6 => {
                format!("cells: {}, split: {}", self.list(6), pick(self.dice, &["boxes", "mirror", "1", "2"]))
            }
            7 => {
                let views =
                    ["row", "column", "box", "king", "outside", "[right, down]", "[knight, diagonal]"];
                format!("cells: {}, around: {}", self.list(2), pick(self.dice, &views))
            }
            8 => format!("cells: {}", pick(self.dice, &["grid", "over", "found"])),
            _ => pick(self.dice, &["each: rows", "every: r1c1 over.r1c1", "every: r1c1 r1c2 | aside"])
                .to_owned(),
        };
        match self.dice.roll(0..6) {
            0 if self.has_overlay => place + ", layer: over",
            1 if self.has_overlay => place + ", layer: [grid, over]",
            _ => place,
        }
    }

    fn condition(&mut self) -> String {
        match self.dice.roll(0..12) {
            0..3 => format!("kind: {}", self.kind()),
            3 => format!("{}: '{}'", pick(self.dice, &["along", "pairs"]), self.test(&["a", "b"], false)),
            4 => {
                let list = pick(self.dice, &["clue", "symbols", "places", "1..2", "[0, size]"]);
                format!("for: {{v: {list}}}, holds: '{}'", self.test(&["v", "v", "last"], false))
            }
            5 => {
                let step = self.amounts(&["t", "x", "i"], true).swap_remove(0);
                let step = format!(
                    "{} {} {step}",
                    pick(self.dice, &["t", "t", "i"]),
                    pick(self.dice, &["+", "-", "*", "%"])
                );
                format!(
                    "start: {{t: 1}}, step: {{t: '{step}'}}, holds: '{}'",
                    self.test(&["t", "t", "t"], false)
                )
            }
            6 => format!("matches: '{}'", self.regex(3)),
            7 => format!("matches: {}", self.machine()),
            8 => {
                let size = pick(self.dice, &["", "", ", holds: count(x > 1) <= 3", ", holds: count(1) == 2"]);
                let picks = ["x > 1", "x == 1", "x % 2 == i % 2", "2 / x > 0", "x == v, for: {v: symbols}"];
                format!("where: {}{size}", pick(self.dice, &picks))
            }
            _ => format!("holds: '{}'", self.test(&["sum", "highest", "last", "n"], false)),
        }
    }

    fn kind(&mut self) -> &'static str {
        let names: Vec<&str> = crate::spec::read::kinds::bundled_names().collect();
        pick(self.dice, &names)
    }

    fn test(&mut self, names: &[&str], is_step: bool) -> String {
        let calls = self.amounts(names, is_step);
        let names: Vec<&str> =
            calls.iter().map(String::as_str).chain(names.iter().copied().take(2)).collect();
        let depth = self.dice.roll(0..3);
        test(self.dice, &names, depth)
    }

    /// A few calls of functions.
    fn amounts(&mut self, names: &[&str], is_step: bool) -> Vec<String> {
        let call = |dice: &mut Dice| {
            let list = pick(dice, &["", "", "", "a", "b", "b", "clue", if is_step { "x" } else { "a" }]);
            let value = pick(dice, &[names, &["1", "2", "at(1)", "at(n)"]].concat());
            let each = pick(dice, &["x * i", "x % 2", "x * at(i)", "4 / x", "x + at(b, i)"]);
            let test = pick(dice, &["x > 1", "x != at(n + 1 - i)", "x in [1, 3]", "x == i", "count(x) == 1"]);
            let (function, argument) = match dice.roll(0..10) {
                0 | 1 => (pick(dice, &["sum", "product", "lowest", "highest", "different", "number"]), ""),
                2 | 3 => (pick(dice, &["sum", "product", "lowest", "highest", "different"]), each),
                4 | 5 => (pick(dice, &["count", "all", "leading"]), test),
                6..9 => (pick(dice, &["count", "all", "leading", "at", "at", "number"]), value),
                _ => (pick(dice, &["length", "row", "column"]), ""),
            };
            let comma = if list.is_empty() || argument.is_empty() { "" } else { ", " };
            format!("{function}({list}{comma}{argument})")
        };
        (0..self.dice.roll(1..3)).map(|_| call(self.dice)).collect()
    }

    fn atom(&mut self) -> &'static str {
        pick(self.dice, &[".", ".", "1", "2", "[13]", "[^2]", "[<-1>-1]", "[2-9]", "/"])
    }

    fn regex(&mut self, depth: usize) -> String {
        if depth == 0 {
            return self.atom().to_owned();
        }
        let [first, second] = [(); 2].map(|()| self.regex(depth - 1));
        match self.dice.roll(0..6) {
            0 | 1 => format!("{first}{second}"),
            2 => format!("({first}|{second})"),
            3 => format!(".*{first}"),
            _ => format!("({first}){}", pick(self.dice, &["*", "+", "?", "{2}", "{1,3}", "{2,}"])),
        }
    }

    fn machine(&mut self) -> String {
        let mut moves_of = |state| {
            let mut states = || pick(self.dice, &["p", "q", "r", "p q", "q r"]);
            let (first, second) = (states(), states());
            format!("{state}: {{'{}': {first}, '{}': {second}}}", self.atom(), self.atom())
        };
        let moves = ["p", "q", "r"].map(&mut moves_of).join(", ");
        format!("{{start: p, accept: {}, moves: {{{moves}}}}}", pick(self.dice, &["p", "r", "q r"]))
    }
}
