//! Packs a face as WOFF, which deflates each table. A licence in the name table can be most of a small subset.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use skrifa::FontRef;

/// The sizes in bytes of a header and of a table's entry, in WOFF and in the font that it unpacks to.
const HEADER: usize = 44;
const ENTRY: usize = 20;
const UNPACKED_HEADER: usize = 12;
const UNPACKED_ENTRY: usize = 16;

/// Tables start at multiples of this.
const ALIGNMENT: usize = 4;

pub fn pack(face: &FontRef) -> Vec<u8> {
    let records = face.table_directory.table_records();
    let start = HEADER + ENTRY * records.len();
    let mut unpacked_size = UNPACKED_HEADER + UNPACKED_ENTRY * records.len();
    let (mut entries, mut tables) = (Vec::new(), Vec::new());
    for record in records {
        let table = face.table_data(record.tag()).map_or(&[][..], |data| data.as_bytes());
        let deflated = deflate(table);
        let stored = if deflated.len() < table.len() { &deflated } else { table };
        entries.extend(record.tag().to_be_bytes());
        entries.extend([start + tables.len(), stored.len(), table.len()].into_iter().flat_map(word));
        entries.extend(record.checksum().to_be_bytes());
        tables.extend(stored);
        tables.resize(tables.len().next_multiple_of(ALIGNMENT), 0);
        unpacked_size += table.len().next_multiple_of(ALIGNMENT);
    }
    let mut header = b"wOFF".to_vec();
    header.extend(face.table_directory.sfnt_version().to_be_bytes());
    header.extend(word(start + tables.len()));
    header.extend([records.len() as u16, 0].into_iter().flat_map(u16::to_be_bytes));
    header.extend(word(unpacked_size));
    // No version, metadata or private data.
    header.resize(HEADER, 0);
    [header, entries, tables].concat()
}

fn word(size: usize) -> [u8; 4] {
    (size as u32).to_be_bytes()
}

fn deflate(table: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(table).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
