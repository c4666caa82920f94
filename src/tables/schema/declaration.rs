//! A table is declared once, as a function that lists its columns. Running that function reads a row, writes a row,
//! clears a row's secrets, or describes the table.

use super::codecs::{Codec, Shape};
use super::context::Context;
use super::table_schema::{Audience, Column, Need, RowOrder, TabGroup, TableSchema};
use crate::base::{Code, Fault, Format, RowId};
use crate::formats::grid::Value;
use crate::game::campaign::Player;

/// The declaration of a table whose rows have the type `R`. [`TableSchema`] explains the fields that the two share.
pub struct Table<R> {
    pub sheet: &'static str,
    group: TabGroup,
    since: Format,
    key: &'static [&'static str],
    order: RowOrder,
    only_explains: bool,

    is_rewritten: bool,
    columns: fn(&mut Columns, &mut R),
}

impl<R> Table<R> {
    pub const fn new(
        sheet: &'static str,
        group: TabGroup,
        since: Format,
        columns: fn(&mut Columns, &mut R),
    ) -> Self {
        let only_explains = matches!(group, TabGroup::Record);
        Self {
            sheet,
            group,
            since,
            key: &[],
            order: RowOrder::Any,
            only_explains,

            is_rewritten: false,
            columns,
        }
    }

    pub const fn keyed_by(self, key: &'static [&'static str]) -> Self {
        Self { key, ..self }
    }

    pub const fn ordered(self, order: RowOrder) -> Self {
        Self { order, ..self }
    }

    pub const fn rewritten(self) -> Self {
        Self { is_rewritten: true, ..self }
    }

    pub const fn only_explains(self) -> Self {
        Self { only_explains: true, ..self }
    }
}

impl<R: Default> Table<R> {
    pub fn schema(&self) -> TableSchema {
        let mut columns = Vec::new();
        let mut visit =
            Columns { context: &Context::default(), row: RowId::NEW, mode: Mode::Describe(&mut columns) };
        (self.columns)(&mut visit, &mut R::default());
        let Self { sheet, group, since, key, order, only_explains, is_rewritten, .. } = *self;
        columns.iter_mut().for_each(|column| column.since = column.since.max(since));
        TableSchema { sheet, group, since, key, order, only_explains, is_rewritten, columns }
    }

    /// Returns the rows as `player` may see them, with every field that the player isn't given reset to its default.
    pub fn as_seen_by(&self, player: &Player, rows: impl IntoIterator<Item = R>) -> Vec<R> {
        let seen: Vec<bool> =
            self.schema().columns.iter().map(|column| column.audience.includes(player)).collect();
        let context = &Context::default();
        let conceal = |mut item| {
            (self.columns)(
                &mut Columns { context, row: RowId::NEW, mode: Mode::Conceal(seen.iter()) },
                &mut item,
            );
            item
        };
        rows.into_iter().map(conceal).collect()
    }

    /// Reads `cells`, which are in the declared order, into `item`. Returns each fault with the index of its column.
    pub fn read_into(
        &self,
        item: &mut R,
        row: RowId,
        cells: &[&Value],
        context: &Context,
    ) -> Vec<(usize, Fault)> {
        let mut faults = Vec::new();
        (self.columns)(
            &mut Columns { context, row, mode: Mode::Read { cells, next: 0, faults: &mut faults } },
            item,
        );
        faults
    }

    pub fn write(&self, mut item: R, context: &Context) -> (RowId, Vec<Value>) {
        let mut values = Vec::with_capacity(16);
        let mut visit = Columns { context, row: RowId::NEW, mode: Mode::Write(&mut values) };
        (self.columns)(&mut visit, &mut item);
        (visit.row, values)
    }
}

/// These tables have rows that each belong to an owner, such as a realm, which is the first field of the pair.
impl<I: Default, R: Default + Clone> Table<(I, R)> {
    pub fn parts_seen_by(&self, player: &Player, parts: &[R]) -> Vec<R> {
        let rows = self.as_seen_by(player, parts.iter().map(|part| (I::default(), part.clone())));
        rows.into_iter().map(|(_, part)| part).collect()
    }
}

/// The visitor that a declaration calls for each column. Its mode decides whether it describes, reads, writes or hides.
pub struct Columns<'a> {
    context: &'a Context,
    row: RowId,
    mode: Mode<'a>,
}

