//! O2. Settles an unowned hex. It is paid for at once, and judged after every realm's orders.

use std::collections::HashMap;

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Applies, Bill, Clerk, CommonRefusal, Done, Fee, Measure, OrderCells, OrderInfo, OrderRule, Per, Tariff,
    texts,
};
use crate::base::{Hex, Hundredths, Morale, Name, Percent, RealmId, Stock, Stocks, count, thousands};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::state::{Attitude, Feature, NewsKind, Reason, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, LogContext, News, Refusal, ToldTo, amount_of, families};
use crate::game::turn::mechanics::hex_names::christen;

/// The form gives the rising price of this many Claims after a month's first, which is all that it has rows for.
const MOST_PRICED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub hex: Hex,
    pub families: i64,
    /// None is the capital.
    pub from: Option<Hex>,
}

impl OrderRule for Claim {
    const INFO: OrderInfo = OrderInfo::new("Claim");
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
        c.number(
            Needed(&mut self.families),
            Measure::FAMILIES.at_least(|settings| settings.families_to_claim),
        );
        c.detail(Maybe(&mut self.from), "the hex they leave (blank is the capital)", |known| {
            let own = known.realms.iter().flat_map(|&realm| known.state.owned(realm));
            texts(own.map(|land| known.state.grid.label(land.hex)))
        });
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Families settle an unowned, surveyed hex next to yours, with no threat that you know of. A realm \
             can claim no more once it has {}.{}",
            count(settings.hexes_per_realm, "hex", "hexes"),
            settings
                .most_families_to_claim
                .map(|most| format!(" Up to {} can go.", families(most)))
                .unwrap_or_default()
        )
    }

    fn price(settings: &Settings) -> Fee {
        match settings.claim_cost_rise {
            Percent::NONE => Fee::Fixed(settings.claim_cost, Stock::Gold),
            _ => Fee::Varies("Gold, and more for each hex that you hold"),
        }
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let settings = &known.rules.settings;
        let of_realm = |&id: &RealmId| {
            let realm = &known.state.realms[id];
            let (held, most) = (realm.hexes.len(), settings.hexes_per_realm as usize);
            let gold = |hexes| Hundredths::whole(settings.claim_price(hexes));
            let later = (held + 1..most)
                .take(MOST_PRICED)
                .map(|hexes| Stocks { gold: gold(hexes), ..Stocks::default() });
            let first =
                Tariff::new(Applies::ToRealm(realm.name.clone()), Per::Order, [(Stock::Gold, gold(held))]);
            Tariff { later_prices: later.collect(), ..first }
        };
        known.realms.iter().map(of_realm).collect()
    }

    fn aside(known: &KnownWorld) -> Option<String> {
        let (gold, rise) = (amount_of(next_price(known), Stock::Gold), known.rules.settings.claim_cost_rise);
        (rise > Percent::NONE).then(|| format!("Your next costs {gold}, and each after that {rise} more."))
    }

    fn is_open(known: &KnownWorld) -> bool {
        let mut reports = known.realms.iter().flat_map(|&realm| &known.state.realms[realm].knowledge);
        reports
            .any(|report| report.status == Sighting::Surveyed && known.state.owner_of(report.hex).is_none())
    }

    fn carry_out(&self, clerk: &mut Clerk) -> Done {
        let (Self { hex, families, from }, realm, settings) = (self.clone(), clerk.giver, clerk.settings());
        need_claimable(clerk, hex)?;
        let from = from.or(clerk.realm().capital).ok_or(ClaimRefusal::NoCapital)?;
        clerk.need_own(from)?;
        let map = &clerk.turn.state.map;
        let (living, workers_before) = (map[from].families.get(), map[from].resource_workers);
        if families < settings.families_to_claim {
            return Err(ClaimRefusal::TooFewToClaim { families }.into());
        } else if let Some(most) = settings.most_families_to_claim.filter(|&most| families > most) {
            return Err(ClaimRefusal::TooManyToClaim { most }.into());
        } else if families > map[hex].room(settings) {
            return Err(ClaimRefusal::NoRoom { hex, families }.into());
        } else if families > living {
            return Err(ClaimRefusal::TooFewFamilies { hex: from, living }.into());
        }
        let gold = settings.claim_price(
            clerk.realm().hexes.len() + clerk.turn.gathered.so_far::<Settlers>(clerk.at).count(),
        );
        clerk.pay(&[(Stock::Gold, gold)])?;
        clerk.turn.post(realm, Some(from), Stock::Families, -families, Reason::Order(Self::INFO.word.into()));
        let workers = workers_before - clerk.turn.state.map[from].resource_workers;
        clerk.gather(Settlers { realm, hex, from, families, workers, gold });
        clerk.tell(ClaimNews::SetOut { families, from, gold });
        Ok(())
    }

    /// Rival claims to one hex all fail, and are refunded.
    fn settle(turn: &mut Turn) {
        let claims = turn.gathered.take::<Settlers>();
        let mut claimants: HashMap<Hex, usize> = HashMap::new();
        claims.iter().for_each(|(_, claim)| *claimants.entry(claim.hex).or_default() += 1);
        for (at, Settlers { realm, hex, from, families, workers, gold }) in claims {
            if claimants[&hex] == 1 {
                turn.ledger.annex(turn.state, realm, hex, Morale::Stable);
                turn.post(realm, Some(hex), Stock::Families, families, Reason::Order(Self::INFO.word.into()));
                christen(hex, realm, turn.state, turn.rules);
                turn.tell_of_order(at, ClaimNews::Settled { families });
            } else {
                turn.post(realm, Some(hex), Stock::Gold, gold, Reason::ClaimRefunded);
                turn.post(realm, Some(from), Stock::Families, families, Reason::ClaimRefunded);
                let home = &mut turn.state.map[from];
                home.resource_workers = (home.resource_workers + workers).min(home.families.get());
                turn.tell_of_order(at, ClaimNews::Contested { families, from, gold });
            }
        }
    }
}

