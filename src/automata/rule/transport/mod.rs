//! Transport: items travel east along channels, and the channels find a way round barriers.
//! pipelab-transport(7) defines the rule, `laws` is that definition as code, and `traffic` runs it.
//!
//! There is no path search. A channel points north-east, east or south-east. It grows at its front,
//! and withers when nothing feeds it. A cell with only closed cells ahead becomes *lee*, which is
//! closed too. So a barrier casts a wedge upstream, and the wedge steers the channels aside:
//!
//! ```text
//! . . . . . > > > > >
//! . . . . / . # . . .
//! . . . / . : # . . .       # barrier
//! > > / . : : # . . .       : lee
//! . . . . . : # . . .       > / channel
//! . . . . . . # . . .
//! ```
//!
//! An item that is caught in the lee backs out to the west. A channel whose item is held up
//! sometimes turns, so a jam splits off a parallel lane.

mod active;
mod cell;
mod laws;
#[cfg(test)]
mod model;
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

/// Recognises FrozenTransport, which is not in the list of named rules that users are shown.
pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(name.eq_ignore_ascii_case(FROZEN).then(|| with_laws(FROZEN, Transport::FROZEN)))
}
