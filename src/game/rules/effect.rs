//! An effect is a figure that the consequences `raise` and `lower` can change.

use crate::base::words;

words! {
    Effect {
        SubsistenceValue = "Subsistence value",
        ResourceValue = "Resource value",
        Tax = "Tax",
        Collection = "Collection",
        MoraleRating = "Morale rating",
        BuildingHp = "Building HP",
        Attack = "Attack",
        Defence = "Defence",
        Spoilage = "Spoilage",
        Harvest = "Harvest",
        ResourceWork = "Resource work",
        Income = "Income",
        Level = "Level",
        Ac = "AC",
        Hp = "HP",
        ToHit = "To-hit",
    }
}

impl Effect {
    pub const OF_A_UNIT: [Self; 4] = [Self::Level, Self::Ac, Self::Hp, Self::ToHit];

    /// Returns whether the effect can apply to a single hex. Any other effect applies to a unit or to the whole realm.
    pub fn can_be_local(self) -> bool {
        self.is_a_share()
            || matches!(self, Self::SubsistenceValue | Self::ResourceValue | Self::Tax | Self::Collection)
    }

    /// Returns whether the effect is a percentage of all that a hex yields of one stock.
    pub fn is_a_share(self) -> bool {
        matches!(self, Self::Harvest | Self::ResourceWork | Self::Income)
    }

    pub fn is_in_points(self) -> bool {
        self.is_a_share() || matches!(self, Self::Attack | Self::Defence | Self::Spoilage)
    }

    pub fn is_of_a_unit(self) -> bool {
        Self::OF_A_UNIT.contains(&self)
    }

    pub fn is_whole(self) -> bool {
        self.is_of_a_unit() || matches!(self, Self::MoraleRating | Self::BuildingHp)
    }
}