/// For a player with several realms, the dearest.
fn next_price(known: &KnownWorld) -> i64 {
    let held = known.realms.iter().map(|&realm| known.state.realms[realm].hexes.len());
    known.rules.settings.claim_price(held.max().unwrap_or(0))
}

struct Settlers {
    realm: RealmId,
    hex: Hex,
    from: Hex,
    families: i64,
    /// How many of them had worked on Resource, and will again if they come back.
    workers: i64,
    gold: i64,
}

/// The border comes first: of a hex further off, the realm mustn't learn even its owner.
fn need_claimable(clerk: &Clerk, hex: Hex) -> Done {
    let (state, rules, realm) = (&*clerk.turn.state, clerk.rules(), clerk.realm());
    let (land, claims) = (&state.map[hex], || clerk.turn.gathered.so_far::<Settlers>(clerk.at));
    let is_known_threat = |feature: &&Feature| {
        realm.report(hex, Some(&feature.name)).is_some_and(|known| {
            known.status != Sighting::Cleared && known.attitude.is_none_or(|seen| seen == Attitude::Hostile)
        })
    };
    let why = if land.owner != Some(clerk.giver) && !state.borders(clerk.giver, hex) {
        ClaimRefusal::NotBordering(hex)
    } else if let Some(owner) = land.owner {
        ClaimRefusal::AlreadyOwned(hex, owner)
    } else if rules.terrain[land.terrain].is_water {
        ClaimRefusal::Water(hex)
    } else if claims().any(|claim| claim.hex == hex) {
        return Err(CommonRefusal::AlreadySent(hex).into());
    } else if realm.report(hex, None).is_none_or(|known| known.status != Sighting::Surveyed) {
        ClaimRefusal::NotSurveyed(hex)
    } else if let Some(threat) = land.threats().find(is_known_threat) {
        ClaimRefusal::Threatened(hex, threat.name.clone())
    } else if (realm.hexes.len() + claims().count()) as i64 >= rules.settings.hexes_per_realm {
        ClaimRefusal::TooManyHexes
    } else {
        return Ok(());
    };
    Err(why.into())
}

