"""The peer of `birds fly`, on NumPy and polars: flights.py PLANETS BIRDS

It prints the same rows, but one planet after another, since that lets it reuse most columns.
"""

import sys

import numpy as np
import polars as pl

GRAVITATIONAL_CONSTANT = 6.67384e-11
HEIGHT = 10.0
TIMES = 30.0 * np.arange(100) / 99


def read(path: str, columns: list[str]) -> pl.DataFrame:
    return pl.read_csv(path, separator="\t", has_header=False, skip_rows=1, new_columns=columns)


def main(planet_path: str, bird_path: str) -> None:
    birds = read(bird_path, ["bird", "speed", "angle"])
    launches = birds.select(
        "bird",
        forward=pl.col("speed") / 3.6 * pl.col("angle").radians().cos(),
        upward=pl.col("speed") / 3.6 * pl.col("angle").radians().sin(),
    )
    t = pl.col("t")
    samples = launches.join(pl.DataFrame({"t": TIMES}), how="cross").with_columns(
        x=pl.col("forward") * t, rise=HEIGHT + pl.col("upward") * t
    )
    sys.stdout.buffer.write(b"planet\tbird\tt\tx\ty\n")
    sys.stdout.buffer.flush()
    for name, mass, radius, _ in read(planet_path, ["name", "mass", "radius", "air"]).iter_rows():
        gravity = GRAVITATIONAL_CONSTANT * mass / (1000 * radius) ** 2
        y = pl.col("rise") - 0.5 * gravity * t * t
        rows = samples.select(pl.lit(name).alias("planet"), "bird", "t", "x", y.alias("y"))
        rows.write_csv(sys.stdout.buffer, separator="\t", include_header=False, float_precision=3)


if __name__ == "__main__":
    main(*sys.argv[1:])
