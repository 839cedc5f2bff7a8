//! The ways in which right programs differ from ours. The texture check allows for each.

use super::division::Cut;
use super::eller::Descent;
use super::{Algorithm, Generator};

/// Where a growing algorithm begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Start {
    #[default]
    Random,
    Corner,
    Middle,
}

/// The default is what `maze-gen` does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Variant {
    pub start: Start,
    /// Works by columns where ours works by rows.
    pub is_transposed: bool,
    pub descent: Descent,
    pub cut: Cut,
    pub hunts_at_random: bool,
    pub picks_walls: bool,
}

impl Generator {
    /// The other algorithm that this variant is in all but name. Its mazes are no credit to its own.
    #[cfg(feature = "statistics")]
    pub(crate) fn imitated(&self) -> Option<Algorithm> {
        (self.variant.descent == Descent::Single).then_some(Algorithm::Sidewinder)
    }

    /// This generator, followed by the common variants of its algorithm.
    #[cfg_attr(
        not(feature = "statistics"),
        expect(dead_code, reason = "only the test of a batch makes variants")
    )]
    pub(crate) fn with_variants(&self) -> Vec<Self> {
        let ours = Variant::default();
        let starts = |variant| {
            [Start::Random, Start::Corner, Start::Middle].map(|start| Variant { start, ..variant })
        };
        let either_way =
            |variant| [false, true].map(|is_transposed| Variant { is_transposed, ..variant });
        let variants: Vec<Variant> = match self.algorithm {
            Algorithm::BinaryTree
            | Algorithm::AldousBroder
            | Algorithm::Wilson
            | Algorithm::Kruskal => {
                vec![ours]
            }
            Algorithm::Sidewinder => either_way(ours).into(),
            Algorithm::Backtracker
            | Algorithm::Houston
            | Algorithm::SimplePrim
            | Algorithm::TruePrim
            | Algorithm::GrowingTree => starts(ours).into(),
            Algorithm::Prim => {
                [ours, Variant { picks_walls: true, ..ours }].into_iter().flat_map(starts).collect()
            }
            Algorithm::HuntAndKill => {
                let scans = [ours, Variant { start: Start::Corner, ..ours }]
                    .into_iter()
                    .flat_map(either_way);
                scans.chain([Variant { hunts_at_random: true, ..ours }]).collect()
            }
            Algorithm::Eller => [
                Descent::Third,
                Descent::Half,
                Descent::AnyCount,
                Descent::ForcedIfNone,
                Descent::Single,
            ]
            .into_iter()
            .flat_map(|descent| either_way(Variant { descent, ..ours }))
            .collect(),
            Algorithm::Division => {
                let others = [Cut::LongerSideOrCoin, Cut::Coin, Cut::Weighted]
                    .map(|cut| Variant { cut, ..ours });
                either_way(ours).into_iter().chain(others).collect()
            }
        };
        variants.into_iter().map(|variant| Self { variant, ..self.clone() }).collect()
    }
}

#[cfg(feature = "statistics")]
impl super::Pick {
    /// The rules and mixes that a growing tree is allowed when nobody says which it uses.
    pub(crate) const COMMON: [Self; 8] = [
        Self::mix(1, 0, 1),
        Self::NEWEST,
        Self::RANDOM,
        Self::OLDEST,
        Self::mix(3, 0, 1),
        Self::mix(1, 0, 3),
        Self::mix(1, 1, 0),
        Self::mix(0, 1, 1),
    ];
}
