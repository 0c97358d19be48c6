.PHONY: build test refresh lint bench

build:
	cargo build --release

test:
	cargo test

# Rewrites the golden outputs and the OPTIONS of the man pages. Review them with `git diff`.
refresh:
	PIPELAB_REFRESH=1 cargo test

lint:
	cargo fmt --check
	cargo check --locked
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run
	flake8 --max-line-length 100 benches
	mypy --strict --ignore-missing-imports --cache-dir target/mypy benches
	mandoc -Tlint man/*

bench:
	cargo bench
