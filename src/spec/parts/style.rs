//! The marks that a rule may be drawn with.

/// The mark that pictures draw for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// An outline around the cells, with the clue in its corner.
    Cage,
    /// A line through the cells.
    Line,
    /// A line with a bulb on the first cell.
    Thermo,
    /// An arrow from a circle on the first cell.
    Arrow,
    /// A white dot between neighbours.
    WhiteDot,
    /// A black dot between neighbours.
    BlackDot,
    /// A sign between neighbours, which points at the later one.
    Greater,
    /// A line with a circle at each end.
    Between,
    /// A circle in each cell.
    Circle,
    /// A square in each cell.
    Square,
    /// The clue alone, amid the cells.
    Label,
    /// The clue before the first cell, in line with the rest.
    Outside,
}

/// What a file calls each style.
pub const STYLES: [(&str, Style); 12] = [
    ("cage", Style::Cage),
    ("line", Style::Line),
    ("thermo", Style::Thermo),
    ("arrow", Style::Arrow),
    ("white-dot", Style::WhiteDot),
    ("black-dot", Style::BlackDot),
    ("greater", Style::Greater),
    ("between", Style::Between),
    ("circle", Style::Circle),
    ("square", Style::Square),
    ("label", Style::Label),
    ("outside", Style::Outside),
];
