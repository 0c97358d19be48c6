//! The names and colours of the Transport rule. `automata::transport` has its workings.

use super::{Definition, Mechanism};
use crate::automata::transport::Laws;
use crate::text::Fault;

const FROZEN: &str = "FrozenTransport";

pub fn define() -> Definition {
    let (channel, item) = ([170, 80, 15], [84, 235, 215]);
    Definition {
        mechanism: Mechanism::Transport(Laws::USUAL),
        state_names: &[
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
        ],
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
        // Eight neighbours do not decide a cell here, so no engine asks this.
        ..Definition::new("Transport", 10, |centre, _| centre)
    }
}

/// The control for experiments is known by name, but is not listed among the rules.
pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    let frozen = || Definition {
        name: FROZEN.to_owned(),
        mechanism: Mechanism::Transport(Laws::FROZEN),
        ..define()
    };
    Ok(name.eq_ignore_ascii_case(FROZEN).then(frozen))
}
