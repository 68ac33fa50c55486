//! The list of jobs. Each makes its own input, so any can be run alone.

mod matrices;
mod puzzles;

use crate::inputs::Folder;
use crate::invarium::Invarium;
use crate::peers::Peers;
use crate::table::Row;

pub struct Bench {
    pub invarium: Invarium,
    pub peers: Peers,
    pub folder: Folder,
}

type Job = fn(&Bench) -> Vec<Row>;

pub const JOBS: &[(&str, Job)] = &[
    ("gf2-4096", |bench| matrices::dense_bits(bench, 4096)),
    ("gf2-16384", |bench| matrices::dense_bits(bench, 16384)),
    ("gf2-threads", matrices::two_threads),
    ("sparse-ordered", matrices::sparse_ordered),
    ("sparse-shuffled", matrices::sparse_shuffled),
    ("prove-rank", puzzles::prove_rank),
    ("prove-reachable", puzzles::prove_reachable),
    ("check-rank", puzzles::check_rank),
    ("mod-3", |bench| matrices::modular_rank(bench, 3)),
    ("mod-65521", |bench| matrices::modular_rank(bench, 65521)),
    ("smith-sparse", matrices::smith_sparse),
    ("smith-dense", matrices::smith_dense),
    ("hexagon", puzzles::hexagon),
];
