//! A model is refused with a message, or can be written out and read back.
#![no_main]

use xsolve::Model;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Model::from_yaml("fuzz.yaml", text) {
        Err(error) => assert!(!error.to_string().contains('\x1b')),
        Ok(model) if model.givens().symbols().len() <= 400 && model.rules().len() <= 2000 => {
            let yaml = model.to_yaml(model.givens());
            let copy = Model::from_yaml("copy.yaml", &yaml).unwrap_or_else(|error| panic!("{yaml}\n{error}"));
            assert!(copy.givens() == model.givens() && copy.symbols() == model.symbols(), "{yaml}");
            assert!(copy.group_count() == model.group_count() && copy.rules().eq(model.rules()), "{yaml}");
        }
        Ok(_) => {}
    }
});
