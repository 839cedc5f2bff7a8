//! What a picture's file holds besides its pixels, and what it may cost.

use image::codecs::png::PngEncoder;
use image::imageops::rotate270;
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use super::book::{Figure, Pen, encoded, rows_of};
use super::{READ, maze};
use crate::support::{pipe, scratch, sh};

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='400' height='400'>{body}</svg>")
}

#[test]
fn a_png_is_turned_as_its_exif_data_says() {
    let rows = maze("6x4 -s 1");
    let stored = rotate270(&Pen::default().draw(Figure::Square, &rows));
    let turn_right = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    encoder.set_exif_metadata(turn_right.into()).unwrap();
    encoder
        .write_image(&stored, stored.width(), stored.height(), ExtendedColorType::Rgba8)
        .unwrap();
    assert_eq!(rows_of(&pipe(READ, &png).clean()), rows);
    pipe("maze-check --from png", &png).prints(0, &["ok: 61x41 png"]);
}

#[test]
fn bytes_after_the_end_of_a_file_do_no_harm() {
    let rows = maze("6x4 -s 1");
    let picture = Pen { size: 16.0, ..Pen::default() }.draw(Figure::Square, &rows);
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp] {
        let bytes = [&encoded(&picture, format)[..], b"more \xff\xda data"].concat();
        assert_eq!(rows_of(&pipe(READ, bytes).clean()), rows, "{format:?}");
    }
}

#[test]
fn an_animation_is_read_by_its_last_frame() {
    for grid in ["3x3 -s 1", "9x6 -a wilson -s 2", "--shape hex 5x4 -a kruskal -s 3"] {
        for file in ["a.gif", "a.png"] {
            let script = format!("maze-gen {grid} --steps | maze-draw --animate -o {file}");
            let read = scratch(&format!("{script}; {READ} {file}"), "").clean();
            assert_eq!(rows_of(&read), maze(grid), "{grid} in {file}");
        }
    }
}

#[test]
fn a_broken_svg_is_blamed_as_an_svg() {
    for text in
        ["<svg width='4", "<?xml version='1.0'?>\n<!-- unclosed\n<svg/>", "<svg a='1'><g></svg>"]
    {
        pipe(READ, text).refuses(&["bad SVG"]);
    }
}

#[test]
fn a_small_file_that_would_cost_much_is_refused_and_the_next_is_read() {
    const BOX: &str = "width='400' height='400'";
    let nested = |level: &dyn Fn(usize) -> String| (1..12).map(level).collect::<String>();
    let painted_by = |tag: &str, reference: &dyn Fn(usize) -> String| {
        nested(&|nth| {
            let shapes = format!("<rect {BOX} {}/>", reference(nth - 1)).repeat(5);
            format!("<{tag} id='a{nth}' width='1' height='1'>{shapes}</{tag}>")
        }) + &format!("<rect {BOX} {}/>", reference(11))
    };
    let sheet = nested(&|nth| format!(".c{nth} {{ fill: url(#a{nth}) }}"));
    let bodies = [
        nested(&|nth| {
            format!("<g id='a{nth}'>{}</g>", format!("<use href='#a{}'/>", nth - 1).repeat(9))
        }),
        painted_by("pattern", &|nth| format!("fill='url(#a{nth})'")),
        painted_by("mask", &|nth| format!("style='mask: url(\"#a{nth}\")'")),
        painted_by("pattern", &|nth| format!("class='c{nth}'"))
            + &format!("<style>{sheet}</style>"),
        "<path d='M0 0L400 400' stroke='black' stroke-dasharray='0.001'/>".into(),
        "<path d='M0 0L400 400' stroke='black' stroke-width='300' stroke-dasharray='0.02'/>".into(),
        format!(
            "<pattern id='p' width='900' height='900'><rect {BOX}/></pattern><rect {BOX} fill='url(#p)'/>"
        ),
        format!("<g opacity='0.9'><rect {BOX}/>").repeat(30) + &"</g>".repeat(30),
        format!("<rect {BOX}/>").repeat(200),
        "<g>".repeat(300) + &"</g>".repeat(300),
    ];
    let gif = |side: &[u8]| {
        [
            b"GIF89a",
            side,
            side,
            b"\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;",
        ]
        .concat()
    };
    let rasters = [gif(b"\xff\xff"), gif(b"\0\x20"), b"P5 20000 20000 255\n\0\x01".into()];
    let huge = svg("").replace("400", "90000");
    for bytes in
        bodies.iter().map(|body| svg(body).into_bytes()).chain(rasters).chain([huge.into()])
    {
        let script = "cat > a; maze-gen 3x3 -s 1 > b; ulimit -v 400000; maze-check a b";
        scratch(script, bytes).prints(2, &["b: ok"]).eprints(2, &["over the limit"]);
    }
}

#[test]
fn an_svg_of_symbols_layers_dashes_and_arrows_is_read() {
    let rows = maze("20x20 -s 1");
    let mut body = String::from(
        "<defs><path id='2' d='M20 0v20'/><path id='4' d='M0 20h20'/>\
         <clipPath id='c'><rect width='400' height='400'/></clipPath>\
         <marker id='m'><circle r='3'/></marker></defs>\
         <path d='M20 20v18' stroke='red' stroke-dasharray='1' marker-end='url(#m)'/>\
         <g clip-path='url(#c)'><g opacity='0.9' stroke='black' stroke-width='2' stroke-linecap='square' \
         transform='translate(10 10) scale(0.95)'><path d='M400 0H0V400' fill='none'/>",
    );
    for (y, row) in rows.iter().enumerate() {
        for (x, number) in row.iter().enumerate() {
            let wall = |bit| format!("<use href='#{bit}' x='{}' y='{}'/>", 20 * x, 20 * y);
            body.extend([2, 4].into_iter().filter(|bit| number & bit == 0).map(wall));
        }
    }
    assert_eq!(rows_of(&pipe(READ, svg(&(body + "</g></g>"))).clean()), rows);
}

#[test]
fn an_svg_opens_no_other_file() {
    let svg = svg("<image href='inner.svg' width='400' height='400'/>");
    let script =
        format!("maze-gen 5x5 | maze-draw -o inner.svg; cat > outer.svg; {READ} outer.svg");
    scratch(&script, svg).refuses(&["no grid of walls"]);
}

#[test]
fn an_svg_has_no_pixels_to_read_as_tiles() {
    sh(&format!("maze-gen 5x5 | maze-draw --format svg | {READ} --from png")).refuses(&["bad PNG"]);
}
