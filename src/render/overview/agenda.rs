//! The Overview's list of what needs the referee before the month is resolved.

use std::collections::BTreeSet;

use rust_xlsxwriter::XlsxError;

use super::page::{FIRST, LAST, Overview, coloured_text_format, link_format, row_height, text_format};
use crate::base::{Problem, RowId, capitalised, count, first_few, joined, shortened, tidy};
use crate::formats::grid::MOST_CELL_CHARACTERS;
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::game::state::{Event, Letter, LetterStatus, Readership, Realm, State};
use crate::game::turn::{Concern, Rehearsal, Remark, addressed};
use crate::render::style;
use crate::tables::OutputBook;
use crate::tables::schema::tables::{
    CAMPAIGN, CORPORATIONS, DICE, EVENTS, HEXES, LETTERS, OFFERS, ORDERS, PURCHASES, REALMS,
};
use crate::tables::schema::tabs::TableTab;

/// How many names one sentence lists before it says how many more there are.
const MOST_NAMED: usize = 6;

/// How pressing a matter is. The most pressing comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// The month can't be resolved until the matter is seen to.
    Blocks,
    /// A letter awaits a Reply, or an order awaits an Outcome.
    Letter,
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
    let remarks = rehearsal.into_iter().flat_map(|rehearsal| &rehearsal.remarks);
    let mut matters = setting_up(campaign);
    matters.extend(blockers(campaign, book).chain(letters(state)));
    if !campaign.is_over() {
        matters.extend(awaited(campaign).into_iter().chain(events(state)));
        matters.extend(remarks.filter_map(|remark| foreseen(remark, state)));
    }
    matters.sort_by_key(|matter| matter.urgency);

    overview.heading(
        "What needs you now",
        "As this workbook was written. After you edit it, hexreeve check says how things stand.",
    )?;
    let between = (FIRST + 1, LAST - 1);
    let top = overview.row;
    while let Some(first) = matters.first() {
        let (urgency, topic, on) = (first.urgency, first.topic, first.sheet.clone());
        let alike: Vec<String> =
            matters.extract_if(.., |it| it.topic == topic && it.sheet == on).map(|it| it.sentence).collect();
        let mut sentence = as_one(&alike, urgency);
        let colours = match urgency {
            Urgency::Blocks => Some((style::WHITE, style::NAVY)),
            Urgency::Caution | Urgency::Letter => Some(style::CAUTION),
            Urgency::Routine => None,
        };
        let Overview { sheet, row, .. } = overview;
        let area = book.area(&on);
        let name = area.map_or(&on, |area| &area.sheet);
        match area {
            Some(area) if book.grid.sheet(name).is_some_and(|it| it.is_hidden) => {
                sentence += &format!(" {}.", TableTab::for_sheet(area.schema.sheet).how_to_find());
                sheet.text(*row, LAST, name, &text_format())?;
            }
            _ => sheet.link(*row, LAST, name, &link_format())?,
        }
        let sentence = shortened(&sentence, MOST_CELL_CHARACTERS);
        sheet.text(*row, FIRST, topic, &coloured_text_format(colours).set_bold())?;
        sheet.merged_text(*row, between, &sentence, &text_format())?;
        overview.end_row(row_height(&sentence, between))?;
    }
    if overview.row == top {
        let words = if campaign.is_over() {
            "Nothing. To keep the game's story, run hexreeve book. To play on, clear Last month on Campaign."
        } else {
            "Nothing. The month is ready for hexreeve turn."
        };
        overview.sheet.merged_text(overview.row, (FIRST, LAST), words, &text_format())?;
        overview.end_row(17)?;
    }
    Ok(())
}

