//! The helps, their colour, the completions and the synopses.

use crate::support::{TOOLS, scratch, sh};

/// The options that a help describes.
fn described(command: &str) -> Vec<String> {
    let script = format!("{command} | grep -oE '^ {{2,6}}(-., )?--[a-z-]+' | grep -oE -- '--.*'");
    sh(&script).clean().lines().map(Into::into).collect()
}

#[test]
fn the_short_help_fits_one_screen_and_points_to_the_whole() {
    for tool in TOOLS.into_iter().filter(|&tool| tool != "maze-draw") {
        let help = sh(&format!("COLUMNS=80 {tool} -h")).clean();
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
        assert!(help.contains("in full with --help") && help.contains("\nExample:\n"), "{help}");
    }
    assert_eq!(
        described("maze-game -h"),
        ["--route", "--format", "--level", "--game", "--output", "--help"]
    );
}

#[test]
fn the_whole_help_has_the_options_for_reading_under_one_heading() {
    for tool in TOOLS.into_iter().filter(|&tool| !["maze-gen", "maze-club"].contains(&tool)) {
        let reading = described(&format!("{tool} --help | sed -n '/^Reading:/,/^General:/p'"));
        assert_eq!((reading.len(), &*reading[0], &*reading[21]), (22, "--from", "--map"), "{tool}");
    }
    assert!(!described("maze-stats -h").contains(&"--ladder".into()));
}

#[test]
fn a_bare_h_of_maze_draw_points_to_the_help() {
    for command in ["maze-draw -h", "maze-draw -h draw/open.maze"] {
        sh(command).refuses(&["-h is the height of a cell", "give --help"]);
    }
}

#[test]
fn colour_settings_govern_help_and_usage_errors() {
    for arguments in ["--help", "--no-such-option"] {
        let has_color = |before: &str, option: &str| {
            let script = format!("unset NO_COLOR; {before} maze-gen {arguments} {option} 2>&1");
            sh(&script).stdout.contains('\x1b')
        };
        assert!(has_color("CLICOLOR_FORCE=1", "") && has_color("", "--color=always"));
        assert!(!has_color("CLICOLOR_FORCE=1", "--color never") && !has_color("", ""));
    }
}

#[test]
fn bash_completes_legends_and_leaves_files_and_folders_to_itself() {
    let offered = |before: &str, typed: &str| {
        let script = format!(
            "mkdir maps; source <(maze-draw --generate bash)
            COMP_WORDS=(maze-draw {before} '{typed}'); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            $(complete -p maze-draw | grep -o '_maze[a-z_]*') maze-draw '{typed}' \"${{COMP_WORDS[-2]}}\"
            printf '%s\\n' \"${{COMPREPLY[@]}}\" | sort | xargs"
        );
        scratch(&script, "").clean()
    };
    assert_eq!(offered("--legend", "m"), "maps movingai\n");
    assert_eq!(offered("--style", "he"), "heavy\n");
    assert_eq!(offered("--style =", "he"), "heavy\n");
    for before in ["", "-o", "--heat"] {
        assert_eq!(offered(before, ""), "\n", "{before}");
    }
}

#[test]
fn zsh_and_fish_offer_the_legends_too() {
    sh("maze-draw --generate zsh")
        .prints(0, &["{compadd default pacman movingai smb so_long; _files}"]);
    sh("maze-draw --generate fish")
        .prints(0, &["-l legend -a 'default pacman movingai smb so_long'"]);
}

#[test]
fn a_synopsis_shows_what_options_take() {
    let page = sh(r"maze-gen --generate man | sed 's/\\f.//g; s/\\//g'");
    page.prints(0, &["\n[-s|--seed SEED]\n", "\n[--steps[=N]]\n", "\n[--notes]\n", "\n[SIZE]\n"]);
}
