//! Holds the search over regions to a plain search over every tile and every set of things held.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use mazekit::format::{LevelFile, ReadOptions, Selection, read_game, read_worlds};
use mazekit::game::World;
use mazekit::platforms::{Action, Deed};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::seeded;

const RULES: &str = r##"first = "0"
rule = [
  { name = "#", is = "solid" }, { name = "H", is = "ladder" },
  { name = "S", is = "start" }, { name = "G", is = "goal" },
  { name = "k", is = "item", kind = "key" },
  { name = "l", is = "item", kind = "lever" },
  { name = "r", is = "item", kind = "ring" },
  { name = "c", is = "item", kind = "coin" },
  { name = "K", is = "solid", until = "key", spends = true },
  { name = "L", is = "solid", until = "lever" },
  { name = "R", is = "solid", until = "ring" },
  { name = "T", is = "solid", until = { coin = 2 } },
  { name = "B", is = "solid", needs = "lever" },
  { name = "X", is = "goal", needs = { coin = "all" } },
  { name = "0", is = "exit", level = "0" }, { name = "1", is = "exit", level = "1" },
]
"##;

const ITEMS: &[u8] = b"klrc";

/// A level, a row and a column.
type Spot = [usize; 3];

/// Where the body is, and a bit for each thing that is taken or open.
type State = (Spot, u32);

#[derive(Clone)]
struct Dungeon {
    levels: Vec<Vec<Vec<u8>>>,
    is_from_above: bool,
    /// The items and the locks.
    things: Vec<Spot>,
}

impl std::fmt::Debug for Dungeon {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (0..self.levels.len()).try_for_each(|level| write!(f, "\n{}", self.text(level)))
    }
}

impl Dungeon {
    fn new(levels: Vec<Vec<Vec<u8>>>, is_from_above: bool) -> Self {
        let mut dungeon = Self { levels, is_from_above, things: Vec::new() };
        dungeon.things = dungeon.spots_of(b"klrcK");
        dungeon
    }

    fn text(&self, level: usize) -> String {
        String::from_utf8(self.levels[level].join(&b'\n')).unwrap() + "\n"
    }

    fn at(&self, [level, y, x]: Spot) -> u8 {
        self.levels[level][y][x]
    }

    fn spots_of(&self, signs: &[u8]) -> Vec<Spot> {
        let rows = self.levels.iter().enumerate().flat_map(|(level, rows)| {
            rows.iter().enumerate().map(move |(y, row)| (level, y, row.len()))
        });
        let all = rows.flat_map(|(level, y, width)| (0..width).map(move |x| [level, y, x]));
        all.filter(|&spot| signs.contains(&self.at(spot))).collect()
    }

    fn bit(&self, spot: Spot) -> u32 {
        self.things.iter().position(|&own| own == spot).map_or(0, |nth| 1 << nth)
    }

    fn count(&self, sign: u8, done: u32) -> usize {
        let things = self.things.iter().enumerate();
        things.filter(|&(nth, &spot)| self.at(spot) == sign && done & 1 << nth != 0).count()
    }

    fn blocks(&self, spot: Spot, done: u32) -> bool {
        match self.at(spot) {
            b'#' => true,
            b'K' => done & self.bit(spot) == 0,
            b'L' => self.count(b'l', done) == 0,
            b'R' => self.count(b'r', done) == 0,
            b'T' => self.count(b'c', done) < 2,
            b'B' => self.count(b'l', done) > 0,
            _ => false,
        }
    }

    fn wins(&self, (spot, done): State) -> bool {
        let has_all = || self.count(b'c', done) == self.count(b'c', u32::MAX);
        self.at(spot) == b'G' || self.at(spot) == b'X' && has_all()
    }

    fn start(&self, level: usize) -> Spot {
        self.spots_of(b"S").into_iter().find(|spot| spot[0] == level).unwrap()
    }

