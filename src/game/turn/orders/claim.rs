//! The Claim order (O2) settles an unowned hex. It is paid for at once, and judged after every realm's orders.

use std::collections::HashMap;

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Applies, Bill, Clause, Clerk, CommonRefusal, Fee, LineSpeller, Link, Measure, OrderCell, OrderCells,
    OrderInfo, OrderResult, OrderRule, Payer, Settlers, Tariff, optional, to_strings, within_range,
};
use crate::base::{Hex, Morale, Name, Percent, RealmId, Stock, count, thousands};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Rules, Settings};
use crate::game::state::{NewsKind, Reason, Retelling, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, LogContext, News, Refusal, ToldTo, amount_of, families};
use crate::game::turn::mechanics::hex_names::name_if_unnamed;

/// The number of Claims after a month's first whose rising price is listed. The form has no rows for more.
const MOST_PRICED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claim {
    pub hex: Hex,
    pub families: i64,
    /// The hex that the families leave, or `None` for the capital.
    pub from: Option<Hex>,
}

impl OrderRule for Claim {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Claim") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
        let measure = Measure::FAMILIES.at_least(|settings| settings.families_to_claim);
        c.number(Needed(&mut self.families), measure);
        c.detail(Maybe(&mut self.from), "the hex they leave (blank is the capital)", |known| {
            let own = known.realms.iter().flat_map(|&realm| known.state.owned(realm));
            to_strings(own.map(|land| known.state.grid.label(land.hex)))
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let from = clause.hex(&[Link::From]);
        let hex = clause.named_hex(&[Link::At, Link::To, Link::Bare]);
        if !clause.terms(&["families"]) && clause.verb.is_everyday {
            clause.gap("doesn't say that families are to settle there");
        }
        let families = clause.number(&["going"]);
        let fewest = clause.known.rules.settings.families_to_claim;
        Self { hex, families: clause.need(families, "how many families go", Some(fewest)), from }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let from = optional(" from ", self.from.map(|hex| speller.hex(hex)));
        format!("Claim {} with {}{from}", speller.hex(self.hex), families(self.families))
    }

    fn guide(settings: &Settings) -> String {
        let limit = settings.most_families_to_claim.map(|most| format!(" Up to {} can go.", families(most)));
        format!(
            "Families settle an unowned, surveyed hex next to yours, with no threat that you know of. A realm \
             can claim no more once it has {}.{}",
            count(settings.hexes_per_realm, "hex", "hexes"),
            limit.unwrap_or_default()
        )
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        fee(payer.land_price())
    }

    fn price_in_words(rules: &Rules) -> String {
        match rules.settings.claim_cost_rise {
            Percent::NONE => Self::default().fee(rules).in_words(),
            _ => "Gold, and more for each hex that you hold".into(),
        }
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let settings = &known.rules.settings;
        let row = |&id: &RealmId| {
            let realm = &known.state.realms[id];
            let room = (settings.hexes_per_realm as usize).saturating_sub(realm.hexes.len());
            let later =
                (1..room).take(MOST_PRICED).map(|earlier| fee(realm.land_price(earlier, settings)).each());
            let first = fee(realm.land_price(0, settings));
            Tariff {
                later_prices: later.collect(),
                ..Tariff::new(Applies::ToRealm(realm.name.clone()), &first, &known.rules)
            }
        };
        known.realms.iter().map(row).collect()
    }

    /// A player with several realms is told the price for the one that pays most.
    fn guide_note(known: &KnownWorld) -> Option<String> {
        let settings = &known.rules.settings;
        let realms = known.realms.iter().map(|&realm| &known.state.realms[realm]);
        let realm = realms.max_by_key(|realm| realm.land_price(0, settings));
        if let Some(lost @ 1..) = realm.map(|realm| realm.hexes_lost) {
            let hexes = count(lost, "hex", "hexes");
            return Some(format!(
                "Having lost {hexes} in war, you may claim as many free, anywhere {}.",
                within_range(settings)
            ));
        }
        let gold =
            fee(realm.map_or(settings.claim_price(0), |realm| realm.land_price(0, settings))).in_words();
        let rise = settings.claim_cost_rise;
        (rise > Percent::NONE).then(|| format!("Your next costs {gold}, and each after that {rise} more."))
    }

    fn other_costs(_: &Settings) -> String {
        "The families leave the hex that they come from.".into()
    }

    fn is_open(known: &KnownWorld) -> bool {
        let mut reports = known.realms.iter().flat_map(|&realm| &known.state.realms[realm].knowledge);
        reports
            .any(|report| report.status == Sighting::Surveyed && known.state.owner_of(report.hex).is_none())
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { hex, families, from } = *self;
        let realm = clerk.giver;
        let settings = clerk.settings();
        need_claimable(clerk, hex)?;
        let from = from.or(clerk.realm().capital).ok_or(ClaimRefusal::NoCapital)?;
        clerk.need_own(from)?;
        let map = &clerk.turn.state.map;
        let living = map[from].families.get();
        let workers_before = map[from].resource_workers;
        if families < settings.families_to_claim {
            return Err(ClaimRefusal::TooFewToClaim { families }.into());
        } else if let Some(most) = settings.most_families_to_claim.filter(|&most| families > most) {
            return Err(ClaimRefusal::TooManyToClaim { most }.into());
        } else if families > map[hex].room(settings) {
            return Err(ClaimRefusal::NoRoom { hex, families }.into());
        } else if families > living {
            return Err(ClaimRefusal::TooFewFamilies { hex: from, living }.into());
        }
        let bill = clerk.charge(self)?;
        let gold = bill.stocks.gold;
        clerk.turn.post(realm, Some(from), Stock::Families, -families, Reason::Order(Self::INFO.word.into()));
        let workers = workers_before - clerk.turn.state.map[from].resource_workers;
        clerk.gather(Settlers { realm, hex, from, families, workers, gold });
        clerk.tell(ClaimNews::SetOut { families, from, bill });
        Ok(())
    }

    /// Gives each claimed hex to its claimant. Rival claims to one hex all fail, and are refunded.
    fn settle(turn: &mut Turn) {
        let claims = turn.gathered.take::<Settlers>();
        let mut claimants: HashMap<Hex, usize> = HashMap::new();
        claims.iter().for_each(|(_, claim)| *claimants.entry(claim.hex).or_default() += 1);
        for (at, Settlers { realm, hex, from, families, workers, gold }) in claims {
            // One of the referee's own orders may have gained the hex, or lost the one that the families left.
            if claimants[&hex] == 1 && turn.state.owner_of(hex).is_none() {
                turn.ledger.annex(turn.state, realm, hex, Morale::Stable);
                turn.state.realms[realm].make_up_a_hex();
                turn.post(realm, Some(hex), Stock::Families, families, Reason::Order(Self::INFO.word.into()));
                name_if_unnamed(hex, realm, turn.state, turn.rules);
                turn.tell_of_order(at, ClaimNews::Settled { families });
            } else {
                let from = Some(from)
                    .filter(|&from| turn.state.owner_of(from) == Some(realm))
                    .or(turn.state.realms[realm].capital)
                    .unwrap_or(from);
                turn.post(realm, Some(hex), Stock::Gold, gold, Reason::ClaimRefunded);
                turn.post(realm, Some(from), Stock::Families, families, Reason::ClaimRefunded);
                let home = &mut turn.state.map[from];
                home.resource_workers = (home.resource_workers + workers).min(home.families.get());
                turn.tell_of_order(at, ClaimNews::Contested { families, from, gold });
            }
        }
    }
}

fn fee(price: i64) -> Fee {
    Fee::once(price, Stock::Gold)
}

/// Refuses a hex that can't be claimed. The border is checked first, so that no refusal tells who owns a far hex.
fn need_claimable(clerk: &Clerk, hex: Hex) -> OrderResult {
    let state = &*clerk.turn.state;
    let realm = clerk.realm();
    let land = &state.map[hex];
    let is_in_reach = land.owner == Some(clerk.giver) || state.borders(clerk.giver, hex);
    let is_making_up = (clerk.claims_so_far() as i64) < realm.hexes_lost
        && state.is_near(clerk.giver, hex, clerk.settings().expedition_range);
    let why = if !is_in_reach && !is_making_up {
        ClaimRefusal::NotBordering(hex)
    } else if !is_in_reach && !realm.has_surveyed(hex) {
        ClaimRefusal::NotSurveyed(hex)
    } else if let Some(owner) = land.owner {
        ClaimRefusal::AlreadyOwned(hex, owner)
    } else if clerk.rules().terrain[land.terrain].is_water {
        ClaimRefusal::Water(hex)
    } else if clerk.turn.gathered.so_far::<Settlers>(clerk.at).any(|claim| claim.hex == hex) {
        return Err(CommonRefusal::AlreadySent(hex).into());
    } else if !realm.has_surveyed(hex) {
        ClaimRefusal::NotSurveyed(hex)
    } else if let Some(threat) = state.known_threat(clerk.giver, hex) {
        ClaimRefusal::Threatened(hex, threat.name.clone())
    } else if (realm.hexes.len() + clerk.claims_so_far()) as i64 >= clerk.settings().hexes_per_realm {
        ClaimRefusal::TooManyHexes
    } else {
        return Ok(());
    };
    Err(why.into())
}

enum ClaimNews {
    SetOut { families: i64, from: Hex, bill: Bill },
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

