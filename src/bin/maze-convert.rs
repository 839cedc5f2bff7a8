//! `maze-convert`: changes format.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::convert::main)
}
