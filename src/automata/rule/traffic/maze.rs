//! Draws the `maze` starting world. It is a perfect maze: between any two of its rooms there is
//! exactly one way.

use crate::automata::world::Shape;
use crate::random::Random;

/// The distance between two walls: a room is six cells wide, and a wall one.
const PITCH: i64 = 7;
const MOST_COLUMNS: i64 = 8;

/// The walls of a maze from the top of a world to its bottom, with a door in the west and one in
/// the east. The world must be large enough for at least one room.
pub fn walls(width: i64, height: i64, seed: u64) -> Vec<Shape> {
    let (columns, rows) = ((width / 2 / PITCH).min(MOST_COLUMNS), (height - 1) / PITCH);
    let (west, mut random) = ((width - columns * PITCH) / 2, Random::new(seed));
    let mut rooms = carve_rooms(columns as usize, rows as usize, &mut random);
    let [entrance, exit] = [(); 2].map(|()| random.below(rows as u64) as usize);
    rooms[entrance * columns as usize].opens_west = true;

    let east = west + columns * PITCH;
    let mut walls = vec![Shape::Rect((west, rows * PITCH), (east, height - 1))];
    let upright = |x, y| Shape::Rect((x, y), (x, y + PITCH));
    for (row, rooms) in rooms.chunks(columns as usize).enumerate() {
        let y = row as i64 * PITCH;
        for (x, room) in (west..).step_by(PITCH as usize).zip(rooms) {
            walls.extend((!room.opens_west).then(|| upright(x, y)));
            walls.extend((!room.opens_north).then(|| Shape::Rect((x, y), (x + PITCH, y))));
        }
        walls.extend((row != exit).then(|| upright(east, y)));
    }
    walls
}

#[derive(Clone, Copy, Default)]
struct Room {
    is_reached: bool,
    opens_west: bool,
    opens_north: bool,
}

/// The rooms, row by row, opened by a random depth-first search. The walk breaks into a new room
/// while it can, and then backs up, which makes long, winding corridors.
fn carve_rooms(columns: usize, rows: usize, random: &mut Random) -> Vec<Room> {
    let mut rooms = vec![Room::default(); columns * rows];
    let mut walk = vec![random.below(rooms.len() as u64) as usize];
    while let Some(&at) = walk.last() {
        rooms[at].is_reached = true;
        let (column, row) = (at % columns, at / columns);
        let neighbours = [
            (column > 0).then(|| at - 1),
            (column + 1 < columns).then(|| at + 1),
            (row > 0).then(|| at - columns),
            (row + 1 < rows).then(|| at + columns),
        ];
        let fresh = Vec::from_iter(
            neighbours.into_iter().flatten().filter(|&room| !rooms[room].is_reached),
        );
        if fresh.is_empty() {
            walk.pop();
            continue;
        }
        let next = fresh[random.below(fresh.len() as u64) as usize];
        let later = &mut rooms[at.max(next)];
        *(if next / columns == row { &mut later.opens_west } else { &mut later.opens_north }) =
            true;
        walk.push(next);
    }
    rooms
}
