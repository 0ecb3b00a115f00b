//! Which font sets what, and what of it goes into a file. The fonts come from `tests/data/fonts/make.py`. Their
//! glyphs are blocks, half an em high, whose width tells the font.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use skrifa::raw::tables::{cmap::Cmap, maxp::Maxp, name::Name};
use skrifa::raw::{FontData, FontRead};
use tiny_skia::Pixmap;
use xsolve::{Book, Figure, InputError, Medium};

use crate::support::{model, run_in};

const EMBEDDING: [Medium; 3] = [Medium::Pdf, Medium::Svg, Medium::Html];
const PIXELS_PER_POINT: f32 = 2.0;

/// The offset of `fsType` in the OS/2 table.
const FS_TYPE: usize = 8;

fn font(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/fonts").join(name)
}

/// A copy of a font with bytes of one table overwritten.
fn patched(name: &str, table: &str, offset: usize, patch: &[u8]) -> tempfile::NamedTempFile {
    let mut bytes = std::fs::read(font(name)).unwrap();
    let records = skrifa::FontRef::new(&bytes).unwrap().table_directory.table_records();
    let start = records.iter().find(|record| record.tag() == table).unwrap().offset() as usize + offset;
    bytes[start..start + patch.len()].copy_from_slice(patch);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Two cells: the first symbol as a given, and the second as solved.
struct Sample(Book);

impl Sample {
    fn new([given, solved]: [&str; 2], fonts: &[PathBuf]) -> Self {
        let model = Arc::new(model(&format!("{{symbols: ['{given}', '{solved}'], grid: 1x2}}")));
        let board = |text: String| model.parse_board(&text).unwrap();
        let figure = Figure::new(&model, board(format!("{given} .")));
        let figure = figure.answer(board(format!("{given} {solved}"))).solved();
        Self(fonts.iter().fold(Book::new([figure]).title("Test"), Book::font))
    }

    fn digits(fonts: &[&str]) -> Self {
        Self::new(["1", "2"], &Vec::from_iter(fonts.iter().map(|name| font(name))))
    }

    fn text(&self, medium: Medium) -> String {
        String::from_utf8(self.0.write(medium).unwrap()).unwrap()
    }

    fn pdf(&self) -> lopdf::Document {
        lopdf::Document::load_mem(&self.0.write(Medium::Pdf).unwrap()).unwrap()
    }

    /// The given and the solved symbol in the PNG. The SVG says where they are.
    fn entries(&self) -> [Entry; 2] {
        let (svg, png) = (self.text(Medium::Svg), self.0.write(Medium::Png).unwrap());
        let mut centred = svg.lines().filter(|line| line.contains("text-anchor=\"middle\""));
        [(); 2].map(|()| {
            let values: Vec<&str> = centred.next().unwrap().split('"').skip(1).step_by(2).collect();
            let [x, y, size] =
                [0, 1, 2].map(|place| values[place].parse::<f32>().unwrap() * PIXELS_PER_POINT);
            Entry { png: Pixmap::decode_png(&png).unwrap(), x, y, size }
        })
    }

    fn faces(&self, medium: Medium) -> Vec<Face> {
        let text = self.text(medium);
        let after = |text: &str, start: &str, end: char| {
            text.split_once(start).unwrap().1.split(end).next().unwrap().to_owned()
        };
        let in_svg = text.split("@font-face").skip(1).map(|face| {
            Face::new(after(face, "family:", ';'), after(face, "weight:", ';'), &after(face, "base64,", ')'))
        });
        let in_page = text.split("{\"base64\":\"").skip(1).map(|face| {
            Face::new(after(face, "family\":\"", '"'), after(face, "weight\":\"", '"'), &after(face, "", '"'))
        });
        in_svg.chain(in_page).collect()
    }

    fn own_faces(&self, medium: Medium) -> Vec<Face> {
        self.faces(medium).into_iter().filter(|face| face.family.starts_with("own")).collect()
    }
}

/// A symbol in a PNG: the middle of its baseline and its em, in pixels.
struct Entry {
    png: Pixmap,
    x: f32,
    y: f32,
    size: f32,
}

impl Entry {
    /// At so many ems right of the middle and above the baseline.
    fn colour(&self, right: f32, up: f32) -> [u8; 3] {
        let pixel = self.png.pixel((self.x + right * self.size) as u32, (self.y - up * self.size) as u32);
        pixel.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).unwrap()
    }

    /// How much ink there is across the block, in ems.
    fn width(&self) -> f32 {
        let row = (-45..45).map(|right| self.colour(right as f32 / 100.0, 0.25)[0]);
        let darkest = f32::from(u8::MAX - row.clone().min().unwrap());
        row.map(|red| f32::from(u8::MAX - red) / darkest).sum::<f32>() / 100.0
    }

    /// The white pixels between the block and the cell's top, and its bottom.
    fn margins(&self) -> [usize; 2] {
        [1.0, -1.0].map(|way| {
            let column = (0..).map(|pixels| self.colour(0.0, 0.25 + way * pixels as f32 / self.size));
            column.skip_while(|&colour| colour != [255; 3]).take_while(|&colour| colour == [255; 3]).count()
        })
    }
}

