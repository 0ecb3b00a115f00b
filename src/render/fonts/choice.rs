//! Finds a font for each grapheme: the user's, then DejaVu Sans, the themes' and the system's.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::coverage::covers;
use super::file::{FontFile, damaged};
use super::font::Font;
use super::{embedding, system};
use crate::error::{Advice, InputError};

/// A font's place in [`Fonts::loaded`].
pub type FontId = usize;

pub const REGULAR: FontId = 0;
pub const BOLD: FontId = 1;

/// DejaVu Sans's family in CSS.
const SANS: &str = "xsolve-sans";

/// The symbols of the bundled themes that DejaVu Sans lacks, each under its family's name in CSS.
/// `assets/fonts/NOTICE` says where they come from.
const THEME_FONTS: [(&str, &[u8]); 2] = [
    ("xsolve-music", include_bytes!("../../../assets/fonts/music.ttf")),
    ("xsolve-fruit", include_bytes!("../../../assets/fonts/fruit.ttf")),
];

/// How many fonts are built in. They are loaded first, with their families in CSS for file names.
pub const BUILT_IN: usize = 2 + THEME_FONTS.len();

pub struct Fonts {
    /// The built-in fonts, then the user's, then those of the system that were needed.
    pub loaded: Vec<Font>,
    /// A BCP 47 tag, or empty.
    pub language: String,
    /// For regular and for bold text, the user's and the built-in fonts in order of preference.
    preferred: [Vec<FontId>; 2],
    /// Likewise, the system's.
    fallbacks: [Vec<FontId>; 2],
    /// Listed only once the others lack a character, since that takes a while.
    installed: Option<fontdb::Database>,
    /// Each grapheme that has been set, and whether in bold.
    pub(super) used: BTreeSet<(String, bool)>,
    /// The first font in which a glyph that was set could not be read.
    pub damaged: Option<FontId>,
}

impl Fonts {
    /// Prefers the faces that are made for `language`, such as `ja` or `zh-Hant`.
    pub fn new(paths: &[PathBuf], language: &str) -> Result<Self, InputError> {
        let files: Vec<FontFile> = paths.iter().map(|path| FontFile::read(path)).collect::<Result<_, _>>()?;
        let sans = [(SANS, dejavu::sans::regular()), (SANS, dejavu::sans::bold())];
        let built_in = |(family, bytes): (&str, &'static [u8])| {
            Font::new(family, Arc::new(bytes), 0, false).expect("the built-in fonts are sound")
        };
        let mut loaded: Vec<Font> = sans.into_iter().chain(THEME_FONTS).map(built_in).collect();
        let preferred = [false, true].map(|bold| {
            let own = by_family(&files, bold, language).into_iter().map(|font| load(&mut loaded, font));
            own.chain(bold.then_some(BOLD)).chain([REGULAR]).chain(BOLD + 1..BUILT_IN).collect()
        });
        let (fallbacks, installed, used, damaged) = Default::default();
        Ok(Self { loaded, language: language.to_owned(), preferred, fallbacks, installed, used, damaged })
    }

    /// A font that has all of a grapheme, which from now on counts as in use.
    pub fn find(&mut self, grapheme: &str, bold: bool) -> Option<FontId> {
        self.used.insert((grapheme.to_owned(), bold));
        self.portable(grapheme, bold).or_else(|| self.fallback(grapheme, bold))
    }

    /// The font for a grapheme among the user's and the built-in ones.
    pub(super) fn portable(&self, grapheme: &str, bold: bool) -> Option<FontId> {
        self.first_with(grapheme, &self.preferred[usize::from(bold)])
    }

    fn first_with(&self, grapheme: &str, order: &[FontId]) -> Option<FontId> {
        order.iter().copied().find(|&font| covers(&self.loaded[font], grapheme))
    }

    fn fallback(&mut self, grapheme: &str, bold: bool) -> Option<FontId> {
        self.first_with(grapheme, &self.fallbacks[usize::from(bold)]).or_else(|| {
            let installed = self.installed.get_or_insert_with(system::list);
            let font = load(&mut self.loaded, system::find(installed, grapheme, bold, &self.language)?);
            self.fallbacks[usize::from(bold)].push(font);
            Some(font)
        })
    }

    /// Fails if a glyph that was set could not be read.
    pub fn check_glyphs(&self) -> Result<(), InputError> {
        self.damaged.map_or(Ok(()), |font| Err(damaged(&self.loaded[font].file, "a glyph cannot be read")))
    }

