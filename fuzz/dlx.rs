//! An exact-cover file is refused, or has the same count in two engines and after an export.
#![no_main]

use xsolve::{Engine, ExactCover, Search};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ExactCover::from_dlx("fuzz.dlx", text) {
        Err(error) => assert!(!error.to_string().contains('\x1b')),
        Ok(problem) if text.split_terminator(['\n', '\r']).count() <= 14 => {
            let count =
                |problem: &ExactCover, engine| problem.solve(&Search::new().engine(engine).threads(1)).count;
            let mut exported = Vec::new();
            problem.export_dlx(&mut exported).unwrap();
            let copy = ExactCover::from_dlx("copy.dlx", str::from_utf8(&exported).unwrap()).unwrap();
            let expected = count(&problem, Engine::Dfs);
            assert!(count(&problem, Engine::Auto) == expected && count(&copy, Engine::Dlx) == expected);
        }
        Ok(_) => {}
    }
});
