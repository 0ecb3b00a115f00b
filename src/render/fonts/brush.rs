//! The colours and gradients of a COLR glyph, as shaders.

use skrifa::MetadataProvider;
use skrifa::color::{Brush, ColorStop, Extend};
use tiny_skia::{
    Color, GradientStop, LinearGradient, Point, RadialGradient, Shader, SpreadMode, SweepGradient, Transform,
};

use super::font::Font;

/// The palette index that stands for the colour of the text.
const FOREGROUND: u16 = 0xffff;

/// A font's first palette.
pub struct Palette {
    colours: Vec<Color>,
    foreground: Color,
}

impl Palette {
    pub fn new(font: &Font, foreground: Color) -> Self {
        let palettes = font.face().color_palettes();
        let first = palettes.get(0);
        let records = first.iter().flat_map(|palette| palette.colors());
        let colours = records.map(|it| Color::from_rgba8(it.red, it.green, it.blue, it.alpha)).collect();
        Self { colours, foreground }
    }

    fn colour(&self, index: u16, alpha: f32) -> Option<Color> {
        let mut colour =
            if index == FOREGROUND { self.foreground } else { *self.colours.get(usize::from(index))? };
        colour.apply_opacity(alpha);
        Some(colour)
    }

    fn stops(&self, stops: &[ColorStop]) -> Option<Vec<GradientStop>> {
        let stop = |stop: &ColorStop| {
            Some(GradientStop::new(stop.offset, self.colour(stop.palette_index, stop.alpha)?))
        };
        stops.iter().map(stop).collect()
    }

    pub fn has_colours_of(&self, brush: &Brush) -> bool {
        match *brush {
            Brush::Solid { palette_index, alpha } => self.colour(palette_index, alpha).is_some(),
            Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } => self.stops(color_stops).is_some(),
        }
    }

    /// `None` for a gradient that paints nothing.
    pub fn shader(&self, brush: &Brush, transform: Transform) -> Option<Shader<'static>> {
        let point = |at: skrifa::raw::types::Point<f32>| Point::from_xy(at.x, at.y);
        match *brush {
            Brush::Solid { palette_index, alpha } => {
                self.colour(palette_index, alpha).map(Shader::SolidColor)
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), self.stops(color_stops)?, spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                // Stops outside the colour line can make a radius negative.
                let (r0, r1, stops) = (r0.max(0.0), r1.max(0.0), self.stops(color_stops)?);
                RadialGradient::new(point(c0), r0, point(c1), r1, stops, spread(extend), transform)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // skrifa's angles run clockwise, and a font's `y` grows upwards.
                let (centre, flipped) = (Point::from_xy(c0.x, -c0.y), transform.pre_scale(1.0, -1.0));
                let stops = self.stops(color_stops)?;
                SweepGradient::new(centre, start_angle, end_angle, stops, spread(extend), flipped)
            }
        }
    }
}

fn spread(extend: Extend) -> SpreadMode {
    match extend {
        Extend::Repeat => SpreadMode::Repeat,
        Extend::Reflect => SpreadMode::Reflect,
        _ => SpreadMode::Pad,
    }
}
