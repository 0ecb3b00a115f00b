//! Keeps wide lines that run between the same cells side by side, so that none covers another.

use rustc_hash::FxHashMap;

use super::site::Site;
use super::spot::{Spot, spot};
use crate::board::Cell;
use crate::model::Model;
use crate::spec::Style;

/// How far each track lies from the cells' centres. Whichever way a line steps, that is about half its width or more
/// to the side.
const TRACKS: [Spot; 3] = [spot(0.0, 0.0), spot(0.26, 0.11), spot(-0.26, -0.11)];

/// With one on each side, the line in the middle would be covered.
const MOST_ABREAST: usize = 2;

/// What runs between two cells.
#[derive(Clone, Copy, Default)]
struct Stretch {
    is_taken: [bool; TRACKS.len()],
    /// The legend's entry whose thermometers run here. Those may share a stem.
    thermos: Option<usize>,
}

pub struct Tracks(FxHashMap<[Cell; 2], Stretch>);

fn stretches(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.windows(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])])
}

impl Tracks {
    /// A thermometer cannot move aside, so the middle track is kept for each.
    pub fn new(model: &Model) -> Self {
        let mut tracks = Self(FxHashMap::default());
        let thermos = model.rules.iter().filter(|rule| rule.condition.look.style == Some(Style::Thermo));
        for site in thermos.filter_map(|rule| Site::of(&model.layout, rule).ok()) {
            tracks.take(&site.cells, 0);
        }
        tracks
    }

    fn take(&mut self, cells: &[Cell], track: usize) {
        for stretch in stretches(cells) {
            self.0.entry(stretch).or_default().is_taken[track] = true;
        }
    }

    /// Finds a line a track. Gives how far that is from the cells' centres.
    pub fn lay_line(&mut self, cells: &[Cell]) -> Option<Spot> {
        let shared = || stretches(cells).filter_map(|stretch| self.0.get(&stretch));
        let is_full =
            |stretch: &Stretch| stretch.is_taken.iter().filter(|&&is_taken| is_taken).count() == MOST_ABREAST;
        if shared().any(is_full) {
            return None;
        }
        let track = (0..TRACKS.len()).find(|&track| !shared().any(|stretch| stretch.is_taken[track]))?;
        self.take(cells, track);
        Some(TRACKS[track])
    }

    /// Says whether a thermometer of this entry keeps clear of those with other looks.
    pub fn lay_thermo(&mut self, cells: &[Cell], entry: usize) -> bool {
        let mut others = stretches(cells).filter_map(|stretch| self.0.get(&stretch)?.thermos);
        if others.any(|other| other != entry) {
            return false;
        }
        for stretch in stretches(cells) {
            self.0.entry(stretch).or_default().thermos = Some(entry);
        }
        true
    }
}
