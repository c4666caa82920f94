//! Writes the mails that carry a player's workbook: the report, its correction and a reminder.

use rust_xlsxwriter::XlsxError;

use super::message::Mail;
use crate::base::{Name, first_few};
use crate::game::campaign::CampaignData;
use crate::player::view::{PlayerView, ReportView, Stamp};
use crate::render::player::report::html::as_html;
use crate::render::player::report::{blocks, html, request, text};
use crate::render::player::{self, PlayerFiles};

pub const REPORT: &str = "your report";
const LAST_REPORT: &str = "the game is over";
pub const REMINDER: &str = "a reminder";
pub const BOOK: &str = "the book";
const CORRECTED: &str = "Corrected: ";

fn subject_with_code(campaign: &str, month: &str, topic: &str, stamp: &Stamp) -> String {
    format!("{} [{}]", Mail::subject(campaign, month, topic), stamp.code())
}

/// Returns the subject that this month's mail to a player has, without making the mail.
pub fn subject(campaign: &CampaignData, player: &Name, topic: &str) -> String {
    let stamp = Stamp::new(campaign, player, campaign.state.month);
    subject_with_code(&campaign.name, &campaign.state.month_in_words(), topic, &stamp)
}

pub fn report_subject(campaign: &CampaignData, player: &Name, is_corrected: bool) -> String {
    let subject = subject(campaign, player, if campaign.is_over() { LAST_REPORT } else { REPORT });
    if is_corrected { format!("{CORRECTED}{subject}") } else { subject }
}

/// Starts a mail from the referee to a player, with a greeting in front of `text`.
pub fn to_player(view: &PlayerView, topic: &str, text: &str) -> Mail {
    Mail {
        from: view.referee_email.first().cloned(),
        addressee: view.player.clone(),
        to: view.email.clone(),
        subject: subject_with_code(&view.campaign, &view.month_in_words(), topic, &view.stamp),
        code: Some(view.stamp.code()),
        text: format!("Dear {},\n\n{text}\n", view.player),
        ..Mail::default()
    }
}

/// Writes a player's report as a mail, with their workbook attached as `file_name`.
pub fn report(view: &ReportView, file_name: String) -> Result<Mail, XlsxError> {
    let PlayerFiles { report, map, workbook, edition } = player::files(view)?;
    Ok(Mail {
        text: text::render(&report),
        html: Some(html::render(&report, map.is_some())),
        picture: map,
        workbook: Some((file_name, workbook)),
        edition,
        ..to_player(&view.view, if view.view.ending.is_some() { LAST_REPORT } else { REPORT }, "")
    })
}

/// Returns only the report's plain text, which takes far less work to make than its workbook and map.
pub fn report_text(report: &ReportView) -> String {
    text::render(&blocks(report))
}

/// Returns the report's plain text and its HTML.
pub fn report_texts(report: &ReportView) -> [String; 2] {
    let blocks = blocks(report);
    [text::render(&blocks), html::render(&blocks, report.view.has_realm())]
}

fn with_notice(notice: &str, mail: Mail) -> Mail {
    let html = mail.html.map(|html| format!("<p><b>{}</b></p>\n{html}", as_html(notice)));
    Mail { text: format!("{notice}\n\n{}", mail.text), html, ..mail }
}

/// The differences between a player's new report and the one that they were sent.
#[derive(Clone)]
pub struct Correction {
    pub new_lines: Vec<String>,
    pub old_lines: Vec<String>,
    /// The names of the tables in the player's workbook that have changed.
    pub tables: Vec<String>,
    /// Whether the earlier form is no longer taken, because the Seed has been changed.
    pub voids_the_form: bool,
}

pub fn corrected(
    report: Mail,
    Correction { new_lines, old_lines, tables, voids_the_form }: &Correction,
) -> Mail {
    const MOST_LINES: usize = 12;
    let orders = if *voids_the_form {
        "Your earlier form no longer counts, so please send any orders again, in answer to this mail."
    } else {
        "Orders that you have already sent still count, unless you send new ones."
    };
    let notice =
        &format!("This corrected report takes the place of any that you have had for this month. {orders}");
    let mut text = String::new();
    let mut html = String::new();
    let has_lines = !new_lines.is_empty() || !old_lines.is_empty();
    for (heading, lines) in [
        ("It now says:", &new_lines[..]),
        ("It no longer says:", old_lines),
        ("These tables of your workbook have changed:", if has_lines { &[] } else { tables }),
    ] {
        let points: Vec<String> = first_few(lines.iter().cloned(), MOST_LINES).collect();
        if !points.is_empty() {
            text += &format!("{heading}\n- {}\n\n", points.join("\n- "));
            let items: Vec<String> = points.iter().map(|point| as_html(point)).collect();
            html += &format!("<p>{heading}</p>\n<ul><li>{}</li></ul>\n", items.join("</li><li>"));
        }
    }
    let report = Mail {
        subject: format!("{CORRECTED}{}", report.subject),
        text: text + &report.text,
        html: report.html.map(|body| format!("{html}<hr>\n{body}")),
        ..report
    };
    with_notice(notice, report)
}

/// Puts a notice in front of a report whose month was resolved before the report could be sent.
pub fn belated(report: Mail) -> Mail {
    let notice = "This report could not be sent in time. It is for you to read, but its month is over, so please \
                  answer the newest one instead.";
    with_notice(notice, report)
}

/// Puts a notice in front of a mail whose deadline has passed. The form can't say so, as no file depends on the clock.
pub fn overdue(mail: Mail) -> Mail {
    let notice = "The day that this mail asks you to answer by has passed. Please answer as soon as you can.";
    with_notice(notice, mail)
}

/// Writes a reminder, with the report's workbook. `has_written` is true if the player sent a mail with no orders in it.
pub fn reminder(view: &PlayerView, report: Mail, has_written: bool) -> Mail {
    let month = view.month_in_words();
    let lack = if has_written {
        format!("Your mail has come, but it had no orders for {month} that could be read")
    } else {
        format!("Your orders for {month} have not come in yet")
    };
    let text = format!(
        "{lack}. A reply in words will do, such as a line from your report, or \"No orders\" if you are content. {}",
        request(view)
    );
    let Mail { workbook, edition, .. } = report;
    Mail { workbook, edition, is_automatic: true, ..to_player(view, REMINDER, &text) }
}

/// Writes the mail that carries the book of the whole game, which is attached as `book`.
pub fn with_the_book(view: &PlayerView, book: (String, Vec<u8>)) -> Mail {
    let text = "Here is the book of our game, with every realm's land and battles. Save it, and open it in a browser.";
    Mail { book: Some(book), ..to_player(view, BOOK, text) }
}
