//! Models, collections and exact-cover files that are gzipped, or are no text at all.

use xsolve::{ErrorKind, Model};

use crate::support::{Ran, gzip, run_in};

/// Counts with `--model` naming a file of these bytes.
fn count(name: &str, bytes: &[u8]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    run_in(folder.path(), &["count", "-m", name], "")
}

#[test]
fn each_kind_of_file_is_read_when_gzipped() {
    let wide: Vec<u8> = "\u{feff}extends: hexagram".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes, counts) in [
        ("one.yaml.gz", gzip("extends: hexagram"), "48\n"),
        ("wide.yaml", gzip(wide), "48\n"),
        ("two.yaml.gz", [gzip("extends: sudoku4\n---\n"), gzip("extends: hexagram")].concat(), "288\n48\n"),
        ("cover.dlx.gz", gzip("A B\nA\nB\nA B\n"), "2\n"),
    ] {
        let ran = count(name, &bytes);
        assert_eq!((ran.status, ran.out.as_str()), (0, counts), "{name}: {}", ran.err);
    }
}

#[test]
fn a_gzipped_model_has_its_plain_name_and_can_be_extended() {
    let folder = tempfile::tempdir().unwrap();
    let [parent, child] = ["star.yaml.gz", "child.yaml"].map(|name| folder.path().join(name));
    std::fs::write(&parent, gzip("extends: hexagram")).unwrap();
    std::fs::write(&child, "extends: star.yaml.gz").unwrap();
    assert_eq!(Model::from_path(parent).unwrap().name(), "star");
    assert_eq!(Model::from_path(child).unwrap().symbols().len(), 4);
}

#[test]
fn the_size_limit_is_on_the_unpacked_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, gzip(format!("extends: hexagram\n# {}", "x".repeat(4 << 20)))).unwrap();
    assert_eq!(Model::from_path(&file).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn what_is_cut_short_is_not_taken_for_the_whole() {
    for (name, text, results) in [
        ("one.yaml.gz", "extends: hexagram\n", ""),
        ("two.yaml.gz", "extends: sudoku4\n---\nextends: hexagram\n", "288\nerror\n"),
        ("cover.dlx.gz", "A B\nA\nB\nA B\n", ""),
    ] {
        let packed = gzip(text);
        let ran = count(name, &packed[..packed.len() - 1]);
        assert_eq!((ran.status, ran.out.as_str()), (2, results), "{name}: {}", ran.err);
        assert!(ran.err.contains("gzip data is damaged"), "{name}: {}", ran.err);
    }
}

#[test]
fn an_error_shows_no_binary() {
    for name in ["file.yaml", "file.dlx"] {
        for (bytes, cause) in [
            (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "not UTF-8"),
            (&gzip(gzip("extends: hexagram")), "not UTF-8"),
            (b"\xfd7zXZ\0\0\x04\xe6", "packed with xz"),
            (b"PK\x03\x04\x14\0\xc8", "packed with ZIP"),
        ] {
            let ran = count(name, bytes);
            assert!(ran.status == 2 && ran.err.contains(cause), "{name}: {}", ran.err);
            assert!(ran.err.is_ascii() && !ran.err.contains(" | "), "{name}: {}", ran.err);
        }
        assert!(count(name, b"name: caf\xe9").err.contains("1 | name: caf"), "{name}");
    }
}

#[test]
fn a_gzipped_model_in_place_of_puzzles_gets_the_plain_one_s_advice() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cover.dlx.gz"), gzip("A B\nA B\n")).unwrap();
    let ran = run_in(folder.path(), &["count", "cover.dlx.gz"], "");
    assert!(ran.status == 2 && ran.err.contains("--model cover.dlx.gz"), "{}", ran.err);
}
