//! The text of a folder's files.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector takes its hint in the form of a country's domain. With none, it reads Loïc as Loīc.
const WESTERN: &[u8] = b"uk";

/// Each file's text, with the name of the encoding that was guessed, if any file is not Unicode.
///
/// There is one guess, since a small file has too few accents to go by. Unicode files stay out of it: a
/// spreadsheet may have saved one sheet of a folder that the program wrote.
pub fn decode(files: Vec<Vec<u8>>) -> (Vec<String>, Option<&'static str>) {
    let is_unicode = |bytes: &[u8]| {
        matches!(bytes, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
            || str::from_utf8(bytes).is_ok()
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for bytes in files.iter().filter(|bytes| !is_unicode(bytes)) {
        detector.feed(bytes, false);
        detector.feed(b"\n", false);
    }
    let is_guessed = detector.feed(&[], true);
    let guess = detector.guess(Some(WESTERN), Utf8Detection::Deny);
    let text = |bytes: Vec<u8>| {
        // `decode` obeys a byte order mark, whatever the guess.
        let text = str::from_utf8(&bytes).map_or_else(|_| guess.decode(&bytes).0, Into::into);
        text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n").replace('\r', "\n")
    };
    (files.into_iter().map(text).collect(), is_guessed.then(|| guess.name()))
}
