//! Compares two streams map by map, and prints each difference.

use std::io::Write;

use anyhow::{Result, bail, ensure};

use super::json;
use super::parts::{Heading, News};
use super::sides::Stream;
use crate::cli::platforms::{MovementArgs, findings_of};
use crate::cli::{OnePicture, Origin, Session, Status, advice};
use crate::diff::{Difference, Scope, compare, pair_up};
use crate::draw::DiffPicture;
use crate::format::{Format, Map};
use crate::platforms::Finding;
use crate::support::text::{counted, printable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum DiffFormat {
    Text,
    Json,
    Svg,
    Png,
}

pub(super) struct Report<'a> {
    pub format: DiffFormat,
    pub scope: Scope,
    /// With `--check`.
    pub movement: Option<&'a MovementArgs>,
}

impl Stream {
    fn origin(&self, number: usize) -> Origin<'_> {
        let provenance = &self.provenances[number];
        let title = if self.maps.len() > 1 { self.maps[number].notes().title() } else { None };
        Origin {
            file: &self.name,
            format: Some(provenance.format),
            level: provenance.level.as_deref().or(title),
            number,
            number_in_file: provenance.number,
            corner: self.maps[number].notes().origin(),
        }
    }

    fn findings(
        &self,
        session: &mut Session,
        number: usize,
        movement: &MovementArgs,
    ) -> Result<(Vec<Finding>, Vec<String>)> {
        let origin = self.origin(number);
        let found =
            findings_of(session, origin, &self.maps[number], &self.provenances[number], movement);
        found.map(|own| own.into_iter().unzip()).map_err(|error| error.context(origin.to_string()))
    }
}

