# Turns TSV with a header into LaTeX definitions: the whole table, and each value by itself.
# report.tex has \Define, and \Table and \Value to use them.

function escape(text,    result, at, character) {
    for (at = 1; at <= length(text); at++) {
        character = substr(text, at, 1)
        # In TSV a backslash comes before another, or stands with a letter for a tab or a line end.
        if (character == "\\" && substr(text, ++at, 1) != "\\")
            character = " "
        if (index("\\{}$&#^_%~<>|\"", character))
            character = "\\texttt{\\char`\\" character "}"
        result = result character
    }
    return result
}

BEGIN { FS = "\t" }

{
    for (column = 1; column <= NF; column++) {
        if (NR == 1) {
            title[column] = $column
            gsub(/_/, " ", $column)
            alignment = alignment (column == 1 ? "l" : "r")
        } else {
            # A row is known by its number, and by its first field if that is a plain word.
            printf "\\Define{%s/%d/%s}{%s}\n", name, NR - 1, title[column], escape($column)
            if ($1 ~ /^[A-Za-z_]+$/)
                printf "\\Define{%s/%s/%s}{%s}\n", name, $1, title[column], escape($column)
        }
        rows = rows (column == 1 ? "" : " & ") "{" escape($column) "}"
    }
    rows = rows (NR == 1 ? " \\\\ \\midrule\n" : " \\\\\n")
}

END {
    printf "\\Define{%s}{\\begin{tabular}{%s} \\toprule\n", name, alignment
    printf "%s\\bottomrule \\end{tabular}}\n", rows
}
