use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::{Damage, differ_in_one_place, input, seeded};
use crate::text::{Input, Silent, Wait};

fn written(format: Format, columns: &[Column], rows: &[Vec<&[u8]>]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = Output::create(file.path()).unwrap();
    let style = Style { format, titles: Titles::Above, guard: Guard::Off };
    let mut writer = Writer::new(&output, &Silent, style, columns.to_vec());
    rows.iter().for_each(|row| writer.row(row).unwrap());
    writer.finish().and_then(|()| output.finish()).unwrap();
    std::fs::read_to_string(file.path()).unwrap()
}

#[test]
fn only_a_column_of_numbers_has_numbers_and_text_is_never_null() {
    let kinds = [(Kind::Text, "a"), (Kind::Word, "a"), (Kind::Number, "n")];
    let columns = kinds.map(|(kind, title)| Column { title: title.into(), kind });
    let rows = b"NA\tNA\tNA\n7\t7\t123456789012345678901234567890\n\xe9\tx\t007\n";
    let rows = &Vec::from_iter(rows.lines().map(|row| Vec::from_iter(row.split_str("\t"))));
    let expected = r#"[
  {"a": "NA", "a_2": null, "n": null},
  {"a": "7", "a_2": "7", "n": 123456789012345678901234567890},
  {"a": "é", "a_2": "x", "n": "007"}
]
"#;
    assert_eq!(written(Format::Json, &columns, rows), expected);
}

#[test]
fn a_table_without_rows_is_whole() {
    let columns = columns(Kind::Number, ["a", "b"]);
    let latex = "\\begin{tabular}{rr}\n\\hline\na & b \\\\\n\\hline\n\\hline\n\\end{tabular}\n";
    let expected = ["a\tb\n", "a,b\n", "| a | b |\n| ---: | ---: |\n", latex, "[]\n"];
    assert_eq!(Format::ALL.map(|format| written(format, &columns, &[])), expected);
}

/// The rows of a table that has a column `x`.
fn read(text: &str) -> Result<Vec<Vec<BString>>, Fault> {
    let input = &mut input(text);
    let judge = |header: &Header, _: &mut Input| match header.names().position("x") {
        Some(_) => Verdict::Surely(0),
        None => Verdict::No,
    };
    let header = Header::find(input, Vec::new(), judge)?.ok_or("no header")?;
    let (mut rows, mut all) = (Rows::under(header, input)?, Vec::new());
    while rows.advance(input, Wait::Yes)? {
        all.extend(rows.row(input)?.map(|row| row.iter().map(|field| field[..].into()).collect()));
    }
    Ok(all)
}

/// What stands before a table, before each row, between its fields and after it, and round a field.
const WAYS_TO_SAVE: [[&str; 5]; 9] = [
    ["", "", ",", "", ""],
    ["", "", ",", "", "\""],
    ["", "", ", ", "", ""],
    ["My table;;\n;;\n", "", ";", ";", ""],
    ["", "", "\t", "", ""],
    ["sep=:\n", "", ":", "", ""],
    ["", "| ", " | ", " |", ""],
    ["# a remark\n", "", "   ", "", ""],
    ["", "", " ", "", "\""],
];

#[test]
fn only_in_our_own_tsv_is_a_backslash_an_escape() {
    assert_eq!(read("name\tx\nAC\\\\DC\\t\t1").unwrap()[0][0], r"AC\\DC\t");
    assert_eq!(
        read("planet\tbird\tx\nAC\\\\DC\\t\t\"a\" \t1").unwrap()[0],
        ["AC\\DC\t", "\"a\" ", "1"]
    );
}

#[test]
fn a_quote_is_read_in_one_way_or_refused() {
    assert_eq!(
        read("x,y\n1,\"a\n\nb\"\n2,\"c\n3,d").unwrap(),
        [["1", "a\n\nb"], ["2", "\"c"], ["3", "d"]]
    );
    for (rows, cause) in
        [("1,\"a\n2,b\"", "2: a quote opens here"), (r#"1,"a \"b\"""#, "2: a quote is escaped")]
    {
        assert!(
            read(&format!("x,y\n{rows}")).unwrap_err().to_string().starts_with(cause),
            "{rows}"
        );
    }
}

#[test]
fn row_numbers_totals_and_a_repeated_header_are_no_data() {
    assert_eq!(read("\"x\" \"y\"\n\"1\" 5 6").unwrap(), [["1", "5", "6"]]);
    assert_eq!(
        read("n,x\na,1\n\u{feff}n,x\nb,2\nTotal:,3\n\x1a").unwrap(),
        [["a", "1"], ["b", "2"]]
    );
    assert_eq!(read("n,x\nTotal,1\nTotal,2").unwrap().len(), 2);
}

proptest! {
    #![proptest_config(seeded(2000))]
    #[test]
    fn a_saved_table_is_read_back_and_a_slip_stays_where_it_is(
        rows in vec(vec("[a-w]{1,3}( [a-w]{1,3})?|[0-9]{1,3}(\\.[0-9])?", 3), 2..6),
        [above, before, between, after, quote] in proptest::sample::select(&WAYS_TO_SAVE),
        damage in Damage::any(),
    ) {
        let line = |row: &Vec<String>| {
            format!(
                "{before}{quote}{}{quote}{after}\n",
                row.join(&[quote, between, quote].concat())
            )
        };
        let head = format!("{above}{}", line(&["n", "x", "y"].map(String::from).into()));
        let (body, fields) =
            (String::from_iter(rows.iter().map(line)), |row: Vec<BString>| row[..3].to_vec());
        let read = |body: &str| {
            read(&format!("{head}{body}")).map(|rows| Vec::from_iter(rows.into_iter().map(fields)))
        };
        let expected = read(&body).unwrap();
        prop_assert_eq!(&expected, &rows);
        let damaged = damage.apply(&body);
        prop_assert!(
            read(&damaged).ok().is_none_or(|rows| differ_in_one_place(&rows, &expected)),
            "{}{}",
            head,
            damaged
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn any_text_is_read_back(rows in vec(vec("([ -~\t\né\x1b]|https://|www\\.){0,6}", 2), 0..4)) {
        let columns = columns(Kind::Text, ["a", "b"]);
        let fields =
            Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(String::as_bytes))));
        let [csv, markdown, json] = [Format::Csv, Format::Markdown, Format::Json]
            .map(|format| written(format, &columns, &fields));

        let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
        prop_assert_eq!(&records.map(Result::unwrap).collect::<Vec<_>>(), &rows);
        let objects: Vec<_> =
            rows.iter().map(|row| serde_json::json!({"a": row[0], "b": row[1]})).collect();
        prop_assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap(), objects);
        prop_assert_eq!(markdown.lines().count(), 2 + rows.len());
        for (line, row) in markdown.lines().skip(2).zip(&rows) {
            let dialect = Dialect::of_line(line.as_bytes(), b'|');
            let expected = Vec::from_iter(row.iter().map(String::as_bytes));
            prop_assert_eq!(dialect.fields(line.as_bytes(), dialect::Quotes::Honoured), expected);
        }
    }
}
