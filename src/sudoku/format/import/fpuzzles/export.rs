//! Writes a board as the JSON of f-puzzles, in that program's own terms wherever it has them. The
//! kinds that it cannot draw get a drawing too, and the rules are stated in prose.

use serde_json::{Value, json};

use super::{KINDS, OWN_KEY, Place, RULES};
use crate::sudoku::constraint::kinds::*;
use crate::sudoku::constraint::{Arrangement, Constraint, Frame, Look, Tint};
use crate::sudoku::digits::Digits;
use crate::sudoku::format::constraint_comments;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Layout, Regions, Rule, Size};

pub fn json(board: &Board) -> Value {
    let (layout, size) = (&*board.layout, board.size());
    let mut writer = Writer { size, puzzle: json!({ "size": size.side(), "grid": grid(board) }) };
    writer.write_rules(layout);
    layout.variant().constraints.iter().for_each(|constraint| writer.write(constraint));
    let rules = layout.variant().rules_in_words(|_| None);
    if !rules.is_empty() {
        writer.puzzle["ruleset"] = rules.join("\n").into();
    }
    writer.puzzle
}

fn grid(board: &Board) -> Value {
    let (size, regions) = (board.size(), board.layout.regions().numbers());
    let usual = Regions::boxes(size.squarest_boxes());
    let lists = board.layout.variant().constraints.iter().filter(|list| *list.kind == CANDIDATES);
    let cell = |at: Cell| {
        let mut cell = match board.cells[at] {
            Some(digit) => json!({ "value": digit.number(), "given": true }),
            None => json!({}),
        };
        if regions[at] != usual.numbers()[at] {
            cell["region"] = regions[at].into();
        }
        let mut lists = lists.clone().filter(|list| list.cells.contains(&at));
        if let Some(first) = lists.next() {
            let digits = Digits::from_iter(first.digits().iter().copied());
            cell["givenPencilMarks"] = digits.iter().map(|digit| digit.number()).collect();
        }
        cell
    };
    let cells = Vec::from_iter((0..size.cell_count()).map(cell));
    cells.chunks(size.side()).collect()
}

struct Writer {
    size: Size,
    puzzle: Value,
}

