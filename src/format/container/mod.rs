//! What kind of thing an input is, before it is known which format is inside.

mod text;

pub(super) use text::{Layout, SAMPLE_WIDTH, Text, heading_len, is_numeric};

use crate::input::scanner::numbers_of;
use crate::input::tokens::{Kind, tokens};
use crate::input::{Problem, json};
use crate::level::Editor;
use crate::maze::Shape;
use crate::support::text::quoted;

pub(super) enum Container<'a> {
    Binary(&'a [u8]),
    /// With the name of its root element, in lower case.
    Xml(String),
    /// One or more objects, whole.
    Json(&'a [u8]),
    Text(Text<'a>),
}

impl<'a> Container<'a> {
    /// The text, if its rows are laid out in one of these ways.
    pub fn text(&self, layouts: &[Layout]) -> Option<&Text<'a>> {
        match self {
            Self::Text(text) if layouts.contains(&text.layout) => Some(text),
            _ => None,
        }
    }

    /// Says what the input is, if that is plainly no map.
    pub fn refusal(&self) -> Option<Problem> {
        let message = match self {
            Self::Xml(root) if root != "map" && root != "svg" => format!("this XML is a {}, not a Tiled map", quoted(root)),
            Self::Text(text) if text.sample.iter().any(|line| begins_rules(line)) => {
                return Some(Problem::new("the input is a game file").advising("give it with --game, and the levels after it"));
            }
            Self::Text(text)
                if text.layout == Layout::Picture
                    && matches!(
                        text.options.shape,
                        Some(Shape::Polar | Shape::Sphere | Shape::Weave | Shape::Cube)
                    )
                    && !text.is_shaped() =>
            {
                "a drawing of this shape cannot be read; print the maze as links".into()
            }
            Self::Json(json) if is_world(json) => {
                "the input is a Tiled world, which only lists maps; give the maps that it names".into()
            }
            Self::Text(text) if text.first_line().starts_with("pico-8 cartridge") => {
                "the input is a PICO-8 cartridge, which cannot be read; export its map as numbers".into()
            }
            Self::Text(text) if is_scenario(text) => {
                "the input is a Moving AI scenario, which lists journeys; give the .map that it names".into()
            }
            Self::Text(text) if text.first_line().starts_with("[,1]") => {
                "R's labels of rows and columns cannot be read; print with write.table(m, row.names = FALSE, col.names = FALSE)".into()
            }
            Self::Text(text) if has_labels(text) => {
                "the first row and column are labels, as pandas prints them; print df.to_numpy() instead".into()
            }
            _ => return None,
        };
        Some(Problem::new(message))
    }
}

/// Whether a line begins a rule of a game file, or the list of them.
pub(super) fn begins_rules(line: &str) -> bool {
    let line = line.replace(' ', "");
    line.starts_with("[[rule]]") || line == "rule=[" || line.starts_with("rule=[{")
}

/// A first line that counts the columns from 0, above longer rows that start by counting the rows.
fn has_labels(text: &Text<'_>) -> bool {
    let Some((columns, rows)) = text.sample.split_first().filter(|(_, rows)| rows.len() > 1) else {
        return false;
    };
    let width = numbers_of(columns).count();
    width > 2
        && numbers_of(columns).zip(0..).all(|(label, x)| label == Some(x))
        && rows.iter().zip(0..).take(3).all(|(row, y)| {
            numbers_of(row).next() == Some(Some(y)) && numbers_of(row).count() == width + 1
        })
}

fn is_world(json: &[u8]) -> bool {
    let has = |text: &[u8]| memchr::memmem::find(json, text).is_some();
    Editor::of(json).is_none()
        && json::first_key(json, &["maps", "patterns"]).is_some()
        && (has(b"\"fileName\"") || has(b"\"regexp\""))
}

fn is_scenario(text: &Text<'_>) -> bool {
    matches!(text.first_line(), "version 1" | "version 1.0")
        && text.sample.get(1).is_some_and(|line| line.contains(".map"))
}

/// The root element, if the text is XML and not a map below a title in angle brackets.
pub(super) fn xml_root(text: &Text<'_>) -> Option<String> {
    let first = text.first_line();
    let name = first.strip_prefix('<')?;
    let is_markup = name.starts_with(['?', '!'])
        || name.starts_with(char::is_alphabetic)
            && (first.contains("=\"")
                || first.contains("='")
                || text.sample.get(1).is_none_or(|line| line.trim_start().starts_with('<')));
    is_markup.then(|| root_element(text.head))
}

/// In lower case. The text may be just the head of a file, which a parser would refuse.
pub(super) fn root_element(xml: &[u8]) -> String {
    let text = String::from_utf8_lossy(xml);
    let mut rest = &*text;
    while let Some((_, tag)) = rest.split_once('<') {
        if tag.starts_with(char::is_alphabetic) {
            let Some((name, _)) = tag.split_once([' ', '\t', '\r', '\n', '/', '>']) else { break };
            return name.split_once(':').map_or(name, |(_, local)| local).to_ascii_lowercase();
        }
        rest = match tag.strip_prefix("!--") {
            Some(comment) => comment.split_once("-->").map_or("", |(_, after)| after),
            None => tag,
        };
    }
    // The reader of pictures or of maps says what is wrong with it.
    if text.contains("svg") { "svg" } else { "map" }.into()
}

/// Whether the text opens a JSON object, perhaps in arrays and after comments.
pub(super) fn opens_an_object(head: &[u8]) -> bool {
    let is_filler = |kind| matches!(kind, Kind::Newline | Kind::Comment);
    let mut tokens = tokens(head).take(1000).filter(|token| !is_filler(token.kind));
    tokens.find(|token| token.text(head) != b"[").is_some_and(|token| token.text(head) == b"{")
        && tokens.next().is_none_or(|token| token.kind == Kind::Quoted)
        && tokens.next().is_none_or(|token| token.kind == Kind::Assign)
}
