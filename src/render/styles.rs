//! What each style's mark can show, and what part of a cell it takes up.

use crate::spec::Style;

#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// Whether it tells which of its cells comes first.
    pub shows_order: bool,
    pub shows_parts: bool,
    /// Whether it marks a set of cells, whose order only their shape can tell.
    pub is_area: bool,
    /// Such marks cannot show which of them belong together, except by their look.
    pub is_on_single_cells: bool,
    pub writes_clue: bool,
    /// Whether several may start from one bulb, circle or diamond.
    pub shares_ends: bool,
    /// Whether it takes up its cells' corners or edges.
    pub crowds: bool,
    pub tints: bool,
    /// Whether it has an outline about as wide as a cell.
    pub encircles: bool,
}

pub fn traits(style: Style) -> Traits {
    let none = Traits::default();
    let single = Traits { is_on_single_cells: true, ..none };
    let area = Traits { is_area: true, ..none };
    let ended = Traits { shares_ends: true, crowds: true, encircles: true, ..none };
    match style {
        Style::Cage | Style::Box | Style::Corner => Traits { writes_clue: true, crowds: true, ..area },
        Style::Region => area,
        Style::Label => Traits { writes_clue: true, ..area },
        Style::Outside => Traits { shows_order: true, writes_clue: true, ..none },
        Style::Line => Traits { shows_parts: true, ..none },
        Style::Thermo => Traits { shows_order: true, shares_ends: true, ..none },
        Style::Arrow => Traits { shows_order: true, shows_parts: true, ..ended },
        Style::Between | Style::Diamonds | Style::DoubleArrow => ended,
        Style::Greater => Traits { shows_order: true, ..none },
        Style::Circle | Style::Ring => Traits { encircles: true, ..single },
        Style::Square => single,
        Style::Shading => Traits { tints: true, ..single },
        Style::Outward | Style::Inward => Traits { tints: true, crowds: true, ..single },
        Style::Areas => Traits { shows_parts: true, tints: true, crowds: true, ..none },
        Style::Addition => Traits { shows_order: true, shows_parts: true, crowds: true, ..none },
        Style::Zipper | Style::WhiteDot | Style::BlackDot | Style::Words => none,
    }
}
