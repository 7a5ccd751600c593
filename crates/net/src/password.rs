//! A server's password, which must not get into anything that is printed.

use crate::NetError;
use std::fmt;

/// Servers cut a longer value of the userinfo.
const MAX_LENGTH: usize = 63;
const MASK: &str = "***";

#[derive(Clone, PartialEq)]
pub struct Password(String);

impl Password {
    /// The error does not quote the text.
    pub fn new(text: &str) -> Result<Self, NetError> {
        let is_plain = |letter: char| matches!(letter, ' '..='~') && !"\"\\".contains(letter);
        if !(1..=MAX_LENGTH).contains(&text.len()) || !text.chars().all(is_plain) {
            return Err(NetError::Unsendable(format!(
                "a password must be one line of 1 to {MAX_LENGTH} ASCII characters, without \" or \\"
            )));
        }
        Ok(Self(text.to_owned()))
    }

    /// For what a server prints, which may repeat the userinfo.
    pub fn redact(&self, text: &str) -> String {
        text.replace(&self.0, MASK)
    }

    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(MASK)
    }
}
