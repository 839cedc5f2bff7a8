//! Tells programs from what they print, and says how each is started.

use std::fmt;
use std::fs::File;
use std::io::Read;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::format::{Format, Map, ReadOptions, Reader};

const INTERPRETERS: [(&str, &str); 6] = [
    ("py", if cfg!(windows) { "python" } else { "python3" }),
    ("rb", "ruby"),
    ("js", "node"),
    ("mjs", "node"),
    ("cjs", "node"),
    ("sh", "bash"),
];
const PICTURES: &str = "png jpg jpeg gif bmp pbm pgm ppm pnm svg";
/// These are never run, though some disks mark every file as executable.
const TEXTS: &str = "txt text maze out log json csv tsv links hex num maz map";
/// Code that must be built first, or needs a command that the name does not tell.
const SOURCES: &str = "c cc clj cljs cpp cr cs dart elm erl ex exs fs fsx go groovy h hpp hs ipynb \
    java jl jsx kt kts lisp lua m ml nim pde php pl ps1 r rkt rs scala scm swift ts tsx vb zig";

/// The variables that a program inherits; one that ends in `_` stands for all that begin so. The
/// others may hold secrets.
const INHERITED: [&str; 20] = [
    "PATH",
    "HOME",
    "LANG",
    "LC_",
    "TERM",
    "TZ",
    "SYSTEMROOT",
    "USERPROFILE",
    "PYTHONPATH",
    "PYTHONHOME",
    "PYENV_",
    "VIRTUAL_ENV",
    "RBENV_",
    "RUBYLIB",
    "GEM_HOME",
    "GEM_PATH",
    "NODE_PATH",
    "JAVA_HOME",
    "CARGO_HOME",
    "RUSTUP_HOME",
];

/// What a file in a member's folder is.
pub(super) enum Kind {
    /// Text or a picture that may be a maze.
    Output,
    Program(Program),
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Program {
    Script {
        interpreter: &'static str,
        path: PathBuf,
    },
    Executable(PathBuf),
    /// From the club file. It has at least one word.
    Command(Vec<String>),
    /// It cannot be run as it is.
    Source(PathBuf),
}

fn has_extension(path: &Path, known: &str) -> bool {
    path.extension()
        .is_some_and(|own| known.split_whitespace().any(|name| own.eq_ignore_ascii_case(name)))
}

pub(super) fn is_picture(path: &Path) -> bool {
    has_extension(path, PICTURES)
}

impl Kind {
    pub fn of(folder: &Path, path: &Path) -> Self {
        let interpreter = INTERPRETERS.iter().find(|(extension, _)| has_extension(path, extension));
        if let Some(&(_, interpreter)) = interpreter {
            Self::Program(Program::Script { interpreter, path: path.into() })
        } else if is_picture(path) || has_extension(path, TEXTS) {
            Self::Output
        } else if can_be_started(&folder.join(path)) {
            Self::Program(Program::Executable(path.into()))
        } else if has_extension(path, SOURCES) {
            Self::Program(Program::Source(path.into()))
        } else if is_a_bare_script(&folder.join(path)) {
            Self::Program(Program::Script { interpreter: "bash", path: path.into() })
        } else if path.extension().is_none() || holds_a_maze(&folder.join(path)) {
            Self::Output
        } else {
            Self::Other
        }
    }
}

/// Whether it begins as a script with `#!` does, or as a program of Linux, macOS or Windows.
fn can_be_started(path: &Path) -> bool {
    let signatures: [&[u8]; 6] =
        [b"#!/", b"#! /", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"];
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(4).read_to_end(&mut head));
    signatures.iter().any(|own| head.starts_with(own))
}

/// Whether it is a drawing, sound or not, or a maze in another format.
fn holds_a_maze(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| shows_a_maze(file, ReadOptions::default()))
}

/// Whether an input is meant as a maze, and is not just a line such as `saved to maze.png`.
pub(super) fn shows_a_maze(input: impl Read, options: ReadOptions) -> bool {
    Reader::new(input, options).is_ok_and(|mut reader| {
        reader.format() == Format::Drawing
            || reader.any(|map| matches!(map, Ok(Map::Maze(maze)) if maze.passage_count() > 1))
    })
}

/// Whether it is marked executable and holds no maze, so that a shell would take it as commands.
fn is_a_bare_script(path: &Path) -> bool {
    #[cfg(unix)]
    let is_executable = path.metadata().is_ok_and(|own| own.permissions().mode() & 0o100 != 0);
    #[cfg(not(unix))]
    let is_executable = false;
    is_executable && path.extension().is_none() && !holds_a_maze(path)
}

impl Program {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Script { path, .. } | Self::Executable(path) | Self::Source(path) => Some(path),
            Self::Command(_) => None,
        }
    }

    /// What starts it in `copy`, a copy of its folder. `None` for a source.
    pub fn command(&self, copy: &Path) -> Option<Command> {
        let mut command = match self {
            Self::Script { interpreter, .. } => Command::new(interpreter),
            Self::Executable(path) => Command::new(copy.join(path)),
            Self::Command(words) if words[0].contains('/') => Command::new(copy.join(&words[0])),
            Self::Command(words) => Command::new(&words[0]),
            Self::Source(_) => return None,
        };
        let is_inherited = |name: &str| {
            INHERITED.iter().any(|own| {
                name.eq_ignore_ascii_case(own) || own.ends_with('_') && name.starts_with(own)
            })
        };
        let variables =
            std::env::vars_os().filter(|(name, _)| is_inherited(&name.to_string_lossy()));
        command.current_dir(copy).env_clear().envs(variables);
        match self {
            Self::Script { interpreter, path } => {
                // The book's demos require their neighbours by name alone.
                if *interpreter == "ruby" {
                    let own = Path::new(".").join(path.parent().unwrap_or(path));
                    command.args(["-I.", "-Ilib", "-I"]).arg(own);
                }
                let inherited = std::env::var_os("PYTHONPATH").unwrap_or_default();
                let folders = std::iter::once(copy.into()).chain(std::env::split_paths(&inherited));
                command.envs(std::env::join_paths(folders).map(|own| ("PYTHONPATH", own)));
                command.arg(Path::new(".").join(path));
            }
            Self::Command(words) => _ = command.args(&words[1..]),
            // An archive or a mail may have lost the bit. If this fails, so does the start.
            #[cfg(unix)]
            Self::Executable(path) => {
                _ = std::fs::set_permissions(copy.join(path), PermissionsExt::from_mode(0o700));
            }
            _ => {}
        }
        Some(command)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Script { path, .. } | Self::Executable(path) | Self::Source(path) => {
                path.display().fmt(f)
            }
            Self::Command(words) => words.join(" ").fmt(f),
        }
    }
}
