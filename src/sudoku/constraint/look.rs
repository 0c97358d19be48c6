//! How a kind of constraint is drawn. `draw/constraints.rs` has the shapes.

/// The looks are listed from back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Shading,
    Disc,
    Square,
    Thermometer,
    Line(Tint),
    Diagonal,
    Between,
    Arrow,
    Cage,
    Sum,
    /// The clue's digits, along the foot of each cell.
    List,
    /// A letter in each cell, which is the same for the cells of one constraint.
    Tags,
    WhiteDot,
    BlackDot,
    /// The kind's noun, between the two cells.
    Letter,
    Chevron,
    Quad,
    /// The clue's number, outside the board and before the first cell.
    Outside(Frame),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tint {
    Purple,
    Green,
    Blue,
    Grey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frame {
    /// A small arrow along the cells.
    Pointer,
    None,
    Circle,
    Square,
}
