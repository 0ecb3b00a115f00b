//! Bare exact-cover problems, counting without listing, estimates and shards.

use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use xsolve::{Count, Engine, ExactCover, Search, Shard, Solver};

use crate::support::{count, model, run, run_in};

/// A problem as plain data: the primary items' bounds, and options of (item, colour or 0).
#[derive(Clone, Debug)]
struct Spec {
    bounds: Vec<(u32, u32)>,
    options: Vec<Vec<(usize, u16)>>,
}

const SECONDARY: usize = 3;

fn specs() -> impl Strategy<Value = Spec> {
    let any_bounds =
        prop::collection::vec((0..3u32, 0..3u32).prop_map(|(low, slack)| (low, low + slack)), 0..4);
    prop_oneof![any_bounds, prop::collection::vec(Just((1, 1)), 0..5)].prop_flat_map(|bounds| {
        let primary = bounds.len();
        let option = prop::collection::btree_map(0..primary + SECONDARY, 0..3u16, 0..4);
        let option = option.prop_map(move |option| {
            option.into_iter().map(|(item, colour)| (item, if item < primary { 0 } else { colour })).collect()
        });
        prop::collection::vec(option, 0..11).prop_map(move |options| Spec { bounds: bounds.clone(), options })
    })
}

impl Spec {
    fn build(&self) -> ExactCover {
        let mut problem = ExactCover::new(self.bounds.len(), SECONDARY);
        self.bounds
            .iter()
            .enumerate()
            .for_each(|(item, &(low, high))| problem.set_multiplicity(item, low..=high).unwrap());
        for option in &self.options {
            let (plain, coloured): (Vec<_>, Vec<_>) = option.iter().partition(|entry| entry.1 == 0);
            problem.add_coloured_option(plain.iter().map(|entry: &(usize, u16)| entry.0), coloured).unwrap();
        }
        problem
    }

    /// Tries every subset of the options.
    fn brute_force(&self) -> Vec<Vec<usize>> {
        let is_cover = |subset: &Vec<usize>| {
            let colours = |item| {
                subset
                    .iter()
                    .flat_map(|&option| &self.options[option])
                    .filter(move |entry| entry.0 == item)
                    .map(|entry| entry.1)
            };
            subset.iter().all(|&option| self.options[option].iter().any(|entry| entry.0 < self.bounds.len()))
                && self
                    .bounds
                    .iter()
                    .enumerate()
                    .all(|(item, &(low, high))| (low..=high).contains(&(colours(item).count() as u32)))
                && (0..SECONDARY)
                    .map(|item| colours(self.bounds.len() + item).collect::<Vec<_>>())
                    .all(|all| all.windows(2).all(|two| two[0] == two[1] && two[0] != 0))
        };
        let subsets = (0..1 << self.options.len())
            .map(|bits| (0..self.options.len()).filter(|option| bits >> option & 1 == 1).collect());
        let mut covers: Vec<Vec<usize>> = subsets.filter(is_cover).collect();
        covers.sort();
        covers
    }
}

