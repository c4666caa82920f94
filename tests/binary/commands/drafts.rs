//! The drafts, read by a mail library that shares no code with ours.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{saltmarch, says};
use crate::support::{Scratch, Table};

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
        let headers =
            ["Content-Type", "Date", "From", "MIME-Version", "Message-ID", "Subject", "To", "X-Unsent"];
        assert_eq!(
            (&mail["headers"], &mail["defects"], &mail["unsent"]),
            (&json!(headers), &json!([]), &json!("1"))
        );
        assert_eq!(mail["to"], json!([[player, "ada@example.org"]]));
        assert_eq!(mail["subject"], format!("{shown}, March 1247: your report"));
        assert!(
            says(&mail["text"], &format!("Dear {player},")) && says(&mail["text"], "- Avalon has 6,174 gold")
        );
        let digest: String =
            Sha256::digest(scratch.bytes(workbook)).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(mail["attachments"], json!([[workbook.rsplit(['/', '\\']).next(), digest]]));
    }
}
