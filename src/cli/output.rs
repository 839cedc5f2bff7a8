//! Where the data goes: standard output, or a file that is replaced only on success.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::progress::Progress;
use super::replacement::{IsKept, Replacement, folder_of};

const BUFFER: usize = 64 << 10;
/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

enum Target {
    Stdout(io::Stdout),
    /// Not opened until there is something to write.
    Unopened(PathBuf),
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Direct(File),
    Replacement(Box<Replacement>),
}

struct Sink {
    target: Target,
    progress: Progress,
    /// The output may show on the same screen as the spinner, by itself or through a pipe.
    ends_progress: bool,
    has_written: bool,
    drops_data: bool,
    /// The first error, after which the tool has nothing more to do.
    error: Option<io::Error>,
}

/// Buffered, since Rust's standard output would flush at every line.
pub struct Output {
    buffer: BufWriter<Sink>,
    name: String,
    /// The regular file that is there already, if the data goes to one.
    file: Option<Handle>,
    /// That file takes the data only at the end, rather than as it comes.
    is_replaced: bool,
    /// The run reads that file too.
    is_input: bool,
    is_terminal: bool,
}

impl Output {
    pub(super) fn new(path: Option<&Path>, progress: Progress) -> Self {
        let path = path.filter(|&path| path != "-" && descriptor_of(path) != Some(1));
        let target =
            path.map_or_else(|| Target::Stdout(io::stdout()), |path| Target::Unopened(path.into()));
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        let ends_progress = is_terminal || path.is_none() && stdout_may_be_a_pipe();
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let file = match path {
            None => Handle::stdout().ok(),
            // Opening a pipe would wait for a writer.
            Some(path) if path.is_file() => Handle::from_path(path).ok(),
            Some(_) => None,
        };
        Self {
            file: file.filter(|file| file.as_file().metadata().is_ok_and(|own| own.is_file())),
            is_replaced: path.is_some_and(|path| descriptor_of(path).is_none()),
            is_input: false,
            is_terminal,
            buffer: BufWriter::with_capacity(
                BUFFER,
                Sink {
                    target,
                    progress,
                    ends_progress,
                    has_written: false,
                    drops_data: false,
                    error: None,
                },
            ),
            name,
        }
    }

    /// Is told of each input before it is read. It fails if the tool would read its own output.
    pub(super) fn admit(&mut self, input: impl FnOnce() -> io::Result<Handle>) -> io::Result<()> {
        let is_output = self.file.as_ref().is_some_and(|own| input().is_ok_and(|it| it == *own));
        if is_output && !self.is_replaced {
            return Err(io::Error::other(
                "the output goes to this same file, so the tool would feed on itself; write to another, or replace it with -o",
            ));
        }
        self.is_input |= is_output;
        Ok(())
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Drops the data, unless some of it is out already.
    pub(super) fn take_back(&mut self) {
        let sink = self.buffer.get_mut();
        sink.drops_data = !sink.has_written;
    }

    pub(super) fn has_failed(&self) -> bool {
        self.buffer.get_ref().error.is_some()
    }

    /// Flushes, and puts a replacement file in place if it is to be kept. The error names the target.
    pub(super) fn close(
        mut self,
        keeps_file: bool,
        is_kept: IsKept,
    ) -> Result<(), (String, io::Error)> {
        _ = self.flush();
        // Windows cannot replace a file that is open.
        self.file = None;
        let (mut sink, _) = self.buffer.into_parts();
        if keeps_file {
            _ = sink.remembering(Target::open);
        }
        let result = match (sink.error, sink.target) {
            (Some(error), _) => Err(error),
            (None, Target::Replacement(mut file)) if keeps_file => {
                file.spare(self.is_input, is_kept).and_then(|()| file.commit())
            }
            (None, _) => Ok(()),
        };
        result.map_err(|error| (self.name, error))
    }
}

#[cfg(unix)]
fn stdout_may_be_a_pipe() -> bool {
    use std::os::unix::fs::FileTypeExt;
    !fs::metadata("/dev/stdout")
        .is_ok_and(|stdout| stdout.is_file() || stdout.file_type().is_char_device())
}

#[cfg(not(unix))]
fn stdout_may_be_a_pipe() -> bool {
    true
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

impl Target {
    fn open(&mut self) -> io::Result<()> {
        let Self::Unopened(path) = self else { return Ok(()) };
        *self = if descriptor_of(path).is_some() {
            // Opening it anew must not cut or overwrite what `>>` has kept.
            Self::Direct(File::options().append(true).open(path)?)
        } else if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
            Self::Direct(File::options().write(true).open(path)?)
        } else {
            Self::Replacement(Box::new(Replacement::new(file_behind(path)?)?))
        };
        Ok(())
    }
}

/// Where a path's symbolic links end, whether or not there is a file.
pub(super) fn file_behind(path: &Path) -> io::Result<PathBuf> {
    let file = links_from(path).last().filter(|last| !last.is_symlink());
    file.ok_or_else(|| io::Error::other("its symbolic links form a loop"))
}

/// A path, then each that its symbolic links lead to, whether or not the last exists.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS)
}

/// The number of the open descriptor that a path such as `/dev/stdout` stands for.
fn descriptor_of(path: &Path) -> Option<u32> {
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_inside = |path: &PathBuf| {
        fs::canonicalize(folder_of(path)).is_ok_and(|folder| folder == descriptors)
    };
    links_from(path).find(is_inside)?.file_name()?.to_str()?.parse().ok()
}

impl Sink {
    fn remembering(&mut self, act: impl FnOnce(&mut Target) -> io::Result<()>) -> io::Result<()> {
        if self.error.is_none() {
            self.error = act(&mut self.target).err();
        }
        self.error.as_ref().map_or(Ok(()), |error| Err(error.kind().into()))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.drops_data {
            return Ok(bytes.len());
        }
        self.has_written = true;
        if self.ends_progress {
            self.progress.hide(true);
        }
        self.remembering(|target| {
            target.open()?;
            match target {
                Target::Stdout(stdout) => stdout.write_all(bytes),
                Target::Direct(file) => file.write_all(bytes),
                Target::Replacement(file) => file.staged.write_all(bytes),
                Target::Unopened(_) => unreachable!("the file was just opened"),
            }
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.remembering(
            |target| if let Target::Stdout(stdout) = target { stdout.flush() } else { Ok(()) },
        )
    }
}
