//! Words a Log entry as a warning to the referee, with the row that is at fault and advice on how to correct it.

use std::cell::Cell;

use crate::base::{Name, Owner, Percent, RowId, Stock, Word, around, count, nearest, thousands};
use crate::game::turn::log::{
    AimFailure, ConsequenceNews, DealNews, EconomyNews, EventNews, Halt, Happening, LogContext, LogEntry,
    Lot, MarchNews, MoraleNews, Refused, SkipReason, SpoilsNews, StepResult, VoyageNews, amount_of, families,
    sides, some_units,
};
use crate::game::turn::mechanics::quote::MissingFigure;
use crate::game::turn::orders::OrderKind;

const CHECK_THE_RULING: &str = "check the realm and the hex that this row names";

/// The kind of trouble that a remark warns of.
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
    /// A force will not reach its goal this month. This is reported only if the March is not marked Repeat.
    MarchUnfinished,
    OutOfSupply,
    RollUnused,
    /// A Subject on the Dice sheet is mistyped, so a roll that the referee meant to fix was made. This stops the month.
    RollMissed,
    /// A result on the Dice sheet is one that its dice can't show. This stops the month.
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

/// A warning about a month that has been resolved or rehearsed.
#[derive(Clone, Debug)]
pub struct Remark {
    pub concern: Concern,
    pub owner: Option<Owner>,
    /// Whether the message has the owner's name in it.
    pub names_owner: bool,
    pub row: RowId,
    pub message: String,
    pub cure: String,
    /// Whether the remark foresees the harm of a likely mistake in its row, and so holds the month.
    pub needs_correction: bool,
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
    let cx = &log_context.for_remark(entry.at, &names_owner);
    let who = cx.who();
    let source = entry.at.source;
    let is_ahead = tense != Tense::Past;
    let land = || entry.at.hex.map_or(RowId::NEW, |hex| cx.state.map[hex].row);
    let (concern, row, message, cure) = match &entry.what {
        Happening::Refused(Refused { order, why }) => (
            if tense == Tense::May { Concern::OrderMayBeRefused } else { Concern::OrderRefused },
            source,
            format!("{order} {} refused: {}", tense.verb("was", "be"), why.tell(cx)),
            why.cure(),
        ),
        Happening::Deal(DealNews::Fails { offer, hitch: Some(hitch) }) => {
            let (who, other, ..) = sides(offer, cx);
            let message = format!(
                "the deal of {who} with {other} {}: {}",
                tense.verb("failed", "fail"),
                hitch.tell(cx)
            );
            (Concern::DealFails, row_or(source, offer.row), message, hitch.cure())
        }
        Happening::March(_) | Happening::Spoils(_) => about_war(entry, tense, cx)?,
        Happening::Voyage(news) => about_purchase(news, source, tense, cx)?,
        Happening::Economy(EconomyNews::ValueRolled { is_inhabited: true, .. }) => {
            let was = tense.verb("was", "be");
            let message =
                format!("people live in {}, so a blank value of it {was} rolled and written in", cx.here());
            let cure = "to choose them yourself, type its Subsistence value and Resource value";
            (Concern::ValueRolled, land(), message, cure)
        }
        Happening::Consequence(ConsequenceNews { title, what, .. }) => {
            let did = tense.verb("did", "do");
            let is_ruled = title.is(OrderKind::Ruling.word());
            let row = row_or(source, realm_row(cx));
            match what {
                StepResult::NoUnit(Some(unit)) => (
                    Concern::NeedsUnit,
                    row,
                    format!(
                        "{who} has no unit called {unit}, so part of \"{title}\" {did} nothing{}",
                        perhaps(unit_meant(unit, cx))
                    ),
                    "name one of the realm's units, or leave Unit blank for the largest",
                ),
                StepResult::NobodyThere(words) if cx.at.hex.is_none() => {
                    let message = format!("\"{words}\" in \"{title}\" needs a hex, and {did} nothing");
                    (Concern::NeedsHex, row, message, "name a hex here")
                }
                StepResult::NoSuchHex(words) => {
                    let message = format!("\"{words}\" in \"{title}\" needs a hex, and {did} nothing");
                    (Concern::NeedsHex, row, message, "name a hex here, or write it like \"gain hex 0405\"")
                }
                StepResult::Water(words) => (
                    Concern::NeedsHex,
                    row,
                    format!("{} is open water, so \"{words}\" {did} nothing", cx.here()),
                    "name a hex of dry land in this row, or change its Terrain on Hexes",
                ),
                // An event may well find nothing to take, but a Ruling that does is likely to be a slip.
                StepResult::NotOwn(words) if is_ruled => (
                    Concern::NeedsHex,
                    row,
                    format!("{who} does not own {}, so \"{words}\" {did} nothing", cx.here()),
                    CHECK_THE_RULING,
                ),
                StepResult::NobodyThere(words) if is_ruled => (
                    Concern::NeedsHex,
                    row,
                    format!("nobody owns {}, so \"{words}\" {did} nothing", cx.here()),
                    CHECK_THE_RULING,
                ),
                StepResult::NoChange(words) if is_ruled && cx.at.hex.is_some() => (
                    Concern::NeedsHex,
                    row,
                    format!("\"{words}\" {did} nothing for {who} in {}, where it is so already", cx.here()),
                    CHECK_THE_RULING,
                ),
                &StepResult::NoHex(event) => {
                    let message =
                        format!("part of \"{title}\" needs a hex that {who} owns, and {did} nothing");
                    (Concern::NeedsHex, row_or(event, row), message, "name one of the realm's hexes here")
                }
                _ => return None,
            }
        }
        Happening::Economy(EconomyNews::Unfed { shortfall, given, starved, .. }) => {
            let short = amount_of(shortfall - given, Stock::Subsistence);
            let lost = families(*starved);
            let went = tense.verb("went", "go");
            let message = format!("{} of {who} {went} hungry: {short} short, at a cost of {lost}", cx.here());
            let cure = "assign fewer families to Resource, invest less, or have food sent";
            (Concern::Hunger, land(), message, cure)
        }
        Happening::Economy(EconomyNews::UnitUnpaid { unit, row, stock, due, in_hand, .. }) => {
            let went = tense.verb("went", "go");
            let lack = if *stock == Stock::Gold { "unpaid" } else { "unfed" };
            let due = amount_of(*due, *stock);
            let message =
                format!("{unit} of {who} {went} {lack}: {due} due, {} in hand", thousands(*in_hand));
            let cure = "spend less on orders, or disband some men before they desert";
            (Concern::UnpaidTroops, row_or(*row, realm_row(cx)), message, cure)
        }
        Happening::Economy(EconomyNews::BuildingKept { kind, is_paid: false }) => {
            let plan = &cx.rules.building_types[*kind];
            let went = tense.verb("went", "go");
            let lack = if plan.each_month.is_empty() { "giving no Defence" } else { "standing idle" };
            let message = format!("the {} in {} {went} unpaid, {lack}", plan.name, cx.here());
            (Concern::UnpaidBuilding, land(), message, "spend less on orders")
        }
        Happening::Event(EventNews::Defence { troops, buildings, families: guarded, needed, banditry })
            if is_ahead && *banditry > Percent::NONE =>
        {
            let message = format!(
                "{who} {} Defence {} of the {} it needs for {}, which makes the chance of banditry {banditry}",
                tense.verb("had", "have"),
                *troops + *buildings,
                thousands(*needed),
                families(*guarded)
            );
            (Concern::ThinDefence, realm_row(cx), message, "recruit, build, or keep more men at home")
        }
        Happening::Morale(MoraleNews::LevyChafes { unit, row, is_grievance, .. }) if is_ahead => {
            let when = if *is_grievance { "this month" } else { "next month if it still stands" };
            let message =
                format!("the levy {unit} {} a grievance in {} {when}", tense.verb("was", "be"), cx.here());
            let cure = "order it to Disband in time, or accept the grievance";
            (Concern::LevyGrievance, row_or(*row, land()), message, cure)
        }
        _ => return None,
    };
    // A steward's order or purchase has no row, and gets no remark since there is no cell to correct.
    (row != RowId::NEW || !concern.is_of_an_order()).then(|| Remark {
        concern,
        owner: entry.at.owner,
        names_owner: names_owner.get() || concern == Concern::DealFails,
        row,
        message,
        cure: cure.into(),
        needs_correction: needs_correction(entry, tense, cx),
    })
}

