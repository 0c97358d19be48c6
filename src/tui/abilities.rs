//! What the user's terminal can do, as far as the environment tells. The front ends, the progress
//! bar and the animation of `life` ask here.

/// Whether the terminal understands cursor movement.
pub fn can_animate() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term != "dumb")
}

/// Whether a terminal may be given colours.
pub fn may_use_color() -> bool {
    can_animate() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
