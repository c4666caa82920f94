//! A course says whether a river or a road runs through a hex, and which neighbours it joins.

use std::fmt;

use super::hex::{Hex, HexGrid, Side};
use super::word_enum::{Word, words};

words! {
    /// One of the two things that run from hex to hex.
    Way { River = "River", Road = "Road" }
}

/// The sides by which a river or a road may leave a hex, with one bit for each [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Course(u8);

impl Course {
    pub const NONE: Self = Self(0);
    /// The course that is typed as "yes", and joins every neighbour that has the same way.
    pub const ANY: Self = Self(u8::MAX);

    pub fn is_there(self) -> bool {
        self != Self::NONE
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    pub fn leaves_by(self, side: Side) -> bool {
        self.with(side) == self
    }

    /// Returns whether a way runs between two hexes, each given with its course. It must be in both, and one of the
    /// two must leave by the side between them.
    pub fn joins(grid: HexGrid, (from, here): (Hex, Self), (to, there): (Hex, Self)) -> bool {
        let is_open = |side: Side| here.leaves_by(side) || there.leaves_by(side.opposite());
        here.is_there() && there.is_there() && grid.side_towards(from, to).is_some_and(is_open)
    }
}

/// Spells the course as its cell has it: blank, "yes", or sides such as "N, SE".
impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::ANY {
            return f.write_str("yes");
        } else if *self == Self::NONE.with(Side::N) {
            // An N alone is read as "no".
            return f.write_str("north");
        }
        let sides = Side::ALL.iter().filter(|&&side| self.leaves_by(side));
        f.write_str(&sides.map(|side| side.word()).collect::<Vec<_>>().join(", "))
    }
}

/// The courses of a hex's river and road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ways {
    pub river: Course,
    pub road: Course,
}

impl Ways {
    pub fn course(self, way: Way) -> Course {
        match way {
            Way::River => self.river,
            Way::Road => self.road,
        }
    }

    pub fn course_mut(&mut self, way: Way) -> &mut Course {
        match way {
            Way::River => &mut self.river,
            Way::Road => &mut self.road,
        }
    }
}
