//! The `war-sandbox` program.

mod cli;

use std::process::ExitCode;
use std::{panic, thread};

use war_sandbox::internal::{is_running, limits, set_memory_probe};

#[global_allocator]
static ALLOCATOR: cli::memory::Counting = cli::memory::Counting;

fn main() -> ExitCode {
    set_memory_probe(cli::memory::in_use);
    // A panic inside Rhai is caught and reported as the script's error.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_running() {
            report(panic);
        }
    }));
    match thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(cli::run) {
        Ok(program) => program.join().unwrap_or(ExitCode::FAILURE),
        // Where address space is rationed, ordinary scripts still run on an ordinary stack.
        Err(_) => cli::run(),
    }
}
