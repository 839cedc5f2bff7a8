//! `maze-draw --animate`, into a file.

use std::io::Cursor;

use mazekit::draw::{Animation, AnimationFormat, DrawOptions, FrameRate};
use mazekit::format::Map;
use mazekit::generate::{Algorithm, Generator};
use mazekit::maze::Size;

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
