//! `maze-diff`: says what has changed between two maps.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::diff::main)
}
