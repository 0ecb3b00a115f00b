//! How a rule is shown to people. None of it affects the solutions.

use crate::board::Cell;
use crate::error::{InputError, choose, one_line};
use crate::spec::yaml::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Cage,
    Line,
    Thermo,
    Arrow,
    WhiteDot,
    BlackDot,
    Greater,
    Between,
    Circle,
    Square,
    Label,
    Outside,
}

const STYLES: [(&str, Style); 12] = [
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

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub struct Look {
    pub style: Option<Style>,
    /// How the clue is written, with `{clue}` in its place.
    pub text: Option<String>,
    /// What the rule says, in words, with `{clue}` in its place.
    pub description: Option<String>,
    /// Its totals as written.
    pub totals: String,
    /// Words for where an `each` or `every` rule applies, such as `every row`.
    pub scope: Option<String>,
    /// The placements that `every` skips, each sorted.
    pub except: Vec<Vec<Cell>>,
}

impl Look {
    pub fn read(keys: &Map) -> Result<Self, InputError> {
        let text = |key, example| keys.get(key).map(|node| node.text(example).map(one_line)).transpose();
        let style = |node: &crate::spec::yaml::Node| {
            choose("style", node.text("draw: line")?, &STYLES).map_err(|error| node.blame(error))
        };
        let pairs = |key| keys.get(key).into_iter().flat_map(|node| node.pairs());
        let totals = pairs("start").filter_map(|(name, start)| {
            let step = pairs("step").find(|(other, _)| other.as_text() == name.as_text())?.1.as_text()?;
            Some(format!(
                "{} starts at {} and at each cell becomes {step}",
                name.as_text()?,
                start.as_text()?
            ))
        });
        Ok(Self {
            style: keys.get("draw").map(style).transpose()?,
            text: text("text", "text: \"{clue}×\"")?,
            description: text("description", "description: the values rise")?,
            totals: one_line(&totals.collect::<Vec<_>>().join("; ")),
            ..Self::default()
        })
    }
}