enum ClaimNews {
    SetOut { families: i64, from: Hex, gold: i64 },
    Settled { families: i64 },
    Contested { families: i64, from: Hex, gold: i64 },
}

impl News for ClaimNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::SetOut { .. } | Self::Settled { .. } | Self::Contested { .. } => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::SetOut { .. } => NewsKind::Routine,
            Self::Settled { .. } | Self::Contested { .. } => NewsKind::Claim,
        }
    }

    fn tell(&self, t: &LogContext) -> String {
        let (who, here) = (t.who(), t.here());
        match *self {
            Self::SetOut { families: sent, from, gold: cost } => format!(
                "{who} pays {} and sends {} from {} to claim {here}.",
                Bill::default().plus(Stock::Gold, cost).in_words(),
                families(sent),
                t.hex(from)
            ),
            Self::Settled { families: sent } => {
                format!("{who} now holds {here}, which is Stable, and settles {} there.", families(sent))
            }
            Self::Contested { families: sent, from, gold: cost } => format!(
                "Another realm claims {here} too, so neither gets it. {who} has its {} back, and its {} in {}.",
                amount_of(cost, Stock::Gold),
                families(sent),
                t.hex(from)
            ),
        }
    }
}

#[derive(Debug)]
enum ClaimRefusal {
    NotBordering(Hex),
    AlreadyOwned(Hex, RealmId),
    Water(Hex),
    NotSurveyed(Hex),
    Threatened(Hex, Name),
    TooManyHexes,
    NoCapital,
    TooFewToClaim { families: i64 },
    TooManyToClaim { most: i64 },
    NoRoom { hex: Hex, families: i64 },
    TooFewFamilies { hex: Hex, living: i64 },
}

impl Refusal for ClaimRefusal {
    fn tell(&self, t: &LogContext) -> String {
        let (settings, who) = (&t.rules.settings, t.who());
        match self {
            Self::NotBordering(hex) => format!("{} is not next to any that {who} controls", t.hex(*hex)),
            Self::AlreadyOwned(hex, owner) => {
                format!("{} already belongs to {}", t.hex(*hex), t.realm(*owner))
            }
            Self::Water(hex) => format!("{} is open water", t.hex(*hex)),
            Self::NotSurveyed(hex) => format!("{who} has not had {} surveyed", t.hex(*hex)),
            Self::Threatened(hex, feature) => {
                format!("{who} knows of a threat in {}, {feature}", t.hex(*hex))
            }
            Self::TooManyHexes => {
                format!("a realm holds at most {}", count(settings.hexes_per_realm, "hex", "hexes"))
            }
            Self::NoCapital => format!("{who} has no capital for the families to leave"),
            Self::TooFewToClaim { families: sent } => format!(
                "a claim takes at least {}, not {}",
                families(settings.families_to_claim),
                thousands(*sent)
            ),
            Self::TooManyToClaim { most } => format!("a claim moves at most {}", families(*most)),
            Self::NoRoom { hex, families: sent } => {
                format!("{} has no room for {}", t.hex(*hex), families(*sent))
            }
            Self::TooFewFamilies { hex, living } => {
                format!("{} {} only {}", t.hex(*hex), t.has(), families(*living))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NotBordering(_) | Self::AlreadyOwned(..) | Self::Water(_) => "choose another Hex",
            Self::NotSurveyed(_) => "order a Survey or Hire explorer this month, and claim next month",
            Self::Threatened(..) => "clear it with an Attack order first",
            Self::TooManyHexes => "remove the order",
            Self::NoCapital => "put the hex they leave in Detail",
            Self::TooFewToClaim { .. } => "raise the Amount",
            Self::TooManyToClaim { .. } | Self::NoRoom { .. } | Self::TooFewFamilies { .. } => {
                "lower the Amount"
            }
        }
    }

    fn is_for_want(&self) -> bool {
        matches!(self, Self::TooFewFamilies { .. })
    }
}
