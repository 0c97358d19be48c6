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
                    {'birds plot --planet Mars birds','ca-run render frames'}' --to gif'; do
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
    let mut decoder = gif::DecodeOptions::new()
        .read_info(File::open(shell.folder.join("glider.gif")).unwrap())
        .unwrap();
    assert_eq!((decoder.width(), decoder.height()), (14, 14));
    let mut screen = [[0; 14]; 14];
    for moved in 0..3 {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        for (row, pixels) in
            screen[frame.top.into()..].iter_mut().zip(frame.buffer.chunks(frame.width.into()))
        {
            row[frame.left.into()..][..pixels.len()].copy_from_slice(pixels);
        }
        let glider = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].map(|(x, y)| (x + moved, y + moved));
        let expected: [[u8; 14]; 14] = std::array::from_fn(|y| {
            std::array::from_fn(|x| glider.contains(&(x / 2, y / 2)).into())
        });
        assert_eq!(screen, expected);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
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
