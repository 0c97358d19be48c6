fn main() -> std::process::ExitCode {
    pipelab::sudoku()
}
