//! The looks that each style of mark has, their inks, and what the legend calls them.
//!
//! Looks of one style differ in pattern, so colour is never all that tells two rules apart.

use super::language::Language;
use super::scene::{BLACK, Colour, Pen, WHITE, pen};
use crate::spec::{Style, colour_name};

const GREY: Colour = [0xcf; 3];
const DARK_GREY: Colour = [0x90; 3];

/// A tint is at least this bright, of 255, so that a digit on it can be read.
const LEAST_BRIGHTNESS: f32 = 160.0;

/// No tint is paler than [`GREY`] in all of red, green and blue, or it would be lost on the paper.
const PALEST: f32 = GREY[0] as f32;

/// How a legend's entry is drawn.
#[derive(Clone, Copy)]
pub struct Design {
    /// One that is its own [`family`].
    pub style: Style,
    /// Which of the style's looks it has.
    pub variant: usize,
    pub colour: Option<Colour>,
    /// Whether a line needs a mark where it starts, or areas need numbers that run through them.
    pub is_directed: bool,
    /// Whether outside clues point along diagonals.
    pub is_slanted: bool,
    /// Whether an arrow has a pill, or a line has ticks between its parts.
    pub has_parts: bool,
}

/// What a reader knows a mark by. Small additions, such as a square where a line starts, do not count, and nor does
/// colour, which a printer may lose.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Appearance {
    style: Style,
    variant: usize,
    is_slanted: bool,
    /// What is written on it besides its clue.
    text: Option<String>,
}

/// The style whose looks this one shares, and the first of them that suits it.
pub fn family(style: Style) -> (Style, usize) {
    match style {
        Style::Ring => (Style::Circle, 1),
        Style::Box => (Style::Cage, 2),
        style => (style, 0),
    }
}

#[derive(Clone, Copy)]
enum Ink {
    Tint,
    Dark,
    White,
}

/// An ink, a width, and the lengths of a dash and a gap.
type Stroke = (Ink, f32, Option<[f32; 2]>);

const BAND: Stroke = (Ink::Tint, 0.24, None);
const RIM: Stroke = (Ink::Dark, 0.29, None);
const INSIDE: Stroke = (Ink::Tint, 0.18, None);
const DOTS: Option<[f32; 2]> = Some([0.001, 0.25]);
const DASHES: Option<[f32; 2]> = Some([0.16, 0.173]);

/// The patterns of wide lines.
const BANDS: [(&str, &[Stroke]); 12] = [
    ("{colour} line", &[BAND]),
    ("{colour} line with a dark core", &[BAND, (Ink::Dark, 0.05, None)]),
    ("{colour} line with white dots", &[BAND, (Ink::White, 0.13, DOTS)]),
    ("{colour} line with a white core", &[BAND, (Ink::White, 0.09, None)]),
    ("{colour} line with dark dashes", &[BAND, (Ink::Dark, 0.06, DASHES)]),
    ("{colour} line with dark edges", &[RIM, INSIDE]),
    ("{colour} line with dark dots", &[BAND, (Ink::Dark, 0.11, DOTS)]),
    ("{colour} line of beads", &[(Ink::Tint, 0.08, None), (Ink::Tint, 0.27, Some([0.001, 0.332]))]),
    ("{colour} line with white dashes", &[BAND, (Ink::White, 0.08, Some([0.24, 0.26]))]),
    ("{colour} line with dark edges and white dots", &[RIM, INSIDE, (Ink::White, 0.12, DOTS)]),
    ("{colour} line with dark edges and core", &[RIM, INSIDE, (Ink::Dark, 0.04, None)]),
    ("{colour} line of hollow beads", &[(Ink::Dark, 0.24, DOTS), (Ink::White, 0.16, DOTS)]),
];

/// Lines without a colour have these in place of the first patterns.
const PLAIN_LINES: [(&str, &[Pen]); 5] = [
    ("wide grey line", &[pen(0xcf, 0.24)]),
    ("dark line", &[pen(0x90, 0.08)]),
    ("dotted line", &[pen(0xa8, 0.14).dashed(0.001, 0.2)]),
    ("double line", &[pen(0x90, 0.2), pen(0xff, 0.13)]),
    ("dashed line", &[pen(0x90, 0.07).dashed(0.16, 0.17)]),
];

const CAGES: [Pen; 5] = [
    pen(0x22, 0.022).dashed(0.07, 0.075),
    pen(0, 0.04).dashed(0.001, 0.09),
    pen(0xa0, 0.04),
    pen(0, 0.016),
    pen(0x70, 0.045).dashed(0.25, 0.15),
];

/// The dashes of a thin line's looks.
const THIN_DASHES: [Option<[f32; 2]>; 3] = [None, Some([0.1, 0.12]), Some([0.001, 0.1])];

