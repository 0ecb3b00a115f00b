//! What the benchmarks share. Each uses only some of it.
#![allow(dead_code)]

use std::fmt;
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

/// Repeated measurements of one thing.
#[derive(Clone, Copy)]
pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut numbers = Vec::from_iter(numbers);
        numbers.sort_by(f64::total_cmp);
        Self { least: numbers[0], median: numbers[(numbers.len() - 1) / 2], most: numbers[numbers.len() - 1] }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { least: self.least * factor, median: self.median * factor, most: self.most * factor }
    }
}

/// The median, and then the range.
impl fmt::Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self { least, median, most }, digits) = (self, out.precision().unwrap_or(2));
        write!(out, "{median:.digits$} ({least:.digits$} to {most:.digits$})")
    }
}

pub fn time_once(command: &mut Command) -> (f64, String) {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output().unwrap();
    (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a whole process several times, fewer if it is slow. Gives the median seconds and the output.
pub fn time(command: &mut Command) -> (f64, String) {
    const RUNS: usize = 21;
    let mut times = Vec::new();
    loop {
        let (seconds, out) = time_once(command);
        times.push(seconds);
        if times.len() == RUNS || times.iter().sum::<f64>() > 1.0 {
            return (Spread::of(times).median, out);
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

/// The rows of a tab-separated file, without its header.
pub fn table(path: &Path) -> Vec<Vec<String>> {
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

pub fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|number| number.ln()).sum::<f64>() / numbers.len() as f64).exp()
}

/// An outside command that takes a file and prints one count per puzzle, as `xsolve count` does. It may
/// end with a line `seconds S` to be credited with its own measure in place of the whole process.
pub struct Peer {
    pub name: String,
    path: PathBuf,
}

/// The commands in the folder `job` of the folder that `XSOLVE_PEERS` names.
pub fn peers(job: &str) -> Vec<Peer> {
    let folder =
        std::env::var_os("XSOLVE_PEERS").and_then(|peers| Path::new(&peers).join(job).read_dir().ok());
    let mut paths: Vec<PathBuf> = folder.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .map(|path| Peer { name: path.file_name().unwrap().to_string_lossy().into_owned(), path })
        .collect()
}

impl Peer {
    pub fn command(&self) -> Command {
        Command::new(&self.path)
    }
}

/// The name and seconds of the peer that is fastest on a file. Each is stopped once another has been faster, by GNU
/// `timeout`, and all after ten minutes. The answer of one that finishes must be `expected`.
pub fn fastest_peer<'p>(peers: &'p [Peer], file: &Path, expected: &str) -> Option<(&'p str, f64)> {
    const MOST_SECONDS: f64 = 600.0;
    let mut fastest = None;
    for peer in peers {
        let allowed = fastest.map_or(MOST_SECONDS, |(_, seconds)| seconds);
        let (seconds, out) =
            time_once(Command::new("timeout").arg(allowed.to_string()).arg(&peer.path).arg(file));
        if seconds < allowed {
            assert!(out == expected, "{} is wrong on {}", peer.name, file.display());
            fastest = Some((peer.name.as_str(), seconds));
        }
    }
    fastest
}

/// Runs xsolve and the peers in turn, `rounds` times, so that all meet the same conditions. Gives each one's
/// name and median seconds, xsolve first. Every answer must be `expected`.
pub fn race(
    ours: &mut Command,
    peers: &[Peer],
    file: &Path,
    expected: &str,
    rounds: usize,
) -> Vec<(String, f64)> {
    let mut commands: Vec<Command> = peers.iter().map(Peer::command).collect();
    let theirs = peers
        .iter()
        .zip(&mut commands)
        .map(|(peer, command)| (peer.name.as_str(), command.arg(file), Vec::new()));
    let mut runners: Vec<_> = [("xsolve", ours, Vec::new())].into_iter().chain(theirs).collect();
    for _ in 0..rounds {
        for (name, command, times) in &mut runners {
            let (seconds, out) = time_once(command);
            let (answers, own) = out
                .split_once("seconds ")
                .map_or((out.as_str(), None), |(answers, own)| (answers, own.trim().parse().ok()));
            assert!(answers == expected, "{name} is wrong on {}", file.display());
            times.push(own.unwrap_or(seconds));
        }
    }
    runners.into_iter().map(|(name, _, times)| (name.to_owned(), Spread::of(times).median)).collect()
}
