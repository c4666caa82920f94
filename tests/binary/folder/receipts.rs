//! What `reply` drafts.

use serde_json::Value;

use super::begun;
use crate::support::{Scratch, Table, column, mail, month};

const RECEIPT: &str = "westmark-1247-01/replies/ada-receipt.eml";

fn read(scratch: &Scratch, draft: &str) -> Value {
    serde_json::from_str(&scratch.python("commands/read_mail.py", &[draft])).unwrap()
}

#[test]
fn a_receipt_has_the_orders_the_faults_by_cell_the_likely_refusals_and_the_outlook() {
    let scratch = begun();
    let capital = Table::read(&scratch, &month(1), "Realms").find("Realm", "Avalon")["Capital"].clone();
    let rows = [
        &format!("|boon|{}", capital.parse::<u32>().unwrap()),
        "Avalon|Invest||many",
        "Avalon|Research||99999||Magic",
        "Avalon|Send||5||gold to Brill",
        "Avalon|Send||5||gold to Avalom",
    ];
    // It comes from another address of hers, which the receipt must not go to.
    scratch.write(
        "inbox/a.eml",
        mail("ada@work.example", "Orders", &[], Some(&scratch.filled(1, "ada", &rows))),
    );
    assert_eq!(column(&scratch.json(&["reply"]).1["drafts"], "draft"), [RECEIPT]);
    let receipt = read(&scratch, RECEIPT);
    assert_eq!(receipt["to"], serde_json::json!([["Ada", "ada@example.org"]]));
    // The form has a title of 4 lines and a gap, its header, and 4 standing orders.
    let text = receipt["text"].as_str().unwrap();
    for part in [
        &format!("- Avalon: Boon (Hex {capital})"),
        "- Orders!D12: \"many\"",
        "99,999",
        "name right:\n- Orders!F14\n",
        "- Orders!F15: \"Avalom\"",
        "- Avalon should end it with",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }

    scratch.ok(&["send", "--mark-sent"]);
    let (_, reminded) = scratch.json(&["reply", "--remind"]);
    assert_eq!(
        (column(&reminded["drafts"], "kind"), column(&reminded["drafts"], "player")),
        (vec!["reminder".into(); 2], vec!["Bo".into(), "Cy".into()])
    );
    let form = &read(&scratch, "westmark-1247-01/westmark-1247-01-bo.eml")["attachments"];
    assert_eq!(&read(&scratch, "westmark-1247-01/replies/bo-reminder.eml")["attachments"], form);
}

#[test]
fn a_return_that_does_not_count_is_answered_with_no_word_of_the_others() {
    let scratch = begun();
    scratch.write("inbox/a.eml", mail("ada@example.org", "Orders", &[], Some(b"PK torn xl/worksheets")));
    scratch
        .write("inbox/b.eml", mail("stranger@example.org", "Westmark", &[], Some(b"PK torn xl/worksheets")));
    scratch.write("inbox/c.eml", mail("bo@example.org", "A question", &[], None));
    assert_eq!(column(&scratch.json(&["reply"]).1["drafts"], "player"), ["Ada"]);
    let receipt = read(&scratch, RECEIPT);
    assert_eq!(receipt["subject"], "Westmark, January 1247: your orders could not be read");
    assert!(["Bo", "Cy", "inbox"].iter().all(|word| !receipt["text"].as_str().unwrap().contains(word)));
}

/// Her orders ask about everything that she doesn't know, to see whether the answers differ.
#[test]
fn a_receipt_is_byte_for_byte_the_same_whatever_the_secrets_are() {
    let scratch = begun();
    let hexes = Table::read(&scratch, &month(1), "Hexes").rows;
    let realms = Table::read(&scratch, &month(1), "Realms").rows;
    let [home, theirs] = [0, 1].map(|realm| realms[realm]["Capital"].clone());
    let column: u32 = home[..2].parse().unwrap();
    let near = format!("{:02}{}", if column > 10 { column - 3 } else { column + 3 }, &home[2..]);
    assert!(hexes.iter().any(|row| row["Hex"] == near && row["Realm"].is_empty()));
    let ship = Table::read(&scratch, &month(1), "Voyages").find("Colony", "Avalon")["Voyage"].clone();
    let unit = Table::read(&scratch, &month(1), "Units").find("Realm", "Avalon")["Unit"].clone();
    let mut rows: Vec<String> = ["Brill", "Bril", "Mist"]
        .iter()
        .flat_map(|realm| [format!("Avalon|Send||5||resource to {realm}"), format!("{realm}|Invest||1")])
        .collect();
    for hex in [&near, &theirs, "2116", "Xyzzy"] {
        rows.extend([
            format!("Avalon|Survey|{hex}"),
            format!("Avalon|Claim|{hex}|40||{home}"),
            format!("Avalon|Attack|{hex}|10|{unit}|Lair"),
        ]);
    }
    rows.extend(["Avalon|Research||100||Magic", "Avalon|Resolve||||Plot"].map(String::from));
    scratch
        .write("form.xlsx", scratch.filled(1, "ada", &rows.iter().map(String::as_str).collect::<Vec<_>>()));
    scratch.python(
        "commands/fill_form.py",
        &["form.xlsx", "inbox/ada.xlsx", "Purchases", &format!("{ship}||Food||400||||||||7")],
    );
    let purchase = format!("add('Purchases', Voyage='{ship}', Type='Food', Quantity=400)");
    scratch.edit_workbook(&month(1), &purchase);
    scratch.ok(&["reply"]);
    let receipt = scratch.bytes(RECEIPT);

    for secrets in [
        format!("cell('Purchases', '{ship}', 'Roll').value = 7; add('Dice', Roll='Search', Result=1)"),
        "add('Realms', Realm='Mist', Gold=9); add('Hexes', Hex='2116', Terrain='Sea', Name='Xyzzy')".into(),
        format!("cell('Hexes', '{near}', 'Realm').value = 'Mist'; cell('Hexes', '{near}', 'Terrain').value = 'Mountain'"),
        format!("add('Features', Feature='Lair', Hex='{near}', Visibility='Hidden', Attitude='Hostile', Strength=900)"),
        "add('Orders', Realm='Avalon', Order='Ruling', Detail='lose 2000 gold'); add('Orders', Realm='Brill', Order='Send', Amount=900, Detail='gold to Avalon')".into(),
        "add('Events', Event='plot', Realm='Avalon', Title='Plot', Outcome='Wait'); cell('Topics', book['Topics']['A2'].value, 'Cost').value = 1".into(),
        "[setattr(it, 'value', 'Elsewhere') for sheet in book for row in sheet.rows for it in row if it.value == 'Brill']".into(),
        "[add('Realms', Realm=f'Aa {number}') for number in range(25)]".into(),
    ] {
        scratch.edit_workbook(&month(1), &secrets);
        std::fs::remove_file(scratch.path(RECEIPT)).unwrap();
        scratch.ok(&["reply"]);
        assert_eq!(scratch.text(RECEIPT), String::from_utf8_lossy(&receipt), "{secrets}");
    }
}
