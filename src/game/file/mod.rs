//! The game file, in TOML.

mod rules;

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use self::rules::{WrittenRule, rule};
use super::{Game, Known, Setter};
use crate::platforms::Movement;
use crate::support::limits::{MAX_CELL_SIDE, MAX_DIVIDE};

/// In pixels.
const ANY_JUMP: f64 = 64.0;

const TOO_WEAK: &str =
    "with fps, the speeds count frames, and gravity stops this jump in its first";
const NO_PLACE: &str =
    "expected a level and a place in tiles from its top left, such as \"cave.tmx 4,11\"";

/// A key that may be left out, with its place in the file.
type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct File {
    body: Body,
    movement: MovementKeys,
    map: Map,
    check: Check,
    rule: Vec<Spanned<WrittenRule>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Body {
    width: Key<f64>,
    height: Key<f64>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
struct MovementKeys {
    gravity: Key<f64>,
    jump_speed: Key<f64>,
    run_speed: Key<f64>,
    fps: Key<f64>,
    max_fall: Key<f64>,
    drop_through: bool,
    no_jump: bool,
    fixed_jump: bool,
    max_fall_speed: Key<f64>,
    coyote: Key<f64>,
    air_jumps: u32,
    wall_jump: Key<f64>,
    dash: Key<f64>,
    step: Key<f64>,
    crouch: Key<f64>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Map {
    divide: Key<f64>,
    tile: Key<f64>,
    world: bool,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct Check {
    goals: Goals,
    items: Option<bool>,
    respawn: bool,
    accept: Vec<Spanned<String>>,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Goals {
    #[default]
    #[serde(alias = "one")]
    Any,
    All,
    None,
}

/// What is wrong with a game file.
pub(crate) struct FileError {
    /// In bytes from the start of the text.
    pub offset: Option<usize>,
    pub message: String,
}

fn blame<T>(value: &Spanned<T>, message: impl Into<String>) -> FileError {
    FileError { offset: Some(value.span().start), message: message.into() }
}

/// In the words of a game file, not of serde.
fn complaint(error: &toml::de::Error) -> FileError {
    let words = [
        ("field `", "key `"),
        ("variant `", "value `"),
        ("`", "'"),
        ("f64", "a number"),
        ("u32", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "a table"),
        (": map,", ": table,"),
    ];
    let message = words
        .iter()
        .fold(error.message().to_owned(), |text, (theirs, ours)| text.replace(theirs, ours));
    FileError {
        offset: error.span().map(|span| span.start),
        message: message.trim().replace('\n', "; "),
    }
}

/// The text's lines end in line feeds.
pub(crate) fn parse(text: &str) -> Result<Game, FileError> {
    let File { body, movement, map, check, rule: rules } =
        toml::from_str(text).map_err(|error| complaint(&error))?;
    let line_of =
        |span: Range<usize>| 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..span.start]).count();
    let rules = rules.iter().map(|own| rule(own.get_ref(), line_of(own.span()), &movement));
    let mut game = Game {
        rules: rules.collect::<Result<_, _>>()?,
        divide: count("divide", map.divide.as_ref(), MAX_DIVIDE)?,
        tile: count("tile", map.tile.as_ref(), MAX_CELL_SIDE)?,
        joins_world: map.world,
        has_no_goals: check.goals == Goals::None,
        movement: Movement {
            drop_through: movement.drop_through,
            no_jump: movement.no_jump,
            fixed_jump: movement.fixed_jump,
            air_jumps: movement.air_jumps,
            ..Movement::default()
        },
        in_pixels: in_pixels(&body, &movement)?,
        ..Game::default()
    };
    game.check.needs_every_goal = check.goals == Goals::All;
    game.check.needs_items = check.items != Some(false);
    game.check.respawns = check.respawn;
    for entry in &check.accept {
        let known = Known::parse(entry.get_ref(), line_of(entry.span()));
        game.known.push(known.ok_or_else(|| blame(entry, NO_PLACE))?);
    }
    Ok(game)
}

fn count(name: &str, key: Option<&Spanned<f64>>, most: usize) -> Result<Option<usize>, FileError> {
    let Some(key) = key else { return Ok(None) };
    match *key.get_ref() {
        count if count.fract() == 0.0 && (1.0..=most as f64).contains(&count) => {
            Ok(Some(count as usize))
        }
        _ => Err(blame(key, format!("{name} must be a whole number from 1 to {most}"))),
    }
}

/// An engine's numbers are copied with their signs, which only say which way is up.
fn amount(name: &str, key: Option<&Spanned<f64>>) -> Result<Option<f64>, FileError> {
    let Some(key) = key else { return Ok(None) };
    let number = if matches!(name, "gravity" | "jump-speed" | "max-fall-speed" | "speed") {
        key.get_ref().abs()
    } else {
        *key.get_ref()
    };
    if (number > 0.0 || number == 0.0 && matches!(name, "coyote" | "wall-jump" | "dash" | "step"))
        && number.is_finite()
    {
        return Ok(Some(number));
    }
    Err(blame(key, format!("{name} must be a number above 0")))
}

/// A jump over level ground, in pixels and the game's unit of time.
struct Leap {
    height: f64,
    time: f64,
}

impl Leap {
    /// A game that counts frames may add gravity before each move or after it. Before gives the
    /// lower jump, so that is taken. `None` if the body then never rises.
    fn of(speed: f64, gravity: f64, is_stepped: bool) -> Option<Self> {
        let lost_frames = if is_stepped { 1.0 } else { 0.0 };
        let height = speed * speed / (2.0 * gravity) - lost_frames * speed / 2.0;
        (height > 0.0).then_some(Self { height, time: 2.0 * speed / gravity - lost_frames })
    }
}

/// Each amount of the movement that depends on the size of a tile, and where it goes.
fn in_pixels(body: &Body, keys: &MovementKeys) -> Result<Vec<(f64, Setter)>, FileError> {
    let mut all = Vec::new();
    let mut add = |pixels: Option<f64>, set: Setter| all.extend(pixels.map(|own| (own, set)));
    let given = |name: &str, key: &Key<f64>| amount(name, key.as_ref());
    let frames = given("fps", &keys.fps)?.unwrap_or(1.0);
    add(given("width", &body.width)?, |own, width, [across, _]| own.body_width = width / across);
    add(given("height", &body.height)?, |own, height, [_, up]| own.body_height = height / up);
    add(given("max-fall", &keys.max_fall)?, |own, drop, [_, up]| own.max_fall = Some(drop / up));
    add(given("wall-jump", &keys.wall_jump)?, |own, push, [across, _]| {
        own.wall_jump = Some(push / across);
    });
    add(given("dash", &keys.dash)?, |own, dash, [across, _]| own.dash = dash / across);
    add(given("step", &keys.step)?, |own, step, [_, up]| own.step = step / up);
    add(given("crouch", &keys.crouch)?, |own, height, [_, up]| own.crouch = Some(height / up));

    let run_speed = given("run-speed", &keys.run_speed)?;
    let with_run_speed = |name: &str, key: &Key<f64>| match (key, run_speed) {
        (Some(key), None) => Err(blame(key, format!("{name} needs run-speed"))),
        _ => Ok(given(name, key)?.zip(run_speed)),
    };
    let fall =
        with_run_speed("max-fall-speed", &keys.max_fall_speed)?.map(|(fall, run)| fall / run);
    // Tiles need not be square.
    add(fall, |own, fall, [across, up]| own.max_fall_speed = Some(fall / up * across));
    let coyote = with_run_speed("coyote", &keys.coyote)?.map(|(time, run)| time * frames * run);
    add(coyote, |own, run, [across, _]| own.coyote = run / across);

    let (height, distance) = full_jump(keys)?.unzip();
    add(height, |own, height, [_, up]| own.jump_height = height / up);
    add(distance, |own, distance, [across, _]| own.jump_distance = distance / across);
    Ok(all)
}

/// Its height and its distance in pixels, if the file speaks of it.
fn full_jump(movement: &MovementKeys) -> Result<Option<(f64, f64)>, FileError> {
    let keys = [
        ("gravity", &movement.gravity),
        ("jump-speed", &movement.jump_speed),
        ("run-speed", &movement.run_speed),
    ];
    let Some(given) = keys.iter().find_map(|(_, key)| key.as_ref()) else { return Ok(None) };
    let [gravity, jump, run] = keys.map(|(name, key)| {
        let missing =
            format!("{name} is missing; a jump takes gravity, jump-speed and run-speed together");
        amount(name, key.as_ref())?.ok_or_else(|| blame(given, missing))
    });
    let gravity = gravity?;
    // Every jump gives the same curve of a fall, so a body that has none need not name one.
    let is_spared = movement.no_jump && movement.jump_speed.is_none();
    let jump = if is_spared { (2.0 * gravity * ANY_JUMP).sqrt() } else { jump? };
    let leap = Leap::of(jump, gravity, movement.fps.is_some() && !is_spared);
    let leap = leap.ok_or_else(|| blame(given, TOO_WEAK))?;
    Ok(Some((leap.height, run? * leap.time)))
}
