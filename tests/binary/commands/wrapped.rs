//! A return is found however it is wrapped, within the limits.

use std::io::{Cursor, Write};

use super::forms::reply;
use super::wrappings::{Outlook, attached, forwarding_winmail, gzip, mbox, sealed, tar, winmail, zip};
use super::{check, form, says, sent, the, with_code};
use crate::support::{Scratch, Table, column};

const ADA: &str = "ada@example.org";
const SIGN: &str = "-sign -signer own.pem -inkey key.pem";

fn adas(scratch: &Scratch) -> Vec<u8> {
    form(scratch, "ada").typing("Orders", &["Avalon|Adventure"]).bytes()
}

/// As a mail that forwards it, with nothing encoded.
fn forwarded(mail: &[u8]) -> Vec<u8> {
    [b"From: ada@example.org\r\nContent-Type: message/rfc822\r\n\r\n", mail].concat()
}

#[test]
fn a_return_is_read_through_any_wrapping_and_nothing_else_is_remarked_on() {
    let scratch = sent();
    let ada = &adas(&scratch)[..];
    let typed = |kind| attached(ADA, kind, "orders.xlsx", ada);
    let (mail, in_tnef) = (typed("application/octet-stream"), |bytes: &[u8]| {
        attached(ADA, "application/ms-tnef", "winmail.dat", bytes)
    });
    let saved = || Outlook::from(ADA).with_file("orders.xlsx", ada);
    let printable: String = ada
        .chunks(20)
        .map(|run| run.iter().map(|byte| format!("={byte:02X}")).collect::<String>() + "=\r\n")
        .collect();
    let heading = "From: ada@example.org\r\nContent-Type: text/plain\r\nContent-Transfer-Encoding";
    let litter = [("March/._orders.xlsx", &b"\0\x05"[..]), ("March/~$orders.xlsx", b"\x03"), ("March/", b"")];
    for (wrapping, bytes) in [
        ("a text type", typed("text/plain")),
        ("a text type with a charset", typed("text/html; charset=iso-8859-1")),
        ("a picture's type", typed("image/png")),
        ("quoted-printable", format!("{heading}: quoted-printable\r\n\r\n{printable}").into()),
        ("no encoding", [heading.as_bytes(), b": binary\r\n\r\n", ada].concat()),
        ("a byte order mark", ["\u{feff}".as_bytes(), &mail].concat()),
        ("Apple's emlx", [format!("{}\n", mail.len()).as_bytes(), &mail, b"<plist/>"].concat()),
        ("an mbox of one", mbox(std::slice::from_ref(&mail))),
        ("winmail.dat", in_tnef(&winmail("orders.xlsx", ada))),
        ("winmail.dat, saved", winmail("orders.xlsx", ada)),
        ("winmail.dat that forwards", in_tnef(&forwarding_winmail(&winmail("orders.xlsx", ada)))),
        ("msg", saved().bytes()),
        ("msg that forwards", Outlook { forwarded: Some(saved().into()), ..Outlook::from(ADA) }.bytes()),
        ("msg in a mail", reply(ADA, &[("orders.msg", &saved().bytes())])),
        ("a mail in msg", Outlook::from(ADA).with_file("orders.eml", &mail).bytes()),
        ("zip", zip(&[&litter[..], &[("March/orders.xlsx", ada)]].concat())),
        ("zip in a mail", reply(ADA, &[("orders.zip", &zip(&[("orders.xlsx", ada)]))])),
        ("zip that is called a workbook", reply(ADA, &[("orders.xlsx", &zip(&[("orders.xlsx", ada)]))])),
        ("a mail in zip", zip(&[("reply.eml", &mail)])),
        ("gzip", gzip(ada)),
        ("tar and gzip", gzip(&tar("orders.xlsx", ada))),
        ("four forwards", (0..4).fold(mail.clone(), |mail, _| forwarded(&mail))),
        ("a signature beside it", sealed(ADA, ada, SIGN)),
        ("a signature round it", sealed(ADA, ada, &format!("{SIGN} -nodetach"))),
        ("a streamed signature", sealed(ADA, ada, &format!("{SIGN} -nodetach -stream"))),
    ] {
        scratch.write("inbox/it", bytes);
        let (_, document) = check(&scratch);
        let of_inbox = column(&document["problems"], "file").into_iter().filter(|it| it.starts_with("inbox"));
        assert_eq!(of_inbox.count(), 0, "{wrapping}: {:#}", document["problems"]);
        assert_eq!(column(&document["returns"], "orders"), ["1"], "{wrapping}");
    }
}

