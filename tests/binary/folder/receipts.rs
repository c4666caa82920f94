//! What `reply` drafts.

use serde_json::Value;

use super::begun;
use crate::commands::wrappings::{attached, zip};
use crate::support::{Scratch, Table, column, mail, month, without_code};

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
    // The form has a title of 4 lines and a gap, its header, and 3 standing orders.
    let text = receipt["text"].as_str().unwrap();
    for part in [
        &format!("\nBoon at Fenstead ({capital})\n"),
        "- Orders!D11: \"many\"",
        "99,999",
        "name right:\n- Orders!F13: \"Brill\"\n",
        "- Orders!F14: \"Avalom\"",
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
    assert_eq!(column(&scratch.json(&["reply"]).1["drafts"], "player"), ["Ada"]);
    let receipt = read(&scratch, RECEIPT);
    assert_eq!(
        without_code(receipt["subject"].as_str().unwrap()),
        "Westmark, January 1247: your orders could not be read"
    );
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
    let mut lines =
        ["Brill", "Bril", "Mist", "Bo", "Cy"].map(|realm| format!("Send 7 gold to {realm}")).to_vec();
    for hex in [&near, &theirs, "2116", "Xyzzy", "Xyzy"] {
        lines.extend([format!("Spy on {hex}"), format!("Attack the Lair at {hex}")]);
    }
    lines.extend([&near, "Xyzzy"].map(|hex| format!("March {unit} to {hex}")));
    lines.extend(
        ["Plot: wait", "Cancel the ruling", "Cancel the gold to Brill", "Tell Mist: hail"].map(String::from),
    );
    scratch.write("inbox/ada.txt", lines.join("\n"));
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

/// The subject and the text of each new receipt, which is then taken to have gone.
fn answered(scratch: &Scratch) -> Vec<(String, String)> {
    let drafts = column(&scratch.json(&["reply"]).1["drafts"], "draft");
    scratch.ok(&["send", "--mark-sent"]);
    let words = |receipt: Value| {
        let [subject, text] = ["subject", "text"].map(|part| receipt[part].as_str().unwrap().to_owned());
        (
            without_code(&subject).replace("Westmark, January 1247", receipt["to"][0][1].as_str().unwrap()),
            text,
        )
    };
    drafts.iter().map(|draft| words(read(scratch, draft))).collect()
}

#[test]
fn a_mail_with_no_form_is_answered_once_and_only_if_a_player_wrote_it() {
    let scratch = begun();
    let from_bo = |name: &str, header| scratch.write(name, mail("bo@example.org", "Orders", &[header], None));
    from_bo("inbox/away.eml", ("Auto-Submitted", "auto-replied"));
    from_bo("inbox/list.eml", ("List-Id", "<choir.example.org>"));
    from_bo("inbox/bulk.eml", ("Precedence", "bulk"));
    scratch.write("inbox/stranger.eml", mail("stranger@example.org", "Westmark", &[], None));
    scratch.write("inbox/bo.numbers", zip(&[("Index/Document.iwa", b"")]));
    assert_eq!(answered(&scratch), []);

    from_bo("inbox/oops.eml", ("X-Any", "1"));
    let [(subject, text)] = &answered(&scratch)[..] else { panic!("not one receipt") };
    assert!(subject == "bo@example.org: your mail had no orders" && text.contains("no orders of yours"));
    from_bo("inbox/what.eml", ("X-Any", "2"));
    assert_eq!(answered(&scratch), []);
    let bo = &scratch.json(&["status"]).1["players"][1];
    assert!(bo["heard"] == false && bo["slipped"] == false);
}

#[test]
fn a_receipt_says_what_could_not_be_opened_and_whether_an_earlier_form_stands() {
    let (scratch, numbers) = (begun(), zip(&[("Index/Document.iwa", b"")]));
    let send = |number: u32, name: &str, bytes: &[u8]| {
        let file = format!("inbox/mail-{number:04}-ada.eml");
        scratch.write(&file, attached("ada@example.org", "application/octet-stream", name, bytes));
        let [(subject, text)] = &answered(&scratch)[..] else { panic!("not one receipt for {file}") };
        (subject.replace("ada@example.org: ", ""), text.clone())
    };
    let investing = |lots: u32| scratch.filled(1, "ada", &[&format!("Avalon|Invest||{lots}")]);
    for (number, name, bytes, topic, words) in [
        (1, "mine.numbers", numbers.clone(), "your orders could not be read", "Export To"),
        (2, "mine.xlsx", investing(7), "your orders are in", "\nInvest 7\n"),
        (3, "mine.xlsx", scratch.filled(1, "ada", &[]), "your earlier orders stand", "the wrong copy"),
        (4, "mine.7z", b"7z\xBC\xAF\x27\x1C".into(), "your earlier orders stand", "not packed"),
        (5, "mine.xlsx", investing(8), "your orders are in", "\nInvest 8\n"),
    ] {
        let (subject, text) = send(number, name, &bytes);
        assert!(subject == topic && text.contains(words) && !text.contains("mine."), "{subject}\n{text}");
    }
}

#[test]
fn an_order_on_the_report_holds_the_month_until_its_own_receipt_is_answered() {
    for (answer, gifts) in [("Send 10 gold to Bo", &["10"][..]), ("ok", &[])] {
        let scratch = begun();
        ["bo", "cy"].iter().for_each(|player| scratch.write(&format!("inbox/{player}.txt"), "No orders"));
        let send_form = |stray: &str| {
            scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||7"]));
            scratch.edit_workbook("inbox/ada.xlsx", &format!("book['Report']['H4'] = '{stray}'"));
        };
        let is_held = || scratch.json(&["status"]).1["held"] != serde_json::json!([]);
        send_form("Send 10 gold to Bo");
        assert_eq!(answered(&scratch)[0].0, "ada@example.org: your orders need mending");
        assert!(is_held());

        scratch.write("inbox/ada.txt", answer);
        assert!(!is_held());
        // The answer says nothing of words that Ada has not been told of.
        send_form("Send 99 gold to Cy");
        assert!(is_held());

        send_form("Send 10 gold to Bo");
        assert!(answered(&scratch).iter().all(|(_, text)| !text.contains("send it again as one")));
        assert!(scratch.ok(&["turn"]).errors.contains("Ada has written since, so do nothing"));
        assert_eq!(super::gifts(&scratch, &month(2)), gifts);
    }
}

#[test]
fn a_receipt_tells_of_an_untouched_form_and_of_rows_on_a_copy() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &[]));
    let edit = "copy = book.copy_worksheet(book['Orders']); copy['A20'], copy['B20'] = 'Avalon', 'Adventure'";
    scratch.edit_workbook("inbox/ada.xlsx", edit);
    let (_, text) = &answered(&scratch)[0];
    assert!(text.contains("just as it was sent") && text.contains("- Orders Copy!A20: "), "{text}");
}

#[test]
fn a_receipt_foresees_a_march_by_what_the_realm_knows() {
    let scratch = begun();
    let [capital, theirs] = ["Avalon", "Brill"]
        .map(|realm| Table::read(&scratch, &month(1), "Realms").find("Realm", realm)["Capital"].clone());
    let units = Table::read(&scratch, &month(1), "Units");
    let own: Vec<&String> =
        units.rows.iter().filter(|row| row["Realm"] == "Avalon").map(|row| &row["Unit"]).collect();
    let rows = [
        format!("Avalon|March|{theirs}||{}|Sack", own[0]),
        format!("Avalon|March|{capital}||{}|Conquer", own[1]),
        format!("Avalon|March|{capital}||{}", own[1]),
    ];
    let form = scratch.filled(1, "ada", &rows.each_ref().map(String::as_str));
    scratch.write("inbox/a.eml", mail("ada@example.org", "Orders", &[], Some(&form)));
    scratch.ok(&["reply"]);
    let receipt = read(&scratch, RECEIPT);
    let text = receipt["text"].as_str().unwrap();
    for part in [&format!("short of hex {theirs}"), "will not conquer", "has an order to march"] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    assert!(!text.contains("Brill"), "{text}");
}
