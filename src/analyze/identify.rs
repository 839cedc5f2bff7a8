//! Which algorithms a batch of perfect mazes could have come from.
//!
//! The batch is compared with mazes of the same sizes from our own generator and from each of its
//! common variants. An algorithm fits if its signature holds, and some variant has the batch's
//! texture and could well have obeyed every other signature that the whole batch obeys.

use std::collections::BTreeMap;

use super::signatures::{self, SIGNED};
use super::texture::{self, DEAD_ENDS, Difference, LONGEST_PATH, Pair, Texture};
use super::{Claim, Evidence};
use crate::generate::{Algorithm, Generator, Pick};
use crate::maze::{Mask, Maze, Size};
use crate::support::names;

/// Seven features with two tails each make 0.028%, which leaves room under the promised 0.1% for
/// what the approximations miss.
const TAIL: f64 = 2e-5;
/// Drawing more of our own mazes stops early only for a difference that is beyond all doubt.
const EARLY_TAIL: f64 = 1e-8;
const FEWEST_SAMPLES: usize = 8;
/// Cells that are generated for one variant, unless the fewest samples take more.
const BUDGET: usize = 2_000_000;

/// Far from the seeds that people pick, so that a maze is not compared with itself.
const FIRST_SEED: u64 = 0x6d61_7a65_6b69_7400;
/// Large mazes are first compared with mazes of this side, to rule out what is plainly different.
const SCREEN_SIDE: usize = 100;
const SCREEN_GAP: f64 = 0.02;
/// A brief test of a maze of three times this side goes on to these. The gap is twice what the full
/// test allows such a maze.
const FINE_SCREEN_SIDE: usize = 300;
const FINE_SCREEN_GAP: f64 = 0.008;

/// The chance below which another algorithm's signature is no accident. Four of them make 0.04%.
const ACCIDENT: f64 = 1e-4;
/// A larger maze obeys a signature by accident less often, so mazes of this side bound the chance.
const ACCIDENT_SIDE: usize = 16;

/// So many cells, in mazes with sides of at least this, tell each algorithm from all but its twins.
pub(crate) const AMPLE_CELLS: usize = 40_000;
const AMPLE_SIDE: usize = 10;
/// A signature decides against an algorithm whose mazes would all obey it less often than this.
const DECIDING_CHANCE: f64 = 0.125;
const DECIDING_SAMPLES: usize = 400;

/// How a variant is put to the test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Test {
    /// Of the algorithm that is claimed.
    Full,
    /// Small mazes may show that the shares of its cells are far off.
    Screened,
    /// Or that its longest path is, or larger mazes that it is a little off. That says less of how far.
    Brief,
}

/// How well one algorithm explains the batch.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Likeness {
    /// Which algorithm.
    pub algorithm: Algorithm,
    /// Whether it could have made the mazes.
    pub fits: bool,
    /// How far their shares of dead ends, crossroads and the like are from its nearest variant's.
    pub distance: f64,
    /// Why it does not fit.
    pub objection: Option<String>,
}

#[derive(Debug)]
struct Group {
    mask: Option<Mask>,
    cells: usize,
    texture: Texture,
}

/// Perfect square mazes from one generator, to find out which algorithm that is.
///
/// ```
/// use mazekit::analyze::Batch;
/// use mazekit::generate::{Algorithm, Generator};
/// use mazekit::maze::Size;
///
/// let (generator, mut batch) = (Generator::new(Algorithm::Prim, Size::new(12, 12)), Batch::default());
/// for seed in 0..30 {
///     batch.add(&generator.generate(seed)?)?;
/// }
/// assert!(!batch.test(Algorithm::Kruskal, None).expect("some mazes").fits);
/// assert_eq!(batch.identify()[0].algorithm, Algorithm::Prim);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch {
    groups: BTreeMap<Size, Vec<Group>>,
    /// The algorithms whose signature some maze has broken.
    broken: Vec<Algorithm>,
    /// Some maze is no sidewinder with its runs along the rows.
    breaks_rows: bool,
}

impl Batch {
    /// Takes the measures of a maze. The maze itself is not kept.
    ///
    /// # Errors
    /// If it is not square, or not perfect. It is then left out.
    pub fn add(&mut self, maze: &Maze) -> Result<(), Evidence> {
        signatures::check_square(maze)?;
        Claim::Perfect.check(maze).map(|()| self.add_perfect(maze))
    }

