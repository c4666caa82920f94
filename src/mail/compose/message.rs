//! A mail from the referee to a player, and its bytes as a draft or as a sent message.

use jiff::Timestamp;
use mail_builder::MessageBuilder;
use mail_builder::headers::Header;
use mail_builder::headers::address::Address;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::date::Date;
use mail_builder::headers::raw::Raw;
use mail_builder::headers::text::Text;
use mail_builder::mime::MimePart;

use crate::base::{Name, base64, digest, shortened, tidy};
use crate::render::player::report::html::{PICTURE_ID, as_html, print_style, readable};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
/// The HTML that opens a table around the mail in classic Outlook, which lays a mail out with Word and so ignores
/// `max-width`. The table is inside a comment that only Outlook reads.
const OUTLOOK_OPENING: &str = "<!--[if mso]><table role=\"presentation\" width=\"664\" align=\"center\" cellpadding=\"12\" \
                               cellspacing=\"0\"><tr><td style=\"font-family:Segoe UI,Arial,sans-serif\"><![endif]-->";
const OUTLOOK_CLOSING: &str = "<!--[if mso]></td></tr></table><![endif]-->";

/// The header that is on every mail that the program sends, so that it can recognise its own mail.
pub const SENT_HEADER: &str = "X-Hexreeve";
/// The host in the Message-ID of every draft, so that the program can recognise mail that was sent from a draft.
pub const OUR_HOST: &str = "hexreeve.invalid";

/// The file name of the map in a mail. A reply that quotes the mail may change the picture's id but keep this name.
pub const PICTURE_NAME: &str = "your-map.png";

/// Returns the start of a Message-ID, which is the mail's fingerprint if the program made that id.
pub fn fingerprint_in(message_id: &str) -> &str {
    message_id.split(['.', '@']).next().unwrap_or_default()
}

#[derive(Clone, Default)]
pub struct Mail {
    pub from: Option<String>,
    pub addressee: Name,
    pub to: Vec<String>,
    pub subject: String,
    /// The code of the player's Stamp, which the subject shows and the Message-ID repeats.
    pub code: Option<String>,
    pub text: String,
    /// The body as HTML, without the page around it.
    pub html: Option<String>,
    /// The PNG that the HTML shows.
    pub picture: Option<Vec<u8>>,
    /// The file name and bytes of the attached workbook.
    pub workbook: Option<(String, Vec<u8>)>,
    /// The file name and bytes of the attached book of the game.
    pub book: Option<(String, Vec<u8>)>,
    /// The Edition on the attached workbook's Stamp.
    pub edition: Option<String>,
    /// For a receipt, the keys of its player's mails that had come when it was made, and the digests of their form.
    pub covers: Vec<String>,
    /// Whether the mail is marked as automatic, so that no out-of-office reply answers it.
    pub is_automatic: bool,
}

impl Mail {
    /// Makes a subject line such as "Saltmarch, March 1247: your report".
    pub fn subject(campaign: &str, month: &str, topic: &str) -> String {
        format!("{}, {}: {topic}", shortened(&tidy(campaign), 200), shortened(month, 200))
    }

    /// Returns a digest of the text and workbook. The mail's Message-ID begins with it, so a reply can be matched.
    pub fn fingerprint(&self) -> String {
        let workbook = self.workbook.as_ref().map_or(&[][..], |(_, bytes)| bytes);
        digest(&[self.text.as_bytes(), workbook])
    }

    /// Returns the mail as a draft. A draft has no date, because the referee's mail program adds one when it is sent.
    pub fn draft(&self) -> Vec<u8> {
        // Outlook and Thunderbird open a mail with this header for sending, not for reading.
        let mail = MessageBuilder::new().date(Date::new(0)).header("X-Unsent", Raw::new("1"));
        // mail_builder dates any mail that has no date, so one is put on the first line and taken off again.
        let bytes = self.bytes(mail, |unique| format!("{unique}@{OUR_HOST}"));
        bytes.splitn(2, |&byte| byte == b'\n').last().unwrap_or_default().into()
    }

    /// Returns the mail's bytes for sending. `edition` counts the mails of this kind that have surely gone before.
    /// A mail that is resent while in doubt thus keeps its Message-ID, by which many mailboxes drop a second copy.
    pub fn as_sent(&self, now: Timestamp, edition: usize) -> Vec<u8> {
        let mut mail =
            MessageBuilder::new().date(Date::new(now.as_second())).header(SENT_HEADER, Raw::new("1"));
        if self.is_automatic {
            mail = mail.header("Auto-Submitted", Raw::new("auto-generated"));
        }
        let host = self.from.iter().filter_map(|from| from.split('@').nth(1)).find(|host| host.is_ascii());
        let id = |unique: &str| format!("{unique}.{edition}@{}", host.unwrap_or(OUR_HOST));
        self.bytes(mail, id)
    }

