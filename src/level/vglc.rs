//! The JSON legends of the Video Game Level Corpus: `{"tiles": {"X": ["solid", "ground"]}}`.

use std::collections::BTreeMap;
use std::io::Read;

use crate::input::{Problem, ReadError, Source, json};
use crate::support::text::quoted;
use crate::tiles::legend::{Genre, Meaning};
use crate::tiles::{Legend, Tile};

#[derive(serde::Deserialize)]
struct File {
    tiles: BTreeMap<String, Vec<String>>,
}

/// Reads a legend in the JSON format of the Video Game Level Corpus.
///
/// An enemy is not terrain, and otherwise `hazard` wins over `solid`.
///
/// # Errors
/// If the input is not such a legend.
pub fn read_legend(input: impl Read) -> Result<Legend, ReadError> {
    let file: File = json::parse(Source::new(input).into_text()?.rest()?)?;
    // It is the sky throughout the corpus, and some legends leave it out.
    let sky = Legend::empty().with_tiles("-", Tile::Open);
    file.tiles.iter().try_fold(sky.of_genre(Genre::Game), |legend, (character, tags)| {
        if character.chars().count() != 1 {
            return Err(Problem::new(format!(
                "the legend's key {} is not one character",
                quoted(character)
            ))
            .into());
        }
        Ok(legend.with(
            character,
            &meaning(&tags.iter().map(|tag| tag.to_lowercase()).collect::<Vec<_>>()),
        ))
    })
}

fn meaning(tags: &[String]) -> Meaning {
    const COLLECTED: [&str; 4] = ["collectable", "collectible", "pickupable", "item"];
    let has = |wanted: &[&str]| tags.iter().any(|tag| wanted.contains(&tag.as_str()));
    let terrain: [(&[&str], Tile); 5] = [
        (&["enemy"], Tile::Open),
        (&["hazard"], Tile::Hazard),
        (&["climbable", "ladder"], Tile::Ladder),
        (&["solidtop", "one-way"], Tile::OneWay),
        (&["solid"], Tile::Solid),
    ];
    if let Some(&(_, tile)) = terrain.iter().find(|(tags, _)| has(tags)) {
        Meaning::Tile(tile)
    } else if has(&COLLECTED) {
        let is_generic =
            |tag: &str| COLLECTED.contains(&tag) || matches!(tag, "passable" | "empty");
        Meaning::Item(tags.iter().find(|tag| !is_generic(tag)).map_or("item", |tag| tag).into())
    } else if has(&["spawn", "start"]) {
        Meaning::Start
    } else if has(&["goal"]) {
        Meaning::Goal
    } else {
        Meaning::Tile(Tile::Open)
    }
}
