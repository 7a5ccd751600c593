//! Ends a server whose owner has died without the chance to, as by `kill -9`.

use std::io::{self, PipeWriter};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// Its input is a pipe that closes with the owner, and its output the server's console. Asked to
/// quit, the server completes its recording. Once it has gone, `echo` fails.
const SCRIPT: &str = r#"
    trap '' PIPE
    read -r _
    for _ in 1 2 3 4 5; do echo quit && sleep 1; done
    rm -rf -- "$FOLDER"
    kill -s KILL 0
"#;

/// A shell that waits. Dropping it ends the shell and nothing else.
pub(super) struct Watchdog(Child);

impl Watchdog {
    /// `server` is yet to be started, and is put in the watchdog's process group. That also keeps
    /// Ctrl-C from both, so that the clients can leave first.
    pub fn guard(server: &mut Command, console: PipeWriter, folder: &Path) -> io::Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env("FOLDER", folder)
            .env("PATH", "/usr/bin:/bin")
            .stdin(Stdio::piped())
            .stdout(console)
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        server.process_group(shell.id().cast_signed());
        Ok(Self(shell))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
