//! Whether a file can be written over with nothing lost.

use std::io::Read;

use super::container::{begins_rules, root_element};
use super::{Map, Reader, Writer};
use crate::input::lines::{lines_of, text_of};
use crate::input::source::decoder;
use crate::input::{Format, ReadOptions, json};
use crate::level::godot;
use crate::maze::notes::Note;

/// Bytes within which a file shows what it is.
const HEAD: u64 = 64 << 10;
/// Of Tiled's maps, tilesets and templates, and of `LDtk`'s projects and levels.
const EDITORS_KEYS: [&str; 7] =
    ["layers", "tilecount", "tilewidth", "object", "__header__", "jsonVersion", "layerInstances"];

/// Whether a file is one that no map can be converted back to: an editor's, or a game file.
pub(crate) fn is_authored(file: impl Read) -> bool {
    let mut bytes = Vec::new();
    _ = decoder(file).take(HEAD).read_to_end(&mut bytes);
    match bytes.trim_ascii_start() {
        xml @ [b'<', ..] => matches!(&*root_element(xml), "map" | "tileset" | "template"),
        object @ [b'{', ..] => json::first_key(object, &EDITORS_KEYS).is_some(),
        text => {
            lines_of(text).map(text_of).any(|line| begins_rules(&line) || godot::is_heading(&line))
        }
    }
}

/// Whether `new` holds the maps of `old` in the same format, with all that `old` says. Other ends
/// and another path may take the place of its own.
pub(crate) fn is_kept_by(old: &[u8], new: &[u8]) -> bool {
    let Some(((format, old_maps), (new_format, new_maps))) = maps_of(old).zip(maps_of(new)) else {
        return false;
    };
    let keeps_route = |(old, new): (&Map, &Map)| {
        let has = |name| new.notes().iter().any(|note| note.name() == name);
        old.notes().iter().filter(|note| is_of_route(note)).all(|note| has(note.name()))
    };
    format == new_format
        && says_only(old, &old_maps, format)
        && says_only(new, &new_maps, format)
        && old_maps.iter().zip(&new_maps).all(keeps_route)
        && old_maps.into_iter().map(unsolved).eq(new_maps.into_iter().map(unsolved))
}

fn maps_of(bytes: &[u8]) -> Option<(Format, Vec<Map>)> {
    let options =
        ReadOptions { keep_layers: true, has_open_border: true, ..ReadOptions::default() };
    let mut reader = Reader::new(bytes, options).ok()?;
    let maps = reader.by_ref().collect::<Result<_, _>>().ok()?;
    Some((reader.format(), maps))
}

/// Whether writing the maps gives back all of a file but its spacing. It does not if there is code
/// around them, or if they are in a game's own characters.
fn says_only(file: &[u8], maps: &[Map], format: Format) -> bool {
    let mut writer = Writer::new(format);
    let mut again = Vec::new();
    if maps.iter().any(|map| writer.write(&mut again, map).is_err()) {
        return false;
    }
    let mut text = Vec::new();
    _ = decoder(file).read_to_end(&mut text);
    // An open tile may be written as a space or as a dot.
    let is_spacing = |byte: &&u8| byte.is_ascii_whitespace() || **byte == b'.';
    let mut again = again.iter();
    text.iter().filter(|byte| !is_spacing(byte)).all(|byte| again.any(|own| own == byte))
}

fn unsolved(mut map: Map) -> Map {
    map.notes_mut().retain(|note| !is_of_route(note));
    map
}

fn is_of_route(note: &Note) -> bool {
    matches!(note, Note::Start(_) | Note::Goal(_) | Note::Path(_) | Note::Route(_))
}
