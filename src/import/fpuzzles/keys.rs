//! What each key of f-puzzles and its extensions means, for reading and for writing.

use std::sync::LazyLock;

use crate::import::kinds::with_shared;
use crate::spec::read::kinds::Kinds;
use crate::spec::{ConditionSpec, Definition, Located, Shape, Split};

/// A pill is read as one number, which must fit in 64 bits.
pub const LONGEST_PILL: usize = 16;

/// A higher value takes several figures of a pill's number.
pub const HIGHEST_FIGURE: usize = 9;

/// How an entry of a key's list gives its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `lines`, each of which is a rule.
    Lines,
    /// `cells`.
    Cells,
    /// Two `cells`.
    Pair,
    /// One `cell`. All the entries make one rule.
    Cell,
    /// `cells`, each of which counts alone.
    Indexers,
    /// A `cell` beside a row or a column.
    Outside,
    /// A `cell` outside, and a `direction`.
    Diagonal,
    /// A bulb's `cells`, and `lines` that start there.
    Arrow,
    /// `cells` and `cloneCells`.
    Clone,
    /// `cells` around a corner, and `values`.
    Quadruple,
}

/// What an entry's `value` is.
#[derive(Clone, Copy, Debug)]
pub enum Clue {
    None,
    /// The clue. Without one the entry says nothing, or only what this other kind does.
    Needed(Option<&'static str>),
    /// The clue, which by default is this function of the grid's size.
    Usual(fn(i64) -> i64),
    /// The same, but the extension that made the key knows only that default.
    Fixed(fn(i64) -> i64),
    /// The clue of this other kind, unless it is blank or this number.
    Other(&'static str, i64),
    /// The name of the kind, which is the key's own or this other.
    Letter(&'static str),
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub form: Form,
    /// A bundled kind, or one of [`KINDS`].
    pub kind: &'static str,
    pub clue: Clue,
    /// What its extension calls it in the drawings that it adds. f-puzzles itself draws the keys that have none.
    pub extension: Option<&'static str>,
}

impl Key {
    /// Its kind on a grid of this size.
    pub fn kind_on(&self, size: usize) -> &'static str {
        if self.kind == "entropic" && !size.is_multiple_of(3) { "uneven-entropic" } else { self.kind }
    }

    const fn new(name: &'static str, form: Form, kind: &'static str) -> Self {
        Self { name, form, kind, clue: Clue::None, extension: None }
    }

    const fn clue(self, clue: Clue) -> Self {
        Self { clue, ..self }
    }

    const fn added(self, extension: &'static str) -> Self {
        Self { extension: Some(extension), ..self }
    }
}

const fn line(name: &'static str, kind: &'static str, extension: &'static str) -> Key {
    Key::new(name, Form::Lines, kind).added(extension)
}

const NEEDED: Clue = Clue::Needed(None);
const GERMAN: Clue = Clue::Usual(|size| (size + 1) / 2);

/// Of several keys for one kind, the first is written.
pub const KEYS: &[Key] = &[
    Key::new("killercage", Form::Cells, "cage").clue(Clue::Needed(Some("distinct-cage"))),
    Key::new("littlekillersum", Form::Diagonal, "little-killer").clue(NEEDED),
    Key::new("sandwichsum", Form::Outside, "sandwich").clue(NEEDED),
    Key::new("thermometer", Form::Lines, "thermo"),
    Key::new("palindrome", Form::Lines, "palindrome"),
    Key::new("betweenline", Form::Lines, "between"),
    Key::new("arrow", Form::Arrow, "arrow"),
    Key::new("difference", Form::Pair, "white-dot").clue(Clue::Other("difference-dot", 1)),
    Key::new("ratio", Form::Pair, "black-dot").clue(Clue::Other("ratio-dot", 2)),
    Key::new("xv", Form::Pair, "x").clue(Clue::Letter("v")),
    Key::new("clone", Form::Clone, "clone"),
    Key::new("quadruple", Form::Quadruple, "quadruple"),
    Key::new("odd", Form::Cell, "odd"),
    Key::new("even", Form::Cell, "even"),
    Key::new("maximum", Form::Cell, "fortress"),
    Key::new("minimum", Form::Cell, "minimum"),
    line("renban", "renban", "Renban"),
    line("whispers", "whisper", "German Whispers").clue(GERMAN),
    line("germanwhispers", "whisper", "German Whispers").clue(GERMAN),
    line("dutchwhispers", "whisper", "Dutch Whispers").clue(Clue::Usual(|size| (size - 1) / 2)),
    line("regionsumline", "region-sum", "Region Sum Line"),
    line("entropicline", "entropic", "Entropic Line"),
    line("modularline", "modular", "Modular Line").clue(Clue::Fixed(|_| 3)),
    line("nabner", "nabner", "Nabner"),
    line("doublearrow", "double-arrow", "Double Arrow"),
    line("lockout", "lockout", "Lockout").clue(Clue::Fixed(|size| size / 2)),
    line("zipperline", "zipper", "Zipper Line"),
    line("zipper", "zipper", "Zipper Line"),
    line("slowthermometer", "slow-thermo", "Slow Thermometer"),
    line("slowthermo", "slow-thermo", "Slow Thermometer"),
    Key::new("xsum", Form::Outside, "x-sum").clue(NEEDED).added("X Sum"),
    Key::new("skyscraper", Form::Outside, "skyscraper").clue(NEEDED).added("Skyscraper"),
    Key::new("columnindexer", Form::Indexers, "indexing").added("Column Indexer"),
    Key::new("rowindexer", Form::Indexers, "row-indexing").added("Row Indexer"),
    Key::new("boxindexer", Form::Indexers, "box-indexing").added("Box Indexer"),
];

/// A key which says that all cells a move apart differ.
pub struct ChessMove {
    pub key: &'static str,
    pub shape: Shape,
    /// The rows and columns of the move, in any direction.
    pub steps: (isize, isize),
    pub words: &'static str,
}

pub const CHESS_MOVES: [ChessMove; 2] = [
    ChessMove {
        key: "antiknight",
        shape: Shape::Knight,
        steps: (1, 2),
        words: "Cells a knight's move apart hold different digits.",
    },
    ChessMove {
        key: "antiking",
        shape: Shape::King,
        steps: (1, 1),
        words: "Cells a king's move apart hold different digits.",
    },
];

/// The step in rows and columns of each `direction`.
pub const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// The kinds that these keys need beside the bundled ones.
pub static KINDS: LazyLock<Vec<Located<Definition>>> =
    LazyLock::new(|| with_shared("<kinds of f-puzzles>", include_str!("kinds.yaml")));

pub fn definition(kind: &str) -> &'static ConditionSpec {
    static BY_NAME: LazyLock<Kinds> = LazyLock::new(|| Kinds::new(&KINDS));
    BY_NAME.find(kind).expect("the table names only known kinds")
}

pub fn is_cut_by_regions(kind: &str) -> bool {
    definition(kind).split == Some(Split::Boxes)
}
