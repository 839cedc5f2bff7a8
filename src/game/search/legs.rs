//! A play cut into its parts between one change and the next.

use super::Search;
use crate::platforms::{Action, Deed, Ends, Movement, Place};
use crate::tiles::TileMap;

/// A way over terrain that stays as it is, with moves that stay as they are.
pub(in crate::game) struct Leg {
    pub map: TileMap,
    pub movement: Movement,
    pub ends: Ends,
}

impl Search<'_> {
    /// For a winning play through a game of one map.
    pub fn legs(&self, play: &[Action]) -> Vec<Leg> {
        let rules = &self.states.moves.rules;
        let quest = &self.quest;
        let stage = &quest.stages[0];
        let changing = &rules.changing()[0];
        let leg = |held, start: Place, goals: &[usize]| {
            let setup = rules.setup(0, changing, held);
            Leg {
                map: stage
                    .map
                    .with_only(setup.present.iter().filter_map(|&id| quest.features[id].prop)),
                movement: stage.movement.with_abilities(&setup.abilities),
                ends: Ends {
                    starts: vec![start],
                    goals: goals.iter().map(|&id| quest.features[id].tiles.clone()).collect(),
                    floors: stage.winning_floors.clone(),
                    guesses: Vec::new(),
                },
            }
        };
        let first = stage.starts.iter().find(|start| start.tile == play[0].site.tile);
        let mut starts = Vec::from_iter(first.copied());
        let mut helds = vec![rules.nothing()];
        let things = play.iter().filter(|action| matches!(action.deed, Deed::Take | Deed::Open));
        let things: Vec<_> = things
            .filter_map(|action| {
                (0..quest.features.len()).find(|&id| quest.action_at(id) == *action)
            })
            .collect();
        for (nth, &id) in things.iter().enumerate() {
            helds.push(rules.after(&helds[nth], &[id], 0));
            starts.push(Place::at(quest.features[id].site.tile));
        }
        // A lock is out of the way of the move that goes into it.
        let to_things = things.iter().enumerate().map(|(nth, &id)| {
            leg(&helds[nth + usize::from(quest.features[id].is_lock())], starts[nth], &[id])
        });
        let held = &helds[things.len()];
        let goals: Vec<_> = quest.goals().filter(|&id| rules.is_there(id, held)).collect();
        let at_once = if quest.options.needs_every_goal { 1 } else { goals.len().max(1) };
        let to_floors = goals.is_empty().then_some(&[][..]);
        let to_goals = goals
            .chunks(at_once)
            .chain(to_floors)
            .map(|goals| leg(held, starts[things.len()], goals));
        to_things.chain(to_goals).collect()
    }
}
