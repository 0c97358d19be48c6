# A made-up class. Each answer comes from one of the tools, run with a mistake in its flags.
#
# student  life                   birds                   sudoku          games
# 01       right, as a transcript right, as CSV           right, boxed    right, as JSON
# 02       on a torus             km/h taken for m/s      not finished    paid games kept
# 03       under HighLife         from the ground         other puzzle    the last year left out
# 04       one generation ahead   nothing handed in       an error        2.5 stars taken for more

STUDENTS := 01 02 03 04
HANDED_IN := $(filter-out %/04/birds.tsv,$(foreach student,$(STUDENTS),$(addprefix $(SUBMISSIONS)/$(student)/,$(ANSWERS))))

$(SUBMISSIONS)/%/life.txt: build/exercises/start.txt
	mkdir -p $(@D)
	for generation in 0 1 2 3 4 5; do \
		echo "Generation $$generation"; \
		life $(LIFE_$*) $< | life -n $$generation --last --no-header --alive '#' --dead space; \
		echo 'Press Enter to go on'; \
	done >$@

LIFE_01 := -n 0
LIFE_02 := -n 0 --edge torus
LIFE_03 := -n 0 --rule HighLife
LIFE_04 := -n 1 --last

$(SUBMISSIONS)/%/birds.tsv: build/exercises/birds.tsv
	mkdir -p $(@D)
	$(BIRDS_$*) >$@

BIRDS_01 = $(FLY) --precision 2 --to csv $<
BIRDS_02 = { printf 'name\tspeed (m/s)\tangle\n'; tail -n +2 $<; } | $(FLY)
BIRDS_03 = $(FLY) --height 0 $<

$(SUBMISSIONS)/%/sudoku.sol: build/exercises/puzzle.msk
	mkdir -p $(@D)
	$(SUDOKU_$*) >$@

SUDOKU_01 = sudoku --to boxed $<
SUDOKU_02 = sudoku $< | sudoku clear --givens $< r9c9
SUDOKU_03 = sudoku shuffle $< | sudoku
SUDOKU_04 = echo 'Segmentation fault'

$(SUBMISSIONS)/%/games.csv: build/exercises/games.csv
	mkdir -p $(@D)
	strategy $(GAMES_$*) $< >$@

GAMES_01 := --to json
GAMES_02 := --steps 1,3-5
GAMES_03 := --years 2010-2015
GAMES_04 := --threshold 2.4
