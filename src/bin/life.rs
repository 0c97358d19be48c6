fn main() -> std::process::ExitCode {
    pipelab::life()
}
