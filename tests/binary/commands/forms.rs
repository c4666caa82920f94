//! A player who fills in their workbook and sends it back.

use calamine::{Reader, open_workbook_auto};
use mail_builder::MessageBuilder;
use rust_xlsxwriter::Workbook;

use crate::support::Scratch;

/// The values of a player's workbook.
pub struct Form(Vec<(String, Vec<Vec<String>>)>);

impl Form {
    /// From what `players` or `turn` wrote for a month such as "1247-03".
    pub fn of(scratch: &Scratch, month: &str, player: &str) -> Self {
        Self::read(scratch, &format!("saltmarch-{month}/saltmarch-{month}-{player}.xlsx"))
    }

    pub fn read(scratch: &Scratch, file: &str) -> Self {
        let names = open_workbook_auto(scratch.path(file)).unwrap().sheet_names();
        Self(names.into_iter().map(|name| (name.clone(), scratch.sheet(file, &name))).collect())
    }

    pub fn sheet(&mut self, name: &str) -> &mut Vec<Vec<String>> {
        &mut self.0.iter_mut().find(|(sheet, _)| sheet == name).unwrap().1
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(sheet, _)| sheet != name);
        self
    }

    /// The header's place among the sheet's rows.
    pub fn header(&mut self, sheet: &str) -> usize {
        self.sheet(sheet).iter().position(|row| !row[1].is_empty()).unwrap()
    }

    /// Clears a form and types these rows, whose cells are parted by `|`.
    pub fn typing(mut self, sheet: &str, rows: &[&str]) -> Self {
        let header = self.header(sheet);
        self.sheet(sheet).truncate(header + 1);
        self.sheet(sheet).extend(rows.iter().map(|row| row.split('|').map(String::from).collect()));
        self
    }

    pub fn stamped(mut self, setting: &str, value: &str) -> Self {
        self.sheet("Stamp").iter_mut().find(|row| row[0] == setting).unwrap()[1] = value.into();
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut workbook = Workbook::new();
        for (name, rows) in &self.0 {
            workbook.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows).unwrap();
        }
        workbook.save_to_buffer().unwrap()
    }

    pub fn save(&self, scratch: &Scratch, file: &str) {
        scratch.write(file, self.bytes());
    }
}

/// A saved reply, with a picture in its signature.
pub fn reply(from: &str, attachments: &[(&str, &[u8])]) -> Vec<u8> {
    let mail = MessageBuilder::new()
        .from(from)
        .to("referee@example.org")
        .subject("Re: your report")
        .text_body("Here.");
    let mail = mail.inline("image/png", "signature", &b"\x89PNG\r\n\x1a\n"[..]);
    let mail = attachments.iter().fold(mail, |mail, &(name, bytes)| match name.ends_with(".eml") {
        true => mail.attachment("message/rfc822", name, bytes),
        false => mail.attachment("application/octet-stream", name, bytes),
    });
    mail.write_to_vec().unwrap()
}
