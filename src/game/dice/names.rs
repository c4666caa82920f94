//! Names each kind of roll, as the Log and the Dice sheet spell it.

use crate::base::{normalise, words};

words! {
    /// The name of a kind of roll. The spelling is part of each roll's key, so it can never change.
    RollName {
        Purchase = "Purchase",
        Growth = "Growth",
        Decline = "Decline",
        Investment = "Investment",
        Rebellion = "Rebellion",
        UnstableTable = "Unstable table",
        Charlatan = "Charlatan",
        ExplorerLost = "Explorer lost",
        ExplorerClears = "Explorer clears",
        SurveyorEscape = "Surveyor escape",
        FalseSubsistence = "False subsistence",
        FalseResource = "False resource",
        SubsistenceValue = "Subsistence value",
        ResourceValue = "Resource value",
        Search = "Search",
        Noticed = "Noticed",
        Parley = "Parley",
        Escape = "Escape",
        SurveyorTrouble = "Surveyor trouble",
        Battle = "Battle",
        EnemyBattle = "Enemy battle",
        Temperament = "Temperament",
        EventChance = "Event chance",
        Banditry = "Banditry",
        RealmTable = "Realm table",
        BanditryTable = "Banditry table",
        AdventureTable = "Adventure table",
        EventHex = "Event hex",
        EventOutcome = "Event outcome",
        Topic = "Topic",
        Discovery = "Discovery",
        Consequence = "Consequence",
        AnotherEvent = "Another event",
        Fortune = "Fortune",
        Raid = "Raid",
        RaidLoot = "Raid loot",
    }
}

impl RollName {
    pub fn is_secret(self) -> bool {
        !matches!(self, Self::Purchase | Self::Growth | Self::Decline | Self::Investment | Self::Rebellion)
    }
}

/// Returns a roll's subject in the form in which the Dice sheet matches it, without commas or a hex's leading zeros.
pub fn subject_key(subject: &str) -> String {
    normalise(&subject.replace(',', " ")).trim_start_matches('0').to_owned()
}
