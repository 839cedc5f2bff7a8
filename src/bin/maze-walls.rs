//! `maze-walls`: wall components and their outlines.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::walls::main)
}
