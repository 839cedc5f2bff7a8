//! One run of a tool: its output, its messages and its exit code.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::ensure;
use clap::ColorChoice;

use super::output::Output;
use super::progress::Progress;
use super::reading_flag::ReadingFlag;
use super::replacement::IsKept;
use super::{Common, advice};
use crate::format::{GameAudit, Loss, Map, WriteError, Writer};
use crate::input::located::place_of;
use crate::input::{Doubt, Format};
use crate::support::text::printable;
use crate::tiles::TileMap;

/// Remarks beyond this many are only counted.
const MAX_WARNINGS: usize = 20;

/// The exit code. Of several outcomes the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Yes = 0,
    No = 1,
    Failed = 2,
}

pub struct Session {
    pub out: Output,
    /// Whether the output is a report, which is complete even when its answer is no.
    pub is_report: bool,
    /// Whether exit 0 says that every map has passed, so that the run must reach its end for it.
    pub is_check: bool,
    /// The output may leave out what changes play.
    pub is_lossy: bool,
    /// The tool shows what is there and answers nothing, so a doubt does not stop it.
    pub only_shows: bool,
    /// Whether the output carries the `origin` of a map: as a key, or as a note that is passed on.
    pub tells_origin: bool,
    pub(super) progress: Progress,
    /// How many maps have been read, sound or not.
    pub(super) maps: usize,
    /// How often it has written to standard error.
    pub(super) messages: usize,
    /// How often some of the job could not be done.
    pub(super) troubles: usize,
    /// That of the output file, in lower case.
    pub(super) extension: Option<String>,
    /// Whether the output counts in whole tiles where a map is divided, or counts nothing.
    pub heeds_divide: bool,
    pub(super) game: Option<GameAudit>,
    /// The flags that say how to read, and that no input so far has had a use for.
    pub(super) unused_flags: Vec<ReadingFlag>,
    /// Some map has been read, so it is known what those are.
    pub(super) has_read: bool,
    /// Some output could have shown colour.
    heeds_color: bool,
    relay: Option<Writer>,
    tool: String,
    color: ColorChoice,
    status: Status,
    warnings: HashSet<String>,
    unshown_warnings: usize,
}

/// What a message about a place begins with. One about the whole run has none.
fn prefix(place: &str) -> String {
    if place.is_empty() { String::new() } else { format!("{place}: ") }
}

fn idle_flag(flag: &str, purpose: &str) -> String {
    format!("{flag} does nothing here; it is for {purpose}")
}

impl Session {
    pub(super) fn new(tool: &str, common: &Common) -> Self {
        let progress = Progress::new(tool);
        Self {
            out: Output::new(common.output.as_deref(), progress.clone()),
            is_report: false,
            is_check: false,
            is_lossy: false,
            only_shows: false,
            tells_origin: false,
            progress,
            maps: 0,
            messages: 0,
            troubles: 0,
            extension: common
                .output
                .as_ref()
                .and_then(|path| path.extension()?.to_str())
                .map(str::to_lowercase),
            heeds_divide: false,
            game: None,
            unused_flags: Vec::new(),
            has_read: false,
            heeds_color: false,
            relay: None,
            tool: tool.into(),
            color: common.color,
            status: Status::Yes,
            warnings: HashSet::new(),
            unshown_warnings: 0,
        }
    }

    /// For a tool that works without reading first.
    pub fn start_work(&self) {
        self.progress.start();
    }

    /// For an output that can show colour.
    pub fn has_color(&mut self) -> bool {
        self.colors(self.out.is_terminal())
    }

    pub(super) fn has_color_in_messages(&mut self) -> bool {
        self.colors(io::stderr().is_terminal())
    }

    fn colors(&mut self, is_terminal: bool) -> bool {
        self.heeds_color = true;
        let is_refused = || {
            std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                || std::env::var_os("CLICOLOR").is_some_and(|value| value == "0")
                || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
        };
        self.color == ColorChoice::Always
            || self.color == ColorChoice::Auto && is_terminal && !is_refused()
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
        self.troubles += usize::from(status == Status::Failed);
    }

    /// Prints a message, and makes the exit code at least `status`.
    pub fn report(&mut self, status: Status, message: impl Display) {
        self.raise(status);
        self.print(format!("{}: {}\n", self.tool, printable(&message.to_string())).as_bytes());
    }

    /// The one place where a doubt becomes an exit code.
    pub(super) fn doubt(&mut self, place: impl Display, doubt: &Doubt) {
        let (place, message) = (place.to_string(), doubt.problem().advised());
        let place = place_of(&place, doubt.problem());
        if self.only_shows {
            self.remark(place, message);
        } else {
            self.report(Status::Failed, format_args!("{}{message}", prefix(&place)));
        }
    }

