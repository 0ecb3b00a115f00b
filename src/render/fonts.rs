//! Finds a font for each character: DejaVu Sans, then the user's, the themes' and the system's.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use base64::Engine;
use skrifa::bitmap::{BitmapData, BitmapGlyph};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::PathBuilder;

use crate::error::InputError;

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font's place in [`Fonts::loaded`].
pub type FontId = usize;

const REGULAR: FontId = 0;
const BOLD: FontId = 1;

/// The symbols of the bundled themes that DejaVu Sans lacks, each under its family's name in CSS.
/// `assets/fonts/NOTICE` says where they come from.
const THEME_FONTS: [(&str, &[u8]); 2] = [
    ("xsolve-music", include_bytes!("../../assets/fonts/music.ttf")),
    ("xsolve-fruit", include_bytes!("../../assets/fonts/fruit.ttf")),
];

/// A font that goes along with an SVG or a page, for the browser.
pub struct WebFont<'f> {
    pub family: String,
    /// As in CSS.
    pub weight: &'static str,
    /// As in a media type: `ttf` or `woff2`.
    pub format: &'static str,
    pub bytes: &'f [u8],
}

impl WebFont<'_> {
    pub fn base64(&self) -> String {
        base64::engine::general_purpose::STANDARD.encode(self.bytes)
    }
}

pub struct Font {
    pub bytes: Bytes,
    pub index: u32,
}

impl Font {
    pub fn face(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).expect("it was read when it was loaded")
    }
}

#[derive(Default)]
pub struct Fonts {
    pub loaded: Vec<Font>,
    /// Those that the user named.
    own: std::ops::Range<FontId>,
    /// Those that some text is set in.
    used: BTreeSet<FontId>,
    /// Listed only once the others lack a character, since that takes a while.
    system: Option<fontdb::Database>,
}

impl Fonts {
    pub fn new(paths: &[PathBuf]) -> Result<Self, InputError> {
        let bundled = [dejavu::sans::regular(), dejavu::sans::bold()];
        let mut loaded: Vec<Font> = bundled.map(|bytes| Font { bytes: Arc::new(bytes), index: 0 }).into();
        for path in paths {
            let file = path.to_string_lossy();
            let read = std::fs::metadata(path)
                .and_then(|found| if found.is_file() { std::fs::read(path) } else { Ok(Vec::new()) });
            let bytes = read.map_err(|error| InputError::io(&file, &error))?;
            if !is_usable(&bytes, 0) {
                return Err(
                    InputError::new("this is not a font", "give a .ttf, .otf or .ttc file").in_file(&file)
                );
            }
            loaded.push(Font { bytes: Arc::new(bytes), index: 0 });
        }
        let own = bundled.len()..loaded.len();
        loaded.extend(THEME_FONTS.map(|(_, bytes)| Font { bytes: Arc::new(bytes), index: 0 }));
        Ok(Self { loaded, own, used: BTreeSet::new(), system: None })
    }

    /// A font that has all of a grapheme.
    pub fn find(&mut self, grapheme: &str, bold: bool) -> Option<FontId> {
        let others = self.own.end..self.loaded.len();
        let mut order =
            bold.then_some(BOLD).into_iter().chain([REGULAR]).chain(self.own.clone()).chain(others);
        let font = order.find(|&font| covers(&self.loaded[font].face(), grapheme));
        let font = font.or_else(|| self.load_for(grapheme))?;
        self.used.insert(font);
        Some(font)
    }

