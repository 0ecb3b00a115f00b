//! Reading Tatham's game IDs. Each is written by hand here, and is held against the same puzzle as YAML.

use xsolve::{Model, Search, Solver};

use crate::support::{keep_seed, model, run};

fn solutions(model: &Model) -> Vec<String> {
    let solver = Solver::new(model).unwrap();
    let mut lines: Vec<_> =
        solver.solutions(model.givens(), &Search::new()).map(|board| model.line(&board)).collect();
    lines.sort();
    lines
}

fn assert_means(id: &str, size: usize, keys: &str) {
    keep_seed("tatham", id);
    let read = Model::load(id).unwrap_or_else(|error| panic!("{id}\n{error}"));
    let expected =
        solutions(&model(&format!("{{extends: latin, symbols: {size}, grid: {size}x{size}, {keys}}}")));
    assert!(!expected.is_empty(), "{id}");
    assert_eq!(solutions(&read), expected, "{id}");
}

#[test]
fn solo_has_boxes_diagonals_jigsaws_and_cages() {
    assert_means("2x2:1_2m3", 4, "groups: [boxes: 2x2], givens: {r1c1: 1, r1c2: 2, r4c4: 3}");
    assert_means("2:a4n", 4, "groups: [boxes: 2x2], givens: {r1c2: 4}");
    assert_means("2x2xr2du:p", 4, "groups: [boxes: 2x2, diagonals]");
    let rows = "givens: '123456 456123 231564 564231 ...... ......'";
    assert_means(
        "2x3:1_2_3_4_5_6_4_5_6_1_2_3_2_3_1_5_6_4_5_6_4_2_3_1l",
        6,
        &format!("groups: [boxes: 2x3], {rows}"),
    );
    assert_means("4j:p,b__b__bc___c_", 4, "groups: [regions: AAAB CABB CCDB CDDD]");
    let cages =
        "rules: [{cage: r1c1 r1c2, clue: 3}, {cage: r1c3 r1c4 r2c4, clue: 8}, {cage: r2c1-r2c3, clue: 9}]";
    assert_means("2x2k:p,acf________a__,a3_8a9c10c10c", 4, &format!("groups: [boxes: 2x2], {cages}"));
}

#[test]
fn keen_has_four_operations() {
    let cages = "rules: [{sum: r1c1 r1c2 r2c1, clue: 5}, {difference: r1c3 r2c3, clue: 2}, \
                 {quotient: r2c2 r3c2, clue: 3}, {product: r3c1, clue: 3}, {sum: r3c3, clue: 2}]";
    assert_means("3dh:a____a_b_,a5s2d3m3a2", 3, cages);
}

#[test]
fn towers_has_clues_above_below_left_and_right() {
    let clues = "rules: [{skyscraper: r1c1-r4c1, clue: 3}, {skyscraper: r4c2-r1c2, clue: 2}, \
                 {skyscraper: r3c1-r3c4, clue: 1}, {skyscraper: r4c4-r4c1, clue: 2}]";
    assert_means("4:3/////2/////1/////2", 4, clues);
    assert_means("4de:3/////2/////1/////2,1o", 4, &format!("{clues}, givens: {{r1c1: 1}}"));
}

#[test]
fn unequal_has_signs_or_bars() {
    assert_means(
        "3:0R,0,0,0,0U,0,0,0,2,",
        3,
        "rules: [greater: r1c1 r1c2, greater: r2c2 r1c2], givens: {r3c3: 2}",
    );
    let marked = "r1c1 r1c2, r1c2 r1c3, r2c1 r2c2, r3c2 r3c3, r1c1 r2c1, r2c1 r3c1, r1c2 r2c2, r2c3 r3c3";
    let rules = format!("rules: [{{every: orthogonal, except: [{marked}], holds: abs(a - b) == 2}}]");
    assert_means("3adk:0RD,0RDL,0L,0URD,0UL,0D,0U,0R,0UL", 3, &rules);
}

#[test]
fn an_id_may_be_in_a_link_or_one_of_many() {
    let site = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js";
    assert_means(&format!("{site}/solo.html#2x2%3Aa4n"), 4, "groups: [boxes: 2x2], givens: {r1c2: 4}");
    assert_means(&format!("{site}/unequal.html#2:0R%2C0,0,0,"), 2, "rules: [greater: r1c1 r1c2]");
    if cfg!(unix) {
        let ran = run("count --format line -m /dev/stdin", "2x2:p\n2x2:o\n2:0R,0,\n0,0,\n");
        assert_eq!(ran.out, "288\nerror\n1\n");
        assert!(ran.err.contains("/dev/stdin:2: the game ID has 15 cells"), "{}", ran.err);
    }
}

#[test]
fn a_damaged_id_or_a_seed_is_refused() {
    for (id, expected) in [
        ("3x3db#123456789", "random seed"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#6dn%23123", "random seed"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html", "no game ID"),
        (
            "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/net.html#5x5:abc",
            "the game `net` is not read",
        ),
        ("2x2:5o", "r1c1 holds 5"),
        ("2x2k:p", "needs 3"),
        ("2j:d,_4_", "needs 2"),
        ("99999999999999999999x9:a", "past the limit on symbols"),
        ("0:", "no cells"),
        ("3:_99999999999,a1", "do not fit"),
        ("2:_5,a1a2a2", "r2c2 has no clue"),
        ("2:1/3//////", "`3` is not from 1 to 2"),
        ("2:0U,0,0,0,", "`0U` cannot stand in r1c1"),
    ] {
        let error = Model::load(id).unwrap_err().summary();
        assert!(error.contains(expected), "{id}\n{error}");
    }
}
