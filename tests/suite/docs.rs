//! Runs the examples of the README and the docs.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines after it are what
//! it prints. The commands of a page run in order, in one folder that holds `fixtures/`. Each
//! must exit with 0, unless `echo $?` follows it and shows another code.

use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::{root, scratch, shell_in};

struct Example {
    command: String,
    output: String,
    code: i32,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    let mut events = Parser::new(page);
    while let Some(event) = events.next() {
        if !matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "console")
        {
            continue;
        }
        let block: String = events
            .by_ref()
            .map_while(
                |event| if let Event::Text(text) = event { Some(text.into_string()) } else { None },
            )
            .collect();
        let mut lines = block.lines();
        while let Some(line) = lines.next() {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some("echo $?"), Some(last)) => last.code = lines.next().unwrap().parse().unwrap(),
                (Some(command), _) => {
                    examples.push(Example {
                        command: command.into(),
                        output: String::new(),
                        code: 0,
                    });
                }
                (None, Some(last)) => last.output.extend([line, "\n"]),
                (None, None) => panic!("a console block starts without a command"),
            }
        }
    }
    examples
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)))
}

/// The anchors that a page's headings have on GitHub.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with("##"));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|own: char| !own.is_alphanumeric() && own != '-', "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        for event in Parser::new_ext(&page, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = |page: String| anchors(&page).iter().any(|own| own == anchor);
            let is_there = if anchor.is_empty() {
                file.starts_with("https:") || target.exists()
            } else {
                std::fs::read_to_string(target).is_ok_and(has_anchor)
            };
            assert!(is_there, "{}: {dest_url}", path.display());
        }
    }
}

#[test]
fn every_example_prints_what_the_page_shows() {
    let mut count = 0;
    for path in pages() {
        let folder = tempfile::tempdir().unwrap();
        shell_in(folder.path(), &format!("cp -R '{}' .", root().join("fixtures").display()), "")
            .clean();
        for Example { command, output, code } in examples(&std::fs::read_to_string(&path).unwrap())
        {
            // As in a reader's shell, a pipeline has the exit code of its last command.
            let script = format!("set +o pipefail; exec 2>&1; {command}");
            let run = shell_in(folder.path(), &script, "");
            let printed: String =
                run.stdout.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
            assert_eq!((printed, run.code), (output, code), "{}: {command}", path.display());
            count += 1;
        }
    }
    assert!(count > 40, "only {count} examples were found");
}

#[test]
fn every_chapter_of_the_book_has_a_check_that_passes() {
    let page = std::fs::read_to_string(root().join("docs/book-club.md")).unwrap();
    let table = Parser::new_ext(&page, Options::ENABLE_TABLES)
        .skip_while(|event| *event != Event::End(TagEnd::TableHead))
        .take_while(|event| *event != Event::End(TagEnd::Table));
    let (mut chapter, mut checked) = (0, Vec::new());
    for event in table {
        match event {
            Event::Text(text) => chapter = text.parse().unwrap_or(chapter),
            Event::Code(command) => {
                assert!(scratch(&command, "").clean().contains(": ok: "), "{command}");
                checked.push(chapter);
            }
            _ => {}
        }
    }
    checked.dedup();
    assert_eq!(checked, (1..=14).collect::<Vec<_>>());
}

#[test]
fn the_pictures_are_what_their_commands_make() {
    let commands = [
        ("heat.png", "maze-gen 24x10 -s 3 | maze-solve | maze-draw --heat --format png"),
        (
            "growing.gif",
            "maze-gen 12x5 -s 3 -a hunt-and-kill --steps | maze-draw --animate --masked --fps 10 --format gif",
        ),
        ("cellar.svg", "maze-game fixtures/keep --level cellar --format svg"),
        (
            "mine.svg",
            "(cd fixtures/mine; sed 's/,4,/,0,/' mine.tmx | maze-platforms --game mine.toml --check --format svg)",
        ),
    ];
    for (name, command) in commands {
        let run = shell_in(root(), &format!("cmp <({command}) docs/{name}"), "");
        assert_eq!(run.code, 0, "run: {command} > docs/{name}");
    }
}

#[test]
fn the_gallery_is_what_its_commands_make() {
    for grid in [
        "hex 11x9",
        "triangle 13x7",
        "polar 5",
        "weave 10x10 -a kruskal",
        "cube 3",
        "3d 4x8x3",
        "mobius 12x4",
        "sphere 8",
    ] {
        let name = grid.split(' ').next().unwrap();
        let command = format!(
            "maze-gen --shape {grid} -s 2 | maze-solve | maze-draw --heat --cell-size 20 --format png"
        );
        let run = shell_in(root(), &format!("{command} | cmp - docs/gallery/{name}.png"), "");
        assert_eq!(run.code, 0, "run: {command} > docs/gallery/{name}.png");
    }
}
