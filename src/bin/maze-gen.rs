//! `maze-gen`: makes mazes.

fn main() -> std::process::ExitCode {
    mazekit::cli::generate::main()
}
