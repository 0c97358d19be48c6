use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{causes, for_random, rows};
use crate::shell::Shell;

const FLY: &str = "birds --speed '108 km/h' --angle 30,60 --gravity 9.82,3.71 --duration 6";

/// A student's program.
#[derive(Clone, Copy)]
struct Program {
    /// Turns km/h into the speed that is used, and degrees into the angle.
    speed_factor: f64,
    angle_factor: f64,
    gravity_factor: f64,
    height: f64,
    decimals: usize,
    /// If it adds up steps: how many there are from one sample to the next.
    steps: Option<usize>,
}

const RIGHT: Program = Program {
    speed_factor: 1.0 / 3.6,
    angle_factor: std::f64::consts::PI / 180.0,
    gravity_factor: 1.0,
    height: 10.0,
    decimals: 2,
    steps: None,
};

impl Program {
    /// Prints the flights of [`FLY`], but planet by planet.
    fn print(self, samples: usize) -> String {
        let mut text = "Planet;Bird;t (s);x (m);y (m)\n".to_owned();
        for (planet, degrees) in [(9.82, 30.0), (9.82, 60.0), (3.71, 30.0), (3.71, 60.0)] {
            let (speed, angle) = (108.0 * self.speed_factor, degrees * self.angle_factor);
            for t in (0..samples).map(|at| 6.0 * at as f64 / (samples - 1) as f64) {
                let (mut upward, gravity) = (speed * angle.sin(), self.gravity_factor * planet);
                let mut y = self.height;
                if let Some(steps) = self.steps {
                    let step = 6.0 / ((samples - 1) * steps) as f64;
                    for _ in 0..(t / step).round() as usize {
                        (y, upward) = (y + upward * step, upward - gravity * step);
                    }
                } else {
                    y += upward * t - gravity * t * t / 2.0;
                }
                let figures = [t, speed * angle.cos() * t, y]
                    .map(|figure| format!("{figure:.0$}", self.decimals));
                text += &format!("g = {planet} m/s²;108 km/h, {degrees}°;{}\n", figures.join(";"));
            }
        }
        text
    }
}

#[test]
fn each_mistake_is_named() {
    for_random(12, (select(vec![5, 20, 100]), 2..7usize), |shell, (samples, decimals)| {
        shell.output(&format!("{FLY} --samples {samples} --precision 9 >expected"));
        let right = Program { decimals, ..RIGHT };
        shell.write("actual", right.print(samples));
        assert_eq!(shell.output("birds diff expected actual"), "");
        for (program, cause) in [
            (
                Program { speed_factor: 1.0, ..right },
                "speed 108 m/s for 30 (3.6 times as much: km/h taken for m/s)",
            ),
            (Program { speed_factor: 0.3, ..right }, "speed 32.4 m/s for 30"),
            (Program { gravity_factor: 9.81 / 9.82, ..right }, "gravity 9.81 m/s2 for 9.82"),
            (
                Program { gravity_factor: 2.0, ..right },
                "gravity 19.64 m/s2 for 9.82 (the half of g t^2 / 2 is left out)",
            ),
            (Program { height: 0.0, ..right }, "height 0 m for 10"),
            (
                Program { height: 12.0, speed_factor: 0.25, ..right },
                "speed 27 m/s for 30; height 12 m for 10",
            ),
        ] {
            shell.write("actual", program.print(samples));
            assert_eq!(causes(shell, "birds diff -q expected actual")[0], cause);
        }
        // 30 radians are -81.127 degrees, which is given to as many digits as the table can tell.
        shell.write("actual", Program { angle_factor: 1.0, ..right }.print(samples));
        let cause = &causes(shell, "birds diff -q expected actual")[0];
        assert!(cause.starts_with("angle -81.1"), "{cause}");
        assert!(cause.ends_with(" degrees for 30 (degrees taken for radians)"), "{cause}");
    });
}

#[test]
fn euler_steps_are_not_taken_for_another_launch() {
    let shell = Shell::new(".");
    shell.output(&format!("{FLY} --samples 13 >expected"));
    for (steps, seconds) in [(1, 0.5), (5, 0.1)] {
        shell.write("actual", Program { steps: Some(steps), decimals: 3, ..RIGHT }.print(13));
        let cause = format!("Euler steps of {seconds} s instead of the formula");
        assert_eq!(causes(&shell, "birds diff expected actual"), [cause]);
    }
}

