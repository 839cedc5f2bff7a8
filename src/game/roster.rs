//! What a game file says of which levels there are, and of those that differ.

use std::path::Path;

use super::Pattern;
use crate::platforms::Physics;

/// A name, a path or a pattern, with its line in the game file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mention {
    pub text: String,
    pub line: usize,
}

impl Mention {
    /// Whether it names a level: by its title, or by its file's stem or the end of its path.
    pub fn names(&self, file: &Path, title: Option<&str>) -> bool {
        let pattern = Pattern::new(self.text.trim_start_matches("./"));
        let spelled = [file.to_owned(), file.with_extension("")]
            .map(|own| own.to_string_lossy().replace('\\', "/"));
        let count = pattern.text().matches('/').count();
        let tail = |path: &String| {
            path.rmatch_indices('/')
                .nth(count)
                .map_or(path.clone(), |(at, _)| path[at + 1..].into())
        };
        title.is_some_and(|own| pattern.matches(own))
            || spelled.iter().any(|path| pattern.matches(&tail(path)))
    }
}

/// An `[[override]]`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Override {
    pub levels: Vec<Mention>,
    pub physics: Physics,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Roster {
    /// The patterns of the files, beside the game file.
    pub levels: Vec<Mention>,
    pub skip: Vec<Mention>,
    pub first: Option<Mention>,
    pub overrides: Vec<Override>,
}

impl Roster {
    pub fn skips(&self, file: &Path, title: Option<&str>) -> bool {
        self.skip.iter().any(|own| own.names(file, title))
    }

    pub fn overrides_of(
        &self,
        file: &Path,
        title: Option<&str>,
    ) -> impl Iterator<Item = &Override> {
        self.overrides
            .iter()
            .filter(move |own| own.levels.iter().any(|level| level.names(file, title)))
    }
}
