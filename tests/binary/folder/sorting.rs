//! Which of the mails in a folder's inbox count.

use mail_builder::MessageBuilder;

use super::{begun, gift, gifts};
use crate::commands::wrappings::{Outlook, mbox, zip};
use crate::support::{Scratch, column, mail, month};

const ADA: &str = "ada@example.org";

/// The files that count, and the codes of the problems with returns.
fn sorted(scratch: &Scratch, more: &[&str]) -> (Vec<String>, Vec<String>) {
    let (status, document) = scratch.json(&[&["check"], more].concat());
    let problems = document["problems"].as_array().unwrap().iter();
    let of_returns =
        problems.filter(|problem| problem["file"].as_str().is_some_and(|file| file.starts_with("inbox")));
    let codes =
        of_returns.map(|it| format!("{} {}", it["severity"].as_str().unwrap(), it["code"].as_str().unwrap()));
    (if status == 0 { column(&document["returns"], "file") } else { Vec::new() }, codes.collect())
}

fn received(day: u32) -> String {
    format!("from mx.example.org by mx.example.org; {day} Jan 2027 10:00:00 +0000")
}

#[test]
fn the_later_received_counts_whatever_its_name_or_its_senders_clock_says() {
    let scratch = begun();
    let forms = [70, 80].map(|gold| gift(&scratch, 1, gold));
    let send = |name: &str, day, dated, form: &[u8]| {
        let headers = [("Received", &*received(day)), ("Received", &received(1)), ("Date", dated)];
        scratch.write(name, mail(ADA, "Orders", &headers, Some(form)));
    };
    send("inbox/z.eml", 3, "9 Jan 2027 10:00:00 +0000", &forms[0]);
    send("inbox/m.eml", 4, "2 Jan 2027 10:00:00 +0000", &forms[1]);
    assert_eq!(sorted(&scratch, &[]), (vec!["inbox/m.eml".into()], vec!["warning earlier-return".into()]));
    assert_eq!(sorted(&scratch, &[&month(1), "--orders", "inbox"]).1, ["error doubled-return"]);
    // She goes back to her first thought.
    send("inbox/a.eml", 5, "2 Jan 2027 10:00:00 +0000", &forms[0]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!((gifts(&scratch, &month(2)), scratch.list("inbox")), (vec!["70".into()], Vec::new()));
    assert_eq!(scratch.list("archive/westmark-1247-01/set-aside"), ["m.eml", "z.eml"]);
}

#[test]
fn a_bounce_an_automatic_reply_and_our_own_mail_never_count() {
    let scratch = begun();
    let (blank, draft) =
        (scratch.filled(1, "ada", &[]), scratch.bytes("westmark-1247-01/westmark-1247-01-ada.eml"));
    let later = received(9);
    let with = |from, subject, header| mail(from, subject, &[("Received", &later), header], Some(&blank));
    let forward = [b"From: ada@example.org\r\nContent-Type: message/rfc822\r\n\r\n", &draft[..]].concat();
    scratch.write(
        "inbox/real.eml",
        mail(
            ADA,
            "Orders",
            &[("Received", &received(3)), ("Auto-Submitted", "no")],
            Some(&gift(&scratch, 1, 70)),
        ),
    );
    for (bytes, code) in [
        (with("MAILER-DAEMON@example.org", "Undelivered", ("X-Any", "1")), "bounce"),
        (with(ADA, "Away", ("Auto-Submitted", "auto-replied")), "not-a-return"),
        (with(ADA, "Away", ("X-Autoreply", "yes")), "not-a-return"),
        (with("referee@example.org", "Westmark, January 1247: your report", ("X-Any", "1")), "not-a-return"),
        (draft.clone(), "not-a-return"),
        (forward, "not-a-return"),
    ] {
        scratch.write("inbox/other.eml", bytes);
        assert_eq!(sorted(&scratch, &[]), (vec!["inbox/real.eml".into()], vec![format!("warning {code}")]));
    }
}

#[test]
fn a_form_that_was_filled_in_within_our_mail_counts_when_its_player_forwards_that() {
    let scratch = begun();
    let (draft, filled) = (scratch.text("westmark-1247-01/westmark-1247-01-ada.eml"), gift(&scratch, 1, 70));
    let headers = draft.lines().map_while(|line| Some(line).filter(|line| !line.is_empty()));
    let headers: Vec<_> =
        headers.filter(|it| it.starts_with("Message-ID")).filter_map(|it| it.split_once(": ")).collect();
    let ours = mail("referee@example.org", "Your report", &headers, Some(&filled));
    scratch.write("inbox/ada.eml", &ours);
    let warning = &scratch.json(&["check"]).1["problems"];
    assert!(column(warning, "help").iter().any(|help| help.contains("has been filled in")), "{warning:#}");

    scratch.write(
        "inbox/ada.eml",
        [b"From: ada@example.org\r\nContent-Type: message/rfc822\r\n\r\n", &ours[..]].concat(),
    );
    assert_eq!(sorted(&scratch, &[]), (vec!["inbox/ada.eml".into()], Vec::new()));
}

#[test]
fn last_months_form_is_no_obstacle_beside_this_months_in_one_mail() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    let [old, new] = [1, 2].map(|month| gift(&scratch, month, 70));
    scratch.write(
        "inbox/ada.eml",
        mail(ADA, "Both", &[], Some(&zip(&[("old.xlsx", &old), ("new.xlsx", &new)]))),
    );
    assert_eq!(sorted(&scratch, &[]), (vec!["inbox/ada.eml".into()], vec!["warning stale-return".into()]));
}

