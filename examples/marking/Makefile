# Marks a class. `make` writes the exercises to build/exercises and their fixtures to build/expected,
# a report for each student to build/reports, and one table for all to build/class.md.
#
# The folder SUBMISSIONS has a folder for each student, with life.txt, birds.tsv, sudoku.sol and
# games.csv. By default it is a made-up class, which made-up.mk writes with mistakes in it.
#
# The class is marked anew each time. The shell lists the students, since make cannot handle a name
# with a space in it.

SHELL := bash -e -o pipefail
.DELETE_ON_ERROR:

# An installed tool comes first, and then the release build of this checkout.
export PATH := $(PATH):$(abspath ../../target/release)

SUBMISSIONS := build/submissions
ANSWERS := life.txt birds.tsv sudoku.sol games.csv
EXPECTED := $(addprefix build/expected/,$(ANSWERS))

.PHONY: all reports build/class.md clean
all: reports build/class.md

ifeq ($(SUBMISSIONS),build/submissions)
include made-up.mk
endif

clean:
	rm -rf build

build/exercises build/expected:
	mkdir -p $@

# The exercises, and the right answer to each.

FLY := birds --planet Earth --planet Mars --duration 4 --samples 9

build/exercises/start.txt: | build/exercises
	life random --size 16x10 --edge plane --seed 3 --no-header -o $@

build/exercises/birds.tsv: | build/exercises
	printf 'name\tspeed (km/h)\tangle\nSwift\t108\t30\nRobin\t54\t60\n' >$@

build/exercises/puzzle.msk: | build/exercises
	sudoku generate --difficulty medium --seed 3 -o $@

build/exercises/games.csv: games.csv | build/exercises
	cp $< $@

build/expected/life.txt: build/exercises/start.txt | build/expected
	life -n 5 -o $@ $<

build/expected/birds.tsv: build/exercises/birds.tsv | build/expected
	$(FLY) -o $@ $<

build/expected/sudoku.sol: build/exercises/puzzle.msk | build/expected
	sudoku -o $@ $<

build/expected/games.csv: build/exercises/games.csv | build/expected
	strategy -o $@ $<

# $(call diff,ANSWER,FLAGS AND FILES) compares files with the fixture of that answer. A difference is
# status 1 and an unreadable file status 2. Neither is a failure here, since the output tells of both.

DIFF_life.txt := life diff
DIFF_birds.tsv := birds diff
DIFF_sudoku.sol := sudoku diff --givens build/exercises/puzzle.msk
DIFF_games.csv := strategy diff
diff = { $(DIFF_$1) build/expected/$1 $2 2>/dev/null || true; }

# Puts the students' folders into "$@", and fails if there are none.
STUDENTS_AS_ARGUMENTS = shopt -s failglob; set -- '$(SUBMISSIONS)'/*/; set -- "$${@%/}"

# A report has the verdict on each answer, and the first ten of its differences.
section = printf '\n\#\# %s\n\n' $1; \
	$(call diff,$1,--brief --to markdown "$$folder/$1"); echo; \
	$(call diff,$1,--to markdown "$$folder/$1") | head -n 12;

reports: $(EXPECTED) $(HANDED_IN)
	rm -rf build/reports; mkdir build/reports
	$(STUDENTS_AS_ARGUMENTS); for folder; do \
		student=$$(basename "$$folder"); \
		{ echo "# $$student"; $(foreach answer,$(ANSWERS),$(call section,$(answer))) } \
			>"build/reports/$$student.md"; \
	done

# The table for all has a row for each student and answer. `sort` brings a student's rows together.
rows = $(call diff,$1,--brief --to markdown --no-header "$${@/%//$1}");

build/class.md: $(EXPECTED) $(HANDED_IN)
	$(STUDENTS_AS_ARGUMENTS); { \
		printf '| file | result | differences | first |\n| --- | --- | ---: | --- |\n'; \
		{ $(foreach answer,$(ANSWERS),$(call rows,$(answer))) } | LC_ALL=C sort; \
	} >$@
