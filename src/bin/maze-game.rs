//! `maze-game`: says whether a whole game can be finished.

fn main() -> std::process::ExitCode {
    mazekit::cli::game::main()
}
