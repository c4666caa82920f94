//! The drafts, read by a mail library that shares no code with ours.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{saltmarch, says, sent};
use crate::support::{Scratch, Table, column, without_code};

fn parsed(scratch: &Scratch, draft: &str) -> Value {
    serde_json::from_str(&scratch.python("commands/read_mail.py", &[draft])).unwrap()
}

#[test]
fn a_draft_is_addressed_carries_the_workbook_and_survives_any_name() {
    let names = [
        ("Saltmarch", "Ada", "Saltmarch"),
        (
            "Salt\r\nBcc: spy@example.org\n\nmarch",
            "Zoë \"Ærø\" O'Neil, 東京",
            "Salt Bcc: spy@example.org march",
        ),
        ("=?utf-8?Q?Salt=0D=0A?= Ñandú", "Ada <spy@example.org>", "=?utf-8?Q?Salt=0D=0A?= Ñandú"),
    ];
    for (campaign, player, shown) in names {
        let scratch = saltmarch();
        Table::edit(&scratch, "saltmarch", "Campaign", |settings| {
            settings.set(("Setting", "Name"), "Value", campaign)
        });
        Table::edit(&scratch, "saltmarch", "Realms", |realms| {
            realms.set(("Realm", "Avalon"), "Player", player)
        });
        let (_, document) = scratch.json(&["players", "saltmarch"]);
        let packet =
            document["players"].as_array().unwrap().iter().find(|packet| packet["player"] == player).unwrap();
        let [workbook, draft] = ["workbook", "draft"].map(|file| packet[file].as_str().unwrap());

        let mail = parsed(&scratch, draft);
        let headers = ["Content-Type", "From", "MIME-Version", "Message-ID", "Subject", "To", "X-Unsent"];
        assert_eq!(
            (&mail["headers"], &mail["defects"], &mail["unsent"]),
            (&json!(headers), &json!([]), &json!("1"))
        );
        assert_eq!(mail["to"], json!([[player, "ada@example.org"]]));
        assert_eq!(
            without_code(mail["subject"].as_str().unwrap()),
            format!("{shown}, March 1247: your report")
        );
        assert!(
            says(&mail["text"], &format!("{player}'s report"))
                && says(&mail["text"], "Avalon has 6,174 gold")
        );
        let digest: String =
            Sha256::digest(scratch.bytes(workbook)).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(mail["attachments"], json!([[workbook.rsplit(['/', '\\']).next(), digest]]));
    }
}

#[test]
fn an_attachment_has_the_name_that_outlook_reads_too() {
    let scratch = sent();
    for (player, name) in
        [("ada", "saltmarch-1247-03-ada.xlsx"), ("zoë", "=?utf-8?Q?saltmarch-1247-03-zo=C3=AB.xlsx?=")]
    {
        let draft = scratch.text(&format!("saltmarch-1247-03/saltmarch-1247-03-{player}.eml"));
        let draft = draft.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(draft.contains(&format!(".sheet; name=\"{name}\" ")), "{}", &draft[..3_000]);
    }
}

#[test]
fn the_longest_names_leave_room_within_the_path_that_excel_opens() {
    let scratch = Scratch::new();
    let (campaign, players) = ("Marches ".repeat(25), ["One", "Two"].map(|last| "Émile ".repeat(12) + last));
    let names = ["--player", &players[0], "--player", &players[1], "--player", "Ada"];
    scratch.ok(&[&["new", campaign.trim(), "--start", "1247-03"][..], &names].concat());
    let packets = &scratch.json(&["players"]).1["players"];
    let workbooks = column(packets, "workbook");
    assert!(workbooks.iter().all(|path| path.chars().count() <= 163), "{workbooks:#?}");
    assert!(workbooks[0].ends_with("marches-marches-1247-03-ada.xlsx") && workbooks[1] != workbooks[2]);

    let draft = parsed(&scratch, &column(packets, "draft")[1]);
    assert!(workbooks[1].ends_with(draft["attachments"][0][0].as_str().unwrap()));
    assert!(workbooks[1].ends_with(draft["names"][0].as_str().unwrap()));
}
