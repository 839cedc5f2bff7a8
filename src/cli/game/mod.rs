//! `maze-game`: says whether a whole game can be finished.

mod annotations;
mod dot;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use self::report::{GameFormat, Report};
use super::{Common, ReadArgs, Session, Tool, name_of};
use crate::format::{
    LevelFile, ReadOptions, Selection, Worlds, find_game_file, level_files, read_worlds,
};
use crate::input::located::located;

/// Say whether a whole game can be finished, with its keys, locks and exits
///
/// With no LEVEL, it finds game.toml here or in a folder above, and checks the levels which that
/// names. They are one game if it names the first. Levels that are named here are each played on
/// their own, and an LDtk project is a game.
///
/// It finds a goal, an item or a level that no play gets to, a play that gets stuck, and an exit
/// that leads nowhere. The exit code is 0 if it finds none, 1 if it does, and 2 for trouble.
#[derive(clap::Parser)]
#[command(name = "maze-game")]
#[allow(clippy::doc_markdown, reason = "this is help text")]
struct Args {
    /// Levels to play, each on its own, or a game's folder; - is standard input
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,

    /// Print a play that wins
    #[arg(long)]
    route: bool,

    /// The output [default: text, or what the extension of -o names]
    #[arg(long)]
    format: Option<GameFormat>,

    /// The level that svg and png draw [default: that of the first finding, or the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    common: Common,
}

/// Runs the tool.
pub fn main() -> ExitCode {
    super::main::<Args>()
}

impl Tool for Args {
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        (
            "Check a so_long map, which needs no game file",
            "printf '111111\\n1PC0E1\\n111111\\n' | maze-game --route -",
        ),
        (
            "Draft a game file, and check the game",
            "printf 'S.G\\n###\\n' > one.txt; maze-convert --to game one.txt > game.toml; maze-game",
        ),
    ];
    const USUAL: &'static [&'static str] = &["route", "format", "level", "game", "output"];

    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self, session: &mut Session) -> Result<()> {
        let format = session.format(self.format)?.unwrap_or(GameFormat::Text);
        session.idle("--level", self.level.is_some() && !format.is_painted(), "svg and png");
        session.idle("--route", self.route && format.is_drawn(), "text, json and github");
        session.is_check = true;
        session.is_report = true;
        let mut options = self.read.tile_options(session)?;
        let Worlds { worlds, errors, remarks, summaries } =
            self.read_levels(session, &mut options)?;
        let report = Report { format, has_route: self.route, level: self.level.as_deref() };
        for (file, remark) in remarks {
            session.pass_on(&file, &[remark]);
        }
        for (file, error) in &errors {
            report.write_error(session, file, error)?;
        }
        if errors.is_empty() {
            for summary in &summaries {
                session.judge_reading(summary);
            }
        }
        let played = counted_in_progress(session, worlds.len(), "played");
        if format.is_drawn() {
            return report.draw(session, &worlds);
        }
        let outcomes: Vec<_> =
            worlds.par_iter().map(|(_, world)| report.play(world)).inspect(|_| played()).collect();
        worlds
            .iter()
            .zip(outcomes)
            .try_for_each(|((name, world), outcome)| report.write(session, name, world, outcome))
    }
}

impl Args {
    fn read_levels(&self, session: &mut Session, options: &mut ReadOptions) -> Result<Worlds> {
        let is_a_game_file = |path: &Path| path.extension().is_some_and(|own| own == "toml");
        let (levels, found) = match &self.levels[..] {
            [] => (&[][..], find_game_file(Path::new(""))),
            [folder] if folder.is_dir() => (&[][..], find_game_file(folder)),
            [file] if is_a_game_file(file) => (&[][..], Some(file.clone())),
            all @ [first, ..] => {
                (all, first.parent().filter(|_| first != "-").and_then(find_game_file))
            }
        };
        let game_file = self.read.game_file().map(Into::into).or(found);
        if let (None, Some(path)) = (&options.game, &game_file) {
            options.game = Some(session.load_game(path)?);
        }
        let of_game = options.game.as_ref().zip(game_file.as_deref());
        let known = of_game.map(|(game, path)| {
            level_files(game, path).map_err(|error| anyhow!(located(&name_of(path), &error)))
        });
        // A level that is named may be checked though the others are not there yet.
        let known =
            known.filter(|own| own.is_ok() || levels.is_empty()).transpose()?.unwrap_or_default();
        let (paths, selection) = if levels.is_empty() {
            let path = game_file.as_deref().context("there is no game.toml here or in a folder above; give --game FILE, or name some levels")?;
            ensure!(
                !known.is_empty(),
                "{}: it names no levels; add a line such as levels = [\"maps/*.tmx\"] at its top, or name some here",
                name_of(path)
            );
            (&known[..], Selection::Whole(path))
        } else {
            (levels, Selection::Named(&known))
        };
        let mut files = Vec::new();
        for path in paths {
            let is_a_stream = path == "-" || path.exists() && !path.is_file() && !path.is_dir();
            let bytes = is_a_stream.then(|| session.read_bytes(path)).transpose()?;
            if path.is_file() {
                // So that the output cannot replace it.
                session.read_whole(path, |_| Ok(()))?;
            }
            files.push(LevelFile { path: path.clone(), bytes });
        }
        let read = counted_in_progress(session, files.len(), "read");
        let worlds = read_worlds(&files, selection, options, read);
        ensure!(
            !worlds.worlds.is_empty() || !worlds.errors.is_empty(),
            "every level is skipped, so nothing was checked"
        );
        Ok(worlds)
    }
}

/// Shows how many of some things are done, and returns what counts one more.
fn counted_in_progress(
    session: &Session,
    total: usize,
    verb: &'static str,
) -> impl Fn() + Sync + use<> {
    let count = Arc::new(AtomicUsize::new(0));
    let shown = Arc::clone(&count);
    session.progress.follow(move || match shown.load(Ordering::Relaxed) {
        0 if total == 1 => format!("being {verb}"),
        done => format!("{done} of {total} {verb}"),
    });
    move || _ = count.fetch_add(1, Ordering::Relaxed)
}
