//! The binary formats, whose bytes may change with a crate: what they show, and that it repeats.

use std::fs::File;
use std::io::BufReader;

use crate::shell::{Shell, lacks};

const NAMES: [&str; 3] = ["<b>&\"", "$5 to $6", "Ἑρμῆς"];

fn shell_with_birds() -> Shell {
    let shell = Shell::new(".");
    shell.write(
        "birds",
        format!("{}\t60\t40\n{}\t50\t70\n{}\t70\t10\n", NAMES[0], NAMES[1], NAMES[2]),
    );
    shell
}

/// The width, and the colour of each pixel.
fn read_png(shell: &Shell, name: &str) -> (usize, Vec<[u8; 3]>) {
    let mut decoder =
        png::Decoder::new(BufReader::new(File::open(shell.folder.join(name)).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn two_runs_give_the_same_bytes() {
    shell_with_birds().output(
        "set -e; ca-run random --rule StarWars --size 40 | ca-run -n 5 >frames
         for job in {'birds plot birds','ca-run plot frames','ca-run render frames'}' --to '{pdf,svg,png} \
                    'ca-run render --strip --hex --grid --label -q frames --to '{pdf,svg,png} \
                    {'birds plot --planet Mars birds','ca-run render frames'{,' --legend'}}' --to gif'; do
             $job >first; test -s first; PIPELAB_SIMD=baseline $job | cmp - first
         done",
    );
}

#[test]
fn a_pdf_holds_its_labels_as_text() {
    if lacks(&["pdftotext"]) {
        return;
    }
    let shell = shell_with_birds();
    let text = shell
        .output("birds plot --planet Mars -o plot.pdf birds && pdftotext -enc UTF-8 plot.pdf -");
    for label in
        NAMES.into_iter().chain(["Flights of 3 birds on Mars", "distance (m)", "height (m)"])
    {
        assert!(text.contains(label), "{label} in {text}");
    }
}

#[test]
fn a_png_has_each_curve_and_the_title() {
    let shell = shell_with_birds();
    shell.output("birds plot --planet Mars -o plot.png birds");
    let (width, pixels) = read_png(&shell, "plot.png");
    for color in [[0x00, 0x72, 0xb2], [0xd5, 0x5e, 0x00], [0x00, 0x9e, 0x73]] {
        assert!(pixels.iter().filter(|&&pixel| pixel == color).count() > 1000, "{color:?}");
    }
    assert!(pixels[..70 * width].iter().filter(|&&pixel| pixel == [0x22; 3]).count() > 1000);
}

#[test]
fn a_long_flight_makes_a_small_plot() {
    let size = shell_with_birds()
        .output("birds plot --planet Mars --landing --samples 1e6 --to svg birds | wc -c");
    assert!(size.trim().parse::<u32>().unwrap() < 20_000, "{size}");
}

#[test]
fn a_gif_shows_every_frame_through_one_viewport() {
    let shell = Shell::new(".");
    shell.output("echo 'bo$2bo$3o!' | ca-run render -n 8 --every 4 --scale 2 -o glider.gif");
    let screen = |moved: usize| {
        let glider = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].map(|(x, y)| (x + moved, y + moved));
        Vec::from_iter((0..14 * 14).map(|at| u8::from(glider.contains(&(at % 14 / 2, at / 28)))))
    };
    assert_eq!(read_gif(&shell, "glider.gif"), [0, 1, 2].map(screen));
}

#[test]
fn flights_in_a_gif_keep_one_true_clock() {
    let shell = Shell::new(".");
    // Thrown straight up, they land after 2 and after 4 seconds.
    shell.output(
        "birds plot --speed '10,20 m/s' --angle 90 --gravity 10 --height 0 --landing -o up.gif",
    );
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(shell.folder.join("up.gif")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    let hundredths: u16 = frames[..frames.len() - 1].iter().map(|frame| frame.delay).sum();
    assert_eq!(hundredths, 400);
    // A frame holds what has changed, so its top is the higher bird, which turns at half time.
    let highest = (1..frames.len()).min_by_key(|&at| frames[at].top).unwrap();
    assert!((37..=43).contains(&highest), "{highest}");
}

#[test]
fn a_pdf_is_old_enough_for_pdflatex() {
    let script =
        "birds plot birds -o a.pdf; life random | ca-run render -o b.pdf; head -qc 8 ?.pdf";
    assert_eq!(shell_with_birds().output(script), "%PDF-1.4%PDF-1.4");
}

#[test]
fn a_png_of_cells_has_the_colours_of_the_rule() {
    let shell = Shell::new(".");
    shell.output("echo 'A.B!' | ca-run render --rule fixtures/ca-run/rules/Spread.rule:P3,1 --scale 1 -o cells.png");
    assert_eq!(read_png(&shell, "cells.png"), (3, vec![[255, 0, 0], [0, 0, 0], [0, 0, 255]]));
}

/// What the screen shows after each frame.
fn read_gif(shell: &Shell, name: &str) -> Vec<Vec<u8>> {
    let file = File::open(shell.folder.join(name)).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        let rows = screen.chunks_mut(width).skip(frame.top.into());
        for (row, pixels) in rows.zip(frame.buffer.chunks(frame.width.into())) {
            row[frame.left.into()..][..pixels.len()].copy_from_slice(pixels);
        }
        screen.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_followed_ship_loops_after_whole_periods() {
    let shell = Shell::new(".");
    shell.output(
        "ca-run new --edge infinite | ca-run place lwss 0 0 | ca-run render --follow -o one.gif
         ca-run new --size 9x8 | ca-run place lwss -6 2 | ca-run render --follow -n 42 -q -o many.gif",
    );
    let (one, many) = (read_gif(&shell, "one.gif"), read_gif(&shell, "many.gif"));
    assert_eq!((one.len(), many.len()), (4, 40));
    assert!(many.chunks(4).all(|period| period == one) && one[0] != one[2]);
}

#[test]
fn a_light_strip_has_its_cells_between_the_lines_of_a_grid() {
    let shell = Shell::new(".");
    let text = shell.output(
        "echo '3o!' | ca-run -n 1 >frames; options='--strip --theme light --grid --scale 10 frames'
         ca-run render $options -o strip.png; ca-run render $options --label --legend --to svg",
    );
    for word in [">0<", ">1<", ">dead<", ">alive<"] {
        assert!(text.contains(word), "{word}");
    }
    let (width, pixels) = read_png(&shell, "strip.png");
    let row = |y: usize| {
        let runs =
            pixels[y * width..][..width].chunk_by(|a, b| a == b).filter(|run| run.len() == 9);
        String::from_iter(runs.map(|run| if run[0] == [255; 3] { '.' } else { 'x' }))
    };
    assert_eq!([25, 35].map(row), [".......x..", ".xxx...x.."]);
}

#[test]
fn no_attribute_of_an_svg_is_too_long_for_libxml2() {
    let svg = Shell::new(".").output("ca-run random --size 300 | ca-run render --to svg");
    assert!(svg.len() > 500_000 && svg.lines().all(|line| line.len() < 20_000));
}
