//! Runs one engine on a matrix.

use crate::engine::dancing::DancingLinks;
use crate::engine::{cover, sat};
use crate::matrix::{Matrix, Users, Walk};
use crate::meter::{Meter, Visitor};
use crate::options::Engine;
use crate::oracle;
use crate::platform::cpu::Cpu;

pub fn search_matrix(engine: Engine, cpu: Cpu, matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
    let Some(users) = meter.watched(|watch| Users::new(matrix, watch)) else { return };
    let Some(root) = meter.watched(|watch| Walk::root(matrix, &users, 0, watch)) else { return };
    if meter.check() {
        search_remainder(engine, cpu, &root, meter, visit);
    }
}

/// Searches what is left after a walk. The covers that it shows are whole.
pub fn search_remainder(engine: Engine, cpu: Cpu, walk: &Walk, meter: &mut Meter, visit: Visitor<u32>) {
    let Some((matrix, options)) = meter.watched(|watch| walk.remainder(watch)) else { return };
    let mut cover = walk.taken.clone();
    let visit: Visitor<u32> = &mut |rest| {
        cover.truncate(walk.taken.len());
        cover.extend(rest.iter().map(|&option| options[option as usize]));
        visit(&cover)
    };
    match engine {
        Engine::Dfs => oracle::search_covers(&matrix, meter, visit),
        Engine::Sat => sat::search(&matrix, meter, visit),
        Engine::Auto if cover::search(&matrix, cpu, meter, visit) => {}
        Engine::Auto | Engine::Dlx => DancingLinks::default().search(&matrix, meter, visit),
    }
}