    pub(crate) fn add_perfect(&mut self, maze: &Maze) {
        let cells = maze.cells().count();
        if cells == 0 {
            return;
        }
        let is_masked = cells < maze.size().area();
        let mask = is_masked.then(|| Mask::from_fn(maze.size(), |cell| maze.includes(cell)));
        let groups = self.groups.entry(maze.size()).or_default();
        if groups.last().is_none_or(|group| group.mask != mask) {
            groups.push(Group { mask, cells, texture: Texture::default() });
        }
        if let Some(group) = groups.last_mut() {
            group.texture.add(maze);
        }
        self.breaks_rows = self.breaks_rows || !signatures::is_a_sidewinder_by_rows(maze);
        for algorithm in SIGNED {
            if !self.broken.contains(&algorithm) && !signatures::holds(algorithm, maze) {
                self.broken.push(algorithm);
            }
        }
    }

    /// Whether no maze with a cell has been added.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    fn all_groups(&self) -> impl Iterator<Item = (Size, &Group)> {
        self.groups.iter().flat_map(|(&size, groups)| groups.iter().map(move |group| (size, group)))
    }

    /// Whether an algorithm could have made the mazes; `None` if there are none. It wrongly says no
    /// less than once in a thousand times, but few mazes fit many algorithms.
    /// `pick` is for growing tree: without it, any common one will do.
    pub fn test(&self, claimed: Algorithm, pick: Option<Pick>) -> Option<Likeness> {
        let likeness =
            (!self.is_empty()).then(|| self.likeness(model_of(claimed), Test::Full, pick))?;
        Some(Likeness { algorithm: claimed, ..likeness })
    }

    /// The other algorithms that the mazes are too few or too small to rule out. While there are
    /// any, it says little that the `claimed` one fits. A hundred mazes of 20x20 leave none.
    pub(crate) fn rivals(&self, ranking: &[Likeness], claimed: Algorithm) -> Vec<Algorithm> {
        let fitting = ranking.iter().filter(|own| own.fits).map(|own| own.algorithm);
        let is_rival = |&other: &Algorithm| {
            !are_twins(claimed, other)
                && !self.is_ample()
                && !self.signature_decides(claimed, other)
        };
        fitting.filter(is_rival).collect()
    }

    pub(crate) fn is_ample(&self) -> bool {
        let large = self.all_groups().filter(|(size, _)| size.width.min(size.height) >= AMPLE_SIDE);
        large.map(|(_, group)| group.cells * group.texture.count).sum::<usize>() >= AMPLE_CELLS
    }

    /// Whether another algorithm would hardly make so many mazes that obey the owner's signature.
    fn signature_decides(&self, owner: Algorithm, other: Algorithm) -> bool {
        let Some((size, given)) = self.accident_grid().filter(|_| SIGNED.contains(&owner)) else {
            return false;
        };
        let generator = Generator::new(model_of(other), size);
        let mazes = (0..DECIDING_SAMPLES)
            .filter_map(|seed| generator.generate(FIRST_SEED + seed as u64).ok());
        // Runs along the rows are what a sidewinder nearly always has, and an accident half the time.
        let obeys = |maze: &Maze| match owner {
            Algorithm::Sidewinder if !self.breaks_rows => signatures::is_a_sidewinder_by_rows(maze),
            _ => signatures::holds(owner, maze),
        };
        let obeying = mazes.filter(obeys).count();
        libm::pow(obeying as f64 / DECIDING_SAMPLES as f64, given as f64) < DECIDING_CHANCE
    }

    /// A grid on which to count accidents, and how many of the mazes are whole and as large.
    fn accident_grid(&self) -> Option<(Size, usize)> {
        let whole = || self.all_groups().filter(|(_, group)| group.mask.is_none());
        let (largest, _) = whole().max_by_key(|(_, group)| group.cells)?;
        let size = Size::new(largest.width.min(ACCIDENT_SIDE), largest.height.min(ACCIDENT_SIDE));
        let as_large =
            whole().filter(|(own, _)| own.width >= size.width && own.height >= size.height);
        Some((size, as_large.map(|(_, group)| group.texture.count).sum()))
    }

    /// The algorithms, the likeliest first; none if there are no mazes.
    pub fn identify(&self) -> Vec<Likeness> {
        if self.is_empty() { Vec::new() } else { self.rank(None, None, false) }
    }

    /// The algorithms, the likeliest first. A `claimed` one is always given the full test.
    ///
    /// Houston's texture is so near to Wilson's that it is ranked only when it is claimed.
    /// If the ranking `is_brief` and the claim fits, nothing is exact of the algorithms that do not.
    pub(crate) fn rank(
        &self,
        claimed: Option<Algorithm>,
        pick: Option<Pick>,
        is_brief: bool,
    ) -> Vec<Likeness> {
        let mut known =
            Vec::from_iter(claimed.map(|own| self.likeness(model_of(own), Test::Full, pick)));
        let test =
            if is_brief && known.iter().any(|own| own.fits) { Test::Brief } else { Test::Screened };
        let mut likeness = |algorithm| {
            let model = model_of(algorithm);
            let found = known.iter().find(|own| own.algorithm == model).cloned();
            let found = found.unwrap_or_else(|| self.likeness(model, test, pick));
            known.push(found.clone());
            Likeness { algorithm, ..found }
        };
        let ranked = names::all::<Algorithm>()
            .filter(|&own| own != Algorithm::Houston || claimed == Some(own));
        let mut ranking: Vec<_> = ranked.map(&mut likeness).collect();
        // A signature that holds says more than a texture; growing tree, which can imitate others, least.
        let class = |likeness: &Likeness| match likeness.algorithm {
            _ if !likeness.fits => 3,
            Algorithm::GrowingTree => 2,
            algorithm => u8::from(!SIGNED.contains(&algorithm)),
        };
        ranking.sort_by(|a, b| class(a).cmp(&class(b)).then(a.distance.total_cmp(&b.distance)));
        ranking
    }

    fn likeness(&self, algorithm: Algorithm, test: Test, pick: Option<Pick>) -> Likeness {
        let is_claimed = test == Test::Full;
        let picks = match (algorithm, pick) {
            (Algorithm::GrowingTree, None) => Pick::COMMON.to_vec(),
            _ => vec![pick.unwrap_or_default()],
        };
        let variants = picks
            .into_iter()
            .flat_map(|pick| Generator::new(algorithm, Size::new(1, 1)).pick(pick).with_variants());
        let is_broken = self.broken.contains(&algorithm);
        let (mut nearest, mut foreign): (Option<Difference>, _) = (None, None);
        for variant in variants {
            let Some(difference) = self.screen(&variant, test).or_else(|| self.compare(&variant))
            else {
                break;
            };
            let mut fits = difference.excess <= 1.0;
            if fits && !is_broken {
                foreign =
                    variant.imitated().or_else(|| self.foreign_signature(&variant, is_claimed));
                fits = foreign.is_none();
            }
            nearest = nearest
                .filter(|nearest| !fits && nearest.distance <= difference.distance)
                .or(Some(difference));
            if fits || is_broken {
                break;
            }
        }
        let objection = match nearest {
            None => Some("it cannot honour a mask".into()),
            Some(_) if is_broken => Some("its signature does not hold".into()),
            Some(_) if foreign.is_some() => foreign.map(|owner| {
                let sign = if self.broken.contains(&owner) {
                    "the texture is that"
                } else {
                    "every maze obeys the signature"
                };
                format!("{sign} of {owner}, unlike its own")
            }),
            Some(Difference { feature, excess, given, ours, .. }) => (excess > 1.0).then(|| {
                let ((name, given), (_, ours)) =
                    (texture::describe(feature, given), texture::describe(feature, ours));
                format!("{name}: {given}, where it gives {ours}")
            }),
        };
        Likeness {
            algorithm,
            fits: objection.is_none(),
            distance: nearest.map_or(1.0, |nearest| nearest.distance),
            objection,
        }
    }

    /// An algorithm whose signature all the mazes obey, as a variant's own would hardly do.
    ///
    /// This is Fisher's exact test: if theirs and ours were alike, the ones that obey would be
    /// spread over both at random. One or two mazes take so many of ours that only a claim gets it.
    fn foreign_signature(&self, variant: &Generator, is_claimed: bool) -> Option<Algorithm> {
        let (size, given) = self.accident_grid()?;
        let ours = match given {
            1 | 2 if !is_claimed => return None,
            1 => 10_000,
            2 => 2000,
            _ => 400,
        };
        let chance = |obeying: usize| {
            (1..=given).map(|nth| (obeying + nth) as f64 / (ours + nth) as f64).product::<f64>()
        };
        let generator = variant.resized(size);
        SIGNED.into_iter().filter(|owner| !self.broken.contains(owner)).find(|&owner| {
            let mazes =
                (0..ours).filter_map(|seed| generator.generate(FIRST_SEED + seed as u64).ok());
            let obeying = mazes.filter(|maze| signatures::holds(owner, maze));
            obeying.zip(1..).all(|(_, count)| chance(count) < ACCIDENT)
        })
    }

    /// The difference from a variant, if small mazes of it show that it is far off.
    fn screen(&self, variant: &Generator, test: Test) -> Option<Difference> {
        let (size, group) = self.all_groups().max_by_key(|(_, group)| group.cells)?;
        let small = Size::new(size.width.min(SCREEN_SIDE), size.height.min(SCREEN_SIDE));
        let is_large = size.area() >= (4 * small.area()).max(SCREEN_SIDE * SCREEN_SIDE);
        if test == Test::Full || group.mask.is_some() || !is_large {
            return None;
        }
        let pair =
            Pair { given: &group.texture, ours: screening(variant, small)?, cells: small.area() };
        let (given, ours) = (pair.given.mean(DEAD_ENDS), pair.ours.mean(DEAD_ENDS));
        // A longest path grows at least as the sides do, and at most as the area does.
        let growth = (pair.given.mean(LONGEST_PATH) / pair.ours.mean(LONGEST_PATH)).powi(4);
        let least = (size.width / small.width).min(size.height / small.height) as f64;
        let is_path_off =
            !(least / 2.0..2.0 * size.area() as f64 / small.area() as f64).contains(&growth);
        let is_a_little_off = || {
            let is_huge = size.width.min(size.height) >= 3 * FINE_SCREEN_SIDE;
            let ours =
                is_huge.then(|| screening(variant, Size::new(FINE_SCREEN_SIDE, FINE_SCREEN_SIDE)));
            ours.flatten().is_some_and(|ours| {
                (given - ours.mean(DEAD_ENDS)).abs()
                    > FINE_SCREEN_GAP.max(10.0 * ours.deviation(DEAD_ENDS))
            })
        };
        let difference = Difference {
            feature: DEAD_ENDS,
            excess: f64::INFINITY,
            given,
            ours,
            ..texture::compare(&[pair], TAIL)
        };
        let is_far_off =
            (given - ours).abs() > SCREEN_GAP || difference.distance > 3.0 * SCREEN_GAP;
        let is_brief = test == Test::Brief && self.all_groups().count() == 1;
        (is_far_off || is_brief && (is_path_off || is_a_little_off())).then_some(difference)
    }

    /// `None` if the variant cannot make such mazes.
    fn compare(&self, variant: &Generator) -> Option<Difference> {
        let groups: Vec<_> = self.all_groups().collect();
        let mut pairs: Vec<_> = groups
            .iter()
            .map(|(_, group)| Pair {
                given: &group.texture,
                ours: Texture::default(),
                cells: group.cells,
            })
            .collect();
        let mut samples = FEWEST_SAMPLES;
        loop {
            let mut is_complete = true;
            for (&(size, group), pair) in groups.iter().zip(&mut pairs) {
                // Ten of ours for each of theirs make the error of our own mean small.
                let affordable = BUDGET / groups.len() / size.area().max(100);
                let wanted =
                    (10 * group.texture.count).max(400).min(affordable).max(FEWEST_SAMPLES);
                let generator = variant.resized(size);
                let generator = match &group.mask {
                    Some(mask) => generator.mask(mask.clone()),
                    None => generator,
                };
                sample(&generator, &mut pair.ours, wanted.min(samples))?;
                is_complete &= samples >= wanted;
            }
            let difference = texture::compare(&pairs, if is_complete { TAIL } else { EARLY_TAIL });
            if is_complete || difference.excess > 1.0 {
                return Some(difference);
            }
            samples *= 4;
        }
    }
}

/// Wilson's makes the same mazes as Aldous-Broder, sooner.
fn model_of(algorithm: Algorithm) -> Algorithm {
    if algorithm == Algorithm::AldousBroder { Algorithm::Wilson } else { algorithm }
}

fn screening(variant: &Generator, size: Size) -> Option<Texture> {
    let mut texture = Texture::default();
    sample(&variant.resized(size), &mut texture, FEWEST_SAMPLES).map(|()| texture)
}

/// Adds our own mazes to a texture until it has `count`.
fn sample(generator: &Generator, texture: &mut Texture, count: usize) -> Option<()> {
    for seed in texture.count..count {
        texture.add(&generator.generate_masked(FIRST_SEED + seed as u64).ok()?);
    }
    Some(())
}

/// Whether no batch of a usual size could tell two algorithms apart.
pub(crate) fn are_twins(a: Algorithm, b: Algorithm) -> bool {
    use Algorithm::{AldousBroder, Backtracker, GrowingTree, Houston, SimplePrim, Wilson};
    let one_way = |a, b| {
        matches!(
            (a, b),
            (Wilson | Houston, AldousBroder | Wilson) | (GrowingTree, Backtracker | SimplePrim)
        )
    };
    a == b || one_way(a, b) || one_way(b, a)
}
