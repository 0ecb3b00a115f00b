//! The nested transforms of a COLR glyph.

use tiny_skia::Transform;

pub struct Transforms {
    outermost: Transform,
    /// Each includes those before it.
    nested: Vec<Transform>,
}

impl Transforms {
    pub fn new(outermost: Transform) -> Self {
        Self { outermost, nested: Vec::new() }
    }

    pub fn current(&self) -> Transform {
        self.nested.last().copied().unwrap_or(self.outermost)
    }

    pub fn push(&mut self, by: skrifa::color::Transform) {
        let inner = Transform::from_row(by.xx, by.yx, by.xy, by.yy, by.dx, by.dy);
        self.nested.push(self.current().pre_concat(inner));
    }

    pub fn pop(&mut self) {
        self.nested.pop();
    }
}
