//! One face of a font file, at one weight.

use std::sync::Arc;

use skrifa::instance::Location;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::cmap::{CmapSubtable, SequentialMapGroup};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The weight axis of a variable font.
pub const WEIGHT_AXIS: [u8; 4] = *b"wght";

/// From semibold on, as in CSS.
const LEAST_BOLD_WEIGHT: f32 = 600.0;

/// The weight of regular or bold text, as in CSS.
pub fn weight_of(bold: bool) -> f32 {
    if bold { 700.0 } else { 400.0 }
}

/// The weight nearest to regular or bold that a face can be set at.
fn nearest_weight(face: &FontRef, bold: bool) -> f32 {
    match face.axes().get_by_tag(Tag::new(&WEIGHT_AXIS)) {
        Some(axis) => weight_of(bold).max(axis.min_value()).min(axis.max_value()),
        None => face.attributes().weight.value(),
    }
}

#[derive(Clone)]
pub struct Font {
    /// What an error calls it: the user's path, or its name.
    pub file: String,
    pub bytes: Bytes,
    /// The face's place in a collection.
    pub index: u32,
    pub weight: f32,
    /// Where a variable font has that weight.
    pub location: Location,
    pub units_per_em: f32,
}

impl Font {
    /// Fails with the reason if the face is damaged.
    pub fn new(file: &str, bytes: Bytes, index: u32, bold: bool) -> Result<Self, String> {
        let face = FontRef::from_index((*bytes).as_ref(), index).map_err(|error| error.to_string())?;
        check_tables(&face)?;
        let units_per_em = face.head().map_or(0, |head| head.units_per_em()).into();
        let weight = nearest_weight(&face, bold);
        let location = face.axes().location([(Tag::new(&WEIGHT_AXIS), weight)]);
        Ok(Self { file: file.to_owned(), bytes, index, weight, location, units_per_em })
    }

    pub fn face(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).expect("it was read when it was loaded")
    }

    pub fn glyph(&self, character: char) -> Option<GlyphId> {
        self.face().charmap().map(character).filter(|&glyph| glyph != GlyphId::NOTDEF)
    }

    /// Whether both come from one face, though perhaps at two weights.
    pub fn shares_face_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes) && self.index == other.index
    }

    /// The name that all the weights of its typeface share, or else its file's.
    pub fn family(&self) -> String {
        let face = self.face();
        let name = |id| face.localized_strings(id).english_or_first();
        let family = name(StringId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(StringId::FAMILY_NAME));
        family.map_or_else(|| self.file.clone(), |family| family.to_string())
    }

    pub fn is_bold(&self) -> bool {
        self.weight >= LEAST_BOLD_WEIGHT
    }

    pub fn is_variable(&self) -> bool {
        self.face().axes().get_by_tag(Tag::new(&WEIGHT_AXIS)).is_some()
    }

    pub fn has_colour(&self) -> bool {
        let face = self.face();
        face.colr().is_ok() || face.cbdt().is_ok() || face.sbix().is_ok()
    }

    /// Such a font has digits only as parts of keycaps, and a space as wide as an emoji.
    pub fn is_for_emoji(&self) -> bool {
        const KEYCAP: char = '\u{20e3}';
        self.glyph('A').is_none() && (self.has_colour() || self.glyph(KEYCAP).is_some())
    }
}

/// All tables must lie within the file, and those that any text needs must be readable.
fn check_tables(face: &FontRef) -> Result<(), String> {
    let mut records = face.table_directory.table_records().iter();
    if let Some(cut) = records.find(|record| record.length() > 0 && face.table_data(record.tag()).is_none()) {
        return Err(format!("its table `{}` is cut off", cut.tag()));
    }
    let needed = [
        // OpenType allows no other sizes of em.
        ("head", face.head().is_ok_and(|head| (16..=16384).contains(&head.units_per_em()))),
        ("maxp", face.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0)),
        ("hhea", face.hhea().is_ok()),
        ("hmtx", face.hmtx().is_ok_and(|hmtx| !hmtx.h_metrics().is_empty())),
        ("cmap", face.charmap().has_map() && has_sound_ranges(face)),
    ];
    if let Some((table, _)) = needed.iter().find(|(_, is_sound)| !is_sound) {
        return Err(format!("its table `{table}` is missing or unreadable"));
    }
    if face.outline_glyphs().format().is_none() && face.bitmap_strikes().is_empty() {
        return Err("it has no readable glyphs".to_owned());
    }
    Ok(())
}

/// The subsetter trusts that each range of characters runs forwards, and starts within Unicode.
fn has_sound_ranges(face: &FontRef) -> bool {
    let Ok(cmap) = face.cmap() else { return false };
    let is_sound =
        |range: &SequentialMapGroup| range.start_char_code() <= range.end_char_code().min(char::MAX.into());
    cmap.encoding_records().iter().all(|record| match record.subtable(cmap.offset_data()) {
        Ok(CmapSubtable::Format12(subtable)) => subtable.groups().iter().all(is_sound),
        _ => true,
    })
}
