//! The `war-sandbox` program.

use std::process::ExitCode;

use war_sandbox::{CountingAllocator, cli};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    cli::main()
}