/// A WOFF in an SVG or a page.
struct Face {
    family: String,
    weight: String,
    tables: BTreeMap<String, Vec<u8>>,
}

impl Face {
    fn new(family: String, weight: String, base64: &str) -> Self {
        let woff = base64::engine::general_purpose::STANDARD.decode(base64).unwrap();
        let number = |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
        assert_eq!((&woff[..4], number(&woff[8..12])), (&b"wOFF"[..], woff.len()));
        let table = |entry: &[u8]| {
            let [offset, stored, size] = [4, 8, 12].map(|at| number(&entry[at..at + 4]));
            let mut table = woff[offset..offset + stored].to_vec();
            if stored < size {
                table.clear();
                flate2::read::ZlibDecoder::new(&woff[offset..]).read_to_end(&mut table).unwrap();
            }
            (String::from_utf8_lossy(&entry[..4]).into_owned(), table)
        };
        let tables = woff[44..].chunks(20).take(number(&woff[12..14])).map(table).collect();
        Self { family, weight, tables }
    }

    fn table<'t, T: FontRead<'t>>(&'t self, tag: &str) -> T {
        T::read(FontData::new(&self.tables[tag])).unwrap()
    }

    /// Those of the characters that it has.
    fn has(&self, characters: &str) -> String {
        let cmap: Cmap = self.table("cmap");
        characters.chars().filter(|&c| cmap.map_codepoint(c).is_some_and(|id| id.to_u32() > 0)).collect()
    }

    fn glyph_count(&self) -> u16 {
        self.table::<Maxp>("maxp").num_glyphs()
    }

    fn names(&self) -> String {
        let table: Name = self.table("name");
        table
            .name_record()
            .iter()
            .flat_map(|name| name.string(table.string_data()).unwrap().chars())
            .collect()
    }
}

/// The unpacked streams, among them the fonts and the pages' contents.
fn streams(pdf: &lopdf::Document) -> Vec<Vec<u8>> {
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    streams.map(|stream| stream.get_plain_content().unwrap()).collect()
}

fn holds(streams: &[Vec<u8>], part: &[u8]) -> bool {
    streams.iter().any(|stream| stream.windows(part.len()).any(|window| window == part))
}

/// The PostScript names of the fonts of the two entries, which come just before the page's number.
fn fonts_of_entries(pdf: &lopdf::Document) -> Vec<String> {
    let page = pdf.page_iter().next().unwrap();
    let (fonts, content) =
        (pdf.get_page_fonts(page).unwrap(), pdf.get_and_decode_page_content(page).unwrap());
    let choices = content.operations.iter().filter(|operation| operation.operator == "Tf");
    let name = |choice: &lopdf::content::Operation| {
        let name = fonts[choice.operands[0].as_name().unwrap()].get(b"BaseFont").unwrap().as_name().unwrap();
        String::from_utf8_lossy(name).split('+').nth(1).unwrap().trim_end_matches("-Identity-H").to_owned()
    };
    let names: Vec<String> = choices.map(name).collect();
    names[names.len() - 3..names.len() - 1].to_vec()
}

