//! Tests letters as the sheets hold them (L1 to L4). `src/tests/letters.rs` tests who reads each one.

use super::game::{Game, NONE};

/// Returns a game in which Ada has Avalon, Bo has Brill, Cy has the corporation, and Dawn is the referee's.
fn game() -> Game {
    let game = Game::new().avalon("Player=Ada").brill("0606").edit("Realms", "Realm=Brill", "Player=Bo");
    game.company().edit("Corporations", "", "Player=Cy").add("Realms", "Realm=Dawn|Gold=1")
}

fn letters(game: &Game) -> Vec<String> {
    game.list("Letters", "", "From|To|Text|Status")
}

#[test]
fn l1_a_message_goes_to_a_realm_a_corporation_a_player_everyone_or_the_referee() {
    for (typed, to, status) in [
        ("brill", "Brill", "Delivered"),
        ("Amber", "Amber", "Delivered"),
        ("BO", "Bo", "Delivered"),
        ("Everyone", "everyone", "Delivered"),
        ("the referee", "referee", "Open"),
        ("", "referee", "Open"),
        ("Dawn", "Dawn", "Open"),
    ] {
        let april = game().order("Message", &format!("Detail={typed}|Note=Hail")).play();
        assert_eq!(letters(&april), [format!("Avalon|{to}|Hail|{status}")]);
        assert_eq!(april.change("Gold", ""), 200, "only its tax");
    }
}

#[test]
fn l1_a_corporation_and_an_adventurer_can_write_but_give_no_other_order() {
    let april = game()
        .order("Adventure", "")
        .order("Message", "Note=Away")
        .order("Message", "Realm=Amber|Note=At sea")
        .play();
    assert_eq!(letters(&april), ["Avalon|referee|Away|Open", "Amber|referee|At sea|Open"]);
    assert_eq!(april.refusals(), NONE);
    assert_eq!(game().order("Invest", "Realm=Amber").faults(), ["error unknown-name Realm"]);
}

#[test]
fn l1_a_row_with_only_a_note_is_a_message_to_the_referee() {
    assert_eq!(letters(&game().order("", "Note=A canal?").play()), ["Avalon|referee|A canal?|Open"]);
    assert_eq!(game().order("", "Hex=0303|Note=A canal?").faults(), ["error blank-cell Order"]);
    assert_eq!(game().order("Message", "Detail=Brill").play().refusals(), ["NoText"]);
}

#[test]
fn l2_l3_a_note_goes_to_the_referee_alone_and_is_dropped_after_a_month() {
    let april = game()
        .order("Send", "Amount=1|Detail=gold to Brill|Note=A bribe")
        .order("Ruling", "Note=The referee's own")
        .order("Invest", "Amount=0|Repeat=yes|Note=An old one")
        .buy("Food", "4", "Note=Fresh, please")
        .play();
    assert_eq!(letters(&april), ["Avalon|referee|A bribe|Noted", "Amber|referee|Fresh, please|Noted"]);
    assert_eq!(letters(&april.play()), NONE);
}

#[test]
fn l3_a_message_to_the_referee_stays_until_it_has_a_reply() {
    let june = game().order("Message", "Note=A canal?").play_in_memory(3);
    assert_eq!(june.get("Letters", "", "Status|Written"), "Open|March 1247");
    let july = june.edit("Letters", "", "Reply=Yes").play();
    assert_eq!(july.get("Letters", "", "Text|Reply|Status"), "A canal?|Yes|Answered");
    assert_eq!(letters(&july.play()), NONE);
}

