//! Regions of one size that are to be found, reasoned about by which cells share one.
//!
//! A region's number says little until all the cells before it are settled. So each pair of neighbours, and each other pair
//! that a rule compares, has a test for being in one region. Cells that are known to be are a *class*. A class may not
//! outgrow a region or repeat a symbol, and must have room to grow into one.

mod division;
mod growth;
mod survey;

pub use division::Division;
pub use survey::Survey;
