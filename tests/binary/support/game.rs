//! A new campaign in a folder of its own, and players who answer their forms.

use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;
use serde_json::Value;

use super::Scratch;
use crate::commands::forms::Form;

impl Scratch {
    /// Westmark in January 1247. Ada holds Avalon, Bo Brill and Cy Corvane, all in the scratch folder itself.
    pub fn westmark() -> Self {
        let scratch = Self::new();
        let mut arguments =
            vec!["new", "Westmark", "--start", "1247-01", "--seed", "six random words of ours"];
        arguments.extend(
            "--player Ada --player Bo --player Cy --realm Avalon --realm Brill --realm Corvane".split(' '),
        );
        arguments.extend("--email ada@example.org --email bo@example.org --email cy@example.org".split(' '));
        scratch.ok(&[&arguments[..], &["--referee", "referee@example.org"]].concat());
        scratch
    }

    /// Westmark as it is played at a table, where nobody has an address. `options` are more for `new`.
    pub fn at_a_table(options: &[&str]) -> Self {
        let scratch = Self::new();
        let begin = ["new", "Westmark", "--start", "1247-01", "--seed", "six random words of ours"];
        scratch.ok(&[&begin[..], &["--player", "Ada", "--player", "Bo", "--player", "Cy"], options].concat());
        scratch
    }

    /// A player's file of that month, such as "ada.txt", as text.
    pub fn report(&self, number: u32, file: &str) -> String {
        self.text(&players_file(number, file))
    }

    /// A player's form for that month of 1247, with rows like "Avalon|Invest||3" typed on Orders.
    pub fn filled(&self, month: u32, player: &str, rows: &[&str]) -> Vec<u8> {
        let form = format!("westmark-1247-{month:02}/westmark-1247-{month:02}-{player}.xlsx");
        if rows.is_empty() {
            return self.bytes(&form);
        }
        let typed = Self::new();
        typed.python(
            "commands/fill_form.py",
            &[&[self.path(&form).to_str().unwrap(), "form.xlsx", "Orders"], rows].concat(),
        );
        typed.bytes("form.xlsx")
    }

    /// The values of that form, with one more row on Orders. It is much quicker to make than `filled` is.
    pub fn ordering(&self, number: u32, player: &str, row: &str) -> Vec<u8> {
        let stem = month(number).replace(".xlsx", "");
        let mut form = Form::read(self, &format!("{stem}/{stem}-{player}.xlsx"));
        form.sheet("Orders").push(row.split('|').map(String::from).collect());
        form.bytes()
    }

    /// The codes of a command's problems, with its exit status.
    pub fn codes(&self, arguments: &[&str]) -> (i32, Vec<String>) {
        let (status, document) = self.json(arguments);
        (status, column(&document["problems"], "code"))
    }
}

/// Westmark's workbook for that month of 1247.
pub fn month(number: u32) -> String {
    format!("westmark-{}-{:02}.xlsx", 1247 + (number - 1) / 12, (number - 1) % 12 + 1)
}

/// The path of a player's file of that month, such as "ada.txt".
pub fn players_file(number: u32, file: &str) -> String {
    let stem = month(number).replace(".xlsx", "");
    format!("{stem}/{stem}-{file}")
}

/// One field of each item of a list, as text.
pub fn column(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    list.as_array()
        .unwrap_or_else(|| panic!("{list} is no list"))
        .iter()
        .map(|item| text(&item[field]))
        .collect()
}

/// Returns a mail to the referee that has only these words.
pub fn words(from: &str, subject: &str, headers: &[(&str, &str)], text: &str) -> Vec<u8> {
    let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let kind = "Content-Type: text/plain; charset=utf-8";
    format!(
        "{headers}From: {from}\r\nTo: referee@example.org\r\nSubject: {subject}\r\n{kind}\r\n\r\n{text}\r\n"
    )
    .into()
}

/// Returns a subject without the code at its end.
pub fn without_code(subject: &str) -> &str {
    subject.rsplit_once(" [").map_or(subject, |(words, _)| words)
}

/// To the referee.
pub fn mail(from: &str, subject: &str, headers: &[(&str, &str)], form: Option<&[u8]>) -> Vec<u8> {
    let mut mail = MessageBuilder::new()
        .from(from)
        .to("referee@example.org")
        .subject(subject)
        .text_body("Here you are.");
    for &(name, value) in headers {
        mail = mail.header(name, Raw::new(value));
    }
    if let Some(form) = form {
        mail = mail.attachment("application/octet-stream", "orders.xlsx", form);
    }
    let mut bytes = Vec::new();
    mail.serialize(&mut bytes);
    bytes
}
