//! LibreOffice works the form's running cost out to what the engine then charges.

use std::collections::BTreeSet;

use super::{APRIL, example, unzipped};
use crate::support::{Row, Scratch, Table};

const STOCKS: [&str; 3] = ["Gold", "Subsistence", "Resource"];

/// Avalon begins with 6,174 gold, 1,681 Subsistence and 2,020 Resource. Each row is followed by its Cost.
pub const ADAS: [(&str, &str); 43] = [
    ("Avalon|Assign|0504|60", "free"),
    ("Avalon|Gain|0505|10", "free"),
    ("Avalon|Lose|0404", "free"),
    ("Avalon|Assign best", "free"),
    ("Avalon|Boon|0404", "free"),
    ("Avalon|Explore|0603||Apple Riders", "free"),
    ("Avalon|Attack|0305|10|Camlet Guard", "free"),
    ("Avalon|Levy|0404|10|Watch", "free"),
    ("Avalon|Disband||5|Camlet Guard", "free"),
    ("Avalon|Transfer||5|Camlet Guard|Picket", "free"),
    ("Avalon|March|0405||Picket", "free"),
    ("Avalon|Declare||||alliance with Bo", "free"),
    ("Avalon|Message||||Bo||Hail", "free"),
    ("Avalon|Offer||9000||gold to Bo for nothing", "free"),
    ("Avalon|Survey|0604", "321 gold"),
    ("Avalon|Hire explorer|0603", "2,000 gold"),
    ("Avalon|Claim|0303|30", "200 gold"),
    ("Avalon| build |0403|||MILL", "300 gold, 200 Resource"),
    ("Avalon|Build|0404|||Castle", "4,000 gold, 4,000 Resource"),
    ("Avalon|Recruit|0404|7|Pikes", "73 gold, 8 Resource"),
    ("Avalon|Recruit|0404|3|Lancers|Cavalry", "90 gold, 24 Resource"),
    ("Avalon|Research||600 gold||Society", "600 gold"),
    ("Avalon|Resolve||150||High water", "150 gold"),
    ("Avalon|Resolve||10||high water: Shore up", "10 gold, 60 Resource"),
    ("Avalon|Spy|0905", "150 gold"),
    ("Avalon|Festival", "400 gold, 50 Subsistence"),
    ("Avalon|Envoy", "100 gold"),
    ("Avalon|Envoy||2", "at most 1 a month"),
    ("Avalon|Sell grain||4", "200 Subsistence"),
    ("Avalon|Buy grain||2 times", "200 gold"),
    ("Avalon|Recruit|0404|1|Squires|Knights", "5 gold, 1 × Spear"),
    ("Avalon|Recruit|0404|9|Squires|Knights", "45 gold, 5 × Spear"),
    ("Avalon|Recruit|0404|3|Squires|Knights", "15 gold, 2 × Spear"),
    ("Avalon|Send||200||gold to Brackwater", "200 gold"),
    ("Avalon|Send||81||Subsistence to Bo", "81 Subsistence"),
    ("Avalon|Send||12||resource to Bo", "12 Resource"),
    ("Avalon|Send||2||Spear to Bo", "free"),
    ("Avalon|Invest", "35 Subsistence"),
    ("Avalon|Invest||4", "140 Subsistence"),
    ("Avalon|Invest||99", "1,225 Subsistence for only 35"),
    ("Avalon|Accept||2||Brackwater", "777 gold"),
    ("Avalon|Equip|||Camlet Guard|Spear", "free"),
    ("Avalon|Export||9000||Petrel", "9,000 Resource"),
];

pub fn form(player: &str) -> String {
    format!("saltmarch-1247-03/saltmarch-1247-03-{player}.xlsx")
}

/// The example with no orders, with prices of its own, and with a use for every order.
pub fn priced() -> Scratch {
    let scratch = example();
    for (sheet, rows) in [
        ("Orders", "Realm,Order\n"),
        ("Rules", "Setting,Value\nSurveyor cost,321\nClaim cost rise,0%\nLots per hex,no limit\n"),
        ("Events", "Event,Realm,Title\nflood,Avalon,High water\n"),
        ("Stores", "Realm,Item,Amount\nAvalon,Spear,5\n"),
        ("Knowledge", "Realm,Hex,Status\nAvalon,0303,Surveyed\n"),
        (
            "Offers",
            "From,To,Offer,Gives,Asks,Shown\nBrackwater,Avalon,1,5 gold,9 resource,yes\nBrackwater,Avalon,2,5 resource,777 gold,yes\n",
        ),
        (
            "Troop types",
            "Type,Searches as,Attack,Defence,Gold,Resource,Upkeep,Needs\nPeasants,Peasants,1,1,2,0,3,\nInfantry,Infantry,1,1,10.55,1.15,8,\nCavalry,Cavalry,3,2,30,8,20,\nKnights,Cavalry,6,4,5,0,1,0.5 spears\n",
        ),
    ] {
        scratch.write(&format!("saltmarch/{sheet}.csv"), rows);
    }
    Table::edit(&scratch, "saltmarch", "Hexes", |hexes| hexes.set(("Hex", "0305"), "Morale", "Rebellious"));
    scratch.ok(&["players", "saltmarch"]);
    scratch
}

