#[global_allocator]
static ALLOCATOR: pipelab::Allocator = pipelab::Allocator;

fn main() -> std::process::ExitCode {
    pipelab::birds()
}
