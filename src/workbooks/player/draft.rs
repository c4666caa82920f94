//! A mail to a player, ready to send, with their workbook attached.

use mail_builder::MessageBuilder;
use mail_builder::headers::address::Address;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::date::Date;
use mail_builder::headers::raw::Raw;
use mail_builder::mime::MimePart;
use sha2::{Digest, Sha256};

use super::headlines;
use crate::base::{shortened, tidy};
use crate::view::PlayerView;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/// 1 January 2000. The real date would give the same month different bytes each time, and a mail
/// program dates a draft afresh as it sends it.
const DATE: i64 = 946_684_800;

pub fn draft(view: &PlayerView, file_name: &str, workbook: &[u8]) -> Vec<u8> {
    let points: String = headlines::headlines(view).iter().map(|line| format!("- {line}\n")).collect();
    let text = format!(
        "{}\n\n{}\n\n{points}\nThe attached workbook has your full report. {}\n",
        headlines::greeting(view),
        headlines::opening(view),
        headlines::request(view)
    );
    // No text can be made to hold a boundary that follows from that text.
    let digest = Sha256::new().chain_update(&text).chain_update(workbook).finalize();
    let unique: String = digest[..12].iter().map(|byte| format!("{byte:02x}")).collect();
    let parts = vec![MimePart::new("text/plain", text), MimePart::new(XLSX, workbook).attachment(file_name)];

    let subject =
        format!("{}, {}: your report", shortened(&tidy(&view.campaign), 200), view.month.in_words());
    let name = shortened(view.player.as_str(), 200);
    let to = view.email.iter().map(|address| Address::new_address(Some(name.as_str()), address));
    let mut mail = MessageBuilder::new()
        // Outlook and Thunderbird open a mail with this header for sending, not for reading.
        .header("X-Unsent", Raw::new("1"))
        .subject(subject)
        .date(Date::new(DATE))
        .message_id(format!("{unique}@hexreeve.invalid"))
        .body(MimePart::new(
            ContentType::new("multipart/mixed").attribute("boundary", format!("={unique}")),
            parts,
        ));
    if let Some(referee) = view.referee_email.first() {
        mail = mail.from(referee.as_str());
    }
    if !view.email.is_empty() {
        mail = mail.to(Address::new_list(to.collect()));
    }
    let mut bytes = Vec::new();
    mail.serialize(&mut bytes);
    bytes
}
