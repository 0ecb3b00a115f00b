//! The published variants beside their peers: one core, counting to 2, whole process.

mod support;

use support::{data, geometric_mean, peak_megabytes, peers, race, table, wanted, xsolve};

fn main() {
    let Some(expected) = data("variants/expected.tsv") else { return println!("variants: no outside data") };
    let peers = peers("variants");
    let (mut ours, mut ratios, mut memory) = (Vec::new(), vec![Vec::new(); peers.len()], 0.0f64);
    for row in table(&expected).into_iter().filter(|row| wanted(&row[0])) {
        let model = expected.with_file_name(&row[0]);
        let mut command = xsolve("count --limit 2 --threads 1 --model");
        let times = race(command.arg(&model), &peers, &model, &format!("{}\n", row[1]), 1);
        // A few milliseconds are mostly start-up, which varies from run to run.
        let seconds = if times[0].1 < 0.05 {
            race(&mut command, &[], &model, &format!("{}\n", row[1]), 5)[0].1
        } else {
            times[0].1
        };
        print!("{:<52}{:>10.2} ms", row[0], seconds * 1e3);
        for ((name, theirs), ratios) in times[1..].iter().zip(&mut ratios) {
            ratios.push(theirs / seconds);
            print!("   {name} {:>9.2} ms {:>6.1}x", theirs * 1e3, theirs / seconds);
        }
        println!();
        ours.push(seconds);
        memory = memory.max(peak_megabytes(&mut command));
    }
    let slowest = ours.iter().copied().fold(0.0, f64::max);
    println!(
        "{} puzzles: geometric mean {:.2} ms, slowest {slowest:.2} s, at most {memory:.0} MB",
        ours.len(),
        geometric_mean(&ours) * 1e3
    );
    for (peer, ratios) in peers.iter().zip(&ratios) {
        let ahead = ratios.iter().filter(|&&ratio| ratio > 1.0).count();
        println!("against {}: geometric mean {:.2}x, ahead on {ahead}", peer.name, geometric_mean(ratios));
    }
}
