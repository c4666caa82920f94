//! The `hexreeve` command.

/// Workbooks and months are made of many small strings, which the systems' own allocators are slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hexreeve::run()
}