    fn retell(&self, cx: &LogContext) -> Retelling {
        match *self {
            Self::Settled { families: sent } => {
                Retelling::headline(format!("{} now holds {}, with {}.", cx.who(), cx.here(), families(sent)))
            }
            Self::Contested { .. } => Retelling::story(
                format!("Another realm claims {} too, so neither gets it.", cx.here()),
                format!("{} has its gold and its families back.", cx.who()),
            ),
            Self::SetOut { .. } => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        match *self {
            Self::SetOut { families: sent, from, ref bill } => format!(
                "{who} pays {} and sends {} from {} to claim {here}.",
                bill.in_words(),
                families(sent),
                cx.hex(from)
            ),
            Self::Settled { families: sent } => {
                format!("{who} now holds {here}, which is Stable, and settles {} there.", families(sent))
            }
            Self::Contested { families: sent, from, gold: cost } => format!(
                "Another realm claims {here} too, so neither gets it. {who} has its {} back, and its {} in {}.",
                amount_of(cost, Stock::Gold),
                families(sent),
                cx.hex(from)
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
    fn tell(&self, cx: &LogContext) -> String {
        let settings = &cx.rules.settings;
        let who = cx.who();
        match self {
            Self::NotBordering(hex) => format!("{} is not next to any that {who} controls", cx.hex(*hex)),
            Self::AlreadyOwned(hex, owner) => {
                format!("{} already belongs to {}", cx.hex(*hex), cx.realm(*owner))
            }
            Self::Water(hex) => format!("{} is open water", cx.hex(*hex)),
            Self::NotSurveyed(hex) => format!("{who} has not had {} surveyed", cx.hex(*hex)),
            Self::Threatened(hex, feature) => {
                format!("{who} knows of a threat in {}, {feature}", cx.hex(*hex))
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
                format!("{} has no room for {}", cx.hex(*hex), families(*sent))
            }
            Self::TooFewFamilies { hex, living } => {
                format!("{} {} only {}", cx.hex(*hex), cx.has(), families(*living))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NotBordering(_) | Self::AlreadyOwned(..) | Self::Water(_) => "choose another hex",
            Self::NotSurveyed(_) => "order a Survey or Hire explorer this month, and claim next month",
            Self::Threatened(..) => "clear it with an Attack order first",
            Self::TooManyHexes => "remove the order",
            Self::NoCapital => "name the hex that they leave from",
            Self::TooFewToClaim { .. } => "give a larger number",
            Self::TooManyToClaim { .. } | Self::NoRoom { .. } | Self::TooFewFamilies { .. } => {
                "ask for a smaller number"
            }
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(self, Self::TooFewFamilies { .. })
    }
}
