use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::text::Silent;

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

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn any_text_is_read_back(rows in vec(vec("([ -~\t\né\x1b]|https://|www\\.){0,6}", 2), 0..4)) {
        let columns = columns(Kind::Text, ["a", "b"]);
        let fields = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(String::as_bytes))));
        let [csv, markdown, json] =
            [Format::Csv, Format::Markdown, Format::Json].map(|it| written(it, &columns, &fields));

        let records = csv::Reader::from_reader(csv.as_bytes()).into_records();
        prop_assert_eq!(&records.map(Result::unwrap).collect::<Vec<_>>(), &rows);
        let objects: Vec<_> = rows.iter().map(|row| serde_json::json!({"a": row[0], "b": row[1]})).collect();
        prop_assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap(), objects);
        prop_assert_eq!(markdown.lines().count(), 2 + rows.len());
        for (line, row) in markdown.lines().skip(2).zip(&rows).filter(|it| !it.0.contains('"')) {
            let expected: Vec<_> = row.iter().map(|it| it.trim_matches(' ').as_bytes()).collect();
            prop_assert_eq!(markdown::cells(line.as_bytes()), expected);
        }
    }
}
