//! What the user's terminal can do.

/// Whether the terminal understands cursor movement.
pub fn can_animate() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term != "dumb")
}

/// Whether a terminal may be given colours.
pub fn may_use_color() -> bool {
    can_animate() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
