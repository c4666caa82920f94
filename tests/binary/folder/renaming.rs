//! `rename`, for each kind of thing that has a name.

use super::{begun, held, lines};
use crate::support::{Scratch, month};

const RENAMES: [[&str; 2]; 9] = [
    ["Avalon", "Lyonesse"],
    ["Fellowship of the Sail", "Sailors & Sons"],
    ["Ada", "Adele"],
    ["Fenstead Riders", "Grey Horse"],
    ["Fair Return", "Skua"],
    ["Plough", "Ard"],
    ["Watchtower", "Lookout"],
    ["Archers", "Bowmen"],
    ["Winter", "Frost"],
];

/// Orders of Ada's that name every one of those things but the season.
const ORDERS: [&str; 4] = [
    "Avalon|Build|0303|||Watchtower",
    "Avalon|Recruit|0402|5|Wardens|Archers",
    "Avalon|Explore|0201||Fenstead Riders",
    "Avalon|Equip|0402|||Plough",
];

/// Westmark in February, with each name in use and the forms out. Ada and Bo have answered.
fn under_way() -> Scratch {
    let scratch = begun();
    let typed = "add('Stores', Realm='Avalon', Item='Plough', Amount=30)
add('Purchases', Voyage='Fair Return', Type='Equipment', Item='Plough', Quantity=2, Repeat='yes')
add('Orders', Realm='Brill', Order='Ruling', Detail='gain 5 gold; gain 1 Plough', Repeat='yes')
add('Knowledge', Realm='Brill', Hex='0402', Status='Explored')
add('Orders', Realm='Corvane', Order='Send', Amount=5, Detail='gold to Ada', Repeat='yes')";
    scratch.edit_workbook(&month(1), typed);
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["send", "--mark-sent"]);
    scratch
}

fn answer(scratch: &Scratch) {
    scratch.write("inbox/form.xlsx", scratch.filled(2, "ada", &ORDERS));
    scratch.write("inbox/bo.txt", "Send 3 gold to Avalon\n\nTell Ada: good morning");
}

/// Lists what the players' orders came to, in which no die has a part.
fn results(scratch: &Scratch) -> Vec<String> {
    let ledger = lines(scratch, &month(3), "Ledger", &["Realm", "Stock", "Reason", "Change"]);
    let mut results: Vec<String> =
        ledger.into_iter().filter(|row| row.contains(" order|") || row.contains("|Sent ")).collect();
    results.extend(lines(scratch, &month(3), "Stores", &["Realm", "Item", "Amount"]));
    results.extend(lines(scratch, &month(3), "Buildings", &["Hex", "Type"]));
    results.extend(lines(scratch, &month(3), "Units", &["Realm", "Unit", "Type"]));
    results.extend(lines(scratch, &month(3), "Purchases", &["Voyage", "Item"]));
    results.extend(lines(scratch, &month(3), "Letters", &["Text", "Status"]));
    results.extend(lines(scratch, &month(3), "Log", &["Kind"]).into_iter().filter(|kind| kind == "Refusal"));
    results.sort();
    results
}

#[test]
fn after_each_kind_nothing_dangles_and_forms_that_are_out_count_and_redo_follows() {
    let start = under_way();
    let copy = || {
        let scratch = Scratch::new();
        start.files(".").into_iter().for_each(|(name, bytes)| scratch.write(&name, bytes));
        answer(&scratch);
        scratch
    };
    let unrenamed = copy();
    unrenamed.ok(&["turn"]);
    let before = results(&unrenamed);
    for wanted in [
        "Avalon|Gold|Sent by Brill|3",
        "Avalon|Wardens|Archers",
        "0303|Watchtower",
        "Avalon|Gold|Sent by Corvane|5",
        "Fair Return|Plough",
    ] {
        assert!(
            before.contains(&wanted.into()) && !before.contains(&"Refusal".into()),
            "{wanted}: {before:#?}"
        );
    }
    for renames in RENAMES.chunks(1).chain([&RENAMES[..]]) {
        let scratch = copy();
        let mut expected = before.clone();
        for [old, new] in renames {
            scratch.ok(&["rename", ".", old, new]);
            expected.iter_mut().for_each(|row| *row = row.replace(old, new));
        }
        expected.sort();
        scratch.ok(&["turn"]);
        assert_eq!(results(&scratch), expected, "{renames:?}");

        scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value = 9000");
        scratch.ok(&["redo", "--from", "1247-01"]);
        assert_eq!(results(&scratch), expected, "redo after {renames:?}");
        let (status, codes) = scratch.codes(&["check"]);
        assert!(
            status == 0 && codes.iter().all(|code| !code.starts_with("unknown")),
            "{renames:?}: {codes:?}"
        );
        for sheet in [
            "Realms",
            "Corporations",
            "Voyages",
            "Orders",
            "Units",
            "Knowledge",
            "History",
            "Calendar",
            "Equipment",
        ] {
            let cells = scratch.sheet(&month(3), sheet).concat();
            assert!(
                renames.iter().all(|[old, _]| cells.iter().all(|cell| !cell.contains(old))),
                "{renames:?} on {sheet}"
            );
        }
    }
}

#[test]
fn a_name_that_is_taken_or_not_there_is_refused_with_nothing_changed() {
    let scratch = begun();
    for [old, new] in [
        ["Avalon", "brill"],
        ["Ada", "Bo"],
        ["Avalon", "Long Odds"],
        ["Plough", "gold"],
        ["Infantry", "Foot"],
    ] {
        assert_eq!(held(&scratch, &["rename", old, new]), ["cannot-rename"], "{old} to {new}");
    }
    assert_eq!(held(&scratch, &["rename", "Avalom", "Lyonesse"]), ["unknown-name"]);
}

#[test]
fn a_name_of_two_things_is_refused_with_the_way_to_choose() {
    let scratch = Scratch::westmark();
    scratch.edit_workbook(&month(1), "cell('Units', 'Fenstead Riders', 'Unit').value = 'Long Odds'");
    let errors = scratch.run(&["rename", "Long Odds", "Skua"]).errors;
    assert!(errors.contains("--realm \"Avalon\" or --kind voyage"), "{errors}");
    scratch.ok(&["rename", "Long Odds", "Skua", "--kind", "voyage"]);
    assert!(lines(&scratch, &month(1), "Voyages", &["Voyage"]).contains(&"Skua".into()));
    assert!(lines(&scratch, &month(1), "Units", &["Unit"]).contains(&"Long Odds".into()));
}

#[test]
fn lines_that_were_written_before_a_rename_count_even_in_the_first_month() {
    for (has_reports, month_now) in [(false, 1), (true, 1), (true, 2)] {
        let scratch = if has_reports { begun() } else { Scratch::westmark() };
        if month_now == 2 {
            scratch.ok(&["turn", "--anyway"]);
        }
        scratch.write("inbox/ada.txt", "Send 7 gold to Bo\nInvest 2");
        for [old, new] in [["Ada", "Abby"], ["Abby", "Abe"], ["Bo", "Bob"]] {
            scratch.ok(&["rename", old, new]);
        }
        scratch.write("inbox/abe.txt", "Invest 3");
        scratch.write("inbox/cy.txt", "No orders");
        scratch.ok(&["turn"]);
        let ledger = lines(&scratch, &month(month_now + 1), "Ledger", &["Realm", "Reason", "Change"]);
        for row in ["Brill|Sent by Avalon|7", "Avalon|Invest order|-105"] {
            assert!(ledger.contains(&row.into()), "{row} in month {month_now}: {ledger:?}");
        }
    }
}
