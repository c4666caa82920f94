//! What the program writes down about past months.

use crate::base::{Format, Stocks, Text};
use crate::game::state::{HistoryRow, LedgerRow, LogRow, LogSource, Return};
use crate::tables::schema::Audience::{Owner, Witness};
use crate::tables::schema::codecs::{
    DiceThrown, Flag, HexNumber, Label, MonthOfYear, OneLine, OneOf, Prose, Whole, Year,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::table_schema::TabGroup;

pub const LOG: Table<LogRow> = Table::new("Log", TabGroup::Record, Format::One, log)
    .keyed_by(&["Phase", "Realm", "Hex", "Roll", "Subject"])
    .rewritten();

fn log(c: &mut Columns, row: &mut LogRow) {
    c.take("Phase", &mut row.phase, OneOf::called("a phase"), "The part of the month.").seen_by(Owner);
    c.maybe(
        "Realm",
        &mut row.owner,
        Label::FREE,
        "The realm or corporation concerned. Filter on it to read one player's month.",
    )
    .seen_by(Owner);
    c.maybe("Hex", &mut row.hex, HexNumber, "Where.").seen_by(Owner);
    c.take(
        "What happened",
        &mut row.sentence,
        Prose,
        "Ready to paste into a mail, unless the row is Secret.",
    )
    .seen_by(Owner);
    c.take(
        "Roll",
        &mut row.roll,
        OneLine,
        "The roll's name. To fix a roll, copy Roll, Realm and Subject to the Dice sheet of the month before.",
    )
    .seen_by(Owner);
    c.take("Subject", &mut row.subject, OneLine, "What the roll was for.").seen_by(Owner);
    c.take("Dice", &mut row.thrown, DiceThrown, "The dice, marked if their result was entered.")
        .seen_by(Owner);
    c.maybe("Result", &mut row.result, Whole::COUNT, "What they showed.").seen_by(Owner);
    c.take("Target", &mut row.target, Prose, "What they needed, and the sum behind it.").seen_by(Owner);
    let mut source: Option<Text> = match &row.source {
        Some(LogSource::Cell(cell)) => Some(cell.clone()),
        _ => None,
    };
    c.maybe(
        "Source",
        &mut source,
        OneLine,
        "The cell of the order or purchase, in the workbook that was resolved.",
    );
    row.source = source.map(LogSource::Cell);
    c.take("Secret", &mut row.is_secret, Flag, "\"yes\" is for the referee's eyes only.");
    let note = "What kind of news it is, which decides where a player's report tells it.";
    c.maybe("Kind", &mut row.news_kind, OneOf::called("a kind of news"), note)
        .since(Format::Two)
        .seen_by(Witness);
    sequence(c, &mut row.sequence);
}

fn sequence(c: &mut Columns, sequence: &mut Option<i64>) {
    let note = "The order in which the rows were written. Sort by it to get that order back.";
    c.maybe("Sequence", sequence, Whole::COUNT, note).since(Format::Three);
}

pub const LEDGER: Table<LedgerRow> = Table::new("Ledger", TabGroup::Record, Format::One, ledger)
    .keyed_by(&["Realm", "Stock", "Hex", "Reason"])
    .rewritten();

fn ledger(c: &mut Columns, row: &mut LedgerRow) {
    c.take("Realm", &mut row.realm, Label::FREE, "Whose stock.").seen_by(Owner);
    c.take(
        "Stock",
        &mut row.stock,
        OneOf::called("a stock"),
        "Families are those of every hex that the realm owns.",
    )
    .seen_by(Owner);
    c.maybe("Hex", &mut row.hex, HexNumber, "Where.").seen_by(Owner);
    c.take("Reason", &mut row.reason, OneLine, "Why it changed. The Log has the working.").seen_by(Owner);
    c.take("Change", &mut row.change, Whole::MODIFIER, "By how much.").seen_by(Owner);
    c.take(
        "Balance",
        &mut row.balance,
        Whole::COUNT,
        "The stock after the change. The last is the figure in this workbook.",
    )
    .seen_by(Owner);
    let note = "The line of a report's accounts that it is summed on. Blank is a line for its own Reason.";
    c.maybe("Account", &mut row.account, OneOf::called("an account"), note)
        .since(Format::Three)
        .seen_by(Owner);
    sequence(c, &mut row.sequence);
}

pub const HISTORY: Table<HistoryRow> =
    Table::new("History", TabGroup::Record, Format::One, history).keyed_by(&["Year", "Month", "Realm"]);

fn history(c: &mut Columns, row: &mut HistoryRow) {
    c.row(&mut row.row);
    c.need("Year", &mut row.month.year, Year, "The year of the month resolved.").seen_by(Witness);
    c.need(
        "Month",
        &mut row.month.number,
        MonthOfYear::Past,
        "The month resolved. The figures are as it ended.",
    )
    .seen_by(Witness);
    c.need("Realm", &mut row.realm, Label::FREE, "Whose figures.").seen_by(Witness);
    let Stocks { gold, subsistence, resource, families } = &mut row.stocks;
    c.take("Gold", gold, Whole::GOLD, "Gold in hand.").seen_by(Witness);
    c.take("Subsistence", subsistence, Whole::SUBSISTENCE, "Food in store.").seen_by(Witness);
    c.take("Resource", resource, Whole::RESOURCE, "Resource in store.").seen_by(Witness);
    c.take("Families", families, Whole::FAMILIES, "In every hex that it owned.").seen_by(Witness);
    c.take("Hexes", &mut row.hexes, Whole::HEXES, "How many it owned.").seen_by(Witness);
    c.take("Unstable", &mut row.unstable, Whole::HEXES, "How many of them were Unstable.");
    c.take("Rebellious", &mut row.rebellious, Whole::HEXES, "How many of them were Rebellious.");
    let note = "Its families, hexes, buildings, topics and cleared threats, by the weights on Rules.";
    c.maybe("Renown", &mut row.renown, Whole::COUNT, note).since(Format::Two).seen_by(Witness);
}

pub const RETURNS: Table<Return> =
    Table::new("Returns", TabGroup::State, Format::One, returns).only_explains();

fn returns(c: &mut Columns, row: &mut Return) {
    c.row(&mut row.row);
    c.need("Player", &mut row.player, Label::FREE, "A player whose orders are already collected this month.");
    c.take("File", &mut row.file, OneLine, "The file that they came in.");
    c.take(
        "Digest",
        &mut row.digest,
        OneLine,
        "A fingerprint of the orders, so that the same return counts once.",
    );
}
