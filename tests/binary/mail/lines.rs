//! Orders in plain words by mail: whose they are, how long `run` waits, and a year that is played with them.

use super::{Delivered, Game};
use crate::support::{Table, mail, month, words};

const DMARC: (&str, &str) =
    ("Authentication-Results", "mx.example.org; spf=pass; dmarc=pass header.from=example.org");

/// Decodes a part of a mailto link.
fn decoded(part: &str) -> String {
    let mut pieces = part.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap());
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

impl Game {
    fn last_to(&self, player: &str) -> Delivered {
        self.delivered().into_iter().rfind(|mail| mail.to == player).unwrap()
    }

    /// The player answers their latest mail as a phone does, with all of it quoted below their words.
    fn reply(&self, player: &str, text: &str) {
        let Delivered { whole_subject, id, text: ours, .. } = self.last_to(player);
        let quotation: String = ours.lines().map(|line| format!("> {line}\n")).collect();
        let text = format!("{text}\n\nOn 1 Jan 2031, at 12:00, referee@example.org wrote:\n\n{quotation}");
        let from = format!("{player}@example.org");
        self.receive(&words(
            &from,
            &format!("Re: {whole_subject}"),
            &[("In-Reply-To", &format!("<{id}>"))],
            &text,
        ));
    }

    /// The player follows the last link of their report's suggestions, and sends the mail that it opens.
    fn tap(&self, player: &str) -> String {
        let html = self.last_to(player).html;
        let link = html.split("Put them all in one mail").next().unwrap().rsplit("href=\"").next().unwrap();
        let (subject, body) = link.split('"').next().unwrap().split_once("&amp;body=").unwrap();
        let subject = decoded(subject.strip_prefix("mailto:referee@example.org?subject=").unwrap());
        self.receive(&words(&format!("{player}@example.org"), &subject, &[], &decoded(body)));
        decoded(body)
    }

    fn others_are_done(&self) {
        ["bo", "cy"].iter().for_each(|player| self.reply(player, "No orders\ndone"));
    }

    fn gifts(&self, number: u32) -> Vec<String> {
        let rows = Table::read(&self.scratch, &month(number), "Ledger").lines(&["Reason", "Change"]);
        rows.iter().filter_map(|row| row.strip_prefix("Sent by Avalon|").map(String::from)).collect()
    }
}

#[test]
fn lines_get_twelve_hours_after_their_receipt_unless_the_player_has_finished() {
    type Release = fn(&Game);
    let releases: [Release; 3] =
        [|game| game.pass(2), |game| game.reply("ada", "ok"), |game| game.set_day(11)];
    for release in releases {
        let game = Game::under_way();
        game.others_are_done();
        game.reply("ada", "Send 10 gold to Bo");
        assert_eq!(game.waits(), ["pause"]);
        let receipt = game.last_to("ada").text;
        assert!(receipt.contains("\nSend 10 gold to Bo\r\n  (Costs 10 gold, which leaves "), "{receipt}");
        game.pass(12 * 60 - 1);
        assert_eq!(game.waits(), ["pause"]);
        release(&game);
        assert!(game.waits().is_empty());
        assert_eq!(game.gifts(2), ["10"]);
    }
}

#[test]
fn a_slip_is_a_doubt_until_the_next_mail_and_ok_never_adopts_the_offer() {
    for (answer, gifts) in [("ok", &[][..]), ("Send 20 gold to Bo\ndone", &["20"])] {
        let game = Game::under_way();
        game.others_are_done();
        game.reply("ada", "Invest 1\nSend 10 gold to Bo if he asks nicely\ndone");
        assert_eq!(game.waits(), ["doubt"]);
        let receipt = game.last_to("ada");
        assert!(
            receipt.subject.ends_with("need mending") && receipt.text.contains("  Send 10 gold to Bo\r\n")
        );
        game.reply("ada", answer);
        assert!(game.waits().is_empty());
        assert_eq!(game.gifts(2), gifts);
        assert_eq!(
            game.last_to("ada").text.contains("if he asks nicely\" was not carried out"),
            gifts.is_empty()
        );
    }
}

