"""The five edits on DuckDB, with one thread: edits.py TABLE

The table must be quoted, and its dates DAY/MONTH/YEAR. The time of the query alone, without
starting Python, goes to standard error.
"""

import sys
import time

import duckdb

QUERY = """
COPY (
    WITH games AS (
        SELECT *, "Average User Rating"::DOUBLE AS stars,
            right("Original Release Date", 4)::INT AS year
        FROM read_csv($table, all_varchar = true, delim = ',', quote = '"', escape = '"')
        WHERE Price::DOUBLE = 0
    )
    SELECT Name, Developer,
        CASE WHEN stars > 2.5 THEN 'Positive' WHEN stars < 2.5 THEN 'Negative'
            WHEN stars = 2.5 THEN 'Neutral' END AS Rating,
        Price, Genres, "Original Release Date",
        if(stars > 2.5 AND year BETWEEN 2010 AND 2016
            AND contains(Genres, 'Puzzle') AND contains(Genres, 'Games'), 'yes', 'no') AS Approved
    FROM games
) TO '/dev/stdout' (DELIMITER ';')
"""


def main(path: str) -> None:
    connection = duckdb.connect(config={"threads": 1})
    started = time.process_time()
    connection.execute(QUERY, {"table": path})
    print(time.process_time() - started, file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1])
