//! The usual names of Life's common objects.

const NAMES: [(&str, &str); 1] = [("xs4_33", "block")];

pub fn name_of(apgcode: &str) -> Option<&'static str> {
    NAMES.iter().find(|it| it.0 == apgcode).map(|it| it.1)
}
