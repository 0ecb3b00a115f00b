//! Files that have a bundled model's name.

use xsolve::Model;

use crate::support::{EASY, Ran, run_in};

const STAR: &str = "extends: hexagram";

/// Runs the binary in a folder that holds one file.
fn beside(file: &str, text: &str, args: &str, stdin: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), stdin)
}

#[test]
fn no_file_replaces_the_default_model() {
    for file in ["sudoku", "sudoku.yaml", "sudoku.yml", "models/sudoku", "models/sudoku.yaml"] {
        let ran = beside(file, STAR, "count", EASY);
        assert_eq!(ran.out, "1\n", "{file}");
        assert_eq!(ran.err.contains(&format!("--model {file}")), file.contains('.'), "{file}: {}", ran.err);
        assert_eq!(beside(file, STAR, "generate --seed 1 --format line", "").out.trim().len(), 81);
    }
    assert_eq!(beside("sudoku", EASY, "count sudoku", "").out, "1\n");
    assert_eq!(beside("models/sudoku.yaml", Model::bundled_yaml("sudoku").unwrap(), "count", EASY).err, "");
}

#[test]
fn a_named_model_is_a_file_first() {
    for file in ["sudoku", "sudoku.yaml", "models/sudoku.yaml"] {
        let ran = beside(file, STAR, "count -m sudoku", "");
        assert_eq!((ran.out.as_str(), ran.err.contains("the file ./sudoku")), ("48\n", file == "sudoku"));
    }
    let ran = beside("sudoku", EASY, "count -m sudoku sudoku", "");
    assert!(ran.status == 2 && ran.err.contains("--model sudoku.yaml"), "{}", ran.err);
    assert_eq!(beside("sudoku", EASY, "count -m sudoku.yaml sudoku", "").out, "1\n");
}
