//! The second example, a border war, as the referee and the players are shown it.

use super::{assert_shows, lines, tabs, unzipped};
use crate::support::{Scratch, Table, assert_current};

const JUNE: &str = "wendmark-1250-06.xlsx";
const PICTURE: &str = "xl/media/image1.png";

fn form(player: &str) -> String {
    format!("wendmark-1250-06/wendmark-1250-06-{player}.xlsx")
}

fn wendmark() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/wendmark", "wendmark");
    scratch
}

fn fought() -> Scratch {
    let scratch = wendmark();
    scratch.ok(&["turn", "wendmark"]);
    scratch
}

#[test]
fn its_month_has_no_warning_and_its_map_is_the_picture_in_the_docs() {
    let scratch = wendmark();
    assert_eq!(scratch.json(&["check", "wendmark"]).1["problems"], serde_json::json!([]));
    let (_, document) = scratch.json(&["turn", "wendmark"]);
    let lorne = &document["months"][0]["realms"][1];
    assert_eq!([&lorne["battles"], &lorne["hexes_lost"]], [1, 1]);
    assert_current("docs/images/war.png", &unzipped(&scratch, JUNE)[PICTURE]);
}

#[test]
fn the_workbook_alone_is_enough_to_draw_the_same_maps_and_reports() {
    let scratch = fought();
    scratch.ok(&["convert", JUNE, "csv"]);
    scratch.ok(&["convert", "csv", "again.xlsx"]);
    scratch.ok(&["players", JUNE, "--out", "again"]);
    assert!(unzipped(&scratch, "again.xlsx")[PICTURE] == unzipped(&scratch, JUNE)[PICTURE]);
    assert!(scratch.bytes(&format!("again/{}", form("bo"))) == scratch.bytes(&form("bo")));
}

#[test]
fn the_overview_tells_who_is_at_war_and_how_it_went() {
    let overview = lines(&fought(), JUNE, "Overview");
    assert_shows(
        &overview,
        "Harrow | Lorne and Tarn | 306 fit (40 abroad), 8 wounded | Won 2 battles; took 0504; sacked 0606",
    );
    assert_shows(
        &overview,
        "Lorne | Harrow | Tarn | 237 fit, 37 wounded | Lost 1 battle; lost 0504; was sacked in 0606",
    );
}

#[test]
fn the_defender_is_told_first_of_all_and_is_shown_the_enemy_and_its_own_route() {
    let scratch = fought();
    let report = lines(&scratch, &form("bo"), "Report");
    assert_shows(&report[..2], "Harrow takes Wendford (0504) from Lorne");
    assert_shows(&report[5..6], "Lorne is beaten in Wendford (0504).");
    assert_shows(&report[6..7], "Harrow (a Regiment of Infantry)");
    assert_shows(&report, "is to march by 0604 to High Wend (0505)");
    assert_eq!(
        Table::read(&scratch, &form("bo"), "Sightings")
            .lines(&["Seen", "Hex", "Whose", "Kind", "Size", "Men"]),
        [
            "June 1250|0504|Harrow|Infantry|Regiment|101 to 500",
            "June 1250|0606|Harrow|Cavalry|Company|31 to 100"
        ]
    );
    // Harrow's wish for an alliance with Tarn is for Cy alone.
    let relations = |player| {
        Table::read(&scratch, &form(player), "Relations").lines(&[
            "Realm",
            "Towards",
            "Standing",
            "Their wish",
        ])
    };
    assert_eq!(relations("bo"), ["Lorne|Harrow|War|War", "Lorne|Tarn|Alliance|Alliance", "Harrow|Tarn|War|"]);
    assert_eq!(relations("cy")[0], "Tarn|Harrow|War|Alliance");
    assert_shows(&lines(&scratch, &form("cy"), "Report"), "\"Declare alliance with Harrow\"");
}

#[test]
fn a_war_is_in_the_gazette_of_one_who_has_no_part_in_it() {
    let scratch = wendmark();
    scratch.write("wendmark/Relations.csv", "Realm,Towards\n");
    scratch.write("wendmark/Orders.csv", "Realm,Order,Detail\nHarrow,Declare,war on Lorne\n");
    scratch.ok(&["turn", "wendmark"]);
    let report = lines(&scratch, &form("cy"), "Report");
    let gazette = report.iter().position(|line| line == "The Gazette").unwrap();
    assert_shows(&report[gazette..], "Harrow declares war on Lorne, from June 1250.");
}

#[test]
fn with_war_off_no_player_meets_any_of_it() {
    let scratch = wendmark();
    scratch.write("wendmark/Rules.csv", "Setting,Value\nWar,no\n");
    scratch.write("wendmark/Orders.csv", "Realm,Order\n");
    scratch.ok(&["turn", "wendmark"]);
    let sheets = tabs(&scratch, &form("ada"));
    assert!(!sheets.contains(&"Relations".into()) && !sheets.contains(&"Sightings".into()));
    let shown =
        ["Report", "Guide", "Rulebook"].map(|sheet| lines(&scratch, &form("ada"), sheet).concat()).concat();
    for word in ["Declare", "Transfer", "Sack", "Going", "Speed", "at war", "Advantage"] {
        assert!(!shown.contains(word), "{word}");
    }
    assert!(!lines(&scratch, JUNE, "Overview").concat().contains("Wars and alliances"));
}