    fn steps(&self, state @ (here @ [level, y, x], done): State) -> Vec<State> {
        if self.wins(state) {
            return Vec::new();
        }
        let [up, down] = [y - 1, y + 1].map(|y| [level, y, x]);
        let [left, right] = [x - 1, x + 1].map(|x| [level, y, x]);
        let mut ways = match (self.at(here), self.at(down)) {
            _ if self.is_from_above => vec![left, right, down, up],
            (b'H', _) => vec![left, right, down, up],
            (_, below) if below == b'H' || self.blocks(down, done) => vec![left, right, down],
            _ => vec![down],
        };
        if !self.is_from_above && ways.len() > 1 {
            // A trapdoor can be opened from its edge.
            let edges = [x - 1, x + 1].map(|x| [level, y + 1, x]).into_iter();
            ways.extend(edges.filter(|&own| self.at(own) == b'K' && self.blocks(own, done)));
        }
        let has_a_key = self.count(b'k', done) > self.count(b'K', done);
        let step = |to: Spot| match self.at(to) {
            _ if !self.blocks(to, done) => Some((to, done | self.bit(to))),
            b'K' if has_a_key => Some((here, done | self.bit(to))),
            _ => None,
        };
        let exit = char::from(self.at(here)).to_digit(2).map(|to| (self.start(to as usize), done));
        ways.into_iter().filter_map(step).chain(exit).collect()
    }

    /// Every state that play comes to, and whether it can still win.
    fn states(&self) -> HashMap<State, bool> {
        let first = (self.start(0), 0);
        let mut before = HashMap::from([(first, Vec::new())]);
        let mut pending = vec![first];
        while let Some(state) = pending.pop() {
            for next in self.steps(state) {
                if !before.contains_key(&next) {
                    pending.push(next);
                }
                before.entry(next).or_default().push(state);
            }
        }
        let mut states: HashMap<_, _> = before.keys().map(|&state| (state, false)).collect();
        pending.extend(before.keys().filter(|&&state| self.wins(state)));
        while let Some(state) = pending.pop() {
            if states.insert(state, true) == Some(false) {
                pending.extend(&before[&state]);
            }
        }
        states
    }

    fn world(&self) -> World {
        let view = if self.is_from_above { "map.view = 'top'" } else { "movement.no-jump = true" };
        let mut options = ReadOptions::default();
        options.game = Some(Arc::new(read_game(format!("{view}\n{RULES}").as_bytes()).unwrap()));
        let file = |level| LevelFile {
            path: format!("{level}.txt").into(),
            bytes: Some(self.text(level).into()),
        };
        let files: Vec<_> = (0..self.levels.len()).map(file).collect();
        let mut read = read_worlds(&files, Selection::Whole(Path::new("g.toml")), &options, || ());
        assert!(read.errors.is_empty(), "{:?}", read.errors);
        read.worlds.remove(0).1
    }

    /// Whether some state has just the locks of a play open, and at least its items taken.
    fn follows(&self, play: &[Action], mut ends: impl Iterator<Item = State>) -> bool {
        let things = play.iter().filter(|own| matches!(own.deed, Deed::Take | Deed::Open));
        let spots = things.map(|own| [own.site.level, own.site.tile.y, own.site.tile.x]);
        let listed: u32 = spots.map(|spot| self.bit(spot)).sum();
        ends.any(|(_, done)| {
            done & listed == listed && self.count(b'K', done) == self.count(b'K', listed)
        })
    }

    fn compare(&self) {
        let states = self.states();
        let has_route = states[&(self.start(0), 0)];
        let taken = states.keys().fold(0, |all, (_, done)| all | done);
        let entered: BTreeSet<_> = states.keys().map(|(spot, _)| spot[0]).collect();
        let is_all_in_reach = entered.len() == self.levels.len()
            && self.spots_of(ITEMS).into_iter().all(|item| taken & self.bit(item) != 0);

        let world = self.world();
        let mut play = world.play().unwrap();
        let verdict = play.verdict().unwrap();
        let failures = verdict.failures().unwrap();
        let has = |kind: &str| failures.iter().any(|(_, finding)| finding.kind() == kind);
        assert_eq!(has("no-route"), !has_route, "{failures:?}");
        assert_eq!(
            has("soft-lock"),
            has_route && states.values().any(|wins| !wins),
            "{failures:?}"
        );
        let levels = play.entered_levels();
        assert_eq!((0..levels.len()).filter(|&own| levels[own]).collect::<BTreeSet<_>>(), entered);
        for (site, _) in failures.iter().filter(|(_, own)| own.kind() == "unreachable-item") {
            let bit = self.bit([site.level, site.tile.y, site.tile.x]);
            assert!(bit != 0 && taken & bit == 0, "{failures:?}");
        }
        if has_route {
            let misses = has("unreachable-item") || has("unreachable-level");
            assert_eq!(misses, !is_all_in_reach, "{failures:?}");
            let route = play.route().unwrap().unwrap();
            let wins = states.keys().copied().filter(|&state| self.wins(state));
            assert!(self.follows(&route, wins), "{route:?}");
        }
    }
}

