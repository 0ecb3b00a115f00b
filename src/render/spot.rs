//! Points of the plane.

use std::ops::{Add, Mul, Sub};

/// A place or a step; `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
}

pub const fn spot(x: f32, y: f32) -> Spot {
    Spot { x, y }
}

impl Spot {
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The step of length 1 in the same direction; to the right if there is none.
    pub fn unit(self) -> Self {
        if self.length() > 0.0 { self * self.length().recip() } else { spot(1.0, 0.0) }
    }

    /// Turned a quarter clockwise.
    pub fn turned(self) -> Self {
        spot(-self.y, self.x)
    }
}

impl Add for Spot {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        spot(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Spot {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        spot(self.x * factor, self.y * factor)
    }
}
