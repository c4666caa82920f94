//! Opens an mbox file, which holds several mails, each after a line that begins "From ".

use super::mime;
use super::piece::{Opened, Unwrapped};
use crate::mail::unpack::budget::{UnpackBudget, UnpackResult};

/// Splits an mbox file into mails. A "From " line begins a mail only if headers follow it, since a mail that was saved
/// by itself may have such lines unescaped in its text.
pub fn open<'a>(bytes: &'a [u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'a>> {
    let mut marks = mime::lines(bytes).filter(|(_, line)| line.starts_with(b"From ")).peekable();
    let mut bounds: Vec<(usize, usize)> = Vec::new();
    while let Some((start, line)) = marks.next() {
        let first = start + line.len();
        let end = marks.peek().map_or(bytes.len(), |&(next, _)| next);
        let has_time = line.contains(&b':') || bounds.is_empty() || line.trim_ascii() == b"From -";
        if has_time
            && mime::split_headers(&bytes[first..end]).0.is_some_and(|headers| mime::is_mail(&headers))
        {
            budget.take_piece()?;
            bounds.push((first, end));
        } else if let Some((_, last)) = bounds.last_mut() {
            *last = end;
        }
    }
    let mail = |(number, &(first, end)): (usize, &(usize, usize))| {
        let name = if bounds.len() > 1 { format!("mail {number}") } else { String::new() };
        Unwrapped::File(name, bytes[first..end].into())
    };
    if bounds.is_empty() {
        return Ok(Opened::PLAIN);
    }
    Ok(Opened::Wrapping((1..).zip(&bounds).map(mail).collect()))
}
