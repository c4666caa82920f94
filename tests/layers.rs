//! The source's imports go one way: up the list of modules in `lib.rs`, and never round in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the crate's root: `["game", "turn", "orders", "claim"]`.
type Route = Vec<String>;

#[derive(Default)]
struct File {
    /// Every path that it spells, as it spells it, but for those that it only passes on.
    paths: Vec<Route>,
    /// What each imported or re-exported name stands for.
    aliases: BTreeMap<String, Route>,
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

/// The paths in some code, with `a::{b, c}` as `a::b` and `a::c`.
fn paths_in(tokens: &[TokenTree], prefix: &[String]) -> Vec<Route> {
    let (mut paths, mut path) = (Vec::new(), prefix.to_vec());
    for (place, token) in tokens.iter().enumerate() {
        let goes_on = is_mark(tokens.get(place + 1), ':') && is_mark(tokens.get(place + 2), ':');
        match token {
            TokenTree::Ident(name) => path.extend((name != "self").then(|| name.to_string())),
            TokenTree::Group(group) => {
                let is_list = group.delimiter() == Delimiter::Brace && is_mark(tokens[..place].last(), ':');
                let inside: Vec<TokenTree> = group.stream().into_iter().collect();
                paths.extend(paths_in(&inside, if is_list { &path } else { &[] }));
                path = prefix.to_vec();
                continue;
            }
            _ if is_mark(Some(token), ':') => continue,
            _ if is_mark(Some(token), '*') && path.len() > prefix.len() => path.push("*".into()),
            _ => {}
        }
        if !goes_on {
            let is_name = !matches!(token, TokenTree::Punct(_) | TokenTree::Literal(_)) || path != prefix;
            paths.extend((is_name && path.len() > 1).then(|| path.clone()));
            path = prefix.to_vec();
        }
    }
    paths
}

impl File {
    fn parse(source: &str) -> Self {
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code =
            code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        let tokens: Vec<TokenTree> = code.parse::<TokenStream>().unwrap().into_iter().collect();
        let mut file = Self::default();
        let mut body = TokenStream::new();
        for statement in tokens.split(|token| is_mark(Some(token), ';')) {
            let word = |word| statement.iter().position(|token| token.to_string() == word);
            let (before, import) = statement.split_at(word("use").unwrap_or(statement.len()));
            let imported = paths_in(import, &[]);
            file.paths.extend(paths_in(before, &[]));
            body.extend(before.iter().cloned());
            if !before.iter().rev().take(2).any(|token| token.to_string() == "pub") {
                file.paths.extend(imported.clone());
            }
            file.aliases.extend(imported.into_iter().map(|path| (path.last().unwrap().clone(), path)));
        }
        let body = body.to_string();
        let words: BTreeSet<&str> = body.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_used = |name: &String| words.contains(&name[..]) && !code.contains(&format!("mod {name};"));
        file.paths
            .extend(file.aliases.iter().filter(|(name, _)| is_used(name)).map(|(_, path)| path.clone()));
        file
    }
}

struct Source(BTreeMap<Route, File>);

impl Source {
    /// Tests may import anything, so they are left out.
    fn read(&mut self, path: &Path, route: Route) {
        if path.extension().is_some_and(|it| it == "rs") {
            return drop(self.0.insert(route, File::parse(&fs::read_to_string(path).unwrap())));
        } else if path.is_file() {
            return;
        }
        for child in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            match child.file_stem().unwrap().to_str().unwrap() {
                "tests" | "main" => {}
                "mod" | "lib" => self.read(&child, route.clone()),
                name => self.read(&child, [&route[..], &[name.into()]].concat()),
            }
        }
    }

