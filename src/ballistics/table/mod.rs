//! Reads tables of birds and of planets, as people save them.

mod fields;
mod header;
mod quantity;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use bstr::{BString, ByteSlice};

use self::fields::Separator;
use self::header::{Columns, LineKind, Quantities};
use super::{Bird, Planet};
use crate::text::{Fault, Input, Wait, plural};

const LONGEST_NAME: usize = 1000;

/// What a row of a table becomes.
pub trait Record {
    const QUANTITIES: Quantities;

    fn new(name: BString, values: [f64; 2]) -> Self;
    fn name(&self) -> &[u8];
}

impl Record for Bird {
    const QUANTITIES: Quantities = [&quantity::SPEED, &quantity::ANGLE];

    fn new(name: BString, [speed, angle]: [f64; 2]) -> Self {
        Self { name, speed, angle }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }
}

impl Record for Planet {
    const QUANTITIES: Quantities = [&quantity::MASS, &quantity::RADIUS];

    fn new(name: BString, [mass, radius]: [f64; 2]) -> Self {
        Self { name, mass, radius }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }
}

pub struct Table<R> {
    input: Input,
    form: Form<R>,
}

/// What the lines so far have shown about those to come.
struct Form<R> {
    columns: Columns,
    separator: Option<Separator>,
    /// Whether a header or a row has been read.
    has_begun: bool,
    record: PhantomData<R>,
}

impl<R: Record> Table<R> {
    pub fn new(input: Input) -> Self {
        let columns = Columns::usual(R::QUANTITIES);
        Self {
            input,
            form: Form { columns, separator: None, has_begun: false, record: PhantomData },
        }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next row is not at hand and `wait` forbids waiting.
    pub fn next_record(&mut self, wait: Wait) -> Result<Option<R>, Fault> {
        self.input.attempt(wait, |input| {
            while let Some(line) = input.next_line()? {
                if let Some(record) =
                    self.form.read(line.text).map_err(|cause| line.fault(cause))?
                {
                    return Ok(Some(record));
                }
            }
            if self.form.has_begun { Ok(None) } else { Err(Fault::new("the input holds no table")) }
        })
    }
}

impl<R: Record> Form<R> {
    fn read(&mut self, text: &[u8]) -> Result<Option<R>, String> {
        // Tables that were joined with `cat` bring their own marks and headers.
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let content = text.trim_ascii();
        let is_hint = content.len() <= 5 && content.to_ascii_lowercase().starts_with(b"sep=");
        if is_hint || content.iter().all(|byte| b" \t,;".contains(byte)) {
            return Ok(None);
        }
        if content.starts_with(b"#") || content.starts_with(b"\"#") {
            let comment = content.replacen("#", "", 1);
            let comment = comment.trim_start_with(|c| c == '#' || c == ' ');
            if !self.take_header(comment, LineKind::Comment)? && !self.has_begun {
                self.columns.take_units_from(comment, R::QUANTITIES);
            }
            return Ok(None);
        }
        match self.read_row(text) {
            Ok(record) => Ok(Some(record)),
            Err(_) if self.take_header(text, LineKind::Plain)? => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    fn take_header(&mut self, text: &[u8], kind: LineKind) -> Result<bool, String> {
        let Some(columns) = Columns::from_header(text, kind, R::QUANTITIES)? else {
            return Ok(false);
        };
        (self.columns, self.separator, self.has_begun) = (columns, None, true);
        Ok(true)
    }

    /// A row is split like the one before it. Otherwise the first separator that fits is taken.
    fn read_row(&mut self, text: &[u8]) -> Result<R, String> {
        if let Some(separator @ Separator::Mark(_)) =
            self.separator.filter(|known| known.is_in(text))
        {
            return self.split_row(text, separator);
        }
        let mut first_cause = None;
        for separator in Separator::all_in(text) {
            match self.split_row(text, separator) {
                Ok(record) => {
                    (self.separator, self.has_begun) = (Some(separator), true);
                    return Ok(record);
                }
                Err(cause) => first_cause.get_or_insert(cause),
            };
            // A name may hold a space or a comma by chance, but not a tab. And where columns are
            // aligned, a number at the end of a name must not stand in for a missing field.
            let is_aligned = separator == Separator::Gap && self.separator == Some(separator);
            if separator == Separator::Mark(b'\t')
                || is_aligned && ends_name_with_number(text, self.columns)
            {
                break;
            }
        }
        Err(first_cause.unwrap_or_else(|| self.wrong_count(1)))
    }

    fn split_row(&self, text: &[u8], separator: Separator) -> Result<R, String> {
        let Columns { count, name, values } = self.columns;
        let mut fields = separator.split(text);
        while fields.len() > count && fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.len() > count && separator == Separator::Mark(b'\t') {
            fields.retain(|field| !field.is_empty());
        }
        if fields.len() > count && separator == Separator::Space {
            let words: Vec<_> = fields.drain(name..=name + fields.len() - count).collect();
            if words[1..]
                .iter()
                .any(|word| word.find_byteset(".,").is_some() && quantity::number(word).is_some())
            {
                return Err(self.wrong_count(fields.len() + words.len()));
            }
            fields.insert(name, words.join(&b' ').into());
        }
        if fields.len() != count {
            return Err(self.wrong_count(fields.len()));
        }
        if fields[name].is_empty() || fields[name].len() > LONGEST_NAME {
            return Err(format!("the name is missing, or longer than {LONGEST_NAME} bytes"));
        }
        let value =
            |index: usize| R::QUANTITIES[index].value(&fields[values[index].0], values[index].1);
        Ok(R::new(fields[name].to_vec().into(), [value(0)?, value(1)?]))
    }

    fn wrong_count(&self, found: usize) -> String {
        let [first, second] = R::QUANTITIES.map(|quantity| quantity.name());
        let (found, count) = (plural(found, "field"), self.columns.count);
        format!(
            "the row has {found}, and the table has {count} columns, with name, {first} and {second}"
        )
    }
}

fn ends_name_with_number(text: &[u8], columns: Columns) -> bool {
    let fields = Separator::Gap.split(text);
    let last_word = fields.get(columns.name).and_then(|name| name.rsplit_str(" ").next());
    last_word.and_then(quantity::number).is_some()
}
