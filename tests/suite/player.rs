//! `maze-draw --animate` in a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

const END_OF_FRAME: &str = "\x1b[J";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The tool, with a terminal of 20 columns and 6 lines for its output and its messages.
struct Playing {
    tool: Child,
    screen: File,
}

impl Playing {
    fn start() -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let screen = openpt(flags).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        tcsetwinsize(&screen, Winsize { ws_row: 6, ws_col: 20, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let terminal = ioctl_tiocgptpeer(&screen, flags).unwrap();
        let tool = Command::new(env!("CARGO_BIN_EXE_maze-draw"))
            .args(["--animate", "--fps", "1000", "--style", "ascii", "--color", "never"])
            .stdin(Stdio::piped())
            .stdout(terminal.try_clone().unwrap())
            .stderr(terminal)
            .spawn()
            .unwrap();
        Self { tool, screen: screen.into() }
    }

    /// Prints a text, with the input left open, and returns what is shown up to some mark.
    fn after(&mut self, text: &str, mark: &str) -> String {
        self.tool.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(mark.as_bytes()) && self.screen.read_exact(&mut byte).is_ok() {
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap().replace("\r\n", "\n").replace("\x1b[2K", "")
    }
}

#[test]
fn each_frame_is_shown_over_the_last_as_soon_as_it_has_ended() {
    let mut playing = Playing::start();
    assert_eq!(
        playing.after("0 0\n---\n", END_OF_FRAME),
        "\x1b[?25l+---+---+\n|   |   |\n+---+---+\n\x1b[J"
    );
    assert_eq!(
        playing.after("2 8\n---\n", END_OF_FRAME),
        "\x1b[?25l\r\x1b[3A+---+---+\n|       |\n+---+---+\n\x1b[J"
    );
    assert!(playing.tool.wait().unwrap().success());
    assert_eq!(std::io::read_to_string((&playing.screen).take(6)).unwrap(), SHOW_CURSOR);
}

#[test]
fn an_interrupt_restores_the_cursor_while_the_tool_waits_for_input() {
    let mut playing = Playing::start();
    playing.after("+--+\n|  |\n+--+\n\n", END_OF_FRAME);
    kill_process(Pid::from_child(&playing.tool), Signal::INT).unwrap();
    assert_eq!(playing.after("", SHOW_CURSOR), SHOW_CURSOR);
    assert_eq!(playing.tool.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn a_maze_that_does_not_fit_is_refused() {
    for (maze, needed) in [("0 0 0 0 0\n---\n", "21x4"), ("0\n0\n0\n---\n", "5x8")] {
        let mut playing = Playing::start();
        let message = playing.after(maze, "\n");
        assert!(
            message.contains(&format!("needs {needed} characters, and there are 20x6")),
            "{message}"
        );
        assert_eq!(playing.tool.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn a_bad_frame_is_named_by_its_line_in_the_whole_input() {
    let mut playing = Playing::start();
    playing.after("4\n1\n---\n", END_OF_FRAME);
    let message = playing.after("2 0\n---\n", SHOW_CURSOR);
    assert!(message.starts_with("maze-draw: <stdin>:4:1: one-sided link"), "{message}");
    assert_eq!(playing.tool.wait().unwrap().code(), Some(2));
}