/// Joins the sentences of like matters. All that block the turn are told, and of the rest only the first.
fn as_one(sentences: &[String], urgency: Urgency) -> String {
    match sentences {
        _ if urgency == Urgency::Blocks => sentences.join("\n"),
        [] | [_] => shortened(&sentences.concat(), 600),
        [first, more @ ..] => {
            let whose =
                if urgency == Urgency::Letter { "on that sheet" } else { "that hexreeve check lists" };
            format!(
                "{} There {} {whose}.",
                shortened(first, 600),
                if more.len() == 1 {
                    "is 1 more".into()
                } else {
                    format!("are {}", count(more.len() as i64, "more", "more"))
                }
            )
        }
    }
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
        let steps = [
            (
                GamePart::Realms,
                "Draw the map",
                HEXES.sheet,
                "List each hex and its Terrain, with a Realm and Families where people live.",
            ),
            (
                GamePart::Realms,
                "Found the realms",
                REALMS.sheet,
                "Give each a name, a Player, a Capital and its opening stocks.",
            ),
            (
                GamePart::Ships,
                "Fit out voyages",
                CORPORATIONS.sheet,
                "For purchase checks, add a corporation with its Wealth, and its ship on the Voyages sheet.",
            ),
            (
                GamePart::Every,
                "Play",
                where_orders_go(campaign),
                "Type the month's orders and save. Then run hexreeve check on this file, and hexreeve turn.",
            ),
        ];
        let played = steps.into_iter().filter(|&(part, ..)| campaign.plays(part));
        matters.extend(played.map(|(_, topic, sheet, sentence)| routine(topic, sheet, sentence)));
    }
    matters
}

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    joined(first_few(names, MOST_NAMED), "and")
}

fn where_orders_go(campaign: &CampaignData) -> &'static str {
    if campaign.plays(GamePart::Realms) { ORDERS.sheet } else { PURCHASES.sheet }
}

/// Makes a matter of something typed that will go amiss. A realm's own troubles are in the table of realms instead.
fn foreseen(remark: &Remark, state: &State) -> Option<Matter> {
    use Urgency::{Caution, Routine};
    let (urgency, topic, sheet) = match remark.concern {
        Concern::Hunger
        | Concern::UnpaidTroops
        | Concern::UnpaidBuilding
        | Concern::ThinDefence
        | Concern::LevyGrievance
        | Concern::OutOfSupply
        | Concern::PurchaseWaits
        | Concern::ValueRolled => return None,
        Concern::RollImpossible => (Urgency::Blocks, "Entered roll", DICE.sheet),
        Concern::PurchaseNotAttempted | Concern::PurchaseCut | Concern::PurchaseRollUnused => {
            (Caution, "Purchase", PURCHASES.sheet)
        }
        Concern::DealFails => (Caution, "Deal", OFFERS.sheet),
        Concern::RollUnused => (Routine, "Unused roll", DICE.sheet),
        _ => (Caution, "Order", ORDERS.sheet),
    };
    // What a steward orders is on no sheet, so there is nothing for the referee to mend.
    if remark.row == RowId::NEW {
        return None;
    }
    let sentence = match remark.owner {
        Some(owner) if !remark.names_owner => {
            format!("{}: {}.", state.name_of(owner), capitalised(&remark.message))
        }
        _ => format!("{}.", capitalised(&remark.message)),
    };
    Some(Matter { urgency, topic, sentence, sheet: sheet.into() })
}

fn events(state: &State) -> impl Iterator<Item = Matter> {
    let matter = |realm: &Realm, event: &Event| {
        let note = shortened(&tidy(&event.answer), 200);
        let sentence =
            format!("\"{}\" of {} waits until you type an Outcome. {note}", event.heading(), realm.name);
        Matter { urgency: Urgency::Letter, ..routine("Yours to decide", EVENTS.sheet, sentence.trim_end()) }
    };
    state.realms.iter().flat_map(move |realm| {
        realm.events.iter().filter(|event| event.awaits_referee()).map(move |event| matter(realm, event))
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
    book.errors.iter().map(to_mend).chain(hold)
}

fn awaited(campaign: &CampaignData) -> Option<Matter> {
    let mut players = Player::all(&campaign.state);
    players.retain(|player| {
        !campaign.has_return_from(&player.name) && player.has_something_to_decide(&campaign.state)
    });
    let names = joined(players.iter().map(|player| &player.name), "and");
    let sheet = where_orders_go(campaign);
    let sentence = if campaign.is_by_mail() {
        format!(
            "No orders are in from {names}. Put their replies in the inbox folder, or type their orders in."
        )
    } else {
        format!(
            "Type the orders of {names} on {sheet}, one to a row. Then save, close, and resolve the month."
        )
    };
    (!players.is_empty()).then(|| blocks("Players' orders", sheet, sentence))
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
    let sentence =
        format!("There are words from {} to read. A Reply is up to you.", some_of(writers.into_iter()));
    open.into_iter()
        .map(awaits)
        .chain((!remarks.is_empty()).then(|| routine("To read", LETTERS.sheet, sentence)))
}
