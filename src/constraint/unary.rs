//! One variable that is kept to some symbols.

use super::domains::{Domains, Narrowed, Scratch};
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::SymbolSet;

#[derive(Debug)]
pub struct Unary(pub SymbolSet);

impl Primitive for Unary {
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        domains.keep(0, D::Mask::from_set(self.0))
    }
}
