//! Holds the news of purchases, voyages and cargo.

use super::consequences::effect_in_words;
use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{amount_of, families, months};
use super::rolls::nonzero;
use crate::base::{Hex, Hundredths, Name, RealmId, Stock, Word, capitalised, count, thousands, with_article};
use crate::game::rules::{Effect, Quality, Rules, Size};
use crate::game::state::{
    ActiveEffect, Cargo, Goods, NewsKind, Purchase, Retelling, Traits, Unit, Verdict, VoyageStatus,
};
use crate::game::turn::mechanics::quote::{MissingFigure, Quote};

pub enum VoyageNews {
    /// A voyage is not in port, so its purchase lines stay on the sheet (P1).
    LinesWait { name: Name, status: VoyageStatus, lines: usize },
    /// A purchase line was checked. `cut_from` is the amount asked for, if the lot was cut down to fit (P11).
    Checked { lot: Box<Lot>, cut_from: Option<i64>, is_bought: bool, free_slots: i64 },
    /// A purchase line got no check.
    NotAttempted { lot: Box<Lot>, why: SkipReason },
    /// A voyage set out with `filled` of its slots in use.
    Sails { name: Name, colony: Option<RealmId>, filled: i64, slots: i64, months_out: i64 },
    /// A voyage reached its destination. `months_back` is 0 if it will not sail again (A1).
    Unloads { name: Name, colony: Option<RealmId>, months_back: i64 },
    /// This voyage is back in port.
    InPort(Name),
    /// A lot of cargo landed in the colony's Stores (A2).
    Delivered { voyage: Name, cargo: Box<Cargo> },
    /// The quality of a large lot started an effect on the colony (A4).
    QualityTells {
        goods: Goods,
        size: Size,
        quality: Quality,
        effect: Effect,
        amount: Hundredths,
        months: i64,
    },
    /// Mercenaries landed as a new unit (A3).
    Mustered { voyage: Name, unit: Box<Unit> },
    /// Food or materials in Stores became `made` of a stock, with `left` units over (A2).
    Converted { goods: Goods, stock: Stock, made: i64, per_lot: i64, left: i64 },
    /// Settlers took an unowned hex for their colony (A2).
    HexTaken { is_capital: bool, price: i64 },
    /// Settlers made `families` in the hex and `spilt` more in other hexes, while `waiting` settlers stay in Stores.
    Settled { families: i64, spilt: i64, waiting: i64, instead_of: Option<(Hex, NoLanding)> },
    /// Settlers stay in Stores, because the colony has no hex where they can land.
    NowhereToLand { settlers: i64 },
}

/// The reason that settlers can't take the hex that their ship was sent to (A2).
#[derive(Clone, Copy)]
pub enum NoLanding {
    NotFree,
    TooFar,
    TooManyHexes,
    NotSurveyed,
    TooFew,
    TooDear(i64),
    Threatened,
}

impl NoLanding {
    /// Returns the words that follow the hex's name. Nothing is said of an owner or of water, which may be a secret.
    fn tell(self, cx: &LogContext) -> String {
        match self {
            Self::NotFree => String::new(),
            Self::TooFar => ", which is too far away".into(),
            Self::TooManyHexes => format!(" while {} has all the hexes that it may", cx.who()),
            Self::NotSurveyed => " until it is surveyed".into(),
            Self::TooFew => format!(" with fewer than {}", families(cx.rules.settings.families_to_claim)),
            Self::TooDear(price) => format!(" without {}", amount_of(price, Stock::Gold)),
            Self::Threatened => " while there is a threat in it".into(),
        }
    }
}

/// A voyage's purchase line, with its quote if one could be worked out.
pub struct Lot {
    pub voyage: Name,
    pub line: Purchase,
    pub quote: Option<Quote>,
}

/// The reason that a purchase line gets no check.
#[derive(Clone, Debug, PartialEq)]
pub enum SkipReason {
    NotNeeded { earlier: Name, verdict: Verdict },
    HoldFull,
    Unknown(MissingFigure),
    Repeats { earlier: Name },
    TooLarge { slots: i64, free_slots: i64 },
}

impl SkipReason {
    pub fn tell(&self) -> String {
        match self {
            Self::NotNeeded { earlier, verdict } => {
                format!("it follows up line {earlier}, which was {}", verdict.word().to_lowercase())
            }
            Self::HoldFull => "the hold is full".into(),
            Self::Unknown(MissingFigure::Price) => "it has neither a price nor a quality".into(),
            Self::Unknown(MissingFigure::Weight) => "it has no weight".into(),
            Self::Unknown(MissingFigure::NotCargo) => "it is not cargo, and can't be bought".into(),
            Self::Repeats { earlier } => {
                format!("line {earlier} has the one check allowed for that type and quality")
            }
            Self::TooLarge { slots, free_slots } => {
                format!("it needs {} and the hold has {} left", slot_count(*slots), thousands(*free_slots))
            }
        }
    }
}

