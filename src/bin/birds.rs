fn main() -> std::process::ExitCode {
    pipelab::birds()
}
