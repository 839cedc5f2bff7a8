//! `maze-draw`: draws a maze or a tile map.

fn main() -> std::process::ExitCode {
    mazekit::cli::draw::main()
}
