//! `maze-floor`: which floor a point is on or above.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::floor::main)
}
