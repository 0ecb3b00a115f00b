//! `grade`, `explain`, `check`, levels and templates, through the binary.

use std::collections::HashSet;

use xsolve::{Model, Search, Solver, Step};

use crate::support::{EASY, EASY_SOLVED, model, run, run_in};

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

fn steps(yaml: &str) -> Vec<Step> {
    let model = model(yaml);
    Solver::new(&model).unwrap().explain(model.givens(), &Search::new()).steps
}

#[test]
fn rules_are_told_as_people_tell_them() {
    for (rule, technique, words) in [
        ("{cage: r1c1 r1c2, clue: 3}", "rule", "The 3 cage on r1c1 and r1c2: 3 in two cells is 1 and 2."),
        (
            "{cage: r1c1 r1c2 r2c1, clue: 24}",
            "rule",
            "The 24 cage on r1c1 r1c2 r2c1: 24 in three cells is 7, 8 and 9.",
        ),
        ("{cage: r1c1-r1c6, clue: 21}", "rule", "21 in six cells is 1, 2, 3, 4, 5 and 6."),
        ("black-dot: r1c1 r1c2", "rule", "The black dot between r1c1 and r1c2"),
        (
            "thermo: r1c1-r1c7",
            "rule",
            "On the thermo from r1c1 to r1c7, the values rise. So r1c1 is 1, 2 or 3",
        ),
        ("whisper: r1c4-r1c6", "rule and its peers", "if r1c5 were 4, r1c4 and r1c6 would both be 9"),
        ("black-dot: r1c1 r1c2 r1c3", "taken by a rule", "2 and 4 are in r1c1, r1c2 or r1c3"),
        ("greater: r1c1 r1c2, greater: r1c1 r1c3", "overlapping rules", "r1c1 cannot be 2"),
        ("{sum: r1c1-r2c3 r4c4, clue: 23}", "least and most", "r4c4 is 1 or 2"),
    ] {
        let steps = steps(&format!("{{extends: sudoku, rules: [{rule}]}}"));
        let is_meant = |step: &Step| step.technique == technique && step.text.contains(words);
        assert!(
            steps.iter().any(is_meant),
            "{rule}: {:#?}",
            steps.iter().map(|step| &step.text).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_step_carries_what_it_rests_on() {
    let explained = run("explain -m killer --format json", "").json().remove(0);
    let find = |technique: &str| {
        explained["steps"].as_array().unwrap().iter().find(|step| step["technique"] == technique).unwrap()
    };
    let (rule, single) = (find("rule"), find("hidden single"));
    assert_eq!((&rule["rules"][0]["cells"], &rule["rules"][0]["index"]), (&rule["cells"], &4.into()));
    assert!(
        rule["remove"]
            .as_array()
            .unwrap()
            .iter()
            .all(|mark| rule["candidates"].as_array().unwrap().contains(mark))
    );
    assert_eq!(
        (&single["candidates"], single["groups"][0]["cells"].as_array().unwrap().len()),
        (&single["place"], 9)
    );
}

#[test]
fn levels_come_in_equal_shares_with_no_solution_twice() {
    let made =
        run("generate -m sudoku4 -n 61 --seed 1 --format json --difficulty beginner,beginner", "").json();
    let solutions: HashSet<_> = made.iter().map(|puzzle| &puzzle["solution"]).collect();
    assert_eq!(solutions.len(), 61);
    let levels = |flags: &str| -> Vec<String> {
        let made =
            run(&format!("generate -n 7 --seed 1 --format line --difficulty hard,easy,medium {flags}"), "");
        run("grade --format line", &made.out).out.lines().map(|line| line[..4].to_owned()).collect()
    };
    assert_eq!(levels(""), ["hard", "hard", "hard", "easy", "easy", "medi", "medi"]);
    assert_eq!(levels("--shard 2/2"), ["hard", "easy", "medi"]);
}

#[test]
fn the_lowest_levels_keep_more_givens() {
    let clues = |flags: &str| -> Vec<u64> {
        let made = run(&format!("generate -n 12 --seed 1 --format json {flags}"), "").json();
        assert_eq!(made.len(), 12, "{flags}");
        made.iter().map(|puzzle| puzzle["clues"].as_u64().unwrap()).collect()
    };
    for model in ["sudoku", "anti-knight", "jigsaw-template"] {
        assert_eq!(clues(&format!("-m {model} --difficulty beginner")), [36; 12], "{model}");
        let easy = clues(&format!("-m {model} --difficulty easy"));
        assert!(
            easy.contains(&30) || model == "anti-knight" && easy.iter().all(|&clues| clues <= 30),
            "{model}: {easy:?}"
        );
    }
    assert!(clues("--difficulty beginner --clues fewest").iter().all(|&clues| clues < 32));
    assert_eq!(clues("--clues 28-30").into_iter().collect::<HashSet<_>>(), [28, 29, 30].into());
    assert_eq!(run("generate --clues 30-28", "").status, 2);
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

#[test]
fn a_steps_argument_is_its_text_up_to_the_conclusion() {
    let model = Model::bundled("killer").unwrap();
    let steps = Solver::new(&model).unwrap().explain(model.givens(), &Search::new()).steps;
    assert_eq!(steps[0].argument, "");
    assert!(steps[1].argument.ends_with("12 in two cells is 3 and 9, or 4 and 8, or 5 and 7."));
    for step in steps.iter().filter(|step| !step.argument.is_empty()) {
        let conclusion = step.text.strip_prefix(&step.argument).unwrap();
        assert!(conclusion.is_empty() || conclusion.starts_with(" So "), "{}", step.text);
    }
}
