//! The order in which a rule's keys were written.

/// The keys of a rule or a kind, in their author's order, so that it is written back as they know it. The order
/// means nothing else, so any two are equal.
#[derive(Clone, Debug, Default)]
pub struct KeyOrder(pub Vec<&'static str>);

impl KeyOrder {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains(&key)
    }

    /// What to sort a key by. Those that the author did not write come last.
    pub fn rank(&self, key: &str) -> usize {
        self.0.iter().position(|&written| written == key).unwrap_or(self.0.len())
    }
}

impl PartialEq for KeyOrder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