/// A wall all round, and inside what `sign` says of a row and a column.
fn walled(width: usize, height: usize, sign: impl Fn(usize, usize) -> u8) -> Vec<Vec<u8>> {
    let is_inside = |y, x| (1..height - 1).contains(&y) && (1..width - 1).contains(&x);
    let row = |y| (0..width).map(|x| if is_inside(y, x) { sign(y, x) } else { b'#' }).collect();
    (0..height).map(row).collect()
}

fn signs(from: &'static [u8], count: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(select(from), count)
}

/// Rooms of one tile, 4 by 3, and between each two a wall, a gap or a lock.
fn from_above() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let parts = (signs(b".......kklrcc", 12), signs(b"######...........KKLRTB", 7 * 9));
    parts.prop_map(|(rooms, walls)| {
        walled(9, 7, |y, x| match [y % 2, x % 2] {
            [1, 1] => rooms[y / 2 * 4 + x / 2],
            [0, 0] => b'#',
            _ => walls[y * 9 + x],
        })
    })
}

/// Three low corridors, with holes, trapdoors and ladders between them. Nothing stands beside
/// anything else, so a body that cannot jump moves as if from tile to tile.
fn from_the_side() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let parts = (signs(b".........kklrccKLRTB", 3 * 7), signs(b"###..HHHLRBK", 2 * 7));
    parts.prop_map(|(things, floors)| {
        let floor = |y: usize, x: usize| match (y, x % 4) {
            (2, 1) | (4, 3) => floors[(y / 2 - 1) * 7 + x / 2],
            _ => b'#',
        };
        walled(15, 7, |y, x| match [y % 2, x % 2] {
            [0, _] => floor(y, x),
            _ if floor(y - 1, x) == b'H' => b'H',
            [_, 1] if floor(y - 1, x) != b'K' && floor(y + 1, x) == b'#' => {
                things[y / 2 * 7 + x / 2]
            }
            _ => b'.',
        })
    })
}

/// Puts a sign in the nth of the rooms that have a floor, but no start, exit or ladder.
fn put(level: &mut [Vec<u8>], sign: u8, nth: usize, is_from_above: bool) {
    let rooms = (1..level.len()).step_by(2);
    let rooms = rooms.flat_map(|y| (1..level[0].len()).step_by(2).map(move |x| (y, x)));
    let free: Vec<_> = rooms
        .filter(|&(y, x)| !b"SH01".contains(&level[y][x]))
        .filter(|&(y, x)| is_from_above || level[y + 1][x] == b'#')
        .collect();
    let (y, x) = free[nth % free.len()];
    level[y][x] = sign;
}

/// One level, or two with an exit that may have no way back.
fn dungeons(
    levels: impl Strategy<Value = Vec<Vec<u8>>>,
    is_from_above: bool,
) -> impl Strategy<Value = Dungeon> {
    let parts = (prop::collection::vec(levels, 1..=2), any::<[usize; 5]>(), any::<[bool; 2]>());
    let all = parts.prop_map(move |(mut levels, places, [has_a_way_back, needs_coins])| {
        let last = levels.len() - 1;
        let goal = if needs_coins { b'X' } else { b'G' };
        let signs = [
            Some((0, b'S')),
            (last == 1).then_some((1, b'S')),
            (last == 1).then_some((0, b'1')),
            (last == 1 && has_a_way_back).then_some((1, b'0')),
            Some((places[0] / 64 % levels.len(), goal)),
        ];
        for ((level, sign), nth) in signs.into_iter().flatten().zip(places) {
            put(&mut levels[level], sign, nth, is_from_above);
        }
        Dungeon::new(levels, is_from_above)
    });
    all.prop_filter("too many sets to try", |dungeon| dungeon.things.len() <= 16)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn from_above_the_search_finds_what_a_plain_one_does(dungeon in dungeons(from_above(), true)) {
        dungeon.compare();
    }

    #[test]
    fn from_the_side_the_search_finds_what_a_plain_one_does(
        dungeon in dungeons(from_the_side(), false),
    ) {
        dungeon.compare();
    }
}
