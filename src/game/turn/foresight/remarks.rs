//! Words one entry of a month as a warning to the referee, with its row and its cure.

use std::cell::Cell;

use crate::base::{Owner, Percent, RowId, Stock, around, count, nearest, thousands};
use crate::game::turn::log::{
    Befalls, ConsequenceNews, DealNews, EconomyNews, EventNews, Halt, Happening, LogContext, LogEntry,
    MarchNews, MoraleNews, Refused, Setback, Skip, SpoilsNews, VoyageNews, amount_of, families, sides,
    some_units,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concern {
    OrderRefused,
    OrderMayBeRefused,
    DealFails,
    PurchaseWaits,
    PurchaseNotAttempted,
    PurchaseCut,
    PurchaseRollUnused,
    ValueRolled,
    NeedsHex,
    NeedsUnit,
    Hunger,
    UnpaidTroops,
    UnpaidBuilding,
    ThinDefence,
    LevyGrievance,
    MarchFallsShort,
    /// It matters only if the order doesn't Repeat.
    MarchUnfinished,
    OutOfSupply,
    RollUnused,
    /// A Subject is mistyped, so the dice decided what the referee meant to. It stops the month.
    RollMissed,
    /// It stops the month too.
    RollImpossible,
}

impl Concern {
    fn is_of_an_order(self) -> bool {
        use Concern::*;
        matches!(
            self,
            OrderRefused
                | OrderMayBeRefused
                | PurchaseWaits
                | PurchaseNotAttempted
                | PurchaseCut
                | MarchFallsShort
                | MarchUnfinished
        )
    }
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub concern: Concern,
    pub owner: Option<Owner>,
    /// Whether the message has the owner's name in it.
    pub names_owner: bool,
    pub row: RowId,
    pub message: String,
    pub cure: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    Past,
    Will,
    May,
}

impl Tense {
    fn verb(self, past: &str, plain: &str) -> String {
        match self {
            Self::Past => past.into(),
            Self::Will => format!("will {plain}"),
            Self::May => format!("may {plain}"),
        }
    }
}

pub fn remark(entry: &LogEntry, tense: Tense, log_context: &LogContext) -> Option<Remark> {
    let names_owner = Cell::new(false);
    let t = &log_context.about(entry.at).noting_owner(&names_owner);
    let (source, is_ahead) = (entry.at.source, tense != Tense::Past);
    let land = || entry.at.hex.map_or(RowId::NEW, |hex| t.state.map[hex].row);
    let (concern, row, message, cure) = match &entry.what {
        Happening::Refused(Refused { order, why }) => (
            if tense == Tense::May { Concern::OrderMayBeRefused } else { Concern::OrderRefused },
            source,
            format!("{order} {} refused: {}", tense.verb("was", "be"), why.tell(t)),
            why.cure(),
        ),
        Happening::Deal(DealNews::Fails { offer, hitch: Some(hitch) }) => {
            let (who, other, ..) = sides(offer, t);
            let message =
                format!("the deal of {who} with {other} {}: {}", tense.verb("failed", "fail"), hitch.tell(t));
            (Concern::DealFails, if source == RowId::NEW { offer.row } else { source }, message, hitch.cure())
        }
        Happening::March(_) | Happening::Spoils(_) => about_war(entry, tense, t)?,
        Happening::Voyage(news) => about_purchase(news, source, tense, t)?,
        Happening::Economy(EconomyNews::ValueRolled { is_inhabited: true, .. }) => (
            Concern::ValueRolled,
            land(),
            format!(
                "people live in {}, so a blank value of it {} rolled and written in",
                t.here(),
                tense.verb("was", "be")
            ),
            "to choose them yourself, type its Subsistence value and Resource value",
        ),
        Happening::Consequence(ConsequenceNews { title, what: Befalls::NoUnit(Some(unit)), .. }) => (
            Concern::NeedsUnit,
            if source == RowId::NEW { realm_row(t) } else { source },
            format!(
                "{} has no unit called {unit}, so part of \"{title}\" {} nothing",
                t.who(),
                tense.verb("did", "do")
            ),
            "name one of the realm's units, or leave Unit blank for the largest",
        ),
        Happening::Consequence(ConsequenceNews { title, what: Befalls::NobodyThere(words), .. })
            if t.at.hex.is_none() =>
        {
            (
                Concern::NeedsHex,
                if source == RowId::NEW { realm_row(t) } else { source },
                format!("\"{words}\" in \"{title}\" needs a hex, and {} nothing", tense.verb("did", "do")),
                "name a hex here",
            )
        }
        Happening::Consequence(ConsequenceNews { title, what: Befalls::NoHex(row), .. }) => (
            Concern::NeedsHex,
            [*row, source].into_iter().find(|&row| row != RowId::NEW).unwrap_or(realm_row(t)),
            format!(
                "part of \"{title}\" needs a hex that {} owns, and {} nothing",
                t.who(),
                tense.verb("did", "do")
            ),
            "name one of the realm's hexes here",
        ),
        Happening::Economy(EconomyNews::Unfed { shortfall, given, starved, .. }) => {
            let (short, lost) = (amount_of(shortfall - given, Stock::Subsistence), families(*starved));
            let message = format!(
                "{} of {} {} hungry: {short} short, at a cost of {lost}",
                t.here(),
                t.who(),
                tense.verb("went", "go")
            );
            (
                Concern::Hunger,
                land(),
                message,
                "assign fewer families to Resource, invest less, or have food sent",
            )
        }
        Happening::Economy(EconomyNews::UnitUnpaid { unit, row, stock, due, in_hand, .. }) => {
            let lack = if *stock == Stock::Gold { "unpaid" } else { "unfed" };
            let (due, in_hand) = (amount_of(*due, *stock), thousands(*in_hand));
            let message = format!(
                "{unit} of {} {} {lack}: {due} due, {in_hand} in hand",
                t.who(),
                tense.verb("went", "go")
            );
            (
                Concern::UnpaidTroops,
                if *row == RowId::NEW { realm_row(t) } else { *row },
                message,
                "spend less on orders, or disband some men before they desert",
            )
        }
        Happening::Economy(EconomyNews::BuildingKept { kind, is_paid: false }) => (
            Concern::UnpaidBuilding,
            land(),
            format!(
                "the {} in {} {} unpaid, {}",
                t.rules.building_types[*kind].name,
                t.here(),
                tense.verb("went", "go"),
                if t.rules.building_types[*kind].each_month.is_empty() {
                    "giving no Defence"
                } else {
                    "standing idle"
                }
            ),
            "spend less on orders",
        ),
        Happening::Event(EventNews::Defence { troops, buildings, needed, banditry, .. })
            if is_ahead && *banditry > Percent::NONE =>
        {
            let (has, needed) = (*troops + *buildings, thousands(*needed));
            let message = format!(
                "{} {} Defence {has} of the {needed} it needs, which makes the chance of banditry {banditry}",
                t.who(),
                tense.verb("had", "have")
            );
            (Concern::ThinDefence, realm_row(t), message, "recruit, build, or keep more men at home")
        }
        Happening::Morale(MoraleNews::LevyChafes { unit, row, is_grievance, .. }) if is_ahead => {
            let when = if *is_grievance { "this month" } else { "next month if it still stands" };
            let message =
                format!("the levy {unit} {} a grievance in {} {when}", tense.verb("was", "be"), t.here());
            (
                Concern::LevyGrievance,
                if *row == RowId::NEW { land() } else { *row },
                message,
                "order it to Disband in time, or accept the grievance",
            )
        }
        _ => return None,
    };
    // Only a steward's order or purchase has no row, and then there is no cell to mend.
    (row != RowId::NEW || !concern.is_of_an_order()).then(|| Remark {
        concern,
        owner: entry.at.owner,
        names_owner: names_owner.get() || concern == Concern::DealFails,
        row,
        message,
        cure: cure.into(),
    })
}

fn realm_row(t: &LogContext) -> RowId {
    match t.at.owner {
        Some(Owner::Realm(realm)) => t.state.realms[realm].row,
        _ => RowId::NEW,
    }
}

fn about_war(
    entry: &LogEntry,
    tense: Tense,
    t: &LogContext,
) -> Option<(Concern, RowId, String, &'static str)> {
    let (who, here, source) = (t.who(), t.here(), entry.at.source);
    Some(match &entry.what {
        Happening::March(MarchNews::CutOff { unit, row, ministry, .. }) => (
            Concern::OutOfSupply,
            if *row == RowId::NEW { realm_row(t) } else { *row },
            format!(
                "{unit} of {who} {} men to desertion in {here}, with no supply line of {} or fewer",
                tense.verb("lost", "lose"),
                count(*ministry, "hex", "hexes")
            ),
            "March it nearer to own or allied land",
        ),
        // How a march ended is news, and nothing to mend.
        _ if tense == Tense::Past => return None,
        Happening::March(MarchNews::Marched { units, goal, halt: Halt::Spent, .. }) => (
            Concern::MarchUnfinished,
            source,
            format!(
                "{} of {who} {} only as far as {here}, short of {}",
                some_units(units),
                tense.verb("got", "get"),
                t.hex(*goal)
            ),
            "mark the March Repeat, so that it goes on next month",
        ),
        Happening::March(MarchNews::Marched { units, halt, .. }) => (
            Concern::MarchFallsShort,
            source,
            format!(
                "{} of {who} {} in {here}, before {}",
                some_units(units),
                tense.verb("halted", "halt"),
                halt.barrier(t)?
            ),
            "go round with \"via\", or Declare war or an alliance and mark the March Repeat",
        ),
        Happening::Spoils(SpoilsNews::AimFails(aim, why)) => (
            Concern::MarchFallsShort,
            source,
            format!(
                "{who} {} {} {here}, since {}",
                tense.verb("did not", "not"),
                aim.to_string().to_lowercase(),
                why.tell(t)
            ),
            match why {
                Setback::DoesNotTouch => "conquer a hex that touches the realm first, or Sack this one",
                Setback::NotAnEnemys => "Declare war on its owner first, or Claim it if it has none",
                _ => "send more fit men",
            },
        ),
        _ => return None,
    })
}

fn about_purchase(
    news: &VoyageNews,
    row: RowId,
    tense: Tense,
    t: &LogContext,
) -> Option<(Concern, RowId, String, &'static str)> {
    let (concern, message, cure) = match news {
        VoyageNews::LinesWait { name, status, .. } => (
            Concern::PurchaseWaits,
            format!("{name} is {status}, so its purchase lines wait on the sheet"),
            "they are checked in the first month that the voyage is In port",
        ),
        VoyageNews::Checked { lot, cut_from: Some(asked), .. } if tense != Tense::Past => (
            Concern::PurchaseCut,
            format!(
                "{} {} cut from {} to {} to fit the hold, for a target of {}",
                lot.heading(),
                tense.verb("was", "be"),
                thousands(*asked),
                lot.what(t.rules),
                lot.quote.as_ref()?.target(t.rules)
            ),
            "ask for less, or move the line up",
        ),
        VoyageNews::NotAttempted { lot, why } => {
            let listed = |item| around(item, &t.rules.equipment, |listed| &listed.item).iter();
            let item = lot
                .line
                .item
                .as_ref()
                .filter(|item| matches!(why, Skip::Unknown(_)) && t.rules.listed(item).is_none());
            let perhaps = item
                .and_then(|item| nearest(item.as_str(), listed(item).map(|listed| listed.item.as_str())))
                .map(|near| format!("; did you mean \"{near}\"?"));
            let (concern, cure) = match why {
                Skip::Unknown(_) => (
                    Concern::PurchaseNotAttempted,
                    "fill in Price and Weight on the line, or add the item to the Equipment sheet",
                ),
                Skip::Repeats { .. } => {
                    (Concern::PurchaseNotAttempted, "choose another Quality, or join the two lines")
                }
                Skip::HoldFull | Skip::TooLarge { .. } if tense != Tense::Past => {
                    (Concern::PurchaseNotAttempted, "ask for less, or move the line up")
                }
                _ if lot.line.roll.is_some() && tense == Tense::Past => {
                    (Concern::PurchaseRollUnused, "nothing needs mending; the line's Roll was not used")
                }
                _ => return None,
            };
            (
                concern,
                format!(
                    "{} {} attempted: {}{}",
                    lot.heading(),
                    tense.verb("was not", "not be"),
                    why.tell(),
                    perhaps.unwrap_or_default()
                ),
                cure,
            )
        }
        _ => return None,
    };
    Some((concern, row, message, cure))
}
