//! What is said of symbols and cells, in words that mean the same in every model.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The most members that a problem's facts may have, which take some hundreds of megabytes.
pub const MOST_MEMBERS: usize = 10_000_000;

/// Hashing and sorting make each member of a fact cost about this many steps.
pub const STEPS_PER_MEMBER: usize = 20;

/// The kind of a vertex or of a fact. A fact's comment names its members, role by role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Meaning {
    Symbol {
        alphabet: usize,
    },
    /// So many cells that nothing tells apart. The grid is layer 0.
    Cells {
        layer: usize,
        alphabet: usize,
        count: usize,
    },

    /// A cell, and the symbols that the rules leave it.
    Candidates,
    /// A cell, and the symbols that the model's own givens leave it.
    Given,
    /// A cell, and the symbols that the puzzle leaves it.
    Clue,
    /// Cells in which no symbol repeats.
    Group,
    /// A state, and then the cells that it accepts, in order.
    Accepts,
    /// A part that must be true.
    Holds,
    /// Alternatives, of which one must hold.
    Any,

    /// A part, with the facts that hold if it does.
    Alternative,
    /// A part of an automaton, with its transitions.
    State,
    Accepting,
    /// The next state, and the symbols that lead there.
    Transition,
    /// A part that is true if it is connected, with its neighbours and what is inside.
    Area,
    /// Two cells.
    Neighbours,
    /// A cell, and the symbols that put it in the area.
    Inside,
    /// A part that is true if no two of its pairs hold the same.
    Apart,
    /// A cell, and the one that has its region.
    Pair,

    /// Parts of a formula, as in [`Node`](crate::constraint::Node).
    Number(i64),
    Leaf,
    Sum {
        constant: i64,
    },
    Within {
        low: i64,
        high: i64,
        is_inside: bool,
    },
    Min,
    Max,
    Product,
    Quotient,
    Remainder,
    Pick,
    /// A leaf's cell, and the symbols for which it has this value.
    Value(i64),
    /// An operand of a sum.
    Weight(i64),
    /// They have the same role if their order makes no difference.
    Operands,
}

/// A symbol, a cell or a part.
pub type Vertex = u32;

/// The role of a part in the facts that make it up.
const OWNER: u32 = 0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub meaning: Meaning,
    /// Each with its role.
    pub members: Vec<(Vertex, u32)>,
}

impl Fact {
    /// Roles count from 0.
    pub fn new(meaning: Meaning, members: impl IntoIterator<Item = (Vertex, usize)>) -> Self {
        let with_role = |(vertex, role)| (vertex, OWNER + 1 + role as u32);
        let mut members: Vec<_> = members.into_iter().map(with_role).collect();
        members.sort_unstable();
        Self { meaning, members }
    }

    /// Of vertices that all have one role.
    pub fn among(meaning: Meaning, vertices: impl IntoIterator<Item = Vertex>) -> Self {
        Self::new(meaning, vertices.into_iter().map(|vertex| (vertex, 0)))
    }

    /// Of one vertex, and some others that share a role.
    pub fn about(meaning: Meaning, subject: Vertex, others: impl IntoIterator<Item = Vertex>) -> Self {
        Self::new(meaning, others.into_iter().map(|vertex| (vertex, 1)).chain([(subject, 0)]))
    }
}

/// The vertices that come after the symbols and the cells. Each is known by the facts that make it up, so equal parts are
/// one vertex, and a symmetry that moves no symbol and no cell moves no part.
pub struct Parts {
    first: Vertex,
    list: IndexSet<(Meaning, Vec<Fact>), FxBuildHasher>,
    /// The members of all their facts.
    pub size: usize,
}

impl Parts {
    pub fn new(first: Vertex) -> Self {
        Self { first, list: IndexSet::default(), size: 0 }
    }

    pub fn vertex(&mut self, meaning: Meaning, mut facts: Vec<Fact>) -> Vertex {
        facts.sort_unstable();
        facts.dedup();
        let size = size_of_all(&facts);
        let (number, is_new) = self.list.insert_full((meaning, facts));
        self.size += if is_new { size } else { 0 };
        self.first + number as Vertex
    }

    /// Each part's kind, and all their facts with the part among the members.
    pub fn into_facts(self) -> (Vec<Meaning>, Vec<Fact>) {
        let (mut kinds, mut all) = (Vec::new(), Vec::new());
        for (part, (meaning, mut facts)) in (self.first..).zip(self.list) {
            kinds.push(meaning);
            facts.iter_mut().for_each(|fact| fact.members.push((part, OWNER)));
            all.append(&mut facts);
        }
        (kinds, all)
    }
}

pub fn size_of_all(facts: &[Fact]) -> usize {
    facts.iter().map(|fact| 1 + fact.members.len()).sum()
}
