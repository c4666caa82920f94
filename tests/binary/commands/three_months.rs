//! Three players, three months, and forms that go through real LibreOffice.

use super::forms::reply;
use super::{saltmarch, says, the, with_code};
use crate::support::{Scratch, Table};

/// Types below the standing orders of the real form, and leaves it in `typed/`.
fn fill(scratch: &Scratch, month: &str, player: &str, sheet: &str, rows: &[&str]) -> String {
    let (form, typed) =
        (format!("saltmarch-{month}/saltmarch-{month}-{player}.xlsx"), format!("typed/{player}.xlsx"));
    scratch.write(&typed, "");
    scratch.python("commands/fill_form.py", &[&[&form, &typed, sheet], rows].concat());
    typed
}

#[test]
fn a_game_by_mail_with_one_player_late_and_one_silent() {
    let scratch = saltmarch();
    scratch.ok(&["turn", "saltmarch"]);
    let posted = |month: &str| {
        Table::read(&scratch, &format!("saltmarch-{month}.xlsx"), "Ledger")
            .lines(&["Realm", "Reason", "Change"])
    };

    // April: all three answer, as xlsx, as ods and inside a reply.
    let ada = fill(
        &scratch,
        "1247-04",
        "ada",
        "Orders",
        &["Avalon|Claim|604|40||504", "Avalon|Send||25||gold to Brackwater|yes"],
    );
    let bo = fill(&scratch, "1247-04", "bo", "Orders", &["Brackwater|Disband|||Town Watch"]);
    let zoe = fill(&scratch, "1247-04", "zoë", "Purchases", &["Petrel||Settlers||Platoon|Poor"]);
    scratch.libreoffice(&[&ada], "xlsx", "april");
    scratch.libreoffice(&[&bo, &zoe], "ods", "saved");
    scratch.write("april/orders.ods", scratch.bytes("saved/bo.ods"));
    scratch
        .write("april/reply.eml", reply("zoe@example.org", &[("zoë.ods", &scratch.bytes("saved/zoë.ods"))]));
    // LibreOffice has worked out the form's help and cost for the order just typed.
    let claim = Table::read(&scratch, "april/ada.xlsx", "Orders").find("Order", "Claim").clone();
    assert!(claim["What this order needs"].contains("families (at least 30)"), "{claim:?}");
    assert_eq!(claim["Cost"], "3,353 gold");

    let (status, document) = scratch.json(&["turn", "saltmarch-1247-04.xlsx", "--orders", "april"]);
    assert_eq!((status, &document["problems"]), (0, &serde_json::json!([])));
    let may = "saltmarch-1247-05.xlsx";
    assert_eq!(Table::read(&scratch, may, "Hexes").find("Hex", "0604")["Realm"], "Avalon");
    assert!(!Table::read(&scratch, may, "Units").lines(&["Unit"]).contains(&"Town Watch".into()));
    // Wealth 11, population +1, Platoon +1, Poor +1.
    assert!(
        Table::read(&scratch, may, "Manifest")
            .lines(&["Voyage", "Amount", "Target"])
            .contains(&"Petrel|30|14".into())
    );

    // May: Bo is late, and is collected after the others. Zoë says nothing.
    let ada = fill(&scratch, "1247-05", "ada", "Orders", &["Avalon|Build|604|||Watchtower"]);
    let bo = fill(&scratch, "1247-05", "bo", "Orders", &["Brackwater|Survey|807"]);
    scratch.libreoffice(&[&ada, &bo], "xlsx", "saved");
    scratch.write("may/ada.xlsx", scratch.bytes("saved/ada.xlsx"));
    let (_, document) = scratch.json(&["collect", may, "--orders", "may"]);
    assert_eq!(with_code(&document, "no-return").len(), 2);
    scratch.write("may/bo.xlsx", scratch.bytes("saved/bo.xlsx"));
    scratch.ok(&["collect", "saltmarch-1247-05-orders.xlsx", "--orders", "may"]);
    let (status, document) = scratch.json(&["turn", "saltmarch-1247-05-orders-2.xlsx", "--orders", "may"]);
    assert!(status == 0 && says(&the(&document, "no-return")["message"], "Zoë"));
    for posting in
        ["Avalon|Build order|-100", "Brackwater|Survey order|-500", "Avalon|Sent to Brackwater|-25"]
    {
        assert!(posted("1247-06").contains(&posting.into()), "{posting}");
    }

    // June: Bo sends May's form again, too late. Without it everyone's standing orders hold.
    scratch.write("june/bo.xlsx", scratch.bytes("saved/bo.xlsx"));
    let (status, document) = scratch.json(&["turn", "saltmarch-1247-06.xlsx", "--orders", "june"]);
    assert!(status == 1 && says(&the(&document, "stale-return")["message"], "Bo"));
    std::fs::remove_file(scratch.path("june/bo.xlsx")).unwrap();
    let (status, document) = scratch.json(&["turn", "saltmarch-1247-06.xlsx", "--orders", "june"]);
    assert_eq!((status, with_code(&document, "no-return").len()), (0, 3));
    assert!(posted("1247-07").contains(&"Brackwater|Sent by Avalon|25".into()));
    assert!(!posted("1247-07").contains(&"Brackwater|Survey order|-500".into()));
}
