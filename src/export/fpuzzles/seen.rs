//! What a rule's mark looks like, and the words for it.

use super::drawing;
use crate::model::Rule;
use crate::spec::{Style, colour_name};

/// What a player sees of a rule.
#[derive(Clone, Copy)]
pub struct Seen {
    pub style: Style,
    pub colour: Option<[u8; 3]>,
    /// For a clue outside: what stands before it, and whether it has an arrow.
    pub letter: Option<char>,
    pub is_slanted: bool,
    pub shows_clue: bool,
    /// Whether the mark in each cell, or between each two, says all that the rule does there.
    pub is_piecewise: bool,
}

impl Seen {
    /// The mark that [`drawing::marks`] makes.
    pub fn drawn(rule: &Rule, style: Style, letter: Option<char>, is_slanted: bool) -> Self {
        let (look, logic) = (&rule.condition.look, &rule.condition.logic);
        let has_clue = look.text.as_ref().is_none_or(|text| text.contains("{clue}"));
        let shows_clue = has_clue && drawing::writes_clue(style);
        let seen = Self { style, colour: look.colour, letter, is_slanted, shows_clue, is_piecewise: false };

        let piece = match style {
            Style::WhiteDot | Style::BlackDot | Style::Greater => 2,
            _ if seen.is_in_each_cell() => 1,
            _ => return seen,
        };
        let has_more = rule.condition.distinct || logic.pattern.is_some() || rule.choice.is_some();
        let has_one_test = !has_more && rule.parts.is_none() && logic.expressions().count() == 1;
        let fits_piece = logic.along.as_ref().is_some_and(|along| along.letters() == piece);
        Self { is_piecewise: has_one_test && fits_piece, ..seen }
    }

    pub fn is_cage(self) -> bool {
        matches!(self.style, Style::Cage | Style::Box | Style::Region)
    }

    pub fn is_tint(self) -> bool {
        matches!(self.style, Style::Shading | Style::Outward | Style::Inward | Style::Areas)
    }

    /// If so, nothing joins the marks of one rule.
    pub fn is_in_each_cell(self) -> bool {
        self.is_tint() || matches!(self.style, Style::Circle | Style::Ring | Style::Square)
    }

    /// Whether it shows which cell is the first.
    pub fn has_start(self) -> bool {
        matches!(self.style, Style::Thermo | Style::Arrow | Style::Greater | Style::Outside)
    }

    /// The name of its colour where it is wide.
    pub fn tint(self) -> &'static str {
        self.colour.map_or("grey", |colour| if colour == [0; 3] { "black" } else { colour_name(colour) })
    }

    /// Where a rule with this mark applies.
    pub fn place(self, rule: &Rule) -> String {
        let tint = self.tint();
        let ink = self.colour.map_or(String::new(), |_| format!("{tint} "));
        let a = if tint.starts_with('o') { "an" } else { "a" };
        let text = rule.condition.look.text.as_deref().filter(|_| drawing::writes_clue(self.style));
        let sign = text.unwrap_or_default().replace("{clue}", "");
        if text == Some(&sign) && !sign.is_empty() && self.letter.is_none() {
            return format!("At a mark {sign}");
        }
        let place = match self.style {
            _ if self.is_cage() && rule.cells.len() == 1 && self.colour.is_some() => {
                format!("In a cell outlined in {tint}")
            }
            _ if self.is_cage() => format!("In {a} {ink}cage"),
            Style::Thermo => format!("On {a} {tint} thermometer, from its bulb"),
            Style::Arrow if self.colour.is_none() => "On an arrow, from its circle".to_owned(),
            Style::Arrow => format!("On {a} {tint} arrow, from its circle"),
            Style::WhiteDot => "At a white dot".to_owned(),
            Style::BlackDot => "At a black dot".to_owned(),
            Style::Greater => format!("At {a} {ink}sign, from its open side"),
            Style::Between | Style::DoubleArrow => format!("On {a} {tint} line between two circles"),
            Style::Diamonds => format!("On {a} {tint} line between two diamonds"),
            Style::Corner => format!("At {a} {ink}circle on a corner"),
            Style::Circle => format!("In the filled {tint} circles"),
            Style::Ring => format!("In the empty {ink}circles"),
            Style::Square => format!("In the {tint} squares"),
            _ if self.is_tint() => format!("In the {tint} cells"),
            Style::Label => format!("Around {a} {ink}clue"),
            Style::Outside if self.is_slanted => "Along the arrow from a clue outside the grid".to_owned(),
            Style::Outside => "In line with a clue outside the grid".to_owned(),
            _ => format!("On {a} {tint} line"),
        };
        let signs = String::from_iter(self.letter) + sign.trim();
        if signs.is_empty() { place } else { format!("{place} marked {signs}") }
    }
}
