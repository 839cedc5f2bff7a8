//! `mazekit`: runs the tool that its first argument names.

fn main() -> std::process::ExitCode {
    mazekit::cli::run_named()
}
