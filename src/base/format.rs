//! Numbers the versions of the workbook's layout.

/// A version of the workbook's layout. The default is the newest, which is the only one that the program writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    One = 1,
    Two = 2,
    #[default]
    Three = 3,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];
    pub const NEWEST: Self = Self::Three;

    pub const fn number(self) -> i64 {
        self as i64
    }

    pub fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.number() == number)
    }
}
