//! `maze-draw`: draws a maze or a tile map.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::draw::main)
}