/// What the legend calls each look. `{colour}` is grey unless the rule has one, which is added to any other noun.
fn nouns(style: Style) -> &'static [&'static str] {
    match style {
        Style::Cage | Style::Box => {
            &["dashed cage", "dotted cage", "{colour} cage", "thin solid cage", "cage of long dashes"]
        }
        Style::Thermo => &["thermometer", "hollow thermometer", "thermometer with dark edges"],
        Style::Arrow => &["arrow", "dashed arrow", "dotted arrow"],
        Style::WhiteDot => &["white dot"],
        Style::BlackDot => &["black dot"],
        Style::Greater => &["sign, from its open side"],
        Style::Between => &["line between circles", "line between squares"],
        Style::Diamonds => &["line between diamonds", "dashed line between diamonds"],
        Style::DoubleArrow => &["double arrow", "dashed double arrow"],
        Style::Circle | Style::Ring => &["{colour} circle", "ring", "dashed ring", "dotted ring"],
        Style::Square => &["{colour} square", "frame", "dashed frame", "dotted frame"],
        Style::Label | Style::Outside => {
            &["clue", "circled clue", "boxed clue", "clue in a diamond", "clue on a disc", "clue on a block"]
        }
        Style::Corner => &["circle on a corner", "dashed circle on a corner"],
        Style::Region => &["bold region"],
        Style::Shading => &[
            "{colour} cell",
            "{colour} cell with upright stripes",
            "{colour} cell with level stripes",
            "{colour} checked cell",
        ],
        Style::Outward => &["{colour} cell with arrows out"],
        Style::Inward => &["{colour} cell with arrows in"],
        Style::Areas => {
            &["{colour} areas with the same letter", "{colour} dashed areas with the same letter"]
        }
        Style::Addition => &["the written sum"],
        Style::Line | Style::Zipper | Style::Words => &[],
    }
}

/// How many looks a style has.
pub fn variants(style: Style, is_round: bool) -> usize {
    /// Around hex cells an outline has no dashes.
    const ROUND_CAGES: usize = 3;
    match style {
        Style::Line | Style::Zipper => BANDS.len(),
        Style::Cage if is_round => ROUND_CAGES,
        style => nouns(style).len(),
    }
}

impl Design {
    /// For areas and wide lines.
    pub fn tint(self) -> Colour {
        let Some(colour) = self.colour else { return GREY };
        let lowest = f32::from(colour.into_iter().fold(u8::MAX, u8::min));
        let colour = mix(colour, BLACK, 1.0 - PALEST / lowest.max(PALEST));
        let lacking = (LEAST_BRIGHTNESS - brightness(colour)) / (255.0 - brightness(colour)).max(1.0);
        mix(colour, WHITE, lacking.max(0.0))
    }

    /// For whole cells. It is paler than the tint, which must show on it.
    pub fn pale(self) -> Colour {
        mix(self.tint(), WHITE, 0.4)
    }

    /// For thin lines.
    pub fn dark(self) -> Colour {
        self.colour.map_or(DARK_GREY, |_| no_brighter(self.tint(), 100.0))
    }

    /// For text and small signs.
    pub fn ink(self) -> Colour {
        self.colour.map_or(BLACK, |colour| no_brighter(colour, 75.0))
    }

    /// A thin pen with the dashes of this look.
    pub fn thin(self, look: usize) -> Pen {
        Pen { colour: self.dark(), width: 0.05, dash: THIN_DASHES[look] }
    }

    pub fn cage_pen(self) -> Pen {
        let plain = CAGES[self.variant];
        Pen { colour: self.colour.map_or(plain.colour, |_| self.dark()), ..plain }
    }

    fn plain_line(self) -> Option<(&'static str, &'static [Pen])> {
        PLAIN_LINES.get(self.variant).copied().filter(|_| self.colour.is_none())
    }

    /// The strokes of a line, the lowest first.
    pub fn line_pens(self) -> Vec<Pen> {
        if let Some((_, pens)) = self.plain_line() {
            return pens.to_vec();
        }
        let colour_of = |ink| match ink {
            Ink::Tint => self.tint(),
            Ink::Dark => self.dark(),
            Ink::White => WHITE,
        };
        let strokes = BANDS[self.variant].1.iter();
        strokes.map(|&(ink, width, dash)| Pen { colour: colour_of(ink), width, dash }).collect()
    }

    /// Its style, as a reader sees it: a zipper is a line.
    pub fn shape(self) -> Style {
        if self.style == Style::Zipper { Style::Line } else { self.style }
    }

    pub fn appearance(self, text: Option<&str>) -> Appearance {
        Appearance {
            style: self.shape(),
            variant: self.variant,
            is_slanted: self.is_slanted,
            text: text.map(|text| text.replace("{clue}", "")).filter(|text| !text.is_empty()),
        }
    }

