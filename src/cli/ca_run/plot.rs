//! `ca-run plot`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::automata::Glyphs;
use crate::automata::draw::columns::{Choice, Columns, GENERATION_COLUMN};
use crate::automata::draw::plot::{self, Design, Scale};
use crate::automata::study::stats::{self, Table};
use crate::cli::automata::Loader;
use crate::cli::console::{self, Console};
use crate::cli::picture::{self, ChartArgs};
use crate::figure::legible;
use crate::text::table::header::Names;
use crate::text::{InFile, Input};

#[derive(Args)]
#[command(mut_arg("to", picture::without_gif))]
pub struct PlotArgs {
    /// Tables with a header, or frames; each is a series [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The column along the bottom
    #[arg(long, value_name = "COLUMN", default_value = GENERATION_COLUMN)]
    x: String,

    /// The columns to draw; frames have those of 'stats'
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', default_value = "population")]
    y: Vec<String>,

    /// Make a series of the rows that have the same value here
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    /// Give y a logarithmic axis
    #[arg(long, alias = "log-y")]
    log: bool,

    /// Give x a logarithmic axis
    #[arg(long)]
    log_x: bool,

    /// The label of x [default: the title of its column]
    #[arg(long, alias = "xlabel", value_name = "TEXT", allow_hyphen_values = true)]
    x_label: Option<OsString>,

    /// The label of y
    #[arg(long, alias = "ylabel", value_name = "TEXT", allow_hyphen_values = true)]
    y_label: Option<OsString>,

    #[command(flatten)]
    pub chart: ChartArgs,
}

impl PlotArgs {
    pub fn run(&self, loader: &Loader) -> Result<()> {
        self.chart.draw(loader.context, |title| {
            let x = Scale { label: picture::label(&self.x_label)?, is_log: self.log_x };
            let y = Scale { label: picture::label(&self.y_label)?, is_log: self.log };
            let choice = Choice { x: self.x.clone(), y: self.y.clone(), by: self.by.clone() };
            console::begin_task("rows", None);
            let mut tables: Vec<(String, Columns)> = Vec::new();
            for (name, input) in
                self.names().into_iter().zip(loader.context.open_each(&self.files, None))
            {
                let before = tables.last().map(|(_, columns)| columns);
                tables.push((name, read(loader, input?, &choice, before)?));
            }
            Ok(plot::chart(tables, Design { title, x, y }, &Console)?)
        })
    }

    /// The names of the series: the file names without folders and endings, unless two files would
    /// then have the same name.
    fn names(&self) -> Vec<String> {
        let name = |path: &PathBuf, is_short: bool| match path.file_stem().filter(|_| is_short) {
            _ if path.as_os_str() == "-" => "stdin".to_owned(),
            stem => legible(stem.unwrap_or(path.as_os_str()).as_encoded_bytes()),
        };
        let stems: HashSet<_> = self.files.iter().map(|path| name(path, true)).collect();
        let mut names: Vec<_> =
            self.files.iter().map(|path| name(path, stems.len() == self.files.len())).collect();
        names.resize(names.len().max(1), String::new());
        names
    }
}

fn read(
    loader: &Loader,
    mut input: Input,
    choice: &Choice,
    before: Option<&Columns>,
) -> Result<Columns> {
    let name = input.name().to_owned();
    if let Some(columns) = Columns::read(&mut input, choice, before).in_file(&name)? {
        return Ok(columns);
    }
    loader.read(input, Glyphs::default(), None, |reader| {
        let (mut table, mut frame) = (Table::default(), reader.first()?);
        let mut columns = Columns::new(&Names(stats::titles(&frame.rule)), choice, before)?;
        loop {
            columns.add(&table.row(&frame)?, reader.frame_line())?;
            console::advance(1);
            match reader.next_after(&frame)? {
                Some(next) => frame = next,
                None => return Ok(columns),
            }
        }
    })
}
