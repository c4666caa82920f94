//! `fetch`.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use mail_parser::MessageParser;

use super::Game;
use crate::commands::forms::Form;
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
    game.receive(&mail("ada@example.org", "Orders before the forms", &[], None));
    game.pass(60);
    game.ok(&["login"]);
    game.ok(&["send", "--yes"]);
    let wanted = [
        mail("ADA@example.org", "Re: the WESTMARK game", &[], None),
        mail("friend@example.com", "Hello", &[], Some(&game.scratch.filled(1, "bo", &[]))),
    ];
    game.receive(&wanted[0]);
    game.receive(&mail("canada@example.org", "Orders from an address that has hers in it", &[], None));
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
    game.ok(&["turn", "--anyway"]);
    game.answer(1, "ada", &[]);
    game.set_day(9);
    game.ok(&["send", "--yes"]);
    assert_eq!(column(&game.ok(&["fetch"])["fetched"], "from"), ["ada@example.org"]);
}

#[test]
fn only_the_games_mail_is_saved_from_a_personal_mailbox_with_its_junk_and_archive() {
    let game = Game::under_way();
    let report = fs::read(game.servers.path("delivered/0000-ada@example.org.eml")).unwrap();
    let id = format!("<{}>", MessageParser::default().parse(&report).unwrap().message_id().unwrap());
    let (answering, form) = ([("In-Reply-To", id.as_str())], game.scratch.filled(1, "cy", &[]));
    let another_games = Form::read(&game.scratch, "westmark-1247-01/westmark-1247-01-cy.xlsx");
    let another_games = another_games.stamped("Campaign", "Eastmark").bytes();
    let (ada, stranger, referee) = ("ada@example.org", "who@example.com", "referee@example.org");
    let cases = [
        (true, "", mail(stranger, "Sorry, wrong account", &answering, None)),
        (true, "", mail(stranger, "Fwd", &[], Some(&form))),
        (true, "", mail(ada, "ORDERS!", &[], None)),
        (true, ".Spamverdacht", mail(ada, "Westmark?", &[], None)),
        (true, ".Ablage", mail(ada, "My orders again", &[], None)),
        (false, ".Family", mail(ada, "Westmark, in a folder of the referee's own", &[], None)),
        (false, ".Ablage", mail(referee, "Re: Westmark, January 1247: your report", &answering, Some(&form))),
        (false, "", mail(ada, "My biopsy", &[], None)),
        (false, "", mail(ada, "Borders and disorders at Westmarket", &[], None)),
        (false, "", mail(ada, "The other game", &[], Some(&another_games))),
        (false, "", mail(ada, "Re: dinner", &[("In-Reply-To", "<dinner@example.org>")], None)),
        (false, "", mail(stranger, "Your orders from Westmark Kitchens", &[], None)),
    ];
    cases.iter().for_each(|(_, mailbox, mail)| game.receive_in(mailbox, mail));
    game.ok(&["run"]);
    let saved = game.scratch.files(".");
    for (is_the_games, _, mail) in &cases {
        let subject = MessageParser::default().parse(mail).unwrap().subject().unwrap().to_owned();
        assert_eq!(saved.values().any(|bytes| bytes == mail), *is_the_games, "{subject}");
    }
    assert!(saved.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("biopsy")));
}

#[test]
fn a_copy_of_the_folder_finds_the_same_mail_whatever_its_files_times() {
    let game = Game::under_way();
    game.set_day(3);
    game.order(1, "ada");
    game.set_day(9);
    for name in game.scratch.files(".").keys() {
        let copied = game.now.get().unwrap().try_into().unwrap();
        fs::File::open(game.scratch.path(name)).unwrap().set_modified(copied).unwrap();
    }
    assert_eq!(column(&game.ok(&["fetch"])["fetched"], "from"), ["ada@example.org"]);
}

#[test]
fn a_name_and_a_folder_in_any_script_are_found() {
    let game = Game::new("none");
    game.scratch
        .edit_workbook(&month(1), "setting('Name', 'Königs \"Straße\"'); setting('Mail folder', 'Züge')");
    game.servers
        .receive(&mail("bo@example.org", "Re: königs \"Straße\"", &[], None), std::time::SystemTime::now());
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
    assert_eq!(column(&game.ok(&["fetch", &month(1)])["fetched"], "from"), ["bo@example.org"]);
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
fn a_dry_run_warns_of_mail_that_may_be_waiting() {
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
