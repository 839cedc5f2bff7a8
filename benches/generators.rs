//! Each generator on 1000x1000 cells, in process, beside the amaze crate's.

#[allow(dead_code, reason = "this benchmark needs no dice")]
mod common;

use std::process::Command;

use amaze::generators::{
    BinaryTree4, Eller4, GrowingTree4, HuntAndKill4, Kruskal4, MazeGenerator2D, NewestCell, Prim4,
    RecursiveBacktracker4, Sidewinder4, Wilson4,
};
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::Size;

const SIDE: usize = 1000;
/// In seconds.
const PATIENCE: &str = "20";

fn peer<G: MazeGenerator2D>() -> f64 {
    common::fastest(|| G::new_from_seed(1).generate(SIDE, SIDE))
}

type Timer = fn() -> f64;

const PEERS: [(Algorithm, Timer); 9] = [
    (Algorithm::BinaryTree, peer::<BinaryTree4>),
    (Algorithm::Sidewinder, peer::<Sidewinder4>),
    (Algorithm::Eller, peer::<Eller4>),
    (Algorithm::Backtracker, peer::<RecursiveBacktracker4>),
    (Algorithm::GrowingTree, peer::<GrowingTree4<NewestCell>>),
    (Algorithm::HuntAndKill, peer::<HuntAndKill4>),
    (Algorithm::Prim, peer::<Prim4>),
    (Algorithm::Kruskal, peer::<Kruskal4>),
    (Algorithm::Wilson, peer::<Wilson4>),
];

fn main() {
    // A peer runs in a process of its own, so that one which takes minutes can be stopped.
    if let Some(nth) = std::env::args().nth(1).and_then(|nth| nth.parse::<usize>().ok()) {
        return print!("{}", PEERS[nth].1());
    }
    println!("| Algorithm | mazekit | amaze | Times faster |\n| --- | --: | --: | --: |");
    for (nth, (algorithm, _)) in PEERS.into_iter().enumerate() {
        let generator = Generator::new(algorithm, Size::new(SIDE, SIDE))
            .pick("newest".parse().expect("a rule"));
        let ours = common::fastest(|| generator.generate(1));
        let own = std::env::current_exe().expect("its own path");
        let run = Command::new("timeout").arg(PATIENCE).arg(own).arg(nth.to_string()).output();
        let theirs = String::from_utf8_lossy(&run.expect("coreutils").stdout).parse::<f64>();
        let verdict = theirs.map_or(format!("over {PATIENCE} s |"), |theirs| {
            format!("{:.0} ms | {:.1}", 1e3 * theirs, theirs / ours)
        });
        println!("| {algorithm} | {:.1} ms | {verdict} |", 1e3 * ours);
    }
}
