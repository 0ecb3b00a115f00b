//! A game ID is refused with a message, or gives a model that can be written out and read back.
#![no_main]

use xsolve::Model;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Model::from_text("fuzz", text) {
        Err(error) => assert!(!error.to_string().contains('\x1b')),
        Ok(model) if model.cells().len() <= 400 && model.rules().len() <= 2000 => {
            let copy = Model::from_yaml("copy.yaml", &model.to_yaml(model.givens())).expect(text);
            assert!(copy.givens() == model.givens() && copy.rules().eq(model.rules()), "{text}");
        }
        Ok(_) => {}
    }
});