fn sharded(shards: usize, mut share: impl FnMut(Shard) -> Count) -> Count {
    (1..=shards)
        .fold(Count::default(), |total, index| total + share(format!("{index}/{shards}").parse().unwrap()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_engine_agrees_with_brute_force(spec in specs()) {
        let (problem, expected) = (spec.build(), spec.brute_force());
        for engine in [Engine::Auto, Engine::Dlx, Engine::Dfs, Engine::Sat] {
            let mut covers = Vec::new();
            problem.for_each_solution(&Search::new().engine(engine), |cover| {
                covers.push(cover.to_vec());
                ControlFlow::Continue(())
            });
            covers.sort();
            prop_assert_eq!(&covers, &expected, "{}", engine);
        }
        let (counting, expected) = (Search::new().count_only().threads(1), expected.len() as u64);
        prop_assert_eq!(sharded(3, |shard| problem.solve(&counting.clone().shard(shard)).count), expected);
        let mut text = Vec::new();
        problem.export_dlx(&mut text).unwrap();
        prop_assert_eq!(from_dlx("again.dlx", &String::from_utf8(text).unwrap()).unwrap().solve(&counting).count, expected);
    }
}

fn from_dlx(file: &str, text: &str) -> Result<ExactCover, xsolve::InputError> {
    crate::support::keep_seed("dlx", text);
    ExactCover::from_dlx(file, text)
}

fn dominoes(rows: usize, columns: usize) -> ExactCover {
    let mut problem = ExactCover::new(rows * columns, 0);
    for cell in 0..rows * columns {
        let neighbours =
            [(cell % columns + 1 < columns, cell + 1), (cell / columns + 1 < rows, cell + columns)];
        neighbours
            .into_iter()
            .filter(|(inside, _)| *inside)
            .for_each(|(_, other)| _ = problem.add_option([cell, other]).unwrap());
    }
    problem
}

#[test]
fn counts_that_listing_cannot_reach() {
    let counting = Search::new().count_only();
    assert_eq!(dominoes(10, 10).solve(&counting).count, 258_584_046_368);
    assert_eq!(
        dominoes(2, 200).solve(&counting).count.to_string(),
        "453973694165307953197296969697410619233826"
    );
    assert_eq!(dominoes(8, 8).solve(&counting.clone().memory(2000)).count, 12_988_816);
    for (yaml, expected) in [
        ("extends: sudoku6", 28_200_960),
        ("{extends: latin, symbols: 6, grid: 6x6}", 812_851_200),
        ("{extends: latin, symbols: 7, grid: 7x7, groups: [diagonals]}", 862_848_000),
        ("{extends: latin, symbols: 7, grid: 7x7}", 61_479_419_904_000),
        ("{extends: latin, symbols: 8, grid: 8x8, groups: [boxes: 2x4]}", 29_136_487_207_403_520),
        (
            "{extends: latin, symbols: 8, grid: 8x8, groups: [boxes: 2x4], givens: {r4c6: 3}}",
            29_136_487_207_403_520 / 8,
        ),
        ("{extends: sudoku6, rules: [thermo: r1c1-r1c3]}", 28_200_960 / 6),
        ("{extends: sudoku6, givens: {r1c1: 1}, rules: [even: r1c2]}", 28_200_960 / 10),
    ] {
        assert_eq!(count(&model(yaml), &counting), expected, "{yaml}");
    }
    let rows = model("{symbols: 10, grid: 30x1}");
    assert_eq!(
        Solver::new(&rows).unwrap().solve(rows.givens(), &counting).count.to_string(),
        format!("1{}", "0".repeat(30))
    );
}

#[test]
fn a_long_count_stops_at_its_limit() {
    let sudoku = Solver::new(&model("extends: sudoku")).unwrap();
    let outcome = sudoku.solve(sudoku.model().givens(), &Search::new().count_only().limit(1 << 40));
    assert_eq!((outcome.count.to_u64(), outcome.end), (Some(1 << 40), xsolve::End::Limit));
}

/// Square matrices of zeros and ones with so many ones in each line; OEIS A008300.
#[test]
fn counts_with_multiplicities_that_listing_cannot_reach() {
    for (side, ones, expected) in
        [(6, 3, 297_200), (7, 3, 68_938_800), (8, 4, 116_963_796_250), (10, 5, 6_736_218_287_430_460_752)]
    {
        let mut problem = ExactCover::new(2 * side, 0);
        (0..2 * side).for_each(|line| problem.set_multiplicity(line, ones..=ones).unwrap());
        (0..side * side).for_each(|cell| _ = problem.add_option([cell / side, side + cell % side]).unwrap());
        assert_eq!(problem.solve(&Search::new().count_only()).count, expected);
    }
}

/// Only the last of many independent choices has a snag, which a search by the fewest options meets 2⁴⁰ times.
#[test]
fn a_search_turns_to_where_it_fails() {
    // The more holes, the later a pigeon fails.
    for (holes, nodes) in [(4, 1_000_000), (5, 50_000_000)] {
        let pigeons = holes + 1;
        let mut problem = ExactCover::new(40 + pigeons, holes);
        (0..80).for_each(|option| _ = problem.add_option([option / 2]).unwrap());
        for option in 0..pigeons * holes {
            problem.add_option([40 + option / holes, 40 + pigeons + option % holes]).unwrap();
        }
        let outcome = problem.for_each_solution(&Search::new().nodes(nodes), |_| ControlFlow::Continue(()));
        assert!(outcome.is_exact() && outcome.count == 0, "{holes} holes");
    }
}

#[test]
fn threads_and_shards_give_the_same_count() {
    assert_eq!(dominoes(6, 8).solve(&Search::new().threads(3)).count, 167_089);
    let limited = dominoes(6, 8).solve(&Search::new().threads(3).limit(100_000));
    assert!(limited.count == 100_000 && !limited.is_exact() && limited.solution.unwrap().len() == 24);
    let binary = Solver::new(&model("extends: binary")).unwrap();
    for engine in [Engine::Auto, Engine::Dlx, Engine::Dfs] {
        let search = Search::new().engine(engine).count_only();
        assert_eq!(
            sharded(3, |shard| binary.solve(binary.model().givens(), &search.clone().shard(shard)).count),
            11_222
        );
    }
}

#[test]
fn an_estimates_interval_holds_the_count() {
    // Sampling stops by itself once the interval is within 0.2% each way, long before this.
    let search = Search::new().timeout(Duration::from_secs(600)).threads(1);
    // Walks of unequal worth reach the three domino tilings of 2x3. Twelve more items each have ten options.
    let tens = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n".repeat(10);
    let text = format!("a b c d e f 0 1 2 3 4 5 6 7 8 9 10 11\na b\nb c\nd e\ne f\na d\nb e\nc f\n{tens}");
    let tilings = from_dlx("tilings.dlx", &text).unwrap();
    // Six of the nine pairs of symbols rise or stay, and the other twenty cells are free.
    let rising = model("{symbols: 3, grid: 1x22, rules: [{cells: r1c1 r1c2, holds: a <= b}]}");
    for (estimate, count) in [
        (tilings.estimate(&search), 3e12),
        (Solver::new(&rising).unwrap().estimate(rising.givens(), &search), 6.0 * 3f64.powi(20)),
    ] {
        let high = estimate.high.expect("so many walks bear an upper bound");
        let [low, mean, high] = [estimate.low, estimate.estimate, high].map(|bound| bound.to_f64());
        assert!(estimate.samples > 0 && low < mean && mean < high, "{estimate:?}");
        assert!(low < count && count < high && high / low < 1.005, "{estimate:?}");
    }
    assert_eq!(
        run("count -m hexagram --estimate --format json", "").json(),
        [json!({"estimate": 48, "low": 48, "high": 48, "samples": 0})]
    );
}

#[test]
fn mistakes_in_a_file_name_their_line() {
    for (text, line, words) in [
        ("| comment\nalpha b\nalpah b", 3, "did you mean `alpha`?"),
        ("a b\n// comment\na b a", 3, "twice"),
        ("a | x\na:1 x", 2, "has a colour"),
        ("a | x\na x:", 2, "no colour"),
        ("# items\nab cd\nab", 2, "starts with `|`"),
        ("a b\na // the first", 2, "starts with `|`"),
        ("a,b,c\nb", 2, "with spaces"),
        ("a b\na;b", 2, "with spaces"),
        ("1,1 1,2\n7,7", 2, "add it to the first line"),
        ("a a", 1, "listed twice"),
        ("3:2|a", 1, "wrong way round"),
        ("a | 2|x", 1, "secondary"),
        ("a|b", 1, "multiplicity"),
        ("a |x |y", 1, "second `|`"),
        ("a |2|x", 1, "secondary"),
        ("| comment\ra b\r\n\ra c\rb", 4, "    4 | a c\n"),
    ] {
        let error = from_dlx("bad.dlx", text).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_item_that_no_option_has_gets_a_warning() {
    let problem = from_dlx("note.dlx", "| two\nA 0:1|B # items | X\nA\n").unwrap();
    let warnings: Vec<String> = problem.warnings().iter().map(|warning| warning.summary()).collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(
        warnings[0].starts_with("note.dlx:2: no option has the item `#`, so there is no solution; a comment")
    );
    assert!(warnings[1].contains("`items`"));
}

#[test]
fn files_are_read_as_knuths_programs_read_them() {
    for (text, expected) in [
        ("A B |X\nA X\nB X\nA\nB\n", 3),
        ("A B\t|X Y\nA X:: Y:|\nB X:: Y:|\nB X:a\n", 1),
        ("A B |\nA B\n", 1),
        (":2|A\nA\nA\nA\n", 7),
        ("A //b\nA\n//b\n// a comment\n", 1),
        ("A B\rA\rB\rA B\r", 2),
        ("| comment\r\nA B\r\nA\r\nB\r\r\nA B", 2),
    ] {
        assert_eq!(from_dlx("knuth.dlx", text).unwrap().solve(&Search::new()).count, expected, "{text}");
    }
}

#[test]
fn exported_bounds_are_those_that_dlx3_reads() {
    for (text, exported) in [
        ("0|A B\nA B\nB\nA\n", "0:1|A B\nB\n"),
        ("1:4000000000|A\nA\nA\n", "1:3|A\nA\nA\n"),
        ("10000000|A\nA\n", "2:2|A\nA\n"),
    ] {
        let (problem, mut written) = (from_dlx("bounds.dlx", text).unwrap(), Vec::new());
        problem.export_dlx(&mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), exported);
        let again = from_dlx("again.dlx", exported).unwrap();
        assert_eq!(again.solve(&Search::new()).count, problem.solve(&Search::new()).count);
    }
}

#[test]
fn a_name_with_a_byte_order_mark_survives_an_export() {
    for (text, expected) in [("\n\u{feff}\n", 0), ("\n\u{feff}A A\n\u{feff}A A\n", 1)] {
        let mut written = Vec::new();
        from_dlx("marked.dlx", text).unwrap().export_dlx(&mut written).unwrap();
        let again = from_dlx("again.dlx", str::from_utf8(&written).unwrap()).unwrap();
        assert_eq!(again.solve(&Search::new()).count, expected, "{text}");
    }
}

#[test]
fn the_command_line_takes_a_dlx_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = "A B 2:3|C | X a_long_item_name\nA B X:red\nX\nA C X:blue\nC X:red\nC a_long_item_name:1\n";
    std::fs::write(folder.path().join("p.dlx"), text).unwrap();
    let run = |args: &str| run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "never read");
    let ran = run("-m p.dlx --format line");
    assert_eq!(ran.out, "1 4 5\t1\n");
    assert!(ran.err.contains("p.dlx:3: the option has no primary item"));
    assert!(run("-m p.dlx").out.starts_with("     1: A B X:red\n"));
    assert_eq!(run("export -m p.dlx --to dlx").out, "A B 2:3|C | X _04\nA B X:1\nA C X:2\nC X:1\nC _04:3\n");
    assert_eq!((run("bench -m p.dlx").status, run("generate -m p.dlx").status), (0, 2));
}

#[test]
fn no_text_of_a_user_is_a_directive_to_model_counters() {
    let assert_harmless = |cnf: Vec<u8>| {
        let cnf = String::from_utf8(cnf).unwrap();
        let lines = cnf.split(|c: char| c.is_control() || c == '\u{2028}').filter(|line| !line.is_empty());
        let mut lines = lines.skip_while(|line| {
            let word =
                line.strip_prefix("c ").and_then(|comment| comment.split(' ').next()).unwrap_or_default();
            ["model", "variable,"].contains(&word) || word.parse::<u32>().is_ok()
        });
        assert!(lines.next().unwrap().starts_with("p cnf "), "{cnf}");
        assert!(lines.all(|line| line.split(' ').all(|word| word.parse::<i32>().is_ok())), "{cnf}");
    };
    for name in
        ["ind 1 2 0", "p show 1 0", "t pmc", "w 1 0.5", r"a\nc ind 1 0", r"a\rp cnf 1 1", r"a\Lc t wmc"]
    {
        let model = model(&format!("{{name: \"{name}\", symbols: [ind, p], layout: t w, groups: [rows]}}"));
        let mut cnf = Vec::new();
        Solver::new(&model).unwrap().export_cnf(model.givens(), &mut cnf).unwrap();
        assert_harmless(cnf);
    }
    let mut cnf = Vec::new();
    let items = "ind p show 1 0 \u{1c}c\nind 1 0\np show \u{1c}c\n";
    from_dlx("items.dlx", items).unwrap().export_cnf(&mut cnf).unwrap();
    assert_harmless(cnf);
}

#[test]
fn merge_adds_up_shards_and_refuses_a_wrong_set() {
    let shard = |args: &str| run(&format!("count --format json {args}"), "").out;
    let [one, two] = [1, 2].map(|index| shard(&format!("-m sudoku4 --shard {index}/2")));
    // Saved results must keep merging with new ones, so the splitter and the fingerprint are pinned.
    assert_eq!(
        one,
        "{\"shard\":\"1/2\",\"fingerprint\":\"da1ae63509e562034873e4d0550d7eee\",\"count\":\"144\",\"exact\":true}\n"
    );
    assert_eq!(run("merge", &format!("{two}{one}")).out, "288\n");
    for (results, words) in [
        (one.clone(), "missing: 2"),
        (format!("{one}{two}{one}"), "is also in"),
        (format!("{one}{}", shard("-m hexagram --shard 2/2")), "another problem"),
        (format!("{one}{}", shard("-m sudoku4 --shard 2/3")), "another problem"),
        (format!("{one}{}", two.replace("true", "false")), "did not finish"),
        (format!("{one}{}", &two[..30]), "not a shard's result"),
    ] {
        let ran = run("merge", &results);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn generators_shards_share_out_the_run() {
    let lines = |shard: &str| {
        run(&format!("generate -n 7 --seed 3 --format line {shard}"), "")
            .out
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (mut whole, mut shares) =
        (lines(""), ["1/3", "2/3", "3/3"].map(|shard| lines(&format!("--shard {shard}"))).concat());
    whole.sort();
    shares.sort();
    assert_eq!(shares, whole);
    assert_eq!(run("generate --shard 1/2", "").status, 2);
}
