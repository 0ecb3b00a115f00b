//! `grade`, `explain`, `check`, levels and templates, through the binary.

use crate::support::{EASY, EASY_SOLVED, run, run_in};

#[test]
fn generated_levels_are_the_graded_ones() {
    for level in ["beginner", "easy", "medium", "hard", "expert"] {
        for masking in ["", "--clues 30", "--symmetry rotate180"] {
            let made =
                run(&format!("generate -n 2 --seed 1 --format line --difficulty {level} {masking}"), "");
            let graded = run("grade --format json", &made.out).json();
            assert_eq!(graded.len(), 2, "{level} {masking}: {}", made.err);
            assert!(graded.iter().all(|grade| grade["difficulty"] == level), "{level} {masking}");
        }
    }
    let classroom = run("generate --seed 1 --format json --mask 0.5 --difficulty beginner", "").json();
    assert_eq!(classroom[0]["difficulty"], "beginner");
}

#[test]
fn a_level_out_of_reach_names_the_nearest() {
    let ran = run("generate -m sudoku4 --seed 1 --difficulty expert", "");
    assert!(ran.status == 3 && ran.err.contains("nearest level found was"), "{}", ran.err);
}

#[test]
fn the_steps_add_up_to_the_solution() {
    let explained = run("explain --format json", EASY).json().remove(0);
    let mut board = EASY.as_bytes().to_vec();
    for place in
        explained["steps"].as_array().unwrap().iter().flat_map(|step| step["place"].as_array().unwrap())
    {
        let [cell, symbol] = [0, 1].map(|field| place[field].as_str().unwrap().as_bytes());
        board[usize::from(9 * (cell[1] - b'1') + cell[3] - b'1')] = symbol[0];
    }
    assert_eq!(board, EASY_SOLVED.as_bytes());
    assert_eq!(run("explain --next --format json", EASY).json()[0]["steps"].as_array().unwrap().len(), 1);
    assert!(run("explain -m hexagram", "1.....2.....").out.contains("several solutions"));
    assert_eq!(run("explain -m hexagram", "1.1.........").status, 1);
}

#[test]
fn a_hint_leaves_out_what_it_does_not_need() {
    let [all, hint] = ["", "--next"]
        .map(|flag| run(&format!("explain -m kakuro --format json {flag}"), "").json().remove(0));
    let [all, hint] = [&all, &hint].map(|explained| explained["steps"].as_array().unwrap());
    let placing = all.iter().position(|step| step["place"][0].is_array()).unwrap();
    assert!(
        hint.len() <= placing
            && hint.last() == Some(&all[placing])
            && hint.iter().all(|step| all.contains(step))
    );
}

#[test]
fn a_bent_rule_is_named_by_all_its_cells() {
    assert!(run("generate -m killer-template --seed 1", "").out.contains("the cage on r2c1 r3c1 r3c2 (clue"));
}

#[test]
fn the_doctor_explains_each_verdict() {
    let check = |puzzle: &str| run("check -m sudoku4 --format json", puzzle).json().remove(0);
    let none = check("1..1.2..........");
    assert_eq!(
        (&none["verdict"], none["conflict"].to_string()),
        (&"none".into(), r#"["r1c1","r1c4"]"#.into())
    );
    let one = check("..34341221434321");
    assert_eq!(one["verdict"], "unique");
    assert!(!one["redundant"].as_array().unwrap().is_empty());
    let several = check("..343412..434321");
    assert_eq!(several["ambiguous"].to_string(), r#"["r1c1","r1c2","r3c1","r3c2"]"#);
    assert_eq!(several["suggest"].as_array().unwrap().len(), 1);
    let ran = run("check -m sudoku4 --format line", "..343412..434321\n1234341221434321\n");
    assert_eq!((ran.status, ran.out.as_str()), (1, "multiple\nunique\n"));
}

#[test]
fn templates_give_models_that_read_back() {
    let folder = tempfile::tempdir().unwrap();
    for template in ["killer-template", "skyscrapers-template"] {
        let run = |args: &str| run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(run(&format!("generate -m {template} --seed 1 --format line")).status, 2);
        assert_eq!(
            run(&format!("generate -m {template} --seed 1 -n 2 --format yaml -o made.yaml")).status,
            0
        );
        assert_eq!(run("count -m made.yaml").out, "1\n1\n");
    }
}
