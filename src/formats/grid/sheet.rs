//! The cells, rows and sheets of a workbook. They are sparse: only the cells that hold something take room.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::formulas::{Renaming, followed};
use super::original::{Extra, Original, OriginalSheet};
use super::style::Style;
use super::value::Value;
use crate::base::{Address, Span, normalise};
use crate::formats::apple_numbers::former_name;
use crate::formats::other_programs::ProgramFault;

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// The formula's text, without its leading `=`.
    pub text: String,
    pub filling: Filling,
}

/// Which cells a formula fills.
#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    /// The formula fills only its own cell.
    Itself,
    /// An array formula fills a block. If it spills, `spill` is its index in the original's cell metadata.
    Block { cells: Span, spill: Option<u32> },
    /// A what-if data table fills a block. `inputs` are the XML attributes that say which cells are varied.
    DataTable { cells: Span, inputs: Vec<(String, String)> },
    /// The formula has no text of its own, because the first cell of a block fills this cell.
    Nothing,
}

impl Formula {
    /// Whether two formulas are the same, although LibreOffice may have saved TRUE as TRUE() in one of them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let plain = |formula: &Self| formula.text.replace("TRUE()", "TRUE").replace("FALSE()", "FALSE");
        self == other || self.filling == other.filling && plain(self) == plain(other)
    }

    /// Whether the formula fills its own cell and no other.
    pub fn stands_alone(&self) -> bool {
        self.filling == Filling::Itself || self.block().is_some_and(|cells| cells.size() == 1)
    }

    pub fn block(&self) -> Option<Span> {
        match self.filling {
            Filling::Block { cells, .. } | Filling::DataTable { cells, .. } => Some(cells),
            Filling::Itself | Filling::Nothing => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub column: u16,
    /// The index of the cell's style in [`Grid::styles`].
    pub style: Option<u16>,
    pub value: Value,
    pub formula: Option<Box<Formula>>,
}

impl Cell {
    pub fn new(column: u16, value: Value) -> Self {
        Self { column, value, ..Self::default() }
    }

    pub fn is_filled(&self) -> bool {
        self.formula.is_some() || !self.value.is_blank()
    }

    /// Whether the cell holds a formula that may refer to other cells, unlike `=100+50`.
    pub fn is_computed(&self) -> bool {
        let Some(formula) = &self.formula else { return false };
        formula.filling != Filling::Itself || formula.text.contains(char::is_alphabetic)
    }

    pub fn is_typed(&self) -> bool {
        self.is_filled() && !self.is_computed()
    }

    /// Whether the cell's value has no letter in it, like `12` or `60%`.
    pub fn is_figure(&self) -> bool {
        !self.value.as_text().contains(char::is_alphabetic)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub number: u32,
    /// The row's cells, from left to right.
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn is_filled(&self) -> bool {
        self.cells.iter().any(Cell::is_filled)
    }

    pub fn cell(&self, column: u16) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }

    pub fn value(&self, column: u16) -> &Value {
        self.cell(column).map_or(&Value::Empty, |cell| &cell.value)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RowLayout {
    /// The height in points, if it was set and is not fitted to the row's text.
    pub height: Option<f64>,
    pub is_hidden: bool,
    /// The number of groups that the row is in.
    pub level: u8,
    /// Whether the row has the + of a group that is folded.
    pub is_collapsed: bool,
}

impl RowLayout {
    /// The heights of one line of text. Some programs give every row such a height, though nobody chose it.
    pub const ONE_LINE: std::ops::RangeInclusive<f64> = 12.5..=16.0;

    pub fn with_height(height: f64) -> Self {
        Self { height: Some(height), ..Self::default() }
    }
}

/// What is remembered of a sheet that has been taken out to be drawn afresh.
#[derive(Clone, Debug)]
pub struct DrawnTab {
    pub usual_name: &'static str,
    pub is_hidden: bool,
    /// The name by which the workbook's macros know the sheet.
    pub code_name: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub name: String,
    /// The sheet's rows, from top to bottom.
    pub rows: Vec<Row>,
    pub notes: BTreeMap<Address, String>,
    pub links: BTreeMap<Address, String>,
    /// The widths of columns, in characters. A hidden column has a width of 0.
    pub widths: BTreeMap<u16, f64>,
    /// The rows that have a height of their own, or are hidden or grouped.
    pub row_layouts: BTreeMap<u32, RowLayout>,
    /// The first cell that scrolls, if the panes of an ods or xls file are frozen.
    pub frozen: Option<Address>,
    /// The last row of the sheet's table in the file, if rows have been merged into the table since.
    pub last_row_as_read: Option<u32>,
    /// The styles of whole rows, which show wherever the row has no cell.
    pub row_styles: BTreeMap<u32, Arc<Style>>,
    pub merges: Vec<Span>,
    /// What the original xlsx file has for this sheet. It is None if the sheet did not come from that file.
    pub original: Option<Arc<OriginalSheet>>,
    /// Whether the sheet's cells, notes or links now differ from those in the original xlsx file.
    pub has_changed_cells: bool,
    pub is_hidden: bool,
    /// The cells that hold a formula of which only the value could be read.
    pub unread_formulas: Vec<Address>,
    /// The ranges whose formatting stands out in the file but could not be read.
    pub unread_styles: Vec<Span>,
    /// The path of the sheet's own CSV file, if the campaign is a folder.
    pub file: Option<String>,
    /// Whether the sheet came from a CSV file with semicolons, in which `1.400` may mean 1,400.
    pub may_have_decimal_commas: bool,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn count_of(&self, extra: Extra) -> usize {
        self.original.as_ref().and_then(|carried| carried.extras.get(&extra)).copied().unwrap_or(0)
    }

    /// Returns each kind of [`Extra`] that the sheet has in the original xlsx file.
    pub fn extras(&self) -> impl Iterator<Item = Extra> {
        self.original.iter().flat_map(|carried| carried.extras.keys().copied())
    }

    pub fn row(&self, number: u32) -> Option<&Row> {
        self.rows.binary_search_by_key(&number, |row| row.number).ok().map(|index| &self.rows[index])
    }

    /// Returns the cell at an address, and creates it if need be. This is quickest when cells come in reading order.
    pub fn cell_mut(&mut self, Address { row: number, column }: Address) -> &mut Cell {
        let row = slot(&mut self.rows, |row| row.number, number, || Row { number, cells: Vec::new() });
        slot(&mut row.cells, |cell| cell.column, column, || Cell::new(column, Value::Empty))
    }

    /// Moves a row's cells into the sheet. The row keeps its buffer for reuse, and the sheet gets no spare capacity.
    pub fn take_cells(&mut self, row: &mut Row) {
        let is_next = self.rows.last().is_none_or(|last| last.number < row.number);
        if is_next && !row.cells.is_empty() && row.cells.is_sorted_by(|a, b| a.column < b.column) {
            self.rows.push(Row { number: row.number, cells: row.cells.drain(..).collect() });
        }
        for cell in row.cells.drain(..) {
            let address = Address::new(row.number, cell.column);
            *self.cell_mut(address) = cell;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Address, &Cell)> {
        self.rows
            .iter()
            .flat_map(|row| row.cells.iter().map(|cell| (Address::new(row.number, cell.column), cell)))
    }
}

/// Returns the item of a sorted list that has the given key. If there is none, `new` gives one to insert.
fn slot<T, K: Ord>(list: &mut Vec<T>, key_of: impl Fn(&T) -> K, key: K, new: impl FnOnce() -> T) -> &mut T {
    let found = match list.last().map(|last| key_of(last).cmp(&key)) {
        None | Some(std::cmp::Ordering::Less) => Err(list.len()),
        Some(std::cmp::Ordering::Equal) => Ok(list.len() - 1),
        Some(std::cmp::Ordering::Greater) => list.binary_search_by_key(&key, key_of),
    };
    let index = found.unwrap_or_else(|index| {
        list.insert(index, new());
        index
    });
    &mut list[index]
}

/// Says how much of a workbook is read.
#[derive(Clone, Copy)]
pub enum SheetFilter {
    /// Every sheet is read, along with all that a new copy of the workbook must hold.
    Whole,
    /// Only the sheets whose names pass the test are read. Any other sheet is listed by name, but is empty.
    Sheets(fn(&str) -> bool),
    /// The `needed` sheets are read, as with `Sheets`. So are the `spare` ones, unless they are too large or damaged.
    SheetsAndSpares { needed: fn(&str) -> bool, spare: fn(&str) -> bool },
}

impl SheetFilter {
    pub fn includes(self, sheet: &str) -> bool {
        match self {
            Self::Whole => true,
            Self::Sheets(passes) => passes(sheet) || passes(former_name(sheet)),
            Self::SheetsAndSpares { needed, spare } => {
                [needed, spare].into_iter().any(|passes| Self::Sheets(passes).includes(sheet))
            }
        }
    }

    pub fn without_spares(self) -> Self {
        match self {
            Self::SheetsAndSpares { needed, .. } => Self::Sheets(needed),
            _ => self,
        }
    }
}

/// A whole workbook as cells, whatever kind of file it came from.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The path of the workbook or folder as the user gave it, for messages.
    pub file: String,
    pub sheets: Vec<Sheet>,
    pub styles: Vec<Style>,
    /// The file that the grid was read from, if that was an xlsx or xlsm file.
    pub original: Option<Arc<Original>>,
    /// The renamings made since the grid was read, which the formulas in the original file have yet to follow.
    pub renamings: Vec<Renaming>,
    /// The defined names and their formulas. A name that is local to one sheet is kept as `'Sheet'!Name`.
    pub names: Vec<(String, String)>,
    pub set_aside: Vec<DrawnTab>,
    /// The referee's additions to the sheets that are drawn afresh, listed as in `left_behind`.
    pub drawn_over: Vec<(Option<String>, &'static str)>,
    /// Whether the workbook is an xlsm file, and so is to be written as one.
    pub is_macro_enabled: bool,
    /// The extension of the file's format, if that is ods or xls, from which only values are read.
    pub other_format: Option<&'static str>,
    /// Why LibreOffice has not turned a file of another format into xlsx.
    pub conversion_fault: Option<ProgramFault>,
    /// Whether the file's reader can't tell which cells are percent cells, as with xls.
    pub hides_percent_cells: bool,
    /// Whether the file's reader can't give the formatting of cells, as with ods.
    pub hides_styles: bool,
    /// The things in the file that a grid can't hold, each as its sheet, if it has one, and a few words that name it.
    pub left_behind: Vec<(Option<String>, &'static str)>,
}

impl Grid {
    pub fn counts_from_1904(&self) -> bool {
        self.original.as_ref().is_some_and(|original| original.counts_from_1904)
    }

    /// Makes the referee's formulas, defined names and links follow what has been renamed.
    pub fn follow(&mut self, renamings: &[Renaming]) {
        if renamings.is_empty() {
            return;
        }
        for sheet in &mut self.sheets {
            let cells = sheet.rows.iter_mut().flat_map(|row| &mut row.cells);
            for formula in cells.filter_map(|cell| cell.formula.as_mut()) {
                formula.text = followed(&formula.text, &sheet.name, renamings);
            }
            for link in sheet.links.values_mut().filter(|link| link.starts_with('#')) {
                *link = followed(link, &sheet.name, renamings);
            }
        }
        for text in self.names.iter_mut().flat_map(|(name, formula)| [name, formula]) {
            *text = followed(text, "", renamings);
        }
        self.renamings.extend_from_slice(renamings);
    }

    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.position(name).map(|index| &self.sheets[index])
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let as_given = self.sheets.iter().position(|sheet| sheet.name == name);
        as_given.or_else(|| {
            let key = normalise(name);
            self.sheets.iter().position(|sheet| normalise(&sheet.name) == key)
        })
    }
}
