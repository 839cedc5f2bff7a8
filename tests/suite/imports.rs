//! Imports run one way: no two modules with one parent lead to each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{root, shell_in};

/// The names from the crate's root down to a module or an item.
type Path = Vec<String>;

/// Each path of a `use` such as `a::{b, c::{d, e}}`.
fn spelled_out(tree: &str) -> Vec<Path> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), Path::new());
    for piece in tree.replace("::", ":").split_inclusive([':', '{', '}', ',']) {
        let name = piece.trim_end_matches([':', '{', '}', ',']).split_whitespace().next();
        path.extend(name.map(String::from));
        match piece.chars().last() {
            Some(':') => {}
            Some('{') => prefixes.push(path.clone()),
            end => {
                paths.extend(name.map(|_| path.clone()));
                prefixes.truncate(prefixes.len() - usize::from(end == Some('}')));
                path = prefixes.last().cloned().unwrap_or_default();
            }
        }
    }
    paths
}

/// Each module of the library, with all that it imports from the library.
fn imports() -> BTreeMap<Path, Vec<Path>> {
    let files = shell_in(&root().join("src"), "find * -name '*.rs' ! -path 'bin/*'", "").clean();
    let imports_of = |file: &str| {
        let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: Path = module.split('/').map(Into::into).collect();
        let text = std::fs::read_to_string(root().join("src").join(file)).unwrap();
        let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
        let trees = starts.iter().flat_map(|start| text.split(start).skip(1));
        let paths = trees.flat_map(|rest| spelled_out(rest.split_once(';').unwrap().0));
        let absolute = paths.map(|path| {
            path.into_iter().fold(module.clone(), |mut so_far, name| {
                match name.as_str() {
                    "crate" => so_far.clear(),
                    "super" => _ = so_far.pop(),
                    "self" => {}
                    _ => so_far.push(name),
                }
                so_far
            })
        });
        (module.clone(), absolute.collect())
    };
    files.lines().map(imports_of).collect()
}

/// The module that defines an item, however often it is passed on.
fn home_of(item: &[String], imports: &BTreeMap<Path, Vec<Path>>) -> Path {
    let len = (1..=item.len()).rfind(|&len| imports.contains_key(&item[..len])).unwrap_or(0);
    let mut sources = imports.get(&item[..len]).into_iter().flatten();
    match sources.find(|source| source.last() == item.get(len) && source[..] != *item) {
        Some(source) => home_of(source, imports),
        None => item[..len].to_vec(),
    }
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_architecture() {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split(['/', '.']).next());
    let order: Vec<_> = rows.collect();
    let rank = |path: &Path| order.iter().position(|&name| name == path[0]);
    for (module, items) in imports().iter().filter(|(module, _)| module[0] != "lib") {
        let own = rank(module).unwrap_or_else(|| panic!("{} is not in the table", module[0]));
        for item in items {
            assert!(rank(item) <= Some(own), "{} imports {}", module.join("::"), item.join("::"));
        }
    }
}

#[test]
fn no_modules_import_one_another_in_a_circle() {
    let (imports, mut edges) = (imports(), BTreeSet::new());
    for (module, items) in &imports {
        for home in items.iter().map(|item| home_of(item, &imports)) {
            if let Some(fork) = module.iter().zip(&home).position(|(own, other)| own != other) {
                edges.insert([module, &home].map(|path| path[..=fork].join("::")));
            }
        }
    }
    assert!(edges.contains(&["format".into(), "maze".into()]));
    assert!(!edges.contains(&["draw".into(), "format".into()]));
    // An edge is in no circle if nothing leads to its start, or nothing on from its end.
    loop {
        let ends = [0, 1].map(|end| edges.iter().map(|edge| edge[end].clone()).collect::<Vec<_>>());
        edges.retain(|[from, to]| ends[1].contains(from) && ends[0].contains(to));
        if edges.len() == ends[0].len() {
            break assert_eq!(edges, BTreeSet::new());
        }
    }
}
