//! Feeds maps to the painter, a row at a time where the drawing allows.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{Consumer, Entry, ONE_PICTURE, Origin, Session};
use crate::draw::Painter;
use crate::format::Reader;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Medium {
    Text,
    Svg,
    Png,
}

pub struct Easel {
    painter: Painter,
    medium: Medium,
    has_drawn: bool,
}

impl Easel {
    pub fn new(painter: Painter, medium: Medium) -> Self {
        Self { painter, medium, has_drawn: false }
    }
}

/// A blank line parts two drawings.
fn separate(session: &mut Session, has_drawn: &mut bool) -> Result<()> {
    if std::mem::replace(has_drawn, true) {
        session.out.write_all(b"\n")?;
    }
    Ok(())
}

impl Consumer for Easel {
    fn map(&mut self, session: &mut Session, entry: Entry<'_>) -> Result<()> {
        ensure!(self.medium == Medium::Text || !self.has_drawn, ONE_PICTURE);
        ensure!(
            self.medium != Medium::Png || !session.out.is_terminal(),
            "a PNG is not text; give -o FILE, or use a pipe"
        );
        entry.warn_of_lost_tiles(session);
        separate(session, &mut self.has_drawn)?;
        let omissions = match self.medium {
            Medium::Text => self.painter.text(&mut session.out, &entry.map)?,
            Medium::Svg => self.painter.svg(&mut session.out, &entry.map).map(|()| Vec::new())?,
            Medium::Png => self.painter.png(&mut session.out, &entry.map)?,
        };
        for omission in omissions {
            session.warn(entry.origin.file, omission);
        }
        Ok(())
    }

    fn rows(
        &mut self,
        session: &mut Session,
        _: Origin<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<bool> {
        if self.medium != Medium::Text {
            return Ok(false);
        }
        let (width, notes) = reader.heading();
        let Some(stamps) = self.painter.stamps_for(width, notes)? else { return Ok(false) };
        separate(session, &mut self.has_drawn)?;
        while let Some(row) = reader.next_row()? {
            stamps.row(&mut session.out, row)?;
        }
        stamps.finish(&mut session.out)?;
        Ok(true)
    }
}
