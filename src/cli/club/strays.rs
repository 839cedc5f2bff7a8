//! Ends the processes that have left a program's session, as a daemon does.

use std::{fs, io};

use rustix::process::{self, Pid, Signal, WaitOptions};

/// Makes each process that loses its parent a child of this one.
pub(super) fn adopt() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// Ends every child, and then theirs as they fall to this process.
pub(super) fn end_all() -> io::Result<()> {
    loop {
        let mut ended = 0;
        for child in children()? {
            if process::kill_process(child, Signal::KILL).is_ok() {
                _ = process::waitpid(Some(child), WaitOptions::empty());
                ended += 1;
            }
        }
        if ended == 0 {
            return Ok(());
        }
    }
}

fn children() -> io::Result<Vec<Pid>> {
    let own = std::process::id().to_string();
    let if_child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // The state and the parent follow the name, which may hold anything.
        let parent =
            status.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
        (parent == own.as_bytes()).then_some(pid)
    };
    Ok(fs::read_dir("/proc")?.flatten().filter_map(if_child).collect())
}
