//! `maze-floor` and the index behind it.

use mazekit::floors::{Coordinate, Floors, Point, Segment};
use proptest::prelude::*;

use crate::support::{pipe, saved_every_way, scratch, seeded, sh};

fn ask(segments: impl AsRef<[u8]>, arguments: &str) -> String {
    pipe(&format!("maze-floor --segments - {arguments}"), segments).clean()
}

#[test]
fn the_known_slips_are_avoided() {
    assert_eq!(
        ask("3 3 0 0\n", "1,1 0.1,0.1 1,2 2,1 3,3 -3,4"),
        "1 1 on 0 1\n0.1 0.1 on 0 0.1\n1 2 none\n2 1 above 0 2\n3 3 on 0 3\n-3 4 none\n"
    );
    // The first is a wall, the second has the nearest midpoint, and the last two tie.
    assert_eq!(ask("1 0 1 9\n0 5 2 5\n-90 4 1 4\n1 4 90 4\n", "1,0"), "1 0 above 2 4\n");
    assert_eq!(ask("0 0 3 1\n", "1,0"), "1 0 above 0 0.3333\n");
}

#[test]
fn answers_are_exact_at_a_billion() {
    let slope = "-1000000000 -999999999 1000000000 1000000000\n";
    let states = ask(
        slope,
        "999999999,999999999 -999999999,-999999998 1000000000,1000000000 | cut -d ' ' -f 3",
    );
    assert_eq!(states, "above\nnone\non\n");
}

#[test]
fn tolerance_y_up_and_within_work() {
    let floors = "0 1 4 1\n0 3 4 3\n";
    assert_eq!(
        ask(floors, "--tolerance 0.25 1,0.75 1,1.25 1,1.3"),
        "1 0.75 on 0 1\n1 1.25 on 0 1\n1 1.3 above 1 3\n"
    );
    assert_eq!(ask(floors, "--y-up 1,2 1,0"), "1 2 above 0 1\n1 0 none\n");
    assert_eq!(ask(floors, "--within 5 7,7 1,2 9,9"), "7 7 within 1\n1 2 within 0 1\n9 9 none\n");
}

#[test]
fn a_level_s_floors_are_its_top_surfaces() {
    let ask = |arguments| {
        pipe(&format!("maze-floor --level - {arguments}"), ".c==\n#...\n###H\n").clean()
    };
    assert_eq!(
        ask("0.5,0 1.5,0 3,0 3.5,1"),
        "0.5 0 above 1 1\n1.5 0 above 2 2\n3 0 on 0 0\n3.5 1 above 2 2\n"
    );
    assert_eq!(ask("--y-up 0.5,3"), "0.5 3 above 1 2\n");
    assert_eq!(ask("--within 1 1,0.5"), "1 0.5 within 1 cherry@1,0\n");
}

#[test]
fn segments_read_the_same_however_they_are_saved() {
    let files = [
        "0 0 4 2.5\n",
        "# floors\n0,0,4,2.5\n",
        "Level 1\nname,X2,Y2,x1,y1\n\"a, b\",4,2.5,0,0\n",
        "x1;y1;x2;y2\n0;0;4;2,5\n",
    ];
    for saved in files.iter().flat_map(|text| saved_every_way(text)) {
        assert_eq!(ask(&saved, "4,0"), "4 0 above 0 2.5\n", "{}", String::from_utf8_lossy(&saved));
    }
    pipe("maze-floor --segments - 0,0", "0 0 1 1\n0 0 1\n")
        .refuses(&["<stdin>:2:1: expected the 4 numbers"]);
    pipe("maze-floor --segments - 0,0", "ax,bx,ay,by\n0,3,5,5\n").refuses(&["not in the order"]);
    pipe("maze-floor --segments - 0,0", "O 0 1 1\n0 0 1 1\n").refuses(&["<stdin>:1:1: 'O'"]);
    pipe("maze-floor --segments - 0,0", "0 0 1 2e9\n").refuses(&["<stdin>:1:7:", "1000000000"]);
}

