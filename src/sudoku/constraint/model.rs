//! A slow checker for the tests, and random puzzles to try it on. It follows the words of
//! pipelab-variants(7), reads the text of a puzzle itself, and shares no code with the product.

use std::collections::BTreeSet;

use crate::random::Random;

/// A row and a column, from 0.
type Place = (i32, i32);

/// One comment: a kind, and the numbers or the cells of its clue, and its cells.
#[derive(Clone, Debug)]
struct Comment {
    kind: String,
    numbers: Vec<i32>,
    circle: Vec<Place>,
    cells: Vec<Place>,
}

/// A puzzle with the usual boxes. 0 is an empty cell.
#[derive(Clone, Debug)]
pub struct Model {
    side: i32,
    words: Vec<String>,
    negative: Vec<String>,
    comments: Vec<Comment>,
    pub digits: Vec<i32>,
}

fn differ(digits: &[i32]) -> bool {
    BTreeSet::from_iter(digits).len() == digits.len()
}

fn relation(kind: &str, a: i32, b: i32) -> bool {
    match kind {
        "white-dot" => a == b + 1 || b == a + 1,
        "black-dot" => a == b + b || b == a + a,
        "x" => a + b == 10,
        "v" => a + b == 5,
        _ => a > b,
    }
}

impl Model {
    pub fn read(text: &str) -> Self {
        let rows = text.lines().filter(|line| !line.starts_with('#'));
        let digit = |symbol: char| symbol.to_digit(17).unwrap_or(0) as i32;
        let digits = Vec::from_iter(rows.flat_map(str::chars).map(digit));
        let side = digits.len().isqrt() as i32;
        let mut model = Self { side, words: vec![], negative: vec![], comments: vec![], digits };
        let place = |word: &str| {
            let (row, column) = word.strip_prefix('r')?.split_once('c')?;
            Some((row.parse::<i32>().ok()? - 1, column.parse::<i32>().ok()? - 1))
        };
        for (kind, rest) in
            text.lines().filter_map(|line| line.strip_prefix("# ")?.split_once(": "))
        {
            let (clue, cells) = rest.split_once(" = ").unwrap_or(("", rest));
            match kind {
                "variant" => model.words.extend(rest.split(' ').map(str::to_owned)),
                "negative" => model.negative.extend(rest.split(' ').map(str::to_owned)),
                _ => model.comments.push(Comment {
                    kind: kind.to_owned(),
                    numbers: clue.split(' ').filter_map(|word| word.parse().ok()).collect(),
                    circle: clue.split(' ').filter_map(place).collect(),
                    cells: cells.split(' ').filter_map(place).collect(),
                }),
            }
        }
        model
    }

    fn at(&self, (row, column): Place) -> i32 {
        self.digits[(row * self.side + column) as usize]
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let side = self.side;
        (0..side * side).map(move |at| (at / side, at % side))
    }

    /// The box of a cell, and its place in the box.
    fn boxed(&self, (row, column): Place) -> [Place; 2] {
        let height = if self.side == 6 { 2 } else { self.side.isqrt() };
        let width = self.side / height;
        [(row / height, column / width), (row % height, column % width)]
    }