/// Returns whether an entry that has a remark foresees a misspelt purchase, or a Ruling that is sure to miss. What is
/// so already is no miss.
fn needs_correction(entry: &LogEntry, tense: Tense, cx: &LogContext) -> bool {
    match &entry.what {
        Happening::Voyage(VoyageNews::NotAttempted { lot, why }) => {
            tense != Tense::Past && item_meant(lot, why, cx).is_some()
        }
        Happening::Consequence(ConsequenceNews { title, what, .. }) => {
            tense == Tense::Will
                && title.is(OrderKind::Ruling.word())
                && !matches!(what, StepResult::NoChange(_))
        }
        _ => false,
    }
}

/// Returns the end of a message that suggests a name, or nothing if there is none to suggest.
fn perhaps(meant: Option<&str>) -> String {
    meant.map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default()
}

fn unit_meant<'a>(typed: &Name, cx: &LogContext<'a>) -> Option<&'a str> {
    let Some(Owner::Realm(realm)) = cx.at.owner else { return None };
    let units = cx.state.realms[realm].units.iter().filter(|unit| unit.name != *typed);
    nearest(typed.as_str(), units.map(|unit| unit.name.as_str()))
}

/// Returns the listed item that was probably meant, if a line is not attempted for want of its own item's figures.
fn item_meant<'a>(lot: &Lot, why: &SkipReason, cx: &LogContext<'a>) -> Option<&'a str> {
    let item = lot.line.item.as_ref()?;
    if !matches!(why, SkipReason::Unknown(_)) || cx.rules.listed(item).is_some() {
        return None;
    }
    let listed = around(item, &cx.rules.equipment, |listed| &listed.item);
    nearest(item.as_str(), listed.iter().map(|listed| listed.item.as_str()))
}