    /// What a browser with no fonts of its own needs for the text so far: the commonest characters of DejaVu Sans,
    /// the user's fonts, and the themes' that were used.
    pub fn web_fonts(&self) -> Result<Vec<WebFont<'_>>, InputError> {
        let sans =
            |weight, bytes| WebFont { family: "xsolve-sans".to_owned(), weight, format: "woff2", bytes };
        let mut fonts = vec![
            sans("normal", &include_bytes!("../../assets/fonts/sans.woff2")[..]),
            sans("bold", &include_bytes!("../../assets/fonts/sans-bold.woff2")[..]),
        ];
        let whole = |family, font: FontId| WebFont {
            family,
            weight: "normal",
            format: "ttf",
            bytes: (*self.loaded[font].bytes).as_ref(),
        };
        for (number, font) in self.own.clone().enumerate() {
            fonts.push(whole(format!("own{}", number.min(3)), font));
        }
        for (font, (family, _)) in (self.own.end..).zip(THEME_FONTS) {
            if self.used.contains(&font) {
                fonts.push(whole(family.to_owned(), font));
            }
        }
        Ok(fonts)
    }

    fn load_for(&mut self, grapheme: &str) -> Option<FontId> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let is_emoji = grapheme.starts_with(|c| ('\u{1f300}'..'\u{1fb00}').contains(&c));
        let mut faces: Vec<_> =
            system.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
        faces.sort_by_key(|face| {
            let name = &face.post_script_name;
            let fits = (name.contains("Emoji") != is_emoji, !name.contains("Music"), !name.contains("Sans"));
            (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), fits, face.monospaced, name)
        });
        let read = |bytes: &[u8], index| {
            let fits = FontRef::from_index(bytes, index).is_ok_and(|face| covers(&face, grapheme))
                && is_usable(bytes, index);
            fits.then(|| Font { bytes: Arc::new(bytes.to_vec()), index })
        };
        self.loaded.push(faces.iter().find_map(|face| system.with_face_data(face.id, read)?)?);
        Some(self.loaded.len() - 1)
    }
}

fn is_usable(bytes: &[u8], index: u32) -> bool {
    FontRef::from_index(bytes, index)
        .is_ok_and(|face| face.metrics(Size::unscaled(), LocationRef::default()).units_per_em > 0)
}

/// Spaces, joiners and variation selectors need no ink.
pub fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}')
}

fn covers(face: &FontRef, grapheme: &str) -> bool {
    let has_ink = |glyph: GlyphId| {
        glyph != GlyphId::NOTDEF && (outline(face, glyph).is_some() || bitmap(face, glyph).is_some())
    };
    grapheme.chars().all(|c| is_invisible(c) || face.charmap().map(c).is_some_and(has_ink))
}

/// A glyph's outline in ems, with `y` growing downwards.
pub fn outline(face: &FontRef, glyph: GlyphId) -> Option<tiny_skia::Path> {
    let mut tracer = Tracer(PathBuilder::new());
    face.outline_glyphs().get(glyph)?.draw(Size::unscaled(), &mut tracer).ok()?;
    let scale = units_per_em(face).recip();
    tracer.0.finish()?.transform(tiny_skia::Transform::from_scale(scale, -scale))
}

pub fn units_per_em(face: &FontRef) -> f32 {
    face.metrics(Size::unscaled(), LocationRef::default()).units_per_em.into()
}

/// A colour glyph's PNG, and where it goes in ems, with `y` growing downwards.
pub fn bitmap<'f>(face: &FontRef<'f>, glyph: GlyphId) -> Option<(&'f [u8], tiny_skia::Rect)> {
    let found = face.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
    let BitmapGlyph { data: BitmapData::Png(png), ppem_y: pixels, .. } = found else { return None };
    let (width, height) = (found.width as f32 / pixels, found.height as f32 / pixels);
    let rise = if found.placement_origin == skrifa::bitmap::Origin::TopLeft { 0.0 } else { height };
    let top = found.inner_bearing_y / pixels + rise;
    Some((png, tiny_skia::Rect::from_xywh(found.inner_bearing_x / pixels, -top, width, height)?))
}

struct Tracer(PathBuilder);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_theme_needs_the_systems_fonts() {
        let mut fonts = Fonts::new(&[]).unwrap();
        for (_, symbols) in crate::board::THEMES {
            for symbol in symbols.split(' ') {
                assert!(
                    fonts.find(symbol, false).is_some() && fonts.find(symbol, true).is_some(),
                    "{symbol}"
                );
                assert!(fonts.system.is_none(), "{symbol}");
            }
        }
    }
}
