//! What the benchmarks share. Each uses only some of it.
#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use xsolve::{Board, Generate, Model, Solver};

/// A path in the folder of outside data, if `XSOLVE_DATA` names one.
pub fn data(path: &str) -> Option<PathBuf> {
    Some(PathBuf::from(std::env::var_os("XSOLVE_DATA")?).join(path)).filter(|path| path.exists())
}

/// Whether the section is to run: all do, unless words after `cargo bench --` pick some.
pub fn wanted(section: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    words.is_empty() || words.iter().any(|word| section.contains(word.as_str()))
}

pub fn solver(name: &str) -> Solver {
    Solver::new(&Model::bundled(name).unwrap()).unwrap()
}

pub fn generated(solver: &Solver, settings: &Generate) -> Vec<Board> {
    solver.generate(settings).unwrap().into_iter().map(|made| made.puzzle).collect()
}

pub fn read_boards(model: &Model, path: &Path) -> Vec<Board> {
    model.read_boards("data", std::fs::File::open(path).unwrap()).map(|read| read.unwrap().board).collect()
}

pub fn scratch_file(text: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

/// The release binary, with arguments that hold no spaces.
pub fn xsolve(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xsolve"));
    command.args(args.split_whitespace());
    command
}

/// Runs a whole process several times, fewer if it is slow. Gives the median seconds and the output.
pub fn time(command: &mut Command) -> (f64, String) {
    const RUNS: usize = 21;
    let (began, mut seconds) = (Instant::now(), Vec::new());
    loop {
        let started = Instant::now();
        let output = command.stdin(Stdio::null()).output().unwrap();
        seconds.push(started.elapsed().as_secs_f64());
        if seconds.len() == RUNS || began.elapsed() > Duration::from_secs(1) {
            seconds.sort_by(f64::total_cmp);
            return (seconds[(seconds.len() - 1) / 2], String::from_utf8_lossy(&output.stdout).into_owned());
        }
    }
}

/// The peak resident memory of one run in MB, sampled from Linux's `/proc`; 0 elsewhere.
pub fn peak_megabytes(command: &mut Command) -> f64 {
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes / 1000.0);
        std::thread::sleep(Duration::from_micros(200));
    }
    peak
}