/// Returns the text of the Manifest's Why column for a line that was checked.
pub fn why_checked(quote: &Quote, roll: i64, cut_from: Option<i64>, rules: &Rules) -> String {
    format!("{}rolled {roll} against {} ({})", cut(cut_from), quote.target(rules), quote.sum(rules))
}

fn cut(cut_from: Option<i64>) -> String {
    cut_from.map(|asked| format!("cut from {} to fit, ", thousands(asked))).unwrap_or_default()
}

fn slot_count(slots: i64) -> String {
    count(slots, "slot", "slots")
}

fn waiting_in_stores(settlers: i64) -> String {
    format!("{} in Stores", count(settlers, "settler waits", "settlers wait"))
}

/// Describes a lot of goods, as in "400 units of Good food" or "30 Average mounted mercenaries (Grey Lances)".
fn goods_in_words(
    goods: Goods,
    item: Option<&Name>,
    specifications: &str,
    amount: i64,
    quality: Option<Quality>,
    rules: &Rules,
) -> String {
    let quality = &rules.modifiers.band(quality.unwrap_or(rules.modifiers.usual())).quality;
    let named = item.map(|item| format!(" ({item})")).unwrap_or_default();
    let number = thousands(amount);
    match (goods, item) {
        (Goods::Equipment, Some(item)) => format!("{number} × {item} ({quality})"),
        (Goods::Settlers, _) => {
            format!("{number} {quality} {}{named}", if amount == 1 { "settler" } else { "settlers" })
        }
        (Goods::Mercenaries, _) => {
            let kind = format!("{specifications} {}", if amount == 1 { "mercenary" } else { "mercenaries" });
            format!("{number} {quality} {}{named}", kind.trim_start())
        }
        _ => {
            format!("{} of {quality} {}{named}", count(amount, "unit", "units"), goods.word().to_lowercase())
        }
    }
}

impl Lot {
    pub fn what(&self, rules: &Rules) -> String {
        let Purchase { goods, item, specifications, .. } = &self.line;
        let Some(quote) = &self.quote else {
            return item.as_ref().map_or(goods.word(), Name::as_str).to_owned();
        };
        goods_in_words(*goods, item.as_ref(), specifications, quote.amount, Some(quote.quality), rules)
    }

    pub fn heading(&self) -> String {
        format!("{}, line {}", self.voyage, self.line.label())
    }
}

fn traits_in_words(traits: Traits) -> String {
    let changes = [("AC", traits.ac), ("HP", traits.hp), ("To-hit", traits.to_hit)];
    format!("level {}{}", traits.level, nonzero(changes))
}