impl Report<'_> {
    /// Says whether anything differs.
    pub fn write(&self, session: &mut Session, streams: &[Stream; 2]) -> Result<bool> {
        let [old, new] = streams;
        let mut differs = false;
        let mut has_picture = false;
        for numbers in pair_up(&old.maps, &new.maps) {
            let [was, is] =
                [0, 1].map(|side| numbers[side].map(|number| &streams[side].maps[number]));
            let heading = Heading {
                old: numbers[0].map(|number| old.origin(number)),
                new: numbers[1].map(|number| new.origin(number)),
                title: is.or(was).and_then(|map| map.notes().title()),
            };
            let Some((was, is)) = was.zip(is) else {
                differs = true;
                self.write_lone(session, streams, heading, numbers[1])?;
                continue;
            };
            let difference = compare(was, is, self.scope);
            check_marks_are_known(heading, [was, is], &difference)?;
            if difference.is_empty() {
                continue;
            }
            differs = true;
            let news = self.news(session, streams, numbers, Some(&difference))?;
            if self.is_painted() && std::mem::replace(&mut has_picture, true) {
                bail!("{OnePicture}; pick one with --map");
            }
            self.write_difference(session, heading, &difference, &news)?;
        }
        // The file of a picture must hold one, though nothing is marked in it.
        if self.is_painted()
            && !has_picture
            && let Some(map) = new.maps.first().or(old.maps.first())
        {
            self.paint(session, &compare(map, map, self.scope))?;
        }
        Ok(differs)
    }

    fn is_painted(&self) -> bool {
        matches!(self.format, DiffFormat::Svg | DiffFormat::Png)
    }

    fn news(
        &self,
        session: &mut Session,
        streams: &[Stream; 2],
        numbers: [Option<usize>; 2],
        difference: Option<&Difference<'_>>,
    ) -> Result<Vec<News>> {
        let (Some(movement), Some(number)) = (self.movement, numbers[1]) else {
            return Ok(Vec::new());
        };
        // The edit may be the one that makes the level fit to be checked.
        let before =
            numbers[0].map(|number| streams[0].findings(session, number, movement)).transpose();
        let before = before.unwrap_or_else(|error| {
            session.remark(
                "",
                format_args!("the old level cannot be checked, so every finding is new: {error:#}"),
            );
            None
        });
        let sides = [before.unwrap_or_default(), streams[1].findings(session, number, movement)?];
        let changed = match difference {
            Some(difference) => difference.changed_findings(&sides[0].0, &sides[1].0),
            None => [Vec::new(), (0..sides[1].0.len()).collect()],
        };
        let of_side = |side: usize| {
            let (findings, messages) = &sides[side];
            changed[side].iter().map(move |&nth| News {
                is_new: side == 1,
                kind: findings[nth].kind(),
                message: messages[nth].clone(),
            })
        };
        Ok(of_side(1).chain(of_side(0)).collect())
    }

    /// For a map that only one stream has.
    fn write_lone(
        &self,
        session: &mut Session,
        streams: &[Stream; 2],
        heading: Heading<'_>,
        number: Option<usize>,
    ) -> Result<()> {
        let news = self.news(session, streams, [None, number], None)?;
        let line = match (heading.old, heading.new) {
            (_, Some(new)) => format!("{new}: this map is new"),
            (old, None) => format!(
                "{}: this map is missing from {}",
                old.expect("one of two maps"),
                if streams[0].name == streams[1].name { "the new file" } else { &streams[1].name }
            ),
        };
        match self.format {
            DiffFormat::Json => json::write(&mut session.out, heading, None, &news)?,
            DiffFormat::Text => {
                writeln!(session.out, "{}", printable(&line))?;
                write_news(&mut session.out, &news)?;
            }
            DiffFormat::Svg | DiffFormat::Png => session.report(Status::Yes, line),
        }
        Ok(())
    }

    fn write_difference(
        &self,
        session: &mut Session,
        heading: Heading<'_>,
        difference: &Difference<'_>,
        news: &[News],
    ) -> Result<()> {
        if self.format == DiffFormat::Json {
            return Ok(json::write(&mut session.out, heading, Some(difference), news)?);
        }
        let [old, new] = [heading.old, heading.new].map(|own| own.expect("two maps"));
        let from = if old.file == new.file { String::new() } else { format!(" from {old}") };
        let line = format!("{new}: {}{from}", counted(difference.len(), "change"));
        let mut words = format!("{}\n{difference}", printable(&line)).into_bytes();
        write_news(&mut words, news)?;
        if self.movement.is_some() && news.is_empty() {
            writeln!(words, "no finding is new, and none is gone")?;
        }
        if self.is_painted() {
            session.print(&words);
            return self.paint(session, difference);
        }
        session.out.write_all(&words)?;
        let has_color = session.has_color();
        Ok(DiffPicture::new(difference).write_text(&mut session.out, has_color)?)
    }

    fn paint(&self, session: &mut Session, difference: &Difference<'_>) -> Result<()> {
        let picture = DiffPicture::new(difference);
        if self.format == DiffFormat::Svg {
            return picture.write_svg(&mut session.out).map_err(advice::of_draw_error);
        }
        ensure!(!session.out.is_terminal(), "png is not text; give -o FILE, or use a pipe");
        picture.write_png(&mut session.out).map(drop).map_err(advice::of_draw_error)
    }
}

/// A picture may well show the marks that the other map has, and a slanted drawing its path.
fn check_marks_are_known(
    heading: Heading<'_>,
    maps: [&Map; 2],
    difference: &Difference<'_>,
) -> Result<()> {
    let marks = difference.mark_changes();
    for (origin, map) in heading.old.iter().chain(&heading.new).zip(maps) {
        let lacks_the_path =
            !map.notes().has_path() && marks.iter().any(|own| own.kind() == "path");
        let unread = match origin.format {
            Some(Format::Picture) if !marks.is_empty() => "only the walls of a picture are read",
            Some(Format::Drawing) if lacks_the_path && !map.grid().shape().has_squares() => {
                "a path in such a drawing is not read"
            }
            _ => continue,
        };
        bail!("{origin}: {unread}, and the other map has more; give --walls");
    }
    Ok(())
}

fn write_news(out: &mut impl Write, news: &[News]) -> Result<()> {
    for News { is_new, message, .. } in news {
        writeln!(
            out,
            "{}: {}",
            if *is_new { "new finding" } else { "finding gone" },
            printable(message)
        )?;
    }
    Ok(())
}