fn assert_widths(fonts: &[&str], expected: [f32; 2]) {
    let widths = Sample::digits(fonts).entries().map(|entry| entry.width());
    let is_near = widths.iter().zip(expected).all(|(width, expected)| (width - expected).abs() < 0.02);
    assert!(is_near, "{fonts:?}: {widths:?}");
}

#[test]
fn the_users_font_wins_in_a_png() {
    assert_widths(&["regular.ttf", "bold.ttf"], [0.6, 0.3]);
    assert_widths(&["bold.ttf", "regular.ttf"], [0.6, 0.3]);
}

#[test]
fn a_bold_font_goes_first_only_within_its_family() {
    // The given is the first font's block, thickened.
    assert_widths(&["cff.otf", "regular.ttf", "bold.ttf"], [0.49, 0.45]);
    assert_widths(&["regular.ttf", "cff.otf", "bold.ttf"], [0.6, 0.3]);
    assert_widths(&["bold.ttf", "cff.otf"], [0.6, 0.6]);
}

#[test]
fn the_users_font_wins_in_a_pdf() {
    for (fonts, expected) in [
        (&[][..], ["DejaVuSans-Bold", "DejaVuSans"]),
        (&["regular.ttf", "bold.ttf"], ["Blocks-700", "Blocks-400"]),
        (&["cff.otf", "regular.ttf"], ["BlocksCFF-400"; 2]),
        (&["regions.ttc"], ["BlocksJP-400"; 2]),
    ] {
        assert_eq!(fonts_of_entries(&Sample::digits(fonts).pdf()), expected);
    }
}

#[test]
fn the_users_font_wins_in_a_browser() {
    let sample = Sample::digits(&["bold.ttf", "regular.ttf"]);
    for medium in [Medium::Svg, Medium::Html] {
        assert!(sample.text(medium).contains("\"own0,own1,own2,own3,"), "{medium:?}");
        let faces = sample.own_faces(medium);
        let found = Vec::from_iter(faces.iter().map(|face| (face.family.as_str(), face.weight.as_str())));
        assert_eq!(found, [("own0", "normal"), ("own0", "bold")]);
        assert!(faces[1].names().contains("Blocks-700") && faces[1].has("1") == "1");
    }
}

#[test]
fn givens_stand_out_with_only_one_face() {
    assert_widths(&["regular.ttf"], [0.34, 0.3]);
    const FILL_AND_STROKE: &[u8] = b"2 Tr";
    assert!(holds(&streams(&Sample::digits(&["regular.ttf"]).pdf()), FILL_AND_STROKE));
    assert!(!holds(&streams(&Sample::digits(&["regular.ttf", "bold.ttf"]).pdf()), FILL_AND_STROKE));

    let [given, solved] = Sample::digits(&["bold.ttf"]).entries();
    assert!(solved.size < 0.7 * given.size);
}

#[test]
fn a_variable_font_is_set_regular_and_bold() {
    assert_widths(&["variable.ttf"], [0.7, 0.4]);
    let sample = Sample::digits(&["variable.ttf"]);
    let faces = sample.own_faces(Medium::Svg);
    assert!(faces.len() == 1 && faces[0].weight == "400 700" && faces[0].tables.contains_key("gvar"));

    let streams = streams(&sample.pdf());
    let embedded = streams.iter().filter_map(|stream| skrifa::FontRef::new(stream).ok());
    let width_of_last = |face: skrifa::FontRef| {
        let metrics = skrifa::metrics::GlyphMetrics::new(&face, skrifa::instance::Size::unscaled(), &[][..]);
        let bounds = metrics.bounds(skrifa::GlyphId::new(metrics.glyph_count() - 1))?;
        Some(bounds.x_max - bounds.x_min)
    };
    let widths: Vec<f32> = embedded.filter_map(width_of_last).collect();
    assert!(widths.contains(&400.0) && widths.contains(&700.0), "{widths:?}");
}

