//! Takes stock of the levels of an input, in any format, for a first game file.

use std::io::Read;
use std::sync::Arc;

use super::reader::{Reader, Reading};
use crate::input::{Format, Notices, Problem, ReadError, ReadOptions, Remark, View};
use crate::level::draft::GameDraft;
use crate::map::Map;

impl GameDraft {
    /// Adds what each map of an input holds, and returns the remarks. Any game in the options is
    /// passed over.
    ///
    /// # Errors
    /// If the input is malformed, or has no tiles and no objects. A tileset that cannot be read is
    /// only a remark.
    pub fn add_level(
        &mut self,
        input: impl Read,
        options: ReadOptions,
    ) -> Result<Vec<Remark>, ReadError> {
        let options = ReadOptions {
            game: Some(Arc::default()),
            view: Some(View::Tiles),
            shape: None,
            takes_stock: true,
            ..options
        };
        let mut reader = Reader::new(input, options)?;
        let mut remarks = Vec::new();
        while let Some(Reading { map, provenance }) = reader.read() {
            remarks.extend(provenance.remarks);
            if let Map::Tiles(map) = map? {
                self.add_map(&map);
            }
        }
        let format = reader.format();
        let summary = reader.finish();
        let Some(stock) = summary.stock.filter(|stock| !stock.layers.is_empty()) else {
            let message =
                format!("this {format} has no characters, numbers or objects for rules to name");
            return Err(ReadError::Refused(Problem::new(message)));
        };
        let mut notices = Notices::default();
        for problem in &stock.unread {
            notices.remark(problem.clone().followed_by("; what it says is left out of the draft"));
        }
        self.add_stock(stock, format == Format::Ldtk);
        Ok([remarks, summary.remarks, notices.take_remarks()].concat())
    }
}
