//! Sorts the characters in use into CSS families, so that a browser picks for each the font that was picked here.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{BOLD, BUILT_IN, FontId, Fonts, REGULAR};
use super::web::WebFont;
use crate::error::InputError;

/// The style sheets name `own0` to `own3`. Any further fonts share the last.
const LAST_OWN_FAMILY: usize = 3;

/// For each pair of a regular and a bold font, the characters that each of the two sets.
type Families = BTreeMap<[FontId; 2], [BTreeSet<char>; 2]>;

impl Fonts {
    /// What a picture needs for the text so far.
    pub fn picture_fonts(&self) -> Result<Vec<WebFont>, InputError> {
        self.cut(self.families(self.used.iter().map(|(grapheme, bold)| (grapheme.as_str(), *bold))))
    }

    /// What a page needs: the text so far in both weights, since an entry may be given or solved, and DejaVu's
    /// ASCII for the messages that its script makes up.
    pub fn web_fonts(&self) -> Result<Vec<WebFont>, InputError> {
        let in_both =
            self.used.iter().flat_map(|(grapheme, _)| [(grapheme.as_str(), false), (grapheme, true)]);
        let mut families = self.families(in_both);
        for characters in families.entry([REGULAR, BOLD]).or_default() {
            characters.extend(' '..='~');
        }
        self.cut(families)
    }

    fn families<'t>(&self, used: impl Iterator<Item = (&'t str, bool)>) -> Families {
        let mut families = Families::new();
        for (grapheme, bold) in used {
            let Some(font) = self.portable(grapheme, bold) else { continue };
            let mut pair = [font; 2];
            pair[usize::from(!bold)] = self.portable(grapheme, !bold).unwrap_or(font);
            // A keycap's digit would take over the plain one, so keycaps are left to the browser's own emoji.
            let is_keycap = self.loaded[font].is_for_emoji() && grapheme.contains(|c: char| c.is_ascii());
            if !is_keycap {
                families.entry(pair).or_default()[usize::from(bold)].extend(grapheme.chars());
            }
        }
        families
    }

    fn cut(&self, families: Families) -> Result<Vec<WebFont>, InputError> {
        self.check_embedding()?;
        self.check_glyphs()?;
        let (mut fonts, mut own_families) = (Vec::new(), 0);
        for (pair, [in_regular, in_bold]) in families {
            let [regular, bold] = pair.map(|font| &self.loaded[font]);
            let family = if pair[0] < BUILT_IN {
                regular.file.clone()
            } else {
                own_families += 1;
                format!("own{}", LAST_OWN_FAMILY.min(own_families - 1))
            };
            let faces = if regular.shares_face_with(bold) {
                // A browser thickens a regular face itself.
                let weight = if !regular.is_bold() && bold.is_bold() { "400 700" } else { "normal" };
                vec![(weight, regular, &in_regular | &in_bold)]
            } else {
                vec![("normal", regular, in_regular), ("bold", bold, in_bold)]
            };
            for (weight, font, characters) in faces.iter().filter(|face| !face.2.is_empty()) {
                fonts.push(WebFont::new(&family, weight, font, characters)?);
            }
        }
        Ok(fonts)
    }
}
