//! Rules that every maze of an algorithm obeys. They are necessary, not sufficient.
//!
//! Each is given a perfect maze. Where a rule has several orientations, the evidence is for the
//! one that the maze comes closest to.

use super::evidence::{Verdict, fail};
use crate::generate::{Algorithm, Bias};
use crate::maze::{Cell, Direction, Links, Maze, Size};
use crate::support::names;
use crate::support::text::counted;

#[cfg(feature = "statistics")]
pub(super) const SIGNED: [Algorithm; 4] =
    [Algorithm::BinaryTree, Algorithm::Sidewinder, Algorithm::Backtracker, Algorithm::Division];

/// Signatures and textures are those of squares.
pub(super) fn check_square(maze: &Maze) -> Verdict {
    if maze.is_square() { Ok(()) } else { fail("it knows square mazes only", []) }
}

pub(crate) fn check(algorithm: Algorithm, maze: &Maze) -> Verdict {
    check_square(maze)?;
    if !algorithm.honours_masks()
        && maze.has_mask()
        && let Some(cell) = maze.size().cells().find(|&cell| !maze.includes(cell))
    {
        return fail(
            format!("{algorithm} cannot leave cells out, as this maze leaves out {cell}"),
            [cell],
        );
    }
    match algorithm {
        Algorithm::BinaryTree => binary_tree(maze),
        Algorithm::Sidewinder => sidewinder(maze),
        Algorithm::Backtracker => backtracker(maze),
        Algorithm::Division => division(maze),
        _ => Ok(()),
    }
}

/// Whether [`check`] passes. Finding the best evidence is most of its work, and this needs none.
#[cfg(feature = "statistics")]
pub(super) fn holds(algorithm: Algorithm, maze: &Maze) -> bool {
    let may_hold = match algorithm {
        Algorithm::BinaryTree => is_a_binary_tree(maze),
        Algorithm::Sidewinder => is_a_sidewinder(maze),
        // A dead end is an ancestor only if it is the root, which has two such neighbours at most.
        Algorithm::Backtracker => dead_ends_side_by_side(maze).nth(2).is_none(),
        _ => true,
    };
    may_hold && check(algorithm, maze).is_ok()
}

/// The way across and the way up or down in which a binary tree or a sidewinder was carved.
#[cfg(feature = "statistics")]
pub(crate) fn ways_of(algorithm: Algorithm, maze: &Maze) -> Option<[Direction; 2]> {
    if algorithm == Algorithm::BinaryTree {
        let bias: Bias = names::all().find(|&bias| off_bias(maze, bias).next().is_none())?;
        let [upright, across] = bias.ways();
        return Some([across, upright]);
    }
    let out = Direction::ALL.into_iter().find(|&out| bad_runs(maze, out).next().is_none())?;
    Some(match out {
        Direction::North | Direction::South => [Direction::East, out],
        Direction::East | Direction::West => [out, Direction::South],
    })
}

fn is_a_binary_tree(maze: &Maze) -> bool {
    names::all().any(|bias| off_bias(maze, bias).next().is_none())
}

fn is_a_sidewinder(maze: &Maze) -> bool {
    Direction::ALL.into_iter().any(|out| bad_runs(maze, out).next().is_none())
}

/// Whether it obeys sidewinder's signature with its runs along the rows, as the book's mazes do.
#[cfg(feature = "statistics")]
pub(super) fn is_a_sidewinder_by_rows(maze: &Maze) -> bool {
    [Direction::North, Direction::South].into_iter().any(|out| bad_runs(maze, out).next().is_none())
}

/// The western cell of each two dead ends that an upright wall parts.
#[cfg(feature = "statistics")]
fn dead_ends_side_by_side(maze: &Maze) -> impl Iterator<Item = &Links> {
    let is_dead_end = |links: Links| links.count() == 1;
    let pairs = maze.rows().flat_map(|row| row.iter().zip(&row[1..]));
    pairs
        .filter(move |&(&west, &east)| {
            is_dead_end(west) & is_dead_end(east) & !west.has(Direction::East)
        })
        .map(|(west, _)| west)
}

/// The cells, but for one corner, that do not link exactly one of the bias's two ways.
fn off_bias(maze: &Maze, bias: Bias) -> impl Iterator<Item = Cell> {
    let ways = Links::from_fn(|way| bias.ways().contains(&way));
    let is_corner =
        move |cell| bias.ways().iter().all(|&way| maze.size().neighbour(cell, way).is_none());
    maze.cells().filter(move |&cell| (maze.passages(cell) & ways).count() != 1 && !is_corner(cell))
}

