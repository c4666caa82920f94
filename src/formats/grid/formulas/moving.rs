//! Adjusts a formula's references when it is copied or moved to another cell. Excel stores a formula that was dragged
//! over many cells only once, for the first of those cells.

use super::tokens::{FormulaToken, sheets_in, tokens};
use crate::base::Address;

/// Returns the formula as it reads after being copied from the cell `from` to the cell `to`.
pub fn dragged(formula: &str, from: Address, to: Address) -> String {
    Draggable::new(formula, from).to(to)
}

/// A formula that has been parsed once, so that it can be copied to many cells quickly.
pub struct Draggable {
    from: Address,
    /// Each reference that can move, with the text that goes before it.
    references: Vec<(String, CellRef)>,
    ending: String,
}

impl Draggable {
    pub fn new(formula: &str, from: Address) -> Self {
        let tokens = tokens(formula);
        let word = |index: Option<usize>| match index.and_then(|index| tokens.get(index)) {
            Some(FormulaToken::Other(word)) => *word,
            _ => "",
        };
        let reference_at = |index: usize| {
            // `LOG10(` is a function, and `Tab1[` a table.
            if word(Some(index + 1)).starts_with(['(', '[']) {
                return None;
            }
            let parts = parse_ref(word(Some(index)))?;
            // A column or a row alone is a name or a number, unless it is one end of `A:C` or `1:3`.
            let shape = |parts: CellRef| parts.map(|part| part.is_some());
            let is_twin =
                |colon, other| word(colon) == ":" && parse_ref(word(other)).map(shape) == Some(shape(parts));
            let is_end = || {
                is_twin(Some(index + 1), Some(index + 2))
                    || is_twin(index.checked_sub(1), index.checked_sub(2))
            };
            (shape(parts) == [true; 2] || is_end()).then_some(parts)
        };
        let mut references = Vec::new();
        let mut text = String::new();
        for (index, token) in tokens.iter().enumerate() {
            match reference_at(index) {
                Some(parts) => references.push((std::mem::take(&mut text), parts)),
                None => text.push_str(token.as_str()),
            }
        }
        Self { from, references, ending: text }
    }

    /// Returns the formula as it reads in another cell.
    pub fn to(&self, to: Address) -> String {
        let from = self.from;
        let by = [i64::from(to.column) - i64::from(from.column), i64::from(to.row) - i64::from(from.row)];
        let mut formula = String::new();
        for (before, parts) in &self.references {
            formula.push_str(before);
            push_ref(&mut formula, *parts, by);
        }
        formula + &self.ending
    }
}

/// Returns the formula as it reads after its whole row has moved. Only references to cells of that row change.
pub fn moved_with_its_row(formula: &str, sheet: &str, from: u32, to: u32) -> String {
    let mut is_elsewhere = false;
    let mut tokens = tokens(formula).into_iter().peekable();
    let mut moved = String::new();
    while let Some(token) = tokens.next() {
        let is_a_name = tokens.peek().is_some_and(|next| next.as_str().starts_with(['(', '[']));
        let cell = if is_a_name { None } else { parse_ref(token.as_str()) };
        match cell {
            Some([column @ Some(_), Some((is_absolute, row))]) if !is_elsewhere && row == i64::from(from) => {
                moved += &format_ref([column, Some((is_absolute, to.into()))], [0, 0])
            }
            _ => moved += token.as_str(),
        }
        // A sheet's name applies to both ends of a range.
        is_elsewhere = match token {
            FormulaToken::Sheets(raw) => sheets_in(raw).to_lowercase() != sheet.to_lowercase(),
            _ => is_elsewhere && (cell.is_some() || token.as_str() == ":"),
        };
    }
    moved
}

/// The column and the row of a reference, either of which may be absent. Each has a flag for a leading `$`.
type CellRef = [Option<(bool, i64)>; 2];

pub(super) fn parse_ref(word: &str) -> Option<CellRef> {
    if !word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let (letters, digits) =
        word.split_at(word.rfind(|c: char| c.is_ascii_alphabetic()).map_or(0, |last| last + 1));
    let part = |text: &str, number: fn(&str) -> Option<i64>| match text.strip_prefix('$') {
        _ if text.is_empty() => Some(None),
        held => Some(Some((held.is_some(), number(held.unwrap_or(text))?))),
    };
    let column = |letters: &str| {
        let address = Address::parse(&format!("{}1", letters.to_uppercase()))?;
        letters.bytes().all(|letter| letter.is_ascii_alphabetic()).then_some(address.column.into())
    };
    let row = |digits: &str| Some(Address::parse(&format!("A{digits}"))?.row.into());
    Some([part(letters, column)?, part(digits, row)?]).filter(|parts| *parts != [None; 2])
}

/// Writes a reference, moved by the given offset. Past a sheet's edge the reference wraps round, as in Excel.
pub(super) fn format_ref(parts: CellRef, by: [i64; 2]) -> String {
    let mut text = String::new();
    push_ref(&mut text, parts, by);
    text
}

fn push_ref(text: &mut String, [column, row]: CellRef, [across, down]: [i64; 2]) {
    let moved = |(is_absolute, index): (bool, i64), by: i64, last: i64| {
        if is_absolute { ("$", index) } else { ("", (index + by).rem_euclid(last + 1)) }
    };
    if let Some((mark, index)) = column.map(|part| moved(part, across, Address::LAST.column.into())) {
        text.push_str(mark);
        Address::push_letters(text, index as u16);
    }
    if let Some((mark, index)) = row.map(|part| moved(part, down, Address::LAST.row.into())) {
        text.extend([mark, itoa::Buffer::new().format(index + 1)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drags a formula two rows down and one column across.
    fn moved(formula: &str) -> String {
        dragged(formula, Address::new(3, 3), Address::new(5, 4))
    }

    #[test]
    fn what_no_dollar_holds_moves() {
        for (old, new) in [
            ("A1+$A1+A$1+$A$1+z9", "B3+$A3+B$1+$A$1+AA11"),
            ("'Q1 plan'!A1+Q1!A1+SUM('Q1:Q3'!A1:B2)", "'Q1 plan'!B3+Q1!B3+SUM('Q1:Q3'!B3:C4)"),
            ("SUM(A:C,$A:B,1:2,$1:1,Hexes!E:E)", "SUM(B:D,$A:C,3:4,$1:3,Hexes!F:F)"),
            ("XFD1048576", "A2"),
            ("[1]Q1!A1+A1#", "[1]Q1!B3+B3#"),
        ] {
            assert_eq!(moved(old), new);
        }
    }

    #[test]
    fn a_moved_row_takes_along_only_its_own_cells() {
        let old = r#"D8*$E$8+SUM(D2:D8)+D7+Realms!E8+SUM(Realms!A1:B8)+'orders'!A8+LOG8(8)&"A8""#;
        let new = r#"D9*$E$9+SUM(D2:D9)+D7+Realms!E8+SUM(Realms!A1:B8)+'orders'!A9+LOG8(8)&"A8""#;
        assert_eq!(moved_with_its_row(old, "Orders", 7, 8), new);
    }

    #[test]
    fn what_only_looks_like_a_cell_stays() {
        for formula in [
            r#"LOG10(100)+ATAN2(1,2)+1E5+1.5E-3+Tax+R2D2+XFE1+é1+_A1+A1.b&"A1""#,
            "Tab1[[#This Row],[Q1]]+Tab1[A1 ']B2]+Tab1[[Q1]:[Q2]]",
            r#"{"A1",2;3,4}"#,
        ] {
            assert_eq!(moved(formula), formula);
        }
    }
}
