//! Whether the server has the client down as ready for a match. It only tells in prints.

#[derive(Debug, Default)]
pub(crate) struct Readiness {
    state: State,
    /// A mark of ready that the server holds was made in this warm-up.
    is_fresh: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    NotReady,
    Ready,
    /// KTX keeps the mark over a change of map in mid-match, but starts a match only when
    /// somebody becomes ready.
    Stale,
}

impl Readiness {
    /// `line` is the server's own, and `name` the client's.
    pub fn read(&mut self, line: &str, name: &str) {
        let about_us = line.strip_prefix(name).unwrap_or_default();
        if about_us.starts_with(" is ready") {
            *self = Self { state: State::Ready, is_fresh: true };
        } else if [" is not ready", " stops the countdown"].contains(&about_us) {
            self.forget();
        } else if line == "Type break to unready yourself" {
            self.state = if self.is_fresh { State::Ready } else { State::Stale };
        }
    }

    /// For when the server may have taken the mark away. Saying `ready` twice does no harm.
    pub fn forget(&mut self) {
        self.state = State::NotReady;
    }

    /// What to type in the warm-up. `break` is given only once.
    pub fn next_command(&mut self) -> Option<&'static str> {
        match self.state {
            State::NotReady => Some("ready"),
            State::Ready => None,
            State::Stale => {
                *self = Self { state: State::NotReady, is_fresh: true };
                Some("break")
            }
        }
    }
}
