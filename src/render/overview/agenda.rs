//! The Overview's list of what needs the referee before the month is resolved.

use std::collections::BTreeSet;

use rust_xlsxwriter::XlsxError;

use super::page::{FIRST, LAST, Overview, coloured_text_format, link_format, row_height, text_format};
use crate::base::{
    Morale, Percent, Problem, capitalised, count, first_few, joined, shortened, thousands, tidy,
};
use crate::formats::grid::MOST_CELL_CHARACTERS;
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::{Event, Land, Letter, LetterStatus, Readership, Realm, State, VoyageStatus};
use crate::game::turn::{Concern, Rehearsal, Remark, addressed};
use crate::render::style;
use crate::tables::OutputBook;
use crate::tables::schema::tables::{
    BUILDINGS, CAMPAIGN, CORPORATIONS, DICE, EVENTS, HEXES, LETTERS, OFFERS, ORDERS, PURCHASES, REALMS, UNITS,
};

/// How many matters are listed, besides the letters and whatever blocks the turn, which are all listed.
const MOST_LISTED: usize = 12;
/// How many names one sentence lists before it says how many more there are.
const MOST_NAMED: usize = 6;

/// How pressing a matter is. The most pressing comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// The month can't be resolved until the matter is seen to.
    Blocks,
    /// A letter awaits a Reply, or an order awaits an Outcome.
    Letter,
    Trouble,
    Caution,
    Routine,
}

struct Matter {
    urgency: Urgency,
    topic: &'static str,
    sentence: String,
    /// The sheet on which the referee can see to the matter.
    sheet: String,
}

fn routine(topic: &'static str, sheet: &str, sentence: impl Into<String>) -> Matter {
    Matter { urgency: Urgency::Routine, topic, sentence: sentence.into(), sheet: sheet.into() }
}

pub fn write(
    overview: &mut Overview,
    campaign: &CampaignData,
    rehearsal: Option<&Rehearsal>,
    book: &OutputBook,
) -> Result<(), XlsxError> {
    let state = &campaign.state;
    let remarks =
        rehearsal.into_iter().flat_map(|rehearsal| &rehearsal.remarks).map(|remark| foreseen(remark, state));
    let mut matters: Vec<Matter> =
        setting_up(campaign).into_iter().chain(unrest(state)).chain(remarks).collect();
    matters.extend(blockers(campaign, book).chain(letters(state)).chain(events(state)).chain(in_port(state)));
    matters.sort_by_key(|matter| matter.urgency);
    let listed = MOST_LISTED + matters.partition_point(|matter| matter.urgency <= Urgency::Letter);

    overview.heading(
        "What needs you now",
        "As this workbook was written. After you edit it, hexreeve check says how things stand.",
    )?;
    let between = (FIRST + 1, LAST - 1);
    for matter in matters.iter().take(listed) {
        let colours = match matter.urgency {
            Urgency::Blocks => Some((style::WHITE, style::NAVY)),
            Urgency::Trouble => Some(style::BAD),
            Urgency::Caution | Urgency::Letter => Some(style::CAUTION),
            Urgency::Routine => None,
        };
        let most = if matter.urgency == Urgency::Blocks { MOST_CELL_CHARACTERS } else { 600 };
        let sentence = shortened(&matter.sentence, most);
        let Overview { sheet, row, .. } = overview;
        sheet.text(*row, FIRST, matter.topic, &coloured_text_format(colours).set_bold())?;
        sheet.merged_text(*row, between, &sentence, &text_format())?;
        sheet.link(
            *row,
            LAST,
            book.area(&matter.sheet).map_or(&matter.sheet, |area| &area.sheet),
            &link_format(),
        )?;
        overview.end_row(row_height(&sentence, between))?;
    }
    let closing = match matters.len() {
        0 => "Nothing. The month is ready for hexreeve turn.".into(),
        all if all <= listed => return Ok(()),
        all => format!("And {} more, none of them more pressing.", thousands((all - listed) as i64)),
    };
    overview.sheet.merged_text(overview.row, (FIRST, LAST), &closing, &text_format())?;
    overview.end_row(20)
}

