//! `maze-game`: says whether a whole game can be finished.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::game::main)
}
