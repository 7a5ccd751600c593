//! Who a client says it is.

use crate::{NetError, Password};

const LONGEST_NAME: usize = 31;
/// Bytes a second that the server may send.
const RATE: u32 = 100_000;
/// As the value of `svf`: a full server is not to offer a seat among the spectators.
const NO_SPECTATING_WHEN_FULL: u8 = 2;
/// The rows of the palette that teams of these names wear.
const COLOURS: [(&str, u8); 4] = [("red", 4), ("blue", 13), ("yellow", 12), ("green", 3)];

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub name: String,
    pub team: String,
    pub spectator: bool,
    pub password: Option<Password>,
}

impl Identity {
    /// Whether a server can be told this name and team.
    pub fn check(&self) -> Result<(), NetError> {
        check("name", &self.name).and(check("team", &self.team))
    }

    /// Whatever the name, scoreboards and demos learn from this that it is a bot.
    pub(crate) fn userinfo(&self) -> Result<String, NetError> {
        let Self { name, team, spectator, password } = self;
        self.check()?;
        let role = if *spectator { "\\spectator\\1" } else { "" };
        let password = password.as_ref().map(|it| format!("\\password\\{}", it.expose()));
        let password = password.unwrap_or_default();
        let colour = COLOURS.iter().find(|it| it.0 == team).map_or(0, |it| it.1);
        // The model sums are those of the standard player and eyes. `ti` asks for the team overlay,
        // and `nocolors` for chat without colour codes.
        Ok(format!(
            "\\name\\{name}\\team\\{team}\\*bot\\1\\*client\\fragmime bot\\rate\\{RATE}\\msg\\1\
             \\pmodel\\33168\\emodel\\6967\\svf\\{NO_SPECTATING_WHEN_FULL}\\ti\\1\\nocolors\\1\
             \\topcolor\\{colour}\\bottomcolor\\{colour}{role}{password}"
        ))
    }
}

/// These go between quotes and backslashes, and servers paste them into console commands.
fn check(what: &str, text: &str) -> Result<(), NetError> {
    let is_plain = |letter: char| matches!(letter, ' '..='~') && !"\"\\;$%".contains(letter);
    if text.trim().is_empty() || text.len() > LONGEST_NAME || !text.chars().all(is_plain) {
        return Err(NetError::Unsendable(format!(
            "the {what} {text:?} must be 1 to {LONGEST_NAME} ASCII characters, without \" \\ ; $ or %"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_demo::quakeworld::text::Info;

    fn userinfo(name: &str) -> Result<String, NetError> {
        Identity { name: name.into(), team: "red".into(), spectator: false, password: None }
            .userinfo()
    }

    #[test]
    fn any_name_is_marked_as_a_bot() {
        let info = Info::parse(userinfo("Just a person").unwrap().as_bytes());
        assert_eq!((info.get("name"), info.is_on("*bot")), ("Just a person", true));
    }

    #[test]
    fn a_name_cannot_become_a_key_or_a_command() {
        for name in ["a\\*bot\\0", "a\"", "a;quit", "a\nquit", "$rcon_password", " ", "ёж"] {
            assert!(userinfo(name).is_err(), "{name}");
        }
    }
}
