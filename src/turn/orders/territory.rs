//! Claims and shipments: paid for at once, and settled after every realm's orders.

use std::collections::HashMap;

use crate::base::{Hex, Morale, RealmId, Stock};
use crate::state::{Attitude, Feature, OrderKind, Reason, Sighting};
use crate::turn::{Turn};
use crate::turn::agenda::{Claim, Shipment};
use crate::turn::log::{At, OrderNews, Refusal};
use super::{Clerk, Done};

impl Clerk<'_, '_> {
    /// O2.
    pub(super) fn claim(&mut self, hex: Hex, families: i64, from: Option<Hex>) -> Done {
        self.need_claimable(hex)?;
        let (state, settings) = (&*self.turn.state, &self.turn.rules.settings);
        let from = from.or(state.realms[self.realm].capital).ok_or(Refusal::NoCapital)?;
        self.need_own(from)?;
        let (room, living) = (state.map[hex].room(settings), state.map[from].families.get());
        if families < settings.families_to_claim {
            return Err(Refusal::TooFewToClaim { families });
        } else if families > room {
            return Err(Refusal::NoRoom { hex, families });
        } else if families > living {
            return Err(Refusal::TooFewFamilies { hex: from, living });
        }
        let workers_before = state.map[from].resource_workers;
        self.pay(&[(Stock::Gold, settings.claim_cost)])?;
        self.turn.post(self.realm, Some(from), Stock::Families, -families, Reason::Order(OrderKind::Claim));
        let workers = workers_before - self.turn.state.map[from].resource_workers;
        self.turn.agendas[self.realm].claims.push(Claim {
            source: self.source,
            hex,
            from,
            families,
            workers,
        });
        self.tell(OrderNews::Claiming { families, from });
        Ok(())
    }

    /// The border comes first: of a hex further off, the realm mustn't learn even its owner.
    fn need_claimable(&self, hex: Hex) -> Done {
        let (state, rules) = (&*self.turn.state, self.turn.rules);
        let (realm, land) = (&state.realms[self.realm], &state.map[hex]);
        let claims = &self.turn.agendas[self.realm].claims;
        let is_known_threat = |feature: &&Feature| {
            realm.report(hex, Some(&feature.name)).is_some_and(|known| {
                known.status != Sighting::Cleared
                    && known.attitude.is_none_or(|seen| seen == Attitude::Hostile)
            })
        };
        if land.owner != Some(self.realm) && !state.borders(self.realm, hex) {
            Err(Refusal::NotBordering(hex))
        } else if let Some(owner) = land.owner {
            Err(Refusal::AlreadyOwned(hex, owner))
        } else if rules.terrain[land.terrain].is_water {
            Err(Refusal::Water(hex))
        } else if claims.iter().any(|claim| claim.hex == hex) {
            Err(Refusal::AlreadySent(hex))
        } else if realm.report(hex, None).is_none_or(|known| known.status != Sighting::Surveyed) {
            Err(Refusal::NotSurveyed(hex))
        } else if let Some(threat) = land.threats().find(is_known_threat) {
            Err(Refusal::Threatened(hex, threat.name.clone()))
        } else if (realm.hexes.len() + claims.len()) as i64 >= rules.settings.hexes_per_realm {
            Err(Refusal::TooManyHexes)
        } else {
            Ok(())
        }
    }

    /// Whether the other realm's border hex is in rebellion is not the sender's to learn.
    pub(super) fn send(&mut self, stock: Stock, amount: i64, to: RealmId) -> Done {
        let state = &*self.turn.state;
        if to == self.realm {
            return Err(Refusal::SendToSelf);
        } else if stock != Stock::Gold && !state.owned(to).any(|land| state.borders(self.realm, land.hex)) {
            return Err(Refusal::NotNeighbours(to));
        }
        self.need_in_hand(&[(stock, amount)])?;
        self.turn.post(self.realm, None, stock, -amount, Reason::SentTo(to));
        self.turn.agendas[self.realm].shipments.push(Shipment { to, stock, amount });
        self.tell(OrderNews::Sent { stock, amount, to });
        Ok(())
    }
}

pub fn settle_claims(turn: &mut Turn) {
    let mut claimants: HashMap<Hex, usize> = HashMap::new();
    for claim in turn.agendas.iter().flat_map(|agenda| &agenda.claims) {
        *claimants.entry(claim.hex).or_default() += 1;
    }
    for realm in turn.state.realms.ids() {
        for Claim { source, hex, from, families, workers } in std::mem::take(&mut turn.agendas[realm].claims)
        {
            let at = At::of(realm).in_hex(hex).from(source);
            if claimants[&hex] == 1 {
                turn.ledger.annex(turn.state, realm, hex, Morale::Stable);
                turn.post(realm, Some(hex), Stock::Families, families, Reason::Order(OrderKind::Claim));
                turn.tell(at, OrderNews::Claimed { families });
            } else {
                turn.post(
                    realm,
                    Some(hex),
                    Stock::Gold,
                    turn.rules.settings.claim_cost,
                    Reason::ClaimRefunded,
                );
                turn.post(realm, Some(from), Stock::Families, families, Reason::ClaimRefunded);
                let home = &mut turn.state.map[from];
                home.resource_workers = (home.resource_workers + workers).min(home.families.get());
                turn.tell(at, OrderNews::ClaimContested { families, from });
            }
        }
    }
}

pub fn deliver_shipments(turn: &mut Turn) {
    for from in turn.state.realms.ids() {
        for Shipment { to, stock, amount } in std::mem::take(&mut turn.agendas[from].shipments) {
            turn.post(to, None, stock, amount, Reason::SentBy(from));
            turn.tell(At::of(to), OrderNews::Received { stock, amount, from });
        }
    }
}
