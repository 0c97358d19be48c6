fn main() -> std::process::ExitCode {
    pipelab::ca_run()
}
