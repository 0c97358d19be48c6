//! One queue for all that the viewer waits for: keys, the mouse, signals and a hang-up.
//!
//! Keys are read on a thread of their own, because a read that meets an unknown key does not
//! return until another key comes.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::terminal::{self, Tty};
use crate::signals::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// A second signal that comes this long after the first ends the process at once, without waiting
/// for a slow generation. One that comes sooner is taken for a repeat, as when a shell passes on a
/// hang-up that has already arrived.
const GRACE_PERIOD: Duration = Duration::from_secs(2);

pub enum ViewerEvent {
    Input(Event),
    Signal(i32),
}

pub fn listen(tty: &Tty) -> io::Result<Receiver<ViewerEvent>> {
    let (sender, queue) = channel();
    forward_signals(sender.clone())?;
    forward_hang_up(tty, sender.clone())?;
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            let _ = sender.send(ViewerEvent::Input(event));
        }
        let _ = sender.send(ViewerEvent::Signal(SIGHUP));
    })?;
    Ok(queue)
}

fn forward_signals(sender: Sender<ViewerEvent>) -> io::Result<()> {
    let mut first = None;
    signals::watch(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], move |signal| {
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE_PERIOD {
            terminal::restore();
            signals::die_of(signal);
        }
        let _ = sender.send(ViewerEvent::Signal(signal));
    })
}

/// Sends a hang-up when the terminal goes away. The viewer must then end even if SIGHUP is ignored.
fn forward_hang_up(tty: &Tty, sender: Sender<ViewerEvent>) -> io::Result<()> {
    let file = tty.0.try_clone()?;
    let wait = move || {
        let mut watched = [PollFd::new(&file, PollFlags::empty())];
        let polled = retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
            let _ = sender.send(ViewerEvent::Signal(SIGHUP));
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}