    /// Returns the mail as a web page that needs no other file, since the picture is inside it.
    pub fn as_page(&self) -> String {
        let mut body = self.html.clone().unwrap_or_else(|| as_html(&self.text));
        if let Some(png) = &self.picture {
            // Quotation marks are escaped in all that anyone has typed, so only the picture's own tag can match.
            let inside = format!("src=\"data:image/png;base64,{}\"", base64(png));
            body = body.replacen(&format!("src=\"cid:{PICTURE_ID}\""), &inside, 1);
        }
        self.page(&body, &print_style(&self.text))
    }

    /// Returns the mail's plain text, under a first line that gives its subject.
    pub fn as_text(&self) -> String {
        readable(&format!("Subject: {}\n\n{}", self.subject, self.text))
    }

    /// Wraps the HTML body in a page that has no script, fetches nothing, and breaks words too long for a phone.
    fn page(&self, body: &str, style: &str) -> String {
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{}</title>\n{style}</head>\n\
             <body style=\"margin:0;background:#FFFFFF\">\n{OUTLOOK_OPENING}\n<div style=\"max-width:640px;margin:0 auto;padding:12px;\
             background:#FFFFFF;color:#1F2328;font:16px/1.45 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif;\
             word-wrap:break-word;overflow-wrap:anywhere\">\n{body}</div>\n{OUTLOOK_CLOSING}\n</body>\n</html>\n",
            as_html(&self.subject)
        )
    }

    fn bytes<'a>(&'a self, mail: MessageBuilder<'a>, id: impl Fn(&str) -> String) -> Vec<u8> {
        // The boundaries are made from a digest of the text, so nobody can write a text that contains one.
        let unique = self.fingerprint();
        let multipart = |kind: &str, parts| {
            let boundary = format!("={}{unique}", &kind[..1]);
            let mut content_type =
                ContentType::new(format!("multipart/{kind}")).attribute("boundary", boundary);
            // RFC 2387 has a related body name the type of its first part.
            if kind == "related" {
                content_type = content_type.attribute("type", "text/html");
            }
            MimePart::new(content_type, parts)
        };
        let mut body = MimePart::new("text/plain", readable(&self.text));
        if let Some(html) = &self.html {
            let mut page = MimePart::new("text/html", self.page(html, ""));
            if let Some(png) = &self.picture {
                let kind = ContentType::new("image/png").attribute("name", PICTURE_NAME);
                let picture = MimePart::new(kind, &png[..]).inline().cid(PICTURE_ID);
                page = multipart("related", vec![page, picture]);
            }
            body = multipart("alternative", vec![body, page]);
        }
        let files = [(XLSX, &self.workbook), ("text/html; charset=utf-8", &self.book)];
        let files = files
            .into_iter()
            .filter_map(|(kind, file)| file.as_ref().map(|(name, bytes)| attachment(kind, name, bytes)));
        let files: Vec<MimePart> = files.collect();
        if !files.is_empty() {
            body = multipart("mixed", [body].into_iter().chain(files).collect());
        }
        let with_code = self.code.as_ref().map_or(unique.clone(), |code| format!("{unique}.{code}"));
        let mut mail = mail.subject(self.subject.as_str()).message_id(id(&with_code)).body(body);
        if let Some(referee) = &self.from {
            mail = mail.from(referee.as_str());
        }
        if !self.to.is_empty() {
            let name = shortened(self.addressee.as_str(), 200);
            let to = self.to.iter().map(|address| Address::new_address(Some(name.clone()), address));
            mail = mail.to(Address::new_list(to.collect()));
        }
        let mut bytes = Vec::new();
        mail.serialize(&mut bytes);
        bytes
    }
}

/// Makes an attached file's MIME part. mail_builder writes a name like Zoë's only as RFC 2231's `filename*=`, but Outlook
/// looks for `name=` in the encoded words of RFC 2047. The name needs no escaping, since it never holds a quote.
fn attachment<'a>(kind: &str, name: &'a str, bytes: &'a [u8]) -> MimePart<'a> {
    let mut words = Vec::new();
    Text::new(name).write_header(&mut words, 0);
    let words = String::from_utf8_lossy(&words).split_whitespace().collect::<Vec<_>>().join(" ");
    MimePart::raw(bytes)
        .header("Content-Type", Raw::new(format!("{kind}; name=\"{words}\"")))
        .attachment(name)
}
