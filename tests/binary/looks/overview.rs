//! The Overview, for campaigns of every shape.

use super::{assert_shows, campaign, lines, unzipped};
use crate::support::Scratch;

const REALMS: &str =
    "Realm,Player,Capital,Gold,Subsistence,Resource\nAvalon,Ada,0101,1000,0,30\nBrack,,0301,50,500,0\n";
const HEXES: &str = "Hex,Name,Terrain,Realm,Families,Subsistence value,Resource value,Morale\n\
    0101,,Plains,Avalon,100,2,1,\n0301,,Desert,Brack,50,0.5,1,\n0302,Dry Wells,Desert,Brack,10,0,1,Rebellious\n";

fn charts(scratch: &Scratch, workbook: &str) -> Vec<String> {
    let charts =
        unzipped(scratch, workbook).into_iter().filter(|(name, _)| name.starts_with("xl/charts/chart"));
    charts.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn it_shows_each_realm_and_what_needs_the_referee_most_first() {
    let scratch = Scratch::new();
    let sheets = [
        ("Realms", REALMS),
        ("Hexes", HEXES),
        ("Units", "Unit,Realm,Type,Men\nGuard,Avalon,Infantry,20\n"),
        ("Orders", "Realm,Order,Hex\nBrack,Survey,0101\n"),
        ("Events", "Event,Realm,Title,Outcome\nflood,Avalon,High water,\nfair,Avalon,Settled,Good\n"),
        (
            "Ledger",
            "Realm,Stock,Reason,Change,Balance\nAvalon,Gold,Tax,200,1160\nAvalon,Gold,Upkeep,-160,1000\nAvalon,Subsistence,Spoilage,-7,0\n",
        ),
    ];
    let shown = lines(&scratch, &campaign(&scratch, "two", &sheets), "Overview");
    assert_shows(&shown, "March 1247 is the month to resolve  ·  2 realms  ·  3 hexes");
    assert_shows(
        &shown,
        "Avalon (Ada) | 1000 | 40 | 0 | -7 | 30 | 0 | 100 | 0 | Calm: 1 Loyal | Fed: reaps 200, eats 100 | ",
    );
    assert_shows(
        &shown,
        "Brack | 50 | 500 | 0 | 60 | 1 Rebellious: 1 Loyal | Living off its stores: reaps 25, eats 50 | Thin: has 0, needs",
    );
    let first = shown.iter().position(|line| line.starts_with("What needs you now")).unwrap() + 1;
    assert!(shown[first].starts_with("Players' orders | Type the orders of Ada on Orders"), "{shown:#?}");
    assert!(shown[first + 1].starts_with("Order | Survey will be refused"));
    // A rebellion and an event that its player is to answer ask nothing of the referee.
    assert!(shown[first + 2].starts_with("Realms |"));
    assert!(!shown.concat().contains("Settled"));
}

#[test]
fn it_lists_every_player_who_is_awaited_and_has_a_link_to_each_sheet() {
    let scratch = Scratch::new();
    let realms: String = (1..=30).map(|number| format!("Realm {number},Player {number:02}\n")).collect();
    let hexes: String =
        (1..=30).map(|number| format!("{number:02}01,Plains,Realm {number},90,Rebellious\n")).collect();
    let sheets = [
        ("Realms", &*format!("Realm,Player\n{realms}")),
        ("Hexes", &format!("Hex,Terrain,Realm,Families,Morale\n{hexes}")),
        ("Plots", "The king is dead\n"),
    ];
    let workbook = campaign(&scratch, "many", &sheets);
    let shown = lines(&scratch, &workbook, "Overview");
    let first = shown.iter().position(|line| line.starts_with("What needs you now")).unwrap() + 1;
    assert!((1..=30).all(|number| shown[first].contains(&format!("Player {number:02}"))), "{}", shown[first]);
    assert_shows(&shown, "Your own | Plots");
    let check = "page = book['Overview']
in_view = [cell.value for row in page.rows for cell in row if cell.value and not page.row_dimensions[cell.row].hidden]
assert in_view[in_view.index('Hidden tabs') - 1] == 'Plots', in_view
links = {cell.hyperlink.location.split('!')[0].strip(\"'\") for row in page.rows for cell in row if cell.hyperlink}
assert links == {it.title for it in book.worksheets[1:] if it.sheet_state == 'visible'}, links
assert sum((it.max - it.min + 1) * it.width * 7 for it in page.column_dimensions.values() if not it.hidden) <= 1150";
    scratch.edit_workbook(&workbook, check);
}

#[test]
fn its_charts_are_columns_at_the_outset_and_then_follow_history() {
    let scratch = Scratch::new();
    let outset = campaign(&scratch, "outset", &[("Realms", REALMS), ("Hexes", HEXES)]);
    assert_eq!(charts(&scratch, &outset).iter().filter(|chart| chart.contains("<c:barChart>")).count(), 4);

    scratch.ok(&["turn", &outset]);
    assert_shows(&lines(&scratch, "test-1247-04.xlsx", "Overview"), "Start | 1000 | 50");

    let history = "Year,Month,Realm,Gold,Families\n1247,2,Brack,71,60\n1246,12,Avalon,700,90\n1247,2,Avalon,900,99\n1247,2,Gone,5,5\n";
    let later = campaign(&scratch, "later", &[("Realms", REALMS), ("Hexes", HEXES), ("History", history)]);
    let shown = lines(&scratch, &later, "Overview");
    let gold = shown.iter().position(|line| line == "Gold | Avalon | Brack").unwrap();
    assert_eq!(shown[gold + 1..gold + 3], ["Dec 1246 | 700", "Feb 1247 | 900 | 71"]);
    let is_of_gold = |chart: &&String| {
        ["<c:lineChart>", ">Gold<", ">700<", ">900<", ">71<"].iter().all(|part| chart.contains(part))
    };
    assert_eq!(charts(&scratch, &later).iter().filter(is_of_gold).count(), 1);
}

#[test]
fn a_campaign_of_purchases_alone_shows_its_voyages() {
    let scratch = Scratch::new();
    let sheets = [
        ("Corporations", "Corporation,Wealth\nGannet,11\n"),
        ("Voyages", "Voyage,Corporation,Slots,Months out\nKittiwake,Gannet,6000,2\n"),
        ("Purchases", "Voyage,Type,Quantity,Roll\nKittiwake,Food,Company,1\nKittiwake,Settlers,10,20\n"),
    ];
    let march = campaign(&scratch, "trade", &sheets);
    assert_shows(
        &lines(&scratch, &march, "Overview"),
        "Kittiwake | Gannet, wealth 11 | Sails this month | 6,000 slots; 2 lines to check",
    );
    scratch.ok(&["turn", &march]);
    let april = "test-1247-04.xlsx";
    assert_shows(
        &lines(&scratch, april, "Overview"),
        "Outbound, 2 months | Carries 400 of 6,000 slots; 1 of 2 lines bought",
    );
    assert!(charts(&scratch, april).is_empty());
    assert_shows(&lines(&scratch, april, "Map"), "There are no hexes to draw");
}

#[test]
fn a_thousand_realms_are_all_listed_and_eight_are_charted() {
    let scratch = Scratch::new();
    let realms: String = (0..1_000).map(|realm| format!("Realm {realm}\n")).collect();
    let hexes: String =
        (0..4_000).map(|hex| format!("{hex:04},Plains,Realm {},{},1,1\n", hex / 4, hex / 8)).collect();
    let hexes = format!("Hex,Terrain,Realm,Families,Subsistence value,Resource value\n{hexes}");
    let workbook = campaign(&scratch, "many", &[("Realms", &format!("Realm\n{realms}")), ("Hexes", &hexes)]);
    let shown = lines(&scratch, &workbook, "Overview");
    assert_eq!(shown.iter().filter(|line| line.contains("| Calm: ")).count(), 1_000);
    assert_shows(&shown, "there is no outlook here: run hexreeve check");
    assert_shows(
        &shown,
        &format!(
            "Families | {}",
            (992..1_000).map(|realm| format!("Realm {realm}")).collect::<Vec<_>>().join(" | ")
        ),
    );
}

#[test]
fn the_blank_workbook_says_how_to_begin_and_plays_once_it_has_a_seed() {
    let scratch = Scratch::new();
    scratch.copy("templates/blank.xlsx", "blank.xlsx");
    assert_shows(&lines(&scratch, "blank.xlsx", "Overview"), "as its Seed any long, secret text");
    let run = scratch.run(&["check", "blank.xlsx"]);
    assert!(
        run.status == Some(1) && run.errors.contains("Seed") && run.errors.matches("error:").count() == 1,
        "{}",
        run.errors
    );
    scratch.edit_workbook("blank.xlsx",
        "next(row for row in book['Campaign'] if row[0].value == 'Seed')[1].value = 'six words that nobody will guess'",
    );
    assert_eq!(scratch.ok(&["turn", "blank.xlsx"]).errors, "");
}
