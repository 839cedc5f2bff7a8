//! `maze-club`: checks every member's exercises.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::club::main)
}
