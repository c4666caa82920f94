//! The Terrain table.

use super::rules::origin;
use crate::base::Format;
use crate::game::rules::Terrain;
use crate::tables::schema::Audience::Witness;
use crate::tables::schema::codecs::{Decimal, Label, Listed, Whole, YesOrNo};
use crate::tables::schema::column;
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::table_schema::TabGroup;

pub const TERRAIN: Table<Terrain> = Table::new("Terrain", TabGroup::Rules, Format::One, terrain);

fn terrain(c: &mut Columns, row: &mut Terrain) {
    macro_rules! faces {
        ($($face:literal)*) => { [[$(concat!("Subsistence ", $face)),*], [$(concat!("Resource ", $face)),*]] };
    }
    const FACES: [[&str; 10]; 2] = faces!(1 2 3 4 5 6 7 8 9 10);
    c.row(&mut row.row);
    c.need(column::TERRAIN, &mut row.name, Label::FREE, "Its name.").seen_by(Witness);
    c.maybe(
        column::LIKE,
        &mut row.like,
        Listed::NAME,
        "Another terrain, whose row fills the blank cells of this one.",
    )
    .since(Format::Two)
    .seen_by(Witness);
    c.maybe("Water", &mut row.cells.is_water, YesOrNo, "\"yes\" if it can't be claimed or settled.")
        .seen_by(Witness);
    let note = "What it costs a force in Speed to enter, usually 1 to 3. Blank is 1.";
    c.maybe("Going", &mut row.cells.going, Whole::between(1, 10), note).since(Format::Two).seen_by(Witness);
    for (name, value) in FACES.as_flattened().iter().zip(row.cells.values.as_flattened_mut()) {
        c.maybe(
            name,
            value,
            Decimal::VALUE,
            "The value that a blank cell on Hexes gets for this face of a d10. Players see the range and the mean.",
        )
        .seen_by(Witness);
    }
    origin(c, &mut row.origin);
}