/// The forms go out with these rows on them.
pub fn send_with(scratch: &Scratch, rows: &[(&str, &str)]) {
    let line = |(row, _): &(&str, _)| {
        format!("{}{}\n", row.replace('|', ","), ",".repeat(7 - row.matches('|').count()))
    };
    let rows: String = rows.iter().map(line).collect();
    scratch.write("saltmarch/Orders.csv", format!("Realm,Order,Hex,Amount,Unit,Detail,Repeat,Note\n{rows}"));
    scratch.ok(&["players", "saltmarch", "--force"]);
}

fn worked_out(row: &Row) -> Vec<&str> {
    ["Cost", "Gold left", "Subsistence left", "Resource left"].map(|column| row[column].as_str()).into()
}

#[test]
fn the_form_shows_for_every_order_what_the_turn_then_charges() {
    let scratch = priced();
    // A form has only 30 spare rows.
    send_with(&scratch, &ADAS[..13]);
    let typed = [&ADAS.map(|(row, _)| row)[13..], &["Brackwater|Adventure"]];
    for (player, rows) in ["ada", "bo"].into_iter().zip(typed) {
        let files = [&form(player), &format!("{player}.xlsx"), "Orders"];
        scratch.python("commands/fill_form.py", &[&files, rows].concat());
    }
    scratch.libreoffice(&["ada.xlsx", "bo.xlsx"], "xlsx", "inbox");
    let [adas, bos] =
        ["ada", "bo"].map(|player| Table::read(&scratch, &format!("inbox/{player}.xlsx"), "Orders"));
    assert_eq!(adas.lines(&["Cost"]), ADAS.map(|(_, cost)| cost));
    assert_eq!(worked_out(&bos.rows[0]), ["free", "6524", "1784", "2160"]);
    let orders = |table: &Table| table.lines(&["Order"]).into_iter().map(|order| order.trim().to_lowercase());
    let offered: BTreeSet<_> = orders(&Table::read(&scratch, &form("ada"), "Guide")).collect();
    assert_eq!((offered.len(), &offered), (32, &orders(&adas).chain(orders(&bos)).collect()));

    // Only the Castle, the second Envoy, the nine Knights and the last two are beyond her, and they take nothing from the rows below.
    let (status, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    let refused = document["problems"].as_array().unwrap().iter().filter(|it| it["code"] == "order-refused");
    assert_eq!(
        (status, refused.map(|it| it["cell"].to_string()).collect()),
        (0, ["\"B25\"", "\"B34\"", "\"B38\"", "\"B48\"", "\"B49\""].map(String::from).to_vec())
    );
    assert_eq!(worked_out(&adas.rows[18])[1..], ["-647", "1681", "-2180"]);

    let ledger = Table::read(&scratch, APRIL, "Ledger").rows;
    for stock in STOCKS {
        let (cost, left) = (format!("{stock} cost"), format!("{stock} left"));
        let paid = adas.rows.iter().filter(|row| row["Paid by"] != "0" && !["0", ""].contains(&&*row[&cost]));
        let shown: Vec<_> = paid
            .map(|row| format!("{} leaves {}", -row[&cost].parse::<i64>().unwrap(), row[&left]))
            .collect();
        let is_hers = |row: &&Row| row["Realm"] == "Avalon" && row["Stock"] == stock;
        let charged = ledger
            .iter()
            .filter(is_hers)
            .filter(|row| row["Change"].starts_with('-') || row["Reason"].ends_with("grain"));
        let charged = charged.map(|row| format!("{} leaves {}", row["Change"], row["Balance"]));
        assert!(shown.len() > 3);
        assert_eq!(shown, charged.take(shown.len()).collect::<Vec<_>>(), "{stock}");
    }
}

#[test]
fn a_second_claim_costs_more_and_a_limit_is_for_all_of_a_realms_rows() {
    let scratch = priced();
    scratch
        .write("saltmarch/Rules.csv", "Setting,Value\nClaim cost,100\nClaim cost rise,10%\nLots per hex,1\n");
    scratch
        .write("saltmarch/Knowledge.csv", "Realm,Hex,Status\nAvalon,0303,Surveyed\nAvalon,0604,Surveyed\n");
    // Avalon holds seven hexes and controls six. Six rises of a tenth, each rounded down, make 176.
    let rows = [
        ("Avalon|Claim|0303|30", "176 gold"),
        ("Avalon|Invest||4", "140 Subsistence"),
        ("Avalon|Claim|0604|30", "193 gold"),
        ("Avalon|Invest||4", "70 Subsistence for only 2"),
        ("Avalon|Invest", "at most 6 a month"),
        ("Avalon|Envoy", "100 gold"),
        ("Avalon|Envoy", "at most 1 a month"),
    ];
    send_with(&scratch, &rows);
    scratch.write("bare.xlsx", scratch.bytes(&form("ada")));
    scratch.edit_workbook("bare.xlsx", "pass");
    scratch.libreoffice(&["bare.xlsx"], "xlsx", "saved");
    for file in [&form("ada"), "saved/bare.xlsx"] {
        assert_eq!(
            Table::read(&scratch, file, "Orders").lines(&["Cost"]),
            rows.map(|(_, cost)| cost),
            "{file}"
        );
    }
    scratch.ok(&["turn", "saltmarch"]);
    let mut charged = Table::read(&scratch, APRIL, "Ledger").lines(&["Realm", "Reason", "Stock", "Change"]);
    charged.retain(|row| row.starts_with("Avalon") && row.contains(" order|") && !row.contains("Families"));
    let changes: Vec<&str> = charged.iter().filter_map(|row| row.rsplit('|').next()).collect();
    assert_eq!(changes, ["-176", "-193", "-100", "-140", "-70"]);
}

#[test]
fn a_loose_spelling_is_priced_rightly_or_not_at_all() {
    let scratch = priced();
    let rows = [
        ("Avalon|Research||200g||Society", "200 gold|5974"),
        ("Avalon|Research||1k||Society", "1,000 gold|4974"),
        ("Avalon|Send||||200 gold to Bo", "200 gold|4774"),
        ("Avalon|Send||20||food to Bo", "20 Subsistence|4774"),
        ("Avalon|Recruit|0404|2 cavalry|Lancers", "60 gold, 16 Resource|4714"),
        ("Avalon|Recruit|0404|2 men|Apple Riders|-", "60 gold, 16 Resource|4654"),
        ("Avalon|Invest||n/a", "35 Subsistence|4654"),
        ("Avalon|Build|0403|||Mill|yes||x", "skipped|4654"),
        ("Avalon|Build|0403|||Watch tower", "not known|?"),
        ("Avalon|Resolve||||High water - shore up", "not known|?"),
        ("Avalon|Resolve||1.5k||High water: shore up", "not known|?"),
        ("Avalon|Research||1 400 gold||Society", "not known|?"),
        ("Avalon|Send||5 gold||to Bo", "not known|?"),
        ("Avalon|Recruit|0404|2 knight|Squires", "not known|?"),
        ("Avalon|Invest||all", "not known|?"),
        ("Ada|Survey|0604", "not known|"),
        ("Survey 0604", "not known|"),
        ("Avalon|Survey|0604", "321 gold|?"),
    ];
    let files = [&form("ada"), "ada.xlsx", "Orders"];
    scratch.python("commands/fill_form.py", &[&files[..], &rows.map(|(row, _)| row)].concat());
    scratch.libreoffice(&["ada.xlsx"], "xlsx", "saved");
    let shown = Table::read(&scratch, "saved/ada.xlsx", "Orders").lines(&["Cost", "Gold left"]);
    assert_eq!(shown, rows.map(|(_, cost)| cost));
}

#[test]
fn a_corporations_form_shows_the_columns_that_route_needs() {
    let check = "page = book['Orders']
hidden = {n for it in page.column_dimensions.values() if it.hidden or not it.width for n in range(it.min, it.max + 1)}
shown = {cell.value for row in page['A1:H9'] for cell in row if cell.column not in hidden}
assert {'Hex', 'Unit', 'Detail'} <= shown and 'Amount' not in shown, shown";
    priced().edit_workbook(&form("zoë"), check);
}

#[test]
fn a_form_needs_nothing_that_google_sheets_or_a_preview_lacks_and_fits_a_small_screen() {
    let scratch = example();
    scratch.ok(&["turn", "saltmarch"]);
    for player in ["ada", "zoë"] {
        let file = format!("saltmarch-1247-04/saltmarch-1247-04-{player}.xlsx");
        for (name, bytes) in unzipped(&scratch, &file) {
            let xml = String::from_utf8_lossy(&bytes);
            for word in ["OFFSET(", "INDIRECT(", "t=\"array\"", "</f></c>"] {
                assert!(!xml.contains(word), "{word} in {name}");
            }
        }
        let check = "assert sum(page.sheet_state == 'visible' for page in book) <= 10
for page in book['Orders'], book['Purchases']:
    spans = [it for it in page.column_dimensions.values() if not it.hidden]
    pixels = sum((it.max - it.min + 1) * it.width * 7 for it in spans)
    assert 500 < pixels <= 1150, (page.title, pixels)";
        scratch.edit_workbook(&file, check);
    }
}
