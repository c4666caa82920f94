//! What one reader may know of a campaign.
//!
//! A player's workbook and draft are made from a [`PlayerView`] alone. It is built up from what
//! they know, so a field that is added to the campaign stays secret until it is copied here.

pub mod atlas;
mod country;
mod outlook;

mod realm;
mod rulebook;
mod stamp;

pub use country::{KnownHex, OwnHex};
pub use outlook::Outlook;

pub use realm::{Inquiry, OpenEvent, RealmView};
pub use rulebook::Rulebook;
pub use stamp::Stamp;

use atlas::{Atlas};
use crate::base::{CorporationId, Hex, HexGrid, Id, List, Month, Name, RealmId, Text, VoyageId};
use crate::campaign::{Campaign, Player, addresses};
use crate::state::{Corporation, LedgerRow, LogRow, Phase, Purchase, Voyage};

/// Its ids are places in its own lists, not the campaign's.
pub struct PlayerView {
    pub campaign: Text,
    pub month: Month,
    pub grid: HexGrid,
    pub player: Name,
    pub email: Vec<String>,
    pub referee_email: Vec<String>,
    pub stamp: Stamp,
    pub realms: List<RealmId, RealmView>,
    /// Their own, in the order of `realms`, and then the others that they know of.
    pub realm_names: Vec<Name>,
    pub corporations: List<CorporationId, Corporation>,
    pub voyages: List<VoyageId, Voyage>,
    pub atlas: Atlas,
    pub log: Vec<Told>,
    pub ledger: Vec<LedgerRow>,
    /// What may go wrong with their purchases.
    pub voyage_warnings: Vec<String>,
    pub rules: Rulebook,
}

/// A row of the Log that is no secret.
#[derive(Clone, Debug, Default)]
pub struct Told {
    pub phase: Phase,
    pub owner: Name,
    pub hex: Option<Hex>,
    pub sentence: Text,
    pub roll: Text,
    pub subject: Text,
    pub dice: Text,
    pub result: Option<i64>,
    pub target: Text,
}

impl PlayerView {
    pub fn of(campaign: &Campaign, player: &Player) -> Self {
        let state = &campaign.state;
        let atlas = country::atlas(campaign, player);
        let realm_names = player.known_realms(state, &atlas);
        let mut ahead = outlook::Ahead::of(campaign, player, &atlas);
        let held: Vec<&Name> = player.holdings().map(|owner| state.name_of(owner)).collect();

        let own_voyage = |voyage: &Voyage| {
            let colony = voyage.colony.map(|colony| &state.realms[colony].name);
            Some(Voyage {
                corporation: Id::at(player.corporations.iter().position(|&own| own == voyage.corporation)?),
                colony: realm_names.iter().position(|name| Some(name) == colony).map(Id::at),
                purchases: without_rolls(&voyage.purchases),
                ..voyage.clone()
            })
        };
        Self {
            campaign: campaign.name.clone(),
            month: state.month,
            grid: state.grid,
            player: player.name.clone(),
            email: player.email(state).map(|(_, typed)| addresses(typed)).unwrap_or_default(),
            referee_email: addresses(&campaign.referee_email),
            stamp: Stamp::new(campaign, &player.name, state.month),
            realms: player.realms.iter().map(|&id| RealmView::of(campaign, id, ahead.take(id))).collect(),
            corporations: player.corporations.iter().map(|&id| state.corporations[id].clone()).collect(),
            voyages: state.voyages.iter().filter_map(own_voyage).collect(),
            log: campaign.log.iter().filter_map(|row| told(row, &held)).collect(),
            ledger: campaign.ledger.iter().filter(|row| held.contains(&&row.realm)).cloned().collect(),
            voyage_warnings: ahead.voyage_warnings(),
            rules: Rulebook::of(&campaign.rules),
            realm_names,
            atlas,
        }
    }

    /// What a Resolve order calls an event: its title, or its id if another has that title too.
    pub fn name_of<'a>(&self, event: &'a OpenEvent) -> &'a Name {
        let events = self.realms.iter().flat_map(|realm| &realm.events);
        let namesakes = events.filter(|other| other.heading == event.heading || other.id == event.heading);
        if namesakes.count() > 1 { &event.id } else { &event.heading }
    }

    pub fn has_realm(&self) -> bool {
        self.realms.iter().next().is_some()
    }

    pub fn has_corporation(&self) -> bool {
        self.corporations.iter().next().is_some()
    }
}

/// A purchase's Roll is as secret as the Dice sheet.
fn without_rolls(purchases: &[Purchase]) -> Vec<Purchase> {
    purchases.iter().map(|line| Purchase { roll: None, ..line.clone() }).collect()
}

/// Source stays behind, since a cell's row tells how many orders the others gave.
fn told(row: &LogRow, held: &[&Name]) -> Option<Told> {
    Some(Told {
        owner: row.owner.as_ref().filter(|owner| !row.is_secret && held.contains(owner))?.clone(),
        phase: row.phase,
        hex: row.hex,
        sentence: row.sentence.clone(),
        roll: row.roll.clone(),
        subject: row.subject.clone(),
        // "d20 (entered)" would give the Dice sheet away.
        dice: row.dice.split(" (").next().unwrap_or_default().into(),
        result: row.result,
        target: row.target.clone(),
    })
}
