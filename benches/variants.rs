//! The published variants as models: one core, counting to 2, whole process.

mod support;

use std::path::Path;
use std::process::Command;

use support::{data, geometric_mean, peak_megabytes, table, time, wanted, xsolve};

/// Each engine, and the seconds that it gets for a puzzle. One that it does not settle is charged as many.
const ENGINES: [(&str, f64); 2] = [("auto", 10.0), ("dlx", 2.0)];

fn count(engine: &str, allowed: f64, model: &Path) -> Command {
    let mut command =
        xsolve(&format!("count --limit 2 --threads 1 --engine {engine} --timeout {allowed} --model"));
    command.arg(model);
    command
}

fn main() {
    let Some(expected) = data("variants/expected.tsv") else { return println!("variants: no outside data") };
    for (engine, allowed) in ENGINES {
        let (mut times, mut memory) = (Vec::new(), 0.0f64);
        for row in table(&expected).into_iter().filter(|row| wanted(&format!("{engine} {}", row[0]))) {
            let mut command = count(engine, allowed, &expected.with_file_name(&row[0]));
            let (seconds, out) = time(&mut command);
            let is_right = out.trim() == row[1];
            assert!(is_right || seconds >= allowed, "{engine} is wrong on {}", row[0]);
            assert!(is_right || out.trim().ends_with('+'), "{engine} is wrong on {}", row[0]);
            println!("{engine:<6}{:<52}{:>10.2} ms", row[0], seconds * 1e3);
            times.push(seconds.min(allowed));
            memory = memory.max(peak_megabytes(&mut command));
        }
        let Some(slowest) = times.iter().copied().reduce(f64::max) else { continue };
        let settled = times.iter().filter(|&&seconds| seconds < allowed).count();
        println!("{engine} settles {settled} of {} in {allowed} s each", times.len());
        println!(
            "  geometric mean {:.2} ms, slowest {slowest:.2} s, at most {memory:.0} MB",
            geometric_mean(&times) * 1e3
        );
    }
}
