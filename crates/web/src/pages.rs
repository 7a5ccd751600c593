//! The files under `pages/`, embedded in the program.

macro_rules! embedded {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../pages/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "fight/arena.css",
    "fight/figure.js",
    "fight/game.js",
    "fight/gamepads.js",
    "fight/help.js",
    "fight/hud.js",
    "fight/index.html",
    "fight/input.js",
    "fight/keyboard.js",
    "fight/layout.css",
    "fight/main.js",
    "fight/marks.js",
    "fight/mind.js",
    "fight/poses.js",
    "fight/preferences.js",
    "fight/prompt.js",
    "fight/protocol.js",
    "fight/scenery.js",
    "fight/setup.js",
    "fight/stage.js",
    "fight/toggles.js",
    "fight/training.js",
    "fight/words.js",
    "play/controls.js",
    "play/display.js",
    "play/index.html",
    "play/main.js",
    "play/menu.js",
    "play/settings.js",
    "play/status.js",
    "play/style.css",
    "play/team.js",
    "quake/effects.js",
    "quake/gl.js",
    "quake/hud.js",
    "quake/labels.js",
    "quake/maths.js",
    "quake/models.js",
    "quake/palette.js",
    "quake/reel.js",
    "quake/renderer.js",
    "quake/scene.js",
    "quake/scenery.js",
    "quake/scoreboard.js",
    "quake/shaders.js",
    "quake/sheet.js",
    "quake/sketch.js",
    "quake/sound.js",
    "quake/start.js",
    "quake/style.css",
    "quake/types.js",
    "shared/dom.js",
    "shared/icon.svg",
    "shared/notice.js",
    "shared/socket.js",
    "shared/style.css",
    "view/camera.js",
    "view/controls.js",
    "view/decisions.js",
    "view/framing.js",
    "view/index.html",
    "view/kills.js",
    "view/knowledge.js",
    "view/main.js",
    "view/mind.js",
    "view/overlay.js",
    "view/pane.js",
    "view/style.css",
    "view/tracks.js",
    "view/transport.js",
];

pub(crate) fn file(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(known, _)| *known == path).map(|(_, text)| *text)
}

pub(crate) fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn every_page_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("pages");
        let mut found = 0;
        for folder in root.read_dir().unwrap().flatten().filter(|it| it.path().is_dir()) {
            for file in folder.path().read_dir().unwrap().flatten() {
                let path =
                    format!("{}/{}", folder.file_name().display(), file.file_name().display());
                assert!(super::file(&path).is_some(), "{path}");
                found += 1;
            }
        }
        assert_eq!(found, super::FILES.len());
    }
}
