//! Makes the links that open a mail to the referee with orders typed in it (RFC 6068).

use super::block::{Block, OrderLine};
use crate::base::{shortened, tidy};
use crate::player::view::PlayerView;

/// Returns a link that opens a mail with these lines, or `None` if the campaign has no Referee email.
pub fn link<'a>(view: &PlayerView, lines: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let (name, host) = view.referee_email.first()?.split_once('@')?;
    let subject = format!("{} [{}]", shortened(&tidy(&view.campaign), 200), view.stamp.code());
    let body = lines.into_iter().collect::<Vec<_>>().join("\r\n");
    let [name, host, subject, body] = [name, host, &subject, &body].map(encoded);
    Some(format!("mailto:{name}@{host}?subject={subject}&body={body}"))
}

/// Makes the block for a line that the player may send, with a note on what it costs and brings.
pub fn offered(line: &str, note: String, view: &PlayerView) -> Block {
    Block::Line(OrderLine { line: line.into(), note, mailto: link(view, [line]) })
}

/// Percent-encodes every byte but those that mean nothing in any part of a URI.
fn encoded(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}
