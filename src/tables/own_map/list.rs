//! Reads a list of hexes, which has a header row and then a row for each hex.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::hex_numbers::HexNumbers;
use super::list_columns::{ListColumns, ListField};
use super::opened::OwnMap;
use super::own_columns::OwnColumns;
use super::owners::{Owners, owner_in, player_in};
use crate::base::{Address, Code, Course, Fault, Hundredths, Morale, Name, Ways, Word, normalise, thousands};
use crate::formats::grid::{Cell, Grid, Row, Sheet, Value};
use crate::formats::maps::{
    self, Chart, ChartTile, Cover, Imported, MOST_THINGS, MapFault, MapFaults, Mark, MarkKind, Omission, Spot,
};
use crate::game::generator::Territory;
use crate::game::rules::Rules;
use crate::game::state::Tally;
use crate::tables::misreadings::TOTAL_LABELS;
use crate::tables::schema::codecs::{Codec, CourseCodec, Decimal, Flag, OneLine, OneOf, Whole};
use crate::tables::schema::context::Context;
use crate::tables::schema::loose::stands_for_blank;

/// The most families in a hex, which keeps every figure of the largest realm within the limits of a workbook.
const MOST_FAMILIES: i64 = 1_000_000;

/// What a row gives besides its terrain, name and owner.
struct ListedHex<'a> {
    row: &'a Row,
    families: Option<i64>,
    values: [Option<Hundredths>; 2],
    morale: Option<Morale>,
    ways: Ways,
}

struct ListReader<'a> {
    sheet: &'a Sheet,
    columns: &'a ListColumns,
    rules: &'a Rules,
    context: Context,
    numbers: HexNumbers,
    /// The last row of each merged block, by its first column and row.
    merges: BTreeMap<(u16, u32), u32>,
    covers: HashMap<String, Option<Cover>>,
    chart: Chart,
    hexes: BTreeMap<Spot, ListedHex<'a>>,
    owners: Owners,
    faults: MapFaults,
}

pub fn read(
    path: &Path,
    grid: &Grid,
    sheet: &Sheet,
    columns: &ListColumns,
    rules: Rules,
) -> Result<OwnMap, MapFaults> {
    let in_cell = |(at, fault): (Address, Fault)| MapFault::InCell(sheet.name.clone(), at, fault);
    if let Some(lack) = columns.lack(sheet) {
        return Err(in_cell(lack).into());
    }
    let rows = || sheet.rows[columns.header + 1..].iter().filter(|row| row.is_filled());
    if rows().count() > MOST_THINGS {
        return Err(MapFault::too_many("hexes").into());
    }
    let known_rules = rules.clone();
    let mut reader = ListReader::new(sheet, columns, &known_rules);
    for other in grid.sheets.iter().filter(|it| it.name != sheet.name && it.rows.iter().any(Row::is_filled)) {
        reader.chart.left_out.name(Omission::OtherSheet, other.name.clone());
    }
    reader.chart.left_out.add(Omission::Note, sheet.notes.len());
    rows().for_each(|row| reader.read_row(row));
    std::mem::take(&mut reader.faults).check()?;
    if reader.hexes.is_empty() {
        let fault = Fault::new(
            Code::NotAMap,
            "the list has no hex with a terrain",
            "add a row for each hex below the header",
        );
        return Err(in_cell((reader.address(&sheet.rows[columns.header], ListField::Terrain), fault)).into());
    }

    let Imported { mut territory, rules, numbering, mut warnings } =
        maps::import(path, &reader.chart, rules)?;
    let mut own_cells: BTreeMap<u16, Vec<_>> =
        reader.own_places()?.map(|place| (place, Vec::new())).collect();
    for (&spot, listed) in &reader.hexes {
        let hex = numbering.hex(spot);
        let land = &mut territory.map[hex];
        land.families = Tally::opening(listed.families.unwrap_or(0));
        land.values = listed.values;
        land.morale = listed.morale;
        land.ways = listed.ways;
        for (&place, cells) in &mut own_cells {
            cells.extend(reader.cell(listed.row, place).and_then(kept_value).map(|value| (hex, value)));
        }
    }
    let (own_columns, renamed) = OwnColumns::new(&sheet.rows[columns.header], own_cells);
    let doubts = [columns.slips(sheet), renamed, reader.owners.alike()].into_iter().flatten();
    warnings.extend(doubts.map(|doubt| in_cell(doubt).about(path.display()).into_warning()));
    let annotated = own_columns.annotated(reader.hexes.len());
    let territory = Territory { holdings: reader.owners.into_holdings(&numbering), annotated, ..territory };
    Ok(OwnMap { territory, rules, own_columns, warnings })
}

