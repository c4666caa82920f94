//! Gives the body of a mail as plain text (L2).

use crate::base::normalise;
use crate::mail::Postmark;

/// The most HTML tags that are parsed. There is a limit because the parser's time grows with the square of how deeply
/// tags are nested.
const MOST_TAGS: usize = 20_000;

/// The text of one mail. A mail that it forwards has its own.
#[derive(Clone)]
pub struct Words {
    pub postmark: Postmark,
    /// The index, in the delivery's `words`, of the mail that forwards this one.
    pub forwarded_by: Option<usize>,
    plain: String,
    html: String,
}

impl Words {
    pub(super) fn new(postmark: Postmark, forwarded_by: Option<usize>) -> Self {
        Self { postmark, forwarded_by, plain: String::new(), html: String::new() }
    }

    /// Appends a part of the mail's body. There may be several, since an attachment can split the body in two.
    pub(super) fn add(&mut self, text: &str, is_html: bool) {
        let whole = if is_html { &mut self.html } else { &mut self.plain };
        whole.push_str(text);
        whole.push('\n');
    }

    /// Returns all that the mail says, quotations included. Its HTML is used only if it has no plain text.
    pub fn text(&self) -> String {
        let text = if self.plain.trim().is_empty() { html_as_text(&self.html) } else { self.plain.clone() };
        let struck = struck_out(&self.html);
        if struck.is_empty() {
            return text;
        }
        // Plain text has no way to show a line through words, so it would turn a withdrawn order back into an order.
        let marked = |line: &str| {
            let is_struck = struck.iter().any(|words| normalise(line).contains(words));
            format!("{line}{}\n", if is_struck { " (struck out)" } else { "" })
        };
        text.lines().map(marked).collect()
    }

    /// Returns the mail's plain text and its HTML as text, either of which a reply may quote.
    pub fn both_texts(&self) -> [String; 2] {
        [self.plain.clone(), html_as_text(&self.html)]
    }
}

/// Returns each line of the words that are struck out in some HTML, in their normal form.
fn struck_out(html: &str) -> Vec<String> {
    const MOST_PASSAGES: usize = 50;
    let lower = html.to_ascii_lowercase();
    let passage = |(start, _): (usize, &str)| {
        let tag = lower[start + 1..].split(['<', '>']).next()?;
        let name = tag.split_whitespace().next()?;
        if !["s", "strike", "del"].contains(&name) && !tag.contains("line-through") {
            return None;
        }
        let inside = start + tag.len() + 2;
        let length = lower.get(inside..)?.find(&format!("</{name}")).unwrap_or(0);
        Some(html_as_text(&html[inside..inside + length]))
    };
    let passages = lower.match_indices('<').take(MOST_TAGS).filter_map(passage).take(MOST_PASSAGES);
    passages
        .flat_map(|text| text.lines().map(normalise).collect::<Vec<_>>())
        .filter(|line| !line.is_empty())
        .collect()
}

/// Converts HTML to text. Each paragraph, list item and table cell gets its own line, and no line is wrapped.
pub fn html_as_text(html: &str) -> String {
    const WIDTH: usize = 100_000;
    let end = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(start, _)| start);
    let converter =
        html2text::config::plain_no_decorate().raw_mode(true).unicode_strikeout(false).allow_width_overflow();
    match converter.string_from_read(&html.as_bytes()[..end], WIDTH) {
        Ok(text) if end == html.len() => text,
        Ok(text) => text + "\n[This mail is too long to be shown whole. The rest is in its file.]",
        Err(_) => html.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn list_items_and_cells_do_not_run_together() {
        let html = "<style>p { color: red }</style><div>Tin &amp; salt</div><ul><li>Build</li><li>Explore</li></ul>\
                    <table><tr><td>Send</td><td>10</td><td>5</td></tr></table><blockquote>Old</blockquote>";
        let text = html_as_text(html);
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        assert_eq!(lines, ["Tin & salt", "* Build", "* Explore", "Send", "10", "5", "> Old"]);
    }

    #[test]
    fn words_that_are_struck_out_are_marked_in_the_plain_text() {
        let headers =
            mail_parser::MessageParser::default().parse_headers(b"From: a@example.org\n\n").unwrap();
        for struck in [
            "<strike>Send 5</strike>",
            "<S>Send 5</S>",
            "<span style=\"text-decoration:line-through\">Send 5</span>",
        ] {
            let mut words = Words::new(Postmark::from_message(&headers), None);
            words.add(&format!("<div>{struck}</div><div><span>Invest 3</span></div>"), true);
            assert_eq!(words.text(), "Send 5 (struck out)\nInvest 3\n");
        }
    }

    #[test]
    fn tags_nested_past_all_reason_still_give_their_words() {
        for tag in ["<div>", "<b>", "<table><tr><td>"] {
            assert!(html_as_text(&format!("Hello{}", tag.repeat(30_000))).contains("Hello"), "{tag}");
        }
    }
}