    /// Whether the notes tell the mark by its being black or white, or dark or light.
    pub fn is_told_by_shade(self) -> bool {
        /// The looks that are called a "dark line" and a "thermometer with dark edges".
        const DARK_LINE: usize = 1;
        const EDGED_THERMO: usize = 2;
        let has_shaded_pattern = match self.style {
            Style::WhiteDot | Style::BlackDot => true,
            Style::Thermo => self.variant == EDGED_THERMO,
            Style::Line | Style::Zipper if self.plain_line().is_some() => self.variant == DARK_LINE,
            Style::Line | Style::Zipper => {
                BANDS[self.variant].1.iter().any(|(ink, ..)| !matches!(ink, Ink::Tint))
            }
            _ => false,
        };
        let has_black_square = self.is_directed && self.style == Style::Line;
        has_shaded_pattern || has_black_square || self.colour.map(colour_name) == Some("black")
    }

    /// What the legend calls the mark, in lower case.
    pub fn noun(self, language: &Language) -> String {
        let noun = self.coloured_noun(language);
        let addition = match (self.style, self.is_slanted, self.variant) {
            (Style::Thermo, ..) => "{mark}, from the bulb",
            (Style::Arrow, ..) if self.has_parts => "{mark}, from the pill",
            (Style::Arrow, ..) => "{mark}, from the circle",
            (Style::Zipper, ..) => "{mark}, ringed at its middle",
            (Style::Line, ..) if self.has_parts => "{mark}, in parts between ticks",
            (Style::Areas, ..) if self.is_directed => "{mark}, in the order of their numbers",
            (Style::Label, ..) => "{mark} between cells",
            (Style::Outside, false, 0) => "in line with a {mark} outside",
            (Style::Outside, false, _) => "in line with a {mark}",
            (Style::Outside, true, 0) => "along the arrow from a {mark} outside",
            (Style::Outside, true, _) => "along the arrow from a {mark}",
            _ => return noun,
        };
        // No other English name of a clue starts with a vowel.
        language.say(addition, &[("mark", &noun)]).replace(" a orange ", " an orange ")
    }

    fn coloured_noun(self, language: &Language) -> String {
        let plain = match self.style {
            Style::Line | Style::Zipper => self.plain_line().map_or(BANDS[self.variant].0, |line| line.0),
            style => nouns(style)[self.variant],
        };
        let phrase = match (self.colour, self.style) {
            (None, _) | (_, Style::Region | Style::Addition) => plain,
            (_, Style::WhiteDot) => "light {colour} dot",
            (_, Style::BlackDot) => "dark {colour} dot",
            _ if plain.contains("{colour}") => plain,
            _ => "{colour} {mark}",
        };
        let colour = language.word(self.colour.map_or("grey", colour_name));
        language.say(phrase, &[("colour", colour), ("mark", language.word(plain))])
    }
}

/// As a greyscale printer sees it.
pub fn brightness([red, green, blue]: Colour) -> f32 {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
}

fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}

fn no_brighter(colour: Colour, most: f32) -> Colour {
    mix(colour, BLACK, 1.0 - most / brightness(colour).max(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each look of the style, plain and in each hue.
    fn designs(style: Style) -> impl Iterator<Item = Design> {
        let hue = |number: usize| [1, 3, 9].map(|place| [0, 0x80, 0xff][number / place % 3]);
        let colours = (0..27).map(hue).map(Some).chain([None]);
        colours.flat_map(move |colour| {
            (0..variants(style, false)).map(move |variant| Design {
                style,
                variant,
                colour,
                is_directed: false,
                is_slanted: false,
                has_parts: false,
            })
        })
    }

    #[test]
    fn a_mark_is_told_by_shade_if_its_name_has_one() {
        let styles = [
            Style::Line,
            Style::Zipper,
            Style::Thermo,
            Style::WhiteDot,
            Style::BlackDot,
            Style::Cage,
            Style::Shading,
        ];
        for design in styles.into_iter().flat_map(designs) {
            let noun = design.noun(&Language::default());
            let has_shade =
                ["black", "white", "dark", "light", "hollow beads"].iter().any(|shade| noun.contains(shade));
            assert_eq!(design.is_told_by_shade(), has_shade, "{noun}");
        }
    }

    #[test]
    fn each_clue_outside_has_the_right_article() {
        for design in designs(Style::Outside) {
            let noun = design.noun(&Language::default());
            let (article, name) = noun.strip_prefix("in line with ").unwrap().split_once(' ').unwrap();
            assert_eq!(article == "an", name.starts_with(['a', 'e', 'i', 'o', 'u']), "{noun}");
        }
    }
}