#[test]
fn each_of_several_returns_in_one_file_is_read_and_cited_by_its_place_there() {
    let scratch = sent();
    let (ada, bo) = (adas(&scratch), form(&scratch, "bo").typing("Orders", &["Brackwater|Survay"]).bytes());
    let mails =
        [(ADA, &ada), ("bo@example.org", &bo)].map(|(from, form)| attached(from, "a/b", "o.xlsx", form));
    for (file, bytes, [hers, his]) in [
        ("all.mbox", mbox(&mails), ["mail 1 > o.xlsx", "mail 2 > o.xlsx"]),
        ("all.zip", zip(&[("a/o.xlsx", &ada), ("b/o.xlsx", &bo)]), ["a > o.xlsx", "b > o.xlsx"]),
    ] {
        scratch.write(file, bytes);
        let (_, document) = scratch.json(&["turn", "saltmarch", "--orders", file, "--lenient", "--force"]);
        assert_eq!(column(&document["returns"], "file"), [file, file]);
        assert_eq!(the(&document, "unknown-word")["file"], format!("{file} ({his})"));
        let sources = Table::read(&scratch, "saltmarch-1247-04.xlsx", "Log").lines(&["Source"]);
        assert!(sources.iter().any(|source| source.starts_with(&format!("{file} ({hers}), Orders!B"))));
        scratch.ok(&["collect", "saltmarch", "--orders", file, "--force"]);
        assert_eq!(
            Table::read(&scratch, "saltmarch-1247-03-orders.xlsx", "Returns").lines(&["Player"]),
            ["Ada", "Bo"]
        );
    }
}

#[test]
fn a_file_past_a_limit_is_refused_and_one_at_it_is_read() {
    let scratch = sent();
    let ada = adas(&scratch);
    let deep = |layers| (0..layers).fold(ada.clone(), |bytes, _| gzip(&bytes));
    let names: Vec<String> = (1..=10_000).map(|number| format!("{number}/")).collect();
    let many = |others: usize| {
        let folders = names[..others].iter().map(|name| (name.as_str(), &b""[..]));
        zip(&folders.chain([("orders.xlsx", &ada[..])]).collect::<Vec<_>>())
    };
    for bytes in [deep(20), many(9_999)] {
        scratch.write("inbox/it", bytes);
        assert_eq!(column(&check(&scratch).1["returns"], "player"), ["Ada"]);
    }

    let megabyte = vec![0; 1_000_000];
    // Its size is in its last header, 24 bytes in.
    let claiming = |name, size: u32| {
        let mut bytes = zip(&[(name, b"")]);
        let header = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
        bytes[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let large = claiming("[Content_Types].xml", 600_000_000);
    for (bytes, limit) in [
        (deep(21), "20"),
        (forwarded(b"").repeat(200_000), "20"),
        (many(10_000), "10,000"),
        (mbox(&vec![b"From: ada@example.org\n\n".into(); 10_001]), "10,000"),
        (gzip(&megabyte).repeat(251), "250 MB"),
        (claiming("orders.xlsx", 250_000_001), "250 MB"),
        (zip(&[("a.xlsx", &large), ("b.xlsx", &large)]), "1 GB"),
    ] {
        scratch.write("inbox/it", bytes);
        let (status, document) = check(&scratch);
        assert!(status == 1 && says(&the(&document, "too-large")["message"], &format!("limit of {limit}")));
    }
}

#[test]
fn a_wrapping_that_is_cut_short_anywhere_is_named() {
    let scratch = sent();
    let ada = &adas(&scratch)[..];
    let wrapped = [
        zip(&[("orders.xlsx", ada)]),
        gzip(ada),
        tar("orders.xlsx", ada),
        winmail("orders.xlsx", ada),
        Outlook::from(ADA).with_file("orders.xlsx", ada).bytes(),
        attached(ADA, "a/b", "orders.xlsx", ada),
        sealed(ADA, ada, &format!("{SIGN} -nodetach -stream")),
    ];
    for (number, bytes) in wrapped.iter().enumerate() {
        for length in [7, 60, 300, bytes.len() / 3, bytes.len() / 2] {
            scratch.write(&format!("inbox/{number}-{length}"), &bytes[..length]);
        }
    }
    let (_, document) = scratch.json(&["collect", "saltmarch", "--orders", "inbox"]);
    let named = column(&document["problems"], "file");
    for file in scratch.list("inbox") {
        assert!(named.iter().any(|named| named.ends_with(&file)), "{file}: {named:#?}");
    }
    assert_eq!(with_code(&document, "no-return").len(), 2, "the mails show that Ada has tried");
}

#[test]
fn an_xls_file_with_a_record_cut_short_is_damaged_and_no_crash() {
    // Its one text says that four more bytes of its heading follow, and none does.
    let texts = [0xFC, 0, 11, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 4];
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&[&texts[..], &[0x0A, 0, 0, 0]].concat()).unwrap();
    let scratch = sent();
    scratch.write("inbox/ada.xls", file.into_inner().into_inner());
    let run = scratch.run(&["check", "saltmarch", "--orders", "inbox", "--json"]);
    assert_eq!((run.status, run.out.contains("damaged-file"), &*run.errors), (Some(1), true, ""));
}
