//! Makes random specs in code, with every kind of part and with text that YAML would like to misread.

use crate::spec::{
    Area, Cells, ClueSpec, ConditionSpec, Every, GroupSpec, Lattice, LayoutSpec, RuleSpec, Shape, Spec,
    Style, SymbolsSpec,
};
use crate::testing::Dice;

/// Each will do as a symbol, a cell's name or a kind's name.
const WORDS: &str = r#"no Yes null ~ # #a a# 1.0 010 1e3 0x1F -1 .inf true ' " '' a"b \ \n é 猫 🍎 ９ : a: :a ? - -- ---
    ... [ ] { } * &a ! % @ ` ``` > << = a-b a..b rows slants groups king knight boxes cage sum"#;

/// What may come between words in free text.
const GAPS: [&str; 12] =
    [" ", " ", ", ", ": ", " #", "\n", "\n  ", "\r\n", "\t", "\u{a0}", "\u{2028}", "\u{1b}\u{feff}"];

/// Sizes and coordinates at the edges of what is allowed, and of the integer types.
const EXTREMES: [usize; 7] = [0, 1, 65_536, 65_537, 1 << 31, 1 << 32, usize::MAX];

/// The rows and columns of every board, and the fewest symbols, so that its lines can be groups.
const SIDE: usize = 4;

pub struct Maker {
    dice: Dice,
    /// Whether some parts are to be nonsense.
    is_careless: bool,
    /// The names of the first cells, in reading order.
    cell_names: Vec<&'static str>,
    kinds: Vec<String>,
}

impl Maker {
    /// Its specs are valid, except where random parts do not go together.
    pub fn careful(seed: u64) -> Self {
        let kinds = ["sum", "thermo", "whisper", "sandwich"].map(str::to_owned).into();
        Self { dice: Dice::new(seed), is_careless: false, cell_names: Vec::new(), kinds }
    }

    pub fn careless(seed: u64) -> Self {
        Self { is_careless: true, ..Self::careful(seed) }
    }

