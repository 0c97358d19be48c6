//! The table of kinds. A kind is data: what its comment looks like, what it demands, how it is
//! drawn, and which primitives it is made of.

use super::{Arrangement, Automaton, Constraint, Frame, Look, Primitive, Sum, Tint, lines};
use crate::sudoku::Regions;
use crate::sudoku::digits::Digits;
use crate::sudoku::size::Cell;

#[derive(Debug)]
pub struct Kind {
    /// The key of its comment.
    pub name: &'static str,
    /// What messages call it.
    pub noun: &'static str,
    pub clue: ClueForm,
    pub cells: Arrangement,
    /// What it demands, as a clause that follows its noun.
    pub rule: &'static str,
    pub look: Look,
    pub(super) primitives: fn(&Constraint, &Regions) -> Vec<Primitive>,
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClueForm {
    None,
    Number,
    OptionalNumber,
    /// A number, which is this one if it is left out.
    NumberOr(u32),
    Digits,
    /// One to three cells, which are read as a decimal number.
    Cells,
}

impl Kind {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|kind| kind.name == name)
    }

    /// The message for a clue of the wrong form.
    pub fn expected_clue(&self) -> String {
        let (what, example) = match self.clue {
            ClueForm::None => return format!("'{}' takes cells, and no clue", self.name),
            ClueForm::Number | ClueForm::OptionalNumber | ClueForm::NumberOr(_) => {
                ("one whole number", "4")
            }
            ClueForm::Digits => ("digits of the board", "1 4"),
            ClueForm::Cells => ("one to three cells", "r2c2"),
        };
        let name = self.name;
        format!("'{name}' takes {what}, '=' and its cells, as in '# {name}: {example} = r1c1 ...'")
    }
}

pub static ALL: [&Kind; 25] = [
    &CAGE,
    &SUM,
    &LITTLE_KILLER,
    &ALL_DIFFERENT,
    &DIAGONAL,
    &ARROW,
    &THERMO,
    &WHITE_DOT,
    &BLACK_DOT,
    &X,
    &V,
    &GREATER,
    &ODD,
    &EVEN,
    &CANDIDATES,
    &EQUAL,
    &PALINDROME,
    &RENBAN,
    &WHISPER,
    &BETWEEN,
    &REGION_SUM,
    &QUAD,
    &SANDWICH,
    &X_SUM,
    &SKYSCRAPER,
];

pub static CAGE: Kind = Kind {
    name: "cage",
    noun: "cage",
    clue: ClueForm::OptionalNumber,
    cells: Arrangement::AtLeast(1),
    rule: "its digits must differ, and add up to its sum, if any",
    look: Look::Cage,
    primitives: |cage, regions| {
        let all = regions.size().all_digits();
        let sets = cage.number().map(|total| all.combinations(cage.cells.len(), total));
        let sum = cage.number().map(|total| Primitive::Sum(Sum::of(&cage.cells, total)));
        [Primitive::different(&cage.cells, sets)].into_iter().chain(sum).collect()
    },
};

pub static SUM: Kind = Kind {
    name: "sum",
    noun: "sum",
    clue: ClueForm::Number,
    cells: Arrangement::AtLeast(1),
    rule: "its digits must add up to its number, and may repeat",
    look: Look::Sum,
    primitives: sum,
};

pub static LITTLE_KILLER: Kind = Kind {
    name: "little-killer",
    noun: "little killer",
    clue: ClueForm::Number,
    cells: Arrangement::Diagonal,
    rule: "the digits on its diagonal must add up to its number",
    look: Look::Outside(Frame::Pointer),
    primitives: sum,
};

pub static ALL_DIFFERENT: Kind = Kind {
    name: "all-different",
    noun: "extra region",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "its digits must differ",
    look: Look::Shading,
    primitives: different,
};

pub static DIAGONAL: Kind = Kind {
    name: "diagonal",
    noun: "diagonal",
    clue: ClueForm::None,
    cells: Arrangement::LongDiagonal,
    rule: "its digits must differ",
    look: Look::Diagonal,
    primitives: different,
};

pub static ARROW: Kind = Kind {
    name: "arrow",
    noun: "arrow",
    clue: ClueForm::Cells,
    cells: Arrangement::AtLeast(1),
    rule: "its digits must add up to the number in its circle",
    look: Look::Arrow,
    primitives: |arrow, _| {
        let circle = arrow.clue_cells().iter().rev().copied().zip([-1, -10, -100]);
        let terms = arrow.cells.iter().map(|&cell| (cell, 1)).chain(circle).collect();
        vec![Primitive::Sum(Sum { terms, total: 0 })]
    },
};

