//! The versions of the workbook's layout.

/// The default is the newest, which is the one that is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    One = 1,
    #[default]
    Two = 2,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::One, Self::Two];
    pub const NEWEST: Self = Self::Two;

    pub const fn number(self) -> i64 {
        self as i64
    }

    pub fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.number() == number)
    }
}
