//! What sets an exercise's mazes apart from plain ones, which would pass its claims too.

use serde::Deserialize;

use crate::analyze::Stats;
use crate::check::Verdict;
use crate::format::Format;
use crate::maze::Shape;

/// Some maze that is handed in must have it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Sign {
    ClosedCells,
    Weights,
    Loops,
    Picture,
    #[serde(skip)]
    Crossing,
    #[serde(skip)]
    Seam,
    #[serde(skip)]
    Levels,
}

impl Sign {
    /// For the shapes as which a maze of squares can be read too.
    pub fn of_shape(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Weave => Some(Self::Crossing),
            Shape::Levels => Some(Self::Levels),
            _ => shape.wraps().then_some(Self::Seam),
        }
    }

    pub fn is_in(self, verdict: &Verdict) -> bool {
        let maze = &verdict.maze;
        match self {
            Self::Picture => matches!(verdict.format, Some(Format::Picture | Format::Png)),
            Self::ClosedCells => maze.cells().count() < maze.grid().area(),
            Self::Weights => maze.notes().has_weights(),
            Self::Loops => Stats::of(maze).loops > 0,
            Self::Crossing => maze.crossings() > 0,
            Self::Seam => maze.joints(|cell| maze.open_ways(cell)).any(|joint| {
                joint.from.x.abs_diff(joint.to.x) + joint.from.y.abs_diff(joint.to.y) > 1
            }),
            Self::Levels => maze.grid().dimensions().get(2).is_some_and(|&levels| levels > 1),
        }
    }

    /// What would be enough, where no maze has it.
    pub fn lack(self) -> &'static str {
        match self {
            Self::ClosedCells => "no cell is left out; hand in a maze that has closed cells",
            Self::Weights => {
                "no cell has a weight; print a line such as 'weight: 1,0 50' above the maze"
            }
            Self::Picture => "none is a picture; hand one in, or a program that writes one",
            Self::Loops => "no maze has a room; hand in a larger one",
            Self::Crossing => "no passage runs under another; hand in a larger weave",
            Self::Seam => "no passage crosses the seam; hand in a larger maze",
            Self::Levels => "there is only one level; hand in a maze of several",
        }
    }
}