#[test]
fn a_bad_point_ends_the_answers_at_its_line() {
    let run = scratch(
        "echo 0 0 1 0 > floors; maze-floor --segments floors",
        "0 0\n\n(1, -1)\n1 nan\n0 0\n",
    );
    assert_eq!(run.stdout, "0 0 on 0 0\n1 -1 above 0 0\n");
    run.eprints(2, &["<stdin>:4:3: 'nan'"]);
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let script = r#"
        cd "$(mktemp -d)"; echo 0 5 9 5 > floors; mkfifo in out
        maze-floor --segments floors < in > out &
        exec 3> in 4< out
        for question in '1,1\n' '2,5\r\n' '3,6\n4,'; do printf "$question" >&3; read -t 20 answer <&4; echo "$answer"; done
        echo 5 >&3; exec 3>&-; cat <&4; rm -r "$PWD""#;
    assert_eq!(sh(script).clean(), "1 1 above 0 5\n2 5 on 0 5\n3 6 none\n4 5 on 0 5\n");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_index_equals_a_scan_in_whole_numbers(
        segments in prop_oneof![
            prop::collection::vec((-40..40i64, -20..20i64, prop_oneof![-6..7i64, -80..80i64], prop_oneof![Just(0), -30..30i64]), 0..60),
            // So many long slopes are kept in a tree.
            prop::collection::vec((-40..-20i64, -10..10i64, prop_oneof![9 => 60..80i64, 1 => 0..9i64], -40..40i64), 400..500),
        ],
        points in prop::collection::vec((-45..45i64, -25..25i64), 60),
        (tolerance, scale) in (0..3i64, prop::sample::select(vec![1e-9, 1.0, 8e6])),
    ) {
        let length = |units: i64| Coordinate::from_f64(units as f64 * scale).unwrap();
        let point = |x, y| Point::new(length(x), length(y));
        let floors = Floors::new(segments.iter().map(|&(x, y, dx, dy)| Segment::new(point(x, y), point(x + dx, y + dy))).collect());
        for (px, py) in points {
            // How far below the point each floor is, as a fraction.
            let gaps = segments.iter().enumerate().filter(|&(_, &(x, _, dx, _))| dx != 0 && (px - x) * (px - x - dx) <= 0);
            let gaps = gaps.map(|(id, &(x, y, dx, dy))| (id, ((y - py) * dx + dy * (px - x)) * dx.signum(), dx.abs()));
            let nearest = gaps.filter(|&(_, over, under)| over >= -tolerance * under).min_by(|a, b| (a.1.abs() * b.2).cmp(&(b.1.abs() * a.2)));
            let expected = nearest.map(|(id, over, under)| (id, over <= tolerance * under));
            let found = floors.below(point(px, py), length(tolerance));
            prop_assert_eq!(found.map(|floor| (floor.id(), floor.is_on())), expected);
            prop_assert_eq!(floors.on(point(px, py), length(tolerance)), found.filter(|floor| floor.is_on()));

            let is_near = |&id: &usize| {
                let (x, y, dx, dy) = segments[id];
                let (squared, along) = (dx * dx + dy * dy, (px - x) * dx + (py - y) * dy);
                let [away_x, away_y] = [(px - x, dx), (py - y, dy)].map(|(offset, step)| offset * squared - along.clamp(0, squared) * step);
                dx != 0 && away_x * away_x + away_y * away_y <= 25 * squared * squared
            };
            prop_assert_eq!(floors.within(point(px, py), length(5)), (0..segments.len()).filter(is_near).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_spreadsheet_s_error_is_no_comment_and_a_fence_is_no_segment() {
    let floor = |segments: &str| pipe("maze-floor --segments - 1,1", segments);
    for error in ["#N/A", "#DIV/0!", "#NAME?"] {
        floor(&format!("x1,y1,x2,y2\n{error},0,3,3\n-5,4,5,4\n")).refuses(&["2:1", error]);
        floor(&format!("{error},0,3,3\n-5,4,5,4\n")).refuses(&["1:1", error]);
    }
    assert_eq!(floor("```csv\n#0,0,9,9\n0,0,3,3\n```\n").clean(), "1 1 on 0 1\n");
}
