use super::the;
use crate::support::{Scratch, Table};

#[test]
fn new_gives_each_player_a_realm_and_a_corporation_that_check_clean() {
    let scratch = Scratch::new();
    scratch.ok(&[
        "new",
        "The Salt/March",
        "--player",
        "Ada",
        "--player",
        "Bo",
        "--player",
        "Cy",
        "--start",
        "1247-03",
        "--map",
        "18x16",
    ]);
    let file = "the-salt-march-1247-03.xlsx";
    assert_eq!(scratch.list(""), ["inbox", file]);
    for sheet in ["Realms", "Corporations"] {
        let mut players = Table::read(&scratch, file, sheet).lines(&["Player"]);
        players.sort();
        assert_eq!(players, ["Ada", "Bo", "Cy"]);
    }
    let hexes = Table::read(&scratch, file, "Hexes");
    let owned = hexes.rows.iter().filter(|row| !row["Realm"].is_empty() && row["Families"] == "100");
    assert_eq!((hexes.rows.len(), owned.count()), (18 * 16, 3 * 7));
    assert!(Table::read(&scratch, file, "Campaign").find("Setting", "Seed")["Value"].len() >= 32);
    assert_eq!(scratch.json(&["check", file]).1["problems"], serde_json::json!([]));
}

#[test]
fn an_option_goes_to_the_one_player_whom_it_can_be_for_or_is_refused() {
    let addresses = |options: &str| {
        let scratch = Scratch::new();
        let options = options.split(' ').map(|word| if word == "none" { "" } else { word });
        let run =
            scratch.run(&["new", "G", "--start", "1-01"].into_iter().chain(options).collect::<Vec<_>>());
        if run.status == Some(2) && run.errors.contains("which player each --email") {
            return "refused".into();
        }
        let mut lines = Table::read(&scratch, "g-0001-01.xlsx", "Realms").lines(&["Player", "Email"]);
        lines.sort();
        lines.join(" ")
    };
    for (options, expected) in [
        ("--player A --email a@x.org --player B --email b@x.org", "A|a@x.org B|b@x.org"),
        ("--player A --player B --email a@x.org --email b@x.org", "A|a@x.org B|b@x.org"),
        ("--player A --email a@x.org --player B", "A|a@x.org B|"),
        ("--player A --email none --player B --email b@x.org", "A| B|b@x.org"),
        ("--email a@x.org --player A", "A|a@x.org"),
        ("--player A --player B --email b@x.org", "refused"),
        ("--player A --player B --email b@x.org --player C --email c@x.org", "refused"),
        ("--email a@x.org --player A --email b@x.org --player B", "refused"),
        ("--player A --email a@x.org --email b@x.org --player B", "refused"),
    ] {
        assert_eq!(addresses(options), expected, "{options}");
    }
}

#[test]
fn a_seed_gives_the_same_bytes_and_no_seed_gives_another_campaign() {
    let scratch = Scratch::new();
    let seeded = ["new", "G", "--start", "1-01", "--seed", "acorn"];
    scratch.ok(&seeded);
    scratch.ok(&seeded);
    assert_eq!(Table::read(&scratch, "g-0001-01.xlsx", "Realms").rows.len(), 2);
    let (status, document) = scratch.json(&seeded[..4]);
    assert_eq!((status, &the(&document, "output-exists")["file"]), (1, &"g-0001-01.xlsx".into()));
}

#[test]
fn blank_has_the_rules_and_no_map() {
    let scratch = Scratch::new();
    scratch.ok(&["new", "G", "--blank", "--start", "1-01", "--out", "a/b"]);
    let rows = |sheet| Table::read(&scratch, "a/b/g-0001-01.xlsx", sheet).rows.len();
    assert_eq!(["Hexes", "Realms", "Modifiers"].map(rows), [0, 0, 7]);
    scratch.ok(&["turn", "a/b/g-0001-01.xlsx"]);
}

#[test]
fn wrong_usage_is_exit_2_and_writes_nothing() {
    let scratch = Scratch::new();
    let wrong: [&[&str]; 8] = [
        &[],
        &["new"],
        &["new", "???"],
        &["new", "G", "--map", "3x3"],
        &["new", "G", "--start", "1247-13"],
        &["new", "G", "--player", "Ada", "--player", "ada!"],
        &["turn", "g.xlsx", "--months", "0"],
        &["trun", "g.xlsx"],
    ];
    for arguments in wrong {
        let run = scratch.run(arguments);
        assert!(run.status == Some(2) && run.out.is_empty() && !run.errors.is_empty(), "{arguments:?}");
    }
    assert!(scratch.list("").is_empty());
}
