//! Reads the Hex column of a list. A spreadsheet makes 6.1 of `06.10` and 608 of `0608`, so what one cell means depends
//! on how the rest of the column is written.

use crate::base::{Code, Fault, normalise};
use crate::formats::grid::Value;
use crate::formats::maps::{Spot, line_number};
use crate::tables::schema::column;

/// A hex as one cell spells it.
enum Spelling {
    /// Only digits, like `0608` or `608`.
    Digits(String),
    /// What is or may once have been a number with decimals, like `6.08` or `6.1`.
    Decimal { column: i32, decimals: String },
    /// A column and a row that leave no doubt, like `06.08`, `6-8` or `F8`. `width` is the digits that the row has.
    Pair { spot: Spot, is_padded: bool, width: usize },
}

impl Spelling {
    fn from_cell(cell: &Value, may_have_decimal_commas: bool) -> Option<Self> {
        let text = normalise(&cell.as_text());
        let text = text.strip_prefix("hex").unwrap_or(&text).trim_matches([' ', '#', '\'', '(', ')']);
        let is_digits =
            |text: &str| (1..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_digits(text) {
            return Some(Self::Digits(text.into()));
        }
        let (front, row) = text.split_at(text.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        let column = front.trim_end_matches(['.', ',', '-', '–', '/', ':', ';', ' ']);
        let mark = &front[column.len()..];
        let spot = (line_number(&Value::text(column)).filter(|&it| it >= 0)?, row.parse().ok()?);
        if !is_digits(column) && !column.starts_with(char::is_alphabetic) || !is_digits(row) {
            return None;
        }
        let may_be_a_number = is_digits(column) && (column == "0" || !column.starts_with('0'));
        let thousands_mark = if may_have_decimal_commas { "." } else { "," };
        Some(if may_be_a_number && mark == thousands_mark && row.len() == 3 {
            Self::Digits(format!("{column}{row}"))
        } else if may_be_a_number && (mark == "." || mark == "," && may_have_decimal_commas) {
            Self::Decimal { column: spot.0, decimals: row.into() }
        } else {
            let is_padded = mark == "." && (column.starts_with('0') || row.starts_with('0')) && row.len() > 1;
            Self::Pair { spot, is_padded, width: row.len() }
        })
    }
}

/// The way in which one list writes its hexes.
pub struct HexNumbers {
    may_have_decimal_commas: bool,
    /// The number of digits that the row has in a hex that is only digits.
    row_digits: usize,
    /// The number of digits to which decimals are filled up with the zeros that a spreadsheet has dropped.
    decimals: usize,
    /// Whether every decimal is 0, as when whole numbers are shown like `608.00`.
    are_whole: bool,
    /// The highest column of a list that is mostly in decimals, in which a whole number up to this is in row 0.
    last_decimal_column: Option<i32>,
}

impl HexNumbers {
    pub fn new<'a>(cells: impl Iterator<Item = &'a Value>, may_have_decimal_commas: bool) -> Self {
        let mut lengths = Vec::new();
        let mut decimals = Vec::new();
        let mut padding = 0;
        for spelling in cells.filter_map(|cell| Spelling::from_cell(cell, may_have_decimal_commas)) {
            match spelling {
                Spelling::Digits(digits) => lengths.push(digits.len()),
                Spelling::Decimal { column, decimals: digits } => decimals.push((column, digits)),
                Spelling::Pair { is_padded: true, width, .. } => padding = padding.max(width),
                Spelling::Pair { .. } => {}
            }
        }
        // A few numbers that are too long are slips, and must not change how all the others are read.
        let are_common =
            |digits: usize| 10 * lengths.iter().filter(|&&length| length > digits).count() > lengths.len();
        let rows = |is_short: bool| {
            let rows = decimals.iter().filter(move |(_, digits)| (digits.len() == 1) == is_short);
            rows.filter_map(|(_, digits)| digits.parse::<i32>().ok())
        };
        for (_, digits) in decimals.iter().filter(|(_, digits)| digits.len() > 1 && digits.starts_with('0')) {
            padding = padding.max(digits.len());
        }
        // With no zero in sight, 6.1 is still row 10 if every such row falls among those that have two digits.
        if rows(false).max().is_some_and(|last| rows(true).all(|row| 10 * row <= last + 1)) {
            padding = padding.max(2);
        }
        let last_column = decimals.iter().map(|&(column, _)| column).max();
        let are_whole = rows(true).chain(rows(false)).all(|row| row == 0) && last_column > Some(99);
        Self {
            may_have_decimal_commas,
            row_digits: 2 + usize::from(are_common(4)) + usize::from(are_common(6)),
            decimals: padding,
            are_whole,
            last_decimal_column: if decimals.len() > lengths.len() && !are_whole {
                last_column
            } else {
                None
            },
        }
    }

    /// Whether the list has hexes like `6.1`, which a spreadsheet also makes of `6.10`.
    pub fn may_have_lost_zeros(&self) -> bool {
        self.last_decimal_column.is_some() && self.decimals < 2
    }

    pub fn read(&self, cell: &Value) -> Result<Spot, Fault> {
        cell.check_readable(column::HEX)?;
        let spot =
            Spelling::from_cell(cell, self.may_have_decimal_commas).and_then(|spelling| match spelling {
                Spelling::Digits(digits) if digits.len() > 2 * self.row_digits => None,
                Spelling::Digits(digits) => self.split(digits.parse().ok()?),
                Spelling::Decimal { column, .. } if self.are_whole => self.split(column),
                Spelling::Decimal { column, decimals } => {
                    Some((column, format!("{decimals:0<width$}", width = self.decimals).parse().ok()?))
                }
                Spelling::Pair { spot, .. } => Some(spot),
            });
        let cure = "type its column and then its row, like 0608 or 06.08";
        spot.filter(|&(column, row)| column.max(row) <= 9_999)
            .ok_or_else(|| Fault::about_value(Code::NotAHex, cell, "is not a hex number", cure))
    }

    fn split(&self, number: i32) -> Option<Spot> {
        if self.last_decimal_column.is_some_and(|last| number <= last) {
            return Some((number, 0));
        }
        let base = 10_i32.pow(self.row_digits as u32);
        (number / base < base).then_some((number / base, number % base))
    }
}
