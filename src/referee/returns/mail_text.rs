//! The words of a mail that are for the referee to read (L2).

use serde::{Deserialize, Serialize};

/// The text of one mail, without its orders and its quotations of the program's own mails. The archive keeps it, so that
/// `redo` has the words that the turn had. Later releases must read this, so a field may be added but never changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MailText {
    /// The name of the player whose address sent the mail, or else the address itself.
    pub from: String,
    /// The sender's own words. A mail with none is still recorded, since it shows that its player has written.
    pub text: String,
}
