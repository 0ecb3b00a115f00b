//! A text of ISS is refused with a message, or gives a model that can be written as YAML and for ISS, and read back.
#![no_main]

use xsolve::{Export, Model, Target};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Model::from_text("fuzz", text) {
        Err(error) => assert!(!error.to_string().contains('\x1b')),
        Ok(model) if model.cells().len() <= 50 && model.rules().len() <= 100 => {
            for target in [Target::Yaml, Target::Iss] {
                let Ok(written) = Export::new(&model, model.givens()).write(target) else { continue };
                Model::from_text("copy", &written.text).expect(text);
            }
        }
        Ok(_) => {}
    }
});
