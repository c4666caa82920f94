//! The reasons why a file can't be read, and the message for each.

use std::fmt::Display;
use std::io;

use crate::base::{Address, Code, Place, Problem, quoted};

#[derive(Debug)]
pub enum FileFault {
    Io(io::Error),
    NotAWorkbook,
    /// The file has no bytes at all, as when a download or a cloud folder hasn't brought them yet.
    Empty,
    Xlsb,
    NoSheetsInFolder,
    Damaged,
    Password,
    /// A text file is not in Unicode. The fields are the number, from 1, and the text of the first line that shows it.
    NotUnicode(usize, String),
    FileTooLarge,
    UnpacksTooLarge,
    TooManyRows(String),
    /// An ods sheet is read as a dense block, and this cell lies so far out that the block would be too large.
    StrayCell(String, Address),
    UnclosedQuote(String, Address),
    RowTooLong(String, Address),
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

macro_rules! damage {
    ($($error:ty),*) => {$(
        impl From<$error> for FileFault {
            fn from(_: $error) -> Self {
                Self::Damaged
            }
        }
    )*};
}

damage!(
    zip::result::ZipError,
    quick_xml::Error,
    calamine::XlsxError,
    calamine::OdsError,
    calamine::XlsError,
    csv::Error
);

/// Returns the reason why a file can't be read or written, worded to follow a colon.
pub fn in_words(error: &io::Error) -> String {
    match error.kind() {
        _ if is_locked(error) => "another program has it open".into(),
        io::ErrorKind::PermissionDenied => "you are not allowed to".into(),
        // Many errors have no kind, but the operating system has a message for every one.
        _ => error.to_string(),
    }
}

/// Whether the error means that another program has locked the file, which only Windows allows.
pub fn is_locked(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

impl FileFault {
    pub fn about(self, file: impl Display) -> Problem {
        let place = match &self {
            Self::TooManyRows(sheet) => Place { sheet: Some(sheet.clone()), ..Place::file(file) },
            Self::StrayCell(sheet, cell)
            | Self::UnclosedQuote(sheet, cell)
            | Self::RowTooLong(sheet, cell) => {
                Place { sheet: Some(sheet.clone()), cell: Some(*cell), ..Place::file(file) }
            }
            _ => Place::file(file),
        };
        let (code, cause, cure) = match self {
            Self::Io(error) if error.kind() == io::ErrorKind::NotFound => (
                Code::CannotRead,
                "there is no such file or folder",
                "check the name, and put quotes round a path with spaces",
            ),
            Self::Io(error) => {
                let cause = format!("it can't be read: {}", in_words(&error));
                let cure = "close any program that has it open, and check that you are allowed to read it";
                return Problem::error(Code::CannotRead, place, cause, cure);
            }
            Self::NotUnicode(number, line) => {
                let cause =
                    format!("this file is not in UTF-8, so line {number} can't be read: {}", quoted(line));
                let cure = "open it, see that its letters are right, and save it as CSV UTF-8, or from a text editor as UTF-8";
                return Problem::error(Code::GuessedEncoding, place, cause, cure);
            }
            Self::NotAWorkbook => (
                Code::NotAWorkbook,
                "this is not a workbook",
                "use an .xlsx, .xlsm, .ods or .xls file, or a folder with one .csv file per sheet",
            ),
            Self::Empty => (
                Code::NotAWorkbook,
                "the file is empty",
                "if it is still being downloaded or synced, wait for that; or else get another copy of it",
            ),
            Self::Xlsb => (
                Code::NotAWorkbook,
                "this is an Excel Binary Workbook (.xlsb), which hexreeve doesn't read",
                "open it in Excel or LibreOffice, and save it as an Excel Workbook (.xlsx)",
            ),
            Self::NoSheetsInFolder => (
                Code::NotAWorkbook,
                "this folder has no .csv files",
                "name the workbook itself, or a folder with one .csv file per sheet",
            ),
            Self::Damaged => (
                Code::Damaged,
                "the file is damaged or cut short",
                "copy it again, or open it in a spreadsheet and save it under a new name",
            ),
            Self::Password => {
                (Code::Password, "the file is protected by a password", "save a copy without the password")
            }
            Self::FileTooLarge => (
                Code::TooLarge,
                "the file is larger than the limit of 100 MB",
                "take out pictures and sheets that the campaign doesn't need",
            ),
            Self::UnpacksTooLarge => (
                Code::TooLarge,
                "the campaign unpacks to more than the limit of 1 GB",
                "take out sheets that it doesn't need",
            ),
            Self::TooManyRows(_) => (
                Code::TooLarge,
                "the sheet has more than the limit of 250,000 filled rows",
                "delete rows, or move them to another sheet",
            ),
            Self::StrayCell(..) => (
                Code::TooLarge,
                "this cell lies too far out for an .ods file to be read",
                "delete it, or save the workbook as .xlsx",
            ),
            Self::UnclosedQuote(..) => (
                Code::Damaged,
                "a quote opens here and never closes",
                "close it; a quote inside a quoted cell is written twice",
            ),
            Self::RowTooLong(..) => (
                Code::Damaged,
                "this row has more cells than the header",
                "put quotes round any cell that holds the separator, such as \"1,400\"",
            ),
        };
        Problem::error(code, place, cause, cure)
    }
}
