//! Every change to a realm's stocks goes through the ledger, so the accounts always balance.

use std::borrow::Cow;

use super::land::Land;
use super::world::State;
use crate::base::{Hex, MOST, Morale, Name, Percent, RealmId, Stock};

#[derive(Clone, Debug)]
pub enum Reason {
    Cargo,
    SettlersLanded,
    LandForSettlers,
    /// The price of a hex that came by a deal or by conquest (O10).
    LandPrice,
    AlreadyLivingThere,
    /// A `gain hex` or a `lose hex` moved the families with their land.
    ChangeOfHands,
    /// An order made the change. The text is the order's name, such as "Build".
    Order(Cow<'static, str>),
    ClaimRefunded,
    SentTo(RealmId),
    SentBy(RealmId),
    DealWith(RealmId),
    /// A hex changed hands in war. This variant, `Plunder` and `Sack` each name the realm on the other side.
    Conquest(RealmId),
    Plunder(RealmId),
    Sack(RealmId),
    /// A consequence made the change. The name is that of its source, such as a ruling, event, building or topic.
    Consequence(Name),
    Tax,
    Harvest,
    Gathered,
    Eaten,
    EatenFromStore,
    Rations(Name),
    Starvation,
    Bandits,
    /// The feature with this name raided the realm (X11).
    Raid(Name),
    FallenLevies,
    Spoilage,
    Upkeep(Name),
    Investment,
    Growth,
    Decline,
}

/// One change to a realm's stock, with its reason.
#[derive(Clone, Debug)]
pub struct Posting {
    pub realm: RealmId,
    pub stock: Stock,
    pub hex: Option<Hex>,
    pub reason: Reason,
    pub change: i64,
}

/// A month's changes to stocks, in the order in which they happened. It holds `None` when no records are being kept.
#[derive(Debug)]
pub struct Ledger(Option<Vec<Posting>>);

impl Ledger {
    pub fn new(keeps_postings: bool) -> Self {
        Self(keeps_postings.then(Vec::new))
    }

    pub fn postings(&self) -> &[Posting] {
        self.0.as_deref().unwrap_or_default()
    }

    /// Changes a stock as far as 0 and the workbook's limit allow, and returns the change that was made. A change to
    /// families is ignored unless the posting names a hex that the realm owns.
    pub fn post(&mut self, state: &mut State, posting: Posting) -> i64 {
        let Posting { realm, stock, hex, change, .. } = posting;
        let books = &mut state.realms[realm];
        let held = books.stock(stock);
        let mut change = change.clamp(-held, MOST - held);
        match (stock, hex) {
            (Stock::Gold, _) => books.gold.0 += change,
            (Stock::Subsistence, _) => books.subsistence.0 += change,
            (Stock::Resource, _) => books.resource.0 += change,
            (Stock::Families, Some(hex)) if state.map[hex].owner == Some(realm) => {
                let land = &mut state.map[hex];
                change = change.max(-land.families.0);
                land.families.0 += change;
                books.families.0 += change;
                // New families farm, and losses take farmers first (N4).
                land.resource_workers = land.resource_workers.min(land.families.0);
            }
            (Stock::Families, _) => return 0,
        }
        if change != 0
            && let Some(postings) = &mut self.0
        {
            postings.push(Posting { change, ..posting });
        }
        change
    }

    /// Moves an owned hex to another realm, along with its families. Its Resource workers stay at their work.
    pub fn transfer(&mut self, state: &mut State, hex: Hex, to: RealmId, reason: fn(RealmId) -> Reason) {
        let Land { owner: Some(from), families, resource_workers, .. } = state.map[hex] else { return };
        let stock = Stock::Families;
        let moved =
            |realm, other, change| Posting { realm, stock, hex: Some(hex), reason: reason(other), change };
        self.post(state, moved(from, to, -families.0));
        state.realms[from].hexes.retain(|&kept| kept != hex);
        give_hex(state, to, hex);
        let arrived = self.post(state, moved(to, from, families.0));
        state.map[hex].resource_workers = resource_workers.min(arrived);
    }

    /// Takes a hex from its owner and leaves it unowned. Its families stay there, but leave the realm's books.
    pub fn release(&mut self, state: &mut State, hex: Hex) {
        let Land { owner: Some(realm), families, .. } = state.map[hex] else { return };
        let reason = Reason::ChangeOfHands;
        self.post(
            state,
            Posting { realm, stock: Stock::Families, hex: Some(hex), reason, change: -families.0 },
        );
        state.realms[realm].hexes.retain(|&kept| kept != hex);
        let land = &mut state.map[hex];
        (land.owner, land.families, land.morale) = (None, families, None);
        forget_moods(land);
    }

    /// Gives an unowned hex to a realm, with any families who already live there.
    pub fn annex(&mut self, state: &mut State, realm: RealmId, hex: Hex, morale: Morale) {
        give_hex(state, realm, hex);
        let land = &mut state.map[hex];
        land.morale = Some(morale);
        forget_moods(land);
        let change = std::mem::take(&mut land.families).0;
        let reason = Reason::AlreadyLivingThere;
        self.post(state, Posting { realm, stock: Stock::Families, hex: Some(hex), reason, change });
    }
}

fn forget_moods(land: &mut Land) {
    (land.good_months, land.unfed_months, land.grievance_months) = (0, 0, 0);
    (land.unstable_for, land.rebellion_chance) = (None, Percent::NONE);
}

fn give_hex(state: &mut State, realm: RealmId, hex: Hex) {
    let hexes = &mut state.realms[realm].hexes;
    hexes.insert(hexes.partition_point(|&other| other < hex), hex);
    state.map[hex].owner = Some(realm);
}
