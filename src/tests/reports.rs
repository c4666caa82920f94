//! Tests what a report says, and in what order. Each report is read as the plain text of its mail.

use std::path::Path;

use crate::base::Address;
use crate::formats::Output;
use crate::formats::grid::{Grid, Sheet, Value};
use crate::game::campaign::Player;
use crate::game::turn::tests::game::Game;
use crate::player::view::ReportView;
use crate::referee::campaign_file::{CampaignFile, Packet, WorkbookSource};
use crate::tables::{Strictness, upgrade};

/// Returns a game in which Ada has Avalon, Bo has Brill and Cy has the corporation. Standings are off, so a quiet
/// month has no Gazette.
pub fn game() -> Game {
    let game = Game::new().avalon("Player=Ada").brill("0305").edit("Realms", "Realm=Brill", "Player=Bo");
    game.company().edit("Corporations", "", "Player=Cy").troops("Guard", 20, "").rule("Standings", "None")
}

pub fn read(grid: Grid) -> CampaignFile {
    CampaignFile::read(upgrade(grid), Strictness::Strict).unwrap()
}

/// Resolves a month, and returns the next month as it is read back from its workbook.
pub fn turn(mut opened: CampaignFile) -> CampaignFile {
    opened.resolve().unwrap();
    WorkbookSource::Made(&Output { path: "test.xlsx".into(), bytes: opened.workbook().unwrap() })
        .open(Strictness::Strict)
        .unwrap()
}

pub fn played(game: &Game) -> CampaignFile {
    turn(read(game.grid()))
}

/// Types a value in one column of the first row that holds `key`, and reads the campaign again.
pub fn edited(mut opened: CampaignFile, sheet: &str, key: &str, column: &str, typed: &str) -> CampaignFile {
    let mut book = opened.book().unwrap();
    let column = book.area(sheet).unwrap().column(column).unwrap();
    let place = book.grid.position(sheet).unwrap();
    let sheet = &mut book.grid.sheets[place];
    let (Address { row, .. }, _) = sheet.cells().find(|(_, cell)| cell.value.shown() == key).unwrap();
    sheet.cell_mut(Address::new(row, column)).value = Value::text(typed);
    read(book.grid)
}

pub fn packet(opened: &CampaignFile, player: &str) -> Packet {
    let players = Player::all(&opened.campaign.state);
    let player = players.into_iter().find(|it| it.name.is(player)).unwrap();
    opened.packets_for(&[player], Path::new("")).unwrap().remove(0)
}

pub fn report(opened: &CampaignFile, player: &str) -> String {
    packet(opened, player).mail.text
}

