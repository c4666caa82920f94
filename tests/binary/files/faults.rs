//! Bad input: every fault in one run, each cause once, and nothing written.

use super::*;

fn listed(problems: &[Problem]) -> Vec<(&str, &str)> {
    problems.iter().map(|problem| (problem.place.as_str(), problem.code.as_str())).collect()
}

#[test]
fn every_fault_is_listed_in_sheet_order_and_nothing_is_written() {
    let scratch = example();
    scratch.write(
        "campaign/Orders.csv",
        "Realm,Order,Hex,Amount\nAvalon,Survay,0604,\nAvallon,Assign,9999,lots\n",
    );
    let expected = [
        ("Orders!B2".into(), "unknown-word", "\"Survey\""),
        ("Orders!A3".into(), "unknown-name", "\"Avalon\""),
        ("Orders!C3".into(), "unknown-hex", "9999"),
        ("Orders!D3".into(), "not-a-number", "\"lots\""),
        (set(&scratch, "Events", "whale", "If good", "gian 5 gold"), "not-a-consequence", "\"gain 5 gold\""),
        (set(&scratch, "Campaign", "Month", "Value", "Marhc"), "unknown-word", "\"March\""),
        (set(&scratch, "Hexes", "0101", "Terrain", "Forrest"), "unknown-name", "\"Forest\""),
        (set(&scratch, "Units", "Camlet Guard", "Men", ""), "blank-cell", "Men"),
    ];
    let (status, errors) = problems(&scratch, &["turn", "campaign", "--out", "new"], "error");
    assert_eq!(status, 1);
    assert_eq!(listed(&errors), expected.each_ref().map(|(place, code, _)| (place.as_str(), *code)));
    for (error, (_, _, words)) in errors.iter().zip(&expected) {
        assert!(error.words.contains(words), "{}", error.words);
    }

    save_workbook(&scratch, "march.xlsx", |_| ());
    let before = scratch.bytes("march.xlsx");
    let run = scratch.run(&["turn", "march.xlsx", "--force"]);
    assert_eq!((run.status, run.out.as_str()), (Some(1), ""));
    let message =
        "error: march.xlsx, Orders!B2: \"Survay\" is not an order\n  help: did you mean \"Survey\"?\n";
    assert!(run.errors.contains(message), "{}", run.errors);
    assert_eq!(scratch.list(""), ["campaign", "march.xlsx"]);
    assert!(scratch.bytes("march.xlsx") == before);
}

#[test]
fn a_row_that_depends_on_a_fault_earns_no_message() {
    for (sheet, key, column, text) in [
        ("Realms", "Avalon", "Realm", ""),
        ("Realms", "Avalon", "Gold", "plenty"),
        ("Hexes", "0404", "Hex", "04O4"),
        ("Hexes", "0404", "Realm", "Avalonn"),
        ("Hexes", "0504", "Families", "many"),
        ("Voyages", "Kittiwake", "Voyage", "#REF!"),
        ("Voyages", "Kittiwake", "Corporation", "Ganet Company"),
        ("Features", "Black Stockade", "Hex", "1199"),
        ("Purchases", "Kittiwake", "Voyage", "Kitiwake"),
        ("Campaign", "Hex digits", "Value", "5"),
    ] {
        let scratch = example();
        let cell = set(&scratch, sheet, key, column, text);
        assert_eq!(only_error(&scratch, &["check", "campaign"]).place, cell);
    }
}

#[test]
fn a_name_that_many_rows_miss_is_reported_once() {
    for (sheet, key, column) in [("Realms", "Avalon", "Realm"), ("Voyages", "Kittiwake", "Voyage")] {
        let scratch = example();
        set(&scratch, sheet, key, column, &format!("{key} II"));
        let words = only_error(&scratch, &["check", "campaign"]).words;
        assert!(words.contains(" other cells") && words.contains(&format!("\"{key} II\"")), "{words}");
    }
}

