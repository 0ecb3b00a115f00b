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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    NakedSingle,
    /// A rule with one open cell left.
    LastCell,
    HiddenSingle,
    Rule,
    Locked,
    NakedPair,
    HiddenPair,
    ShortLeftover,
    XWing,
    NakedTriple,
    Swordfish,
    Leftover,
    HiddenTriple,
    XyWing,
    XyzWing,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    XChain,
    Chain,
    SymbolNet,
    ForcingChains,
    Net,
    NestedNet,
    Search,
}

impl Technique {
    /// The techniques that look for a fixed pattern, the easiest first.
    pub const PATTERNS: [Self; 18] = [
        Self::NakedSingle,
        Self::LastCell,
        Self::HiddenSingle,
        Self::Rule,
        Self::Locked,
        Self::NakedPair,
        Self::HiddenPair,
        Self::ShortLeftover,
        Self::XWing,
        Self::NakedTriple,
        Self::Swordfish,
        Self::Leftover,
        Self::HiddenTriple,
        Self::XyWing,
        Self::XyzWing,
        Self::NakedQuad,
        Self::Jellyfish,
        Self::HiddenQuad,
    ];

    /// Those that follow an assumption to a contradiction, one level deep.
    pub const TRIALS: [Self; 5] =
        [Self::XChain, Self::Chain, Self::SymbolNet, Self::ForcingChains, Self::Net];

    /// Its name, level, and least and highest score.
    const fn entry(self) -> (&'static str, Level, Score, Score) {
        use Level::*;
        match self {
            Self::NakedSingle => ("naked single", Beginner, 10, 10),
            Self::LastCell => ("last cell of a rule", Beginner, 12, 12),
            Self::HiddenSingle => ("hidden single", Easy, 15, 15),
            Self::Rule => ("rule", Easy, 20, 20),
            Self::Locked => ("locked candidates", Medium, 26, 26),
            Self::NakedPair => ("naked pair", Medium, 30, 30),
            Self::HiddenPair => ("hidden pair", Medium, 32, 32),
            Self::ShortLeftover => ("innies and outies", Medium, 33, 33),
            Self::XWing => ("x-wing", Hard, 34, 34),
            Self::NakedTriple => ("naked triple", Hard, 36, 36),
            Self::Swordfish => ("swordfish", Hard, 38, 38),
            Self::Leftover => ("long innies and outies", Hard, 39, 39),
            Self::HiddenTriple => ("hidden triple", Hard, 40, 40),
            Self::XyWing => ("xy-wing", Hard, 42, 42),
            Self::XyzWing => ("xyz-wing", Hard, 44, 44),
            Self::NakedQuad => ("naked quad", Hard, 46, 46),
            Self::Jellyfish => ("jellyfish", Hard, 47, 47),
            Self::HiddenQuad => ("hidden quad", Hard, 48, 48),
            Self::XChain => ("x-chain", Expert, 50, 74),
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
