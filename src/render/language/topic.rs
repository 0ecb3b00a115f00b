//! Text that comes in English is matched only against the phrases of its topic, so a model named `box` keeps its name.

use super::file::ENGLISH;

#[derive(Clone, Copy)]
pub enum Topic {
    Captions,
    /// The names and descriptions of models, and of their rules and layers.
    Models,
    Places,
    Formulas,
}

impl Topic {
    /// How the comments start that head its paragraphs in the English list.
    fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Captions => &["  # Captions"],
            Self::Models => &["  # The descriptions of the bundled kinds", "  # The bundled models"],
            Self::Places => &["  # Where a rule applies"],
            Self::Formulas => &["  # Rules that have no description"],
        }
    }

    /// Its phrases, in English.
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        let paragraph = |heading: &&'static str| {
            let heading = *heading;
            let from_heading = ENGLISH.lines().skip_while(move |line| !line.starts_with(heading));
            from_heading.take_while(|line| !line.is_empty())
        };
        self.headings().iter().flat_map(paragraph).filter_map(|line| line.split('"').nth(1))
    }
}
