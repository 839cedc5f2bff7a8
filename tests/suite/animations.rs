//! `maze-draw --animate`, into a file.

use std::io::Cursor;

use mazekit::draw::{Animation, AnimationFormat, DrawOptions, FrameRate};
use mazekit::format::Map;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::Size;

use crate::support::{pipe, scratch};

fn steps() -> Vec<Map> {
    let steps = Generator::new(Algorithm::Kruskal, Size::new(4, 3)).steps(1, None).unwrap();
    // The last is shown twice, which changes no pixel.
    steps.clone().chain(steps.last()).map(Map::Maze).collect()
}

fn animated(format: AnimationFormat) -> Vec<u8> {
    let rate = FrameRate::new(25.0).unwrap();
    let (mut film, mut bytes) =
        (Animation::new(DrawOptions::default(), format, rate).unwrap(), Vec::new());
    for map in steps() {
        film.add_frame(&map).unwrap();
    }
    film.finish(&mut bytes).unwrap();
    bytes
}

#[cfg(feature = "picture")]
#[test]
fn each_frame_is_the_picture_of_its_maze_and_the_last_one_stays() {
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;
    use image::codecs::png::PngDecoder;
    use mazekit::draw::Painter;

    let png = PngDecoder::new(Cursor::new(animated(AnimationFormat::Png))).unwrap();
    let gif = GifDecoder::new(Cursor::new(animated(AnimationFormat::Gif))).unwrap();
    for frames in [png.apng().unwrap().into_frames(), gif.into_frames()] {
        let frames = frames.collect_frames().unwrap();
        let delays: Vec<_> =
            frames.iter().map(|own| std::time::Duration::from(own.delay()).as_millis()).collect();
        assert_eq!(delays, [vec![40; 12], vec![2000]].concat());
        for (frame, map) in frames.iter().zip(steps()) {
            let mut still = Vec::new();
            Painter::new(DrawOptions::default()).unwrap().png(&mut still, &map).unwrap();
            assert!(*frame.buffer() == image::load_from_memory(&still).unwrap().to_rgba8());
        }
    }
}

#[test]
fn a_png_counts_its_frames_and_loops() {
    let png = png::Decoder::new(Cursor::new(animated(AnimationFormat::Png))).read_info().unwrap();
    let control = png.info().animation_control.unwrap();
    assert_eq!((control.num_frames, control.num_plays), (13, 0));
}

#[test]
fn the_extension_picks_the_kind_of_file() {
    let script = "for name in a.png a.apng a.gif; do
          maze-gen --shape hex 3x3 -s 1 --steps | maze-draw --animate --heat -o $name; grep -aoE 'acTL|GIF89a' $name
        done";
    assert_eq!(scratch(script, "").clean(), "acTL\nacTL\nGIF89a\n");
    scratch("maze-draw --animate -o a.svg", "2 8\n").refuses(&["a PNG or a GIF"]);
    scratch("maze-draw -o a.gif", "2 8\n---\n2 8\n").refuses(&["holds one map", "--animate"]);
    scratch("maze-draw --animate -o a.mp4", "2 8\n").refuses(&["only a PNG or a GIF"]);
    scratch("maze-draw --animate --fps 0 -o a.gif", "2 8\n").refuses(&["from 0.1 to 1000"]);
}

#[test]
fn the_first_frame_sets_the_size() {
    let animate = |maps: &str| pipe("maze-draw --animate --format png > /dev/null", maps);
    animate("2 8\n---\nlabel: 0,0 12345\n2 8\n---\n0\n").clean();
    animate("2 8\n---\n2 10 8\n").refuses(&["(map 1): this frame takes 134x70 pixels", "102x70"]);
}
