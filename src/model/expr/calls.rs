//! The functions on lists of values.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Sum,
    Product,
    Lowest,
    Highest,
    Different,
    Count,
    All,
    Leading,
    At,
    Number,
    Length,
    Row,
    Column,
}

/// Each function's name, and how it is called.
pub const FUNCTIONS: [(&str, Function, &str); 13] = [
    ("sum", Function::Sum, "`sum(a)` or `sum(a, x * i)`"),
    ("product", Function::Product, "`product(a)` or `product(a, x + 1)`"),
    ("lowest", Function::Lowest, "`lowest(a)` or `lowest(a, x % 3)`"),
    ("highest", Function::Highest, "`highest(a)` or `highest(a, x % 3)`"),
    ("different", Function::Different, "`different(a)` or `different(a, x % 3)`"),
    ("count", Function::Count, "`count(7)`, `count(a, 7)` or `count(a, x > 5)`"),
    ("all", Function::All, "`all(x > 5)` or `all(a, x > 5)`"),
    ("leading", Function::Leading, "`leading(x > 5)` or `leading(a, x > 5)`"),
    ("at", Function::At, "`at(3)` or `at(a, 3)`"),
    ("number", Function::Number, "`number(a)` or `number(a, 2)`"),
    ("length", Function::Length, "`length(a)`"),
    ("row", Function::Row, "`row(a)`"),
    ("column", Function::Column, "`column(a)`"),
];

impl Function {
    /// Whether it asks something of each value: to equal its argument, or to pass it as a test.
    pub fn tests(self) -> bool {
        matches!(self, Self::Count | Self::All | Self::Leading)
    }

    /// Whether its argument, if it has one, stands in for each value.
    pub fn folds(self) -> bool {
        matches!(self, Self::Sum | Self::Product | Self::Lowest | Self::Highest | Self::Different)
    }

    pub fn needs_argument(self) -> bool {
        self.tests() || self == Self::At
    }

    pub fn allows_argument(self) -> bool {
        !matches!(self, Self::Length | Self::Row | Self::Column)
    }
}

/// What a function is applied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// All the cells that the rule reads.
    Whole,
    /// `a` to `h`, from 0.
    Letter(usize),
    /// The part that a step is at.
    Current,
    Clue,
}
