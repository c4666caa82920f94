//! Writes bytes as text, for a picture or a font that is to be inside a web page.

pub fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    for chunk in bytes.chunks(3) {
        let bits =
            (0..3).fold(0, |bits, place| bits << 8 | chunk.get(place).map_or(0, |&byte| usize::from(byte)));
        for place in 0..4 {
            text.push(if place <= chunk.len() { DIGITS[bits >> (18 - 6 * place) & 63].into() } else { '=' });
        }
    }
    text
}
