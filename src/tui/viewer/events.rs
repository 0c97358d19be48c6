//! One queue for all that the viewer waits for: keys, the mouse, signals and a hang-up.
//!
//! Keys are read on a thread of their own, because a read does not return after a key that it does
//! not know, until another comes.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::terminal::{self, Tty};
use crate::signals::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// A signal that comes this long after the first does not wait for a slow generation to end. One
/// that comes sooner is an echo: a shell passes on the hang-up that we have had already.
const GRACE: Duration = Duration::from_secs(2);

pub enum Happening {
    Input(Event),
    Signal(i32),
}

pub fn listen(tty: &Tty) -> io::Result<Receiver<Happening>> {
    let (sender, queue) = channel();
    forward_signals(sender.clone())?;
    forward_hang_up(tty, sender.clone())?;
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            let _ = sender.send(Happening::Input(event));
        }
        let _ = sender.send(Happening::Signal(SIGHUP));
    })?;
    Ok(queue)
}

fn forward_signals(sender: Sender<Happening>) -> io::Result<()> {
    let mut first = None;
    signals::watch(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], move |signal| {
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            terminal::restore();
            signals::die_of(signal);
        }
        let _ = sender.send(Happening::Signal(signal));
    })
}

/// Nobody can play on without a terminal, also where its signal is ignored.
fn forward_hang_up(tty: &Tty, sender: Sender<Happening>) -> io::Result<()> {
    let file = tty.0.try_clone()?;
    let wait = move || {
        let mut watched = [PollFd::new(&file, PollFlags::empty())];
        let polled = retry_on_intr(|| poll(&mut watched, None));
        if polled.is_ok() && watched[0].revents().contains(PollFlags::HUP) {
            let _ = sender.send(Happening::Signal(SIGHUP));
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}
