//! Parses and prints the addresses of spreadsheet cells, such as `B7`, and of ranges, such as `A1:C3`.

use std::fmt;

/// The position of a cell, with row and column counted from 0. Addresses sort by row and then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub row: u32,
    pub column: u16,
}

impl Address {
    /// The last cell of an Excel sheet.
    pub const LAST: Self = Self { row: 1_048_575, column: 16_383 };

    pub fn new(row: u32, column: u16) -> Self {
        Self { row, column }
    }

    /// Returns the address, or `None` if it lies beyond the last cell of a sheet.
    pub fn checked(row: impl TryInto<u32>, column: impl TryInto<u16>) -> Option<Self> {
        let address = Self::new(row.try_into().ok()?, column.try_into().ok()?);
        (address.row <= Self::LAST.row && address.column <= Self::LAST.column).then_some(address)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
        if !(1..=3).contains(&letters.len()) {
            return None;
        }
        let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1);
        Self::checked(digits.parse::<u32>().ok()?.checked_sub(1)?, column - 1)
    }

    pub fn letters(column: u16) -> String {
        let mut letters = String::new();
        Self::push_letters(&mut letters, column);
        letters
    }

    pub fn push_letters(text: &mut String, column: u16) {
        if column >= 26 {
            Self::push_letters(text, column / 26 - 1);
        }
        text.push(char::from(b'A' + (column % 26) as u8));
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", Self::letters(self.column), self.row + 1)
    }
}

/// A rectangular range of cells, which includes both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: Address,
    pub last: Address,
}

impl Span {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('$', "");
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let span = Self { first: Address::parse(first)?, last: Address::parse(last)? };
        span.holds(span.last).then_some(span)
    }

    pub fn cells(self) -> impl Iterator<Item = Address> {
        (self.first.row..=self.last.row).flat_map(move |row| {
            (self.first.column..=self.last.column).map(move |column| Address::new(row, column))
        })
    }

    pub fn size(self) -> u64 {
        u64::from(self.last.row - self.first.row + 1) * u64::from(self.last.column - self.first.column + 1)
    }

    /// Returns whether the range has a cell that is in one of `columns`, and in row `top` or below.
    pub fn meets(self, top: u32, mut columns: impl Iterator<Item = u16>) -> bool {
        self.last.row >= top && columns.any(|column| (self.first.column..=self.last.column).contains(&column))
    }

    pub fn holds(self, cell: Address) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.column..=self.last.column).contains(&cell.column)
    }

    /// Returns the part of the range that lies outside `hole`, as up to four ranges.
    pub fn without(self, hole: Self) -> Vec<Self> {
        let Self { first, last } = self;
        let top = first.row.max(hole.first.row);
        let bottom = last.row.min(hole.last.row);
        let left = first.column.max(hole.first.column);
        let right = last.column.min(hole.last.column);
        if top > bottom || left > right {
            return vec![self];
        }
        let block = |top, left, bottom, right| Self {
            first: Address::new(top, left),
            last: Address::new(bottom, right),
        };
        let blocks = [
            (first.row < top).then(|| block(first.row, first.column, top - 1, last.column)),
            (first.column < left).then(|| block(top, first.column, bottom, left - 1)),
            (right < last.column).then(|| block(top, right + 1, bottom, last.column)),
            (bottom < last.row).then(|| block(bottom + 1, first.column, last.row, last.column)),
        ];
        blocks.into_iter().flatten().collect()
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}:{}", self.first, self.last) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_they_are_written() {
        for (text, row, column) in
            [("A1", 0, 0), ("Z9", 8, 25), ("AA10", 9, 26), ("XFD1048576", 1_048_575, 16_383)]
        {
            assert_eq!(Address::parse(text), Some(Address::new(row, column)));
            assert_eq!(Address::new(row, column).to_string(), text);
        }
        for text in ["", "A", "7", "A0", "XFE1", "A1048577", "ÄA1"] {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }
}
