//! Findings and plays as JSON.

use serde::Serialize;

use super::Teller;
use crate::platforms::{Action, Finding, Obstacle};

#[derive(Serialize)]
pub(in crate::cli) struct FindingJson<'a> {
    kind: &'static str,
    x: f64,
    y: f64,
    file: &'a str,
    /// `failure` or `accepted`.
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    platform: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<[f64; 2]>,
    /// The kinds that a lock waits for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<&'a str>,
    /// The play that gets stuck.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    play: Vec<ActionJson<'a>>,
    message: String,
}

#[derive(Serialize)]
pub(in crate::cli) struct ActionJson<'a> {
    action: &'static str,
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    x: f64,
    y: f64,
    /// The level that an exit leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
}

impl<'a> Teller<'a> {
    pub fn finding_json(
        &self,
        finding: &'a Finding,
        file: &'a str,
        is_accepted: bool,
    ) -> FindingJson<'a> {
        let units = self.here.units;
        let [x, y] = units.tile(finding.place());
        let obstacle = if let Finding::Blocked(_, blockage) = finding {
            Some(&blockage.obstacle)
        } else {
            None
        };
        let wants = obstacle.map(Obstacle::wants).unwrap_or_default();
        let closest = match obstacle {
            Some(&Obstacle::Gap { site, closest, .. }) => {
                closest.map(|feet| self.locate(site).units.point(feet))
            }
            _ => finding.miss().map(|miss| units.point(miss.closest)),
        };
        let miss = if self.has_several_starts { finding.miss() } else { None };
        FindingJson {
            kind: finding.kind(),
            x,
            y,
            file,
            status: if is_accepted { "accepted" } else { "failure" },
            level: self.here.level,
            line: None,
            item: finding.item(),
            platform: finding.platform(),
            start: miss.map(|miss| units.point(miss.start)),
            closest,
            needs: wants.iter().map(|want| want.kind.as_str()).collect(),
            play: if let Finding::Trap(_, trap) = finding {
                self.play_json(&trap.play)
            } else {
                Vec::new()
            },
            message: self.sentence(finding),
        }
    }

    pub fn play_json(&self, play: &'a [Action]) -> Vec<ActionJson<'a>> {
        let of_action = |Action { deed, name, site, to }: &'a Action| {
            let there = self.locate(*site);
            let [x, y] = there.units.tile(site.tile);
            let to = to.and_then(|site| self.locate(site).level);
            ActionJson { action: deed.name(), name: name.as_deref(), level: there.level, x, y, to }
        };
        play.iter().map(of_action).collect()
    }
}
