//! Starting and ending mvdsv.

use super::folder::{self, DEMO_FOLDER, GAME_FOLDER};
use super::install::Install;
#[cfg(unix)]
use super::watchdog::Watchdog;
use super::{ServerError, ServerSettings};
use crate::link::{Link, connectionless};
use fragmime_demo::quakeworld::text::plain_lines;
use std::fs::{self, File};
use std::io::{self, PipeWriter, Write};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const LOG: &str = "server.log";
const LONGEST_START: Duration = Duration::from_secs(20);
const LONGEST_END: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(50);
const QUOTED_LINES: usize = 2;

/// Runs in a folder of its own. Dropping it ends the server and deletes the folder.
pub struct LocalServer {
    process: Child,
    console: PipeWriter,
    #[cfg(unix)]
    _watchdog: Watchdog,
    folder: TempDir,
    address: SocketAddr,
}

impl LocalServer {
    /// Returns once the server answers.
    pub fn start(settings: &ServerSettings) -> Result<Self, ServerError> {
        let install = Install::find()?;
        let folder = tempfile::Builder::new().prefix("fragmime-server-").tempdir()?;
        folder::fill(folder.path(), settings, &install)?;
        let wished = SocketAddr::from(settings.address);
        let free = UdpSocket::bind(wished).and_then(|socket| socket.local_addr());
        let address = free.map_err(|cause| ServerError::Address(wished, cause))?;
        let log = File::create(folder.path().join(LOG))?;
        let (input, console) = io::pipe()?;
        let mut command = Command::new(&install.program);
        command
            .current_dir(folder.path())
            .args(["-basedir", ".", "-game", GAME_FOLDER])
            .args(["-ip", &address.ip().to_string(), "-port", &address.port().to_string()])
            .args(["+map", &settings.map])
            .stdin(input)
            .stdout(log.try_clone()?)
            .stderr(log);
        let mut server = Self {
            #[cfg(unix)]
            _watchdog: Watchdog::guard(&mut command, console.try_clone()?, folder.path())?,
            process: command.spawn()?,
            console,
            folder,
            address,
        };
        server.await_answer()?;
        Ok(server)
    }

    /// Where this machine reaches it.
    pub fn address(&self) -> SocketAddr {
        match self.address.ip().is_unspecified() {
            true => (Ipv4Addr::LOCALHOST, self.address.port()).into(),
            false => self.address,
        }
    }

    /// Types a line at the server's console.
    pub fn command(&mut self, line: &str) -> io::Result<()> {
        self.console.write_all(format!("{line}\n").as_bytes())
    }

    /// Ends it without a word to its clients.
    pub fn kill(&mut self) {
        // It fails only if the server has ended already.
        _ = self.process.kill();
        _ = self.process.wait();
    }

    /// More maps may be put here.
    pub fn map_folder(&self) -> PathBuf {
        self.folder.path().join(GAME_FOLDER).join("maps")
    }

    /// The matches recorded so far, oldest first. The last may still be in play.
    pub fn demos(&self) -> io::Result<Vec<PathBuf>> {
        let files = self.folder.path().join(DEMO_FOLDER).read_dir()?.flatten();
        let mut demos = Vec::from_iter(files.map(|file| file.path()));
        demos.retain(|path| path.extension().is_some_and(|extension| extension == "mvd"));
        demos.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        Ok(demos)
    }

    /// The end of what it has printed, as plain text.
    pub fn last_words(&self) -> String {
        let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
        let lines = Vec::from_iter(log.trim_ascii().split(|&byte| byte == b'\n'));
        plain_lines(&lines[lines.len().saturating_sub(QUOTED_LINES)..].join(&b'\n'))
    }

    fn await_answer(&mut self) -> Result<(), ServerError> {
        let link = Link::to(&self.address().to_string());
        let mut link = link.map_err(|cause| ServerError::Failed(cause.to_string()))?;
        let start = Instant::now();
        while start.elapsed() < LONGEST_START && self.process.try_wait()?.is_none() {
            link.send(&connectionless("ping"));
            std::thread::sleep(POLL);
            if link.receive().is_some() {
                return Ok(());
            }
        }
        Err(ServerError::Failed(self.last_words()))
    }
}

impl Drop for LocalServer {
    /// Asked first, the server tells its clients and completes its recording.
    fn drop(&mut self) {
        let start = Instant::now();
        if self.command("quit").is_ok() {
            while start.elapsed() < LONGEST_END && matches!(self.process.try_wait(), Ok(None)) {
                std::thread::sleep(POLL);
            }
        }
        self.kill();
    }
}
