//! The part of a report that gives last month's accounts, and the coming month's.

use super::block::{BLANK, Block, Figures};
use super::war;
use crate::base::{Exact, Stock, Stocks, Word, first_few, joined, signed, thousands};
use crate::game::state::{Account, LedgerRow};
use crate::game::turn::amount_of;
use crate::player::view::{PlayerView, RealmView};

pub fn in_brief(realm: &RealmView, view: &PlayerView) -> Block {
    let stocks = Stock::ALL.iter().zip(realm.stocks.values()).map(|(&stock, now)| {
        let mut rows = view.ledger.iter().filter(|row| row.realm == realm.name && row.stock == stock);
        // The change is counted from the figure brought forward, so that it includes the referee's corrections.
        let change = rows.next().map(|first| format!(" ({})", signed(now - (first.balance - first.change))));
        amount_of(now, stock) + &change.unwrap_or_default()
    });
    let counts = realm.counts.iter().map(|(name, held)| format!("{} {name}", thousands(*held)));
    let ruler =
        if realm.ruler.key().is_empty() { String::new() } else { format!(", under {},", realm.ruler) };
    Block::Paragraph(format!("{}{ruler} has {}.", realm.name, joined(stocks.chain(counts), "and")))
}

pub fn last_month(view: &PlayerView) -> Vec<Block> {
    view.realms.iter().filter_map(|realm| accounts(realm, view)).collect()
}

pub fn blocks(view: &PlayerView) -> Vec<Block> {
    let mut blocks = last_month(view);
    if !view.ledger.is_empty() {
        blocks.extend(view.realms.iter().filter_map(stores));
    }
    blocks.extend(view.realms.iter().map(month_ahead));
    if view.has_realm() {
        let enemy = if war::is_at_war(view) { "what the enemy may do, " } else { "" };
        blocks.push(Block::Aside(format!(
            "The month ahead counts on no luck, and leaves out {enemy}events, expeditions and what others may send you."
        )));
    }
    let pointer = "The workbook's Log has all of last month, with the working for every figure.";
    blocks.extend((!view.log.is_empty()).then(|| Block::Aside(pointer.into())));
    blocks
}

/// Sets out how the coming month's stocks add up in the outlook.
fn month_ahead(realm: &RealmView) -> Block {
    let ahead = &realm.outlook.accounts;
    let closing = realm.outlook.closing;
    let [gold, subsistence, resource] = [ahead.tax, ahead.harvest, ahead.resource].map(Some);
    let income = Stocks { gold, subsistence, resource, families: Some(ahead.growth) };
    let [gold, subsistence, families] =
        [ahead.upkeep, ahead.food_needed, ahead.decline].map(|due| Some(-due));
    let due = Stocks { gold, subsistence, families, ..BLANK };
    let rest = Stocks::from_fn(|stock| {
        let known: i64 = [income, due].iter().filter_map(|row| row[stock]).sum();
        Some(closing[stock] - realm.stocks[stock] - known).filter(|&rest| rest != 0)
    });
    let rows = [
        ("Now", realm.stocks.map(Some)),
        ("Income and Growth", income),
        ("Upkeep, food and Decline", due),
        ("Orders, spoilage and all else", rest),
        ("As the month ends", closing.map(Some)),
    ];
    Block::Figures(
        format!("{}, the month ahead", realm.name),
        rows.map(|(label, row)| (label.into(), row)).into(),
    )
}

/// Lists a realm's items. The Ledger has no rows for items, so this is where a mine's yield shows.
fn stores(realm: &RealmView) -> Option<Block> {
    const MOST_NAMED: usize = 8;
    let held = realm.stores.chunk_by(|one, next| one.item == next.item).filter_map(|lots| {
        let amount = lots.iter().map(|stored| Exact::from(stored.amount)).sum::<Exact>().floor();
        let is_a_count = realm.counts.iter().any(|(name, _)| *name == lots[0].item);
        (amount > 0 && !is_a_count).then(|| format!("{} × {}", thousands(amount), lots[0].item))
    });
    let held = joined(first_few(held.collect::<Vec<_>>().into_iter(), MOST_NAMED), "and");
    (!held.is_empty()).then(|| Block::Paragraph(format!("{} has {held} in Stores.", realm.name)))
}

/// Returns the label of the line in the accounts that a row of the Ledger is added to.
fn label(row: &LedgerRow) -> &str {
    match row.account {
        Some(Account::Income) => "Tax, harvest and Resource work",
        Some(Account::Upkeep) => "Upkeep and food",
        Some(Account::Growth) => "Growth less Decline",
        None => &row.reason,
    }
}

/// Adds up a realm's Ledger by what each change was for. Returns `None` if the realm has no rows in the Ledger.
fn accounts(realm: &RealmView, view: &PlayerView) -> Option<Block> {
    let mut opening = BLANK;
    let mut closing = BLANK;
    let mut changes: Vec<Figures> = Vec::new();
    for row in view.ledger.iter().filter(|row| row.realm == realm.name) {
        let stock = row.stock;
        let account = label(row);
        opening[stock].get_or_insert(row.balance - row.change);
        closing[stock] = Some(row.balance);
        if row.change != 0 {
            let place = changes.iter().position(|(other, _)| other == account).unwrap_or_else(|| {
                changes.push((account.into(), BLANK));
                changes.len() - 1
            });
            *changes[place].1[stock].get_or_insert(0) += row.change;
        }
    }
    // Changes that cancel out, such as families moving from one hex to another, are left out.
    changes.retain_mut(|(_, figures)| {
        *figures = figures.map(|figure| figure.filter(|&sum| sum != 0));
        *figures != BLANK
    });
    let corrections = Stocks::from_fn(|stock| {
        closing[stock].map(|closing| realm.stocks[stock] - closing).filter(|&change| change != 0)
    });
    changes.extend((corrections != BLANK).then(|| ("Changed since by the referee".into(), corrections)));
    changes.insert(0, ("A month ago".into(), opening));
    changes.push(("Now".into(), realm.stocks.map(Some)));
    (opening != BLANK).then(|| Block::Figures(format!("{}, last month", realm.name), changes))
}
