//! Decodes a CSV file or a map as Unicode. No other encoding is guessed at, since a wrong guess garbles names.

use super::FileFault;

/// The text of a file, read as UTF-8, or as UTF-16 if it begins with that byte order mark.
pub struct Decoded {
    /// The text, with `\n` for every line end, and U+FFFD for whatever couldn't be decoded.
    pub text: String,
    is_valid: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 with no byte order mark is valid UTF-8, with a zero byte beside each letter.
    let lacks_its_mark = encoding == encoding_rs::UTF_8 && bytes.iter().take(2).any(|&byte| byte == 0);
    Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_valid: !has_errors && !lacks_its_mark }
}

impl Decoded {
    /// Returns the text if all of it was decoded, or else an error that quotes the first line that wasn't.
    pub fn into_text(self) -> Result<String, FileFault> {
        const SHOWN_BEFORE: usize = 30;
        if self.is_valid {
            return Ok(self.text);
        }
        let is_garbled = |letter| [char::REPLACEMENT_CHARACTER, '\0'].contains(&letter);
        let mut lines = (1..).zip(self.text.lines());
        let (number, line) = lines.find(|(_, line)| line.contains(is_garbled)).unwrap_or((1, ""));
        let skipped = line.chars().position(is_garbled).unwrap_or(0).saturating_sub(SHOWN_BEFORE);
        let start = if skipped > 0 { "…" } else { "" };
        Err(FileFault::NotUnicode(number, start.chars().chain(line.chars().skip(skipped)).collect()))
    }
}
