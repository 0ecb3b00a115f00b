//! Helpers that the test modules share.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use xsolve::{Model, Search, Solver};

pub const EASY: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// Another puzzle, whose first row is blank.
pub const OTHER: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
pub const EASY_SOLVED: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

/// Saves a test's input as a seed for a fuzzer, if `XSOLVE_SEEDS` names a folder for them.
pub fn keep_seed(fuzzer: &str, text: &str) {
    let Some(seeds) = std::env::var_os("XSOLVE_SEEDS") else { return };
    let folder = Path::new(&seeds).join(fuzzer);
    let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("{name:x}")), text).unwrap();
}

pub fn model(yaml: &str) -> Model {
    keep_seed("model", yaml);
    Model::from_yaml("test.yaml", yaml).unwrap_or_else(|error| panic!("{error}"))
}

pub fn solver(name: &str) -> Solver {
    Solver::new(&Model::bundled(name).unwrap()).unwrap()
}

/// The exact count of the model's own puzzle.
pub fn count(model: &Model, search: &Search) -> u64 {
    let outcome = Solver::new(model).unwrap_or_else(|error| panic!("{error}")).solve(model.givens(), search);
    assert!(outcome.is_exact());
    outcome.count.to_u64().unwrap()
}

pub fn small(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/small").join(file)
}

/// The rows of a tab-separated file, without its header.
pub fn table(path: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

pub fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(text.as_ref()).unwrap();
    packer.finish().unwrap()
}

/// How a run of the binary ended.
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the binary in `folder`.
pub fn run_in(folder: &Path, args: &[&str], stdin: &str) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_xsolve"));
    let output = command.current_dir(folder).args(args).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let ran =
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) };
    keep_seed("puzzle", stdin);
    if args.contains(&"--shard") {
        keep_seed("shard", &ran.out);
    }
    ran
}

/// Runs the binary in an empty folder, with arguments that hold no spaces.
pub fn run(args: &str, stdin: &str) -> Ran {
    run_in(tempfile::tempdir().unwrap().path(), &args.split_whitespace().collect::<Vec<_>>(), stdin)
}
