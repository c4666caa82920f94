//! Gives the body of a mail as plain text (L2).

use crate::mail::Postmark;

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
        if self.plain.trim().is_empty() { html_as_text(&self.html) } else { self.plain.clone() }
    }

    /// Returns the mail's plain text and its HTML as text, either of which a reply may quote.
    pub fn both_texts(&self) -> [String; 2] {
        [self.plain.clone(), html_as_text(&self.html)]
    }
}

/// Converts HTML to text. Each paragraph, list item and table cell gets its own line, and no line is wrapped.
pub fn html_as_text(html: &str) -> String {
    /// The parser's time grows with the square of how deeply tags are nested, so their number is limited.
    const MOST_TAGS: usize = 20_000;
    const WIDTH: usize = 100_000;
    let end = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(start, _)| start);
    let converter = html2text::config::plain_no_decorate().raw_mode(true).allow_width_overflow();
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
    fn tags_nested_past_all_reason_still_give_their_words() {
        for tag in ["<div>", "<b>", "<table><tr><td>"] {
            assert!(html_as_text(&format!("Hello{}", tag.repeat(30_000))).contains("Hello"), "{tag}");
        }
    }
}
