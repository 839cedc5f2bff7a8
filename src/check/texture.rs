//! Whether a batch looks like the work of the algorithm that is claimed.

use super::coin::Coin;
use super::{Answer, Conclusion, Demands, Detail, Finding, Verdict};
use crate::analyze::identify::are_twins;
use crate::analyze::{Batch, Likeness};
use crate::generate::{Algorithm, Pick};
use crate::support::text::listed;

#[derive(Debug)]
pub(super) struct TextureTest {
    /// Any of them will do.
    claimed: Vec<Algorithm>,
    pick: Option<Pick>,
    identifies: bool,
    batch: Batch,
    coin: Option<Coin>,
}

impl TextureTest {
    pub fn new(demands: &Demands) -> Self {
        Self {
            claimed: demands.algorithms.clone(),
            pick: demands.pick,
            identifies: demands.identify,
            batch: Batch::default(),
            coin: if let [only] = demands.algorithms[..] { Coin::of(only) } else { None },
        }
    }

    /// The maze is perfect.
    pub fn add(&mut self, verdict: &Verdict) {
        self.batch.add_perfect(&verdict.maze);
        if let Some(coin) = &mut self.coin
            && verdict.has_passed("algorithm")
        {
            coin.add(&verdict.maze);
        }
    }

    pub fn conclude(&self, detail: Detail, conclusion: &mut Conclusion) {
        if self.batch.is_empty() {
            return;
        }
        let detail = if self.identifies { Detail::Ranking } else { detail };
        let is_quick = detail == Detail::Answer && self.batch.is_ample();
        let fitting =
            if is_quick || self.claimed.len() > 1 { self.first_that_fits() } else { None };
        if let Some(claimed) = fitting
            && is_quick
        {
            return conclusion.findings.push(fits(claimed, None));
        }
        let claimed = fitting.or(self.claimed.first().copied());
        conclusion.ranking = self.batch.rank(claimed, self.pick, detail != Detail::Ranking);
        conclusion.findings.extend(claimed.map(|own| self.finding(own, &conclusion.ranking)));
    }

    fn first_that_fits(&self) -> Option<Algorithm> {
        let fits = |&claimed: &_| self.batch.test(claimed, self.pick).is_some_and(|own| own.fits);
        self.claimed.iter().copied().find(fits)
    }

    fn finding(&self, claimed: Algorithm, ranking: &[Likeness]) -> Finding {
        let others = || ranking.iter().filter(|other| other.algorithm != claimed);
        let fitting = |is_twin: bool| {
            let all = others().filter(|other| other.fits).map(|other| other.algorithm);
            let some: Vec<_> = all.filter(|&other| are_twins(claimed, other) == is_twin).collect();
            (!some.is_empty()).then(|| listed(some, ", ", usize::MAX))
        };
        let own = ranking.iter().find(|likeness| likeness.algorithm == claimed);
        if let Some(objection) = own.and_then(|own| own.objection.as_ref()) {
            if let Some(bias) = self.coin.as_ref().and_then(Coin::bias) {
                return Finding::new("algorithm", Answer::No, bias);
            }
            let nearest = others().next().map_or(claimed, |other| other.algorithm);
            let instead = fitting(false).or_else(|| fitting(true)).unwrap_or_else(|| {
                format!("no algorithm of the book; the nearest other is {nearest}")
            });
            let message =
                format!("the texture is not {claimed}'s ({objection}); it looks like {instead}");
            return Finding::new("algorithm", Answer::No, message);
        }
        let mut rivals = self.batch.rivals(ranking, claimed);
        rivals.retain(|&rival| !self.claimed.iter().any(|&own| are_twins(own, rival)));
        if rivals.is_empty() {
            return fits(claimed, fitting(true));
        }
        let message = format!(
            "the input is too little to tell {claimed} from {}; give more: 100 mazes of 20x20 are enough",
            listed(rivals, ", ", 3)
        );
        Finding::new("algorithm", Answer::Unsure, message)
    }
}

fn fits(claimed: Algorithm, twins: Option<String>) -> Finding {
    let twins = twins.map(|twins| format!("; it cannot be told apart from {twins}"));
    let message = format!(
        "the texture fits {claimed} (false alarms under 0.1%){}",
        twins.unwrap_or_default()
    );
    Finding::new("algorithm", Answer::Yes, message)
}
