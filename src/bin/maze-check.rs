//! `maze-check`: says whether a maze is valid, and whether it is what its author claims.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::check::main)
}