impl News for VoyageNews {
    fn audience(&self, _: At) -> ToldTo {
        use VoyageNews::*;
        match self {
            LinesWait { .. }
            | Checked { .. }
            | NotAttempted { .. }
            | Sails { .. }
            | Unloads { .. }
            | InPort(_)
            | Delivered { .. }
            | QualityTells { .. }
            | Mustered { .. }
            | Converted { .. }
            | HexTaken { .. }
            | Settled { .. }
            | NowhereToLand { .. } => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        use VoyageNews::*;
        match self {
            HexTaken { .. } => NewsKind::Claim,
            Sails { .. } | Unloads { .. } | Delivered { .. } | Mustered { .. } => NewsKind::Arrival,
            QualityTells { .. } => NewsKind::Consequence,
            Checked { .. } | NotAttempted { .. } | Settled { .. } | NowhereToLand { .. } => NewsKind::News,
            LinesWait { .. } | InPort(_) | Converted { .. } => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Checked { lot, cut_from, is_bought, .. } => {
                let verb = if *is_bought { "buys" } else { "fails to buy" };
                let cut = if cut_from.is_some() { ", cut to fit the hold" } else { "" };
                Retelling::headline(format!("{} {verb} {}{cut}.", lot.voyage, lot.what(cx.rules)))
            }
            Self::NotAttempted { why: SkipReason::NotNeeded { .. }, .. } => Retelling::LeftOut,
            Self::NotAttempted { lot, why: SkipReason::HoldFull } => {
                Retelling::headline(format!("{} has no room for {}.", lot.voyage, lot.what(cx.rules)))
            }
            // The outlook tells of a ship that is still at sea.
            Self::Sails { months_out: 1.., .. } => Retelling::LeftOut,
            Self::Unloads { name, colony: Some(colony), months_back } => Retelling::story(
                format!("{name} unloads at {}.", cx.realm(*colony)),
                if *months_back == 0 { "It will not sail again." } else { "" },
            ),
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let rules = cx.rules;
        let who = cx.who();
        let at_colony = |link: &str, colony: &Option<RealmId>| {
            colony.map(|colony| format!(" {link} {}", cx.realm(colony))).unwrap_or_default()
        };
        match self {
            Self::LinesWait { name, status, lines } => {
                let lines = count(*lines as i64, "purchase line", "purchase lines");
                format!("{name} is {status}, not in port, so its {lines} must wait.")
            }
            Self::Checked { lot, cut_from, is_bought, free_slots } => {
                let verb = if *is_bought { "buys" } else { "fails to buy" };
                let hold = match &lot.quote {
                    Some(quote) if *is_bought => {
                        format!(" It takes {}, leaving {}.", slot_count(quote.slots), thousands(*free_slots))
                    }
                    _ => String::new(),
                };
                let what = lot.what(rules);
                let check = format!("{}rolling {} and needing {}", cut(*cut_from), cx.rolled(), cx.target());
                format!("{}: {who} {verb} {what}, {check}.{hold}", lot.heading())
            }
            Self::NotAttempted { lot, why } => {
                format!("{}: no check is made for {}, as {}.", lot.heading(), lot.what(rules), why.tell())
            }
            Self::Sails { name, colony, filled, slots, months_out } => {
                let when = match months_out {
                    0 => "at once".into(),
                    1 => "next month".into(),
                    &later => format!("in {}", months(later)),
                };
                let bound = at_colony("for", colony);
                let filled = thousands(*filled);
                let slots = slot_count(*slots);
                format!("{name} sails{bound} with {filled} of its {slots} filled, and unloads {when}.")
            }
            Self::Unloads { name, colony, months_back } => {
                let after = match months_back {
                    0 => "It will not sail again".into(),
                    1 => "It can sail again next month".into(),
                    &later => format!("It can sail again in {}", months(later)),
                };
                let verb = if colony.is_some() { "unloads" } else { "reaches the end of its voyage" };
                format!("{name} {verb}{}. {after}.", at_colony("at", colony))
            }
            Self::InPort(name) => format!("{name} is back in port and ready to be stocked."),
            Self::Delivered { voyage, cargo } => {
                let what =
                    goods_in_words(cargo.goods, cargo.item.as_ref(), "", cargo.amount, cargo.quality, rules);
                format!("{voyage} brings {who} {what}.")
            }
            Self::QualityTells { goods, size, quality, effect, amount, months: time } => format!(
                "{} of {} {} {} for {}, this one included.",
                capitalised(&with_article(&rules.modifiers.band(*size).size)),
                rules.modifiers.band(*quality).quality,
                goods.word().to_lowercase(),
                effect_in_words(
                    &ActiveEffect { effect: *effect, amount: *amount, ..ActiveEffect::default() },
                    cx
                ),
                months(*time)
            ),
            Self::Mustered { voyage, unit } => format!(
                "{voyage} brings {who} {}, who muster as {} ({}, {}).",
                count(unit.men, "mercenary", "mercenaries"),
                unit.name,
                rules.troop_types[unit.kind].name,
                traits_in_words(unit.traits)
            ),
            Self::Converted { goods, stock, made, per_lot, left } => {
                let rest = if *left > 0 {
                    format!(" The odd {} in Stores.", count(*left, "unit stays", "stay"))
                } else {
                    String::new()
                };
                let units = count(made * per_lot, "unit", "units");
                let goods = goods.word().to_lowercase();
                let made = amount_of(*made, *stock);
                format!("{who} turns {units} of {goods} into {made}, at {per_lot} to 1.{rest}")
            }
            Self::HexTaken { is_capital: true, .. } => {
                format!("The settlers found {who}, with {} as its Loyal capital.", cx.here())
            }
            Self::HexTaken { is_capital: false, price } => {
                let paid = if *price > 0 {
                    format!(", which pays {} as for a Claim", amount_of(*price, Stock::Gold))
                } else {
                    String::new()
                };
                format!("The settlers take {} for {who}{paid}. It is Stable.", cx.here())
            }
            Self::Settled { families: 0, spilt: 0, waiting, .. } => {
                format!("{} has no room, so {}.", cx.here_first(), waiting_in_stores(*waiting))
            }
            Self::Settled { families: landed, spilt, waiting, instead_of } => {
                let more = if *spilt > 0 {
                    format!(" It is full, so {} more go on to other hexes.", thousands(*spilt))
                } else {
                    String::new()
                };
                let per_family = rules.settings.people_per_family;
                let diverted = instead_of
                    .map(|(hex, why)| format!(", since they can't have {}{}", cx.hex(hex), why.tell(cx)))
                    .unwrap_or_default();
                let why = if *waiting >= per_family { "for room" } else { "to make up a family" };
                let wait = if *waiting > 0 {
                    format!(" That leaves {} in Stores, waiting {why}.", thousands(*waiting))
                } else {
                    String::new()
                };
                format!(
                    "Settlers make {} in {}, at {per_family} to a family{diverted}.{more}{wait}",
                    families(*landed),
                    cx.here()
                )
            }
            Self::NowhereToLand { settlers } => {
                format!("{}, as {who} has no hex where they can land.", waiting_in_stores(*settlers))
            }
        }
    }
}