/// Lists the first steps for a referee who has a blank workbook.
fn setting_up(campaign: &CampaignData) -> Vec<Matter> {
    let state = &campaign.state;
    let mut matters = Vec::new();
    if campaign.seed.is_empty() {
        let sentence = "Give the campaign its Name, Year and Month, and as its Seed any long, secret text. \
                        All its dice come from that.";
        matters.push(blocks("Begin", CAMPAIGN.sheet, sentence));
    }
    if state.realms.iter().len() + state.corporations.iter().len() == 0 {
        matters.extend([
            routine(
                "Draw the map",
                HEXES.sheet,
                "List each hex and its Terrain, with a Realm and Families where people live.",
            ),
            routine(
                "Found the realms",
                REALMS.sheet,
                "Give each a name, a Player, a Capital and its opening stocks.",
            ),
            routine(
                "Fit out voyages",
                CORPORATIONS.sheet,
                "For purchase checks, add a corporation with its Wealth, and its ship on the Voyages sheet.",
            ),
            routine(
                "Play",
                ORDERS.sheet,
                "Type the month's orders and save. Then run hexreeve check on this file, and hexreeve turn.",
            ),
        ]);
    }
    matters
}

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    joined(first_few(names, MOST_NAMED), "and")
}

fn unrest(state: &State) -> impl Iterator<Item = Matter> {
    let called = |land: &Land| {
        let hex = state.grid.label(land.hex);
        let called = if land.name.is_empty() { hex } else { format!("{} ({hex})", land.name) };
        match land.rebellion_chance {
            chance if chance > Percent::NONE && land.morale == Some(Morale::Unstable) => {
                format!("{called}, whose chance of rebellion has reached {chance}")
            }
            _ => called,
        }
    };
    let kinds =
        [(Morale::Rebellious, Urgency::Trouble, "Rebellion"), (Morale::Unstable, Urgency::Caution, "Unrest")];
    state.realms.entries().flat_map(move |(id, realm)| {
        kinds.into_iter().filter_map(move |(morale, urgency, topic)| {
            let lands: Vec<&Land> = state.owned(id).filter(|land| land.morale == Some(morale)).collect();
            let hexes = count(lands.len() as i64, &format!("{morale} hex"), &format!("{morale} hexes"));
            let sentence =
                format!("{} has {hexes}: {}.", realm.name, some_of(lands.iter().map(|land| called(land))));
            (!lands.is_empty()).then_some(Matter { urgency, topic, sentence, sheet: HEXES.sheet.into() })
        })
    })
}

fn foreseen(remark: &Remark, state: &State) -> Matter {
    use Urgency::{Caution, Routine, Trouble};
    let (urgency, topic, sheet) = match remark.concern {
        Concern::RollImpossible => (Urgency::Blocks, "Entered roll", DICE.sheet),
        Concern::Hunger => (Trouble, "Hunger", HEXES.sheet),
        Concern::UnpaidTroops => (Trouble, "Unpaid troops", UNITS.sheet),
        Concern::UnpaidBuilding => (Caution, "Unpaid building", BUILDINGS.sheet),
        Concern::ThinDefence => (Caution, "Thin defence", UNITS.sheet),
        Concern::LevyGrievance => (Caution, "Levy", UNITS.sheet),
        Concern::PurchaseNotAttempted | Concern::PurchaseCut => (Caution, "Purchase", PURCHASES.sheet),
        Concern::PurchaseWaits | Concern::PurchaseRollUnused => (Routine, "Purchase", PURCHASES.sheet),
        Concern::OutOfSupply => (Trouble, "Supply", UNITS.sheet),
        Concern::MarchFallsShort | Concern::MarchUnfinished => (Caution, "March", ORDERS.sheet),
        Concern::DealFails => (Caution, "Deal", OFFERS.sheet),
        Concern::ValueRolled => (Routine, "Blank value", HEXES.sheet),
        Concern::RollUnused => (Routine, "Entered roll", DICE.sheet),
        _ => (Caution, "Order", ORDERS.sheet),
    };
    let sentence = match remark.owner {
        Some(owner) if !remark.names_owner => {
            format!("{}: {}.", state.name_of(owner), capitalised(&remark.message))
        }
        _ => format!("{}.", capitalised(&remark.message)),
    };
    Matter { urgency, topic, sentence, sheet: sheet.into() }
}

