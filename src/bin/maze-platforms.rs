//! `maze-platforms`: the platform graph of a side-view level.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::platforms::main)
}
