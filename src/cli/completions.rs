//! Completions for shells. clap makes them, and they are mended here for files and legends.

use clap::Command;
use clap_complete::Shell;

use crate::tiles::Legend;

pub(super) fn script(shell: Shell, mut command: Command) -> String {
    let (tool, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, &tool, &mut script);
    let (script, legends) = (String::from_utf8_lossy(&script), Legend::NAMES.join(" "));
    match shell {
        Shell::Bash => for_bash(&script, &legends),
        Shell::Zsh => script
            .replace(":NAME|FILE:_files", &format!(":NAME|FILE:{{compadd {legends}; _files}}")),
        _ => script.replace(" -l legend ", &format!(" -l legend -a '{legends}' ")),
    }
}

/// Where a function offers nothing, bash completes files itself. Unlike clap's list, that goes into
/// folders and quotes spaces.
fn for_bash(script: &str, legends: &str) -> String {
    let (mut mended, mut before) = (String::new(), "");
    for line in script.lines() {
        let code = line.trim_start();
        let replaced = match (before, code) {
            ("--legend)", _) => format!(
                "compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -f -W '{legends}' -- \"${{cur}}\")"
            ),
            // The shell makes three words of `--style=heavy`.
            (_, r#"case "${prev}" in"#) => {
                format!("[[ ${{prev}} == = ]] && prev=${{COMP_WORDS[COMP_CWORD - 2]}}; {code}")
            }
            // After the options' values come the tool's own files.
            ("esac", _) if code.starts_with("COMPREPLY=") => "COMPREPLY=()".into(),
            _ if code.starts_with("COMPREPLY=($(compgen -f") => "COMPREPLY=()".into(),
            _ => code.replace(" || ${COMP_CWORD} -eq 1", ""),
        };
        mended.extend([&line[..line.len() - code.len()], &replaced, "\n"]);
        before = code;
    }
    mended
}
