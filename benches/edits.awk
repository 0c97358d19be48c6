# The five edits as an awk user would write them: right for clean rows, and checking nothing.
BEGIN {
    FS = ","
    OFS = ";"
}

NR == 1 {
    print $1, $4, "Rating", $3, $6, $7, "Approved"
}

NR > 1 && $3 == "0" {
    list = $6
    for (field = 7; field < NF; field++)
        list = list "," $field

    verdict = "no"
    if ($2 == "")
        word = ""
    else if ($2 > 2.5) {
        word = "Positive"
        released = substr($NF, length($NF) - 3) + 0
        if (released > 2009 && released < 2017) {
            fenced = "," list ","
            if (index(fenced, ",Puzzle,") && index(fenced, ",Games,"))
                verdict = "yes"
        }
    } else
        word = $2 < 2.5 ? "Negative" : "Neutral"

    print $1, $4, word, $3, list, $NF, verdict
}
