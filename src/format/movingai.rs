//! `movingai`, the pathfinding benchmarks' `.map`: four header lines, then one character a tile.

use super::container::Container;
use super::error::{Position, Problem, ReadError, char_count};
use super::heading::Heading;
use super::lines::END_OF_BLOCK;
use super::tiles::page::Page;
use super::tiles::take_legend_from_rules;
use super::{Context, Found};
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
    matches!(container, Container::Text(text) if is_first_line(text.first_line()))
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    let Some(size) = read_header(context)? else { return Ok(None) };
    limits::check_size(size)?;
    let (mut page, mut last) = (Page::default(), None);
    while let Some(line) = context.source.line()? {
        if line.is_blank() || line.bytes == END_OF_BLOCK.as_bytes() {
            continue;
        }
        if page.height() == size.height && is_first_line(&line.text()) {
            context.source.unread();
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
    // Its scenarios count in tiles, whatever the shape of the map.
    context.options.count_in_tiles();
    let has_rules = context.options.game.is_some();
    if has_rules {
        take_legend_from_rules(Layer::UNNAMED, &page, context)?;
        context.judge.end_level(&mut context.notices);
    } else {
        let legend = context.options.legend.clone().or_else(|| Legend::named("movingai"));
        context.legend =
            legend.expect("a built-in legend").overridden_by(&context.options.overrides);
    }
    let map = page.into_map(size, context)?;
    Ok(Some(Found::lone(map, Heading::default(), Vec::new()).picked(has_rules)))
}

fn read_header(context: &mut Context<'_>) -> Result<Option<Size>, ReadError> {
    let (mut size, mut last) = (Size::new(0, 0), None);
    while let Some(line) = context.source.line()? {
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