    /// The files that declare what `path` means in the file at `from`. Other crates have none.
    fn homes(&self, from: &[String], path: &[String]) -> Vec<Route> {
        let Some((first, rest)) = path.split_first() else { return vec![from.into()] };
        let (child, aliases) = ([from, &path[..1]].concat(), &self.0[from].aliases);
        match (first.as_str(), aliases.get(first)) {
            ("crate", _) => self.homes(&[], rest),
            ("super", _) => self.homes(&from[..from.len() - 1], rest),
            ("*", _) => {
                aliases.values().flat_map(|path| self.homes(from, path)).chain([from.into()]).collect()
            }
            _ if self.0.contains_key(&child) && (!rest.is_empty() || !aliases.contains_key(first)) => {
                self.homes(&child, rest)
            }
            (_, Some(meant)) if meant[0] != *first || self.0.contains_key(&child) => {
                self.homes(from, &[meant, rest].concat())
            }
            _ => vec![from.into()],
        }
    }

    fn imports() -> BTreeMap<Route, BTreeSet<Route>> {
        let mut source = Self(BTreeMap::new());
        source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
        let of_file = |(route, file): (&Route, &File)| {
            let homes = file.paths.iter().flat_map(|path| source.homes(route, path));
            (route.clone(), homes.filter(|home| home != route).collect())
        };
        source.0.iter().map(of_file).collect()
    }
}

/// The imports that go against the order in which `source`, the file of the module at `parent`, lists its modules.
fn imports_out_of_order(parent: &[&str], source: &str) -> Vec<String> {
    let declared = source.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let order: Vec<&str> = declared.filter_map(|line| line.strip_suffix(';')).collect();
    let rank = |route: &Route| {
        order.iter().position(|module| route.iter().take(parent.len() + 1).eq(parent.iter().chain([module])))
    };
    let mut wrong = Vec::new();
    for (file, imports) in Source::imports().into_iter().filter(|(file, _)| rank(file).is_some()) {
        let later = imports.into_iter().filter(|import| rank(import) > rank(&file) || import.is_empty());
        wrong.extend(later.map(|import| format!("{} imports {}", file.join("/"), import.join("/"))));
    }
    wrong
}

#[test]
fn a_room_imports_only_those_that_are_listed_before_it() {
    assert_eq!(imports_out_of_order(&[], include_str!("../src/lib.rs")), [""; 0]);
}

#[test]
fn a_module_of_the_game_imports_only_those_that_are_listed_before_it() {
    assert_eq!(imports_out_of_order(&["game"], include_str!("../src/game/mod.rs")), [""; 0]);
}

#[test]
fn the_source_has_at_most_ten_folders() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    assert!(entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count() <= 10);
}

#[test]
fn no_file_imports_itself_by_way_of_others() {
    let imports = Source::imports();
    let circle = |start: &Route| {
        let (mut trails, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
        while let Some(trail) = trails.pop_front() {
            for next in imports[*trail.last().unwrap()].iter().filter(|&next| seen.insert(next)) {
                let trail = [&trail[..], &[next]].concat();
                if next == start {
                    return Some(trail.iter().map(|file| file.join("/")).collect::<Vec<_>>().join(" > "));
                }
                trails.push_back(trail);
            }
        }
        None
    };
    let circles: Vec<String> = imports.keys().filter_map(circle).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn an_import_is_followed_through_a_re_export_to_the_file_that_declares_it() {
    let route = |path: &str| path.split('/').map(String::from).collect::<Route>();
    let imports = Source::imports();
    assert!(
        imports[&route("game/state/ledger")].is_superset(&["base/hex", "game/state/world"].map(route).into())
    );
    assert!(imports[&route("referee/library/campaign")].contains(&route("formats/writing/batch")));
    assert!(imports[&route("base/prose")].is_empty());
}

/// The fuzz targets include the rooms' source, and CI doesn't build them.
#[test]
fn the_fuzz_targets_have_every_dependency_of_the_library() {
    let [ours, theirs] = ["Cargo.toml", ".fuzz/Cargo.toml"]
        .map(|file| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap());
    let listed = ours.lines().skip_while(|line| *line != "[dependencies]").skip(1);
    let needed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.contains("optional = true"));
    let needed: Vec<&str> = needed.filter_map(|line| line.split(' ').next()).collect();
    let missing: Vec<_> = needed.iter().filter(|name| !theirs.contains(&format!("\n{name} = "))).collect();
    assert!(needed.contains(&"calamine") && missing.is_empty(), "{missing:?}");
}
