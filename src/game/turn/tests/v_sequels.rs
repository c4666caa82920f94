use super::game::{Game, NONE};

fn flood() -> Game {
    let event = "Event=e1|Title=Flood: the dyke|Difficulty=20|If good=gain 7 gold|If bad=lose 3 gold|Good text=Dry|Bad text=Wet";
    let flee = "Choice=flee|Price=30 resource|Bonus=6|If bad=lose 1 gold|Good text=Safe";
    Game::new().give("Events", event).add("Event choices", &format!("Title=Flood: the dyke|{flee}"))
}

#[test]
fn v4_a_choice_has_its_price_and_bonus_and_its_filled_cells_replace_the_events() {
    let fled = |d20| {
        flood().order("Resolve", "Detail=flood: the dyke:Flee|Amount=50").roll("Event outcome", d20).play()
    };
    // The target is 20, less 4 for an answer, 1 for the gold and 6 for the choice's Bonus.
    assert_eq!(fled(9).targets("Event outcome"), ["9 or more"]);
    assert_eq!(["Resource", "Gold"].map(|stock| fled(9).change(stock, "Reason=Resolve order")), [-30, -50]);
    assert_eq!([9, 3].map(|d20| fled(d20).change("Gold", "Reason=Flood: the dyke")), [7, -1]);
    fled(9).tells("Safe");
    fled(3).tells("Wet");
}

#[test]
fn v4_an_answer_with_no_choice_is_as_any_other() {
    let april = flood().order("Resolve", "Detail=Flood: the dyke").roll("Event outcome", 1).play();
    assert_eq!(
        (april.targets("Event outcome"), april.change("Gold", "Reason=Flood: the dyke")),
        (vec!["16 or more".into()], -3)
    );
}

#[test]
fn v4_a_choice_counts_beside_a_standing_answer_and_under_an_outcome_that_is_typed() {
    let game = flood().edit("Events", "", "Outcome=Bad").order("Resolve", "Repeat=yes");
    assert_eq!(game.order("Resolve", "Detail=e1: flee").play().change("Gold", "Reason=Flood: the dyke"), -1);
}

#[test]
fn v4_a_choice_that_is_unknown_unpaid_or_a_second_is_refused() {
    let refused =
        |game: Game, detail| game.order("Resolve", &format!("Detail={detail}")).play().refusals().concat();
    assert!(refused(flood(), "e1: swim").starts_with("NoSuchChoice"));
    assert!(refused(flood().avalon("Resource=29"), "e1: flee").starts_with("CannotPay"));
    assert!(refused(flood().order("Resolve", "Detail=e1: flee"), "e1: flee").starts_with("AlreadyChosen"));
    assert_eq!(flood().without("Events").faults(), ["warning unknown-name Title"]);
}

/// Returns a game in which an event is drawn every month, from a table of the given rows.
fn table(rows: &[&str]) -> Game {
    let game =
        Game::new().without("Event tables").rule("Event chance", "100%").rule("Default difficulty", "-99");
    rows.iter().fold(game, |game, row| game.add("Event tables", &format!("Table=Realm|{row}")))
}

/// Returns the title of the event that is drawn in each month.
fn draws(game: Game, months: usize) -> Vec<String> {
    let played = std::iter::successors(Some(game), |game| Some(game.clone().roll("Realm table", 1).play()));
    played.skip(1).take(months).map(|game| game.list("Events", "", "Title").concat()).collect()
}

#[test]
fn v5_a_row_is_drawn_only_in_its_seasons() {
    let game = table(&["Title=Thaw|Season=spring", "Title=Drought|Season=Summer; Autumn"]);
    assert_eq!(draws(game, 10), [["Thaw"; 3].as_slice(), &["Drought"; 6], &[""]].concat());
    assert_eq!(table(&["Title=Thaw|Season=Sprng"]).faults(), ["error unknown-name Season"]);
}

#[test]
fn v5_a_row_strikes_only_its_terrains() {
    let game = table(&["Title=Landslip|Terrain=Hills; Mountain"]);
    assert_eq!(game.play().list("Events", "", "Hex"), NONE);
    let hilly =
        game.own("0304", "Terrain=Hills|Families=5").own("0302", "Families=5").own("0202", "Terrain=Hills");
    assert_eq!(hilly.play().get("Log", "Roll=Event hex", "Dice"), "d1");
    assert_eq!(hilly.play().list("Events", "", "Hex"), ["0304"]);

    let unstable =
        hilly.edit("Event tables", "", "Table=Unstable").edit("Hexes", "Families=5", "Morale=Unstable");
    assert_eq!(unstable.play().list("Events", "", "Hex"), ["0304"]);
}

#[test]
fn v5_a_table_of_another_name_is_never_drawn_from() {
    assert_eq!(table(&["Table=The long war|Title=Part two"]).play().list("Events", "", "Title"), NONE);
    assert_eq!(table(&["Table=Relm|Title=Oops"]).faults(), ["warning unknown-word Table"]);
}

#[test]
fn v6_no_title_repeats_while_any_other_is_left() {
    let titles = draws(table(&["Title=A", "Title=B", "Title=C"]), 4);
    assert!(titles == ["A", "B", "C", "A"] || titles == ["A", "C", "B", "A"], "{titles:?}");
}

#[test]
fn v6_a_title_comes_back_after_months_before_repeat() {
    let after = |months| {
        draws(table(&["Title=A", "Title=B|Weight=0", "Title=C"]).rule("Months before repeat", months), 4)
    };
    assert_eq!(after("0"), ["A"; 4]);
    assert_eq!(after("1"), ["A", "C", "A", "C"]);
}

#[test]
fn v6_a_quiet_month_is_as_likely_as_ever_and_each_realm_has_its_own_past() {
    let game = table(&["Title=A", "Title=B", "Title=Calm|Quiet=yes|Weight=8"]).brill("0606");
    let april = game.give("Past events", "Title=A|Months ago=48").roll("Realm table", 1).play();
    assert_eq!(april.list("Log", "Roll=Realm table", "Dice"), ["d10 (entered)"; 2]);
    assert_eq!(april.list("Events", "", "Realm|Title"), ["Avalon|B", "Brill|A"]);
    assert_eq!(april.list("Past events", "", "Realm|Title|Months ago"), ["Avalon|B|1", "Brill|A|1"]);
}
