//! What the names in a level suggest.

use super::thing::{Role, Thing};

/// Words that say what a name is of, the more telling first: a `StartFlag` is a start.
const ENDS: [(&str, Role); 7] = [
    ("exit", Role::Goal),
    ("goal", Role::Goal),
    ("finish", Role::Goal),
    ("spawn", Role::Start),
    ("start", Role::Start),
    ("flag", Role::Goal),
    ("player", Role::Start),
];

/// Words that may stand beside those. Any other, as in `EnemySpawn`, leaves a name in doubt.
const FILLERS: &str = "position pos point location marker area zone trigger door portal pole line \
    level stage map main the one entity object obj end spot ing";

/// Names that are terrain as they stand, in the singular.
const TERRAIN: [(Role, &str); 4] = [
    (Role::Hazard, "spike lava hazard deathzone killzone"),
    (Role::Ladder, "ladder"),
    (Role::OneWay, "oneway onewayplatform"),
    (Role::Solid, "wall solid"),
];

const BACKDROPS: &str =
    "background backdrop backlayer frontlayer foreground decor shadow parallax scenery sky bg";

/// A shorter stem counts only where a word begins, or a `skill` would kill.
const LEAST_INNER_STEM: usize = 5;
/// Words that only begin with a stem.
const FALSE_FRIENDS: [&str; 4] = ["rocket", "wallet", "wallpaper", "sawmill"];

const HINTS: [(Role, &str); 7] = [
    (Role::Goal, "levelcomplete levelend endlevel endoflevel nextlevel"),
    (Role::Hazard, "spike lava hazard death deadly kill acid danger damage poison saw trap"),
    (Role::Ladder, "ladder climb vine rope"),
    (Role::OneWay, "oneway jumpthr jumpthrough passthr semisolid dropthr"),
    (Role::Open, "nocollis noncollid water enem moving"),
    (Role::Solid, "colli solid wall ground terrain block floor geometry dirt stone rock platform"),
    (Role::Item, "coin gem diamond key pickup chest item collect fruit cherry heart treasure"),
];

pub(super) fn letters_of(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The start or the goal that a name plainly is, such as `Player Spawn Point` or `exit_2`.
pub(crate) fn plain_end(name: &str) -> Option<Role> {
    let letters = letters_of(name);
    let mut rank = None;
    let mut rest = letters.as_str();
    while !rest.is_empty() {
        let end = ENDS.iter().position(|(word, _)| rest.starts_with(word));
        let word = end.map(|end| ENDS[end].0).or_else(|| {
            FILLERS.split(' ').filter(|word| rest.starts_with(word)).max_by_key(|word| word.len())
        })?;
        rank = rank.into_iter().chain(end).min();
        rest = &rest[word.len()..];
    }
    rank.map(|rank| ENDS[rank].1)
}

/// The start or the goal that an object plainly is, by its name or its class.
pub(crate) fn plain_end_of(thing: &Thing) -> Option<Role> {
    let is_other = |name| is_creature(name) || is_a_checkpoint(name);
    let end = thing.names().find_map(plain_end)?;
    if thing.names().any(is_other) { None } else { Some(end) }
}

/// The terrain that a name plainly is, such as `Spikes` or `wall_2`.
pub(crate) fn plain_terrain(name: &str) -> Option<Role> {
    let letters = letters_of(name);
    let singular = letters.strip_suffix('s').unwrap_or(&letters);
    let mut roles = TERRAIN.iter().map(|&(role, _)| role);
    roles.find(|&role| plain_names_of(role).any(|word| word == singular))
}

pub(super) fn plain_names_of(role: Role) -> impl Iterator<Item = &'static str> {
    TERRAIN.iter().filter(move |own| own.0 == role).flat_map(|(_, words)| words.split(' '))
}

