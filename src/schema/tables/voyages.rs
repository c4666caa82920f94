//! Corporations, voyages and their cargo.

use crate::base::{VoyageId};
use crate::schema::codecs::{HexOnMap, Label, Line, Listed, OneOf, Prose, Whole};
use crate::schema::columns::{Columns, Group, Table};
use crate::state::{Cargo, Corporation, Traits, Voyage};

pub const CORPORATIONS: Table<Corporation> =
    Table { sheet: "Corporations", group: Group::State, columns: corporations };

fn corporations(c: &mut Columns, corporation: &mut Corporation) {
    c.row(&mut corporation.row);
    c.need("Corporation", &mut corporation.name, Label::FREE, "Its name, different from every realm's.");
    c.maybe("Player", &mut corporation.player, Label::FREE, "Who plays it. Blank for the referee's own.");
    c.take("Email", &mut corporation.email, Line, "The player's address.");
    c.need(
        "Wealth",
        &mut corporation.wealth,
        Whole::ANY,
        "Its wealth rating, from which every purchase target starts.",
    );
    c.take("Food", &mut corporation.food, Whole::MODIFIER, "Its modifier for buying food.");
    c.take("Materials", &mut corporation.materials, Whole::MODIFIER, "Its modifier for buying materials.");
    c.take(
        "Population",
        &mut corporation.population,
        Whole::MODIFIER,
        "Its modifier for settlers and mercenaries.",
    );
}

pub const VOYAGES: Table<Voyage> = Table { sheet: "Voyages", group: Group::State, columns: voyages };

fn voyages(c: &mut Columns, voyage: &mut Voyage) {
    c.row(&mut voyage.row);
    c.need("Voyage", &mut voyage.name, Label::FREE, "The name of the ship or voyage.");
    c.need("Corporation", &mut voyage.corporation, Listed::NAME, "Who stocks it.");
    c.maybe(
        "Colony",
        &mut voyage.colony,
        Listed::NAME,
        "The realm where it unloads. To found one, add a realm with no hexes.",
    );
    c.maybe(
        "Hex",
        &mut voyage.hex,
        HexOnMap,
        "Where settlers land, taking the hex if it is unowned. Blank is the colony's capital.",
    );
    c.need("Slots", &mut voyage.slots, Whole::SLOTS, "The size of its hold.");
    c.take(
        "Months out",
        &mut voyage.months_out,
        Whole::MONTHS,
        "From sailing to unloading. 0 unloads at once; blank is 1.",
    );
    c.maybe(
        "Months back",
        &mut voyage.months_back,
        Whole::MONTHS,
        "From unloading until it can sail again. Blank is a one-way voyage.",
    );
    c.take("Status", &mut voyage.status, OneOf::called("a voyage's status"), "Blank is In port.");
    c.take(
        "Months left",
        &mut voyage.months_left,
        Whole::MONTHS.quiet_if(true),
        "Of the way out or back, this month included.",
    );
}

pub const MANIFEST: Table<(VoyageId, Cargo)> =
    Table { sheet: "Manifest", group: Group::State, columns: manifest };

fn manifest(c: &mut Columns, (voyage, cargo): &mut (VoyageId, Cargo)) {
    c.row(&mut cargo.row);
    c.need("Voyage", voyage, Listed::NAME, "The voyage that the line was for.");
    c.maybe("Line", &mut cargo.line, Label::FREE, "Its label on the purchase list.");
    c.need("Type", &mut cargo.goods, OneOf::called("a type of purchase"), "What it is.");
    c.maybe("Item", &mut cargo.item, Label::FREE, "The equipment, or the mercenaries' name.");
    c.need(
        "Amount",
        &mut cargo.amount,
        Whole::COUNT,
        "People, units or items, after any cut to fit the hold.",
    );
    c.maybe("Size", &mut cargo.size, Listed::NAME, "The size that it was checked at.");
    c.maybe("Quality", &mut cargo.quality, Listed::NAME, "The quality that it was checked at.");
    c.maybe("Rarity", &mut cargo.rarity, Listed::NAME, "The rarity that it was checked at.");
    c.take("Specifications", &mut cargo.specifications, Line, "Mounted mercenaries become Cavalry.");

    let part = |of: fn(Traits) -> i64| cargo.traits.map(of);
    let (mut level, mut ac, mut hp, mut to_hit) =
        (part(|t| t.level), part(|t| t.ac), part(|t| t.hp), part(|t| t.to_hit));
    c.maybe("Level", &mut level, Whole::COUNT, "The mercenaries' level.");
    c.maybe("AC", &mut ac, Whole::MODIFIER, "The mercenaries' points of armour class.");
    c.maybe("HP", &mut hp, Whole::MODIFIER, "The mercenaries' extra hit points.");
    c.maybe("To-hit", &mut to_hit, Whole::MODIFIER, "The mercenaries' points to hit.");
    let [ac_or_0, hp_or_0, to_hit_or_0] = [ac, hp, to_hit].map(Option::unwrap_or_default);
    let traits = Traits {
        level: level.unwrap_or(Traits::default().level),
        ac: ac_or_0,
        hp: hp_or_0,
        to_hit: to_hit_or_0,
    };
    cargo.traits = level.or(ac).or(hp).or(to_hit).map(|_| traits);

    c.maybe("Slots", &mut cargo.slots, Whole::SLOTS, "The room that it takes if it is bought.");
    c.maybe("Target", &mut cargo.target, Whole::ANY, "The d20 had to be at or under this.");
    c.maybe("Roll", &mut cargo.roll, Whole::between(1, 20), "The d20.");
    c.need("Result", &mut cargo.verdict, OneOf::called("a result"), "Only Bought rows are cargo.");
    c.take("Why", &mut cargo.why, Prose, "The sum behind the target, or why there was no check.");
}