/// Every cell but one corner links exactly one of the bias's two ways.
fn binary_tree(maze: &Maze) -> Verdict {
    let breaches = |bias| off_bias(maze, bias);
    if is_a_binary_tree(maze) {
        return Ok(());
    }
    let bias = names::all::<Bias>().min_by_key(|&bias| breaches(bias).count()).unwrap_or_default();
    let Some(cell) = breaches(bias).next() else { return Ok(()) };
    let [vertical, horizontal] = bias.ways();
    let how = if maze.passages(cell).has(vertical) {
        format!("both {vertical} and")
    } else {
        format!("neither {vertical} nor")
    };
    let count = counted(breaches(bias).count(), "cell");
    fail(
        format!(
            "not a binary tree: {cell} links {how} {horizontal}; the nearest bias, {bias}, is broken by {count}"
        ),
        breaches(bias),
    )
}

/// The runs that do not have one way `out`, but for the corridor along that side. Each is its cells
/// and how many ways out it has.
fn bad_runs(
    maze: &Maze,
    out: Direction,
) -> impl Iterator<Item = (impl Iterator<Item = Cell>, usize)> {
    let size = maze.size();
    let along = match out {
        Direction::North | Direction::South => Direction::East,
        Direction::East | Direction::West => Direction::South,
    };
    let run = move |first| std::iter::successors(Some(first), move |&cell| maze.step(cell, along));
    let firsts = size.cells().filter(move |&cell| maze.step(cell, along.opposite()).is_none());
    firsts.filter_map(move |first| {
        let exits = run(first).filter(|&cell| maze.step(cell, out).is_some()).count();
        let is_corridor = size.neighbour(first, out).is_none()
            && size.neighbour(first, along.opposite()).is_none();
        (exits != 1 && !is_corridor).then(|| (run(first), exits))
    })
}

/// Every run has one way out towards one side, along which lies a single corridor.
fn sidewinder(maze: &Maze) -> Verdict {
    let bad_runs = |out| bad_runs(maze, out);
    if is_a_sidewinder(maze) {
        return Ok(());
    }
    let out = Direction::ALL
        .into_iter()
        .min_by_key(|&out| bad_runs(out).count())
        .unwrap_or(Direction::North);
    let Some((run, exits)) = bad_runs(out).next() else { return Ok(()) };
    let cells: Vec<_> = run.collect();
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    fail(
        format!("not a sidewinder: the run from {first} to {last} has {exits} ways {out}, not one"),
        cells,
    )
}

/// For some root, every inner wall parts a cell from one of its ancestors.
///
/// A wall between `a` and `b` allows just the roots that lie beyond `a` or beyond `b`. With the
/// cells numbered in depth-first order those are ranges, so every root is tried in one pass.
fn backtracker(maze: &Maze) -> Verdict {
    let Some(first) = maze.cells().next() else { return Ok(()) };
    let (size, tree) = (maze.size(), Tree::rooted_at(maze, first));
    let walls = || {
        let sides =
            maze.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let closed = sides.filter(|&(cell, way)| !maze.links(cell).has(way));
        closed.filter_map(|(cell, way)| {
            Some((cell, size.neighbour(cell, way).filter(|&next| maze.includes(next))?))
        })
    };
    // `changes[n]` is how many more walls rule out the root numbered n than the one before it.
    let mut changes = vec![0i32; size.area() + 1];
    let mut add = |(start, end): (u32, u32), walls: i32| {
        changes[start as usize] += walls;
        changes[end as usize] -= walls;
    };
    for (a, b) in walls() {
        let (upper, lower) = if tree.range(a) < tree.range(b) { (a, b) } else { (b, a) };
        let children = maze.passages(upper).directions().filter_map(|way| maze.step(upper, way));
        let mut children = children.filter(|&child| tree.is_ancestor(upper, child));
        if let Some(child) = children.find(|&child| tree.is_ancestor(child, lower)) {
            add(tree.range(child), 1);
        } else {
            add(tree.range(first), 1);
            add(tree.range(upper), -1);
        }
        add(tree.range(lower), -1);
    }
    let mut total = 0;
    for change in &mut changes {
        total += *change;
        *change = total;
    }
    let breaches = |root: Cell| changes[tree.range(root).0 as usize] as usize;
    let root = maze.cells().min_by_key(|&root| breaches(root)).unwrap_or(first);
    let count = breaches(root);
    if count == 0 {
        return Ok(());
    }
    drop((changes, tree));
    let tree = Tree::rooted_at(maze, root);
    let (a, b) = walls()
        .find(|&(a, b)| !tree.is_ancestor(a, b) && !tree.is_ancestor(b, a))
        .unwrap_or((root, root));
    let message = format!(
        "not a backtracker: a walk from {root}, the best start, backed out of one of {a} and {b} while the other was unvisited; {} like that",
        counted(count, "wall")
    );
    fail(message, [a, b])
}