/// Whether no word of a goal's names but `flag` says that it is one.
pub(crate) fn is_only_a_flag(goal: &Thing) -> bool {
    goal.names().filter(|name| plain_end(name).is_some()).all(|name| {
        let rest = letters_of(name).replace("flag", "");
        plain_end(&rest) != Some(Role::Goal) && !rest.contains("end")
    })
}

/// Whether a character is open without a rule that says so.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | ' ')
}

pub(crate) fn is_creature(name: &str) -> bool {
    ["enem", "monster", "mob", "npc", "boss"].iter().any(|word| letters_of(name).contains(word))
}

pub(crate) fn is_a_checkpoint(name: &str) -> bool {
    letters_of(name).contains("checkpoint")
}

/// For an area of a scene, or what it calls. Such words say too little of a tile or a sprite.
pub(crate) fn may_hurt(name: &str) -> bool {
    hint(name) == Some(Role::Hazard)
        || has_stem(name, "laser fire flame pit void deadzone fallzone outofbounds hurt hitbox die")
}

/// Whether something that moves is likely there to be ridden.
pub(crate) fn is_a_lift(name: &str) -> bool {
    has_stem(name, "platform lift elevator")
}

/// Whether a name says that a thing is a creature or an item.
pub(crate) fn is_no_terrain(name: &str) -> bool {
    is_creature(name) || hint(name) == Some(Role::Item)
}

/// What a name may well mean. Art is `Open`.
pub(crate) fn hint(name: &str) -> Option<Role> {
    let has = |stems| has_stem(name, stems);
    let is_art = |role| role == Role::Open && has(BACKDROPS);
    HINTS.iter().find(|&&(role, stems)| has(stems) || is_art(role)).map(|&(role, _)| role)
}

/// A part in opening the way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Key,
    Lever,
    Lock,
    Door,
}

/// The part that a name may well be of. A `KeyDoor` is a door, and a `DoorKey` is a key.
pub(crate) fn quest_part(name: &str) -> Option<Part> {
    let parts = [
        ("key", Part::Key),
        ("lever", Part::Lever),
        ("switch", Part::Lever),
        ("lock", Part::Lock),
        ("gate", Part::Lock),
        ("door", Part::Door),
    ];
    let letters = letters_of(name);
    let found = parts.into_iter().filter(|(stem, _)| has_stem(name, stem));
    found.max_by_key(|(stem, _)| letters.rfind(stem)).map(|(_, part)| part)
}

/// Whether the name of a layer says that it is only art.
pub(crate) fn is_backdrop(layer: &str) -> bool {
    hint(layer) == Some(Role::Open) && has_stem(layer, BACKDROPS)
}

pub(super) fn has_stem(name: &str, stems: &str) -> bool {
    let mut letters = String::new();
    let mut word_starts = Vec::new();
    let mut before = ' ';
    for own in name.chars() {
        if own.is_alphabetic() {
            if !before.is_alphabetic() || own.is_uppercase() {
                word_starts.push(letters.len());
            }
            letters.extend(own.to_lowercase());
        }
        before = own;
    }
    stems.split(' ').any(|stem| {
        letters.match_indices(stem).any(|(at, _)| {
            let is_false = FALSE_FRIENDS.iter().any(|word| letters[at..].starts_with(word));
            !is_false && (stem.len() >= LEAST_INNER_STEM || word_starts.contains(&at))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_name_is_an_end() {
        for name in
            ["player", "mainPlayer", "Player Spawn Point", "PLAYER_1", "StartFlag", "startingpos"]
        {
            assert_eq!(plain_end(name), Some(Role::Start), "{name}");
        }
        for name in ["Exit", "exit_door 2", "PlayerExit", "flagpole", "FinishLine", "level goal"] {
            assert_eq!(plain_end(name), Some(Role::Goal), "{name}");
        }
        for name in
            ["", "door", "EnemySpawn", "ExitSign", "Player Death Zones", "restart", "Spawner"]
        {
            assert_eq!(plain_end(name), None, "{name}");
        }
    }
}