#[test]
fn a_sheet_that_is_gone_is_reported_once() {
    for (file, renamed) in [("Hexes", "Hexs"), ("Realms", "Realm"), ("Campaign", "Campain")] {
        let scratch = example();
        let [file, renamed] = [file, renamed].map(|name| scratch.path(&format!("campaign/{name}.csv")));
        std::fs::rename(file, &renamed).unwrap();
        assert_eq!(only_error(&scratch, &["check", "campaign"]).code, "misspelt-sheet");
        std::fs::remove_file(renamed).unwrap();
        only_error(&scratch, &["check", "campaign"]);
    }
}

#[test]
fn a_lenient_run_refuses_and_logs_only_orders_and_purchases() {
    let scratch = example();
    scratch
        .write("campaign/Orders.csv", "Realm,Order,Hex,Repeat\nAvalon,Survay,0604,yes\nAvalon,Invest,,yes\n");
    let purchase = set(&scratch, "Purchases", "Kittiwake", "Quantity", "heaps");
    let (status, mut warnings) = problems(&scratch, &["turn", "campaign", "--lenient"], "warning");
    warnings.retain(|warning| warning.code.starts_with("unknown"));
    assert_eq!(
        (status, listed(&warnings)),
        (0, vec![("Orders!B2", "unknown-word"), (&*purchase, "unknown-name")])
    );
    let log = scratch.sheet(APRIL, "Log").concat();
    assert!(["Survay", "heaps"].iter().all(|typed| log.iter().any(|cell| cell.contains(typed))));
    let orders = scratch.sheet(APRIL, "Orders");
    assert!(orders.len() == 2 && orders[1][..2] == ["Avalon", "Invest"], "{orders:?}");

    let cell = set(&scratch, "Realms", "Avalon", "Gold", "plenty");
    assert_eq!(only_error(&scratch, &["turn", "campaign", "--lenient", "--force"]).place, cell);
}

#[test]
fn a_newer_format_is_refused_alone_and_a_blank_one_is_1() {
    let scratch = example();
    set(&scratch, "Campaign", "Format", "Value", "");
    set(&scratch, "Campaign", "Defaults", "Meaning", "My own");
    assert_eq!(scratch.json(&["convert", "campaign", "copy"]).1["upgraded"]["from"], 1);
    let cell = set(&scratch, "Campaign", "Format", "Value", "4");
    set(&scratch, "Hexes", "0101", "Terrain", "Something new");
    let error = only_error(&scratch, &["check", "campaign"]);
    assert_eq!((error.code.as_str(), error.place), ("newer-format", cell));
}

#[test]
fn half_a_date_on_knowledge_is_named() {
    let scratch = example();
    let cell = set(&scratch, "Knowledge", "Brackwater", "Month seen", "");
    let error = only_error(&scratch, &["check", "campaign"]);
    assert_eq!((error.code.as_str(), error.place), ("blank-cell", cell));
}

#[test]
fn a_corporation_cannot_give_a_realms_order() {
    let scratch = example();
    scratch.write("campaign/Orders.csv", "Realm,Order\nGannet Company,Invest\n");
    let error = only_error(&scratch, &["check", "campaign"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("unknown-name", "Orders!A2"));
}

#[test]
fn a_remembered_owner_that_is_no_realm_is_warned_of_once() {
    let scratch = example();
    scratch.write(
        "campaign/Knowledge.csv",
        "Realm,Hex,Status,Owner\nAvalon,0705,Explored,Brakwater\nAvalon,0706,Explored,Brakwater\n",
    );
    let (status, mut warnings) = problems(&scratch, &["check", "campaign"], "warning");
    warnings.retain(|warning| warning.code == "unknown-name");
    assert_eq!((status, listed(&warnings)), (0, vec![("Knowledge!D2", "unknown-name")]));
    assert!(warnings[0].words.contains("\"Brackwater\""));
}
