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
    /// An arrow from a circle on the first cell or, if the cells are in two parts, from a pill around the first.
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
    /// A line with a dot in its middle.
    Zipper,
    /// A line with a diamond at each end.
    Diamonds,
    /// A line with an arrowhead and a circle at each end.
    DoubleArrow,
    /// The clue in a circle, on the corner that four cells share.
    Corner,
    /// An empty circle in each cell.
    Ring,
    /// A cage whose outline is unbroken.
    Box,
    /// A bold border around the cells.
    Region,
    /// A tint in each cell.
    Shading,
    /// A tint in each cell, with small arrows that point at the neighbours that have none.
    Outward,
    /// The same, with arrows that point in from those neighbours.
    Inward,
    /// A tinted area for each part, all with the same letter.
    Areas,
    /// A written sum: the parts one under another, by their cells' names, and the last under a line.
    Addition,
    /// No mark: the rule is stated under the board.
    Words,
}

/// What a file calls each style.
pub const STYLES: [(&str, Style); 25] = [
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
    ("zipper", Style::Zipper),
    ("diamonds", Style::Diamonds),
    ("double-arrow", Style::DoubleArrow),
    ("corner", Style::Corner),
    ("ring", Style::Ring),
    ("box", Style::Box),
    ("region", Style::Region),
    ("shading", Style::Shading),
    ("outward", Style::Outward),
    ("inward", Style::Inward),
    ("areas", Style::Areas),
    ("addition", Style::Addition),
    ("words", Style::Words),
];
