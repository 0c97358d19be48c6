fn main() -> std::process::ExitCode {
    pipelab::strategy()
}
