//! Formats 1 and 2 refused a standing order for a unit that was gone, month after month. A part of a unit's name is now
//! enough, so the upgrade ends each such order that would otherwise pass to another unit.

use super::old_row::OldRow;
use super::old_table::OldTable;
use crate::base::{Address, Code, Format, Name, Place, Problem};
use crate::formats::grid::{Grid, Value};
use crate::game::turn::{OrderKind, would_pass_to_another};
use crate::tables::headers::{self, Headers};

use crate::tables::schema::tables::{ORDERS, UNITS, schema_of};
use crate::tables::schema::{TableSchema, column};

fn raises_a_unit(row: &OldRow) -> bool {
    matches!(row.word(column::ORDER), Some(OrderKind::Recruit | OrderKind::Levy))
}

fn realm_and_unit(row: &OldRow) -> [Name; 2] {
    [column::REALM, column::UNIT].map(|column| row.name(column))
}

/// Ends the order in one row of an older workbook or form, if it has to be, and returns whether it did. `units` has the
/// realm and the name of every unit.
pub fn end_in_row(schema: &TableSchema, values: &mut [Value], units: &[[Name; 2]]) -> bool {
    let row = OldRow { schema, values };
    let [realm, unit] = realm_and_unit(&row);
    let own: Vec<&Name> = units.iter().filter(|[owner, _]| *owner == realm).map(|[_, name]| name).collect();
    let is_lost = schema.sheet == ORDERS.sheet
        && row.repeats()
        && !raises_a_unit(&row)
        && row.word(column::ORDER) != Some(OrderKind::Route)
        && would_pass_to_another(&unit, &own);
    if is_lost {
        for (column, value) in ended() {
            if let Some(place) = schema.position(column) {
                values[place] = value;
            }
        }
    }
    is_lost
}

/// Returns the cells that leave an order out this month, and off the sheet after it.
fn ended() -> [(&'static str, Value); 2] {
    [(column::REPEAT, Value::Empty), (column::SKIP, Value::text("yes"))]
}

/// Returns each row of a table with its number.
fn rows_of(grid: &Grid, schema: &TableSchema) -> Vec<(u32, Vec<Value>)> {
    let table = grid.sheet(schema.sheet).and_then(|sheet| Some((sheet, headers::find(sheet, schema).0?)));
    let Some((sheet, Headers { row: header, columns })) = table else { return Vec::new() };
    sheet.rows[header + 1..]
        .iter()
        .map(|row| (row.number, schema.values(&columns, row).cloned().collect()))
        .collect()
}

/// Ends every standing order of a workbook that would pass to another unit, with a warning for each.
pub(super) fn end_all(grid: &mut Grid) -> Vec<Problem> {
    let [orders, units] = [ORDERS.sheet, UNITS.sheet].map(schema_of);
    let [mut order_rows, unit_rows] = [orders, units].map(|schema| rows_of(grid, schema));
    let raised = order_rows.iter().map(|(_, values)| OldRow { schema: orders, values }).filter(raises_a_unit);
    let named = unit_rows.iter().map(|(_, values)| OldRow { schema: units, values }).chain(raised);
    let named: Vec<[Name; 2]> = named.map(|row| realm_and_unit(&row)).collect();
    order_rows.retain_mut(|(_, values)| end_in_row(orders, values, &named));

    let mut warnings = Vec::new();
    let Some(place) = grid.position(ORDERS.sheet) else { return warnings };
    let sheet = &mut grid.sheets[place];
    for (row, values) in order_rows {
        let Some(mut table) = OldTable::find(sheet, orders, Format::NEWEST) else { break };
        if table.column_headed(column::SKIP).is_none() {
            table.add_header(column::SKIP);
        }
        let cells =
            ended().map(|(column, value)| Some((Address::new(row, table.column_headed(column)?), value)));
        let cell = cells[0].as_ref().map(|&(at, _)| at);
        for (at, value) in cells.into_iter().flatten() {
            let cell = sheet.cell_mut(at);
            cell.value = value;
            cell.formula = None;
        }
        let place = Place {
            sheet: Some(sheet.name.clone()),
            cell,
            ..Place::file(sheet.file.as_ref().unwrap_or(&grid.file))
        };
        let [realm, unit] = realm_and_unit(&OldRow { schema: orders, values: &values });
        let cause = format!("{realm} has no unit called {unit}, so this standing order is ended");
        let cure = "nothing needs mending. If another unit is to have the order, give it again with that unit's name";
        warnings.push(Problem::warning(Code::OrderRefused, place, cause, cure));
    }
    warnings
}
