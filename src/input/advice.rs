//! The advice that several problems give. Any other stands where its problem is found.

pub(crate) const DETECT_FORMAT: &str = "leave out --from";
pub(crate) const CONFIRM_TILES: &str = "if that is meant, give --as tiles";
pub(crate) const COUNT_TILES: &str = "--as tiles counts its tiles";
pub(crate) const GIVE_ENDS: &str = "say where the ends are with --start X,Y and --goal X,Y";
pub(crate) const GIVE_WALL_DIGIT: &str = "give --solid 0 if 0 is the wall, or else --solid 1";
pub(crate) const EXPLAIN_CHARACTERS: &str = "say what characters mean with --solid, --empty or --legend, or for an end with --start or --goal";
pub(crate) const DRAFT_GAME: &str =
    "say what is what with --game FILE, which maze-convert --to game drafts";
pub(crate) const GIVE_LEGEND: &str = "a legend goes with --legend";
