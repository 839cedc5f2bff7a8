//! Files that many levels refer to, each parsed once.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

/// A file that has changed since is another.
type Key = (PathBuf, u64, Option<SystemTime>);
type Slot = Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>;

/// Its clones share what it holds, on any thread.
#[derive(Debug, Clone, Default)]
pub(crate) struct ParsedFiles(Arc<Mutex<HashMap<Key, Slot>>>);

impl ParsedFiles {
    /// What `parse` has made of a file before, or else makes of it now. Errors are not kept.
    pub fn get<T: Any + Send + Sync, E>(
        &self,
        path: &Path,
        parse: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let (Ok(whole), Ok(found)) = (path.canonicalize(), path.metadata()) else {
            return parse().map(Arc::new);
        };
        let key = (whole, found.len(), found.modified().ok());
        let slot = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default(),
        );
        // Whoever else wants this file waits here, while other files are parsed beside it.
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = slot.clone().and_then(|own| own.downcast().ok()) {
            return Ok(known);
        }
        let parsed = Arc::new(parse()?);
        *slot = Some(parsed.clone());
        Ok(parsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_parsed_once_until_it_changes() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let files = ParsedFiles::default();
        let get = |value: u8| *files.clone().get(file.path(), || Ok::<_, ()>(value)).unwrap();
        assert_eq!([get(1), get(2)], [1, 1]);
        std::fs::write(file.path(), "longer").unwrap();
        assert_eq!([get(3), get(4)], [3, 3]);
    }
}