enum Mode<'a> {
    Describe(&'a mut Vec<Column>),
    Read {
        cells: &'a [&'a Value],
        next: usize,
        faults: &'a mut Vec<(usize, Fault)>,
    },
    Write(&'a mut Vec<Value>),
    /// Clears a row's secrets. The iterator says, for each column still to come, whether the player may see it.
    Conceal(std::slice::Iter<'a, bool>),
}

impl Columns<'_> {
    /// Declares the field that holds the row's id, which lets the row be written back where it was read.
    pub fn row(&mut self, field: &mut RowId) {
        match self.mode {
            Mode::Read { .. } => *field = self.row,
            _ => self.row = *field,
        }
    }

    /// Declares a column that must be present and must be filled on every row.
    pub fn need<C: Codec<Item: Default>>(
        &mut self,
        name: &'static str,
        field: &mut C::Item,
        codec: C,
        note: &'static str,
    ) -> ColumnBuilder<'_> {
        self.fill(name, Need::Required, field, &codec, note)
    }

    /// Declares a column that must be present, but whose cells may be blank.
    pub fn need_column<C: Codec<Item: Default>>(
        &mut self,
        name: &'static str,
        field: &mut C::Item,
        codec: C,
        note: &'static str,
    ) -> ColumnBuilder<'_> {
        self.fill(name, Need::Header, field, &codec, note)
    }

    /// Declares an optional column. A blank cell leaves the field at its default.
    pub fn take<C: Codec<Item: Default>>(
        &mut self,
        name: &'static str,
        field: &mut C::Item,
        codec: C,
        note: &'static str,
    ) -> ColumnBuilder<'_> {
        self.fill(name, Need::Optional, field, &codec, note)
    }

    /// Declares an optional column for an `Option` field. A blank cell leaves the field as `None`.
    pub fn maybe<C: Codec>(
        &mut self,
        name: &'static str,
        field: &mut Option<C::Item>,
        codec: C,
        note: &'static str,
    ) -> ColumnBuilder<'_> {
        match self.visit(name, Need::Optional, field.as_ref(), &codec, note) {
            FieldUpdate::Keep => {}
            FieldUpdate::Set(item) => *field = Some(item),
            FieldUpdate::Clear => *field = None,
        }
        self.builder()
    }

    pub fn derived(&mut self, name: &'static str, shape: Shape, note: &'static str) -> ColumnBuilder<'_> {
        match &mut self.mode {
            Mode::Describe(columns) => columns.push(Column::new(name, Need::Derived, shape.into(), note)),
            Mode::Read { next, .. } => *next += 1,
            Mode::Write(values) => values.push(Value::Empty),
            Mode::Conceal(seen) => drop(seen.next()),
        }
        self.builder().only_explains()
    }

    fn fill<C: Codec<Item: Default>>(
        &mut self,
        name: &'static str,
        need: Need,
        field: &mut C::Item,
        codec: &C,
        note: &'static str,
    ) -> ColumnBuilder<'_> {
        match self.visit(name, need, Some(field), codec, note) {
            FieldUpdate::Keep => {}
            FieldUpdate::Set(item) => *field = item,
            FieldUpdate::Clear => *field = C::Item::default(),
        }
        self.builder()
    }

    fn visit<C: Codec>(
        &mut self,
        name: &'static str,
        need: Need,
        item: Option<&C::Item>,
        codec: &C,
        note: &'static str,
    ) -> FieldUpdate<C::Item> {
        match &mut self.mode {
            Mode::Describe(columns) => columns.push(Column::new(name, need, codec.kind(), note)),
            Mode::Write(values) => {
                values.push(item.map_or(Value::Empty, |item| codec.write(item, self.context)))
            }
            Mode::Read { cells, next, faults } => {
                let place = std::mem::replace(next, *next + 1);
                match read_cell(cells[place], name, need, codec, note, self.context) {
                    Ok(item) => return item.map_or(FieldUpdate::Keep, FieldUpdate::Set),
                    Err(fault) => faults.push((place, fault)),
                }
            }
            Mode::Conceal(seen) => {
                return if seen.next() == Some(&true) { FieldUpdate::Keep } else { FieldUpdate::Clear };
            }
        }
        FieldUpdate::Keep
    }

    fn builder(&mut self) -> ColumnBuilder<'_> {
        ColumnBuilder(if let Mode::Describe(columns) = &mut self.mode { columns.last_mut() } else { None })
    }
}

/// The change that visiting a column makes to its field.
enum FieldUpdate<T> {
    Keep,
    Set(T),
    Clear,
}

/// A builder for the column that was just declared. Each method sets the matching field of [`Column`].
pub struct ColumnBuilder<'a>(Option<&'a mut Column>);

impl ColumnBuilder<'_> {
    fn with(mut self, mark: impl FnOnce(&mut Column)) -> Self {
        if let Some(column) = &mut self.0 {
            mark(column);
        }
        self
    }

    pub fn since(self, format: Format) -> Self {
        self.with(|column| column.since = format)
    }

    pub fn seen_by(self, audience: Audience) -> Self {
        self.with(|column| column.audience = audience)
    }

    pub fn asked_of_players(self) -> Self {
        self.with(|column| column.is_asked_of_players = true)
    }

    pub fn players_note(self, note: &'static str) -> Self {
        self.with(|column| column.players_note = Some(note))
    }

    pub fn only_explains(self) -> Self {
        self.with(|column| column.only_explains = true)
    }

    pub fn stock(self) -> Self {
        self.with(|column| column.is_stock = true)
    }
}

/// Reads one cell of the column `name`. A blank cell gives `None`, or a fault if the column is required.
pub fn read_cell<C: Codec>(
    cell: &Value,
    name: &str,
    need: Need,
    codec: &C,
    note: &str,
    context: &Context,
) -> Result<Option<C::Item>, Fault> {
    if !C::TAKES_ANYTHING {
        cell.check_readable(name)?;
    }
    if !cell.is_blank() {
        codec.read(cell, context).map(Some)
    } else if need == Need::Required {
        Err(Fault::new(
            Code::BlankCell,
            format!("{name} is blank"),
            format!("fill it in: {}", note_as_cure(note)),
        ))
    } else {
        Ok(None)
    }
}

/// Turns a column's note into the end of a cure, by lowering its first letter and dropping its full stop.
pub fn note_as_cure(note: &str) -> String {
    let mut letters = note.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
