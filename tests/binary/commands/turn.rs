use super::{saltmarch, the};
use crate::support::Table;

#[test]
fn months_writes_each_month_just_as_one_turn_after_another_would() {
    let (together, apart) = (saltmarch(), saltmarch());
    together.ok(&["turn", "saltmarch", "--months", "3"]);
    for campaign in ["saltmarch", "saltmarch-1247-04.xlsx", "saltmarch-1247-05.xlsx"] {
        apart.ok(&["turn", campaign]);
    }
    assert_eq!(together.list("").len(), 2 + 3 * 2);
    for file in ["saltmarch-1247-06.xlsx", "saltmarch-1247-06/saltmarch-1247-06-zoë.eml"] {
        assert!(together.bytes(file) == apart.bytes(file), "{file}");
    }
}

#[test]
fn a_dry_run_tells_the_real_result_and_writes_nothing() {
    let scratch = saltmarch();
    let (status, dry) = scratch.json(&["turn", "saltmarch", "--dry-run", "--out", "next"]);
    assert_eq!(
        (status, &dry["written"], scratch.list("")),
        (0, &serde_json::json!([]), vec!["saltmarch".into()])
    );

    let (_, real) = scratch.json(&["turn", "saltmarch", "--out", "next"]);
    assert_eq!(dry["months"], real["months"]);
    // The campaign workbook comes last.
    let campaign = real["written"][12].as_str().unwrap();
    assert_eq!(scratch.path(campaign), scratch.path("next").join("saltmarch-1247-04.xlsx"));
    let gold = Table::read(&scratch, campaign, "Realms").find("Realm", "Avalon")["Gold"].clone();
    assert_eq!(real["months"][0]["realms"][0]["gold"].to_string(), gold);
}

#[test]
fn an_order_that_the_game_forbids_is_foreseen_then_refused_and_the_month_goes_on() {
    let scratch = saltmarch();
    scratch.write("saltmarch/Orders.csv", "Realm,Order,Hex\nAvalon,Boon,0405\nAvalon,Survey,0604\n");
    for command in ["check", "turn"] {
        let (status, document) = scratch.json(&[command, "saltmarch"]);
        assert_eq!((status, &the(&document, "order-refused")["cell"]), (0, &"B2".into()));
    }
    let mut log = Table::read(&scratch, "saltmarch-1247-04.xlsx", "Log");
    assert!(log.find("Source", "Orders!B2")["What happened"].contains("refused"));
    assert!(log.find("Source", "Orders!B3")["What happened"].contains("500 gold"));
}

#[test]
fn check_gives_each_purchases_odds_and_each_realms_month_and_writes_nothing() {
    let scratch = saltmarch();
    let run = scratch.ok(&["check", "saltmarch"]);
    assert!(
        run.errors.starts_with("warning: ") && !run.out.contains("warning: ") && !run.out.contains('\x1b')
    );
    let (_, document) = scratch.json(&["check", "saltmarch"]);
    // Wealth 11, population +1, Platoon +1, Good -1, Rare -2; twenty riders at 70 slots each.
    let lances = &document["purchases"][4];
    assert_eq!([&lances["target"], &lances["chance"], &lances["slots"]], [10, 50, 1400]);
    // 780 families pay 2 and eat 1.
    assert_eq!([&document["realms"][1]["tax"], &document["realms"][1]["food_needed"]], [1560, 780]);
    assert_eq!(scratch.list(""), ["saltmarch"]);
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_can_not_be_printed_are_a_failure() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let scratch = saltmarch();
    let output =
        scratch.command(&["turn", "saltmarch", "--dry-run", "--json"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the results can't be printed"));
}
