//! What the characters of a tile map mean, since games clash.

mod built_in;
mod meaning;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub(crate) use built_in::Genre;
pub(crate) use meaning::{Crop, GameDevice, Meaning, Need, Script, Terms};

use self::built_in::{BUILT_IN, BuiltIn};
use super::{Device, Tile};

/// The default legend's items, and how they are written.
pub(crate) const ITEMS: [(char, &str); 3] =
    [('*', "pellet"), ('o', "power-pellet"), ('c', "cherry")];

/// How the default legend writes a tile.
pub(crate) fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Open => '.',
        Tile::Ladder => 'H',
        Tile::OneWay => '=',
        Tile::Hazard => '^',
        Tile::Solid => '#',
    }
}

/// A table from characters and numbers to tiles, items and marks.
///
/// ```
/// use mazekit::tiles::{Legend, Tile};
///
/// let legend = Legend::empty().with_tiles("WB", Tile::Solid).with_items("$", "gold");
/// assert_eq!(legend.tile('W'), Some(Tile::Solid));
/// assert_eq!(legend.tile('#'), None);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Legend {
    characters: BTreeMap<char, Meaning>,
    /// For grids of numbers and Tiled's ids. Where ranges overlap, the last counts.
    numbers: Vec<(RangeInclusive<i64>, Meaning)>,
    genre: Genre,
}

/// The characters that some maps use, and those of their numbers that a legend names.
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    pub characters: BTreeSet<char>,
    pub numbers: BTreeSet<i64>,
}

impl Symbols {
    /// Whether a character is among them, or the number that it is.
    pub fn has(&self, character: char) -> bool {
        self.characters.contains(&character)
            || character.to_digit(10).is_some_and(|digit| self.numbers.contains(&digit.into()))
    }
}

impl Legend {
    /// The names of the built-in legends.
    pub const NAMES: &[&str] = &{
        let mut names = [""; BUILT_IN.len()];
        let mut nth = 0;
        while nth < names.len() {
            names[nth] = BUILT_IN[nth].name;
            nth += 1;
        }
        names
    };

    /// A legend that knows no character.
    pub fn empty() -> Self {
        Self { characters: BTreeMap::new(), numbers: Vec::new(), genre: Genre::Any }
    }

