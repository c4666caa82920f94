//! Tests how the lines of one mail bear on each other (O5, O6).

use super::{folder, in_thornmere, with_files};
use crate::game::lines::MOST_LINES;
use crate::referee::campaign_file::WorkbookSource;

const MILL: &str = "Build Mill at Eastwatch (0504)";

#[test]
fn o4_a_friends_mail_gives_its_orders_and_leaves_the_rest_for_the_referee() {
    let mail = "Sorry I'm late!\n\nBuild a mill in Eastwatch\nInvest 3 every month\nExplore 0603 with the Riders, diplomatic\n\
                Send 100 gold to Bo\nMarch the Guard to 0505 via 0406 and conquer\nHigh water: flee\nBuy 100 good settlers\n\
                Tell Bo: the ford is ours. Keep your horses off it.\n\nCan my queen marry?\n";
    let campaign = with_files(WorkbookSource::Stored(&folder()), &[("ada.txt", mail.as_bytes())]).0.campaign;
    let kinds: Vec<_> = campaign.submission.orders().iter().map(|order| order.form.word()).collect();
    assert_eq!(kinds, ["Build", "Invest", "Explore", "Send", "March", "Resolve", "Message"]);
    assert_eq!(campaign.state.voyages.iter().map(|voyage| voyage.purchases.len()).sum::<usize>(), 1);
    let letters: Vec<&str> = campaign.state.letters.iter().map(|letter| &*letter.text).collect();
    assert_eq!(letters, ["Sorry I'm late!\n\nCan my queen marry?"]);
    assert!(campaign.submission.unreadable.is_empty());
}

#[test]
fn o5_an_order_that_another_line_qualifies_is_a_slip() {
    for mail in [
        "Send 100 gold to Bo\nif he agrees",
        "Send 100 gold to Bo\nIf he agrees.",
        "Send 100 gold to Bo,\nunless he attacks",
        "Send 100 gold to Bo\nbut only when the ford is ours",
        "Send 100 gold to Bo\n(if he agrees)",
        "Send 100 gold to Bo\nActually no",
        "If the harvest is good\nbuild a mill in Eastwatch",
        "Next month:\nBuild a mill in Eastwatch",
        "Next month:\n\n- Build a mill in Eastwatch",
        "Bo said:\nSend 100 gold to Bo",
        "Build a mill if Bo agrees",
        "If Bo pays up\n- Disband the Guard",
        "If Bo attacks\n\nDisband the Guard",
        "Bo wants me to\n1. Disband the Guard",
        "Here's what I'm thinking for next month.\n\nDisband the Guard",
        "Disband the Guard\n\nThat one is for next month, not now.",
        "Tell Bo: hello friend\nInvset 3",
        "Tell Bo: hello friend\nAtack Zoe with everything",
        "Tell Bo: hello friend\nTell Zoee: let's gang up on Bo",
        "[10:33, 01/01/2027] Bo: Send 100 gold to Bo",
    ] {
        let read = in_thornmere(&[mail]);
        assert!(read.len() == 1 && read[0].starts_with("slip: "), "{mail}: {read:?}");
    }
}

#[test]
fn o5_a_misspelt_order_in_lower_case_is_not_taken_for_the_rest_of_the_line_above() {
    let read = in_thornmere(&["Invest 2\nbild a mill in Eastwatch"]);
    assert!(read.len() == 2 && read[0] == "Invest 2" && read[1].starts_with("slip: "), "{read:?}");
}

#[test]
fn o4_an_order_may_be_given_in_a_rulers_voice_or_in_a_learners_english() {
    for (typed, read) in [
        ("Let a mill be raised at Eastwatch!", MILL),
        ("I command that a mill be built at Eastwatch.", MILL),
        ("By royal decree, our masons shall erect a mill at Eastwatch.", MILL),
        ("The Apple Riders are hereby disbanded.", "Disband Apple Riders"),
        ("Her Majesty graciously sends 100 golds to our royal cousin Zoë.", "Send 100 gold to Lindenmark"),
        ("Dame Lynet shall lead the Riders to explore 0604.", "Explore 0604 with Apple Riders"),
        ("The Guard go to Millbrook.", "March Home Guard to Millbrook (0304)"),
        ("Route the ship Kittiwake to Zoe", "Route Kittiwake to Lindenmark"),
        (
            "Recruit 10 knights at Eastwatch called Royal Lancers",
            "Recruit 10 Knights at Eastwatch (0504) into \"Royal Lancers\"",
        ),
    ] {
        assert_eq!(in_thornmere(&[typed]), [read], "{typed}");
    }
}

