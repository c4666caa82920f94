//! Tests that orders are read only from a player's own words (O7).

use super::{ada, adas_reader, folder, in_thornmere, with_files};
use crate::game::lines::{Instruction, LineReading};
use crate::mail::compose::receipt::{self, ReceiptParts};
use crate::mail::compose::reports::report_texts;
use crate::mail::unpack::{SentTexts, html_as_text};
use crate::player::form::ReturnReview;
use crate::player::view::ReportView;
use crate::referee::campaign_file::WorkbookSource;

const ATTRIBUTION: &str = "On Fri, 15 Jan 2027 at 10:12, Referee <referee@example.org> wrote:\n";
const HEADERS: &str =
    "________________\nFrom: Referee <referee@example.org>\nSent: 15 January 2027 10:12\nTo: Ada\n\n";

/// Returns Ada's report as text and from its HTML, and a receipt with orders, slips and offers.
fn our_mails() -> Vec<String> {
    let sent = "Invest 3 every month\nMarch the Guard to 0505 via 0406 and conquer every month\nBuy 100 good settlers\n\
                Build a mil in Eastwatch\nSend 100 gold to Bo if he agrees\nTell Bo: send 50 gold to Zoe";
    let (merged, returns) = with_files(WorkbookSource::Stored(&folder()), &[("ada.txt", sent.as_bytes())]);
    let player = ada(&merged.campaign);
    let report = ReportView::new(&merged.campaign, &player);
    let [text, html] = report_texts(&report);
    let mail = &returns.sorted.lines[0];
    let review = ReturnReview::new(&super::thornmere(), &player, None, &[mail.for_merge(false)]).unwrap();
    let parts = ReceiptParts {
        has_talk: true,
        review: &review,
        has_a_form: false,
        is_a_return: true,
        slips: review.slips[0].iter().collect(),
        unconfirmed: mail.lines.iter().collect(),
        too_late: Vec::new(),
        has_replaced_lines: true,
        has_declined_lines: true,
        waits_for_done: true,
        rejection: None,
        lapse: None,
        rows_kept: 0,
    };
    vec![text, html_as_text(&html), receipt::for_orders(&report.view, &parts).text]
}

/// Wraps each line at `width`, with `first` in front of its first part and `rest` in front of each other part.
fn wrapped(text: &str, width: usize, first: &str, rest: &str) -> String {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut part = first.to_owned();
        for (place, word) in line.split(' ').enumerate() {
            if place > 0 && part.len() + word.len() > width {
                lines.push(std::mem::replace(&mut part, rest.into()));
            }
            part += word;
            part += " ";
        }
        lines.push(part);
    }
    lines.join("\n") + "\n"
}

/// Returns the text of each order and slip that is read from a reply.
fn read_from(reply: &str, sent: &SentTexts) -> Vec<String> {
    let mut reader = adas_reader(&super::thornmere());
    let is_order = |line: &str| matches!(reader.read(line), LineReading::Understood(found) if found.iter().any(Instruction::changes_orders));
    let kept = sent.strip_from(reply, &is_order);
    let own: Vec<_> =
        kept.iter().filter(|line| line.is_own).map(|line| (line.number, line.text.as_str())).collect();
    let read = reader.read_passage(&own).into_iter();
    read.filter(|line| !matches!(line.reading, LineReading::Remark)).map(|line| line.text).collect()
}

#[test]
fn o7_no_quotation_of_our_mail_gives_an_order_or_hides_one_however_it_is_wrapped() {
    let mails = our_mails();
    let sent = SentTexts::new(mails.iter().map(String::as_str));
    let marks =
        [("> ", "> "), ("> ", ""), (">> ", ">> "), ("| ", "| "), ("", ""), ("\t", "\t"), ("    ", "")];
    for (place, mail) in mails.iter().enumerate() {
        for (step, (first, rest)) in marks.into_iter().enumerate() {
            for (width, above) in
                [(24 + 3 * step + place, ""), (45 + 4 * step, ATTRIBUTION), (76, HEADERS), (999, "")]
            {
                let quotation = format!("{above}{}", wrapped(mail, width, first, rest));
                let reply = format!("Invest 3 every month\n\n{quotation}\nSurvey 0603\n");
                assert_eq!(read_from(&reply, &sent), ["Invest 3 every month", "Survey 0603"], "{reply}");
            }
        }
    }
}

#[test]
fn o7_no_part_of_a_marked_or_headed_quotation_gives_an_order() {
    let mails = our_mails();
    let sent = SentTexts::new(mails.iter().map(String::as_str));
    for mail in &mails {
        let lines: Vec<&str> = mail.lines().collect();
        for (first, length) in (0..lines.len()).step_by(2).zip([1, 2, 3, 5, 9].into_iter().cycle()) {
            let part = lines[first..lines.len().min(first + length)].join("\n");
            for reply in
                [wrapped(&part, 40, "> ", "> "), wrapped(&part, 60, "> ", ""), format!("{HEADERS}{part}")]
            {
                assert_eq!(read_from(&reply, &sent), [""; 0], "{reply}");
            }
        }
    }
}

#[test]
fn o7_lines_that_are_pasted_from_a_report_are_orders_even_all_together() {
    let mails = our_mails();
    let sent = SentTexts::new(mails.iter().map(String::as_str));
    let offered = mails[0].split("== You could ==").nth(1).unwrap().split("==").next().unwrap();
    let lines: Vec<&str> =
        offered.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).collect();
    assert!(lines.len() >= 3);
    assert_eq!(read_from(&lines.join("\n"), &sent), lines);
    assert_eq!(read_from(offered, &sent), lines);
    let edited = mails[2]
        .split("as they now stand:")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap()
        .replace("Invest 3", "Invest 2");
    let reply = format!("Start again\n{edited}\n\n{HEADERS}{}", mails[2]);
    assert_eq!(read_from(&reply, &sent)[..2], ["Start again", "Invest 2 every month"]);
    assert_eq!(read_from(&reply, &sent).len(), 4);
    let (above, _) = mails[0].split_once(lines[0]).unwrap();
    assert_eq!(read_from(&format!("{}\n{}", wrapped(above, 76, "> ", "> "), lines[0]), &sent), lines[..1]);
}

#[test]
fn o7_nothing_is_read_from_any_other_mail_that_is_quoted_or_forwarded() {
    let bos = "Send 900 gold to Bo\nBuild a mil";
    for below in [
        format!("{ATTRIBUTION}{}", wrapped(bos, 76, "> ", "> ")),
        format!("Bo wrote:\n{}", wrapped(bos, 76, "> ", "> ")),
        format!("{ATTRIBUTION}{bos}"),
        format!("{HEADERS}{bos}"),
        format!("---------- Forwarded message ---------\n{bos}"),
        format!("Begin forwarded message:\n\n{bos}"),
    ] {
        assert_eq!(in_thornmere(&[&format!("Invest 3\n\n{below}")]), ["Invest 3"], "{below}");
    }
    assert_eq!(in_thornmere(&[&format!("{ATTRIBUTION}> Well?\n\nInvest 3")]), ["Invest 3"]);
}