    /// Whether two filled cells keep the rules of the whole board.
    fn get_along(&self, one: Place, other: Place) -> bool {
        let has = |word: &str| self.words.iter().any(|known| known == word);
        let (down, across) = ((one.0 - other.0).abs(), (one.1 - other.1).abs());
        let (a, b) = (self.at(one), self.at(other));
        let on_diagonal =
            |test: fn(Place, i32) -> bool| test(one, self.side) && test(other, self.side);
        let must_differ = down * across == 0
            || self.boxed(one)[0] == self.boxed(other)[0]
            || has("disjoint-groups") && self.boxed(one)[1] == self.boxed(other)[1]
            || has("anti-knight") && down * across == 2
            || has("anti-king") && down * across == 1
            || has("x") && on_diagonal(|(row, column), _| row == column)
            || has("x") && on_diagonal(|(row, column), side| row + column == side - 1);
        let is_forbidden = |kind: &String| {
            let is_lifting = |mark: &Comment| {
                let family =
                    if kind.ends_with("dot") { ["white-dot", "black-dot"] } else { ["x", "v"] };
                family.contains(&&*mark.kind)
                    && mark.cells.contains(&one)
                    && mark.cells.contains(&other)
            };
            relation(kind, a, b) && !self.comments.iter().any(is_lifting)
        };
        let are_too_close = || {
            has("non-consecutive") && (a - b).abs() == 1 || self.negative.iter().any(is_forbidden)
        };
        !(must_differ && a == b || down + across == 1 && are_too_close())
    }

