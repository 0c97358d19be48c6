//! examples/menu.

use crate::pty::Pty;
use crate::shell::{Shell, project};

fn menu() -> String {
    format!("sh '{}'", project().join("examples/menu").display())
}

#[test]
fn it_comes_back_from_each_game() {
    let mut pty = Pty::start(&menu());
    pty.expect("", "3 Quit");
    pty.expect("1\r", "generation 0");
    pty.expect("q", "Angry Birds");
    // The old menu is back on the screen before the game has let go of the keyboard.
    pty.wait_until("the menu again", |screen| {
        screen.contents().matches("Choose 1 to 3").count() == 2
    });
    pty.expect("seven\r", "'seven' is not 1, 2 or 3.");
    pty.expect("2\r1\r", "Which experiment?");
    pty.expect("3\r4\r", "'4' is not");
    assert_eq!(pty.finish("3\r").1, Some(0));
}

#[test]
fn it_ends_with_its_input() {
    let shown = Shell::new(".").output(&format!("printf '\\n9' | {}", menu()));
    assert_eq!(shown.matches("Choose 1 to 3").count(), 3, "{shown}");
}
