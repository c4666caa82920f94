//! Opens smime.p7m, in which a signed mail may be sealed whole (RFC 5652). The signature is not checked, since a form's
//! Stamp tells whose return it is.

use super::piece::{Opened, Unwrapped};
use crate::mail::unpack::budget::{UnpackBudget, UnpackResult};
use crate::mail::unpack::unopened::Unopened;

const INTEGER: u8 = 0x02;
const OCTETS: u8 = 0x04;
const IDENTIFIER: u8 = 0x06;
const SEQUENCE: u8 = 0x30;
const SET: u8 = 0x31;
const CONTENT: u8 = 0xA0;
/// The bit that is set in the tag of a value which is made of other values.
const CONSTRUCTED: u8 = 0x20;
/// The object identifier 1.2.840.113549.1, with which the identifier of every kind of content begins.
const PKCS: &[u8] = &[0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01];
const SIGNED_DATA: &[u8] = &[0x07, 0x02];

pub fn is_sealed(bytes: &[u8]) -> bool {
    BerReader(bytes).kind().is_some()
}

pub fn open(bytes: &[u8], budget: &mut UnpackBudget) -> UnpackResult<Opened<'static>> {
    let mut values = BerReader(bytes);
    if values.kind() != Some(SIGNED_DATA) {
        return Ok(Opened::Unopened(Unopened::Encrypted));
    }
    let Some(content) = values.signed_content() else { return Ok(Opened::Unopened(Unopened::Damaged)) };
    budget.take_bytes(content.len())?;
    // A detached signature, which stands beside its mail, has no content.
    let content = (!content.is_empty()).then(|| Unwrapped::File(String::new(), content.into()));
    Ok(Opened::Wrapping(content.into_iter().collect()))
}

/// A reader of ASN.1's Basic Encoding Rules, which holds the bytes that have yet to be read.
struct BerReader<'a>(&'a [u8]);

impl<'a> BerReader<'a> {
    /// Steps past the given tag and its length. The outer None is a mismatch, and the inner None an unstated length.
    fn enter(&mut self, tag: u8) -> Option<Option<usize>> {
        let (&[found, first], mut rest) =
            self.0.split_first_chunk().filter(|([found, _], _)| *found == tag)?;
        let length = match first {
            0x80 if found & CONSTRUCTED != 0 => None,
            0x00..0x80 => Some(first.into()),
            0x81..=0x84 => {
                let digits = rest.split_off(..usize::from(first - 0x80))?;
                Some(digits.iter().fold(0, |length, &digit| length << 8 | usize::from(digit)))
            }
            _ => return None,
        };
        self.0 = rest;
        Some(length)
    }

    fn take(&mut self, tag: u8) -> Option<&'a [u8]> {
        let length = self.enter(tag)??;
        self.0.split_off(..length)
    }

    /// Enters a sequence, and returns the part of its object identifier that follows `PKCS`.
    fn kind(&mut self) -> Option<&'a [u8]> {
        self.enter(SEQUENCE)?;
        self.take(IDENTIFIER)?.strip_prefix(PKCS)
    }

    fn signed_content(&mut self) -> Option<Vec<u8>> {
        self.enter(CONTENT)?;
        self.enter(SEQUENCE)?;
        let _version = self.take(INTEGER)?;
        let _digests = self.take(SET)?;
        self.kind()?;
        let mut content = Vec::new();
        if self.enter(CONTENT).is_some() {
            // Content that was written as a stream comes in many chunks.
            self.enter(OCTETS | CONSTRUCTED);
            while self.0.first() == Some(&OCTETS) {
                content.extend(self.take(OCTETS)?);
            }
        }
        Some(content)
    }
}