fn realm_row(cx: &LogContext) -> RowId {
    match cx.at.owner {
        Some(Owner::Realm(realm)) => cx.state.realms[realm].row,
        _ => RowId::NEW,
    }
}

/// Returns `row`, or `fallback` if `row` is on no sheet yet.
fn row_or(row: RowId, fallback: RowId) -> RowId {
    if row == RowId::NEW { fallback } else { row }
}

/// The concern, row, message and cure of a remark.
type RemarkParts = (Concern, RowId, String, &'static str);

fn about_war(entry: &LogEntry, tense: Tense, cx: &LogContext) -> Option<RemarkParts> {
    let who = cx.who();
    let here = cx.here();
    let source = entry.at.source;
    Some(match &entry.what {
        Happening::March(MarchNews::CutOff { unit, row, ministry, .. }) => {
            let message = format!(
                "{unit} of {who} {} men to desertion in {here}, with no supply line of {} or fewer",
                tense.verb("lost", "lose"),
                count(*ministry, "hex", "hexes")
            );
            let cure = "March it nearer to own or allied land";
            (Concern::OutOfSupply, row_or(*row, realm_row(cx)), message, cure)
        }
        // Once the month is resolved, the way that a march ended is only news, with nothing left to correct.
        _ if tense == Tense::Past => return None,
        Happening::March(MarchNews::Marched { units, goal, halt: Halt::Spent, .. }) => {
            let units = some_units(units);
            let got = tense.verb("got", "get");
            let message = format!("{units} of {who} {got} only as far as {here}, short of {}", cx.hex(*goal));
            let cure = "to have it go on next month, give the March \"every month\" (Repeat, on a sheet)";
            (Concern::MarchUnfinished, source, message, cure)
        }
        Happening::March(MarchNews::Marched { units, halt, .. }) => {
            let units = some_units(units);
            let halted = tense.verb("halted", "halt");
            let message = format!("{units} of {who} {halted} in {here}, before {}", halt.barrier(cx)?);
            let cure =
                "go round with \"via\", or Declare war or an alliance and make the March a standing order";
            (Concern::MarchFallsShort, source, message, cure)
        }
        Happening::Spoils(SpoilsNews::AimFails(aim, why)) => {
            let aim = aim.to_string().to_lowercase();
            let message =
                format!("{who} {} {aim} {here}, since {}", tense.verb("did not", "not"), why.tell(cx));
            let cure = match why {
                AimFailure::DoesNotTouch => "conquer a hex that touches the realm first, or Sack this one",
                AimFailure::NotAnEnemys => "Declare war on its owner first, or Claim it if it has none",
                AimFailure::TooDear { .. } => "spend less on other orders, or Sack it",
                _ => "send more fit men",
            };
            (Concern::MarchFallsShort, source, message, cure)
        }
        _ => return None,
    })
}

fn about_purchase(news: &VoyageNews, row: RowId, tense: Tense, cx: &LogContext) -> Option<RemarkParts> {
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
                lot.what(cx.rules),
                lot.quote.as_ref()?.target(cx.rules)
            ),
            "ask for less, or put it before the ship's other purchases",
        ),
        VoyageNews::NotAttempted { lot, why } => {
            let perhaps = perhaps(item_meant(lot, why, cx));
            let (concern, cure) = match why {
                SkipReason::Unknown(MissingFigure::NotCargo) => {
                    (Concern::PurchaseNotAttempted, "remove the line")
                }
                SkipReason::Unknown(_) => (
                    Concern::PurchaseNotAttempted,
                    "fill in Price and Weight on the line, or add the item to the Equipment sheet",
                ),
                SkipReason::Repeats { .. } => {
                    (Concern::PurchaseNotAttempted, "choose another Quality, or join the two lines")
                }
                SkipReason::HoldFull | SkipReason::TooLarge { .. } if tense != Tense::Past => (
                    Concern::PurchaseNotAttempted,
                    "ask for less, or put it before the ship's other purchases",
                ),
                _ if lot.line.roll.is_some() && tense == Tense::Past => {
                    (Concern::PurchaseRollUnused, "nothing needs mending; the line's Roll was not used")
                }
                _ => return None,
            };
            let was_not = tense.verb("was not", "not be");
            (concern, format!("{} {was_not} attempted: {}{perhaps}", lot.heading(), why.tell()), cure)
        }
        _ => return None,
    };
    Some((concern, row, message, cure))
}
