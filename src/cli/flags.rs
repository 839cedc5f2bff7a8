//! The one way in which a flag that does nothing is noticed.
//!
//! Whoever knows when a flag applies says so, as often as it likes: for the output, or for each
//! input. A flag that was given, and never applied, is named at the end of the run: in a doubt if
//! it would have changed the map, and else in a remark.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::format::Summary;
use crate::input::{Doubt, Problem, Setting};
use crate::tiles::Tile;

#[derive(Debug)]
enum Effect {
    /// Nothing has spoken against it, as for a flag that always applies.
    Presumed,
    Applied,
    /// With what it would apply to.
    Idle(&'static str),
}

#[derive(Debug)]
struct Flag {
    /// Such as `--trim`.
    name: String,
    /// The last value that it was given, in lower case.
    value: Option<String>,
    effect: Effect,
}

/// The flags on the command line.
#[derive(Debug)]
pub struct Flags(Vec<Flag>);

/// Each flag that says how to read, its setting, and what it applies to.
const READING: [(&str, Setting, &str); 17] = {
    const NUMBERS: &str = "links and json";
    const TERRAIN: &str = "characters that a map of tiles has, or numbers such as 2,10-14 that a grid or an editor's layer has";
    [
        ("--bits", Setting::Numbering, NUMBERS),
        ("--transpose", Setting::Numbering, NUMBERS),
        ("--flip", Setting::Numbering, NUMBERS),
        ("--cell", Setting::CellSize, "drawings and pictures"),
        ("--ink", Setting::Ink, "pictures"),
        ("--legend", Setting::Legend, "maps of a character a tile"),
        ("--layer", Setting::Layers, "tile maps that have layers"),
        ("--map", Setting::Level, "LDtk projects"),
        ("--solid", Setting::Terrain(Tile::Solid), TERRAIN),
        ("--empty", Setting::Terrain(Tile::Open), TERRAIN),
        ("--one-way", Setting::Terrain(Tile::OneWay), TERRAIN),
        ("--ladder", Setting::Terrain(Tile::Ladder), TERRAIN),
        ("--hazard", Setting::Terrain(Tile::Hazard), TERRAIN),
        ("--item", Setting::Items, TERRAIN),
        ("--spring", Setting::Devices("spring"), TERRAIN),
        ("--lift", Setting::Devices("lift"), TERRAIN),
        ("--door", Setting::Devices("door"), TERRAIN),
    ]
};

impl Flags {
    pub(super) fn given(command: &Command, matches: &ArgMatches) -> Self {
        let given = command.get_arguments().filter_map(|argument| {
            let (id, name) = (argument.get_id().as_str(), format!("--{}", argument.get_long()?));
            let is_given = matches.ids().any(|own| own == id)
                && matches.value_source(id) == Some(ValueSource::CommandLine);
            let value = is_given
                .then(|| matches.get_raw(id)?.next_back()?.to_str().map(str::to_lowercase))?;
            Some(Flag { name, value, effect: Effect::Presumed })
        });
        let mut flags = Self(given.collect());
        if flags.has("--color", "always") {
            flags.need(&["--color"], false, "text drawings and verdicts");
        }
        flags
    }

    /// Whether a flag was given with this value.
    pub fn has(&self, name: &str, value: &str) -> bool {
        self.0.iter().any(|flag| flag.name == name && flag.value.as_deref() == Some(value))
    }

    /// Says whether some flags apply here. If they never do, the message names their `purpose`.
    pub fn need(&mut self, names: &[&str], applies: bool, purpose: &'static str) {
        self.judge(|name| names.contains(&name), applies, purpose);
    }

    /// Says that some flags have done their work, whatever is said of them elsewhere.
    pub fn applied(&mut self, names: &[&str]) {
        self.need(names, true, "");
    }

    /// Says that no flags but these apply.
    pub(super) fn need_none_but(&mut self, names: &[&str], purpose: &'static str) {
        self.judge(|name| !names.contains(&name), false, purpose);
    }

    /// For a run that reads no map.
    pub fn need_a_map(&mut self, purpose: &'static str) {
        let is_reading = |name: &str| {
            matches!(name, "--from" | "--as" | "--shape" | "--game" | "--open-border")
                || READING.iter().any(|&(own, ..)| own == name)
        };
        self.judge(is_reading, false, purpose);
    }

    /// For a run that gives the tiles of a map no meaning.
    pub(super) fn need_no_meanings(&mut self, purpose: &'static str) {
        let gives_meaning = |name: &str| {
            matches!(name, "--as" | "--game")
                || READING.iter().any(|&(own, setting, _)| own == name && setting != Setting::Level)
        };
        self.judge(gives_meaning, false, purpose);
    }

    /// Judges the flags that say how to read, by what a reader has read.
    pub(super) fn judge_reading(&mut self, summary: &Summary) {
        for (name, setting, purpose) in READING {
            self.need(&[name], summary.used_settings.contains(&setting), purpose);
        }
    }

    fn judge(&mut self, is_meant: impl Fn(&str) -> bool, applies: bool, purpose: &'static str) {
        for flag in self.0.iter_mut().filter(|flag| is_meant(&flag.name)) {
            match flag.effect {
                _ if applies => flag.effect = Effect::Applied,
                Effect::Presumed => flag.effect = Effect::Idle(purpose),
                Effect::Applied | Effect::Idle(_) => {}
            }
        }
    }

    /// A doubt for each flag that was to change the map, and did not.
    pub(super) fn unmet(&self) -> Vec<Doubt> {
        self.messages(true).map(|message| Doubt::new(Problem::new(message))).collect()
    }

    /// A remark for each other flag that did nothing.
    pub(super) fn idle(&self) -> Vec<String> {
        self.messages(false).collect()
    }

    fn messages(&self, of_changes: bool) -> impl Iterator<Item = String> {
        // These only describe how the input is written.
        let changes_map = |name: &str| {
            !matches!(name, "--bits" | "--cell" | "--ink")
                && READING.iter().any(|&(own, ..)| own == name)
        };
        self.0.iter().filter_map(move |Flag { name, effect, .. }| match effect {
            Effect::Idle(purpose) if changes_map(name) == of_changes => {
                Some(format!("{name} does nothing here; it is for {purpose}"))
            }
            _ => None,
        })
    }
}
