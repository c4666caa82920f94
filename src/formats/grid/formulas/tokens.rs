//! Splits a formula into tokens, just far enough to tell sheet names and text literals from everything else.

use crate::base::Address;

/// One token of a formula, exactly as it is written.
#[derive(Clone, Copy)]
pub enum FormulaToken<'a> {
    /// A text literal with its quotes, such as `"Total"`.
    Text(&'a str),
    /// A sheet or a range of sheets, such as `Letters!`, `'Q1 plan'!` or `First:Last!`.
    Sheets(&'a str),
    Other(&'a str),
}

impl<'a> FormulaToken<'a> {
    pub fn as_str(self) -> &'a str {
        let (Self::Text(raw) | Self::Sheets(raw) | Self::Other(raw)) = self;
        raw
    }
}

pub fn tokens(mut rest: &str) -> Vec<FormulaToken<'_>> {
    let word =
        |text: &str| text.find(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)).unwrap_or(text.len());
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            // Brackets hold an Excel table's columns, or another workbook whose sheet follows.
            '[' => {
                let end = bracketed_length(rest);
                end + word(&rest[end..])
            }
            _ => {
                let (name, after) = rest.split_at(word(rest).max(first.len_utf8()));
                // In `Letters!A1:Letters!B2` the colon is between two cells.
                let is_cell = matches!(tokens.last(), Some(FormulaToken::Sheets(_)))
                    || Address::parse(&name.replace('$', "")).is_some();
                let last = after
                    .strip_prefix(':')
                    .filter(|last| word(name) > 0 && !is_cell && last[word(last)..].starts_with('!'));
                name.len() + last.map_or(0, |last| 1 + word(last))
            }
        };
        let is_sheet = first != '"' && rest[length..].starts_with('!');
        let token;
        (token, rest) = rest.split_at(length + usize::from(is_sheet));
        tokens.push(match first {
            '"' => FormulaToken::Text(token),
            _ if is_sheet => FormulaToken::Sheets(token),
            _ => FormulaToken::Other(token),
        });
    }
    tokens
}

/// Returns the length of the bracketed text at the start. Brackets may nest, and `'` escapes the next character.
fn bracketed_length(text: &str) -> usize {
    let mut depth = 0;
    let mut is_escaped = false;
    let closes = |&(_, letter): &(usize, char)| {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\'' => is_escaped = true,
            '[' => depth += 1,
            ']' => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    text.char_indices().find(closes).map_or(text.len(), |(end, _)| end + 1)
}

/// Returns the length of the quoted text at the start, with both quotes. A doubled quote stands for itself.
fn quoted_length(text: &str, mark: char) -> usize {
    let mut length = 0;
    while text[length..].starts_with(mark) {
        length = text[length + 1..].find(mark).map_or(text.len(), |end| length + end + 2);
    }
    length
}

pub fn unquote(text: &str, mark: char) -> String {
    let inside = text.strip_prefix(mark).and_then(|text| text.strip_suffix(mark));
    inside.map_or(text.into(), |inside| inside.replace(&format!("{mark}{mark}"), &mark.to_string()))
}

pub fn quote(text: &str, mark: char) -> String {
    format!("{mark}{}{mark}", text.replace(mark, &format!("{mark}{mark}")))
}

pub fn sheets_in(token: &str) -> String {
    unquote(token.trim_end_matches('!'), '\'')
}

/// Returns every sheet that a formula names. A sheet of another workbook begins with its number, as `[1]Prices`.
pub fn sheets_named(formula: &str) -> Vec<String> {
    let names = |token| if let FormulaToken::Sheets(raw) = token { Some(sheets_in(raw)) } else { None };
    let runs = tokens(formula).into_iter().filter_map(names);
    runs.flat_map(|run| run.split(':').map(String::from).collect::<Vec<_>>()).collect()
}