pub static THERMO: Kind = Kind {
    name: "thermo",
    noun: "thermometer",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "its digits must rise from the bulb",
    look: Look::Thermometer,
    primitives: |thermo, regions| {
        [different(thermo, regions), along(thermo, regions, |lower, higher| lower < higher)]
            .concat()
    },
};

pub static WHITE_DOT: Kind = Kind {
    name: "white-dot",
    noun: "white dot",
    clue: ClueForm::None,
    cells: Arrangement::Two,
    rule: "its two digits must differ by 1",
    look: Look::WhiteDot,
    primitives: |dot, regions| along(dot, regions, are_consecutive),
};

pub static BLACK_DOT: Kind = Kind {
    name: "black-dot",
    noun: "black dot",
    clue: ClueForm::None,
    cells: Arrangement::Two,
    rule: "one of its digits must be twice the other",
    look: Look::BlackDot,
    primitives: |dot, regions| along(dot, regions, is_one_double),
};

pub static X: Kind = Kind {
    name: "x",
    noun: "X",
    clue: ClueForm::None,
    cells: Arrangement::Two,
    rule: "its two digits must add up to 10",
    look: Look::Letter,
    primitives: |x, _| vec![Primitive::Sum(Sum::of(&x.cells, 10))],
};

pub static V: Kind = Kind {
    name: "v",
    noun: "V",
    clue: ClueForm::None,
    cells: Arrangement::Two,
    rule: "its two digits must add up to 5",
    look: Look::Letter,
    primitives: |v, _| vec![Primitive::Sum(Sum::of(&v.cells, 5))],
};

pub static GREATER: Kind = Kind {
    name: "greater",
    noun: "inequality",
    clue: ClueForm::None,
    cells: Arrangement::Two,
    rule: "it must point at the smaller digit",
    look: Look::Chevron,
    primitives: |sign, regions| along(sign, regions, |first, second| first > second),
};

pub static ODD: Kind = Kind {
    name: "odd",
    noun: "odd mark",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(1),
    rule: "its digits must be odd",
    look: Look::Disc,
    primitives: |odd, regions| each(odd, regions.size().digits_where(|number| number % 2 == 1)),
};

pub static EVEN: Kind = Kind {
    name: "even",
    noun: "even mark",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(1),
    rule: "its digits must be even",
    look: Look::Square,
    primitives: |even, regions| each(even, regions.size().digits_where(|number| number % 2 == 0)),
};

pub static CANDIDATES: Kind = Kind {
    name: "candidates",
    noun: "list of candidates",
    clue: ClueForm::Digits,
    cells: Arrangement::AtLeast(1),
    rule: "each of its cells must hold one of the listed digits",
    look: Look::List,
    primitives: |list, _| each(list, list.digits().iter().copied().collect()),
};

pub static EQUAL: Kind = Kind {
    name: "equal",
    noun: "set of equal cells",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "its cells must hold one digit",
    look: Look::Tags,
    primitives: |cells, regions| along(cells, regions, |first, second| first == second),
};

pub static PALINDROME: Kind = Kind {
    name: "palindrome",
    noun: "palindrome",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "it must read the same from both ends",
    look: Look::Line(Tint::Grey),
    primitives: |line, regions| {
        let opposite = line.cells.iter().zip(line.cells.iter().rev()).take(line.cells.len() / 2);
        let pairs = opposite.map(|(&first, &second)| [first, second]);
        Primitive::pairs(pairs, regions.size(), |first, second| first == second)
    },
};

pub static RENBAN: Kind = Kind {
    name: "renban",
    noun: "renban",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "its digits must form a run, in any order",
    look: Look::Line(Tint::Purple),
    primitives: |line, regions| {
        let length = line.cells.len() as u32;
        let tops = length..=regions.size().side() as u32;
        let runs = tops.map(|top| Digits::in_range(top + 1 - length..=top));
        vec![Primitive::different(&line.cells, Some(runs.collect()))]
    },
};

pub static WHISPER: Kind = Kind {
    name: "whisper",
    noun: "whisper",
    clue: ClueForm::NumberOr(5),
    cells: Arrangement::Walk,
    rule: "neighbours on it must differ by at least 5, or by its own number",
    look: Look::Line(Tint::Green),
    primitives: |line, regions| {
        along(line, regions, |first, second| first.abs_diff(second) >= number(line))
    },
};

pub static BETWEEN: Kind = Kind {
    name: "between",
    noun: "between line",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(3),
    rule: "its digits must lie strictly between those in its circles",
    look: Look::Between,
    primitives: |line, regions| on_line(line, lines::between(line.cells.len(), regions.size())),
};

pub static REGION_SUM: Kind = Kind {
    name: "region-sum",
    noun: "region-sum line",
    clue: ClueForm::None,
    cells: Arrangement::AtLeast(2),
    rule: "its parts between box borders must have equal sums",
    look: Look::Line(Tint::Blue),
    primitives: region_sums,
};

