//! A model's symbols, as text.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::error::{InputError, is_control, quote, suggest};
use crate::limits;

/// `assets/fonts/cut` must cover any symbol that is added.
pub const THEMES: [(&str, &str); 4] = [
    (
        "elements",
        "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr \
         Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd",
    ),
    ("music", "♩ ♪ ♫ ♬ ♭ ♮ ♯ 𝄞 𝄢 𝄡 𝄪 𝄫 𝄐 𝄋 𝄌 𝄽"),
    ("fruit", "🍎 🍌 🍇 🍓 🍒 🍍 🍋 🍉 🍐 🍑 🍊 🥝 🥥 🥭 🍈 🥑"),
    ("letters", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
];

/// What is left of a spelling without its letter case, Unicode form and emoji style.
fn folded(name: &str) -> String {
    // ASCII has only one form, and every word of a file's titles comes here.
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfkc().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).flat_map(char::to_lowercase).collect()
}

/// Distinct, printable spellings, in order.
#[derive(Clone, Debug)]
pub struct Symbols {
    names: Vec<String>,
    by_name: FxHashMap<String, u8>,
    /// By [`folded`] spelling; `None` where several symbols share one.
    alike: FxHashMap<String, Option<u8>>,
    /// One byte per symbol and `.` for the rest, if every symbol is a single ASCII character.
    ascii: Option<Box<[u8; 256]>>,
}

impl Symbols {
    /// Checks the spellings. An error comes with the place of the one at fault.
    pub fn new(names: Vec<String>) -> Result<Self, (usize, InputError)> {
        if names.is_empty() {
            return Err((
                0,
                InputError::new("there are no symbols", "write a number such as `9`, or a list"),
            ));
        }
        if names.len() > limits::SYMBOLS {
            return Err((limits::SYMBOLS, Self::too_many()));
        }
        let mut by_name = FxHashMap::default();
        for (place, name) in names.iter().enumerate() {
            let barred = |c: char| c.is_whitespace() || is_control(c) || ",;|\u{feff}".contains(c);
            if name.is_empty() || name == "." || name.contains(barred) {
                let cure = "a symbol is not `.` or empty, and holds no white space, `,`, `;` or `|`";
                return Err((place, InputError::new(format!("{} cannot be a symbol", quote(name)), cure)));
            }
            if by_name.insert(name.clone(), place as u8).is_some() {
                let cause = format!("the symbol {} appears twice", quote(name));
                return Err((place, InputError::new(cause, "give each symbol its own spelling")));
            }
        }
        let ascii = names.iter().all(|name| name.len() == 1).then(|| {
            Box::new(std::array::from_fn(|symbol| names.get(symbol).map_or(b'.', |name| name.as_bytes()[0])))
        });
        let mut alike = FxHashMap::default();
        for (place, name) in names.iter().enumerate() {
            alike.entry(folded(name)).and_modify(|shared| *shared = None).or_insert(Some(place as u8));
        }
        Ok(Self { names, by_name, alike, ascii })
    }

    pub fn too_many() -> InputError {
        InputError::limit("symbols", limits::SYMBOLS, "use fewer symbols")
    }

    /// The same number of symbols, spelled as a theme's name or a comma-separated list says.
    pub fn respelled(&self, spelling: &str) -> Result<Self, InputError> {
        let wanted = self.len();
        let names: Vec<&str> = match THEMES.iter().find(|(theme, _)| *theme == spelling) {
            Some((_, names)) => names.split(' ').take(wanted).collect(),
            None if !spelling.contains(',') && wanted > 1 => {
                let themes = suggest(spelling, THEMES.map(|(theme, _)| theme));
                let cure =
                    format!("list {wanted} symbols with commas between them, or name a theme: {themes}");
                return Err(InputError::new(format!("there is no theme {}", quote(spelling)), cure));
            }
            None => spelling.split(',').map(str::trim).collect(),
        };
        if names.len() != wanted {
            let cause =
                format!("{} has {} symbols, but the model has {wanted}", quote(spelling), names.len());
            return Err(InputError::new(cause, format!("list exactly {wanted}, with commas between them")));
        }
        Self::new(names.into_iter().map(str::to_owned).collect()).map_err(|(_, error)| error)
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The spelling of a symbol, or `.` for a blank.
    pub fn name(&self, symbol: u8) -> &str {
        self.names.get(usize::from(symbol)).map_or(".", String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        self.by_name.get(name).copied()
    }

    /// The only symbol that differs from `name` just in letter case or Unicode form.
    pub fn find_alike(&self, name: &str) -> Option<u8> {
        *self.alike.get(&folded(name))?
    }

    pub fn ascii(&self) -> Option<&[u8; 256]> {
        self.ascii.as_deref()
    }

    /// Whether a board line runs its cells together.
    pub fn are_single_characters(&self) -> bool {
        self.names.iter().all(|name| name.chars().count() == 1)
    }
}
