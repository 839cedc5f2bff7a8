//! How a tool is started.
//!
//! Each is a program of its own, with its own copy of every reader. With the feature `one-program`,
//! each only hands over to `mazekit` beside it, which holds them all once.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode};

use super::{
    Status, check, club, convert, diff, draw, floor, game, generate, platforms, solve, stats, walls,
};

const SHARED: &str = "mazekit";

type Main = fn() -> ExitCode;

const TOOLS: [(&str, Main); 12] = [
    ("maze-check", check::main),
    ("maze-club", club::main),
    ("maze-convert", convert::main),
    ("maze-diff", diff::main),
    ("maze-draw", draw::main),
    ("maze-floor", floor::main),
    ("maze-game", game::main),
    ("maze-gen", generate::main),
    ("maze-platforms", platforms::main),
    ("maze-solve", solve::main),
    ("maze-stats", stats::main),
    ("maze-walls", walls::main),
];

/// It is generic and inlined, so that the linker leaves out a tool that is not called.
#[inline]
pub fn start(name: &str, tool: impl FnOnce() -> ExitCode) -> ExitCode {
    if !cfg!(feature = "one-program") {
        return tool();
    }
    hand_over(name).unwrap_or_else(|error| {
        eprintln!("{name}: the program {SHARED} beside it cannot be run: {error}");
        ExitCode::from(Status::Failed as u8)
    })
}

fn hand_over(name: &str) -> io::Result<ExitCode> {
    // Installers put links to the tools on the path.
    let own = std::env::current_exe()?.canonicalize()?;
    let mut command = Command::new(own.with_file_name(format!("{SHARED}{EXE_SUFFIX}")));
    command.arg(name).args(std::env::args_os().skip(1));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    {
        let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
        Ok(ExitCode::from(code.unwrap_or(Status::Failed as u8)))
    }
}

pub fn run_named() -> ExitCode {
    let name = std::env::args_os().nth(1).unwrap_or_default();
    if let Some((_, tool)) = TOOLS.iter().find(|(own, _)| name == *own) {
        return tool();
    }
    let names = TOOLS.map(|(own, _)| own).join("\n  ");
    eprintln!("{SHARED} {}; run one of its tools:\n  {names}", env!("CARGO_PKG_VERSION"));
    ExitCode::from(Status::Failed as u8)
}

/// The command line, from the tool's name on.
pub(super) fn arguments() -> Vec<OsString> {
    let mut all: Vec<_> = std::env::args_os().collect();
    if all.first().is_some_and(|own| Path::new(own).file_stem() == Some(SHARED.as_ref())) {
        all.remove(0);
    }
    all
}