#[test]
fn digits_are_centred_whatever_their_height() {
    for entry in Sample::digits(&["regular.ttf", "bold.ttf"]).entries() {
        let [above, below] = entry.margins();
        assert!(above.abs_diff(below) <= 1, "{above} {below}");
    }
}

#[test]
fn an_emoji_font_leaves_digits_and_spaces_alone() {
    for medium in [Medium::Png, Medium::Pdf, Medium::Svg, Medium::Html] {
        let [with, without] = [&["colr0.ttf"][..], &[]].map(|fonts| Sample::digits(fonts).0.write(medium));
        assert!(with.unwrap() == without.unwrap(), "{medium:?}");
    }
    let with_keycap = Sample::new(["🟥", "1\u{20e3}"], &[font("colr0.ttf")]);
    assert_eq!(with_keycap.own_faces(Medium::Svg)[0].has("🟥1 "), "🟥");
}

fn with_fs_type(bits: u16) -> (Sample, tempfile::NamedTempFile) {
    let file = patched("regular.ttf", "OS/2", FS_TYPE, &bits.to_be_bytes());
    (Sample::new(["1", "2"], &[file.path().to_owned()]), file)
}

#[test]
fn a_font_that_forbids_embedding_is_refused_where_it_would_be_embedded() {
    for (bits, reason) in [(0x0002, "restricted licence"), (0x0200, "bitmaps only")] {
        let (sample, file) = with_fs_type(bits);
        for medium in EMBEDDING {
            let error = sample.0.write(medium).unwrap_err();
            assert_eq!(error.file(), file.path().to_str());
            assert!(error.cause().contains("forbids embedding") && error.cause().contains(reason), "{error}");
        }
        assert!(sample.0.write(Medium::Png).is_ok());
    }
}

#[test]
fn the_binary_names_the_cure_and_writes_no_file() {
    let ((_, file), folder) = (with_fs_type(0x0002), tempfile::tempdir().unwrap());
    let path = file.path().to_str().unwrap();
    let ran = run_in(folder.path(), &["render", "--font", path, "-o", "a.pdf"], "");
    assert!(ran.status == 2 && ran.err.contains(path) && ran.err.contains("--font"), "{}", ran.err);
    assert!(!folder.path().join("a.pdf").exists());
}

#[test]
fn a_font_for_printing_or_editing_is_embedded() {
    // Where an old font sets several bits, the most generous counts.
    for bits in [0x0004, 0x0008, 0x0006] {
        let (sample, _file) = with_fs_type(bits);
        assert!(EMBEDDING.iter().all(|&medium| sample.0.write(medium).is_ok()), "{bits}");
    }
}

#[test]
fn a_font_that_forbids_subsetting_goes_whole_or_not_at_all() {
    let (sample, _file) = with_fs_type(0x0100);
    for medium in [Medium::Svg, Medium::Html] {
        assert_eq!(sample.own_faces(medium)[0].has("129一"), "129一");
    }
    assert!(sample.text(Medium::Svg).contains("unicode-range:U+20,U+31,U+32}"));
    let pdf = sample.0.write(Medium::Pdf).unwrap();
    assert!(!holds(&[pdf], b"Blocks"));
}

#[test]
fn a_browser_gets_only_the_glyphs_in_use() {
    for name in ["regular.ttf", "cff.otf", "variable.ttf", "regions.ttc"] {
        for medium in [Medium::Svg, Medium::Html] {
            let faces = Sample::new(["一", "二"], &[font(name)]).own_faces(medium);
            assert_eq!(faces[0].has("一二三9"), "一二", "{name}");
            // The others are `.notdef` and perhaps the space.
            assert!(faces.len() == 1 && faces[0].glyph_count() <= 4, "{name}");
        }
    }
    assert!(Sample::digits(&["regular.ttf", "cff.otf"]).own_faces(Medium::Svg).len() == 1);
}