pub static QUAD: Kind = Kind {
    name: "quad",
    noun: "quad",
    clue: ClueForm::Digits,
    cells: Arrangement::Square,
    rule: "the four cells round it must hold its digits",
    look: Look::Quad,
    primitives: |quad, regions| on_line(quad, lines::quad(quad.digits(), regions.size())),
};

pub static SANDWICH: Kind = Kind {
    name: "sandwich",
    noun: "sandwich",
    clue: ClueForm::Number,
    cells: Arrangement::WholeLine,
    rule: "the digits between the lowest and the highest must add up to its number",
    look: Look::Outside(Frame::None),
    primitives: |line, regions| on_line(line, lines::sandwich(number(line), regions.size())),
};

pub static X_SUM: Kind = Kind {
    name: "x-sum",
    noun: "X-sum",
    clue: ClueForm::Number,
    cells: Arrangement::WholeLine,
    rule: "if the first digit is X, the first X digits must add up to its number",
    look: Look::Outside(Frame::Circle),
    primitives: |line, regions| on_line(line, lines::x_sum(number(line), regions.size())),
};

pub static SKYSCRAPER: Kind = Kind {
    name: "skyscraper",
    noun: "skyscraper",
    clue: ClueForm::Number,
    cells: Arrangement::WholeLine,
    rule: "so many digits must be greater than all before them",
    look: Look::Outside(Frame::Square),
    primitives: |line, regions| on_line(line, lines::skyscraper(number(line), regions.size())),
};

/// A kind that `# negative:` can name, to say that its relation holds only where it is marked.
pub struct Mark {
    pub kind: &'static Kind,
    /// The other kind that lifts the negative rule between its two cells.
    pub sibling: &'static Kind,
    pub holds: fn(u32, u32) -> bool,
    pub negative_rule: &'static str,
}

pub static MARKS: [Mark; 4] = [
    Mark {
        kind: &WHITE_DOT,
        sibling: &BLACK_DOT,
        holds: are_consecutive,
        negative_rule: "neighbours without a dot must not differ by 1",
    },
    Mark {
        kind: &BLACK_DOT,
        sibling: &WHITE_DOT,
        holds: is_one_double,
        negative_rule: "of neighbours without a dot, neither may be twice the other",
    },
    Mark {
        kind: &X,
        sibling: &V,
        holds: |first, second| first + second == 10,
        negative_rule: "neighbours without an X or a V must not add up to 10",
    },
    Mark {
        kind: &V,
        sibling: &X,
        holds: |first, second| first + second == 5,
        negative_rule: "neighbours without an X or a V must not add up to 5",
    },
];

pub(super) fn are_consecutive(first: u32, second: u32) -> bool {
    first.abs_diff(second) == 1
}

fn is_one_double(first: u32, second: u32) -> bool {
    first == 2 * second || second == 2 * first
}

fn number(constraint: &Constraint) -> u32 {
    constraint.number().expect("the clue was checked against its kind")
}

fn sum(constraint: &Constraint, _: &Regions) -> Vec<Primitive> {
    vec![Primitive::Sum(Sum::of(&constraint.cells, number(constraint)))]
}

fn different(constraint: &Constraint, _: &Regions) -> Vec<Primitive> {
    vec![Primitive::different(&constraint.cells, None)]
}

fn each(constraint: &Constraint, digits: Digits) -> Vec<Primitive> {
    constraint.cells.iter().map(|&cell| Primitive::Allowed(cell, digits)).collect()
}

/// A relation between each cell and the next.
fn along(line: &Constraint, regions: &Regions, holds: impl Fn(u32, u32) -> bool) -> Vec<Primitive> {
    Primitive::pairs(line.cells.array_windows().copied(), regions.size(), holds)
}

fn on_line(line: &Constraint, automaton: Automaton) -> Vec<Primitive> {
    vec![Primitive::Line(line.cells.clone(), automaton)]
}

/// Each part is compared with the shortest one, which has the fewest possible sums.
fn region_sums(line: &Constraint, regions: &Regions) -> Vec<Primitive> {
    let region = |cell: &Cell| regions.numbers()[*cell];
    let mut parts = Vec::from_iter(line.cells.chunk_by(|a, b| region(a) == region(b)));
    parts.sort_by_key(|part| part.len());
    let equal_to_shortest = |part: &&[Cell]| {
        let added = part.iter().map(|&cell| (cell, 1));
        let terms = added.chain(parts[0].iter().map(|&cell| (cell, -1))).collect();
        Primitive::Sum(Sum { terms, total: 0 })
    };
    parts[1..].iter().map(equal_to_shortest).collect()
}
