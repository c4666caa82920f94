//! A new workbook shows only the tabs and settings that its game uses.

use calamine::{Reader, SheetVisible};

use super::{assert_shows, lines};
use crate::support::{Scratch, Table, month, players_file};

const EVERY_GAME: [&str; 5] = ["Overview", "Log", "Letters", "Campaign", "Rules"];
const REALMS: [&str; 8] = ["Map", "Orders", "Events", "Realms", "Hexes", "Features", "Units", "Buildings"];
const SHIPS: [&str; 3] = ["Purchases", "Corporations", "Voyages"];

fn shown(scratch: &Scratch, workbook: &str) -> Vec<String> {
    let book = calamine::open_workbook_auto(scratch.path(workbook)).unwrap();
    let in_view = book.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    sorted(in_view.map(|sheet| sheet.name.as_str()))
}

fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut names: Vec<String> = names.into_iter().map(String::from).collect();
    names.sort();
    names
}

#[test]
fn each_kind_of_game_shows_its_own_tabs_from_month_to_month() {
    for (game, halves) in
        [("both", vec![&REALMS[..], &SHIPS]), ("realms", vec![&REALMS]), ("ships", vec![&SHIPS])]
    {
        let scratch = Scratch::at_a_table(&["--game", game]);
        scratch.ok(&["turn", "--months", "2"]);
        let expected = sorted(EVERY_GAME.into_iter().chain(halves.concat()));
        assert_eq!([shown(&scratch, &month(1)), shown(&scratch, &month(3))], [expected.clone(), expected]);
        assert_eq!(Table::read(&scratch, &month(3), "Campaign").find("Setting", "Game")["Value"], game);
    }
}

#[test]
fn nothing_is_shown_of_a_half_that_is_not_played() {
    let ships = ["voyage", "corporation", "purchase", "slots", "colony", "treasure"];
    let realms = ["realm", "hexes", "families", "subsistence", "renown", "colony"];
    for (game, absent, nobody_on) in [("realms", ships, "Corporations"), ("ships", realms, "Realms")] {
        let scratch = Scratch::at_a_table(&["--game", game]);
        let mut seen = vec![scratch.ok(&["turn"]).out, scratch.ok(&["join", "--player", "Ed"]).out];
        scratch.ok(&["players", "--force"]);
        seen.push(scratch.report(2, "ed.txt"));
        seen.extend(["Overview", "Rules"].into_iter().flat_map(|sheet| lines(&scratch, &month(2), sheet)));
        seen.extend(
            ["Guide", "Rulebook"].into_iter().flat_map(|it| lines(&scratch, &players_file(2, "ed.xlsx"), it)),
        );
        seen.retain(|line| absent.iter().any(|word| line.to_lowercase().contains(word)));
        assert!(seen.is_empty(), "{game}: {seen:#?}");
        assert_eq!(scratch.sheet(&month(2), nobody_on).len(), 1);
    }
}

#[test]
fn a_tab_that_the_referee_shows_or_hides_stays_so() {
    let scratch = Scratch::at_a_table(&[]);
    let change = "for name in ('Features', 'Map'): book[name].sheet_state = 'hidden'\nbook['Dice'].sheet_state = 'visible'";
    scratch.edit_workbook(&month(1), change);
    scratch.ok(&["turn", "--months", "2"]);
    let all = [&EVERY_GAME[..], &REALMS, &SHIPS, &["Dice"]].concat();
    assert_eq!(
        shown(&scratch, &month(3)),
        sorted(all.into_iter().filter(|it| !["Features", "Map"].contains(it)))
    );
}

#[test]
fn an_upgrade_hides_no_tab_that_the_referee_has_typed_in() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-2/with-rules.xlsx", "old.xlsx");
    scratch.edit_workbook("old.xlsx", "cell('Searching', 'Peasants', 'Obvious').value = 0.07");
    scratch.ok(&["convert", "old.xlsx", "new.xlsx"]);
    let shown = shown(&scratch, "new.xlsx");
    assert!(shown.contains(&"Searching".into()) && !shown.contains(&"Roll names".into()), "{shown:?}");
}

#[test]
fn the_index_and_a_message_say_how_to_show_a_hidden_tab() {
    let scratch = Scratch::at_a_table(&[]);
    let overview = lines(&scratch, &month(1), "Overview");
    assert_shows(&overview, "Hidden tabs | To show one, right-click");
    assert_shows(&overview, "Equipment | The items, with their prices and weights");
    scratch.edit_workbook(&month(1), "cell('Equipment', 'Tent', 'Price').value = 'dear'");
    let errors = scratch.run(&["check"]).errors;
    assert!(errors.contains("Equipment!B4") && errors.contains("right-click"), "{errors}");
}

#[test]
fn the_rules_begin_with_a_dozen_settings_and_a_group_is_folded_until_one_of_its_own_is_changed() {
    let scratch = Scratch::at_a_table(&[]);
    let look = "page = book['Rules']
rows = [[it.value for it in row] for row in page.iter_rows(min_row=2) if not page.row_dimensions[row[0].row].hidden]
settings = [row for row in rows if row[1] is not None]
assert all(row[0].startswith('About ') for row in rows[12:] if row[1] is None) and rows[:12] == settings[:12]
assert not any(row[3].split()[0].endswith(':') for row in settings) and cell('Rules', 'Spoilage', 'Rule').value == 'E4'
assert book['Campaign'].row_dimensions[cell('Campaign', 'Format', 'Value').row].hidden
assert book['Purchases'].column_dimensions['B'].hidden and not page.auto_filter.ref";
    scratch.edit_workbook(
        &month(1),
        &format!("{look}\nassert len(settings) == 12\ncell('Rules', 'Surveyor cost', 'Value').value = 7"),
    );
    assert!(!scratch.codes(&["turn"]).1.contains(&"not-carried".into()));
    scratch.edit_workbook(
        &month(2),
        &format!("{look}\nassert ['Surveyor cost', 7] in [row[:2] for row in settings[12:]]"),
    );
}

#[test]
fn the_overview_tells_last_month_in_five_to_ten_lines_between_what_needs_the_referee_and_the_realms() {
    let scratch = Scratch::at_a_table(&[]);
    scratch.ok(&["turn", "--months", "4"]);
    for number in 2..=5 {
        let overview = lines(&scratch, &month(number), "Overview");
        let [needs, story, realms] = ["What needs you now", "Last month", "Realms"]
            .map(|heading| overview.iter().position(|line| line.starts_with(heading)).unwrap());
        assert!(needs == 1 && story == 3 && (5..=10).contains(&(realms - story - 1)), "{overview:#?}");
    }
}

#[test]
fn a_players_rulebook_lists_buildings_and_troops_from_the_cheapest() {
    let scratch = Scratch::at_a_table(&[]);
    scratch.ok(&["players"]);
    for sheet in ["Building types", "Troop types"] {
        let gold = Table::read(&scratch, &players_file(1, "ada.xlsx"), sheet).lines(&["Gold"]);
        let gold: Vec<u32> = gold.iter().filter_map(|price| price.parse().ok()).collect();
        assert!(gold.len() > 4 && gold.is_sorted(), "{gold:?}");
    }
}
