//! Decides where it pays to spend some time on making the nodes below cheaper, from how it has gone at the same depth.

use super::level::width_for;
use super::table::Table;

/// A running average forgets at this rate.
const FORGETTING: f32 = 0.125;

/// One huge subtree should not be remembered for long.
const MOST_NODES: u64 = 1 << 20;

/// Above no more nodes than this, nothing pays, and it is not worth asking.
const FEW_NODES: f32 = 8.0;

/// The search in one word does not heed failures, so it gets no subtree of more nodes than this.
const MOST_NODES_IN_WORD: f32 = 4096.0;

/// Giving up one option in a hundred saves about so many nodes in a hundred.
const SAVING: f32 = 2.5;

/// A look that was turned down is thought this much cheaper next time, so that it is tried again now and then.
const DISCOUNT: f32 = 0.99;

/// Averages over the nodes at one depth.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The nodes below one.
    nodes: f32,
    /// The options that a look for blocked ones has tried, and the share of the live ones that it has found blocked.
    tries: f32,
    blocked: f32,
}

impl Effort {
    /// Until it is known better, a subtree is large and a look is worth it.
    pub const UNKNOWN: Self = Self { nodes: 65_536.0, tries: 0.0, blocked: 0.1 };

    #[inline(always)]
    pub fn note_nodes(&mut self, nodes: u64) {
        // The first subtree replaces the guess at once, or a short search would never be rid of it.
        let rate = if self.nodes == Self::UNKNOWN.nodes { 1.0 } else { FORGETTING };
        self.nodes += rate * (nodes.min(MOST_NODES) as f32 - self.nodes);
    }

    pub fn note_look(&mut self, tries: u32, blocked: f32) {
        self.tries += FORGETTING * (tries as f32 - self.tries);
        self.blocked += FORGETTING * (blocked - self.blocked);
    }

    #[inline(always)]
    pub fn is_slight(&self) -> bool {
        self.nodes <= FEW_NODES
    }

    /// Whether to look for blocked options, while so many items are open.
    #[inline(always)]
    pub fn pays_to_look(&mut self, table: &Table, open: usize) -> bool {
        // A node takes an option, as a try does, and on average reads a quarter of the open items' rows too.
        let tries_per_node = 1.0 + open as f32 / 4.0 / table.entries_per_option as f32;
        let pays = SAVING * self.blocked * self.nodes * tries_per_node > self.tries;
        if !pays {
            self.tries *= DISCOUNT;
        }
        pays
    }

    /// Whether to leave so many live options, which fit in one word, to the search that is made for that.
    #[inline(always)]
    pub fn pays_to_go_by_word(&self, table: &Table, open: usize, live: usize, width: usize) -> bool {
        let entries = table.entries_per_option + 2;
        // That search has each option's conflicts worked out first, and then saves as much as on three more words.
        let cost = 4 * live * entries + if width == 1 { 0 } else { 2 * renumbering_cost(table, live) };
        self.nodes < MOST_NODES_IN_WORD && self.nodes * ((open + entries) * (width + 3)) as f32 > cost as f32
    }

    /// Whether to renumber so many live options, which now take `width` words.
    #[inline(always)]
    pub fn pays_to_renumber(&self, table: &Table, open: usize, live: usize, width: usize) -> bool {
        let narrower = width_for(live);
        let saving = (open + table.entries_per_option + 2) * (width - narrower);
        // Levels that shrink by a quarter take four times the root's memory in all.
        4 * narrower <= 3 * width && self.nodes * saving as f32 > renumbering_cost(table, live) as f32
    }
}

/// In words read. Setting a bit takes as long as four, and clearing a word half as long as one.
#[inline(always)]
fn renumbering_cost(table: &Table, live: usize) -> usize {
    4 * live * (table.entries_per_option + 2) + table.rows * width_for(live) / 2
}
