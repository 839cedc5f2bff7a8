//! Any bytes as an editor's level: by rules that ask for everything, and by its own draft.
#![no_main]

use mazekit::format::{GameDraft, ReadOptions, read_game};

const RULES: &str = r#"rule = [
  { name = ["p*", "*start*"], is = "start" }, { name = "*e*", is = "goal" }, { class = "*", is = "item" },
  { property = { "*" = true }, is = "hazard" }, { id = "2-3", is = "ladder" }, { is = "solid" },
]"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The length picks the options, so that the same files seed every target.
    let (divide, world) = (1 + input.len() % 3, input.len() % 2 == 0);
    let game = format!("map = {{ divide = {divide}, world = {world} }}\n{RULES}");
    mazekit_fuzz::play(input, read_game(game.as_bytes()).expect("a sound game file"));

    let mut draft = GameDraft::default();
    if draft.add_level(input, ReadOptions::default()).is_ok() {
        let text = draft.to_string();
        mazekit_fuzz::play(input, read_game(text.as_bytes()).expect("a draft loads"));
    }
});
