//! What kind of news a row of the Log is, which decides where a report tells it and whether the Chronicle keeps it.

use crate::base::words;

words! {
    /// What matters most to a player comes first.
    NewsKind {
        Rebellion = "Rebellion",
        War = "War",
        Conquest = "Conquest",
        Defeat = "Defeat",
        Hardship = "Hardship",
        Victory = "Victory",
        Battle = "Battle",
        Treaty = "Treaty",
        Steward = "Steward",
        Sighting = "Sighting",
        Refusal = "Refusal",
        Discovery = "Discovery",
        Deal = "Deal",
        Claim = "Claim",
        Find = "Find",
        Letter = "Letter",
        Ruling = "Ruling",
        Outcome = "Outcome",
        Event = "Event",
        Unrest = "Unrest",
        Arrival = "Arrival",
        March = "March",
        Works = "Works",
        Report = "Report",
        News = "News",
        Consequence = "Consequence",
        Order = "Order",
        StandingOrder = "Standing order",
        Routine = "Routine",
    }
}

impl NewsKind {
    /// The Chronicle keeps it (L4).
    pub fn is_historic(self) -> bool {
        use NewsKind::*;
        matches!(
            self,
            Rebellion
                | War
                | Conquest
                | Battle
                | Treaty
                | Defeat
                | Victory
                | Discovery
                | Deal
                | Claim
                | Find
                | Letter
                | Ruling
                | Outcome
                | Event
        )
    }
}
