//! A PDF with a page for each map, for printing.

mod page;

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Finish, Name, Rect, Ref, TextStr};

use self::page::{FAINT_STATE, FONT, Page};
use super::surface::FAINT;
use super::{DrawError, Omission, Painter};
use crate::map::Map;

const CATALOG: Ref = Ref::new(1);
const PAGES: Ref = Ref::new(2);
const COURIER: Ref = Ref::new(3);
const INFO: Ref = Ref::new(4);
/// Each page takes this object and the next.
const FIRST_PAGE: i32 = 5;

/// A document of vector drawings. Each is fitted to an A4 page, under its title.
///
/// ```
/// use mazekit::draw::{DrawOptions, Painter, Pdf};
/// use mazekit::format::{Map, read_maze};
///
/// let (painter, mut pdf) = (Painter::new(DrawOptions::default())?, Pdf::new());
/// pdf.add_page(&painter, &Map::Maze(read_maze("title: Easy\n2 8\n".as_bytes())?))?;
/// let mut bytes = Vec::new();
/// pdf.finish(&mut bytes)?;
/// assert!(bytes.starts_with(b"%PDF-"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pdf {
    file: pdf_writer::Pdf,
    pages: Vec<Ref>,
}

impl Default for Pdf {
    fn default() -> Self {
        Self::new()
    }
}

impl Pdf {
    /// One with no page yet.
    pub fn new() -> Self {
        Self { file: pdf_writer::Pdf::new(), pages: Vec::new() }
    }

    /// Draws a map on a new page, and returns what could not be shown.
    ///
    /// # Errors
    /// If the painter's options do not suit the map.
    pub fn add_page(&mut self, painter: &Painter, map: &Map) -> Result<Vec<Omission>, DrawError> {
        let page = painter.with_scene(map, |frame, paint| Ok(Page::of(frame, paint)))?;
        let (omissions, [width, height]) = (page.omissions(), page.paper());
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&page.finish())?;
        let [id, contents] =
            [0, 1].map(|nth| Ref::new(FIRST_PAGE + 2 * self.pages.len() as i32 + nth));
        self.file.stream(contents, &packed.finish()?).filter(Filter::FlateDecode);

        let mut entry = self.file.page(id);
        entry.parent(PAGES).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        let mut resources = entry.resources();
        resources.fonts().pair(FONT, COURIER);
        resources.ext_g_states().insert(FAINT_STATE).dict().pair(Name(b"CA"), FAINT);
        resources.finish();
        entry.finish();
        if let Some(title) = map.notes().title().filter(|_| self.pages.is_empty()) {
            self.file.document_info(INFO).title(TextStr(title));
        }
        self.pages.push(id);
        Ok(omissions)
    }

    /// Writes the document. Until now its pages were held in memory, compressed.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.file.catalog(CATALOG).pages(PAGES);
        self.file.pages(PAGES).count(self.pages.len() as i32).kids(self.pages);
        (self.file.type1_font(COURIER).base_font(Name(b"Courier-Bold")))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
        out.write_all(&self.file.finish())
    }
}
