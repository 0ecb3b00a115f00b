//! Narrows a formula: up from the leaves for what each node can give, and back down for what it must (Benhamou and
//! others, 1999).

use super::nodes::{Formula, Node, Span, quotient};
use crate::constraint::domains::{Conflict, Domains, Narrowed, Scratch};
use crate::constraint::mask::Mask;
use crate::constraint::primitive::Primitive;

impl Primitive for Formula {
    #[inline(never)]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let mut spans = Vec::with_capacity(self.nodes.len());
        if let Some(result) = self.spans(|place| domains.get(place), &mut spans).value() {
            return if result == 0 { Err(Conflict) } else { Ok(()) };
        }
        let mut wanted = spans.clone();
        wanted[self.nodes.len() - 1] = Span::only(1);
        for (number, node) in self.nodes.iter().enumerate().rev() {
            let want = wanted[number];
            if want.is_empty() {
                return Err(Conflict);
            } else if want != spans[number] {
                self.pass_down(node, want, &spans, &mut wanted, domains)?;
            }
        }
        self.try_last_open(domains, &mut spans)
    }

    fn steps(&self, _: usize) -> usize {
        /// Up, down, and a few candidates of the last open place.
        const PASSES: usize = 4;
        PASSES * self.size()
    }
}

fn keep_where<D: Domains>(
    domains: &mut D,
    place: usize,
    mut is_kept: impl FnMut(&D, usize) -> bool,
) -> Narrowed {
    let kept = domains.get(place).symbols().filter(|&symbol| is_kept(domains, symbol));
    let kept = kept.fold(D::Mask::NONE, |set, symbol| set | D::Mask::only(symbol));
    domains.keep(place, kept)
}

impl Formula {
    /// Narrows a node's operands to what lets it give some of `want`.
    fn pass_down<D: Domains>(
        &self,
        node: &Node,
        want: Span,
        spans: &[Span],
        wanted: &mut [Span],
        domains: &mut D,
    ) -> Narrowed {
        let mut demand = |operand: usize, span: Span| wanted[operand] = wanted[operand].and(span);
        match node {
            Node::Number(_) | Node::Binary(..) => {}
            Node::Leaf { place, values } => {
                keep_where(domains, *place, |_, symbol| want.contains(values[symbol]))?
            }
            Node::Sum { terms, .. } => {
                let total = node.span(|operand| spans[operand]);
                for &(weight, operand) in terms {
                    let own = spans[operand].times(weight);
                    let room = Span {
                        low: want.low - (total.high - own.high),
                        high: want.high - (total.low - own.low),
                    };
                    demand(operand, multiples_in(room, weight));
                }
            }
            Node::Within { operand, range, is_inside } => {
                let must_lie_inside = (want.low == 1) == *is_inside;
                demand(*operand, if must_lie_inside { *range } else { without(spans[*operand], *range) });
            }
            Node::Min(operands) | Node::Max(operands) => {
                let (bound, reach) = match node {
                    Node::Min(_) => (Span { high: i64::MAX, ..want }, Span { low: i64::MIN, ..want }),
                    _ => (Span { low: i64::MIN, ..want }, Span { high: i64::MAX, ..want }),
                };
                for &operand in operands {
                    demand(operand, bound);
                }
                let mut able = operands.iter().filter(|&&operand| !spans[operand].and(reach).is_empty());
                if let (Some(&only), None) = (able.next(), able.next()) {
                    demand(only, reach);
                }
            }
            Node::Pick { index, options } => {
                let option = |index| Node::pickable(options, Span::only(index))[0];
                if let Some(index) = spans[*index].value() {
                    demand(option(index), want);
                } else if let Node::Leaf { place, values } = &self.nodes[*index] {
                    keep_where(domains, *place, |_, symbol| {
                        !spans[option(values[symbol])].and(want).is_empty()
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Spans cannot have gaps, so with one place left each of its candidates is tried.
    fn try_last_open<D: Domains>(&self, domains: &mut D, spans: &mut Vec<Span>) -> Narrowed {
        let mut open = (0..domains.places()).filter(|&place| domains.get(place).is_open());
        let last = match (open.next(), open.next()) {
            (_, Some(_)) => return Ok(()),
            (last, None) => last.unwrap_or(0),
        };
        keep_where(domains, last, |domains, symbol| {
            let candidates = |place| if place == last { D::Mask::only(symbol) } else { domains.get(place) };
            self.spans(candidates, spans).high != 0
        })
    }
}

/// The numbers that `weight` times lies in `room`.
fn multiples_in(room: Span, weight: i64) -> Span {
    let (low, high) = if weight > 0 { (room.low, room.high) } else { (room.high, room.low) };
    Span { low: -quotient(-low, weight), high: quotient(high, weight) }
}

/// As much of `range` as lies at an end of `span` is taken off.
fn without(span: Span, range: Span) -> Span {
    let low = if range.contains(span.low) { range.high + 1 } else { span.low };
    let high = if range.contains(span.high) { range.low - 1 } else { span.high };
    Span { low, high }
}