/// For each cell, its number in depth-first order and the number after its last descendant.
struct Tree {
    size: Size,
    ranges: Vec<(u32, u32)>,
}

impl Tree {
    /// Keeping a hand on the wall walks a perfect maze depth first, with no stack.
    fn rooted_at(maze: &Maze, root: Cell) -> Self {
        let size = maze.size();
        let mut ranges = vec![(0, 0); size.area()];
        ranges[size.index(root)] = (0, 1);
        let (mut at, mut back, mut count) = (root, Direction::North, 1);
        for _ in 0..2 * (maze.cells().count() - 1) {
            let mut turns = (1..=4).map(|turn| Direction::ALL[(back as usize + turn) % 4]);
            let Some((way, next)) = turns.find_map(|way| Some((way, maze.step(at, way)?))) else {
                break;
            };
            (at, back) = (next, way.opposite());
            let range = &mut ranges[size.index(at)];
            if range.1 == 0 {
                range.0 = count;
                count += 1;
            }
            range.1 = count;
        }
        Self { size, ranges }
    }

    fn range(&self, cell: Cell) -> (u32, u32) {
        self.ranges[self.size.index(cell)]
    }

    fn is_ancestor(&self, ancestor: Cell, cell: Cell) -> bool {
        let (start, end) = self.range(ancestor);
        (start..end).contains(&self.range(cell).0)
    }
}

/// The maze splits, again and again, along straight walls with one gap.
///
/// Any such wall will do, since both halves of a maze that splits also split. Trying the lines
/// from the sides inwards makes each search cost no more than its smaller half.
fn division(maze: &Maze) -> Verdict {
    let mut fields = vec![(Cell::new(0, 0), maze.size())];
    while let Some((corner @ Cell { x, y }, size @ Size { width, height })) = fields.pop() {
        if width == 1 || height == 1 {
            continue;
        }
        let has_one_gap = |cells: &mut dyn Iterator<Item = Cell>, way| {
            cells.filter(|&cell| maze.links(cell).has(way)).nth(1).is_none()
        };
        let level = |above: usize| {
            has_one_gap(&mut (x..x + width).map(|x| Cell::new(x, y + above)), Direction::North)
                .then(|| {
                    [
                        (corner, Size::new(width, above)),
                        (Cell::new(x, y + above), Size::new(width, height - above)),
                    ]
                })
        };
        let upright = |left: usize| {
            has_one_gap(&mut (y..y + height).map(|y| Cell::new(x + left, y)), Direction::West).then(
                || {
                    [
                        (corner, Size::new(left, height)),
                        (Cell::new(x + left, y), Size::new(width - left, height)),
                    ]
                },
            )
        };
        let halves = (1..=width.max(height) / 2).find_map(|depth| {
            let across = (2 * depth <= height)
                .then(|| level(depth).or_else(|| level(height - depth)))
                .flatten();
            across.or_else(|| {
                (2 * depth <= width)
                    .then(|| upright(depth).or_else(|| upright(width - depth)))
                    .flatten()
            })
        });
        let Some(halves) = halves else {
            let last = Cell::new(x + width - 1, y + height - 1);
            let cells = size.cells().map(|cell| Cell::new(x + cell.x, y + cell.y));
            return fail(
                format!(
                    "not recursive division: no wall with one gap crosses the area from {corner} to {last}"
                ),
                cells,
            );
        };
        fields.extend(halves);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::generate::Generator;

    proptest! {
        #![proptest_config(crate::support::testing::seeded(500))]

        #[test]
        fn the_quick_answer_is_that_of_the_check(
            maker in prop::sample::select(names::all::<Algorithm>().collect::<Vec<_>>()),
            (width, height, seed, openings) in (1..8usize, 1..8usize, any::<u64>(), any::<bool>()),
        ) {
            let generator = Generator::new(maker, Size::new(width, height)).openings(openings);
            let maze = generator.generate(seed).unwrap();
            for algorithm in SIGNED {
                prop_assert_eq!(holds(algorithm, &maze), check(algorithm, &maze).is_ok());
            }
        }
    }
}
