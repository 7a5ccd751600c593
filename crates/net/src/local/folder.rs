//! The files that a server runs from. It needs no game data but the map.

use super::install::Install;
use super::{ServerError, ServerSettings};
use std::fs;
#[cfg(unix)]
use std::os::unix::fs::{symlink as link_folder, symlink as link_file};
#[cfg(windows)]
use std::os::windows::fs::{symlink_dir as link_folder, symlink_file as link_file};
use std::path::Path;

pub(super) const GAME_FOLDER: &str = "ktx";
pub(super) const DEMO_FOLDER: &str = "ktx/demos";

/// No master server, no remote console, no streaming and no downloads but the map.
const PRIVATE: [&str; 12] = [
    "setmaster none",
    "rcon_password \"\"",
    "qtv_streamport 0",
    "sv_getrealip 0",
    "allow_download 1",
    "allow_download_maps 1",
    "allow_download_skins 0",
    "allow_download_models 0",
    "allow_download_sounds 0",
    "allow_download_demos 0",
    "allow_download_other 0",
    "sv_forcespec_onfull 0",
];

/// Each match is recorded and kept. Left alone, the server stops at 20 MB a file and 100 MB a
/// folder, and KTX deletes a match that its players leave within `k_demo_mintime`, where 0 means 120 s.
const RECORDING: [&str; 11] = [
    "sv_demofps 77",
    "sv_demodir demos",
    "sv_demotxt 2",
    "sv_demomaxsize 0",
    "sv_demomaxdirsize 0",
    "sv_democlearold 0",
    "set demo_tmp_record 1",
    "set demo_scoreslength 3",
    "set k_demo_mintime 1",
    "set k_demotxt_format json",
    "set k_demoname_date \"%Y%m%d-%H%M%S\"",
];

/// As matches are played on public servers.
const USUAL: [&str; 17] = [
    "hostname fragmime",
    "sv_progtype 1",
    "sv_progsname qwprogs",
    "maxspectators 4",
    "sv_mintic 0.01",
    "sv_maxtic 0.03",
    "sv_maxrate 500000",
    "sv_antilag 2",
    "serverinfo pm_ktjump 1",
    "set maxfps 77",
    "samelevel 1",
    "set k_free_mode 5",
    "set k_allowed_free_modes 4095",
    "set k_timetop 120",
    "set k_count 3",
    "set k_fb_enabled 1",
    "set k_disallow_weapons 16",
];

pub(super) fn fill(
    folder: &Path,
    settings: &ServerSettings,
    install: &Install,
) -> Result<(), ServerError> {
    let ServerSettings { map, bsp, other_maps, .. } = settings;
    let names = || other_maps.iter().map(|it| &it.0).chain([map]);
    names().try_for_each(|name| ServerSettings::check_map_name(name))?;
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(GAME_FOLDER).join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes))
    };
    let kind = settings.kind();

    write(&format!("qwprogs{}", std::env::consts::DLL_SUFFIX), &fs::read(&install.game)?)?;
    write(&format!("maps/{map}.bsp"), bsp)?;
    for (name, path) in other_maps {
        link_file(path, folder.join(GAME_FOLDER).join(format!("maps/{name}.bsp")))?;
    }
    write("server.cfg", server_config(settings, kind).as_bytes())?;
    write(&format!("configs/usermodes/{kind}/default.cfg"), match_config(settings).as_bytes())?;
    match &settings.demo_folder {
        Some(kept) => link_folder(kept, folder.join(DEMO_FOLDER))?,
        None => fs::create_dir(folder.join(DEMO_FOLDER))?,
    }
    for name in names() {
        let own = settings.waypoints.clone().filter(|_| name == map).map(String::into_bytes);
        if let Some(waypoints) = own.or_else(|| install.waypoints(name)) {
            write(&format!("bots/maps/{name}.bot"), &waypoints)?;
        }
    }
    Ok(())
}

fn server_config(settings: &ServerSettings, kind: &str) -> String {
    let own = [
        format!("set k_defmap {}", settings.map),
        format!("set k_defmode {kind}"),
        format!("sv_mapcheck {}", u8::from(settings.checks_map)),
    ];
    let fixed = [&PRIVATE[..], &RECORDING, &USUAL].concat();
    [fixed.join("\n"), own.join("\n"), match_config(settings)].join("\n")
}

/// KTX reads this again after it has set its own defaults for the kind of match.
fn match_config(settings: &ServerSettings) -> String {
    let seats = settings.players.saturating_add(settings.spare_seats);
    let is_open = settings.spare_seats > 0 && !settings.is_duel();
    let lines = [
        format!("deathmatch {}", settings.mode),
        format!("timelimit {}", settings.minutes),
        format!("maxclients {seats}"),
        format!("set k_maxclients {seats}"),
        format!("set k_lockmode {}", u8::from(!is_open)),
        format!("set k_membercount {}", if settings.teams { settings.players / 2 } else { 0 }),
        format!("set k_teamoverlay {}", u8::from(settings.teams)),
        format!("set k_pow {}", u8::from(settings.powerups)),
        format!("set k_overtime {}", u8::from(settings.overtime)),
    ];
    lines.iter().chain(&settings.console).flat_map(|line| [line, "\n"]).collect()
}
