//! Tests that a letter reaches its addressees whole and as text, and changes no byte of anyone else's files.

use mail_parser::MessageParser;

use super::reports::{edited, game, packet, played, report, section, turn};
use crate::formats;
use crate::formats::grid::{MOST_CELL_CHARACTERS, Value};
use crate::game::turn::tests::game::Game;
use crate::referee::campaign_file::CampaignFile;

const PLAYERS: [&str; 3] = ["Ada", "Bo", "Cy"];

/// Returns the players whose workbook or draft differs between two campaigns.
fn changed(one: &CampaignFile, other: &CampaignFile) -> Vec<&'static str> {
    let files = |opened, player| {
        let packet = packet(opened, player);
        [packet.workbook.bytes, packet.draft.bytes]
    };
    PLAYERS.into_iter().filter(|player| files(one, player) != files(other, player)).collect()
}

#[test]
fn l1_a_letter_changes_no_byte_of_the_files_of_anyone_whom_it_is_not_to_at_length() {
    let without = played(&game());
    let later = turn(without.clone());
    for (to, readers) in [
        ("Brill", &["Bo"][..]),
        ("Bo", &["Bo"]),
        ("Amber", &["Cy"]),
        ("everyone", &PLAYERS),
        ("referee", &[]),
        ("Nobody", &[]),
    ] {
        // A letter that the referee forges is unknown even to the player whose name is on it.
        let forged = played(&game().add("Letters", &format!("From=Avalon|To={to}|Text=Hail")));
        assert_eq!(changed(&without, &forged), readers, "{to}");
        assert_eq!(changed(&later, &turn(forged)), [""; 0], "{to}");
    }
    for (to, readers) in [("Brill", &["Bo"][..]), ("Cy", &["Cy"]), ("", &[])] {
        let [hail, woe] =
            ["Hail", "Woe"].map(|text| played(&game().order("Message", &format!("Detail={to}|Note={text}"))));
        assert_eq!(changed(&hail, &woe), readers, "{to}");
        // The writer's files change too, because she is told that her letter went.
        assert_eq!(changed(&without, &hail), [&["Ada"], readers].concat(), "{to}");
    }
}

#[test]
fn l2_a_note_reaches_no_other_player_even_if_one_is_called_referee() {
    let game =
        || game().edit("Realms", "Realm=Brill", "Player=Referee").edit("Corporations", "", "Player=Everyone");
    let with =
        |note: &str| played(&game().order("Send", &format!("Amount=1|Detail=gold to Brill|Note={note}")));
    for player in ["Referee", "Everyone"] {
        assert!(packet(&with("A bribe"), player).draft.bytes == packet(&with(""), player).draft.bytes);
    }
    let private = played(&game().order("Message", "Detail=everyone|Note=Xyzzy"));
    assert_eq!(
        ["Everyone", "Referee"].map(|player| report(&private, player).contains("Xyzzy")),
        [true, false]
    );
}

#[test]
fn l3_a_reply_goes_to_the_writer_alone_with_the_letter_at_the_next_turn() {
    for order in ["Order=Message|Detail=", "Order=Message|Detail=Brill", "Order=Invest|Amount=0"] {
        let april = played(&game().give("Orders", &format!("{order}|Note=A canal?")));
        let answered = edited(april.clone(), "Letters", "A canal?", "Reply", "Dig away.");
        assert_eq!(changed(&april, &answered), [""; 0], "{order}");
        let may = turn(answered);
        assert_eq!(changed(&turn(april), &may), ["Ada"], "{order}");
        let letters = section(&report(&may, "Ada"), "letters");
        assert_eq!([&letters[1], &letters[3]], ["“A canal?”", "“Dig away.”"]);
    }
}

#[test]
fn l5_a_letter_to_everyone_is_in_the_gazette_and_any_other_is_not() {
    let april = played(
        &game().order("Message", "Detail=everyone|Note=A fair").order("Message", "Detail=Bo|Note=A plot"),
    );
    let [letters, gazette] = ["letters", "Gazette"].map(|heading| section(&report(&april, "Bo"), heading));
    assert_eq!([&letters[1..], &gazette[1..]], [["“A plot”"], ["“A fair”"]]);
}

#[test]
fn a_letter_as_long_as_a_cell_arrives_whole_and_stays_text() {
    let start = "=1+1 <script>alert(1)</script> <img src=\"http://example.org/x\"> &amp; _x0041_\nBcc: eve@example.org\n.\n--=m\n東 😀 ";
    let text = format!("{start}{}", "é".repeat(MOST_CELL_CHARACTERS - start.encode_utf16().count()));
    let mut game: Game = game().order("Message", "Detail=Bo");
    game.sheets.get_mut("Orders").unwrap()[0].insert("Note".into(), text.clone());
    let mut april = played(&game);
    let packet = packet(&april, "Bo");

    let form = formats::workbook("form.xlsx", &packet.workbook.bytes).unwrap();
    let book = april.book().unwrap().grid;
    for sheet in [form.sheet("Report"), book.sheet("Letters"), book.sheet("Chronicle")] {
        assert!(
            sheet
                .unwrap()
                .cells()
                .any(|(_, cell)| cell.value == Value::text(text.as_str()) && cell.formula.is_none())
        );
    }
    let mail = MessageParser::default().parse(&packet.draft.bytes).unwrap();
    assert!(mail.bcc().is_none() && mail.body_text(0).unwrap().replace("\r\n", "\n").contains(&text));
    let html = mail.body_html(0).unwrap();
    assert!(!html.contains("<script") && html.matches("<img").count() == 1 && html.contains("src=\"cid:"));
    let escaped = "=1+1 &lt;script&gt;alert(1)&lt;/script&gt; &lt;img src=&quot;http://example.org/x&quot;&gt; &amp;amp; _x0041_<br>Bcc";
    assert!(html.contains(escaped) && html.contains(&text[start.len()..]));
}
