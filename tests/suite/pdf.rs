//! A page a maze.

use std::io::Read;

use flate2::read::ZlibDecoder;
use mazekit::draw::{DrawOptions, Painter, Pdf};
use mazekit::format::ReadOptions;

use crate::support::{read_all, scratch, sh};

/// The operators of each page, and the whole file.
fn pages(maps: &str) -> (Vec<String>, String) {
    let (painter, mut pdf) = (Painter::new(DrawOptions::default()).unwrap(), Pdf::new());
    for map in read_all(maps.as_bytes(), ReadOptions::default()).0 {
        pdf.add_page(&painter, &map).unwrap();
    }
    let mut bytes = Vec::new();
    pdf.finish(&mut bytes).unwrap();
    let pages = memchr::memmem::find_iter(&bytes, b"\nstream\n").map(|start| {
        let mut page = Vec::new();
        ZlibDecoder::new(&bytes[start + 8..]).read_to_end(&mut page).unwrap();
        String::from_utf8_lossy(&page).into_owned()
    });
    (pages.collect(), String::from_utf8_lossy(&bytes).into_owned())
}

#[test]
fn a_page_has_its_title_and_its_walls_as_strokes() {
    let (pages, file) = pages("title: One (easy)\n2 8\n");
    insta::assert_snapshot!(pages[0]);
    assert!(file.contains("/MediaBox [0 0 842 595]") && file.contains("/Count 1"), "{file}");
}

#[test]
fn a_solved_copy_is_the_same_page_with_more_on_it() {
    let (pages, file) =
        pages(&sh("maze-gen 5x9 -s 1; echo ---; maze-gen 5x9 -s 1 | maze-solve").clean());
    assert!(pages[1].starts_with(&pages[0]) && pages[1].contains("(G) Tj"), "{pages:?}");
    assert!(file.contains("/MediaBox [0 0 595 842]") && file.contains("/Count 2"), "{file}");
}

#[test]
fn a_title_that_is_not_western_is_drawn_and_kept_as_text() {
    let (pages, _) = pages("title: Ж\n2 8\n");
    assert!(pages[0].contains("/ActualText <FEFF0416>") && pages[0].contains("\nf\n"), "{pages:?}");
}

#[test]
fn the_file_is_the_same_on_each_run_and_is_kept_only_if_whole() {
    let draw = "(maze-gen --shape polar 4 -s 1 -n 3; echo ---; maze-gen -s 1) | maze-draw --heat";
    scratch(
        &format!("{draw} -o a.pdf; {draw} --format pdf | cmp - a.pdf && grep -ac '/Count 4' a.pdf"),
        "",
    )
    .prints(0, &["1"]);
    let run = scratch("maze-draw -o a.pdf; ls", "2 8\n---\n2 2 1\n");
    assert_eq!((run.stdout.as_str(), run.stderr.is_empty()), ("", false));
}
