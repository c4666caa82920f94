//! A game at a table, where nobody has an address and the referee types everyone's orders.

use super::{begun, lines};
use crate::support::{Scratch, Table, month, players_file};

#[test]
fn nothing_speaks_of_mail_and_the_next_step_is_always_the_turn() {
    let scratch = Scratch::at_a_table(&[]);
    let mut said = String::new();
    for command in ["status", "players", "check", "turn", "status", "turn", "status"] {
        let run = scratch.ok(&[command]);
        assert!(command == "check" || run.out.trim_end().ends_with("Next: hexreeve turn"), "{}", run.out);
        said += &(run.out + &run.errors);
    }
    said += &(scratch.report(1, "ada.html") + &scratch.report(3, "ada.html")).replace("base64", "\n");
    said += &scratch.sheet(&month(3), "Overview")[..8].concat().concat();
    let words: Vec<String> =
        said.replace("Fair Return", "").split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).collect();
    for word in "mail email draft drafts quorum unsent inbox reply return slip remark packet".split(' ') {
        assert!(!words.contains(&word.into()), "{word}");
    }
}

#[test]
fn a_turn_tells_each_purchase_and_has_one_line_for_the_files() {
    let scratch = Scratch::at_a_table(&["--game", "ships"]);
    let voyage = &lines(&scratch, &month(1), "Voyages", &["Voyage"])[0];
    let buy = |kind, roll| {
        format!("add('Purchases', Voyage='{voyage}', Type='{kind}', Quantity=100, Roll={roll})\n")
    };
    scratch.edit_workbook(&month(1), &(buy("Food", 1) + &buy("Materials", 20)));
    let told = scratch.ok(&["turn"]).out;
    let results: Vec<&str> =
        told.lines().filter(|it| it.contains("  100 ")).filter_map(|it| it.split(' ').next_back()).collect();
    assert_eq!((results, told.matches("Wrote").count()), (vec!["Bought", "Failed"], 1), "{told}");
}

#[test]
fn the_referees_orders_sheet_prices_each_order_from_its_own_realms_stocks() {
    let scratch = Scratch::westmark();
    let orders = "for row in book['Orders'].iter_rows(min_row=2, max_col=9):
    for it in row: it.value = None
add('Orders', Realm='Avalon', Order='Survey', Hex='0201')
add('Orders', Realm='Brill', Order='Invest', Amount=2)
add('Orders', Realm='Avalon', Order='Build', Hex='0402', Detail='Mill')
lists = [rule.formula1 for rule in book['Orders'].data_validations.dataValidation if 'F4' in rule.sqref]
book.create_sheet('Found').append(['=COUNTIF(' + lists[0].replace('$B2', 'Orders!$B4') + ',\"Mill\")'])";
    scratch.edit_workbook(&month(1), orders);
    scratch.libreoffice(&[&month(1)], "xlsx", "saved");
    let saved = format!("saved/{}", month(1));
    let orders = Table::read(&scratch, &saved, "Orders");
    // Each realm begins with 2,000 gold, 300 Subsistence and 200 Resource.
    assert_eq!(
        orders.lines(&["Cost", "Gold left", "Subsistence left", "Resource left"]),
        ["500 gold|1500|300|200", "70 Subsistence|2000|230|200", "300 gold, 200 Resource|1200|300|0"]
    );
    assert!(orders.rows[1]["What this order needs"].starts_with("Amount: lots"));
    assert_eq!(scratch.sheet(&saved, "Found"), [["1"]]);
    assert!(!scratch.codes(&["turn", &saved, "--out", "out"]).1.contains(&"not-carried".into()));
}

#[test]
fn with_mail_typing_a_players_orders_asks_for_no_report_to_go_again() {
    let scratch = begun();
    scratch.ok(&["send", "--mark-sent"]);
    scratch.edit_workbook(&month(1), "add('Orders', Realm='Avalon', Order='Invest', Amount=3)");
    let status = scratch.json(&["status"]).1;
    assert!(status["unsent"] == serde_json::json!([]) && status["players"][0]["heard"] == true, "{status:#}");
    assert!(!scratch.ok(&["players", "--force"]).out.contains("send them again"));
}

#[test]
fn the_status_shows_what_each_player_has_written() {
    let scratch = begun();
    scratch.write("inbox/ada.txt", "Invest 3\nBuild a moon\n");
    let status = scratch.run(&["status"]).out;
    assert!(status.contains("Ada has written:\n- Invest 3\n") && status.contains("Build a moon"), "{status}");
}

#[test]
fn a_report_prints_on_two_pages_even_when_it_is_crowded() {
    let scratch = Scratch::at_a_table(&[]);
    scratch.ok(&["players"]);
    let letters = "for number in range(6):
    add('Letters', From='The Abbot', To='Ada', Text=f'Letter {number}. ' + 'The bees have come through the winter. ' * 25)";
    scratch.edit_workbook(&month(1), letters);
    scratch.ok(&["turn"]);
    assert!(scratch.report(2, "ada.txt").len() > 7_000);
    let files = [players_file(1, "ada.html"), players_file(2, "ada.html"), players_file(2, "bo.html")];
    scratch
        .browse(&format!("for file in {files:?}:\n    visit(file)\n    assert printed_pages() <= 2, file"));
}

#[test]
fn the_story_tells_both_of_two_deeds_that_mirror_each_other() {
    let scratch = begun();
    scratch.write("inbox/ada.txt", "Send 7 gold to Bo");
    scratch.write("inbox/bo.txt", "Send 7 gold to Ada");
    scratch.edit_workbook(&month(1), "add('Knowledge', Realm='Brill', Hex='0402', Status='Explored')\nadd('Knowledge', Realm='Avalon', Hex='1210', Status='Explored')");
    let story = scratch.json(&["turn"]).1["months"][0]["story"].to_string();
    assert!(
        story.contains("Avalon sends 7 gold to Brill") && story.contains("Brill sends 7 gold to Avalon"),
        "{story}"
    );
}
