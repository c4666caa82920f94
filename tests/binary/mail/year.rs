//! A year's game that nothing but `run` drives, once the first forms are out.

use std::fs;
use std::process::Stdio;

use mail_builder::MessageBuilder;
use mail_builder::mime::MimePart;

use super::{FAKETIME, Game};
use crate::support::{Table, killer, mail, month};

const PLAYERS: [&str; 3] = ["ada", "bo", "cy"];

impl Game {
    /// Kills it ever later, so many changes apart, until it comes to its end. Returns how often.
    pub(super) fn run_through_kills(&self, stride: usize) -> usize {
        let is_killed = |point: &usize| {
            let mut command = self.command(&["run"]);
            command.env("LD_PRELOAD", format!("{}:{FAKETIME}", killer())).env("KILL_AT", point.to_string());
            let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            let (id, ended) = (child.id(), child.wait_with_output().unwrap());
            // libfaketime has had no chance to tidy up.
            for name in ["faketime_shm", "sem.faketime_sem"] {
                fs::remove_file(format!("/dev/shm/{name}_{id}")).ok();
            }
            assert!(ended.status.code().is_none_or(|status| status == 0), "{ended:?}");
            ended.status.code().is_none()
        };
        (1..).step_by(stride).take_while(is_killed).count()
    }

    fn give(&self, number: u32, gold: &str) {
        self.answer(number, "ada", &[&format!("Avalon|Send||{gold}||gold to Brill")]);
    }
}

/// As RFC 3464 has it, with the whole of the mail that failed.
fn bounce(of: Vec<u8>) -> Vec<u8> {
    let parts =
        vec![MimePart::new("text/plain", "It could not be delivered."), MimePart::new("message/rfc822", of)];
    let kind = mail_builder::headers::content_type::ContentType::new("multipart/report")
        .attribute("report-type", "delivery-status");
    let mut bytes = Vec::new();
    let mail = MessageBuilder::new().from("robot@example.org").subject("Undeliverable: Westmark");
    mail.body(MimePart::new(kind, parts)).serialize(&mut bytes);
    bytes
}

#[test]
fn each_player_gets_each_report_exactly_once() {
    let (game, mut kills) = (Game::under_way(), 0);
    for number in 1..=12 {
        // Its Deadline is on the tenth of these days.
        let day = |day: i64| game.set_day(10 * (i64::from(number) - 1) + day);
        let mut run = |is_to_resolve: bool| {
            match number {
                7.. => kills += game.run_through_kills(number as usize - 6),
                _ => drop(game.ok(&["run"])),
            }
            assert_eq!(game.scratch.path(&month(number + 1)).exists(), is_to_resolve, "month {number}");
        };
        day(3);
        game.order(number, "bo");
        match number {
            // A slip, which its receipt points out.
            2 => {
                game.give(number, "twenty");
                game.order(number, "cy");
                run(false);
            }
            // A second thought.
            3 | 9 => {
                game.give(number, "999");
                run(false);
            }
            // A bounce and an out-of-office reply, each with Cy's form in it.
            4 => {
                game.receive(&bounce(game.scratch.bytes("westmark-1247-04/westmark-1247-04-cy.eml")));
                let away = [("Auto-Submitted", "auto-replied")];
                game.receive(&mail(
                    "cy@example.org",
                    "Away",
                    &away,
                    Some(&game.scratch.filled(4, "cy", &[])),
                ));
            }
            // Cy's orders for the month before, too late.
            6 => {
                game.answer(5, "cy", &[]);
                run(false);
            }
            _ => {}
        }
        game.give(number, &(10 * number).to_string());
        if [4, 5, 10].contains(&number) {
            for today in [7, 8, 9] {
                day(today);
                run(false);
            }
        }
        match number {
            2 => {}
            5 | 10 => day(11),
            _ => game.order(number, "cy"),
        }
        run(true);
        let ledger = Table::read(&game.scratch, &month(number + 1), "Ledger").lines(&["Reason", "Change"]);
        assert!(ledger.contains(&format!("Sent by Avalon|{}", 10 * number)), "month {number}");
        assert!(game.scratch.list("inbox").is_empty(), "month {number}");
    }
    assert!(kills >= 30, "{kills}");

    let delivered = game.delivered();
    let those = |to: &'static str, topic: &'static str| {
        delivered.iter().filter(move |mail| mail.to == to && mail.subject.ends_with(topic))
    };
    for player in PLAYERS {
        let form = |number| {
            let name = month(number).replace(".xlsx", &format!("-{player}.xlsx"));
            Some((
                name.clone(),
                game.scratch.bytes(&format!("{}/{name}", month(number).trim_end_matches(".xlsx"))),
            ))
        };
        assert!(
            those(player, "your report").map(|mail| mail.form.clone()).eq((1..=13).map(form)),
            "{player}"
        );
        let is_theirs = |name: &str| name.ends_with(&format!("-{player}.xlsx"));
        assert!(those(player, "").all(|mail| mail.form.as_ref().is_none_or(|(name, _)| is_theirs(name))));
    }
    let counts = |topic| PLAYERS.map(|player| those(player, topic).count());
    assert_eq!(counts("are in"), [14, 12, 10]);
    assert_eq!(
        (counts("need mending"), counts("for another month"), counts("a reminder")),
        ([1, 0, 0], [0, 0, 1], [0, 0, 3])
    );
    // Only the referee could mend April's bounce, and it held the month for more than a day.
    assert_eq!(["resolved", "waiting for you", ""].map(|topic| those("referee", topic).count()), [12, 1, 13]);

    let played = game.scratch.files(".");
    game.ok(&["redo", "--from", "1247-01"]);
    assert!(game.scratch.files(".") == played);
}
