//! This file declares what passes between players (Letters, Offers) and what is remembered (Chronicle, Told).

use crate::base::Format;
use crate::game::state::{ChronicleRow, Letter, StandingOffer, ToldRow};
use crate::tables::schema::Audience::Witness;
use crate::tables::schema::codecs::{
    AnyName, AnyProse, Flag, HexNumber, Label, Listed, MonthOfYear, OneLine, OneOf, ParcelCodec, Prose,
    Whole, Year,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const LETTERS: Table<Letter> = Table::new("Letters", TabGroup::Entry, Format::Two, letters).keyed_by(&[
    column::FROM,
    column::TO,
    column::TEXT,
]);

fn letters(c: &mut Columns, letter: &mut Letter) {
    c.row(&mut letter.row);
    let note = "Who wrote it. You may write as anyone, real or not. Blank is you.";
    c.take(column::FROM, &mut letter.from, AnyName, note).seen_by(Witness);
    let note =
        "A realm, corporation or player, or \"everyone\" for the Gazette. Blank or \"referee\" is you.";
    c.take(column::TO, &mut letter.to, AnyName, note).seen_by(Witness);
    let note = "The letter. The next turn puts it in its reader's report, word for word.";
    c.need_column(column::TEXT, &mut letter.text, AnyProse, note).seen_by(Witness);
    let note = "Your answer. The next turn sends it to the writer, with their letter.";
    c.take(column::REPLY, &mut letter.reply, AnyProse, note).seen_by(Witness);
    let note = "Leave it blank. Open awaits your Reply. Noted is a word to you, which the next turn drops unless you \
                answer it. Delivered and Answered are in this month's reports; type one to put a letter there now.";
    c.take(column::STATUS, &mut letter.status, OneOf::called("a letter's status"), note).seen_by(Witness);
    let note = "What a word to you was written on: an order, the form or a mail. Blank for a Message.";
    c.take(column::ABOUT, &mut letter.about, AnyProse, note).seen_by(Witness);
    c.take("Written", &mut letter.written, AnyProse, "The month, which the turn fills in.");
}

pub const OFFERS: Table<StandingOffer> = Table::new("Offers", TabGroup::State, Format::Two, offers)
    .keyed_by(&[column::FROM, column::TO, column::OFFER]);

fn offers(c: &mut Columns, offer: &mut StandingOffer) {
    c.row(&mut offer.row);
    c.need(column::FROM, &mut offer.from, Listed::NAME, "The realm that makes the offer.").seen_by(Witness);
    c.need(column::TO, &mut offer.to, Listed::NAME, "The realm that can accept it.").seen_by(Witness);
    let note =
        "Its number among the offers between these two, from 1. An Accept order gives it under Amount.";
    c.need(column::OFFER, &mut offer.number, Whole::COUNT.positive(), note).seen_by(Witness);
    let note = "What is offered, like \"200 gold\", \"10 Spear\", \"hex 0503\" or \"nothing\".";
    c.need(column::GIVES, &mut offer.gives, ParcelCodec, note).seen_by(Witness);
    c.need(column::ASKS, &mut offer.asks, ParcelCodec, "What is wanted for it, in the same words.")
        .seen_by(Witness);
    let note = "How long it can be accepted, from the month that it is shown. Blank is the Offer months.";
    c.maybe(column::MONTHS_LEFT, &mut offer.months_left, Whole::MONTHS.positive(), note).seen_by(Witness);
    let note =
        "\"yes\" once it is in the reports, and so can be accepted. The next turn shows one that you add.";
    c.take("Shown", &mut offer.is_shown, Flag, note).seen_by(Witness);
}

pub const CHRONICLE: Table<ChronicleRow> = Table::new("Chronicle", TabGroup::Record, Format::Two, chronicle)
    .keyed_by(&[column::YEAR, column::MONTH, column::REALM, column::KIND, column::WHAT_HAPPENED]);

fn chronicle(c: &mut Columns, row: &mut ChronicleRow) {
    c.row(&mut row.row);
    let note = "When. Left blank on a row of your own, the next turn fills it in.";
    c.maybe(column::YEAR, &mut row.year, Year, note).seen_by(Witness);
    c.maybe(column::MONTH, &mut row.month, MonthOfYear::Past, note).seen_by(Witness);
    c.take(column::REALM, &mut row.realm, OneLine, "The realm, corporation or writer concerned.");
    c.maybe(column::HEX, &mut row.hex, HexNumber, "Where.");
    c.take(column::KIND, &mut row.kind, OneLine, "Such as Claim, Victory, Deal or Letter, to filter on.");
    let note = "Every turn adds to this sheet and takes nothing away. You may add rows of your own.";
    c.need_column(column::WHAT_HAPPENED, &mut row.sentence, Prose, note).seen_by(Witness);
    c.take(
        column::TEXT,
        &mut row.text,
        Prose,
        "A letter's own words, or a Ruling's Detail. It is never made public.",
    );
    let note = "\"yes\" has the next turn put What happened in every player's Gazette.";
    c.take("Public", &mut row.is_public, Flag, note).seen_by(Witness);
    let note = "The month whose Gazette has it, which the turn fills in. Clear it to publish the row again.";
    c.take(column::PUBLISHED, &mut row.published, AnyProse, note).seen_by(Witness);
}

pub const TOLD: Table<ToldRow> =
    Table::new("Told", TabGroup::Record, Format::Two, told).keyed_by(&[column::SHEET, column::NAME]);

fn told(c: &mut Columns, row: &mut ToldRow) {
    c.row(&mut row.row);
    let note = "The rule's sheet, or Players, or Left. The program keeps this list to find what the Gazette must announce.";
    c.need_column(column::SHEET, &mut row.sheet, OneLine, note).seen_by(Witness);
    c.need_column(column::NAME, &mut row.name, Label::FREE, "The setting, row or player.").seen_by(Witness);
    let note = "The rule as the last turn found it. For a player, the month whose report has the guide, or their address if they have left.";
    c.take(column::NOW, &mut row.now, Prose, note).seen_by(Witness);
    c.take("Changed", &mut row.has_changed, Flag, "\"yes\" if that turn found it changed.").seen_by(Witness);
    c.take(column::BEFORE, &mut row.before, Prose, "What it was until then.").seen_by(Witness);
}
