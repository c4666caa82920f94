//! The public API, with a month played in memory.

use std::fs;

use super::repository::in_repository;
use crate::{Campaign, Error, Severity};

fn example(file: &str) -> Vec<u8> {
    fs::read(in_repository(&format!("examples/{file}"))).unwrap()
}

fn march() -> Campaign {
    Campaign::from_bytes("march.xlsx", example("saltmarch-1247-03.xlsx")).unwrap()
}

fn codes(error: Error) -> Vec<&'static str> {
    let errors = error.problems().iter().filter(|problem| problem.severity() == Severity::Error);
    errors.map(|problem| problem.code()).collect()
}

fn gold(campaign: &Campaign) -> Vec<i64> {
    campaign.realms().iter().map(|realm| realm.gold).collect()
}

#[test]
fn a_return_that_is_refused_changes_nothing() {
    let mut march = march();
    assert_eq!(codes(march.add_return("a.xlsx", "not a workbook").unwrap_err()), ["not-a-workbook"]);
    assert_eq!(
        codes(march.add_return("a.xlsx", example("inbox-april/ada.xlsx")).unwrap_err()),
        ["stale-return"]
    );
    assert_eq!(codes(march.add_return("a.xlsx", vec![0; 101 << 20]).unwrap_err()), ["too-large"]);
    assert_eq!(march.awaited(), ["Ada", "Bo", "Zoë"]);
}

#[test]
fn a_later_form_takes_the_place_of_an_earlier_one_even_under_the_same_name() {
    let mut march = march();
    let standing = gold(&march.resolve().unwrap());
    let blank = march.packets().unwrap().remove(0).workbook.bytes;
    march.add_return("orders.xlsx", blank).unwrap();
    march.add_return("orders.xlsx", example("inbox/ada.xlsx")).unwrap();
    let mut once = self::march();
    once.add_return("orders.xlsx", example("inbox/ada.xlsx")).unwrap();
    assert_eq!(march.awaited(), ["Bo", "Zoë"]);
    assert_eq!(gold(&march.resolve().unwrap()), gold(&once.resolve().unwrap()));
    assert_ne!(gold(&once.resolve().unwrap()), standing);
}

#[test]
fn a_workbook_that_is_made_before_the_turn_keeps_the_returns() {
    let mut march = march();
    march.add_return("ada.xlsx", example("inbox/ada.xlsx")).unwrap();
    let kept = march.workbook().unwrap();
    let reopened = Campaign::from_bytes(&kept.name, kept.bytes).unwrap();
    assert_eq!((&*kept.name, reopened.awaited()), ("saltmarch-1247-03-orders.xlsx", march.awaited()));
    assert_eq!(gold(&reopened.resolve().unwrap()), gold(&march.resolve().unwrap()));
}

#[test]
fn a_mail_that_may_have_unread_orders_holds_the_month() {
    let mail = "From: ada@example.org\r\nSubject: Orders\r\n\r\nhttps://docs.google.com/spreadsheets/d/1abc/edit\r\n";
    let mut march = march();
    march.add_return("ada.eml", mail).unwrap();
    assert_eq!(codes(march.resolve().unwrap_err()), ["unread"]);
    assert_eq!(march.resolve_anyway().unwrap().month(), 4);
}
