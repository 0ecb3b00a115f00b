//! Shapes, which every writer knows how to draw.

use std::rc::Rc;

use super::glyphs::Line;
use super::spot::{Spot, spot};

pub type Colour = [u8; 3];
pub const BLACK: Colour = [0; 3];
pub const WHITE: Colour = [255; 3];

/// Solved cells are also lighter in weight and smaller, so they differ without colour.
pub const SOLVED: Colour = [0x24, 0x56, 0xb0];

/// Strokes have round ends, and round corners unless the path is closed.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and a gap.
    pub dash: Option<[f32; 2]>,
}

pub const fn pen(grey: u8, width: f32) -> Pen {
    Pen { colour: [grey; 3], width, dash: None }
}

impl Pen {
    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }
}

#[derive(Clone)]
pub enum Form {
    Open(Vec<Vec<Spot>>),
    Closed(Vec<Vec<Spot>>),
    Circle(Spot, f32),
}

pub fn square(centre: Spot, half: Spot) -> Vec<Spot> {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| centre + spot(x * half.x, y * half.y))
        .into()
}

pub fn diamond(centre: Spot, reach: f32) -> Vec<Spot> {
    [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| centre + spot(x, y) * reach).into()
}

pub fn chevron(tip: Spot, way: Spot, length: f32) -> Vec<Spot> {
    let (back, aside) = (tip - way * length, way.turned() * (0.7 * length));
    vec![back + aside, tip, back - aside]
}

#[derive(Clone)]
pub struct Text {
    pub line: Rc<Line>,
    /// On the baseline: the middle if `centred`, else the left end.
    pub at: Spot,
    pub centred: bool,
    pub size: f32,
    pub colour: Colour,
}

impl Text {
    pub fn left(&self) -> Spot {
        self.at - spot(if self.centred { self.line.width * self.size / 2.0 } else { 0.0 }, 0.0)
    }
}

#[derive(Clone)]
pub enum Shape {
    Path { form: Form, fill: Option<Colour>, pen: Option<Pen> },
    Text(Text),
}

/// Shapes in the order of painting, between the origin and `size`.
#[derive(Clone, Default)]
pub struct Scene {
    pub size: Spot,
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn paint(&mut self, form: Form, fill: Option<Colour>, pen: Option<Pen>) {
        self.shapes.push(Shape::Path { form, fill, pen });
    }

    pub fn stroke(&mut self, spots: Vec<Spot>, pen: Pen) {
        self.paint(Form::Open(vec![spots]), None, Some(pen));
    }

    pub fn write(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
    }

    /// Adds `other` at the bottom, after a gap, unless it is empty.
    pub fn stack(&mut self, other: Scene, gap: f32) {
        if !other.shapes.is_empty() {
            let top = self.size.y + gap;
            self.size.y = top + other.size.y;
            self.place(other, spot(0.0, top), 1.0);
        }
    }

    /// Paints `other` on top, scaled, with its origin at `corner`.
    pub fn place(&mut self, mut other: Scene, corner: Spot, scale: f32) {
        other.shift(corner, scale);
        self.shapes.append(&mut other.shapes);
    }

    /// Scales the shapes, and moves their origin to `corner`.
    pub fn shift(&mut self, corner: Spot, scale: f32) {
        let shift = |at: &mut Spot| *at = corner + *at * scale;
        for shape in &mut self.shapes {
            match shape {
                Shape::Text(text) => {
                    shift(&mut text.at);
                    text.size *= scale;
                }
                Shape::Path { form, pen, .. } => {
                    match form {
                        Form::Open(parts) | Form::Closed(parts) => parts.iter_mut().flatten().for_each(shift),
                        Form::Circle(centre, radius) => {
                            shift(centre);
                            *radius *= scale;
                        }
                    }
                    if let Some(pen) = pen {
                        (pen.width, pen.dash) =
                            (pen.width * scale, pen.dash.map(|dash| dash.map(|length| length * scale)));
                    }
                }
            }
        }
    }

    /// The top left and bottom right corners of what is painted.
    pub fn bounds(&self) -> [Spot; 2] {
        let mut bounds = [spot(f32::MAX, f32::MAX), spot(f32::MIN, f32::MIN)];
        let mut reach = |at: Spot, by: f32| {
            let [low, high] = bounds;
            bounds = [
                spot(low.x.min(at.x - by), low.y.min(at.y - by)),
                spot(high.x.max(at.x + by), high.y.max(at.y + by)),
            ];
        };
        for shape in &self.shapes {
            match shape {
                Shape::Path { form: Form::Circle(centre, radius), .. } => reach(*centre, *radius),
                Shape::Path { form: Form::Open(parts) | Form::Closed(parts), .. } => {
                    parts.iter().flatten().for_each(|&at| reach(at, 0.0))
                }
                Shape::Text(text) => {
                    reach(text.left() - spot(0.0, text.line.top * text.size), 0.0);
                    reach(text.left() + spot(text.line.width, -text.line.bottom) * text.size, 0.0);
                }
            }
        }
        bounds
    }
}