#[test]
fn o5_a_word_with_another_use_never_changes_an_order() {
    let plain = in_thornmere(&["Buy 100 settlers"]);
    for mail in ["Buy 100 settlers for the good ship Kittiwake", "Buy 100 settlers\nBest,\nAda"] {
        assert_eq!(in_thornmere(&[mail]), plain, "{mail}");
    }
    for mail in [
        "Good, buy 100 settlers",
        "Buy a good 100 settlers",
        "Buy 100 settlers for good",
        "Buy 100 settlers. Best, Ada",
        "Send 100 gold to Bo's neighbour",
        "Let the Riders be attacked at the Goblin Warren",
        "The Guard will be disbanded",
        "I'm afraid we will lose 6 families at Tin Howe",
    ] {
        assert!(in_thornmere(&[mail]).iter().all(|read| read.starts_with("slip: ")), "{mail}");
    }
}

#[test]
fn o5_a_wrapped_order_is_rejoined() {
    for mail in [
        "Build a mill in\nEastwatch",
        "Please build a mill\nin Eastwatch",
        "My orders:\n1. Build a mill in\n   Eastwatch",
    ] {
        assert_eq!(in_thornmere(&[mail]), [MILL], "{mail}");
    }
}

#[test]
fn o6_greetings_and_signatures_around_an_order_change_nothing() {
    for mail in [
        "Hi!\nBuild a mill in Eastwatch\nThanks\nAda",
        "build a mill in eastwatch\ncheers\n\nSent from my iPhone",
        "Build a mill in Eastwatch\n-- \nAda Byron\nHead of Research",
        "March was a bad month.\nBuild a mill in Eastwatch\nSend my love to the kids",
        "Avalon:\nBuild a mill in Eastwatch\ndone",
        "Build a mill in Eastwatch\n\nAda Byron\nResearch Fellow\nExport Manager, Acme",
        "[10:33, 01/01/2027] Ada: Build a mill in Eastwatch",
        "01/01/2027, 10:33 - Ada: Build a mill in Eastwatch",
        "P.S. build a mill in Eastwatch",
        "If you have time, call me.\n\nBuild a mill in Eastwatch\n\nSee you next month",
    ] {
        assert_eq!(in_thornmere(&[mail]), [MILL], "{mail}");
    }
}

#[test]
fn a_letter_runs_to_an_empty_line_or_the_signature_and_never_carries_an_order() {
    let letter = "Tell Bo: the ford is ours. Keep off it.";
    assert_eq!(
        in_thornmere(&["Tell Bo: the ford is ours.\nKeep off it.\n\nBuild a mill in Eastwatch"]),
        [letter, MILL]
    );
    assert_eq!(in_thornmere(&["Tell Bo: the ford is ours.\nKeep off it.\nCheers,\nAda"]), [letter]);
    assert_eq!(
        in_thornmere(&["Tell Bo: we are friends.\nMarch the Guard to 0706"]),
        ["slip: Tell Bo: we are friends. March the Guard to 0706"]
    );
}

#[test]
fn a_mail_past_the_limit_is_refused_whole() {
    assert_eq!(in_thornmere(&[&"Invest 3\n".repeat(MOST_LINES + 1)]), ["slip: Invest 3"]);
}

#[test]
fn a_new_unit_may_be_called_by_a_letter() {
    let recruit = |name| format!("Recruit 20 cavalry at Kingsbridge as a new unit called {name}\n");
    let orders = in_thornmere(&[&["A", "B"].map(recruit).concat()]);
    let names: Vec<&str> = orders.iter().filter_map(|it| it.split_once(" into ")).map(|it| it.1).collect();
    assert_eq!(names.iter().map(|it| it.trim_matches('"')).collect::<Vec<_>>(), ["A", "B"], "{orders:?}");
}

#[test]
fn assign_best_is_read_as_a_line() {
    for line in ["Assign best every month", "assign best each month please"] {
        assert!(in_thornmere(&[line]).contains(&"Assign best every month".into()), "{line}");
    }
}
