//! What is in `examples/`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{saltmarch, says};
use crate::support::{Table, assert_current};

#[test]
fn the_workbook_is_the_csv_folder() {
    let scratch = saltmarch();
    scratch.ok(&["convert", "saltmarch", "march.xlsx"]);
    assert_current("examples/saltmarch-1247-03.xlsx", scratch.bytes("march.xlsx"));
}

#[test]
fn its_first_two_months_carry_out_every_order_from_the_inboxes() {
    let scratch = saltmarch();
    let mut carried_out = BTreeSet::new();
    for (month, campaign, inbox) in
        [("03", "saltmarch", "inbox"), ("04", "saltmarch-1247-04.xlsx", "inbox-april")]
    {
        scratch.copy(&format!("examples/{inbox}"), inbox);
        scratch.ok(&["collect", campaign, "--orders", inbox]);
        let collected = format!("saltmarch-1247-{month}-orders.xlsx");
        carried_out.extend(Table::read(&scratch, &collected, "Orders").lines(&["Order"]));
        let (status, document) = scratch.json(&["turn", campaign, "--orders", inbox]);
        // Only standing orders are refused, since they give way to the Adventure.
        let is_sound =
            |problem: &Value| problem["code"] == "order-refused" && says(&problem["message"], "Adventure");
        assert!(status == 0 && document["problems"].as_array().unwrap().iter().all(is_sound), "{document:#}");
        assert_eq!(document["returns"].as_array().unwrap().len(), 3);
    }
    let orders = "Accept, Adventure, Assign, Attack, Boon, Build, Claim, Disband, Explore, Gain, Hire explorer, \
                  Invest, Levy, Lose, Message, Offer, Recruit, Research, Resolve, Ruling, Send, Survey";
    assert_eq!(Vec::from_iter(carried_out).join(", "), orders);
}