/// Returns what is kept of a cell in one of the referee's own columns: its value, or failing that its formula as text.
fn kept_value(cell: &Cell) -> Option<Value> {
    match (&cell.value, &cell.formula) {
        (Value::Uncalculated, formula) => formula.as_ref().map(|it| Value::text(format!("={}", it.text))),
        (value, _) if value.is_blank() => None,
        (Value::Error(error), _) => Some(Value::text(error.clone())),
        (value, _) => Some(value.clone()),
    }
}

fn is_total_label(value: &Value) -> bool {
    let text = normalise(&value.as_text());
    let is_apart = |rest: &str| !rest.starts_with(char::is_alphabetic);
    TOTAL_LABELS
        .iter()
        .any(|label| text.strip_prefix(label).is_some_and(is_apart) || text.ends_with(" total"))
}

impl<'a> ListReader<'a> {
    fn new(sheet: &'a Sheet, columns: &'a ListColumns, rules: &'a Rules) -> Self {
        let may_have_decimal_commas = sheet.may_have_decimal_commas;
        let mut context = Context::default();
        context.may_have_decimal_commas = may_have_decimal_commas;
        let header = sheet.rows[columns.header].number;
        let rows = sheet.rows[columns.header + 1..].iter();
        let hexes = rows.filter_map(|row| Some(row.value(columns.place(ListField::Hex)?)));
        let merges = sheet.merges.iter().filter(|span| span.first.row > header);
        Self {
            sheet,
            columns,
            rules,
            context,
            numbers: HexNumbers::new(hexes, may_have_decimal_commas),
            merges: merges.map(|span| ((span.first.column, span.first.row), span.last.row)).collect(),
            covers: HashMap::new(),
            chart: Chart::default(),
            hexes: BTreeMap::new(),
            owners: Owners::default(),
            faults: MapFaults::default(),
        }
    }

