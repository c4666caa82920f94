//! The ways in which people and their programs wrap a file, each made from its specification.

use std::io::{Cursor, Write};
use std::process::Command;

use cfb::CompoundFile;
use flate2::Compression;
use flate2::write::GzEncoder;
use mail_builder::MessageBuilder;
use mail_builder::mime::MimePart;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Scratch;

/// A mail with one attachment, in base64 whatever its type.
pub fn attached(from: &str, kind: &str, name: &str, bytes: &[u8]) -> Vec<u8> {
    const STAND_IN: &str = "application/x-stand-in";
    let mail = MessageBuilder::new().from(from).subject("Orders").text_body("Here.\r\n\r\nFrom me to you.");
    mail.attachment(STAND_IN, name, bytes).write_to_string().unwrap().replace(STAND_IN, kind).into()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

pub fn tar(name: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
    header.set_size(bytes.len() as u64);
    archive.append_data(&mut header, name, bytes).unwrap();
    archive.into_inner().unwrap()
}

/// A "From" in their text is left as it is, as some programs leave it.
pub fn mbox(mails: &[Vec<u8>]) -> Vec<u8> {
    mails
        .iter()
        .flat_map(|mail| [b"From someone@example.org Sun Jan  3 10:00:00 2027\n", &mail[..], b"\n"].concat())
        .collect()
}

/// By OpenSSL's `cms`, with options such as `-sign -nodetach`.
pub fn sealed(from: &str, form: &[u8], options: &str) -> Vec<u8> {
    let (scratch, mut part) = (Scratch::new(), Vec::new());
    MimePart::new("application/octet-stream", form).attachment("orders.xlsx").write_part(&mut part);
    scratch.write("part", part);
    let key = "req -x509 -nodes -newkey rsa:2048 -subj /CN=example.org -keyout key.pem -out own.pem";
    for line in [key, &format!("cms -in part -out mail -from {from} {options}")] {
        let run =
            Command::new("openssl").args(line.split(' ')).current_dir(scratch.path("")).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    }
    scratch.bytes("mail")
}

fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// With one attachment, which has these attributes after its first.
fn tnef(attributes: &[(u32, &[u8])]) -> Vec<u8> {
    let mut bytes = vec![0x78, 0x9F, 0x3E, 0x22, 1, 0];
    let first = [(1, (0x0008_9006, &[0, 0, 1, 0][..])), (2, (0x0006_9002, &[0; 14]))];
    for (level, (id, value)) in first.into_iter().chain(attributes.iter().map(|&it| (2, it))) {
        let sum = value.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
        let length = value.len() as u32;
        bytes.extend(
            [&[level][..], &id.to_le_bytes(), &length.to_le_bytes(), value, &sum.to_le_bytes()].concat(),
        );
    }
    bytes
}

/// A list of properties: the method of attachment, and then one of no fixed size.
fn tnef_properties(tag: u32, value: &[u8]) -> Vec<u8> {
    let numbers = [2, 0x3705_0003, 1, tag, 1, value.len() as u32].map(u32::to_le_bytes).concat();
    [&numbers, value, &[0; 3][..value.len().next_multiple_of(4) - value.len()]].concat()
}

pub fn winmail(name: &str, bytes: &[u8]) -> Vec<u8> {
    let long_name = tnef_properties(0x3707_001F, &wide(&format!("{name}\0")));
    tnef(&[(0x0001_8010, b"SHORT~1\0"), (0x0006_800F, bytes), (0x0006_9005, &long_name)])
}

pub fn forwarding_winmail(inner: &[u8]) -> Vec<u8> {
    tnef(&[(0x0006_9005, &tnef_properties(0x3701_000D, &[&[0; 16], inner].concat()))])
}

/// A mail as Outlook saves it.
#[derive(Default)]
pub struct Outlook<'a> {
    pub from: &'a str,
    pub class: &'a str,
    pub headers: &'a str,
    /// Of January 2027, when it came.
    pub day: i64,
    /// Its body, in that code page.
    pub words: &'a [u8],
    pub code_page: u64,
    /// One with no bytes stays in OneDrive.
    pub files: Vec<(&'a str, Option<&'a [u8]>)>,
    pub forwarded: Option<Box<Self>>,
}

impl<'a> Outlook<'a> {
    pub fn from(from: &'a str) -> Self {
        Self { from, class: "IPM.Note", ..Self::default() }
    }

    pub fn with_file(mut self, name: &'a str, bytes: &'a [u8]) -> Self {
        self.files.push((name, Some(bytes)));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        for (path, bytes) in self.streams("") {
            file.create_storage_all(format!("{}/", path.rsplit_once('/').unwrap().0)).unwrap();
            file.create_stream(path).unwrap().write_all(&bytes).unwrap();
        }
        file.into_inner().into_inner()
    }

    fn streams(&self, storage: &str) -> Vec<(String, Vec<u8>)> {
        // Tenths of a microsecond from 1601 to the start of 2027, and on to its day.
        let ticks = (13_443_235_200 + 86_400 * self.day) * 10_000_000;
        let heading = vec![0; if storage.is_empty() { 32 } else { 24 }];
        let properties = [0x0E06_0040, ticks as u64, 0x3FFD_0003, self.code_page].map(u64::to_le_bytes);
        let fixed = [heading, properties.concat()].concat();
        let texts = [
            ("001A", self.class),
            ("007D", self.headers),
            ("0C1F", "/O=EXCHANGE/CN=ONE"),
            ("5D01", self.from),
        ];
        let mut streams = vec![(format!("{storage}/__properties_version1.0"), fixed)];
        streams.extend(texts.map(|(id, text)| (format!("{storage}/__substg1.0_{id}001F"), wide(text))));
        streams.push((format!("{storage}/__substg1.0_1000001E"), self.words.into()));
        let of_attachment =
            |number: usize, id| format!("{storage}/__attach_version1.0_#{number:08X}/__substg1.0_{id}");
        for (number, (name, bytes)) in self.files.iter().enumerate() {
            streams.push((of_attachment(number, "3707001F"), wide(name)));
            streams.extend(bytes.map(|bytes| (of_attachment(number, "37010102"), bytes.into())));
        }
        let inner =
            self.forwarded.iter().flat_map(|it| it.streams(&of_attachment(self.files.len(), "3701000D")));
        streams.into_iter().chain(inner).collect()
    }
}
