//! The order in which a search tries its kernels.

use super::compiled::{Compiled, Unfolded};
use super::tuning::{self, Share};
use crate::meter::Patience;
use crate::problem::Problem;

/// The kernels that start from nothing. The learner is not among them, since it keeps its place while they come and go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    QuickLanes,
    ThoroughLanes,
    Propagator,
    Sat,
    /// Dancing Links, on the matrix that `export` writes.
    PlainLinks,
    /// The same, on the tight matrix.
    TightLinks,
}

/// Which kernels a search may use. The last of them has so many nodes without a solution.
#[derive(Clone, Copy)]
pub enum Route {
    /// The lanes or the propagator. The learner helps only where the lanes would be too heavy.
    Backtracking(u64),
    /// All of `auto`.
    Whole(u64),
    /// Dancing Links alone.
    Dancing(u64),
    /// The same, with no turn on the plain matrix.
    DancingTightly(u64),
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub kernel: Kernel,
    pub patience: Patience,
    /// The learner's, if it is the kernel's rival.
    pub share: Option<Share>,
}

impl Turn {
    fn of(kernel: Kernel, nodes: u64) -> Option<Self> {
        Some(Self { kernel, patience: tuning::patience(nodes), share: None })
    }

    fn with_rival(self, share: Share) -> Self {
        Self { share: Some(share), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Course {
    /// Whether the learner begins alone.
    pub has_opening: bool,
    turns: [Option<Turn>; Self::LONGEST],
}

impl Course {
    pub const LONGEST: usize = 3;

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        self.turns.into_iter().flatten()
    }
}

impl Route {
    /// The learner's steps on a sketch, which may spare the making of automata.
    pub fn opening_on_sketch(self, problem: &Problem) -> Option<u64> {
        (matches!(self, Self::Whole(_)) && problem.is_sketch).then(|| tuning::opening_on_sketch(problem))
    }

    pub fn course(self, compiled: &Compiled, Unfolded { problem, lanes, .. }: &Unfolded) -> Course {
        let backtracking = |nodes: u64| match lanes {
            Some(_) => [
                Turn::of(Kernel::QuickLanes, tuning::quick_nodes(problem).min(nodes / 2)),
                Turn::of(Kernel::ThoroughLanes, nodes),
            ],
            None => [None, Turn::of(Kernel::Propagator, nodes)],
        };
        let in_turn = |[first, second]: [Option<Turn>; 2], third| Course {
            has_opening: false,
            turns: [first, second, third],
        };
        let has_heavy_lanes = lanes.as_ref().is_some_and(|lanes| lanes.node_steps() > tuning::HEAVIEST_NODE);
        match (self, tuning::nodes_before_sat(problem, lanes.is_some())) {
            (Self::Backtracking(nodes), _) if has_heavy_lanes => {
                let turn = Turn::of(Kernel::Propagator, nodes).map(|turn| turn.with_rival(Share::LEADING));
                Course { has_opening: true, turns: [turn, None, None] }
            }
            (Self::Backtracking(nodes), _) => in_turn(backtracking(nodes), None),
            (Self::Whole(nodes), Some(before_sat)) => {
                in_turn(backtracking(nodes.min(before_sat)), Turn::of(Kernel::Sat, nodes))
            }
            (Self::Whole(nodes), None) => {
                let share = match lanes {
                    Some(lanes) => Share::beside_lanes(lanes.node_steps(), compiled.problem.is_sketch),
                    None => Share::beside_propagator(problem),
                };
                let [first, last] = backtracking(nodes);
                Course {
                    has_opening: lanes.is_none(),
                    turns: [first, last.map(|last| last.with_rival(share)), None],
                }
            }
            (Self::DancingTightly(nodes), _) => in_turn([None, Turn::of(Kernel::TightLinks, nodes)], None),
            (Self::Dancing(nodes), _) => {
                let plain = Turn::of(Kernel::PlainLinks, tuning::plain_links_nodes(problem).min(nodes));
                in_turn([plain, Turn::of(Kernel::TightLinks, nodes)], None)
            }
        }
    }
}
