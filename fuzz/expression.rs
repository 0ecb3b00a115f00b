//! Whatever expression compiles has the same count in every engine.
#![no_main]

use xsolve::{Engine, Model, Search, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = serde_json::Value::from(text);
    for says in
        [format!("holds: {text}"), format!("along: {text}"), format!("step: {{t: {text}}}, holds: t % 2")]
    {
        let yaml = format!(
            "{{symbols: 3, values: [-2, 0, 3], grid: 1x3, rules: [{{each: rows, clue: 2, start: {{t: 1}}, {says}}}]}}"
        );
        match Model::from_yaml("fuzz.yaml", &yaml).and_then(|model| Solver::new(&model)) {
            Err(error) => assert!(!error.to_string().contains('\x1b')),
            Ok(solver) => {
                let count = |engine| {
                    solver.solve(solver.model().givens(), &Search::new().engine(engine).threads(1)).count
                };
                assert!(
                    [Engine::Auto, Engine::Dlx].into_iter().all(|engine| count(engine) == count(Engine::Dfs)),
                    "{yaml}"
                );
            }
        }
    }
});
