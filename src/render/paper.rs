//! Lengths on paper, the sizes of pages, and the part of a page that is printed on.

use std::str::FromStr;

use super::spot::{Spot, spot};
use crate::error::{InputError, nearest, quote};
use crate::text::narrow;

/// A length counts in the largest step that divides a millimetre, a point and an inch.
const STEPS_PER_POINT: u32 = 12_700;
const STEPS_PER_MM: u32 = 36_000;
const STEPS_PER_INCH: u32 = 914_400;

const UNITS: [(&str, u32); 7] = [
    ("mm", STEPS_PER_MM),
    ("cm", 10 * STEPS_PER_MM),
    ("pt", STEPS_PER_POINT),
    ("in", STEPS_PER_INCH),
    ("inch", STEPS_PER_INCH),
    ("inches", STEPS_PER_INCH),
    ("\"", STEPS_PER_INCH),
];

/// No puzzle could be read on less.
const SHORTEST_SIDE: Length = Length(50 * STEPS_PER_MM);

/// The most that PDF allows.
const LONGEST_SIDE: Length = Length(200 * STEPS_PER_INCH);

/// What the margins must leave each way, in points: an inch, for a title, a small board and a number.
const LEAST_ROOM: f32 = 72.0;

/// A length on paper. It is read from a number and one of `mm`, `cm`, `in` and `pt`.
///
/// ```
/// use xsolve::Length;
/// assert_eq!("0.5in".parse::<Length>()?, "12.7 mm".parse()?);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(u32);

impl Length {
    fn points(self) -> f32 {
        (f64::from(self.0) / f64::from(STEPS_PER_POINT)) as f32
    }

    /// `None` unless they are a plain decimal number, with a point or a comma, and a unit.
    fn read(number: &str, unit: &str) -> Option<Self> {
        let (_, steps) = UNITS.into_iter().find(|&(name, _)| name == unit)?;
        let number: f64 = number.replace(',', ".").parse().ok()?;
        // The cast stops at a length that is longer than any page.
        Some(Self((number * f64::from(steps)).round() as u32))
    }
}

/// In lower case, and with plain forms for full-width and typographic characters.
fn tidied(text: &str) -> String {
    narrow(&text.replace('×', "x").replace(['”', '″'], "\"")).trim().to_lowercase()
}

fn number_and_unit(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(text.len()));
    (number, unit.trim_start())
}

impl FromStr for Length {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let length = match number_and_unit(&tidied(text)) {
            ("0", "") => Some(Self(0)),
            (number, unit) => Self::read(number, unit),
        };
        length.ok_or_else(|| {
            let cure = "give a number and one of mm, cm, in and pt, such as 15mm or 0.5in";
            InputError::new(format!("{} is not a length", quote(text)), cure)
        })
    }
}

/// A booklet's page size.
///
/// ```
/// use xsolve::Paper;
/// assert_eq!("letter".parse::<Paper>()?, Paper::Letter);
/// assert_eq!("6x9in".parse::<Paper>()?, Paper::Custom("6in".parse()?, "9in".parse()?));
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 mm.
    A5,
    /// 8.5 by 14 inches.
    Legal,
    /// A width and a height, each from 50 mm to 200 inches.
    Custom(Length, Length),
}

const NAMED: [(&str, Paper); 4] =
    [("a4", Paper::A4), ("a5", Paper::A5), ("letter", Paper::Letter), ("legal", Paper::Legal)];

impl Paper {
    fn sides(self) -> [Length; 2] {
        let millimetres = |count: u32| Length(count * STEPS_PER_MM);
        let half_inches = |count: u32| Length(count * STEPS_PER_INCH / 2);
        match self {
            Self::A4 => [210, 297].map(millimetres),
            Self::A5 => [148, 210].map(millimetres),
            Self::Letter => [17, 22].map(half_inches),
            Self::Legal => [17, 28].map(half_inches),
            Self::Custom(width, height) => [width, height],
        }
    }

    /// From `6x9in` or `6in x 9in`.
    fn of_sides(text: &str) -> Option<Self> {
        let (width, height) = text.split_once('x')?;
        let ((width, own_unit), (height, unit)) = (number_and_unit(width), number_and_unit(height));
        let width = Length::read(width, if own_unit.is_empty() { unit } else { own_unit })?;
        Some(Self::Custom(width, Length::read(height, unit)?))
    }

    fn checked(self) -> Result<Self, InputError> {
        let cause = match self.sides() {
            sides if sides.iter().any(|&side| side < SHORTEST_SIDE) => "the paper is too small",
            sides if sides.iter().any(|&side| side > LONGEST_SIDE) => "the paper is too large",
            _ => return Ok(self),
        };
        Err(InputError::new(cause, "check the unit: each side must be from 50mm to 200in"))
    }
}

impl FromStr for Paper {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let name = tidied(text);
        let named = NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, paper)| paper);
        let unknown = || {
            // `a3` is another size, and no slip for `a4`.
            let cure = match nearest(&name, ["letter", "legal"]) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "use a4, a5, letter or legal, or a width and a height with a unit, such as 6x9in or 148x210mm"
                    .to_owned(),
            };
            InputError::new(format!("unknown paper {}", quote(text)), cure)
        };
        named.or_else(|| Self::of_sides(&name)).ok_or_else(unknown)?.checked()
    }
}

/// The paper and its margins. What it gives is in points.
#[derive(Clone, Copy, Debug)]
pub struct PageSetup {
    pub paper: Paper,
    pub margin: Length,
    /// What the inner margin has besides.
    pub gutter: Length,
}

impl Default for PageSetup {
    fn default() -> Self {
        // Half an inch suits office printers, and presses that trim their pages.
        Self { paper: Paper::default(), margin: Length(STEPS_PER_INCH / 2), gutter: Length(0) }
    }
}

impl PageSetup {
    pub fn size(self) -> Spot {
        let [width, height] = self.paper.sides().map(Length::points);
        spot(width, height)
    }

    /// The size of what lies within the margins.
    pub fn area(self) -> Spot {
        let margins = 2.0 * self.margin.points();
        self.size() - spot(margins + self.gutter.points(), margins)
    }

    /// Where that starts on a page. One with an odd number is a right-hand page, and so is bound at its left.
    pub fn corner(self, page: u32) -> Spot {
        let gutter = if page % 2 == 1 { self.gutter.points() } else { 0.0 };
        spot(self.margin.points() + gutter, self.margin.points())
    }

    pub fn check(self) -> Result<(), InputError> {
        self.paper.checked()?;
        if self.area().x.min(self.area().y) < LEAST_ROOM {
            let cause = "the margins leave less than an inch of the page to print on";
            return Err(InputError::new(cause, "choose a smaller margin or gutter, or a larger paper"));
        }
        Ok(())
    }
}
