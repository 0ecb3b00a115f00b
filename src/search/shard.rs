//! Cuts a matrix's search tree into shards.
//!
//! Results that were saved depend on every detail of this file, and of a walk's `fork` and `next_choice`. A job that is
//! resumed after an upgrade must still merge, so none of it may change.

use std::collections::VecDeque;

use super::tree::Tree;
use crate::matrix::{Fork, Matrix, Step};
use crate::meter::{Stop, Watch};
use crate::options::Shard;
use crate::random::Random;

const SPLITTER_VERSION: u32 = 1;

/// With this many paths each, shards come out near the same size.
const PATHS_PER_SHARD: usize = 48;

/// Each path costs a walk over the matrix, so a large one gets fewer: this many entries in all.
const MOST_ENTRIES_WALKED: usize = 2_000_000_000;

/// The constants of 128-bit FNV-1a.
const FNV_BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
const FNV_PRIME: u128 = 1 << 88 | 0x13b;

/// The shard's paths. The tree is cut level by level until there are enough, and they are dealt out in a fixed shuffle.
pub fn paths(tree: &Tree, shard: Shard) -> Result<Vec<Vec<Step>>, Stop> {
    let affordable = (MOST_ENTRIES_WALKED / tree.entries).max(shard.count);
    let wanted = affordable.min(PATHS_PER_SHARD * shard.count);
    let mut open = VecDeque::from([Vec::new()]);
    let mut all = Vec::new();
    while open.len() + all.len() < wanted {
        let Some(mut path) = open.pop_front() else { break };
        let mut walk = tree.root.after(&path, &tree.watch)?;
        match walk.next_choice(&mut path, &tree.watch)? {
            Fork::Dead => {}
            Fork::End => all.push(path),
            Fork::Item(item, branches) => {
                for branch in 0..branches {
                    tree.watch.spend(1 + path.len())?;
                    open.push_back([&path[..], &[(item, branch)]].concat());
                }
            }
        }
    }
    all.extend(open);
    // Neighbours in the queue are of a depth and so of a size; each shard gets one from every stretch.
    let mut random = Random::new(1, 0);
    for stretch in all.chunks_mut(shard.count) {
        random.shuffle(stretch);
    }
    Ok(all.into_iter().skip(shard.index - 1).step_by(shard.count).collect())
}

/// Names a matrix and the way that it is split.
pub fn fingerprint(matrix: &Matrix, shard: Shard, watch: &Watch) -> Result<String, Stop> {
    let sizes = [SPLITTER_VERSION, shard.count as u32, matrix.primary as u32, matrix.secondary as u32];
    let bounds =
        (0..matrix.primary).map(|item| matrix.bounds(item)).flat_map(|bounds| [bounds.low, bounds.high]);
    let options = matrix
        .options()
        .flat_map(|option| option.iter().flat_map(|entry| [entry.item.0, entry.colour]).chain([u32::MAX]));
    let mut hash = FNV_BASIS;
    sizes.into_iter().chain(bounds).chain(options).try_for_each(|word| {
        for byte in word.to_le_bytes() {
            hash = (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME);
        }
        watch.spend(1)
    })?;
    Ok(format!("{hash:032x}"))
}
