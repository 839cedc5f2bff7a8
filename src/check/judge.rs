//! Puts one maze after another to the claims.

use super::same::check_same;
use super::{Answer, Conclusion, Demands, Finding, Outcome, Tally, Verdict, doubts, hints};
use crate::analyze::paths::walk;
use crate::analyze::{Claim, Evidence, signatures};
use crate::format::Provenance;
use crate::input::{Doubt, Format, Problem, ReadError, ReadOptions, View};
use crate::maze::Maze;

/// Other readings are tried on mazes up to this size, and on this many that fail.
const HINTED_CELLS: usize = 1 << 20;
const HINTS: usize = 20;

/// Gives the verdict on each maze.
#[derive(Debug)]
pub struct Judge {
    demands: Demands,
    claims: Vec<Claim>,
    /// How many mazes have come, and how many of them have failed.
    count: usize,
    failures: usize,
}

impl Judge {
    /// A judge that has seen no maze.
    pub fn new(demands: Demands) -> Self {
        Self { claims: demands.on_each(), demands, count: 0, failures: 0 }
    }

    /// An empty batch for its verdicts.
    pub fn tally(&self) -> Tally {
        Tally::new(&self.demands)
    }

    /// Judges a maze that was made in memory.
    ///
    /// # Errors
    /// If it has a path that cannot be walked, or leaves too little to check.
    pub fn check(&mut self, maze: Maze) -> Result<Verdict, ReadError> {
        let provenance = Provenance::new(Format::Links, None);
        let verdict = self.check_read(maze, &provenance, &ReadOptions::default())?;
        Ok(Verdict { format: None, hint: None, ..verdict })
    }

    /// Judges a maze that was read with some `options`, to which the demands
    /// [were applied](Demands::apply_to).
    ///
    /// # Errors
    /// As for [`Self::check`], or if the way in which it was written leaves a claim in doubt.
    pub fn check_read(
        &mut self,
        maze: Maze,
        provenance: &Provenance,
        options: &ReadOptions,
    ) -> Result<Verdict, ReadError> {
        self.admit(&maze, provenance)?;
        let maze = self.prepared(maze);
        let mut outcomes = self.outcomes(&maze);
        let doubt = self.weigh_passes(&maze, provenance, options.view, &mut outcomes);
        let mut verdict = Verdict { maze, format: Some(provenance.format), outcomes, hint: None };
        if !verdict.holds() {
            self.failures += 1;
            verdict.hint = self.hint(&verdict.maze, provenance.format, options);
        }
        self.count += 1;
        match doubt {
            Some(doubt) if verdict.holds() => Err(ReadError::InDoubt(doubt)),
            _ => Ok(verdict),
        }
    }

    /// Counts a map that it is not given, so that the next is held to the right one of
    /// [`Demands::same_as`].
    pub fn pass_over(&mut self) {
        self.count += 1;
    }

    /// What is wrong if [`Demands::same_as`] has several mazes, and another number has come.
    pub fn miscount(&self) -> Option<Conclusion> {
        let count = self.demands.same_as.len();
        let message = format!("same-as fails: the other file has {count} mazes");
        (count > 1 && count != self.count).then(|| Conclusion {
            mazes: self.count,
            findings: vec![Finding::new("same-as", Answer::No, message)],
            ..Conclusion::default()
        })
    }

    fn admit(&self, maze: &Maze, provenance: &Provenance) -> Result<(), ReadError> {
        let demands = &self.demands;
        if provenance.format == Format::Picture && (demands.needs_path() || demands.needs_labels())
        {
            let message = "only the walls of a picture are read; print a path or labels as text";
            return Err(ReadError::InDoubt(Doubt::new(Problem::new(message))));
        }
        if !demands.needs_path()
            && maze.notes().has_path()
            && let Err(broken) = walk(maze).finish()
        {
            return Err(Problem::new(broken.to_string()).in_cell(broken.from).into());
        }
        if demands.counts_cells() || demands.needs_labels() {
            let has_ends = demands.any(|claim| matches!(claim, Claim::Solution));
            provenance.check_walking(maze, has_ends).map_err(ReadError::InDoubt)?;
        }
        if demands.needs_texture() && !maze.is_square() {
            let shape = maze.shape();
            return Err(ReadError::Refused(Problem::new(format!(
                "--algorithm and --identify know square mazes only, and this one is {shape}"
            ))));
        }
        Ok(())
    }

    fn prepared(&self, mut maze: Maze) -> Maze {
        if self.demands.masked {
            maze.leave_out_closed_cells();
        }
        maze
    }

    fn outcomes(&self, maze: &Maze) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let mut is_perfect = None;
        for claim in &self.claims {
            let evidence: Option<Evidence> = match (claim, is_perfect) {
                (Claim::Signature(_), Some(false)) => continue,
                (Claim::Signature(own), Some(true)) => signatures::check(*own, maze).err(),
                _ => claim.check(maze).err(),
            };
            if matches!(claim, Claim::Perfect) {
                is_perfect = Some(evidence.is_none());
            }
            outcomes.push(Outcome { claim: claim.name(), evidence });
        }
        let others = &self.demands.same_as;
        if let Some(other) = others.get(self.count).or(others.last()) {
            outcomes.push(Outcome { claim: "same-as", evidence: check_same(maze, other).err() });
        }
        outcomes
    }

    /// Looks again at the claims that may hold only because the input leaves little to check.
    fn weigh_passes(
        &self,
        maze: &Maze,
        provenance: &Provenance,
        view: Option<View>,
        outcomes: &mut [Outcome],
    ) -> Option<Doubt> {
        let mut doubt = None;
        for claim in &self.claims {
            let passes = |own: &&mut Outcome| own.claim == claim.name() && own.evidence.is_none();
            let Some(outcome) = outcomes.iter_mut().find(passes) else { continue };
            match claim {
                Claim::Distances => doubt = doubt.or_else(|| doubts::of_labels(maze)),
                Claim::Perfect | Claim::Connected | Claim::Braided if view.is_none() => {
                    doubt = doubt.or_else(|| doubts::of_bare_tiles(maze));
                }
                Claim::Solution => match provenance.weigh_guessed_ends(maze) {
                    Ok(loose) => doubt = doubt.or(loose),
                    Err(fault) => outcome.evidence = Some(fault),
                },
                _ => {}
            }
        }
        doubt
    }

    fn hint(&self, maze: &Maze, format: Format, options: &ReadOptions) -> Option<String> {
        if maze.size().area() > HINTED_CELLS || self.failures > HINTS {
            return None;
        }
        let is_right =
            |other| self.outcomes(&self.prepared(other)).iter().all(|own| own.evidence.is_none());
        let joined = hints::other_shape(maze, is_right);
        // Wall bits are always valid as links.
        let is_numbers = matches!(format, Format::Links | Format::Json);
        let is_as_written =
            options.view != Some(View::Tiles) && !options.flip && !options.transpose;
        if joined.is_some() || !is_numbers || !is_as_written {
            return joined;
        }
        hints::other_numbering(maze, options.numbering.unwrap_or_default(), is_right)
    }
}