/// Returns the lines under a heading of a report. The list is empty if there is no such heading.
pub fn section(report: &str, heading: &str) -> Vec<String> {
    let lines = report.lines().skip_while(|line| !line.starts_with("== ") || !line.contains(heading)).skip(1);
    lines
        .take_while(|line| !line.starts_with("== "))
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

fn cells(opened: &CampaignFile, player: &str, sheet: &str, column: &str) -> Vec<String> {
    let grid = crate::formats::workbook("form.xlsx", &packet(opened, player).workbook.bytes).unwrap();
    let rows = &grid.sheet(sheet).unwrap().rows;
    let place = rows[0].cells.iter().find(|cell| cell.value.shown() == column).unwrap().column;
    rows[1..].iter().map(|row| row.value(place).shown()).filter(|text| !text.is_empty()).collect()
}

#[test]
fn a_busy_months_headlines_have_the_defeat_the_refusal_the_find_and_the_letter() {
    let mut game = game()
        .avalon("Subsistence=5000")
        .feature("Den", "Attitude=Hostile|Strength=9000")
        .feature("Ruin", "Hex=0302")
        .give("Knowledge", "Hex=0304|Feature=Den|Status=Located")
        .troops("Host", 100, "")
        .order("Invest", "Amount=29|Repeat=yes")
        .order("Build", "Hex=0303|Detail=Mill")
        .order("Explore", "Hex=0302|Unit=Guard")
        .order("Attack", "Hex=0304|Unit=Host|Detail=Den")
        .order("Message", "Realm=Brill|Detail=Avalon|Note=Hail");
    for hex in ["0701", "0702", "0703", "0704", "0705"] {
        game = game.order("Boon", &format!("Hex={hex}"));
    }
    let report = report(&played(&game.roll("Investment", 7)), "Ada");
    let first: Vec<&str> = report.lines().filter(|line| line.starts_with("- ")).take(4).collect();
    for (line, words) in first.iter().zip(["is beaten by Den", "refused", "Ruin", "Brill"]) {
        assert!(line.contains(words), "{words} is not in {first:#?}");
    }
    assert!(report.contains("  You sent: 100 men\n  Your losses: 50 men of Host\n"), "{report}");
    let of_lots: Vec<&str> = report.lines().filter(|line| line.contains(" lots")).collect();
    assert!(
        of_lots.len() == 1 && of_lots[0].contains("29 lots") && of_lots[0].contains("203 families"),
        "{of_lots:?}"
    );
    let headings = report.lines().filter(|line| line.starts_with("== "));
    let order = ["letters", "happened", "orders", "could", "looks", "accounts", "play"];
    assert!(
        headings.clone().count() == order.len()
            && headings.zip(order).all(|(line, word)| line.contains(word))
    );
}

#[test]
fn an_event_is_called_by_its_title_unless_two_share_one() {
    let event = |game: Game, id| game.give("Events", &format!("Event={id}|Title=Wolves|Outcome=Wait"));
    let one = event(game(), "x-17");
    assert!(!report(&played(&one), "Ada").contains("x-17"));
    let two = report(&played(&event(one, "x-18")), "Ada");
    assert!(two.contains("x-17") && two.contains("x-18"), "{two}");
}

#[test]
fn a_player_with_nothing_to_decide_is_told_so_and_not_asked_for_a_form() {
    let [in_port, at_sea] =
        [game(), game().gull("Status=Outbound|Months left=5")].map(|game| report(&played(&game), "Cy"));
    assert!(in_port.contains("in plain words") && !in_port.contains("nothing to decide"));
    assert!(at_sea.contains("nothing to decide") && !at_sea.contains("one order to a line"));
}

#[test]
fn only_a_players_first_mail_carries_the_guide() {
    let has_guide = |opened: &CampaignFile, player| {
        let guide = section(&report(opened, player), "How to play").concat();
        guide.contains("Enable Editing") && guide.contains("Save As")
    };
    let april = played(&game().add("Campaign", "Setting=Referee email|Value=referee@example.org"));
    let may = turn(april.clone());
    assert_eq!([has_guide(&april, "Ada"), has_guide(&may, "Ada")], [true, false]);
    let handed_over = edited(may, "Realms", "Brill", "Player", "Ed");
    assert_eq!([has_guide(&handed_over, "Ed"), has_guide(&handed_over, "Ada")], [true, false]);
}

#[test]
fn l5_a_rule_that_has_changed_is_announced_once_to_those_who_can_see_it() {
    let gazette = |opened: &CampaignFile, player| section(&report(opened, player), "Gazette").join("\n");
    let april = played(&game());
    assert_eq!(gazette(&april, "Ada"), "");
    let changes = [
        ("Rules", "Claim cost", "Value", "250"),
        ("Rules", "Event chance", "Value", "77%"),
        ("Building types", "Mill", "Gold", "333"),
        ("Equipment", "Spear", "Price", "44"),
        ("Topics", "Drill", "Cost", "555"),
    ];
    let may = turn(
        changes
            .iter()
            .fold(april, |opened, &(sheet, key, column, typed)| edited(opened, sheet, key, column, typed)),
    );
    let told =
        |player| ["250", "77", "333", "44", "555"].map(|figure| gazette(&may, player).contains(figure));
    assert_eq!(
        [told("Ada"), told("Cy")],
        [[true, false, true, false, false], [false, false, false, true, false]]
    );
    assert!(gazette(&may, "Ada").contains("was 200"));
    assert_eq!(gazette(&turn(may.clone()), "Ada"), "");
    let renamed = turn(edited(may, "Building types", "Mill", "Type", "Windmill"));
    assert_eq!(
        gazette(&renamed, "Ada")
            .lines()
            .filter(|line| line.contains("Mill is gone") || line.contains("Windmill is new"))
            .count(),
        2
    );
}

#[test]
fn l5_the_upgrade_announces_nothing_and_sends_no_guide() {
    let fixture = super::repository::in_repository("tests/fixtures/format-1.xlsx");
    let upgraded = CampaignFile::open(&fixture, Strictness::Strict).unwrap();
    for opened in [upgraded.clone(), turn(upgraded)] {
        for Packet { mail, .. } in opened.packets(Path::new("")).unwrap() {
            assert!(["Gazette", "How to play"].iter().all(|heading| section(&mail.text, heading).is_empty()));
        }
    }
}

#[test]
fn l5_public_news_is_in_every_gazette_for_one_month() {
    let mut grid = game().grid();
    let mut chronicle = Sheet::new("Chronicle");
    for (row, cells) in (0..).zip([["What happened", "Public"], ["A comet!", "yes"], ["A plot.", ""]]) {
        (0..).zip(cells).for_each(|(column, text)| {
            chronicle.cell_mut(Address::new(row, column)).value = Value::text(text)
        });
    }
    grid.sheets.push(chronicle);
    let april = turn(read(grid));
    for player in ["Ada", "Bo", "Cy"] {
        assert_eq!(section(&report(&april, player), "Gazette"), ["- A comet!"]);
    }
    assert!(!report(&turn(april), "Ada").contains("comet"));
}

#[test]
fn l5_what_is_marked_public_later_is_dated_and_has_no_id_or_detail() {
    let march = game()
        .give("Events", "Event=1247-02-x|Title=Fire|Outcome=Wait")
        .order("Ruling", "Detail=gain 8675 gold");
    let mut april = turn(read(march.grid()));
    april.campaign_mut().chronicle.iter_mut().for_each(|row| row.is_public = true);
    assert!(!report(&april, "Cy").contains("Gazette"));
    let may = report(&turn(april), "Cy");
    let news = section(&may, "Gazette");
    assert!(news.contains(&"- March 1247: The referee makes a ruling for Avalon.".into()), "{may}");
    assert!(news.iter().any(|line| line.starts_with("- March 1247: News from ")), "{may}");
    assert!(!may.contains("8675") && !may.contains("1247-0"), "{may}");
}

#[test]
fn g11_a_hint_tells_a_band_and_only_under_hints() {
    let files = |hints, difficulty: i64, cost: i64| {
        let game =
            game().rule("Hints", hints).give("Events", &format!("Event=Wolves|Difficulty={difficulty}"));
        let game = game
            .edit("Topics", "Topic=Drill", &format!("Cost={cost}"))
            .give("Research", "Topic=Drill|Funded=300");
        packet(&read(game.grid()), "Ada").draft.bytes
    };
    let usual = files("yes", 10, 900);
    assert!(usual == files("yes", 13, 451));
    for (difficulty, cost) in [(9, 900), (14, 900), (10, 901), (10, 450)] {
        assert!(usual != files("yes", difficulty, cost), "{difficulty}, {cost}");
    }
    assert!(files("no", 2, 10) == files("no", 30, 9_000));
}

#[test]
fn hexes_shows_each_value_as_it_now_is_and_why() {
    let game = game()
        .add("Buildings", "Hex=0303|Type=Mill")
        .add("Buildings", "Hex=0303|Type=Temple")
        .edit("Building types", "Type=Temple", "When built=raise subsistence value by 2")
        .edit("Calendar", "Month=3", "Each month=lower subsistence value by 0.5")
        .give("Effects", "Hex=0303|Effect=Subsistence value|Amount=2|Source=A secret")
        .give("Effects", "Effect=Resource value|Amount=-3|Months left=2")
        .troops("Fyrd", 5, "Duty=Emergency levy|Home=0303");
    let opened = read(game.grid());
    let [subsistence, resource, why] = ["Subsistence value", "Resource value", "Why"]
        .map(|column| cells(&opened, "Ada", "Hexes", column).concat());
    // The Subsistence value is 2 + 0.25 + 2 - 0.5 - 1. The Resource value is 1 - 3, which stops at 0.
    assert_eq!([subsistence, resource], ["2.75", "0"]);
    assert!(
        ["+0.25 from Mill", "+2 from Temple", "-0.5 from March", "-1 while", "-3", "2 months"]
            .iter()
            .all(|words| why.contains(words)),
        "{why}"
    );
}

#[test]
fn the_form_tells_of_terrain_buildings_and_every_hex_in_reach_and_offers_only_what_can_be_given() {
    let opened = read(game().rule("Expedition range", "2").grid());
    // The ten faces for Plains are 0.5, 1, five of 2, two of 3, and 4.
    assert_eq!(cells(&opened, "Ada", "Terrain", "Subsistence value"), ["2.15 on average, from 0.5 to 4"]);
    let helps = cells(&opened, "Ada", "Building types", "Type").into_iter().zip(cells(
        &opened,
        "Ada",
        "Building types",
        "Helps",
    ));
    let helps: Vec<String> =
        helps.filter(|(name, _)| name == "Granary" || name == "Mill").map(|(_, helps)| helps).collect();
    assert_eq!(helps, ["The realm", "Its hex"]);
    assert_eq!(cells(&opened, "Ada", "Choices", "Hex").len(), 1 + 6 + 12);

    let offered = |opened: &CampaignFile, player| {
        let orders = cells(opened, player, "Choices", "Order");
        ["Message", "Build", "Boon", "Accept", "Ruling"].map(|order| orders.contains(&order.into()))
    };
    assert_eq!(offered(&opened, "Ada"), [true, true, true, false, false]);
    assert_eq!(cells(&opened, "Cy", "Choices", "Order"), ["Route", "Message"]);
    let april = played(
        &game()
            .order("Boon", "Hex=0303")
            .order("Offer", "Realm=Brill|Amount=1|Detail=gold to Avalon for nothing"),
    );
    assert_eq!(offered(&april, "Ada"), [true, true, false, true, false]);
}

#[test]
fn an_outlook_does_not_know_what_the_other_side_holds_or_how_far_off_it_is() {
    let files = |game: Game| {
        let offered =
            game.add("Offers", "From=Brill|To=Avalon|Offer=1|Gives=500 resource|Asks=9 gold|Shown=yes");
        let game = offered.order("Accept", "Detail=Brill").order("Send", "Amount=1|Detail=resource to Brill");
        packet(&read(game.rule("Trade range", "2").grid()), "Ada")
    };
    let poor_and_far = game().land("0305", "Realm=|Families=").land("0707", "Realm=Brill");
    let [near, far] =
        [game(), poor_and_far.edit("Realms", "Realm=Brill", "Resource=0|Capital=0707")].map(files);
    assert!(near.draft.bytes == far.draft.bytes);
    assert!(near.mail.text.contains("Send may be refused"), "{}", near.mail.text);
}

#[test]
fn s4_the_gazette_ranks_the_realms_and_gives_only_the_readers_own_figure_unless_told_to() {
    let standings = |told: &str| {
        let game = game().rule("Standings", told).land("0305", "Families=150");
        let game = game.add("Realms", "Realm=Lair|Capital=0707").land("0707", "Realm=Lair|Families=700");
        section(&report(&played(&game), "Ada"), "Gazette")
    };
    assert_eq!(standings(""), ["Standings: 1. Brill; 2. Avalon, with 200 Renown."]);
    assert_eq!(standings("Figures"), ["Standings: 1. Brill, with 250 Renown; 2. Avalon, with 200 Renown."]);
    assert!(standings("None").is_empty());
}

#[test]
fn a_player_is_offered_an_order_once_they_have_a_use_for_it() {
    let later = ["Attack", "Claim", "Offer", "Send", "Declare", "March", "Transfer", "Equip"];
    let offered = |game: &Game| {
        let orders = cells(&read(game.grid()), "Ada", "Choices", "Order");
        later.into_iter().filter(|&order| orders.contains(&order.into())).collect::<Vec<_>>()
    };
    let alone = Game::new().avalon("Player=Ada").troops("Guard", 20, "");
    assert!(offered(&alone).is_empty());
    let game = alone
        .brill("0304")
        .feature("Den", "Hex=0302|Attitude=Hostile|Strength=5")
        .give("Stores", "Item=Ox|Amount=1");
    let game = game
        .give("Knowledge", "Hex=0302|Feature=Den|Status=Located")
        .give("Knowledge", "Hex=0203|Status=Surveyed");
    assert_eq!(offered(&game), later);
}

#[test]
fn money_is_filed_by_its_cause_and_not_by_its_words() {
    let event = |title| format!("Event={title}|Title={title}|Outcome=Good|If good=lose 70 gold");
    let april = played(&game().give("Events", &event("Food for the poor")).give("Events", &event("Tax")));
    let report = report(&april, "Ada");
    // The Guard's 20 men cost 8 each, and the 100 families pay 2 each.
    for line in [
        "Food for the poor: -70 gold",
        "  Tax: -70 gold",
        "Upkeep and food: -160 gold",
        "Resource work: +200 gold",
    ] {
        assert!(report.contains(line), "{line}\n{report}");
    }
}

#[test]
fn d4_goods_for_a_realm_never_met_are_refused_alike_whether_it_is_near_or_far() {
    let send = |game: Game| game.rule("Trade range", "2").order("Send", "Amount=7|Detail=resource to Brill");
    let far = game().land("0305", "Realm=|Families=").land("0707", "Realm=Brill");
    let [near, far] =
        [game(), far.edit("Realms", "Realm=Brill", "Capital=0707")].map(|game| played(&send(game)));
    assert_eq!(report(&near, "Ada"), report(&far, "Ada"));
    assert!(report(&near, "Ada").contains("Avalon has never met Brill"));
    let met = send(game().give("Knowledge", "Hex=0305|Status=Explored")).play();
    assert_eq!(met.change("Resource", "Reason=Sent to Brill"), -7);
}

#[test]
fn an_order_that_was_simply_carried_out_is_left_to_the_log() {
    let april =
        played(&game().order("Assign", "Hex=0303|Amount=0").order("Research", "Amount=60|Detail=Magic"));
    let report = report(&april, "Ada");
    assert_eq!(section(&report, "happened"), ["- Avalon carried out its orders."], "{report}");
    assert!(cells(&april, "Ada", "Log", "What happened").iter().any(|row| row.contains("sets 0 families")));
}

#[test]
fn a_battle_is_a_headline_and_a_table_also_when_it_is_read_back_from_the_log() {
    let game =
        Game::plain().holding("Brill", "0102 0605").army("A", 130, "0101", "").army("B", 100, "0102", "");
    let mail = packet(&played(&game.conquer("A", "0102").avalon("Player=Ada")), "Ada").mail;
    let battle: Vec<&str> = mail.text.lines().skip_while(|line| !line.contains("a battle")).take(4).collect();
    assert_eq!(battle[0], "- Avalon wins a battle in hex 0102.");
    let labels: Vec<&str> = battle[1..].iter().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(labels, ["  Against", "  Your losses", "  Their losses"]);
    assert!(mail.html.unwrap().contains(">Your losses</th>"));
}

#[test]
fn a_first_report_says_who_the_player_is_and_what_they_can_afford_in_a_players_words() {
    let first = report(&read(game().avalon("Gold=777").grid()), "Ada");
    for words in ["You rule Avalon, a realm of 1 hex.", "Your aim is Renown", "can spend 777 gold"] {
        assert!(first.contains(words), "{words}\n{first}");
    }
    assert!(["return", "slip", "remark", "packet"].iter().all(|word| !first.contains(word)), "{first}");
    assert!(!report(&turn(played(&game())), "Ada").contains("You rule"));
}

#[test]
fn the_page_holds_the_mails_map_and_the_text_begins_with_its_subject() {
    let Packet { mail, page, text, .. } = packet(&read(game().grid()), "Ada");
    assert_eq!(text.bytes, format!("Subject: {}\n\n{}", mail.subject, mail.text).into_bytes());
    let page = String::from_utf8(page.bytes).unwrap();
    let picture = page.split("data:image/png;base64,").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(mail_parser::decoders::base64::base64_decode(picture.as_bytes()), mail.picture);
    assert!(!page.contains("cid:") && !page.contains("http"));
}

#[test]
fn the_mails_map_has_the_players_land_and_its_border_and_the_workbooks_has_all_in_reach() {
    let campaign = read(game().rule("Expedition range", "2").rule("Hints", "no").grid()).campaign;
    let report = ReportView::new(&campaign, &Player::all(&campaign.state)[0]);
    assert_eq!([report.atlas.tiles.len(), report.view.atlas.tiles.len()], [1 + 6, 1 + 6 + 12]);
}