    /// The built-in legend of one of the [names](Self::NAMES).
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace('-', "_");
        BUILT_IN.iter().find(|own| own.name.eq_ignore_ascii_case(&name)).map(BuiltIn::legend)
    }

    /// Makes each of `chars` a tile.
    #[must_use]
    pub fn with_tiles(self, chars: &str, tile: Tile) -> Self {
        self.with(chars, &Meaning::Tile(tile))
    }

    /// Makes each of `chars` an open tile that holds an item.
    #[must_use]
    pub fn with_items(self, chars: &str, kind: &str) -> Self {
        self.with(chars, &Meaning::Item(kind.into()))
    }

    /// Makes each of `chars` an open tile that holds a spring, a lift's track or a door.
    #[must_use]
    pub fn with_devices(self, chars: &str, device: Device) -> Self {
        self.with(chars, &Meaning::Device(device))
    }

    /// Makes each of `numbers` a tile, in a grid of numbers or among Tiled's tile ids.
    #[must_use]
    pub fn with_numbered_tiles(mut self, numbers: RangeInclusive<i64>, tile: Tile) -> Self {
        self.numbers.push((numbers, Meaning::Tile(tile)));
        self
    }

    /// Makes each of `numbers` an open tile that holds an item.
    #[must_use]
    pub fn with_numbered_items(mut self, numbers: RangeInclusive<i64>, kind: &str) -> Self {
        self.numbers.push((numbers, Meaning::Item(kind.into())));
        self
    }

    /// Makes each of `numbers` an open tile that holds a spring, a lift's track or a door.
    #[must_use]
    pub fn with_numbered_devices(mut self, numbers: RangeInclusive<i64>, device: Device) -> Self {
        self.numbers.push((numbers, Meaning::Device(device)));
        self
    }

    /// The tile that a character stands for, if it is known.
    pub fn tile(&self, character: char) -> Option<Tile> {
        self.meaning(character).map(Meaning::tile)
    }

    /// A character that makes a tile in an edit: the usual one, unless this has another use for it.
    pub(crate) fn character_for(&self, tile: Tile) -> Option<char> {
        let wanted = Meaning::Tile(tile);
        let usual =
            Some(symbol(tile)).filter(|&own| self.meaning(own).is_none_or(|own| *own == wanted));
        usual.or_else(|| self.characters.iter().find(|own| *own.1 == wanted).map(|own| *own.0))
    }

    pub(crate) fn meaning(&self, character: char) -> Option<&Meaning> {
        self.characters.get(&character)
    }

    /// What a number means. One that has a meaning is added to `used`.
    #[inline]
    pub(crate) fn look_up_number(&self, number: i64, used: &mut Symbols) -> Option<&Meaning> {
        self.meaning_of_number(number).inspect(|_| _ = used.numbers.insert(number))
    }

    pub(crate) fn meaning_of_number(&self, number: i64) -> Option<&Meaning> {
        self.numbers
            .iter()
            .rfind(|(numbers, _)| numbers.contains(&number))
            .map(|(_, meaning)| meaning)
    }

    /// What those of the symbols mean that it knows.
    pub(crate) fn meanings_of(&self, symbols: &Symbols) -> impl Iterator<Item = &Meaning> {
        let characters = symbols.characters.iter().filter_map(|&character| self.meaning(character));
        characters
            .chain(symbols.numbers.iter().filter_map(|&number| self.meaning_of_number(number)))
    }

    /// As in a Pac-Man layout.
    pub(crate) fn has_dots_for_pellets(&self) -> bool {
        matches!(self.meaning('.'), Some(Meaning::Item(kind)) if kind == "pellet")
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.characters.values().any(|meaning| *meaning == Meaning::Goal)
    }

    pub(crate) fn has_numbers(&self) -> bool {
        self.numbers.iter().any(|(_, meaning)| !meaning.is_end())
    }

    pub(crate) fn genre(&self) -> Genre {
        self.genre
    }

    pub(crate) fn of_genre(self, genre: Genre) -> Self {
        Self { genre, ..self }
    }

    pub(crate) fn with(mut self, chars: &str, meaning: &Meaning) -> Self {
        self.characters.extend(chars.chars().map(|character| (character, meaning.clone())));
        self
    }

    /// Makes a character mark an end, and the number that it may be too.
    pub(crate) fn with_end(mut self, character: char, end: Meaning) -> Self {
        let number = character.to_digit(10).map(i64::from);
        self.numbers.extend(number.map(|number| (number..=number, end.clone())));
        self.characters.insert(character, end);
        self
    }

    /// What another legend's meaning is beside this one: an end that this marks is marked by
    /// nothing else.
    pub(crate) fn yielded_to(&self, other: Meaning) -> Meaning {
        if other.is_end() && self.characters.values().any(|own| *own == other) {
            return Meaning::Tile(Tile::Open);
        }
        other
    }

    pub(crate) fn overridden_by(mut self, overrides: &Self) -> Self {
        for own in self.characters.values_mut() {
            *own = overrides.yielded_to(own.clone());
        }
        self.characters.extend(overrides.characters.clone());
        self.numbers.extend(overrides.numbers.clone());
        self
    }

    /// Whether it says nothing of terrain or things.
    pub(crate) fn is_empty(&self) -> bool {
        self.characters.values().all(Meaning::is_end) && !self.has_numbers()
    }

    /// The built-in legend for a map that uses just these characters. It is the default one
    /// unless another has its signs among them, and knows all but one or two of the rest.
    pub(crate) fn detect(used: &[char], overrides: &Self) -> Self {
        let fits = |legend: &Self| {
            let is_known =
                |character| legend.meaning(character).or(overrides.meaning(character)).is_some();
            let unknown: BTreeSet<_> =
                used.iter().filter(|&&character| !is_known(character)).collect();
            // These speak for the default legend, or for a drawing.
            let is_stray = |character: &&char| !"SsHh#=^█.* +|".contains(**character);
            unknown.len() <= 2 && unknown.iter().all(is_stray)
        };
        let has_signs = |own: &&BuiltIn| {
            !own.signs.is_empty() && own.signs.chars().all(|sign| used.contains(&sign))
        };
        let mut signed = BUILT_IN.iter().filter(has_signs).map(BuiltIn::legend);
        signed.find(fits).unwrap_or_else(Self::standard)
    }

    /// The legend that the tools write in, named `default`.
    pub fn standard() -> Self {
        BUILT_IN[0].legend()
    }
}
