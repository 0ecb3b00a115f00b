//! A language, and the ways to say something in it.

use std::path::Path;
use std::sync::Arc;

use super::file::{self, File, Phrases};
use super::phrase;
use super::topic::Topic;
use crate::error::{InputError, choose};
use crate::{limits, text};

const BUNDLED: [(&str, &str); 3] = [
    ("en", file::ENGLISH),
    ("ja", include_str!("../../../assets/languages/ja.yaml")),
    ("zh", include_str!("../../../assets/languages/zh.yaml")),
];

/// The fixed words of a [`Book`](crate::Book) and of its playable page. The default is English.
///
/// ```
/// use std::sync::Arc;
/// use xsolve::{Book, Figure, Language, Medium, Model};
/// let german = Language::from_yaml("de.yaml", "code: de\nbook:\n  Puzzle {number}: Rätsel {number}")?;
/// let model = Arc::new(Model::bundled("killer")?);
/// let book = Book::new([Figure::new(&model, model.givens().clone()).caption("Puzzle 3")]).language(german);
/// assert!(String::from_utf8(book.write(Medium::Svg)?)?.contains("Rätsel 3"));
/// assert!(book.warnings()[0].cause().ends_with("stay in English"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Language(Arc<File>);

impl Default for Language {
    fn default() -> Self {
        let (book, page) = (Phrases::new(), Phrases::new());
        Self(Arc::new(File { code: "en".to_owned(), book, page, warning: None }))
    }
}

impl Language {
    /// Finds a language as the command line does: a [bundled](Self::bundled) one, or else the one in a file.
    ///
    /// ```
    /// assert!(xsolve::Language::load("ja").is_ok());
    /// assert_eq!(xsolve::Language::load("xx").unwrap_err().cause(), "unknown language `xx`");
    /// ```
    pub fn load(name: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = name.as_ref();
        let code = path.to_string_lossy();
        let is_path = path.exists() || code.contains(['.', '/', '\\']);
        match Self::bundled(&code) {
            Ok(language) => Ok(language),
            Err(_) if is_path => Self::from_path(path),
            Err(unknown) => {
                let bundled = Vec::from_iter(Self::bundled_names()).join(", ");
                let cure = format!("use one of {bundled}, or give a YAML file of translations");
                Err(InputError::new(unknown.cause(), cure))
            }
        }
    }

    /// The language with one of the [bundled names](Self::bundled_names), such as `ja`.
    pub fn bundled(name: &str) -> Result<Self, InputError> {
        Self::from_yaml(&format!("{name}.yaml"), Self::bundled_yaml(name)?)
    }

    /// The names of the bundled languages, sorted.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|(name, _)| *name)
    }

    /// A bundled language's file. That of `en` is the form to fill in for another language.
    pub fn bundled_yaml(name: &str) -> Result<&'static str, InputError> {
        choose("language", &name.to_lowercase(), &BUNDLED)
    }

    /// Reads a language from text, which errors call `file`. A phrase that it lacks stays in English, and is among
    /// a book's [warnings](crate::Book::warnings).
    pub fn from_yaml(file: &str, text: &str) -> Result<Self, InputError> {
        file::read(file, text).map(|file| Self(Arc::new(file)))
    }

    /// As [`from_yaml`](Self::from_yaml), from a file.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let too_long = || {
            InputError::limit(
                "a language file's bytes",
                limits::MODEL_BYTES,
                "check that it is the right file",
            )
        };
        let text = text::read_file(path.as_ref(), limits::MODEL_BYTES, too_long)?;
        Self::from_yaml(&path.as_ref().to_string_lossy(), &text)
    }

    /// Its tag in BCP 47, which holds only ASCII letters, digits and hyphens.
    pub(crate) fn code(&self) -> &str {
        &self.0.code
    }

    /// The playable page's phrases that have a translation, each in English and then translated.
    pub(crate) fn page(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.page.iter().map(|(english, translation)| (english.as_str(), translation.as_str()))
    }

    pub(crate) fn warning(&self) -> Option<&InputError> {
        self.0.warning.as_ref()
    }

    /// One of the book's phrases, with its placeholders as they are.
    pub(crate) fn word<'l>(&'l self, english: &'l str) -> &'l str {
        debug_assert!(file::is_book_phrase(english), "en.yaml lacks `{english}`");
        self.0.book.get(english).map_or(english, String::as_str)
    }

    /// One of the book's phrases, with a value for each placeholder.
    pub(crate) fn say(&self, english: &str, values: &[(&str, &str)]) -> String {
        phrase::fill(self.word(english), values)
    }

    /// A list, by a phrase such as `{item}, {next}`.
    pub(crate) fn join(&self, english: &str, items: impl IntoIterator<Item: AsRef<str>>) -> String {
        let separator = phrase::separator(self.word(english)).expect("it was checked when it was read");
        let items: Vec<_> = items.into_iter().collect();
        items.iter().map(AsRef::as_ref).collect::<Vec<&str>>().join(separator)
    }

    /// A model's own text. It stays as it is unless a bundled model or kind has it too.
    pub(crate) fn translate(&self, text: &str) -> String {
        self.translate_among(Topic::Models, text)
    }

    /// Text that stays as it is unless it is one of the topic's phrases, perhaps with numbers for placeholders.
    pub(crate) fn translate_among(&self, topic: Topic, text: &str) -> String {
        if self.0.book.is_empty() {
            return text.to_owned();
        }
        let is_number = |&(name, value): &(&str, &str)| {
            let digits = value.trim_start_matches('-').trim_end_matches('+');
            let is_unfilled = value.strip_prefix('{').and_then(|value| value.strip_suffix('}')) == Some(name);
            is_unfilled || !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit())
        };
        let with_numbers = |english: &str| {
            let values = phrase::values_in(english, text).filter(|values| values.iter().all(is_number))?;
            Some(self.say(english, &values))
        };
        let exact =
            topic.phrases().find(|&english| english == text).map(|english| self.word(english).to_owned());
        exact.or_else(|| topic.phrases().find_map(with_numbers)).unwrap_or_else(|| text.to_owned())
    }

    /// As [`translate_among`](Self::translate_among), but the text may also be one of `frames` with anything for its
    /// placeholders.
    pub(crate) fn reword(&self, topic: Topic, text: &str, frames: &[&str]) -> String {
        let reframed = |frame: &&str| Some(self.say(frame, &phrase::values_in(frame, text)?));
        frames.iter().find_map(reframed).unwrap_or_else(|| self.translate_among(topic, text))
    }
}
