//! Each row of the Log is of one kind of news, which decides its place in a report and whether the Chronicle keeps it.

use crate::base::words;

words! {
    /// The kind of news that a row of the Log is. The kinds that matter most to a player come first.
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
    /// Returns whether the Chronicle keeps news of this kind (L4).
    pub fn is_historic(self) -> bool {
        use NewsKind::*;
        let is_conflict = matches!(self, Rebellion | War | Conquest | Battle | Treaty | Defeat | Victory);
        is_conflict || matches!(self, Discovery | Deal | Claim | Find | Letter | Ruling | Outcome | Event)
    }
}
