//! `maze-walls`: wall components and their outlines.

fn main() -> std::process::ExitCode {
    mazekit::cli::walls::main()
}