fn events(state: &State) -> impl Iterator<Item = Matter> {
    let matter = |realm: &Realm, event: &Event| {
        let who = &realm.name;
        let what = event.heading();
        if event.awaits_referee() {
            let note = shortened(&tidy(&event.answer), 200);
            let sentence = format!("\"{what}\" of {who} waits until you type an Outcome. {note}");
            Some(Matter {
                urgency: Urgency::Letter,
                ..routine("Yours to decide", EVENTS.sheet, sentence.trim_end())
            })
        } else {
            let sentence =
                format!("{who} faces \"{what}\". The dice settle it this month, unless you type an Outcome.");
            event.is_left_to_dice().then(|| routine("Event", EVENTS.sheet, sentence))
        }
    };
    state
        .realms
        .iter()
        .flat_map(move |realm| realm.events.iter().filter_map(move |event| matter(realm, event)))
}

fn in_port(state: &State) -> impl Iterator<Item = Matter> {
    let idle = state
        .voyages
        .iter()
        .filter(|voyage| voyage.status == VoyageStatus::InPort && voyage.purchases.is_empty())
        .filter(|voyage| state.stewardship(voyage.corporation.into()).steward.is_none());
    idle.map(|voyage| {
        routine("Voyage", PURCHASES.sheet, format!("{} waits in port for a purchase list.", voyage.name))
    })
}

fn blocks(topic: &'static str, sheet: &str, sentence: impl Into<String>) -> Matter {
    Matter { urgency: Urgency::Blocks, ..routine(topic, sheet, sentence) }
}

fn blockers(campaign: &CampaignData, book: &OutputBook) -> impl Iterator<Item = Matter> {
    let to_mend = |error: &Problem| {
        let sentence = format!("{}: {}; {}", error.place.reference(), error.message, error.help);
        blocks("To mend", error.sheet().unwrap_or(ORDERS.sheet), sentence)
    };
    let hold = "Hold is yes, so hexreeve run won't resolve the month until you change it.";
    let hold = campaign.mailing.is_on_hold.then(|| blocks("On hold", CAMPAIGN.sheet, hold));
    book.errors.iter().map(to_mend).chain(hold).chain(awaited(campaign))
}

fn awaited(campaign: &CampaignData) -> Option<Matter> {
    let mut players = Player::all(&campaign.state);
    players.retain(|player| {
        !campaign.has_return_from(&player.name) && player.has_something_to_decide(&campaign.state)
    });
    let names = joined(players.iter().map(|player| &player.name), "and");
    let sentence = format!(
        "No return is in from {names}. Put their replies in the inbox folder, or type their orders in."
    );
    (!players.is_empty()).then(|| blocks("Players' orders", ORDERS.sheet, sentence))
}

/// Lists each letter that awaits a Reply (L3), and gives one line for all the players' remarks.
fn letters(state: &State) -> impl Iterator<Item = Matter> {
    let is_left_here = |letter: &&Letter| {
        letter.reply.is_empty()
            && matches!(letter.status, LetterStatus::New | LetterStatus::Open | LetterStatus::Noted)
            && matches!(state.readership(&letter.to), Readership::Referee | Readership::Unknown)
    };
    let (open, remarks): (Vec<&Letter>, Vec<_>) =
        state.letters.iter().filter(is_left_here).partition(|it| it.about.is_empty());
    let awaits = |letter: &Letter| {
        let [from, to] = [&letter.from, &letter.to].map(addressed);
        let start = shortened(&tidy(&letter.text), 200);
        let sentence = match state.readership(&letter.to) {
            Readership::Unknown => {
                format!("A letter from {from} to \"{to}\" is with you. Mend its To, or type a Reply: {start}")
            }
            _ => format!("{} writes to {to}, and awaits a Reply: {start}", capitalised(&from)),
        };
        Matter { urgency: Urgency::Letter, ..routine("Letter", LETTERS.sheet, sentence) }
    };
    let writers: BTreeSet<String> = remarks.iter().map(|remark| addressed(&remark.from)).collect();
    let sentence = format!(
        "There {} from {} to read. A Reply is up to you.",
        if remarks.len() == 1 {
            "is a remark".into()
        } else {
            format!("are {} remarks", thousands(remarks.len() as i64))
        },
        some_of(writers.into_iter())
    );
    open.into_iter()
        .map(awaits)
        .chain((!remarks.is_empty()).then(|| routine("Remarks", LETTERS.sheet, sentence)))
}
