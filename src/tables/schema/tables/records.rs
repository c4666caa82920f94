//! This file declares the records that the program keeps: Log, Ledger, History and Returns.

use crate::base::{Format, Stocks, Text};
use crate::game::state::{HistoryRow, LedgerRow, LogRow, LogSource, Return};
use crate::tables::schema::Audience::{Owner, Witness};
use crate::tables::schema::codecs::{
    DiceThrown, Flag, HexNumber, Label, MonthOfYear, OneLine, OneOf, Prose, RetellingCodec, Whole, Year,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const LOG: Table<LogRow> = Table::new("Log", TabGroup::Record, Format::One, log)
    .keyed_by(&[column::PHASE, column::REALM, column::HEX, column::ROLL, column::SUBJECT])
    .rewritten();

fn log(c: &mut Columns, row: &mut LogRow) {
    c.take(column::PHASE, &mut row.phase, OneOf::called("a phase"), "The part of the month.").seen_by(Owner);
    c.maybe(
        column::REALM,
        &mut row.owner,
        Label::FREE,
        "The realm or corporation concerned. Filter on it to read one player's month.",
    )
    .seen_by(Owner);
    c.maybe(column::HEX, &mut row.hex, HexNumber, "Where.").seen_by(Owner);
    c.take(
        column::WHAT_HAPPENED,
        &mut row.sentence,
        Prose,
        "Ready to paste into a mail, unless the row is Secret.",
    )
    .seen_by(Owner);
    c.take(
        column::ROLL,
        &mut row.roll,
        OneLine,
        "The roll's name. To fix a roll, copy Roll, Realm and Subject to the Dice sheet of the month before.",
    )
    .seen_by(Owner);
    c.take(column::SUBJECT, &mut row.subject, OneLine, "What the roll was for.").seen_by(Owner);
    c.take(column::DICE, &mut row.thrown, DiceThrown, "The dice, marked if their result was entered.")
        .seen_by(Owner);
    c.maybe(column::RESULT, &mut row.result, Whole::COUNT, "What they showed.").seen_by(Owner);
    c.take(column::TARGET, &mut row.target, Prose, "What they needed, and the sum behind it.").seen_by(Owner);
    let mut source: Option<Text> = match &row.source {
        Some(LogSource::Cell(cell)) => Some(cell.clone()),
        _ => None,
    };
    c.maybe(
        column::SOURCE,
        &mut source,
        OneLine,
        "The cell of the order or purchase, in the workbook that was resolved.",
    );
    row.source = source.map(LogSource::Cell);
    c.take(column::SECRET, &mut row.is_secret, Flag, "\"yes\" is for the referee's eyes only.");
    let note = "What kind of news it is, which decides where a player's report tells it.";
    c.maybe(column::KIND, &mut row.news_kind, OneOf::called("a kind of news"), note)
        .since(Format::Two)
        .seen_by(Witness);
    let note = "What a player's report prints in place of What happened: a headline, and any lines under it. \
                \"-\" leaves the row out. Clear this if you reword What happened.";
    c.take(column::IN_THE_REPORT, &mut row.retelling, RetellingCodec, note)
        .since(Format::Three)
        .seen_by(Witness);
    sequence(c, &mut row.sequence);
}

fn sequence(c: &mut Columns, sequence: &mut Option<i64>) {
    let note = "The order in which the rows were written. Sort by it to get that order back.";
    c.maybe("Sequence", sequence, Whole::COUNT, note).since(Format::Three);
}

pub const LEDGER: Table<LedgerRow> = Table::new("Ledger", TabGroup::Record, Format::One, ledger)
    .keyed_by(&[column::REALM, column::STOCK, column::HEX, column::REASON])
    .rewritten();

fn ledger(c: &mut Columns, row: &mut LedgerRow) {
    c.take(column::REALM, &mut row.realm, Label::FREE, "Whose stock.").seen_by(Owner);
    c.take(
        column::STOCK,
        &mut row.stock,
        OneOf::called("a stock"),
        "Families are those of every hex that the realm owns.",
    )
    .seen_by(Owner);
    c.maybe(column::HEX, &mut row.hex, HexNumber, "Where.").seen_by(Owner);
    c.take(column::REASON, &mut row.reason, OneLine, "Why it changed. The Log has the working.")
        .seen_by(Owner);
    c.take("Change", &mut row.change, Whole::MODIFIER, "By how much.").seen_by(Owner);
    c.take(
        "Balance",
        &mut row.balance,
        Whole::COUNT,
        "The stock after the change. The last is the figure in this workbook.",
    )
    .seen_by(Owner);
    let note = "The line of a report's accounts that it is summed on. Blank is a line for its own Reason.";
    c.maybe(column::ACCOUNT, &mut row.account, OneOf::called("an account"), note)
        .since(Format::Three)
        .seen_by(Owner);
    sequence(c, &mut row.sequence);
}

pub const HISTORY: Table<HistoryRow> = Table::new("History", TabGroup::Record, Format::One, history)
    .keyed_by(&[column::YEAR, column::MONTH, column::REALM]);

fn history(c: &mut Columns, row: &mut HistoryRow) {
    c.row(&mut row.row);
    c.need(column::YEAR, &mut row.month.year, Year, "The year of the month resolved.").seen_by(Witness);
    c.need(
        column::MONTH,
        &mut row.month.number,
        MonthOfYear::Past,
        "The month resolved. The figures are as it ended.",
    )
    .seen_by(Witness);
    c.need(column::REALM, &mut row.realm, Label::FREE, "Whose figures.").seen_by(Witness);
    let Stocks { gold, subsistence, resource, families } = &mut row.stocks;
    c.take(column::GOLD, gold, Whole::GOLD, "Gold in hand.").seen_by(Witness);
    c.take(column::SUBSISTENCE, subsistence, Whole::SUBSISTENCE, "Food in store.").seen_by(Witness);
    c.take(column::RESOURCE, resource, Whole::RESOURCE, "Resource in store.").seen_by(Witness);
    c.take(column::FAMILIES, families, Whole::FAMILIES, "In every hex that it owned.").seen_by(Witness);
    c.take(column::HEXES, &mut row.hexes, Whole::HEXES, "How many it owned.").seen_by(Witness);
    c.take("Unstable", &mut row.unstable, Whole::HEXES, "How many of them were Unstable.");
    c.take("Rebellious", &mut row.rebellious, Whole::HEXES, "How many of them were Rebellious.");
    let note = "Its families, hexes, buildings, topics and cleared threats, by the weights on Rules.";
    c.maybe("Renown", &mut row.renown, Whole::COUNT, note).since(Format::Two).seen_by(Witness);
}

pub const RETURNS: Table<Return> =
    Table::new("Returns", TabGroup::State, Format::One, returns).only_explains();

fn returns(c: &mut Columns, row: &mut Return) {
    c.row(&mut row.row);
    c.need(
        column::PLAYER,
        &mut row.player,
        Label::FREE,
        "A player whose orders are already collected this month.",
    );
    c.take(column::FILE, &mut row.file, OneLine, "The file that they came in.");
    c.take(
        "Digest",
        &mut row.digest,
        OneLine,
        "A fingerprint of the orders, so that the same return counts once.",
    );
}
