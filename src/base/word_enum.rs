//! Declares enums whose values are typed in cells as words.

use super::name::normalise;

/// A value that is written as one of a fixed list of words.
pub trait Word: Copy + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    /// Returns the value that the text spells, whatever its letter case and spacing.
    fn parse(text: &str) -> Option<Self> {
        let key = normalise(text);
        let is_it = |value: &Self| value.word().eq_ignore_ascii_case(&key);
        Self::ALL.iter().copied().find(is_it)
    }

    fn words() -> Vec<&'static str> {
        Self::ALL.iter().map(|value| value.word()).collect()
    }
}

/// Declares an enum that implements [`Word`] and `Display` from a list of spellings. The first variant is the default.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident {
        $first:ident = $first_word:literal $(, $variant:ident = $word:literal)* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            #[default]
            $first,
            $($variant),*
        }

        impl $crate::base::Word for $name {
            const ALL: &'static [Self] = &[Self::$first $(, Self::$variant)*];

            fn word(self) -> &'static str {
                match self {
                    Self::$first => $first_word,
                    $(Self::$variant => $word),*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str($crate::base::Word::word(*self))
            }
        }
    };
}
pub(crate) use words;
