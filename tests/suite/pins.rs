//! Each engine's answers and node counts on one thread, and the puzzles of some seeds. A refactoring leaves them all
//! as they are. After a change that is meant to move them, `XSOLVE_REPIN=1 cargo test pins` writes them again.

use std::path::Path;

use xsolve::{Generate, Model, Outcome, Search, Solver};

use crate::support::{model, table};

/// A long text as its 64-bit FNV-1a hash, which no release of Rust changes.
fn digest(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn describe(model: &Model, outcome: &Outcome) -> String {
    let solution = outcome.solution.as_ref().map_or("-".to_owned(), |board| digest(&model.line(board)));
    format!("{} {:?}, {} nodes, {solution}", outcome.count, outcome.end, outcome.nodes)
}

fn result(problem: &str, job: &str) -> String {
    let model = Model::bundled(problem).unwrap_or_else(|_| model(problem));
    let solver = Solver::new(&model).unwrap();
    let search = Search::new().threads(1);
    let solve = |search: Search| describe(&model, &solver.solve(model.givens(), &search));
    match job.split(' ').collect::<Vec<_>>()[..] {
        ["solve", engine, limit] => {
            solve(search.engine(engine.parse().unwrap()).limit(limit.parse().unwrap()))
        }
        ["count"] => solve(search.count_only()),
        ["shard", shard] => {
            let shard = shard.parse().unwrap();
            let fingerprint = solver.fingerprint(model.givens(), shard);
            format!("{}, {fingerprint}", solve(search.count_only().shard(shard)))
        }
        ["generate", seed] => {
            let made = solver.generate(&Generate::new(seed.parse().unwrap()).threads(1)).unwrap().remove(0);
            digest(&(model.line(&made.puzzle) + &model.line(&made.solution)))
        }
        ["grade"] => format!("{:?}", solver.grade(model.givens(), &search).unwrap()),
        _ => panic!("unknown job {job}"),
    }
}

#[test]
fn answers_and_node_counts_are_as_pinned() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pins.tsv");
    let mut rewritten = String::from("problem\tjob\tresult\n");
    let mut moved = Vec::new();
    for row in table(&path) {
        let [problem, job, pinned] = &row[..] else { panic!("{row:?}") };
        let found = result(problem, job);
        if found != *pinned {
            moved.push(format!("{problem}, {job}: was {pinned}, is {found}"));
        }
        rewritten += &format!("{problem}\t{job}\t{found}\n");
    }
    if std::env::var_os("XSOLVE_REPIN").is_some() {
        return std::fs::write(path, rewritten).unwrap();
    }
    assert!(moved.is_empty(), "{}", moved.join("\n"));
}
