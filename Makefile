PREFIX = /usr/local
BINDIR = $(PREFIX)/bin
MANDIR = $(PREFIX)/share/man
DOCDIR = $(PREFIX)/share/doc/pipelab
BASHDIR = $(PREFIX)/share/bash-completion/completions
ZSHDIR = $(PREFIX)/share/zsh/site-functions
FISHDIR = $(PREFIX)/share/fish/vendor_completions.d

TOOLS := life ca-run sudoku birds strategy
LICENCES := LICENSE LICENSE-DejaVu
RELEASE := $(or $(CARGO_TARGET_DIR),target)/release
# The folder of the binaries to install.
BUILT = $(RELEASE)

.PHONY: build install uninstall test refresh lint bench
.NOTPARALLEL:

build: $(addprefix $(RELEASE)/,$(TOOLS))

# After `make`, `sudo make install` finds these up to date, and so needs no cargo.
$(addprefix $(RELEASE)/,$(TOOLS)): Cargo.toml Cargo.lock $(shell find src -type f)
	cargo build --release --locked
	touch -c $(addprefix '$(RELEASE)'/,$(TOOLS))

install: $(addprefix $(BUILT)/,$(TOOLS))
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(DOCDIR)' '$(DESTDIR)$(BASHDIR)' \
		'$(DESTDIR)$(ZSHDIR)' '$(DESTDIR)$(FISHDIR)'
	install -m 755 $^ '$(DESTDIR)$(BINDIR)'
	install -m 644 $(LICENCES) '$(DESTDIR)$(DOCDIR)'
	set -e; for section in 1 5 7; do \
		install -d '$(DESTDIR)$(MANDIR)'/man$$section; \
		install -m 644 man/*.$$section '$(DESTDIR)$(MANDIR)'/man$$section; \
	done
	set -e; umask 022; for tool in $(TOOLS); do \
		$(BUILT)/$$tool --completions bash >'$(DESTDIR)$(BASHDIR)'/$$tool; \
		$(BUILT)/$$tool --completions zsh >'$(DESTDIR)$(ZSHDIR)'/_$$tool; \
		$(BUILT)/$$tool --completions fish >'$(DESTDIR)$(FISHDIR)'/$$tool.fish; \
	done

uninstall:
	set -e; for tool in $(TOOLS); do \
		rm -f '$(DESTDIR)$(BINDIR)'/$$tool '$(DESTDIR)$(BASHDIR)'/$$tool \
			'$(DESTDIR)$(ZSHDIR)'/_$$tool '$(DESTDIR)$(FISHDIR)'/$$tool.fish; \
	done
	set -e; for page in $(notdir $(wildcard man/*)); do \
		rm -f '$(DESTDIR)$(MANDIR)'/man$${page##*.}/$$page; \
	done
	rm -f $(addprefix '$(DESTDIR)$(DOCDIR)'/,$(LICENCES))
	[ ! -d '$(DESTDIR)$(DOCDIR)' ] || rmdir '$(DESTDIR)$(DOCDIR)'

test:
	cargo test

# Rewrites the golden outputs and the OPTIONS of the man pages. Review them with `git diff`.
refresh:
	PIPELAB_REFRESH=1 cargo test

lint:
	cargo fmt --check
	cargo check --locked
	cargo clippy --locked --all-targets --all-features -- -D warnings
	shellcheck .ci/run tests/*.sh examples/menu
	flake8 --max-line-length 100 benches
	mypy --strict --ignore-missing-imports --cache-dir target/mypy benches
	mandoc -Tlint man/*

bench:
	cargo bench