impl Writer {
    fn push(&mut self, key: &str, item: Value) {
        match self.puzzle[key].as_array_mut() {
            Some(items) => items.push(item),
            None => self.puzzle[key] = json!([item]),
        }
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.size.cell_name(cell).to_uppercase()).collect()
    }

    fn write_rules(&mut self, layout: &Layout) {
        let variant = layout.variant();
        let others = [
            ("diagonal+", Rule::X),
            ("diagonal-", Rule::X),
            ("nonconsecutive", Rule::NonConsecutive),
        ];
        for (key, _) in RULES.into_iter().chain(others).filter(|&(_, rule)| variant.has(rule)) {
            self.puzzle[key] = true.into();
        }
        for window in layout.houses().filter(|&house| layout.house_kind(house) == "window") {
            self.push("extraregion", json!({ "cells": self.names(layout.cells(window)) }));
        }
        let is_negative = |kind: &Kind| variant.negative.contains(&kind);
        if is_negative(&WHITE_DOT) {
            self.puzzle["nonconsecutive"] = true.into();
        }
        if is_negative(&BLACK_DOT) {
            self.push("negative", "ratio".into());
        }
        match [&X, &V].map(is_negative) {
            [true, true] => self.push("negative", "xv".into()),
            [true, false] => self.push("negative", "x".into()),
            [false, true] => self.push("negative", "v".into()),
            [false, false] => {}
        }
        // In f-puzzles a dot lifts the rule, so it is stated again there.
        let is_dot = |dot: &&Constraint| [&WHITE_DOT, &BLACK_DOT].contains(&dot.kind);
        for dot in variant.constraints.iter().filter(is_dot) {
            let are_neighbours =
                self.size.neighbours(dot.cells[0]).any(|cell| cell == dot.cells[1]);
            if variant.has(Rule::NonConsecutive) && are_neighbours {
                self.push("whispers", json!({ "lines": [self.names(&dot.cells)], "value": "2" }));
            }
        }
    }

    fn write(&mut self, constraint: &Constraint) {
        let (kind, cells) = (constraint.kind, self.names(&constraint.cells));
        let known = KINDS.iter().find(|(_, known, _)| *known == kind);
        match (kind.look, known) {
            (Look::Letter, _) => self.push("xv", json!({ "cells": cells, "value": kind.noun })),
            (Look::Chevron, _) => {
                self.push("thermometer", json!({ "lines": [[cells[1], cells[0]]] }))
            }
            (Look::Diagonal, _) => {
                let key = if constraint.cells.contains(&0) { "diagonal-" } else { "diagonal+" };
                self.puzzle[key] = true.into();
            }
            (Look::Tags, _) => {
                let (firsts, seconds) = (&cells[..cells.len() - 1], &cells[1..]);
                self.push("clone", json!({ "cells": firsts, "cloneCells": seconds }));
            }
            (Look::List, _) if self.is_in_grid(constraint) => {}
            (_, Some(&(key, _, place))) if constraint.clue_cells().is_sorted() => {
                self.write_known(constraint, key, place)
            }
            _ => {
                let (cells, text) = (
                    self.names(&constraint.all_cells()),
                    constraint_comments::text(constraint, self.size),
                );
                let label = constraint.number().map(|sum| format!("Σ{sum}")).unwrap_or_default();
                self.push(OWN_KEY, json!({ "cells": cells, "value": text }));
                self.push("cage", json!({ "cells": cells, "value": label, "outlineC": "#000000", "fontC": "#000000" }));
            }
        }
    }

    /// Whether the grid has this list of candidates. It has room for only one in a cell.
    fn is_in_grid(&self, list: &Constraint) -> bool {
        let digits = Digits::from_iter(list.digits().iter().copied());
        let numbers = Value::from_iter(digits.iter().map(|digit| digit.number()));
        let side = self.size.side();
        list.cells.iter().all(|cell| {
            self.puzzle["grid"][cell / side][cell % side]["givenPencilMarks"] == numbers
        })
    }

    fn write_known(&mut self, constraint: &Constraint, key: &str, place: Place) {
        let (cells, circle) = (self.names(&constraint.cells), self.names(constraint.clue_cells()));
        let mut item = match place {
            Place::Cell => {
                return cells.into_iter().for_each(|cell| self.push(key, json!({ "cell": cell })));
            }
            Place::Cells => json!({ "cells": cells }),
            Place::Outside => json!({}),
            Place::Lines => match constraint.start_of_shaft(self.size) {
                Some(start) => {
                    let shaft = [self.names(&[start]), cells].concat();
                    json!({ "cells": circle, "lines": [shaft] })
                }
                None => json!({ "lines": [cells] }),
            },
        };
        if let Some(number) = constraint.number() {
            item["value"] = number.to_string().into();
        }
        match constraint.kind.look {
            Look::Quad => {
                item["values"] = constraint.digits().iter().map(|digit| digit.number()).collect()
            }
            Look::Line(tint) if tint != Tint::Grey => {
                let colour = ["#F067F0", "#67F067", "#2ECBFF"][tint as usize];
                self.push("line", json!({ "lines": item["lines"], "outlineC": colour, "width": 0.3, "isNewConstraint": true }));
            }
            Look::Outside(frame) => self.place_outside(constraint, frame, &mut item),
            _ => {}
        }
        self.push(key, item);
    }

    fn place_outside(&mut self, constraint: &Constraint, frame: Frame, item: &mut Value) {
        let (row, column) = constraint.place_outside(self.size);
        let (down, right) =
            Arrangement::direction(&constraint.cells, self.size).unwrap_or_default();
        item["cell"] = format!("R{row}C{column}").into();
        let framed = match frame {
            Frame::Pointer => {
                let letters = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }];
                return item["direction"] = letters.concat().into();
            }
            Frame::None => return,
            Frame::Circle => "○",
            Frame::Square => "□",
        };
        for (value, size) in [(json!(framed), 1.2), (item["value"].clone(), 0.5)] {
            self.push("text", json!({ "cells": [item["cell"]], "value": value, "fontC": "#000000", "size": size, "isNewConstraint": true }));
        }
    }
}
