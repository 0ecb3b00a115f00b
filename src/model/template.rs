//! What a model leaves to the generator, and what of it is fixed.

use super::data::Model;
use super::parts::Rule;
use super::random::{Laying, Sizes};
use crate::spec::Style;

impl Model {
    /// Whether it leaves something to the generator: a clue or regions written as `"?"`, or places under `random`.
    pub fn is_template(&self) -> bool {
        self.has_open_clues() || self.invents()
    }

    pub(crate) fn has_open_clues(&self) -> bool {
        !self.rules.iter().all(Rule::is_active)
    }

    pub(crate) fn has_open_regions(&self) -> bool {
        self.declared.groups.iter().any(|entry| entry.is_open())
    }

    /// Whether this rule skips the places of a kind that is still to be laid.
    pub(crate) fn awaits_marks(&self, rule: &Rule) -> bool {
        let mut names = self.random.iter().flat_map(|entry| &entry.kinds).flat_map(|kind| &kind.names);
        names.any(|name| rule.condition.unless.contains(name))
    }

    pub(crate) fn spares_random_marks(&self) -> bool {
        self.random.iter().any(|entry| entry.is_spared)
    }

    /// Whether each of its puzzles has a layout of its own.
    pub(crate) fn invents(&self) -> bool {
        !self.random.is_empty() || self.has_open_regions()
    }

    /// Whether its regions or its blocks are new too, so that no solution can be found beforehand.
    pub(crate) fn invents_board(&self) -> bool {
        self.has_open_regions() || self.runs_entry().is_some()
    }

    /// The random entry that lies on runs, and their lengths.
    pub(crate) fn runs_entry(&self) -> Option<(usize, &Sizes)> {
        self.random.iter().enumerate().find_map(|(number, entry)| match &entry.laying {
            Laying::Runs(sizes) => Some((number, sizes)),
            _ => None,
        })
    }

    /// The rules that have a mark on cells of the board itself, which a random one should keep clear of.
    pub(crate) fn drawn_rules(&self) -> impl Iterator<Item = &Rule> {
        self.declared_rules().iter().filter(|rule| {
            let look = &rule.condition.look;
            let is_on_board = rule.cells.iter().all(|&cell| self.layout.layer_of(cell).is_none());
            look.style.is_some_and(|style| style != Style::Words) && look.scope.is_none() && is_on_board
        })
    }

    /// Those of them that are outlined.
    pub(crate) fn cages(&self) -> impl Iterator<Item = &Rule> {
        self.drawn_rules().filter(|rule| matches!(rule.condition.look.style, Some(Style::Cage | Style::Box)))
    }
}
