//! Paths that the system can't trace, and wildcards.

use std::fs;
use std::os::unix::fs::symlink;

use super::found;
use crate::support::{Scratch, column, mail, month};

/// A link to a folder whose real path is too long for the system to spell out.
fn untraceable(scratch: &Scratch, name: &str) {
    let half = vec!["x".repeat(250); 10].join("/");
    fs::create_dir_all(scratch.path(&half)).unwrap();
    symlink(&half, scratch.path("half")).unwrap();
    fs::create_dir_all(scratch.path(&format!("half/{half}"))).unwrap();
    symlink(format!("half/{half}"), scratch.path(name)).unwrap();
    assert!(scratch.path(name).canonicalize().is_err() && scratch.path(name).is_dir());
}

#[test]
fn a_file_whose_path_cant_be_traced_is_guarded_like_any_other() {
    let scratch = Scratch::westmark();
    untraceable(&scratch, "far");
    scratch.write("far/copy.xlsx", "the referee's");
    assert_eq!(scratch.codes(&["convert", &month(1), "far/copy.xlsx"]), (1, vec!["output-exists".into()]));
    assert_eq!(scratch.text("far/copy.xlsx"), "the referee's");

    scratch.ok(&["convert", &month(1), "far/copy.xlsx", "--force"]);
    assert_eq!(scratch.text("far/replaced/copy.xlsx"), "the referee's");
    let over_itself = ["convert", "far/copy.xlsx", "far/copy.xlsx", "--force"];
    assert_eq!(scratch.codes(&over_itself), (1, vec!["output-is-input".into()]));
}

#[test]
fn two_folders_that_cant_be_traced_are_not_taken_for_one() {
    let scratch = Scratch::westmark();
    untraceable(&scratch, "far");
    scratch.ok(&["players"]);
    scratch.write(&format!("far/game/{}", month(1)), scratch.bytes(&month(1)));
    scratch.write("far/game/inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||1"]));
    scratch.ok(&["turn", "far/game", "--anyway", "--orders", "inbox", "--out", "far/trial"]);
    assert_eq!(scratch.list("far/game/inbox"), ["ada.xlsx"]);
    assert!(scratch.list("far/trial").contains(&month(2)));
}

#[test]
fn a_link_that_leads_nowhere_is_not_written_over() {
    let scratch = Scratch::westmark();
    for (link, target) in [("loop.xlsx", "loop.xlsx"), ("away.xlsx", "unplugged/away.xlsx")] {
        symlink(target, scratch.path(link)).unwrap();
        assert_eq!(scratch.codes(&["convert", &month(1), link, "--force"]), (1, vec!["cannot-write".into()]));
        assert!(scratch.path(link).is_symlink());
    }
}

#[test]
fn orders_takes_all_the_files_of_a_wildcard() {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    scratch.write("ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||1"]));
    scratch.write("bo.xlsx", scratch.filled(1, "bo", &["Brill|Invest||1"]));
    let form = scratch.filled(1, "cy", &["Corvane|Invest||1"]);
    scratch.write("cy.eml", mail("cy@example.org", "Orders", &[], Some(&form)));
    for (words, players) in [
        ("--orders ada.xlsx bo.xlsx", &["Ada", "Bo"][..]),
        ("--orders ada.xlsx bo.xlsx cy.eml", &["Ada", "Bo", "Cy"]),
        ("westmark-1247-01.xlsx --orders ada.xlsx cy.eml", &["Ada", "Cy"]),
        ("--orders ada.xlsx bo.xlsx --lenient westmark-1247-01.xlsx", &["Ada", "Bo"]),
    ] {
        let (status, document) =
            scratch.json(&["check"].into_iter().chain(words.split(' ')).collect::<Vec<_>>());
        assert_eq!(status, 0, "{words}");
        assert_eq!(column(&document["returns"], "player"), players, "{words}");
    }

    // Outside a campaign's folder, the last path is the campaign.
    let elsewhere = Scratch::new();
    let [ada, bo, campaign] =
        ["ada.xlsx", "bo.xlsx", &month(1)].map(|it| scratch.path(it).display().to_string());
    let (_, document) = elsewhere.json(&["check", "--orders", &ada, &bo, &campaign]);
    assert_eq!(column(&document["returns"], "player"), ["Ada", "Bo"]);

    // A campaign that is named among the returns stops the turn, and the cure says where to name it.
    let (status, document) = scratch.json(&["turn", "--orders", "ada.xlsx", &month(1), "--anyway"]);
    let helps = column(&document["problems"], "help");
    assert!(status == 1 && helps.iter().any(|help| help.contains("put it before")), "{document:#}");

    // A campaign that can't be read is not passed over for the folder's own.
    scratch.write("cut.xlsx", &scratch.bytes(&month(1))[..1_000]);
    let arguments = ["turn", "cut.xlsx", "--orders", "ada.xlsx", "--lenient", "--anyway"];
    assert_eq!(found(&scratch, &arguments, "damaged-file").0, 1);
}