#[test]
fn l3_no_letter_of_a_players_stops_a_month() {
    for (row, fault, letter) in [
        ("Detail=Bril|Note=Hail", "unknown-name Detail", "Avalon|Bril|Hail|Open"),
        ("Detail=Dear Bo, hail", "unknown-name Detail", "Avalon|referee|Dear Bo, hail|Open"),
        ("Detail=Brill|Amount=lots|Note=Hail", "ignored-cell Amount", "Avalon|Brill|Hail|Delivered"),
        ("Detail=to Brill|Repeat=maybe|Note=Hail", "unknown-word Repeat", "Avalon|Brill|Hail|Delivered"),
        ("Order=Mesage|Detail=Brill|Note=Hail", "unknown-word Order", "Avalon|Brill?|Hail|Open"),
        ("Order=Letter|Detail=Brill|Note=Hail", "unknown-word Order", "Avalon|Brill?|Hail|Open"),
        ("Order=|Detail=Brill|Note=Hail", "blank-cell Order", "Avalon|Brill?|Hail|Open"),
        ("Realm=Avlon|Detail=Brill|Note=Hail", "unknown-name Realm", "Avlon|Brill?|Hail|Open"),
    ] {
        let march = game().order("Message", row);
        assert_eq!(march.faults(), [format!("warning {fault}")]);
        assert_eq!(letters(&march.play()), [letter]);
    }
    for (typed, to) in [("GM", "referee|Hail|Open"), ("All", "everyone|Hail|Delivered")] {
        let april = game().order("Message", &format!("Detail={typed}|Note=Hail")).play();
        assert_eq!(letters(&april), [format!("Avalon|{to}")]);
    }
    let blank = game().add("Letters", "From=The Pope|To=Brill|Text=");
    assert_eq!(blank.faults(), ["warning blank-cell Text"]);
    assert_eq!(letters(&blank.play()), ["The Pope|Brill||Open"]);
    let typed = game().add("Letters", "From=The Pope|To=Bril|Text=Repent");
    assert_eq!(typed.faults(), ["warning unknown-name To"]);
    let mended = typed.play().edit("Letters", "", "To=Brill").play();
    assert_eq!(letters(&mended), ["The Pope|Brill|Repent|Delivered"]);
}

#[test]
fn l3_a_letter_or_reply_of_the_referees_that_would_go_astray_is_an_error() {
    let faults = |row| game().add("Letters", row).faults();
    assert_eq!(faults("To=Bril|Text=Repent"), ["error unknown-name To"]);
    assert_eq!(faults("From=Avlon|Text=May I?|Reply=You may|Status=Open"), ["error unknown-name From"]);
    assert_eq!(faults("To=Brill|Text=Repent|Status=Deliverd"), ["error unknown-word Status"]);
}

#[test]
fn l4_the_chronicle_keeps_what_a_historian_would_for_good() {
    let march = game()
        .order("Message", "Detail=Brill|Note=Hail")
        .order("Assign", "Hex=0303|Amount=0|Note=A mere remark")
        .give("Knowledge", "Hex=0302|Status=Surveyed")
        .order("Claim", "Hex=0302|Amount=30")
        .order("Ruling", "Note=A comet")
        .order("Offer", "Amount=1|Detail=gold to Brill for 2 gold")
        .order("Offer", "Realm=Brill|Amount=2|Detail=gold to Avalon for 1 gold")
        .give("Events", "Event=flood|Outcome=Good")
        .give("Events", "Event=fire|Outcome=Wait")
        .give("Events", "Realm=Brill|Event=coup|Outcome=Good|If good=become rebellious")
        .feature("Den", "Attitude=Hostile|Strength=1")
        .give("Knowledge", "Hex=0304|Feature=Den|Status=Located")
        .troops("Guard", 100, "")
        .order("Attack", "Hex=0304|Unit=Guard|Detail=Den")
        .give("Research", "Topic=Drill|Funded=99999");
    let kinds = [
        "Letter",
        "Ruling",
        "Claim",
        "Deal",
        "Outcome",
        "Outcome",
        "Rebellion",
        "Victory",
        "Discovery",
        "Event",
    ];
    let later = march.play_in_memory(14);
    assert_eq!(later.list("Chronicle", "Year=1247|Month=3", "Kind"), kinds);
    assert_eq!(later.get("Chronicle", "Kind=Letter", "Realm|Text"), "Avalon|Hail");
    assert_eq!(Game::new().play().list("Chronicle", "", "Kind"), NONE);
}