#[test]
fn a_player_on_returns_stays_as_the_referee_has_them() {
    let scratch = begun();
    scratch.write("inbox/first.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["collect"]);
    scratch.write("inbox/second.eml", mail(ADA, "Orders", &[], Some(&gift(&scratch, 1, 80))));
    assert_eq!(sorted(&scratch, &[]).1, ["warning doubled-return"]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["70"]);
}

#[test]
fn an_unreadable_or_stale_return_is_set_aside_under_lenient_or_by_a_later_one() {
    let scratch = begun();
    let stale = gift(&scratch, 1, 70);
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("inbox/a.eml", mail(ADA, "Late", &[("Received", &received(3))], Some(&stale)));
    scratch.write("inbox/bo.xlsx", &scratch.filled(2, "bo", &[])[..5_000]);
    scratch.write("inbox/cy.xlsx", scratch.filled(2, "cy", &["Corvane|Invest||1"]));
    assert_eq!(sorted(&scratch, &[]).1, ["error stale-return", "error damaged-file"]);
    assert_eq!(
        sorted(&scratch, &["--lenient"]),
        (vec!["inbox/cy.xlsx".into()], vec!["warning stale-return".into(), "warning damaged-file".into()])
    );
    assert_eq!(
        sorted(&scratch, &[&month(2), "--orders", "inbox", "--lenient"]).1,
        ["error stale-return", "error damaged-file"]
    );
    // One that is set aside is not heard from.
    assert!(scratch.codes(&["turn", "--lenient"]).1.contains(&"no-quorum".into()));

    scratch.write(
        "inbox/a2.eml",
        mail(ADA, "Sorry", &[("Received", &received(4))], Some(&gift(&scratch, 2, 80))),
    );
    assert_eq!(sorted(&scratch, &[]).1, ["warning earlier-return", "error damaged-file"]);
    scratch.ok(&["turn", "--lenient"]);
    assert_eq!((gifts(&scratch, &month(3)), scratch.list("inbox")), (vec!["80".into()], Vec::new()));
}

#[test]
fn a_mail_for_another_campaign_is_passed_over_and_one_with_two_forms_is_its_senders_slip() {
    let (scratch, other) = (begun(), Scratch::new());
    other.ok(&["new", "Eastmark", "--player", "Ada", "--start", "1247-01"]);
    other.ok(&["players"]);
    let foreign = other.bytes("eastmark-1247-01/eastmark-1247-01-ada.xlsx");
    scratch.write(
        "inbox/a.eml",
        mail(ADA, "Orders", &[("Received", &received(3))], Some(&gift(&scratch, 1, 70))),
    );
    scratch.write("inbox/b.eml", mail(ADA, "Orders", &[("Received", &received(4))], Some(&foreign)));
    assert_eq!(sorted(&scratch, &[]), (vec!["inbox/a.eml".into()], vec!["warning foreign-return".into()]));
    assert_eq!(scratch.json(&["status"]).1["players"][0]["slipped"], false);

    let (mut twins, attach) = (Vec::new(), |mail: MessageBuilder<'static>, gold| {
        mail.attachment("a/b", "orders.xlsx", gift(&scratch, 1, gold))
    });
    [80, 90].into_iter().fold(MessageBuilder::new().from(ADA), attach).serialize(&mut twins);
    scratch.write("inbox/b.eml", [format!("Received: {}\r\n", received(5)).as_bytes(), &twins].concat());
    assert_eq!(sorted(&scratch, &[]).1, ["error not-a-return"]);
    scratch.ok(&["turn", "--anyway", "--lenient"]);
    assert_eq!(gifts(&scratch, &month(2)), ["70"]);
}

