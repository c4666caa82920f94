//! `fetch`.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use super::Game;
use crate::support::{column, mail, month};

fn mailbox(game: &Game) -> Vec<String> {
    let names = |folder| {
        fs::read_dir(game.servers.path(folder)).unwrap().map(|it| it.unwrap().path().display().to_string())
    };
    let mut names: Vec<String> = names("Maildir/new").chain(names("Maildir/cur")).collect();
    names.sort();
    names
}

#[test]
fn it_saves_the_games_mail_since_the_forms_went_out_each_once_and_marks_nothing() {
    let game = Game::new("none");
    game.set_day(1);
    game.receive(&mail("ada@example.org", "Before the forms", &[], None));
    game.pass(60);
    game.ok(&["login"]);
    game.ok(&["send", "--yes"]);
    let wanted = [
        mail("ADA@example.org", "Hello", &[], None),
        mail("friend@example.com", "Re: the WESTMARK game", &[], None),
    ];
    game.receive(&wanted[0]);
    game.receive(&mail("canada@example.org", "Her address is a part of this one", &[], None));
    game.receive(&mail("bank@example.com", "Your statement", &[], None));
    game.receive(&wanted[1]);
    let before = mailbox(&game);
    assert_eq!(
        column(&game.ok(&["fetch"])["fetched"], "file"),
        ["inbox/mail-0001-ada.eml", "inbox/mail-0002-friend.eml"]
    );
    assert!(game.scratch.files("inbox").into_values().eq(wanted.clone()));
    assert_eq!(mailbox(&game), before, "a flag or a move would rename the file");

    // Not once it has been deleted here, nor when the server gives it a new number.
    fs::remove_file(game.scratch.path("inbox/mail-0001-ada.eml")).unwrap();
    game.receive(&wanted[0]);
    assert_eq!(game.ok(&["fetch"])["fetched"], serde_json::json!([]));
}

#[test]
fn a_mail_that_comes_between_the_last_fetch_and_the_next_forms_is_not_lost() {
    let game = Game::under_way();
    game.set_day(5);
    game.ok(&["fetch"]);
    game.answer(1, "ada", &[]);
    game.set_day(9);
    game.ok(&["turn", "--anyway"]);
    game.ok(&["send", "--yes"]);
    assert_eq!(column(&game.ok(&["fetch"])["fetched"], "from"), ["ada@example.org"]);
}

#[test]
fn a_name_and_a_folder_in_any_script_are_found() {
    let game = Game::new("none");
    game.scratch
        .edit_workbook(&month(1), "setting('Name', 'Königs \"Straße\"'); setting('Mail folder', 'Züge')");
    game.servers.receive(
        &mail("friend@example.com", "Re: königs \"Straße\"", &[], None),
        std::time::SystemTime::now(),
    );
    let (maildir, folder) = (game.servers.path("Maildir"), game.servers.path("Maildir/.Z&APw-ge"));
    assert!(
        std::process::Command::new("cp")
            .arg("-a")
            .args([&maildir, &game.servers.path("copy")])
            .status()
            .unwrap()
            .success()
    );
    fs::rename(game.servers.path("copy"), folder).unwrap();
    assert_eq!(column(&game.ok(&["fetch", &month(1)])["fetched"], "from"), ["friend@example.com"]);
}

#[test]
fn a_cut_in_the_middle_of_a_mail_saves_no_half_and_the_next_fetch_finishes() {
    let game = Game::under_way();
    ["ada", "bo"].iter().for_each(|player| game.answer(1, player, &[]));
    let (proxy, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), game.servers.fetch.clone());
    game.use_servers(&game.servers.send, &proxy.local_addr().unwrap().to_string());
    // Base64 makes a form a third longer, so this is partway through the second.
    let most = game.scratch.filled(1, "ada", &[]).len() as u64 * 2;
    std::thread::spawn(move || {
        let (mut client, mut server) = (proxy.accept().unwrap().0, TcpStream::connect(server).unwrap());
        let (mut from_client, mut to_server) = (client.try_clone().unwrap(), server.try_clone().unwrap());
        std::thread::spawn(move || std::io::copy(&mut from_client, &mut to_server));
        std::io::copy(&mut Read::by_ref(&mut server).take(most), &mut client)
            .and_then(|_| client.flush())
            .unwrap();
        client.shutdown(std::net::Shutdown::Both)
    });
    let (status, document) = game.json(&["run"]);
    assert_eq!((status, column(&document["problems"], "code")), (1, vec!["server-unreachable".into()]));
    assert_eq!(game.scratch.list("inbox"), ["mail-0001-ada.eml"]);
    game.use_servers(&game.servers.send, &game.servers.fetch);
    game.ok(&["fetch"]);
    assert_eq!(
        column(&game.ok(&["check"])["returns"], "file"),
        ["inbox/mail-0001-ada.eml", "inbox/mail-0002-bo.eml"]
    );
}

#[test]
fn a_bounce_is_fetched_whatever_its_subject_if_the_mail_that_failed_was_ours() {
    let game = Game::under_way();
    let ours = fs::read(game.servers.path("delivered/0002-cy@example.org.eml")).unwrap();
    for failed in [&mail("referee@example.org", "Dinner", &[("Cc", "cy@example.org")], None), &ours] {
        let head = b"From: MAILER-DAEMON@example.org\r\nSubject: Undelivered\r\nContent-Type: message/rfc822\r\n\r\n";
        game.receive(&[&head[..], failed].concat());
    }
    let document = game.ok(&["run"]);
    assert_eq!(
        (column(&document["fetched"], "from").len(), column(&document["problems"], "code")),
        (1, vec!["bounce".into()])
    );
    assert!(document["problems"][0]["message"].as_str().unwrap().contains("to Cy"));
}

#[test]
fn a_turn_by_hand_warns_of_mail_that_may_be_waiting() {
    let game = Game::under_way();
    ["ada", "bo", "cy"].iter().for_each(|player| game.answer(1, player, &[]));
    assert_eq!(game.ok(&["fetch"])["next"], "hexreeve run");
    for (minutes, is_warned) in [(14, false), (2, true)] {
        game.pass(minutes);
        assert_eq!(
            column(&game.ok(&["turn", "--dry-run"])["problems"], "code").contains(&"unfetched".into()),
            is_warned
        );
    }
}