#[test]
fn columns_go_by_their_titles_and_text_is_no_row() {
    let shell = Shell::new(".");
    shell.write("expected", "t,x,y\n0,0,10\n1,5,12\n");
    shell
        .write("actual", "Hello\ntime,height,distance\n0 s,10 m,0 m\n1 s,12 m,5 m\nGoodbye, all\n");
    assert_eq!(shell.output("birds diff -q expected actual"), "");
    let quoted = r#"birds diff <(printf 'planet\tbird\tt\nMars\tKip\t1\n') <(printf '"planet"\t"bird"\t"t"\n"Mars"\t"Kip"\t"1"\n')"#;
    assert_eq!(shell.output(quoted), "");
    for (header, count) in [("time,height,distance", 4), ("a,b,c", 6), ("t far high", 4)] {
        let delimiter = if header.contains(',') { "," } else { " " };
        shell.write("actual", format!("{header}\n0,0,10\n1,5,12\n").replace(',', delimiter));
        assert_eq!(rows(&shell, "birds diff expected actual").len(), count, "{header}");
    }
}

#[test]
fn a_mistake_is_named_in_a_summary_and_at_the_landing() {
    let shell = Shell::new(".");
    for command in ["summary", "fly --landing"] {
        let table = |bird: &str| format!("<(echo Kip {bird} | birds {command} --planet Mars)");
        for (bird, cause) in
            [("81 30", "speed 22.5 m/s for 25"), ("90 35", "angle 35 degrees for 30")]
        {
            assert_eq!(
                causes(&shell, &format!("birds diff {} {}", table("90 30"), table(bird))),
                [cause]
            );
        }
    }
}

#[test]
fn damage_is_found_but_has_no_cause() {
    let commands = select(vec!["fly --samples 4", "fly --samples 50", "fly --landing", "summary"]);
    for_random(
        100,
        (commands, any::<[Index; 2]>(), 0.5..50.0f64),
        |shell, (command, [row, column], error)| {
            let table = shell.output(&format!(
                "birds example birds | birds {command} --planet Mars --planet Earth | tee expected"
            ));
            let mut lines = Vec::from_iter(
                table.lines().map(|line| Vec::from_iter(line.split('\t').map(str::to_owned))),
            );
            let (row, column) =
                (1 + row.index(lines.len() - 1), 3 + column.index(lines[0].len() - 3));
            let (right, title) = (lines[row][column].clone(), lines[0][column].clone());
            lines[row][column] = format!("{:.3}", right.parse::<f64>().unwrap() + error);
            shell.write(
                "actual",
                String::from_iter(lines.iter().map(|line| line.join("\t") + "\n")),
            );
            let (line, time) =
                (&lines[row], if command == "summary" { "NA" } else { &lines[row][2] });
            assert_eq!(
                rows(shell, "birds diff expected actual"),
                [[&line[0], &line[1], time, &title, &right, &line[column], "NA"]]
            );
        },
    );
}

#[test]
fn a_table_is_the_same_in_every_spelling_and_order() {
    let commands = select(vec![
        "fly --samples 7",
        "fly --drag --landing --columns energy,vx",
        "summary",
        "aim 90",
    ]);
    let names = select(vec!["Kip", "=1+1", "A | B", "Big, \"Red\"", "007", "a\\b", "Total"]);
    for_random(14, (commands, names), |shell, (command, name)| {
        shell.write(
            "birds.csv",
            format!("name,speed,angle\n\"{}\",90,30\nDuck,50,70\n", name.replace('"', "\"\"")),
        );
        let birds = format!("birds {command} --planet Earth --planet Moon birds.csv 2>/dev/null");
        shell.run(&format!("{birds} >expected"));
        for spelling in [
            "--to csv",
            "--to markdown",
            "--to json",
            "--precision 1",
            "--precision 9 --raw",
            "--no-header",
            "--no-header --to csv",
        ] {
            assert_eq!(shell.output(&format!("birds diff expected <({birds} {spelling})")), "");
        }
        let by_time = "birds diff expected <(head -1 expected; tail -n +2 expected | sort -s -t $'\\t' -k 3,3g)";
        assert_eq!(shell.output(by_time), "");
    });
}
