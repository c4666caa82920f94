//! The kinds of thing that a player may send and the program can't read, and what to do about each.

/// A kind of file that can't be read as a form. The later a kind is listed, the more surely it was meant as a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unopened {
    Other,
    /// A wrapping with no file in it, such as a forwarded mail that has only text.
    Empty,
    Link,
    Unstamped,
    /// A table in a format that is not read as a form, such as CSV.
    Table,
    Encrypted,
    Damaged,
    /// An archive that can't be opened, such as 7z or rar.
    Archive,
    Numbers,
}

impl Unopened {
    /// Identifies a file that is neither a workbook nor a wrapping that could be opened.
    pub(super) fn identify(name: &str, bytes: &[u8]) -> Self {
        const ARCHIVES: [&[u8]; 6] =
            [b"7z\xBC\xAF\x27\x1C", b"Rar!\x1A\x07", b"BZh", b"\xFD7zXZ\0", b"\x28\xB5\x2F\xFD", b"MSCF"];
        let is_archive = ARCHIVES.iter().any(|start| bytes.starts_with(start));
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        match extension.as_deref().unwrap_or_default() {
            "numbers" => Self::Numbers,
            _ if is_archive => Self::Archive,
            "7z" | "rar" | "zipx" | "dmg" | "sit" | "sitx" => Self::Archive,
            "zip" | "msg" | "gz" | "tgz" | "tar" => Self::Damaged,
            "gpg" | "pgp" => Self::Encrypted,
            _ if bytes.starts_with(PGP_MESSAGE) => Self::Encrypted,
            "csv" | "tsv" | "fods" | "gnumeric" | "et" => Self::Table,
            "gsheet" | "url" | "webloc" | "lnk" | "icloud" => Self::Link,
            _ => Self::Other,
        }
    }

    /// Returns what a mail's text has in place of a form, if anything: a PGP message or a link to cloud storage.
    pub fn in_text(text: &str) -> Option<Self> {
        const STORES: [&str; 12] = [
            "docs.google.com/",
            "drive.google.com/",
            "1drv.ms/",
            "onedrive.live.com/",
            "sharepoint.com/",
            "dropbox.com/",
            "icloud.com/",
            "icloud-content.com/",
            "wetransfer.com/",
            "//we.tl/",
            "drive.proton.me/",
            "mega.nz/",
        ];
        if text.as_bytes().trim_ascii_start().starts_with(PGP_MESSAGE) {
            return Some(Self::Encrypted);
        }
        STORES.iter().any(|store| text.contains(store)).then_some(Self::Link)
    }

    /// Returns the words that describe this kind of file, to follow "it is".
    pub fn what(self) -> &'static str {
        match self {
            Self::Numbers => "an Apple Numbers file",
            Self::Archive => "packed in a way that can't be opened here",
            Self::Damaged => "damaged or cut short",
            Self::Encrypted => "encrypted",
            Self::Table => "a table that is not the workbook itself",
            Self::Unstamped => "a workbook with no Stamp, so not a player's form",
            Self::Link => "only a link to a file that is kept elsewhere",
            Self::Empty => "a mail or an archive with no file in it",
            Self::Other => "neither a workbook nor a mail",
        }
    }

    /// Returns the advice for the sender, or None if there is no reason to think that the file was meant as a form.
    pub fn remedy(self) -> Option<&'static str> {
        Some(match self {
            Self::Numbers => "export it from Numbers, by File > Export To > Excel, and send that",
            Self::Archive | Self::Damaged => "send the workbook by itself, not packed",
            Self::Encrypted => "send the workbook with no encryption",
            Self::Table => "send the whole workbook, saved as .xlsx or .ods",
            Self::Unstamped => "type the orders into the workbook that was sent out, and send that",
            Self::Link => "download the workbook as .xlsx, and attach it",
            Self::Other | Self::Empty => return None,
        })
    }
}

const PGP_MESSAGE: &[u8] = b"-----BEGIN PGP MESSAGE-----";
