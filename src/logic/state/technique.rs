//! The techniques, and how hard each is.

use std::fmt;
use std::str::FromStr;

use crate::error::{InputError, choose};

/// How hard a puzzle is, by the hardest step that it needs. Levels order from easy to hard.
///
/// ```
/// use xsolve::Level;
/// assert!("easy".parse::<Level>()? < Level::Hard);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Cells with one candidate left.
    Beginner,
    /// Hidden singles, and what a single rule excludes.
    Easy,
    /// Locked candidates and pairs.
    Medium,
    /// Triples, quads, fish and wings.
    Hard,
    /// Chains.
    Expert,
    /// Forcing nets, nested or not.
    Extreme,
}

const LEVELS: [(&str, Level); 6] = [
    ("beginner", Level::Beginner),
    ("easy", Level::Easy),
    ("medium", Level::Medium),
    ("hard", Level::Hard),
    ("expert", Level::Expert),
    ("extreme", Level::Extreme),
];

impl FromStr for Level {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("level", name, &LEVELS)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(LEVELS[*self as usize].0)
    }
}

/// Difficulty in tenths of a point.
pub type Score = u8;

/// An argument of more steps is a net. One of so many scores as the longest chains do.
pub const LONGEST_CONTRADICTION: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    NakedSingle,
    /// A rule with one open cell left.
    LastCell,
    HiddenSingle,
    Rule,
    /// The least and the most of a sum whose cells share groups.
    Bounds,
    Locked,
    /// Several parts of one rule, with their peers kept apart.
    WholeRule,
    /// What every filling of a rule takes from a cell that sees it.
    Taken,
    NakedPair,
    HiddenPair,
    ShortLeftover,
    XWing,
    /// The fillings of a rule that leave its groups fillable.
    RuleInGroups,
    NakedTriple,
    Overlap,
    Swordfish,
    Leftover,
    HiddenTriple,
    JointBounds,
    XyWing,
    Classes,
    XyzWing,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    XChain,
    /// A few steps through rules and groups.
    Contradiction,
    Chain,
    SymbolNet,
    ForcingChains,
    Net,
    NestedNet,
    Search,
}

impl Technique {
    /// The techniques that look for a fixed pattern, the easiest first. `WholeRule` finds `Taken` too.
    pub const PATTERNS: [Self; 24] = [
        Self::NakedSingle,
        Self::LastCell,
        Self::HiddenSingle,
        Self::Rule,
        Self::Bounds,
        Self::Locked,
        Self::WholeRule,
        Self::NakedPair,
        Self::HiddenPair,
        Self::ShortLeftover,
        Self::XWing,
        Self::RuleInGroups,
        Self::NakedTriple,
        Self::Overlap,
        Self::Swordfish,
        Self::Leftover,
        Self::HiddenTriple,
        Self::JointBounds,
        Self::XyWing,
        Self::Classes,
        Self::XyzWing,
        Self::NakedQuad,
        Self::Jellyfish,
        Self::HiddenQuad,
    ];

    /// Those that follow an assumption to a contradiction, one level deep.
    pub const TRIALS: [Self; 6] =
        [Self::XChain, Self::Contradiction, Self::Chain, Self::SymbolNet, Self::ForcingChains, Self::Net];

    /// Its name, level, and least and highest score.
    const fn entry(self) -> (&'static str, Level, Score, Score) {
        use Level::*;
        match self {
            Self::NakedSingle => ("naked single", Beginner, 10, 10),
            Self::LastCell => ("last cell of a rule", Beginner, 12, 12),
            Self::HiddenSingle => ("hidden single", Easy, 15, 15),
            Self::Rule => ("rule", Easy, 20, 20),
            Self::Bounds => ("least and most", Medium, 24, 24),
            Self::Locked => ("locked candidates", Medium, 26, 26),
            Self::WholeRule => ("rule and its peers", Medium, 27, 27),
            Self::Taken => ("taken by a rule", Medium, 28, 28),
            Self::NakedPair => ("naked pair", Medium, 30, 30),
            Self::HiddenPair => ("hidden pair", Medium, 32, 32),
            Self::ShortLeftover => ("innies and outies", Medium, 33, 33),
            Self::XWing => ("x-wing", Hard, 34, 34),
            Self::RuleInGroups => ("rule and its groups", Hard, 35, 35),
            Self::NakedTriple => ("naked triple", Hard, 36, 36),
            Self::Overlap => ("overlapping rules", Hard, 37, 37),
            Self::Swordfish => ("swordfish", Hard, 38, 38),
            Self::Leftover => ("long innies and outies", Hard, 39, 39),
            Self::HiddenTriple => ("hidden triple", Hard, 40, 40),
            Self::JointBounds => ("least and most of several sums", Hard, 41, 41),
            Self::XyWing => ("xy-wing", Hard, 42, 42),
            Self::Classes => ("cells of one class", Hard, 43, 43),
            Self::XyzWing => ("xyz-wing", Hard, 44, 44),
            Self::NakedQuad => ("naked quad", Hard, 46, 46),
            Self::Jellyfish => ("jellyfish", Hard, 47, 47),
            Self::HiddenQuad => ("hidden quad", Hard, 48, 48),
            Self::XChain => ("x-chain", Expert, 50, 74),
            Self::Contradiction => ("short contradiction", Expert, 50, 74),
            Self::Chain => ("chain", Expert, 56, 74),
            Self::SymbolNet => ("one-symbol forcing net", Extreme, 75, 84),
            Self::ForcingChains => ("forcing chains", Extreme, 80, 89),
            Self::Net => ("forcing net", Extreme, 83, 99),
            Self::NestedNet => ("nested forcing net", Extreme, 100, 119),
            Self::Search => ("search", Extreme, 120, 120),
        }
    }

    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn level(self) -> Level {
        self.entry().1
    }

    /// Whether it is left out on a board that has only groups, where it would find nothing or only what a chain does.
    pub fn needs_rules(self) -> bool {
        use Technique::*;
        matches!(self, Bounds | WholeRule | RuleInGroups | Overlap | JointBounds | Classes | Contradiction)
    }

    pub fn least_score(self) -> Score {
        self.entry().2
    }

    /// The score of a step whose argument has `size` links.
    pub fn score(self, size: usize) -> Score {
        // Whole-number arithmetic, so that every machine gives the same score.
        let quarter_doublings = |base: usize| {
            let ratio = (size.min(1 << 14) as u64).pow(4) / (base as u64).pow(4);
            ratio.max(1).ilog2() as usize
        };
        let extra = match self {
            Self::XChain => 2 * quarter_doublings(2),
            Self::Contradiction => 2 * size,
            Self::Chain => 2 * quarter_doublings(2),
            Self::SymbolNet => quarter_doublings(3),
            Self::ForcingChains => quarter_doublings(4),
            Self::Net => quarter_doublings(4),
            Self::NestedNet => quarter_doublings(30) / 2,
            _ => 0,
        };
        (usize::from(self.least_score()) + extra).min(self.entry().3.into()) as Score
    }
}
