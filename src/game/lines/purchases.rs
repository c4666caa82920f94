//! Reads a purchase from a clause, such as "Buy 100 good settlers for the Kittiwake".

use crate::base::{Name, Word, loose_key};
use crate::game::state::{Goods, Purchase, Quantity, Trait, VoyageStatus, Ware};
use crate::game::turn::orders::common::{ANY_LINK, Clause, Link, Meaning, only, pick};

/// The specifications that need no quotation marks. Any other word after mercenaries may be small talk.
pub const USUAL_SPECIFICATIONS: [&str; 6] = ["mounted", "missile", "armoured", "armored", "veteran", "heavy"];

/// Returns the purchase, and the name of the voyage that it is for.
pub fn read(clause: &mut Clause) -> (Name, Purchase) {
    let mut line = Purchase {
        line: clause.quoted_after("labelled"),
        if_failed: clause.quoted_after("fallback"),
        roll: clause.number_after("rolled"),
        ..Purchase::default()
    };
    let specified = clause.quoted_after("specified");
    let voyage = voyage(clause);
    line.quality = clause.quality();
    let listed = Goods::ALL.iter().copied().filter(|goods| *goods != Goods::Equipment);
    let mut listed = listed.filter(|goods| clause.has_term(&loose_key(goods.word())));
    let item = |meaning: &Meaning| {
        if let Meaning::Ware(Ware::Item(item)) = meaning { Some(item.clone()) } else { None }
    };
    let goods = listed.next();
    let links = [Link::Bare, Link::Of, Link::With];
    match goods {
        Some(goods) => _ = clause.terms(&[&loose_key(goods.word())]),
        None => line.item = clause.take(&links, item).or_else(|| clause.quoted_name(&links)),
    }
    let is_equipment = line.item.is_some();
    line.goods = clause.need(goods.or(is_equipment.then_some(Goods::Equipment)), "what to buy", None);
    if line.goods == Goods::Mercenaries {
        line.item = clause.new_name();
        let usual: Vec<&str> = clause.in_order(&USUAL_SPECIFICATIONS);
        line.specifications =
            specified.iter().map(Name::as_str).chain(usual).collect::<Vec<_>>().join(", ").into();
        let traits = Trait::ALL.iter().map(|which| loose_key(which.word())).collect::<Vec<_>>();
        let typed = clause.in_order(&traits.iter().map(String::as_str).collect::<Vec<_>>());
        let parsed = |key: &&str| Trait::ALL.iter().copied().find(|which| loose_key(which.word()) == *key);
        line.traits = typed.iter().filter_map(parsed).collect();
        clause.terms(&["traits", "men"]);
    } else if specified.is_some() {
        clause.gap("gives specifications, which only mercenaries have");
    }
    clause.terms(&["quality", "units", "more", "times", "equipment"]);
    let size = |clause: &mut Clause| clause.take(&links, pick!(Size)).map(Quantity::Size);
    let is_one = is_equipment && clause.has_an_article();
    let quantity = clause.number(&[]).map(Quantity::Number).or_else(|| size(clause));
    line.quantity = clause.need(quantity.or(is_one.then_some(Quantity::Number(1))), "how many", None);
    (voyage, line)
}

/// Takes the voyage. It may go unsaid if the corporation has one ship in port, or one ship in all.
fn voyage(clause: &mut Clause) -> Name {
    let giver = clause.giver;
    let known = clause.known;
    let ships = || {
        known
            .state
            .voyages
            .iter()
            .filter(|it| giver == it.corporation.into() && it.status != VoyageStatus::Done)
    };
    let unsaid = only(ships().filter(|ship| ship.status == VoyageStatus::InPort)).or(only(ships()));
    let is_own = |name: &Name| ships().any(|ship| ship.name == *name);
    let named = clause.take(ANY_LINK, |meaning| pick!(Voyage)(meaning).filter(is_own));
    clause.terms(&["ship"]);
    clause.need(
        named.or(unsaid.map(|ship| ship.name.clone())),
        "for which of your ships",
        ships().next().map(|it| it.name.clone()),
    )
}