#[test]
fn each_mail_of_an_mbox_is_sorted_by_itself_and_the_archive_gives_the_same_month_again() {
    let scratch = begun();
    let forms = [70, 80].map(|gold| gift(&scratch, 1, gold));
    let dated = |from, day, form| mail(from, "Orders", &[("Received", &received(day))], form);
    let bo = scratch.filled(1, "bo", &["Brill|Invest||many"]);
    let mails =
        [dated(ADA, 3, Some(&forms[0][..])), dated("bo@example.org", 4, Some(&bo)), dated(ADA, 5, None)];
    scratch.write("inbox/all.mbox", mbox(&mails));
    let slipped = |scratch: &Scratch| column(&scratch.json(&["status"]).1["players"], "slipped");
    assert_eq!(slipped(&scratch), ["false", "true", "false"]);

    // Her second thought comes twice, and only the mail can show that it is the later.
    scratch.write("inbox/bare.xlsx", &forms[1]);
    scratch.write("inbox/later.zip", zip(&[("later.eml", &dated(ADA, 6, Some(&forms[1])))]));
    scratch.write("inbox/notes.txt", "Ask Cy.");
    scratch.ok(&["turn", "--lenient"]);
    assert_eq!(
        (gifts(&scratch, &month(2)), scratch.list("inbox")),
        (vec!["80".into()], vec!["notes.txt".into()])
    );
    assert_eq!(scratch.list("archive/westmark-1247-01"), ["all.mbox", "later.zip", "set-aside"]);
    let before = scratch.files(".");
    scratch.ok(&["redo"]);
    assert!(scratch.files(".") == before);
}

#[test]
fn outlooks_own_times_and_kinds_of_mail_are_heeded() {
    let scratch = begun();
    let forms = [70, 80, 90].map(|gold| gift(&scratch, 1, gold));
    let saved = |class, day, form: usize| {
        Outlook { class, day, ..Outlook::from(ADA) }.with_file("orders.xlsx", &forms[form]).bytes()
    };
    scratch.write("inbox/z.msg", saved("IPM.Note", 3, 0));
    scratch.write("inbox/m.msg", saved("IPM.Note", 4, 1));
    let draft = Outlook { headers: "X-Hexreeve: 1\r\n", day: 5, ..Outlook::from(ADA) };
    for (bytes, code) in [
        (saved("REPORT.IPM.Note.NDR", 5, 2), "bounce"),
        (saved("IPM.Note.Rules.OofTemplate.Microsoft", 5, 2), "not-a-return"),
        (draft.with_file("orders.xlsx", &forms[2]).bytes(), "not-a-return"),
    ] {
        scratch.write("inbox/a.msg", bytes);
        let codes = vec![format!("warning {code}"), "warning earlier-return".into()];
        assert_eq!(sorted(&scratch, &[]), (vec!["inbox/m.msg".into()], codes));
    }
}
