//! A sheet as rows of text under their headers, for a test to read and change.

use std::collections::HashMap;

use super::Scratch;

pub type Row = HashMap<String, String>;

pub struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<Row>,
}

impl Table {
    fn from_lines(mut lines: Vec<Vec<String>>) -> Self {
        // A title has one cell to a line.
        let header =
            lines.iter().position(|line| line.iter().filter(|cell| !cell.is_empty()).count() > 1).unwrap();
        let rows = lines.split_off(header + 1);
        let headers = lines.pop().unwrap();
        let rows = rows.into_iter().filter(|row| !row[0].is_empty() || !row[1].is_empty());
        Self { rows: rows.map(|row| headers.iter().cloned().zip(row).collect()).collect(), headers }
    }

    /// From a workbook, or from a folder of CSV files.
    pub fn read(scratch: &Scratch, campaign: &str, sheet: &str) -> Self {
        if scratch.path(campaign).is_file() {
            return Self::from_lines(scratch.sheet(campaign, sheet));
        }
        let path = scratch.path(&format!("{campaign}/{sheet}.csv"));
        let records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_path(path)
            .unwrap()
            .into_records();
        Self::from_lines(records.map(|record| record.unwrap().iter().map(String::from).collect()).collect())
    }

    /// Changes a sheet of a CSV folder.
    pub fn edit(scratch: &Scratch, folder: &str, sheet: &str, change: impl FnOnce(&mut Self)) {
        let path = scratch.path(&format!("{folder}/{sheet}.csv"));
        let mut table = match path.exists() {
            true => Self::read(scratch, folder, sheet),
            false => Self { headers: Vec::new(), rows: Vec::new() },
        };
        change(&mut table);
        let mut added: Vec<&String> =
            table.rows.iter().flat_map(Row::keys).filter(|key| !table.headers.contains(key)).collect();
        added.sort();
        added.dedup();
        let headers: Vec<&String> = table.headers.iter().chain(added).collect();
        let mut file = csv::Writer::from_path(path).unwrap();
        file.write_record(&headers).unwrap();
        for row in &table.rows {
            file.write_record(headers.iter().map(|&header| row.get(header).map_or("", String::as_str)))
                .unwrap();
        }
    }

    pub fn add(&mut self, cells: &[(&str, &str)]) {
        self.rows.push(cells.iter().map(|&(column, value)| (column.into(), value.into())).collect());
    }

    /// The first row that has `value` under `column`.
    pub fn find(&mut self, column: &str, value: &str) -> &mut Row {
        self.rows.iter_mut().find(|row| row[column] == value).unwrap_or_else(|| panic!("no {column} {value}"))
    }

    pub fn set(&mut self, (column, value): (&str, &str), changed: &str, to: &str) {
        self.find(column, value).insert(changed.into(), to.into());
    }

    /// Some columns of each row, joined by `|`.
    pub fn lines(&self, columns: &[&str]) -> Vec<String> {
        let line =
            |row: &Row| columns.iter().map(|&column| row[column].as_str()).collect::<Vec<_>>().join("|");
        self.rows.iter().map(line).collect()
    }
}