#[test]
fn the_built_in_fonts_are_cut_too() {
    let faces = Sample::new(["🍎", "Ω"], &[]).faces(Medium::Svg);
    let found = Vec::from_iter(faces.iter().map(|face| face.has("🍎🍌ΩZ")));
    assert_eq!(found, ["Ω", "Ω", "🍎"]);
}

#[test]
fn a_subset_keeps_its_copyright_and_licence() {
    let sample = Sample::new(["🍎", "1"], &[font("regular.ttf")]);
    for face in sample.faces(Medium::Svg) {
        let licence = match face.family.as_str() {
            "xsolve-sans" => "Permission is hereby granted",
            "xsolve-fruit" => "SIL Open Font License",
            _ => "MIT OR Apache-2.0",
        };
        assert!(face.names().contains("Copyright") && face.names().contains(licence), "{}", face.family);
    }
    let streams = streams(&sample.pdf());
    for notice in ["Bitstream, Inc.", "Permission is hereby granted", "Copyright the xsolve authors"] {
        assert!(
            holds(&streams, &Vec::from_iter(notice.encode_utf16().flat_map(u16::to_be_bytes))),
            "{notice}"
        );
    }
}

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// It joins into the glyph of 🟩.
const SEQUENCE: &str = "🟥\u{200d}🟦";

#[test]
fn colr_layers_are_painted_in_order() {
    let [layered, joined] = Sample::new(["🟥", SEQUENCE], &[font("colr0.ttf")]).entries();
    assert_eq!([-0.3, 0.0, 0.3].map(|right| layered.colour(right, 0.25)), [RED, BLUE, RED]);
    assert_eq!(joined.colour(0.0, 0.25), GREEN);
    let [above, below] = layered.margins();
    assert!(above.abs_diff(below) <= 1, "{above} {below}");
}

/// Each point must lie so far along a gradient from red to blue.
fn assert_gradient(entry: &Entry, points: [([f32; 2], Range<u8>); 2]) {
    for ([right, up], expected) in points {
        let [red, green, blue] = entry.colour(right, up);
        assert!(
            expected.contains(&blue) && green == 0 && red.abs_diff(255 - blue) < 3,
            "{red} {green} {blue}"
        );
    }
}

#[test]
fn colr_gradients_and_composites_are_painted() {
    let [linear, radial] = Sample::new(["🟥", "🟦"], &[font("colr1.ttf")]).entries();
    assert_gradient(&linear, [([-0.2, 0.25], 50..80), ([0.2, 0.25], 175..205)]);
    assert_gradient(&radial, [([0.0, 0.25], 0..25), ([-0.3, 0.25], 170..210)]);

    let [sweep, composite] = Sample::new(["🟨", "🟩"], &[font("colr1.ttf")]).entries();
    assert_gradient(&sweep, [([0.0, 0.45], 50..80), ([0.0, 0.05], 175..205)]);
    assert_eq!([0.0, 0.3].map(|right| composite.colour(right, 0.25)), [GREEN, [255; 3]]);
}

#[test]
fn colr_emoji_keep_their_colours_in_a_pdf_and_a_browser() {
    let [flat, shaded] = ["colr0.ttf", "colr1.ttf"].map(|name| Sample::new(["🟥", SEQUENCE], &[font(name)]));
    let streams = streams(&flat.pdf());
    assert!([b"1 0 0 rg", b"0 0 1 rg", b"0 1 0 rg"].iter().all(|colour| holds(&streams, *colour)));
    assert!(holds(&[shaded.0.write(Medium::Pdf).unwrap()], b"/ShadingType 2"));
    for (sample, medium) in [(&flat, Medium::Html), (&shaded, Medium::Svg)] {
        let face = &sample.own_faces(medium)[0];
        assert!(["COLR", "CPAL", "GSUB"].iter().all(|table| face.tables.contains_key(*table)));
        assert_eq!(face.has("🟥🟦🟨"), "🟥🟦");
    }
}

