//! `movingai`, the pathfinding benchmarks' `.map`: four header lines, then one character a tile.

use super::container::Container;
use super::found::{Found, Next};
use super::tiles::decoder::Decoder;
use super::tiles::legends_by_rules;
use super::tiles::page::Page;
use crate::input::lines::END_OF_BLOCK;
use crate::input::{Input, Position, Problem, ReadError, char_count};
use crate::maze::Size;
use crate::support::limits;
use crate::support::text::{counted, quoted};
use crate::tiles::{Layer, Legend};

fn is_first_line(line: &str) -> bool {
    let mut words = line.split_whitespace().map(str::to_lowercase);
    words.next().as_deref() == Some("type")
        && words.next().is_some_and(|kind| kind.starts_with("oct") || kind == "tile")
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    // Below a title it is still no map of other tiles, though the title is refused.
    matches!(container, Container::Text(text) if text.lines().take(2).any(|own| is_first_line(&own)))
}

pub(super) fn read(input: &mut Input<'_>) -> Next {
    let Some(size) = read_header(input)? else { return Ok(None) };
    limits::check_size(size)?;
    let mut page = Page::default();
    let mut last = None;
    while let Some(line) = input.source.line()? {
        if line.is_blank() || line.bytes == END_OF_BLOCK.as_bytes() {
            continue;
        }
        if page.height() == size.height && is_first_line(&line.text()) {
            input.source.unread();
            break;
        }
        last = Some(line.position);
        let width = char_count(line.bytes.trim_ascii_end());
        if page.height() == size.height || width > size.width {
            return Err(Problem::at(
                last,
                format!("this row lies outside the {size} that the header declares"),
            )
            .into());
        }
        if char_count(line.bytes) < size.width {
            let message = format!(
                "this row has {}, but the header declares {}; is the line cut short?",
                counted(width, "tile"),
                size.width
            );
            return Err(Problem::at(Position::new(line.position.line, width + 1), message).into());
        }
        page.push_row(line)?;
    }
    if page.height() < size.height {
        let message = format!(
            "the header declares {} rows, but the map ends after {}; is the file cut short?",
            size.height,
            page.height()
        );
        return Err(Problem::at(last, message).into());
    }
    let mut decoder = Decoder::new(input);
    // Its scenarios count in tiles, whatever the shape of the map.
    decoder.count_in_tiles();
    let pages = [(Layer::UNNAMED.into(), page)];
    decoder.legend = legends_by_rules(&pages, &mut decoder)?.pop().unwrap_or_else(|| {
        let legend = decoder.options.legend.clone().or_else(|| Legend::named("movingai"));
        legend.expect("a built-in legend").overridden_by(&decoder.options.overrides)
    });
    let [(name, page)] = pages;
    let map = page.into_map(size, &mut decoder)?;
    Ok(Some(Found::Tiles(decoder.finish(vec![Layer { name, map }]))))
}

fn read_header(input: &mut Input<'_>) -> Result<Option<Size>, ReadError> {
    let mut size = Size::new(0, 0);
    let mut last = None;
    while let Some(line) = input.source.line()? {
        let text = line.text().to_lowercase();
        let words: Vec<_> = text.split_whitespace().collect();
        let bad = |expected| {
            Problem::at(
                line.position,
                format!("expected {expected}, found {}", quoted(text.trim())),
            )
        };
        match words[..] {
            [] => continue,
            ["type", _] => {}
            ["height", rows] => size.height = rows.parse().map_err(|_| bad("a number of rows"))?,
            ["width", columns] => {
                size.width = columns.parse().map_err(|_| bad("a number of columns"))?;
            }
            ["map"] if size.area() > 0 => return Ok(Some(size)),
            _ => return Err(bad("'type', a 'height' and a 'width' above 0, then 'map'").into()),
        }
        last = Some(line.position);
    }
    last.map_or(Ok(None), |last| {
        Err(Problem::at(last, "the header ends before its 'map' line").into())
    })
}
