//! What the writer of a mail has newly said, less all that it quotes (L2).

use mail_parser::decoders::html::html_to_text;

use crate::files::Postmark;

/// The text of one mail. A mail that it forwards has its own.
#[derive(Clone)]
pub struct Words {
    pub postmark: Postmark,
    plain: String,
    html: String,
}

impl Words {
    pub(super) fn of(postmark: Postmark) -> Self {
        Self { postmark, plain: String::new(), html: String::new() }
    }

    /// An attachment may part the text in two.
    pub(super) fn add(&mut self, text: &str, is_html: bool) {
        let whole = if is_html { &mut self.html } else { &mut self.plain };
        whole.push_str(text);
        whole.push('\n');
    }

    pub fn new_text(&self) -> String {
        match self.plain.trim() {
            "" => unquoted(&html_to_text(&with_quotes_marked(&self.html))),
            _ => unquoted(&self.plain),
        }
    }
}

/// The library knows neither that a block ends a line, nor which are quotations.
fn with_quotes_marked(html: &str) -> String {
    let (mut marked, mut depth) = (String::new(), 0_usize);
    for piece in html.split_inclusive('>') {
        let tag = piece.rsplit_once('<').map_or("", |(_, tag)| tag).to_ascii_lowercase();
        let name = tag.split([' ', '>', '\n', '\r']).next().unwrap_or_default();
        if depth == 0 {
            marked += piece;
            marked += match name {
                "blockquote" => "<br>&gt;<br>",
                "/div" | "br" if !tag.starts_with("br>") => "<br>",
                _ => "",
            };
        }
        match name {
            "blockquote" => depth += 1,
            "/blockquote" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    marked
}

fn is_quote(line: &str) -> bool {
    line.starts_with('>')
}

/// "From: Ada", in whatever language.
fn is_header(line: &str) -> bool {
    line.split_once(": ")
        .is_some_and(|(name, _)| name.chars().count() < 16 && !name.contains(|c: char| c.is_ascii_digit()))
}

/// Whether all from here down is a signature, or another mail that is copied without quoting, as Outlook does.
fn is_the_end(lines: &[&str]) -> bool {
    let is_rule = |line: &str| line.starts_with("-----") || line.starts_with("_____");
    let mut filled = lines.iter().take(8).map(|line| line.trim()).filter(|line| !line.is_empty()).peekable();
    let has_rule = filled.next_if(|line| is_rule(line)).is_some();
    let headers: Vec<&str> = filled.take_while(|line| is_header(line)).collect();
    let is_copied =
        headers.len() >= 3 && (has_rule || headers[0].contains('@') || headers[0].starts_with("From:"));
    lines[0] == "-- " || is_copied && !lines[0].trim().is_empty()
}

/// Answers between the quoted lines, and below them, are kept.
fn unquoted(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let end = (0..lines.len()).find(|&place| is_the_end(&lines[place..])).unwrap_or(lines.len());
    let mut kept: Vec<&str> = Vec::new();
    for (place, line) in lines[..end].iter().map(|line| line.trim_end()).enumerate() {
        if !is_quote(line) {
            kept.extend(
                (!line.is_empty() || kept.last().is_some_and(|last| !last.is_empty())).then_some(line),
            );
        } else if place > 0 && !is_quote(lines[place - 1]) {
            drop_attribution(&mut kept);
        }
    }
    kept.join("\n").trim().into()
}

/// "On 3 March 2027, Ada <ada@example.org> wrote:", which may have been wrapped on to a second line.
fn drop_attribution(kept: &mut Vec<&str>) {
    let last = kept.len() - usize::from(kept.last() == Some(&""));
    let Some(line) = kept[..last].last().filter(|line| line.ends_with(':')) else { return };
    let has_date =
        |line: &str| line.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count() >= 2;
    if has_date(line) {
        kept.truncate(last - 1);
    } else if last >= 2
        && has_date(kept[last - 2])
        && [line, kept[last - 2]].iter().any(|line| line.contains(['@', '<']))
    {
        kept.truncate(last - 2);
    } else if line.ends_with("wrote:") || line.contains('@') {
        kept.truncate(last - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn l2_only_the_new_text_of_a_reply_is_kept() {
        for (mail, new) in [
            ("Yes.\r\n\r\nOn 3 Mar 2027, at 10:15, Ref <r@example.org> wrote:\r\n\r\n> Report\r\n", "Yes."),
            ("Yes.\n\nOn Wed, 3 Mar 2027 at 10:15, The Referee <\nr@example.org> wrote:\n> Report", "Yes."),
            (
                "Am 03.03.27 um 10:15 schrieb Ref:\n> Wolves?\n\nHunt them.\n> Tin?\nBuy it.",
                "Hunt them.\nBuy it.",
            ),
            ("Yes.\n\n________________\nVon: Ref\nGesendet: Mittwoch\nAn: Ada\n\nReport", "Yes."),
            ("Yes.\n-----Original Message-----\nFrom: Ref\nSent: today\nTo: Ada\nReport", "Yes."),
            ("Yes.\n\nFrom: Ref\nSent: today\nTo: Ada\nSubject: March\n\nReport", "Yes."),
            ("Yes.\n-- \nAda, Queen of Avalon", "Yes."),
            ("You said:\n> Wolves\nWhere?", "You said:\nWhere?"),
            ("Gold: 5\nMen: 6\nTin: 7\n--\nThat is all.", "Gold: 5\nMen: 6\nTin: 7\n--\nThat is all."),
            ("> Report", ""),
        ] {
            assert_eq!(unquoted(mail), new, "{mail}");
        }
    }

    #[test]
    fn l2_a_mail_that_is_only_html_loses_its_quotations_too() {
        let html = "<div>Tin &amp; salt</div><div>for sale</div><div>On 3 Mar 2027, Ref wrote:<br></div>\
                    <BLOCKQUOTE type=cite>Report<blockquote>Older</blockquote>More</BLOCKQUOTE><p>Ada</p>";
        assert_eq!(unquoted(&html_to_text(&with_quotes_marked(html))), "Tin & salt\nfor sale\nAda");
    }
}