    /// Whether a comment holds, if all its cells are filled.
    fn holds(&self, Comment { kind, numbers, circle, cells }: &Comment) -> bool {
        let line = Vec::from_iter(cells.iter().map(|&cell| self.at(cell)));
        let (sum, clue) = (|digits: &[i32]| digits.iter().sum::<i32>(), numbers.first().copied());
        let (first, last) = (line[0], line[line.len() - 1]);
        let count = |digits: &[i32], digit| digits.iter().filter(|&&other| other == digit).count();
        match &**kind {
            "cage" => differ(&line) && clue.is_none_or(|clue| sum(&line) == clue),
            "sum" | "little-killer" => Some(sum(&line)) == clue,
            "all-different" | "diagonal" => differ(&line),
            "arrow" => {
                sum(&line) == circle.iter().fold(0, |number, &cell| 10 * number + self.at(cell))
            }
            "thermo" => line.is_sorted() && differ(&line),
            "white-dot" | "black-dot" | "x" | "v" | "greater" => relation(kind, first, last),
            "odd" => line.iter().all(|digit| digit % 2 == 1),
            "even" => line.iter().all(|digit| digit % 2 == 0),
            "candidates" => line.iter().all(|digit| numbers.contains(digit)),
            "equal" => count(&line, first) == line.len(),
            "palindrome" => line.iter().eq(line.iter().rev()),
            "renban" => {
                differ(&line) && line.iter().all(|a| line.iter().all(|b| a - b < line.len() as i32))
            }
            "whisper" => line.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= clue.unwrap_or(5)),
            "between" => {
                line[1..line.len() - 1].iter().all(|digit| (digit - first) * (digit - last) < 0)
            }
            "region-sum" => {
                let runs = cells.chunk_by(|&a, &b| self.boxed(a)[0] == self.boxed(b)[0]);
                BTreeSet::from_iter(
                    runs.map(|run| run.iter().map(|&cell| self.at(cell)).sum::<i32>()),
                )
                .len()
                    == 1
            }
            "quad" => numbers.iter().all(|&digit| count(&line, digit) >= count(numbers, digit)),
            "sandwich" => {
                let mut parts = line.split(|&digit| digit == 1 || digit == self.side);
                parts.nth(1).map(sum) == clue
            }
            "x-sum" => Some(sum(&line[..first as usize])) == clue,
            "skyscraper" => {
                let is_seen = |&at: &usize| line[..at].iter().all(|&before| before < line[at]);
                Some((0..line.len()).filter(is_seen).count() as i32) == clue
            }
            _ => panic!("the model lacks the kind {kind}"),
        }
    }

    /// Whether the digit of `place` keeps every rule whose cells are all filled.
    fn fits(&self, place: Place) -> bool {
        let is_filled = |&cell: &Place| self.at(cell) > 0;
        let is_due = |comment: &&Comment| {
            let mut cells = comment.cells.iter().chain(&comment.circle);
            cells.clone().any(|&cell| cell == place) && cells.all(is_filled)
        };
        self.places().filter(is_filled).all(|other| other == place || self.get_along(place, other))
            && self.comments.iter().filter(is_due).all(|comment| self.holds(comment))
    }

    /// Every solution, in the order of their lines.
    pub fn solutions(&mut self) -> Vec<Vec<i32>> {
        let mut found = Vec::new();
        if self.places().all(|place| self.at(place) == 0 || self.fits(place)) {
            self.fill(&mut found);
        }
        found
    }

    fn fill(&mut self, found: &mut Vec<Vec<i32>>) {
        let Some(at) = self.digits.iter().position(|&digit| digit == 0) else {
            return found.push(self.digits.clone());
        };
        for digit in 1..=self.side {
            self.digits[at] = digit;
            if self.fits((at as i32 / self.side, at as i32 % self.side)) {
                self.fill(found);
            }
        }
        self.digits[at] = 0;
    }

    /// A random comment of this kind that holds on this full board, if one is soon found.
    pub fn true_comment(&self, kind: &str, random: &mut Random) -> Option<String> {
        let comment =
            (0..300).map(|_| self.any_comment(kind, random)).find(|comment| self.holds(comment))?;
        let name = |&(row, column): &Place| format!(" r{}c{}", row + 1, column + 1);
        let numbers = comment.numbers.iter().map(|number| format!(" {number}"));
        let clue = String::from_iter(numbers.chain(comment.circle.iter().map(name)));
        let equals = if clue.is_empty() { "" } else { " =" };
        Some(format!(
            "# {kind}:{clue}{equals}{}\n",
            String::from_iter(comment.cells.iter().map(name))
        ))
    }

    fn any_comment(&self, kind: &str, random: &mut Random) -> Comment {
        let (side, mut anywhere) = (self.side, Vec::from_iter(self.places()));
        random.shuffle(&mut anywhere);
        let mut below = |bound: i32| random.below(bound as u64) as i32;
        let ((row, column), way) = (anywhere[0], below(4));
        let turned = |(row, column): Place| match way {
            0 => (row, column),
            1 => (column, row),
            2 => (row, side - 1 - column),
            _ => (side - 1 - column, row),
        };
        // Half of the constraints are compact, as real ones are.
        if below(2) == 0 {
            anywhere.sort_by_key(|other| (other.0 - row).abs() + (other.1 - column).abs());
        }
        let cells: Vec<Place> = match kind {
            "white-dot" | "black-dot" | "x" | "v" | "greater" => anywhere[..2].to_vec(),
            "sandwich" | "x-sum" | "skyscraper" => (0..side).map(|at| turned((row, at))).collect(),
            "little-killer" => (row..side).map(|at| turned((at, at - row))).collect(),
            "diagonal" => (0..side).map(|at| turned((at, at))).collect(),
            "quad" => [0, 1, 2, 3]
                .map(|at| (row.min(side - 2) + at / 2, column.min(side - 2) + at % 2))
                .into(),
            "between" => anywhere[..3 + below(2) as usize].to_vec(),
            "sum" | "arrow" => anywhere[..1 + below(12) as usize].to_vec(),
            "cage" => anywhere[..1 + below(side) as usize].to_vec(),
            _ => anywhere[..2 + below(4) as usize].to_vec(),
        };
        let sum = cells.iter().map(|&cell| self.at(cell)).sum();
        let numbers = match kind {
            "cage" if below(5) == 0 => vec![],
            "cage" | "sum" | "little-killer" => vec![sum],
            "sandwich" | "x-sum" => vec![below(sum + 1)],
            "skyscraper" | "whisper" => vec![1 + below(side)],
            "quad" | "candidates" => (0..=below(4)).map(|_| 1 + below(side)).collect(),
            _ => vec![],
        };
        let circle_length = if kind == "arrow" { 1 + usize::from(sum > 10) } else { 0 };
        let circle = anywhere[anywhere.len() - circle_length..].to_vec();
        Comment { kind: kind.to_owned(), numbers, circle, cells }
    }
}