    pub fn spec(mut self) -> Spec {
        let symbols = self.symbols();
        let spellings = symbols.spellings();
        let mut spec = Spec::new(self.prose(), symbols, self.layout()).description(self.prose());
        if self.dice.one_in(3) {
            let count = self.size(spellings.len()).min(2 * spellings.len());
            spec = spec.values((0..count).map(|_| self.number()).collect::<Vec<_>>());
        }
        spec = spec.lattice(self.pick(&[Lattice::Square, Lattice::Hex]));
        for _ in 0..self.dice.roll(0..4) {
            spec = spec.groups([self.group(2)]);
        }
        for _ in 0..self.dice.roll(0..3) {
            let name = self.kind_name();
            spec = spec.define(&name, self.condition());
            self.kinds.push(name);
        }
        for _ in 0..self.dice.roll(0..4) {
            spec = spec.rule(self.rule());
        }
        for symbol in spellings.iter().take(self.dice.roll(0..3)) {
            spec = spec.given(self.cells(1), self.or_nonsense(symbol));
        }
        spec
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.roll(0..choices.len())].clone()
    }

    fn slips(&mut self) -> bool {
        self.is_careless && self.dice.one_in(25)
    }

    fn size(&mut self, usual: usize) -> usize {
        if self.slips() { self.pick(&EXTREMES) } else { usual }
    }

    fn or_nonsense(&mut self, usual: &str) -> String {
        if self.slips() { self.prose() } else { usual.to_owned() }
    }

    fn number(&mut self) -> i64 {
        self.pick(&[0, 1, 2, 7, -3, i64::MIN, i64::MAX])
    }

    /// So many different words.
    fn words(&mut self, count: usize) -> Vec<&'static str> {
        let words: Vec<&str> = WORDS.split_whitespace().collect();
        self.dice.distinct(count, words.len()).into_iter().map(|word| words[word]).collect()
    }

    /// Any text, perhaps none.
    fn prose(&mut self) -> String {
        let count = self.dice.roll(0..4);
        let mut text = String::new();
        for word in self.words(count) {
            text += word;
            text += if self.dice.one_in(3) { "" } else { self.pick(&GAPS) };
        }
        text
    }

    fn kind_name(&mut self) -> String {
        match self.dice.roll(0..12) {
            0 => "too long for a simple key ".repeat(50),
            1..4 => self.prose(),
            _ => self.words(1).concat(),
        }
    }

    fn symbols(&mut self) -> SymbolsSpec {
        let count = self.dice.roll(SIDE..10);
        if self.slips() {
            SymbolsSpec::Numbers(self.number()..=self.number())
        } else if self.dice.one_in(3) {
            let first = self.pick(&[-2, 0, 1]);
            SymbolsSpec::Numbers(first..=first + count as i64)
        } else {
            SymbolsSpec::names(self.words(count).into_iter().map(|word| self.or_nonsense(word)))
        }
    }

    fn layout(&mut self) -> LayoutSpec {
        match self.dice.roll(0..4) {
            0 => LayoutSpec::grid(self.size(SIDE), self.size(SIDE)),
            1 => {
                let top_left = (self.size(2), self.size(2));
                let second = Area { top_left, rows: self.size(SIDE), columns: self.size(SIDE) };
                LayoutSpec::grids([Area { top_left: (0, 0), rows: SIDE, columns: SIDE }, second])
            }
            _ => {
                let named = self.dice.roll(0..SIDE * SIDE + 1);
                self.cell_names = self.words(named);
                let mut words = self.cell_names.clone();
                words.resize(SIDE * SIDE, "_");
                let rows: Vec<String> = words.chunks(SIDE).map(|row| row.join(" ")).collect();
                let picture = rows.join(self.pick(&["\n", "\n", " \n\t", "\r\n"]));
                LayoutSpec::Picture(self.or_nonsense(&picture).into())
            }
        }
    }

    /// So many different cells, by position or by name.
    fn cells(&mut self, count: usize) -> Cells {
        let cells = self.dice.distinct(count, SIDE * SIDE);
        let names: Option<Vec<&str>> = cells.iter().map(|&cell| self.cell_names.get(cell).copied()).collect();
        match names {
            Some(names) => {
                let words = names.join(self.pick(&[" ", "\n"]));
                self.or_nonsense(&words).into()
            }
            None if count == 3 && self.dice.one_in(2) => self.pick(&["r1c1-r1c3", "r4c1..r2c3"]).into(),
            None => cells.iter().map(|cell| (self.size(cell / SIDE), cell % SIDE)).collect(),
        }
    }

    fn some_cells(&mut self, fewest: usize) -> Cells {
        let count = self.dice.roll(fewest..4);
        self.cells(count)
    }

    /// A list has at least `fewest` cells.
    fn group(&mut self, fewest: usize) -> GroupSpec {
        match self.dice.roll(0..8) {
            0 => self.pick(&[GroupSpec::Rows, GroupSpec::Columns]),
            1 => self.pick(&[GroupSpec::Diagonals, GroupSpec::Slants]),
            2 => GroupSpec::boxes(self.size(2), self.size(2)),
            3 => {
                let picture = self.pick(&["AABB\nAABB\n##..\n##::", "- - 10 10 - - 10 10 . . . . ' ' ' '"]);
                GroupSpec::Regions(self.or_nonsense(picture).into())
            }
            4 => GroupSpec::named(self.prose(), self.some_cells(fewest)),
            _ => GroupSpec::cells(self.some_cells(fewest)),
        }
    }

    fn condition(&mut self) -> ConditionSpec {
        let mut condition = match self.dice.roll(0..5) {
            0 => ConditionSpec::new().along(self.or_nonsense("max(a, b) > -clue")),
            1 => ConditionSpec::new().holds(self.or_nonsense("not sum % 2\n  or a == clue")),
            2 => ConditionSpec::new()
                .total(self.or_nonsense("no"), self.number(), self.or_nonsense("no +\n x"))
                .total("é", 0, "min(é, i)")
                .holds("no != é"),
            _ => {
                let kind = self.pick(&self.kinds.clone());
                ConditionSpec::of_kind(self.or_nonsense(&kind))
            }
        };
        condition.clue = Some(if self.dice.one_in(6) { ClueSpec::Open } else { self.number().into() });
        condition.distinct = self.pick(&[None, None, Some(false), Some(true)]);
        condition.length = self.slips().then(|| self.number());
        condition.draw = self.pick(&[None, None, Some(Style::WhiteDot), Some(Style::Outside)]);
        condition.text = self.dice.one_in(4).then(|| self.prose());
        condition.description = self.dice.one_in(4).then(|| self.prose());
        condition
    }

    fn rule(&mut self) -> RuleSpec {
        let condition = self.condition();
        match self.dice.roll(0..12) {
            0 => condition.on_each_group(),
            1..4 => condition.on_each(self.group(1)),
            4..7 => condition.on_every(self.every()),
            _ => condition.on(self.some_cells(1)),
        }
    }

    fn every(&mut self) -> Every {
        if self.dice.one_in(3) {
            return Shape::Like(self.some_cells(1)).into();
        }
        let shapes =
            [Shape::Orthogonal, Shape::Diagonal, Shape::King, Shape::Knight, Shape::Like(self.cells(2))];
        let count = if self.slips() { 0 } else { self.dice.roll(1..3) };
        let mut every = Every::new((0..count).map(|_| self.pick(&shapes))).wrap(self.dice.one_in(3));
        for _ in 0..self.dice.roll(0..3) {
            every = every.except(self.cells(2));
        }
        every
    }
}
