//! A step's words, with its argument known apart from its conclusion, so that a hint can hold the conclusion back.

pub struct Told {
    pub text: String,
    /// How much of the text comes before the conclusion.
    argument_bytes: usize,
}

impl Told {
    /// `ARGUMENT. So CONCLUSION.`
    pub fn so(argument: String, conclusion: &str) -> Self {
        let argument = Self::argument(argument);
        Self { text: format!("{} So {conclusion}.", argument.text), ..argument }
    }

    /// An argument whose conclusion goes without saying.
    pub fn argument(argument: String) -> Self {
        let text = argument + ".";
        Self { argument_bytes: text.len(), text }
    }

    /// A sentence that has the conclusion within it.
    pub fn at_once(sentence: String) -> Self {
        Self { text: sentence + ".", argument_bytes: 0 }
    }

    pub fn before_conclusion(&self) -> &str {
        &self.text[..self.argument_bytes]
    }
}
