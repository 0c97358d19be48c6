//! Adaptive transport: items travel east along channels, and the channels find a way round
//! barriers. pipelab-transport(7) defines it, and `laws` is that definition as code.

mod cell;
mod laws;
#[cfg(test)]
mod model;
mod restless;
#[cfg(test)]
mod tests;

use self::laws::Transport;
use super::{Definition, traffic};
use crate::text::Fault;

const FROZEN: &str = "FrozenTransport";

pub fn define() -> Definition {
    with_laws("Transport", Transport::USUAL)
}

fn with_laws(name: &str, laws: Transport) -> Definition {
    let (channel, item) = ([170, 80, 15], [84, 235, 215]);
    Definition {
        state_names: super::names(&[
            "background",
            "barrier",
            "lee",
            "returning",
            "channel_ne",
            "item_ne",
            "channel",
            "item",
            "channel_se",
            "item_se",
        ]),
        colors: vec![
            [0, 0, 0],
            [167, 27, 106],
            [48, 11, 9],
            [44, 170, 59],
            channel,
            item,
            channel,
            item,
            channel,
            item,
        ],
        ..traffic::define(name, laws)
    }
}

/// The frozen rule is known by name, but is not listed among the rules.
pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(name.eq_ignore_ascii_case(FROZEN).then(|| with_laws(FROZEN, Transport::FROZEN)))
}