    /// Returns the cell that shows in a row's column, which is the first of any block that is merged down over it.
    fn cell(&self, row: &'a Row, column: u16) -> Option<&'a Cell> {
        match self.merges.range((column, 0)..(column, row.number)).next_back() {
            Some((&(_, first), &last)) if last >= row.number => self.sheet.row(first)?.cell(column),
            _ => row.cell(column),
        }
    }

    fn value(&self, row: &'a Row, field: ListField) -> &'a Value {
        let cell = self.columns.place(field).and_then(|column| self.cell(row, column));
        cell.map_or(&Value::Empty, |cell| &cell.value)
    }

    fn address(&self, row: &Row, field: ListField) -> Address {
        // The players stand for the owners in a list that has no others.
        Address::new(
            row.number,
            self.columns.place(field).or(self.columns.place(ListField::Player)).unwrap_or(0),
        )
    }

    /// Returns the value of a result, or else records its fault at the row's cell of this field.
    fn checked<T>(&mut self, row: &Row, field: ListField, result: Result<T, Fault>) -> Option<T> {
        let at = self.address(row, field);
        result.map_err(|fault| self.faults.add(MapFault::InCell(self.sheet.name.clone(), at, fault))).ok()
    }

    fn contradict(&mut self, row: &Row, field: ListField, cause: String, cure: &str) {
        self.checked::<()>(row, field, Err(Fault::new(Code::Contradiction, cause, cure)));
    }

    /// Reads a cell that may be left blank, as Hexes would read it. A dash or "none" is blank too.
    fn optional<C: Codec>(&mut self, row: &'a Row, field: ListField, codec: C) -> Option<C::Item> {
        let value = self.value(row, field);
        self.checked(row, field, value.check_readable(field.word()))?;
        if value.is_blank() || stands_for_blank(&value.as_text()) || normalise(&value.as_text()) == "none" {
            return None;
        }
        let read = codec.read(value, &self.context).map_err(|mut fault| {
            let or = if fault.cure.advice.is_empty() { "Or" } else { "; or" };
            fault.cure.advice += &format!("{or}, to keep the column as your own, give it another header");
            fault
        });
        self.checked(row, field, read)
    }

    /// Reads the name of an owner or a player, or of nobody. It gives `None` if the cell has a fault.
    fn name(
        &mut self,
        row: &'a Row,
        field: ListField,
        read: fn(&Value) -> Result<Option<Name>, Fault>,
    ) -> Option<Option<Name>> {
        let value = self.value(row, field);
        self.checked(row, field, value.check_readable(field.word()).and_then(|()| read(value)))
    }

    /// Returns the row's hex, or else the field that is at fault with its fault.
    fn spot(&self, row: &'a Row) -> Result<Spot, (ListField, Fault)> {
        let filled = |field: ListField| match self.value(row, field) {
            value if value.is_blank() => {
                Err(Fault::new(Code::BlankCell, format!("{field} is blank"), "fill it in, or delete the row"))
            }
            value => value.check_readable(field.word()).map(|()| value),
        };
        if self.columns.has(ListField::Hex) {
            return filled(ListField::Hex)
                .and_then(|it| self.numbers.read(it))
                .map_err(|fault| (ListField::Hex, fault));
        }
        let line = |field: ListField| {
            let value = filled(field).map_err(|fault| (field, fault))?;
            let complaint = format!("is not the number of a {}", field.word().to_lowercase());
            let fault = || {
                (field, Fault::about_value(Code::NotAHex, value, &complaint, "type a whole number, like 6"))
            };
            maps::line_number(value).ok_or_else(fault)
        };
        Ok((line(ListField::Column)?, line(ListField::Row)?))
    }

    /// Whether a row is one of totals, or repeats the header. Neither is a hex, and neither needs a warning.
    fn is_passed_over(&self, row: &'a Row) -> bool {
        let terrain = self.value(row, ListField::Terrain);
        let mut numbers = [ListField::Hex, ListField::Column, ListField::Row]
            .into_iter()
            .map(|field| self.value(row, field));
        if numbers.clone().any(is_total_label)
            || terrain == self.value(&self.sheet.rows[self.columns.header], ListField::Terrain)
        {
            return true;
        }
        let lacks_terrain = !terrain.as_text().contains(char::is_alphabetic) || is_total_label(terrain);
        let is_labelled = row.cells.iter().any(|cell| is_total_label(&cell.value));
        let is_only_figures = numbers.all(Value::is_blank) && row.cells.iter().all(Cell::is_figure);
        lacks_terrain && (is_labelled || is_only_figures)
    }

    fn read_row(&mut self, row: &'a Row) {
        if self.is_passed_over(row) {
            return;
        }
        let spot = match self.spot(row) {
            Ok(spot) => Some(spot),
            Err(_)
                if [ListField::Terrain, ListField::Realm]
                    .iter()
                    .all(|&it| self.value(row, it).is_blank()) =>
            {
                return self.chart.left_out.name(Omission::StrayRow, format!("row {}", row.number + 1));
            }
            Err((field, fault)) => self.checked(row, field, Err(fault)),
        };
        let terrain = maps::terrain_in(self.value(row, ListField::Terrain), &mut self.covers);
        let (cover, label) =
            self.checked(row, ListField::Terrain, terrain).unwrap_or((Some(Cover::usual()), None));
        let name = self.optional(row, ListField::Name, OneLine).and_then(|name| maps::label(&name));
        let owner = self.name(row, ListField::Realm, owner_in);
        let player = self.name(row, ListField::Player, player_in).flatten();
        // A list that gives only players has a realm for each, of the player's name.
        let owner = if self.columns.has(ListField::Realm) { owner } else { Some(player.clone()) };
        let listed = self.figures(row);
        let is_capital = self.optional(row, ListField::Capital, Flag).unwrap_or(false);
        let Some(spot) = spot else { return };

        let is_hex_cell = |cell: &Cell| {
            [ListField::Hex, ListField::Column, ListField::Row, ListField::Terrain]
                .iter()
                .any(|&it| self.columns.place(it) == Some(cell.column))
        };
        if cover.is_none()
            && label.is_none()
            && row.cells.iter().all(|cell| cell.value.is_blank() || is_hex_cell(cell))
        {
            return self.chart.left_out.add(Omission::BlankHex, 1);
        } else if let Some(first) = self.hexes.get(&spot) {
            return self.report_twice(row, first.row);
        }
        match owner {
            Some(Some(owner)) if cover.as_ref().is_some_and(|cover| cover.is_water(self.rules)) => {
                let cause = format!("this hex is water, which {owner} can't own");
                self.contradict(
                    row,
                    ListField::Realm,
                    cause,
                    "leave its owner blank, or give it a Terrain of land, like Coast",
                );
            }
            Some(Some(owner)) => self.give(row, &owner, (spot, listed.families), player, is_capital),
            Some(None) => self.check_unowned(row, player, is_capital),
            None => {}
        }
        let marks = name.into_iter().chain(label).map(MarkKind::Label).map(Mark::public).collect();
        self.chart.tiles.insert(spot, ChartTile { cover, marks, ..ChartTile::default() });
        self.hexes.insert(spot, listed);
    }

    fn figures(&mut self, row: &'a Row) -> ListedHex<'a> {
        let mut families = self.optional(row, ListField::Families, Whole::FAMILIES);
        if families.take_if(|families| *families > MOST_FAMILIES).is_some() {
            let cure = format!("use a number up to {}", thousands(MOST_FAMILIES));
            let fault = Fault::about_value(
                Code::OutOfRange,
                self.value(row, ListField::Families),
                "is too many",
                cure,
            );
            self.checked::<()>(row, ListField::Families, Err(fault));
        }
        let morale = self.optional(row, ListField::Morale, OneOf::called("a state of morale"));
        let values = [ListField::SubsistenceValue, ListField::ResourceValue]
            .map(|it| self.optional(row, it, Decimal::VALUE));
        let [river, road] = [ListField::River, ListField::Road]
            .map(|it| self.optional(row, it, CourseCodec).unwrap_or(Course::NONE));
        ListedHex { row, families, values, morale, ways: Ways { river, road } }
    }

    fn report_twice(&mut self, row: &Row, first: &Row) {
        let cause = format!("this hex is in row {} too", first.number + 1);
        let cure = if self.numbers.may_have_lost_zeros() {
            "a spreadsheet makes 6.1 of 6.10, so type the hexes with two digits for the row, like 06.01 and 06.10"
        } else {
            "correct the number, or delete one of the two rows"
        };
        let field = if self.columns.has(ListField::Hex) { ListField::Hex } else { ListField::Column };
        self.checked::<()>(row, field, Err(Fault::new(Code::Duplicate, cause, cure)));
    }

    /// Gives a hex, with its families, to its owner.
    fn give(
        &mut self,
        row: &Row,
        owner: &Name,
        (spot, families): (Spot, Option<i64>),
        player: Option<Name>,
        is_capital: bool,
    ) {
        let added = self.owners.add_hex(owner, self.address(row, ListField::Realm), spot, families);
        self.checked(row, ListField::Realm, added);
        if let Some(player) = player {
            let set = self.owners.set_player(owner, &player, self.address(row, ListField::Player));
            self.checked(row, ListField::Player, set);
        }
        if is_capital {
            let set = self.owners.set_capital(owner, spot, self.address(row, ListField::Capital));
            self.checked(row, ListField::Capital, set);
        }
    }

    fn check_unowned(&mut self, row: &Row, player: Option<Name>, is_capital: bool) {
        let cure = "type its realm's name in a column headed Owner, or leave this cell blank";
        if let Some(player) = player {
            self.contradict(
                row,
                ListField::Player,
                format!("this hex has the player {player}, but no owner"),
                cure,
            );
        }
        if is_capital {
            self.contradict(
                row,
                ListField::Capital,
                "this hex is marked as a capital, but has no owner".into(),
                cure,
            );
        }
    }

    /// Returns the sheet's columns that are not read, and that have a header or a hex's cell in them.
    fn own_places(&self) -> Result<impl Iterator<Item = u16> + use<>, MapFault> {
        let rows =
            self.hexes.values().map(|listed| listed.row).chain([&self.sheet.rows[self.columns.header]]);
        let cells = rows.flat_map(|row| &row.cells).filter(|cell| cell.is_filled());
        let places: BTreeSet<u16> =
            cells.map(|cell| cell.column).filter(|&it| !self.columns.is_read(it)).collect();
        if places.len() > OwnColumns::MOST {
            let cause =
                format!("the list has more than the limit of {} columns of your own", OwnColumns::MOST);
            return Err(MapFault::Whole(Fault::new(
                Code::TooLarge,
                cause,
                "save a copy with only those that you need",
            )));
        }
        Ok(places.into_iter())
    }
}
