//! The loose values of f-puzzles, where a number may be a string and a list may be missing.

use serde_json::Value;

use crate::text::{Fault, excerpt, fault};

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Whether a value is more than a way to say no.
pub fn is_set(value: &Value) -> bool {
    !(value.is_null()
        || value == false
        || value == ""
        || value == 0
        || value.as_array().is_some_and(Vec::is_empty))
}

/// A whole number, which may be written as a string. Returns `None` for no value.
pub fn number(value: &Value) -> Result<Option<u32>, Fault> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let number = (!value.is_null() && !text.is_empty())
        .then(|| text.strip_suffix(".0").unwrap_or(&text).parse());
    number.transpose().map_err(|_| fault!("{} is no whole number", shown(value)))
}

pub fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| excerpt(value.to_string()), excerpt)
}