#[test]
fn whose_lines_are_depends_on_the_address_the_code_and_dmarc() {
    let game = Game::under_way();
    let [adas, bos] = ["ada", "bo"].map(|player| game.last_to(player).whole_subject);
    let early = [DMARC, ("Date", "Tue, 31 Dec 2030 09:00:00 +0000")];
    let forged = [("Authentication-Results", "mx.example.org; dmarc=fail"), DMARC];
    type Headers<'a> = &'a [(&'a str, &'a str)];
    let mails: [(&str, &str, Headers); 6] = [
        ("ada@example.org", "Orders", &[DMARC]),
        ("ada@example.org", "Orders", &[]),
        ("ada@example.org", "Orders", &forged),
        ("ada@example.org", "Orders", &early),
        ("ada@work.example", &adas, &[]),
        ("ada@example.org", &bos, &[DMARC]),
    ];
    for (place, (from, subject, headers)) in mails.into_iter().enumerate() {
        game.receive(&words(from, subject, headers, &format!("Research Society {}", place + 1)));
    }
    game.ok(&["run"]);
    let receipt = game.last_to("ada").text.replace('\r', "");
    let [unconfirmed, too_late, counting] =
        ["in your name", "too late", "as they now stand"].map(|heading| {
            let paragraph = receipt.split("\n\n").find(|it| it.contains(heading)).unwrap();
            (1..=6)
                .filter(|it| {
                    [format!("Society {it}"), format!("with {it} gold")]
                        .iter()
                        .any(|it| paragraph.contains(it))
                })
                .collect::<Vec<_>>()
        });
    assert_eq!((unconfirmed, too_late, counting), (vec![2, 3, 5], vec![4], vec![1]), "{receipt}");
    assert!(game.delivered().iter().all(|mail| mail.to == "ada" || !mail.text.contains("Society 6")));
}

#[test]
fn unconfirmed_lines_count_only_after_an_ok_to_their_receipt() {
    for (answer, gifts) in
        [("ok", &["10"][..]), ("No orders\nok", &[]), ("I never sent that!\n\nNo orders\nok", &[])]
    {
        let game = Game::under_way();
        game.others_are_done();
        game.receive(&words("ada@example.org", "Orders", &[], "Send 10 gold to Bo\nok"));
        // This answers the report, and so can't be meant for lines that she has not been shown.
        game.reply("ada", "ok");
        assert_eq!(game.waits(), ["returns"]);
        game.reply("ada", answer);
        if answer.starts_with("No") {
            assert_eq!(game.waits(), ["doubt"]);
            game.pass(24 * 60);
        }
        assert!(game.waits().is_empty());
        assert_eq!(game.gifts(2), gifts);
    }
}

/// Ada never opens a workbook, Bo only taps the suggestions, and Cy mixes forms and lines.
#[test]
fn a_year_is_played_by_run_alone_and_redo_replays_it() {
    let game = Game::under_way();
    for number in 1..=12 {
        game.set_day(10 * i64::from(number - 1) + 3);
        let tapped = game.tap("bo");
        let form = game.scratch.ordering(number, "cy", "Corvane|Research||10||Society");
        let cys = game.last_to("cy").whole_subject;
        let line = |gold: u32| {
            game.receive(&words("cy@example.org", &cys, &[], &format!("Send {gold} gold to Ada")))
        };
        line(999);
        game.receive(&mail("cy@example.org", "My orders", &[], Some(&form)));
        line(number);
        game.reply(
            "ada",
            match number {
                1 => "Sorry I'm late!\n\nSend 5 gold to Bo every month\nTell Cy: hail, neighbour.",
                4 => "send bo 40 gold",
                7 => "Stop sending\nBuild a mil at the capital",
                _ => "No orders",
            },
        );
        assert_eq!(game.waits()[0], if number == 7 { "doubt" } else { "pause" }, "month {number}: {tapped}");
        game.pass(24 * 60);
        assert!(game.waits().is_empty(), "month {number}");

        let gift = match number {
            4 => &["40"][..],
            ..7 => &["5"],
            _ => &[],
        };
        assert_eq!(game.gifts(number + 1), gift, "month {number}");
        let ledger = Table::read(&game.scratch, &month(number + 1), "Ledger").lines(&["Reason", "Change"]);
        let from_cy: Vec<_> = ledger.iter().filter_map(|row| row.strip_prefix("Sent by Corvane|")).collect();
        assert_eq!(from_cy, [number.to_string()]);
        let log = Table::read(&game.scratch, &month(number + 1), "Log").lines(&["Kind", "Source"]);
        let is_bos = |row: &&String| row.contains("-bo.eml, line ");
        assert!(
            log.iter().filter(is_bos).count() > 0
                && !log.iter().filter(is_bos).any(|row| row.starts_with("Refusal"))
        );
        assert!(game.scratch.list("inbox").is_empty(), "month {number}");
    }
    assert!(game.delivered().iter().any(|mail| mail.to == "cy" && mail.text.contains("hail, neighbour.")));

    let played = game.scratch.files(".");
    game.ok(&["redo", "--from", "1247-01"]);
    assert!(game.scratch.files(".") == played);
    game.scratch.edit_workbook(&month(1), "cell('Realms', 'Avalon', 'Gold').value += 1");
    game.ok(&["redo", "--from", "1247-01"]);
    assert_eq!([2, 5, 8].map(|number| game.gifts(number)), [vec!["5"], vec!["40"], vec![]]);
}
