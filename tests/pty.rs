//! Runs a script on a pseudo-terminal, and keeps the screen that a user would see.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Instant;

use rustix::fs::OFlags;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::shell::{PATIENCE, Shell};

pub struct Pty {
    pub shell: Shell,
    controller: File,
    child: Child,
    chunks: Receiver<Vec<u8>>,
    shown: Vec<u8>,
    terminal: vt100::Parser,
}

impl Pty {
    /// The terminal is 80x24.
    pub fn start(script: &str) -> Self {
        let controller =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
        tcsetwinsize(&controller, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let name = ptsname(&controller, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let open = || File::from(rustix::fs::open(&name, flags, 0.into()).unwrap());
        let shell = Shell::new(".");
        // In a session of its own, /dev/tty is this terminal and not the one that runs the tests.
        // Those may also run in the background, where Ctrl-C is ignored.
        let mut command = shell.command(
            r#"exec env --default-signal setsid --wait --ctty bash -o pipefail -c "$SCRIPT""#,
        );
        command
            .env("SCRIPT", script)
            .env("TERM", "xterm")
            .stdin(open())
            .stdout(open())
            .stderr(open());
        let (child, controller, (sender, chunks)) =
            (command.spawn().unwrap(), File::from(controller), channel());
        let mut reader = controller.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            // On Linux the end of the output is an error.
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Self {
            shell,
            controller,
            child,
            chunks,
            shown: Vec::new(),
            terminal: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    /// False at the end of the output.
    fn receive(&mut self, deadline: Instant, wanted: &str) -> bool {
        let received = self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let is_late = received == Err(RecvTimeoutError::Timeout) || Instant::now() > deadline;
        assert!(!is_late, "waiting for {wanted}:\n{}", self.screen().contents());
        let Ok(chunk) = received else { return false };
        self.terminal.process(&chunk);
        self.shown.extend(chunk);
        true
    }

    pub fn wait_until(&mut self, wanted: &str, is_there: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_there(self.screen()) {
            assert!(
                self.receive(deadline, wanted),
                "ended without {wanted}:\n{}",
                self.screen().contents()
            );
        }
    }

    /// Types `keys`, and waits until the screen has `text`.
    pub fn expect(&mut self, keys: &(impl AsRef<[u8]> + ?Sized), text: &str) {
        self.controller.write_all(keys.as_ref()).unwrap();
        self.wait_until(text, |screen| screen.contents().contains(text));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        tcsetwinsize(
            &self.controller,
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
    }

    /// Types `keys`, and returns all that the script has shown, and its status.
    pub fn finish(&mut self, keys: &str) -> (String, Option<i32>) {
        self.controller.write_all(keys.as_bytes()).unwrap();
        let deadline = Instant::now() + PATIENCE;
        while self.receive(deadline, "the end") {}
        (String::from_utf8_lossy(&self.shown).into_owned(), self.child.wait().unwrap().code())
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
