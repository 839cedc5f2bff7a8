//! Runs the algorithms that need only a cell's neighbours, on any shape.

use super::carver::{Carver, Spot};
use super::dice::Dice;
use super::pieces::Piece;
use super::variants::{Start, Variant};
use super::{
    Algorithm, Generator, Pick, aldous_broder, backtracker, growing_tree, houston, hunt_and_kill,
    kruskal, prim, true_prim, wilson,
};
use crate::support::union_find::UnionFind;

impl Generator {
    pub(super) fn walk<C: Carver>(&self, canvas: &mut C, may_be_apart: bool, dice: &mut Dice) {
        let Variant { hunts_at_random, picks_walls, .. } = self.variant;
        match self.algorithm {
            Algorithm::Kruskal => kruskal::carve(canvas, UnionFind::new(canvas.len()), dice),
            Algorithm::Wilson => self.grow(canvas, may_be_apart, dice, |canvas, piece, _, dice| {
                wilson::carve(canvas, piece, dice);
            }),
            Algorithm::AldousBroder => self.grow(canvas, may_be_apart, dice, aldous_broder::carve),
            Algorithm::Houston => self.grow(canvas, may_be_apart, dice, houston::carve),
            Algorithm::HuntAndKill if hunts_at_random => {
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    hunt_and_kill::carve_hunting_at_random(canvas, start, dice);
                });
            }
            Algorithm::HuntAndKill => {
                let mut frontier = hunt_and_kill::Frontier::new(canvas);
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    hunt_and_kill::carve(canvas, start, &mut frontier, dice);
                });
            }
            Algorithm::Prim if picks_walls => {
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    prim::carve_by_walls(canvas, start, dice);
                });
            }
            Algorithm::Prim => {
                let mut listed = vec![false; canvas.len()];
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    prim::carve(canvas, start, &mut listed, dice);
                });
            }
            Algorithm::TruePrim => {
                let mut grower = true_prim::Grower::new(canvas, dice);
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, _| {
                    grower.carve(canvas, start);
                });
            }
            // Always the newest is the backtracker, which needs no list.
            Algorithm::GrowingTree if self.pick == Pick::NEWEST => {
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    backtracker::carve(canvas, start, dice);
                });
            }
            Algorithm::SimplePrim | Algorithm::GrowingTree => {
                let pick =
                    if self.algorithm == Algorithm::SimplePrim { Pick::RANDOM } else { self.pick };
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    growing_tree::carve(canvas, start, pick, dice);
                });
            }
            Algorithm::Backtracker => {
                self.grow(canvas, may_be_apart, dice, |canvas, _, start, dice| {
                    backtracker::carve(canvas, start, dice);
                });
            }
            Algorithm::BinaryTree
            | Algorithm::Sidewinder
            | Algorithm::Eller
            | Algorithm::Division => {
                unreachable!("{} needs whole rows", self.algorithm)
            }
        }
    }

    /// Visits one cell of each piece, and lets `carve` grow the piece's maze from it.
    fn grow<C: Carver>(
        &self,
        canvas: &mut C,
        may_be_apart: bool,
        dice: &mut Dice,
        mut carve: impl FnMut(&mut C, &Piece, Spot, &mut Dice),
    ) {
        for piece in Piece::all(canvas, may_be_apart) {
            // The start makes no difference to a uniform maze, and a fenced walk needs the first cell.
            let start = match self.algorithm {
                Algorithm::AldousBroder | Algorithm::Wilson => Start::Corner,
                Algorithm::Houston if piece.horizon(canvas) < canvas.len() => Start::Corner,
                _ => self.variant.start,
            };
            let start = match start {
                Start::Random => piece.random(canvas, dice),
                Start::Corner => piece.first(canvas),
                Start::Middle => piece.middle(canvas),
            };
            canvas.visit(start);
            carve(canvas, &piece, start, dice);
        }
    }
}
