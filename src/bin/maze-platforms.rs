//! `maze-platforms`: the platform graph of a side-view level.

fn main() -> std::process::ExitCode {
    mazekit::cli::platforms::main()
}
