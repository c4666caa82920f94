//! What a player's workbook holds.

use calamine::{Reader, open_workbook_auto};

use super::{saltmarch, says, the, with_code};
use crate::support::{Scratch, Table};

const BO: &str = "saltmarch-1247-04/saltmarch-1247-04-bo.xlsx";

fn report(scratch: &Scratch, file: &str) -> Vec<String> {
    let lines = scratch
        .sheet(file, "Report")
        .into_iter()
        .map(|row| row.join("|").trim_matches(['|', '•', '!']).to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

#[test]
fn each_player_gets_one_packet_for_all_they_hold_and_nobodys_realm_gets_none() {
    let scratch = saltmarch();
    Table::edit(&scratch, "saltmarch", "Realms", |realms| {
        realms.set(("Realm", "Brackwater"), "Player", " ADA");
        realms.set(("Realm", "Brackwater"), "Email", "");
        realms.add(&[("Realm", "The Wilds")]);
    });
    scratch.write("saltmarch/Corporations.csv", "Corporation,Player,Wealth\nGannet Company,Ada,11\n");
    scratch.ok(&["players", "saltmarch"]);
    assert_eq!(
        scratch.list("saltmarch-1247-03"),
        ["eml", "html", "txt", "xlsx"].map(|ending| format!("saltmarch-1247-03-ada.{ending}"))
    );

    let ada = "saltmarch-1247-03/saltmarch-1247-03-ada.xlsx";
    let sheets = open_workbook_auto(scratch.path(ada)).unwrap().sheet_names();
    assert_eq!(sheets[..5], ["Report", "Orders", "Purchases", "Map", "Hexes"]);
    let rows = |sheet| Table::read(&scratch, ada, sheet).rows.len();
    // The example's 27 orders less its Ruling.
    assert_eq!(
        ["Realms", "Hexes", "Units", "Buildings", "Voyages", "Orders", "Purchases"].map(rows),
        [2, 14, 4, 6, 2, 26, 7]
    );
}

#[test]
fn the_report_tells_what_happened_what_was_found_what_is_open_and_what_lies_ahead() {
    let scratch = saltmarch();
    scratch.write(
        "saltmarch/Events.csv",
        "Event,Realm,Title,Text,Outcome\nfog,Brackwater,A strange fog,It came in on Tuesday.,Wait\n",
    );
    scratch.ok(&["turn", "saltmarch"]);
    let lines = report(&scratch, BO);
    let place = |words: &str| {
        lines.iter().position(|line| line.contains(words)).unwrap_or_else(|| panic!("{words}: {lines:#?}"))
    };
    let story = [
        "Bo's report",
        "Black Stockade in hex 1105",
        "Your losses: 3 men",
        "What else happened",
        "Hex 1107 (Forest) is surveyed",
        "What awaits your answer",
        "A strange fog, in Eelmarket (0905)",
        "These stand unless you change them",
        "You could",
        "How April 1247 looks",
        "The Gazette",
        "The accounts",
        "Hire explorer order|-2000",
        "Sent by Avalon|200",
    ];
    assert!(story.map(place).is_sorted(), "{lines:#?}");

    assert!(lines.contains(&"It came in on Tuesday.".into()));

    // The outlook is the next turn's own figures.
    let form = scratch.sheet(BO, "Orders").concat().join(" ");
    scratch.ok(&["turn", "saltmarch-1247-04.xlsx"]);
    let mut log = Table::read(&scratch, "saltmarch-1247-05.xlsx", "Log");
    log.rows.retain(|row| row["Realm"] == "Brackwater");
    let [growth, decline] = ["Growth", "Decline"].map(|roll| log.find("Roll", roll)["Result"].clone());
    assert!(form.contains(&format!("Growth is {growth} families and its Decline is {decline}.")), "{form}");
    let families: i64 = Table::read(&scratch, BO, "Hexes")
        .rows
        .iter()
        .map(|row| row["Families"].parse::<i64>().unwrap())
        .sum();
    place(&format!("Income and Growth|{}|", families * 2));
}

#[test]
fn the_outlook_warns_of_hunger_in_the_report_and_the_headlines() {
    let scratch = saltmarch();
    scratch.write(
        "saltmarch/Orders.csv",
        "Realm,Order,Hex,Amount\nBrackwater,Assign,0905,all\nBrackwater,Assign,0904,all\n",
    );
    Table::edit(&scratch, "saltmarch", "Realms", |realms| {
        realms.set(("Realm", "Brackwater"), "Subsistence", "0")
    });
    scratch.ok(&["players", "saltmarch"]);
    let lines = report(&scratch, "saltmarch-1247-03/saltmarch-1247-03-bo.xlsx").join("\n");
    assert!(lines.contains("Unless your orders change, Brackwater will go hungry"), "{lines}");
    assert!(
        lines.contains("Subsistence short") && lines.contains("Changed since by the referee||-1784"),
        "{lines}"
    );
}

#[test]
fn the_form_gives_the_campaigns_own_prices_and_never_offers_a_ruling() {
    let scratch = saltmarch();
    scratch.write("saltmarch/Rules.csv", "Setting,Value\nSurveyor cost,1234\n");
    scratch.ok(&["turn", "saltmarch"]);
    let mut guide = Table::read(&scratch, BO, "Guide");
    assert!(guide.rows.len() >= 18);
    assert_eq!(guide.find("Order", "Survey")["Cost"], "1,234 gold.");
    assert_eq!(Table::read(&scratch, BO, "Rules").find("Setting", "Surveyor cost")["Value"], "1234");
    assert_eq!(Table::read(&scratch, BO, "Prices").find("Order", "Survey")["Gold"], "1234");
    assert!(!super::secrecy::unzipped(&scratch.bytes(BO)).contains("Ruling"));
}

#[test]
fn players_writes_the_same_bytes_as_the_turn_that_led_to_the_month() {
    let scratch = saltmarch();
    scratch.ok(&["turn", "saltmarch", "--months", "4"]);
    for month in 4..=7 {
        // An output that differed would be an error.
        let (status, document) = scratch.json(&["players", &format!("saltmarch-1247-0{month}.xlsx")]);
        assert_eq!((status, document["written"].as_array().unwrap().len()), (0, 12), "{document:#}");
    }
}

#[test]
fn force_says_whose_files_a_correction_has_changed() {
    let scratch = saltmarch();
    scratch.ok(&["turn", "saltmarch"]);
    Table::edit(&scratch, "saltmarch", "Orders", |orders| orders.set(("Order", "Levy"), "Amount", "41"));
    let (_, document) = scratch.json(&["turn", "saltmarch", "--force"]);
    assert_eq!(document["changed_players"], serde_json::json!(["Bo"]));
    Table::edit(&scratch, "saltmarch", "Orders", |orders| {
        orders.set(("Order", "Build"), "Detail", "Granary")
    });
    assert_eq!(
        scratch.json(&["turn", "saltmarch", "--force"]).1["changed_players"],
        serde_json::json!(["Ada"])
    );
}

#[test]
fn players_who_could_get_each_others_files_are_an_error() {
    for (player, email, code, cell) in [
        ("ada!", "bo@example.org", "duplicate", "B3"),
        ("???", "bo@example.org", "out-of-range", "B3"),
        ("Ada", "the.other.ada@example.org", "contradiction", "C3"),
    ] {
        let scratch = saltmarch();
        Table::edit(&scratch, "saltmarch", "Realms", |realms| {
            realms.set(("Realm", "Brackwater"), "Player", player);
            realms.set(("Realm", "Brackwater"), "Email", email);
        });
        for command in ["check", "turn", "players"] {
            let (status, document) = scratch.json(&[command, "saltmarch"]);
            assert_eq!((status, &the(&document, code)["cell"]), (1, &cell.into()), "{command}");
        }
        assert_eq!(scratch.list(""), ["saltmarch"]);
    }
}

#[test]
fn an_email_that_is_no_address_is_a_warning() {
    let scratch = saltmarch();
    Table::edit(&scratch, "saltmarch", "Realms", |realms| {
        realms.set(("Realm", "Avalon"), "Email", "ada at home")
    });
    let (status, document) = scratch.json(&["players", "saltmarch"]);
    assert!(status == 0 && says(&the(&document, "no-email")["message"], "Ada"));
    assert!(!scratch.text("saltmarch-1247-03/saltmarch-1247-03-ada.eml").contains("\nTo:"));
}

#[test]
fn a_draft_that_is_left_for_a_former_player_is_pointed_out() {
    let scratch = saltmarch();
    scratch.ok(&["players", "saltmarch"]);
    Table::edit(&scratch, "saltmarch", "Realms", |realms| realms.set(("Player", "Ada"), "Player", "Cy"));
    let (_, document) = scratch.json(&["players", "saltmarch"]);
    assert!(says(&the(&document, "stray-file")["file"], "saltmarch-1247-03-ada.eml"));
}

#[test]
fn a_log_that_cant_tell_whose_a_row_is_goes_to_nobody_with_a_warning() {
    let sentence = "The geese fly south.";
    for (headers, cells, missing) in [
        ("Realm,Secret", "Brackwater,", None),
        ("Realm", "Brackwater", Some("Log has no Secret column")),
        ("Secret", "", Some("Log has no Realm column")),
    ] {
        let scratch = saltmarch();
        scratch.write(
            "saltmarch/Log.csv",
            format!("Phase,What happened,{headers}\nOrders,{sentence},{cells}\n"),
        );
        let (status, document) = scratch.json(&["players", "saltmarch"]);
        let lines = report(&scratch, "saltmarch-1247-03/saltmarch-1247-03-bo.xlsx");
        assert_eq!((status, lines.iter().any(|line| line.contains(sentence))), (0, missing.is_none()));
        match missing {
            Some(words) => assert!(says(&the(&document, "missing-column")["message"], words)),
            None => assert!(with_code(&document, "missing-column").is_empty()),
        }
    }
}

#[test]
fn a_form_of_over_5000_orders_is_written_whole_and_with_nothing_printed_of_it() {
    let scratch = saltmarch();
    let orders = format!("Realm,Order,Amount,Repeat\n{}", "Avalon,Invest,1,yes\n".repeat(5_001));
    scratch.write("saltmarch/Orders.csv", orders);
    let run = scratch.ok(&["players", "saltmarch"]);
    assert_eq!((run.errors.lines().count(), run.out.contains("Ignoring")), (0, false));
    let form = Table::read(&scratch, "saltmarch-1247-03/saltmarch-1247-03-ada.xlsx", "Orders");
    let helped = form.rows.iter().filter(|row| !row["What this order needs"].is_empty());
    assert_eq!((form.rows.len(), helped.count()), (5_001, 300));
}