/// The error, which must be the same in each medium, and name the file.
fn refusal(file: &Path) -> InputError {
    let sample = Sample::new(["🟥", "1"], &[file.to_owned()]);
    let error = sample.0.write(Medium::Png).unwrap_err();
    assert_eq!(error.file(), file.to_str());
    assert!(EMBEDDING.iter().all(|&medium| sample.0.write(medium).unwrap_err().cause() == error.cause()));
    error
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for name in ["regular.ttf", "cff.otf", "regions.ttc"] {
        let bytes = std::fs::read(font(name)).unwrap();
        // The last bytes may be padding.
        for length in (0..bytes.len() - 4).step_by(97) {
            std::fs::write(&file, &bytes[..length]).unwrap();
            let error = refusal(file.path());
            assert!(error.cause().contains("damaged") || error.cause().contains("not a font"), "{error}");
        }
    }
}

#[test]
fn a_corrupt_font_is_refused() {
    for (name, table, offset, patch, reason) in [
        ("regular.ttf", "head", 18, &[0, 0][..], "`head`"),
        ("regular.ttf", "cmap", 2, &[0, 0], "`cmap`"),
        ("regular.ttf", "loca", 8, &[0x7f; 2], "a glyph"),
        // A range of characters that starts after its end.
        ("colr0.ttf", "cmap", 100, &[0, 1], "`cmap`"),
        // A palette of one colour, for layers in two.
        ("colr0.ttf", "CPAL", 2, &[0, 1, 0, 1, 0, 1], "a glyph"),
    ] {
        let error = refusal(patched(name, table, offset, patch).path());
        assert!(error.cause().contains("damaged") && error.cause().contains(reason), "{error}");
    }
}

#[test]
fn a_woff_is_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for signature in ["wOFF", "wOF2"] {
        std::fs::write(&file, format!("{signature:\0<48}")).unwrap();
        let error = refusal(file.path());
        assert!(error.cause().contains("WOFF") && error.cure().contains(".ttf"), "{error}");
    }
}

#[test]
fn a_fault_in_the_fonts_is_told_before_any_puzzle_is_made() {
    let (folder, restricted) =
        (tempfile::tempdir().unwrap(), patched("regular.ttf", "OS/2", FS_TYPE, &[0, 2]));
    // Unicode will never assign this character, so no machine has a font for it.
    let unknown = "\u{fdd0}";
    let form = xsolve::Language::bundled_yaml("en").unwrap();
    let language = form
        .replace("code: en", "code: xx")
        .lines()
        .map(|line| match line.split('"').nth(1) {
            Some(phrase) if phrase.starts_with("Fill each") => {
                format!("  \"{phrase}\": \"\\uFDD0{phrase}\"\n")
            }
            _ => format!("{line}\n"),
        })
        .collect::<String>();
    std::fs::write(folder.path().join("xx.yaml"), language).unwrap();
    for (option, value, output, cause) in [
        ("--font", "absent.ttf", "a.png", "absent.ttf: cannot be read"),
        ("--font", restricted.path().to_str().unwrap(), "a.pdf", "forbids embedding"),
        ("--font", restricted.path().to_str().unwrap(), "a.html", "forbids embedding"),
        ("--lang", "xx.yaml", "a.pdf", "U+FDD0"),
        ("--title", unknown, "a.png", "U+FDD0"),
    ] {
        let args = ["generate", "-m", "killer-template", "-n", "100000", option, value, "-o", output];
        let ran = run_in(folder.path(), &args, "");
        assert!(ran.status == 2 && ran.err.contains(cause), "{option} {value}: {}", ran.err);
    }
    assert!(Book::new([]).font(restricted.path()).check_fonts(Medium::Png).is_ok());
    assert!(Book::new([]).title(unknown).check_fonts(Medium::Svg).is_ok());
}
