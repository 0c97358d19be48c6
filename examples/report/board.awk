# Draws a 9x9 solution (the second file) in LaTeX, with the givens (the first file) in bold.

NR == FNR { givens[FNR] = $0; next }

FNR == 1 { print "\\Define{solution}{\\begin{tabular}{|ccc|ccc|ccc|} \\hline" }

{
    for (column = 1; column <= 9; column++) {
        digit = substr($0, column, 1)
        style = substr(givens[FNR], column, 1) == digit ? "\\textbf" : "\\textcolor{gray}"
        printf "%s{%s} %s", style, digit, column < 9 ? "& " : "\\\\"
    }
    print FNR % 3 ? "" : " \\hline"
}

END { print "\\end{tabular}}" }