    /// Fails if one of the user's fonts may not go into a document.
    pub fn check_embedding(&self) -> Result<(), InputError> {
        for font in &self.loaded {
            if let Some(setting) = embedding::prohibition(&font.face()) {
                let cause = format!("this font forbids embedding (its fsType says: {setting})");
                let cure =
                    "name another with {}, get a version that allows it from its maker, or write a .png";
                return Err(InputError::advising(cause, cure, [Advice::Font]).in_file(&font.file));
            }
        }
        Ok(())
    }
}

/// A face of each file. The families keep the order in which they were named, and within each the right weight leads.
fn by_family(files: &[FontFile], bold: bool, language: &str) -> Vec<Font> {
    let mut fonts: Vec<Font> = files.iter().map(|file| file.font(bold, language)).collect();
    let families: Vec<String> = fonts.iter().map(Font::family).collect();
    fonts.sort_by_cached_key(|font| {
        let own = font.family();
        (families.iter().position(|family| *family == own), font.is_bold() != bold)
    });
    fonts
}

/// Adds a font, unless it is there already.
fn load(loaded: &mut Vec<Font>, font: Font) -> FontId {
    let is_same =
        |other: &Font| (&other.file, other.index, other.weight) == (&font.file, font.index, font.weight);
    (BUILT_IN..loaded.len()).find(|&other| is_same(&loaded[other])).unwrap_or_else(|| {
        loaded.push(font);
        loaded.len() - 1
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_theme_needs_the_systems_fonts() {
        let mut fonts = Fonts::new(&[], "en").unwrap();
        for (_, symbols) in crate::board::THEMES {
            for symbol in symbols.split(' ') {
                assert!(
                    fonts.find(symbol, false).is_some() && fonts.find(symbol, true).is_some(),
                    "{symbol}"
                );
                assert!(fonts.installed.is_none(), "{symbol}");
            }
        }
    }

    fn test_font(name: &str) -> PathBuf {
        [env!("CARGO_MANIFEST_DIR"), "tests/data/fonts", name].iter().collect()
    }

    fn with_installed(mut fonts: Fonts, files: &[Vec<u8>]) -> Fonts {
        let installed = fonts.installed.insert(fontdb::Database::new());
        files.iter().for_each(|bytes| installed.load_font_data(bytes.clone()));
        fonts
    }

    fn for_han(fonts: &mut Fonts, bold: bool) -> Option<Font> {
        fonts.find("一", bold).map(|font| fonts.loaded[font].clone())
    }

    #[test]
    fn the_language_picks_the_face_of_a_collection_whether_named_or_installed() {
        let collection = [test_font("regions.ttc")];
        let bytes = [std::fs::read(&collection[0]).unwrap()];
        for (language, index) in
            [("en", 0), ("ja", 0), ("zh", 1), ("zh-Hans", 1), ("zh-TW", 2), ("zh-Hant", 2)]
        {
            let named = Fonts::new(&collection, language).unwrap();
            let installed = with_installed(Fonts::new(&[], language).unwrap(), &bytes);
            for mut fonts in [named, installed] {
                assert_eq!(for_han(&mut fonts, false).unwrap().index, index, "{language}");
            }
        }
    }

    #[test]
    fn the_systems_bold_face_sets_bold_text() {
        let files = ["regular.ttf", "bold.ttf"].map(|name| std::fs::read(test_font(name)).unwrap());
        let mut fonts = with_installed(Fonts::new(&[], "en").unwrap(), &files);
        assert_eq!([false, true].map(|bold| for_han(&mut fonts, bold).unwrap().weight), [400.0, 700.0]);
    }

    #[test]
    fn a_system_font_that_forbids_embedding_is_passed_over() {
        use skrifa::raw::TableProvider;
        let [mut regular, bold] =
            ["regular.ttf", "bold.ttf"].map(|name| std::fs::read(test_font(name)).unwrap());
        let face = skrifa::FontRef::new(&regular).unwrap();
        let os2 = face.table_directory.table_records().iter().find(|record| record.tag() == "OS/2").unwrap();
        let fs_type = os2.offset() as usize + face.os2().unwrap().fs_type_byte_range().start;
        regular[fs_type + 1] = 2;
        let mut fonts = with_installed(Fonts::new(&[], "en").unwrap(), &[regular, bold]);
        assert_eq!(for_han(&mut fonts, false).unwrap().file, "Blocks-700");
    }
}
