//! The steps from the handshake into the game.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    New,
    SoundList,
    ModelList,
    Prespawn,
    Spawn,
    Begin,
}

impl Step {
    /// The console command that asks for it.
    pub fn command(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::SoundList => "soundlist",
            Self::ModelList => "modellist",
            Self::Prespawn => "prespawn",
            Self::Spawn => "spawn",
            Self::Begin => "begin",
        }
    }

    /// Completes "the client was …".
    pub fn activity(self) -> &'static str {
        match self {
            Self::New => "waiting for the level",
            Self::SoundList => "waiting for the list of sounds",
            Self::ModelList => "waiting for the list of models",
            Self::Prespawn => "waiting for the level's entities",
            Self::Spawn => "waiting to spawn",
            Self::Begin => "in the game",
        }
    }
}
