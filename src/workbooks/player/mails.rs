//! The mails that carry a player's workbook: their report, its correction and a reminder.

use super::report::{Block, html, request, text};
use crate::view::PlayerView;
use crate::workbooks::mail::{Mail, as_html};

pub const REPORT: &str = "your report";

/// With the greeting put in front of `text`.
pub(super) fn to_player(view: &PlayerView, topic: &str, text: &str) -> Mail {
    Mail {
        from: view.referee_email.first().cloned(),
        addressee: view.player.clone(),
        to: view.email.clone(),
        subject: Mail::subject(&view.campaign, &view.month_in_words(), topic),
        text: format!("Dear {},\n\n{text}\n", view.player),
        ..Mail::default()
    }
}

/// `map` is a PNG, and `workbook` has its file name.
pub(super) fn report(
    view: &PlayerView,
    blocks: &[Block],
    map: Option<Vec<u8>>,
    workbook: (String, Vec<u8>),
) -> Mail {
    let (text, html) = (text::of(blocks), html::of(blocks, map.is_some()));
    Mail { text, html: Some(html), picture: map, workbook: Some(workbook), ..to_player(view, REPORT, "") }
}

fn with_notice(notice: &str, mail: Mail) -> Mail {
    let html = mail.html.map(|html| format!("<p><b>{}</b></p>\n{html}", as_html(notice)));
    Mail { text: format!("{notice}\n\n{}", mail.text), html, ..mail }
}

pub fn corrected(report: Mail) -> Mail {
    let notice = "This corrected report takes the place of any that you have had for this month. Orders that you \
                  have already sent still count, unless you send new ones.";
    with_notice(notice, Mail { subject: format!("Corrected: {}", report.subject), ..report })
}

/// For a month that has been resolved since.
pub fn belated(report: Mail) -> Mail {
    let notice = "This report could not be sent in time. It is for you to read, but its month is over, so please \
                  fill in the newest one's form instead.";
    with_notice(notice, report)
}

/// Its form can't tell, since no file depends on the clock.
pub fn overdue(mail: Mail) -> Mail {
    with_notice(
        "The day that this mail asks you to answer by has passed. Please answer as soon as you can.",
        mail,
    )
}

pub fn reminder(view: &PlayerView, report: Mail) -> Mail {
    let (month, request) = (view.month_in_words(), request(view));
    let text =
        format!("Your orders for {month} have not come in yet, so here is your workbook again. {request}");
    Mail { workbook: report.workbook, is_automatic: true, ..to_player(view, "a reminder", &text) }
}
