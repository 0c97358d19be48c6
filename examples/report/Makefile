# Builds build/report.pdf from the five tools. `make check` compares the results with expected/.

# Any failure in a pipeline fails its rule, and a failed rule leaves no file behind.
SHELL := bash -e -o pipefail
.DELETE_ON_ERROR:

# An installed tool comes first, and then the release build of this checkout.
export PATH := $(PATH):$(abspath ../../target/release)
PDFLATEX := pdflatex

# The experiments. The text takes these from here too.
PLANET := Mars
WALL_AT := 2000
WALL_LENGTH := 101
GENRES := Puzzle,Games
YEARS := 2010-2016

RESULTS := $(addprefix build/,life.tsv flights.tsv recovery.tsv games.tsv puzzle.tsv solution.txt)
FIGURES := $(addprefix build/,life-start.pdf life-end.pdf flights.pdf flow.pdf channels.pdf)
TABLES := $(addprefix build/,settings.tex life.tex flights.tex recovery.tex games.tex puzzle.tex \
	solution.tex)

HAS_LATEX := $(shell command -v $(PDFLATEX))
NO_LATEX := the PDF needs $(PDFLATEX); on Debian, install texlive-latex-recommended

.PHONY: all check clean

all: $(FIGURES) $(TABLES) $(if $(HAS_LATEX),build/report.pdf)
ifeq ($(HAS_LATEX),)
	@echo 'The figures and tables are in build/, but $(NO_LATEX).' >&2
endif

check: $(RESULTS)
	for result in $(notdir $^); do diff -u expected/$$result build/$$result; done

clean:
	rm -rf build

# Every result depends on this file, and so on the settings above.
build/settings.tsv: Makefile
	@for tool in life ca-run sudoku birds strategy; do command -v $$tool >/dev/null || \
		{ echo "$$tool is missing: install pipelab, or run 'cargo build --release'" >&2; exit 2; }; done
	mkdir -p build
	printf '%s\t%s\n' setting value planet '$(PLANET)' wall $(WALL_LENGTH) genres '$(GENRES)' \
		years $(YEARS) >$@

$(RESULTS) $(FIGURES) build/wall.rle: build/settings.tsv

# Life: what a small pattern becomes.

build/life.tsv: pi.cells
	{ printf 'property\tvalue\n'; life analyze $<; \
		ca-run stats --no-header $< | awk '{ print "start\t" $$2 }'; } >$@

build/life-start.pdf: pi.cells
	ca-run render --size 9 --edge plane -o $@ $<

build/life-end.pdf: pi.cells
	life --until-stable --last $< | ca-run render -o $@

# Birds: their flights on one planet.

build/flights.tsv: birds.tsv
	birds summary --planet '$(PLANET)' --precision 1 $< | cut -f 2,4- >$@

build/flights.pdf: birds.tsv
	birds plot --planet '$(PLANET)' --landing --samples 25 -o $@ $<

# Transport: a wall falls across the channels.

build/wall.rle:
	ca-run random --rule Transport | ca-run -n $(WALL_AT) | \
		ca-run paint barrier rect 0 -60 1 $$(($(WALL_LENGTH) - 61)) | ca-run -n 3000 -o $@

build/recovery.tsv: build/wall.rle
	ca-run adaptivity -o $@ $<

build/flow.pdf: build/wall.rle
	ca-run plot --y throughput -o $@ $<

build/channels.pdf: build/wall.rle
	ca-run render -o $@ $<

# Sudoku: a puzzle and its solution.

build/solution.txt: puzzle.msk
	sudoku --to grid -o $@ $<

build/puzzle.tsv: puzzle.msk
	{ printf 'property\tvalue\n'; \
		tr -cd 1-9 <$< | awk '{ print "givens\t" length }'; \
		sudoku count $< | awk '{ print "solutions\t" $$0 }'; \
		sudoku explain --grade $< | awk '{ print "grade\t" $$0 }'; } >$@

build/solution.tex: puzzle.msk build/solution.txt board.awk
	awk -f board.awk puzzle.msk build/solution.txt >$@

# Strategy: how many games pass each edit.

build/games.tsv: games.csv
	{ printf 'games\tcount\n'; \
		strategy --steps delimit --no-header $< | awk 'END { print "all\t" NR }'; \
		strategy --genres '$(GENRES)' --years $(YEARS) --no-header --delimiter tab $< | \
		awk -F '\t' '{ n[$$3]++; n[$$NF]++ } END { printf "free\t%d\npositive\t%d\nneutral\t%d\n" \
			"negative\t%d\napproved\t%d\n", NR, n["Positive"], n["Neutral"], n["Negative"], n["yes"] }'; \
	} >$@

# The report. Its second run of LaTeX fills in the references.

build/%.tex: build/%.tsv table.awk
	awk -v name=$* -f table.awk $< >$@

build/report.pdf: report.tex $(FIGURES) $(TABLES)
	$(if $(HAS_LATEX),,$(error $(NO_LATEX)))
	for _ in 1 2; do $(PDFLATEX) -halt-on-error -interaction=batchmode -output-directory=build $< \
		>/dev/null || { tail -n 20 build/report.log >&2; exit 1; }; done