    /// Says something that leaves the answer as it is, unless that has been said already.
    pub fn remark(&mut self, place: impl Display, message: impl Display) {
        let warning = format!("{}warning: {message}", prefix(&place.to_string()));
        if self.warnings.contains(&warning) {
            return;
        }
        if self.warnings.len() == MAX_WARNINGS {
            self.unshown_warnings += 1;
        } else {
            self.report(Status::Yes, &warning);
            self.warnings.insert(warning);
        }
    }

    /// Names a flag that was given and `is_idle`, with the `purpose` that it has.
    pub fn idle(&mut self, flag: &str, is_idle: bool, purpose: &str) {
        if is_idle {
            self.remark("", idle_flag(flag, purpose));
        }
    }

    /// Writes to standard error, after the data so far so that a terminal shows them in order.
    pub(super) fn print(&mut self, text: &[u8]) {
        self.messages += 1;
        self.progress.hide(false);
        _ = self.out.flush();
        _ = io::stderr().write_all(text);
    }

    /// Refuses to lose what changes play, unless that is allowed, and remarks on any other loss.
    pub fn lose(
        &mut self,
        place: impl Display,
        holder: impl Display,
        losses: &[Loss],
    ) -> Result<(), Doubt> {
        if let Some(loss) = losses.iter().find(|loss| loss.changes_play() && !self.is_lossy) {
            return Err(advice::lossy(&holder, loss));
        }
        self.remark_on(place, holder, losses);
        Ok(())
    }

    pub(super) fn remark_on(&mut self, place: impl Display, holder: impl Display, losses: &[Loss]) {
        for loss in losses {
            self.remark(&place, format_args!("{holder} cannot hold {}", advice::of_loss(loss)));
        }
    }

    /// Passes a map on, as far as the format can hold it.
    pub fn write_map(
        &mut self,
        writer: &mut Writer,
        place: impl Display,
        map: &Map,
    ) -> anyhow::Result<()> {
        let format = writer.format();
        ensure!(
            !format.is_binary() || !self.out.is_terminal(),
            "{format} is not text; give -o FILE, or use a pipe"
        );
        match writer.write(&mut self.out, map) {
            Err(WriteError::Lossy(_, loss)) => Err(advice::lossy(&format, &loss).into()),
            written => Ok(self.lose(place, format, &written?)?),
        }
    }

    /// Passes a map on in the pipe format of the first one, since a stream has one format. A maze
    /// may have `tiles` to go back into.
    pub(super) fn relay(
        &mut self,
        place: impl Display,
        map: &Map,
        tiles: Option<&TileMap>,
    ) -> anyhow::Result<()> {
        if let (Map::Maze(maze), Some(tiles)) = (map, tiles) {
            return self.relay(place, &Map::Tiles(tiles.with_notes_of(maze)), None);
        }
        let format = if matches!(map, Map::Maze(_)) { Format::Links } else { Format::Tiles };
        let mut writer = self.relay.take().unwrap_or_else(|| Writer::new(format));
        let written = self.write_map(&mut writer, place, map);
        self.relay = Some(writer);
        written
    }

    /// Names the flags and the rules that did nothing. That is known only once all is read.
    pub(super) fn report_idle(&mut self) {
        for flag in std::mem::take(&mut self.unused_flags) {
            if self.has_read && flag.changes_map() && !self.only_shows {
                self.out.take_back();
                self.report(Status::Failed, idle_flag(flag.name, flag.purpose()));
            } else {
                self.idle(flag.name, self.has_read, flag.purpose());
            }
        }
        for (place, message) in self.game.as_ref().map(GameAudit::remarks).unwrap_or_default() {
            self.remark(place, message);
        }
        let is_color_idle = self.color == ColorChoice::Always && !self.heeds_color;
        self.idle("--color", is_color_idle, "text drawings and verdicts");
    }

    pub(super) fn finish(mut self, result: anyhow::Result<()>, is_kept: IsKept) -> ExitCode {
        if result.is_err() && self.is_check && self.status == Status::Yes {
            self.raise(Status::Failed);
        }
        if let Some(error) = result.err().filter(|_| !self.out.has_failed()) {
            self.report(Status::Failed, format_args!("{error:#}"));
        }
        if !self.out.has_failed() {
            self.report_idle();
        }
        if self.unshown_warnings > 0 {
            self.report(Status::Yes, format!("and {} more warnings", self.unshown_warnings));
        }
        self.progress.hide(true);
        let keeps_file = self.status == Status::Yes || self.status == Status::No && self.is_report;
        let status = match self.out.close(keeps_file, is_kept) {
            Err((_, error)) if error.kind() == io::ErrorKind::BrokenPipe => self.status,
            Err((name, error)) => {
                _ = writeln!(
                    io::stderr(),
                    "{}: cannot write to {}: {error}",
                    self.tool,
                    printable(&name)
                );
                Status::Failed
            }
            Ok(()) => self.status,
        };
        ExitCode::from(status as u8)
    }
}
