//! A scene as SVG. Text stays text.

use std::fmt::Write;

use super::fonts::{Fonts, WebFont};
use super::scene::{Colour, Form, Pen, Scene, Shape};
use super::spot::Spot;
use crate::error::InputError;

/// The user's fonts, then the built-in one and those that are about as wide.
const FAMILIES: &str =
    "own0,own1,own2,own3,'DejaVu Sans',xsolve-sans,Verdana,xsolve-music,xsolve-fruit,sans-serif";

pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    // XML has no way to hold these.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// CSS that carries the fonts along. The text must have been set already.
pub fn font_faces(fonts: &Fonts) -> Result<String, InputError> {
    let face = |font: &WebFont| {
        let WebFont { family, weight, unicode_range, .. } = font;
        let range = unicode_range.as_ref().map(|range| format!(";unicode-range:{range}")).unwrap_or_default();
        let source = format!("url(data:font/woff;base64,{})", font.base64());
        format!("@font-face{{font-family:{family};font-weight:{weight};src:{source}{range}}}")
    };
    Ok(fonts.picture_fonts()?.iter().map(face).collect())
}

fn number(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

fn hex(colour: Option<Colour>) -> String {
    colour.map_or_else(|| "none".to_owned(), |[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// `language` is a tag, by which a viewer chooses among CJK fonts. `head` is markup to go before the shapes.
pub fn write(scene: &Scene, language: &str, head: &str) -> String {
    let (width, height) = (number(scene.size.x), number(scene.size.y));
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         xml:lang=\"{language}\" font-family=\"{FAMILIES}\" stroke-linecap=\"round\" fill-rule=\"evenodd\">\n{head}<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    // Writing to a `String` cannot fail.
    let _ = scene.shapes.iter().try_for_each(|shape| write_shape(&mut out, shape));
    out + "</svg>\n"
}

fn write_shape(out: &mut String, shape: &Shape) -> std::fmt::Result {
    let (form, fill, pen) = match shape {
        Shape::Path { form, fill, pen } => (form, fill, pen),
        Shape::Text(text) => {
            let (x, y, size, fill) =
                (number(text.at.x), number(text.at.y), number(text.size), hex(Some(text.colour)));
            let anchor = if text.centred { " text-anchor=\"middle\"" } else { "" };
            let weight = if text.line.bold { " font-weight=\"bold\"" } else { "" };
            return writeln!(
                out,
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{fill}\"{anchor}{weight}>{}</text>",
                escape(&text.line.text)
            );
        }
    };
    match form {
        Form::Open(parts) | Form::Closed(parts) if parts.is_empty() => return Ok(()),
        Form::Circle(Spot { x, y }, radius) => {
            write!(out, "<circle cx=\"{}\" cy=\"{}\" r=\"{}\"", number(*x), number(*y), number(*radius))?
        }
        Form::Open(parts) | Form::Closed(parts) => {
            let is_closed = matches!(form, Form::Closed(_));
            *out += "<path d=\"";
            for part in parts {
                for (place, at) in part.iter().enumerate() {
                    write!(out, "{}{} {}", if place == 0 { 'M' } else { 'L' }, number(at.x), number(at.y))?;
                }
                *out += if is_closed { "Z" } else { "" };
            }
            *out += if is_closed { "\"" } else { "\" stroke-linejoin=\"round\"" };
        }
    }
    write!(out, " fill=\"{}\"", hex(*fill))?;
    if let Some(Pen { colour, width, dash }) = *pen {
        write!(out, " stroke=\"{}\" stroke-width=\"{}\"", hex(Some(colour)), number(width))?;
        dash.iter().try_for_each(|&[dash, gap]| {
            write!(out, " stroke-dasharray=\"{} {}\"", number(dash), number(gap))
        })?;
    }
    writeln!(out, "/>")
}
